package term

import (
	"iter"
	"slices"
	"strings"

	"peril/engine"
)

// printFitted prints reports in the fullest form that leaves some rows of the window
// free below them. If even the briefest is too long, they are left to the pager.
func (p *Printer) printFitted(reports []engine.Report, below int) {
	if p.discreet {
		reports = p.withhold(reports)
	}
	if room := p.rowsLeft() - below; p.height > 0 && p.rowsFor(reports, p.spacing) > room {
		for briefer := range abridgements(reports) {
			if p.rowsFor(briefer, tight) <= room {
				p.write(p.layOut(briefer, tight)...)
				p.last = ""
				return
			}
		}
	}
	p.print(reports)
}

// rowsLeft returns how many rows can be written before something unread scrolls away.
func (p *Printer) rowsLeft() int {
	if p.resize(); p.pager == nil {
		return p.height
	}
	return p.height - p.pager.rows
}

func (p *Printer) rowsFor(reports []engine.Report, s spacing) int { return len(p.layOut(reports, s)) }

// abridgements yields ever shorter forms of some reports. None loses any narration,
// note or outcome, and what each does lose is on the board or in the log.
func abridgements(reports []engine.Report) iter.Seq[[]engine.Report] {
	return func(yield func([]engine.Report) bool) {
		if !yield(reports) {
			return
		}
		reports = withoutSetUp(reports)
		if !yield(reports) {
			return
		}
		for i, r := range slices.Backward(reports) {
			if r.Kind == engine.TableReport && len(r.Columns) > 0 {
				if reports[i] = namesIn(r); !yield(reports) {
					return
				}
			}
		}
		for i, r := range reports {
			if r.Kind == engine.RollReport {
				reports[i] = facesOnly(r)
			}
		}
		more := engine.Report{Kind: engine.InfoReport, Text: "(log 1 full has more)"}
		if !yield(append(reports, more)) {
			return
		}
		reports = slices.DeleteFunc(reports, func(r engine.Report) bool { return r.Bookkeeping })
		if yield(append(reports, more)) && slices.ContainsFunc(reports, isNames) {
			reports = slices.DeleteFunc(reports, func(r engine.Report) bool { return isNames(r) || r.Kind == engine.BarReport })
			yield(append(reports, engine.Report{Kind: engine.ItemReport, Title: "The rest", New: "type board"}.Tidy()))
		}
	}
}

// withoutSetUp returns a copy of reports that lacks the rolls and the bookkeeping that
// set a scene up, and the banner of its first round.
func withoutSetUp(reports []engine.Report) (kept []engine.Report) {
	settingUp := false
	for _, r := range reports {
		settingUp = settingUp || r.Kind == engine.SceneReport
		if !settingUp || r.Kind != engine.RollReport && r.Kind != engine.RoundReport && !r.Bookkeeping {
			kept = append(kept, r)
		}
		settingUp = settingUp && r.Kind != engine.RoundReport
	}
	return kept
}

// namesIn returns a table of the board as a list of its first column.
func namesIn(table engine.Report) engine.Report {
	var names []string
	for _, row := range table.Rows {
		names = append(names, row[:min(1, len(row))]...)
	}
	return engine.Report{Kind: engine.ItemReport, Title: table.Columns[0], New: strings.Join(names, ", "), Cause: seeBoard}.Tidy()
}

const seeBoard = "see board"

func isNames(r engine.Report) bool { return isItem(r) && r.Cause == seeBoard }

// facesOnly returns a roll as a result, without the sizes and sources of its dice.
func facesOnly(roll engine.Report) engine.Report {
	text := roll.Title
	for _, die := range roll.Dice {
		_, face, _ := strings.Cut(die.String(), "=")
		if die.Minus {
			face = "-" + face
		}
		if die.Dropped {
			face = "(" + face + ")"
		}
		text += " " + face
	}
	return engine.Report{Kind: engine.InfoReport, Text: text, Cause: roll.Cause}.Tidy()
}
