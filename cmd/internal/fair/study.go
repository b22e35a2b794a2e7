package fair

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/save"
	"peril/engine/sim"
	"peril/engine/words"
)

const (
	// DefaultRuns is enough to know a win rate to about 3 points.
	DefaultRuns = 1000
	// DefaultSeed makes asking twice give one answer.
	DefaultSeed = ownSeed

	maxRuns       = 100_000_000
	maxVariations = 100
)

// A Plan says how to simulate.
type Plan struct {
	Subjects []Subject
	Runs     int // of each subject and variation
	Jobs     int // 0 for every core
	Seed     uint64
	Bots     []string
	Vary     []Variation
	Target   float64 // if not 0, the win rate for which to seek starting dice

	// Progress, if set, is told how far the runs have got. Its last call has
	// done equal to total, however they end.
	Progress func(done, total int)
}

// ParseRuns reads a number of runs.
func ParseRuns(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > maxRuns {
		return 0, fmt.Errorf("give a whole number from 1 to %d", maxRuns)
	}
	return n, nil
}

// ParseTarget reads a win rate as 70%, 70 or 0.7.
func ParseTarget(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	p, err := strconv.ParseFloat(number, 64)
	if isPercent || p > 1 {
		p /= 100
	}
	if err != nil || !(0 < p && p < 1) {
		return 0, errors.New("give a win rate between 0% and 100%, such as 70%")
	}
	return p, nil
}

// A Study is what came of a plan.
type Study struct {
	plan        Plan
	parts       []*part
	interrupted bool
}

// A part is the trials of one subject.
type part struct {
	*stage
	trials   []*trial
	proposal *trial // the nearest to the target
	beyond   bool   // no dice reach the target
}

// Simulate carries a plan out. If ctx ends first, the study has the runs so far.
func Simulate(ctx context.Context, t Table, p Plan) (*Study, error) {
	s, err := prepare(ctx, t, p)
	if err != nil {
		return nil, err
	}
	m := &meter{tell: p.Progress, total: len(s.trials()) * p.Runs}
	defer m.finish()
	if p.Target > 0 {
		m.total = len(s.parts) * searchRuns(p.Runs)
	}
	for _, part := range s.parts {
		if p.Target > 0 {
			err = part.search(ctx, t, p, m)
		} else {
			err = m.play(ctx, part.trials...)
		}
		if err != nil && ctx.Err() == nil {
			return nil, err
		}
		part.trials = slices.DeleteFunc(part.trials, func(tr *trial) bool { return tr.Result == nil || tr.Runs == 0 })
	}
	if s.parts = slices.DeleteFunc(s.parts, func(p *part) bool { return len(p.trials) == 0 }); len(s.parts) == 0 {
		return nil, context.Cause(ctx)
	}
	s.interrupted = ctx.Err() != nil
	return s, nil
}

// prepare makes every trial ready, so that a slip in the last is found at once.
func prepare(ctx context.Context, t Table, p Plan) (*Study, error) {
	if p.Target > 0 && p.Vary != nil {
		return nil, errors.New("a target does its own varying; give it or vary, not both")
	}
	changes, err := combine(p.Vary)
	if err != nil {
		return nil, err
	}
	s := &Study{plan: p}
	for _, subject := range p.Subjects {
		st, err := t.stage(ctx, subject)
		if err != nil {
			return nil, err
		}
		s.parts = append(s.parts, &part{stage: st, trials: st.trials(t, changes...)})
	}
	for _, tr := range s.trials() {
		if err := tr.prepare(ctx, t, p); err != nil && len(s.parts) > 1 {
			return nil, fmt.Errorf("%s: %w (--game keeps to one game)", tr.Name, err)
		} else if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// combine returns every way to take one value from each variation.
func combine(variations []Variation) ([][]engine.Assignment, error) {
	all := [][]engine.Assignment{nil}
	for i, v := range variations {
		if slices.ContainsFunc(variations[:i], func(other Variation) bool { return words.Same(other.Path, v.Path) }) {
			return nil, fmt.Errorf("%s is varied twice; give all its values in one list", v.Path)
		}
		if n := len(all) * len(v.Values); n > maxVariations {
			return nil, fmt.Errorf("that makes %d variations, and the limit is %d", n, maxVariations)
		}
		var longer [][]engine.Assignment
		for _, changes := range all {
			for _, value := range v.Values {
				longer = append(longer, append(slices.Clip(changes), engine.Assignment{Path: v.Path, Value: value}))
			}
		}
		all = longer
	}
	return all, nil
}

func (s *Study) trials() (all []*trial) {
	for _, p := range s.parts {
		all = append(all, p.trials...)
	}
	return all
}

// A meter plays trials, and tells the progress of them all as one.
type meter struct {
	tell        func(done, total int)
	done, total int // the total may be a guess
}

func (m *meter) play(ctx context.Context, trials ...*trial) (err error) {
	for _, tr := range trials {
		config := tr.config
		if m.tell != nil {
			config.Progress = func(done int) { m.tell(min(m.done+done, m.total-1), m.total) }
		}
		if tr.Result, err = sim.Run(ctx, tr.start, config); err != nil || tr.Interrupted {
			return errors.Join(err, context.Cause(ctx))
		}
		m.done += tr.Runs
	}
	return nil
}

func (m *meter) finish() {
	if m.tell != nil {
		m.tell(m.total, m.total)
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
	s, err := prepare(ctx, t, p)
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
