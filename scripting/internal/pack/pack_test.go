package pack_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"peril/engine/content"
	"peril/engine/state"
	"peril/scripting/internal/pack"
)

// bundled returns three small packs that stand for the bundled ones.
func bundled(t testing.TB) []pack.Source {
	t.Helper()
	sources, problems := pack.Within(os.DirFS("testdata/bundled"), "")
	if problems != nil {
		t.Fatal(problems)
	}
	return sources
}

// files makes a file system of names and texts, given in turn.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return fsys
}

func installed(name, text string) pack.Source {
	return pack.Source{FS: files(name+".toml", text), Path: name + ".toml", File: name + ".toml"}
}

func asked(name, text string) pack.Source {
	src := installed(name, text)
	src.Asked = true
	return src
}

func load(t testing.TB, sources ...pack.Source) (*pack.Library, content.Problems) {
	t.Helper()
	return pack.Load(append(bundled(t), sources...))
}

func sound(t testing.TB, sources ...pack.Source) *pack.Library {
	t.Helper()
	l, problems := load(t, sources...)
	if problems != nil {
		t.Fatal(problems)
	}
	return l
}

func contentOf(t testing.TB, l *pack.Library, game, scenePack string) *content.Content {
	t.Helper()
	c, err := l.Content(game, scenePack)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// wantProblems wants exactly one problem for each pattern, in order. A pattern
// is the start of the message, then any later parts of it, joined by "…".
func wantProblems(t testing.TB, got content.Problems, patterns ...string) {
	t.Helper()
	ok := len(got) == len(patterns)
	for i := 0; ok && i < len(got); i++ {
		parts := strings.Split(patterns[i], "…")
		var rest string
		rest, ok = strings.CutPrefix(got[i].Error(), parts[0])
		for _, part := range parts[1:] {
			if ok {
				_, rest, ok = strings.Cut(rest, part)
			}
		}
	}
	if !ok {
		t.Errorf("got problems:\n%v\nwant:\n%s", got, strings.Join(patterns, "\n"))
	}
}

func packNames(packs []*content.Pack) string {
	var names []string
	for _, p := range packs {
		names = append(names, p.Name)
	}
	return strings.Join(names, " ")
}

func field(c *content.Content, id string, path ...string) string {
	return state.Format(state.At(c.Definitions.Get(id).Fields, path...), nil)
}

func open(t testing.TB, path string) pack.Source {
	t.Helper()
	src, err := pack.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	src.Asked = true
	return src
}

func TestExamples(t *testing.T) {
	l := sound(t, open(t, "testdata/flood.toml"), open(t, "testdata/raid.toml"))
	c := contentOf(t, l, "danger-patrol", "flood")
	equal(t, "active", packNames(c.Active), "hazards danger-patrol flood raid")
	equal(t, "pool", field(c, "flood:tidal-wave", "pool"), "3d12")
	equal(t, "sfx", field(c, "flood:tidal-wave", "sfx"), "spread (name Rising Water), immunity (except (earth, ice))")
	equal(t, "limits", field(c, "flood:tidal-wave", "limits"), "none")

	scene := c.Scenes.Get("flood:high-water")
	equal(t, "rules", scene.Rules, state.Map{{Key: "meter_limit", Value: state.Int(8)}})
	equal(t, "lines", []int{scene.Party[0].Place.Line, scene.Party[1].Place.Line, scene.When[0].Do[1].Place.Line}, []int{22, 23, 29})
	equal(t, "setup", len(c.Scenes.Get("raid:raid").Setup), 7)
	wantProblems(t, l.Check())
}
