package web

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

// playOn has each player attack on their turn, and the GM end each round, until the scene is over.
func playOn(gm *tab, players ...*tab) {
	everyone := append([]*tab{gm}, players...)
	for range 20 {
		for _, p := range players {
			if p.catchUp(); p.has(".your-turn") {
				p.press("nav button", "Play")
				p.press(".move", "Attack")
				settle(everyone...)
			}
		}
		if gm.catchUp(); gm.has("#story .outcome") {
			return
		}
		gm.press(".move b", "Next")
		settle(everyone...)
		if gm.has("#story .outcome") {
			return
		}
	}
	gm.t.Fatal("the scene never ends")
}

func TestBrowsersPlayDangerPatrol(t *testing.T) {
	b, g := startBrowser(t), newGame(t, atHome(), "scene tutorial", "note The liner is empty.")
	screen, stella := b.open(g.link(screenPage), television), b.open(g.link(playerPage), phone)
	stella.check("join")
	stella.tap("Stella Comet")
	stella.check("moves")

	tin := b.open(g.link(playerPage), size{320, 568})
	tin.tap("Tin Hercules", "Attack", "Iron Brute") // half way through a move while Stella makes hers

	stella.taps = 0
	stella.tap("Attack")
	stella.check("question")
	stella.tap("Gantry Crawler", "Daring", "Action")
	stella.check("numbers")
	stella.tap("Suggested")
	stella.write("textarea", "dives in, jets blazing")
	g.prompt("say The gantry groans.")
	stella.sees("#story", "The gantry groans.")
	taps := stella.taps
	stella.tap("Odds")
	stella.until(`document.querySelector(".odds")`)
	stella.check("odds")
	stella.tap("Go")
	if stella.until(`document.querySelector("#latest .die")`); taps+1 > 6 {
		t.Errorf("a usual move took %d taps", taps+1)
	}
	screen.sees("#latest", "dives in, jets blazing")

	gm := b.open(g.link(gmPage), laptop)
	settle(stella, gm)
	stella.sees("#announcement", "Stella Comet attacks")
	stella.check("result")
	screen.check("screen")
	gm.check("gm")
	for _, name := range []string{"Sheet", "Board", "Story"} {
		stella.press("nav button", name)
		stella.check(strings.ToLower(name))
	}

	// Tin rolls real dice, once he has dropped the move that he began.
	tin.tap("Cancel")
	tin.press("nav button", "Sheet")
	tin.tap("Real dice")
	tin.press("nav button", "Play")
	tin.tap("Attack", "Iron Brute", "Heart", "Battle", "Suggested", "Go")
	tin.until(`document.querySelector(".faces")`)
	evaluate[bool](tin, `document.querySelectorAll(".faces input").forEach(box => box.value = "6"); true`)
	tin.check("real-dice")
	tin.tap("Done")
	settle(tin, gm)
	screen.until(`[...document.querySelectorAll("#latest .die b")].every(face => face.textContent === "6")`)

	tin.press("nav button", "Sheet")
	tin.tap("Real dice")
	gm.tap("Away Madame Zodiac")
	playOn(gm, stella, tin)
	screen.until(`document.querySelector("#latest .outcome")`)
	screen.check("screen-over")
	stella.press("nav button", "Story")
	stella.tap("Read it all")
	stella.sees("body", "dives in, jets blazing")
	stella.check("whole-story")
}

func TestBrowsersPlayTheHeroicGame(t *testing.T) {
	b, g := startBrowser(t), newGame(t, atHome(), "scene red-ridge")
	nell, gus := b.open(g.link(playerPage), phone), b.open(g.link(playerPage), laptop)
	gm := b.open(g.link(gmPage), phone)
	nell.tap("Nell Downpour")
	gus.tap("Granite Gus")
	nell.check("heroic-moves")
	const showsExhaust = `document.querySelector(".move[value^=exhaust]").checkVisibility()`
	nell.until("!" + showsExhaust)
	nell.tap("More moves")
	nell.until(showsExhaust)
	nell.check("heroic-more-moves")
	nell.tap("More moves")
	nell.tap("Attack")
	for range 5 {
		if !nell.has(".tray .pip") {
			if nell.has(`[value="pool"]`) {
				nell.check("heroic-menu")
				nell.press(`label:has([value="pool"])`, "")
			}
			nell.answer()
		}
	}
	nell.until(`document.querySelectorAll(".tray .pip").length >= 3`)
	nell.press(`label:has([data-form-of]:checked) + label:has([value*=":d4"])`, "")
	if n := evaluate[int](nell, `document.querySelectorAll("[data-form-of*=' ']:checked, [value*=':d4']:checked").length`); n != 1 {
		t.Errorf("once a distinction hinders, %d of its forms are on", n)
	}
	nell.check("heroic-pool")
	nell.tap("Done")
	nell.check("review")
	settle(nell, gus, gm)
	gus.sees("#story", "Nell Downpour")
	gus.until(`document.querySelector("#story .die.d4")`)
	gus.check("heroic-laptop")
	gus.resize(phone)
	gus.until(`document.querySelector("#latest").getBoundingClientRect().top + scrollY < document.querySelector("nav").offsetTop`)
	gus.check("heroic-watching")

	// The fire strikes back, and the reaction is put to Gus alone.
	gm.write("#line", "attack fire gus\r")
	for n := 0; n < 10 && gm.answer(); n++ {
	}
	gus.until(`document.querySelector(".asking")`)
	nell.sees("#turn", "Waiting for Granite Gus")
	if nell.has(".question") {
		t.Error("Nell was shown a question of Gus's")
	}
	gus.check("heroic-reaction")
	gm.check("gm-phone")
	settle(gus, gm)
	gus.sees("#play", "Your move")
	gus.until(`document.querySelector("#latest").offsetTop < document.querySelector("#play").offsetTop`)
	b.open(g.link(screenPage), television).check("heroic-screen")
	nell.press("nav button", "Sheet")
	nell.check("heroic-sheet")
	gm.resize(laptop)
	gm.tap("Away Kid Hoarfrost")
	playOn(gm, nell, gus)
	gus.until(`document.querySelector("#story .outcome")`)
	gm.check("heroic-gm")
}

const longOdds = "../../../docs/examples/long-odds"

func TestABrowserPlaysAHomebrewGameThroughARestart(t *testing.T) {
	b, g := startBrowser(t), newGame(t, atHome(longOdds), "scene the-mint")
	magpie := b.open(g.link(playerPage), phone)
	magpie.tap("Magpie", "Attack", "Vault Door")
	magpie.do(chromedp.Reload())
	magpie.tap("Wits", "Roll")
	magpie.sees("#latest", "takes on Vault Door with wits")
	magpie.check("homebrew")
	b.open(g.link(screenPage), laptop).check("homebrew-screen")

	other := b.open(g.link(playerPage), phone)
	other.tap("Already playing", "Magpie")
	other.check("take-over")
	gm := b.open(g.link(gmPage), laptop)
	gm.tap("Invite players")
	gm.check("gm-take-over")
	gm.tap("Refuse")
	other.sees("#notice", "did not hand over")
	other.check("notice")

	g.stop()
	magpie.sees("#connection", "out of reach")
	magpie.check("out-of-reach")
	g.start("say The watchman is back.")
	magpie.sees("#story", "The watchman is back.")
	magpie.until(`document.querySelector("#connection").textContent === ""`)
	magpie.tap("Attack", "Outer Wall", "Nerve", "Roll")
	magpie.sees("#latest", "takes on Outer Wall with nerve")
}

// A proxy stands between a browser and a table, under a path of its own, and can spoil event streams.
type proxy struct {
	link          string
	fault         atomic.Value // what it does to a stream: "", "502" or "hold"
	opened, alive atomic.Int32 // streams
	server        *httptest.Server
}

func newProxy(t *testing.T, g *game) *proxy {
	p := &proxy{}
	p.fault.Store("")
	forward := http.StripPrefix("/friday", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: g.address}))
	p.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/events") {
			forward.ServeHTTP(w, r)
			return
		}
		fault := p.fault.Load()
		p.opened.Add(1)
		switch fault {
		case "502":
			w.WriteHeader(http.StatusBadGateway)
		case "hold":
			<-r.Context().Done()
		default:
			p.alive.Add(1)
			defer p.alive.Add(-1)
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(func() {
		p.server.CloseClientConnections()
		p.server.Close()
	})
	p.link = strings.Replace(g.link(playerPage), "http://"+g.address, p.server.URL+"/friday", 1)
	return p
}

func TestABrowserOutlastsABadConnection(t *testing.T) {
	g := newGame(t, atHome(), "scene tutorial")
	p := newProxy(t, g)
	stella := startBrowser(t).open(p.link, phone)
	stella.tap("Stella Comet", "Attack")
	streams := func(n int32) func() bool { return func() bool { return p.alive.Load() == n } }
	eventually(t, "a stream", streams(1))

	setHidden := `Object.defineProperty(document, "hidden", {value: %t, configurable: true}) && document.dispatchEvent(new Event("visibilitychange"))`
	evaluate[bool](stella, setHidden, true)
	eventually(t, "a hidden tab to close its stream", streams(0))
	g.prompt("say While you slept.")
	evaluate[bool](stella, setHidden, false)
	stella.sees("#story", "While you slept.")
	eventually(t, "a woken tab to open its stream", streams(1))

	for _, fault := range []string{"502", "hold"} {
		p.fault.Store(fault)
		before := p.opened.Load()
		p.server.CloseClientConnections()
		eventually(t, "a stream to meet the fault", func() bool { return p.opened.Load() > before && p.alive.Load() == 0 })
		g.prompt("say Heard by polling: " + fault)
		stella.sees("#story", "Heard by polling: "+fault)
		p.fault.Store("")
		eventually(t, "the stream to be opened again after "+fault, streams(1))
	}
	stella.tap("Gantry Crawler") // the question has waited through it all
	stella.sees(".trail", "Gantry Crawler")

	// A plain form, sent without the script, must pass the check on its origin too.
	evaluate[bool](stella, `(form => { form.insertAdjacentHTML("beforeend", '<input name="answer" value="heart">'); form.submit(); return true })(document.querySelector(".question"))`)
	stella.do(chromedp.WaitVisible(chromedp.CSS(".trail li:nth-child(3)")))
}

func TestABrowserShowsMarkupAsText(t *testing.T) {
	const markup = `<img src=x onerror="document.title='run'">`
	g := newGame(t, atHome(), "scene tutorial")
	p := startBrowser(t).open(g.link(playerPage), phone)
	g.prompt("say "+markup, "add threat <script>d8</script>")
	p.sees("#story", markup)
	p.sees("#board", "<script>d8</script>")
	if p.has("main img, main script") {
		t.Error("the text became elements")
	}
}
