package web

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"peril/engine"
)

func TestNewcomersMakeTheirOwnCharacters(t *testing.T) {
	g := newGame(t, setup{}, "scene danger-patrol")
	ann, bo := g.visit(playerPage).tap("Make your own"), g.visit(playerPage)
	if bo.ticket() != "" {
		t.Fatal("one newcomer sees another's question")
	}
	bo.send("ticket", ann.ticket(), "text", "Not Ann").shows("notice", "no longer applies")
	bo.tap("Stella Comet").finish().shows("sheet", "Stella Comet")
	ann.look().send("ticket", ann.ticket(), "text", "Ann Ion").finish().shows("sheet", "Ann Ion")
	ann.tap("Play another too", "Tin Hercules").finish().shows("sheet", "Ann Ion").shows("sheet", "Tin Hercules")
}

func TestASeatFollowsItsCharacter(t *testing.T) {
	g := newGame(t, setup{}, "scene danger-patrol")
	d := g.visit(playerPage).tap("Stella Comet").finish()
	g.prompt("undo")
	d.look().shows("play", "Who will you be?")
	g.prompt("add tin-hercules") // with the id that was Stella's
	d.look().shows("play", "Who will you be?")
	g.prompt("add stella-comet", "set stella.name = Nova")
	d.look()
	g.prompt("undo")
	d.look().shows("sheet", "Stella Comet")
	g.prompt("set stella.name = Nova", "scene green-dome")
	d.look().shows("sheet", "Nova")
}

func TestLinksAndSeatsOutlastARestart(t *testing.T) {
	g := tutorial(t)
	stella, links := g.sit("Stella Comet"), g.Links()
	g.stop()
	g.start()
	if stella.look().shows("sheet", "Stella Comet"); g.Links().GM != links.GM {
		t.Error("the GM's link has changed")
	}
}

func TestADamagedSeatsFileIsRefusedWithTheWayOut(t *testing.T) {
	g := tutorial(t)
	for _, text := range []string{"", "{", `{"keys":{"gm":""}}`} {
		must(0, os.WriteFile(g.save+seatsExtension, []byte(text), 0o600))
		if _, err := Open(Config{Room: g.room, Address: "127.0.0.1:0"}); err == nil || !strings.Contains(err.Error(), "delete that file") {
			t.Errorf("with %q, got %v", text, err)
		}
	}
}

func TestTakingOverASeatAsksTheGM(t *testing.T) {
	g := tutorial(t)
	old, gm := g.sit("Stella Comet"), g.visit(gmPage)
	next := g.sit("Stella Comet").shows("play", "Asking the GM")
	if !strings.Contains(g.news(), "asks to take over Stella Comet") {
		t.Errorf("the terminal heard only: %s", g.news())
	}
	gm.look().tap("Refuse")
	next.look().shows("notice", "did not hand over").tap("Stella Comet")
	old.look().shows("sheet", "Stella Comet")
	gm.look().tap("Hand it over")
	next.look().shows("sheet", "Stella Comet")
	old.look().shows("notice", "another device").shows("play", "Who will you be?")
	gm.tap("Free seat")
	next.look().shows("notice", "freed")
	old.look().tap("Stella Comet").shows("sheet", "Stella Comet")
}

func TestChangingTheLinkShutsTheOldOne(t *testing.T) {
	g := tutorial(t)
	stella := g.sit("Stella Comet")
	events := stella.listen()
	defer events.Body.Close()
	g.visit(gmPage).tap("Change these links")
	for name, data := events.next(); name != ""; name, data = events.next() {
		if strings.Contains(data, g.seats.key(playerPage)) {
			t.Error("the old link was told the new")
		}
	}
	if response, _ := stella.get(""); response.StatusCode != 404 {
		t.Errorf("the old link gives %s", response.Status)
	}
	stella.link = g.link(playerPage)
	stella.look().shows("sheet", "Stella Comet")
}

func TestAHalfMadeCharacterIsDroppedOnceItsMakerHasGone(t *testing.T) {
	g, ctx := tutorial(t), context.Background()
	g.visit(playerPage).tap("Make your own").shows("play", "Cancel")
	g.seats.dropDrafts(ctx, g.seats.sweep(time.Now().Add(time.Hour)))
	if waiting := must(g.room.View(ctx, engine.Player())).Questions; len(waiting) > 0 {
		t.Errorf("the room still asks %q", waiting[0].Text)
	}
}

func TestANewHeroWaitsForARollAndIsNotLost(t *testing.T) {
	g := tutorial(t)
	maker, other, idle := g.visit(playerPage).tap("Make your own hero"), g.visit(playerPage), g.visit(playerPage)
	maker.send("ticket", maker.ticket(), "text", "Rex Rocket")

	g.sit("Stella Comet").send("line", "dice d10=1,1,1,9 d6=6,6").aim().tap("Go", "Roll").shows("turn", "Waiting for the GM")
	maker.finish().shows("play", "You will join in a moment")
	other.look().tap("Flint Meridian").shows("play", "You will join in a moment").tap("Call it off").shows("play", "Who will you be?")
	idle.look().shows("play", "Who will you be?")

	g.visit(gmPage).finish()
	maker.look().shows("play", "Your move, Rex Rocket")
	if board := idle.look().text("board"); strings.Contains(board, "Flint") {
		t.Errorf("a hero who was called off has joined: %s", board)
	}
}
