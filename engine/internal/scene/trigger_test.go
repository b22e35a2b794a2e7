package scene_test

import (
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/enginetest"
)

type trigger = content.Trigger

func when(triggers ...*trigger) content.Scene { return content.Scene{When: triggers} }

// counting returns t with one line, which counts how often it fires.
func counting(story string, t trigger) *trigger {
	t.Do = lines("set scene.story." + story + " += 1")
	return &t
}

func TestTriggerConditions(t *testing.T) {
	enginetest.Run(t,
		test{Name: "a round, once", Yard: when(counting("n", trigger{Round: 2})), Script: `
			expect scene.story.n none
			next
			next
			expect scene.story.n 1`},
		test{Name: "all conditions at once", Yard: when(counting("n", trigger{Round: 2, Value: "scene.alarm", AtLeast: new(2)})), Script: `
			set scene.alarm 2
			set scene.alarm 1
			next
			trigger list
			> 1 | waiting; now 1 | round 2 and scene.alarm ≥ 2
			set scene.alarm 3
			expect scene.story.n 1`},
		test{Name: "a list by its length, and a value as expect takes it", Yard: when(
			counting("armed", trigger{Value: "ada.gear", AtLeast: new(2)}),
			counting("told", trigger{Value: "bo.secret", Is: "spy"}),
		), Script: `
			expect scene.story.armed none
			set ada.gear sword,shield
			set bo.secret Spy
			expect scene.story.armed 1
			expect scene.story.told 1`},
		test{Name: "a number that is not set is not low", Yard: when(counting("n", trigger{Value: "ada.lore", AtMost: new(1)})), Script: `
			expect scene.story.n none
			set ada.lore 0
			expect scene.story.n 1`},
		test{Name: "out is not defeated", Yard: when(counting("out", trigger{Out: "fighter"}), counting("beaten", trigger{Defeated: "Bo"})), Script: `
			set bo.status out
			expect scene.story.out 1
			expect scene.story.beaten none`},
		test{Name: "every round", Yard: when(counting("n", trigger{Every: content.EveryRound, Round: 2})), Script: `
			next
			say Nothing happens.
			next
			expect scene.story.n 2
			trigger skip 1
			next
			expect scene.story.n 2`},
		test{Name: "every round, with no condition", Yard: when(counting("n", trigger{Every: content.EveryRound})), Script: `
			next
			expect scene.story.n 2`},
		test{Name: "every time", Yard: when(counting("n", trigger{Every: content.EveryTime, Value: "scene.alarm", AtLeast: new(1)})), Script: `
			set scene.alarm 1
			set scene.alarm 2
			next
			expect scene.story.n 1
			set scene.alarm 0
			set scene.alarm 1
			expect scene.story.n 2`},
		test{Name: "a twist calls off the ending and its goal", Yard: content.Scene{
			Goal: content.Goal{Defeat: []string{"Rat"}},
			When: []*trigger{{Outcome: content.Won, Do: lines("add wolf", "end later -- A howl.")}},
		}, Script: `
			end later
			! end later is for a trigger
			set rat.status defeated
			> A howl.
			expect scene.outcome playing
			set wolf.status defeated
			expect scene.outcome won`},
	)
}

func TestTriggersKnowWhomTheyMean(t *testing.T) {
	robots := func(triggers ...*trigger) content.Scene {
		return content.Scene{Setup: lines("add robot", `add beast "Robot Dog"`, "add rat"), When: triggers}
	}
	enginetest.Run(t,
		test{Name: "a condition follows a rename", Yard: robots(counting("n", trigger{Defeated: "Robot"})), Script: `
			rename robot Tin
			set dog.status defeated
			expect scene.story.n none
			set tin.status defeated
			expect scene.story.n 1`},
		test{Name: "a path and a line follow a rename", Yard: robots(&trigger{Value: "Robot.hp", AtMost: new(1), Do: lines("set Robot.hp 5")}), Script: `
			rename robot Tin
			set dog.hp 1
			expect tin.hp 3
			set tin.hp 1
			expect tin.hp 5
			expect dog.hp 1`},
		test{Name: "a speaker follows a rename", Yard: robots(&trigger{Round: 2, Do: lines("say Robot: Halt!")}), Script: `
			rename robot Tin
			next
			> Tin: Halt!`},
		test{Name: "a line never moves on to a similar name", Yard: robots(&trigger{Round: 2, Defeated: "Rat", Do: lines("set Robot.hp 5")}), Script: `
			remove robot
			next
			set rat.status defeated
			> nothing in the scene is called "Robot" now
			expect dog.hp 3`},
		test{Name: "the list says who is missing", Yard: robots(&trigger{Defeated: "Robot"}), Script: `
			remove robot
			trigger list
			> waiting; no Robot is here`},
	)
}

func TestTriggerLines(t *testing.T) {
	broken := when(&trigger{Round: 2, Do: lines("remove wolf", "say Onward.")})
	enginetest.Run(t,
		test{Name: "one that fails is named and skipped", Yard: broken, Script: `
			next
			> keep.toml:1: trigger 1 cannot run "remove wolf"
			> Onward.`},
		test{Name: "or calls the command off", Yard: broken, Script: `
			next
			? skip-line no
			! trigger 1 cannot run`},
		test{Name: "a player is not shown it", Yard: when(&trigger{Value: "rat.hp", AtMost: new(2), Do: lines("remove wolf")}), Script: `
			dice d6=4
			as bo strike bo rat
			> Rat: hp 3 → 2
			- wolf`},
		test{Name: "a circle is refused", Yard: when(&trigger{Name: "a", Do: lines("trigger fire b")}, &trigger{Name: "b", Do: lines("trigger fire a")}), Script: `
			trigger fire a
			! for ever: a → b → a`},
		test{Name: "so is a circle of repeating triggers", Yard: when(
			&trigger{Name: "up", Every: content.EveryTime, Value: "scene.alarm", Is: "1", Do: lines("set scene.alarm 2")},
			&trigger{Name: "down", Every: content.EveryTime, Value: "scene.alarm", Is: "2", Do: lines("set scene.alarm 1")},
		), Script: `
			set scene.alarm 1
			! for ever: up → down → up`},
		test{Name: "the GM fires and skips", Yard: when(counting("n", trigger{Name: "bell"}), counting("m", trigger{Name: "dusk", Round: 2})), Script: `
			trigger
			> bell | waiting | the GM fires it
			trigger fire bell
			trigger skip bell
			! was fired already
			trigger skip dusk
			trigger fire gong
			! gong
			next
			expect scene.story.n 1
			expect scene.story.m none`},
		test{Name: "there may be none", Script: `
			trigger list
			> no triggers
			trigger fire 1
			! no triggers`},
	)
}

func TestATriggerAsksTheTable(t *testing.T) {
	game := enginetest.Game{Yard: when(&trigger{Round: 2, Ask: "Which way?", Answers: []content.Branch{
		{Answer: "left", Do: lines("say A wall.")}, {Answer: "right", Do: lines("say A door.")},
	}})}
	for _, script := range []string{
		"next\n> Which way? left\n> A wall.",
		"next answer=right\n> A door.",
		"next\n? answer right\n> Which way? (left, right) [left]\n> A door.",
	} {
		enginetest.Start(t, game).Play(script)
	}
	answers := map[engine.TriggerID]string{{Scene: "keep:yard", Name: "1"}: "right"}
	enginetest.New(t, game, engine.Options{Answers: answers}).Play("scene yard\nnext\n> A door.")
}

func TestEditingASceneFiresNothingTwice(t *testing.T) {
	old, added := counting("old", trigger{Round: 1}), counting("new", trigger{Round: 2})
	reworded := &trigger{Round: 1, Do: lines("set scene.story.old += 10")}
	for name, edited := range map[string][]*trigger{
		"one is added above":          {added, old},
		"one is added below":          {old, added},
		"its lines change too":        {added, reworded},
		"its condition changes too":   {added, counting("old", trigger{Round: 2})},
		"it is given a name":          {added, counting("old", trigger{Name: "first", Round: 1})},
		"another takes its place":     {added},
		"the new one waits as it did": {counting("new", trigger{Round: 1}), old},
	} {
		t.Run(name, func(t *testing.T) {
			table := enginetest.Start(t, enginetest.Game{Yard: when(old)})
			if err := table.UseRules(t.Context(), enginetest.Game{Yard: when(edited...)}); err != nil {
				t.Fatal(err)
			}
			table.Play(`
				next
				next
				expect scene.story.old 1
				expect scene.story.new 1`)
		})
	}
}
