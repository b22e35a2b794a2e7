package term

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"peril/engine/words"
)

// A style is the parameters of a Select Graphic Rendition code. Only the basic
// colours are used, since each terminal's theme keeps those readable.
type style string

const (
	plain   style = ""
	bold    style = "1"
	faint   style = "2"
	italic  style = "3"
	red     style = "31"
	green   style = "32"
	yellow  style = "33"
	magenta style = "35"
	cyan    style = "36"
)

func (s style) bold() style { return bold + ";" + s }

// clean makes text from anywhere safe to show, and possible to measure.
func clean(text string) string { return strings.ReplaceAll(words.Clean(text), "\t", "    ") }

// oneLine is clean for text that has to stay on its line.
func oneLine(text string) string { return strings.ReplaceAll(clean(text), "\n", " ") }

// measure returns how many columns text takes up.
func measure(text string) int { return ansi.StringWidth(text) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func pad(text string, width int) string { return text + spaces(width-measure(text)) }

// wrap breaks text into lines that fit the width. Its own line breaks are kept,
// and a line that is indented stays so.
func wrap(text string, width int) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		body := strings.TrimLeft(paragraph, " ")
		indent := spaces(min(len(paragraph)-len(body), width/2))
		for _, l := range fill(phrases(body, width-len(indent)), " ", width-len(indent)) {
			lines = append(lines, strings.TrimRight(indent+l, " "))
		}
	}
	return lines
}

// phrases cuts text at its spaces, but keeps a number that ends a clause with
// the word that it belongs to, as in "age 31,".
func phrases(text string, width int) (pieces []string) {
	for word := range strings.SplitSeq(text, " ") {
		digits, last := strings.TrimRight(word, ",;."), len(pieces)-1
		isNumber := digits != "" && digits != word && strings.Trim(digits, "0123456789") == ""
		if isNumber && last >= 0 && measure(pieces[last])+1+len(word) <= width {
			pieces[last] += " " + word
		} else {
			pieces = append(pieces, word)
		}
	}
	return pieces
}

// fill joins as many pieces on each line as fit. Only a piece that is too wide
// for any line is broken.
func fill(pieces []string, gap string, width int) []string {
	width = max(width, 2) // the widest character
	lines, used := []string{""}, 0
	for _, piece := range pieces {
		size, last := measure(piece), len(lines)-1
		switch {
		case used > 0 && used+len(gap)+size <= width:
			lines[last] += gap + piece
			used += len(gap) + size
			continue
		case size == 0:
			lines[last] += piece
			continue
		case used > 0:
			lines, last = append(lines, ""), last+1
		}
		parts := []string{piece}
		if size > width {
			parts = strings.Split(ansi.Hardwrap(piece, width, true), "\n")
		}
		parts[0] = lines[last] + parts[0]
		lines, used = append(lines[:last], parts...), measure(parts[len(parts)-1])
	}
	return lines
}

// hang wraps text after a lead, and indents the lines that follow.
func hang(lead, text string, indent, width int) []string {
	lines := wrap(text, width-max(indent, measure(lead)))
	for i := range lines {
		lines[i] = strings.TrimRight(lead+lines[i], " ")
		lead = spaces(indent)
	}
	return lines
}

// columns sets short cells out in rows of equal columns.
func columns(cells []string, width int) []string {
	if row := strings.Join(cells, gutter+" "); measure(row) <= width {
		return []string{row}
	}
	widest := 0
	for _, cell := range cells {
		widest = max(widest, measure(cell))
	}
	across := max(1, (width+len(gutter))/(widest+len(gutter)))
	rows := make([]string, (len(cells)+across-1)/across)
	for i, cell := range cells {
		rows[i%len(rows)] += pad(cell, widest) + gutter
	}
	return wrap(strings.Join(rows, "\n"), width)
}
