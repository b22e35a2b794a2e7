package shell

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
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

func steps(n int) string {
	if n == 1 {
		return "1 step"
	}
	return strconv.Itoa(n) + " steps"
}

// undoCount reads how many steps to undo.
func (s *Shell) undoCount(args []string) (int, error) {
	typed, ok := strings.CutPrefix(phrase(args), "to ")
	if !ok {
		return count(args, 1)
	}
	step, err := strconv.Atoi(typed)
	switch {
	case err != nil || step < 0:
		return 0, errUsage
	case step > s.Steps():
		return 0, fmt.Errorf("there is no step %d; the game has %s, and log numbers them", step, steps(s.Steps()))
	}
	return s.Steps() - step, nil
}

func (s *Shell) cmdUndo(_ context.Context, args []string) error {
	n, err := s.undoCount(args)
	switch {
	case err != nil:
		return err
	case n == 0:
		s.tell("The game is at step %d already.", s.Steps())
		return nil
	case s.Steps() == 0:
		return errors.New("there is nothing to undo")
	case n > s.Steps():
		return fmt.Errorf("that is too many: the game has %s, and log numbers them", steps(s.Steps()))
	}
	if err := s.history.Undo(s.game, n); err != nil {
		return err
	}
	undone := s.history.Undone()[:n]
	for i, step := range slices.Backward(undone) {
		s.tell("Undid step %d: %s", s.Steps()+i+1, typed(step))
	}
	for _, step := range undone {
		for _, text := range step.Replay() {
			if s.config.Remember != nil {
				s.config.Remember(text)
			}
		}
	}
	return nil
}

func (s *Shell) cmdRedo(_ context.Context, args []string) error {
	n, err := count(args, 1)
	switch undone := len(s.history.Undone()); {
	case err != nil:
		return err
	case undone == 0:
		return errors.New("there is nothing to redo")
	case n > undone:
		return fmt.Errorf("that is too many: only %s can be redone", steps(undone))
	}
	if err := s.history.Redo(s.game, n); err != nil {
		return err
	}
	for i := s.Steps() - n; i < s.Steps(); i++ {
		step := s.history.Steps()[i]
		s.tell("Redid step %d: %s", i+1, typed(step))
		s.print(step.Reports...)
	}
	return nil
}

// typed returns a step's line, with the answers that were given at prompts.
func typed(step *engine.Step) string {
	lines := step.Replay()
	return lines[len(lines)-1]
}

func (s *Shell) cmdLog(_ context.Context, args []string) error {
	const usual = 20
	n, err := count(args, usual)
	if phrase(args) == "all" {
		n, err = s.Steps(), nil
	}
	switch {
	case err != nil:
		return err
	case s.Steps() == 0:
		s.tell("Nothing has happened yet.")
	case len(args) == 0 && s.Steps() > n:
		s.print(report(engine.TipReport, "These are the last %d of %s; log all shows them all.", n, steps(s.Steps())))
	}
	s.print(s.Recent(n)...)
	return nil
}

// Recent returns the last n steps as the log shows them.
func (s *Shell) Recent(n int) (reports []engine.Report) {
	all := s.history.Steps()
	for i := max(len(all)-n, 0); i < len(all); i++ {
		heading := report(engine.HeadingReport, "%d. %s", i+1, typed(all[i]))
		heading.Value = i + 1
		reports = append(reports, heading)
		for _, r := range all[i].Reports {
			if r.Kind != engine.TipReport {
				reports = append(reports, r)
			}
		}
	}
	return reports
}
