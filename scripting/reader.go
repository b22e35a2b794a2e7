package scripting

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/rules"
	"peril/engine/words"
	"peril/scripting/internal/check"
	"peril/scripting/internal/pack"
)

// A reader is a pack's way of finding definitions on a page of text.
type reader struct {
	scope    *scope
	origin   origin
	looksFor string
	read     *lua.LFunction
}

func readerShape() shape {
	return shape{"peril.ReaderSpec", "A way for `peril import` to find definitions on a page of text.", []key{
		{"looks_for", "string", "What it reads and how it knows one, for the message that a page has nothing to import.", nil},
		{"read", "fun(page: peril.Page)", "Adds what it finds, and marks the lines that it used.", nil},
	}}
}

func declareReader(sp spec) {
	r := reader{scope: sp.scope, origin: sp.origin(), looksFor: sp.text("looks_for"), read: sp.fn("read")}
	if r.read == nil || r.looksFor == "" {
		sp.failf("it needs a read function, and looks_for to say what it reads")
	}
	sp.readers = append(sp.readers, r)
}

func importingAPI() section {
	return section{"Importing", "For [readers](import.md#readers-of-your-own). Files under a pack's `import/` folder are not loaded for play.", []binding{
		{"reader", "fun(id: string): fun(spec: peril.ReaderSpec)", "Declares a reader for `peril import`.", declarer("reader", readerShape, declareReader)},
		{"id", "fun(name: string): string", "Turns `\"Sailor's Grief\"` into `\"sailors-grief\"`. It is empty if the name has no letter or digit.", func(_ *scope, L *lua.LState) int {
			return push(L, text(idFor(L.CheckString(1))))
		}},
		{"is_trait", "fun(id: string): boolean", "Whether any pack has a trait with that id, which a slot with that key would take.", func(s *scope, L *lua.LState) int {
			_, err := s.Trait(L.CheckString(1), s.pack.Name)
			_, missing := err.(*content.Missing)
			return push(L, lua.LBool(!missing))
		}},
		{"quote", "fun(text: string): string", "Returns text as one word of a command line.", func(_ *scope, L *lua.LState) int {
			return push(L, text(line.Quote(L.CheckString(1))))
		}},
		{"title_case", "fun(text: string): string", "Turns `\"MOTH-GIRL\"` into `\"Moth-Girl\"`. Text with any small letter is left alone.", func(_ *scope, L *lua.LState) int {
			name := L.CheckString(1)
			if name == strings.ToUpper(name) {
				name = cases.Title(language.Und).String(name)
			}
			return push(L, text(name))
		}},
	}}
}

func idFor(name string) string {
	return words.ID(strings.NewReplacer("'", "", "’", "").Replace(name))
}

// forPlay returns a pack's Lua without the files that only importing needs.
func forPlay(files []pack.File) []pack.File {
	return slices.DeleteFunc(files, func(f pack.File) bool { return strings.HasPrefix(strings.ToLower(f.Name), "import/") })
}

// forImporting returns rules that also load the files that forPlay leaves out.
func (r *Rules) forImporting(packs []*content.Pack) *Rules {
	whole := *r
	whole.code = map[string]func() ([]module, error){}
	for _, p := range packs {
		whole.code[p.Name] = sync.OnceValues(func() ([]module, error) { return compile(r.library.Scripts(p.Name), p.Path == "") })
	}
	return &whole
}

// ReadPage gives a page to the readers of every pack: first the user's, and then
// the bundled ones. It returns what each of them looks for.
func (r *Rules) ReadPage(ctx context.Context, page *Page) (lookedFor []string, err error) {
	all, err := r.Content("", "")
	if err != nil {
		return nil, err
	}
	whole := r.forImporting(all.Packs)
	bundled := slices.DeleteFunc(slices.Clone(all.Packs), func(p *content.Pack) bool { return p.Path != "" })
	users := slices.DeleteFunc(slices.Clone(all.Packs), func(p *content.Pack) bool { return p.Path == "" })
	for _, p := range slices.Concat(users, bundled) {
		if !slices.ContainsFunc(r.library.Scripts(p.Name), func(f pack.File) bool { return strings.Contains(f.Text, "peril.reader") }) {
			continue
		}
		err := check.Within(ctx, whole, sceneFor(all, p), func(run *rules.Run) {
			lookedFor = append(lookedFor, runReaders(ctx, run.Runtime.(*runtime), p, page)...)
		})
		if err != nil {
			return nil, fmt.Errorf("the pack %q could not read the page: %w", p.Name, err)
		}
	}
	return lookedFor, nil
}

// sceneFor returns an empty scene in which p is active, so that its readers see
// its settings: one of its own game or a game that it needs, or else of any.
func sceneFor(all *content.Content, p *content.Pack) *content.Scene {
	var own, needed, other *content.Scene
	for _, scene := range all.Scenes.All() {
		switch {
		case !scene.Empty:
		case scene.Game == p.Name:
			own = scene
		case slices.Contains(p.Needs, scene.Game):
			needed = scene
		case other == nil:
			other = scene
		}
	}
	scene := *cmp.Or(own, needed, other)
	scene.Pack = p.Name
	return &scene
}

func runReaders(ctx context.Context, rt *runtime, p *content.Pack, page *Page) (lookedFor []string) {
	meta := newMetatable(rt, func(lua.LValue) string { return "a page" })
	meta.RawSetString("__index", methodTable(rt, pageClass))
	for _, r := range rt.readers {
		if r.scope.pack.Name == p.Name {
			rt.callFor(r.origin, r.read, wrap(&reading{reader: r, ctx: ctx, page: page}, meta))
			lookedFor = append(lookedFor, r.looksFor)
		}
	}
	return lookedFor
}
