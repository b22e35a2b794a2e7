package web

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"html"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"peril/cmd/internal/shell"
	"peril/engine"
	"peril/scripting"
)

// patience is how long a test waits for something that should happen at once.
const patience = 30 * time.Second

// A setup says how a test's table differs from the usual.
type setup struct {
	packs  []string
	url    string
	limits func(*limits)
}

// A game is a table on loopback, with the GM's prompt beside it.
type game struct {
	tb      testing.TB
	setup   setup
	save    string
	address string
	shell   *shell.Shell
	*Table

	mu   sync.Mutex
	told []string // the news that the GM has had
}

// newGame opens a table, once the GM has typed some lines.
func newGame(tb testing.TB, s setup, lines ...string) *game {
	tb.Helper()
	g := &game{tb: tb, setup: s, save: filepath.Join(tb.TempDir(), "game.peril"), address: "127.0.0.1:0"}
	g.start(lines...)
	tb.Cleanup(g.stop)
	return g
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (g *game) start(lines ...string) {
	g.tb.Helper()
	g.shell = must(shell.Open(context.Background(), shell.Config{
		Packs: scripting.Options{Packs: g.setup.packs}, Options: engine.Options{Seed: 7}, Save: g.save,
	}))
	g.prompt(lines...)
	l := usualLimits()
	l.perSeat, l.perAddress = 1e6, 1e6 // tests tap faster than people
	if g.setup.limits != nil {
		g.setup.limits(&l)
	}
	g.Table = must(Open(Config{Room: g.shell.Room(), Address: g.address, URL: g.setup.url, limits: &l, Tell: func(news ...engine.Report) {
		g.mu.Lock()
		defer g.mu.Unlock()
		for _, r := range news {
			g.told = append(g.told, r.Text)
		}
	}}))
	g.address = g.bases[len(g.bases)-1].Host
}

func (g *game) stop() {
	if err := cmp.Or(g.Close(), g.shell.Close()); err != nil {
		g.tb.Error(err)
	}
}

// prompt types lines at the GM's terminal.
func (g *game) prompt(lines ...string) {
	g.tb.Helper()
	for _, text := range lines {
		if err := g.shell.Exec(context.Background(), text); err != nil {
			g.tb.Fatalf("%s: %v", text, err)
		}
	}
}

func (g *game) news() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return strings.Join(g.told, "\n")
}

// link returns a page's address on loopback.
func (g *game) link(p page) string {
	return "http://" + g.address + "/" + string(p) + "/" + g.seats.key(p) + "/"
}

func eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// A device is a browser without the browser: it keeps cookies, and sends forms.
type device struct {
	tb      testing.TB
	client  *http.Client
	link    string
	regions map[string]string
}

// visit opens a page on a new device.
func (g *game) visit(p page) *device {
	transport := &http.Transport{}
	g.tb.Cleanup(transport.CloseIdleConnections)
	d := &device{tb: g.tb, client: &http.Client{Jar: must(cookiejar.New(nil)), Transport: transport}, link: g.link(p)}
	d.get("")
	return d.look()
}

// sit opens the players' page on a new device, and takes a character.
func (g *game) sit(name string) *device {
	g.tb.Helper()
	return g.visit(playerPage).tap(name)
}

func (d *device) do(r *http.Request) (*http.Response, string) {
	response := must(d.client.Do(r))
	defer response.Body.Close()
	return response, string(must(io.ReadAll(response.Body)))
}

func (d *device) get(path string) (*http.Response, string) {
	return d.do(must(http.NewRequest(http.MethodGet, d.link+path, nil)))
}

func (d *device) request(body string) *http.Request {
	r := must(http.NewRequest(http.MethodPost, d.link, strings.NewReader(body)))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	r.Header.Set("Accept", "application/json")
	return r
}

func (d *device) take(response *http.Response, body string) *device {
	d.tb.Helper()
	var picture struct{ Regions map[string]string }
	if err := json.Unmarshal([]byte(body), &picture); err != nil {
		d.tb.Fatalf("got %s: %s", response.Status, body)
	}
	d.regions = picture.Regions
	return d
}

// look brings the page up to date.
func (d *device) look() *device {
	d.tb.Helper()
	return d.take(d.get("view"))
}

// form returns the fields that the page would send, with some more given in pairs.
func (d *device) form(pairs ...string) url.Values {
	form := url.Values{}
	for _, m := range hiddenField.FindAllStringSubmatch(d.regions["seen"], 1) {
		form.Set(m[1], m[2])
	}
	for pair := range slices.Chunk(pairs, 2) {
		form.Add(pair[0], pair[1])
	}
	return form
}

func (d *device) send(pairs ...string) *device {
	d.tb.Helper()
	return d.take(d.do(d.request(d.form(pairs...).Encode())))
}

var (
	hiddenField = regexp.MustCompile(`<input type="hidden" name="([^"]*)" value="([^"]*)"`)
	buttonTag   = regexp.MustCompile(`(?s)<button([^>]*)>(.*?)</button>`)
	nameValue   = regexp.MustCompile(`name="([^"]*)"(?: value="([^"]*)")?`)
	checkedBox  = regexp.MustCompile(`name="pick" value="([^"]*)" checked`)
	anyTag      = regexp.MustCompile(`<[^>]*>`)
)

func textOf(markup string) string {
	return strings.Join(strings.Fields(html.UnescapeString(anyTag.ReplaceAllString(markup, " "))), " ")
}

// ticket returns that of the first question on the page, or "".
func (d *device) ticket() string {
	if m := hiddenField.FindStringSubmatch(d.regions["play"]); m != nil {
		return m[2]
	}
	return ""
}

// button returns the fields that are sent by the first button with some words on it.
func (d *device) button(words string) (pairs []string) {
	d.tb.Helper()
	for _, region := range []string{"play", "options", "roster", "links", "triggers", "scenes"} {
		for _, b := range buttonTag.FindAllStringSubmatch(d.regions[region], -1) {
			if !strings.Contains(textOf(b[2]), words) {
				continue
			}
			if m := nameValue.FindStringSubmatch(b[1]); m != nil {
				pairs = append(pairs, m[1], html.UnescapeString(m[2]))
			}
			if !strings.Contains(b[1], `form="act"`) {
				pairs = append(pairs, "ticket", d.ticket())
				for _, m := range checkedBox.FindAllStringSubmatch(d.regions["play"], -1) {
					pairs = append(pairs, "pick", html.UnescapeString(m[1]))
				}
			}
			return pairs
		}
	}
	d.tb.Fatalf("no button says %q in: %s", words, d.text("notice", "play", "options"))
	return nil
}

// tap presses buttons in turn.
func (d *device) tap(buttons ...string) *device {
	d.tb.Helper()
	for _, words := range buttons {
		d.send(d.button(words)...)
	}
	return d
}

// finish takes the suggestion, or else the first option or any word, until nothing is asked.
func (d *device) finish() *device {
	d.tb.Helper()
	for n := 0; d.ticket() != "" && n < 50; n++ {
		pairs := []string{"ticket", d.ticket(), "answer", ""}
		if play := d.regions["play"]; strings.Contains(play, `class="choice" name`) && !strings.Contains(play, "suggested") {
			pairs[3] = html.UnescapeString(regexp.MustCompile(`name="answer" value="([^"]*)"`).FindStringSubmatch(play)[1])
		} else if strings.Contains(play, `class="typing"`) && !strings.Contains(play, "suggested") {
			pairs[3] = "Rope"
		}
		d.send(pairs...)
	}
	return d
}

// text returns the words in some regions or, with none named, in all.
func (d *device) text(regions ...string) string {
	if regions == nil {
		regions = slices.Sorted(maps.Keys(d.regions))
	}
	var all []string
	for _, name := range regions {
		all = append(all, textOf(d.regions[name]))
	}
	return strings.Join(all, " | ")
}

func (d *device) shows(region, words string) *device {
	d.tb.Helper()
	if !strings.Contains(d.text(region), words) {
		d.tb.Fatalf("%s lacks %q: %s\nnotice: %s", region, words, d.text(region), d.text("notice"))
	}
	return d
}

// A stream is an open event stream.
type stream struct {
	*http.Response
	lines *bufio.Reader
}

func (d *device) listen() stream {
	response := must(d.client.Get(d.link + "events"))
	return stream{response, bufio.NewReader(response.Body)}
}

// next returns the next event, which has no name once the stream has ended.
func (s stream) next() (name, data string) {
	for {
		text, err := s.lines.ReadString('\n')
		if rest, ok := strings.CutPrefix(text, "event: "); ok {
			name = strings.TrimSpace(rest)
		} else if data, ok := strings.CutPrefix(text, "data: "); ok && err == nil {
			return name, data
		} else if err != nil {
			return "", ""
		}
	}
}
