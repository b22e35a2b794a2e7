package balance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"peril/engine"
	"peril/engine/save"
	"peril/engine/sim"
)

// A Study is what came of a plan.
type Study struct {
	plan     Plan
	sections []*section

	// Interrupted is why the study stopped early, with the place in the rules where
	// it did if there is one; or nil.
	Interrupted error
}

// A section is the trials of one subject.
type section struct {
	*setup
	trials     []*trial
	proposal   *trial // the nearest to the target
	outOfReach bool   // no value reaches the target
}

// Simulate carries a plan out. If ctx ends first, the study has the runs so far.
func Simulate(ctx context.Context, t Table, p Plan) (*Study, error) {
	s, err := newStudy(ctx, t, p)
	if err != nil {
		return nil, err
	}
	progress := &progress{tell: p.Progress, total: len(s.trials()) * p.Runs}
	if p.Target > 0 {
		progress.total = len(s.sections) * 2 * p.Runs
	}
	defer progress.finish()
	for _, sec := range s.sections {
		if s.Interrupted == nil {
			err = sec.play(ctx, progress)
		}
		if err != nil && ctx.Err() == nil {
			return nil, err
		}
		s.Interrupted = cmp.Or(s.Interrupted, err)
		sec.trials = slices.DeleteFunc(sec.trials, func(tr *trial) bool { return tr.Result == nil || tr.Runs == 0 })
	}
	s.sections = slices.DeleteFunc(s.sections, func(sec *section) bool { return len(sec.trials) == 0 })
	if len(s.sections) == 0 {
		return nil, s.Interrupted
	}
	return s, nil
}

// newStudy prepares every trial, so that a mistake in the last is found at once.
func newStudy(ctx context.Context, t Table, p Plan) (*Study, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	changes, err := combine(p.Vary)
	if err != nil {
		return nil, err
	}
	s := &Study{plan: p}
	for _, subject := range p.Subjects {
		su, err := newSetup(ctx, t, &s.plan, subject)
		if err != nil {
			return nil, err
		}
		s.sections = append(s.sections, &section{setup: su, trials: su.newTrials(changes...)})
	}
	for _, tr := range s.trials() {
		err := tr.prepare(ctx)
		if err == nil && p.Tune.Path != "" {
			_, err = tr.variable(ctx, p.Tune.Path)
		}
		if err != nil && len(s.sections) > 1 {
			return nil, fmt.Errorf("%s: %w (--game keeps to one game)", tr.Name, err)
		} else if err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Study) trials() (all []*trial) {
	for _, sec := range s.sections {
		all = append(all, sec.trials...)
	}
	return all
}

func (sec *section) play(ctx context.Context, p *progress) error {
	if sec.plan.Target > 0 {
		return sec.tune(ctx, p)
	}
	for _, tr := range sec.trials {
		if err := tr.play(ctx, sec.plan.Runs, p); err != nil {
			return err
		}
	}
	return nil
}

// progress tells how far all of a study's trials have got, as one count.
type progress struct {
	tell        func(done, total int) // may be nil
	done, total int                   // the total may be a guess
}

// update takes how many runs the present trial has added to those that are done.
func (p *progress) update(more int) {
	if p.tell != nil {
		p.tell(min(p.done+more, p.total-1), p.total)
	}
}

func (p *progress) finish() {
	if p.tell != nil {
		p.tell(p.total, p.total)
	}
}

// Failure returns the first run that hit an error, or nil. A plan's runs are
// numbered on from one trial to the next, as [Replay] takes them.
func (s *Study) Failure() *sim.Failure {
	for i, tr := range s.trials() {
		if f := tr.Failure; f != nil {
			return &sim.Failure{Run: i*s.plan.Runs + f.Run, Err: f.Err}
		}
	}
	return nil
}

// Replay writes one of a plan's runs to a new save, and reports how it ended.
func Replay(ctx context.Context, t Table, p Plan, run int, path string) ([]engine.Report, error) {
	if p.Target > 0 {
		return nil, errors.New("the runs of a search have no numbers; name the dice with vary, in place of the target")
	}
	s, err := newStudy(ctx, t, p)
	if err != nil {
		return nil, err
	}
	trials := s.trials()
	if last := len(trials) * p.Runs; run > last {
		return nil, fmt.Errorf("there is no run %d, as the last is %d; ask for more runs", run, last)
	}
	tr := trials[(run-1)/p.Runs]
	steps, failure := sim.Replay(ctx, tr.start, tr.config, (run-1)%p.Runs+1)
	if ctx.Err() != nil || steps == nil {
		return nil, errors.Join(failure, context.Cause(ctx))
	}
	if err := save.Write(path, t.Header, slices.Concat(t.Steps(), steps)); err != nil {
		return nil, err
	}
	reports := []engine.Report{report(engine.InfoReport, "Wrote run %d to %s, as steps %d to %d.", run, path, len(t.Steps())+1, len(t.Steps())+len(steps))}
	for _, r := range steps[len(steps)-1].Reports {
		if r.Kind == engine.OutcomeReport {
			reports = append(reports, report(engine.InfoReport, "%s", r.Text))
		}
	}
	if failure != nil {
		reports = append(reports, report(engine.InfoReport, "The move after the last fails: %v", failure))
	}
	return append(reports, report(engine.TipReport, "Open it with peril play --save %s. There, log all lists the steps, undo to STEP goes back, and redo steps forward.", path)), nil
}
