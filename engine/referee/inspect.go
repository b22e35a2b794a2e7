package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/internal/complete"
	"peril/engine/internal/scene"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
)

// Inspect runs f within the rules, and takes back whatever it did. Its dice are
// not the game's own.
func (ref *Referee) Inspect(ctx context.Context, in engine.Input, f func(*rules.Run) error) error {
	w := ref.session.Model.World
	defer w.Rewind(w.Mark())
	w.Random = engine.Scratch(w.Random)
	r := ref.session.Begin(ctx, in, nil)
	if err := r.Open(); err != nil {
		return err
	}
	return r.Runtime.Protect(func() error { return f(r) })
}

// Stage starts a scene, and calls two functions where its party and setup lines
// would run. It is for checking those lines one by one.
func (ref *Referee) Stage(ctx context.Context, s *content.Scene, party, setup func(*rules.Run)) error {
	instead := func(f func(*rules.Run)) func(*rules.Run, *content.Scene) error {
		return func(r *rules.Run, _ *content.Scene) error {
			f(r)
			return nil
		}
	}
	r := ref.session.Begin(ctx, engine.Input{}, nil)
	r.Model.Refresh()
	r.Commands.Enter(r.Commands.Builtin("scene"))
	return scene.Start(r, s, line.Line{}, scene.Script{Party: instead(party), Setup: instead(setup)})
}

// Read implements [engine.Inspector].
func (ref *Referee) Read(ctx context.Context, path string) (v state.Value, err error) {
	err = ref.Inspect(ctx, engine.Input{}, func(r *rules.Run) error {
		target, err := r.Fields.Locate(path)
		v = target.Value
		return err
	})
	return v, err
}

// Bots implements [engine.Inspector].
func (ref *Referee) Bots(ctx context.Context, names []string) (playing []string, err error) {
	err = ref.Inspect(ctx, engine.Input{}, func(r *rules.Run) (err error) {
		playing, err = r.Book.Playing(names)
		return err
	})
	return playing, err
}

// Hint implements [engine.Inspector].
func (ref *Referee) Hint(ctx context.Context, bots []string) (move string, err error) {
	err = ref.Inspect(ctx, engine.Input{}, func(r *rules.Run) error {
		if outcome := r.Model.Outcome(); outcome != content.Playing && outcome != "" {
			return fmt.Errorf("the scene is %s, so there is no move to make", outcome)
		}
		if err := r.Questions.Propose(bots); err != nil {
			return err
		}
		// What the bots answer before the dice is part of the move.
		move = r.Questions.SpellMove()
		r.Dice.Rig = func([]dice.Rolled) error { return errProbed }
		_ = r.Runtime.Protect(func() error { // whoever types the move will meet any failure
			r.Call().Command.Run()
			return nil
		})
		move = r.Step(move).FullLine()
		return nil
	})
	if errors.Is(err, errProbed) {
		err = nil
	}
	return move, err
}

// Odds implements [engine.Inspector].
func (ref *Referee) Odds(ctx context.Context, text string, strict bool) (c *engine.Chances, err error) {
	err = ref.Inspect(ctx, engine.Input{}, func(r *rules.Run) (err error) {
		if err = r.Model.Playable(); err == nil {
			c, err = r.Dice.Odds(text, strict)
		}
		return err
	})
	return c, err
}

// errProbed ends a command that was run only to see how it starts.
var errProbed = errors.New("the probe has seen enough")

// probe runs a line as far as its first roll, or until deputy has seen enough.
// It reports whether the line got that far, or to its end.
func (ref *Referee) probe(ctx context.Context, in engine.Input, deputy func(*rules.Asking) (state.Value, error)) bool {
	w := ref.session.Model.World
	defer w.Rewind(w.Mark())
	w.Random = engine.Scratch(w.Random)
	r := ref.session.Begin(ctx, in, &engine.Tally{Traits: map[string]int{}, Triggers: map[string]int{}})
	r.Questions.Deputy, r.Dice.Rig = deputy, func([]dice.Rolled) error { return errProbed }
	_, err := perform(r)
	return err == nil || err == errProbed
}

// Complete implements [engine.Inspector].
func (ref *Referee) Complete(ctx context.Context, seat engine.Seat, before, stem string) (found []string) {
	l, _ := line.Parse(before)
	in := engine.Input{Seat: seat, Parsed: &l}
	probe := func(q *rules.Question) (options []rules.Option) {
		in.AskAgain = map[string]string{q.Short: ""}
		ref.probe(ctx, in, func(a *rules.Asking) (state.Value, error) {
			if a.Short != q.Short {
				return nil, nil
			}
			if seat.SpeaksFor(a.Decider()) {
				options = a.Legal()
			}
			return nil, errProbed
		})
		return options
	}
	// A line that cannot be completed simply has no candidates.
	_ = ref.Inspect(ctx, in, func(r *rules.Run) error {
		found = complete.Line(r, l, stem, probe)
		return nil
	})
	slices.Sort(found)
	return slices.Compact(found)
}

// Leftovers implements [engine.Inspector].
func (ref *Referee) Leftovers(ctx context.Context) (found []string, err error) {
	note := func(format string, args ...any) { found = append(found, fmt.Sprintf(format, args...)) }
	err = ref.Inspect(ctx, engine.Input{}, func(r *rules.Run) error {
		m := r.Model
		if err := m.Playable(); err != nil {
			note("%v", err)
			return nil
		}
		if id := m.Scene().Text(model.IDField); id != "" && m.SceneDef() == nil {
			note("the packs no longer have the scene %q, so its settings, goal and triggers are not in force", id)
		}
		for _, e := range append([]*state.Entity{m.Scene(), m.World.Entity(state.RulesID)}, m.World.Cast()...) {
			if e.Kind() != "" && m.Kind(e) == nil {
				note("the packs no longer have the kind %q; %s is kept, but no rule applies to it", e.Kind(), e.Name())
				continue
			}
			for _, name := range m.Undeclared(e) {
				note("the packs no longer declare %s; its value is kept", model.PathTo(e, name))
			}
		}
		for _, id := range m.Carried() {
			if _, err := r.Runtime.Trait(id, ""); err != nil {
				note("the trait %q is kept, but does nothing: %v", id, err)
			}
		}
		return nil
	})
	return found, err
}
