package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A Problem is something wrong with a table.
type Problem struct {
	Row int // an index into Rows, or -1 for the table as a whole
	Msg string
}

// Check reports gaps, overlaps, rows that the dice cannot reach, rows with the
// wrong number of cells, entries with broken braces, and rolling again with no end.
//
// A table with an open-ended row is one that is also read by a number,
// so its rows may lie beyond its dice.
func (t *Table) Check() []Problem {
	if len(t.Rows) == 0 {
		return []Problem{{-1, "the table has no rows"}}
	}
	reach := t.reach()
	problems := slices.Concat(t.checkCover(reach), t.checkReach(reach), t.checkCells(), t.checkDraws())
	slices.SortStableFunc(problems, func(a, b Problem) int { return a.Row - b.Row })
	return problems
}

// checkCover wants exactly one row for each number from the lowest that the
// rows or the dice give to the highest, apart from those that the dice skip.
func (t *Table) checkCover(reach func(Span) (Span, bool)) (problems []Problem) {
	var order []int
	for i, row := range t.Rows {
		if row.From > row.To {
			problems = append(problems, Problem{i, fmt.Sprintf("row %s runs backwards; put the lower number first", row.Span)})
		} else {
			order = append(order, i)
		}
	}
	if order == nil {
		return problems
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(t.Rows[i].From, t.Rows[j].From) })
	low, high := t.Dice.Range()
	gap := func(row, from, to int) {
		missing, matters := Span{from, to}, true
		if t.HasDice() && low <= from && to <= high {
			missing, matters = reach(missing)
		}
		if matters {
			problems = append(problems, Problem{row, fmt.Sprintf("there is no row for %s; add one, or widen a neighbour", missing)})
		}
	}

	furthest := t.Rows[order[0]] // of the rows so far, the one that ends highest
	switch {
	case low == math.MinInt:
		problems = append(problems, Problem{-1, fmt.Sprintf("%v has no lowest total, so no rows can cover it; use other dice", t.Dice)})
	case t.HasDice() && low < furthest.From:
		gap(-1, low, furthest.From-1)
	}
	for _, i := range order[1:] {
		row := t.Rows[i]
		if row.From <= furthest.To {
			problems = append(problems, Problem{i, fmt.Sprintf("row %s overlaps row %s; give %s to only one of them",
				row.Span, furthest.Span, Span{row.From, min(row.To, furthest.To)})})
		} else if row.From > furthest.To+1 {
			gap(i, furthest.To+1, row.From-1)
		}
		if row.To > furthest.To {
			furthest = row
		}
	}
	if t.HasDice() && furthest.To < high {
		gap(-1, furthest.To+1, high)
	}
	return problems
}

func (t *Table) checkReach(reach func(Span) (Span, bool)) (problems []Problem) {
	if !t.HasDice() || slices.ContainsFunc(t.Rows, func(row Row) bool { return row.To == Open }) {
		return nil
	}
	low, high := t.Dice.Range()
	for i, row := range t.Rows {
		switch _, rolled := reach(row.Span); {
		case row.From == 0 && t.Dice.String() == "d100":
			problems = append(problems, Problem{i, fmt.Sprintf(`row %s starts at 0, which d100 never rolls; for rows from 00 to 99, write dice = "d100-1"`, row.Key)})
		case !rolled && low < row.From && row.To < high:
			problems = append(problems, Problem{i, fmt.Sprintf("%v never rolls %s; change the row or the dice", t.Dice, row.Span)})
		case row.From < low || row.To > high:
			problems = append(problems, Problem{i, fmt.Sprintf("row %s goes beyond %v, which rolls %s; change the row or the dice",
				row.Span, t.Dice, Span{low, high})})
		}
	}
	return problems
}

func (t *Table) checkCells() (problems []Problem) {
	for i, row := range t.Rows {
		if want := max(len(t.Columns), 1); len(row.Cells) != want {
			problems = append(problems, Problem{i, fmt.Sprintf("row %s needs one cell for each column: %d, not %d", row.Span, want, len(row.Cells))})
		}
		for _, entry := range slices.Concat(row.Cells...) {
			if _, err := references(entry); err != nil {
				problems = append(problems, Problem{i, err.Error()})
			}
		}
	}
	return problems
}

// checkDraws wants dice for a deck, and somewhere for a further roll to end.
func (t *Table) checkDraws() []Problem {
	again := slices.IndexFunc(t.Rows, t.RollsAgain)
	switch {
	case !t.HasDice() && (t.Deck || again >= 0):
		return []Problem{{again, `a table needs dice to be a deck or to roll again; give it some, as in dice = "2d6"`}}
	case again >= 0 && !t.CanRoll(func(row Row) bool { return !t.RollsAgain(row) }):
		return []Problem{{again, "every row rolls on this table again, without end; give it a row that does not"}}
	}
	return nil
}
