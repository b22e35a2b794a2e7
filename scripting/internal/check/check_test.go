package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"peril/scripting"
)

func TestBundledPacksCheckClean(t *testing.T) {
	bundled := scripting.Bundled()
	if len(bundled) == 0 {
		t.Fatal("found no packs")
	}
	for _, p := range bundled {
		if problems, err := p.Check(t.Context(), scripting.Options{}); problems != nil || err != nil {
			t.Errorf("%s: %v\n%v", p.Name, err, problems)
		}
	}
}

// In each case, a line that ends in a comment with "!" has just one problem,
// whose message holds the rest of the comment. No other line has any.
func TestCheck(t *testing.T) {
	const scene = "[scene.s]\ngame = 'danger-patrol'\nparty = 'add stella-comet'\n"
	for name, files := range map[string]struct{ toml, lua, more string }{
		"declarations": {lua: `
local turns = 0
peril.trait "sinking" {
  txet = "It sinks.", -- ! did you mean "text"?
  on = {
    turn_strat = function() end, -- ! did you mean "turn_start"?
    stres = function() end, -- ! did you mean "stress"?
    turn_end = function()
      turns = turns + 1 -- ! changes the file's local "turns"
      prnt "peril.quoted" -- ! did you mean "print"?
      peril.sya "glug" -- ! did you mean "say"?
    end,
  },
  offers = { { question = "opportunity", answer = "sink", run = print } },
}
peril.rule "mute" { offers = { { answer = "sink", run = print } } } -- ! an offer needs a question
peril.command "wade" {} -- ! needs a run function
peril.event "tide" { fields = 3 } -- ! must be a table
peril.rule "tides" { on = { tide = function() end } }`},

		"slots, in a pack whose TOML has other faults": {lua: `peril.trait "sinking" { params = { depth = 1, speed = 2 } }`, toml: `
[hazard.bog]
pool = "2d8"
sfx.sinking.dept = 3 # ! did you mean "depth"?
sfx.sinking.speed = "fast" # ! is not a number
sfx.spraed = true # ! did you mean "spread"?
[hazard.mire]
extends = "bog"
[hazard.flood]
pol = "2d8" # ! did you mean "pool"?
[patch.hazard.forest-fire]
sfx.immunity.exept = [] # ! did you mean "except"?
` + scene + `traits.sinkin = true # ! did you mean "sinking"?
setup = ["add mire", "add flood", "set flood.pool d4"]`},

		"syntax in every file hides nothing, and has no echoes": {toml: `
[hazard.bog]
pool = "2d8"
sfx.sinking = true
sfx.rising = true # ! there is no trait "rising"
about = "unclosed # ! 
`, lua: `
peril.trait "sinking" { on = { turn_end = function(self)
  if self then -- ! has no "end"
end } }`, more: `
local x = = 1 -- ! `},

		"slips of the pen": {toml: `
[pack] # ! no header
[patch.forest-fire] # ! [patch.KIND.NAME]
pool = "d4"
[hazard.bog]
pool = "2d8"
sfx.sinking.die = "big" # ! big`, lua: `
peril.trait "rising" { text = "By {hit}.", params = { hits = 2 } } -- ! did you mean "hits"?
peril.trait "sinking" { params = { die = "d6" }, on = {
  turn_begin = function() end, -- ! try turn_end, turn_start
  turn_end = function(e) print(e) end, -- ! write function(self, e)
} }`, more: `
require "hazard" -- ! require "hazards:hazard"`},

		"a failure at the top of a file": {toml: "[hazard.bog]\npool = '2d8'\nsfx.sinking = true", lua: `
local hazard = require "hazards:hazrd" -- ! did you mean "hazard"?
peril.trait "sinking" { text = hazard.text }`, more: `
require "a"
peril.rule "r" { on = { ad = function() end } } -- ! there is no event "ad"`},

		"a hook that fails on arrival": {toml: "[hazard.bog]\npool = '2d8'\nsfx.sinking = true\n" + scene + "setup = 'add bog'", lua: `
peril.trait "sinking" { on = { add = function(self)
  self.owner.pol = "d4" -- ! did you mean "pool"?
end } }`},

		"a hook that never ends": {toml: "[hazard.bog]\npool = '2d8'\nsfx.sinking = true\n" + scene + "setup = ['add bog', 'add threat Boss']", lua: `
peril.trait "sinking" { on = { add = function() while true do end end } } -- ! steps`},

		"setup": {toml: scene + `setup = """
addd threat Guard # ! did you mean "add"?
set guard.countdown 2
add threat Boss weakness=sciense # ! did you mean "science"?
add threat Minion
set minoin.countdown 2 # ! did you mean "Minion"?
"""`},

		"trigger lines that can never run": {toml: scene + `setup = "add threat Boss"
[[scene.s.when]]
do = """
undo # ! not within another command
remove nobody # ! ever called "nobody"
trigger skip 9 # ! "9" is not one of
attack stella boss darnig action # ! did you mean "daring"?
add threat Thug countdown=soon # ! countdown
"""
ask = "Which way?"
answers.left = []
answers.right = "add tidal-wave" # ! no kind or definition "tidal-wave"`},

		"trigger lines that depend on play": {lua: `peril.rule "r" { on = { round_end = function() peril.add("threat", { name = "Late Guest" }) end } }`,
			toml: scene + `setup = "add threat Boss"
[[scene.s.when]]
defeated = "Minion"
do = ["remove minion", "remove guest", "expect scene.round 4", "trigger skip 2", "end won"]
[[scene.s.when]]
out = "hero"
do = ["add threat Minion", "attack stella boss daring action bonus=9", "end lost"]
[[scene.s.when]]
value = "minion.countdown"
is = 1
do = "say Tick."`},

		"what is waited for": {toml: scene + `setup = "add threat Boss"
goal.defeat = ["Bosz"] # ! did you mean "Boss"?
[[scene.s.when]]
defeated = "Warlord" # ! can never fire
do = "say Gone."
[[scene.s.when]]
value = "boss.countdwn" # ! did you mean "countdown"?
is = 1
do = "say Tick."
[[scene.s.when]]
value = "scene.meter" # ! "high" is not a number
is = "high"
do = "say Hot."`},

		"a sequel has the party of the scene before": {toml: `
[scene.first]
game = "danger-patrol"
party = "add hero Rex"
next.won = "second"
[scene.second]
game = "danger-patrol"
setup = "set rex.threat_dice 1"
goal.protect = "Rex"`},

		"what add always refuses": {lua: `peril.trait "seeping" { kinds = { "hazard" } }`, toml: `
["heroic:hero".even] # ! affiliations
affiliations = { solo = "d8", buddy = "d8", team = "d8" }
["heroic:hero".hungry]
limits.seeping = true # ! cannot carry
[hazard.ghost] # ! nobody could defeat
pool = "2d8"
immune_to = ["physical"]
` + scene + `setup = "add ghost"`},

		"what add refuses only in some company": {toml: `
[threat.minion]
[threat.hermit]
` + scene + `setup = ["add threat Boss", "add minion"]`, lua: `
peril.rule "company" { before = { add = function(_, e)
  if e.target.name == "Minion" and not peril.find "Boss" or e.target.name == "Hermit" and peril.count "party" > 0 then
    e:cancel "not in this company"
  end
end } }`},

		"members of modules": {lua: `
local hazard, b = require "hazards:hazard", require "b"
function b.later() end
peril.rule "r" { on = { round_end = function()
  hazard.inflct() -- ! did you mean "inflict"?
  print(b.frist, b.optional, b.later(), b.first()) -- ! there is no b.frist
  require("hazards:hazard").infict() -- ! there is no hazard.infict
  b.zebra() -- ! there is no b.zebra
  for _, hazard in ipairs(peril.in_play "hazard") do
    print(hazard.pool, function(b) return b.frist() end)
  end
  peril.scene.torches:step_up(1) -- ! step_up
end } }`, more: `return { first = function() end }`},

		"a missing need": {toml: `needs = ["absent"] # ! is not here`, lua: `end -- ! `},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkMarked(t, map[string]string{"pack.toml": files.toml, "a.lua": files.lua, "b.lua": files.more})
		})
	}
}

func TestCheckNamesFilesAsPlayDoes(t *testing.T) {
	checkMarked(t, map[string]string{"pack.toml": "", "a.lua": `require "b"; require "café"`, "b.LUA": "", "cafe\u0301.lua": ""})
}

func checkMarked(t *testing.T, files map[string]string) {
	type place struct {
		file string
		line int
	}
	want := map[place]string{}
	written := fstest.MapFS{}
	for name, text := range files {
		written[name] = &fstest.MapFile{Data: []byte(text)}
		for i, line := range strings.Split(text, "\n") {
			if _, message, marked := strings.Cut(line, " ! "); marked {
				want[place{name, i + 1}] = message
			}
		}
	}
	folder := filepath.Join(t.TempDir(), "mine")
	if err := os.CopyFS(folder, written); err != nil {
		t.Fatal(err)
	}
	p, err := scripting.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	problems, err := p.Check(t.Context(), scripting.Options{Reserved: []string{"undo"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range problems {
		at := place{filepath.Base(problem.File), problem.Line}
		// A message may quote its line, comment and all.
		_, said, quotes := strings.Cut(problem.Msg, " cannot run: ")
		if !quotes {
			said = problem.Msg
		}
		if message, marked := want[at]; !marked || !strings.Contains(said, message) || problem.Source == "" {
			t.Errorf("got %v\n    %s", problem, problem.Source)
		}
		delete(want, at)
	}
	for at, message := range want {
		t.Errorf("%s:%d: no problem was found; want %q", at.file, at.line, message)
	}
}
