package save

import (
	"fmt"
	"slices"
	"sync/atomic"

	"peril/engine"
)

// A node is a step in its place. Undo and amendments make the steps a tree, and
// those in force are one path down it. A nil node is the start of the game.
type node struct {
	number  int   // counting from 1
	parent  *node // the step before it
	undoTo  *node // its parent, or the last step that its amendment replaced
	amended int   // if it ends an amendment, the number of the first step replaced

	text    []byte // as the file has it, if it was read
	format  int    // of text
	decoded atomic.Pointer[engine.Step]
}

func (n *node) step() *engine.Step {
	if n.decoded.Load() == nil {
		n.decoded.CompareAndSwap(nil, decodeStep(n.text, n.format))
	}
	return n.decoded.Load()
}

func (n *node) depth() int {
	if n == nil {
		return 0
	}
	return n.number
}

// route returns the steps to take back and then to make, in order, to get from
// one node to another.
func route(from, to *node) (back, forward []*node) {
	for from != to {
		if from.depth() > to.depth() {
			back, from = append(back, from), from.parent
		} else {
			forward, to = append(forward, to), to.parent
		}
	}
	slices.Reverse(forward)
	return back, forward
}

// A timeline knows which steps are in force, and where undo and redo lead.
type timeline struct {
	inForce []*node
	undone  []*node // where each redo leads, next last
}

func (t *timeline) clone() timeline {
	return timeline{slices.Clone(t.inForce), slices.Clone(t.undone)}
}

func (t *timeline) last() *node {
	if len(t.inForce) == 0 {
		return nil
	}
	return t.inForce[len(t.inForce)-1]
}

// Undoable returns how many undos are possible.
func (t *timeline) Undoable() int { return t.undoable(-1) }

// undoable stops counting at limit.
func (t *timeline) undoable(limit int) (count int) {
	for n := t.last(); n != nil && count != limit; n = n.undoTo {
		count++
	}
	return count
}

// Redoable returns how many redos are possible.
func (t *timeline) Redoable() int { return len(t.undone) }

// AmendmentToUndo returns the number of the step that was amended, if the next
// undo would take back an amendment, or else 0.
func (t *timeline) AmendmentToUndo() int {
	if t.last() == nil {
		return 0
	}
	return t.last().amended
}

// AmendmentToRedo is like AmendmentToUndo, for the next redo.
func (t *timeline) AmendmentToRedo() int {
	if len(t.undone) == 0 || t.undone[len(t.undone)-1].undoTo != t.last() {
		return 0
	}
	return t.undone[len(t.undone)-1].amended
}

// check refuses a record that cannot come next.
func (t *timeline) check(r record) error {
	switch r.kind {
	case undoRecord:
		if r.n < 1 || t.undoable(r.n) < r.n {
			return fmt.Errorf("cannot undo %d steps of %d", r.n, t.Undoable())
		}
	case rewindRecord:
		if r.n < 1 || r.n > len(t.inForce) {
			return fmt.Errorf("cannot undo %d steps of %d", r.n, len(t.inForce))
		}
	case redoRecord:
		if r.n < 1 || r.n > len(t.undone) {
			return fmt.Errorf("cannot redo %d steps of %d", r.n, len(t.undone))
		}
	case amendRecord:
		if r.n < 1 || r.n > len(t.inForce) || len(r.steps) == 0 {
			return fmt.Errorf("cannot replace step %d of %d with %d steps", r.n, len(t.inForce), len(r.steps))
		}
	}
	return nil
}

// follow does what a checked record says.
func (t *timeline) follow(r record) {
	at := t.last()
	switch r.kind {
	case stepRecord:
		at, t.undone = chain(at, r.steps), nil
	case amendRecord:
		at, t.undone = chain(t.inForce[r.n-1].parent, r.steps), nil
		at.undoTo, at.amended = t.last(), r.n
	case undoRecord:
		for range r.n {
			at, t.undone = at.undoTo, append(t.undone, at)
		}
	case rewindRecord:
		for range r.n {
			at, t.undone = at.parent, append(t.undone, at)
		}
	case redoRecord:
		at, t.undone = t.undone[len(t.undone)-r.n], t.undone[:len(t.undone)-r.n]
	}
	back, forward := route(t.last(), at)
	t.inForce = append(t.inForce[:len(t.inForce)-len(back)], forward...)
}

// chain puts new steps after parent, and returns the last.
func chain(parent *node, steps []*node) *node {
	for _, n := range steps {
		n.number, n.parent, n.undoTo = parent.depth()+1, parent, parent
		parent = n
	}
	return parent
}
