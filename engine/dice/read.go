package dice

import (
	"cmp"
	"slices"
	"strings"
)

// A Score is one line of a tally: each die that matches adds Points to a counter.
type Score struct {
	Counter      int    // an index into the counters
	From, To     int    // the faces that match, inclusive
	Highest      bool   // only a die's top face matches
	Only, Except string // the Tag a die must have, and must not; "" asks nothing
	Points       int
	Counts       string // what a die that matches is said to count for
}

func (s *Score) matches(d *Rolled) bool {
	if d.Face < s.From || d.Face > s.To {
		return false
	}
	_, high := d.Die.Range()
	return (!s.Highest || d.Face == high) && (s.Only == "" || d.Tag == s.Only) && (s.Except == "" || d.Tag != s.Except)
}

// Tally adds the scores of the dice into counters, which must have room for
// every Counter. A dropped die scores nothing.
func Tally(dice []Rolled, scores []Score, counters []int) {
	for i := range dice {
		if dice[i].Dropped {
			continue
		}
		for j := range scores {
			if s := &scores[j]; s.matches(&dice[i]) {
				counters[s.Counter] += s.Points
			}
		}
	}
}

// Credit adds to d.Counts what d counted for on one counter, if it added to it.
func (d *Rolled) Credit(scores []Score, counter int) {
	points, word := 0, ""
	for i := range scores {
		if s := &scores[i]; s.Counter == counter && s.matches(d) {
			if points += s.Points; s.Points > 0 {
				word = cmp.Or(word, s.Counts)
			}
		}
	}
	switch {
	case points <= 0 || word == "" || d.Dropped:
	case d.Counts == "":
		d.Counts = word
	case !slices.Contains(strings.Split(d.Counts, ", "), word):
		d.Counts += ", " + word
	}
}

// Best is a way to read a roll: set aside the low faces, total the best few of
// the others, and leave the rest spare, as effect dice.
type Best struct {
	Keep   int  // how many dice make the total
	Aside  int  // the highest face that is set aside
	Effect bool // prefer the largest spare die, and only then the highest total
}

// Read returns the total and the indexes of the dice in each part: kept with
// the highest face first, spare with the largest die first, and aside (where
// dropped dice go too) in the order rolled.
//
// Among equal faces the smaller dice go into the total. It always takes Keep
// dice if there are so many, whatever that leaves spare.
func (b Best) Read(dice []Rolled) (total int, kept, spare, aside []int) {
	usable := make([]int, 0, len(dice))
	for i, d := range dice {
		if d.Dropped || d.Face <= b.Aside {
			aside = append(aside, i)
		} else {
			usable = append(usable, i)
		}
	}
	slices.SortStableFunc(usable, func(i, j int) int {
		return cmp.Or(cmp.Compare(dice[j].Face, dice[i].Face), cmp.Compare(dice[i].Die, dice[j].Die))
	})
	keep := min(max(b.Keep, 0), len(usable))
	if b.Effect && keep < len(usable) {
		// Of the largest dice, the total misses the lowest face least.
		at := 0
		for k, i := range usable {
			if dice[i].Die >= dice[usable[at]].Die {
				at = k
			}
		}
		effect := usable[at]
		usable = append(slices.Delete(usable, at, at+1), effect)
	}
	kept, spare = usable[:keep:keep], usable[keep:]
	for _, i := range kept {
		total += dice[i].Face
	}
	slices.SortStableFunc(spare, func(i, j int) int { return cmp.Compare(dice[j].Die, dice[i].Die) })
	return total, kept, spare, aside
}
