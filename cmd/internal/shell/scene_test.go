package shell

import (
	"path/filepath"
	"strings"
	"testing"

	"peril/scripting"
)

// besiege returns the packs for the scene "gate", in which Ada faces a Guard and a
// Warlord. More is the rest of its file, and starts within the scene's table.
func besiege(t *testing.T, more string) scripting.Options {
	t.Helper()
	text := `needs = ["siege"]
[scene.gate]
game = "siege"
party = "add knight Ada"
setup = ["add foe Guard", "add foe Warlord"]
` + more
	return scripting.Options{Packs: []string{"testdata/siege.toml", write(t, filepath.Join(t.TempDir(), "war.toml"), text)}}
}

// A siege is a test of the scene "gate". Semicolons part the lines of its script.
type siege struct{ name, more, script string }

// playSieges plays each as a pack's test is played, and so also from its save.
func playSieges(t *testing.T, sieges []siege) {
	for _, s := range sieges {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			rules := load(t, besiege(t, s.more).Packs...)
			must(t, Test(t.Context(), rules, "script", "scene gate\n"+strings.ReplaceAll(s.script, ";", "\n")))
		})
	}
}

func TestGoals(t *testing.T) {
	const playing, won, lost = ";expect scene.outcome playing;", ";expect scene.outcome won;", ";expect scene.outcome lost;"
	playSieges(t, []siege{
		{"none", "", "slay guard" + playing + "slay warlord" + won + "! end lost"},
		{"remove ends nothing", "", "remove guard; remove warlord" + playing},
		{"hold out", "goal.rounds = 2", "next" + playing + "next" + won + "expect scene.round 2; undo" + playing},
		{"a clear board is not holding out", "goal.rounds = 1", "slay guard; slay warlord" + playing + "next" + won},
		{"the last round can be lost", "goal.rounds = 1", "set scene.breach 4; next" + lost},
		{"the GM skips ahead", "goal.rounds = 2", "set scene.round 3" + won},
		{"beat one", `goal.defeat = "Warlord"`, "slay warlord" + won + "expect count.foe 1"},
		{"beat one who is yet to come", `goal.defeat = "Ogre"`, "slay guard; slay warlord" + playing + "add ogre; slay ogre" + won},
		{"beat one who was renamed", `goal.defeat = "Ogre"`, "add ogre; rename ogre Tiny; slay tiny" + won},
		{"beat all of a kind", `goal.defeat = "foe"`, "slay guard" + playing + "set warlord.status out" + won},
		{"beat all that a word means", `goal.defeat = "Tower"`,
			`add foe "East Tower"; add foe "West Tower"; slay east` + playing + "slay west" + won},
		{"protect", `goal.protect = "Ada"`, "add knight Bo; set bo.status out" + playing + "set ada.status out" + lost},
		{"protecting leaves the usual win", `goal.protect = "Ada"`, "slay guard; slay warlord" + won},
		{"the GM drops it", "goal = { rounds = 1, protect = 'Ada' }", "set scene.goal none; next; set ada.status out" + playing},
		{"the GM ends it", "goal.rounds = 4", "! end later; ! end well; end won -- They parley." + won},
	})
}

func TestTwists(t *testing.T) {
	twist := func(outcome, lines string) string {
		return "\n[[scene.gate.when]]\noutcome = '" + outcome + "'\ndo = [" + lines + "]"
	}
	playSieges(t, []siege{
		{"a new foe", twist("won", `"add ogre"`),
			"slay guard; slay warlord; expect scene.outcome playing; slay ogre; expect scene.outcome won"},
		{"a reprieve", twist("lost", `"set scene.breach 3"`),
			"set scene.breach 5; expect scene.outcome playing; next; next; expect scene.outcome lost"},
		{"a rescue", "goal.protect = 'Ada'" + twist("lost", `"set ada.status active"`),
			"set ada.status out; expect scene.outcome playing; set ada.status out; expect scene.outcome lost"},
		{"one after another", twist("won", `"add ogre"`) + twist("won", `"set scene.breach 1"`),
			"slay guard; slay warlord; expect scene.breach 0; slay ogre; expect scene.breach 1; expect scene.outcome won"},
		{"defeat from victory", twist("won", `"end lost"`), "slay guard; slay warlord; expect scene.outcome lost"},
		{"the GM's ending stands", twist("won", `"add ogre"`), "end won; expect scene.outcome won"},
		{"holding out is not enough", "goal = { rounds = 1, protect = 'Ada' }" + twist("won", `"end later"`),
			"next; expect scene.round 2; next; expect scene.outcome playing; set ada.status out; expect scene.outcome lost; undo;" +
				"slay guard; slay warlord; expect scene.outcome won"},
		{"a loss put off leaves the goal", "goal.defeat = 'Warlord'" + twist("lost", `"end later"`),
			"set scene.breach 5; expect scene.outcome playing; slay warlord; expect scene.outcome won"},
	})
}

func TestAdventures(t *testing.T) {
	const onward = `next = { won = "keep", lost = "dungeon" }
[scene.keep]
game = "siege"
party = "add knight Understudy"
[scene.dungeon]
game = "siege"
setup = "add ogre"
`
	playSieges(t, []siege{
		{"a win", onward, "! continue; set ada.wound 8; end won; expect scene.next keep; continue;" +
			"expect scene.name Keep; expect ada.wound d8; expect count.knight 1; expect count.foe 0; end won; ! continue"},
		{"a loss", onward, "end lost; continue; expect scene.name Dungeon; expect count.foe 1; undo; expect scene.outcome lost"},
		{"a detour", onward, "! set scene.next dungoen; set scene.next dungeon; end won; continue; expect scene.name Dungeon; expect scene.next none"},
		{"a guest stays behind", onward, "add knight Bo; add knight Cy; set scene.guests bo; end won; continue; expect count.knight 2; ! get bo.name"},
		{"a guest is no party", onward, "set scene.guests ada; scene keep; expect understudy.status active; expect count.knight 1"},
		{"a party of the GM's own", onward, "scene siege; remove ada; add knight Zed; scene gate; expect count.knight 1; expect zed.status active"},
		{"the muster", onward, "remove ada; scene dungeon; expect count.knight 2; scene dungeon party=3; expect count.knight 3"},
		{"the story so far", onward, "set scene.story.gate open; end won; continue; scene gate; expect scene.story.gate open"},
		{"another game", onward, "set scene.story.gate open; scene tutorial; expect scene.story none; ! get ada.name; scene gate; expect count.knight 1"},
	})
}

func TestASceneHasHooks(t *testing.T) {
	tb := sit(t, Config{Packs: besiege(t, "intro = 'Horns.'\nnotes = 'A feint.'\ntraits.tally = true\ngoal = { defeat = 'Ogre', rounds = 3, protect = 'Ada' }")})
	wantText(t, tb.do("scene gate"), "Horns.\nA feint.\nGoal: Beat Ogre, or hold out until round 3 is over. Keep Ada standing.")
	wantText(t, tb.do("slay guard", "undo", "slay warlord", "slay guard"), "Guard makes 1.", "Warlord makes 1.", "Guard makes 2.", "end won")
	if got := tb.do("scene siege", "add ogre", "slay ogre"); strings.Contains(got, "makes") {
		t.Errorf("the hook outlived its scene:\n%s", got)
	}
}

func TestAnAdventureResumesWithItsTriggers(t *testing.T) {
	config := Config{Save: filepath.Join(t.TempDir(), "war.peril"), Packs: besiege(t, `next.won = "keep"
[scene.keep]
game = "siege"
when = [{ round = 2, do = "add foe Second" }, { round = 3, do = "add foe Third" }, { round = 3, do = "add foe Skipped" }]`)}
	first, err := Open(t.Context(), config)
	must(t, err)
	for _, text := range []string{"scene gate", "end won", "continue", "trigger skip 3", "next"} {
		must(t, first.Exec(t.Context(), text))
	}
	must(t, first.Close())
	sit(t, Config{Save: config.Save}).do("next", "expect count.foe 2", "expect third.status active", "undo 2", "next", "expect count.foe 1")
}

func TestTheMusterAsksForHeroes(t *testing.T) {
	bare := write(t, filepath.Join(t.TempDir(), "bare.toml"), "[scene.bare]\ngame = 'danger-patrol'\nsetup = 'add threat Swarm'")
	for how, asks := range map[string]string{"ready": "heroes players", "random": "heroes players", "guided": "heroes players name style role"} {
		p := &player{answers: append([]string{how, "1"}, make([]string, 20)...)}
		sit(t, Config{Packs: scripting.Options{Packs: []string{bare}}, Asker: p}).do("scene bare", "expect count.hero 1")
		if got := p.asked(); !strings.HasPrefix(got, asks) || how != "guided" && got != asks {
			t.Errorf("%s asked %q, want %q", how, got, asks)
		}
	}
}
