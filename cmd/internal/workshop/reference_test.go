package workshop

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite docs/api.md")

func TestReferenceIsCurrent(t *testing.T) {
	const page = "../../../docs/api.md"
	want, err := describe(t.Context(), "api.md.tmpl")
	must(t, err)
	if *update {
		must(t, os.WriteFile(page, want, 0o666))
	}
	got, err := os.ReadFile(page)
	must(t, err)
	if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(strings.ReplaceAll(string(got), "\r", ""), "\n")); diff != "" {
		t.Errorf("docs/api.md is out of date; run go test ./cmd/internal/workshop -run Reference -update\n%s", diff)
	}
}

// A class that is declared in Go but missing from the list fails here, as soon
// as any signature names it.
func TestAnnotationsDeclareEveryType(t *testing.T) {
	stubs, err := describe(t.Context(), "peril.lua.tmpl")
	must(t, err)
	if !strings.HasPrefix(string(stubs), "---@meta\n") {
		t.Error("the loader would run the annotations, as they do not start with ---@meta")
	}
	declared := map[string]bool{}
	for _, match := range regexp.MustCompile(`(?m)^---@(?:class|alias) ([\w.-]+)`).FindAllStringSubmatch(string(stubs), -1) {
		if declared[match[1]] {
			t.Errorf("%s is declared twice", match[1])
		}
		declared[match[1]] = true
	}
	for _, name := range regexp.MustCompile(`peril\.[A-Z]\w*(\.[\w-]+)?`).FindAllString(string(stubs), -1) {
		if !declared[name] {
			t.Errorf("%s is used, but not declared", name)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
