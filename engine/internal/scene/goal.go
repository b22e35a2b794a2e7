package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

func goalCanBe(m *model.Model, outcome string) bool {
	outcomes, changed := m.Scene().Get(model.GoalField).(state.List)
	return !changed || slices.Contains(outcomes, state.Value(state.Text(outcome)))
}

func dropGoal(r *rules.Run, outcome string) {
	set(r, model.GoalField, slices.DeleteFunc(model.WholeGoal(), func(v state.Value) bool {
		return v.String() == outcome || !goalCanBe(r.Model, v.String())
	}))
}

// goalOf returns as much of the scene's goal as is in force.
func goalOf(m *model.Model) (goal content.Goal) {
	if scene := m.SceneDef(); scene != nil {
		goal = scene.Goal
	}
	if !goalCanBe(m, content.Won) {
		goal.Text, goal.Rounds, goal.Defeat = "", 0, nil
	}
	if !goalCanBe(m, content.Lost) {
		goal.Text, goal.Protect = "", nil
	}
	return goal
}

func heldOut() rules.Ending {
	return rules.Ending{Outcome: content.Won, Reason: "The party has held out.", ByGoal: true}
}

// holdOut ends the scene if the round that is over was the goal's last.
func (d Director) holdOut(r *rules.Run) (over bool, err error) {
	if rounds := goalOf(r.Model).Rounds; rounds == 0 || r.Model.Round() < rounds {
		return false, nil
	}
	// The round may have been lost after all.
	if over, err = d.Settle(r); over || err != nil || goalOf(r.Model).Rounds == 0 {
		return over, err
	}
	r.Pending.Ending = cmp.Or(r.Pending.Ending, heldOut())
	return d.Settle(r)
}

// byGoal returns the ending that the goal calls for, if any.
func byGoal(m *model.Model) rules.Ending {
	if scene := m.SceneDef(); scene == nil || !hasGoal(scene) {
		return rules.Ending{}
	}
	goal := goalOf(m)
	stands := func(name string) bool {
		return fallen(m, name, state.Out, state.Defeated) == nil || slices.ContainsFunc(m.Meant(name), model.IsActive)
	}
	if goal.Defeat != nil && !slices.ContainsFunc(goal.Defeat, stands) {
		return rules.Ending{Outcome: content.Won, Reason: "The goal is met.", ByGoal: true}
	}
	for _, name := range goal.Protect {
		if e := fallen(m, name, state.Out, state.Defeated); e != nil {
			return rules.Ending{Outcome: content.Lost, Reason: e.Name() + " has fallen.", ByGoal: true}
		}
	}
	if goal.Rounds > 0 && m.Round() > goal.Rounds {
		return heldOut()
	}
	return rules.Ending{}
}

// fallen returns one who is meant by name and has one of the statuses, or nil.
func fallen(m *model.Model, name string, statuses ...string) *state.Entity {
	has := func(e *state.Entity) bool { return slices.Contains(statuses, e.Status()) }
	if !slices.ContainsFunc(m.World.Cast(), has) {
		return nil
	}
	meant := m.Meant(name)
	if i := slices.IndexFunc(meant, has); i >= 0 {
		return meant[i]
	}
	return nil
}

// ReportGoal tells the table what it must do, if the scene has a goal.
func ReportGoal(r *rules.Run) {
	if r.Quiet() {
		return
	}
	goal := goalOf(r.Model)
	var ways, parts []string
	if goal.Defeat != nil {
		ways = append(ways, "beat "+words.List("and", namesNow(r.Model, goal.Defeat)))
	}
	if goal.Rounds > 0 {
		ways = append(ways, fmt.Sprintf("hold out until round %d is over", goal.Rounds))
	}
	if text := strings.Join(ways, ", or "); text != "" {
		parts = append(parts, strings.ToUpper(text[:1])+text[1:]+".")
	}
	if goal.Protect != nil {
		parts = append(parts, "Keep "+words.List("and", namesNow(r.Model, goal.Protect))+" standing.")
	}
	if text := cmp.Or(goal.Text, strings.Join(parts, " ")); text != "" {
		r.Report(engine.Report{Kind: engine.ItemReport, Title: "Goal", New: text})
	}
}

// namesNow returns a goal's names, with the new one for anyone who has been renamed.
func namesNow(m *model.Model, written []string) []string {
	names := slices.Clone(written)
	for i, name := range names {
		if _, notKind := m.KindsOf(name, ""); notKind == nil {
			continue
		}
		if meant := m.Meant(name); len(meant) == 1 && words.Match(name, meant, (*state.Entity).Name) == nil {
			names[i] = meant[0].Name()
		}
	}
	return names
}

// hasGoal reports whether a scene says how it is won or lost.
func hasGoal(scene *content.Scene) bool {
	return scene.Goal.Rounds > 0 || scene.Goal.Defeat != nil || scene.Goal.Protect != nil
}
