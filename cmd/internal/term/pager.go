package term

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"peril/engine"
)

const (
	offerRows   = 2 // the offer of more, and the prompt under it
	leastHeight = 8 // a window any lower is not paged
)

// A pager holds back the lines that would push unread ones off the top of the
// window. The printers of standard output and standard error share one.
//
// It holds lines only once a command has play to read aloud: a scene, a round,
// a roll or an outcome. Help and lists scroll as usual.
type pager struct {
	rows    int  // used since the user last entered a line
	holding bool // lines that do not fit are held back
	held    []string
	covered bool // something has been printed under the offer of more
}

func isPlay(r engine.Report) bool {
	return r.Kind == engine.SceneReport || r.Kind == engine.RoundReport || r.Kind == engine.RollReport || r.Kind == engine.OutcomeReport
}

// pageIfPlay starts holding lines back, if there is play among the reports.
func (p *Printer) pageIfPlay(reports []engine.Report) {
	if p.pager != nil && slices.ContainsFunc(reports, isPlay) {
		p.pager.holding = true
	}
}

// write writes as many of the lines as the pager allows.
func (p *Printer) write(lines ...string) {
	if page := p.pager; page != nil {
		for i, l := range lines {
			rows := max(1, (measure(l)+p.width-1)/p.width)
			isFull := page.rows > 0 && page.rows+rows > p.height-offerRows
			if page.held != nil || page.holding && isFull && p.height >= leastHeight {
				page.held, lines = append(page.held, lines[i:]...), lines[:i]
				break
			}
			page.rows += rows
		}
	}
	p.writeNow(lines...)
}

// printNow prints reports, and passes them to any after, ahead of anything that the pager holds.
func (p *Printer) printNow(reports []engine.Report, after func([]engine.Report)) {
	page := p.pager
	p.pager = nil
	if p.Print(reports); after != nil {
		after(reports)
	}
	if p.pager = page; page != nil && page.held != nil {
		page.covered = true
	}
}

// hasMore reports whether there is another page. If not, the user has seen
// everything, and the count of rows starts again.
func (p *Printer) hasMore() bool {
	if p.pager != nil && len(p.pager.held) >= offerRows {
		return true
	}
	p.showHeld() // a single line fits where the offer would stand
	return false
}

// showHeld writes all that the pager holds.
func (p *Printer) showHeld() {
	if p.pager != nil {
		p.writeNow(p.pager.held...)
		*p.pager = pager{}
	}
}

func (p *Printer) offerMore() {
	offer := fmt.Sprintf("── %d more lines: press Enter ──", len(p.pager.held))
	p.writeNow(p.paint(cyan, ansi.Truncate(offer, p.width-1, "")))
}

// nextPage writes the next page over the offer and its prompt.
func (p *Printer) nextPage() {
	held, covered := p.pager.held, p.pager.covered
	*p.pager = pager{holding: true}
	if p.resize(); !covered {
		p.eraseRows(offerRows)
	}
	p.write(held...)
}

// eraseRows clears the window from some rows above the cursor, and leaves the
// cursor there. Where it cannot, it starts a new row.
func (p *Printer) eraseRows(above int) {
	switch {
	case !p.escapes:
		p.writeNow("")
	case above > 0:
		fmt.Fprint(p.w, ansi.CursorUp(above)+"\r"+ansi.EraseScreenBelow)
	default:
		fmt.Fprint(p.w, "\r"+ansi.EraseScreenBelow)
	}
}
