package scene

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
)

func isEnding(outcome string) bool {
	return outcome == content.Won || outcome == content.Lost || outcome == content.Over
}

// End is the end command.
func End(r *rules.Run, l line.Line) error {
	args, err := r.StoryArguments(l, 1, 1)
	if err != nil {
		return err
	}
	if outcome := strings.ToLower(args[0]); outcome != "later" {
		return Director{}.End(r, outcome, l.Fiction)
	}
	if r.Typed() {
		return errors.New("end later is for a trigger, when the scene is about to end; undo takes an ending back, and set scene.goal none drops the goal")
	}
	if end := foreseen(r); end.ByGoal {
		dropGoal(r, end.Outcome)
	}
	r.Pending.Ending, r.Pending.Judge = rules.Ending{}, false
	if l.Fiction != "" {
		r.Report(engine.Report{Kind: engine.SayReport, Text: l.Fiction})
	}
	return nil
}

// foreseen returns how the scene would end now: as it was told to, or by its goal.
func foreseen(r *rules.Run) rules.Ending {
	if r.Pending.Ending.Outcome != "" {
		return r.Pending.Ending
	}
	return byGoal(r.Model)
}

// verdict is foreseen, with the game's own judgement to fall back on.
func verdict(r *rules.Run) (rules.Ending, error) {
	end := foreseen(r)
	if end.Outcome != "" || !r.Pending.Judge {
		return end, nil
	}
	e, err := r.Events.Core(rules.JudgeEvent, nil, nil)
	if _, cancelled := e.Cancelled(); !cancelled {
		end.Outcome, _ = e.Text("outcome")
		end.Reason, _ = e.Text("reason")
	}
	switch {
	case end.Outcome == content.Won && (goalOf(r.Model).Rounds > 0 || goalOf(r.Model).Defeat != nil):
		r.Reportf(engine.TipReport, "The goal is not met yet. Play on, or type end won if it no longer can be.")
		fallthrough
	case end.Outcome == "":
		end, r.Pending.Judge = rules.Ending{}, false
	case !isEnding(end.Outcome):
		err = fmt.Errorf("a judge hook gave the outcome %q; use won, lost or over", end.Outcome)
	}
	return end, err
}

func conclude(r *rules.Run, end rules.Ending) error {
	r.Pending.Ending, r.Pending.Judge = rules.Ending{}, false
	fields := state.Map{{Key: "outcome", Value: state.Text(end.Outcome)}, {Key: "reason", Value: state.Text(end.Reason)}}
	_, err := r.Events.Core(rules.SceneEndEvent, fields, func() error {
		set(r, model.OutcomeField, state.Text(end.Outcome))
		if r.Tally != nil {
			r.Tally.Reason = end.Reason
		}
		r.Report(engine.Report{Kind: engine.OutcomeReport, Title: end.Outcome, New: end.Reason,
			Text: strings.TrimSpace("The scene is " + end.Outcome + ". " + end.Reason)})
		pointOnward(r, end.Outcome)
		return nil
	})
	return err
}

// pointOnward names the scene that follows an outcome, unless one has been chosen.
func pointOnward(r *rules.Run, outcome string) {
	m := r.Model
	if scene := m.SceneDef(); scene != nil && scene.Next[outcome] != "" && m.Scene().Get(model.NextField) == nil {
		next := scene.Next[outcome]
		if found, _ := m.NextScene(content.Short(next)); found != nil && found.ID() == next {
			next = found.Short
		}
		set(r, model.NextField, state.Text(next))
	}
	switch {
	case r.Quiet():
	case m.Scene().Get(model.NextField) != nil:
		r.Reportf(engine.TipReport, "The story goes on: type continue.")
	case isLedTo(m):
		r.Reportf(engine.InfoReport, "That is the end of the adventure.")
		r.Reportf(engine.TipReport, "To read it as a story, quit and run peril export. To keep the party, type party FILE.")
	}
}

// isLedTo reports whether another scene names the present one as its next.
func isLedTo(m *model.Model) bool {
	id := m.Scene().Text(model.IDField)
	return slices.ContainsFunc(m.Content.Scenes.All(), func(other *content.Scene) bool {
		return other.ID() != id && slices.Contains(slices.Collect(maps.Values(other.Next)), id)
	})
}
