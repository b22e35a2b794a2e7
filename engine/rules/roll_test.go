package rules_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
)

func TestRolls(t *testing.T) {
	enginetest.Run(t,
		test{Name: "a free roll is a sum", Script: `
			dice d6=1,6,3,5
			roll 4d6kh3+2
			> Total 16
			expect last.total 16
			roll
			! write it as roll DICE`},
		test{Name: "entered dice are used or refused", Script: `
			dice d6=4 d8=2
			strike bo rat
			! the entered dice d8=2 were not rolled`},
		test{Name: "a table by its columns", Script: `
			dice d2=2
			table weather
			> sky: rain
			> wind: gusts
			dice d2=1
			table weather wind
			> calm
			- sun
			table weather shuffle
			! is not a deck`},
		test{Name: "a row rolls dice, another table, or its own again", Script: `
			dice d4=2 d6=5
			table loot
			> 5 coins
			dice d4=4,4,1,3 d2=2
			table loot
			> a key and a cloak for rain`},
	)
}

func TestRealDiceAreAskedFor(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	table.Input.RealDice = func(engine.Seat) bool { return true }
	table.Play(`
		roll d8+d6
		? faces 3
		? faces d8=3
		? faces d8=3 d6=2,2
		? faces 7 2
		> what came up on d8 d6?
		> 2 in all, not 1
		> a d6 has no face yet
		> d6=2 is left over
		> Total 9
		as bo strike bo rat
		? faces 4
		> faces for Bo
		> Rat: hp 3 → 2`)
}

func TestEnteringAFaceLeavesLaterDiceAlone(t *testing.T) {
	after := func(script string) dice.Generator {
		table := enginetest.Start(t, enginetest.Game{})
		table.Play(script)
		return table.World().Random
	}
	if after("roll d6") != after("dice d6=2\nroll d6") {
		t.Error("an entered face changed the generator's path")
	}
}

func TestADeckDealsEachRowOnce(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	for _, before := range []string{"", "", "table cards\ntable cards shuffle"} {
		table.Play(before)
		var dealt []string
		for range 3 {
			table.Play("scene hall\ntable cards")
			dealt = append(dealt, table.Last.Reports[len(table.Last.Reports)-1].Text)
		}
		if slices.Sort(dealt); strings.Join(dealt, " ") != "moon star sun" {
			t.Errorf("dealt %q", dealt)
		}
	}
	table.Play("table cards\n> has run out, and is shuffled")
}

func TestOdds(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Rules: func(rt *runtime) {
		rt.Run.Book.Readings = []*rules.Reading{{Options: []string{"lucky"}, Count: func(rolls []dice.Pool, _ []string) *engine.Chances {
			if rolls[0].Len() > 1 {
				return nil
			}
			return &engine.Chances{Figures: []engine.Figure{{Name: "Hit", P: 1 - 3/float64(rolls[0].At(0))}}}
		}}}
	}})
	for _, test := range []struct {
		text, title string
		first       float64 // the first figure
	}{
		{"d12 lucky", "d12, lucky", 0.75},
		{"d6 vs d6 sum", "d6 vs d6, as the first sum less the second", 15.0 / 36},
		{"d6+5 vs d6", "d6+5 vs d6, as the first sum less the second", 35.0 / 36},
	} {
		c, err := table.Odds(t.Context(), test.text, false)
		if err != nil || c.Title != test.title || math.Abs(c.Figures[0].P-test.first) > 1e-9 {
			t.Errorf("%s: got %+v (%v), want %q with %v", test.text, c, err, test.title, test.first)
		}
	}
	for text, want := range map[string]string{
		"2d6":       "keep does not roll 2d6",
		"2d6 lucky": "lucky does not apply",
		"d6 lukcy":  `did you mean "lucky"`,
		"d6 vs":     "two rolls with vs between them",
	} {
		if _, err := table.Odds(t.Context(), text, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
