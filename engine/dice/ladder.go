package dice

import (
	"slices"

	"peril/engine/words"
)

// A Ladder is the sizes that dice step along.
// The zero Ladder is the usual one: d4, d6, d8, d10 and d12.
type Ladder struct{ sizes []Die } // largest first

// LadderOf returns the ladder of the sizes in p, or the usual one if p is empty.
func LadderOf(p Pool) Ladder { return Ladder{p.dice} }

func (l Ladder) rungs() []Die {
	if len(l.sizes) == 0 {
		return []Die{12, 10, 8, 6, 4}
	}
	return l.sizes
}

// Has reports whether d is one of the sizes.
func (l Ladder) Has(d Die) bool { return slices.Contains(l.rungs(), d) }

// String lists the sizes, smallest first: "d4, d6 and d8".
func (l Ladder) String() string {
	var names []string
	for _, d := range slices.Backward(l.rungs()) {
		names = append(names, d.String())
	}
	return words.List("and", slices.Compact(names))
}

// Step returns d moved n sizes up the ladder, or down if n is negative.
// Going up it stops at the largest size, and over counts the steps that did not fit.
// Below the smallest the die is gone: to is 0, and -over counts the steps past it.
// A die that is not on the ladder takes its first step to the next size that way,
// and one above the ladder stays as it is when stepped up.
func (l Ladder) Step(d Die, n int) (to Die, over int) {
	rungs := l.rungs()
	for i := len(rungs) - 1; i >= 0 && n > 0; i-- {
		if rungs[i] > d {
			d, n = rungs[i], n-1
		}
	}
	for i := 0; i < len(rungs) && n < 0; i++ {
		if rungs[i] < d {
			d, n = rungs[i], n+1
		}
	}
	if n < 0 {
		return 0, n
	}
	return d, n
}

// StepUp returns p with its i'th die one size larger.
// A die at the top of the ladder stays.
func (l Ladder) StepUp(p Pool, i int) Pool {
	d, _ := l.Step(p.dice[i], 1)
	return p.with(i, d)
}

// StepDown returns p with its i'th die one size smaller.
// A die at the foot of the ladder is removed.
func (l Ladder) StepDown(p Pool, i int) Pool {
	d, _ := l.Step(p.dice[i], -1)
	return p.with(i, d)
}
