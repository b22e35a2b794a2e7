package pack_test

import (
	"testing"

	"peril/engine/content"
	"peril/engine/state"
	"peril/scripting/internal/pack"
)

func TestAKindExtendsAnother(t *testing.T) {
	l := sound(t, asked("p", `accent = "#C0392B"
[kind.cub]
extends = "beast"
party = false
roles = "young"
[kind.beast]
party = true
roles = ["animal"]
[fields.beast]
legs = 4
teeth = 30
[fields.cub]
legs = { default = 2, max = 4 }
toy = "ball"
[beast.wolf]
teeth = 42
[cub.pup]
extends = "wolf"
smell = "wet"
[kind.pet]
extends = "beast"
[patch.kind.hazard]
roles = ["foe"]
[fields.hazard]
x = 1
`+"[fields.\"p:beast\"]\nsmell = \"dry\""), asked("q", "needs = \"p\"\n[fields.beast]\nfur = true\n[patch.kind.beast]\nroles = \"furry\""),
		installed("idle", "[patch.kind.hazard]\nroles = \"unseen\""))
	c := contentOf(t, l, "heroic", "")
	cub := c.Kinds.Get("p:cub")
	equal(t, "fields", cub.Fields.Names(), []string{"legs", "teeth", "smell", "traits", "fur", "toy"})
	equal(t, "parents and roles", [][]string{cub.Parents, cub.Roles, c.Kinds.Get("hazards:hazard").Roles}, [][]string{{"p:beast"}, {"animal", "furry", "young"}, {"foe"}})
	equal(t, "party", []bool{cub.Party, c.Kinds.Get("p:pet").Party}, []bool{false, true})
	equal(t, "pup", c.Definitions.Get("p:pup").Fields.String(), "legs 2, teeth 42, smell wet, traits (none), fur true, toy ball")
	equal(t, "accent", c.Pack("p").Accent, "#c0392b")

	_, problems := load(t, asked("p", "accent = \"red\"\n[kind.a]\nextends = \"b\"\n[kind.b]\nextends = \"a\"\n[kind.\"hazards:hazard\"]\nroles = \"x\""))
	wantProblems(t, problems, "p.toml:1: …six hex digits", `p.toml:5: kind "b" extends itself`, "p.toml:6: …[patch.kind.")
	_, problems = load(t, asked("p", "[kind.a]\nextends = \"hazrd\"\n[a.x]\npool = \"d6\""))
	wantProblems(t, problems, `p.toml:2: …did you mean "hazard"?`)
}

func TestRepeatingTriggersAndTheOutcomeOver(t *testing.T) {
	const text = "[scene.s]\ngame = \"heroic\"\nnext.over = \"s\"\n[[scene.s.when]]\noutcome = \"over\"\ndo = \"say x\"\n"
	s := contentOf(t, sound(t, asked("p", text+`every = "time"`)), "", "").Scenes.Get("p:s")
	equal(t, "scene", []string{s.Next[content.Over], s.When[0].Outcome, s.When[0].Every}, []string{"p:s", "over", "time"})
	_, problems := load(t, asked("p", text+`every = "turn"`))
	wantProblems(t, problems, `p.toml:7: …every cannot be "turn"`)
}

func TestAHomebrewNameWinsOverABundledOne(t *testing.T) {
	game := pack.Source{File: "game.toml", FS: files("game.toml", `[game]
[settings]
most = 9
[kind.pc]
[kind.npc]
extends = "pc"
[kind.mob]
[fields.pc]
xp = { default = 0, max = "rules.most" }
[pc.ada]
xp = 3
[scene.s]
rules.most = 5
`)}
	const homebrew = `needs = "game"
[settings]
most = "lots"
[kind.mob]
[fields.pc]
xp = "green"
[pc.bix]
extends = "ada"
xp = "veteran"
[scene.own]
game = "game"
rules.most = "all"
`
	other := asked("other", "needs = \"game\"\n[pc.cy]\nxp = 7\n[rules]\nmost = 8")
	l := sound(t, game, installed("mine", homebrew), other, installed("user", "needs = \"mine\"\n[mob.rats]\n[npc.dov]\nxp = \"old\""))
	c := contentOf(t, l, "game", "mine")
	for id, want := range map[string]string{"game:ada": "3 green", "mine:bix": "3 veteran", "other:cy": "7 green", "user:dov": "0 old"} {
		equal(t, id, field(c, id, "game:xp")+" "+field(c, id, "xp"), want)
	}
	fields := c.Kinds.Get("game:npc").Fields
	for from, want := range map[string]string{"game": "game:xp", "other": "game:xp", "mine": "xp", "user": "xp", "": "xp"} {
		equal(t, "xp from "+from, c.FieldFor(from, fields, "xp").Name, want)
	}
	equal(t, "bound", fields.Get("game:xp").Type.Max, state.Value(state.Text("rules.game:most")))
	equal(t, "settings", []string{c.Settings.Get("game:most").Default.String(), c.Settings.Get("most").Default.String()}, []string{"8", "lots"})
	equal(t, "scenes", []string{c.Scenes.Get("game:s").Rules.String(), c.Scenes.Get("mine:own").Rules.String()}, []string{"game:most 5", "most all"})
	mob, _ := c.Kinds.Find("kind", "mob", c.From(""))
	equal(t, "kinds", []string{mob.ID(), c.Definitions.Get("user:rats").Kind}, []string{"mine:mob", "mine:mob"})
	equal(t, "while the homebrew is not in force", field(contentOf(t, l, "game", ""), "mine:bix", "xp"), "3")

	_, problems := load(t, game, asked("p", "needs = \"game\"\n[settings]\nmost = 3"))
	wantProblems(t, problems, "p.toml:3: …to change it, use [rules]")
}

func TestAGamesLadderIsItsOwn(t *testing.T) {
	narrow := installed("narrow", "[game]\n[settings]\nladder = { type = \"dice\", default = \"d4 d6\" }")
	c := contentOf(t, sound(t, narrow, asked("p", bog)), "heroic", "")
	equal(t, "pool", field(c, "p:bog", "pool"), "d8")
}
