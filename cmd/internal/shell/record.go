package shell

import (
	"context"
	"errors"
	"slices"

	"peril/cmd/internal/export"
	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/line"
)

func cmdRecord(ctx context.Context, s *Shell, l line.Line) error {
	if len(l.Args) > 0 && s.room.Steps() == 0 {
		return errors.New("nothing has happened yet; play what the test should do, then record it")
	}
	table := s.room.Snapshot()
	var script string
	path, err := s.create(l.Args, func(path string) (err error) {
		settings := slices.Concat(table.Game.Options().Remembered, table.Header.Settings)
		if script, err = export.Test(ctx, table.Rules, engine.Options{Seed: table.Header.Seed, Remembered: settings}, table.Steps()); err != nil {
			return err
		}
		return writeNew(path, script)
	})
	if err != nil {
		return err
	}
	s.tell("Recorded %s to %s.", steps(s.room.Steps()), path)
	if _, err := playTest(ctx, room.Config{Rules: table.Rules, Options: engine.Options{Seed: TestSeed, KeepRuntime: true}}, path, script); err != nil {
		s.warn("the test does not pass as it stands, perhaps because the packs have changed since these steps were made: %v", err)
	}
	return nil
}
