package room

import (
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"peril/engine"
	"peril/engine/dice"
)

// A Rewind is what undo or redo did.
type Rewind struct {
	Steps     []Entry  // that were taken back or made again, oldest first
	Lines     []string // that would make the undone steps again, for the GM
	Amendment int      // the amended step, if an amendment was among them
}

func steps(n int) string { return english.Plural(n, "step", "") }

// checkUndo refuses to take back n steps. A player may take back only their own
// last, and only if it showed no dice.
func (r *Room) checkUndo(seat engine.Seat, n int) error {
	h := r.history
	switch {
	case h.Len() == 0:
		return engine.Refuse("there is nothing to undo")
	case seat.IsGM() && n > 1 && n > h.Undoable():
		return engine.Refuse("that is too many: only %s can be undone, and log numbers them", steps(h.Undoable()))
	case seat.IsGM():
	case n > 1 || h.AmendmentToUndo() > 0 || len(h.Step(h.Len()).Seat.Characters) == 0 || !seat.SpeaksFor(h.Step(h.Len()).Seat):
		return engine.Refuse("you can undo only your own last step; ask the GM")
	case len(h.Step(h.Len()).Rolled) > 0:
		return engine.Refuse("that step rolled dice, so only the GM can undo it")
	}
	return r.checkFloor(nil)
}

// Undo takes back the last n steps. An amendment counts as one.
func (r *Room) Undo(ctx context.Context, seat engine.Seat, n int) (Rewind, error) {
	defer r.lock()()
	if err := r.checkUndo(seat, n); err != nil {
		return Rewind{}, err
	}
	amended := r.history.AmendmentToUndo()
	undone, err := r.rewind(ctx, seat, func() error { return r.history.Undo(r.game, n) })
	undone.Amendment = amended
	return undone, seat.Reason(err)
}

// UndoTo takes back every step after step n, for the GM.
func (r *Room) UndoTo(ctx context.Context, n int) (Rewind, error) {
	defer r.lock()()
	if n > r.history.Len() {
		return Rewind{}, engine.Refuse("there is no step %d; the game has %s, and log numbers them", n, steps(r.history.Len()))
	}
	return r.rewind(ctx, engine.Seat{}, func() error { return r.history.UndoTo(r.game, n) })
}

// rewind has change take steps back, and returns those that are gone from the end.
func (r *Room) rewind(ctx context.Context, seat engine.Seat, change func() error) (undone Rewind, err error) {
	before := r.history.Fork()
	if err := r.changeHistory(seat, change); err != nil {
		return undone, err
	}
	for n := r.history.Len() + 1; n <= before.Len(); n++ {
		if undone.Steps = append(undone.Steps, entryOf(seat, n, before.Step(n))); seat.IsGM() {
			undone.Lines = append(undone.Lines, before.Step(n).Replay()...)
		}
	}
	r.recheck(ctx)
	return undone, nil
}

func (r *Room) changeHistory(seat engine.Seat, change func() error) error {
	if err := r.checkFloor(nil); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	r.revision++
	r.tell(Event{Kind: Rewound, Author: seat})
	return nil
}

// Undone returns how many times redo could be given.
func (r *Room) Undone() int {
	defer r.lock()()
	return r.history.Redoable()
}

// Redo makes n undone steps again, for the GM.
func (r *Room) Redo(ctx context.Context, n int) (redone Rewind, err error) {
	defer r.lock()()
	h, gm := r.history, engine.Seat{}
	switch undone := h.Redoable(); {
	case undone == 0:
		return redone, engine.Refuse("there is nothing to redo")
	case n > undone:
		return redone, engine.Refuse("that is too many: only %s can be redone", steps(undone))
	}
	first, amended := h.Len()+1, h.AmendmentToRedo()
	if err := r.changeHistory(gm, func() error { return h.Redo(r.game, n) }); err != nil {
		return redone, err
	}
	for ; first <= h.Len(); first++ {
		redone.Steps = append(redone.Steps, entryOf(gm, first, h.Step(first)))
	}
	redone.Amendment = amended
	r.recheck(ctx)
	return redone, nil
}

// A Difference is how an amendment changed what one step told.
type Difference struct {
	Entry
	Was, Now []engine.Report // those told only before, and only now
}

// Amend replaces step n with the request's line, and plays the later steps again
// with the faces, the answers and the hidden luck that they had. It changes nothing
// unless all of them can still run.
func (r *Room) Amend(ctx context.Context, n int, req Request) (differences []Difference, err error) {
	defer r.lock()()
	h := r.history
	if n < 1 || n > h.Len() {
		return nil, engine.Refuse("there is no step %d; the game has %s, and log numbers them", n, steps(h.Len()))
	}
	g := r.game.Clone(r.game.Options())
	defer g.Close()
	for i := h.Len(); i >= n; i-- {
		g.Revert(h.Step(i))
	}
	var amended []*engine.Step
	for i := n; i <= h.Len(); i++ {
		old := h.Step(i)
		step, err := playAgain(ctx, g, old, i == n, req, r.seats.of(req.Seat).Faces)
		if err != nil && i == n {
			return nil, err
		}
		if err != nil {
			return nil, fmt.Errorf("nothing has changed, because step %d (%s) could no longer run: %w; amend or undo that step first", i, old.Line, err)
		}
		step.Time, amended = old.Time, append(amended, step)
		if d := (Difference{entryOf(engine.Seat{}, i, step), missing(old.Reports, step.Reports), missing(step.Reports, old.Reports)}); i == n || d.Was != nil || d.Now != nil {
			differences = append(differences, d)
		}
	}
	if err := r.changeHistory(req.Seat, func() error { return h.Amend(r.game, n, amended) }); err != nil {
		return nil, err
	}
	if m := r.seats.of(req.Seat); len(amended[0].Rolled) > 0 {
		m.Faces = dice.Faces{}
		r.seats.set(req.Seat, m)
	}
	r.recheck(ctx)
	return differences, nil
}

// playAgain runs an old step on g or, if replaced, the request's line in its place.
// That keeps the old faces and any answers that it leaves open, unless the GM has
// entered other faces.
func playAgain(ctx context.Context, g *engine.Game, old *engine.Step, replaced bool, req Request, entered dice.Faces) (*engine.Step, error) {
	l, replay, err := ReplayOf(old)
	if err != nil {
		return nil, err
	}
	in := engine.Input{Parsed: &l, Seat: old.Seat}
	if replaced {
		if req.Line.Command != l.Command {
			replay.Answers = nil
		}
		in = engine.Input{Parsed: &req.Line, NoCode: req.NoCode, Faces: entered}
		// The new line may be complete, and must still meet the menus that the old one led to.
		in.Menus = len(replay.Answers) > 0 && replay.Answers[0].ID != engine.MenuQuestion
	}
	replay.drive(&in)
	g.World().Random = old.Before
	result, err := g.Run(ctx, in)
	switch {
	case err != nil:
		return nil, err
	case result.Step == nil:
		return nil, engine.Refuse("%s only looks, so it cannot be a step; to leave the step empty, amend it to a note", in.Parsed.Command)
	}
	return result.Step, nil
}

// missing returns those of some reports that others lack, leaving out advice.
func missing(reports, others []engine.Report) (found []engine.Report) {
	left := slices.Clone(others)
	for _, r := range reports {
		if i := slices.IndexFunc(left, func(other engine.Report) bool { return other.Text == r.Text }); i >= 0 {
			left = slices.Delete(left, i, i+1)
		} else if r.Kind != engine.TipReport {
			found = append(found, r)
		}
	}
	return found
}
