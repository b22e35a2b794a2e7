package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
)

func tutorial(tb testing.TB) *game { return newGame(tb, setup{}, "scene tutorial") }

// aim takes a Danger Patrol move up to its last tap.
func (d *device) aim() *device { return d.tap("Attack", "Iron Brute", "Daring", "Action", "Suggested") }

func TestAUsualMoveTakesSixTaps(t *testing.T) {
	g := tutorial(t)
	stella := g.sit("Stella Comet").aim()
	stella.send(append(stella.button("Go"), "fiction", "dives in")...)
	stella.shows("latest", "Stella Comet attacks Iron Brute").shows("latest", "dives in")
	if !strings.Contains(stella.regions["latest"], `class="counts"`) {
		t.Error("no die says what it counted for")
	}
}

func TestAnExtraLeadsToAReviewThatKeepsTheFiction(t *testing.T) {
	stella := tutorial(t).sit("Stella Comet").aim()
	stella.send("ticket", stella.ticket(), "pick", "bonus", "fiction", "all jets")
	stella.send("ticket", stella.ticket(), "answer", "1").shows("play", "Ready to roll?").shows("play", "all jets")
	stella.tap("Odds").shows("play", "%").tap("Back").shows("play", "bonus dice")
}

func TestTheFirstResponseHoldsThePage(t *testing.T) {
	g := tutorial(t)
	for _, p := range []page{screenPage, playerPage, gmPage} {
		if _, html := g.visit(p).get(""); !strings.Contains(html, "Gantry Crawler") || !strings.Contains(html, "Sirens over Rocket City") {
			t.Errorf("the %s page lacks the board or the story", p)
		}
	}
}

func TestTheJoinPageIsSmall(t *testing.T) {
	for _, scene := range []string{"tutorial", "red-ridge"} {
		d, total := newGame(t, setup{}, "scene "+scene).visit(playerPage), 0
		for _, path := range append(must(fs.Glob(files, "static/*")), "", "accent/d9480f") {
			_, body := d.get(path)
			var small bytes.Buffer
			w := gzip.NewWriter(&small)
			must(w.Write([]byte(body)))
			must(0, w.Close())
			total += small.Len()
		}
		if t.Logf("%s: %d bytes gzipped", scene, total); total > 50_000 {
			t.Errorf("%s: the join page is over 50 KB", scene)
		}
	}
}

func TestNoPageKnowsAGame(t *testing.T) {
	for _, name := range must(fs.Glob(files, "*/*")) {
		text := strings.ToLower(string(must(files.ReadFile(name))))
		for _, word := range []string{"danger", "doom", "threat", "villain", "hazard", "plot point", "attack", "stress"} {
			if strings.Contains(text, word) {
				t.Errorf("%s speaks of %q", name, word)
			}
		}
	}
}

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

// besieged returns a heroic game that waits for Gus to react.
func besieged(t *testing.T) (g *game, gm, gus *device) {
	g = newGame(t, setup{}, "scene red-ridge")
	gm, gus = g.visit(gmPage), g.sit("Granite Gus")
	gm.look().send("line", "attack fire gus -- it leaps the road")
	for n := 0; n < 10 && !strings.Contains(gm.text("play"), "Answer for"); n++ {
		gm.send("ticket", gm.ticket(), "answer", "")
	}
	return g, gm.shows("play", "Answer for Granite Gus"), gus.look()
}

func TestTheGMTakesAnAbsentPlayersSuggestionsUntilTheyAreBack(t *testing.T) {
	g, gm, gus := besieged(t)
	seat := must(g.room.FindSeat("gus"))
	if g.Cover(context.Background(), seat.Characters[0]) == nil {
		t.Error("a player who is here was overruled")
	}
	g.seats.sweep(time.Now().Add(time.Minute))
	g.visit(screenPage).shows("turn", "Waiting for Granite Gus, who is offline")
	gm.look().tap("Take suggestions").finish().shows("story", "it leaps the road")
	if gus.look(); g.room.Modes(seat).Auto {
		t.Error("Gus is back, and his suggestions are still taken")
	}
}

func TestALateOrRepeatedAnswerIsRefused(t *testing.T) {
	_, gm, gus := besieged(t)
	late := gus.ticket()
	gm.send("ticket", gm.ticket(), "answer", "")
	gus.send("ticket", late, "answer", "").shows("notice", "answered already")
}

func TestAMoveWaitsItsTurn(t *testing.T) {
	g, gm, gus := besieged(t)
	nell := g.sit("Nell Downpour").tap("Attack").finish().shows("play", "Your move is next")
	for range 5 {
		gus.look().finish()
		gm.look().finish()
		nell.look().finish()
	}
	nell.shows("story", "it leaps the road").shows("latest", "Nell Downpour")
}

func TestTapsAtOnceAreEachTakenOnce(t *testing.T) {
	g := tutorial(t)
	g.prompt("auto on")
	var taps sync.WaitGroup
	players := []*device{g.sit("Stella Comet").aim(), g.sit("Tin Hercules").aim()}
	for _, d := range players {
		body := d.form(append(d.button("Go"), "fiction", "")...).Encode()
		for range 3 {
			taps.Go(func() { d.do(d.request(body)) })
		}
	}
	taps.Wait()
	gm := g.visit(gmPage)
	for range 3 {
		players[0].look().finish()
		players[1].look().finish()
		gm.look().finish()
	}
	if story := gm.text("story"); strings.Count(story, "Stella Comet attacks") != 1 || strings.Count(story, "Tin Hercules attacks") != 1 {
		t.Errorf("the story is: %s", story)
	}
}

func TestARepeatedCommandRunsOnce(t *testing.T) {
	g := tutorial(t)
	gm := g.visit(gmPage)
	body := gm.form("line", "say Once.").Encode()
	gm.do(gm.request(body))
	gm.take(gm.do(gm.request(body))).shows("notice", "not done again")
	if gm.send("line", "say Once."); g.room.Steps() != 3 {
		t.Errorf("there are %d steps, not the scene, the line, and the same line typed afresh", g.room.Steps())
	}
}

func TestUndoTakesBackOnlyTheStepOnShow(t *testing.T) {
	g := tutorial(t)
	gm := g.visit(gmPage)
	g.prompt("say Unseen.")
	if gm.tap("Undo").shows("notice", "nothing was undone").tap("Undo"); g.room.Steps() != 1 {
		t.Errorf("there are %d steps", g.room.Steps())
	}
	gm.tap("Redo").shows("story", "Unseen.")
}

func TestAPlayerCannotUndoARoll(t *testing.T) {
	g := tutorial(t)
	stella := g.sit("Stella Comet").aim().finish()
	g.visit(gmPage).finish()
	stella.look().send("undo", "").shows("notice", "only the GM")
}

func TestTheGMsButtons(t *testing.T) {
	g := tutorial(t)
	gm := g.visit(gmPage)
	gm.tap("Away Tin").shows("board", "Away Tin Hercules").tap("Return Tin").shows("roster", "Away Tin")
	gm.tap("Skip").shows("triggers", "skipped").tap("Fire now").shows("triggers", "fired")
	gm.send("line", "say Tpyo.").send("line", "amend 6 say Typo.").shows("story", "Typo.")
	gm.send("line", "log").shows("output", "Typo.")
}

func TestAStepIsSavedBeforeAPageShowsIt(t *testing.T) {
	g := tutorial(t)
	events, gm := g.visit(screenPage).listen(), g.visit(gmPage)
	defer events.Body.Close()
	var sending sync.WaitGroup
	defer sending.Wait()
	sending.Go(func() { gm.do(gm.request("line=say+Landfall.")) })
	for name, data := events.next(); !strings.Contains(data, "Landfall."); name, data = events.next() {
		if name == "" {
			t.Fatal("the stream ended")
		}
	}
	if !bytes.Contains(must(os.ReadFile(g.save)), []byte("Landfall.")) {
		t.Error("the step is not in the save")
	}
}

func TestAQuietStreamHasAHeartbeat(t *testing.T) {
	g := newGame(t, setup{limits: func(l *limits) { l.heartbeat, l.read = 300*time.Millisecond, time.Second }}, "scene tutorial")
	events := g.visit(screenPage).listen()
	defer events.Body.Close()
	events.next()
	for range 5 { // longer than a request may take to be read
		if name, _ := events.next(); name != "heartbeat" {
			t.Fatalf("got the event %q", name)
		}
	}
}

func TestAnyAccentCanBeRead(t *testing.T) {
	for _, c := range []colour{{0, 0, 0}, {1, 1, 1}, {1, 1, 0}, {0, 0, 1}, {.85, .28, .06}} {
		const lightPage, darkCard = 0.86, 0.025 // their luminance
		if (lightPage+.05)/(c.deep().luminance()+.05) < 4.5 || (c.bright().luminance()+.05)/(darkCard+.05) < 4.5 {
			t.Errorf("%v gives %v and %v", c, c.deep(), c.bright())
		}
	}
}
