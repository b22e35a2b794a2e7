package check

import (
	"context"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/referee"
	"peril/engine/rules"
	"peril/engine/state"
)

// A stage is a scene with its party, setup and triggers left out, so that they
// can be run one line at a time.
type stage struct {
	run     *rules.Run // the command that is running
	referee *referee.Referee
}

// startStage starts a scene and, where its party and setup lines would run, calls
// the two functions.
func startStage(ctx context.Context, r engine.Rules, scene *content.Scene, traits state.Map, party, setup func(*stage)) (*stage, error) {
	bare := *scene
	bare.When, bare.Traits = nil, traits
	source := func(game, scenePack string) (*content.Content, error) {
		whole, err := r.Content(game, scenePack)
		if err != nil {
			return nil, err
		}
		c := *whole
		c.Scenes = content.Index[*content.Scene]{}
		c.Scenes.Add(&bare)
		for _, scene := range whole.Scenes.All() {
			c.Scenes.Add(scene)
		}
		return &c, nil
	}
	s := &stage{referee: r.Referee(model.New(state.NewWorld(1), source), engine.Options{}).(*referee.Referee)}
	err := s.referee.Stage(ctx, &bare, s.calling(party), s.calling(setup))
	return s, err
}

func (s *stage) calling(f func(*stage)) func(*rules.Run) {
	return func(run *rules.Run) {
		s.run = run
		f(s)
	}
}

// Declarations returns what the packs declare in a scene.
func Declarations(ctx context.Context, r engine.Rules, scene *content.Scene) (*rules.Book, error) {
	s, err := startStage(ctx, r, scene, nil, noLines, noLines)
	if err != nil {
		return nil, err
	}
	return s.run.Book, s.run.Book.DeclareRest()
}

func noLines(*stage) {}

// withParty returns a scene as one for which the game adds a party, if its lines
// add none. An empty scene otherwise starts with nobody.
func withParty(scene *content.Scene) *content.Scene {
	filled := *scene
	filled.Empty = false
	return &filled
}

// try calls f within a command, and takes back whatever it did.
func (s *stage) try(ctx context.Context, f func()) error {
	return s.referee.Inspect(ctx, engine.Input{}, func(run *rules.Run) error {
		s.calling(func(*stage) { f() })(run)
		return nil
	})
}
