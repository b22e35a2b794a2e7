package state

import (
	"math"
	"slices"
	"testing"

	"peril/engine/dice"
)

// val makes a value of a Go constant. A Value stays as it is.
func val(v any) Value {
	switch v := v.(type) {
	case int:
		return Int(v)
	case float64:
		return Float(v)
	case bool:
		return Bool(v)
	case string:
		return Text(v)
	case Value:
		return v
	}
	return nil
}

func list(items ...any) List {
	l := List{}
	for _, item := range items {
		l = append(l, val(item))
	}
	return l
}

// table makes a map of keys and values, given in turn.
func table(pairs ...any) Map {
	m := Map{}
	for pair := range slices.Chunk(pairs, 2) {
		m = append(m, Pair{pair[0].(string), val(pair[1])})
	}
	return m
}

func pool(text string) Dice {
	p, err := dice.ParsePool(text)
	if err != nil {
		panic(err)
	}
	return Dice{p}
}

func same(t *testing.T, what string, got Value, want any) {
	t.Helper()
	if !Equal(got, val(want)) {
		t.Errorf("%s = %#v, want %#v", what, got, val(want))
	}
}

func TestFormat(t *testing.T) {
	w := NewWorld(1)
	ada := w.Create("p:k", "Ada")
	v := table("who", list(ada.ID, ID(99)), "n", 2.5, "in", table("ok", true, "pool", pool("d6 2d8")), "empty", list())
	if got, want := Format(v, w), "who (Ada, #99), n 2.5, in (ok true, pool 2d8 d6), empty (none)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEqualAndNone(t *testing.T) {
	values := []Value{nil, List{}, Map{}, Dice{}, Int(0), ID(0), Text(""), Bool(false), Float(0.5), pool("d6"), Text("d6"),
		list(1), list(1, 1), table("a", 1, "b", 2), table("b", 2, "a", 1), table("A", 1, "b", 2)}
	for i, a := range values {
		if IsNone(a) != (i < 4) {
			t.Errorf("IsNone(%#v) = %v", a, IsNone(a))
		}
		for j, b := range values {
			if Equal(a, b) != (i == j) {
				t.Errorf("Equal(%#v, %#v) = %v", a, b, Equal(a, b))
			}
		}
	}
}

func TestNumber(t *testing.T) {
	for x, want := range map[float64]any{3: 3, -2.5: -2.5, 1 << 54: nil, math.Inf(-1): nil, math.NaN(): nil} {
		got, ok := Number(x)
		if same(t, "Number", got, want); ok != (want != nil) {
			t.Errorf("Number(%v): ok is %v", x, ok)
		}
	}
}

func TestWithLeavesItsMapAlone(t *testing.T) {
	m := slices.Grow(table("On Fire", 1, "b", 2), 4)
	first, second := m.With("c", Int(3)), m.With("d", Int(4))
	same(t, "first", first, table("On Fire", 1, "b", 2, "c", 3))
	same(t, "second", second, table("On Fire", 1, "b", 2, "d", 4))
	same(t, "replaced", m.With("on-fire", Int(5)), table("On Fire", 5, "b", 2))
	same(t, "removed", m.With("ON FIRE", nil), table("b", 2))
	same(t, "removed nothing", m.With("x", nil), m)
	same(t, "original", m, table("On Fire", 1, "b", 2))
}

func TestMergeAndAt(t *testing.T) {
	base := table("a", table("x", 1, "y", list(1, 2)), "b", 1)
	merged := Merge(base, table("A", table("y", list(3), "z", false), "c", 2))
	same(t, "merged", merged, table("a", table("x", 1, "y", list(3), "z", false), "b", 1, "c", 2))
	same(t, "replaced", Merge(base, Int(1)), 1)
	same(t, "an item", At(base, "A", "y", "2"), 2)
	for _, path := range [][]string{{"q"}, {"b", "x"}, {"a", "y", "0"}, {"a", "y", "3"}} {
		same(t, "nothing", At(base, path...), nil)
	}
}
