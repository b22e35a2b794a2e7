package shell

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"peril/cmd/internal/export"
	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/line"
	"peril/scripting"
)

func sitAtBundledGames(t *testing.T) *table {
	return sit(t, Config{Packs: scripting.Options{Packs: []string{}}, Options: engine.Options{Seed: 1}})
}

func TestTheLogGivesEachStepsOutcome(t *testing.T) {
	tb := sitAtBundledGames(t)
	tb.do("scene tutorial",
		"dice d10=9,9,9,9 d6=1,1,1", "attack stella crawler daring action danger=3 complication=Smoke -- leaps on its back",
		"dice d10=10,10,9,9 d6=1", "attack tin brute heart battle danger=1",
		"dice d6=6,6,1", "next", "end won",
		"scene here-be-dragons", "dice d10=9,2,2 d8=8,2,2,2 d12=2", "attack anvil blank", "end lost", "continue")
	var got []string
	for _, r := range tb.Summaries(20, 0) {
		if got = append(got, r.Text); r.Secret {
			t.Errorf("%q is kept as a secret", r.Text)
		}
	}
	want := []string{
		"1. scene tutorial · Trouble at the Rocket Yards",
		"2. attack stella crawler daring action danger=3 complicatio… · 4 hits, 3 danger",
		"3. attack tin brute heart battle danger=1 · Iron Brute is defeated",
		"4. next · Round 2 · Danger meter 0 → 2 · Fuel Bomb: countdown 3 → 2",
		"5. end won · The scene is won.",
		"6. scene here-be-dragons · Here Be Dragons",
		"7. attack anvil blank · Mister Blank is out",
		"8. end lost · The scene is lost.",
		"9. continue · The Tram Shed",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnAccountHasNoBookkeeping(t *testing.T) {
	tb := sitAtBundledGames(t)
	tb.do("scene green-dome", "dice d10=9,2,2 d8=2 d6=1", "attack stella baron daring cunning danger=1 bonus=1 complication=Smoke", "next",
		"scene here-be-dragons", "dice d10=9,1,2 d8=8,2,2,2 d12=2", "attack anvil blank", "seize anvil stunt", "milestone anvil 1", "next")
	story, err := tb.Room().Story(export.Options{})
	must(t, err)
	text := story.Markdown()
	for _, word := range []string{"PP", "XP", "next roll none", "bonus dice", "threat dice", "doom", "not acted", "steps up", "Threat-O-matic", "none"} {
		if strings.Contains(text, word) {
			t.Errorf("it speaks of %q", word)
		}
	}
	for _, event := range []string{"(hit `9`; danger `", "(total `9 8`; effect `2`", "Anvil Okoro seizes an opportunity", "Anvil Okoro reaches a milestone", "Mister Blank: stress physical d12"} {
		if !strings.Contains(text, event) {
			t.Errorf("it lacks %q", event)
		}
	}
	if t.Failed() {
		t.Log(text)
	}
}

func TestTheGMIsToldHowToFreeTheTable(t *testing.T) {
	tb := sitAtBundledGames(t)
	tb.do("scene tutorial", "say Sirens.", "dice d10=1,1,1,1 d6=1")
	seat, err := tb.Room().FindSeat("stella")
	must(t, err)
	tb.Room().SetModes(t.Context(), seat, tb.Room().Modes(engine.Seat{}))
	l, _ := line.Parse("attack stella crawler daring action danger=1")
	reply, err := Remote(t.Context(), tb.Room(), room.Request{Seat: seat, Desk: "phone", Line: l, Ask: true})
	if err != nil || !reply.Waiting {
		t.Fatalf("the move does not wait for the GM: %+v, %v", reply, err)
	}
	for _, text := range []string{"next", "undo", "add threat Rat", "amend 2 say Bells.", "reload"} {
		if err := tb.Exec(t.Context(), text); err == nil || !strings.Contains(err.Error(), "waiting for you; type answer") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestAMoveAfterTheEndIsToldHowToGoOn(t *testing.T) {
	for scene, want := range map[string]string{"doctor-noon": "continue", "plague-bell": "continue", "tutorial": "scene NAME", "red-ridge": "scene NAME"} {
		tb := sitAtBundledGames(t)
		tb.do("scene "+scene, "end won")
		if err := tb.Exec(t.Context(), "next"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", scene, err)
		}
	}
}

func TestAnAccountTellsOnlyRollsAndRoundsInWhichSomethingHappens(t *testing.T) {
	tb := sitAtBundledGames(t)
	tb.do("scene night-train", "dice d6=4,1,1,1", "next", "scene tram-shed", "next")
	story, err := tb.Room().Story(export.Options{})
	must(t, err)
	text := story.Markdown()
	if strings.Contains(text, "Threat-O-matic") || !strings.Contains(text, "**New threats:** Gyroplane · ") ||
		!strings.Contains(text, "(meter `4`; other `1 1 1`)") || strings.Count(text, "## Round 1") != 1 {
		t.Errorf("the account is:\n%s", text)
	}
}
