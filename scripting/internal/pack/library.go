package pack

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"peril/engine/content"
	"peril/engine/words"
)

// A Library holds the packs that loaded. It is safe for concurrent use.
type Library struct {
	packs  []*pack // each after those that it needs
	broken []*pack
	named  map[string]*pack // by folded name

	salvaged bool // it keeps packs that have problems

	// What all packs declare, even the broken ones, which no sound one refers to.
	kinds                       content.Index[*kind]
	definitions, tables, scenes content.Index[*entry]
	scene, last                 kind
	settings                    map[string][]*field // by folded name

	mu    sync.Mutex
	built map[string]built // by the names of the active packs
}

type built struct {
	content  *content.Content
	problems content.Problems
}

func (l *Library) index(c class) *content.Index[*entry] {
	switch c {
	case tables:
		return &l.tables
	case scenes:
		return &l.scenes
	}
	return &l.definitions
}

// pack returns the pack of that name, or nil if there is none or it is broken.
func (l *Library) pack(name string) *pack {
	if p := l.named[words.Fold(name)]; p != nil && name != "" && !p.broken {
		return p
	}
	return nil
}

func (l *Library) games() []string {
	return names(slices.DeleteFunc(slices.Clone(l.packs), func(p *pack) bool { return p.Game == nil }))
}

// Content returns what the packs offer to a scene of that game from that pack.
// Either name may be empty. The active packs are those two, those that were
// asked for and suit the game, and what they need. The error is a
// content.Problems if the active packs clash.
func (l *Library) Content(game, scenePack string) (*content.Content, error) {
	g, own := l.pack(game), l.pack(scenePack)
	switch {
	case game != "" && (g == nil || g.Game == nil):
		return nil, l.absent("game", game, l.games())
	case scenePack != "" && own == nil:
		return nil, l.absent("pack", scenePack, names(l.packs))
	}
	b := l.build(g, own)
	if b.problems != nil && !l.salvaged {
		return nil, b.problems
	}
	return b.content, nil
}

func (l *Library) absent(noun, name string, known []string) error {
	if p := l.named[words.Fold(name)]; p != nil && p.broken {
		return fmt.Errorf("the %s %q has problems, and did not load; peril check lists them", noun, name)
	}
	return fmt.Errorf("there is no %s %q%s", noun, name, words.Hint(name, known))
}

// Check returns the problems that Content would find, in any game or scene.
func (l *Library) Check() content.Problems {
	var all content.Problems
	add := func(game, own *pack) {
		for _, p := range l.build(game, own).problems {
			if !slices.ContainsFunc(all, func(q *content.Problem) bool { return *p == *q }) {
				all = append(all, p)
			}
		}
	}
	add(nil, nil)
	for _, scene := range l.build(nil, nil).content.Scenes.All() {
		add(l.pack(scene.Game), l.pack(scene.Pack))
	}
	return all
}

func (l *Library) build(game, own *pack) built {
	called := []*pack{own}
	for _, p := range l.packs {
		if p.Asked && p.suits(game) {
			called = append(called, p)
		}
	}
	active := activate(game, called...)
	key := strings.Join(names(active), " ")

	l.mu.Lock()
	defer l.mu.Unlock()
	b, ok := l.built[key]
	if !ok {
		r := &report{}
		b = built{l.mix(active, r, nil).content(), nil}
		b.problems = r.problems()
		l.built[key] = b
	}
	return b
}

// content returns everything that the library's packs define. A scene uses
// little of it, so each item that can have no fault is built on first use.
func (m *mix) content() *content.Content {
	c := &content.Content{SceneFields: m.public(m.fieldsOf(&m.lib.scene)), LastFields: m.public(m.fieldsOf(&m.lib.last))}
	for i, p := range m.active {
		if c.Active = append(c.Active, p.Pack); p.Game != nil {
			c.Game = p.Pack
		}
		for _, f := range p.settings {
			setting := *m.scope(p).qualifySettings(f.Field)
			setting.Name, setting.Default = m.settingName(f), m.value(f, p)
			c.Settings = append(c.Settings, &setting)
		}
		for _, earlier := range m.active[:i] {
			if !p.follows(earlier) {
				clashes(m.report, earlier, p)
			}
		}
	}
	for _, p := range m.lib.packs {
		c.Packs = append(c.Packs, p.Pack)
		for _, k := range p.kinds {
			c.Kinds.Add(m.kind(k))
		}
		for _, e := range p.entries {
			switch {
			case e.class == definitions:
				c.Definitions.AddLazily(e.Ref, locked(m, func() *content.Definition { return m.definition(e) }))
			case e.class == scenes:
				c.Scenes.AddLazily(e.Ref, locked(m, func() *content.Scene { return m.scene(subject{}, e, nil) }))
			case p.isEmbedded() && m.patches[e] == nil:
				c.Tables.AddLazily(e.Ref, locked(m, func() *content.Table { return m.table(subject{}, e) }))
			default: // now, since the patches of two packs may not fit together
				c.Tables.Add(m.table(m.about(e.String(), nil), e))
			}
		}
	}
	m.checkNesting()
	return c
}

// locked returns build, made safe to call while others use the library.
func locked[T any](m *mix, build func() T) func() T {
	return func() T {
		m.lib.mu.Lock()
		defer m.lib.mu.Unlock()
		return build()
	}
}

// Scripts returns the Lua files of a pack, sorted by name. Those under tests/
// and editor stubs, which start with "---@meta", are not among them.
func (l *Library) Scripts(pack string) []File {
	if p := l.pack(pack); p != nil {
		return p.code()
	}
	return nil
}

// Tests reads the .play files of a pack, sorted by name.
func (l *Library) Tests(name string) ([]File, error) {
	p := l.pack(name)
	if p == nil {
		return nil, l.absent("pack", name, names(l.packs))
	}
	r := &report{}
	found := p.readFiles(r, p.listFiles(r), func(name string) bool { return hasExt(name, ".play") })
	if problems := r.problems(); problems != nil {
		return nil, problems
	}
	var tests []File
	for _, f := range found {
		tests = append(tests, f.public())
	}
	return tests, nil
}

// Line returns the text at a place in a pack's TOML or Lua, for a Problem's
// Source. It is empty if there is no such place.
func (l *Library) Line(at content.Place) string {
	for _, p := range slices.Concat(l.packs, l.broken) {
		if p.Name != at.Pack {
			continue
		}
		for _, f := range slices.Concat(p.files, p.scripts()) {
			if f.path() == at.File {
				return f.line(at.Line)
			}
		}
	}
	return ""
}

// MayHide reports whether a name that a pack lacks may be in the part of its
// TOML that could not be read.
func (l *Library) MayHide(pack, name string) bool {
	p := l.pack(pack)
	return p != nil && p.mayHide(name)
}

// A Broken is what could be read of a pack that was left out.
type Broken struct {
	*content.Pack
	Scripts []File
}

// Broken returns the packs that were left out.
func (l *Library) Broken() []Broken {
	var broken []Broken
	for _, p := range l.broken {
		broken = append(broken, Broken{p.Pack, p.code()})
	}
	return broken
}

// Relevant returns the problems of the packs that were asked for, and of what
// those need. Other installed packs have no bearing on them.
func (l *Library) Relevant(problems content.Problems) (kept content.Problems) {
	for _, problem := range problems {
		if slices.ContainsFunc(slices.Concat(l.packs, l.broken), func(p *pack) bool {
			return p.Asked && (p.Name == problem.Pack || slices.Contains(p.Needs, problem.Pack))
		}) {
			kept = append(kept, problem)
		}
	}
	return kept
}
