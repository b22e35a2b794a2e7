package shell

import (
	"strings"
	"testing"
)

func TestWhatTriggersWaitFor(t *testing.T) {
	const waits, fires = ";expect scene.triggers.1 none;", ";expect ogre.status active; undo; ! get ogre.status; redo; next; ! get \"Ogre 2\".status"
	var sieges []siege
	for condition, script := range map[string]string{
		`round = 3`:                              "next" + waits + "next",
		`defeated = "Guard"`:                     "set guard.status out" + waits + "set guard.status defeated",
		`defeated = "foe"`:                       waits + "slay warlord",
		`defeated = "Tower"`:                     `add foe "East Tower"; add foe "West Tower"` + waits + "slay west",
		`out = "knight"`:                         "set guard.status out" + waits + "set ada.status out",
		`outcome = "won"`:                        "slay guard" + waits + "slay warlord",
		`outcome = "lost"`:                       "set scene.breach 4" + waits + "next",
		`value = "scene.breach", at_least = 2`:   "next" + waits + "set scene.breach 3",
		`value = "count.foe", at_most = 1`:       waits + "remove guard",
		`value = "guard.pool", at_least = 4`:     "set guard.pool 3d12" + waits + "set guard.pool 4d4",
		`value = "ada.wound", at_least = 8`:      "set ada.wound 6" + waits + "set ada.wound 10",
		`value = "ada.titles", at_least = 2`:     waits + "set ada.titles Sir,Doctor",
		`value = "guard.fuse", at_most = 1`:      "say An unlit fuse is not short." + waits + "set guard.fuse 1",
		`value = "sapper.status", is = "active"`: "next" + waits + "add foe Sapper",
		`round = 2, defeated = "Guard"`:          "next" + waits + "slay guard",
		`name = "1"`:                             "next" + waits + "trigger fire 1",
	} {
		sieges = append(sieges, siege{condition, "when = [{ " + condition + `, do = "add ogre" }]`, script + fires})
	}
	playSieges(t, sieges)
}

func TestWhatTriggersDo(t *testing.T) {
	tb := sit(t, Config{Packs: besiege(t, `when = [
  { round = 1, do = "say Dawn." },
  { round = 2, do = ["table omens", "remove guard", "add ogre"] },
  { value = "ogre.status", is = "active", do = "end lost -- Nobody stays to fight." },
]`)})
	wantText(t, tb.do("scene gate"), "Round 1\nDawn.")
	wantText(t, tb.do("dice d2=2", "next"), "A comet\nGuard leaves the scene\nNew foe: Ogre\nThe scene is lost. Nobody stays to fight.")
	tb.do("undo", "expect guard.status active", "expect scene.outcome playing", "expect scene.triggers.2 none")
}

const parley = `[[scene.gate.when]]
name = "parley"
value = "scene.breach"
at_least = 1
ask = "Do you open the gate?"
answers = { never = [], "just a crack" = ["add ogre"] }
[[scene.gate.when]]
name = "herald"
defeated = "Guard"
do = "trigger fire parley"
[[scene.gate.when]]
name = "terms"
outcome = "won"
do = "trigger fire parley"
`

func TestATriggerAsksTheTable(t *testing.T) {
	for _, text := range []string{"next", "set scene.breach 1", "slay guard", "trigger fire parley", "end won"} {
		t.Run(text, func(t *testing.T) {
			packs := besiege(t, parley)
			script := sit(t, Config{Packs: packs})
			wantText(t, script.do("scene gate", text, "expect count.knight 1", "! get ogre.name", "undo"), "Do you open the gate? never")
			script.refuses(text+" answer=maybe", "maybe", "just a crack")
			script.do(text+" answer=crack", "expect ogre.status active")

			p := &player{answers: []string{"maybe", "just"}}
			terminal := sit(t, Config{Packs: packs, Asker: p})
			terminal.do("scene gate", text, "expect ogre.status active", "undo")
			if len(p.prompts) != 2 || p.prompts[0].Text != "Do you open the gate?" || p.prompts[0].Suggestion != "never" {
				t.Errorf("it asked %+v", p.prompts)
			}
			terminal.refuses(text, "called off")
			terminal.do(terminal.remembered...)
			terminal.do("expect ogre.status active")
		})
	}
}

const retreat = `[[scene.gate.when]]
name = "retreat"
round = 2
do = ["remove guard", "add ogre"]
`

func TestALineThatCannotRunIsSkipped(t *testing.T) {
	for _, deed := range []string{"slay guard", "remove guard"} {
		tb := sit(t, Config{Packs: besiege(t, retreat)})
		wantText(t, tb.do("scene gate", deed, "next", "expect ogre.status active"), `war.toml:9: trigger retreat cannot run "remove guard"`)
	}

	p := &player{answers: []string{"no", ""}}
	tb := sit(t, Config{Packs: besiege(t, retreat), Asker: p})
	tb.do("scene gate", "slay guard")
	tb.refuses("next", "Guard is already defeated")
	tb.do("expect scene.round 1", "next", "expect ogre.status active")
	if asked := p.asked(); asked != "skip-line skip-line" {
		t.Errorf("it asked %q", asked)
	}
}

func TestNoLineJamsTheGame(t *testing.T) {
	for _, text := range []string{"scene siege", "undo", "frobnicate", "lua error('no')", "lua while true do end", "set nobody.pool d6"} {
		tb := sit(t, Config{Packs: besiege(t, `when = [{ name = "bad", round = 2, do = "`+text+`" }]`)})
		tb.do("scene gate")
		if err := tb.Exec(t.Context(), "next"); err != nil {
			wantError(t, err, "trigger skip bad")
			tb.do("trigger skip bad", "next")
		} else {
			wantText(t, tb.do(), "trigger bad cannot run")
		}
		tb.do("expect scene.round 2")
	}
}

func TestTheGMHasTheLastWord(t *testing.T) {
	tb := sit(t, Config{Packs: besiege(t, parley+retreat+"[[scene.gate.when]]\nvalue = 'scene.braech'\nis = 1\ndo = 'say Typo.'")})
	wantText(t, tb.do("scene gate", "trigger list"),
		"parley | waiting; now 0 | scene.breach ≥ 1 | ask Do you open the gate? (never or just a crack)", `did you mean "breach"`)
	tb.refuses("trigger fire parlay", "parley")
	tb.refuses("trigger frob", "trigger list|fire")
	tb.do("trigger skip parley", "trigger fire retreat")
	tb.refuses("trigger skip retreat", "fired already")
	wantText(t, tb.do("trigger"), "parley | skipped", "retreat | fired", "herald | waiting; no Guard is here")
	if got := tb.do("next", "trigger fire herald"); strings.Contains(got, "open the gate") || strings.Contains(got, "Ogre") {
		t.Errorf("a trigger fired against the GM's word:\n%s", got)
	}
	wantText(t, tb.do("trigger fire parley"), "open the gate")
	if tb.Steps() != 6 {
		t.Errorf("got %d steps, want 6", tb.Steps())
	}
	tb.do("scene siege")
	tb.refuses("trigger fire parley", "no triggers")
}

func TestTriggersThatLoopAreNamed(t *testing.T) {
	for _, when := range []string{
		`{ name = "ping", round = 2, do = "trigger fire pong" }, { name = "pong", do = "trigger fire ping" }`,
		`{ name = "ping", round = 2, do = "set scene.triggers.pong none" }, { name = "pong", round = 2, do = "set scene.triggers.ping none" }`,
		`{ name = "ping", round = 2, do = "lua pcall(peril.run, 'trigger fire pong')" }, { name = "pong", do = "trigger fire ping" }`,
	} {
		tb := sit(t, Config{Packs: besiege(t, "when = ["+when+"]")})
		tb.do("scene gate")
		tb.refuses("next", "for ever: ping → pong → ping")
		tb.do("expect scene.round 1", "trigger skip ping", "trigger skip pong", "next")
	}
}
