package web

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "write a picture of each page and state that the browser tests check to this `folder`")

// homeHost stands for a machine on a home network. Browsers trust 127.0.0.1 more
// than they would that, which hides faults.
const homeHost = "table.test"

const axeScript = "../../../.ci/node_modules/axe-core/axe.min.js"

// lacking skips a test for want of a tool, unless every tool should be there.
func lacking(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("PERIL_NEED_BROWSER") != "" {
		t.Fatal(what)
	}
	t.Skip(what)
}

type browser struct {
	t   *testing.T
	ctx context.Context
	axe string
}

func startBrowser(t *testing.T) *browser {
	t.Helper()
	var program string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if program == "" {
			program, _ = exec.LookPath(name)
		}
	}
	if program == "" {
		lacking(t, "the browser tests need Chromium, which is not installed")
	}
	axe, err := os.ReadFile(axeScript)
	if err != nil {
		lacking(t, "the browser tests need axe-core; run npm ci in .ci")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.NoSandbox, chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(2*time.Minute), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP "+homeHost+" 127.0.0.1, MAP * ~NOTFOUND"))
	ctx, stopProgram := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		stopBrowser()
		stopProgram()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return &browser{t, ctx, string(axe)}
}

// A size is a window's, in CSS pixels.
type size struct{ width, height int64 }

var (
	phone      = size{360, 740}
	laptop     = size{1366, 768}
	television = size{1920, 1080}
)

// A tab is one person's window, with cookies of its own.
type tab struct {
	*browser
	ctx  context.Context
	taps int
}

// atHome is the setup of a table that a browser reaches by homeHost.
func atHome(packs ...string) setup { return setup{url: "http://" + homeHost + ":7420", packs: packs} }

func underHomeHost(link string) string { return strings.Replace(link, "127.0.0.1", homeHost, 1) }

// open opens a link. The test fails if the page throws, or breaks its security policy.
func (b *browser) open(link string, window size) *tab {
	b.t.Helper()
	ctx, closeTab := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	p := &tab{browser: b, ctx: ctx}
	if err := chromedp.Do(ctx); err != nil {
		b.t.Fatal(err)
	}
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "Content Security Policy") {
				b.t.Errorf("in the page: %s", m.Text)
			}
		}
	}()
	b.t.Cleanup(func() {
		closeTab()
		<-done
	})
	p.resize(window)
	p.do(chromedp.Navigate(underHomeHost(link)))
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func (p *tab) resize(window size) { p.do(chromedp.EmulateViewport(window.width, window.height)) }

func evaluate[T any](p *tab, format string, args ...any) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

func (p *tab) has(selector string) bool {
	return evaluate[bool](p, `document.querySelector(%q) !== null`, selector)
}

// until waits for an expression to be true.
func (p *tab) until(format string, args ...any) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !evaluate[bool](p, "Boolean("+format+")", args...); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s in:\n%s", fmt.Sprintf(format, args...), evaluate[string](p, "document.body.innerText"))
		}
	}
}

func (p *tab) sees(selector, words string) {
	p.t.Helper()
	p.until(`document.querySelector(%q)?.textContent.includes(%q)`, selector, words)
}

// tap presses the first visible control with some words on it, where a finger would.
func (p *tab) tap(controls ...string) {
	p.t.Helper()
	for _, words := range controls {
		p.press("button, summary, label, a", words)
	}
}

func (p *tab) press(selector, words string) {
	p.t.Helper()
	find := fmt.Sprintf(`[...document.querySelectorAll(%q)].find(e => e.checkVisibility() && !e.ariaHidden && e.textContent.includes(%q))`, selector, words)
	p.until("%s", find)
	time.Sleep(260 * time.Millisecond) // any sooner is a double tap
	at := evaluate[[]float64](p, `(e => { e.scrollIntoView({block: "center"}); const r = e.getBoundingClientRect(); return [r.x + r.width/2, r.y + r.height/2] })(%s)`, find)
	p.do(chromedp.MouseClickXY(at[0], at[1]))
	p.until(`!document.body?.ariaBusy`)
	p.taps++
}

func (p *tab) write(selector, text string) {
	p.t.Helper()
	p.do(chromedp.SendKeys(chromedp.CSS(selector), text))
	p.until(`!document.body.ariaBusy`)
}

// answer takes the suggestion, or else the first option, of a question that is put to this tab.
func (p *tab) answer() (asked bool) {
	p.t.Helper()
	if evaluate[bool](p, `/anyway\?/.test(document.querySelector(".asking")?.textContent)`) && p.has(`.asking button[value="yes"]`) {
		p.press(`.asking button[value="yes"]`, "") // the suggestion would call the move off
		return true
	}
	for _, selector := range []string{".asking .suggested[name]", ".asking .commit .primary", ".asking button.choice"} {
		if p.has(selector) {
			p.press(selector, "")
			return true
		}
	}
	return false
}

// settle answers questions round the table until none is left.
func settle(tabs ...*tab) {
	for range 20 {
		asked := false
		for _, p := range tabs {
			p.catchUp()
			for n := 0; n < 20 && p.answer(); n++ {
				asked = true
			}
		}
		if !asked {
			return
		}
	}
	tabs[0].t.Fatal("the questions never end")
}

// catchUp waits until the page shows what the table would send it now.
func (p *tab) catchUp() {
	p.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(30 * time.Millisecond) {
		if evaluate[bool](p, `fetch("view").then(r => r.json()).then(({regions}) => ["seen", "play"].every(id => {
			const ids = html => String(html.match(/value="[^"]*\.\d+"|id="question-\d+"/g));
			return ids(regions[id]) === ids(document.getElementById(id).innerHTML) }))`) {
			return
		}
	}
	p.t.Fatal("the page never caught up")
}

// layoutFaults finds a page that scrolls sideways, and controls too small for a finger.
const layoutFaults = `[
	...document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [],
	...[...document.querySelectorAll("button, summary, a, textarea, input:not([type]), label.choice")]
		.filter(e => e.checkVisibility() && !e.ariaHidden && Math.min(e.offsetWidth, e.offsetHeight) < 44)
		.map(e => "too small: " + e.outerHTML)]`

// check runs axe-core on the page as it stands, in light and in dark.
func (p *tab) check(state string) {
	p.t.Helper()
	if !evaluate[bool](p, `"axe" in window`) {
		evaluate[bool](p, "%s; true", p.axe)
	}
	for _, scheme := range []string{"dark", "light"} {
		must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
			{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
		}}))
		faults := evaluate[[]string](p, `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) => violations.flatMap(
			v => v.nodes.slice(0, 2).map(n => v.id + ": " + n.html + " " + n.failureSummary)).concat(%s))`, layoutFaults)
		for _, fault := range faults {
			p.t.Errorf("%s, %s: %s", state, scheme, fault)
		}
		if *screenshots != "" {
			picture := must(chromedp.Run(p.ctx, chromedp.CaptureScreenshot()))
			if err := os.WriteFile(filepath.Join(*screenshots, state+"-"+scheme+".png"), picture, 0o644); err != nil {
				p.t.Fatal(err)
			}
		}
	}
}
