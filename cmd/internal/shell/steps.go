package shell

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize/english"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/line"
)

// count reads an optional number of steps.
func count(args []string, otherwise int) (int, error) {
	if len(args) == 0 {
		return otherwise, nil
	}
	n, err := strconv.Atoi(phrase(args))
	if err != nil || n < 1 {
		return 0, errUsage
	}
	return n, nil
}

func steps(n int) string { return english.Plural(n, "step", "") }

// aboutLine returns a report that quotes the line of a step. If that may give a
// secret away, it is a note, which every front end keeps from the players.
func aboutLine(kind engine.ReportKind, e room.Entry, before string) engine.Report {
	if e.Secret {
		kind = engine.NoteReport
	}
	return engine.Reportf(kind, "%s%s", before, cmp.Or(e.Line, "(the GM)"))
}

// retold returns reports that are being told again. Here too, secrets are notes.
func retold(reports []engine.Report) (again []engine.Report) {
	for _, r := range reports {
		if r.Audience() == engine.GMOnly {
			r = engine.Reportf(engine.NoteReport, "%s", r.Text)
		}
		if r.Kind != engine.TipReport {
			again = append(again, r)
		}
	}
	return again
}

func cmdUndo(ctx context.Context, s *Shell, l line.Line) (err error) {
	var undone room.Rewind
	if typed, ok := strings.CutPrefix(phrase(l.Args), "to "); ok && s.seat().IsGM() {
		step, notNumber := strconv.Atoi(typed)
		switch {
		case notNumber != nil || step < 0:
			return errUsage
		case step == s.room.Steps():
			s.tell("The game is at step %d already.", step)
			return nil
		}
		undone, err = s.room.UndoTo(ctx, step)
	} else if n, usage := count(l.Args, 1); usage != nil {
		return usage
	} else {
		undone, err = s.room.Undo(ctx, s.seat(), n)
	}
	if err != nil {
		return err
	}
	if undone.Amendment > 0 {
		s.tell("Undid the amendment of step %d.", undone.Amendment)
	}
	for _, e := range slices.Backward(undone.Steps) {
		s.Print(aboutLine(engine.InfoReport, e, fmt.Sprintf("Undid step %d: ", e.Number)))
	}
	s.remember(undone.Lines...)
	return nil
}

func cmdRedo(ctx context.Context, s *Shell, l line.Line) error {
	n, err := count(l.Args, 1)
	if err != nil {
		return err
	}
	redone, err := s.room.Redo(ctx, n)
	if redone.Amendment > 0 {
		s.tell("Redid the amendment of step %d.", redone.Amendment)
	}
	for _, e := range redone.Steps {
		s.Print(aboutLine(engine.InfoReport, e, fmt.Sprintf("Redid step %d: ", e.Number)))
		s.Print(retold(e.Reports)...)
	}
	return err
}

func cmdAmend(ctx context.Context, s *Shell, l line.Line) error {
	n, err := strconv.Atoi(l.Arg(0))
	req := s.request
	if req.Line = l.From(1); err != nil || req.Line.Command == "" {
		return errUsage
	}
	if s.findCommand(ctx, req.Line.Command) != nil {
		return fmt.Errorf("%s is not a step, so it cannot replace one; give one of the game's commands", req.Line.Command)
	}
	differences, err := s.room.Amend(ctx, n, req)
	if err != nil {
		return err
	}
	for _, d := range differences {
		s.Print(aboutLine(engine.HeadingReport, d.Entry, fmt.Sprintf("%d. ", d.Number)))
		for _, side := range []struct {
			title   string
			reports []engine.Report
		}{{"Was", d.Was}, {"Now", d.Now}} {
			for _, r := range retold(side.reports) {
				if r.Kind == engine.NoteReport {
					s.Print(engine.Reportf(r.Kind, "%s: %s", side.title, r.Text))
				} else {
					s.Print(item(side.title, r.Text))
				}
			}
		}
	}
	later := s.room.Steps() - n
	s.tell("Amended step %d. Of %s after it, %d came out differently. One undo takes all this back.", n, steps(later), len(differences)-1)
	return nil
}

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
		return nil
	}
	for _, e := range s.room.Log(s.seat(), n) {
		s.Print(oneLine(e))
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

// oneLine sums a step up in a row of 80 columns: its line, and what came of it.
func oneLine(e room.Entry) engine.Report {
	const width = 70 // which leaves room to mark it as a note
	var result string
	for _, r := range e.Reports {
		told := r.Kind == engine.InfoReport || r.Kind == engine.ChangeReport || e.Line == "" && r.Kind != engine.TipReport
		if r.Audience() == engine.Everyone && (result == "" && told || r.Kind == engine.OutcomeReport) {
			result, _, _ = strings.Cut(r.Text, "\n")
		}
	}
	switch {
	case e.Line == "":
		e.Line = result
	case result != "":
		e.Line = ansi.Truncate(e.Line, max(width*3/5, width-ansi.StringWidth(result)-8), "…") + " · " + result
	}
	r := aboutLine(engine.InfoReport, e, fmt.Sprintf("%d. ", e.Number))
	r.Text, r.Value = ansi.Truncate(r.Text, width, "…"), e.Number
	return r
}

func inFull(e room.Entry) []engine.Report {
	heading := aboutLine(engine.HeadingReport, e, fmt.Sprintf("%d. ", e.Number))
	heading.Value = e.Number
	return append([]engine.Report{heading}, retold(e.Reports)...)
}

// Recent returns all that the last n steps told, each under its line.
func (s *Shell) Recent(n int) (reports []engine.Report) {
	for _, e := range s.room.Log(s.seat(), n) {
		reports = append(reports, inFull(e)...)
	}
	return reports
}
