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
	terms := slices.DeleteFunc(e.Terms(), func(t dice.Term) bool { return t.Count == 0 || t.Times == 0 })
	exploding, unit := 0, 0
	for _, t := range terms {
		if t.Explode && t.Keep+t.Drop > 0 {
			return Dist{}, fmt.Errorf("%v cannot be counted, since it keeps or drops among a number of dice that has no end; leave out the ! or the keeping", t)
		}
		if t.Explode {
			exploding += t.Count
		}
		unit = gcd(unit, max(t.Times, -t.Times))
	}

	var b budget
	d := Dist{Names: []string{"value"}}
	total, least := certain(), e.Modifier() // total[i] is the chance of least + i*unit
	for _, t := range terms {
		low, _ := t.WorthRange()
		kept := t.Kept(t.Count)
		var part series // of one die, or of all if some are dropped
		times := t.Count
		switch {
		case t.Explode:
			var tail float64
			part, tail = b.exploding(t, maxTail/float64(exploding))
			d.Tail += tail * float64(t.Count)
		case kept < t.Count:
			part, times = b.kept(t), 1
		default:
			part = b.worth(t, true)
		}
		least += kept * low * t.Times
		if t.Times < 0 {
			slices.Reverse(part)
			least += times * (len(part) - 1) * t.Times
		}
		stride := max(t.Times, -t.Times) / unit
		if len(total)+times*(len(part)-1)*stride > maxOutcomes {
			return Dist{}, errTooManyOutcomes(e.String())
		}
		for range times {
			total = b.addMultiple(total, part, stride)
		}
	}
	if err := b.err(e.String()); err != nil {
		return Dist{}, err
	}
	for i, p := range total {
		if p > 0 {
			d.Outcomes = append(d.Outcomes, Outcome{[]int{least + i*unit}, p})
		}
	}
	return d, nil
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// addMultiple returns the series of x plus n times y.
func (b *budget) addMultiple(x, y series, n int) (sum series) {
	if n == 1 {
		return b.addSum(nil, x, y)
	}
	for i, p := range slices.Backward(y) {
		sum = b.add(sum, x, p, i*n)
	}
	return sum
}

// ways returns in how many equally likely ways one of t's dice ends on a face,
// after any rerolls, and how many ways there are in all.
func ways(t dice.Term, face int) (n, all int) {
	low, high := t.Die.Range()
	sides, rerolled := high-low+1, t.Reroll.Len()
	if !t.Reroll.Has(face) {
		n = 1
	}
	if t.Once {
		return n*sides + rerolled, sides * sides
	}
	return n, sides - rerolled
}

// worth returns the series of what one of t's dice is worth, counted from the
// least. Unless withTop, it leaves out the rolls that end on the top face.
func (b *budget) worth(t dice.Term, withTop bool) series {
	low, high := t.Die.Range()
	least, most := t.WorthRange()
	if !withTop {
		high--
	}
	s := b.grow(nil, most-least+1)
	if !b.spend(high-low+1, 4) {
		return nil
	}
	for face := low; face <= high; face++ {
		if n, all := ways(t, face); n > 0 {
			s[t.Worth(face)-least] += float64(n) / float64(all)
		}
	}
	return s
}

// exploding returns the series of what one of t's dice and its explosions are
// worth, and the chance of the runs that it leaves out, which is below most.
func (b *budget) exploding(t dice.Term, most float64) (s series, tail float64) {
	last := b.worth(t, false) // the face that ends a run
	n, all := ways(t, int(t.Die))
	for run := 0; ; run++ {
		if tail = math.Pow(float64(n)/float64(all), float64(run)); tail < most {
			return s, tail
		}
		s = b.add(s, last, tail, run*t.Worth(int(t.Die)))
	}
}

// kept returns the series of what the dice that t keeps are worth together.
func (b *budget) kept(t dice.Term) series {
	low, high := t.Die.Range()
	least, _ := t.WorthRange()
	_, all := ways(t, low)
	return b.best(t.Kept(t.Count), t.Count, all, func(rank int) (int, int) {
		face := high - rank
		if t.Lowest {
			face = low + rank
		}
		n, _ := ways(t, face)
		return n, t.Worth(face) - least
	})
}

// highest returns the series of the sum of the highest keep of n dice, whose
// faces are 0 to sides-1.
func (b *budget) highest(keep, n, sides int) series {
	return b.best(keep, n, sides, func(rank int) (int, int) { return 1, sides - 1 - rank })
}

// best returns the series of what the best keep of n dice are worth. It deals
// out the faces from the best down: face gives, for each rank from 0, in how
// many of all the ways a die shows it, and what it is worth.
func (b *budget) best(keep, n, all int, face func(rank int) (ways, worth int)) (sum series) {
	if keep == 0 {
		return certain()
	}
	// above[k] is the sum of the k dice that beat this face, if just k do.
	above := make([]series, keep)
	above[0] = certain()
	for rank := 0; all > 0 && b.spend(1, 1); rank++ {
		ways, worth := face(rank)
		if ways == 0 {
			continue
		}
		next := make([]series, keep)
		for k, s := range above {
			if s == nil {
				continue
			}
			showing := b.binomial(n-k, ways, all)
			for more := range keep - k {
				next[k+more] = b.add(next[k+more], s, showing[more], more*worth)
			}
			sum = b.add(sum, s, showing.atLeast()[keep-k], (keep-k)*worth)
		}
		above, all = next, all-ways
	}
	return sum
}
