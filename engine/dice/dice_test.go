package dice

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
)

// must returns v, for calls whose input is known to be good.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%q: got the error %v, want one with %q", input, err, want)
	}
}

func TestStep(t *testing.T) {
	for _, c := range []struct {
		from Die
		n    int
		to   Die
		over int
	}{
		{8, 0, 8, 0}, {4, 4, 12, 0}, {10, 3, 12, 2}, {12, -4, 4, 0}, {4, -1, 0, -1}, {6, -4, 0, -3},
		{7, 0, 7, 0}, {7, 1, 8, 0}, {7, -1, 6, 0}, {1, 1, 4, 0}, {3, -1, 0, -1}, {0, 2, 6, 0},
		{20, 1, 20, 1}, {20, -1, 12, 0}, {13, -2, 10, 0},
		{12, math.MaxInt, 12, math.MaxInt}, {4, math.MinInt, 0, math.MinInt},
	} {
		if to, over := (Ladder{}).Step(c.from, c.n); to != c.to || over != c.over {
			t.Errorf("%v.Step(%d) = %v, %d; want %v, %d", c.from, c.n, to, over, c.to, c.over)
		}
	}
	for d := Fudge; d <= 20; d++ {
		if (Ladder{}).Has(d) != slices.Contains([]Die{4, 6, 8, 10, 12}, d) {
			t.Errorf("the usual ladder is wrong about %v", d)
		}
	}
}

func TestOtherLadders(t *testing.T) {
	l := LadderOf(must(ParsePool("d20 d2 d6 d6 d12")))
	if got := l.String(); got != "d2, d6, d12 and d20" || !l.Has(2) || l.Has(4) {
		t.Errorf("the ladder is %s", got)
	}
	for _, c := range [][4]int{{2, 2, 12, 0}, {12, 2, 20, 1}, {20, -3, 2, 0}, {6, -2, 0, -1}, {8, 1, 12, 0}, {8, -1, 6, 0}} {
		if to, over := l.Step(Die(c[0]), c[1]); int(to) != c[2] || over != c[3] {
			t.Errorf("d%d by %d steps is %v and %d over; want d%d and %d", c[0], c[1], to, over, c[2], c[3])
		}
	}
}

func TestPoolsAreValues(t *testing.T) {
	var usual Ladder
	given := []Die{4, 8, 12, 0, 8}
	p := NewPool(given...)
	given[0], p.Dice()[0] = 20, 20
	for want, got := range map[string]Pool{
		"d12 2d8 d4":     p,
		"2d8 d4":         p.Remove(0),
		"d12 d10 d8 d4":  usual.StepUp(p, 2),
		"d12 d8 d6 d4":   usual.StepDown(p, p.Index(8)),
		"d12 2d8":        usual.StepUp(usual.StepDown(p, 3), 0),
		"d12 2d8 2d6 d4": p.Add(Of(2, 6)),
		"none":           usual.StepDown(Of(1, 4), 0).Add(Of(-1, 6)),
	} {
		if got.String() != want || !got.Equal(must(ParsePool(want))) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
	if p.Len() != 4 || p.At(1) != 8 || p.Index(6) != -1 || p.Equal(p.Remove(3)) {
		t.Errorf("%v has the wrong dice", p)
	}
}

func TestRolledIsShownAndSaved(t *testing.T) {
	for _, c := range []struct {
		die        Rolled
		text, json string
	}{
		{Rolled{Die: 8, Face: 7}, "d8=7", `{"sides":8,"face":7}`},
		{Rolled{Die: Fudge, Face: 1}, "dF=+", `{"sides":"F","face":1}`},
		{Rolled{Die: Fudge}, "dF=0", `{"sides":"F","face":0}`},
		{Rolled{Die: Fudge, Face: -1}, "dF=-", `{"sides":"F","face":-1}`},
		{Rolled{4, 2, "s", "t", true, true, false, "hit"}, "-d4=2", `{"sides":4,"face":2,"source":"s","tag":"t","dropped":true,"minus":true,"counts":"hit"}`},
	} {
		var back Rolled
		saved := must(json.Marshal(c.die))
		if err := json.Unmarshal(saved, &back); err != nil || back != c.die || string(saved) != c.json || c.die.String() != c.text {
			t.Errorf("%v is saved as %s and read as %v (%v); want %s and %s", c.die, saved, back, err, c.text, c.json)
		}
	}
}

func TestGeneratorCopiesAndSavesItsStream(t *testing.T) {
	g := NewGenerator(1)
	g.Uint64()
	copied, saved := g, must(g.MarshalText())
	var loaded Generator
	if err := loaded.UnmarshalText(saved); err != nil || loaded != g {
		t.Fatalf("%s loads as %v, %v", saved, loaded, err)
	}
	if want := g.Uint64(); g == copied || copied.Uint64() != want {
		t.Error("a copy does not go on by itself in the same way")
	}
	for _, bad := range []string{"", "zz", string(saved[2:]), string(saved) + "00"} {
		wantError(t, bad, loaded.UnmarshalText([]byte(bad)), "32 hexadecimal digits")
	}
}

// People keep seeds, so the stream of a seed must never change.
func TestSeedsAreStable(t *testing.T) {
	g := NewGenerator(1)
	var got []int
	for range 8 {
		got = append(got, g.Roll(20))
	}
	if want := []int{18, 19, 10, 19, 19, 3, 13, 19}; !slices.Equal(got, want) {
		t.Errorf("seed 1 rolls %#v, want %v", got, want)
	}
}

func TestFirstRollsOfNearbySeedsAreFair(t *testing.T) {
	const seeds = 36_000
	for _, d := range []Die{6, Fudge} {
		pairs := map[[2]int]float64{}
		for seed := range uint64(seeds) {
			g, next := NewGenerator(seed), NewGenerator(seed+1)
			pairs[[2]int{g.Roll(d), next.Roll(d)}]++
		}
		low, high := d.Range()
		want := seeds / float64((high-low+1)*(high-low+1))
		for pair, n := range pairs {
			if !d.Shows(pair[0]) || math.Abs(n-want) > 4.5*math.Sqrt(want) {
				t.Errorf("%v: %v came %v times, want about %v", d, pair, n, want)
			}
		}
	}
}

func TestUint64NHasNoBias(t *testing.T) {
	g, thirds := NewGenerator(3), 0
	for range 9000 {
		// Without rejection, half of these would be multiples of 3.
		if g.Uint64N(3<<62)%3 == 0 {
			thirds++
		}
	}
	if thirds < 2800 || thirds > 3200 {
		t.Errorf("%d multiples of 3, want about 3000", thirds)
	}
}

func TestRollingAndTallyingDoNotAllocate(t *testing.T) {
	allocs := testing.AllocsPerRun(10, func() {
		g := NewGenerator(1)
		Tally([]Rolled{{Die: 6, Face: g.Roll(6)}}, []Score{{Points: 1}}, make([]int, 1))
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
