package scripting_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"peril/engine"
	"peril/scripting"
)

// writePack returns a new folder that holds the files, by name.
func writePack(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// gameOf returns the empty scene of a game that is made of toml and lua.
func gameOf(t *testing.T, toml, lua string) *engine.Game {
	t.Helper()
	folder := writePack(t, map[string]string{"pack.toml": "name = 'p'\n[game]\n" + toml, "a.lua": lua})
	rules, _, err := scripting.Load(scripting.Options{Packs: []string{folder}})
	if err != nil {
		t.Fatal(err)
	}
	g := engine.New(rules, engine.Options{Seed: 1})
	t.Cleanup(g.Close)
	run(t, g, "scene p")
	return g
}

func run(t *testing.T, g *engine.Game, line string) {
	t.Helper()
	if _, err := g.Run(t.Context(), engine.Input{Line: line}); err != nil {
		t.Fatal(err)
	}
}

func TestAWholeEntryIsANumber(t *testing.T) {
	g := gameOf(t, `[table.t]
rows = [-2, 0, 7, "007", "-0", "-"]`, `
peril.command "try" { run = function()
  for row, want in ipairs { -2, 0, 7, "007", "-0", "-" } do
    local got = peril.table("t"):read(row)
    assert(got == want, ("row %d is the %s %s"):format(row, type(got), got))
  end
end }`)
	run(t, g, "try")
}

func TestAFilesOwnHandLastsInASimulation(t *testing.T) {
	fork := gameOf(t, "", `
local KEPT = peril.hand():add "2d6"
peril.command "try" { run = function()
  peril.hand():add "3d12"
  assert(KEPT:dice() == peril.dice "2d6", "it has become " .. KEPT:dice())
end }`).Simulate()
	defer fork.Close()
	for range 2 {
		if err := fork.Run(t.Context(), engine.Input{Line: "try"}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAMemoIsWorkedOutAgainOnlyForNewArguments(t *testing.T) {
	g := gameOf(t, "[fields.scene]\nbag = { type = 'map of int' }", `
local count = peril.memo(function(_, bag) return { bag.coins } end)
peril.command "try" { run = function()
  local bag = peril.scene.bag
  bag.coins = 1
  local first = count("a", bag)
  assert(count("a", bag) == first and count("b", bag) ~= first)
  bag.coins = 2
  assert(count("a", bag)[1] == 2)
end }`)
	run(t, g, "try")
}
