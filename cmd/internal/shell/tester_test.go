package shell

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/model"
	"peril/engine/state"
)

func TestARecordReplaysToTheSameState(t *testing.T) {
	path := filepath.Join(t.TempDir(), "heat.play")
	options := engine.Options{Seed: 99, Settings: []engine.Assignment{{Path: "start", Value: "10"}}}
	tb := sit(t, Config{Asker: &player{answers: []string{"3", "right", "", ""}}, Options: options})
	tb.do("scene heat", "dice d6=2", "dash ada -- off she goes", "set ada.at 0", "undo", `add runner "Old Tom"`, "dash tom", "remove tom")
	if got := tb.do("record " + path); strings.Contains(got, "not pass") {
		t.Error(got)
	}
	tb.refuses("record "+path, "there already")
	script := read(t, path)
	wantText(t, script, "set rules.start 10\nseed 99\n", "dice d6=2\ndash ada pace=3 lane=right -- off she goes\nexpect Ada.at 16\n", "expect count.runner 2", "remove tom\nexpect count.runner 1")

	twin := sit(t, Config{})
	if twin.do("source " + path); !twin.Game().World().Equal(tb.Game().World()) {
		t.Errorf("%s; from:\n%s", difference(tb.Game().World(), twin.Game().World()), script)
	}
	must(t, Test(t.Context(), tb.rules(), path, script))
	wantError(t, Test(t.Context(), tb.rules(), path, strings.Replace(script, "pace=3", "pace=2", 1)), "expected Ada.at to be 16")
}

// leaky are rules that change the state outside any step, where no save sees it.
type leaky struct{ engine.Rules }

func (l leaky) Referee(m *model.Model, o engine.Options) engine.Referee {
	return leakyReferee{l.Rules.Referee(m, o), m.World}
}

type leakyReferee struct {
	engine.Referee
	world *state.World
}

func (l leakyReferee) Close() {
	if l.world.Random == dice.NewGenerator(TestSeed) && l.world.Entity(state.LastID).Get("leak") == nil {
		l.world.Set(l.world.Entity(state.LastID), "leak", state.Int(1))
	}
	l.Referee.Close()
}

func TestTestSaysWhichWayFailed(t *testing.T) {
	rules := load(t, "testdata/race.toml")
	test := func(script string) error { return Test(t.Context(), rules, "a.play", "scene heat\n"+script) }
	must(t, test("dice d6=3\nsay Go.\ndash ada\nundo\nredo\nreload\nsave copy\nexpect ada.at 3"))
	if exists("copy") {
		t.Error("a test left a file")
	}

	err := test("expect ada.at 1")
	failure, _ := errors.AsType[*Failure](err)
	unmet, _ := errors.AsType[*engine.Unmet](err)
	if failure == nil || failure.Line != 2 || unmet == nil || unmet.Got != "0" {
		t.Errorf("got %v", err)
	}
	wantError(t, test("cheer\ncheer\nexpect scene.round 3"), "a.play:4: expected scene.round to be 3, but it is 4", "in one Lua state")
	wantError(t, test("cheer\ncheer"), "at the end, expected scene.round to be 3, but it is 4", "in one Lua state")
	wantError(t, Test(t.Context(), leaky{rules}, "a.play", "seed 2"), "expected last.leak to be 1, but it is none", "reopened from its save")
}

func TestTheManualsScriptsRun(t *testing.T) {
	examples := regexp.MustCompile("(?s)```(play|lua)\n(.*?)```").FindAllStringSubmatch(read(t, "../../../docs/scripts.md"), -1)
	if len(examples) == 0 {
		t.Fatal("found no examples")
	}
	for _, example := range examples {
		must(t, Test(t.Context(), load(t), "example."+example[1], example[2]))
	}
}

func TestTheSeatsPageRuns(t *testing.T) {
	page := read(t, "../../../docs/seats.md")
	example := func(language string) string {
		return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(page)[1]
	}
	must(t, Test(t.Context(), load(t), "example.play", example("play")))
	folder := t.TempDir()
	write(t, filepath.Join(folder, "my.lua"), example("lua"))
	rules := load(t, write(t, filepath.Join(folder, "my.toml"), ""))
	must(t, Test(t.Context(), rules, "my.play", "scene tutorial\nas stella dash\n! as stella dash tin\n! as stella dash lane=right"))
}

func BenchmarkTest(b *testing.B) {
	rules := load(b)
	script := "scene danger-patrol\nadd hero Rex\nadd threat Swarm\n" + strings.Repeat("recover rex\nnext\nset scene.meter 0\nexpect rex.status active\n", 10)
	for b.Loop() {
		must(b, Test(b.Context(), rules, "a.play", script))
	}
}
