//go:build linux || darwin

package main

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	console "peril/cmd/internal/term"
	"peril/engine"
)

const (
	ctrlC, ctrlD, ctrlU = "\x03", "\x04", "\x15"
	up                  = "\x1b[A"
	patience            = 30 * time.Second // only a failure waits so long
)

// A terminal is a pseudo-terminal with a program running at it.
type terminal struct {
	testing.TB
	cmd         *exec.Cmd
	master, tty *os.File
	modes       term.State // before the program started
	started     time.Time
	output      chan string
	unread      string
}

func startAtTerminal(t testing.TB, home string, args ...string) *terminal {
	t.Helper()
	return startInWindow(t, 24, home, args...)
}

func startInWindow(t testing.TB, rows uint16, home string, args ...string) *terminal {
	t.Helper()
	master, tty, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	s := &terminal{TB: t, master: master, tty: tty, output: make(chan string, 1024)}
	s.check(pty.Setsize(master, &pty.Winsize{Rows: rows, Cols: 80}))
	s.modes = s.readModes()
	s.cmd = exec.Command(args[0], args[1:]...)
	s.cmd.Env = append(os.Environ(), "PERIL_HOME="+home, "TERM=xterm", "NO_COLOR=")
	s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = tty, tty, tty
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	s.started = time.Now()
	s.check(s.cmd.Start())
	t.Cleanup(s.close)
	go func() {
		defer close(s.output)
		for buffer := make([]byte, 4096); ; {
			n, err := master.Read(buffer)
			if err != nil {
				return
			}
			s.output <- string(buffer[:n])
		}
	}()
	return s
}

// close ends the program, if it has not ended. It may be called again.
func (s *terminal) close() {
	_, _ = s.cmd.Process.Kill(), s.cmd.Wait()
	_, _ = s.tty.Close(), s.master.Close()
}

func (s *terminal) check(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

func (s *terminal) readModes() term.State {
	modes, err := term.GetState(int(s.master.Fd()))
	s.check(err)
	return *modes
}

func (s *terminal) send(keys string) {
	_, err := s.master.WriteString(keys)
	s.check(err)
}

// see waits for output that matches the pattern, and returns all up to its end.
func (s *terminal) see(pattern string) (seen string) {
	s.Helper()
	wanted, timeout := regexp.MustCompile("(?s)"+pattern), time.After(patience)
	for {
		if at := wanted.FindStringIndex(s.unread); at != nil {
			seen, s.unread = s.unread[:at[1]], s.unread[at[1]:]
			return seen
		}
		select {
		case more := <-s.output:
			s.unread += more
		case <-timeout:
			s.Fatalf("never saw %q in:\n%s", pattern, s.unread)
		}
	}
}

// enter sends keys and waits for what they bring.
func (s *terminal) enter(keys, pattern string) string {
	s.Helper()
	s.send(keys)
	return s.see(pattern)
}

// leave checks how the program ends, and that the terminal is as it was.
func (s *terminal) leave(status int) {
	s.Helper()
	defer time.AfterFunc(patience, func() { _ = s.cmd.Process.Kill() }).Stop()
	if err := s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != status {
		s.Errorf("it ended with %v, want status %d", err, status)
	}
	if s.readModes() != s.modes {
		s.Error("the terminal's modes were not put back")
	}
}

const prompt = `\n> `

func TestAnEveningAtTheTerminal(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	s := startAtTerminal(t, home, "peril", "--seed", "1")
	s.see(`1\) .*play \[tutorial\]> `)
	s.enter("99\r", `type a number from 1.*> `)
	if opening := s.enter("\r", `Rocket Yards.*Round 1.*Countdown.*Tip:.*Still to act.*`+prompt); !strings.Contains(opening, "\x1b[1;36m") {
		t.Error("there is no colour at a terminal")
	}

	// A led move, with each thing that a question takes beside an answer.
	s.enter("attack\r", `Stella Comet.*hero target> `)
	s.enter("?\r", `Ctrl-C calls the command off.*hero target> `)
	s.enter("2\r", `\[Tin Hercules\].*\ntarget> `)
	s.enter("back\r", `hero target> `)
	s.enter("board\r", `Countdown.*hero target> `)
	s.enter("nobody\r", `"nobody".*\nhero> `)
	s.enter("zod\t", `"Madame Zodiac"`)
	s.enter("\r", `\[Madame Zodiac\].*target> `)
	s.enter("x", "x") // its echo shows that the editor has the keyboard
	s.enter(ctrlC, `Called off.*`+prompt)
	s.enter("x", "x")
	s.enter(ctrlC, `type quit.*`+prompt)
	s.enter("dice d10=9,9,9,9 d6=6,6\r", `In force: dice d10.*`+prompt)
	s.enter("att\tste\tcrawl\t", `attack "Stella Comet" "Gantry Crawler" `)
	s.enter("\t", `daring +heart`)
	s.enter("\r", `style-ability role-ability danger .*> `)
	s.enter("daring 1\r", `\ndanger \[2\]> `)
	s.enter("\r", `menu.*> `)
	s.enter("-- she dives\r", `she dives.*d10=9.*Gantry Crawler is defeated.*Still to act: Tin Hercules.*`+prompt)
	s.enter("quit\r", `The game is saved`)
	s.leave(0)

	s = startAtTerminal(t, home, "peril")
	s.see(`Resuming.*Gantry Crawler is defeated.*Still to act: Tin Hercules.*` + prompt)
	s.enter(up, `quit`)
	s.enter(up, `attack "Stella Comet"`) // and none of its answers
	s.enter(ctrlU+"undo\r", `Still to act: Stella Comet.*`+prompt)
	s.enter(up, `daring.*action`)
	s.enter(ctrlU+ctrlD, `The game is saved`)
	s.leave(0)
}

func TestCtrlCStopsALongCommand(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
	s.see(prompt)
	// Ctrl-C has to come after the command starts and before the limit on steps
	// stops it. On a busy machine that may take another try.
	for range 10 {
		s.enter("lua peril.scene.round = 5 while true do peril.run 'board' end\r", `\n`)
		time.Sleep(50 * time.Millisecond)
		if seen := s.enter(ctrlC, `(by Ctrl-C|type quit).*`+prompt); strings.Contains(seen, "by Ctrl-C") {
			s.enter("get scene.round\r", `\n1\r\n> `)
			s.send("quit\r")
			s.leave(0)
			return
		}
	}
	t.Error("Ctrl-C never stopped the command")
}

func TestASignalLeavesTheTerminalUsable(t *testing.T) {
	for name, c := range map[string]struct {
		signal      syscall.Signal
		keys, shown string
	}{
		"SIGTERM at the prompt": {syscall.SIGTERM, "", ""},
		"SIGHUP at a question":  {syscall.SIGHUP, "attack\r", "hero target> "},
		"SIGQUIT at the prompt": {syscall.SIGQUIT, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
			s.see(prompt)
			s.enter(c.keys, c.shown)
			s.enter("x", "x")
			if s.readModes() == s.modes {
				t.Fatal("the editor has not changed the modes, so there is nothing to put back")
			}
			s.check(s.cmd.Process.Signal(c.signal))
			s.leave(1)
		})
	}
}

func TestASignalEndsALongCommand(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
	s.see(prompt)
	s.enter("sim runs=1000000\r", `Simulating`)
	s.check(s.cmd.Process.Signal(syscall.SIGTERM))
	s.leave(1)
}

func init() {
	programs["panicking"] = func() {
		_ = console.With(context.Background(), "", func(ctx context.Context, c *console.Console) error {
			_, _ = c.Choose(ctx, "when", "When?", []engine.Choice{{Answer: "now"}, {Answer: "later"}})
			panic("a bug")
		})
	}
}

func TestAPanicLeavesTheTerminalUsable(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "panicking")
	s.see(`when.*> `)
	if s.enter("1", "1"); s.readModes() == s.modes {
		t.Fatal("the editor has not changed the modes, so there is nothing to put back")
	}
	s.enter("\r", `panic: a bug`)
	s.leave(2)
}

func TestNoColorIsObeyed(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "env", "NO_COLOR=1", "peril", "play", "tutorial")
	if seen := s.see(`Still to act.*` + prompt); strings.Contains(seen, "\x1b") {
		t.Errorf("there is an escape code in %q", seen)
	}
}

func TestADumbTerminalGetsPlainLines(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "env", "TERM=dumb", "peril", "play", "tutorial")
	s.see(prompt)
	s.enter("attack\r", `hero target> `)
	s.enter(ctrlC, `Called off.*`+prompt)
	s.enter("get scene.round\r", `\n1\r`+prompt)
	s.enter(ctrlD, `The game is saved`)
	s.leave(0)
}
