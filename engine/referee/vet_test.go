package referee_test

import (
	"errors"
	"testing"

	"peril/engine"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
	"peril/engine/state"
)

type test = enginetest.Case

func TestAnUnusedAnswer(t *testing.T) {
	const never = "this command never asks that"
	omen := func(q rules.Question) func(*enginetest.Runtime) {
		return func(rt *enginetest.Runtime) { rt.Share(enginetest.Question("omen", "int", q)) }
	}
	enginetest.Run(t,
		test{Name: "is legal if other dice would use it", Script: `
			dice d6=3
			strike bo rat prize=fame cost=bruise
			- prize is`},
		test{Name: "must still be one of the choices", Script: `
			dice d6=3
			strike bo rat prize=land
			! prize:`},
		test{Name: "is refused if the sheets rule it out", Script: `
			strike bo rat grip=low
			! grip: ` + never + `
			set bo.gear sword
			strike bo rat grip=low`},
		test{Name: "is refused if it is for someone who takes no part", Script: `
			dice d6=6
			strike bo rat ada.prize=fame
			! prize: ` + never},
		test{Name: "is refused by a command that rolls nothing", Script: `
			next prize=fame
			! prize: ` + never + `
			remove rat prize=fame
			! prize: ` + never},
		test{Name: "is refused by a command that only looks", Rules: func(rt *enginetest.Runtime) { rt.Echo("peer").Looks = true }, Script: `
			peer prize=fame
			! prize: ` + never},
		test{Name: "is legal if only a rare roll would use it", Rules: func(rt *enginetest.Runtime) {
			wish := rt.Share(enginetest.Question("wish", "text", rules.Question{Suggestion: state.Text("gold")}))
			rt.Command("pray", func() {
				rt.Must(rt.Run.Commands.RunLine("roll 4d20", enginetest.Pack, false))
				if total, _ := rt.Run.Fields.Locate("last.total"); total.Value == state.Int(80) {
					rt.Tell(wish, nil)
				}
			})
		}, Script: `
			pray wish=rain
			- wish is`},
		test{Name: "is always legal for a question of chance", Rules: omen(rules.Question{Chance: true}), Script: "next omen=1"},
		test{Name: "is refused with the question's own reason", Rules: omen(rules.Question{Unused: func() string { return "nobody here is a seer" }}), Script: `
			strike bo rat omen=1
			! omen: nobody here is a seer`},
		test{Name: "is refused for a player before any dice show", Script: `
			as bo strike bo rat grip=low
			! grip: ` + never + `
			- rolls
			as bo strike bo rat prize=land
			! prize:
			- rolls
			as bo strike bo rat prize=fame`},
	)
}

func TestSeatsAreDeniedByDefault(t *testing.T) {
	enginetest.Run(t,
		test{Name: "a player acts only for their own", Script: `
			as ada strike bo rat
			! Bo is not yours to play
			as ada next
			! next is the GM's to give
			as ada set ada.hp 5
			! set is the GM's to give
			as table strike ada rat
			! onlookers can only look
			as ada nxet
			! there is no command
			- next
			dice d6=4
			as ada strike
			> Ada rolls`},
		test{Name: "and answers only their own questions", Script: `
			as bo strike bo rat cost=bruise
			! cost is for the GM to decide
			as bo strike bo rat ada.prize=fame
			! prize is for Ada to decide
			dice d6=1
			as bo strike bo rat
			? cost stumble
			> cost for the GM`},
		test{Name: "a command must ask who acts", Rules: func(rt *enginetest.Runtime) {
			c := rt.Command("cheer", func() {}, enginetest.Question("who", "entity", rules.Question{}))
			c.Players, c.Actor = true, "who"
		}, Script: `
			as ada cheer
			! was not for one of your characters`},
	)
}

// Refusing a player after a roll would let them roll again.
func TestAPlayersDiceStand(t *testing.T) {
	enginetest.Run(t,
		test{Name: "with faces left over", Script: `
			dice d8=2
			as bo strike bo rat
			> Bo rolls
			> The dice stand`},
		test{Name: "with an answer that the roll has made illegal", Rules: func(rt *enginetest.Runtime) {
			spend := enginetest.Question("spend", "int", rules.Question{Suggestion: state.Int(0), Max: func(rules.Details) int { return rt.Run.Dice.Rolled[0].Face }})
			rt.Command("gamble", func() {
				rt.Must(rt.Run.Commands.RunLine("roll d1000", enginetest.Pack, false))
				rt.Tell(spend, nil)
			}, spend).Players = true
		}, Script: `
			as bo gamble spend=1001
			! 1001 is too high
			as bo gamble spend=1000
			> The dice stand, so spend takes its suggestion
			> spend is 0
			as bo gamble spend=1000
			? spend 1
			> 1000 is too high
			> spend is 1`},
	)
}

func TestARefusalAfterTheDiceNamesTheAnswerToAskAgain(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Rules: func(rt *enginetest.Runtime) {
		way := enginetest.Question("way", "text", rules.Question{Choices: enginetest.Choices("up", "down")})
		rt.Command("flee", func() {
			rt.Must(rt.Run.Commands.RunLine("roll d6", enginetest.Pack, false))
			if rt.Ask(way, nil) == state.Text("up") {
				rt.Must(engine.Refuse("the stair is gone"))
			}
		}, way).Players = true
	}})
	_, err := table.Run(t.Context(), engine.Input{Line: "flee up", Seat: table.Seat("bo")})
	if refused, ok := errors.AsType[*engine.RefusedAnswer](err); !ok || refused.Question != "way" || !refused.OnLine {
		t.Fatalf("got %#v, want the line's answer to way refused", err)
	}
	table.Input.AskAgain = map[string]string{"way": err.Error()}
	table.Play("as bo flee up\n? way down\n> the stair is gone")
}
