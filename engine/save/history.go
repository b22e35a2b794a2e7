// Package save keeps the history of a game: its steps, in memory for undo and
// in a file for another day.
//
// A save holds results, not recipes. Opening one applies the recorded changes
// and runs no rules. docs/saves.md describes the formats, which every later
// version must go on reading.
package save

import (
	"fmt"
	"slices"
	"time"

	"peril/engine"
	"peril/engine/state"
)

// A History is the steps of one game. Each method that changes it has either
// written the change to the file, if there is one, or failed and done nothing.
// Methods that only read may be called concurrently.
type History struct {
	// NoSync leaves it to the system when writes reach the disk. It is for a
	// save that is about to be thrown away.
	NoSync bool

	timeline
	header   Header
	records  []record
	recorded setup        // as the records have it
	current  setup        // as it is now
	opened   *engine.Step // all that the file's steps came to; nil after any new record
	torn     int
	file     *file // nil if there is none
}

// New returns an empty history with no file.
func New(header Header) *History {
	h := &History{}
	h.start(header)
	return h
}

func (h *History) start(header Header) {
	h.header = header
	h.recorded = setup{header.Packs, header.Settings}
	h.current = h.recorded
}

// Fork returns a copy of h that has no file.
func (h *History) Fork() *History {
	fork := *h
	fork.records, fork.timeline, fork.file = slices.Clone(h.records), h.timeline.clone(), nil
	return &fork
}

// Header returns what the game was started with.
func (h *History) Header() Header { return h.header }

// Torn returns the number of the file's last line if that was cut short and has
// been left out, or else 0.
func (h *History) Torn() int { return h.torn }

// Len returns how many steps are in force.
func (h *History) Len() int { return len(h.inForce) }

// Step returns step n, counting from 1 to Len. It is for reading only, and its
// changes are as [state.Compact] leaves them. A step from the file is decoded
// when it is first wanted.
func (h *History) Step(n int) *engine.Step { return h.inForce[n-1].step() }

// Steps returns every step in force, oldest first. In a long game that has just
// been opened, Len and Step are much quicker.
func (h *History) Steps() []*engine.Step {
	steps := make([]*engine.Step, h.Len())
	for i := range steps {
		steps[i] = h.Step(i + 1)
	}
	return steps
}

// Undone returns a step for each redo that is possible, next first. For an
// amendment, it is the last of its steps.
func (h *History) Undone() (steps []*engine.Step) {
	for _, n := range slices.Backward(h.undone) {
		steps = append(steps, n.step())
	}
	return steps
}

// Restore makes the steps in force again, in a game that is new and has the
// header's seed.
func (h *History) Restore(g *engine.Game) error {
	if h.opened != nil {
		return g.Apply(h.opened)
	}
	return move(g, nil, h.last())
}

// Commit adds a step, after which nothing can be redone. If the step has no
// Time, it is given the present one. Commit is meant for [engine.Input.Commit].
func (h *History) Commit(step *engine.Step) error {
	stamp(step)
	return h.add(record{kind: stepRecord, steps: nodesOf(step)})
}

func stamp(steps ...*engine.Step) {
	for _, step := range steps {
		if step.Time.IsZero() {
			step.Time = time.Now().UTC().Truncate(time.Second)
		}
	}
}

// Amend replaces step from, and all after it, with new steps that were played on
// another game. It takes g, which stands at the last old step, to the last new
// one. One undo takes the whole amendment back. Steps are given times as by Commit.
func (h *History) Amend(g *engine.Game, from int, steps []*engine.Step) error {
	stamp(steps...)
	r := record{kind: amendRecord, n: from, steps: nodesOf(steps...)}
	if err := h.check(r); err != nil {
		return err
	}
	trial := g.World().Clone()
	for _, old := range slices.Backward(h.inForce[from-1:]) {
		trial.Revert(old.step().Changes)
	}
	for i, step := range steps {
		if err := trial.Apply(step.Changes); err != nil {
			return fmt.Errorf("step %d: %w", from+i, err)
		}
	}
	return h.addAndMove(g, r)
}

// Undo takes back the last n things done to g, each a step or a whole amendment.
func (h *History) Undo(g *engine.Game, n int) error {
	return h.addAndMove(g, record{kind: undoRecord, n: n})
}

// UndoTo takes back every step after step n. What an amendment did to the steps
// up to n stays in force.
func (h *History) UndoTo(g *engine.Game, n int) error {
	return h.addAndMove(g, record{kind: rewindRecord, n: h.Len() - n})
}

// Redo makes the next n undone steps or amendments of g again.
func (h *History) Redo(g *engine.Game, n int) error {
	return h.addAndMove(g, record{kind: redoRecord, n: n})
}

func (h *History) addAndMove(g *engine.Game, r record) error {
	from := h.last()
	if err := h.add(r); err != nil {
		return err
	}
	return move(g, from, h.last())
}

// move takes g from the state after one step to that after another. It fails
// only if g is not the game that made them.
func move(g *engine.Game, from, to *node) error {
	back, forward := route(from, to)
	for _, n := range back {
		g.Revert(n.step())
	}
	for _, n := range forward {
		if err := g.Apply(n.step()); err != nil {
			return fmt.Errorf("step %d: %w", n.number, err)
		}
	}
	return nil
}

// add writes r, after a record of any change to the packs or settings.
func (h *History) add(r record) error {
	if err := h.check(r); err != nil {
		return err
	}
	batch := append(h.current.changesFrom(h.recorded), r)
	if h.file != nil {
		if err := h.write(batch); err != nil {
			return fmt.Errorf("cannot save to %s: %w; the command is not done, so fix that and try again, or write a copy elsewhere with save FILE", h.file.path, cause(err))
		}
	}
	for _, r := range batch {
		h.note(r)
	}
	h.opened = nil
	return nil
}

// note adds a record that has been checked.
func (h *History) note(r record) {
	h.records = append(h.records, r)
	switch r.kind {
	case packsRecord:
		h.recorded.packs, h.current.packs = r.setup.packs, r.setup.packs
	case settingsRecord:
		h.recorded.settings, h.current.settings = r.setup.settings, r.setup.settings
	default:
		h.follow(r)
	}
}

// nodesOf returns nodes that hold compact copies of steps.
func nodesOf(steps ...*engine.Step) []*node {
	nodes := make([]*node, len(steps))
	for i, step := range steps {
		compact := *step
		compact.Changes = state.Compact(step.Changes)
		nodes[i] = &node{}
		nodes[i].decoded.Store(&compact)
	}
	return nodes
}
