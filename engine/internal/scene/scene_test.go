package scene_test

import (
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
	"peril/engine/state"
)

type test = enginetest.Case

var lines = enginetest.Lines

func TestStartingAScene(t *testing.T) {
	enginetest.Run(t,
		test{Name: "the party, the story and the GM's settings go on", Script: `
			set ada.hp 1
			set scene.story.debt owed
			set scene.alarm 2
			set rules.most_hp 9
			next
			scene hall
			> The Hall
			> A fire burns.
			> It is a trap.
			> New beast: Wolf
			> Round 1
			expect ada.hp 1
			expect count.knight 2
			expect count.beast 1
			expect scene.story.debt owed
			expect scene.alarm 0
			expect rules.most_hp 9`},
		test{Name: "a guest and a scene's own settings stay behind",
			Yard: content.Scene{Setup: lines("add cy", "set scene.guests cy", "set rules.most_hp 7")}, Script: `
			expect rules.most_hp 7
			scene hall
			expect count.knight 2
			expect rules.most_hp 5`},
		test{Name: "a scene's rules win over an earlier change", Yard: content.Scene{Rules: state.Map{{Key: "most_hp", Value: state.Int(4)}}}, Script: `
			set rules.most_hp 9
			scene yard
			expect rules.most_hp 4`},
		test{Name: "the party is brought to a size", Script: `
			scene hall party=4
			expect count.squire 2
			scene hall party=1
			expect count.party 1
			expect ada.status active`},
		test{Name: "those who are away do not count towards the size", Script: `
			away ada
			scene hall party=1
			expect ada.status away
			expect bo.status active`},
		test{Name: "a definition is tried out", Script: `
			scene keep against=wolf
			> New beast: Wolf
			> Begin.`},
		test{Name: "a bad line changes nothing", Script: `
			scene
			! list scenes shows them
			scene hal1
			! did you mean "hall"
			scene hall party=0
			! party:`},
	)
}

func TestSetupFailsAtItsPlace(t *testing.T) {
	for setup, want := range map[string]string{
		"add dragon": `keep.toml:2: there is no kind or definition "dragon"`,
		"scene hall": "keep.toml:2: a scene or a rule cannot start another scene",
		"undo":       "keep.toml:2: undo works at the prompt",
	} {
		game := enginetest.Game{Yard: content.Scene{Setup: lines("add rat", setup)}}
		enginetest.New(t, game, engine.Options{}).Play("scene yard\n! " + want)
	}
}

func TestHostSettingsHoldInEveryScene(t *testing.T) {
	game := enginetest.Game{Yard: content.Scene{Rules: state.Map{{Key: "most_hp", Value: state.Int(4)}}}}
	remembered := []engine.Assignment{{Path: "gone", Value: "1"}, {Path: "most_hp", Value: "6"}}
	enginetest.New(t, game, engine.Options{Remembered: remembered}).Play(`
		scene hall
		scene yard
		expect rules.most_hp 6`)
	enginetest.New(t, game, engine.Options{Remembered: remembered, Settings: []engine.Assignment{{Path: "most_hp", Value: "8"}}}).Play(`
		scene yard
		expect rules.most_hp 8`)
	enginetest.New(t, game, engine.Options{Settings: remembered}).Play(`
		scene yard
		! --set gone: there is no setting "gone"`)
}

func TestOutcomes(t *testing.T) {
	enginetest.Run(t,
		test{Name: "the game judges", Script: `
			set rat.hp 1
			dice d6=4
			strike bo rat
			> Rat is defeated
			> The scene is won.
			end lost
			! already won
			continue
			! no scene follows`},
		test{Name: "removing the last foe decides nothing", Script: `
			remove rat
			expect scene.outcome playing`},
		test{Name: "over has no winner, and its own next scene",
			Yard: content.Scene{Next: map[string]string{content.Won: "keep:yard", content.Over: "keep:hall"}}, Script: `
			continue
			! this scene is not over
			end drawn
			! "drawn" is not an outcome
			end over -- Night falls.
			> The scene is over. Night falls.
			> type continue
			expect scene.outcome over
			continue
			> The Hall
			expect scene.outcome playing`},
		test{Name: "the GM's choice of next scene wins", Yard: content.Scene{Next: map[string]string{content.Won: "keep:yard"}}, Script: `
			set scene.next nowhere
			! there is no scene "nowhere"
			set scene.next hall
			end won
			continue
			> The Hall`},
		test{Name: "a hook keeps the scene open", Rules: func(rt *enginetest.Runtime) {
			rt.Rule("stubborn", "scene_end", rules.Hooks{Before: enginetest.Hook(func(_ rules.Slot, e *rules.Event) {
				rt.Must(rt.Run.Events.Cancel(e, "Not yet."))
			})})
		}, Script: `
			end won
			> Not yet.
			expect scene.outcome playing`},
	)
}

func TestGoals(t *testing.T) {
	defeat := func(name string, setup ...string) content.Scene {
		return content.Scene{Goal: content.Goal{Defeat: []string{name}}, Setup: lines(setup...)}
	}
	enginetest.Run(t,
		test{Name: "follows a rename", Yard: defeat("Robot", "add robot", "add rat"), Script: `
			rename robot Tin
			board
			> Goal: Beat Tin.
			set tin.status defeated
			> The scene is won. The goal is met.`},
		test{Name: "stays with the one who had the name", Yard: defeat("Robot", "add robot", "add rat"), Script: `
			rename robot Tin
			rename rat Robot
			set robot.status defeated
			expect scene.outcome playing
			set tin.status defeated
			expect scene.outcome won`},
		test{Name: "never moves to a similar name", Yard: defeat("Robot", "add robot", `add beast "Robot Dog"`, "add rat"), Script: `
			remove robot
			set dog.status defeated
			expect scene.outcome playing`},
		test{Name: "waits for one who is yet to come", Yard: content.Scene{
			Goal: content.Goal{Defeat: []string{"King"}}, Setup: lines(`add beast "King Rat"`, "add rat"),
			When: []*content.Trigger{{Round: 2, Do: lines("add beast King")}},
		}, Script: `
			set "King Rat".status defeated
			expect scene.outcome playing
			next
			set king.status defeated
			expect scene.outcome won`},
		test{Name: "needs both Robots", Yard: defeat("Robot", "add robot count=2", "add rat"), Script: `
			set robot.status defeated
			expect scene.outcome playing
			set "Robot 2".status out
			expect scene.outcome won`},
		test{Name: "needs both Robots, though one is renamed", Yard: defeat("Robot", "add robot count=2", "add rat"), Script: `
			rename "Robot 2" Tin
			set robot.status defeated
			expect scene.outcome playing
			set tin.status defeated
			expect scene.outcome won`},
		test{Name: "one who is removed is not beaten", Yard: defeat("Robot", "add robot", "add rat"), Script: `
			remove robot
			set rat.status defeated
			> The goal is not met yet.
			expect scene.outcome playing`},
		test{Name: "protects through a rename", Yard: content.Scene{Goal: content.Goal{Protect: []string{"Bo"}}}, Script: `
			rename bo Beau
			board
			> Keep Beau standing.
			set beau.status out
			> The scene is lost. Beau has fallen.`},
		test{Name: "protects a kind and those that extend it", Yard: content.Scene{Goal: content.Goal{Protect: []string{"knight"}}}, Script: `
			add squire Pip
			away bo
			expect scene.outcome playing
			set pip.status out
			> Pip has fallen.`},
		test{Name: "is won when the last round is over", Yard: content.Scene{Goal: content.Goal{Rounds: 2}}, Script: `
			board
			> Hold out until round 2 is over.
			next
			expect scene.outcome playing
			next
			> The party has held out.
			- Round 3`},
		test{Name: "can be dropped", Yard: content.Scene{Goal: content.Goal{Rounds: 1}}, Script: `
			set scene.goal none
			next
			> Round 2`},
	)
}
