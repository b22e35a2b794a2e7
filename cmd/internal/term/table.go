package term

import (
	"slices"
	"strings"

	"peril/engine"
)

// A column is one column of a table, with what it takes to lay it out.
type column struct {
	head  string
	cells []string
	width int
	word  int // the width of its longest word
	bulk  int // the width of all its text, end to end
}

// table lines a table up without borders. If it is too wide, its columns wrap;
// if that is not enough, each row becomes a list.
func (p *Printer) table(r engine.Report) []string {
	var lines []string
	if r.Title != "" {
		lines = p.text(bold, clean(r.Title))
	}
	if len(r.Rows) == 0 {
		return append(lines, margin+p.paint(faint, "none"))
	}
	cols := columnsOf(r)
	if !squeeze(cols, p.width-len(margin)) {
		return append(lines, p.stack(cols, len(r.Rows))...)
	}
	if slices.ContainsFunc(cols, func(c *column) bool { return c.head != "" }) {
		lines = append(lines, p.row(header, cols, func(c *column) string { return c.head })...)
	}
	for i := range r.Rows {
		lines = append(lines, p.row(plain, cols, func(c *column) string { return c.cells[i] })...)
	}
	return lines
}

// columnsOf returns the columns that have anything in them.
func columnsOf(r engine.Report) (cols []*column) {
	count := 0
	for _, row := range r.Rows {
		count = max(count, len(row))
	}
	for i := range count {
		cell := func(row []string) string {
			if i < len(row) {
				return strings.TrimRight(clean(row[i]), " \n")
			}
			return ""
		}
		c := &column{head: cell(r.Columns)}
		for _, row := range r.Rows {
			c.cells = append(c.cells, cell(row))
			c.admit(cell(row))
		}
		if c.width > 0 {
			c.admit(c.head)
			cols = append(cols, c)
		}
	}
	return cols
}

func (c *column) admit(text string) {
	for l := range strings.SplitSeq(text, "\n") {
		c.width, c.bulk = max(c.width, measure(l)), c.bulk+measure(l)
		for word := range strings.SplitSeq(l, " ") {
			c.word = max(c.word, measure(word))
		}
	}
}

// cost estimates how many lines it adds to make the column one narrower.
func (c *column) cost() float64 { return float64(c.bulk) / float64(c.width*c.width) }

// squeeze narrows columns until all fit, and reports whether they do. The first
// column, which names the row, is the last to give way.
func squeeze(cols []*column, width int) bool {
	const (
		comfortable = 16 // below it, a wrapped column is hard to read
		longestWord = 32 // that is worth keeping whole
	)
	excess := -len(gutter) - width
	for _, c := range cols {
		c.width = min(c.width, width)
		excess += c.width + len(gutter)
	}
	narrow := func(cols []*column, least int) {
		for ; excess > 0; excess-- {
			var cheapest *column
			for _, c := range cols {
				if c.width > max(least, min(c.word, longestWord)) && (cheapest == nil || c.cost() <= cheapest.cost()) {
					cheapest = c
				}
			}
			if cheapest == nil {
				return
			}
			cheapest.width--
		}
	}
	if len(cols) > 0 {
		narrow(cols[1:], comfortable)
		narrow(cols, comfortable/2)
	}
	return excess <= 0
}

func (p *Printer) row(s style, cols []*column, cell func(*column) string) []string {
	var lines []string
	left := 0
	for _, c := range cols {
		for i, l := range wrap(cell(c), c.width) {
			if i == len(lines) {
				lines = append(lines, "")
			}
			lines[i] = pad(lines[i], left) + l
		}
		left += c.width + len(gutter)
	}
	for i, l := range lines {
		lines[i] = strings.TrimRight(margin+p.paint(s, strings.TrimRight(l, " ")), " ")
	}
	return lines
}

// stack gives each cell a line of its own, under the first of its row.
func (p *Printer) stack(cols []*column, rows int) (lines []string) {
	for i := range rows {
		for j, c := range cols {
			lead, text := margin, c.cells[i]
			if j > 0 && text == "" {
				continue
			}
			if j > 0 {
				lead += margin
			}
			if j > 0 && c.head != "" {
				text = p.paint(faint, c.head+":") + " " + text
			}
			lines = append(lines, hang(lead, text, len(lead+margin), p.width)...)
		}
	}
	return lines
}
