// Package referee puts the engine together: it reads a command line, runs it by
// the rules, and settles what it sets off. It implements [engine.Referee].
package referee

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"peril/engine"
	"peril/engine/internal/builtin"
	"peril/engine/internal/scene"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
)

// A Referee applies a program's rules to one game.
type Referee struct{ session rules.Session }

// New returns a referee for a game. Reserved are the host's own commands, whose
// names no pack may take.
func New(m *model.Model, program rules.Program, options engine.Options, reserved []string) *Referee {
	return &Referee{rules.Session{
		Model: m, Program: program, Options: options, Reserved: reserved,
		Director: scene.Director{}, Builtins: builtin.Commands(),
	}}
}

// Close implements [engine.Referee].
func (ref *Referee) Close() { ref.session.Close() }

// Perform implements [engine.Referee].
func (ref *Referee) Perform(ctx context.Context, in engine.Input, tally *engine.Tally) (*engine.Result, error) {
	if in.Parsed == nil {
		l, err := line.Parse(in.Line)
		if err != nil {
			return nil, &engine.Refusal{Err: err}
		}
		in.Parsed = &l
	}
	if err := ref.vetLine(ctx, in, tally); err != nil {
		return nil, err
	}
	w := ref.session.Model.World
	start, random := w.Mark(), w.Random
	r := ref.session.Begin(ctx, in, tally)
	looked, err := perform(r)
	if err == nil {
		err = ref.vetUnused(r, w.Since(start), random)
	}
	return conclude(r, in.Parsed.Text, looked, err)
}

// perform runs the line that the user typed, with all that it sets off.
func perform(r *rules.Run) (looked bool, err error) {
	c, l, err := find(r)
	if c == nil {
		return true, err
	}
	if r.Commands.Enter(c); c.Looks {
		r.Model.World.Random = engine.Scratch(r.Model.World.Random)
	}
	if c.NewScene { // it changes the rules, so it cannot run within them
		err = r.Commands.Invoke(l)
	} else {
		scene.FollowEdits(r)
		err = r.Runtime.Protect(func() error { return forSeat(r, r.Commands.Invoke(l)) })
	}
	if err == nil && !c.Looks {
		err = r.Runtime.Protect(func() error { return finish(r) })
	} else if err == nil {
		err = r.Runtime.Protect(r.Questions.CheckUnused)
	}
	return c.Looks || r.Call().Looked, cmp.Or(r.Halted(), err)
}

// find starts the rules, and returns the command that the seat has typed.
func find(r *rules.Run) (*rules.Command, line.Line, error) {
	l, m := *r.Input.Parsed, r.Model
	if m.Refresh(); l.Command == "scene" && m.Outcome() == "" && r.Input.Seat.IsGM() {
		return r.Commands.Builtin(l.Command), l, nil // the first scene need not wait for rules that it will replace
	}
	if err := r.Open(); err != nil {
		return nil, l, err
	}
	c, l, err := r.Commands.Find(l)
	if c != nil {
		err = cmp.Or(r.Commands.Permit(c), r.Commands.CheckCode(l))
	}
	if err != nil && m.Missing == nil {
		err = forSeat(r, err)
	}
	if err != nil {
		return nil, l, err
	}
	return c, l, nil
}

// forSeat lets a player read the engine's own word on their line. Failures within
// the rules do not come this way.
func forSeat(r *rules.Run, err error) error {
	if err == nil || r.Input.Seat.IsGM() || errors.As(err, new(*engine.Refusal)) {
		return err
	}
	return &engine.Refusal{Err: err}
}

// finish runs what a command has set off, and checks its line for the last time.
func finish(r *rules.Run) error {
	if err := r.Commands.CheckActor(); err != nil {
		return err
	}
	if _, err := r.Director().Settle(r); err != nil {
		return err
	}
	scene.FollowEdits(r)
	r.Questions.Done()
	return cmp.Or(forSeat(r, r.Questions.CheckUnused()), r.Dice.CheckFaces())
}

// conclude returns what a command came to.
func conclude(r *rules.Run, text string, looked bool, err error) (*engine.Result, error) {
	if tally := r.Tally; tally != nil {
		tally.Dice += len(r.Dice.Rolled)
		tally.Spent = err != nil && r.Runtime != nil && r.Runtime.Spent()
		return nil, err
	}
	_, unshown := r.Reports()
	if err != nil && r.Input.Trace {
		trace := slices.DeleteFunc(unshown, func(r engine.Report) bool { return r.Kind != engine.TraceReport })
		return &engine.Result{Reports: trace, Faces: r.Input.Faces}, r.Questions.Retry(err)
	}
	if err != nil {
		return nil, r.Questions.Retry(err)
	}
	result := &engine.Result{Reports: unshown, Faces: r.Dice.Faces, GMFaces: r.Dice.GMFaces}
	if !looked {
		result.Step = r.Step(text)
	}
	return result, nil
}

// Play implements [engine.Referee].
func (ref *Referee) Play(ctx context.Context, bots []string, tally *engine.Tally) (*engine.Result, error) {
	r := ref.session.Begin(ctx, engine.Input{}, tally)
	if err := r.Open(); err != nil {
		return nil, err
	}
	err := r.Runtime.Protect(func() error {
		if err := r.Questions.Propose(bots); err != nil {
			return err
		}
		if tally == nil {
			r.Input.Line = r.Questions.SpellMove()
		}
		r.Call().Command.Run()
		return finish(r)
	})
	if err != nil && r.Questions.Moving() {
		err = fmt.Errorf("%s: %w", r.Questions.SpellMove(), cmp.Or(r.Halted(), err))
	}
	return conclude(r, r.Input.Line, false, err)
}
