package state

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

// mutated returns v with one random edit, at any depth.
func mutated(v Value, r *rand.Rand) Value {
	fresh := []Value{Int(r.IntN(4)), Text("x"), List{}, Map{}}[r.IntN(4)]
	switch v := v.(type) {
	case List:
		i := r.IntN(len(v) + 1)
		if v = slices.Clone(v); i == len(v) || r.IntN(3) == 0 {
			return slices.Insert(v, i, fresh)
		} else if r.IntN(4) == 0 {
			return slices.Delete(v, i, i+1)
		}
		v[i] = mutated(v[i], r)
		return v
	case Map:
		key := strconv.Itoa(r.IntN(8))
		if r.IntN(5) == 0 {
			return v.With(key, nil)
		}
		return v.With(key, mutated(v.Get(key), r))
	}
	return fresh
}

func TestCompactChangesGoBothWays(t *testing.T) {
	r, w := rand.New(rand.NewPCG(1, 2)), NewWorld(1)
	for range 400 {
		before, mark := w.Clone(), w.Mark()
		stir(w, r)
		for range r.IntN(8) {
			e, field := w.Entity(SceneID), strconv.Itoa(r.IntN(3))
			w.Set(e, field, mutated(e.Get(field), r))
		}
		changes, twin := Compact(w.Since(mark)), before.Clone()
		if err := twin.Apply(changes); err != nil {
			t.Fatal(err)
		}
		wantSameWorld(t, "applied", twin, w)
		for _, c := range twin.Expand(changes) {
			if old := before.Entity(c.Entity); old != nil && !Equal(c.Old, old.Get(c.Field)) || !Equal(c.New, w.Entity(c.Entity).Get(c.Field)) {
				t.Fatalf("%v was expanded to %v", changes, c)
			}
		}
		twin.Revert(changes)
		wantSameWorld(t, "reverted", twin, before)
	}
}

func count(from, to int) (l List) {
	for n := from; n < to; n++ {
		l = append(l, Int(n))
	}
	return l
}

func TestCompactKeepsOnlyWhatDiffers(t *testing.T) {
	swapped := count(0, 1000)
	swapped[3], swapped[900] = swapped[900], swapped[3]
	var wide Map
	for n := range 1000 {
		wide = append(wide, Pair{strconv.Itoa(n), count(0, 20)})
	}
	for name, c := range map[string]struct {
		old, v Value
		want   int // entries, old and new
	}{
		"appended":    {count(0, 1000), count(0, 1001), 1},
		"a queue":     {count(0, 1000), count(1, 1001), 2},
		"swapped":     {count(0, 1000), swapped, 4},
		"a new key":   {wide, wide.With("x", Int(1)), 1},
		"inner lists": {wide, wide.With("7", count(0, 21)).With("700", count(1, 20)), 2},
	} {
		got := 0
		for _, change := range Compact([]Change{{Field: "x", Old: c.old, New: c.v}}) {
			got += Size(change.Old, 1e6) + Size(change.New, 1e6)
		}
		if got != c.want {
			t.Errorf("%s: the changes hold %d entries, want %d", name, got, c.want)
		}
	}
}

func TestASpliceMustFollow(t *testing.T) {
	w := NewWorld(1)
	w.Set(w.Entity(SceneID), "x", List{Int(1), List{Int(2)}})
	before := w.Clone()
	for _, c := range []Change{
		{At: []int{}, Old: List{}, New: List{}},
		{At: []int{-1}, Old: List{}, New: List{}},
		{At: []int{3}, Old: List{}, New: List{}},
		{At: []int{0}, Old: List{Int(2)}, New: List{}},
		{At: []int{0}, Old: Map{}, New: Map{}},
		{At: []int{0, 0}, Old: List{}, New: List{}},
		{At: []int{2, 0}, Old: List{}, New: List{}},
	} {
		c.Field = "x"
		if err := w.Apply([]Change{c}); err == nil || !w.Equal(before) {
			t.Errorf("%v was applied", c)
		}
	}
}

func TestFormatChange(t *testing.T) {
	for _, c := range []struct {
		old, v Value
		want   string
	}{
		{count(0, 2), count(0, 3), "0, 1 → 0, 1, 2"},
		{count(0, 50), count(0, 51), "… → …, 50"},
		{count(0, 50), count(1, 50), "0, … → …"},
		{Map{{"a", Int(1)}, {"log", count(0, 50)}}, Map{{"a", Int(1)}, {"log", count(0, 51)}}, "…, log (…) → …, log (…, 50)"},
	} {
		if from, to := FormatChange(c.old, c.v, nil); from+" → "+to != c.want {
			t.Errorf("got %s → %s, want %s", from, to, c.want)
		}
	}
}
