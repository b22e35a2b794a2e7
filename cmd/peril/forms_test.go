package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// In these files, ~ stands for a space of any kind.
var cleanFiles = map[string]string{
	"pack.toml": `name~=~"bois"
[hazard.forêt]
name~=~"Forêt d'Émile"
pool~=~"2d8"
[table.temps.rows]
01-50~=~"Grêle"
51–100~=~"Grêle"
[scene.mire]
game~=~"danger-patrol"
party~=~[~"add hero Zoë"~]
setup~=~["add forêt"]
`,
	"Règles.LUA": "return~{~word~=~[[crème\nbrûlée]]~}\n",
	"zap.lua":    "peril.command~'zap'~{\n~run~=~function()~print(require('Règles').word)~end,\n}\n",

	"tests/drive.play": "# Scène\nscene~mire\n~get~zoë.name\nget~foret.name\ntable~temps\nzap\n",
	"tests/drive.lua":  "peril.run~'scene mire'\nprint(peril.get~'Zoë.name')\nprint(peril.get~'foret.name')\nperil.run~'table temps'\nperil.run~'zap'\n",
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	windows := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			encoded, _ := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n")) // each has all of these letters
			return encoded
		}
	}
	for name, form := range map[string]struct {
		space string
		save  func(string) string
	}{
		"BOM and tabs":    {"\t", windows(unicode.UTF8BOM)},
		"UTF-16":          {" ", windows(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))},
		"no-break spaces": {"\u00a0", windows(unicode.UTF8)},
		"decomposed":      {"\u00a0", norm.NFD.String},
		"CR alone":        {" ", strings.NewReplacer("\n", "\r").Replace},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pack := filepath.Join(t.TempDir(), "мои паки (2)")
			if err := os.MkdirAll(filepath.Join(pack, "tests"), 0o777); err != nil {
				t.Fatal(err)
			}
			saved := func(name string) []byte {
				return []byte(form.save(strings.ReplaceAll(cleanFiles[name], "~", form.space)))
			}
			for name := range cleanFiles {
				if err := os.WriteFile(filepath.Join(pack, norm.NFD.String(name)), saved(name), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			scripts := filepath.Join(pack, "tests", "drive")
			for _, args := range [][]string{{"run", scripts + ".play"}, {"run", scripts + ".lua"}, {"run", "-"}, {"play", "mire"}} {
				cmd := exec.Command("peril", append(args, "--pack", pack)...)
				cmd.Env, cmd.Stdin = append(os.Environ(), "PERIL_HOME="+t.TempDir()), bytes.NewReader(saved("tests/drive.play"))
				out, err := cmd.CombinedOutput()
				for _, want := range []string{"\nZoë\nForêt d'Émile\n", "Grêle", "\ncrème\nbrûlée\n"} {
					if err != nil || !strings.Contains(string(out), want) {
						t.Fatalf("%s: %v; want %q in:\n%s", args, err, want, out)
					}
				}
			}
		})
	}
}
