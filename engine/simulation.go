package engine

import (
	"context"

	"peril/engine/model"
	"peril/engine/state"
)

// A Tally is what a simulation counts in place of reports. Its caller may clear it.
type Tally struct {
	Traits   map[string]int  // how often each did something, by name
	Triggers map[string]int  // how often each fired, by name
	Carried  map[string]bool // the names of the traits that could have acted; may be nil
	Dice     int             // how many have been rolled
	Reason   string          // for the last outcome
	Spent    bool            // the last command ran out of its budget or its context
}

// A Simulation is a copy of a game that is played fast, and never shown. It keeps
// no steps and one Lua state, and its world can rewind to any earlier mark.
type Simulation struct {
	Inspector
	Tally Tally
	game  *Game
}

// Simulate returns a simulation that starts where g stands. It only reads g.
func (g *Game) Simulate() *Simulation {
	twin := g.Clone(g.options)
	tally := Tally{Traits: map[string]int{}, Triggers: map[string]int{}, Carried: map[string]bool{}}
	return &Simulation{Inspector: twin.referee, game: twin, Tally: tally}
}

// World is [Game.World].
func (s *Simulation) World() *state.World { return s.game.World() }

// Model is [Game.Model].
func (s *Simulation) Model() *model.Model { return s.game.Model() }

// Close is [Game.Close].
func (s *Simulation) Close() { s.game.Close() }

// Run is [Game.Run].
func (s *Simulation) Run(ctx context.Context, in Input) error {
	start := s.game.World().Mark()
	_, err := s.game.referee.Perform(ctx, in, &s.Tally)
	if err != nil {
		s.game.World().Rewind(start)
	}
	return err
}

// Play is [Game.Play].
func (s *Simulation) Play(ctx context.Context, bots []string) error {
	start := s.game.World().Mark()
	_, err := s.game.referee.Play(ctx, bots, &s.Tally)
	if err != nil {
		s.game.World().Rewind(start)
	}
	return err
}
