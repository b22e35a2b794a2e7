// Package odds works out the exact chances of rolls. It counts and never
// samples; what is too large to count in a moment is refused.
package odds

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// maxPairs bounds the outcomes that Versus sets against each other.
const maxPairs = 2_000_000

// A Dist is everything that a roll can give.
type Dist struct {
	Names    []string  // of each outcome's Values
	Outcomes []Outcome // sorted by Values; each is possible, and comes once

	// Tail is the chance of the outcomes left out, which is 0 unless dice
	// explode. It is then under 1e-12 for each roll.
	Tail float64
}

// An Outcome is one result and its chance.
type Outcome struct {
	Values []int
	P      float64
}

// Map returns the distribution of f's results, one value for each name.
// f must not change its argument, and may reuse the slice that it returns.
func (d Dist) Map(names []string, f func(values []int) []int) Dist {
	var m merger
	for _, o := range d.Outcomes {
		m.add(f(o.Values), o.P)
	}
	return m.dist(names, d.Tail)
}

// Versus returns the distribution of f's results over two independent rolls.
// f is bound as in Map.
func Versus(a, b Dist, names []string, f func(a, b []int) []int) (Dist, error) {
	if int64(len(a.Outcomes))*int64(len(b.Outcomes)) > maxPairs {
		return Dist{}, fmt.Errorf("%d outcomes against %d are too many to count: the limit is %d pairs; use fewer or smaller dice",
			len(a.Outcomes), len(b.Outcomes), maxPairs)
	}
	var m merger
	for _, x := range a.Outcomes {
		for _, y := range b.Outcomes {
			m.add(f(x.Values, y.Values), x.P*y.P)
		}
		if len(m.outcomes) > maxOutcomes {
			return Dist{}, errTooManyOutcomes("one roll against the other")
		}
	}
	return m.dist(names, a.Tail+b.Tail-a.Tail*b.Tail), nil
}

// Chance returns the chance of an outcome that passes the test. It is 1 if every
// outcome does and only then, whatever rounding makes of the sum.
func (d Dist) Chance(test func(values []int) bool) (p float64) {
	certain := true
	for _, o := range d.Outcomes {
		if test(o.Values) {
			p += o.P
		} else {
			certain = false
		}
	}
	if certain {
		return 1 - d.Tail
	}
	return min(p, math.Nextafter(1, 0))
}

// A merger gathers outcomes in any order, adding up those that are equal.
type merger struct {
	outcomes []Outcome
	index    map[string]int // into outcomes, by encoded Values
	key      []byte
}

func (m *merger) add(values []int, p float64) {
	if p == 0 {
		return
	}
	m.key = m.key[:0]
	for _, v := range values {
		m.key = binary.AppendVarint(m.key, int64(v))
	}
	if i, ok := m.index[string(m.key)]; ok {
		m.outcomes[i].P += p
		return
	}
	if m.index == nil {
		m.index = map[string]int{}
	}
	m.index[string(m.key)] = len(m.outcomes)
	m.outcomes = append(m.outcomes, Outcome{slices.Clone(values), p})
}

func (m *merger) dist(names []string, tail float64) Dist {
	slices.SortFunc(m.outcomes, func(a, b Outcome) int { return slices.Compare(a.Values, b.Values) })
	return Dist{slices.Clone(names), m.outcomes, tail}
}
