package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// An ending is an outcome that is about to be settled.
type ending struct{ outcome, reason string }

// End has the scene end with that outcome, once its triggers have had their say.
func (g *Game) End(outcome, reason string) error {
	switch {
	case g.tx.looking:
		return errLooking
	case outcome != content.Won && outcome != content.Lost:
		return fmt.Errorf("%q is not an outcome; use won or lost", outcome)
	case g.Outcome() != content.Playing:
		return fmt.Errorf("the scene is already %s; undo takes that back", g.Outcome())
	}
	g.tx.ending = ending{outcome, reason}
	return nil
}

func (g *Game) cmdEnd(rest string) error {
	args, reason, err := line.Words(rest)
	if err != nil {
		return err
	}
	if len(args) != 1 {
		return errUsage("end")
	}
	if outcome := strings.ToLower(args[0]); outcome != "later" {
		return g.End(outcome, reason)
	}
	g.tx.ending, g.tx.judge = ending{}, false
	g.setScene(goalField, state.Bool(false))
	if reason != "" {
		g.Report(Report{Kind: SayReport, Text: reason})
	}
	return nil
}

// Settle fires the triggers that are due and then, if the scene is over, settles
// its outcome. Every command ends with it, and the rules may call it sooner.
func (g *Game) Settle() (over bool, err error) {
	tx := g.tx
	if tx.looking {
		return false, errLooking
	}
	defer func(a actor) { tx.actor = a }(tx.actor)
	tx.actor = actor{pack: g.Scene().Text(packField)}
	for g.Outcome() == content.Playing && len(tx.firing) == 0 {
		var end ending
		t := g.dueTrigger("")
		if t == nil {
			if end, err = g.verdict(); err != nil || end.outcome == "" {
				return false, err
			}
			t = g.dueTrigger(end.outcome) // a twist, after which all is judged again
		}
		if t == nil {
			err = g.conclude(end)
			break
		}
		if err := g.fire(t); err != nil {
			return false, err
		}
	}
	return g.Outcome() != content.Playing, err
}

// verdict returns how the scene would end now: as it was told to, by its goal,
// or by the game's judgement.
func (g *Game) verdict() (ending, error) {
	if g.tx.ending.outcome != "" {
		return g.tx.ending, nil
	}
	goal := g.goal()
	if end := g.byGoal(goal); end.outcome != "" || !g.tx.judge {
		return end, nil
	}
	e, err := g.emitFor(judgeEvent, nil, nil)
	var end ending
	if e != nil && !e.cancelled {
		end = ending{e.Details.Text("outcome"), e.Details.Text("reason")}
	}
	switch {
	case end.outcome == "" || end.outcome == content.Won && (goal.Rounds > 0 || goal.Defeat != nil):
		end, g.tx.judge = ending{}, false
	case end.outcome != content.Won && end.outcome != content.Lost:
		err = fmt.Errorf("a judge hook gave the outcome %q; use won or lost", end.outcome)
	}
	return end, err
}

// goal returns as much of the scene's goal as is in force.
func (g *Game) goal() content.Goal {
	if scene := g.SceneDef(); scene != nil && g.Scene().Get(goalField) != state.Bool(false) {
		return scene.Goal
	}
	return content.Goal{}
}

func (g *Game) byGoal(goal content.Goal) ending {
	stands := func(name string) bool { return g.fallen(name, state.Out, state.Defeated) == nil }
	switch {
	case goal.Defeat != nil && !slices.ContainsFunc(goal.Defeat, stands):
		return ending{content.Won, "The goal is met."}
	case goal.Rounds > 0 && g.Round() > goal.Rounds:
		return ending{content.Won, "The party has held out."}
	}
	for _, name := range goal.Protect {
		if e := g.fallen(name, state.Out, state.Defeated); e != nil {
			return ending{content.Lost, e.Name() + " has fallen."}
		}
	}
	return ending{}
}

// fallen returns the entity of that name, or any of that kind, if it has one of
// the statuses.
func (g *Game) fallen(name string, statuses ...string) *state.Entity {
	has := func(e *state.Entity) bool { return slices.Contains(statuses, e.Status()) }
	if !slices.ContainsFunc(g.world.Cast(), has) {
		return nil
	}
	for _, e := range g.world.Cast() {
		if has(e) && words.Same(content.Short(e.Kind()), name) {
			return e
		}
	}
	if e, err := g.world.Named(name); err == nil && has(e) {
		return e
	}
	return nil
}

func (g *Game) reportGoal() {
	goal := g.goal()
	var parts []string
	if goal.Defeat != nil {
		parts = append(parts, "Beat "+words.List("and", goal.Defeat)+".")
	}
	if goal.Rounds > 0 {
		parts = append(parts, fmt.Sprintf("Hold out until round %d is over.", goal.Rounds))
	}
	if goal.Protect != nil {
		parts = append(parts, "Keep "+words.List("and", goal.Protect)+" standing.")
	}
	if text := cmp.Or(goal.Text, strings.Join(parts, " ")); text != "" {
		g.Report(Report{Kind: ItemReport, Title: "Goal", New: text})
	}
}

func (g *Game) conclude(end ending) error {
	g.tx.ending, g.tx.judge = ending{}, false
	fields := state.Map{{Key: "outcome", Value: state.Text(end.outcome)}, {Key: "reason", Value: state.Text(end.reason)}}
	return g.emitCore(sceneEndEvent, fields, func() error {
		g.setScene(outcomeField, state.Text(end.outcome))
		g.Report(Report{Kind: OutcomeReport, Title: end.outcome, Cause: "", New: end.reason,
			Text: strings.TrimSpace("The scene is " + end.outcome + ". " + end.reason)})
		if scene := g.SceneDef(); scene != nil && scene.Next[end.outcome] != "" && g.Scene().Get(nextField) == nil {
			g.setScene(nextField, state.Text(scene.Next[end.outcome]))
		}
		if g.Scene().Get(nextField) != nil {
			g.reportf(TipReport, "The story goes on: type continue.")
		}
		return nil
	})
}
