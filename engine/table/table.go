// Package table holds random tables: rows picked by a number, with several
// columns and entries that nest other tables. It checks them and looks rows
// up; the caller rolls the dice.
package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"peril/engine/dice"
)

// A Table gives a row for a roll of its dice, or for any number.
type Table struct {
	ID, Name string
	Dice     dice.Expr // the zero Expr, if it is only read by a number
	Columns  []string  // none, if there is one column with no name
	Rows     []Row
}

// A Row answers the numbers From to To, inclusive. An open-ended row's To is Open.
type Row struct {
	From, To int
	Cells    []Cell // one for each column
}

// A Cell holds entries, of which one is taken at random. It may be empty.
type Cell []string

// Row returns the row for the number n.
func (t *Table) Row(n int) (Row, bool) {
	for _, row := range t.Rows {
		if row.From <= n && n <= row.To {
			return row, true
		}
	}
	return Row{}, false
}

// A Problem is something wrong with a table.
type Problem struct {
	Row int // an index into Rows, or -1 for the table as a whole
	Msg string
}

// Check reports gaps, overlaps, rows that the dice cannot reach, rows with the
// wrong number of cells and entries with broken braces.
//
// A table with an open-ended row is one that is also read by a number,
// so its rows may lie beyond its dice.
func (t *Table) Check() []Problem {
	if len(t.Rows) == 0 {
		return []Problem{{-1, "the table has no rows"}}
	}
	problems := slices.Concat(t.checkCover(), t.checkReach(), t.checkCells())
	slices.SortStableFunc(problems, func(a, b Problem) int { return a.Row - b.Row })
	return problems
}

// HasDice reports whether the table can be rolled on.
func (t *Table) HasDice() bool { return !t.Dice.Empty() }

// checkCover wants exactly one row for each number from the lowest that the
// rows or the dice give to the highest.
func (t *Table) checkCover() (problems []Problem) {
	var order []int
	for i, row := range t.Rows {
		if row.From > row.To {
			problems = append(problems, Problem{i, fmt.Sprintf("row %s runs backwards; put the lower number first", row.span())})
		} else {
			order = append(order, i)
		}
	}
	if order == nil {
		return problems
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(t.Rows[i].From, t.Rows[j].From) })
	gap := func(row, from, to int) {
		problems = append(problems, Problem{row, fmt.Sprintf("there is no row for %s; add one, or widen a neighbour", span(from, to))})
	}

	low, high := t.Dice.Range()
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
				row.span(), furthest.span(), span(row.From, min(row.To, furthest.To)))})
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

func (t *Table) checkReach() (problems []Problem) {
	if !t.HasDice() || slices.ContainsFunc(t.Rows, func(row Row) bool { return row.To == Open }) {
		return nil
	}
	low, high := t.Dice.Range()
	for i, row := range t.Rows {
		if row.From < low || row.To > high {
			problems = append(problems, Problem{i, fmt.Sprintf("row %s goes beyond %v, which rolls %s; change the row or the dice",
				row.span(), t.Dice, span(low, high))})
		}
	}
	return problems
}

func (t *Table) checkCells() (problems []Problem) {
	for i, row := range t.Rows {
		if want := max(len(t.Columns), 1); len(row.Cells) != want {
			problems = append(problems, Problem{i, fmt.Sprintf("row %s needs one cell for each column: %d, not %d", row.span(), want, len(row.Cells))})
		}
		for _, entry := range slices.Concat(row.Cells...) {
			if _, err := references(entry); err != nil {
				problems = append(problems, Problem{i, err.Error()})
			}
		}
	}
	return problems
}

func (r Row) span() string { return span(r.From, r.To) }
