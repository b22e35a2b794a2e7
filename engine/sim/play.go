package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/model"
	"peril/engine/state"
)

// A run that reaches any of these limits is unfinished.
const (
	MaxRounds = 100 // of one scene
	MaxScenes = 100
	maxMoves  = 5000 // in one scene
)

// A table is a game that bots can play: a simulation, or a [recording].
type table interface {
	Model() *model.Model
	Run(context.Context, engine.Input) error
	Play(ctx context.Context, bots []string) error
}

// A playedScene is how one scene of a run ended.
type playedScene struct {
	id, outcome, reason string
	rounds, fallen      int
	triggers            map[string]int
	interlude           bool // it had no winner and no opposition, so it decides nothing
}

// playRun plays from where t stands to the end of the scene or adventure. It
// returns the scenes played, or none if the run is unfinished. The tally must be
// t's own, if it has one.
func (c Config) playRun(ctx context.Context, t table, tally *engine.Tally) (scenes []playedScene, err error) {
	for len(scenes) < MaxScenes {
		if err := c.playScene(ctx, t); err != nil || t.Model().Outcome() == content.Playing {
			return nil, err
		}
		scenes = append(scenes, c.closeScene(t.Model(), tally))
		if !c.Adventure || !goesOn(t.Model(), scenes) {
			return scenes, nil
		}
		if err := t.Run(ctx, engine.Input{Line: "continue"}); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// playScene plays until the scene ends, the bots give up or a limit is reached.
func (c Config) playScene(ctx context.Context, t table) error {
	m := t.Model()
	first := m.Round()
	for moves, round := 0, first; m.Outcome() == content.Playing && round < first+MaxRounds && moves < maxMoves; moves++ {
		err := t.Play(ctx, c.Bots)
		stuck := errors.Is(err, engine.ErrNoMove)
		switch round = m.Round(); {
		case err != nil && !stuck:
			return err
		case (stuck || round > first) && waitsForGM(m):
			if err := t.Run(ctx, engine.Input{Line: "end over"}); err != nil {
				return err
			}
		case stuck:
			return nil
		}
	}
	return nil
}

// waitsForGM reports whether the scene is an interlude that only the GM would end:
// it leads on with no winner, and has no opposition now or due in a later round.
func waitsForGM(m *model.Model) bool {
	scene := m.SceneDef()
	if scene == nil || scene.Next[content.Over] == "" || scene.Goal.Rounds > 0 || m.Outcome() != content.Playing {
		return false
	}
	return !hasOpposition(m) && !slices.ContainsFunc(scene.When, func(t *content.Trigger) bool { return t.Round > m.Round() })
}

func hasOpposition(m *model.Model) bool {
	return slices.ContainsFunc(m.World.Cast(), func(e *state.Entity) bool { return model.IsActive(e) && !m.IsPlayed(e) })
}

// closeScene describes the scene that has just ended, and takes its triggers out
// of the tally.
func (c Config) closeScene(m *model.Model, tally *engine.Tally) playedScene {
	s := playedScene{id: m.Scene().Text(model.IDField), outcome: m.Outcome(), reason: tally.Reason, rounds: m.Round()}
	s.interlude = s.outcome == content.Over && !hasOpposition(m)
	if c.Adventure && s.outcome == content.Lost {
		s.reason = m.Scene().Text(state.NameField) + ": " + cmp.Or(s.reason, "lost")
	}
	for _, e := range m.Party() {
		if e.Status() == state.Out || e.Status() == state.Defeated {
			s.fallen++
		}
	}
	if len(tally.Triggers) > 0 {
		s.triggers = maps.Clone(tally.Triggers)
		clear(tally.Triggers)
	}
	return s
}

// goesOn reports whether another scene follows. A defeat that sends the party back
// to try again ends the run, or else every run would be won in the end.
func goesOn(m *model.Model, played []playedScene) bool {
	name := m.Scene().Text(model.NextField)
	if name == "" {
		return false
	}
	next, err := m.NextScene(name)
	if err != nil {
		return true // for continue to say what is wrong
	}
	return m.Outcome() != content.Lost || !slices.ContainsFunc(played, func(s playedScene) bool { return s.id == next.ID() })
}

// A recording is a real game that keeps the steps that it is given.
type recording struct {
	*engine.Game
	steps []*engine.Step
}

func (r *recording) Run(ctx context.Context, in engine.Input) error {
	return r.keep(r.Game.Run(ctx, in))
}

func (r *recording) Play(ctx context.Context, bots []string) error {
	return r.keep(r.Game.Play(ctx, bots))
}

func (r *recording) keep(result *engine.Result, err error) error {
	if err == nil && result.Step != nil {
		r.steps = append(r.steps, result.Step)
	}
	return err
}

// Replay returns one run as steps that follow start, and the error that ended
// it, if one did.
func Replay(ctx context.Context, start *engine.Game, c Config, run int) ([]*engine.Step, error) {
	r := &recording{Game: start.Clone(start.Options())}
	defer r.Close()
	lines := []string{fmt.Sprint("seed ", c.seed(run))}
	if c.Opening != nil {
		lines = slices.Concat([]string{fmt.Sprint("seed ", c.seed(-c.openedAs(ctx, start, run)))}, c.Opening, lines)
	}
	for _, line := range lines {
		if err := r.Run(ctx, engine.Input{Line: line}); err != nil {
			return nil, err
		}
	}
	_, err := c.playRun(ctx, r, new(engine.Tally))
	return r.steps, err
}

// openedAs returns the run whose opening a run plays from: the first of its batch
// or, if the opening rolls dice, itself.
func (c Config) openedAs(ctx context.Context, start *engine.Game, run int) int {
	first := run - (run-c.Skip-1)%c.batchSize()
	s := start.Simulate()
	defer s.Close()
	if rolled, err := c.open(ctx, s, first); rolled || err != nil {
		return run
	}
	return first
}

// seed returns the seed of one run, counting from 1. The negative of that is
// for its opening.
func (c Config) seed(run int) uint64 {
	g := dice.NewGenerator(c.Seed)
	return g.Uint64() + uint64(run)
}

// open runs the opening for a run, with a clean tally, and reports whether it
// rolled dice.
func (c Config) open(ctx context.Context, s *engine.Simulation, run int) (rolled bool, err error) {
	s.Tally.Dice = 0
	clear(s.Tally.Traits)
	clear(s.Tally.Triggers)
	s.World().Random = dice.NewGenerator(c.seed(-run))
	for _, line := range c.Opening {
		if err := s.Run(ctx, engine.Input{Line: line}); err != nil {
			return false, err
		}
	}
	return s.Tally.Dice > 0, nil
}
