// Package engine is a game as its host sees it: [New] makes a [Game], and
// [Game.Run] gives it one command line at a time.
//
// The game's rules come from a [Rules]. Package rules is the other side: one
// running command, as the rules see it.
package engine

import (
	"context"

	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
)

// A Game is one table's state and the rules that it is played by. It takes one
// call at a time.
type Game struct {
	Inspector

	model   *model.Model
	rules   Rules
	referee Referee
	options Options
}

// Options are what a game is started with.
type Options struct {
	Seed uint64

	// Settings are laid over those of each scene as it starts.
	Settings []Assignment

	// Remembered are settings from an earlier day. They go under Settings, and one
	// that a scene's game does not have is passed over.
	Remembered []Assignment

	// Variants are laid over the fields of whatever is added: by the full id of its
	// definition, or by the name that it is given.
	Variants map[string][]Assignment

	// Answers replace the suggestions of triggers that ask.
	Answers map[TriggerID]string

	// KeepRuntime has Run use the last command's Lua state again. That is faster,
	// but lets a faulty pack carry hidden state from one command to the next.
	KeepRuntime bool
}

// An Assignment is a path and a value, both as typed.
type Assignment struct{ Path, Value string }

// A TriggerID is the full id of a scene, and the name of one of its triggers.
type TriggerID struct{ Scene, Name string }

// New returns a game that has no scene yet. With nil for rules, it can only apply
// and revert steps, and give its state.
func New(rules Rules, options Options) *Game {
	return newGame(state.NewWorld(options.Seed), rules, options)
}

func newGame(w *state.World, rules Rules, options Options) *Game {
	if rules == nil {
		none := func(string, string) (*content.Content, error) { return new(content.Content), nil }
		return &Game{model: model.New(w, none), options: options}
	}
	m := model.New(w, rules.Content)
	referee := rules.Referee(m, options)
	return &Game{Inspector: referee, model: m, rules: rules, referee: referee, options: options}
}

// Clone returns a second game that stands where g does, with other options. Its
// dice go on as g's would, whatever their Seed.
func (g *Game) Clone(options Options) *Game { return newGame(g.World().Clone(), g.rules, options) }

// Options returns what the game was started with.
func (g *Game) Options() Options { return g.options }

// World returns the game's state. Only commands should change it.
func (g *Game) World() *state.World { return g.model.World }

// Model returns the state with what the packs declare about it. It is valid
// until the game next changes.
func (g *Game) Model() *model.Model {
	g.model.Refresh()
	return g.model
}

// Close releases the running rules. The game can still be used.
func (g *Game) Close() { g.referee.Close() }

// UseRules puts other rules in force, unless the present scene cannot be played
// by them.
func (g *Game) UseRules(ctx context.Context, rules Rules) error {
	next := newGame(g.World().Clone(), rules, g.options)
	if _, err := next.Try(ctx, Input{}); err != nil {
		return err
	}
	if err := next.model.Missing; err != nil {
		next.Close()
		return err
	}
	g.Close()
	*g = *next
	return nil
}

// Apply makes a recorded step again, unless it does not follow from the state.
func (g *Game) Apply(s *Step) error {
	if err := g.World().Apply(s.Changes); err != nil {
		return err
	}
	g.World().Random = s.After
	return nil
}

// Revert takes back a step, which must be the last one made or applied.
func (g *Game) Revert(s *Step) {
	g.World().Revert(s.Changes)
	g.World().Random = s.Before
}
