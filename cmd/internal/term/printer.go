// Package term is Peril at a terminal: it renders reports, puts questions and
// runs the prompt.
package term

import (
	"cmp"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/words"
)

const (
	usualWidth = 80  // of anything that is not a terminal
	proseWidth = 100 // longer lines are hard to read, however wide the window
	tallWindow = 50  // rows, in which the start of a scene fits with room to spare
)

// A Printer writes reports for a person to read. Whatever they hold, the only
// escape codes that it writes are its own colours.
type Printer struct {
	w             io.Writer
	screen        *os.File // w, if that is a terminal
	escapes       bool     // the terminal understands escape codes
	colour        bool
	width, height int
	last          engine.ReportKind // what stands just above, or "" if it needs no gap
	err           error

	spacing  spacing         // that suits the window
	pager    *pager          // nil if nothing is held back
	discreet bool            // see Console.SetDiscreet
	withheld []engine.Report // secrets not yet shown
}

// A spacing is how closely reports are set.
type spacing int

const (
	roomy   spacing = iota
	compact         // fewer blank lines, and the results of a roll share lines
	tight           // no blank lines, and all results share lines, as do items
)

// NewPrinter returns a Printer that suits w: a terminal gets its own width and,
// unless NO_COLOR is set, colour.
func NewPrinter(w io.Writer) *Printer {
	p := &Printer{w: w, width: usualWidth}
	if f, ok := w.(*os.File); ok && isTerminal(f) {
		p.screen = f
		p.escapes = os.Getenv("TERM") != "dumb" && enableEscapes(f)
		p.colour = p.escapes && os.Getenv("NO_COLOR") == ""
	}
	return p
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// Print writes reports, with blank lines between those that stand apart.
func (p *Printer) Print(reports []engine.Report) {
	if p.discreet {
		reports = p.withhold(reports)
	}
	p.print(reports)
}

func (p *Printer) print(reports []engine.Report) {
	if p.resize(); len(reports) > 0 {
		p.write(p.layOut(reports, p.spacing)...)
		p.last = setAs(reports[len(reports)-1])
	}
}

// layOut returns the lines of some reports, to follow what has been printed.
func (p *Printer) layOut(reports []engine.Report, s spacing) (lines []string) {
	for last := p.last; len(reports) > 0; {
		r, n := reports[0], 1
		if isApart(last, setAs(r)) && (s == roomy || s == compact && !canTouch(last, r)) {
			lines = append(lines, "")
		}
		switch {
		case isItem(r) && s == tight:
			n = countLeading(reports, isItem)
			lines = append(lines, p.results(reports[:n])...)
		case isItem(r):
			n = countLeading(reports, isItem)
			lines = append(lines, p.items(reports[:n])...)
		case isResult(r) && (s == tight || s == compact && last == engine.RollReport):
			n = countLeading(reports, isResult)
			lines = append(lines, p.results(reports[:n])...)
		default:
			lines = append(lines, p.render(r)...)
		}
		last, reports = setAs(reports[n-1]), reports[n:]
	}
	return lines
}

// setAs returns the kind by which a report is spaced. A secret step stands among the others.
func setAs(r engine.Report) engine.ReportKind {
	if quotesStep(r) {
		return engine.InfoReport
	}
	return r.Kind
}

func quotesStep(r engine.Report) bool { return r.Kind == engine.NoteReport && r.Value > 0 }

func isItem(r engine.Report) bool { return r.Kind == engine.ItemReport }

func countLeading(reports []engine.Report, matches func(engine.Report) bool) (n int) {
	for n < len(reports) && matches(reports[n]) {
		n++
	}
	return n
}

// Error writes the full message of err. It is wrapped only for a terminal, so
// that other programs find each message on one line.
func (p *Printer) Error(err error) {
	p.resize()
	lines := strings.Split(words.Clean(room.Explain(err)), "\n")
	for _, l := range lines {
		switch {
		case p.screen == nil:
			p.write(l)
		case strings.HasPrefix(l, " "): // quoted source, or a stack
			p.write(l)
		default:
			p.write(p.text(red, l)...)
		}
	}
}

// Err returns the first failure to write, if there has been one.
func (p *Printer) Err() error { return p.err }

// resize follows the window, which the user may have changed.
func (p *Printer) resize() {
	if p.screen != nil {
		width, height, _ := term.GetSize(int(p.screen.Fd())) // 0 if they are unknown
		p.width, p.height = cmp.Or(max(width, 0), usualWidth), height
		if p.spacing = roomy; height < tallWindow {
			p.spacing = compact
		}
	}
}

func (p *Printer) prose() int { return min(p.width, proseWidth) }

// writeNow writes lines, whatever the pager holds.
func (p *Printer) writeNow(lines ...string) {
	if len(lines) > 0 && p.err == nil {
		_, p.err = io.WriteString(p.w, strings.Join(lines, "\n")+"\n")
	}
}

func (p *Printer) paint(s style, text string) string {
	if !p.colour || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// answered stands for a question and its answer, which are set apart from what follows.
const answered engine.ReportKind = "answered"

// isApart reports whether a blank line goes between two kinds of report.
func isApart(above, below engine.ReportKind) bool {
	switch {
	case above == "" || above == engine.ValueReport && below == engine.ValueReport:
		return false
	case below == engine.HeadingReport || below == engine.RoundReport:
		return true
	case above == engine.HeadingReport || above == engine.RoundReport:
		return below == engine.SceneReport
	}
	return isBlock(above) || isBlock(below)
}

// canTouch reports whether a report that usually stands apart needs no blank
// line above it, because a rule, a label or a table's header marks its start.
func canTouch(above engine.ReportKind, below engine.Report) bool {
	switch below.Kind {
	case engine.SayReport:
		return above == engine.SceneReport
	case engine.TableReport:
		isBoard := above == engine.BarReport || above == engine.ItemReport || above == engine.TableReport
		return isBoard && below.Title == "" && below.Columns != nil
	case engine.RoundReport, engine.NoteReport, withheldReport:
		return above != answered
	}
	return false
}

func isBlock(kind engine.ReportKind) bool {
	switch kind {
	case answered, engine.SceneReport, engine.OutcomeReport, engine.SayReport, engine.NoteReport, engine.TipReport, engine.TableReport:
		return true
	}
	return false
}
