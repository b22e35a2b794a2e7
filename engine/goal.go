package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// wholeGoal is where scene.goal starts. That field lists the outcomes that the
// goal can still bring about.
func wholeGoal() state.List { return state.List{state.Text(content.Won), state.Text(content.Lost)} }

func (g *Game) goalCanBe(outcome string) bool {
	outcomes, changed := g.Scene().Get(goalField).(state.List)
	return !changed || slices.Contains(outcomes, state.Value(state.Text(outcome)))
}

func (g *Game) dropGoal(outcome string) {
	g.setScene(goalField, slices.DeleteFunc(wholeGoal(), func(v state.Value) bool {
		return v.String() == outcome || !g.goalCanBe(v.String())
	}))
}

// goal returns as much of the scene's goal as is in force.
func (g *Game) goal() (goal content.Goal) {
	if scene := g.SceneDef(); scene != nil {
		goal = scene.Goal
	}
	if !g.goalCanBe(content.Won) {
		goal.Text, goal.Rounds, goal.Defeat = "", 0, nil
	}
	if !g.goalCanBe(content.Lost) {
		goal.Text, goal.Protect = "", nil
	}
	return goal
}

func heldOut() ending { return ending{content.Won, "The party has held out.", true} }

// holdOut ends the scene if the round that is over was the goal's last.
func (g *Game) holdOut() (over bool, err error) {
	if rounds := g.goal().Rounds; rounds == 0 || g.Round() < rounds {
		return false, nil
	}
	// The round may have been lost after all.
	if over, err = g.Settle(); over || err != nil || g.goal().Rounds == 0 {
		return over, err
	}
	g.tx.ending = cmp.Or(g.tx.ending, heldOut())
	return g.Settle()
}

// byGoal returns the ending that the goal calls for, if any.
func (g *Game) byGoal() ending {
	if scene := g.SceneDef(); scene == nil || scene.Goal.Rounds == 0 && scene.Goal.Defeat == nil && scene.Goal.Protect == nil {
		return ending{}
	}
	goal := g.goal()
	stands := func(name string) bool {
		meant := g.meant(name)
		return len(meant) == 0 || slices.ContainsFunc(meant, isActive)
	}
	if goal.Defeat != nil && !slices.ContainsFunc(goal.Defeat, stands) {
		return ending{content.Won, "The goal is met.", true}
	}
	for _, name := range goal.Protect {
		if e := g.fallen(name, state.Out, state.Defeated); e != nil {
			return ending{content.Lost, e.Name() + " has fallen.", true}
		}
	}
	if goal.Rounds > 0 && g.Round() > goal.Rounds {
		return heldOut()
	}
	return ending{}
}

// meant returns those whom a goal or a trigger means by a name: all of that kind,
// or else all that a command line could mean, or else all from that definition.
func (g *Game) meant(name string) []*state.Entity {
	cast := g.world.Cast()
	having := func(field string) (found []*state.Entity) {
		for _, e := range cast {
			if words.Same(content.Short(e.Text(field)), content.Short(name)) {
				found = append(found, e)
			}
		}
		return found
	}
	if found := having(state.KindField); found != nil {
		return found
	}
	if found := words.Match(name, cast, (*state.Entity).Name); found != nil {
		return found
	}
	return having(state.FromField)
}

// awaiting names the goal and the waiting triggers that mean e.
func (g *Game) awaiting(e *state.Entity) (found []string) {
	means := func(name string) bool { return name != "" && slices.Contains(g.meant(name), e) }
	if goal := g.goal(); slices.ContainsFunc(slices.Concat(goal.Defeat, goal.Protect), means) {
		found = append(found, "goal")
	}
	for _, t := range g.triggers() {
		if s, _ := g.locate(t.Value); g.fateOf(t) == nil && (means(t.Defeated) || means(t.Out) || s.entity == e) {
			found = append(found, "trigger "+t.Name)
		}
	}
	return found
}

// fallen returns one who is meant by name and has one of the statuses, or nil.
func (g *Game) fallen(name string, statuses ...string) *state.Entity {
	has := func(e *state.Entity) bool { return slices.Contains(statuses, e.Status()) }
	if !slices.ContainsFunc(g.world.Cast(), has) {
		return nil
	}
	meant := g.meant(name)
	if i := slices.IndexFunc(meant, has); i >= 0 {
		return meant[i]
	}
	return nil
}

func (g *Game) reportGoal() {
	goal := g.goal()
	var ways, parts []string
	if goal.Defeat != nil {
		ways = append(ways, "beat "+words.List("and", goal.Defeat))
	}
	if goal.Rounds > 0 {
		ways = append(ways, fmt.Sprintf("hold out until round %d is over", goal.Rounds))
	}
	if text := strings.Join(ways, ", or "); text != "" {
		parts = append(parts, strings.ToUpper(text[:1])+text[1:]+".")
	}
	if goal.Protect != nil {
		parts = append(parts, "Keep "+words.List("and", goal.Protect)+" standing.")
	}
	if text := cmp.Or(goal.Text, strings.Join(parts, " ")); text != "" {
		g.item("Goal", text)
	}
}
