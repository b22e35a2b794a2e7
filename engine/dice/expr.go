package dice

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// An Expr is an immutable sum of dice and numbers, such as 4d6kh3+2.
// The zero Expr has no dice.
type Expr struct {
	terms    []Term
	modifier int
}

// A Term is one group of like dice in an Expr.
type Term struct {
	Count   int
	Die     Die
	Minus   bool // the term is subtracted
	Explode bool // a die showing its top face brings another into the term
	Keep    int  // if not 0, only so many dice count
	Drop    int  // if not 0, so many dice do not count; never set with Keep
	Lowest  bool // those that count are the lowest, not the highest
}

// Kept returns how many dice count when the term has rolled n.
func (t Term) Kept(n int) int { return cmp.Or(t.Keep, n-t.Drop) }

func (t Term) plain() bool { return t == Term{Count: t.Count, Die: t.Die} && t.Die != Fudge }

// String gives the term without its sign.
func (t Term) String() string {
	text := several(t.Count, t.Die)
	if t.Explode {
		text += "!"
	}
	keep, drop := "kh", "dl"
	if t.Lowest {
		keep, drop = "kl", "dh"
	}
	switch {
	case t.Keep > 0:
		text += keep + strconv.Itoa(t.Keep)
	case t.Drop > 0:
		text += drop + strconv.Itoa(t.Drop)
	}
	return text
}

// Terms returns a copy of the groups of dice, in the order written.
func (e Expr) Terms() []Term { return slices.Clone(e.terms) }

// Empty reports whether e has no dice.
func (e Expr) Empty() bool { return len(e.terms) == 0 }

// Modifier returns the sum of the plain numbers.
func (e Expr) Modifier() int { return e.modifier }

// Range returns the lowest and highest totals. Where explosions leave no
// bound, it gives math.MinInt or math.MaxInt.
func (e Expr) Range() (low, high int) {
	low, high = e.modifier, e.modifier
	var noFloor, noCeiling bool
	for _, t := range e.terms {
		least, most := t.Die.Range()
		endless := t.Explode && t.Count > 0 && t.Keep == 0
		if t.Minus {
			least, most = -most, -least
		}
		low += t.Kept(t.Count) * least
		high += t.Kept(t.Count) * most
		noFloor = noFloor || endless && t.Minus
		noCeiling = noCeiling || endless && !t.Minus
	}
	if noFloor {
		low = math.MinInt
	}
	if noCeiling {
		high = math.MaxInt
	}
	return low, high
}

// String gives the expression as Parse reads it.
func (e Expr) String() string {
	if e.Empty() {
		return none
	}
	var b strings.Builder
	for i, t := range e.terms {
		if t.Minus {
			b.WriteByte('-')
		} else if i > 0 {
			b.WriteByte('+')
		}
		b.WriteString(t.String())
	}
	if e.modifier != 0 {
		fmt.Fprintf(&b, "%+d", e.modifier)
	}
	return b.String()
}

// Pool returns the dice of e, if it is plain dice and nothing else.
func (e Expr) Pool() (Pool, bool) {
	if e.modifier != 0 {
		return Pool{}, false
	}
	var dice []Die
	for _, t := range e.terms {
		if !t.plain() {
			return Pool{}, false
		}
		for range t.Count {
			dice = append(dice, t.Die)
		}
	}
	return poolOf(dice), true
}

// Roll rolls e, calling r once for the dice as written and again for each
// round of explosions. The dice come back in the order rolled.
func (e Expr) Roll(r Roller) (dice []Rolled, total int, err error) {
	var termOf []int // for each die, an index into e.terms
	add := func(term int) {
		dice = append(dice, Rolled{Die: e.terms[term].Die, Minus: e.terms[term].Minus})
		termOf = append(termOf, term)
	}
	for i, t := range e.terms {
		for range t.Count {
			add(i)
		}
	}
	for done := 0; done < len(dice); {
		if len(dice) > MaxDice {
			return nil, 0, fmt.Errorf("%v exploded past the limit of %d dice in one roll; roll fewer", e, MaxDice)
		}
		if err := r.roll(dice[done:]); err != nil {
			return nil, 0, err
		}
		for end := len(dice); done < end; done++ {
			if _, high := dice[done].Die.Range(); e.terms[termOf[done]].Explode && dice[done].Face == high {
				add(termOf[done])
			}
		}
	}

	members := make([][]*Rolled, len(e.terms))
	for i, term := range termOf {
		members[term] = append(members[term], &dice[i])
	}
	total = e.modifier
	for i, t := range e.terms {
		total += t.sum(members[i])
	}
	return dice, total, nil
}

// sum returns the term's share of the total, and marks the dice it drops.
func (t Term) sum(dice []*Rolled) (sum int) {
	slices.SortStableFunc(dice, func(a, b *Rolled) int {
		if t.Lowest {
			return a.Face - b.Face
		}
		return b.Face - a.Face
	})
	for i, d := range dice {
		if d.Dropped = i >= t.Kept(len(dice)); !d.Dropped {
			sum += d.Face
		}
	}
	if t.Minus {
		return -sum
	}
	return sum
}
