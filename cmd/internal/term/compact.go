package term

import (
	"slices"
	"strings"

	"peril/engine"
)

// withBoard returns the reports that open a scene with the board among them.
// The tips go last, where they stay in sight.
func withBoard(opening, board []engine.Report) []engine.Report {
	var story, tips []engine.Report
	for _, r := range opening {
		if r.Kind == engine.TipReport {
			tips = append(tips, r)
		} else if !isItemOn(board, r) {
			story = append(story, r)
		}
	}
	return slices.Concat(story, board, tips)
}

// isItemOn reports whether r only gives the value of an item of the board, such as the goal.
func isItemOn(board []engine.Report, r engine.Report) bool {
	return slices.ContainsFunc(board, func(item engine.Report) bool {
		isNamed := isItem(r) && r.Title == item.Title || r.Kind == engine.ChangeReport && r.Cause == "" && r.Title == "" && strings.EqualFold(r.Field, item.Title)
		return isItem(item) && isNamed && r.New == item.New
	})
}

// withoutRepeats removes what a scene's opening and its board both say: the
// arrival of anyone who is on the board, and the board's heading, which names
// the scene and the round again.
func withoutRepeats(opening, board []engine.Report) (_, _ []engine.Report) {
	firstRound := slices.IndexFunc(opening, func(r engine.Report) bool { return r.Kind == engine.RoundReport })
	if firstRound < 0 {
		return opening, board
	}
	if len(board) > 0 && board[0].Kind == engine.HeadingReport {
		board = board[1:]
	}
	setUp := slices.DeleteFunc(slices.Clone(opening[:firstRound]), func(r engine.Report) bool { return arrivesOn(board, r) })
	return append(setUp, opening[firstRound:]...), board
}

// arrivesOn reports whether r, such as "New hero: Ada", introduces someone who
// has a row on the board.
func arrivesOn(board []engine.Report, r engine.Report) bool {
	return r.Arrival != "" && slices.ContainsFunc(board, func(table engine.Report) bool {
		return slices.ContainsFunc(table.Rows, func(row []string) bool { return len(row) > 0 && row[0] == r.Title })
	})
}

// results returns the lines of neighbouring results and changes, as many to a
// line as fit. A run of changes to one character names them once.
func (p *Printer) results(reports []engine.Report) (lines []string) {
	const separator = " · "
	var row, subject string
	for _, r := range reports {
		text := p.result(r)
		short := text
		if r.Kind == engine.ChangeReport && r.Title == subject {
			short = strings.TrimPrefix(text, clean(subject)+": ")
		}
		switch {
		case row == "":
			row = text
		case measure(row+separator+short) <= p.prose() && !strings.Contains(row+short, "\n"):
			row += p.paint(faint, separator) + short
		default:
			lines, row = append(lines, p.text(plain, row)...), text
		}
		if subject = ""; r.Kind == engine.ChangeReport {
			subject = r.Title
		}
	}
	return append(lines, p.text(plain, row)...)
}

func isResult(r engine.Report) bool {
	return r.Kind == engine.InfoReport || r.Kind == engine.ChangeReport
}
