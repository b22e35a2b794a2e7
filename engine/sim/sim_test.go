package sim_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"peril/engine"
	"peril/engine/model"
	"peril/engine/sim"
	"peril/scripting"
)

var baseline = []string{"baseline"}

func start(tb testing.TB, line string, packs ...string) *engine.Game {
	tb.Helper()
	rules, _, err := scripting.Load(scripting.Options{Packs: packs})
	if err != nil {
		tb.Fatal(err)
	}
	g := engine.New(rules, engine.Options{Seed: 1})
	if _, err := g.Run(tb.Context(), engine.Input{Line: line}); err != nil {
		tb.Fatal(err)
	}
	return g
}

// homebrew writes a single-file pack with that Lua and TOML, and returns its path.
func homebrew(t *testing.T, lua string, toml ...string) string {
	dir := t.TempDir()
	for name, text := range map[string]string{"mine.toml": `needs = ["danger-patrol"]` + strings.Join(toml, ""), "mine.lua": lua} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "mine.toml")
}

func simulate(tb testing.TB, g *engine.Game, c sim.Config) *sim.Result {
	tb.Helper()
	r, err := sim.Run(tb.Context(), g, c)
	if err != nil {
		tb.Fatal(err)
	}
	if r.Failure != nil {
		tb.Fatalf("run %d: %v", r.Failure.Run, r.Failure.Err)
	}
	return r
}

func TestBaselineWinsAsOftenAsBareLua(t *testing.T) {
	r := simulate(t, start(t, "scene raid", "testdata/raid.toml"), sim.Config{Runs: 4000, Seed: 1, Bots: baseline})
	if p, low, high := r.WinRate(); low > 0.834 || high < 0.834 || r.Won+r.Lost != 4000 {
		t.Errorf("won %.3f (%.3f to %.3f) of %d finished runs, want 0.834 of 4000", p, low, high, r.Won+r.Lost)
	}
}

func TestThoughtfulBeatsBaseline(t *testing.T) {
	r := simulate(t, start(t, "scene raid", "testdata/raid.toml"), sim.Config{Runs: 400, Seed: 1})
	if _, low, _ := r.WinRate(); low < 0.86 {
		t.Errorf("the default bot wins as little as %.3f", low)
	}
}

func TestJobsDoNotChangeTheResult(t *testing.T) {
	g := start(t, "scene danger-patrol against=forest-fire")
	before := g.World().Clone()
	one := simulate(t, g, sim.Config{Runs: 450, Jobs: 1, Seed: 7})
	if diff := cmp.Diff(one, simulate(t, g, sim.Config{Runs: 450, Jobs: 3, Seed: 7})); diff != "" {
		t.Error(diff)
	}
	if !g.World().Equal(before) {
		t.Error("simulating changed the game")
	}
	if one.Fired["Spreading the Flame"] == 0 || one.Fired["Stress"] == 0 {
		t.Errorf("traits fired: %v", one.Fired)
	}
}

func TestReplayIsTheRunThatWasCounted(t *testing.T) {
	g := start(t, "")
	c := sim.Config{Runs: 30, Seed: 3, Bots: []string{"ruthless"}, Opening: []string{"scene danger-patrol against=black-death"}}
	won, rounds := 0, map[int]int{}
	for run := 1; run <= c.Runs; run++ {
		steps, err := sim.Replay(t.Context(), g, c, run)
		if err != nil {
			t.Fatal(err)
		}
		twin := g.Clone(g.Options())
		for _, step := range steps {
			if err := twin.Apply(step); err != nil {
				t.Fatal(err)
			}
		}
		if rounds[twin.Model().Round()]++; twin.Model().Outcome() == "won" {
			won++
		}
	}
	if r := simulate(t, g, c); r.Won != won || !cmp.Equal(r.Rounds, rounds) {
		t.Errorf("simulated %d wins in rounds %v, but replayed %d in %v", r.Won, r.Rounds, won, rounds)
	}
}

func TestFailedAndUnfinishedRunsAreCountedApart(t *testing.T) {
	g := start(t, "scene tutorial", homebrew(t, `
		peril.rule "bug" { on = { move = function(_, e) if e.hits == 9 then error "nine" end end } }
		peril.bot "idle" { move = function() end }`))
	c := sim.Config{Runs: 60, Seed: 1}
	r, err := sim.Run(t.Context(), g, c)
	if err != nil || r.Failed == 0 || r.Won == 0 || r.Won+r.Lost+r.Failed != 60 {
		t.Fatalf("got %+v, %v", r, err)
	}
	if _, err := sim.Replay(t.Context(), g, c, r.Failure.Run); err == nil || !strings.Contains(err.Error(), `mine.lua:2: rule "bug"`) {
		t.Errorf("replaying the failed run gave %v", err)
	}
	if r := simulate(t, g, sim.Config{Runs: 5, Bots: []string{"idle"}}); r.Unfinished != 5 {
		t.Errorf("a bot with no move left %d of 5 runs unfinished", r.Unfinished)
	}
}

func TestARunawayEndsTheSimulation(t *testing.T) {
	g := start(t, "scene tutorial", homebrew(t, `peril.rule "bug" { on = { move = function() while true do end end } }`))
	if _, err := sim.Run(t.Context(), g, sim.Config{Runs: 1e6}); err == nil || !strings.Contains(err.Error(), `mine.lua:1: rule "bug"`) {
		t.Errorf("got %v, want the place of the loop", err)
	}
}

func TestCancellingKeepsWhatHasRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := sim.Run(ctx, start(t, "scene tutorial"), sim.Config{Runs: 1e6, Jobs: 1, Bots: baseline, Progress: func(int) { cancel() }})
	if err != nil || !errors.Is(r.Interrupted, context.Canceled) || r.Runs != 500 || r.Failed != 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestHintsCanBeTyped(t *testing.T) {
	g := start(t, "scene danger-patrol against=forest-fire")
	for g.Model().Outcome() == "playing" {
		line, err := g.Hint(t.Context(), nil)
		if err == nil {
			_, err = g.Run(t.Context(), engine.Input{Line: line})
		}
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func TestRunsInInstalmentsAreTheSameRuns(t *testing.T) {
	g := start(t, "")
	c := sim.Config{Runs: 60, Seed: 2, Opening: []string{"scene danger-patrol against=forest-fire"}}
	whole := simulate(t, g, c)
	c.Runs = 30
	parts := simulate(t, g, c)
	c.Skip = 30
	parts.Add(simulate(t, g, c))
	if diff := cmp.Diff(whole, parts); diff != "" {
		t.Error(diff)
	}
}

func TestAnInterruptionNamesTheRunThatWasStuck(t *testing.T) {
	g := start(t, "scene tutorial", homebrew(t, `peril.rule "bug" { on = { move = function() while true do end end } }`))
	full := errors.New("the heap is full")
	ctx := &failingContext{Context: t.Context(), cause: full, patience: 20_000}
	r, err := sim.Run(ctx, g, sim.Config{Runs: 1e6, Jobs: 1})
	if err != nil || !errors.Is(r.Interrupted, full) || !strings.Contains(r.Interrupted.Error(), `mine.lua:1: rule "bug"`) {
		t.Errorf("got %+v, %v; want the cause, at the place of the loop", r, err)
	}
}

// A failingContext ends once it has been asked often enough whether it has.
type failingContext struct {
	context.Context
	cause    error
	patience int64
	asked    atomic.Int64
}

func (c *failingContext) Err() error {
	if c.asked.Add(1) > c.patience {
		return c.cause
	}
	return nil
}

// faultyRules are rules whose referee panics when bots play.
type faultyRules struct{ engine.Rules }

type faultyReferee struct{ engine.Referee }

func (r faultyRules) Referee(m *model.Model, o engine.Options) engine.Referee {
	return faultyReferee{r.Rules.Referee(m, o)}
}

func (faultyReferee) Play(context.Context, []string, *engine.Tally) (*engine.Result, error) {
	panic("a bug in the engine")
}

func TestAPanicInAJobBecomesAnError(t *testing.T) {
	rules, _, err := scripting.Load(scripting.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g := engine.New(faultyRules{rules}, engine.Options{})
	_, err = sim.Run(t.Context(), g, sim.Config{Runs: 1e6, Jobs: 2, Opening: []string{"scene tutorial"}})
	if err == nil || !strings.Contains(err.Error(), "a bug in the engine") || !strings.Contains(err.Error(), "faultyReferee.Play") {
		t.Errorf("got %v, want the panic and its stack", err)
	}
}
