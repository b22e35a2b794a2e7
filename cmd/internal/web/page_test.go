package web

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/state"
)

func TestAPlayerWhoseRollWaitsSeesTheDiceAndNoMoves(t *testing.T) {
	g := newGame(t, setup{}, "scene plague-bell")
	doc, nell := g.sit("Doc Tincture"), g.sit("Nell Downpour")
	doc.tap("Attack").finish().shows("turn", "Waiting for the GM").shows("latest", "Doc Tincture")
	if !strings.Contains(doc.regions["latest"], `class="dice"`) || doc.text("play") != "" {
		t.Errorf("want the dice and no moves, got: %s", doc.text("latest", "play"))
	}
	nell.look().shows("play", "Attack")
}

func TestAPartyOfEightHasEightColours(t *testing.T) {
	var v room.View
	for i := range tokenColours {
		v.Cast = append(v.Cast, engine.Sheet{ID: state.ID(3 + i*tokenColours), Party: true})
	}
	colours := map[int]bool{}
	for _, m := range membersOf(v, attendance{}) {
		colours[m.Colour] = true
	}
	if len(colours) != tokenColours {
		t.Errorf("the party's colours are %v", colours)
	}
}

func TestATokenHasOneColourAllOverAPage(t *testing.T) {
	stella := tutorial(t).sit("Stella Comet")
	token := regexp.MustCompile(`colour-\d" aria-hidden="true">SC`)
	want := token.FindString(stella.regions["turn"])
	for _, region := range []string{"play", "sheet", "board"} {
		if got := token.FindString(stella.regions[region]); got == "" || got != want {
			t.Errorf("%s has %q, want %q", region, got, want)
		}
	}
}

func TestAnEndingComesBeforeTheDice(t *testing.T) {
	g := newGame(t, setup{packs: writePack(t, `[scene.brief]
game = "danger-patrol"
party = ["add stella-comet"]
setup = ["add threat Brute"]
[[scene.brief.when]]
name = "curtain"
round = 9
do = ["say The city sleeps.", "end won"]
`)}, "scene brief")
	stella := g.sit("Stella Comet").tap("Attack").finish()
	for range 3 {
		g.visit(gmPage).finish()
		stella.look().finish()
	}
	for _, line := range []string{"trigger fire curtain", "say Later."} {
		g.prompt(line)
		text := stella.look().shows("latest", "Stella Comet attacks").text("latest")
		before, _, _ := strings.Cut(text, "Stella Comet attacks")
		if !strings.HasPrefix(before, "The scene is won.") || !strings.Contains(before, "The city sleeps.") || strings.Count(text, "The city sleeps.") != 1 {
			t.Errorf("after %s, the page has: %s", line, text)
		}
		if strings.Contains(stella.text("play"), "Nothing to do") {
			t.Errorf("after %s, the page has: %s", line, stella.text("play"))
		}
	}
}

func TestTheEndOfAnAdventureComesBeforeTheDice(t *testing.T) {
	g := newGame(t, setup{}, "scene burning-glass", "attack stella wind daring action danger=1", "end won")
	text := g.sit("Stella Comet").text("latest")
	if before, _, rolled := strings.Cut(text, "Stella Comet attacks"); !rolled || !strings.Contains(before, "end of the adventure") {
		t.Errorf("the page has: %s", text)
	}
}

func TestARefusalGoesOnceTheGameHasMovedOn(t *testing.T) {
	g := tutorial(t)
	stella := g.sit("Stella Comet").send("line", "reload")
	refusal := stella.text("notice")
	if refusal == "" {
		t.Fatal("nothing was refused")
	}
	g.seats.sweep(time.Now().Add(timeToRead))
	stella.look().shows("notice", refusal) // nothing has happened since

	g.prompt("say Time passes.")
	g.seats.sweep(time.Now())
	stella.look().shows("notice", refusal) // there has been no time to read it

	g.seats.sweep(time.Now().Add(timeToRead))
	if text := stella.look().text("notice"); text != "" {
		t.Errorf("the page still says %q", text)
	}
}
