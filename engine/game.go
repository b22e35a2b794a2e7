// Package engine runs a game whose rules it does not know. It supplies command
// lines, transactions, questions, events, traits and scenes; a [Rules] supplies
// the rest.
//
// A front end needs only [New], [Game.Run] and [Game.Look]. Most other methods
// are for the rules to call while a command is running.
package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/state"
)

// A Game is one table's state and the rules that it is played by. It is not
// safe for concurrent use.
type Game struct {
	world   *state.World
	rules   Rules
	options Options

	content *content.Content
	loaded  [2]string // the game and the scene's pack that content is for
	missing error     // why the packs cannot give that content, if they cannot
	scene   state.Fields
	last    state.Fields

	sceneDef  *content.Scene         // found when it is first wanted
	looked    map[string]state.Value // settings, likewise
	settings  state.Map              // that the running rules were started under
	unsettled bool                   // they may have changed since

	runtime Runtime
	book    *Rulebook
	tx      *transaction // nil between commands
	spare   *transaction
	watch   *Watch // set in a fork, which builds no reports
}

// Options are what a game is started with.
type Options struct {
	Seed uint64

	// Settings, as typed, are laid over those of each scene as it starts.
	Settings []Assignment

	// Variants are laid over the fields of whatever is added from a definition,
	// by its full id.
	Variants map[string][]Assignment

	// Reuse keeps the rules running from one command to the next, which is
	// faster but lets a faulty pack carry hidden state. Without it, they are
	// kept only for looks, such as [Game.Status], until the next command.
	Reuse bool
}

// An Assignment is a path and a value, both as typed.
type Assignment struct{ Path, Value string }

// New returns a game that has no scene yet.
func New(rules Rules, options Options) *Game {
	return newGame(state.NewWorld(options.Seed), rules, options)
}

func newGame(w *state.World, rules Rules, options Options) *Game {
	g := &Game{world: w, rules: rules, options: options}
	w.Written = func(e *state.Entity, field string, v state.Value) {
		if e.ID == state.RulesID || e.ID == state.SceneID && field == idField {
			g.unsettled, g.sceneDef, g.looked = true, nil, nil
		}
		if g.runtime != nil {
			g.runtime.Changed(e, field, v)
			g.book.carry(v)
		}
	}
	return g
}

// World returns the game's state. Only commands should change it.
func (g *Game) World() *state.World { return g.world }

// Close releases the running rules. The game can still be used.
func (g *Game) Close() {
	if g.runtime != nil {
		g.runtime.Close()
		g.runtime, g.book = nil, nil
	}
}

// An Input is one command and the means to answer what it asks.
type Input struct {
	Line     string
	Faces    dice.Faces // of real dice, for the first rolls
	Asker    Asker      // nil in a script, which takes each suggestion
	Auto     Side       // whose suggestions are taken without asking
	RealDice Side       // whose faces are asked for
	Trace    bool       // report each event and hook

	// Commit, if set, has the last word on a step: an error rolls it back.
	Commit func(*Step) error
}

// A Side is some of those at the table.
type Side int

// The sides.
const (
	Nobody  Side = 0
	GM      Side = 1
	Players Side = 2
	All          = GM | Players
)

// A Result is what a command came to.
type Result struct {
	Reports []Report   // those that no prompt has shown already
	Faces   dice.Faces // those still waiting
	Step    *Step      // nil if the command only looked
}

// Run runs one command line. It commits whole, or fails and changes nothing.
// A failure has no result, unless it was traced: then that holds the trace.
func (g *Game) Run(ctx context.Context, in Input) (*Result, error) {
	if !g.options.Reuse {
		g.Close()
	}
	var result, failed *Result
	err := g.transact(ctx, in, func(tx *transaction) error {
		start := g.world.Mark()
		step := &Step{Line: in.Line, Before: g.world.Random}
		looked, err := g.perform(in.Line)
		if err == nil && len(tx.rolled) > 0 && !tx.Faces.Empty() {
			err = fmt.Errorf("the entered dice %s were not rolled; enter only the dice that the command rolls, which were %s", tx.Faces, poolOf(tx.rolled))
		}
		if err != nil {
			if tx.justAnswered && errors.As(err, new(*Refusal)) {
				err = &RefusedAnswer{err}
			}
			if in.Trace {
				trace := slices.DeleteFunc(tx.reports[tx.shown:], func(r Report) bool { return r.Kind != TraceReport })
				failed = &Result{Reports: trace, Faces: in.Faces}
			}
			return err
		}
		result = &Result{Reports: tx.reports[tx.shown:], Faces: tx.Faces}
		if looked {
			g.world.Rewind(start)
			return nil
		}
		result.Step = step
		step.record(tx, g.world.Since(start), g.world.Random)
		if in.Commit != nil {
			return in.Commit(step)
		}
		return nil
	})
	if err != nil {
		return failed, err
	}
	return result, nil
}

// Look runs a line for what it reports, and takes back whatever it did. Unlike
// Run, it may be called while a prompt is waiting.
func (g *Game) Look(ctx context.Context, line string) ([]Report, error) {
	return g.look(ctx, Input{}, func() error {
		_, err := g.perform(line)
		return err
	})
}

// Status returns the game's line or two on whose turn it is.
func (g *Game) Status(ctx context.Context) ([]Report, error) {
	return g.look(ctx, Input{}, func() error {
		return g.runtime.Protect(func() error { return g.emitCore(statusEvent, nil, nil) })
	})
}

func (g *Game) look(ctx context.Context, in Input, f func() error) (reports []Report, err error) {
	err = g.transact(ctx, in, func(tx *transaction) error {
		defer g.world.Rewind(g.world.Mark())
		err := f()
		reports = tx.reports
		return err
	})
	return reports, err
}

// transact runs f with the rules ready, and rolls the world back if it fails.
func (g *Game) transact(ctx context.Context, in Input, f func(*transaction) error) (err error) {
	outer, start := g.tx, g.world.Mark()
	g.tx = g.newTransaction(ctx, in)
	done := false
	defer func() {
		if !done {
			g.world.Rewind(start)
		}
		if g.tx = outer; outer == nil {
			if g.watch == nil { // a fork keeps its changes, to go back over them
				g.world.Commit()
			}
			if !done && !g.options.Reuse { // it may have filled the heap
				g.Close()
			}
		}
	}()
	if outer == nil {
		if err := g.open(); err != nil {
			return err
		}
	}
	err = f(g.tx)
	done = err == nil
	return err
}

// open makes the content and the running rules those of the present scene.
// If the packs cannot give them, the game can still be looked at.
func (g *Game) open() error {
	// The rules may read settings as they load, so a change starts them afresh.
	if g.Content(); g.unsettled && g.Outcome() != "" {
		if g.unsettled = false; !state.Equal(g.settings, g.settingsNow()) {
			g.Close()
		}
	}
	if g.runtime == nil {
		err := g.startRules()
		if err != nil && g.content.Game != nil && g.tx.ctx.Err() == nil {
			g.fallBack(err)
			err = g.startRules()
		}
		if err != nil {
			return err
		}
	}
	g.runtime.Refill(g.tx.ctx)
	return nil
}

// settingsNow returns all that the settings depend on, beside the content.
func (g *Game) settingsNow() state.Map {
	return append(g.world.Entity(state.RulesID).Snapshot(), state.Pair{Value: state.Text(g.Scene().Text(idField))})
}

func (g *Game) startRules() (err error) {
	g.book, g.settings, g.unsettled = newRulebook(), g.settingsNow(), false
	if g.runtime, err = g.rules.Start(g.tx.ctx, g, g.book); err != nil {
		g.runtime, g.book = nil, nil
		return err
	}
	for _, id := range g.Carried() {
		g.book.carryTrait(id)
	}
	for _, c := range g.book.commands {
		c.Questions = g.book.withJoiners(c.Questions)
	}
	return nil
}

// Content returns what the packs offer to the present scene.
func (g *Game) Content() *content.Content {
	scene := g.Scene()
	want := [2]string{scene.Text(gameField), scene.Text(packField)}
	if g.watch != nil && g.runtime != nil && want[0] == "" {
		return g.content // a fork goes back before its scene only to start it again
	}
	if g.content == nil || want != g.loaded {
		g.Close()
		c, err := g.rules.Content(want[0], want[1])
		if g.loaded = want; err != nil {
			g.fallBack(err)
		} else {
			g.use(c, nil)
		}
	}
	return g.content
}

// fallBack leaves the game with no rules but the engine's own.
func (g *Game) fallBack(cause error) {
	var bare content.Content
	if c, err := g.rules.Content("", ""); err == nil {
		bare = *c
	}
	bare.Active = nil // the fault may lie in a pack that needs no game
	g.use(&bare, cause)
}

func (g *Game) use(c *content.Content, missing error) {
	g.content, g.missing, g.scene, g.last = c, missing, sceneFields(c), lastFields(c)
	g.sceneDef, g.looked = nil, nil
}

// UseRules puts other rules in force, unless the present scene cannot be played
// by them.
func (g *Game) UseRules(ctx context.Context, rules Rules) error {
	trial := newGame(g.world.Clone(), rules, g.options)
	defer trial.Close()
	if _, err := trial.look(ctx, Input{}, func() error { return trial.missing }); err != nil {
		return err
	}
	g.Close()
	g.rules, g.content = rules, nil
	return nil
}

// ErrCalledOff is an Asker's answer when the player abandons the command.
var ErrCalledOff = errors.New("called off; nothing has changed")

// A Refusal is an error that the rules raise on purpose, for the player to
// read, as opposed to a fault in a pack.
type Refusal struct{ Err error }

func (r *Refusal) Error() string { return r.Err.Error() }
func (r *Refusal) Unwrap() error { return r.Err }

// A RefusedAnswer is a [Refusal] that came straight after a person's answer, so
// that another answer may do.
type RefusedAnswer struct{ error }

func (r *RefusedAnswer) Unwrap() error { return r.error }
