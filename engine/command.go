package engine

import (
	"context"
	"errors"
	"slices"

	"peril/engine/dice"
	"peril/engine/line"
)

// MaxNesting bounds how deep events, tables, command lines and scripts nest.
const MaxNesting = 32

// An Input is one command, who gives it, and the means to answer what it asks.
type Input struct {
	Line   string
	Parsed *line.Line // in place of Line, from a host that has cut it up already
	Seat   Seat
	Faces  dice.Faces // of real dice, for the first rolls
	Asker  Asker      // nil in a script, which takes each suggestion

	// Auto reports whether a seat takes its suggestions without being asked, and
	// RealDice whether it is asked for the faces of its dice. Nil means none does.
	Auto, RealDice func(Seat) bool

	// GMFaces are the GM's entered faces, for the GM's rolls in a player's command.
	GMFaces dice.Faces

	// Replay gives any die of the command a face, whoever rolls it. Unlike Faces, it
	// may have some left over.
	Replay dice.Faces

	Menus   bool // offer optional questions even if the line leaves nothing else open
	Confirm bool // ask before a step that the rules think may be a mistake
	Trace   bool // report each event and hook
	NoCode  bool // run no Lua but what the packs hold; so it always is for a player

	// AskAgain sets aside the line's answers to these questions, by id, and says
	// what was wrong with each.
	AskAgain map[string]string

	// BeforeDice, if set, is called before the first die is rolled, and Review just
	// before that if the command is a character's move. An error calls it off.
	BeforeDice, Review func() error

	// Commit, if set, has the last word on a step: an error rolls it back.
	Commit func(*Step) error
}

// A Result is what a command came to.
type Result struct {
	Reports []Report   // those that no prompt has shown already, for any audience
	Faces   dice.Faces // those still waiting
	GMFaces dice.Faces // likewise
	Step    *Step      // nil if the command only looked
}

// Run runs one command line. It commits whole, or fails and changes nothing.
// A failure has no result, unless it was traced: then that holds the trace.
func (g *Game) Run(ctx context.Context, in Input) (*Result, error) {
	if !g.options.KeepRuntime {
		g.Close()
	}
	return g.transact(in.Commit, func() (*Result, error) { return g.referee.Perform(ctx, in, nil) })
}

// Try runs a line for its result, and takes back whatever it did. Its dice are
// not the game's own, so it gives away no roll.
func (g *Game) Try(ctx context.Context, in Input) (*Result, error) {
	w := g.World()
	defer w.Rewind(w.Mark())
	w.Random = Scratch(w.Random)
	return g.referee.Perform(ctx, in, nil)
}

// Scratch returns a generator that depends on g, and tells nothing of g's rolls.
func Scratch(g dice.Generator) dice.Generator { return dice.NewGenerator(g.Uint64()) }

// Play has bots make one move, as Run would run it. A side for which none is
// named has its default bot.
func (g *Game) Play(ctx context.Context, bots []string) (*Result, error) {
	return g.transact(nil, func() (*Result, error) { return g.referee.Play(ctx, bots, nil) })
}

// transact keeps what perform changes as a step, or else takes it all back.
func (g *Game) transact(commit func(*Step) error, perform func() (*Result, error)) (*Result, error) {
	w := g.World()
	start, before, kept := w.Mark(), w.Random, false
	defer func() {
		if !kept {
			w.Rewind(start)
		}
		w.Commit()
	}()
	result, err := perform()
	if err != nil && !g.options.KeepRuntime && !errors.Is(err, ErrCalledOff) {
		g.Close() // it may have filled the heap
	}
	if err != nil || result.Step == nil {
		return result, err
	}
	result.Step.Changes, result.Step.Before, result.Step.After = slices.Clone(w.Since(start)), before, w.Random
	if commit != nil {
		if err := commit(result.Step); err != nil {
			return nil, err
		}
	}
	kept = true
	return result, nil
}
