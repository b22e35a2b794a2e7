package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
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
		{"first", "fun(kind: string, field: string, value?: any): peril.Entity?", "The first of those, or nil.", (*scope).first},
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
		{"add", "fun(what: string|peril.Entity, fields?: table|string): peril.Entity", "Adds an entity of a kind, from a definition, or as a copy of another. `fields` may include its `name`, or be just that.", func(s *scope, L *lua.LState) int {
			fields := s.args(L).fields(2)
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

// fields returns argument n, which is a new entity's fields or just its name.
func (a arguments) fields(n int) state.Map {
	if name := a.L.Get(n); name.Type() == lua.LTString {
		return state.Map{{Key: state.NameField, Value: a.rt.value(name)}}
	}
	fields, ok := a.rt.value(a.optionalTable(n)).(state.Map)
	if !ok {
		a.L.ArgError(n, "a table of fields expected, got a list")
	}
	return fields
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
