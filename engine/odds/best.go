package odds

import (
	"math"

	"peril/engine/dice"
)

// Best returns the distribution of what rule.Read gives for the pool: "total",
// and "effect", the sides of the largest spare die or 0 if none is spare.
//
// Read ranks dice by face and then by size, so a roll with a die to spare has
// a cutoff: the face and size of the last die kept. Given the cutoff, each
// size of die can be counted apart, and the sizes then combined.
func Best(p dice.Pool, rule dice.Best) (Dist, error) {
	if p.Len() > dice.MaxDice {
		return Dist{}, errTooManyDice(p.Len())
	}
	c := bestCount{keep: min(max(rule.Keep, 0), p.Len()), preferEffect: rule.Effect}
	for _, d := range p.Dice() {
		if n := len(c.groups); n == 0 || c.groups[n-1].sides != int(d) {
			c.groups = append(c.groups, group{sides: int(d), aside: min(max(rule.Aside, 0), int(d))})
		}
		c.groups[len(c.groups)-1].n++
	}
	c.totals = make([]series, len(c.groups))

	var m merger
	for total, p := range c.noneSpare() {
		m.add([]int{total, 0}, p)
	}
	switch {
	case c.keep == p.Len(): // no die is ever spare
	case c.keep == 0: // as if the cutoff were above every face
		c.count(cutoff{face: c.groups[0].sides + 1})
	default:
		for _, g := range c.groups {
			for face := g.sides; face > g.aside && c.left(); face-- {
				c.count(cutoff{face, g.sides})
			}
		}
	}
	if err := c.err(p.String()); err != nil {
		return Dist{}, err
	}
	for i, totals := range c.totals {
		for total, p := range totals {
			m.add([]int{total, c.groups[i].sides}, p)
		}
	}
	if len(m.outcomes) > maxOutcomes {
		return Dist{}, errTooManyOutcomes(p.String())
	}
	return m.dist([]string{"total", "effect"}, 0), nil
}

// A bestCount is the work of one call to Best.
type bestCount struct {
	budget
	keep         int
	preferEffect bool
	groups       []group  // largest first
	totals       []series // by the group that gives the effect die
}

// A group is the n dice of one size, on which faces up to aside are set aside.
type group struct{ n, sides, aside int }

// allAside returns the chance that n dice, none above high, are all set aside.
func (g group) allAside(n, high int) float64 {
	if high == g.aside {
		return 1
	}
	return math.Pow(float64(g.aside)/float64(high), float64(n))
}

// A cutoff is the last die that goes into a total.
type cutoff struct{ face, sides int }

// A grid holds, for each number of dice kept, the series of their sum.
// Under a cutoff, a die counts only for what it shows above the cutoff's face.
type grid []series

// noneSpare returns the totals of the rolls that keep every usable die.
func (c *bestCount) noneSpare() (totals series) {
	all := grid{certain()}
	for _, g := range c.groups {
		all = c.join(all, c.above(g, g.aside, 0), 0)
	}
	for _, s := range all {
		totals = c.add(totals, s, 1, 0)
	}
	return totals
}

// count adds to c.totals the rolls that have this cutoff and a die to spare.
func (c *bestCount) count(at cutoff) {
	// rest[i] is the groups from i on, whether or not they have dice to spare.
	n := len(c.groups)
	without, with, rest := make([]grid, n), make([]grid, n), make([]grid, n+1)
	rest[n] = grid{certain()}
	for i := n - 1; i >= 0 && c.left(); i-- {
		without[i], with[i] = c.split(c.groups[i], at)
		if i > 0 {
			rest[i] = c.join(c.either(without[i], with[i]), rest[i+1], 0)
		}
	}
	larger := grid{certain()} // the groups before i, none giving the effect die
	for i := 0; i < n && c.left(); i++ {
		g := c.groups[i]
		if c.preferEffect {
			// The largest usable die is the effect die, however high its face.
			if g.sides < at.sides {
				return
			}
			with[i] = c.either(with[i], c.spareAbove(g, at))
			without[i] = grid{{g.allAside(g.n, g.sides)}}
		}
		if whole := c.join(c.join(larger, with[i], 0), rest[i+1], c.keep); len(whole) > c.keep {
			c.totals[i] = c.add(c.totals[i], whole[c.keep], 1, c.keep*at.face)
		}
		larger = c.join(larger, without[i], 0)
	}
}

// split returns what a group keeps under a cutoff, in the rolls where it is
// without a spare die and in those where it has one.
func (c *bestCount) split(g group, at cutoff) (without, with grid) {
	high := min(at.face, g.sides) // the highest face that is not sure to be kept
	if g.sides < at.sides {
		high = min(at.face-1, g.sides)
	}
	size := min(c.keep, g.n) + 1
	without, with = make(grid, size), make(grid, size)
	for k, s := range c.above(g, high, at.face) {
		others := g.n - k
		if g.sides != at.sides {
			p := g.allAside(others, high)
			without[k], with[k] = c.add(nil, s, p, 0), c.add(nil, s, 1-p, 0)
			continue
		}
		// The cutoff is in this group, so it keeps one or more of that face.
		showing := c.binomial(others, 1, at.face)
		atLeast := showing.atLeast()
		for tied := 1; k+tied < size; tied++ {
			p := g.allAside(others-tied, at.face-1)
			without[k+tied] = c.add(without[k+tied], s, showing[tied]*p, 0)
			with[k+tied] = c.add(with[k+tied], s, showing[tied]*(1-p)+atLeast[tied+1], 0)
		}
	}
	return without, with
}

// above returns the grid of a group's dice that beat the face high, each
// counting for what it shows above base.
func (c *bestCount) above(g group, high, base int) grid {
	beating := c.binomial(g.n, g.sides-high, g.sides)
	die, sum := c.uniform(high+1-base, g.sides-base), certain()
	kept := make(grid, min(c.keep, g.n)+1)
	for k := range kept {
		if k > 0 {
			sum = c.addSum(nil, sum, die)
		}
		kept[k] = c.add(nil, sum, beating[k], 0)
	}
	return kept
}

// spareAbove returns what a group keeps when all its usable dice beat the
// cutoff, and the lowest of them is held back as the effect die.
func (c *bestCount) spareAbove(g group, at cutoff) grid {
	faces := g.sides - at.face
	if g.sides == at.sides || faces <= 0 {
		return nil
	}
	beating := c.binomial(g.n, faces, g.sides)
	kept := make(grid, min(c.keep, g.n))
	for k := range kept {
		p := beating[k+1] * g.allAside(g.n-k-1, at.face)
		kept[k] = c.add(nil, c.highest(k, k+1, faces), p, k)
	}
	return kept
}

// join returns the grid of the dice of x and y together,
// for each number of them from least to c.keep.
func (c *bestCount) join(x, y grid, least int) grid {
	if len(x) == 0 || len(y) == 0 || !c.spend(len(x)*len(y), callSteps) {
		return nil
	}
	both := make(grid, min(len(x)+len(y)-1, c.keep+1))
	for i := range x {
		for j := max(least-i, 0); j < len(y) && i+j < len(both); j++ {
			both[i+j] = c.addSum(both[i+j], x[i], y[j])
		}
	}
	return both
}

// either returns the grid of rolls that are in x or in y.
func (c *bestCount) either(x, y grid) grid {
	sum := make(grid, max(len(x), len(y)))
	for _, g := range [...]grid{x, y} {
		for k, s := range g {
			sum[k] = c.add(sum[k], s, 1, 0)
		}
	}
	return sum
}
