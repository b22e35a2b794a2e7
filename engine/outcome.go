package engine

import (
	"errors"
	"fmt"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
)

// An ending is an outcome that is about to be settled.
type ending struct {
	outcome, reason string
	byGoal          bool
}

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
	g.tx.ending = ending{outcome: outcome, reason: reason}
	return nil
}

func (g *Game) cmdEnd(rest string) error {
	args, err := g.storyArguments("end", rest, 1, 1)
	if err != nil {
		return err
	}
	reason := g.tx.call.fiction
	if outcome := strings.ToLower(args[0]); outcome != "later" {
		return g.End(outcome, reason)
	}
	if g.typed() {
		return errors.New("end later is for a trigger, when the scene is about to end; undo takes an ending back, and set scene.goal none drops the goal")
	}
	if end := g.foreseen(); end.byGoal {
		g.dropGoal(end.outcome)
	}
	g.tx.ending, g.tx.judge = ending{}, false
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
	for g.Outcome() == content.Playing && len(tx.firing) == 0 && !tx.call.looked {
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

// foreseen returns how the scene would end now: as it was told to, or by its goal.
func (g *Game) foreseen() ending {
	if g.tx.ending.outcome != "" {
		return g.tx.ending
	}
	return g.byGoal()
}

// verdict is foreseen, with the game's own judgement to fall back on.
func (g *Game) verdict() (ending, error) {
	if end := g.foreseen(); end.outcome != "" || !g.tx.judge {
		return end, nil
	}
	e, err := g.emitFor(judgeEvent, nil, nil)
	var end ending
	if e != nil && !e.cancelled {
		end = ending{outcome: e.Details.Text("outcome"), reason: e.Details.Text("reason")}
	}
	switch goal := g.goal(); {
	case end.outcome == content.Won && (goal.Rounds > 0 || goal.Defeat != nil):
		g.reportf(TipReport, "The goal is not met yet. Play on, or type end won if it no longer can be.")
		fallthrough
	case end.outcome == "":
		end, g.tx.judge = ending{}, false
	case end.outcome != content.Won && end.outcome != content.Lost:
		err = fmt.Errorf("a judge hook gave the outcome %q; use won or lost", end.outcome)
	}
	return end, err
}

func (g *Game) conclude(end ending) error {
	g.tx.ending, g.tx.judge = ending{}, false
	fields := state.Map{{Key: "outcome", Value: state.Text(end.outcome)}, {Key: "reason", Value: state.Text(end.reason)}}
	return g.emitCore(sceneEndEvent, fields, func() error {
		g.setScene(outcomeField, state.Text(end.outcome))
		g.Report(Report{Kind: OutcomeReport, Title: end.outcome, New: end.reason,
			Text: strings.TrimSpace("The scene is " + end.outcome + ". " + end.reason)})
		g.pointOnward(end.outcome)
		return nil
	})
}
