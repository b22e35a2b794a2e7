package term

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/words"
)

// An option is a choice as it is listed. Its number and its label may be empty.
type option struct{ number, name, label string }

// optionsOf numbers the choices of a question.
func optionsOf(q *engine.Prompt) (options []option) {
	for i, choice := range q.Options {
		o := option{name: oneLine(choice.Name), label: oneLine(choice.Label)}
		if words.Same(o.label, o.name) {
			o.name, o.label = o.label, ""
		}
		if !q.Numeric {
			o.number = fmt.Sprintf("%*d) ", len(strconv.Itoa(len(q.Options))), i+1)
		}
		options = append(options, o)
	}
	return options
}

// mainOptionsOf is optionsOf without the other forms of a choice, which are
// mentioned in its label instead.
func mainOptionsOf(q *engine.Prompt) (main []option) {
	options := optionsOf(q)
	for i, choice := range q.Options {
		if base, form := room.FormOf(q.Options, choice); base >= 0 {
			options[base].label = strings.TrimPrefix(options[base].label+", or :"+oneLine(form), ", ")
			options[i].name = ""
		}
	}
	return slices.DeleteFunc(options, func(o option) bool { return o.name == "" })
}

// cell returns an option on one line, with its label cut short if it is over a width.
func (p *Printer) cell(o option, width int) string {
	const leastLabel = 4
	cell := p.paint(cyan, o.number) + o.name
	room := width - measure(cell) - len(" ()")
	if o.label == "" || room < min(leastLabel, measure(o.label)) {
		return cell
	}
	return cell + " " + p.paint(faint, "("+ansi.Truncate(o.label, room, "…")+")")
}

const (
	uncut      = 1 << 20 // a width that no cell reaches
	fewOptions = 8       // so many read best in a plain list, whatever the room
)

// options sets short options side by side, and others one to a line.
func (p *Printer) options(options []option) []string {
	if !slices.ContainsFunc(options, p.isLong) {
		return p.sideBySide(options)
	}
	var rows [][]string
	for _, o := range options {
		rows = append(rows, []string{o.number + o.name, o.label})
	}
	return p.table(engine.Report{Rows: rows})
}

// optionsWithin is options in at most so many rows, if any layout allows that. It
// reports whether it has had to cut a label short.
func (p *Printer) optionsWithin(options []option, rows int) (lines []string, cut bool) {
	if lines = p.options(options); len(lines) <= min(rows, fewOptions) {
		return lines, false
	}
	if paired := p.inRows(options, 2, uncut); len(paired) < len(lines) {
		lines = paired
	}
	for across := 1; len(lines) > rows && len(options) > fewOptions && across <= 3; across++ {
		lines, cut = p.inRows(options, across, p.columnWidth(across)), true
	}
	return lines, cut
}

// inRows keeps options in order, so many across. One that is too wide for its column
// takes the next too, or else starts a row.
func (p *Printer) inRows(options []option, across, cellWidth int) (lines []string) {
	column := p.columnWidth(across) + len(gutter)
	for len(options) > 0 {
		row, indent := p.cell(options[0], cellWidth), len(margin)+measure(options[0].number)
		for options = options[1:]; len(options) > 0; options = options[1:] {
			taken := (measure(row+gutter) + column - 1) / column
			longer := pad(row, taken*column) + p.cell(options[0], cellWidth)
			if taken >= across || measure(margin+longer) > p.prose() {
				break
			}
			row = longer
		}
		if measure(margin+row) <= p.prose() {
			lines = append(lines, margin+row)
		} else {
			lines = append(lines, hang(margin, row, indent, p.prose())...)
		}
	}
	return lines
}

func (p *Printer) columnWidth(across int) int {
	return (p.prose()-len(margin)+len(gutter))/across - len(gutter)
}

func (p *Printer) isLong(o option) bool {
	return o.label != "" && measure(p.cell(o, uncut)) > p.columnWidth(2)
}

func (p *Printer) sideBySide(options []option) []string {
	if len(options) == 0 {
		return nil
	}
	cells := make([]string, len(options))
	for i, o := range options {
		cells[i] = p.cell(o, uncut)
	}
	lines := columns(cells, p.prose()-len(margin))
	for i := range lines {
		lines[i] = margin + lines[i]
	}
	return lines
}
