package scripting_test

import (
	"maps"
	"strings"
	"testing"

	"peril/engine"
	"peril/scripting"
)

// Each file prints its name as it runs.
var waitingFiles = map[string]string{
	"pack.toml": "name = 'p'\non_demand = ['late']\n[game]\n[kind.imp]\n",
	"late/lucky.lua": `print "lucky.lua"
peril.question "wish" { suggest = "gold" }
peril.trait "lucky" { text = "It has luck.", on = { round_start = function() peril.tell("a wish for %s", peril.ask "wish") end } }`,
	"late/wait.lua":  `print "wait.lua" peril.command "wait" { help = "Waits.", run = function() peril.next_round() end }`,
	"late/three.lua": `print "three.lua" return 3`,
}

// waitingGame starts a game of waitingFiles, with some changed. Its function
// returns what a line reports, or its error.
func waitingGame(t *testing.T, o engine.Options, changed map[string]string) (*engine.Game, func(line string) string) {
	t.Helper()
	files := maps.Clone(waitingFiles)
	maps.Copy(files, changed)
	rules, _, err := scripting.Load(scripting.Options{Packs: []string{writePack(t, files)}})
	if err != nil {
		t.Fatal(err)
	}
	g := engine.New(rules, o)
	t.Cleanup(g.Close)
	run(t, g, "scene p")
	return g, func(line string) (told string) {
		result, err := g.Run(t.Context(), engine.Input{Line: line})
		if err != nil {
			return err.Error()
		}
		for _, r := range result.Reports {
			told += r.Text + "|" + r.New + "|"
			for _, row := range r.Rows {
				told += strings.Join(row, " ") + "|"
			}
		}
		return told
	}
}

func TestAFileWaitsUntilItIsWanted(t *testing.T) {
	for line, want := range map[string]string{
		`lua peril.add "imp"`: "",
		`lua peril.add("imp", { traits = { lucky = true } })`: "lucky",
		`lua require "p:late/three"`:                          "three",
		"wait":                                                "lucky three wait",
		"list traits":                                         "lucky three wait",
	} {
		_, play := waitingGame(t, engine.Options{}, nil)
		told := play(line)
		var ran []string
		for _, name := range []string{"lucky", "three", "wait"} {
			if strings.Contains(told, name+".lua") {
				ran = append(ran, name)
			}
		}
		if got := strings.Join(ran, " "); got != want {
			t.Errorf("%s ran %q, not %q: %s", line, got, want, told)
		}
	}
}

func TestATraitThatWaitedStillActs(t *testing.T) {
	for _, keep := range []bool{false, true} {
		_, play := waitingGame(t, engine.Options{KeepRuntime: keep}, nil)
		play("add imp Pip traits.lucky=true")
		if told := play("wait wish=rain"); !strings.Contains(told, "a wish for rain") {
			t.Errorf("with KeepRuntime %v: %s", keep, told)
		}
	}
}

func TestATraitThatRedoBringsBackIsDeclared(t *testing.T) {
	first, _ := waitingGame(t, engine.Options{}, nil)
	added, err := first.Run(t.Context(), engine.Input{Line: "add imp Pip traits.lucky=true"})
	if err != nil {
		t.Fatal(err)
	}
	second, play := waitingGame(t, engine.Options{KeepRuntime: true}, nil)
	if err := second.World().Apply(added.Step.Changes); err != nil {
		t.Fatal(err)
	}
	if told := play("show pip"); !strings.Contains(told, "It has luck.") {
		t.Error(told)
	}
}

func TestAFaultInAFileThatWaitedIsTold(t *testing.T) {
	const early = "late/bad.lua is on_demand in pack.toml"
	for source, want := range map[string]string{
		`error "oops"`:                                                    "bad.lua:1",
		`peril.rule "r" {}`:                                               early,
		`peril.trait "other" {}`:                                          early,
		`peril.question "q" { joins = "wish" }`:                           early,
		`peril.command "add more" { help = "?", run = print }`:            early,
		`peril.bot "b" { gm = true, answers = { wsh = function() end } }`: `there is no question "wsh"`,
	} {
		_, play := waitingGame(t, engine.Options{KeepRuntime: true}, map[string]string{"late/bad.lua": source})
		for range 2 {
			if told := play("wait"); !strings.Contains(told, want) {
				t.Errorf("%s: %s", source, told)
			}
		}
	}
}

func TestOnDemandMustNameLua(t *testing.T) {
	folder := writePack(t, map[string]string{"pack.toml": "name = 'p'\non_demand = ['lat']", "late/a.lua": ""})
	_, _, err := scripting.Load(scripting.Options{Packs: []string{folder}})
	if err == nil || !strings.Contains(err.Error(), `pack.toml:2`) || !strings.Contains(err.Error(), `on_demand has "lat"`) {
		t.Error(err)
	}
}
