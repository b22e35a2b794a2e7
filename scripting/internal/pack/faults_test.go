package pack_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	bog   = "[hazard.bog]\npool = \"d8\"\n"
	scene = "[scene.s]\ngame = \"danger-patrol\"\n"
	when  = scene + "[[scene.s.when]]\n"
)

// Each text has exactly one fault, which must give exactly one problem.
func TestFaults(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		// A key that belongs is no misspelling of one that is missing.
		{"[scene.s]\nname = \"S\"", `1: scene "s" needs a game`},
		{"[kind.star]\n[fields.star]\nfame = { type = \"int\", required = true }\n[star.s]\nname = \"S\"", `4: star "s" needs a fame`},

		// Syntax.
		{"[hazard.bog]\npool = 3d8", `2: dice need quotes; write "3d8"`},
		{"[hazard.bog]\npool = 2d8 d6 # wet", `2: dice need quotes; write "2d8 d6"`},
		{bog + "powers = { Mud = d8 }", `3: dice need quotes; write "d8"`},
		{bog + "name = The Bog", `3: text needs quotes; write "The Bog"`},
		{bog + "name = “Bog”", `3: curly quotes`},
		{bog + "name = ‘Bog’", `3: curly quotes`},
		{bog + "name = \"Bog”", `3: curly quotes`},
		{bog + "tags = [\"wet”, \"deep\"]", `3: curly quotes`},
		{bog + "powers = { “Deep Mud” = \"d8\" }", `3: curly quotes`},
		{bog + "powers = { Deep Mud = \"d8\" }", `3: a key with spaces…needs quotes`},
		{bog + "visible = True", `3: True is in the wrong case; write true`},
		{bog + "reach.near = nan", `3: nan is not a number`},
		{bog + "reach.near = -inf", `3: -inf is not a number`},
		{bog + "reach.near = 1e300", `3: this number is too large`},
		{bog + "reach.near = 99999999999999999999", `3: this is not valid TOML: …out of range`},
		{bog + "about = 1979-05-27", `3: a pack cannot hold a date`},
		{bog + "about = 07:32:00", `3: a pack cannot hold a date`},
		{bog + `about = "C:\dir"`, `3: a backslash`},
		{bog + "about = \"one\ntwo\"", `3: this text is never closed`},
		{bog + "about = \"\"\"one\ntwo", `3: this text is never closed; end it with """`},
		{bog + `about = "the "big" one"`, `3: the line should end before big`},
		{bog + "name = Гнилое болото", `3: text needs quotes; write "Гнилое болото"`},
		{bog + "tags = [вода, \"x\"]", `3: text needs quotes; write "вода"`},
		{bog + "name = Tom's Bog", `3: text needs quotes; write "Tom's Bog"`},
		{bog + "name = \"Bog\",", `3: a comma cannot stand here`},
		{bog + "reach.near = 1,", `3: a comma cannot stand here`},
		{bog + "powers = { Mud = \"d8\" Gas = \"d6\" }", `3: a comma or a closing } is missing`},
		{bog + "powers = { Mud = \"d8\"\nname = \"x\"", `3: a bracket or brace opened here is never closed`},
		{bog + "reach = { near = 1\n", `3: a bracket or brace opened here is never closed`},
		{bog + "powers = { Гнилая вода = \"d8\" }", `3: a key with spaces`},
		{bog + "// a comment", `3: a key is missing before "// a comment"`},
		{"[hazard.big bog]\npool = \"d8\"", `1: a key with spaces`},
		{"[hazard.bog] pool = \"d8\"", `1: the line should end before pool`},
		{bog + "about =", `3: a value is missing`},
		{bog + "about", `3: this key has no =`},
		{bog + "-- a comment", `3: this key has no =…#`},
		{bog + `pool = "d6"`, `3: "pool" is already given on line 2`},
		{bog + bog, `3: "bog" is already given on line 1`},
		{bog + "tags = [\n  \"a\"\n  \"b\",\n]\nname = \"x\"", `4: a comma or a closing ] is missing`},
		{bog + "tags = [\"a\",\nname = \"x\"", `3: a bracket or brace opened here is never closed`},
		{bog + "tags = [\"a\"\n\n" + scene, `3: a bracket or brace opened here is never closed`},
		{bog + "tags = [\"a\",\n\n" + scene, `3: a bracket or brace opened here is never closed`},
		{bog + "tags = [\n  \"a\",\n", `3: a bracket or brace opened here is never closed`},
		{"[hazard.bog\npool = \"d8\"\n[hazard.fen]\nextends = \"bog\"", `1: this header is never closed`},
		{bog + "tags = " + strings.Repeat("[", 100_000), `3: this is nested more than 32 deep`},
		{bog + "tags = " + strings.Repeat("{a=", 100_000), `3: this is nested more than 32 deep`},
		{bog + strings.Repeat("a.", 100_000) + "a = 1", `3: this is nested more than 32 deep`},
		{"[" + strings.Repeat("a.", 100_000) + "a]", `1: this is nested more than 32 deep`},

		// Keys in the wrong case.
		{"[hazard.bog]\nPool = \"d8\"", `2: hazard "bog": the key "Pool" is in the wrong case; write "pool"`},
		{"[Hazard.bog]\npool = \"d8\"", `1: …"Hazard" is in the wrong case; write "hazard"`},
		{"[Scene.s]\ngame = \"heroic\"", `1: …"Scene" is in the wrong case`},
		{"Name = \"x\"", `1: …"Name" is in the wrong case`},
		{bog + "reach.Near = 1", `3: …"Near" is in the wrong case`},
		{bog + "sfx.spread.Name = \"x\"", `3: …"Name" is in the wrong case`},
		{"[settings]\nn = { Default = 1 }", `2: …"Default" is in the wrong case`},
		{"[rules]\nMeter_Limit = 3", `2: …"Meter_Limit" is in the wrong case`},
		{when + "Do = \"say x\"", `4: …"Do" is in the wrong case`},

		// Packs.
		{`name = "My Pack"`, `1: …"My Pack" cannot be an id…"my-pack"`},
		{`needs = ["hazard"]`, `1: …needs the pack "hazard"…did you mean "hazards"?`},
		{"needs = \"clocks\"\n[clock.doom]\nsize = 4", `1: …needs the pack "clocks"…install it`},
		{`needs = "p"`, `1: pack "p" needs itself (p → p)`},
		{"needs = \"heroic\"\n[game]", `1: one game cannot need another`},
		{"[game]\ntryout = []", `2: [game] has no key "tryout"; did you mean "try_out"?`},
		{`pool = "d8"`, `1: the key "pool" is under no header`},

		// Kinds, fields and settings.
		{"[hazzard.bog]\npool = \"d8\"", `1: …no kind "hazzard"; did you mean "hazard"?`},
		{"[scenes.s]\ngame = \"heroic\"", `1: …did you mean "scene"?`},
		{"[hero.x]", `1: …could be danger-patrol:hero or heroic:hero`},
		{"[kind.table]", `1: kind "table": that word has a meaning of its own`},
		{"[fields.hazard]\nstatus = 1", `2: …has a name that Peril uses`},
		{"[fields.scene]\nround = 1", `2: …has a name that Peril uses`},
		{"[fields.hazard]\ntraits = { type = \"traits\" }", `2: …only the kind's own pack`},
		{"[fields.hazard]\npool = 1", `2: …already declared at hazards/pack.toml:8`},
		{"[fields.hazard]\nx = { type = \"itn\" }\n" + bog + "x = 1", `2: …no type "itn"; did you mean "int"?`},
		{"[fields.hazard.x]\ndefault = 1\nmaximum = 2", `3: …no key "maximum"`},
		{"[fields.hazard.x]\nmin = 2\ndefault = 1", `3: field "x": default: 1 is too low`},
		{"[settings]\nx = { type = \"int\", min = 3, max = 1 }", `2: …min, 3, is above its max`},
		{"[settings]\nx = { default = 1, max = \"rules.meter_limt\" }", `2: …no setting "meter_limt"; did you mean "meter_limit"?`},
		{"[fields.hazard]\nx = { type = \"int\", start = \"rules.meter_limt\" }", `2: …did you mean "meter_limit"?`},
		{"[settings]\nx = { default = 1, max = \"rules.bold\" }", `2: …rules.bold cannot be a min or a max`},
		{"[settings]\nx = { type = \"text\", options = \"rules.bold\" }", `2: …rules.bold cannot give options`},
		{"[settings]\nx = { type = \"record\", fields.a = { type = \"die\", default = \"q\" } }", `2: …fields.a.default`},
		{"needs = \"hazards\"\n[settings]\nmost_dice = 3", `3: …use [rules]`},
		{"[rules]\nmeter_limt = 3", `2: …did you mean "meter_limit"?`},
		{"[rules]\nmeter_limit = 0", `2: [rules]: meter_limit: 0 is too low`},
		{"[rules]\nstyles.atomc = false", `2: …did you mean "atomic"?`},

		// Definitions.
		{"[hazard.flood]\npol = \"d8\"", `2: hazard "flood" has no field "pol"; did you mean "pool"?`},
		{"[hazard.bog]", `1: hazard "bog" needs a pool`},
		{"[hazard.bog]\nextends = \"forest-fire\"\npool = false", `1: hazard "bog" needs a pool`},
		{"[hazard]\npool = \"d8\"", `1: [hazard] lacks an id`},
		{"[[hazard.bog]]\npool = \"d8\"", `1: …single brackets`},
		{"[hazard.\"big bog\"]\npool = \"d8\"", `1: …cannot be an id…"big-bog"`},
		{"[hazard.bog]\npool = \"d20\"\n[hazard.fen]\nextends = \"bog\"", `2: hazard "bog": pool: a d20 cannot be used`},
		{bog + "name = 3", `3: …name must be text`},
		{bog + "powers = { Mud = \"d8\", mud = \"d6\" }", `3: …"Mud" and "mud" mean the same`},
		{bog + "weakness = \"sience\"", `3: …did you mean "science"?`},
		{bog + "limits.hungr = false", `3: …no "hungr"…did you mean "hunger"?`},
		{bog + "sfx.spread = 3", `3: …sfx.spread: 3 is not a trait`},
		{bog + "[hazard.Bog]\npool = \"d8\"", `3: …same id as the hazard "bog" at p.toml:1`},
		{"[hazard.bog]\nextends = \"forest-fir\"", `2: …no hazard "forest-fir"; did you mean "forest-fire"?`},
		{"[hazard.bog]\nextends = \"rex\"", `2: …is of the kind danger-patrol:hero`},
		{"[hazard.a]\nextends = \"b\"\n[hazard.b]\nextends = \"a\"", `4: hazard "b" extends itself (b → a → b)`},
		{"[hazard.a]\nextends = \"a\"", `2: hazard "a" extends itself (a → a)`},
		{"[patch.hazard.forest-fir]\npool = \"d8\"", `1: …did you mean "forest-fire"?`},
		{"[patch.hazard.forest-fire]\npool = \"d7\"", `2: the patch of hazard "forest-fire": pool: a d7`},
		{"[patch.hazard.forest-fire]\npool = false", `1: the patch of hazard "forest-fire" needs a pool`},
		{"[patch.hazard.forest-fire]\nextends = \"x\"", `2: …cannot change extends`},
		{"[patch.hazard.forest-fire]\npool = \"d4\"\n[patch.hazard.\"hazards:forest-fire\"]\npool = \"d6\"", `4: forest-fire.pool is also patched at p.toml:2`},

		// Tables.
		{"[table.t]", `1: table "t": the table has no rows`},
		{"[table.t]\nrow = [\"a\"]", `2: …did you mean "rows"?`},
		{"[table.t]\nrows = \"a\"", `2: …rows must be`},
		{"[table.t]\ndice = \"4d0\"\nrows = [\"a\"]", `2: table "t": dice: `},
		{"[table.t.rows]\n1-2 = \"a\"\n4 = \"b\"", `3: …no row for 3`},
		{"[table.t.rows]\n1-2 = \"a\"\n2-3 = \"b\"", `3: …overlaps`},
		{"[table.t.rows]\none = \"a\"", `2: …"one" is not a range`},
		{"[table.t.rows]\n1 = { a = \"x\", b = \"y\" }\n2 = { a = \"x\" }", `3: …row 2 has nothing for the column "b"`},
		{"[table.t]\ncolumns = [\"style\"]\nrows = [{ stile = \"x\" }]", `3: …no column "stile"; did you mean "style"?`},
		{"[table.t]\nrows = [\n\"a\",\n\"{complication}\",\n]", `4: …did you mean "complications"?`},
		{"[table.t]\nrows = [\"{threat-o-matic.rol}\"]", `2: …no column "rol"; did you mean "role"?`},
		{"[table.t]\nrows = [\"{oops\"]", `2: …no closing brace`},
		{"[table.t]\nrows = [1.5]", `2: …must be text`},
		{"[table.a]\nrows = [\"{b}\"]\n[table.b]\nrows = [\"{a}\"]", `1: …without end: p:a → p:b → p:a`},
		{"[patch.table.complications]\nrows = [\"{threat-o-matic}\"]", `1: …without end`},
		{"[patch.table.threat-o-matic.rows]\n1.mood = \"x\"", `1: …row 2-6 has nothing for the column "mood"…danger-patrol/pack.toml:`},

		// Scenes.
		{"[scene.s]", `1: scene "s" needs a game…danger-patrol or heroic`},
		{"[scene.s]\ngame = \"hazards\"", `2: …no game "hazards"`},
		{"[game]\n[scene.p]", `2: …the game's own empty scene`},
		{scene + "rules.meter_limt = 3", `3: …did you mean "meter_limit"?`},
		{scene + "rules.meter_limit = false", `3: …cannot be false`},
		{scene + "rules = { start_meter = 5, meter_limit = 4 }", `3: …5 is too high; the most is 4`},
		{"[scene.s]\ngame = \"heroic\"\nrules.meter_limit = 3", `3: …no setting "meter_limit"`},
		{scene + "next.won = \"first-fight\"", `3: …did you mean "first-flight"?`},
		{scene + "next.win = \"s\"", `3: …did you mean "won"?`},
		{scene + "goal.rounds = 0", `3: …rounds must be 1 or more`},
		{scene + "setup = [\n\"start\",\n3,\n]", `5: …setup must be text`},
		{scene + "setup = \"say " + strings.Repeat("x", 64<<10) + "\"", `3: …limit of 64 KiB`},
		{scene + "[scene.s.when]\ndo = \"say x\"", `3: …write [[scene.s.when]]`},
		{scene + "when = [\"say x\"]", `3: …must be a table`},
		{when + "round = 2", `3: scene "s": trigger 1 does nothing`},
		{when + "do = []\n[[scene.s.when]]\nname = \"1\"\ndo = []", `5: …is called "1", like the one at p.toml:3`},
		{when + "do = []\noutcome = \"wn\"", `5: …try won, lost or over`},
		{when + "do = []\nat_least = 3", `5: …nothing to compare`},
		{when + "do = []\nvalue = \"scene.meter\"", `5: …compared with nothing`},
		{when + "do = []\nvalue = \"scene.meter\"\nat_least = 3\nat_most = 2", `6: …can never fire`},
		{when + "ask = \"Who?\"", `4: …no answers`},
		{when + "answers.yes = []", `4: …no question`},
		{"[patch.scene.first-flight]\ngame = \"heroic\"", `2: …cannot change game`},
		{"[patch.scene.first-flight]\nrules.meter_limit = 0", `2: …too low`},
	} {
		t.Run(test.want, func(t *testing.T) {
			l, problems := load(t, asked("p", test.text))
			wantProblems(t, problems, "p.toml:"+test.want)
			equal(t, "loaded", packNames(contentOf(t, l, "heroic", "").Packs), "hazards danger-patrol heroic")
		})
	}
}

func TestAllFaultsInOneRun(t *testing.T) {
	_, problems := load(t, asked("p", `[hazard.bog]
pool = 3d8
name = “Bog”
powers.Mud = "d7"
powers.Gas = "big"
colour = "brown"

[scene.s]
game = "heroc"
`))
	wantProblems(t, problems, "p.toml:2: dice", "p.toml:3: curly", "p.toml:4: …powers.Mud", "p.toml:5: …powers.Gas", "p.toml:6: …colour", "p.toml:9: …heroic")
	equal(t, "pack and source", []string{problems[0].Pack, problems[0].Source}, []string{"p", "pool = 3d8"})
}

func TestAFloodOfFaultsSaysThatItIsCut(t *testing.T) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "[hazard.h%d]\npool = \"d7\"\n", i)
	}
	_, problems := load(t, asked("p", text.String()))
	wantProblems(t, problems[200:], "p.toml:402: there are more than 200 problems")
}
