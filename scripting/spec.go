package scripting

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/content"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

// A shape is the class of a table that Lua hands to the API.
type shape = class[struct{}]

// A key is one of a shape's members.
type key = member[struct{}]

// A spec is such a table, with its keys checked, and where it was written.
type spec struct {
	*scope
	table *lua.LTable
	noun  string
	name  string
	place content.Place
}

// isID reports whether a declaration may have a name: one word or two, of letters,
// digits, hyphens and underscores.
func isID(name string) bool {
	isWord := func(word string, starts func(rune) bool) bool {
		return strings.IndexFunc(word, starts) == 0 && !strings.ContainsFunc(word, func(r rune) bool { return !isAlphanumeric(r) && r != '-' && r != '_' })
	}
	first, second, two := strings.Cut(name, " ")
	return isWord(first, isAlphanumeric) && (!two || isWord(second, unicode.IsLetter))
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// declarer returns the binding for `peril.noun "name" { … }`, which may also be
// called with two arguments.
func declarer(noun string, shape func() shape, declare func(spec)) func(*scope, *lua.LState) int {
	return func(s *scope, L *lua.LState) int {
		name := L.CheckString(1)
		if !s.loading {
			s.failf("peril.%s declares something, so it belongs at the top level of a pack's file", noun)
		}
		if !isID(content.Short(name)) {
			s.failf("%q cannot name a %s; use letters, digits, hyphens and underscores", name, noun)
		}
		sp := spec{scope: s, noun: noun, name: name, place: content.Place{Pack: s.pack.Name}}
		sp.place.File, sp.place.Line = s.vm.Where()
		finish := func(L *lua.LState) int {
			sp = sp.with(L.Get(-1), shape())
			s.attempt(func() {
				sp.keepOrder()
				declare(sp)
			})
			return 0
		}
		if L.GetTop() > 1 {
			return finish(L)
		}
		s.links = append(s.links, func() {
			if sp.table == nil {
				sp.failf("its table is missing; write peril.%s %q { … }", noun, name)
			}
		})
		return push(L, s.function(finish))
	}
}

// with returns a spec for a table within the same declaration.
func (sp spec) with(v lua.LValue, shape shape) spec {
	var ok bool
	if sp.table, ok = v.(*lua.LTable); !ok {
		sp.failf("it needs a table, not %s", describe(v))
	}
	for k, v := range entries(sp.table) {
		if name := k.String(); !slices.ContainsFunc(shape.members, func(m key) bool { return m.name == name }) {
			sp.attempt(func() { sp.at(v).failf("%w", &content.Missing{Noun: "key", Name: name, Known: shape.names}) })
		}
	}
	return sp
}

// at returns sp, placed at the line of a function.
func (sp spec) at(f lua.LValue) spec {
	if f, ok := f.(*lua.LFunction); ok && f.Proto != nil && f.Proto.SourceName == sp.place.File && f.Proto.LineDefined > 0 {
		sp.place.Line = f.Proto.LineDefined
	}
	return sp
}

func (sp spec) origin() origin { return origin{sp.pack.Name, sp.noun, sp.name} }

func (sp spec) ref() content.Ref { return content.Ref{Pack: sp.pack.Name, Short: sp.name} }

// failf raises an error at the declaration.
func (sp spec) failf(format string, args ...any) {
	sp.running = sp.origin()
	err := fmt.Errorf(format, args...)
	sp.vm.Raise(&vm.Error{File: sp.place.File, Line: sp.place.Line, Msg: err.Error(), Err: err, Source: sp.packs.library.Line(sp.place)})
}

func (sp spec) check(err error) {
	if err != nil {
		sp.failf("%w", err)
	}
}

func (sp spec) get(key string) lua.LValue { return sp.table.RawGetString(key) }

// typed returns the value under key, which is a T or absent.
func typed[T lua.LValue](sp spec, key, want string) T {
	v, ok := sp.get(key).(T)
	if !ok && sp.get(key) != lua.LNil {
		sp.failf("%s must be %s, not %s", key, want, describe(sp.get(key)))
	}
	return v
}

func (sp spec) text(key string) string {
	return words.Clean(string(typed[lua.LString](sp, key, "text")))
}

func (sp spec) flag(key string) bool { return bool(typed[lua.LBool](sp, key, "true or false")) }

func (sp spec) fn(key string) *lua.LFunction { return typed[*lua.LFunction](sp, key, "a function") }

// sub returns the table under key, which is empty if there is none.
func (sp spec) sub(key string) *lua.LTable {
	if t := typed[*lua.LTable](sp, key, "a table"); t != nil {
		return t
	}
	return &lua.LTable{Metatable: lua.LNil}
}

// list returns the table under key, which must have no keys of its own.
func (sp spec) list(key string) []lua.LValue {
	for k := range entries(sp.sub(key)) {
		if k.Type() != lua.LTNumber {
			sp.failf("%s must be a list, but has the key %q; put another pair of braces round it", key, k)
		}
	}
	return slices.Collect(items(sp.sub(key)))
}

// words returns the list of text under key. One word will do for a list.
func (sp spec) words(key string) (list []string) {
	if word, ok := sp.get(key).(lua.LString); ok {
		return []string{string(word)}
	}
	for _, v := range sp.list(key) {
		if v.Type() != lua.LTString {
			sp.failf("%s must be a list of text, but holds %s", key, describe(v))
		}
		list = append(list, v.String())
	}
	return list
}

// builtOn returns the packs whose commands this one may replace.
func (s *scope) builtOn() []string {
	if game := s.content.Game; game != nil && game != s.pack {
		return slices.Concat(s.pack.Needs, game.Needs, []string{game.Name})
	}
	return s.pack.Needs
}
