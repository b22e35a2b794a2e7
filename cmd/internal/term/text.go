package term

import (
	"regexp"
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
	header  style = "2;4" // faint and underlined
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

// trailingNumber matches a number that ends a clause, as in "age 31,".
var trailingNumber = regexp.MustCompile(` (\d+[,;.])`)

// wrap breaks text into lines that fit the width. Its own line breaks are kept,
// and a line that is indented stays so. It does not break at a hyphen, since
// names and flags get typed back, nor between a word and its number.
func wrap(text string, width int) []string {
	const noBreakHyphen, noBreakSpace = "\u2011", "\u00a0"
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		body := strings.TrimLeft(paragraph, " ")
		indent := spaces(min(len(paragraph)-len(body), width/2))
		if room := max(width-len(indent), 2); measure(body) > room { // a character may be 2 wide
			body = trailingNumber.ReplaceAllString(strings.ReplaceAll(body, "-", noBreakHyphen), noBreakSpace+"$1")
			body = ansi.Hardwrap(ansi.Wrap(body, room, ""), room, true) // Wrap can leave a long word a column over
			body = strings.ReplaceAll(strings.ReplaceAll(body, noBreakHyphen, "-"), noBreakSpace, " ")
		}
		for l := range strings.SplitSeq(body, "\n") {
			lines = append(lines, strings.TrimRight(indent+l, " "))
		}
	}
	return lines
}

// fill joins as many pieces on each line as fit.
func fill(pieces []string, gap string, width int) (lines []string) {
	for _, piece := range pieces {
		if last := len(lines) - 1; last >= 0 && measure(lines[last]+gap+piece) <= width {
			lines[last] += gap + piece
		} else if piece != "" {
			lines = append(lines, piece)
		}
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
