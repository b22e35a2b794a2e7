package engine

import (
	"context"

	"peril/engine/dice"
	"peril/engine/state"
)

// A Watch is what a fork notes in place of reports.
type Watch struct {
	Fired  map[string]int // how often each trait did something that is told, by name
	Reason string         // for the last outcome
}

// Fork returns a copy of g for playing unwatched, and fast: it builds no
// reports, and keeps the rules running until it is closed. It only reads g.
func (g *Game) Fork(seed uint64) *Game {
	fork := g.Copy(seed)
	fork.watch = &Watch{Fired: map[string]int{}}
	return fork
}

// Copy is like Fork, but the copy reports as any game does.
func (g *Game) Copy(seed uint64) *Game {
	c := newGame(g.world.Clone(), g.rules, g.options)
	c.world.Random, c.options.Reuse = dice.NewGenerator(seed), true
	return c
}

// Watch returns what a fork has noted. The caller may clear it.
func (g *Game) Watch() *Watch { return g.watch }

// notice counts something that the table would be told of.
func (g *Game) notice() {
	if !g.tx.looking && !g.tx.hushed {
		g.tx.noticed++
	}
}

// Try runs a line by the suggestions, lets read look at the result, and takes it
// back. Only the generator moves on, so that the next try differs.
func (g *Game) Try(ctx context.Context, line string, read func([]state.Change)) error {
	seed := g.world.Random.Uint64()
	_, err := g.look(ctx, Input{}, func() error {
		start := g.world.Mark()
		g.world.Random = dice.NewGenerator(seed)
		_, err := g.perform(line)
		if err == nil {
			read(g.world.Since(start))
		}
		return err
	})
	return err
}

// Spent reports whether a fork's last command ran out of its budget or its context.
func (g *Game) Spent() bool { return g.runtime != nil && g.runtime.Spent() }
