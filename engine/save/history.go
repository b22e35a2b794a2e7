// Package save keeps the history of a game: its steps, in memory for undo and
// in a file for another day.
//
// A save holds results, not recipes. Opening one applies the recorded changes
// and runs no rules. docs/saves.md describes the format, which every later
// version must go on reading.
package save

import (
	"fmt"
	"slices"

	"peril/engine"
)

// A Header is what a game was started with.
type Header struct {
	Seed     uint64
	Settings []engine.Assignment
	Packs    []Pack
}

// A Pack is one that was loaded.
type Pack struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	Path    string `json:"path,omitempty"`  // absolute; empty if it is bundled
	Asked   bool   `json:"asked,omitempty"` // the user named it
}

// A History is the steps of one game. Each method that changes it has either
// written the change to the file, if there is one, or failed and done nothing.
// It is not safe for concurrent use.
type History struct {
	// NoSync leaves it to the system when writes reach the disk. It is for a
	// save that is about to be thrown away.
	NoSync bool

	header  Header
	records []record
	steps   []*engine.Step // those in force, then those that can be redone
	inForce int
	packs   []Pack // as last recorded
	loaded  []Pack // as they are now
	torn    int
	file    *file // nil if there is none
}

// A record is one thing that happened. Exactly one field is set.
type record struct {
	step       *engine.Step
	undo, redo int
	packs      []Pack
}

// New returns an empty history with no file.
func New(header Header) *History {
	return &History{header: header, packs: header.Packs, loaded: header.Packs}
}

// Fork returns a copy of h that has no file.
func (h *History) Fork() *History {
	fork := *h
	fork.records, fork.steps, fork.file = slices.Clone(h.records), slices.Clone(h.steps), nil
	return &fork
}

// Header returns what the game was started with.
func (h *History) Header() Header { return h.header }

// Steps returns the steps in force, oldest first. They are for reading only,
// and valid until the next Commit.
func (h *History) Steps() []*engine.Step { return h.steps[:h.inForce:h.inForce] }

// Undone returns the steps that can be redone, next first, on Steps's terms.
func (h *History) Undone() []*engine.Step { return h.steps[h.inForce:] }

// Torn returns the number of the file's last line if that was cut short and has
// been left out, or else 0.
func (h *History) Torn() int { return h.torn }

// Packs returns the packs that the game was last played with.
func (h *History) Packs() []Pack { return h.packs }

// UsePacks says which packs are loaded now. A change is recorded along with
// whatever is recorded next, so that looking at a save never alters it.
func (h *History) UsePacks(packs []Pack) {
	if h.loaded = packs; len(h.records) == 0 {
		h.header.Packs, h.packs = packs, packs
	}
}

// UseSettings replaces the header's settings, if nothing has happened yet.
func (h *History) UseSettings(settings []engine.Assignment) {
	if len(h.records) == 0 {
		h.header.Settings = settings
	}
}

// Restore makes the steps in force again, in a game that is new and has the
// header's seed.
func (h *History) Restore(g *engine.Game) error {
	for i, step := range h.Steps() {
		if err := g.Apply(step); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return nil
}

// Commit adds a step, after which nothing can be redone. It is meant for
// [engine.Input.Commit].
func (h *History) Commit(step *engine.Step) error { return h.add(record{step: step}) }

// Undo takes back the last n steps of g.
func (h *History) Undo(g *engine.Game, n int) error {
	if err := h.add(record{undo: n}); err != nil {
		return err
	}
	for _, step := range slices.Backward(h.Undone()[:n]) {
		g.Revert(step)
	}
	return nil
}

// Redo makes the next n undone steps of g again.
func (h *History) Redo(g *engine.Game, n int) error {
	if err := h.add(record{redo: n}); err != nil {
		return err
	}
	for _, step := range h.Steps()[h.inForce-n:] {
		if err := g.Apply(step); err != nil {
			return err // g is not the game that made these steps
		}
	}
	return nil
}

func (h *History) add(r record) error {
	if err := h.check(r); err != nil {
		return err
	}
	batch := []record{r}
	if !slices.Equal(h.loaded, h.packs) {
		batch = []record{{packs: append([]Pack{}, h.loaded...)}, r}
	}
	if h.file != nil {
		if err := h.file.add(h.header, batch, !h.NoSync); err != nil {
			return err
		}
	}
	for _, r := range batch {
		h.note(r)
	}
	return nil
}

// check refuses a record that cannot come next.
func (h *History) check(r record) error {
	switch {
	case r.step != nil || r.packs != nil:
		return nil
	case r.undo > h.inForce:
		return fmt.Errorf("cannot undo %d steps of %d", r.undo, h.inForce)
	case r.redo > len(h.Undone()):
		return fmt.Errorf("cannot redo %d steps of %d", r.redo, len(h.Undone()))
	case r.undo < 1 && r.redo < 1:
		return fmt.Errorf("cannot undo or redo %d steps", r.undo+r.redo)
	}
	return nil
}

func (h *History) note(r record) {
	h.records = append(h.records, r)
	h.inForce += r.redo - r.undo
	if r.step != nil {
		h.steps = append(h.steps[:h.inForce], r.step)
		h.inForce++
	}
	if r.packs != nil {
		h.packs, h.loaded = r.packs, r.packs
	}
}
