package engine

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/table"
	"peril/engine/words"
)

// maxNestedRolls is the most rolls that tables may set off in one command.
const maxNestedRolls = 10_000

// FindTable returns the table that a name means to the pack named from.
func (g *Game) FindTable(name, from string) (*content.Table, error) {
	return g.content.Tables.Find("table", name, g.view(from))
}

// Column returns the index of a table's column. With no name, it is the first.
func Column(t *content.Table, name string) (int, error) {
	i := slices.Index(t.Columns, name)
	if i < 0 {
		i = slices.IndexFunc(t.Columns, func(column string) bool { return name == "" || words.Same(column, name) })
	}
	if i < 0 {
		return 0, fmt.Errorf("table %q has no column %q%s", t.Short, name, words.Hint(name, t.Columns))
	}
	return i, nil
}

// RollTable returns the number that a table's dice come to. If seen, they are
// rolled like any others, under the given source; if not, nobody sees them.
func (g *Game) RollTable(t *content.Table, source string, seen bool) (int, error) {
	if !t.HasDice() {
		return 0, fmt.Errorf("table %q has no dice, so it can only be read by a number; to roll on it, give it some, as in dice = \"2d6\"", t.Short)
	}
	rolled, total, err := t.Dice.Roll(func(rolled []dice.Rolled) error {
		for i := range rolled {
			if rolled[i].Source = source; !seen {
				rolled[i].Face = g.world.Random.Roll(rolled[i].Die)
			}
		}
		if !seen {
			return nil
		}
		return g.throw(t.Name, nil, rolled)
	})
	if err != nil || !seen || g.Quiet() {
		return total, err
	}
	// Rolls on one table in a row read better as one line.
	if last := len(g.tx.reports) - 1; last >= g.tx.shown && g.tx.reports[last].Kind == RollReport && g.tx.reports[last].Title == t.Name {
		rolled = slices.Concat(g.tx.reports[last].Dice, rolled)
		g.tx.reports = g.tx.reports[:last:last] // a savepoint may want the old line back
	}
	g.reportRoll(t.Name, rolled)
	return total, nil
}

// Cell returns the entries in one column of the row for n, as written.
func Cell(t *content.Table, column, n int) (table.Cell, error) {
	row, ok := t.Row(n)
	if !ok {
		return nil, fmt.Errorf("table %q has no row for %d", t.Short, n)
	}
	return row.Cells[column], nil
}

// ReadTable takes one entry at random from a column of the row for n, and rolls
// any tables that it names. An empty cell gives "".
func (g *Game) ReadTable(t *content.Table, column, n int, seen bool) (string, error) {
	cell, err := Cell(t, column, n)
	if len(cell) == 0 {
		return "", err
	}
	entry := cell[g.Random(uint64(len(cell)))]
	if !strings.ContainsAny(entry, "{}") {
		return entry, nil
	}
	defer func(depth int) { g.tx.depth = depth }(g.tx.depth)
	if err := g.tx.descend("table", t.Short); err != nil {
		return "", err
	}
	text, err := table.Expand(entry, func(ref table.Ref) (string, error) {
		if g.tx.nestedRolls++; g.tx.nestedRolls > maxNestedRolls {
			return "", fmt.Errorf("table %q leads to more than %d other rolls; nest fewer tables", t.Short, maxNestedRolls)
		}
		inner, err := g.FindTable(ref.Table, t.Pack)
		if err != nil {
			return "", err
		}
		return g.Consult(inner, ref.Column, seen)
	})
	if len(text) > line.MaxLength {
		return "", fmt.Errorf("an entry of table %q grows past 64 KiB; nest fewer tables in it", t.Short)
	}
	return text, err
}

// Consult rolls on a table and reads one column.
func (g *Game) Consult(t *content.Table, column string, seen bool) (string, error) {
	i, err := Column(t, column)
	if err != nil {
		return "", err
	}
	n, err := g.RollTable(t, column, seen)
	if err != nil {
		return "", err
	}
	return g.ReadTable(t, i, n, seen)
}

func (g *Game) cmdTable(rest string) error {
	args, err := g.storyArguments("table", rest, 1, 2)
	if err != nil {
		return err
	}
	t, err := g.content.Tables.Match("table", line.Unquote(args[0]), g.view(g.tx.actor.pack), tableName)
	if err != nil {
		return err
	}
	columns := t.Columns
	if len(args) == 2 {
		column, err := state.Choose(line.Unquote(args[1]), t.Columns)
		if err != nil {
			return err
		}
		columns = []string{column.String()}
	}
	n, err := g.RollTable(t, "", true)
	if err != nil {
		return err
	}
	for _, column := range columns {
		text, err := g.ReadTable(t, slices.Index(t.Columns, column), n, true)
		if err != nil {
			return err
		}
		if text == "" {
			text = "nothing"
		}
		if len(t.Columns) > 1 {
			text = column + ": " + text
		}
		g.Report(Report{Kind: InfoReport, Text: text})
	}
	return nil
}

func tableName(t *content.Table) string { return t.Name }
