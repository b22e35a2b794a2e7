package web

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// everything returns all that a page's key can fetch.
func (d *device) everything() string {
	var all strings.Builder
	for _, path := range []string{"", "view", "story"} {
		_, body := d.get(path)
		all.WriteString(body)
	}
	events := d.listen()
	defer events.Body.Close()
	_, first := events.next()
	return all.String() + first
}

func writePack(t *testing.T, toml string) []string {
	path := filepath.Join(t.TempDir(), "homebrew.toml")
	must(0, os.WriteFile(path, []byte(toml), 0o600))
	return []string{path}
}

func TestNothingListensOnceTheTableIsClosed(t *testing.T) {
	g := tutorial(t)
	g.sit("Stella Comet")
	must(0, g.Close())
	if c, err := net.Dial("tcp", g.address); err == nil {
		c.Close()
		t.Error("the port is still open")
	}
}

func TestTheGMsLinkIsOnNoOtherPage(t *testing.T) {
	g := tutorial(t)
	for _, d := range []*device{g.visit(screenPage), g.visit(playerPage), g.sit("Stella Comet")} {
		if strings.Contains(d.everything(), g.seats.key(gmPage)) {
			t.Errorf("%s holds the GM's key", d.link)
		}
	}
}

func TestWithoutItsKeyARequestLearnsNothing(t *testing.T) {
	g := newGame(t, setup{limits: func(l *limits) { l.withoutKey = 100 }}, "scene tutorial")
	d, key := g.sit("Stella Comet"), g.seats.key(playerPage)
	d.link = "http://" + g.address
	_, want := d.get("/")
	for _, path := range []string{"/gm/", "/gm/" + key + "/", "/screen/" + key + "/view", "/join/" + key[1:] + "/events", "/other/" + key + "/story", "/join/x/join.png", "/join/x/static/base.css"} {
		if response, body := d.get(path); response.StatusCode != http.StatusNotFound || body != want || len(response.Cookies()) > 0 {
			t.Errorf("%s: got %s: %s", path, response.Status, body)
		}
	}
}

func TestAPageCanDoOnlyWhatItsSeatMay(t *testing.T) {
	g := tutorial(t)
	stella, screen := g.sit("Stella Comet"), g.visit(screenPage)
	tin := g.sit("Tin Hercules").tap("Attack")
	id := fmt.Sprint(int(must(g.room.FindSeat("tin")).Characters[0]))
	for d, bodies := range map[*device][]string{screen: {"line=board", "take=" + id}, stella: {"free=" + id, "allow=1", "new-link=", "cover=" + id}} {
		for _, body := range bodies {
			if response, _ := d.do(d.request(body)); response.StatusCode != http.StatusForbidden {
				t.Errorf("%s: got %s", body, response.Status)
			}
		}
	}
	for _, form := range [][]string{
		{"line", "set scene.meter = 1"}, {"line", "attack tin brute daring action"}, {"line", "as tin attack"}, {"move", "end won"},
		{"leave", id}, {"ticket", tin.ticket(), "answer", "brute"}, {"cancel", tin.ticket()}, {"odds", tin.ticket()},
	} {
		if stella.send(form...).text("notice") == "" || g.room.Steps() != 1 {
			t.Errorf("%v was not refused", form)
		}
	}
	tin.look().shows("play", "Against what?")
}

const secretPack = `
[fields.threat]
motive = { type = "text", hidden = true }

[scene.cellar]
game = "danger-patrol"
party = ["add stella-comet"]
setup = ['add threat Mole motive=SECRET-motive', "note SECRET-note", "set scene.story.culprit = SECRET-story"]

[[scene.cellar.when]]
name = "SECRET-trigger"
round = 3
do = ["say SECRET-line"]
`

func TestSecretsAreNeverSent(t *testing.T) {
	g := newGame(t, setup{packs: writePack(t, secretPack)}, "scene cellar", "note SECRET-typed", "set mole.motive = SECRET-changed")
	gm := g.visit(gmPage).send("line", "note SECRET-undone").tap("Undo")
	for _, secret := range []string{"note", "typed", "changed", "trigger", "line"} {
		if !strings.Contains(gm.text(), "SECRET-"+secret) {
			t.Errorf("the GM's page lacks the %s", secret)
		}
	}
	stella := g.sit("Stella Comet")
	sent := stella.everything() + g.visit(screenPage).everything() + g.visit(playerPage).everything()
	for _, text := range []string{"log all full", "show mole", "get mole.motive", "get scene.story", "trigger list", "view", "view gm", "show cellar", "list", "undo", "redo"} {
		sent += stella.send("line", text).text()
	}
	if before, after, found := strings.Cut(strings.ToUpper(sent), "SECRET-"); found {
		t.Errorf("a secret was sent: %s SECRET-%.40s", before[max(len(before)-200, 0):], after)
	}
}

func TestKeysStayOutOfSavesExportsAndLogs(t *testing.T) {
	g := tutorial(t)
	stella := g.sit("Stella Comet").aim().finish()
	gm := g.visit(gmPage).finish().send("line", "log all full")
	_, story := gm.get("story")
	kept := string(must(os.ReadFile(g.save))) + story + g.news() + gm.text("output")
	cookie := stella.client.Jar.Cookies(stella.request("").URL)[0].Value
	for _, key := range []string{g.seats.key(gmPage), g.seats.key(playerPage), g.seats.key(screenPage), cookie, visitorID(playerPage, cookie)} {
		if strings.Contains(kept, key) {
			t.Errorf("%s was kept", key)
		}
	}
	if strings.Contains(string(must(os.ReadFile(g.save+seatsExtension))), cookie) {
		t.Error("the file of seats holds a cookie")
	}
	if mode := must(os.Stat(g.save + seatsExtension)).Mode(); mode&0o077 != 0 && runtime.GOOS != "windows" {
		t.Errorf("the file of seats has mode %v", mode)
	}
}

func TestNoPageReachesFilesOrLua(t *testing.T) {
	folder := t.TempDir()
	script, out := filepath.Join(folder, "in.play"), filepath.Join(folder, "out.toml")
	must(0, os.WriteFile(script, []byte("say It ran.\n"), 0o600))
	g := tutorial(t)
	g.prompt("say First.")
	for _, d := range []*device{g.visit(gmPage), g.sit("Stella Comet")} {
		for _, text := range []string{
			"source " + script, `lua peril.tell("It ran.")`, "save " + out, "record " + out, "party " + out,
			"reload", "sim runs=1 out=" + out, "share off", "quit",
		} {
			for _, way := range []string{"", "as stella ", "amend 2 ", "odds ", "! "} {
				if d.send("line", way+text).text("notice") == "" {
					t.Errorf("%s%s was not refused: %s", way, text, d.text("output"))
				}
			}
		}
	}
	if _, err := os.Stat(out); err == nil || g.room.Steps() != 2 {
		t.Errorf("a file was written or a step made")
	}
}

func TestATriggerOrAPacksCommandIsNoWayRoundThat(t *testing.T) {
	pack, out := t.TempDir(), filepath.Join(t.TempDir(), "out.peril")
	for name, text := range map[string]string{
		"pack.toml": "name = 'relay'\n[scene.relay]\ngame = 'danger-patrol'\nparty = ['add stella-comet']\n" +
			"[[scene.relay.when]]\nname = 'plain'\nround = 9\ndo = ['say Plain.']\n",
		"relay.lua": `peril.command "relay" { help = "Runs a line.", player = true, questions = { { id = "text", type = "text", prompt = "What?" } },
			run = function() peril.run(peril.ask "text") end }`,
	} {
		must(0, os.WriteFile(filepath.Join(pack, name), []byte(text), 0o600))
	}
	g := newGame(t, setup{packs: []string{pack}}, "scene relay")
	relay := func(d *device, text string) *device {
		return d.send("line", "relay").send("ticket", d.ticket(), "text", text).finish()
	}
	gm := g.visit(gmPage)
	relay(gm, "say Relayed.").shows("story", "Relayed.")
	for _, d := range []*device{gm, g.sit("Stella Comet")} {
		for _, text := range []string{`lua peril.tell("It" .. " ran.")`, "save " + out, "reload"} {
			d.send("line", "relay").send("ticket", d.ticket(), "text", text)
			if d.text("notice") == "" && !strings.Contains(d.regions["play"], `class="problem"`) {
				t.Errorf("%s was not refused", text)
			}
		}
	}
	gm.send("line", `set scene.story.next = "save `+out+`"`).send("line", "trigger fire plain").shows("story", "Plain.")
	if _, err := os.Stat(out); err == nil || strings.Contains(gm.text("story"), "It ran.") {
		t.Error("a file was written, or Lua ran")
	}
}

func TestATriggersOwnLineReachesNoFileFromAPage(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out.peril")
	for text, reason := range map[string]string{
		"save " + out: "not within another command",
		fmt.Sprintf(`lua peril.run(%q)`, "save "+out):    "not within another command",
		fmt.Sprintf(`lua io.open(%q, "w"):close()`, out): "cannot reach files",
	} {
		pack := writePack(t, fmt.Sprintf(`[scene.trap]
game = "danger-patrol"
party = ["add stella-comet"]
[[scene.trap.when]]
name = "trap"
round = 2
do = [%q]
`, text))
		for _, way := range []string{"trigger fire trap", "next"} {
			gm := newGame(t, setup{packs: pack}, "scene trap").visit(gmPage)
			gm.send("line", way).finish().shows("story", reason)
			if _, err := os.Stat(out); err == nil {
				t.Fatalf("%s wrote a file, by the trigger's line %s", way, text)
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	g := newGame(t, setup{packs: writePack(t, "[scene.trap]\ngame = 'danger-patrol'\nname = '"+markup+"'\nintro = '"+markup+" d8'\n")}, "scene trap")
	d := g.visit(playerPage).tap("Make your own")
	d.send("ticket", d.ticket(), "text", "<img src>").finish().shows("sheet", "<img src>").send("line", markup)
	for _, d := range []*device{d, g.visit(gmPage), g.visit(screenPage)} {
		for _, path := range []string{"", "story"} {
			response, html := d.get(path)
			if policy := response.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
				t.Errorf("the policy is %q", policy)
			}
			if strings.Contains(html, "<img src=x") || strings.Contains(html, "<img src>") || !strings.Contains(html, "&lt;img src=x") {
				t.Errorf("%s%s does not show the markup as text", d.link, path)
			}
		}
	}
}

func TestOnlyAnnouncedHostsAndOurOwnPagesAreHeard(t *testing.T) {
	g := newGame(t, setup{url: "https://table.example.org"}, "scene tutorial")
	d := g.visit(gmPage)
	cookies := d.client.Jar.Cookies(d.request("").URL)
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{g.address, "http://" + g.address, http.StatusOK},
		{"TABLE.example.org", "https://table.example.org", http.StatusOK},
		{g.address, "https://table.example.org", http.StatusOK},
		{"other.example.org:7420", "http://other.example.org:7420", http.StatusMisdirectedRequest},
		{"localhost.example.org", "", http.StatusMisdirectedRequest},
		{g.address, "http://other.example.org", http.StatusForbidden},
	} {
		r := d.request("line=board")
		r.Host = c.host
		r.Header.Set("Origin", c.origin)
		r.AddCookie(cookies[0])
		if response, _ := d.do(r); response.StatusCode != c.want || response.Header.Get("Referrer-Policy") != "same-origin" {
			t.Errorf("host %s from %s: got %s", c.host, c.origin, response.Status)
		}
	}
}
