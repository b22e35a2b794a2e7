//go:build linux || darwin

package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// A phone opens a table's pages, and sends their forms as it would with no script.
type phone struct {
	*testing.T
	client *http.Client
	link   string
	page   string
}

func openOnPhone(t *testing.T, link string) *phone {
	t.Helper()
	jar, _ := cookiejar.New(nil) // it cannot fail
	p := &phone{T: t, client: &http.Client{Jar: jar, Transport: &http.Transport{DisableKeepAlives: true}}, link: link}
	return p.read(p.client.Get(link))
}

func (p *phone) read(response *http.Response, err error) *phone {
	if p.Helper(); err != nil {
		p.Fatal(err)
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	if p.page = string(page); err != nil || response.StatusCode != http.StatusOK {
		p.Fatal(response.Status, p.page, err)
	}
	return p
}

func (p *phone) send(name, value string) *phone {
	p.Helper()
	return p.read(p.client.PostForm(p.link, url.Values{name: {value}}))
}

func (p *phone) takeStella() *phone {
	p.Helper()
	return p.send("take", regexp.MustCompile(`name="take" value="(\d+)"><span[^>]*>SC<`).FindStringSubmatch(p.page)[1])
}

func TestSharingFromThePrompt(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	s := startInWindow(t, 60, home, "peril", "play", "tutorial", "--seed", "1")
	s.see(prompt)
	s.enter("share who\r", `nothing is shared.*`+prompt)
	if files, _ := filepath.Glob(filepath.Join(home, "saves", "*.seats")); files != nil {
		t.Error("a table was opened before the GM asked")
	}
	links := s.enter("share 127.0.0.1:0\r", `█.*/join/.*/screen/.*/gm/.*`+prompt)
	join := regexp.MustCompile(`http://127.0.0.1:\d+/join/\w+/`).FindString(links)

	s.enter("say Half a li", `Half a li`)
	stella := openOnPhone(t, join).takeStella()
	s.see(`Stella Comet has a player.*> say Half a li`)
	stella.send("line", "attack stella brute heart action danger=1 -- waves")
	s.see(`Stella Comet attacks.*Still to act: Tin Hercules.*> say Half a li`)
	s.enter("ne.\r", `Half a line\..*`+prompt)

	openOnPhone(t, join).takeStella()
	s.see(`asks to take over Stella Comet`)
	s.enter("share yes\r", `Stella Comet +connected.*`+prompt)
	s.enter("share free stella\r", `Stella Comet +no player.*`+prompt)
	if strings.Contains(s.enter("share new\r", `/gm/.*`+prompt), join) {
		t.Error("the link has not changed")
	}
	s.enter("share off\r", `closed.*`+prompt)
	if _, err := stella.client.Get(join); err == nil {
		t.Error("the table still answers")
	}
	s.send("quit\r")
	s.leave(0)
}

func TestThePromptSaysWhoTheTableWaitsFor(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial", "--seed", "1")
	s.see(prompt)
	links := s.enter("share 127.0.0.1:0\r", `/gm/.*`+prompt)
	stella := openOnPhone(t, regexp.MustCompile(`http://127.0.0.1:\d+/join/\w+/`).FindString(links)).takeStella()
	s.enter("remove swarm,bomb,brute\r", `Iron Brute leaves.*`+prompt)
	stella.send("line", "dice d10=9,9,10,10 d6=1,1,1")
	stella.send("line", "attack stella crawler daring action danger=3 -- dives in")
	s.see(`waiting for you: What is the complication.*Press Enter.*> `)

	if shown := s.enter("say Wait.\r", `Press Enter.*`+prompt); strings.Contains(shown, "Still to act") {
		t.Errorf("Stella has rolled, yet:\n%s", shown)
	}
	if shown := s.enter("next\r", `type answer.*`+prompt); strings.Contains(shown, "anyway") {
		t.Errorf("a command that cannot run was to be confirmed:\n%s", shown)
	}
	s.enter("\r", `complication \[.*> `)
	s.enter("Smoke\r", `The scene is won.*`+prompt)
}

func TestAnEndingFromAPhoneIsToldOnce(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "burning-glass")
	s.see(prompt)
	links := s.enter("share 127.0.0.1:0\r", `/gm/.*`+prompt)
	openOnPhone(t, regexp.MustCompile(`http://127.0.0.1:\d+/gm/\w+/`).FindString(links)).send("line", "end lost")
	if shown := s.see(`type continue.*> `); strings.Count(shown, "The scene is lost") != 1 {
		t.Errorf("the terminal has:\n%s", shown)
	}
}

func TestServeSurvivesBeingKilled(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	serve := func(args ...string) (*exec.Cmd, map[string]string) {
		cmd := exec.Command("peril", append([]string{"serve", "--json", "--save", filepath.Join(home, "friday.peril")}, args...)...)
		cmd.Env = append(os.Environ(), "PERIL_HOME="+home)
		out, err := cmd.StdoutPipe()
		if err != nil || cmd.Start() != nil {
			t.Fatal("peril did not start", err)
		}
		t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
		var links map[string]string
		if first, _ := bufio.NewReader(out).ReadBytes('\n'); json.Unmarshal(first, &links) != nil || len(links) != 3 {
			t.Fatalf("the first line is %q", first)
		}
		return cmd, links
	}
	cmd, links := serve("tutorial", "--listen", "127.0.0.1:0")
	stella := openOnPhone(t, links["join"]).takeStella()
	openOnPhone(t, links["gm"]).send("line", "say Before the crash.")
	_, _ = cmd.Process.Kill(), cmd.Wait()

	cmd, _ = serve("--listen", strings.Split(links["screen"], "/")[2])
	if stella.read(stella.client.Get(stella.link)); !strings.Contains(stella.page, "Your move, Stella Comet") || !strings.Contains(stella.page, "Before the crash.") {
		t.Errorf("the seat or the step is lost: %s", stella.page)
	}
	if _ = cmd.Process.Signal(os.Interrupt); cmd.Wait() != nil {
		t.Error("an interrupt is no failure, yet it ended with", cmd.ProcessState)
	}
}

// BenchmarkStartUpCostOfTheTable starts a game that nobody shares, by turns with a
// build that has no web table in it. It reports the median processor time to the
// first prompt for each, and their ratio, which is to stay under 1.1.
func BenchmarkStartUpCostOfTheTable(b *testing.B) {
	folder := b.TempDir()
	stub, overlay := filepath.Join(folder, "stub.go"), filepath.Join(folder, "overlay.json")
	replaced, _ := json.Marshal(map[string]map[string]string{"Replace": {"serve.go": stub, "share.go": ""}}) // strings can be
	for path, text := range map[string]string{overlay: string(replaced), stub: `package main
		import ("github.com/spf13/cobra"; "peril/cmd/internal/shell"; "peril/cmd/internal/term")
		func serveCommand() *cobra.Command { return &cobra.Command{Use: "serve"} }
		type sharing struct{ console *term.Console }
		func (sharing) command() shell.Command { return shell.Command{Usage: "share"} }
		func (sharing) close() error { return nil }`,
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	with, without := filepath.Join(folder, "with"), filepath.Join(folder, "without")
	for _, args := range [][]string{{"build", "-o", with}, {"build", "-o", without, "-overlay", overlay}} {
		if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
	}
	if built, err := os.ReadFile(without); err != nil || strings.Contains(string(built), "peril/cmd/internal/web.") {
		b.Fatal("the second build has the table in it too", err)
	}
	times := map[string][]time.Duration{}
	for b.Loop() {
		for _, program := range []string{with, without} {
			s := startAtTerminal(b, b.TempDir(), program, "play", "tutorial")
			s.see(prompt)
			s.close()
			times[program] = append(times[program], s.cmd.ProcessState.UserTime()+s.cmd.ProcessState.SystemTime())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[with]), "ms/with")
	b.ReportMetric(median(times[without]), "ms/without")
	b.ReportMetric(median(times[with])/median(times[without]), "ratio")
}
