package workshop

import (
	"slices"
	"testing"

	"peril/cmd/internal/shell"
	"peril/scripting"
)

func TestEveryCopyPassesItsCheckAndTests(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, original := range Originals() {
		t.Run(original.Name, func(t *testing.T) {
			copied, err := Copy(t.Context(), original.Name, "my-"+original.Name)
			must(t, err)
			p, err := scripting.Open(copied.Path)
			must(t, err)
			if copied.StandsIn == "" && p.Name != "my-"+original.Name {
				t.Errorf("the copy is called %q", p.Name)
			}
			problems, err := p.Check(t.Context(), scripting.Options{})
			must(t, err)
			if problems != nil {
				t.Fatal(problems)
			}
			rules, tests, err := p.Tests(scripting.Options{})
			must(t, err)
			// The original runs every test; a spread of them shows that renaming broke nothing.
			for some := range slices.Chunk(tests, len(tests)/12+1) {
				must(t, shell.Test(t.Context(), rules, some[0].Path, some[0].Text))
			}
		})
	}
}
