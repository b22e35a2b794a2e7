package odds

import (
	"fmt"
	"math"
	"slices"

	"peril/engine/dice"
)

// maxPoints bounds a score, so that no counter overflows.
const maxPoints = 1_000_000

// Tally returns the distribution of the counters that dice.Tally would fill,
// one for each name. The faces that the dice now show are ignored.
func Tally(pool []dice.Rolled, scores []dice.Score, names []string) (Dist, error) {
	if len(pool) > dice.MaxDice {
		return Dist{}, errTooManyDice(len(pool))
	}
	for _, s := range scores {
		if s.Counter < 0 || s.Counter >= len(names) {
			return Dist{}, fmt.Errorf("a score adds to counter %d, but %d are named, counting from 0", s.Counter, len(names))
		}
		if s.Points < -maxPoints || s.Points > maxPoints {
			return Dist{}, fmt.Errorf("a score of %d points is past the limit of %d", s.Points, maxPoints)
		}
	}
	what := fmt.Sprintf("a tally of %d dice", len(pool))
	var b budget
	each := make([][]Outcome, len(pool))
	for i, d := range pool {
		if each[i] = b.tallyOne(d, scores, len(names)); !b.left() {
			return Dist{}, b.err(what)
		}
	}
	code, ok := newCode(each, len(names))
	if !ok {
		return Dist{}, fmt.Errorf("%s is too large to count: the limit is 63 bits for all its counters; use fewer counters or dice", what)
	}

	var next, spare []chance
	total := []chance{{code.zero, 1}}
	for _, outcomes := range each {
		next = next[:0]
		for _, o := range outcomes {
			const stepsEach = 6
			if !b.spend(len(next)+len(total), stepsEach) {
				return Dist{}, b.err(what)
			}
			next, spare = merge(spare[:0], next, total, code.shift(o.Values), o.P), next
			if len(next) > maxOutcomes {
				return Dist{}, errTooManyOutcomes(what)
			}
		}
		total, next = next, total
	}
	d := Dist{Names: slices.Clone(names)}
	for _, c := range total {
		if c.p > 0 {
			d.Outcomes = append(d.Outcomes, Outcome{code.values(c.key), c.p})
		}
	}
	return d, nil
}

func errTooManyDice(n int) error {
	return fmt.Errorf("%d dice are too many to count: the limit is %d", n, dice.MaxDice)
}

// tallyOne returns what one die can score. It tries one face from each run of
// faces that no score tells apart.
func (b *budget) tallyOne(d dice.Rolled, scores []dice.Score, counters int) []Outcome {
	low, high := d.Die.Range()
	starts := []int{low, high, high + 1}
	for _, s := range scores {
		starts = append(starts, min(max(s.From, low), high), min(max(s.To, low), high)+1)
	}
	slices.Sort(starts)
	if starts = slices.Compact(starts); !b.spend(len(starts), callSteps+len(scores)+counters) {
		return nil
	}

	var m merger
	values := make([]int, counters)
	for i, face := range starts[:len(starts)-1] {
		d.Face = face
		clear(values)
		dice.Tally([]dice.Rolled{d}, scores, values)
		m.add(values, float64(starts[i+1]-face)/float64(high-low+1))
	}
	return m.outcomes
}

// A code packs counters into one key, with a digit for each, so that keys
// sort as the counters do and adding to the counters shifts the key.
type code struct {
	least []int   // what each counter holds when its digit is 0
	unit  []int64 // the place value of each digit
	zero  int64   // the key of counters that are all 0
}

// newCode returns a code with room for whatever the dice score, if there is one.
func newCode(each [][]Outcome, counters int) (code, bool) {
	c := code{least: make([]int, counters), unit: make([]int64, counters)}
	unit := int64(1)
	for i := counters - 1; i >= 0; i-- {
		most := 0
		for _, outcomes := range each {
			low, high := 0, 0
			for _, o := range outcomes {
				low, high = min(low, o.Values[i]), max(high, o.Values[i])
			}
			c.least[i] += low
			most += high
		}
		base := int64(most-c.least[i]) + 1
		if unit > math.MaxInt64/base {
			return code{}, false
		}
		c.unit[i] = unit
		c.zero -= int64(c.least[i]) * unit
		unit *= base
	}
	return c, true
}

func (c code) shift(values []int) (by int64) {
	for i, v := range values {
		by += int64(v) * c.unit[i]
	}
	return by
}

func (c code) values(key int64) []int {
	values := make([]int, len(c.unit))
	for i, unit := range c.unit {
		values[i], key = c.least[i]+int(key/unit), key%unit
	}
	return values
}

// A chance is an outcome whose values are packed by a code.
type chance struct {
	key int64
	p   float64
}

// merge appends to dst the chances of a, and those of b shifted and scaled by
// p. All three are sorted by key.
func merge(dst, a, b []chance, shift int64, p float64) []chance {
	for _, c := range b {
		c = chance{c.key + shift, c.p * p}
		for len(a) > 0 && a[0].key < c.key {
			dst, a = append(dst, a[0]), a[1:]
		}
		if len(a) > 0 && a[0].key == c.key {
			c.p, a = c.p+a[0].p, a[1:]
		}
		dst = append(dst, c)
	}
	return append(dst, a...)
}
