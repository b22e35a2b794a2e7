package sim_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"peril/engine"
	"peril/engine/sim"
)

// journey is an adventure whose triggers decide everything: a win at the gate, a
// rest, and a tower that is won only by a party that has the key.
const journey = `
[scene.gate]
game = "danger-patrol"
party = "add stella-comet"
setup = "add threat Guard"
next.won = "camp"

[[scene.gate.when]]
name = "key"
round = 1
ask = "Take the key?"
answers.yes = ["set scene.story.key taken", "end won"]
answers.no = "end won"

[scene.camp]
game = "danger-patrol"
next.over = "tower"

[scene.tower]
game = "danger-patrol"
setup = "add threat Warden"
next = { lost = "camp", won = "home" }
when = [
  { name = "unlock", value = "scene.story.key", is = "taken", do = "end won" },
  { name = "locked", round = 1, do = "lua if not peril.scene.story.key then peril.finish('lost', 'Locked out.') end" },
]

[scene.home]
game = "danger-patrol"
when = [{ round = 1, do = "end over" }]
`

func TestAnAdventureIsFollowedToItsEnd(t *testing.T) {
	g := start(t, "", homebrew(t, "", journey))
	c := sim.Config{Runs: 3, Adventure: true, Opening: []string{"scene gate"}}
	r := simulate(t, g, c)
	got := map[string]sim.Outcomes{}
	for id, scene := range r.Scenes {
		got[id] = scene.Outcomes
	}
	want := map[string]sim.Outcomes{"mine:gate": {Won: 3}, "mine:camp": {Over: 3}, "mine:tower": {Won: 3}, "mine:home": {Over: 3}}
	if diff := cmp.Diff(want, got); diff != "" || r.Won != 3 {
		t.Errorf("%d of 3 runs were won\n%s", r.Won, diff)
	}
	if gate, tower := r.Scenes["mine:gate"].Triggers, r.Scenes["mine:tower"].Triggers; gate["key"] != 3 || tower["unlock"] != 3 || tower["key"] != 0 {
		t.Errorf("the triggers that fired are %v and %v", gate, tower)
	}

	steps, err := sim.Replay(t.Context(), g, c, 2)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range steps {
		if err := g.Apply(step); err != nil {
			t.Fatal(err)
		}
	}
	if m := g.Model(); m.SceneDef().Short != "home" || len(m.Party()) != 1 {
		t.Errorf("the replay ends in %s, with a party of %d", m.SceneDef().Short, len(m.Party()))
	}
}

func TestADefeatThatLeadsBackEndsTheAdventure(t *testing.T) {
	g := start(t, "", homebrew(t, "", journey))
	g = g.Clone(engine.Options{Answers: map[engine.TriggerID]string{{Scene: "mine:gate", Name: "key"}: "no"}})
	r := simulate(t, g, sim.Config{Runs: 3, Adventure: true, Opening: []string{"scene gate"}})
	if r.Losses["Tower: Locked out."] != 3 || r.Scenes["mine:camp"].Over != 3 {
		t.Errorf("the losses are %v, and the camp came to %+v", r.Losses, r.Scenes["mine:camp"])
	}
}

func TestASceneWithNoWinnerIsNeitherWonNorLost(t *testing.T) {
	r := simulate(t, start(t, "scene camp", homebrew(t, "", journey)), sim.Config{Runs: 3})
	if r.Outcomes != (sim.Outcomes{Over: 3}) {
		t.Errorf("got %+v", r.Outcomes)
	}
}

func TestTraitsAreCountedWhenTheyAct(t *testing.T) {
	g := start(t, "", homebrew(t, `
		peril.trait "edits" { before = { judge = function(_, e) e.reason = "Edited." end } }
		peril.trait "watches" { on = { move = function() end } }`, `
		[scene.watched]
		game = "danger-patrol"
		party = "add stella-comet"
		setup = "add threat Guard"
		traits = { edits = true, watches = true }`))
	r := simulate(t, g, sim.Config{Runs: 3, Opening: []string{"scene watched"}})
	if times, listed := r.Fired["Watches"]; times != 0 || !listed || r.Fired["Edits"] < 3 {
		t.Errorf("the traits that fired are %v", r.Fired)
	}
}
