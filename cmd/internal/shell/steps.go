package shell

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	return aboutStep(kind, e, before+cmp.Or(e.Line, "(the GM)"))
}

func aboutStep(kind engine.ReportKind, e room.Entry, text string) engine.Report {
	if e.Secret {
		kind = engine.NoteReport
	}
	return engine.Report{Kind: kind, Text: text, Value: e.Number}.Tidy()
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
