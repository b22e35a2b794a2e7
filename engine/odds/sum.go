package odds

import (
	"fmt"
	"math"
	"slices"

	"peril/engine/dice"
)

// maxTail bounds the chance of the explosions that Sum leaves out.
const maxTail = 1e-12

// Sum returns the distribution of the total of e, named "value".
// Exploding dice have no end, so it leaves out a Tail of the longest runs.
func Sum(e dice.Expr) (Dist, error) {
	terms := e.Terms()
	exploding := 0
	for _, t := range terms {
		if t.Explode && t.Keep+t.Drop > 0 {
			return Dist{}, fmt.Errorf("%v cannot be counted, since it keeps or drops among a number of dice that has no end; leave out the ! or the keeping", t)
		}
		if t.Explode {
			exploding += t.Count
		}
	}

	var b budget
	d := Dist{Names: []string{"value"}}
	total, least := certain(), e.Modifier() // total[i] is the chance of least+i
	for _, t := range terms {
		if t.Count == 0 {
			continue
		}
		low, high := t.Die.Range()
		sides, kept := high-low+1, t.Kept(t.Count)
		part, times := b.uniform(0, sides-1), t.Count
		switch {
		case t.Explode:
			var tail float64
			part, tail = b.exploding(sides, maxTail/float64(exploding))
			d.Tail += tail * float64(t.Count)
		case kept < t.Count:
			if part, times = b.highest(kept, t.Count, sides), 1; t.Lowest {
				slices.Reverse(part)
			}
		}
		if t.Minus {
			slices.Reverse(part)
			least -= kept*low + times*(len(part)-1)
		} else {
			least += kept * low
		}
		if len(total)+times*(len(part)-1) > maxOutcomes {
			return Dist{}, errTooManyOutcomes(e.String())
		}
		for range times {
			total = b.addSum(nil, total, part)
		}
	}
	if err := b.err(e.String()); err != nil {
		return Dist{}, err
	}
	for i, p := range total {
		if p > 0 {
			d.Outcomes = append(d.Outcomes, Outcome{[]int{least + i}, p})
		}
	}
	return d, nil
}

// exploding returns the series of an exploding die, less 1, and the chance of
// the runs that it leaves out, which is below most.
func (b *budget) exploding(sides int, most float64) (s series, tail float64) {
	last := b.uniform(0, sides-2) // the face that ends a run
	for run := 0; ; run++ {
		if tail = math.Pow(float64(sides), -float64(run)); tail < most {
			return s, tail
		}
		s = b.add(s, last, tail*float64(sides-1)/float64(sides), run*sides)
	}
}

// highest returns the series of the sum of the highest keep of n dice, whose
// faces are 0 to sides-1. It deals out the faces from the top down.
func (b *budget) highest(keep, n, sides int) (sum series) {
	if keep == 0 {
		return certain()
	}
	// above[k] is the sum of the k dice that beat this face, if just k do.
	above := make([]series, keep)
	above[0] = certain()
	for face := sides - 1; face >= 0 && b.left(); face-- {
		next := make([]series, keep)
		for k, s := range above {
			if s == nil {
				continue
			}
			showing := b.binomial(n-k, 1, face+1)
			for more := range keep - k {
				next[k+more] = b.add(next[k+more], s, showing[more], more*face)
			}
			sum = b.add(sum, s, showing.atLeast()[keep-k], (keep-k)*face)
		}
		above = next
	}
	return sum
}
