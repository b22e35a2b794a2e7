package shell

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/line"
)

func cmdLog(_ context.Context, s *Shell, l line.Line) error {
	const usual = 20
	total := s.room.Steps()
	args := slices.DeleteFunc(slices.Clone(l.Args), func(arg string) bool { return strings.EqualFold(arg, "full") })
	full := len(args) < len(l.Args) || s.config.Program != nil
	if strings.EqualFold(l.Arg(0), "step") {
		return s.logStep(args[1:])
	}
	n, err := count(args, usual)
	if phrase(args) == "all" {
		n, err = total, nil
	}
	switch {
	case err != nil:
		return err
	case total == 0:
		s.tell("Nothing has happened yet.")
	case len(args) == 0 && total > n:
		s.advise("These are the last %d of %s; log all shows them all.", n, steps(total))
	}
	if full {
		s.Print(s.Recent(n)...)
	} else {
		s.Print(s.Summaries(n, 0)...)
	}
	return nil
}

func (s *Shell) logStep(args []string) error {
	n, err := count(args, 0)
	if total := s.room.Steps(); err == nil && n > total {
		return engine.Refuse("there is no step %d; the game has %s", n, steps(total))
	}
	if err != nil || n == 0 {
		return errUsage
	}
	s.Print(inFull(s.room.Log(s.seat(), s.room.Steps()-n+1)[0])...)
	return nil
}

func inFull(e room.Entry) []engine.Report {
	heading := aboutLine(engine.HeadingReport, e, fmt.Sprintf("%d. ", e.Number))
	return append([]engine.Report{heading}, retold(e.Reports)...)
}

// Recent returns all that the last n steps told, each under its line.
func (s *Shell) Recent(n int) (reports []engine.Report) {
	for _, e := range s.room.Log(s.seat(), n) {
		reports = append(reports, inFull(e)...)
	}
	return reports
}

// Summaries returns a line for each of the last n steps, but for the latest few.
func (s *Shell) Summaries(n, except int) (reports []engine.Report) {
	entries := s.room.Log(s.seat(), n)
	for _, e := range entries[:max(len(entries)-except, 0)] {
		reports = append(reports, summaryOf(e))
	}
	return reports
}

// summaryOf sums a step up in a row of 80 columns: what was done, its main result, and
// as many others as fit.
func summaryOf(e room.Entry) engine.Report {
	const width, leastDeed, separator = 79, 34, " · "
	text, results := fmt.Sprintf("%d. %s", e.Number, deed(e)), resultsOf(e)
	var outcome string
	for i, result := range results {
		result, _, _ = strings.Cut(result, "\n")
		if i > 0 && ansi.StringWidth(text+outcome+separator+result) > width {
			break
		}
		outcome += separator + result
	}
	text = ansi.Truncate(text, max(leastDeed, width-ansi.StringWidth(outcome)), "…") + outcome
	return aboutStep(engine.InfoReport, e, ansi.Truncate(text, width, "…"))
}

// deed says what was done in a step. That is its line, unless the line is withheld,
// or left part of a roll to prompts.
func deed(e room.Entry) string {
	roll := slices.IndexFunc(e.Reports, func(r engine.Report) bool { return r.Kind == engine.RollReport && r.Audience() == engine.Everyone })
	if roll >= 0 && (e.Line == "" || e.Line != e.Typed && !endsRound(e)) {
		return e.Reports[roll].Title
	}
	if roll >= 0 {
		return e.Typed
	}
	if said := slices.IndexFunc(e.Reports, func(r engine.Report) bool { return r.Kind == engine.SayReport }); e.Line == "" && said == 0 {
		return strings.ReplaceAll(e.Reports[said].Text, "\n", " ")
	}
	return cmp.Or(e.Line, "(the GM)")
}

func endsRound(e room.Entry) bool {
	return slices.ContainsFunc(e.Reports, func(r engine.Report) bool { return r.Kind == engine.RoundReport })
}

// resultsOf returns what came of a step, starting with what matters most.
func resultsOf(e room.Entry) []string {
	var ending, round, changes, told, bookkeeping []string
	for _, r := range engine.NetChanges(e.Reports) {
		switch text := strings.TrimSuffix(r.Text, " ("+r.Cause+")"); {
		case r.Audience() == engine.GMOnly:
		case r.Kind == engine.SceneReport:
			return []string{text}
		case r.Kind == engine.OutcomeReport:
			ending = append(ending, text)
		case r.Kind == engine.RoundReport:
			round = append(round, text)
		case r.Kind == engine.RollReport:
			told = nil // it only led up to this
		case r.Bookkeeping:
			bookkeeping = append(bookkeeping, text)
		case r.Kind == engine.ChangeReport:
			changes = append(changes, text)
		case r.Kind == engine.InfoReport && !slices.Contains(e.Falls, text):
			told = append(told, text)
		}
	}
	if results := slices.Concat(ending, e.Falls, round, changes, told); results != nil {
		return results
	}
	return bookkeeping
}
