package rules

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine"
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
func (d *Dice) FindTable(name, from string) (*content.Table, error) {
	return d.run.Model.Content.Tables.Find("table", name, d.run.Model.From(from))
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
func (d *Dice) RollTable(t *content.Table, source string, seen bool) (int, error) {
	if !t.HasDice() {
		return 0, fmt.Errorf("table %q has no dice, so it can only be read by a number; to roll on it, give it some, as in dice = \"2d6\"", t.Short)
	}
	rolled, total, err := t.Dice.Roll(func(rolled []dice.Rolled) error {
		for i := range rolled {
			if rolled[i].Source = source; !seen {
				rolled[i].Face, d.Lucky = d.run.Model.World.Random.Roll(rolled[i].Die), true
			}
		}
		if !seen {
			return nil
		}
		return d.throw(t.Name, nil, rolled)
	})
	if err != nil || !seen || d.run.Quiet() {
		return total, err
	}
	// Rolls on one table in a row read better as one line.
	log := &d.run.log
	if last := len(log.reports) - 1; last >= log.shown && log.reports[last].Kind == engine.RollReport && log.reports[last].Title == t.Name {
		rolled = slices.Concat(log.reports[last].Dice, rolled)
		log.reports = log.reports[:last:last] // a savepoint may want the old line back
	}
	d.reportRoll(t.Name, rolled)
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
func (d *Dice) ReadTable(t *content.Table, column, n int, seen bool) (string, error) {
	cell, err := Cell(t, column, n)
	if len(cell) == 0 {
		return "", err
	}
	entry := cell[d.Random(uint64(len(cell)))]
	if !strings.ContainsAny(entry, "{}") {
		return entry, nil
	}
	defer func(depth int) { d.run.depth = depth }(d.run.depth)
	if err := d.run.descend("table", t.Short); err != nil {
		return "", err
	}
	text, err := table.Expand(entry, func(ref table.Ref) (string, error) {
		if d.nestedRolls++; d.nestedRolls > maxNestedRolls {
			return "", fmt.Errorf("table %q leads to more than %d other rolls; nest fewer tables", t.Short, maxNestedRolls)
		}
		inner, err := d.FindTable(ref.Table, t.Pack)
		if err != nil {
			return "", err
		}
		return d.Consult(inner, ref.Column, seen)
	})
	if len(text) > line.MaxLength {
		return "", fmt.Errorf("an entry of table %q grows past 64 KiB; nest fewer tables in it", t.Short)
	}
	return text, err
}

// Consult rolls on a table and reads one column.
func (d *Dice) Consult(t *content.Table, column string, seen bool) (string, error) {
	i, err := Column(t, column)
	if err != nil {
		return "", err
	}
	n, err := d.RollTable(t, column, seen)
	if err != nil {
		return "", err
	}
	return d.ReadTable(t, i, n, seen)
}

// TableRoll is the table command.
func TableRoll(r *Run, l line.Line) error {
	d := &r.Dice
	args, err := r.StoryArguments(l, 1, 2)
	if err != nil {
		return err
	}
	t, err := r.Model.Content.Tables.Match("table", line.Unquote(args[0]), r.Model.From(r.Pack()), tableName)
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
	n, err := d.RollTable(t, "", true)
	if err != nil {
		return err
	}
	for _, column := range columns {
		text, err := d.ReadTable(t, slices.Index(t.Columns, column), n, true)
		if err != nil {
			return err
		}
		if text == "" {
			text = "nothing"
		}
		if len(t.Columns) > 1 {
			text = column + ": " + text
		}
		r.Report(engine.Report{Kind: engine.InfoReport, Text: text})
	}
	return nil
}

func tableName(t *content.Table) string { return t.Name }
