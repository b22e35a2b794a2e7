//go:build linux || darwin

package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"

	console "peril/cmd/internal/term"
	"peril/engine"
)

const ctrlZ, leftKey = "\x1a", "\x1b[D"

func TestEditingWorksAfterTheProgramIsContinued(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
	s.see(prompt)
	s.enter("a", "> a")
	s.enter("t"+ctrlZ, `> at`) // with no shell to go back to, Ctrl-Z does nothing
	s.enter("t", "> att")

	// A shell puts its own modes back when a job stops, and leaves them after fg.
	s.check(s.cmd.Process.Signal(syscall.SIGSTOP))
	s.check(term.Restore(int(s.master.Fd()), &s.modes))
	s.check(s.cmd.Process.Signal(syscall.SIGCONT))
	s.see(`> att`)
	s.enter("\t", `> attack `)
	s.send(ctrlU + "quit\r")
	s.leave(0)
}

func TestEachPromptSetsTheModesAgain(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
	s.see(prompt)
	s.enter("sim runs=1000000\r", `Simulating`)
	s.check(term.Restore(int(s.master.Fd()), &s.modes))
	s.enter(ctrlC, prompt)
	s.enter("att\t", `> attack `)
}

func TestAPastedTabIsASpace(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
	s.see(prompt)
	s.enter("say\tRun\tfor it\rget\tscene.round\r", `\nRun for it\r.*\n1\r`+prompt)
}

func TestAPromptWiderThanTheWindowStillEdits(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
	s.see(prompt)
	s.check(pty.Setsize(s.master, &pty.Winsize{Rows: 24, Cols: 15}))
	s.enter("attack\r", `\nhero target\r`+prompt)
	s.enter("tin\t", `Hercules`)
}

func TestTheStartOfASceneIsNotScrolledAway(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "peril", "play", "tutorial")
	if opening := s.see(`Still to act.*` + prompt); strings.Count(opening, "\n") >= 24 {
		t.Errorf("the opening does not fit in 24 rows:\n%s", opening)
	}
	s.check(pty.Setsize(s.master, &pty.Winsize{Rows: 10, Cols: 80}))
	const offer = `more lines: press Enter.*` + prompt
	if page := s.enter("scene doctor-noon\r", offer); strings.Contains(page, "Still to act") {
		t.Errorf("nothing was held back:\n%s", page)
	}
	s.enter("\r", offer)
	s.enter("get scene.round\r", `Still to act.*\n1\r`+prompt) // a command shows the rest first
}

func init() {
	// announcing announces a move from another goroutine at each SIGUSR1.
	programs["announcing"] = func() {
		_ = console.With(context.Background(), "", func(ctx context.Context, c *console.Console) error {
			moves := make(chan os.Signal, 1)
			signal.Notify(moves, syscall.SIGUSR1)
			go func() {
				for range moves {
					c.Announce([]engine.Report{{Kind: engine.InfoReport, Text: "Ada moves."}})
				}
			}()
			i, err := c.Choose(ctx, "when", "When?", []engine.Choice{{Answer: "now"}, {Answer: "later"}})
			fmt.Println("chose", i, err)
			return err
		})
	}
}

func TestAnAnnouncementKeepsAHalfTypedLine(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "announcing")
	s.see(`when.*> `)
	s.enter("ltr"+leftKey+leftKey+"a", `> latr`)
	s.check(s.cmd.Process.Signal(syscall.SIGUSR1))
	s.see(`\x1b\[JAda moves.\r\n.*> latr`)
	s.enter("\x05"+leftKey+"e\r", `chose 1 <nil>`)
}

func TestAnAnnouncementAtADumbTerminal(t *testing.T) {
	t.Parallel()
	s := startAtTerminal(t, t.TempDir(), "env", "TERM=dumb", "announcing")
	s.see(`when.*> `)
	s.check(s.cmd.Process.Signal(syscall.SIGUSR1))
	s.see(`\nAda moves.\r\nwhen.*> `)
	s.enter("later\r", `chose 1 <nil>`)
}
