package state

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// stir makes some random changes to w.
func stir(w *World, r *rand.Rand) {
	for range 1 + r.IntN(6) {
		e := w.Entity(ID(r.IntN(len(w.all))))
		switch n := r.IntN(5); {
		case n == 0:
			w.Create("p:k", w.FreeName("Ada"))
		case e.ID < firstID: // whose fields may have any name
			w.Set(e, []string{KindField, NameField, StatusField, "n"}[n-1], Int(r.IntN(3)))
		case n == 1:
			w.Set(e, StatusField, Text([]string{Active, Out, Removed}[r.IntN(3)]))
		case n == 2:
			w.Set(e, NameField, Text(w.FreeName("Bix")))
		default:
			w.Set(e, "n", []Value{nil, Int(1), Int(2), list(1)}[r.IntN(4)])
		}
	}
}

func wantSameWorld(t *testing.T, what string, got, want *World) {
	t.Helper()
	if !got.Equal(want) || !slices.Equal(Names(got.Cast()), Names(want.Cast())) {
		t.Fatalf("%s: the worlds differ; their casts are %q and %q", what, Names(got.Cast()), Names(want.Cast()))
	}
}

func TestChangesGoBothWays(t *testing.T) {
	r, w := rand.New(rand.NewPCG(1, 2)), NewWorld(1)
	for range 300 {
		before, mark := w.Clone(), w.Mark()
		stir(w, r)
		changes, after := slices.Clone(w.Since(mark)), w.Clone()

		w.Random.Roll(6)
		w.Rewind(mark)
		wantSameWorld(t, "rewound", w, before)
		if err := w.Apply(changes); err != nil {
			t.Fatal(err)
		}
		wantSameWorld(t, "applied", w, after)
		after.Revert(changes)
		wantSameWorld(t, "reverted", after, before)
		w.Commit()
	}
}

func TestApplyIsAllOrNothing(t *testing.T) {
	for _, bad := range []Change{
		{firstID, "n", Int(7), Int(8), nil},
		{firstID + 5, "n", nil, Int(1), nil},
		{-1, "n", nil, Int(1), nil},
		{firstID + 5, KindField, nil, Text("p:k"), nil},
		{firstID, KindField, Text("p:k"), nil, nil},
	} {
		w := NewWorld(1)
		if err := w.Apply([]Change{{firstID, KindField, nil, Text("p:k"), nil}, {SceneID, "n", nil, Int(1), nil}, bad}); err == nil {
			t.Errorf("%v was applied", bad)
		}
		wantSameWorld(t, "after a refusal", w, NewWorld(1))
	}
}

func TestCastIsStable(t *testing.T) {
	w := NewWorld(1)
	ada := w.Create("p:k", "Ada")
	w.Create("p:k", "Bix")
	held := w.Cast()
	w.Set(ada, StatusField, Text(Removed))
	if !slices.Equal(Names(held), []string{"Ada", "Bix"}) || !slices.Equal(Names(w.Cast()), []string{"Bix"}) || w.Entity(ada.ID) != ada {
		t.Errorf("the cast was %q and is %q", Names(held), Names(w.Cast()))
	}
	mark := w.Mark()
	if w.Set(ada, NameField, Text("Ada")); len(w.Since(mark)) > 0 {
		t.Error("writing the same value is a change")
	}
}

func TestNamed(t *testing.T) {
	w := NewWorld(1)
	for _, name := range []string{"Fire", "Forest Fire", "Zoë O’Neil", "Guard", "Guard"} {
		w.Create("p:k", w.FreeName(name))
	}
	named := func(typed string, filters ...func(*Entity) bool) (Value, error) {
		e, err := w.Named(typed, filters...)
		if err != nil {
			return nil, err
		}
		return Text(e.Name()), nil
	}
	for typed, want := range map[string]any{
		"FIRE": "Fire", "for": "Forest Fire", "zoe-o'neil": "Zoë O’Neil", "guard 2": "Guard 2",
		"gua": refusal("could be Guard or Guard 2"), "gaurd": refusal(`did you mean "Guard"?`),
	} {
		got, err := named(typed)
		check(t, typed, got, err, want)
	}
	nobody := func(*Entity) bool { return false }
	numbered := func(e *Entity) bool { return strings.HasSuffix(e.Name(), "2") }
	for typed, want := range map[string]string{"gua": "Guard 2", "guard": "Guard", "for": "Forest Fire"} {
		got, err := named(typed, nobody, numbered)
		check(t, typed+" with filters", got, err, want)
	}
}

func TestRewindingTakesARewrittenFieldBackOnce(t *testing.T) {
	w := NewWorld(1)
	ada, bix := w.Create("p:k", "Ada"), w.Create("p:k", "Bix")
	w.Set(ada, "hp", Int(9))
	before, mark, writes := w.Clone(), w.Mark(), 0
	for n := range 5 {
		w.Set(ada, "hp", Int(n))
		w.Set(bix, "hp", Int(n))
	}
	w.Written = func(e *Entity, _ string, _ Value) {
		if e == ada {
			writes++
		}
	}
	w.Rewind(mark)
	if wantSameWorld(t, "rewound", w, before); writes != 1 {
		t.Errorf("it took %d writes", writes)
	}
}
