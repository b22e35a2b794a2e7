package scripting

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

// A Page is text that is being imported, and what has been found on it so far.
type Page struct {
	Lines    []PageLine // without the blank ones
	Findings []*Finding

	ids map[string]int // how many finds have wanted each id, by its folded form
}

// A PageLine is a line of a page, without its markup.
type PageLine struct {
	Number   int // in the file; a very long line is several with one number
	Text     string
	Heading  bool
	Bullet   bool
	Indented bool
	AfterGap bool // a blank line comes before it

	Used      bool
	Leftovers []string // the parts of a used line that were not used
}

// A Finding is a definition, a scene or a table that was found on a page.
type Finding struct {
	Needs  string // the pack whose kind it has, if any
	Kind   string
	ID     string
	Name   string
	Fields state.Map // with the name

	Placeholders []Placeholder
	Enforced     []string // rules that the program will apply
	Kept         []string // rules that are only words
	Assumed      []string
	Try          string // the arguments of a peril command that is worth running next
}

// A Placeholder stands for a value that the page lacks.
type Placeholder struct {
	Path []string // the keys that lead to it from the find's fields
	Why  string
}

// NewID returns an id for a name, which nothing else from the page has. A name
// with no letter or digit gets the fallback.
func (p *Page) NewID(name, fallback string) string {
	if p.ids == nil {
		p.ids = map[string]int{}
	}
	id := cmp.Or(idFor(name), fallback)
	for {
		folded := words.Fold(id)
		if p.ids[folded]++; p.ids[folded] == 1 {
			return id
		}
		id = fmt.Sprintf("%s-%d", id, p.ids[folded])
	}
}

// A reading is one reader's turn with a page.
type reading struct {
	reader
	ctx     context.Context
	page    *Page
	reached int // how many lines its loops have come to
}

// A marked is what page:placeholder returns.
type marked struct {
	value lua.LValue
	why   string
}

func pageClass() class[*reading] {
	return class[*reading]{"peril.Page", "The text that a reader is given. Its limit of steps is renewed whenever it comes to a new line or uses one.", []member[*reading]{
		{"lines", "fun(self: peril.Page): fun(): peril.Line?", "Loops over the lines that are not blank, and that no reader has used.", (*reading).lines},
		{"use", "fun(self: peril.Page, line: peril.Line, leftover?: string)", "Marks a line as used, apart from any `leftover`. The user is told of all that was not.", (*reading).use},
		{"placeholder", "fun(self: peril.Page, value: any, why: string): any", "Marks a find's name, or the value of any key in its fields, as standing for something that the page lacks.", func(r *reading, L *lua.LState) int {
			return push(L, wrap(marked{L.CheckAny(2), L.CheckString(3)}, newMetatable(r.scope.runtime, func(lua.LValue) string { return "a placeholder" })))
		}},
		{"add", "fun(self: peril.Page, find: peril.Finding): string", "Adds something to the new pack, and returns the id that it gets.", (*reading).add},
	}}
}

func pageLineShape() shape {
	return shape{"peril.Line", "A line of a page. One longer than 1,000 bytes comes in several pieces.", []key{
		{"text", "string", "Its words, with single spaces, and without bullets or the markup of Markdown, wikis, forums or HTML.", nil},
		{"number", "integer", "Its number in the file.", nil},
		{"index", "integer", "Its place among the page's lines. Neighbours differ by 1.", nil},
		{"heading", "boolean", "It was marked as a heading.", nil},
		{"bullet", "boolean", "It had a bullet.", nil},
		{"indented", "boolean", "It started with a space or a tab.", nil},
		{"after_gap", "boolean", "A blank line comes before it.", nil},
	}}
}

func findShape() shape {
	return shape{"peril.Finding", "Something that a reader has found.", []key{
		{"kind", "string", "Its kind, or `\"scene\"` or `\"table\"`.", nil},
		{"name", "string", "Its name, from which its id is made.", nil},
		{"fields", "table", "Its keys as in TOML. They are written in the order that they were set; empty tables are left out.", nil},
		{"enforced", "string[]?", "The rules on the page that Peril will apply.", nil},
		{"kept", "string[]?", "The rules that are kept only as words.", nil},
		{"assumed", "string[]?", "Each guess that was made. Placeholders are listed without this.", nil},
		{"try", "string?", "A `peril` command to suggest, such as `\"sim {id}\"`. `{id}` stands for its id, and `--pack` is added.", nil},
	}}
}

func (r *reading) lines(L *lua.LState) int {
	next := 0
	return push(L, r.scope.function(func(L *lua.LState) int {
		for next < len(r.page.Lines) && r.page.Lines[next].Used {
			next++
		}
		if next == len(r.page.Lines) {
			return push(L, lua.LNil)
		}
		l := r.page.Lines[next]
		if next++; next > r.reached {
			r.reached = next
			r.scope.vm.Refill(r.ctx)
		}
		t := L.CreateTable(0, 7)
		t.RawSetString("text", text(l.Text))
		t.RawSetString("number", number(l.Number))
		t.RawSetString("index", number(next))
		t.RawSetString("heading", lua.LBool(l.Heading))
		t.RawSetString("bullet", lua.LBool(l.Bullet))
		t.RawSetString("indented", lua.LBool(l.Indented))
		t.RawSetString("after_gap", lua.LBool(l.AfterGap))
		return push(L, t)
	}))
}

func (r *reading) use(L *lua.LState) int {
	index, ok := L.CheckTable(2).RawGetString("index").(lua.LNumber)
	if !ok || !(index >= 1 && index <= lua.LNumber(len(r.page.Lines))) {
		r.scope.failf("page:use takes one of the lines that page:lines gives")
	}
	l := &r.page.Lines[int(index)-1]
	if !l.Used {
		l.Used = true
		r.scope.vm.Refill(r.ctx)
	}
	if leftover := L.OptString(3, ""); leftover != "" {
		l.Leftovers = append(l.Leftovers, words.Clean(leftover))
	}
	return 0
}

func (r *reading) add(L *lua.LState) int {
	sp := spec{scope: r.scope, noun: r.origin.noun, name: r.origin.name, place: content.Place{Pack: r.origin.pack}}
	sp.place.File, sp.place.Line = r.scope.vm.Where()
	sp = sp.with(L.Get(2), findShape())
	find := &Finding{Needs: r.origin.pack, Kind: sp.text("kind"), Enforced: sp.words("enforced"), Kept: sp.words("kept"), Assumed: sp.words("assumed")}
	name, named := r.value(find, []string{"name"}, sp.get("name")).(state.Text)
	if find.Kind == "" || !named {
		sp.failf("page:add needs a kind and a name")
	}
	if folded := words.Fold(string(name)); idFor(folded) == "" || folded == "none" || slices.Contains(model.Roots(), folded) {
		find.Assumed = append(find.Assumed, fmt.Sprintf("%q cannot be a name by itself, so a word is added", name))
		name = state.Text(strings.TrimSpace(string(name) + " " + words.Title(find.Kind)))
	}
	find.Name, find.ID = string(name), r.page.NewID(string(name), find.Kind)
	find.Try = strings.ReplaceAll(sp.text("try"), "{id}", find.ID)
	fields, _ := r.value(find, nil, sp.sub("fields")).(state.Map)
	find.Fields = append(state.Map{{Key: "name", Value: name}}, fields...)
	r.page.Findings = append(r.page.Findings, find)
	return push(L, text(find.ID))
}

// value converts what a reader gave at a path, and notes its placeholders. An
// empty table gives nil.
func (r *reading) value(find *Finding, path []string, v lua.LValue) state.Value {
	const deepest = 16
	if len(path) > deepest {
		r.scope.failf("the fields of a find nest more than %d deep; does a table hold itself?", deepest)
	}
	if m, ok := unwrap[marked](v); ok {
		find.Placeholders = append(find.Placeholders, Placeholder{path, words.Clean(m.why)})
		return r.value(find, path, m.value)
	}
	if _, ok := unwrap[dice.Pool](v); ok {
		return state.Text(vm.ToString(r.scope.vm.State(), v))
	}
	t, ok := v.(*lua.LTable)
	if !ok || t.RawGetInt(1) != lua.LNil {
		return r.scope.value(v)
	}
	var fields state.Map
	for k, item := range entries(t) {
		key := words.Clean(k.String())
		if value := r.value(find, append(path[:len(path):len(path)], key), item); value != nil {
			fields = append(fields, state.Pair{Key: key, Value: value})
		}
	}
	if fields == nil {
		return nil
	}
	return fields
}
