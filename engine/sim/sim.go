// Package sim has bots play a scene many times, by the rules that people play.
package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/model"
	"peril/engine/state"
)

// A run that reaches either limit is unfinished.
const (
	MaxRounds = 100
	maxMoves  = 5000
)

// A Config says what to simulate.
type Config struct {
	Runs     int
	Jobs     int // 0 for every core
	Seed     uint64
	Bots     []string       // for either side; a side with none gets its default
	Progress func(done int) // may be nil; called by one goroutine at a time

	// Opening lines set the scene up. They run once for each batch or, if they
	// roll dice, for each run, so that no one board stands for them all.
	Opening []string
}

// batch returns how many runs share a Lua state: enough to be worth starting it,
// and few enough to share out. It does not depend on Jobs, so not even a pack
// with hidden state can make the result do so.
func (c Config) batch() int { return min(max(c.Runs/8, 25), 500) }

// seed returns the seed of one run, counting from 1. The negative of that is
// for its opening.
func (c Config) seed(run int) uint64 {
	g := dice.NewGenerator(c.Seed)
	return g.Uint64() + uint64(run)
}

// open runs the opening for a run, and reports whether it rolled dice.
func (c Config) open(ctx context.Context, s *engine.Simulation, run int) (rolled bool, err error) {
	s.Tally.Dice, s.World().Random = 0, dice.NewGenerator(c.seed(-run))
	for _, line := range c.Opening {
		if err := s.Run(ctx, engine.Input{Line: line}); err != nil {
			return false, err
		}
	}
	return s.Tally.Dice > 0, nil
}

// Run plays on from start, which it does not change, to the end of the scene.
// If ctx is cancelled it returns the runs that had ended. It fails if the rules
// run away, since each run that did so would cost as much as thousands.
func Run(ctx context.Context, start *engine.Game, c Config) (*Result, error) {
	bots, err := c.check(ctx, start)
	if err != nil {
		return nil, err
	}
	// Lua makes much garbage over a tiny live heap. Memory that is never touched
	// costs nothing, and has the collector run far less often.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)
	total, batch := newResult(), c.batch()
	total.Bots = bots
	var taken atomic.Int64
	var runaway *Failure
	var mu sync.Mutex
	var wg sync.WaitGroup
	for range min(cmp.Or(c.Jobs, runtime.GOMAXPROCS(0)), c.Runs/batch+1) {
		wg.Go(func() {
			for ctx.Err() == nil {
				first := int(taken.Add(int64(batch))) - batch + 1
				if first > c.Runs {
					return
				}
				part, stopped := c.runBatch(ctx, start, first, min(first+batch-1, c.Runs))
				mu.Lock()
				if runaway = earlier(runaway, stopped); runaway != nil {
					taken.Store(int64(c.Runs))
				}
				if total.add(part); c.Progress != nil {
					c.Progress(total.Runs)
				}
				mu.Unlock()
			}
		})
	}
	if wg.Wait(); runaway != nil {
		return nil, runaway.Err
	}
	total.Interrupted = total.Runs < c.Runs
	return total, nil
}

// check returns the names of the bots that will play, if anything can be played.
func (c Config) check(ctx context.Context, start *engine.Game) ([]string, error) {
	g := start.Simulate()
	defer g.Close()
	if _, err := c.open(ctx, g, 1); err != nil {
		return nil, err
	}
	bots, err := g.Bots(ctx, c.Bots)
	if outcome := g.Model().Outcome(); err == nil && outcome != content.Playing {
		err = fmt.Errorf("the scene is already %s, so there is nothing to simulate", outcome)
	}
	return bots, err
}

func (c Config) runBatch(ctx context.Context, start *engine.Game, first, last int) (r *Result, runaway *Failure) {
	defer func() { // a panic on this goroutine would skip the caller's cleaning up
		if thrown := recover(); thrown != nil {
			r, runaway = newResult(), &Failure{first, fmt.Errorf("panic: %v\n%s", thrown, debug.Stack())}
		}
	}()
	g := start.Simulate()
	defer g.Close()
	r, w := newResult(), g.World()
	unopened := w.Mark()
	rolled, err := c.open(ctx, g, first)
	opened := w.Mark()
	for run := first; run <= last; run++ {
		if rolled || err != nil {
			w.Rewind(unopened)
			_, err = c.open(ctx, g, run)
			opened = w.Mark()
		}
		w.Rewind(opened)
		w.Random = dice.NewGenerator(c.seed(run))
		clear(g.Tally.Traits)
		clear(g.Tally.Triggers)
		failure := err
		if failure == nil {
			failure = playOut(g.Model(), func() error { return g.Play(ctx, c.Bots) })
		}
		if ctx.Err() != nil {
			break
		}
		if failure != nil && g.Tally.Spent {
			return r, &Failure{run, failure}
		}
		r.count(run, g, failure)
	}
	return r, nil
}

// playOut plays until the scene ends, the bots give up or a limit is reached.
func playOut(m *model.Model, move func() error) error {
	last := m.Round() + MaxRounds
	for moves := 0; m.Outcome() == content.Playing && m.Round() < last && moves < maxMoves; moves++ {
		if err := move(); errors.Is(err, engine.ErrNoMove) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Replay returns one run as steps that follow start, and the error that ended
// it, if one did.
func Replay(ctx context.Context, start *engine.Game, c Config, run int) (steps []*engine.Step, err error) {
	opening := (run-1)/c.batch()*c.batch() + 1
	trial := start.Simulate()
	defer trial.Close()
	if rolled, err := c.open(ctx, trial, opening); rolled || err != nil {
		opening = run
	}
	g := start.Clone(start.Options())
	defer g.Close()
	keep := func(result *engine.Result, err error) error {
		if err == nil && result.Step != nil {
			steps = append(steps, result.Step)
		}
		return err
	}
	lines := []string{fmt.Sprint("seed ", c.seed(run))}
	if c.Opening != nil {
		lines = slices.Concat([]string{fmt.Sprint("seed ", c.seed(-opening))}, c.Opening, lines)
	}
	for _, line := range lines {
		if err := keep(g.Run(ctx, engine.Input{Line: line})); err != nil {
			return nil, err
		}
	}
	err = playOut(g.Model(), func() error { return keep(g.Play(ctx, c.Bots)) })
	return steps, err
}

func fallen(m *model.Model) (n int) {
	for _, e := range m.Party() {
		if e.Status() == state.Out || e.Status() == state.Defeated {
			n++
		}
	}
	return n
}
