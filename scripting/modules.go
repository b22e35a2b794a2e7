package scripting

import (
	"cmp"
	"fmt"
	"path"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/content"
	"peril/engine/rules"
	"peril/engine/words"
	"peril/scripting/internal/pack"
	"peril/scripting/internal/vm"
)

// A module is one of a pack's Lua files.
type module struct {
	name     string // as require takes it
	onDemand bool
	chunk    func() (*vm.Chunk, error)
}

// compile compiles a pack's files. Tests have shown that the bundled ones have no
// syntax errors, so their functions can wait until they are called, and their
// on_demand files until they are run.
func compile(files []pack.File, bundled bool) ([]module, error) {
	compileFile := vm.Compile
	if bundled {
		compileFile = vm.CompileLazily
	}
	modules, errs := make([]module, len(files)), make([]error, len(files))
	for i, f := range files {
		modules[i] = module{moduleName(f), f.OnDemand, sync.OnceValues(func() (*vm.Chunk, error) { return compileFile(f.Path, f.Text) })}
	}
	var wg sync.WaitGroup
	workers := goruntime.GOMAXPROCS(0) // and no more, since each grows a large stack
	for first := range workers {
		wg.Go(func() {
			for i := first; i < len(files); i += workers {
				if !bundled || !modules[i].onDemand {
					_, errs[i] = modules[i].chunk()
				}
			}
		})
	}
	wg.Wait()
	return modules, cmp.Or(errs...)
}

// moduleName returns the name that require takes for f: composed, as source text is.
func moduleName(f pack.File) string {
	return words.Clean(strings.TrimSuffix(f.Name, path.Ext(f.Name)))
}

// A scope is one pack's Lua within a runtime. It has globals and a peril table
// of its own, which reads short names from that pack.
type scope struct {
	*runtime
	pack    *content.Pack
	active  bool // if not, it only offers its traits and what they need
	env     *lua.LTable
	modules []module
	results map[string]lua.LValue // of modules; nil while one is running
	failed  error

	lateFault error // of an on_demand module

	loading bool
	module  module   // whose top level is running
	links   []func() // declarations that refer to others, finished once all have run

	questions map[string]*rules.Question
	events    map[string]*rules.EventType
	tables    map[string]lua.LValue
	kinds     map[string]*kindSet
	templates map[string]string
}

func newScope(rt *runtime, p *content.Pack) *scope {
	s := &scope{
		runtime: rt, pack: p, active: rt.content.IsActive(p.Name), env: rt.vm.NewEnv(),
		results: map[string]lua.LValue{}, questions: map[string]*rules.Question{},
		events: map[string]*rules.EventType{}, tables: map[string]lua.LValue{},
		kinds: map[string]*kindSet{}, templates: map[string]string{},
	}
	s.env.RawSetString("peril", s.perilTable())
	s.env.RawSetString("require", rt.function(s.require))
	return s
}

// load runs a pack's files in the order of their names, after the packs that it
// needs, unless that has been done.
func (rt *runtime) load(p *content.Pack) (*scope, error) {
	if s := rt.scopes[p.Name]; s != nil {
		return s, s.failed
	}
	for _, name := range p.Needs {
		// A pack may list both games, and needs only the one being played.
		if need := rt.content.Pack(name); need.Game == nil || rt.content.IsActive(name) {
			if _, err := rt.load(need); err != nil {
				return nil, err
			}
		}
	}
	s := newScope(rt, p)
	rt.scopes[p.Name] = s
	if s.modules, s.failed = rt.packs.code[p.Name](); s.failed != nil {
		s.failed = explain(s.failed, origin{pack: p.Name})
		return s, s.failed
	}
	// A check runs every file, and hears of each fault.
	s.failed = s.declare(slices.DeleteFunc(slices.Clone(s.modules), func(m module) bool { return m.onDemand && rt.packs.tolerate == nil })...)
	return s, s.failed
}

// declare runs files, and finishes their declarations unless it is called from
// within others, which will.
func (s *scope) declare(modules ...module) error {
	within := s.loading
	err := s.Protect(func() error {
		s.running, s.loading = origin{pack: s.pack.Name}, true
		for _, m := range modules {
			s.runModule(m)
		}
		for i := 0; i < len(s.links) && !within; i++ { // one may add another
			s.attempt(s.links[i])
		}
		return nil
	})
	if !within {
		s.loading, s.links = false, nil
	}
	s.hands, s.handsUsed = nil, 0 // a file may keep a hand that it has made
	return err
}

// loadOthers loads the packs that keep accepts, with every file that is waiting. It
// is how a name is sought everywhere, so a pack that is broken is passed over.
func (rt *runtime) loadOthers(keep func(*content.Pack) bool) {
	for _, p := range rt.content.Packs {
		if keep(p) {
			_, _ = rt.load(p)
		}
	}
	_ = demandAll(rt)
}

// knows reports whether the scope's pack may refer to p.
func (s *scope) knows(p *content.Pack) bool {
	return p == s.pack || p.Path == "" || slices.Contains(s.pack.Needs, p.Name) || s.pack.Name == ""
}

func (s *scope) runModule(m module) lua.LValue {
	if result, seen := s.results[m.name]; seen {
		if result == nil {
			s.failf("%s.lua and the files that it requires require each other; move what they share to a third", m.name)
		}
		return result
	}
	s.results[m.name] = nil
	defer func(outer module) { s.module = outer }(s.module)
	s.module = m
	result := lua.LNil
	s.attempt(func() { result = s.call(s.vm.Load(must(m.chunk())(s.runtime), s.env)) })
	s.results[m.name] = result
	return result
}

func (s *scope) require(L *lua.LState) int {
	name, from := strings.TrimSuffix(L.CheckString(1), ".lua"), s
	if packName, rest, ok := strings.Cut(name, ":"); ok {
		p := s.content.Pack(packName)
		if p == nil || !s.knows(p) {
			s.failf("there is no pack %q among those that this one needs; add it to needs in pack.toml", packName)
		}
		from, name = must(s.load(p))(s.runtime), rest
	}
	slashed := strings.ReplaceAll(name, ".", "/")
	if i := slices.IndexFunc(from.modules, func(m module) bool { return m.name == name || m.name == slashed }); i >= 0 {
		if m := from.modules[i]; m.onDemand && !from.loading {
			s.check(from.demand(func(other module) bool { return other.name == m.name }))
		}
		return push(L, from.runModule(from.modules[i]))
	}
	var names []string
	for _, m := range from.modules {
		names = append(names, m.name)
	}
	for _, p := range s.content.Packs {
		if s.knows(p) && slices.ContainsFunc(s.packs.library.Scripts(p.Name), func(f pack.File) bool { return moduleName(f) == name }) {
			s.failf("%s.lua is another pack's; write require %q", name, p.Name+":"+name)
		}
	}
	s.failf("pack %q has no file %q, and require reaches nothing outside a pack%s", from.pack.Name, name+".lua", words.Hint(name, names))
	return 0
}

// find looks a declaration up from the scope's pack, loading the other packs
// that it may mean if none so far has it.
func find[T content.Item](s *scope, index *content.Index[T], noun, name string) (T, error) {
	view := append(s.content.From(s.pack.Name), []string{rules.CorePack})
	item, err := index.Find(noun, name, view)
	if err != nil || !s.isNear(content.PackOf(item)) {
		s.check(demandAll(s.runtime))
		item, err = index.Find(noun, name, view)
	}
	if _, missing := err.(*content.Missing); missing {
		s.loadOthers(s.knows)
		item, err = index.Find(noun, name, view)
	}
	return item, err
}

// isNear reports whether a pack is the engine, this one or one that it needs.
func (s *scope) isNear(pack string) bool {
	return pack == rules.CorePack || pack == s.pack.Name || slices.Contains(s.pack.Needs, pack)
}

// Trait implements [rules.Runtime].
func (rt *runtime) Trait(name, from string) (*rules.Trait, error) {
	if t := rt.book.Traits.Get(name); t != nil && !t.Rule {
		return t, nil
	}
	owner, _, qualified := strings.Cut(name, ":")
	if !qualified {
		owner = from
	}
	if p := rt.content.Pack(owner); p != nil {
		if _, err := rt.load(p); err != nil {
			return nil, err
		}
	}
	if err := demandTrait(rt, name); err != nil {
		return nil, err
	}
	t, err := rt.book.Traits.Find("trait", name, rt.content.From(from))
	if _, missing := err.(*content.Missing); missing {
		rt.loadOthers(func(*content.Pack) bool { return !qualified })
		t, err = rt.book.Traits.Find("trait", name, rt.content.From(from))
	}
	if _, missing := err.(*content.Missing); missing {
		return nil, &content.Missing{Noun: "trait", Name: name, Known: rt.traitNames}
	}
	if err == nil && t.Rule {
		return nil, fmt.Errorf("%q is a rule of the whole game, which nobody carries; declare it with peril.trait", name)
	}
	return t, err
}

// traitNames returns the short name of each trait that can be carried.
func (rt *runtime) traitNames() (names []string) {
	for _, t := range rt.book.Traits.All() {
		if !t.Rule {
			names = append(names, t.Short)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
