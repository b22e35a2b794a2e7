package table

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"peril/engine/dice"
	"peril/engine/odds"
	"peril/engine/words"
)

// IsAgain reports whether a Ref in a column of t is a further roll on that same
// column, as in a row that says "roll twice". Such a roll must be made again
// if it lands on a row that [Table.RollsAgain], so that it always ends.
func (t *Table) IsAgain(ref Ref, column int) bool {
	name := t.ID
	if _, short, ok := strings.Cut(name, ":"); ok && !strings.Contains(ref.Table, ":") {
		name = short
	}
	return !ref.IsDice() && words.Same(ref.Table, name) &&
		(ref.Column == "" || column < len(t.Columns) && words.Same(ref.Column, t.Columns[column]))
}

// RollsAgain reports whether any entry of a row has a further roll on t.
func (t *Table) RollsAgain(row Row) bool {
	for column, cell := range row.Cells {
		for _, entry := range cell {
			if !strings.Contains(entry, "{") {
				continue
			}
			refs, _ := references(entry) // Check reports a broken entry
			if slices.ContainsFunc(refs, func(ref Ref) bool { return t.IsAgain(ref, column) }) {
				return true
			}
		}
	}
	return false
}

// CanRoll reports whether t's dice can land on a row that is allowed.
func (t *Table) CanRoll(allowed func(Row) bool) bool {
	reach := t.reach()
	return slices.ContainsFunc(t.Rows, func(row Row) bool {
		_, rolled := reach(row.Span)
		return rolled && allowed(row)
	})
}

// Pick returns a total of t's dice whose row is allowed, with the odds that
// rolling until one came up would have. chance is a random number in [0, 1).
func (t *Table) Pick(allowed func(Row) bool, chance float64) (int, error) {
	totals, err := odds.Sum(t.Dice)
	if err != nil {
		return 0, err
	}
	open := slices.DeleteFunc(slices.Clone(t.Rows), func(row Row) bool { return !allowed(row) })
	var outcomes []odds.Outcome
	for _, row := range open {
		outcomes = append(outcomes, within(totals.Outcomes, row.Span)...)
	}
	if outcomes == nil {
		return 0, fmt.Errorf("%v cannot roll any of the rows that are left", t.Dice)
	}
	all := 0.0
	for _, o := range outcomes {
		all += o.P
	}
	chance *= all
	for _, o := range outcomes {
		if chance -= o.P; chance < 0 {
			return o.Values[0], nil
		}
	}
	return outcomes[len(outcomes)-1].Values[0], nil // rounding left a little over
}

// within returns the part of a sum's outcomes that lies in s.
func within(outcomes []odds.Outcome, s Span) []odds.Outcome {
	first := sort.Search(len(outcomes), func(i int) bool { return outcomes[i].Values[0] >= s.From })
	outcomes = outcomes[first:]
	return outcomes[:sort.Search(len(outcomes), func(i int) bool { return outcomes[i].Values[0] > s.To })]
}

// reach returns a function that narrows a span to the totals that t's dice can
// roll. It reports false if there are none, as for 17-20 on d66.
func (t *Table) reach() func(Span) (Span, bool) {
	if slices.ContainsFunc(t.Dice.Terms(), skipsTotals) {
		if totals, err := odds.Sum(t.Dice); err == nil && totals.Tail == 0 {
			return func(s Span) (Span, bool) {
				found := within(totals.Outcomes, s)
				if len(found) == 0 {
					return Span{}, false
				}
				return Span{found[0].Values[0], found[len(found)-1].Values[0]}, true
			}
		}
	}
	low, high := t.Dice.Range()
	return func(s Span) (Span, bool) {
		s = Span{max(s.From, low), min(s.To, high)}
		return s, s.From <= s.To
	}
}

func skipsTotals(t dice.Term) bool { return t.Times > 1 || t.Times < -1 || t.Reroll.Len() > 0 }
