package importer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"peril/engine/table"
	"peril/scripting"
)

const spanSyntax = `\d{1,4}(?:\+|(?:\p{Pd}| to )\d{1,4})?`

var (
	// numberedItem captures an item's numbers, the mark after them, and its text.
	numberedItem = pattern(`^[(\[]?(` + spanSyntax + `(?:, ?` + spanSyntax + `)*)(\. |\.$|[)\]:]\.? ?| ?\p{Pd} | = |\t| )(.*)$`)

	// spacedRange matches the start of "1 - 3: Fog", but not of "1 - 3 wolves".
	spacedRange = pattern(`^(\d{1,4}) \p{Pd} (\d{1,4})([.:)] | \p{Pd} | \p{Lu})`)

	// tightItem matches the start of "1.Fog".
	tightItem = pattern(`^(\d{1,4}\.)(\pL)`)

	// listMark matches a bullet or a list's number that a tab has set apart.
	listMark = pattern(`^(\d+[.)]|[-*•])$`)
)

// A list is items on neighbouring lines.
type list struct {
	rows     []row // each with its key and its text, or only its text
	numbered bool
	marked   bool // a number has punctuation after it, so it is no quantity
}

// readLists makes a table of each list. Beside other finds, a list is more likely
// a menu or notes, so it counts only if its title names dice.
func (d *document) readLists(needsDice bool) {
	var current list
	finish := func() {
		d.addList(current, needsDice)
		current = list{}
	}
	var wrapped []string // the lines of the last item
	for _, l := range d.Lines {
		item, marked := readItem(l)
		numbered := len(item.cells) == 2
		switch {
		case l.Used:
			finish()
		case current.rows != nil && current.isContinuedBy(l, item, marked):
			wrapped = append(wrapped, l.Text)
			last := &current.rows[len(current.rows)-1]
			last.last, last.wrapped = l.Number, wrapped
		case item.cells == nil:
			finish()
		default:
			if current.rows != nil && (numbered != current.numbered || numbered && current.restartsAt(item)) {
				finish()
			}
			current.rows, wrapped = append(current.rows, item), nil
			current.numbered, current.marked = numbered, current.marked || marked
		}
	}
	finish()
}

// readItem returns a line as a row. It has no cells if the line is not an item.
func readItem(l scripting.PageLine) (item row, marked bool) {
	item = row{line: l.Number, last: l.Number}
	text := tightItem().ReplaceAllString(spacedRange().ReplaceAllString(l.Text, "$1-$2$3"), "$1 $2")
	match := numberedItem().FindStringSubmatch(text)
	switch {
	case l.Heading:
	case match != nil && isKey(match[1]) && (match[2] != " " || !l.Bullet):
		item.cells, marked = []string{match[1], match[3]}, match[2] != " "
	case l.Bullet:
		item.cells = []string{l.Text}
	}
	return item, marked
}

// isContinuedBy reports whether a line is the rest of the list's last item.
func (c list) isContinuedBy(l scripting.PageLine, item row, marked bool) bool {
	first, _ := utf8.DecodeRuneInString(l.Text)
	if item.cells == nil {
		return !l.AfterGap && !l.Heading && (l.Indented || unicode.IsLower(first))
	}
	return l.Indented && (c.numbered && len(item.cells) == 1 || !l.Bullet && !marked && (c.marked || !c.numbered))
}

// restartsAt reports whether an item is the first of another list.
func (c list) restartsAt(item row) bool {
	return item.cells[0] == c.rows[0].cells[0] && item.cells[0] != c.rows[len(c.rows)-1].cells[0]
}

func (d *document) addList(c list, needsDice bool) {
	if len(c.rows) < 2 || c.numbered && !c.marked && !isUnbroken(c.rows) {
		return
	}
	first, last := c.rows[0], c.rows[len(c.rows)-1]
	if needsDice && !d.hasDiceAbove(first.line) {
		return
	}
	g := grid{rows: c.rows, keyless: !c.numbered || first.cells[0] == last.cells[0]} // Markdown may number every item 1
	for i, r := range g.rows {
		text := strings.Join(append([]string{r.cells[len(r.cells)-1]}, r.wrapped...), " ")
		if g.rows[i].cells = []string{r.cells[0], strings.TrimSpace(text)}; g.keyless {
			g.rows[i].cells = g.rows[i].cells[1:]
		}
	}
	d.titleAbove(&g, first.line)
	if d.addTable(g) {
		d.use(first.line, last.last)
	}
}

// isUnbroken reports whether each row's numbers follow on from the last's.
func isUnbroken(rows []row) bool {
	var previous table.Span
	for i, r := range rows {
		spans, _ := table.ParseKey(r.cells[0], i == 0)
		isNextOnDigitDice := previous.To%10 == 6 && spans[0].From == previous.To+5
		if i > 0 && spans[0].From != previous.To+1 && spans[0].From != 0 && !isNextOnDigitDice {
			return false
		}
		previous = spans[len(spans)-1]
	}
	return true
}

func (d *document) hasDiceAbove(number int) bool {
	above := d.first[number-1] - 1
	if above < 0 || d.Lines[above].Used {
		return false
	}
	_, dice := cutDice(d.Lines[above].Text)
	return dice != ""
}
