package scripting_test

import (
	"strings"
	"testing"

	"peril/engine"
	"peril/scripting"
)

// impGame starts a game of imps, elves and one Lua file.
func impGame(t *testing.T, lua string) *engine.Game {
	t.Helper()
	rules, _, err := scripting.Load(scripting.Options{Packs: []string{writePack(t, map[string]string{"rules.lua": lua, "pack.toml": `name = "p"
[game]
[kind.imp]
roles = ["sprite"]
[kind.elf]
roles = ["sprite"]
[fields.imp]
luck = { default = 1 }
[fields.elf]
luck = { default = 2 }`})}})
	if err != nil {
		t.Fatal(err)
	}
	g := engine.New(rules, engine.Options{})
	t.Cleanup(g.Close)
	run(t, g, "scene p")
	return g
}

func TestQueriesFollowTheCast(t *testing.T) {
	const cast = `local a, b, c = peril.add("imp", "Ash"), peril.add("elf", "Bay"), peril.add("imp", { name = "Cob", luck = 2 })
		local function all() return peril.join(peril.in_play "sprite") end `
	for code, want := range map[string]string{
		`print(peril.first("sprite", "luck", 2), peril.first("imp", "luck", 2), peril.first("imp", "luck", 3))`: "Bay\tCob\tnil",
		`print(peril.join(peril.where("sprite", "luck", 2)))`:                                                   "Bay, Cob",
		`b.status = "out" print(peril.first("sprite", "luck", 2))`:                                              "Cob",
		`print(peril.highest("sprite", "luck"))`:                                                                "Bay\t2",
		`all() peril.add("imp", "Ash") peril.add("elf", "ash") print(all())`:                                    "Ash, Bay, Cob, Ash 2, ash 3",
		`all() peril.remove(a) peril.add("elf", "Dew") print(all())`:                                            "Bay, Cob, Dew",
		`pcall(function() peril.add("imp", "Dew") all() error() end) peril.add("elf", "Elm") print(all())`:      "Ash, Bay, Cob, Elm",
	} {
		if got, err := printed(t, impGame(t, ""), cast+code); got != want {
			t.Errorf("%s printed %q, %v; want %q", code, got, err, want)
		}
	}
}

func TestARuleHearsOnlyOfItsKinds(t *testing.T) {
	g := impGame(t, `local function hear(_, e) print(e.target) end
		peril.rule "elves" { kinds = "elf", on = { add = hear, defeat = hear, round_start = function() print "round" end } }`)
	got, err := printed(t, g, `peril.add("imp", "Ash").status = "defeated" peril.add("elf", "Bay").status = "defeated" peril.next_round()`)
	if want := "Bay\nBay\nround"; got != want {
		t.Errorf("it heard of %q, %v; want %q", got, err, want)
	}
}

func TestAHookablePassesOnWhatItsDefaultNames(t *testing.T) {
	const event = `peril.event "wish" { fields = { size = "how large" } } `
	const wish = `local wish = peril.hookable("wish", function(size, secret) print(size, secret) end) `
	for hooks, want := range map[string]string{
		"": "1\tgold",
		`peril.rule "greed" { before = { wish = function(_, e) e.size = 2 end } }`: "2\tgold",
	} {
		g := impGame(t, event+hooks)
		if got, err := printed(t, g, wish+`wish(1, "gold")`); got != want {
			t.Errorf("with %q it printed %q, %v; want %q", hooks, got, err, want)
		}
		if _, err := printed(t, g, wish+`wish(1, "gold", "more")`); err == nil || !strings.Contains(err.Error(), "has only the fields size") {
			t.Errorf("an argument too many gave %v", err)
		}
	}
}
