package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

func stateAPI() section {
	return section{"The state", "", []binding{
		{"scene", "peril.Entity", "The scene: `round`, `outcome`, `next` and the fields that packs add.", nil},
		{"rules", "table<string, any>", "The settings. One that Lua changes is put back when the scene ends.", nil},
		{"last", "table<string, any>", "The last action's roll, with the fields that the game gives it.", nil},
		{"in_play", "fun(...: string): peril.Entity[]", "Those of the given kinds, or of any, that are active, in the order added. A kind covers those that extend it, a role all that have it, and `\"party\"` the kinds that players play.",
			func(s *scope, L *lua.LState) int { return s.cast(L, model.IsActive) }},
		{"all", "fun(...: string): peril.Entity[]", "The same, with those that are out or defeated.",
			func(s *scope, L *lua.LState) int { return s.cast(L, isHere) }},
		{"away", "fun(): peril.Entity[]", "Those whose players are absent. No other list has them.",
			func(s *scope, L *lua.LState) int { return s.cast(L, func(e *state.Entity) bool { return !isHere(e) }) }},
		{"is", "fun(entity: peril.Entity, kind: string): boolean", "Whether it is of a kind, of one that extends it, or of one with that role.", func(s *scope, L *lua.LState) int {
			return push(L, lua.LBool(slices.Contains(s.kindsOf(L.CheckString(2)).ids, s.args(L).entity(1).Kind())))
		}},
		{"where", "fun(kind: string, field: string, value?: any): peril.Entity[]", "Those of a kind in play whose field has that value or, with no value, any.", (*scope).where},
		{"count", "fun(kind: string, fallen?: boolean): integer", "How many of a kind are in play or, with `fallen`, in the scene at all.", func(s *scope, L *lua.LState) int {
			count, fallen := 0, L.OptBool(2, false)
			for _, e := range s.members(L.CheckString(1)) {
				if model.IsActive(e) || fallen && isHere(e) {
					count++
				}
			}
			return push(L, number(count))
		}},
		{"highest", "fun(list: any[]|string, by: string|table<any, number>|fun(item: any): number?): any, number?", "The first of the items with the highest number, and that number. It is a field of each, is looked up in a table, or comes from a function. An item with none is passed over. For the list, a kind stands for those in play.", (*scope).highest},
		{"find", "fun(name: string, exactly?: boolean): peril.Entity?", "The one that a name means, or nil. Unless `exactly`, the start of a word will do.", func(s *scope, L *lua.LState) int {
			if L.OptBool(2, false) {
				return push(L, s.entity(s.run.Model.World.Exactly(L.CheckString(1))))
			}
			e, err := s.run.Model.World.Named(L.CheckString(1))
			if _, unknown := err.(*state.Unknown); err != nil && !unknown {
				s.check(&engine.Refusal{Err: err}) // what a player typed could be several
			}
			return push(L, s.entity(e))
		}},
		{"add", "fun(what: string|peril.Entity, fields?: table): peril.Entity", "Adds an entity of a kind, from a definition, or as a copy of another. `fields` may include its `name`.", func(s *scope, L *lua.LState) int {
			fields, ok := s.value(s.args(L).optionalTable(2)).(state.Map)
			if !ok {
				L.ArgError(2, "a table of fields expected, got a list")
			}
			s.vm.Charge(1000)
			if twin, ok := unwrap[*state.Entity](L.Get(1)); ok {
				return push(L, s.entity(must(s.run.Cast.AddCopy(twin, fields))(s.runtime)))
			}
			return push(L, s.entity(must(s.run.Cast.Add(s.template(L.CheckString(1)), s.pack.Name, fields))(s.runtime)))
		}},
		{"remove", "fun(entity: peril.Entity)", "Takes an entity out of the scene, which never ends it.", func(s *scope, L *lua.LState) int {
			s.check(s.run.Cast.Remove(s.args(L).entity(1)))
			return 0
		}},
		{"has", "fun(entity: peril.Entity, field: string): boolean", "Whether its kind has a field in this game.", func(s *scope, L *lua.LState) int {
			return push(L, lua.LBool(s.run.Model.Fields(s.args(L).entity(1)).Get(L.CheckString(2)) != nil))
		}},
		{"traits", "fun(entity: peril.Entity, id?: string): peril.Trait[]", "The traits that it carries, or those with one id. If this pack has a trait with that id, no other pack's counts.", func(s *scope, L *lua.LState) int {
			id := L.OptString(2, "")
			slots := slices.DeleteFunc(slices.Clone(s.run.Traits.Slots(s.args(L).entity(1))), func(slot rules.Slot) bool {
				return id != "" && (slot.Trait.Short != id || slot.Trait.Pack != s.pack.Name && s.hasTrait(id))
			})
			return push(L, listOf(L, slots, func(slot rules.Slot) lua.LValue { return wrap(slot, s.meta.slot) }))
		}},
		{"get", "fun(path: string): any", "The value at a path, as the `get` command finds it, with dice and entities as text.", func(s *scope, L *lua.LState) int {
			return push(L, data(L, must(s.run.Fields.Locate(L.CheckString(1)))(s.runtime).Value, s.run.Model.World))
		}},
		{"copy", "fun(value: any): any", "A list or table from a field, as a plain table that later writes leave alone.", func(s *scope, L *lua.LState) int {
			return push(L, s.plain(s.value(L.Get(1))))
		}},
	}}
}

// hasTrait reports whether the scope's pack has a trait with that id.
func (s *scope) hasTrait(id string) bool {
	full := s.pack.Name + ":" + id
	return s.book.Traits.Get(full) != nil || demandTrait(s.runtime, full) == nil && s.book.Traits.Get(full) != nil
}

// template returns the full id of the kind or definition that a name means.
func (s *scope) template(name string) string {
	id := s.templates[name]
	if id == "" {
		t := must(s.run.Cast.Template(name, s.pack.Name))(s.runtime)
		if id = t.Kind.ID(); t.Definition != nil {
			return name // a kind may have the same full id
		}
		s.templates[name] = id
	}
	return id
}

func (s *scope) where(L *lua.LState) int {
	all, name, want := s.members(L.CheckString(1)), L.CheckString(2), s.value(L.Get(3))
	var f *state.Field
	found, kind := make([]*state.Entity, 0, 16), ""
	for _, e := range all {
		if !model.IsActive(e) {
			continue
		}
		if e.Kind() != kind {
			kind = e.Kind()
			if f = s.content.FieldFor(s.pack.Name, s.run.Model.Fields(e), name); f == nil {
				s.check(model.NoField(e, name, s.run.Model.Fields(e)))
			}
		}
		if v := s.run.Model.Get(e, f); want == nil && !state.IsNone(v) || want != nil && state.Equal(v, want) {
			found = append(found, e)
		}
	}
	return push(L, listOf(L, found, s.entity))
}

func (s *scope) highest(L *lua.LState) int {
	by := L.CheckAny(2)
	var saved state.Map
	if v, ok := unwrap[*view](by); ok {
		saved, _ = v.saved.(state.Map)
	}
	best, most := lua.LNil, lua.LNil
	for _, item := range s.checkItems(L, 1, make([]lua.LValue, 0, 16)) {
		worth := s.worth(item, by, saved)
		n, isNumber := worth.(lua.LNumber)
		if !isNumber && lua.LVAsBool(worth) {
			s.failf("peril.highest compares numbers, not %s", describe(worth))
		}
		if isNumber && (best == lua.LNil || n > most.(lua.LNumber)) {
			best, most = item, worth
		}
	}
	return push(L, best, most)
}

// checkItems appends the items of argument n: a list, or the name of a kind for
// those in play.
func (s *scope) checkItems(L *lua.LState, n int, all []lua.LValue) []lua.LValue {
	if kind, ok := L.Get(n).(lua.LString); ok {
		for _, e := range s.members(string(kind)) {
			if model.IsActive(e) {
				all = append(all, s.entity(e))
			}
		}
		return all
	}
	list := s.args(L).table(n)
	for i := range list.Len() {
		all = append(all, list.RawGetInt(i+1))
	}
	return all
}

// worth returns what by makes of an item. If by is a view of a map, saved is that.
func (s *scope) worth(item, by lua.LValue, saved state.Map) lua.LValue {
	field, isField := by.(lua.LString)
	switch e, isEntity := unwrap[*state.Entity](item); {
	case saved != nil:
		if i := saved.Index(item.String()); i >= 0 {
			return s.plain(saved[i].Value)
		}
		return lua.LNil
	case isField && isEntity:
		if n, ok := e.Get(string(field)).(state.Int); ok {
			return number(int(n))
		}
		fallthrough
	case isField:
		return s.vm.State().GetTable(item, by)
	case by.Type() == lua.LTFunction:
		return s.call(by, item)
	}
	return s.vm.State().GetTable(by, item)
}

func (s *scope) contains(L *lua.LState) int {
	wanted := func(is func(lua.LValue) bool) bool {
		for n := 2; n <= L.GetTop(); n++ {
			if is(L.Get(n)) {
				return true
			}
		}
		return false
	}
	names := func(word string) bool {
		return wanted(func(v lua.LValue) bool { other, ok := v.(lua.LString); return ok && words.Same(word, string(other)) })
	}
	holds := func(item lua.LValue) bool {
		if word, ok := item.(lua.LString); ok {
			return names(string(word))
		}
		return wanted(func(v lua.LValue) bool { return L.Equal(item, v) })
	}
	if v, ok := unwrap[*view](L.Get(1)); ok {
		list, _ := v.saved.(state.List)
		s.vm.Charge(len(list))
		return push(L, lua.LBool(slices.ContainsFunc(list, func(item state.Value) bool {
			if word, ok := item.(state.Text); ok {
				return names(string(word))
			}
			return holds(s.plain(item))
		})))
	}
	for item := range items(s.args(L).table(1)) {
		if holds(item) {
			return push(L, lua.LTrue)
		}
	}
	return push(L, lua.LFalse)
}
