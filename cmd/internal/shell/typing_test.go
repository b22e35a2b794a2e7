package shell

import (
	"path/filepath"
	"strings"
	"testing"

	"peril/scripting"
)

// patrol sits down to the tutorial, with a pack of these two files if they are given.
func patrol(t *testing.T, toml, lua string) *table {
	t.Helper()
	folder := t.TempDir()
	write(t, filepath.Join(folder, "my.lua"), lua)
	tb := sit(t, Config{Packs: scripting.Options{Packs: []string{write(t, filepath.Join(folder, "my.toml"), toml)}}})
	tb.do("scene tutorial")
	return tb
}

func TestSetMovesANumber(t *testing.T) {
	tb := patrol(t, "", "")
	tb.do("set scene.meter 4", "set scene.meter += 2", "expect scene.meter 6", "set scene.meter -=1", "expect scene.meter 5")
	tb.refuses("set scene.meter +1", "set scene.meter += 1")
	tb.refuses("set scene.meter += two", "whole number")
	tb.refuses("set stella.gift += 1", "whole number")
	tb.do("set scene.meter -= 9", "expect scene.meter 0", "set scene.meter += 99", "expect scene.meter 10", "expect scene.outcome lost")
}

func TestTheGMsCommandsKeepTheirFiction(t *testing.T) {
	tb := patrol(t, "", "")
	for _, text := range []string{"set scene.meter 2", "rename brute Bob", "remove bob", "table complications"} {
		if told := tb.do(text + " -- and so it goes"); strings.Count(told, "and so it goes") != 1 {
			t.Errorf("%s told:\n%s", text, told)
		}
	}
	tb.refuses("board -- hmm", "keeps no text after --")
}

func TestQuotesAndComments(t *testing.T) {
	tb := patrol(t, "", "")
	tb.do(`expect "iron brute.status" active`, `expect "iron brute".status active #so far`, `add threat "(Big) Spider/Ant #2"`, "expect big.status active", "expect ant.status active")
	tb.do("add forest-fire", "dice d10=9,9,9,9 d6=6,6", `attack stella fire daring action with="cold, water"`, "expect fire.pool 3d8", "next#round")
	tb.refuses("set fire.pool none", "cannot be none")
}

func TestAFieldOfAnotherKindIsRefused(t *testing.T) {
	tb := patrol(t, "", "")
	tb.refuses("add complication Smoke countdown=2", `takes no "countdown"`)
	tb.refuses("add threat style=alien", `takes no "style"`, "called")
}

func TestAnErrorSuggestsOnlyWhatWouldDo(t *testing.T) {
	tb := patrol(t, "", "")
	if err := tb.Exec(t.Context(), "attack nell"); err == nil || !strings.HasSuffix(err.Error(), "try Stella Comet, Tin Hercules or Madame Zodiac") {
		t.Error(err)
	}
	sit(t, Config{}).refuses("get rules.start", "no scene yet")
}

func TestPathsReachWhatATraitRemembers(t *testing.T) {
	tb := patrol(t, "[threat.maze]\ntraits.grudge = true", `
peril.trait "grudge" {
  params = { die = "d6" },
  on = { hit = function(self, e) self.memory.foe, self.memory.all, self.memory.size = e.hero, { e.hero }, self.die.sides end },
}`)
	tb.do("add maze", "dice d10=4,1,1,4 d6=4", "attack stella maze daring action danger=1")
	const memory = "expect maze.traits.grudge.memory."
	tb.do(memory+"foe stella", memory+`all "Stella Comet"`, memory+"foe.status active", memory+"size 6", "expect maze.traits.grudge.die d6")
	tb.refuses(memory+"foe hercules", "but it is Stella Comet")
	tb.refuses("set maze.traits.grudge.die big", "big")
}

func TestAFaultIsPlacedInTheUsersOwnFile(t *testing.T) {
	tb := patrol(t, "", `
peril.command "oops" {
  run = function()
    require("danger-patrol:patrol").raise_meter "far"
  end,
}`)
	tb.refuses("oops", `my.lua:4: command "oops" of pack "my"`, "(found at danger-patrol/patrol.lua:", `raise_meter "far"`)
}

func TestALedMoveIsLoggedAsItWouldBeTyped(t *testing.T) {
	tb := sit(t, Config{Asker: &player{answers: []string{"stella", "brute", "daring", "action", "1", ""}}})
	tb.do("scene tutorial", "dice d10=4,4,4,4 d6=4", "attack", "undo")
	wantText(t, strings.Join(tb.remembered, "\n"), `attack hero="Stella Comet" target="Iron Brute" style-ability=daring role-ability=action danger=1`)
}

func TestATryOutAsksNothing(t *testing.T) {
	for _, game := range []string{"danger-patrol", "heroic"} {
		nobody := &player{}
		if sit(t, Config{Asker: nobody}).do("scene "+game+" against=forest-fire", "expect count.hazard 1"); nobody.prompts != nil {
			t.Errorf("%s asked %v", game, nobody.asked())
		}
	}
}

func TestAnAnswerThatTheRulesRefuseIsAskedForAgain(t *testing.T) {
	p := &player{answers: []string{"keep", "d12", "7,5"}}
	tb := sit(t, Config{Asker: p})
	tb.do("auto gm", "scene heroic", "add hero Ember", "add forest-fire", "dice d10=7,5,3 d8=2,2,2,2,2", "attack ember fire 3d10 with=water", "expect last.total 12")
	if len(p.prompts) != 3 || !strings.Contains(p.prompts[2].Problem, "name 2 of the dice") {
		t.Errorf("got %+v", p.prompts)
	}

	p.answers = []string{"stella", "brute", "daring", "action"}
	tb.do("scene tutorial")
	tb.refuses("attack danger=9", "too high") // which no answer at a prompt can mend
}

func TestListTakesAKindOrItsPlural(t *testing.T) {
	tb := patrol(t, "", "")
	wantText(t, tb.do("list heroes"), "Stella Comet")
	wantText(t, tb.do("list threats"), "Iron Brute")
	tb.refuses("list es", `there is no "es" to list`)
}
