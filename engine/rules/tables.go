package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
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

// RollTable returns the number that a table's dice come to, which on a deck
// draws that row. If seen, they are rolled like any others, under the given
// source; if not, nobody sees them.
func (d *Dice) RollTable(t *content.Table, source string, seen bool) (int, error) {
	switch {
	case !t.HasDice():
		return 0, fmt.Errorf("table %q has no dice, so it can only be read by a number; to roll on it, give it some, as in dice = \"2d6\"", t.Short)
	case t.Deck:
		return d.draw(t, source, seen, func(table.Row) bool { return true })
	}
	return d.rollFor(t, t.Dice, source, seen)
}

// rollFor rolls dice on a table's behalf, and reports them if they are seen.
func (d *Dice) rollFor(t *content.Table, e dice.Expr, source string, seen bool) (int, error) {
	rolled, total, err := d.throwFor(t.Name, e, source, seen)
	if err == nil && seen {
		d.reportTableRoll(t, rolled)
	}
	return total, err
}

func (d *Dice) throwFor(title string, e dice.Expr, source string, seen bool) ([]dice.Rolled, int, error) {
	return e.Roll(func(rolled []dice.Rolled) error {
		for i := range rolled {
			if rolled[i].Source = source; !seen {
				rolled[i].Face, d.Lucky = d.run.Model.World.Random.Roll(rolled[i].Die), true
			}
		}
		if !seen {
			return nil
		}
		return d.Throw(title, nil, rolled)
	})
}

// reportTableRoll reports dice, on the same line as the last if those were for the same table.
func (d *Dice) reportTableRoll(t *content.Table, rolled []dice.Rolled) {
	if d.run.Quiet() {
		return
	}
	log := &d.run.log
	if last := len(log.reports) - 1; last >= log.shown && log.reports[last].Kind == engine.RollReport && log.reports[last].Title == t.Name {
		rolled = slices.Concat(log.reports[last].Dice, rolled)
		log.reports = log.reports[:last:last] // a savepoint may want the old line back
	}
	d.ReportRoll(t.Name, rolled)
}

// Cell returns the entries in one column of the row for n, as written.
func Cell(t *content.Table, column, n int) (table.Cell, error) {
	row, ok := t.Row(n)
	if !ok {
		return nil, fmt.Errorf("table %q has no row for %d", t.Short, n)
	}
	return row.Cells[column], nil
}

// ReadTable appends one entry, taken at random, from each of some columns of the row
// for n. It rolls any dice and tables that those name. An empty cell gives "".
func (d *Dice) ReadTable(texts []string, t *content.Table, n int, seen bool, columns ...int) ([]string, error) {
	var again *[]int
	for _, column := range columns {
		var text string
		cell, err := Cell(t, column, n)
		if len(cell) > 0 {
			text = cell[d.Random(uint64(len(cell)))]
		}
		if strings.IndexByte(text, '{') >= 0 || strings.IndexByte(text, '}') >= 0 {
			again = cmp.Or(again, new([]int))
			text, err = d.expand(t, column, text, seen, again)
		}
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, nil
}

// expand rolls what an entry has in braces. The columns of a row share again,
// the further rolls on their own table, so that they tell of the same rows.
func (d *Dice) expand(t *content.Table, column int, entry string, seen bool, again *[]int) (string, error) {
	defer func(depth int) { d.run.depth = depth }(d.run.depth)
	if err := d.run.descend("table", t.Short); err != nil {
		return "", err
	}
	used := 0 // of again
	text, err := table.Expand(entry, func(ref table.Ref) (string, error) {
		if d.nestedRolls++; d.nestedRolls > maxNestedRolls {
			return "", fmt.Errorf("table %q leads to more than %d other rolls; nest fewer tables", t.Short, maxNestedRolls)
		}
		switch {
		case ref.IsDice():
			e, err := dice.Parse(ref.Table)
			if err != nil {
				return "", err
			}
			total, err := d.rollFor(t, e, e.String(), seen)
			return strconv.Itoa(total), err
		case t.IsAgain(ref, column):
			if used++; used > len(*again) {
				n, err := d.rollAgain(t, seen, *again)
				if err != nil {
					return "", err
				}
				*again = append(*again, n)
			}
			return d.readColumn(t, (*again)[used-1], seen, column)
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

func (d *Dice) readColumn(t *content.Table, n int, seen bool, column int) (string, error) {
	texts, err := d.ReadTable(make([]string, 0, 1), t, n, seen, column)
	if err != nil {
		return "", err
	}
	return texts[0], nil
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
	return d.readColumn(t, n, seen, i)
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
	columns := make([]int, len(t.Columns))
	for i := range columns {
		columns[i] = i
	}
	if len(args) == 2 {
		column, err := state.Choose(line.Unquote(args[1]), t.Columns)
		if err != nil && words.Same(args[1], "shuffle") {
			return d.Shuffle(t)
		} else if err != nil {
			return err
		}
		columns = []int{slices.Index(t.Columns, column.String())}
	}
	n, err := d.RollTable(t, "", true)
	if err != nil {
		return err
	}
	texts, err := d.ReadTable(nil, t, n, true, columns...)
	for i, text := range texts {
		if text = cmp.Or(text, "nothing"); len(t.Columns) > 1 {
			text = t.Columns[columns[i]] + ": " + text
		}
		r.Report(engine.Report{Kind: engine.InfoReport, Text: text})
	}
	return err
}

func tableName(t *content.Table) string { return t.Name }
