// Package scene runs a scene: it sets one up, counts its rounds, fires its
// triggers and settles its outcome.
package scene

import (
	"fmt"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
)

// Director implements [rules.Director].
type Director struct{}

func set(r *rules.Run, field string, v state.Value) { r.Model.World.Set(r.Model.Scene(), field, v) }

// NextRound implements [rules.Director].
func (d Director) NextRound(r *rules.Run) error {
	if err := r.Locked(); err != nil {
		return err
	}
	if over, err := d.holdOut(r); over || err != nil {
		return err
	}
	set(r, model.RoundField, state.Int(r.Model.Round()+1))
	rearm(r, func(t *content.Trigger) bool { return t.Every == content.EveryRound })
	return beginRound(r)
}

func beginRound(r *rules.Run) error {
	round := r.Model.Round()
	if !r.Quiet() {
		r.Report(engine.Report{Kind: engine.RoundReport, Text: fmt.Sprintf("Round %d", round), Value: round})
	}
	_, err := r.Events.Core(rules.RoundStartEvent, state.Map{{Key: model.RoundField, Value: state.Int(round)}}, nil)
	return err
}

// End implements [rules.Director].
func (Director) End(r *rules.Run, outcome, reason string) error {
	switch {
	case r.Locked() != nil:
		return r.Locked()
	case !isEnding(outcome):
		return fmt.Errorf("%q is not an outcome; use won, lost or over", outcome)
	case r.Model.Outcome() != content.Playing:
		return fmt.Errorf("the scene is already %s; undo takes that back", r.Model.Outcome())
	}
	r.Pending.Ending = rules.Ending{Outcome: outcome, Reason: reason}
	return nil
}

// Settle implements [rules.Director].
func (Director) Settle(r *rules.Run) (over bool, err error) {
	if err := r.Locked(); err != nil {
		return false, err
	}
	m := r.Model
	if scene := m.SceneDef(); !r.Pending.Judge && r.Pending.Ending.Outcome == "" && (scene == nil || scene.When == nil && !hasGoal(scene)) {
		return m.Outcome() != content.Playing, nil // nothing could have come due
	}
	err = r.AsPack(m.Scene().Text(model.PackField), func() error {
		for m.Outcome() == content.Playing && len(r.Pending.Firing) == 0 && !r.Call().Looked {
			t := dueTrigger(r, "")
			if t == nil {
				end, err := verdict(r)
				if err != nil || end.Outcome == "" {
					return err
				}
				if t = dueTrigger(r, end.Outcome); t == nil { // or else a twist, after which all is judged again
					return conclude(r, end)
				}
			}
			if err := fire(r, t); err != nil {
				return err
			}
		}
		return nil
	})
	return err == nil && m.Outcome() != content.Playing, err
}
