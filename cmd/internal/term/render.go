package term

import (
	"fmt"
	"math"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/words"
)

const (
	margin     = "  " // of tables, options and lines that run on
	gutter     = "  " // between columns
	barCells   = 30   // at most
	labelWidth = 20   // a longer label does not move its neighbours' text
)

// render returns the lines of any report but an item. A kind that it does not
// know, as from a later version's save, is shown as its text.
func (p *Printer) render(r engine.Report) []string {
	text := clean(r.Text)
	switch r.Kind {
	case engine.SceneReport:
		return p.banner(cyan.bold(), "═", text)
	case engine.RoundReport:
		return p.banner(cyan, "─", text)
	case engine.OutcomeReport:
		if r.Title == content.Won {
			return p.banner(green.bold(), "═", text)
		}
		return p.banner(red.bold(), "═", text)
	case engine.HeadingReport:
		return p.text(cyan.bold(), text)
	case engine.SayReport:
		return wrap(text, p.prose())
	case engine.FictionReport:
		return p.aside(italic, "— ", text)
	case engine.NoteReport:
		if quotesStep(r) {
			return p.text(magenta, text)
		}
		return p.aside(magenta, "GM note: ", text)
	case withheldReport:
		return p.text(magenta, text)
	case engine.TipReport:
		return p.aside(green, "Tip: ", text)
	case engine.WarningReport:
		return p.aside(yellow, "Warning: ", text)
	case engine.TraceReport:
		return p.aside(faint, spaces(min(2*r.Value, p.width/2))+"· ", text)
	case engine.ValueReport:
		return []string{words.Clean(r.Text)}
	case engine.RollReport:
		return p.roll(r)
	case engine.BarReport:
		return p.bar(r)
	case engine.TableReport:
		return p.table(r)
	}
	return p.text(plain, p.result(r))
}

// text wraps clean text with a hanging indent.
func (p *Printer) text(s style, text string) (lines []string) {
	for l := range strings.SplitSeq(text, "\n") {
		if measure(l) <= p.prose() {
			lines = append(lines, p.paint(s, l))
		} else {
			lines = append(lines, hang("", p.paint(s, l), len(margin), p.prose())...)
		}
	}
	return lines
}

func (p *Printer) aside(s style, lead, text string) []string {
	lines := hang(lead, text, measure(lead), p.prose())
	for i := range lines {
		lines[i] = p.paint(s, lines[i])
	}
	return lines
}

// banner sets a title in a rule across the page, or between two if it is long.
func (p *Printer) banner(s style, stroke, title string) []string {
	rule := func(n int) string { return strings.Repeat(stroke, n) }
	width := min(p.width, usualWidth) - 1
	if rest := width - measure(title) - 4; rest >= 2 && !strings.Contains(title, "\n") {
		return []string{p.paint(s, rule(2)+" "+title+" "+rule(rest))}
	}
	return p.aside(s, "", rule(width)+"\n"+title+"\n"+rule(width))
}

// result returns a report's text with its new value brought forward and its
// cause held back.
func (p *Printer) result(r engine.Report) string {
	text, cause := clean(r.Text), clean(" ("+r.Cause+")")
	text, caused := strings.CutSuffix(text, cause)
	if now := clean(r.New); r.Kind == engine.ChangeReport && strings.HasSuffix(text, now) {
		text = strings.TrimSuffix(text, now) + p.paint(yellow, now)
	}
	if caused {
		text += p.paint(faint, cause)
	}
	return text
}

func (p *Printer) cause(r engine.Report) string {
	if r.Cause == "" {
		return ""
	}
	return " " + p.paint(faint, "("+oneLine(r.Cause)+")")
}

// roll keeps each source on one line with its dice, where they fit on one. A
// die that counts for nothing is in brackets.
func (p *Printer) roll(r engine.Report) []string {
	width := p.width - len(margin)
	pieces := wrap(oneLine(r.Title), width)
	for _, group := range engine.BySource(r.Dice) {
		text := p.paint(faint, oneLine(group[0].Source))
		for _, die := range group {
			if die.Dropped {
				text += " " + p.paint(faint, "("+die.String()+")")
			} else {
				text += " " + p.paint(bold, die.String())
			}
		}
		pieces = append(pieces, wrap(strings.TrimLeft(text, " "), width)...)
	}
	return hang("", strings.Join(fill(pieces, gutter, width), "\n")+p.cause(r), len(margin), p.width)
}

// bar gives each point its own cell, or two, if there is room. It looks empty
// or full only when it is.
func (p *Printer) bar(r engine.Report) []string {
	title, count := oneLine(r.Title), fmt.Sprintf("%d of %d", r.Value, r.Max)
	cells := min(barCells, p.width-measure(title)-len(count)-2*len(gutter))
	if r.Max <= 0 || cells < min(r.Max, 5) {
		return p.text(plain, title+": "+count+p.cause(r))
	}
	if r.Max <= cells {
		cells = r.Max * min(2, cells/r.Max)
	}
	share := min(max(float64(r.Value)/float64(r.Max), 0), 1)
	full := int(math.Round(share * float64(cells)))
	if 0 < share && share < 1 {
		full = min(max(full, 1), cells-1)
	}
	bar := p.paint(yellow, strings.Repeat("█", full)) + p.paint(faint, strings.Repeat("░", cells-full))
	return hang("", p.paint(bold, title)+gutter+bar+gutter+count+p.cause(r), 0, p.width)
}

// items lines up the text of neighbouring items.
func (p *Printer) items(items []engine.Report) (lines []string) {
	indent, most := len(margin), min(labelWidth, p.width/3)
	for _, r := range items {
		if size := measure(oneLine(r.Title) + ": "); size <= most {
			indent = max(indent, size)
		}
	}
	for _, r := range items {
		label, text := p.paint(bold, oneLine(r.Title)+":")+" ", clean(r.New)+p.cause(r)
		if measure(label) > indent {
			lines = append(lines, p.text(plain, label+text)...)
		} else {
			lines = append(lines, hang(pad(label, indent), text, indent, p.prose())...)
		}
	}
	return lines
}
