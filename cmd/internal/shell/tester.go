package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"peril/engine"
	"peril/engine/state"
)

// testSeed rolls the dice that a test does not enter.
const testSeed = 1

// A tester is what a shell needs to run a test.
type tester struct {
	folder string // for whatever it writes
}

// Test runs a test script three times: plainly, reopened from a save after
// every command, and in one Lua state. It must pass each time, and leave the
// same state. The error wraps a [*Failure] if a line failed.
//
// The file is for messages, and to find what the script sources.
func Test(ctx context.Context, rules engine.Rules, file, script string) error {
	plain, err := playTest(ctx, rules, Config{}, file, script)
	if err != nil {
		return err
	}
	for _, way := range []struct {
		config    Config
		how, hint string
	}{
		{Config{Save: ".save"}, "when reopened from its save after every command", "something that it needs is not being saved"},
		{Config{Options: engine.Options{KeepRuntime: true}}, "in one Lua state, as the simulator plays", "a pack may be keeping state in a Lua variable, which belongs in a field or a trait's memory"},
	} {
		world, err := playTest(ctx, rules, way.config, file, script)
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
func playTest(ctx context.Context, rules engine.Rules, config Config, file, script string) (*state.World, error) {
	folder, err := os.MkdirTemp("", "peril-test-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if config.Options.Seed = testSeed; config.Save != "" {
		config.Save = filepath.Join(folder, config.Save)
	}
	s := &Shell{config: config, rules: rules, test: &tester{folder}}
	if err := s.reopen(); err != nil {
		return nil, err
	}
	if err = s.runScript(ctx, file, script); errors.Is(err, ErrQuit) {
		err = nil
	}
	return s.game.World(), errors.Join(err, s.Close())
}

// reopen forgets the game, and reads it again from a test's save.
func (s *Shell) reopen() error {
	if s.history != nil {
		if err := s.history.Close(); err != nil {
			return err
		}
	}
	if err := s.openHistory(); err != nil {
		return err
	}
	s.history.NoSync = true
	return s.restore()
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
				unmet := engine.Unmet{Path: root(a) + "." + field, Want: state.Format(a.Get(field), want), Got: state.Format(b.Get(field), got)}
				return "at the end, " + unmet.Error()
			}
		}
	}
	return "it rolls a different number of dice"
}
