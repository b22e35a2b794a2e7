package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

func slotClass() class[rules.Slot] {
	return class[rules.Slot]{"peril.Trait", "The `self` of a hook: one entity's copy of a trait. Its parameters are fields too.", []member[rules.Slot]{
		{"owner", "peril.Entity", "Who carries it. For a rule, that is the scene.", nil},
		{"name", "string", "What its owner calls it.", nil},
		{"trait", "string", "The trait's id within its pack.", nil},
		{"text", "string", "What it does, as its owner's sheet words it.", nil},
		{"field", "string", "The owner's field that holds its slot, unless it has a parameter of this name.", nil},
		{"key", "string", "Its slot's key in that field, likewise.", nil},
		{"memory", "table<string, any>", "What it remembers between commands. It is saved, and undo takes it back. A Lua variable is neither.", nil},
	}}
}

func slotMetatable(rt *runtime) *lua.LTable {
	memory := func(s rules.Slot) *view {
		field, path := s.Memory()
		v := rt.viewAt(s.Owner, field, path...)
		if v.typ == nil {
			v.typ = new(state.TypeOf(state.Map{}))
		}
		return v
	}
	param := func(s rules.Slot, name string) *state.Field {
		f := s.Trait.Params.Get(name)
		if f == nil {
			known := append(s.Trait.Params.Names(), slotClass().names()...)
			rt.failf("self has no %q%s (a parameter is self.NAME, and what it remembers goes in self.memory)", name, words.Hint(name, known))
		}
		return f
	}
	return newMetatable(rt, func(v lua.LValue) string { s, _ := unwrap[rules.Slot](v); return s.Name() },
		metamethod{"__index", func(L *lua.LState) int {
			switch s, name := receiver[rules.Slot](L), L.CheckString(2); name {
			case "owner":
				return push(L, rt.entity(s.Owner))
			case state.SlotName:
				return push(L, text(s.Name()))
			case state.SlotTrait:
				return push(L, text(s.Trait.Short))
			case state.SlotMemory:
				return push(L, memory(s).self)
			case state.SlotText:
				if s.Trait.Rule {
					return push(L, text(s.Trait.Text))
				}
				_, said := rt.run.Traits.Describe(s.Owner, s.Field, state.Pair{Key: s.Key, Value: s.Values()})
				return push(L, text(said))
			default:
				if name == "field" && s.Trait.Params.Get(name) == nil {
					return push(L, text(s.Field))
				}
				if name == "key" && s.Trait.Params.Get(name) == nil {
					return push(L, text(s.Key))
				}
				return push(L, rt.param(s, param(s, name)))
			}
		}},
		metamethod{"__newindex", func(L *lua.LState) int {
			s, name := receiver[rules.Slot](L), L.CheckString(2)
			field, path := s.Field, []string{s.Key, name}
			if name == state.SlotMemory {
				field, path = s.Memory()
			} else if name != state.SlotName || s.Trait.Rule {
				param(s, name)
			}
			last := len(path) - 1
			rt.viewAt(s.Owner, field, path[:last]...).set(path[last], L.Get(3))
			return 0
		}})
}

// param returns the value of one of a slot's parameters.
func (rt *runtime) param(s rules.Slot, f *state.Field) lua.LValue {
	v := s.Param(f)
	if !isTable(v) || s.Values().Get(f.Name) == nil {
		return rt.plain(v)
	}
	return rt.viewAt(s.Owner, s.Field, s.Key).get(text(f.Name))
}
