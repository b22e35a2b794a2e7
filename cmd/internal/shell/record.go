package shell

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
)

func (s *Shell) cmdRecord(ctx context.Context, args []string) error {
	if len(args) > 0 && s.Steps() == 0 {
		return errors.New("nothing has happened yet; play what the test should do, then record it")
	}
	var script string
	path, err := s.create(args, func(path string) (err error) {
		if script, err = s.record(ctx); err != nil {
			return err
		}
		return writeNew(path, script)
	})
	if err != nil {
		return err
	}
	s.tell("Recorded %s to %s.", steps(s.Steps()), path)
	if _, err := playTest(ctx, s.rules, Config{}, path, script); err != nil {
		s.warn("the test does not pass as it stands, perhaps because the packs have changed since these steps were made: %v", err)
	}
	return nil
}

// writeNew writes a file that is not there yet.
func writeNew(path, text string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already; delete it or choose another name", path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	_, err = f.WriteString(text)
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", path, cause(err)), os.Remove(path))
	}
	return nil
}

// record returns a script that makes the steps in force again, and checks what
// each of them changed.
func (s *Shell) record(ctx context.Context) (string, error) {
	header := s.history.Header()
	var lines []string
	for _, set := range header.Settings {
		lines = append(lines, "set rules."+set.Path+" "+set.Value)
	}
	lines = append(lines, fmt.Sprint("seed ", header.Seed))
	g := engine.New(s.rules, engine.Options{Seed: header.Seed, KeepRuntime: true})
	defer g.Close()
	for _, step := range s.history.Steps() {
		if err := g.Apply(step); err != nil {
			return "", err
		}
		lines = append(append(lines, ""), step.Replay()...)
		for _, text := range expectations(g, step) {
			// No line can name some things, such as an entity that is gone.
			if _, err := g.Try(ctx, engine.Input{Line: text}); err == nil {
				lines = append(lines, text)
			}
		}
	}
	return strings.Join(lines, "\n") + "\n", ctx.Err()
}

// expectations returns an expect line for each value that g's last step changed,
// other than those that the rules keep to themselves. Of those who come or go,
// only the number is expected.
func expectations(g *engine.Game, step *engine.Step) (lines []string) {
	var walk func(path string, old, now state.Value)
	walk = func(path string, old, now state.Value) {
		was, _ := old.(state.Map)
		is, _ := now.(state.Map)
		changed := !state.Equal(old, now) && !(state.IsNone(old) && state.IsNone(now))
		if text := "expect " + path + " " + g.Model().Spell(now); changed && len(was)+len(is) == 0 && !slices.Contains(lines, text) {
			lines = append(lines, text)
		}
		for _, p := range slices.Concat(is, was) {
			walk(path+"."+line.Quote(p.Key), was.Get(p.Key), is.Get(p.Key))
		}
	}
	for _, c := range g.World().Expand(step.Changes) {
		e := g.World().Entity(c.Entity)
		switch f := g.Model().Fields(e).Get(c.Field); {
		case e.Status() == state.Removed || slices.ContainsFunc(step.Changes, makes(e)):
			walk("count."+content.Short(e.Kind()), nil, inPlay(g, e.Kind()))
		case c.Field == state.StatusField:
			walk(root(e)+"."+c.Field, c.Old, e.Get(c.Field))
		case f != nil && !f.Hidden:
			walk(root(e)+"."+c.Field, c.Old, g.Model().Get(e, f))
		}
	}
	return lines
}

func makes(e *state.Entity) func(state.Change) bool {
	return func(c state.Change) bool { return c.Entity == e.ID && c.Field == state.KindField }
}

// inPlay counts the entities of a kind that are in play.
func inPlay(g *engine.Game, kind string) (n state.Int) {
	for _, e := range g.World().Cast() {
		if e.Kind() == kind && e.Status() == state.Active {
			n++
		}
	}
	return n
}

// root returns the word that starts the paths to e's fields.
func root(e *state.Entity) string {
	if e.ID <= state.LastID {
		return [...]string{state.SceneID: "scene", state.RulesID: "rules", state.LastID: "last"}[e.ID]
	}
	return line.Quote(e.Name())
}
