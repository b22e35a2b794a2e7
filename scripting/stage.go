package scripting

import (
	"context"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/state"
)

// The cues are commands by which a stage gets to run Go within a transaction. No
// pack can declare a command with such a name.
const (
	partyCue = "(party)"
	setupCue = "(setup)"
	trialCue = "(trial)"
)

// A stage is a scene with its party, setup and triggers left out, so that they
// can be run one line at a time. It is the [engine.Rules] of its own game.
type stage struct {
	*Rules
	*runtime
	scene *content.Scene
	acts  map[string]func(*stage) // by cue
}

// onStage starts a scene and, where its party and setup lines would run, calls
// the two functions.
func (r *Rules) onStage(ctx context.Context, scene *content.Scene, traits state.Map, party, setup func(*stage)) (*stage, error) {
	bare := *scene
	bare.Party, bare.Setup, bare.When, bare.Traits = []content.Line{{Text: partyCue}}, []content.Line{{Text: setupCue}}, nil, traits
	bare.Empty = false // so that the game musters a party
	s := &stage{Rules: r, scene: &bare, acts: map[string]func(*stage){partyCue: party, setupCue: setup}}
	_, err := engine.New(s, engine.Options{Seed: 1}).Run(ctx, engine.Input{Line: "scene " + scene.ID()})
	return s, err
}

// try calls f within a command, and takes back whatever it did.
func (s *stage) try(ctx context.Context, f func()) error {
	s.acts[trialCue] = func(*stage) { f() }
	_, err := s.game.Look(ctx, trialCue)
	return err
}

func (s *stage) Content(game, scenePack string) (*content.Content, error) {
	whole, err := s.Rules.Content(game, scenePack)
	if err != nil {
		return nil, err
	}
	c := *whole
	c.Scenes = content.Index[*content.Scene]{}
	c.Scenes.Add(s.scene)
	for _, scene := range whole.Scenes.All() {
		c.Scenes.Add(scene)
	}
	return &c, nil
}

func (s *stage) Start(ctx context.Context, g *engine.Game, book *engine.Rulebook) (engine.Runtime, error) {
	started, err := s.Rules.Start(ctx, g, book)
	if err != nil {
		return nil, err
	}
	s.runtime = started.(*runtime)
	for _, cue := range []string{partyCue, setupCue, trialCue} {
		run := func() state.Map { s.acts[cue](s); return nil }
		if err := book.AddCommand(&engine.Command{Name: cue, Looks: true, Run: run}, nil); err != nil {
			return nil, err
		}
	}
	return started, nil
}
