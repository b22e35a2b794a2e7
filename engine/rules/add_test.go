package rules_test

import (
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
	"peril/engine/state"
)

// withMaker has "add knight" ask for a name and a weapon.
func withMaker(rt *runtime) {
	name := question("name", "text", rules.Question{})
	weapon := question("weapon", "text", rules.Question{Choices: choices("lance", "mace"), Suggestion: state.Text("lance")})
	maker := &rules.Command{Pack: enginetest.Pack, Players: true, Questions: []*rules.Question{name, weapon}, Run: func() state.Map {
		return state.Map{{Key: "name", Value: rt.Ask(name, nil)}, {Key: "gear", Value: state.List{rt.Ask(weapon, nil)}}}
	}}
	rt.Must(rt.Run.Book.AddMaker(rt.Run.Model.Content.Kinds.Get(enginetest.Knight), maker, nil))
}

func TestAdd(t *testing.T) {
	enginetest.Run(t,
		test{Name: "from a kind or a definition", Script: `
			add beast "Old Tom" hp=2 gear=claws,teeth
			> New beast: Old Tom — hp 2; gear claws, teeth
			add wolf Fang
			expect fang.hp 4
			add beast wolf
			expect wolf.hp 4`},
		test{Name: "several at once", Script: `
			add beast Bat count=3 hp=1
			expect count.beast 4
			expect "Bat 3".hp 1
			add rat count=0
			! give a whole number from 1 to 1000
			add rat count=2 count=3
			! count is given twice`},
		test{Name: "a kind's own count field comes first", Edit: func(c *content.Content) {
			chest := c.Kinds.Get(enginetest.Chest)
			chest.Fields = append(chest.Fields, enginetest.Field("count", "int", nil))
		}, Script: `
			add chest Box lock=d6 count=3
			expect count.chest 1
			expect box.count 3`},
		test{Name: "mistakes are named", Script: `
			add
			! add what?
			add wolg
			! did you mean "wolf"
			add chest Box
			! a chest needs its lock
			add rat hp=1 hp=2
			! hp is given twice
			add rat hq=1
			! takes no "hq"
			add beast none
			! none`},
		test{Name: "a maker serves the kinds that extend its own", Rules: withMaker, Script: `
			add knight Dee mace hp=1
			expect dee.gear mace
			expect dee.hp 1
			add squire Pip
			expect pip.gear lance
			expect pip.kind squire`},
		test{Name: "a newcomer makes one character, by the game's questions alone", Rules: withMaker, Script: `
			as newcomer add knight Dee hp=5
			! takes no "hp"
			as newcomer add knight Dee count=2
			! takes no "count"
			as newcomer add beast Tom
			! adding a beast is for the GM
			as newcomer add wolf
			! there is no kind or definition "wolf"
			as ada add cy
			! adding a knight is for the GM
			as newcomer add knight Dee mace
			expect dee.gear mace`},
		test{Name: "a copy has what the original has now", Rules: func(rt *runtime) {
			rt.Command("split", func() {
				_, err := rt.Run.Cast.AddCopy(rt.Run.Model.World.Exactly("Rat"), state.Map{{Key: "secret", Value: state.Text("copy")}})
				rt.Must(err)
			})
		}, Script: `
			set rat.hp 1
			split
			expect "Rat 2".hp 1
			expect "Rat 2".secret copy
			expect rat.secret none`},
	)
}

func TestVariantsAreLaidOverWhatIsAdded(t *testing.T) {
	variants := map[string][]engine.Assignment{"keep:rat": {{Path: "hp", Value: "1"}}, "Tom": {{Path: "hp", Value: "5"}}}
	enginetest.New(t, enginetest.Game{}, engine.Options{Variants: variants}).Play(`
		scene yard
		add beast Tom hp=2
		expect rat.hp 1
		expect tom.hp 5`)
}

func TestPaths(t *testing.T) {
	enginetest.Run(t,
		test{Name: "lead through tables and entities", Script: `
			set ada.rival rat
			set ada.rival.hp 2
			expect rat.hp 2
			set ada.lore 2
			expect ada.skills.lore 2
			set ada.gear Shield,sword
			expect ada.gear sword,shield
			set ada.name Ida
			expect ida.kind knight`},
		test{Name: "mistakes are named", Script: `
			get ada
			! is not a path
			get ada.hpp
			! knight "Ada" has no field "hpp"; did you mean "hp"
			get scene.rond
			! the scene has no field "rond"
			get last.totl
			! the last roll has no field
			get ada.skills.magic
			! magic
			set count.beast 2
			! a count cannot be set
			set ada.kind beast
			! cannot be changed
			set scene.game other
			! cannot be changed
			set ada.hp none
			! cannot be none`},
	)
}
