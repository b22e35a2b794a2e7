package shell

import (
	"path/filepath"
	"strings"
	"testing"

	"peril/engine"
	"peril/scripting"
)

// A grouper answers a whole group of questions at once.
type grouper struct {
	player
	group   []string
	routine []string // the ids of each prompt of routine questions, whose suggestions it takes
}

func (g *grouper) AskGroup([]engine.Prompt) ([]string, error) { return g.group, nil }

func (g *grouper) AskRoutine(group []engine.Prompt) ([]string, error) {
	var ids []string
	for _, q := range group {
		ids = append(ids, q.ID)
	}
	g.routine = append(g.routine, strings.Join(ids, " "))
	return make([]string, len(group)), nil
}

func (g *grouper) AskWithFiction(p *engine.Prompt) (answer, fiction string, err error) {
	answer, err = g.Ask(p)
	return answer, "", err
}

func TestAGroupsAnswersAreForWhoeverItsFirstChooses(t *testing.T) {
	folder := t.TempDir()
	pack := write(t, filepath.Join(folder, "rest.toml"), `needs = ["danger-patrol"]`)
	write(t, filepath.Join(folder, "rest.lua"), `
peril.command "rest" {
  help = "Sets a hero's bonus dice.",
  questions = {
    { id = "sleeper", prompt = "Who?", type = "entity", kinds = "hero", group = "rest" },
    { id = "hours", prompt = "How long?", type = "int", who = "sleeper", suggest = 3, group = "rest" },
  },
  run = function()
    local sleeper = peril.ask "sleeper"
    sleeper.bonus_dice = peril.ask "hours"
  end,
}`)
	tb := sit(t, Config{Asker: &grouper{group: []string{"tin", "1"}}, Packs: scripting.Options{Packs: []string{pack}}})
	tb.do("scene danger-patrol", "add stella-comet", "add tin-hercules", "rest", "expect tin.bonus_dice 1")
}

func TestRoutineQuestionsStopAtTheDiceAndAtAPlayersOwnSeat(t *testing.T) {
	folder := t.TempDir()
	pack := write(t, filepath.Join(folder, "camp.toml"), `needs = ["danger-patrol"]`)
	write(t, filepath.Join(folder, "camp.lua"), `
for _, id in ipairs { "fire", "food", "watch", "dawn", "march" } do
  peril.question(id) { type = "bool", suggest = true, routine = true, who = "hero", gm = id ~= "watch" }
end
peril.command "camp" {
  help = "Asks three questions, rolls, and asks two more.",
  run = function()
    local about = { hero = peril.in_play("hero")[1] }
    for _, id in ipairs { "fire", "food", "watch", "dawn", "march" } do
      if id == "dawn" then
        peril.hand():add(peril.dice "d6", "night"):roll(nil, "The night")
      end
      peril.ask(id, about)
    end
  end,
}`)
	asker := &grouper{}
	tb := sit(t, Config{Asker: asker, Packs: scripting.Options{Packs: []string{pack}}})
	tb.do("scene danger-patrol", "add stella-comet", "camp", "dice d6=3", "camp")
	stella, err := tb.room.FindSeat("stella")
	must(t, err)
	tb.room.Seat(stella.Characters...)
	wantText(t, tb.do("camp"), "Stella Comet")
	if got, want := strings.Join(asker.routine, ", "), "fire food watch, dawn march, fire food watch, dawn march, fire food"; got != want {
		t.Errorf("the prompts were %q, want %q", got, want)
	}
	if q := tb.room.Pending(0); q == nil || q.ID != "watch" {
		t.Errorf("Stella's own question is not waiting for her: %v", q)
	}
}
