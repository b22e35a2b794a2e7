//go:build linux || darwin

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"peril/engine/save"
)

// A child is a peril that is driven through JSON, with the save "game".
type child struct {
	*testing.T
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

// A reply is a line of a child's JSON.
type reply struct {
	Type, Error string
	Step        int
}

// inFolder returns a command that the shell runs in a folder, with a home there.
func inFolder(folder, command string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "PERIL_HOME="+filepath.Join(folder, "home"))
	return cmd
}

// drive starts a child in a folder, after the shell has run setup.
func drive(t *testing.T, folder, setup string) *child {
	t.Helper()
	c := &child{T: t, cmd: inFolder(folder, setup+"\nexec peril run - --json --save game")}
	in, err := c.cmd.StdinPipe()
	c.check(err)
	out, err := c.cmd.StdoutPipe()
	c.check(err)
	c.in, c.out = in, bufio.NewReader(out)
	c.check(c.cmd.Start())
	t.Cleanup(c.kill)
	return c
}

func (c *child) check(err error) {
	if c.Helper(); err != nil {
		c.Fatal(err)
	}
}

func (c *child) kill() { _, _ = c.cmd.Process.Kill(), c.cmd.Wait() }

// next returns the next whole reply.
func (c *child) next() (r reply, err error) {
	line, err := c.out.ReadBytes('\n')
	if err == nil {
		err = json.Unmarshal(line, &r)
	}
	return r, err
}

func (c *child) send(line string) reply {
	c.Helper()
	_, err := fmt.Fprintln(c.in, line)
	c.check(err)
	r, err := c.next()
	c.check(err)
	return r
}

// do sends lines that must succeed, and returns how many steps are then in force.
func (c *child) do(lines ...string) (steps int) {
	c.Helper()
	for _, line := range lines {
		r := c.send(line)
		if steps = r.Step; r.Type != "result" {
			c.Fatalf("%s: %s", line, r.Error)
		}
	}
	return steps
}

func (c *child) refuses(line, why string) {
	c.Helper()
	if r := c.send(line); !strings.Contains(r.Error, why) {
		c.Errorf("%.80s: got %+v, want a refusal with %q", line, r, why)
	}
}

// fails runs a command that must exit with 1, and say why.
func fails(t *testing.T, folder, command, why string) {
	t.Helper()
	cmd := inFolder(folder, command)
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), why) {
		t.Errorf("%s: got %v and %.500q, want a failure with %q", command, cmd.ProcessState, out, why)
	}
}

// Each child carries on from the save that the last one's death left.
func TestAKilledGameHasEveryAcknowledgedCommand(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	line := func(step int) string { return fmt.Sprint("say ", step, strings.Repeat(" la", step%4*5000)) }
	steps := 0
	for life := range 12 {
		c := drive(t, folder, "")
		if life == 0 {
			steps = c.do("scene danger-patrol")
		}
		acknowledged := c.do(line(steps + 1))
		go func(step int) {
			for err := error(nil); err == nil; step++ {
				_, err = fmt.Fprintln(c.in, line(step))
			}
		}(acknowledged + 1)
		time.AfterFunc(time.Duration(life)*1700*time.Microsecond, func() { _ = c.cmd.Process.Kill() })
		for r, err := c.next(); err == nil; r, err = c.next() {
			acknowledged = r.Step
		}
		c.kill()

		history, err := save.Read(filepath.Join(folder, "game"))
		c.check(err)
		if steps = len(history.Steps()); steps < acknowledged || steps > acknowledged+1 {
			t.Fatalf("%d steps were acknowledged, and the save has %d", acknowledged, steps)
		}
		for i, step := range history.Steps()[1:] {
			if step.Line != line(i+2) {
				t.Fatalf("step %d is %.20q", i+2, step.Line)
			}
		}
	}
}

func TestAFullDiskRefusesOnlyWhatItCannotHold(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	fails(t, folder, "ulimit -f 0; peril run - --save game", "cannot write the save game")

	c := drive(t, folder, "ulimit -f 16") // 8 or 16 KiB, by the shell
	c.do("scene danger-patrol", "add threat Swarm")
	c.refuses("add threat Vortex -- "+strings.Repeat("la ", 10_000), "cannot save to game")
	steps := c.do("expect count.threat 1", "add threat Blob")
	c.kill()
	if got := drive(t, folder, "").do("expect count.threat 2", "expect blob.status active"); got != steps {
		t.Errorf("the save has %d steps, want %d", got, steps)
	}
}

func init() {
	programs["unprivileged-peril"] = func() { // to root, nothing is read-only
		const nobody = 65534
		if os.Getuid() == 0 {
			if err := syscall.Setuid(nobody); err != nil {
				panic(err)
			}
		}
		main()
	}
}

func TestWhatIsReadOnlyIsReportedAtOnce(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	c := drive(t, folder, "")
	c.do("scene danger-patrol", "say Once upon a time.")
	c.kill()
	c.check(inFolder(folder, "chmod 444 game && chmod 555 . && chmod 755 ..").Run())
	defer os.Chmod(folder, 0o700) // so that it can be removed

	fails(t, folder, "unprivileged-peril run - --save game", "cannot write the save game: permission denied")
	fails(t, folder, "unprivileged-peril play tutorial --save new", "cannot write the save new: permission denied")
	fails(t, folder, "unprivileged-peril play tutorial", "cannot make the folder for saves")
	if story, err := inFolder(folder, "unprivileged-peril export game").Output(); !strings.Contains(string(story), "Once upon a time.") {
		t.Errorf("the export is %q, %v", story, err)
	}
}

func TestASecondProcessIsRefused(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	c := drive(t, folder, "")
	c.do("scene danger-patrol")
	fails(t, folder, "echo say Me too. | peril run - --save game", "game is open in another Peril")
	c.check(inFolder(folder, "peril export game").Run())
	if steps := c.do("say Still mine."); steps != 2 {
		t.Errorf("the game has %d steps, want 2", steps)
	}
}
