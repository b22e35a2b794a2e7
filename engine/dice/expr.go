package dice

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// An Expr is an immutable sum of dice and numbers, such as 4d6kh3+2. Brackets
// are multiplied out, so (2d6+6)*5 has the term 2d6 times 5 and the modifier 30.
// The zero Expr has no dice.
type Expr struct {
	terms    []Term
	modifier int
	text     string
}

// Terms returns a copy of the groups of dice, in the order written.
func (e Expr) Terms() []Term { return slices.Clone(e.terms) }

// Empty reports whether e has no dice.
func (e Expr) Empty() bool { return len(e.terms) == 0 }

// Modifier returns the sum of the plain numbers.
func (e Expr) Modifier() int { return e.modifier }

// String gives the expression as Parse reads it.
func (e Expr) String() string { return cmp.Or(e.text, none) }

// Range returns the lowest and highest totals. Where explosions leave no
// bound, it gives math.MinInt or math.MaxInt.
func (e Expr) Range() (low, high int) {
	low, high = e.modifier, e.modifier
	var noFloor, noCeiling bool
	for _, t := range e.terms {
		least, most := t.WorthRange()
		kept := t.Kept(t.Count) * t.Times
		low += min(kept*least, kept*most)
		high += max(kept*least, kept*most)
		if t.Explode && t.Keep == 0 {
			noFloor, noCeiling = noFloor || kept < 0, noCeiling || kept > 0
		}
	}
	if noFloor {
		low = math.MinInt
	}
	if noCeiling {
		high = math.MaxInt
	}
	return low, high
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

// Dice returns the dice of e, not yet rolled, if each of them stands by itself:
// they may be Fudge dice or explode, but nothing is added, kept, rerolled or counted.
func (e Expr) Dice() (dice []Rolled, ok bool) {
	for _, t := range e.terms {
		if t != (Term{Count: t.Count, Die: t.Die, Times: 1, Explode: t.Explode}) {
			return nil, false
		}
		for range t.Count {
			dice = append(dice, Rolled{Die: t.Die, Explodes: t.Explode})
		}
	}
	return dice, e.modifier == 0
}

// Roll rolls e, calling r once for the dice as written and again for each
// round of rerolls and explosions. The dice come back in the order rolled.
func (e Expr) Roll(r Roller) (dice []Rolled, total int, err error) {
	type origin struct {
		term   int // an index into e.terms
		reroll bool
	}
	origins := make([]origin, 0, 8) // of each die
	add := func(o origin) {
		t := &e.terms[o.term]
		dice = append(dice, Rolled{Die: t.Die, Minus: t.Times < 0, Explodes: t.Explode})
		origins = append(origins, o)
	}
	for i, t := range e.terms {
		dice = slices.Grow(dice, t.Count)
		for range t.Count {
			add(origin{term: i})
		}
	}
	for done := 0; done < len(dice); {
		if len(dice) > MaxDice {
			return nil, 0, fmt.Errorf("%v exploded or rerolled past the limit of %d dice in one roll; roll fewer", e, MaxDice)
		}
		if err := r.roll(dice[done:]); err != nil {
			return nil, 0, err
		}
		for end := len(dice); done < end; done++ {
			d, o := &dice[done], origins[done]
			switch t := &e.terms[o.term]; {
			case t.Reroll.Has(d.Face) && !(t.Once && o.reroll):
				d.Dropped = true
				add(origin{o.term, true})
			case t.Explode && d.Face == int(t.Die):
				add(origin{o.term, false})
			}
		}
	}

	for i := range e.terms {
		if t := &e.terms[i]; t.Keep+t.Drop > 0 {
			var members []*Rolled
			for j, o := range origins {
				if o.term == i && !dice[j].Dropped {
					members = append(members, &dice[j])
				}
			}
			t.drop(members)
		}
	}
	total = e.modifier
	for i, o := range origins {
		if d, t := &dice[i], &e.terms[o.term]; !d.Dropped {
			if total += t.Worth(d.Face) * t.Times; t.Success.Has(d.Face) {
				d.Counts = "success"
			}
		}
	}
	return dice, total, nil
}

// drop marks those of the term's dice that it does not keep.
func (t Term) drop(dice []*Rolled) {
	slices.SortStableFunc(dice, func(a, b *Rolled) int {
		if t.Lowest {
			return a.Face - b.Face
		}
		return b.Face - a.Face
	})
	for _, d := range dice[t.Kept(len(dice)):] {
		d.Dropped = true
	}
}
