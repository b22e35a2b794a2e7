//go:build (linux || darwin) && !race

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	memoryCap = "ulimit -d 1572864" // 1.5 GiB; -v would count what each thread only reserves
	spin      = "while true do end"
	hoard     = "local t = {} while true do local e = {} e.hp = 1 t[#t + 1] = e end"
	fastHoard = "local t = {} for i = 1, 1e6 do t[i] = {[1e6] = true} end" // 16 MiB a turn

	// A hoard meets the limit on the heap or, on a busy machine, the one on time.
	// If neither stopped it, the cap would.
	stopped = ": stopped "
)

// capped returns a new folder, if the program can start under the cap. The race
// detector would multiply its memory, so these tests are built without it.
func capped(t *testing.T) (folder string) {
	t.Parallel()
	folder = t.TempDir()
	if err := inFolder(folder, memoryCap+" && peril --version").Run(); err != nil {
		t.Skip("the system does not allow a cap on memory:", err)
	}
	return folder
}

func TestALimitRefusesOnlyItsCommand(t *testing.T) {
	folder := capped(t)
	c := drive(t, folder, memoryCap)
	c.check(os.WriteFile(filepath.Join(folder, "again.play"), []byte("source again.play"), 0o666))
	c.check(os.WriteFile(filepath.Join(folder, "again.lua"), []byte(`while true do pcall(peril.run, "source again.lua") end`), 0o666))
	steps := c.do("scene danger-patrol", "add threat Swarm")
	const lua = "lua peril.run 'remove swarm' "
	for line, limit := range map[string]string{
		"roll 1001d6":                        "1000 dice",
		"roll d1000001":                      "1000000 sides",
		"say " + strings.Repeat("x", 64<<10): "64 KiB",
		"source again.play":                  "32 deep",
		"source again.lua":                   "32 deep",

		lua + spin:  "10 million steps",
		lua + hoard: stopped,
		lua + "while true do peril.add 'complication' end":        "1000 entities",
		lua + "local function f() return f() end f()":             "stack overflow",
		lua + "local s = 'x' while true do s = s .. s end":        "1 MiB",
		lua + "local t = {} while true do t[#t + 1] = 1 end":      "1048576 items",
		lua + "print(('a'):rep(40):match(('a*'):rep(12) .. 'b'))": "10 million steps",
		lua + "local x = " + strings.Repeat("not ", 10_000) + "1": "200 levels",
	} {
		c.refuses(line, limit)
		if got := c.do("expect count.threat 1"); got != steps {
			t.Fatalf("%.80s left %d steps, want %d", line, got, steps)
		}
	}
	c.do("add threat Vortex")
}

func TestARunawayPackStopsEachCommand(t *testing.T) {
	t.Parallel()
	const (
		pack = "[scene.mire]\ngame = \"danger-patrol\"\nparty = [\"add hero Rex\"]\nsetup = [\"add threat\"]\n"
		hook = `peril.rule "bug" { on = { round_end = function() %s end } }`

		check, test, sim, run = "check mire.toml", "test mire.toml", "sim mire --pack mire.toml", "run mire.play --pack mire.toml"
	)
	for name, c := range map[string]struct {
		lua, want string
		commands  []string
	}{
		"a loop in loading":  {spin, "mire.lua:1: ", []string{check, test, sim, run, "install mire.toml"}},
		"a loop in a hook":   {fmt.Sprintf(hook, spin), "mire.lua:1: ", []string{test, sim, run}},
		"a hoard in loading": {hoard, `mire.lua:1: pack "mire"` + stopped, []string{check}},
		"a hoard in a hook":  {fmt.Sprintf(hook, hoard), stopped, []string{test, sim}},
		"a fast hoard":       {fmt.Sprintf(hook, fastHoard), stopped, []string{sim, run}},
	} {
		t.Run(name, func(t *testing.T) {
			folder := capped(t)
			for name, text := range map[string]string{"mire.toml": pack, "mire.lua": c.lua, "mire.play": "scene mire\nnext"} {
				if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			for _, command := range c.commands {
				fails(t, folder, memoryCap+"; peril "+command, c.want)
			}
		})
	}
}

func TestAPipeInAPackIsNotWaitedFor(t *testing.T) {
	fails(t, t.TempDir(), "touch pack.toml && mkfifo rules.lua && peril check", "rules.lua: this is not an ordinary file")
}

func TestThePromptCarriesOnAfterAnOverlongLine(t *testing.T) {
	cmd := inFolder(t.TempDir(), "peril play danger-patrol")
	cmd.Stdin = strings.NewReader(strings.Repeat("say x ", 100_000) + "\nget scene.outcome")
	if out, err := cmd.CombinedOutput(); err != nil || strings.Count(string(out), "64 KiB") != 1 || !strings.HasSuffix(string(out), "playing\n") {
		t.Errorf("got %v and %.2000s", err, out)
	}
}

func TestALuaScriptOutlivesALineThatFillsTheHeap(t *testing.T) {
	folder := capped(t)
	script := fmt.Sprintf("print(pcall(peril.run, %q))\nperil.run 'scene tutorial' peril.run 'say Still here.'", "lua "+hoard)
	if err := os.WriteFile(filepath.Join(folder, "hoard.lua"), []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	out, err := inFolder(folder, "peril run hoard.lua").CombinedOutput()
	if err != nil || !strings.Contains(string(out), stopped) || !strings.Contains(string(out), "Still here.") {
		t.Errorf("%v\n%s", err, out)
	}
}
