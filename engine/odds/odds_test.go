package odds_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"peril/engine/dice"
	"peril/engine/odds"
)

// must returns v, for calls whose input is known to be good.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func pool(text string) dice.Pool { return must(dice.ParsePool(text)) }

// unrolled returns the dice of a pool, each tagged with its size.
func unrolled(p dice.Pool) (rolled []dice.Rolled) {
	for _, d := range p.Dice() {
		rolled = append(rolled, dice.Rolled{Die: d, Tag: d.String()})
	}
	return rolled
}

func randomPool(r *rand.Rand, n, mostSides int) dice.Pool {
	var p dice.Pool
	for range n {
		p = p.Add(dice.NewPool(dice.Die(1 + r.IntN(mostSides))))
	}
	return p
}

// chances maps printed values to their chance.
type chances map[string]float64

// enumerate reads every roll of the dice.
func enumerate(rolled []dice.Rolled, read func([]dice.Rolled) []int) chances {
	want := chances{}
	var deal func(i int, p float64)
	deal = func(i int, p float64) {
		if i == len(rolled) {
			want[fmt.Sprint(read(rolled))] += p
			return
		}
		low, high := rolled[i].Die.Range()
		for rolled[i].Face = low; rolled[i].Face <= high; rolled[i].Face++ {
			deal(i+1, p/float64(high-low+1))
		}
	}
	deal(0, 1)
	return want
}

// agree checks that d is in order and has just the outcomes wanted,
// each to one part in 1e9.
func agree(t *testing.T, name string, d odds.Dist, want chances) {
	t.Helper()
	if !slices.IsSortedFunc(d.Outcomes, func(a, b odds.Outcome) int { return slices.Compare(a.Values, b.Values) }) {
		t.Errorf("%s: the outcomes are not sorted", name)
	}
	if len(d.Outcomes) != len(want) {
		t.Errorf("%s: %d outcomes, want %d", name, len(d.Outcomes), len(want))
	}
	for _, o := range d.Outcomes {
		if p := want[fmt.Sprint(o.Values)]; !(math.Abs(o.P-p) <= 1e-9*p) {
			t.Fatalf("%s: %v has the chance %v, want %v", name, o.Values, o.P, p)
		}
	}
}

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s = %v, want %v within %v", name, got, want, within)
	}
}

// meanOf returns the average of the first value.
func meanOf(d odds.Dist) (mean float64) {
	for _, o := range d.Outcomes {
		mean += float64(o.Values[0]) * o.P
	}
	return mean
}

func always([]int) bool { return true }

func readBest(rule dice.Best) func([]dice.Rolled) []int {
	return func(rolled []dice.Rolled) []int {
		total, _, spare, _ := rule.Read(rolled)
		if len(spare) == 0 {
			return []int{total, 0}
		}
		return []int{total, int(rolled[spare[0]].Die)}
	}
}

// bestTwo is the reading of the reference tables.
func bestTwo(text string) odds.Dist {
	d := must(odds.Best(pool(text), dice.Best{Keep: 2, Aside: 1}))
	return d.Map(d.Names, func(v []int) []int { return []int{v[0], max(v[1], 4)} })
}

func highAndLow(rolled []dice.Rolled) (odds.Dist, error) {
	scores := []dice.Score{{Counter: 0, From: 4, To: 99, Points: 1}, {Counter: 1, To: 3, Except: "d8", Points: 1}}
	return odds.Tally(rolled, scores, []string{"hits", "danger"})
}

func TestReferenceTables(t *testing.T) {
	for file, got := range map[string]odds.Dist{
		"heroic-d10-2d8-d6":            bestTwo("d10 2d8 d6"),
		"heroic-2d12-3d10-3d8-2d6-2d4": bestTwo("2d12 3d10 3d8 2d6 2d4"),
		"patrol-4d10-5d6-3d4-6d8":      must(highAndLow(unrolled(pool("4d10 5d6 3d4 6d8")))),
	} {
		text := string(must(os.ReadFile("testdata/" + file + ".csv")))
		rows := must(csv.NewReader(strings.NewReader(text)).ReadAll())
		if !slices.Equal(got.Names, rows[0][:2]) {
			t.Errorf("%s: names %v, want %v", file, got.Names, rows[0][:2])
		}
		want, sum := chances{}, 0.0
		for _, row := range rows[1:] {
			weight := must(strconv.ParseFloat(row[2], 64))
			want[fmt.Sprint(row[:2])] = weight
			sum += weight
		}
		for key := range want {
			want[key] /= sum
		}
		agree(t, file, got, want)
	}
}

func TestVersus(t *testing.T) {
	margin := must(odds.Versus(bestTwo("d10 2d8 d6"), bestTwo("3d8"), []string{"margin"},
		func(a, b []int) []int { return []int{a[0] - b[0]} }))
	near(t, "winning ties", margin.Chance(func(v []int) bool { return v[0] >= 0 }), 0.6717, 0.00005)
	near(t, "losing ties", margin.Chance(func(v []int) bool { return v[0] > 0 }), 0.5816, 0.00005)
}

func TestMap(t *testing.T) {
	d := must(highAndLow(unrolled(pool("d8 d4"))))
	second := d.Map(d.Names[1:], func(v []int) []int { return v[1:] })
	agree(t, "second counter", second, chances{"[0]": 0.25, "[1]": 0.75})
	if !slices.Equal(second.Names, d.Names[1:]) {
		t.Errorf("the second counter is named %v", second.Names)
	}
	near(t, "mean", meanOf(d), 5.0/8+1.0/4, 1e-12)
}

func TestBestAgreesWithEveryRoll(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		p := randomPool(r, r.IntN(7), 2+r.IntN(5))
		rule := dice.Best{Keep: r.IntN(6) - 1, Aside: r.IntN(5) - 1, Effect: r.IntN(2) == 0}
		agree(t, fmt.Sprintf("%v %+v", p, rule), must(odds.Best(p, rule)), enumerate(unrolled(p), readBest(rule)))
	}
	for _, effect := range []bool{false, true} {
		p, rule := pool("2d12 d10 d8 d4"), dice.Best{Keep: 2, Aside: 1, Effect: effect}
		agree(t, fmt.Sprintf("%v %+v", p, rule), must(odds.Best(p, rule)), enumerate(unrolled(p), readBest(rule)))
	}
}

func TestBestAgreesWithSampling(t *testing.T) {
	const runs = 10_000
	r, g := rand.New(rand.NewPCG(2, 2)), dice.NewGenerator(2)
	for range 10 {
		p := randomPool(r, 10+r.IntN(21), 12)
		rule := dice.Best{Keep: 1 + r.IntN(8), Aside: r.IntN(4), Effect: r.IntN(2) == 0}
		rolled, seen := unrolled(p), chances{}
		for range runs {
			for i := range rolled {
				rolled[i].Face = g.Roll(rolled[i].Die)
			}
			seen[fmt.Sprint(readBest(rule)(rolled))]++
		}
		d := must(odds.Best(p, rule))
		near(t, "all chances", d.Chance(always), 1, 1e-12)
		for _, o := range d.Outcomes {
			near(t, fmt.Sprintf("%v %+v: rolls of %v", p, rule, o.Values), seen[fmt.Sprint(o.Values)], o.P*runs, 5*math.Sqrt(o.P*runs)+2)
		}
	}
}

func TestTallyAgreesWithEveryRoll(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	tags := []string{"", "", "a", "b"}
	for range 300 {
		rolled := unrolled(randomPool(r, r.IntN(5), 8))
		for i := range rolled {
			rolled[i].Tag = tags[r.IntN(4)]
			if r.IntN(8) == 0 {
				rolled[i].Die = dice.Fudge
			}
		}
		scores := make([]dice.Score, r.IntN(6))
		for i := range scores {
			scores[i] = dice.Score{Counter: r.IntN(3), From: r.IntN(6) - 1, To: r.IntN(10) - 1, Highest: r.IntN(5) == 0,
				Only: tags[r.IntN(4)], Except: tags[r.IntN(4)], Points: r.IntN(7) - 3}
		}
		got := must(odds.Tally(rolled, scores, []string{"x", "y", "z"}))
		agree(t, fmt.Sprintf("%v %+v", rolled, scores), got, enumerate(rolled, func(rolled []dice.Rolled) []int {
			counters := make([]int, 3)
			dice.Tally(rolled, scores, counters)
			return counters
		}))
	}
}

func TestSumAgreesWithEveryRoll(t *testing.T) {
	for _, text := range []string{
		"none", "0d10+3", "d1", "3d6+2", "2d6-d4", "4d6kh3", "4d6dl1", "4d6dh2", "2d20kl", "2d20kh-1", "3d6kh3",
		"4dF", "4dFkh2", "d%-50", "10-3d4kl2", "-2dF+d3", "d8-3d4kh1+2d3kl1", "5d1kh2", "0d6!",
	} {
		e := must(dice.Parse(text))
		var rolled []dice.Rolled
		for _, term := range e.Terms() {
			rolled = append(rolled, slices.Repeat([]dice.Rolled{{Die: term.Die}}, term.Count)...)
		}
		d := must(odds.Sum(e))
		agree(t, text, d, enumerate(rolled, func(rolled []dice.Rolled) []int {
			_, total, err := e.Roll(func(blank []dice.Rolled) error {
				for i := range blank {
					blank[i].Face = rolled[i].Face
				}
				return nil
			})
			return []int{must(total, err)}
		}))
		if low, high := e.Range(); d.Tail != 0 || low != d.Outcomes[0].Values[0] || high != d.Outcomes[len(d.Outcomes)-1].Values[0] {
			t.Errorf("%s: the range %d to %d does not fit %+v", text, low, high, d)
		}
	}
}

func TestSumOfExplodingDice(t *testing.T) {
	for text, mean := range map[string]float64{"d6!": 4.2, "3d6!+1": 13.6, "d2!": 3, "d4-2d6!": -5.9} {
		d := must(odds.Sum(must(dice.Parse(text))))
		near(t, text+" mean", meanOf(d), mean, 1e-9)
		near(t, text+" with its tail", d.Chance(always)+d.Tail, 1, 1e-14)
		if d.Tail <= 0 || d.Tail >= 1e-12 || d.Map(d.Names, slices.Clone).Tail != d.Tail {
			t.Errorf("%s has the tail %v", text, d.Tail)
		}
	}
	d := must(odds.Sum(must(dice.Parse("d6!"))))
	near(t, "a 6", d.Chance(func(v []int) bool { return v[0] == 6 }), 0, 0)
	near(t, "an 8", d.Chance(func(v []int) bool { return v[0] == 8 }), 1.0/36, 1e-15)
}
