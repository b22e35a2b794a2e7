package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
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

func TestAMoveWithNothingToAskStillOffersItsExtras(t *testing.T) {
	nell := newGame(t, setup{}, "scene red-ridge").sit("Nell Downpour").tap("Attack")
	nell.send("ticket", nell.ticket(), "pick", "pool").shows("play", "Cloudburst")
	nell.send("ticket", nell.ticket(), "pick", "solo", "pick", "Cloudburst").tap("Roll").finish().shows("latest", "solo")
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
	gm.tap("Doctor Noon, part two").finish().shows("head", "Night Train")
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

func TestAFaultInAPackIsShownToTheGMAlone(t *testing.T) {
	pack := t.TempDir()
	must(0, os.WriteFile(filepath.Join(pack, "pack.toml"), []byte("name = 'faulty'\n[scene.faulty]\ngame = 'danger-patrol'\nparty = ['add stella-comet']"), 0o600))
	must(0, os.WriteFile(filepath.Join(pack, "trip.lua"), []byte(`peril.command "trip" { help = "Fails.", player = true, run = function() error "the butler" end }`), 0o600))
	g := newGame(t, setup{packs: []string{pack}}, "scene faulty")
	if text := g.sit("Stella Comet").send("line", "trip").shows("notice", "only the GM").text(); strings.Contains(text, "butler") {
		t.Errorf("the player read: %s", text)
	}
	g.visit(gmPage).shows("notice", "the butler")
}

func TestEveryMoveOnOfferCanBePlayedOut(t *testing.T) {
	for scene, name := range map[string]string{"tutorial": "Stella Comet", "red-ridge": "Nell Downpour"} {
		g := newGame(t, setup{}, "scene "+scene)
		player, gm := g.sit(name), g.visit(gmPage)
		moves := regexp.MustCompile(`name="move" value="([^"]*)"`).FindAllStringSubmatch(player.regions["play"], -1)
		if len(moves) < 3 || !strings.HasPrefix(moves[0][1], "attack ") {
			t.Fatalf("%s offers %v", scene, moves)
		}
		for _, move := range moves {
			player.look().send("move", html.UnescapeString(move[1]))
			for range 4 {
				player.look().finish()
				gm.look().finish()
			}
			// The rules may refuse it, but a fault in them would be a notice for the GM.
			if player.look(); player.ticket()+gm.ticket()+gm.text("notice") != "" {
				t.Fatalf("%s ends at: %s %s", move[1], gm.text("notice"), player.text("notice", "play"))
			}
			if g.room.Steps() > 1 {
				g.prompt("undo to 1")
			}
		}
		newcomer := g.visit(playerPage).tap("Make your own")
		newcomer.send("ticket", newcomer.ticket(), "text", "Ann Ion").finish().shows("sheet", "Ann Ion")
	}
}

func TestAPlayersPageSpeaksOfNoCommandLine(t *testing.T) {
	typing := regexp.MustCompile(`[a-z]=\w|\b[Tt]ype (next|recover|continue)|Alone,|[A-Z]{3,}[.:]`)
	for scene, hero := range map[string]string{"green-dome": "Stella Comet", "here-be-dragons": "Marigold Volt", "tram-shed": "Anvil Okoro"} {
		g := newGame(t, setup{}, "scene "+scene)
		newcomer := g.visit(playerPage).text("play")
		shown := strings.ReplaceAll(newcomer+g.sit(hero).text("play", "turn", "sheet"), "SFX", "")
		if found := typing.FindAllString(shown, -1); found != nil {
			t.Errorf("in %s, it has %q:\n%s", scene, found, shown)
		}
	}
}
