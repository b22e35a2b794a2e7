package pack_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"peril/packs"
	"peril/scripting/internal/pack"
)

// No text may harm the packs beside it, or give a problem that has no place.
func FuzzLoad(f *testing.F) {
	pack.AddSeeds(f)
	for _, example := range manualExamples(f) {
		f.Add(example)
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, problems := load(t, installed("p", text))
		for _, p := range problems {
			if p.File != "p.toml" {
				t.Errorf("another pack is blamed: %v", p)
			}
		}
		l.Check()
		contentOf(t, l, "heroic", "")

		l, _ = pack.Salvage(append(bundled(t), asked("p", text)))
		l.Check()
	})
}

func manualExamples(t testing.TB) (examples []string) {
	page, err := os.ReadFile("../../../docs/packs.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile("(?s)```toml\r?\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		examples = append(examples, match[1])
	}
	if examples == nil {
		t.Fatal("the manual has no examples")
	}
	return examples
}

func TestManual(t *testing.T) {
	for i, example := range manualExamples(t) {
		sources, _ := pack.Within(packs.FS(), "")
		l, problems := pack.Load(append(sources, asked(fmt.Sprint("example-", i+1), example)))
		wantProblems(t, append(problems, l.Check()...))
	}
}

func benchmarkLoad(b *testing.B, sources []pack.Source) {
	b.ReportAllocs()
	for b.Loop() {
		l, problems := pack.Load(sources)
		if problems != nil {
			b.Fatal(problems)
		}
		contentOf(b, l, "danger-patrol", "")
	}
}

func BenchmarkBundled(b *testing.B) {
	sources, problems := pack.Within(packs.FS(), "")
	wantProblems(b, problems)
	benchmarkLoad(b, sources)
}

func BenchmarkDefinitions(b *testing.B) {
	const definition = `[hazard.h%d]
extends = "forest-fire"
pool = "2d10 d8"
powers = { Torrent = "d10" }
sfx.immunity.except = ["earth", "ice"]
limits.hunger = false
`
	for _, n := range []int{100, 1000} {
		var text strings.Builder
		apart := bundled(b)
		for i := range n {
			fmt.Fprintf(&text, definition, i)
			apart = append(apart, installed(fmt.Sprint("p", i), fmt.Sprintf(definition, i)))
		}
		b.Run(fmt.Sprint("one file/", n), func(b *testing.B) { benchmarkLoad(b, append(bundled(b), asked("many", text.String()))) })
		b.Run(fmt.Sprint("a pack each/", n), func(b *testing.B) { benchmarkLoad(b, apart) })
	}
}
