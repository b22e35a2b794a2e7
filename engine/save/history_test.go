package save

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"peril/engine"
	"peril/engine/state"
)

// amend replaces the steps from one on with steps that store values.
func amend(t testing.TB, h *History, g *engine.Game, from int, values ...state.Value) {
	t.Helper()
	fork, twin := h.Fork(), newGame()
	must(t, fork.Restore(twin))
	must(t, fork.UndoTo(twin, from-1))
	play(t, fork, twin, values...)
	must(t, h.Amend(g, from, fork.Steps()[from-1:]))
}

func lines(h *History) (values string) {
	for _, step := range h.Steps() {
		values += step.Line[len("set scene.x "):]
	}
	return values
}

func TestAnAmendmentIsUndoneWhole(t *testing.T) {
	path := scratch(t)
	h, g := open(t, path)
	want := func(steps string, toUndo, toRedo int) {
		t.Helper()
		before := g
		must(t, h.Close())
		h, g = open(t, path)
		x := g.Model().Scene().Get("x").String()
		if lines(h) != steps || x != steps[len(steps)-1:] || !g.World().Equal(before.World()) || h.AmendmentToUndo() != toUndo || h.AmendmentToRedo() != toRedo {
			t.Fatalf("got steps %s and x = %s; amendments to undo and redo: %d, %d", lines(h), x, h.AmendmentToUndo(), h.AmendmentToRedo())
		}
	}
	play(t, h, g, state.Int(1), state.Int(2), state.Int(3))
	amend(t, h, g, 2, state.Int(7), state.Int(8))
	want("178", 2, 0)
	play(t, h, g, state.Int(9))
	want("1789", 0, 0)
	must(t, h.Undo(g, 2))
	want("123", 0, 2)
	must(t, h.Redo(g, 2))
	want("1789", 0, 0)
	must(t, h.UndoTo(g, 2))
	want("17", 0, 0)
	must(t, h.Redo(g, 1))
	want("178", 2, 0)

	before := contents(t, path)
	wantError(t, h.Amend(g, 2, []*engine.Step{stepOf(g, state.Int(5))}), "does not follow")
	wantError(t, h.Amend(g, 4, h.Steps()), "cannot replace")
	wantError(t, h.Amend(g, 1, nil), "cannot replace")
	if want("178", 2, 0); !bytes.Equal(contents(t, path), before) {
		t.Error("a refused amendment was written")
	}
}

func TestAnyHistoryIsReadBack(t *testing.T) {
	r, path := rand.New(rand.NewPCG(1, 2)), scratch(t)
	h, g := open(t, path)
	value := func() (list state.List) {
		for range r.IntN(4) {
			list = append(list, state.List{state.Int(r.IntN(3))})
		}
		return list
	}
	for range 80 {
		switch n := r.IntN(8); {
		case n == 0 && h.Len() > 0:
			must(t, h.Undo(g, 1+r.IntN(min(3, h.Undoable()))))
		case n == 1 && h.Len() > 0:
			must(t, h.UndoTo(g, max(0, h.Len()-1-r.IntN(3))))
		case n == 2 && h.Len() > 0:
			amend(t, h, g, max(1, h.Len()-r.IntN(4)), value(), value())
		case n < 5 && h.Redoable() > 0:
			must(t, h.Redo(g, 1+r.IntN(h.Redoable())))
		default:
			play(t, h, g, value())
		}
		read, err := Read(path)
		must(t, err)
		twin := newGame()
		if must(t, read.Restore(twin)); !twin.World().Equal(g.World()) || lines(read) != lines(h) || read.Redoable() != h.Redoable() {
			t.Fatalf("it was read as another game:\n%s", contents(t, path))
		}
	}
}

func TestSettingsGivenLaterAreKept(t *testing.T) {
	path := scratch(t)
	h, g := open(t, path)
	play(t, h, g, state.Int(1))
	for i, given := range [][]engine.Assignment{{{Path: "pace", Value: "fast"}}, nil, {{Path: "limit", Value: "9"}}} {
		must(t, h.Close())
		h, g = open(t, path)
		h.UseSettings(given)
		play(t, h, g, state.Int(i+2))
	}
	read, err := Read(path)
	must(t, err)
	if got := fmt.Sprint(read.Settings()); got != "[{pace fast} {limit 9}]" || !slices.Equal(read.Header().Settings, testHeader().Settings) {
		t.Errorf("got %s, having started with %v", got, read.Header().Settings)
	}
}

func TestCommitStampsTheTime(t *testing.T) {
	h, start := New(Header{}), time.Now().Truncate(time.Second)
	if must(t, h.Commit(&engine.Step{})); h.Step(1).Time.Before(start) {
		t.Errorf("got %v", h.Step(1).Time)
	}
}
