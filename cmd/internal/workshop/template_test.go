package workshop

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"peril/scripting"
)

func TestEditorAnnotationsNameOnlyWhatLuaHas(t *testing.T) {
	annotations, err := templates.ReadFile("templates/standard.lua.tmpl")
	must(t, err)
	var uses []string
	library := ""
	for _, m := range regexp.MustCompile(`(?m)^(?:function (\w+)|---@class (\w+)lib|---@field (\w+))`).FindAllStringSubmatch(string(annotations), -1) {
		if m[2] != "" {
			library = m[2] + "."
		} else {
			uses = append(uses, "assert("+m[1]+library+m[3]+")")
		}
	}
	if len(uses) < 50 {
		t.Fatalf("found only %q", uses)
	}
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "pack.toml"), []byte(`name = "uses"`), 0o666))
	must(t, os.WriteFile(filepath.Join(folder, "uses.lua"), []byte(strings.Join(uses, "\n")), 0o666))
	p, err := scripting.Open(folder)
	must(t, err)
	problems, err := p.Check(t.Context(), scripting.Options{})
	must(t, err)
	if problems != nil {
		t.Error(problems)
	}
}
