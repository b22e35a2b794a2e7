package dice

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"
)

func TestTally(t *testing.T) {
	dice := []Rolled{{Die: 6, Face: 6}, {Die: 8, Face: 6}, {Die: 8, Face: 1, Tag: "a"}, {Die: 4, Face: 3}, {Die: 4, Face: 4, Dropped: true}}
	counters := []int{10, 0, 0, 0}
	Tally(dice, []Score{
		{Counter: 0, From: 4, To: 99, Points: 1},
		{Counter: 0, To: 99, Highest: true, Points: 5},
		{Counter: 1, To: 3, Except: "a", Points: 1},
		{Counter: 2, To: 99, Only: "a", Points: -2},
		{Counter: 3, From: 3, To: 6, Points: 1},
	}, counters)
	if want := []int{17, 1, -2, 3}; !slices.Equal(counters, want) {
		t.Errorf("got %v, want %v", counters, want)
	}
}

func TestCredit(t *testing.T) {
	scores := []Score{
		{Counter: 0, From: 4, To: 99, Points: 1, Counts: "hit"},
		{Counter: 0, From: 5, To: 5, Points: -1, Counts: "hit"},
		{Counter: 1, From: 6, To: 99, Points: 1, Counts: "heat"},
	}
	for face, want := range map[int]string{3: "", 4: "hit", 5: "", 6: "hit, heat"} {
		d := Rolled{Die: 6, Face: face}
		for _, counter := range []int{0, 1, 0} {
			d.Credit(scores, counter)
		}
		if d.Counts != want {
			t.Errorf("%v counts for %q, want %q", d, d.Counts, want)
		}
	}
}

func TestReadOrdersItsParts(t *testing.T) {
	dice := []Rolled{{Die: 4, Face: 1}, {Die: 8, Face: 5}, {Die: 6, Face: 5}, {Die: 10, Face: 9}, {Die: 4, Face: 4}, {Die: 12, Face: 12, Dropped: true}}
	for rule, want := range map[Best]string{
		{Keep: 2, Aside: 1}:               "14 [3 2] [1 4] [0 5]",
		{Keep: 2, Aside: 1, Effect: true}: "10 [2 1] [3 4] [0 5]",
		{Keep: 2, Aside: 5, Effect: true}: "9 [3] [] [0 1 2 4 5]",
	} {
		if got := fmt.Sprint(rule.Read(dice)); got != want {
			t.Errorf("%+v: got %s, want %s", rule, got, want)
		}
	}
}

// merit ranks a choice of dice to keep: by total and largest spare die, in the
// order that the rule prefers, then by all the spare dice from the largest down.
func merit(rule Best, dice []Rolled, kept uint) []int {
	total, spare := 0, []int{0}
	for i, d := range dice {
		if kept>>i&1 == 1 {
			total += d.Face
		} else if d.Face > rule.Aside {
			spare = append(spare, int(d.Die))
		}
	}
	slices.Sort(spare)
	slices.Reverse(spare)
	if rule.Effect {
		return append([]int{spare[0], total}, spare...)
	}
	return append([]int{total}, spare...)
}

func eachRoll(dice []Rolled, from int, visit func()) {
	if from == len(dice) {
		visit()
		return
	}
	for face := range int(dice[from].Die) {
		dice[from].Face = face + 1
		eachRoll(dice, from+1, visit)
	}
}

func mask(indexes []int) (m uint) {
	for _, i := range indexes {
		m |= 1 << i
	}
	return m
}

func TestReadMakesTheBestChoiceOnEveryRoll(t *testing.T) {
	for _, sizes := range [][]Die{{}, {8}, {4, 12}, {8, 6, 10, 8}, {4, 6, 4, 6, 3}} {
		dice := make([]Rolled, len(sizes))
		for i, d := range sizes {
			dice[i].Die = d
		}
		for n := range 16 {
			rule := Best{Keep: n % 4, Aside: n / 4 % 2, Effect: n >= 8}
			eachRoll(dice, 0, func() { checkRead(t, rule, dice) })
		}
	}
}

func checkRead(t *testing.T, rule Best, dice []Rolled) {
	var usable uint
	for i, d := range dice {
		if d.Face > rule.Aside {
			usable |= 1 << i
		}
	}
	var best []int
	for choice := range usable + 1 {
		if choice&^usable == 0 && bits.OnesCount(choice) == min(rule.Keep, bits.OnesCount(usable)) {
			if m := merit(rule, dice, choice); slices.Compare(m, best) > 0 {
				best = m
			}
		}
	}
	total, kept, spare, aside := rule.Read(dice)
	for _, i := range kept {
		total -= dice[i].Face
	}
	if total != 0 || !slices.Equal(merit(rule, dice, mask(kept)), best) ||
		mask(kept)^mask(spare) != usable || len(kept)+len(spare)+len(aside) != len(dice) {
		t.Fatalf("%+v reads %v as %v, %v and %v; the best has the merit %v", rule, dice, kept, spare, aside, best)
	}
}
