package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine/state"
	"peril/engine/table"
	"peril/engine/words"
	"peril/scripting"
)

// widest is the most columns that a table may have. Every row needs every column,
// so without a limit one wide row could make the result huge.
const widest = 40

// A grid is a table as any of the formats gives it.
type grid struct {
	title, about string
	dice         string   // as written; it may be empty
	header       []string // nil if it has none
	rows         []row
	keyless      bool // its first column is text, even if that looks like numbers
	deck         bool
	assumed      []string
}

// A row is some cells, and the lines that they came from.
type row struct {
	line, last int
	cells      []string
	wrapped    []string // the further lines of an item of a list
}

func isKey(cell string) bool {
	_, err := table.ParseKey(keyText(cell), false)
	return err == nil
}

// keyText rewrites the ways that people number a row as a table's key.
func keyText(cell string) string {
	text := strings.TrimRight(strings.ToLower(cell), ".):")
	return strings.NewReplacer(" or more", "+", " or higher", "+", " or ", ", ", " and ", ", ").Replace(text)
}

// addTable adds a grid as a table, and reports whether it had anything to add.
func (d *document) addTable(g grid) bool {
	g.rows = slices.DeleteFunc(slices.Clone(g.rows), func(r row) bool { return len(filled(r.cells)) == 0 })
	if g.dropEmptyColumns(); len(g.rows) == 0 || g.width() > widest {
		return false
	}
	g.unfold()
	g.putKeysFirst()
	keys := g.cutKeys(d)
	columns := g.columns()
	if len(columns) == 1 && g.header != nil && g.title == "" && !isBlandHeader(g.header[0]) {
		g.title, _ = cutDice(g.header[0])
	}
	name := cmp.Or(g.title, d.untitled)
	find := &scripting.Finding{Kind: "table", Name: name, ID: d.NewID(name, "table"), Assumed: g.assumed}
	find.Fields = state.Map{{Key: "name", Value: state.Text(name)}}
	if g.about != "" {
		d.skipped = append(d.skipped, Unused{Text: fmt.Sprintf("the description of %s: %s", name, g.about)})
	}

	cells := cellWriter{find: find, columns: columns}
	values := make([]state.Value, len(g.rows))
	for i, r := range g.rows {
		values[i] = cells.row(r.cells)
	}
	if cells.rollAgain == len(g.rows) { // there would be nowhere to end
		cells = cellWriter{find: find, columns: columns, literal: true}
		for i, r := range g.rows {
			values[i] = cells.row(r.cells)
		}
	}
	numbered := number(find, keys, g.dice, len(g.rows))
	find.Fields = append(find.Fields, state.Pair{Key: "dice", Value: state.Text(numbered.dice)})
	if g.deck {
		find.Fields = append(find.Fields, state.Pair{Key: "deck", Value: state.Bool(true)})
	}
	if len(columns) > 1 {
		find.Fields = append(find.Fields, state.Pair{Key: "columns", Value: textList(columns)})
	}
	var rows state.Map
	for _, r := range numbered.rows {
		if r.index < 0 {
			rows = append(rows, state.Pair{Key: r.key, Value: cells.row([]string{"(no result)"})})
			find.Placeholders = append(find.Placeholders, scripting.Placeholder{Path: []string{"rows", r.key}, Why: "no row is given for " + r.key})
		} else {
			rows = append(rows, state.Pair{Key: r.key, Value: values[r.index]})
		}
	}
	for _, index := range numbered.dropped {
		d.skipped = append(d.skipped, Unused{g.rows[index].line, keys[index] + " " + strings.Join(g.rows[index].cells, " ")})
	}
	find.Fields = append(find.Fields, state.Pair{Key: "rows", Value: rows})
	find.Enforced = append([]string{fmt.Sprintf("%s on %s", words.Count(len(rows), "row"), numbered.dice)}, cells.enforced()...)
	find.Kept, find.Try = cells.kept(), "show "+find.ID
	d.Findings = append(d.Findings, find)
	return true
}

func textList(texts []string) (list state.List) {
	for _, text := range texts {
		list = append(list, state.Text(text))
	}
	return list
}

func (g *grid) width() int {
	width := 0
	for _, r := range g.rows {
		width = max(width, len(r.cells))
	}
	return width
}

// dropEmptyColumns takes out the columns that have nothing under their header.
func (g *grid) dropEmptyColumns() {
	isFilled := make([]bool, max(g.width(), len(g.header)))
	for _, r := range g.rows {
		for i, cell := range r.cells {
			isFilled[i] = isFilled[i] || cell != ""
		}
	}
	keep := func(cells []string) (kept []string) {
		for i, cell := range cells {
			if isFilled[i] {
				kept = append(kept, cell)
			}
		}
		return kept
	}
	g.header = keep(g.header)
	for i := range g.rows {
		g.rows[i].cells = keep(g.rows[i].cells)
	}
}

// unfold straightens a long table that is printed in halves, side by side.
func (g *grid) unfold() {
	if len(g.header) < 4 {
		return
	}
	period := 1 + slices.Index(g.header[1:], g.header[0])
	if period < 2 || len(g.header)%period != 0 || !slices.Equal(g.header[period:], g.header[:len(g.header)-period]) {
		return
	}
	var rows []row
	for start := 0; start < len(g.header); start += period {
		for _, r := range g.rows {
			if cells := r.cells[min(start, len(r.cells)):min(start+period, len(r.cells))]; len(filled(cells)) > 0 {
				rows = append(rows, row{line: r.line, cells: cells})
			}
		}
	}
	g.header, g.rows = g.header[:period], rows
}

// putKeysFirst moves a column of numbers to the front, if its header is dice or "Roll".
func (g *grid) putKeysFirst() {
	at := slices.IndexFunc(g.header, func(header string) bool {
		rest, _ := cutDice(header)
		return header != "" && (rest == "" || words.Same(rest, "roll"))
	})
	if at < 1 || slices.ContainsFunc(g.rows, func(r row) bool { return at >= len(r.cells) || !isKey(r.cells[at]) }) {
		return
	}
	move := func(cells []string) []string { return slices.Concat(cells[at:at+1], cells[:at], cells[at+1:]) }
	g.header = move(g.header)
	for i := range g.rows {
		g.rows[i].cells = move(g.rows[i].cells)
	}
}

// cutKeys takes off the first column and returns it, if it numbers the rows. Any
// row that it does not number is left out, and the user is told.
func (g *grid) cutKeys(d *document) (keys []string) {
	var numbered, others []row
	for _, r := range g.rows {
		if len(r.cells) > 0 && isKey(r.cells[0]) {
			keys, numbered = append(keys, r.cells[0]), append(numbered, row{line: r.line, cells: r.cells[1:]})
		} else {
			others = append(others, r)
		}
	}
	if g.keyless || g.width() < 2 || len(numbered) <= len(others) {
		if len(g.header) == 1 && g.dice == "" {
			_, g.dice = cutDice(g.header[0])
		}
		return nil
	}
	for _, r := range others {
		d.skipped = append(d.skipped, Unused{r.line, strings.Join(filled(r.cells), " ")})
	}
	if g.rows = numbered; len(g.header) > 0 {
		_, dice := cutDice(g.header[0])
		g.dice, g.header = cmp.Or(dice, g.dice), g.header[1:]
	}
	if len(g.header) == 0 {
		g.header = nil
	}
	return keys
}

// columns returns a name of its own for each column.
func (g *grid) columns() []string {
	columns := make([]string, max(g.width(), 1))
	for i := range columns {
		base := "Column " + strconv.Itoa(i+1)
		if i < len(g.header) && words.ID(g.header[i]) != "" {
			base = g.header[i]
		}
		columns[i] = base
		for n := 2; slices.ContainsFunc(columns[:i], func(other string) bool { return words.Same(other, columns[i]) }); n++ {
			columns[i] = base + " " + strconv.Itoa(n)
		}
	}
	return columns
}

// isBlandHeader reports whether a header would say nothing as a table's name.
func isBlandHeader(header string) bool {
	return slices.Contains([]string{"result", "results", "effect", "description", "entry", "outcome", "text"}, words.Fold(header))
}
