// Package sim has bots play a scene or an adventure many times, by the rules that
// people play.
package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
)

// A Config says what to simulate.
type Config struct {
	Runs      int
	Skip      int // how many runs have been played already; these are numbered on from there
	Jobs      int // 0 for every core
	Seed      uint64
	Bots      []string       // for either side; a side with none gets its default
	Adventure bool           // go on to each scene that follows, with the same party
	Progress  func(done int) // may be nil; called by one goroutine at a time

	// Opening lines set the scene up. They run once for each batch or, if they
	// roll dice, for each run, so that no one board stands for them all.
	Opening []string
}

// batchSize returns how many runs share a Lua state: enough to be worth starting
// it, and few enough to share out. It does not depend on Jobs, so not even a pack
// with hidden state can make the result do so.
func (c Config) batchSize() int { return min(max(c.Runs/8, 25), 500) }

// Run plays on from start, which it does not change. If ctx ends, it returns the
// runs that had ended. It fails if the rules use up a command's budget, since each
// run that did so would cost as much as thousands.
func Run(ctx context.Context, start *engine.Game, c Config) (*Result, error) {
	all, size := batch{Result: newResult()}, c.batchSize()
	if c.Skip == 0 { // or else the first runs were checked
		var err error
		if all.Bots, err = Check(ctx, start, c); err != nil {
			return nil, err
		}
	}
	// Lua makes much garbage over a tiny live heap. Memory that is never touched
	// costs nothing, and has the collector run far less often.
	ballast := make([]byte, 56<<20)
	defer runtime.KeepAlive(ballast)

	var taken atomic.Int64
	var mu sync.Mutex
	var wg sync.WaitGroup
	for range min(cmp.Or(c.Jobs, runtime.GOMAXPROCS(0)), c.Runs/size+1) {
		wg.Go(func() {
			// Left alone, a job moves to another core every few milliseconds, and starts with a cold cache.
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			for ctx.Err() == nil {
				before := int(taken.Add(int64(size))) - size
				if before >= c.Runs {
					return
				}
				b := c.playBatch(ctx, start, c.Skip+before+1, c.Skip+min(before+size, c.Runs))
				mu.Lock()
				if all.merge(b); all.fatal != nil {
					taken.Store(int64(c.Runs))
				}
				if c.Progress != nil {
					c.Progress(all.Runs)
				}
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	if all.fatal != nil {
		return nil, all.fatal.Err
	}
	if all.Runs < c.Runs {
		all.Interrupted = cmp.Or(all.Interrupted, context.Cause(ctx))
	}
	return all.Result, nil
}

// Check returns the names of the bots that would play, if anything can be played.
func Check(ctx context.Context, start *engine.Game, c Config) (bots []string, err error) {
	s := start.Simulate()
	defer s.Close()
	if _, err := c.open(ctx, s, 1); err != nil {
		return nil, err
	}
	bots, err = s.Bots(ctx, c.Bots)
	if outcome := s.Model().Outcome(); err == nil && outcome != content.Playing && !(c.Adventure && goesOn(s.Model(), nil)) {
		err = fmt.Errorf("the scene is already %s, so there is nothing to simulate", outcome)
	}
	return bots, err
}

// A batch is what came of some runs that shared a Lua state.
type batch struct {
	*Result
	fatal *Failure  // what ends the whole simulation
	since time.Time // when the run that was interrupted had begun
}

func (b *batch) merge(other batch) {
	b.Add(other.Result)
	b.fatal = earlier(b.fatal, other.fatal)
	// A full heap stops every job. The one to blame has been at its run the longest.
	if other.Interrupted != nil && (b.Interrupted == nil || other.since.Before(b.since)) {
		b.Interrupted, b.since = other.Interrupted, other.since
	}
}

func (c Config) playBatch(ctx context.Context, start *engine.Game, first, last int) (b batch) {
	b.Result = newResult()
	defer func() { // a panic on this goroutine would skip the caller's cleaning up
		if thrown := recover(); thrown != nil {
			b.fatal = &Failure{first + b.Runs, fmt.Errorf("panic: %v\n%s", thrown, debug.Stack())}
		}
	}()
	s := start.Simulate()
	defer s.Close()
	w := s.World()
	unopened := w.Mark()
	rolled, openErr := c.open(ctx, s, first)
	opened, traits, triggers := w.Mark(), maps.Clone(s.Tally.Traits), maps.Clone(s.Tally.Triggers)
	for run := first; run <= last; run++ {
		began := time.Now()
		if rolled || openErr != nil {
			w.Rewind(unopened)
			_, openErr = c.open(ctx, s, run)
		} else {
			w.Rewind(opened)
			restore(s.Tally.Traits, traits)
			restore(s.Tally.Triggers, triggers)
		}
		w.Random = dice.NewGenerator(c.seed(run))
		var scenes []playedScene
		err := openErr
		if err == nil {
			scenes, err = c.playRun(ctx, s, &s.Tally)
		}
		if ctx.Err() != nil {
			if errors.Is(err, context.Cause(ctx)) {
				b.Interrupted, b.since = err, began
			}
			break
		}
		switch {
		case err != nil && s.Tally.Spent:
			b.fatal = &Failure{run, err}
			return b
		case err != nil:
			b.Failed++
			b.Failure = earlier(b.Failure, &Failure{run, err})
		case scenes == nil:
			b.Unfinished++
		default:
			b.countFinished(scenes, s.Tally.Traits)
		}
		b.Runs++
	}
	for name := range s.Tally.Carried {
		if _, acted := b.Fired[name]; !acted {
			b.Fired[name] = 0
		}
	}
	return b
}

func restore(counts, saved map[string]int) {
	clear(counts)
	maps.Copy(counts, saved)
}
