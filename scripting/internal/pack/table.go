package pack

import (
	"cmp"
	"slices"
	"strconv"

	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/table"
	"peril/engine/words"
)

// soleColumn is the column of a row that is just a cell.
const soleColumn = "result"

// layTableEntry lays the keys of a random table on those that it inherits.
// Rows that come as an array replace the old ones, and are numbered so that a
// later layer can change one.
func (s subject) layTableEntry(base, over *node) *node {
	over = s.record(over, "key", tables.keys()...)
	return s.layTable(base, over, func(old, kid *node) *node {
		if kid.key != "rows" || !kid.is(isArray) && !kid.is(isTable) {
			return s.lay(nil, kid, nil)
		}
		rows := &node{spot: kid.spot, key: kid.key, shape: isTable}
		for i, row := range kid.kids {
			key := row.key
			if kid.is(isArray) {
				old, key = nil, strconv.Itoa(i+1)
			}
			if !row.is(isTable) && !empties(row, nil) {
				row = &node{spot: row.spot, shape: isTable, kids: []*node{row.under(soleColumn)}}
			}
			rows.add(row.under(key))
		}
		return s.lay(old, rows, nil)
	})
}

// table returns the random table that e stands for.
func (m *mix) table(s subject, e *entry) *content.Table {
	merged := m.merge(e)
	t := &content.Table{Ref: e.Ref, Table: &table.Table{
		ID: e.ID(), Name: cmp.Or(s.label(merged.get("name")), words.Title(e.Short)), Columns: m.columns(s, e),
	}}
	rows := s.table(merged.get("rows"))
	sound := !e.node.file.damaged && (len(rows) > 0 || !merged.get("rows").is(isScalar) && !e.mayHave("rows"))
	t.Deck = s.flag(merged.get("deck"))
	given := s.word(merged.get("dice"))
	var err error
	if given != "" {
		t.Dice, err = dice.Parse(given)
	}
	low, _ := t.Dice.Range()
	var written []*node // for each of t.Rows
	for _, n := range rows {
		spans, err := table.ParseKey(n.key, t.HasDice() && low <= 0)
		if err != nil {
			s.fault(n, ": %v", err)
			sound = false
		}
		cells := m.cells(s, e, n, t.Columns)
		for _, span := range spans {
			t.Rows, written = append(t.Rows, table.Row{Span: span, Key: n.key, Cells: cells}), append(written, n)
		}
	}
	if given == "" {
		t.Dice, err = table.ImpliedDice(t.Rows)
	} else if _, fromOne := t.Row(1); fromOne && (t.Dice.String() == "d66" || t.Dice.String() == "d666") {
		_, sides := t.Dice.Range() // digit dice never roll 1, so this is a die with that many sides
		t.Dice, err = dice.Parse(dice.Die(sides).String())
	}
	if err != nil {
		s.fault(cmp.Or(merged.get("dice"), e.node), ": dice: %v", err)
	} else if sound && s.report != nil {
		for _, p := range t.Check() {
			n := e.node
			if p.Row >= 0 {
				n = written[p.Row]
			}
			s.fault(n, ": %s", p.Msg)
		}
	}
	slices.SortStableFunc(t.Rows, func(a, b table.Row) int { return cmp.Compare(a.From, b.From) })
	m.tables[e] = t
	return t
}

// columns returns the columns that e lists, then any that a later layer adds.
// With no list, they are in the order first written.
func (m *mix) columns(s subject, e *entry) []string {
	merged := m.merge(e)
	listed := merged.get("columns")
	columns := s.labels(listed)
	fixed := len(columns)
	for _, row := range merged.get("rows").parts() {
		for _, cell := range row.parts() {
			switch {
			case slices.Contains(columns, cell.key), fixed == 1 && cell.key == soleColumn:
			case fixed == 0 || cell.pack() != listed.pack():
				columns = append(columns, cell.key)
			}
		}
	}
	return columns
}

// cells returns what a row has in each column.
func (m *mix) cells(s subject, e *entry, row *node, columns []string) []table.Cell {
	cells := make([]table.Cell, len(columns))
	given := make([]bool, len(columns))
	strays := false
	for _, cell := range row.parts() {
		i := slices.Index(columns, cell.key)
		if len(columns) == 1 && cell.key == soleColumn {
			i = 0
		}
		if i < 0 {
			s.unknown(cell, "column", columns)
			strays = true
			continue
		}
		given[i] = true
		for _, n := range items(cell) {
			cells[i] = append(cells[i], m.cellEntry(s, e, n))
		}
	}
	if i := slices.Index(given, false); i >= 0 && !strays {
		s.fault(row, ": row %s has nothing for the column %q%s; every row needs every column, and [] is an empty cell",
			row.key, columns[i], words.DidYouMean(columns[i], row.keys()))
	}
	return cells
}
