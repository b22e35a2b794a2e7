package pack_test

import (
	"fmt"
	"testing"

	"peril/engine/table"
)

func TestTablesAsPeopleWriteThem(t *testing.T) {
	c := contentOf(t, sound(t, asked("p", `
[table.ends]
dice = "2d6"
deck = true
rows = { "2,12" = "{ends} and {ends}", 3-11 = "{2d6} robots, {d20}" }
[table.d20]
dice = "d100-1"
rows = { 00 = "a", 01-99 = "b" }
[table.digits]
dice = "d66"
rows = { 11-36 = "a", 41-66 = "b" }
[table.long-list]
dice = "d66"
rows = { 1-66 = "a" }
`)), "danger-patrol", "")
	for id, want := range map[string]string{
		"p:ends": "2d6 2 3-11 12", "p:d20": "d100-1 0 1-99", "p:digits": "d66 11-36 41-66", "p:long-list": "d066 1-66",
	} {
		got := c.Tables.Get(id).Dice.String()
		for _, row := range c.Tables.Get(id).Rows {
			got += fmt.Sprint(" ", row.Span)
		}
		equal(t, id, got, want)
	}
	ends := c.Tables.Get("p:ends")
	equal(t, "deck", ends.Deck, true)
	equal(t, "dice, and a table named like them", ends.Rows[1].Cells, []table.Cell{{"{2d6} robots, {p:d20}"}})
}
