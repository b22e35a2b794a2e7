package builtin_test

import (
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/builtin"
	"peril/engine/internal/enginetest"
	"peril/engine/rules"
)

type test = enginetest.Case

func TestEveryExampleRuns(t *testing.T) {
	for _, name := range []string{"", "ada", "newcomer", "table"} {
		table, seat, prefix := enginetest.Start(t, enginetest.Game{}), engine.Seat{}, ""
		if name != "" {
			seat, prefix = table.Seat(name), "as "+name+" "
		}
		commands, err := table.Commands(t.Context(), seat)
		if err != nil {
			t.Fatal(err)
		}
		ran := map[string]bool{}
		for _, c := range commands {
			if ran[c.Name] = c.Example != ""; ran[c.Name] {
				t.Run(prefix+c.Example, func(t *testing.T) { enginetest.Start(t, enginetest.Game{}).Play(prefix + c.Example) })
			}
			if strings.ContainsAny(c.Example, "{}") {
				t.Errorf("the example %q shows a placeholder", c.Example)
			}
		}
		for _, c := range builtin.Commands() {
			if seat.IsGM() && c.Example != "" && !ran[c.Name] {
				t.Errorf("%s shows the GM no example", c.Name)
			}
		}
	}
}

func TestRemoveAndRename(t *testing.T) {
	enginetest.Run(t,
		test{Name: "several at once, or none", Script: `
			add rat count=2
			remove rat,wolf
			! nothing in the scene is called "wolf"
			remove bo,bo
			! Bo is named twice
			remove rat 2
			! a name with spaces takes quotes
			remove bo, "rat 2"
			> Bo leaves the scene
			> Rat 2 leaves the scene
			expect count.beast 2
			expect count.knight 1`},
		test{Name: "a new name must be free", Script: `
			rename ada bo
			! is taken
			rename ada scene
			! has a meaning of its own
			rename ada "  "
			! at least one letter
			rename ada ADA
			rename ada "Ada  Quill"
			> ADA is now called Ada Quill
			expect quill.hp 3`},
	)
}

func TestAwayAndReturn(t *testing.T) {
	enginetest.Run(t,
		test{Name: "one who is away keeps everything, from scene to scene", Script: `
			set ada.hp 1
			away ada
			expect count.knight 1
			strike ada rat
			! Ada is away
			scene hall
			board
			> Away: Ada
			return ada
			> Ada is back
			expect count.knight 2
			expect ada.hp 1`},
		test{Name: "going away heals nobody", Script: `
			set bo.status out
			away ada,bo
			return bo
			expect bo.status out`},
		test{Name: "a party that is all away is not replaced", Script: `
			away ada,bo
			scene yard
			expect count.party 0`},
		test{Name: "only the party, and only once", Script: `
			away rat
			! Rat is not in the party
			return bo
			! Bo is not away
			away bo
			away bo
			! away already
			as ada return bo
			! the GM's to give`},
	)
}

func TestAPackMayTakeSomeNames(t *testing.T) {
	for _, name := range []string{"away", "return", "allow"} {
		enginetest.Run(t, test{Name: name, Rules: func(rt *enginetest.Runtime) {
			rt.Command(name, func() { rt.Run.Tell("the pack's own") })
		}, Script: name + "\n> the pack's own"})
	}
	for _, name := range []string{"board", "undo"} {
		game := enginetest.Game{Rules: func(rt *enginetest.Runtime) { rt.Echo(name) }}
		enginetest.New(t, game, engine.Options{}).Play("scene yard\n! is one of Peril's own commands")
	}
}

func TestAllow(t *testing.T) {
	// With strike replaced, the game declares no command for its players.
	undeclared := func(rt *enginetest.Runtime) {
		for _, name := range []string{"strike", "rest"} {
			rt.Echo(name, enginetest.Question("who", "entity", rules.Question{Kinds: []string{enginetest.Knight}}))
		}
	}
	enginetest.Run(t,
		test{Name: "players are denied until the GM allows", Rules: undeclared, Script: `
			as ada rest ada
			! the GM can type: allow rest
			as ada allow rest
			! the GM's to give
			allow next
			! players can be allowed strike or rest
			allow rest
			as ada rest ada
			as ada rest bo
			! Bo is not yours to play
			as ada strike ada
			! allow strike
			allow all
			scene hall
			as ada strike ada
			as ada next
			! the GM's to give
			allow none
			as ada rest ada
			! allow rest`},
		test{Name: "a game that declares has nothing to allow", Script: `
			allow all
			! there is nothing to allow`},
	)
}

func TestValues(t *testing.T) {
	enginetest.Run(t,
		test{Name: "a number moves as far as it can", Script: `
			set ada.hp += 9
			> Ada: hp 3 → 5
			set ada.hp -=2
			expect ada.hp 3
			set ada.hp -= 9
			expect ada.hp 0
			set ada.hp 6
			! Ada.hp
			set ada.hp +1
			! write set ada.hp += 1
			set ada.hp += lots
			! += takes a whole number`},
		test{Name: "the story counts from nothing", Script: `
			set scene.story.clues += 1
			set scene.story.clues += 2
			expect scene.story.clues 3
			set scene.story.debt -= 2
			expect scene.story.debt -2
			set scene.story.traitor Bo
			set scene.story.traitor += 1
			! this is Bo`},
		test{Name: "expect says what it found", Script: `
			expect ada.hp 2
			! expected ada.hp to be 2, but it is 3
			expect ada.hp many
			! but it is 3
			expect ada
			! write it as expect PATH VALUE
			get ada.hp -- why
			! keeps no text after --`},
	)
}

func TestASeedRepeatsTheDice(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	table.Play("seed -1\n! is not a seed")
	roll := func(seed string) string {
		table.Play("seed " + seed + "\nroll 9d20")
		return enginetest.Text(table.Last.Reports)
	}
	if first, other, again := roll("7"), roll("8"), roll("7"); again != first || other == first {
		t.Errorf("the seeds 7, 8 and 7 rolled\n%s%s%s", first, other, again)
	}
}

func TestSayNamesItsSpeaker(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{Yard: content.Scene{Setup: enginetest.Lines(`add beast "Old Warden"`)}})
	for _, test := range []struct{ line, speaker, text string }{
		{"say Rain falls.", "", "Rain falls."},
		{"say ada: Hold!", "Ada", "Ada: Hold!"},
		{"say warden: Who goes?", "Old Warden", "Old Warden: Who goes?"},
		{`say "A voice": Leave.`, "A voice", "A voice: Leave."},
		{"say War: it never ends.", "", "War: it never ends."},
		{"say Ada:", "", "Ada:"},
		{"as ada say Hold!", "Ada", "Ada: Hold!"},
		{"as ada say Bo: I yield.", "Ada", "Ada: Bo: I yield."},
		{`as ada say "The GM": You win.`, "Ada", `Ada: "The GM": You win.`},
	} {
		table.Play(test.line)
		if got := table.Last.Reports[0]; got.Kind != engine.SayReport || got.Title != test.speaker || got.Text != test.text {
			t.Errorf("%s: %q says %q; want %q to say %q", test.line, got.Title, got.Text, test.speaker, test.text)
		}
	}
}

func TestCodeRunsOnlyForTheGM(t *testing.T) {
	table := enginetest.Start(t, enginetest.Game{})
	table.Play(`
		lua x = "#1" -- as typed
		> evaluated x = "#1" -- as typed
		as ada lua x = 1
		! the GM's`)
	table.Input.NoCode = true
	table.Play("lua x = 1\n! only at the GM's own terminal")
}
