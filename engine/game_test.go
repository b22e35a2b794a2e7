package engine_test

import (
	"errors"
	"slices"
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/internal/enginetest"
	"peril/engine/state"
)

func TestBeforeTheFirstScene(t *testing.T) {
	enginetest.New(t, enginetest.Game{}, engine.Options{}).Play(`
		# a comment does nothing
		roll d6
		list scenes
		> yard
		add rat
		! there is no scene yet
		strike ada rat
		! a game's own commands need a scene`)
}

func TestAHostCanStopACommand(t *testing.T) {
	stop := errors.New("stopped")
	for name, in := range map[string]engine.Input{
		"Commit":     {Commit: func(*engine.Step) error { return stop }},
		"BeforeDice": {BeforeDice: func() error { return stop }},
		"Review":     {Review: func() error { return stop }},
	} {
		t.Run(name, func(t *testing.T) {
			table := enginetest.Start(t, enginetest.Game{})
			table.Input = in
			table.Play("dice d6=4\nstrike bo rat\n! stopped")
		})
	}
}

func TestTryKeepsNothingAndHidesTheNextRoll(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	before := enginetest.Snapshot(table.World())
	tried, err := table.Try(t.Context(), engine.Input{Line: "roll 9d20"})
	if err != nil || enginetest.Snapshot(table.World()) != before {
		t.Fatalf("trying changed the state, or failed: %v", err)
	}
	if table.Play("roll 9d20"); slices.Equal(tried.Step.Rolled, table.Last.Rolled) {
		t.Error("trying showed the next roll")
	}
}

func TestACloneGoesItsOwnWayWithTheSameDice(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	before := enginetest.Snapshot(table.World())
	result, err := table.Clone(engine.Options{Seed: 99}).Run(t.Context(), engine.Input{Line: "roll 9d20"})
	if err != nil || enginetest.Snapshot(table.World()) != before {
		t.Fatalf("the clone changed the original, or failed: %v", err)
	}
	if table.Play("roll 9d20"); !slices.Equal(result.Step.Rolled, table.Last.Rolled) {
		t.Error("the clone rolled other dice")
	}
}

func TestStepsApplyWithoutRules(t *testing.T) {
	table, bare := enginetest.New(t, enginetest.Game{}, engine.Options{}), engine.New(nil, engine.Options{})
	for _, line := range []string{"scene yard", "strike ada rat", "rename bo Beau", "scene hall"} {
		table.Play(line)
		if err := bare.Apply(table.Last); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	if got, want := enginetest.Snapshot(bare.World()), enginetest.Snapshot(table.World()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if bare.Apply(table.Last) == nil {
		t.Error("a step that does not follow was applied")
	}
}

func TestBrokenRulesAreNotPutInForce(t *testing.T) {
	table, broken := enginetest.Start(t, enginetest.Game{}), errors.New("broken")
	err := table.UseRules(t.Context(), enginetest.Game{Rules: func(rt *enginetest.Runtime) { rt.Must(broken) }})
	if !errors.Is(err, broken) {
		t.Errorf("got %v, want the rules' own error", err)
	}
	table.Play("strike ada rat")
}

func TestAGameWhoseRulesBreakCanBeRead(t *testing.T) {
	var fault error
	table := enginetest.Start(t, enginetest.Game{Rules: func(rt *enginetest.Runtime) { rt.Must(fault) }})
	fault = errors.New("a typo")
	table.Play(`
		expect ada.hp 3
		next
		! can be read but not played until its packs load: a typo
		as ada strike ada rat
		! only the GM can see why`)
}

func TestASimulationPlaysAsTheGameWould(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Yard: content.Scene{
		Setup: enginetest.Lines("add wolf"),
		When:  []*content.Trigger{{Name: "howl", Value: "wolf.hp", AtMost: new(1)}},
	}})
	sim, moves := table.Simulate(), 0
	defer sim.Close()
	for ; sim.Model().Outcome() == content.Playing; moves++ {
		_, err := table.Game.Play(t.Context(), nil)
		if err = errors.Join(err, sim.Play(t.Context(), nil)); err != nil {
			t.Fatal(err)
		}
	}
	if sim.Run(t.Context(), engine.Input{Line: "away bo,wolf"}) == nil {
		t.Error("a beast was sent away")
	}
	if got, want := enginetest.Snapshot(sim.World()), enginetest.Snapshot(table.World()); got != want {
		t.Errorf("the simulation came to\n%s\nand the game to\n%s", got, want)
	}
	if tally := sim.Tally; tally.Dice != moves || tally.Traits["armor"] != 4 || tally.Triggers["howl"] != 1 || !tally.Carried["armor"] {
		t.Errorf("after %d moves, the tally is %+v", moves, tally)
	}
}

func TestReplayedFacesMayBeLeftOver(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	table.Input.Replay = dice.FacesOf([]dice.Rolled{{Die: 6, Face: 4}, {Die: 8, Face: 1}})
	table.Play("strike bo rat")
	if hp, err := table.Read(t.Context(), "rat.hp"); hp != state.Int(2) {
		t.Errorf("the rat has %v (%v), want 2", hp, err)
	}
}

func TestPromptResolve(t *testing.T) {
	options := []engine.Choice{{Answer: "rope"}, {Answer: `"oil lamp"`}}
	one, many := engine.Prompt{Options: options}, engine.Prompt{Options: options, Many: true}
	for _, test := range []struct {
		prompt      engine.Prompt
		typed, want string
	}{
		{one, "2", `"oil lamp"`},
		{one, "3", "3"},
		{one, "rat 2", "rat 2"},
		{many, "2 rope, 1", `"oil lamp",rope,rope`},
		{engine.Prompt{Options: options, Numeric: true}, "2", "2"},
	} {
		if got := test.prompt.Resolve(test.typed); got != test.want {
			t.Errorf("%q became %q, want %q", test.typed, got, test.want)
		}
	}
}
