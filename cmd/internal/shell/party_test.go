package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"peril/engine/state"
	"peril/scripting"
)

// sheets spells out every field of the party.
func (tb *table) sheets() string {
	var b strings.Builder
	g := tb.Game()
	for _, e := range g.Model().Party() {
		b.WriteString(e.Name() + " " + e.Status() + "\n")
		for _, f := range g.Model().Fields(e) {
			b.WriteString("  " + f.Name + ": " + state.Format(g.Model().Get(e, f), g.World()) + "\n")
		}
	}
	return b.String()
}

func TestAPartySurvivesBeingWrittenOut(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Round Table")
	home := sit(t, Config{Packs: besiege(t, "")})
	home.do("scene gate", `add knight "Zoë \"Z.\" O’Neil \\ #1"`, "add knight 李雷", "add knight 韩梅梅", "add knight Squire",
		"set scene.guests squire", "set ada.wound 10", "set ada.titles none", "set ada.luck none", "set ada.height 1.75",
		`set ada.gear."Old Rope, 50 ft." d4`, "set ada.gear.sword none", "set ada.friend zoe", "set ada.rivals 李雷",
		"set ada.oaths.vow false", "set ada.oaths.tally true", "set zoe.oaths.vow.die d12", "set 李雷.status out",
		`lua peril.find("Ada").oaths.tally.memory = { slain = 2, sworn = false, hand = peril.dice "2d8", debt = { peril.find "Zoe" } }`,
		`lua peril.find("Zoe").diary = { "d6", 'a "b"\nc', { x = 1 } }`)
	told := home.do("party " + path)
	wantText(t, told, `peril play SCENE --pack testdata/siege.toml --pack "`+path+`.toml"`)
	home.refuses("party "+path+".toml", "is there already")

	away := sit(t, Config{Packs: scripting.Options{Packs: []string{"testdata/siege.toml", path + ".toml"}}})
	away.do("scene siege", "expect count.knight 3")
	away.do(`lua local m = peril.find("Ada").oaths.tally.memory assert(m.hand == peril.dice "2d8" and m.debt[1] == peril.find "Zoe")`)
	away.do("expect ada.oaths.tally.memory.slain 2", "expect ada.oaths.tally.memory.sworn false")
	for _, tb := range []*table{home, away} { // the order of what is remembered does not matter
		tb.do("set ada.oaths.tally.memory none")
	}
	if got, want := away.sheets(), home.sheets(); got != want {
		t.Errorf("got\n%swant\n%sfrom\n%s", got, want, read(t, path+".toml"))
	}
}

func TestAPartyLeavesOutsidersBehind(t *testing.T) {
	path := filepath.Join(t.TempDir(), "crew.toml")
	sit(t, Config{Packs: besiege(t, "")}).do("scene gate", "add knight Bo", "set ada.friend guard", "set ada.rivals warlord,bo", "party "+path)
	sit(t, Config{Packs: scripting.Options{Packs: []string{"testdata/siege.toml", path}}}).do("scene siege", "expect count.knight 2", "expect ada.friend none", "expect ada.rivals bo")
}

func TestAPartyNeedsOnlyThePacksThatItUses(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tutorial.toml")
	home := sit(t, Config{Packs: scripting.Options{Packs: []string{examples + "deep-patrol", examples + "house-rules", examples + "flood.toml"}}})
	wantText(t, home.do("scene danger-patrol", "add old-brass", "party "+path), "peril play SCENE --pack "+examples+"deep-patrol --pack "+path)
	wantText(t, read(t, path), `needs = ["danger-patrol", "deep-patrol"]`, "[hero.old-brass]")
}

func TestAPartyThatCannotBeSeatedIsStillWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "crew.toml")
	tb := sit(t, Config{})
	tb.refuses("party "+path, "no party")
	tb.refuses("party", "party FILE")
	wantText(t, tb.do("scene tutorial", "set stella.abilities.weird 2", "party "+path), "edit the file first", "7 levels")
	wantText(t, read(t, path), "weird = 2")
}

func TestTheBundledGamesPartiesSurvive(t *testing.T) {
	for game, lines := range map[string][]string{
		"danger-patrol": {"add stella-comet", "add hero random", "set stella.threat_dice 2"},
		"heroic": {"add nell-downpour", "add doc-tincture", "add granite-gus", "add kid-hoarfrost", "add hero Paper",
			"pp add nell 3", "stress add gus mental 12", "stress add gus mental 12", "asset add paper 8 fire hose with=water"},
	} {
		path := filepath.Join(t.TempDir(), "crew.toml")
		home := sit(t, Config{})
		home.do("scene " + game)
		home.do(append(lines, "party "+path)...)
		away := sit(t, Config{Packs: scripting.Options{Packs: []string{path}}})
		home.do("scene " + game)
		away.do("scene " + game)
		if got, want := away.sheets(), home.sheets(); got != want {
			t.Errorf("%s: got\n%swant\n%s", game, got, want)
		}
	}
}

func TestACampaignSurvivesBeingWrittenOut(t *testing.T) {
	path := filepath.Join(t.TempDir(), "crew.toml")
	home := sit(t, Config{})
	home.do("scene here-be-dragons", "milestone anvil 10 rust", "xp add anvil 30", "trauma add anvil mental 8",
		"doom add d10", "scene tram-shed", "set scene.story.bridge saved", "unlock anvil ferrymen 10", "unlock anvil atlas 5",
		"unlock anvil pencil 10", "buy sfx anvil immunity forged tags=heat", "resource anvil engineering Crowbar", "party "+path)
	away := sit(t, Config{Packs: scripting.Options{Packs: []string{path}}})
	for _, tb := range []*table{home, away} {
		tb.do("scene pennant-bridge", "expect scene.act 1", "expect scene.doom d10 2d6", "expect anvil.xp 5",
			"expect anvil.resources.crowbar d8", "expect anvil.assets.atlas d10", "expect count.hero 4")
		tb.refuses("milestone anvil 10", "already closed")
	}
	if got, want := away.sheets(), home.sheets(); got != want {
		t.Errorf("got\n%swant\n%sfrom\n%s", got, want, read(t, path))
	}
}

func TestASceneFieldMayLastOrStartAsASetting(t *testing.T) {
	dir := t.TempDir()
	pack, crew := filepath.Join(dir, "rations.toml"), filepath.Join(dir, "crew.toml")
	const text = `needs = ["heroic"]
[settings]
supplies = 5
[fields.scene]
food = { type = "int", start = "rules.supplies", lasting = true }
torches = { type = "int", start = "rules.supplies" }
`
	if err := os.WriteFile(pack, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	sit(t, Config{Packs: scripting.Options{Packs: []string{pack}}}).do("scene red-ridge", "expect scene.food 5",
		"set scene.food 0", "set scene.torches 1", "scene heroic", "expect scene.food 0", "expect scene.torches 5", "party "+crew)
	sit(t, Config{Packs: scripting.Options{Packs: []string{pack, crew}}}).do("scene heroic", "expect scene.food 0")
}
