package shell

import (
	"path/filepath"
	"testing"

	"peril/engine"
	"peril/scripting"
)

// A grouper answers a whole group of questions at once.
type grouper struct {
	player
	group []string
}

func (g *grouper) AskGroup([]engine.Prompt) ([]string, error) { return g.group, nil }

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
