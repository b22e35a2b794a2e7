//go:build linux || darwin

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// In each of these files and commands, @ stands for some escape codes.
const (
	loudPack = `name = "loud"
version = "@"
about = "@"
[hazard.bog]
name = "Bog@"
about = "@"
pool = "2d8"
[table.t]
rows = ["@"]
[scene.mire]
name = "Mire@"
about = "@"
intro = "@"
game = "danger-patrol"
party = ["add hero Rex@"]
setup = ["add bog", "say @"]
`
	loudRules = `peril.trait "noisy" { name = "@", text = "@" }
peril.command "zap" {
  help = "@",
  questions = { { id = "how", prompt = "@", help = "@", options = { "a@", "b@" } } },
  run = function() print(peril.ask "how") error "@" end,
}
peril.rule "end" { name = "@", on = { round_end = function() peril.run "end lost -- @" end } }
`
	loudLines = `scene mire
say @
@
show bog files
show noisy
table t
help zap
zap a
rename rex X@
lua peril.scene.name = "@"
get scene.name
source @
save copy@
odds next
trace on
next
log
zap
@
`
)

func TestNoEscapeCodeReachesTheTerminal(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	loud := strings.NewReplacer("@", "\x1b[2J\a\x7f\u009b1m\u202eLOUD").Replace
	for name, text := range map[string]string{
		"p@/pack.toml": loudPack, "p@/rules@.lua": loudRules, "p@/tests/t@.play": "@", "lines": loudLines,
		"bad@.toml": "[hazard.\"@\"]\n@ =", "home/packs/broken@.zip": "", "home/saves/LOUD.peril": "",
	} {
		path := filepath.Join(folder, loud(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(loud(text)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	commands := []string{
		"play mire --pack 'p@' --save 'home/saves/s@.peril' <lines", "export", "install 'p@'", "new hazard '@'", "'--@'",
		"run - --json --ask --pack 'p@' <lines", "__complete export ''",
	}
	for _, command := range []string{
		"check 'bad@.toml'", "check '@'", "test 'p@'", "list saves", "list packs --pack 'p@'", "list '@'", "show loud --pack 'p@'",
		"show 's@'", "sim bog --pack 'p@' --game danger-patrol --runs 2 --vary 'bog.name=a@,b'", "roll '@'", "run '@'",
	} {
		commands = append(commands, command, command+" --json")
	}
	code := regexp.MustCompile(`.*[\x00-\x08\x0b-\x1f\x7f-\x9f\x{202e}].*`)
	for _, command := range commands {
		out, _ := inFolder(folder, "peril "+loud(command)).CombinedOutput() // most are refused
		if !strings.Contains(strings.ToUpper(string(out)), "LOUD") {
			t.Errorf("%s does not show the text at all: %q", command, out)
		}
		if line := code.Find(out); line != nil {
			t.Errorf("%s shows %q", command, line)
		}
	}
}
