package dice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Pool is an immutable set of dice, largest first. The zero Pool is empty.
// Only parsing enforces MaxDice; whoever grows a pool checks its Len.
type Pool struct{ dice []Die }

// NewPool returns a pool of the given dice. It leaves out a Die of 0, which is
// what [Ladder.Step] returns for a die that is gone.
func NewPool(dice ...Die) Pool { return poolOf(slices.Clone(dice)) }

// Of returns a pool of count dice of one size.
func Of(count int, d Die) Pool { return poolOf(slices.Repeat([]Die{d}, max(count, 0))) }

// poolOf is NewPool for a slice that nobody else holds.
func poolOf(dice []Die) Pool {
	dice = slices.DeleteFunc(dice, func(d Die) bool { return d < 1 })
	if len(dice) == 0 {
		return Pool{}
	}
	slices.SortFunc(dice, func(a, b Die) int { return cmp.Compare(b, a) })
	return Pool{dice}
}

// ParsePool reads plain dice, such as d8 or 2d8, joined by spaces, commas
// or plus signs. "none" and "0d10" are no dice.
func ParsePool(text string) (Pool, error) {
	e, err := parse(text, true)
	p, _ := e.Pool()
	return p, err
}

// String gives the pool as ParsePool reads it: "d10 2d8 d6", or "none".
func (p Pool) String() string {
	if p.Len() == 0 {
		return none
	}
	var groups []string
	for rest := p.dice; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n] == rest[0] {
			n++
		}
		groups = append(groups, several(n, rest[0]))
		rest = rest[n:]
	}
	return strings.Join(groups, " ")
}

func several(count int, d Die) string {
	if count == 1 {
		return d.String()
	}
	return strconv.Itoa(count) + d.String()
}

// Len returns the number of dice.
func (p Pool) Len() int { return len(p.dice) }

// At returns the i'th largest die, counting from 0.
func (p Pool) At(i int) Die { return p.dice[i] }

// Dice returns a copy of the dice, largest first.
func (p Pool) Dice() []Die { return slices.Clone(p.dice) }

// Equal reports whether p and q hold the same dice.
func (p Pool) Equal(q Pool) bool { return slices.Equal(p.dice, q.dice) }

// Index returns the place of the first die of size d, or -1.
func (p Pool) Index(d Die) int { return slices.Index(p.dice, d) }

// Add returns the dice of p and q together.
func (p Pool) Add(q Pool) Pool { return poolOf(slices.Concat(p.dice, q.dice)) }

// Remove returns p without its i'th die.
func (p Pool) Remove(i int) Pool { return p.with(i, 0) }

func (p Pool) with(i int, d Die) Pool {
	dice := p.Dice()
	dice[i] = d
	return poolOf(dice)
}
