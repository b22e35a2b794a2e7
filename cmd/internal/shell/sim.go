package shell

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"peril/cmd/internal/balance"
	"peril/engine"
	"peril/engine/line"
	"peril/engine/words"
)

// A simLine is what the words after sim ask for.
type simLine struct {
	balance.Plan
	replay int
	out    string
}

func simWords() []string {
	return []string{"runs=", "bot=", "seed=", "vary=", "target=", "tune=", "adventure", "replay=", "out="}
}

func (l *simLine) read(word string) (err error) {
	id, value, named := line.CutAt(word, '=')
	if _, notNumber := strconv.Atoi(word); notNumber == nil {
		id, value = "runs", word
	} else if words.Same(word, "adventure") {
		l.Adventure = true
		return nil
	} else if !named {
		return errUsage
	}
	switch strings.ToLower(id) {
	case "runs":
		l.Runs, err = balance.ParseRuns(value)
	case "bot":
		for _, name := range line.Split(value, ',') {
			l.Bots = append(l.Bots, line.Unquote(name))
		}
	case "seed":
		l.Seed, err = balance.ParseSeed(value)
	case "vary":
		var v balance.Variation
		v, err = balance.ParseVariation(value)
		l.Vary = append(l.Vary, v)
	case "target":
		l.Target, err = balance.ParseTarget(value)
	case "tune":
		err = l.SetTune(value)
	case "replay":
		l.replay, err = balance.ParseRuns(value)
	case "out":
		l.out = value
	default:
		return fmt.Errorf("sim takes no %s=%s", id, words.Hint(id+"=", simWords()))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", word, err)
	}
	return nil
}

func cmdSim(ctx context.Context, s *Shell, typed line.Line) error {
	l := simLine{Plan: balance.Plan{Subjects: []balance.Subject{{}}, Runs: balance.DefaultRuns, Seed: balance.DefaultSeed, Progress: s.config.Progress}}
	for _, word := range typed.Args {
		if err := l.read(word); err != nil {
			return err
		}
	}
	switch {
	case (l.replay > 0) != (l.out != ""):
		return errors.New("replay= and out= go together, as in: sim replay=17 out=run.peril")
	case l.replay > 0:
		_, err := s.create([]string{l.out}, func(path string) error {
			reports, err := balance.Replay(ctx, s.room.Snapshot(), l.Plan, l.replay, path)
			s.Print(reports...)
			return err
		})
		return err
	}
	study, err := balance.Simulate(ctx, s.room.Snapshot(), l.Plan)
	if err != nil {
		return err
	}
	s.Print(study.Reports()...)
	if f := study.Failure(); f != nil {
		s.Print(engine.Reportf(engine.TipReport, "To step through the run that failed, add to this line: replay=%d out=run.peril", f.Run))
		return fmt.Errorf("run %d failed: %w", f.Run, f.Err)
	}
	return study.Interrupted
}
