package scripting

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
	*runtime // that of the command which is running
	referee  *referee.Referee
}

// onStage starts a scene and, where its party and setup lines would run, calls
// the two functions.
func (r *Rules) onStage(ctx context.Context, scene *content.Scene, traits state.Map, party, setup func(*stage)) (*stage, error) {
	bare := *scene
	bare.When, bare.Traits = nil, traits
	bare.Empty = false // so that the game musters a party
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
	s := &stage{referee: referee.New(model.New(state.NewWorld(1), source), r, engine.Options{}, r.reserved)}
	err := s.referee.Stage(ctx, &bare, s.calling(party), s.calling(setup))
	return s, err
}

func (s *stage) calling(f func(*stage)) func(*rules.Run) {
	return func(run *rules.Run) {
		s.runtime = run.Runtime.(*runtime)
		f(s)
	}
}

// try calls f within a command, and takes back whatever it did.
func (s *stage) try(ctx context.Context, f func()) error {
	return s.referee.Inspect(ctx, engine.Input{}, func(run *rules.Run) error {
		s.calling(func(*stage) { f() })(run)
		return nil
	})
}
