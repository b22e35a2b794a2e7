package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/model"
	"peril/engine/state"
)

// TestSeed rolls the dice that a test does not enter, unless another is given.
const TestSeed = 1

// Test is [TestFrom] with the usual seed.
func Test(ctx context.Context, rules engine.Rules, file, script string) error {
	return TestFrom(ctx, TestSeed, rules, file, script)
}

// TestFrom runs a test script three times: plainly, reopened from a save after
// every command, and in one Lua state. It must pass each time, and leave the
// same state. The error wraps a [*Failure] if a line failed.
//
// The file is for messages, and to find what the script sources.
func TestFrom(ctx context.Context, seed uint64, rules engine.Rules, file, script string) error {
	options := engine.Options{Seed: seed}
	plain, err := playTest(ctx, room.Config{Rules: rules, Options: options}, file, script)
	if err != nil {
		return err
	}
	for _, way := range []struct {
		config    room.Config
		how, hint string
	}{
		{room.Config{Rules: rules, Options: options, Save: ".save", NoSync: true}, "when reopened from its save after every command", "something that it needs is not being saved"},
		{room.Config{Rules: rules, Options: engine.Options{Seed: seed, KeepRuntime: true}}, "in one Lua state, as the simulator plays", "a pack may be keeping state in a Lua variable, which belongs in a field or a trait's memory"},
	} {
		world, err := playTest(ctx, way.config, file, script)
		if err == nil && !world.Equal(plain) {
			err = fmt.Errorf("%s: %s", file, difference(plain, world))
		}
		if err != nil {
			return fmt.Errorf("%w\nit passes plainly, but not %s; %s", err, way.how, way.hint)
		}
	}
	return nil
}

// playTest runs a script in a shell of its own, and returns the final state.
func playTest(ctx context.Context, config room.Config, file, script string) (*state.World, error) {
	folder, err := os.MkdirTemp("", "peril-test-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if config.Save != "" {
		config.Save = filepath.Join(folder, config.Save)
	}
	s, err := open(ctx, Config{}, config)
	if err != nil {
		return nil, err
	}
	if s.files.folder = folder; config.Save != "" {
		s.config.Program = reopener{s.room}
	}
	if err = s.runScript(ctx, file, script); errors.Is(err, ErrQuit) {
		err = nil
	}
	return s.room.Snapshot().Game.World(), errors.Join(err, s.Close())
}

// A reopener reads a test's game again from its save after every line.
type reopener struct{ room *room.Room }

func (r reopener) Printed(string) error { return nil }
func (r reopener) Viewed(room.View)     {}

func (r reopener) Done(_ string, outcome error) error {
	if outcome != nil {
		return outcome
	}
	return r.room.Reopen()
}

// difference describes the first way in which two worlds differ.
func difference(want, got *state.World) string {
	for id := state.SceneID; want.Entity(id) != nil || got.Entity(id) != nil; id++ {
		a, b := want.Entity(id), got.Entity(id)
		if a == nil || b == nil {
			return "it ends with a different cast"
		}
		for _, field := range slices.Concat(a.Stored(), b.Stored()) {
			if !state.Equal(a.Get(field), b.Get(field)) {
				unmet := engine.Unmet{Path: model.PathTo(a, field), Want: state.Format(a.Get(field), want), Got: state.Format(b.Get(field), got)}
				return "at the end, " + unmet.Error()
			}
		}
	}
	return "it rolls a different number of dice"
}
