// Package table holds random tables: rows picked by a number, with several
// columns and entries that nest other tables. It checks them and looks rows
// up; the caller rolls the dice.
package table

import (
	"fmt"

	"peril/engine/dice"
)

// A Table gives a row for a roll of its dice, or for any number.
type Table struct {
	ID, Name string
	Dice     dice.Expr // the zero Expr, if it is only read by a number
	Columns  []string  // none, if there is one column with no name
	Rows     []Row
	Deck     bool // no row comes up again until all have been drawn
}

// A Row answers the numbers of its Span. A row written with a key such as
// "2,12" is one Row for each span, and they share their Key and Cells.
type Row struct {
	Span
	Key   string // as written
	Cells []Cell // one for each column
}

// A Cell holds entries, of which one is taken at random. It may be empty.
type Cell []string

// Row returns the row for the number n.
func (t *Table) Row(n int) (Row, bool) {
	for i := range t.Rows {
		if row := &t.Rows[i]; row.From <= n && n <= row.To {
			return *row, true
		}
	}
	return Row{}, false
}

// HasDice reports whether the table can be rolled on.
func (t *Table) HasDice() bool { return !t.Dice.Empty() }

// ImpliedDice returns the dice of a table that names none: a dN for rows from
// 1 to N, d100-1 for 00 to 99, d66 for 11 to 66 and d666 for 111 to 666.
// Other tables have none, and are read by a number.
func ImpliedDice(rows []Row) (dice.Expr, error) {
	all := Span{Open, 0}
	for _, row := range rows {
		all = Span{min(all.From, row.From), max(all.To, row.To)}
	}
	switch {
	case all.From == 1 && all.To != Open:
		return dice.Parse(dice.Die(all.To).String())
	case all == Span{0, 99}:
		return dice.Parse("d100-1")
	case all == Span{11, 66}, all == Span{111, 666}:
		return dice.Parse(fmt.Sprint("d", all.To))
	}
	return dice.Expr{}, nil
}
