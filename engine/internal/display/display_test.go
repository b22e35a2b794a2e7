package display_test

import (
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
)

type test = enginetest.Case

func TestBoard(t *testing.T) {
	enginetest.Run(t,
		test{Name: "by default it lists the cast", Script: `
			set rat.status defeated
			as table board
			> The Yard, round 1: won
			> Ada | knight | active
			> Rat | beast | defeated`},
		test{Name: "a game may draw its own", Rules: func(rt *enginetest.Runtime) {
			rt.Rule("map", "board", rules.Hooks{Default: enginetest.Hook(func(rules.Slot, *rules.Event) {
				rt.Run.Report(engine.Report{Kind: engine.BarReport, Title: "Gate", Value: 1, Max: 4})
			})})
		}, Script: `
			board
			> Gate: 1 of 4
			- Ada`},
	)
	enginetest.New(t, enginetest.Game{}, engine.Options{}).Play("board\n! there is no scene yet")
}

func TestShow(t *testing.T) {
	enginetest.Run(t,
		test{Name: "a sheet leaves out what is hidden", Script: `
			set ada.secret spy
			set ada.traits.armor true
			set ada.traits.armor.by 2
			show ada
			> Ada (knight)
			> Hp: 3
			> Gear: sword
			> Hits do 2 less.
			- spy`},
		test{Name: "a definition, and where it was written", Script: `
			show wolf
			> Wolf (beast)
			> Grey and lean.
			> Hp: 4
			show wolf files
			> hp | 4 | keep.toml:2
			show ada files
			> gear | sword | keep.toml:2`},
		test{Name: "a kind", Script: `
			show knight
			> A player's character.
			> hp | int | By default, 3.
			> Its keys are riding and lore.
			show chest
			> It is required.`},
		test{Name: "a table", Script: `
			show weather
			> d2 | sky | wind
			> 2 | rain | gusts`},
		test{Name: "a scene", Yard: content.Scene{About: "Mud.", When: []*content.Trigger{{Round: 2}}}, Script: `
			show yard
			> Mud.
			> Setup: add rat
			> Trigger 1: round 2`},
		test{Name: "a trait has no raw placeholder", Script: `
			show armor
			> Hits do 1 less.
			> by: int, 1 by default.
			> Written at: armor.go:1
			show armor source
			> the text of armor.go`},
		test{Name: "a mistake", Script: `
			show wolg
			! did you mean "wolf"
			show old tom
			! a name with spaces takes quotes`},
		test{Name: "a player is shown none of the GM's surprises", Script: `
			as ada show cy
			> A late arrival.
			as ada show wolf
			! there is nothing called "wolf"
			as ada show wolg
			! there is nothing called
			- wolf
			as ada show hall
			! there is nothing called
			as ada show weather
			! there is nothing called
			as ada show ada files
			! the packs' files are for the GM
			as ada show armor
			! there is nothing called
			add wolf
			as ada show armor
			> Hits do 1 less.
			- armor.go`},
	)
}

func TestList(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	for topic, row := range map[string]string{
		"":            "knight | keep | A player's character.",
		"scenes":      "hall | keep | The Hall",
		"definitions": "wolf | beast | keep | Grey and lean.",
		"table":       "weather | keep | d2 | sky, wind",
		"traits":      "armor | keep | Hits do 1 less.",
		"settings":    "most_hp | 5",
		"events":      "round_start | round | A round begins.",
		"bots":        "eager | the players | Strikes hard.",
		"packs":       "keep | 1",
		"beasts":      "Rat | active",
		"beast":       "wolf | keep | Grey and lean.",
		"chests":      "There are none yet.",
	} {
		table.Play("list " + topic + "\n> " + row)
	}
	table.Play(`
		list baests
		! there is no "baests" to list
		as ada list definitions
		> cy
		- wolf
		as ada list beasts
		> Rat | active
		- wolf
		as ada list scenes
		! there is no "scenes" to list`)
}
