package pack_test

import (
	"errors"
	"sync"
	"testing"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/table"
	"peril/scripting/internal/pack"
)

func TestActivePacks(t *testing.T) {
	l := sound(t,
		asked("any", ""), asked("both", `needs = ["heroic", "danger-patrol"]`), asked("capes", `needs = ["tools", "heroic"]`),
		installed("tools", ""), installed("story", "needs = \"tools\"\n"+scene), installed("idle", ""),
	)
	for _, test := range []struct{ game, scenePack, want string }{
		{"", "", "any"},
		{"heroic", "", "hazards heroic any both tools capes"},
		{"danger-patrol", "", "hazards danger-patrol any both"},
		{"danger-patrol", "story", "hazards danger-patrol tools story any both"},
	} {
		equal(t, test.game+"/"+test.scenePack, packNames(contentOf(t, l, test.game, test.scenePack).Active), test.want)
	}
	equal(t, "needs", contentOf(t, l, "", "").Pack("capes").Needs, []string{"tools", "hazards", "heroic"})
	for _, names := range [][2]string{{"hazards", ""}, {"chess", ""}, {"heroic", "gone"}} {
		if _, err := l.Content(names[0], names[1]); err == nil {
			t.Errorf("Content%q was not refused", names)
		}
	}
}

func TestContentIsShared(t *testing.T) {
	l := sound(t)
	var got [8]*content.Content
	var wg sync.WaitGroup
	for i := range got {
		wg.Go(func() { got[i], _ = l.Content([]string{"heroic", "danger-patrol"}[i%2], "") })
	}
	wg.Wait()
	if got[0] == nil || got[0] != got[6] || got[1] != got[7] || got[0] == got[1] {
		t.Errorf("want one content for each game, got %v", got)
	}
}

func TestFieldsAndPatchesComeFromActivePacks(t *testing.T) {
	l := sound(t, asked("p", "[hazard.blaze]\nextends = \"forest-fire\""), installed("idle", "[patch.hazard.forest-fire]\npool = \"d4\""))
	patrol, heroic := contentOf(t, l, "danger-patrol", ""), contentOf(t, l, "heroic", "")
	equal(t, "added field", patrol.Kinds.Get("hazards:hazard").Fields.Get("weakness").Pack, "danger-patrol")
	equal(t, "own fields", heroic.Kinds.Get("hazards:hazard").Fields.Names(), []string{"pool", "powers", "sfx", "limits", "tags", "visible", "reach", "traits"})
	equal(t, "weakness", []string{field(patrol, "p:blaze", "weakness"), field(heroic, "p:blaze", "weakness")}, []string{"science", "none"})
	equal(t, "powers", []string{field(patrol, "p:blaze", "powers"), field(heroic, "p:blaze", "powers")}, []string{"Flames d8", "Flames d8, Smoke d6"})
	equal(t, "pool", field(heroic, "p:blaze", "pool"), "4d8")
	equal(t, "scene fields", [][]string{patrol.SceneFields.Names(), patrol.LastFields.Names(), heroic.SceneFields.Names()}, [][]string{{"meter"}, {"hits"}, {}})
	equal(t, "inactive definition", field(heroic, "danger-patrol:rex", "style"), "atomic")
	blaze := heroic.Definitions.Get("p:blaze")
	equal(t, "name and about", []string{blaze.Name, blaze.About}, []string{"Blaze", "It spreads."})
	if _, ok := state.At(patrol.Settings.Get("styles").Default, "ghost").(state.Dice); !ok {
		t.Error("a setting's default is not fitted")
	}
}

func TestSlots(t *testing.T) {
	c := contentOf(t, sound(t, asked("p", `[hazard.a]
pool = "d8"
visible = false
tags = "wet"
reach.far = "d6"
sfx.spread = true
sfx.immunity.loud = false
sfx.grip = "sinking"
limits.hunger = { trait = "thirst", depth = 2 }
[hazard.b]
extends = "a"
tags = false
reach.far = false
sfx.Spread = false
sfx.grip = { trait = "p:sinking", depth = 1 }
limits = false
`)), "", "")
	equal(t, "a", state.Format(c.Definitions.Get("p:a").Fields, nil), "pool d8, powers (none), sfx (spread (none), immunity (except (water), loud false), grip (trait sinking)), "+
		"limits (hunger (trait thirst, depth 2)), tags (wet), visible false, reach (near 1, far d6), traits (none)")
	equal(t, "b", state.Format(c.Definitions.Get("p:b").Fields, nil), "pool d8, powers (none), sfx (immunity (except (water), loud false), grip (trait p:sinking, depth 1)), "+
		"limits (none), tags (none), visible false, reach (near 1), traits (none)")

	a := c.Definitions.Get("p:a")
	equal(t, "origins", []string{
		a.Origin("sfx", "spread", "trait").String(), a.Origin("sfx", "immunity", "trait").Pack, a.Origin("sfx", "immunity", "loud").String(),
		a.Origin("sfx", "grip", "trait").String(), a.Origin("limits", "hunger").String(), c.Definitions.Get("p:b").Origin("pool").String(),
	}, []string{"hazards/pack.toml:10", "hazards", "p.toml:7", "p.toml:8", "p.toml:9", "p.toml:2"})
	equal(t, "untouched default", c.Definitions.Get("hazards:forest-fire").Origin("limits", "hunger").Line, 11)
}

func TestOwnNamesComeFirst(t *testing.T) {
	c := contentOf(t, sound(t, asked("p", `needs = "heroic"
[hazard.forest-fire]
extends = "forest-fire"
pool = "d4"
[hazard.ember]
extends = "forest-fire"
[hero.ada]
["danger-patrol:hero".bix]
`)), "", "")
	equal(t, "ember", []string{field(c, "p:ember", "pool"), field(c, "p:ember", "powers")}, []string{"d4", "Flames d8"})
	equal(t, "kinds", []string{c.Definitions.Get("p:ada").Kind, c.Definitions.Get("p:bix").Kind}, []string{"heroic:hero", "danger-patrol:hero"})
}

func TestOtherPacksMustBeNeeded(t *testing.T) {
	lib := installed("lib", "[kind.clock]\n[settings]\nticks = 4\n"+bog)
	const text = "[clock.c]\n[hazard.fen]\nextends = \"bog\"\n[patch.hazard.bog]\n[rules]\nticks = 6\n"
	_, problems := load(t, lib, asked("p", text))
	const cure = `…needs = ["lib"]`
	wantProblems(t, problems, "p.toml:1:"+cure, "p.toml:3:"+cure, "p.toml:4:"+cure, "p.toml:6:"+cure)
	sound(t, lib, asked("p", "needs = \"lib\"\n"+text))
}

func TestReskin(t *testing.T) {
	const reskin = `needs = "danger-patrol"
[rules]
abilities = ["grit"]
styles = { atomic = false, steam = "d12" }
[patch.hero.rex]
name = "Sir Rex"
[hero.ada]
style = "Steam"
`
	c := contentOf(t, sound(t, asked("p", reskin)), "danger-patrol", "")
	equal(t, "changes", c.Pack("p").Changes, []string{"abilities", "styles"})
	equal(t, "styles", c.Settings.Get("styles").Default.String(), "ghost d8, steam d12")
	equal(t, "styles of heroes", []string{field(c, "p:ada", "style"), field(c, "danger-patrol:rex", "style")}, []string{"steam", "atomic"})

	_, problems := load(t, asked("p", reskin+"[hero.bix]\nstyle = \"atomic\"\n[hero.dov]\nextends = \"rex\""))
	wantProblems(t, problems, `p.toml:10: …"atomic" is not one of the choices`, `p.toml:11: …inherited from danger-patrol/pack.toml:`)
}

func TestClashes(t *testing.T) {
	const text = "[rules]\nmeter_limit = 5\n[patch.hazard.forest-fire]\npowers.Ash = \"d4\"\n"
	const fields = "[fields.hazard]\nsmell = 1\n[settings]\nluck = 1\n"
	l := sound(t, asked("a", text+fields), asked("b", text+fields))
	_, err := l.Content("danger-patrol", "")
	problems, _ := errors.AsType[content.Problems](err)
	want := []string{"b.toml:2: …a.toml:2", "b.toml:4: forest-fire.powers.Ash is also patched at a.toml:4", "b.toml:6: …a.toml:6", "b.toml:8: …a.toml:8"}
	wantProblems(t, problems, want...)
	wantProblems(t, l.Check(), want...)

	l = sound(t, asked("b", "needs = \"a\"\n[rules]\nmeter_limit = 7\n[patch.hazard.forest-fire]\npowers.Ash = \"d6\""),
		installed("a", text), asked("c", "[patch.hazard.forest-fire]\npowers.Heat = \"d4\""))
	c := contentOf(t, l, "danger-patrol", "")
	equal(t, "the later wins", []string{c.Settings.Get("meter_limit").Default.String(), field(c, "hazards:forest-fire", "powers")}, []string{"7", "Flames d8, Ash d6, Heat d4"})

	l = sound(t, asked("a", "[rules]\nmeter_limit = 5"), installed("story", text+scene))
	contentOf(t, l, "danger-patrol", "")
	wantProblems(t, l.Check(), "a.toml:2: rules.meter_limit is also changed at story.toml:2")
}

func TestTables(t *testing.T) {
	c := contentOf(t, sound(t, asked("p", `
[patch.table.threat-o-matic.rows]
1.mood = "{moods} {{sic}}"
"2–6" = { mood = 7, role = "{complications}" }
[patch.table.complications.rows]
2 = "Fog"
3 = "Ice"
[table.moods.rows]
51–00 = "glum"
01-50 = ["glad", "{steps}"]
[table.steps]
columns = "text"
rows = { -1 = "a", 0 = "b", 1 = "c", 2+ = "d" }
`)), "danger-patrol", "")
	matic := c.Tables.Get("danger-patrol:threat-o-matic")
	equal(t, "columns", matic.Columns, []string{"style", "role", "mood"})
	equal(t, "rows", matic.Rows, []table.Row{
		{Span: table.Span{From: 1, To: 1}, Key: "1", Cells: []table.Cell{{"Alien", "Inter-Dimensional"}, {"Marauder"}, {"{p:moods} {{sic}}"}}},
		{Span: table.Span{From: 2, To: 6}, Key: "2-6", Cells: []table.Cell{{"{complications}"}, {"{danger-patrol:complications}"}, {"7"}}},
	})
	complications, moods, steps := c.Tables.Get("danger-patrol:complications"), c.Tables.Get("p:moods"), c.Tables.Get("p:steps")
	equal(t, "dice", []string{complications.Dice.String(), moods.Dice.String()}, []string{"d3", "d100"})
	equal(t, "patched row", complications.Rows[1].Cells, []table.Cell{{"Fog"}})
	equal(t, "first row", moods.Rows[0].Cells, []table.Cell{{"glad", "{steps}"}})
	equal(t, "sole columns", [][]string{moods.Columns, steps.Columns}, [][]string{{"result"}, {"text"}})
	equal(t, "read by a number", []int{len(steps.Dice.Terms()), steps.Rows[0].From, steps.Rows[3].To}, []int{0, -1, table.Open})
}

func TestScenes(t *testing.T) {
	c := contentOf(t, sound(t, asked("p", `[scene.s]
extends = "first-flight"
rules = { bold = false, styles = { atomic = false, steam = "d4" } }
traits.fog = true
party = """
add hero A

add hero B
"""
goal = { text = "Hold.", rounds = 4, defeat = "Warlord" }
next = { won = "s", lost = "first-flight" }
[[scene.s.when]]
value = "scene.meter"
at_least = 0
do = "say x"
[[scene.s.when]]
name = "dog"
value = "rex.hurt"
is = false
ask = "Who?"
answers = { nobody = [], all = ["say y"] }
`)), "danger-patrol", "p")
	at := func(line int) content.Place { return content.Place{Pack: "p", File: "p.toml", Line: line} }
	s := c.Scenes.Get("p:s")
	equal(t, "head", []any{s.Name, s.Game, s.Starter, s.Setup[1].Place.Pack}, []any{"S", "danger-patrol", 0, "danger-patrol"})
	equal(t, "rules", s.Rules.String(), "meter_limit 6, bold false, styles (ghost d8, steam d4)")
	equal(t, "origin", s.Origins["traits.fog"], at(4))
	equal(t, "party", s.Party, []content.Line{{Text: "add hero A", Place: at(6)}, {Text: "add hero B", Place: at(8)}})
	equal(t, "goal", s.Goal, content.Goal{Text: "Hold.", Rounds: 4, Defeat: []string{"Warlord"}})
	equal(t, "next", s.Next, map[string]string{"won": "p:s", "lost": "danger-patrol:first-flight"})
	equal(t, "when", s.When, []*content.Trigger{
		{Name: "1", Place: at(12), Value: "scene.meter", AtLeast: new(0), Do: []content.Line{{Text: "say x", Place: at(15)}}},
		{Name: "dog", Place: at(16), Value: "rex.hurt", Is: "false", Ask: "Who?",
			Answers: []content.Branch{{Answer: "nobody"}, {Answer: "all", Do: []content.Line{{Text: "say y", Place: at(21)}}}}},
	})
	blank := c.Scenes.Get("danger-patrol:danger-patrol")
	equal(t, "blank", []any{blank.Empty, blank.Name, blank.Game, c.Game.Game.TryOut[0].Text}, []any{true, "Danger Patrol", "danger-patrol", "start"})
}

func TestABrokenPackTakesOnlyThoseThatRelyOnIt(t *testing.T) {
	broken := pack.Source{FS: files("lib.toml", "[game]\n[hazard.x]", "lib.lua", "x = 1"), Path: "lib.toml", File: "lib.toml"}
	l, problems := load(t, installed("top", `needs = "user"`), installed("user", `needs = "lib"`), broken,
		installed("story", "[scene.s]\ngame = \"lib\""), installed("fine", bog))
	wantProblems(t, problems, "lib.toml:2:", `story.toml:1: …needs "lib"`, `top.toml:1: …needs "user"`, `user.toml:1: …needs "lib"`)
	equal(t, "loaded", packNames(contentOf(t, l, "", "").Packs), "hazards danger-patrol heroic fine")
	equal(t, "scripts", l.Broken()[0].Scripts, []pack.File{{Name: "lib.lua", Path: "lib.lua", Text: "x = 1"}})
	equal(t, "line", l.Line(content.Place{Pack: "lib", File: "lib.lua", Line: 1}), "x = 1")
}

func TestNamesakes(t *testing.T) {
	old, edited := installed("p", "version = 1\n[hazard.broken]"), asked("p", "version = 2")
	edited.Path = "work/p.toml"
	for _, sources := range [][]pack.Source{{old, edited}, {edited, old, edited}} {
		equal(t, "version", contentOf(t, sound(t, sources...), "", "").Pack("p").Version, "2")
	}

	l := sound(t, open(t, "testdata/bundled/hazards"), open(t, "testdata/flood.toml"))
	equal(t, "stands in for a bundled pack", contentOf(t, l, "heroic", "").Pack("hazards").Asked, true)

	l, problems := load(t, asked("hazards", bog), installed("a", `name = "heroic"`), asked("b", `name = "q"`), asked("c", `name = "Q"`))
	wantProblems(t, problems, "a.toml:1: …bundled", "c.toml:1: …at b.toml", "hazards.toml: …bundled")
	equal(t, "loaded", packNames(contentOf(t, l, "", "").Packs), "hazards danger-patrol heroic q")
}
