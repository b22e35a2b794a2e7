package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine/rules"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

// A class is a part of the Lua API. Each member is declared once, here in Go;
// the checks of keys, the reference and the editor stubs all come from that.
type class[T any] struct {
	name    string
	help    string
	members []member[T]
}

// A member is a field or a function. Its type is written as the Lua Language
// Server reads it, so a function's starts with "fun(".
type member[T any] struct {
	name, typ, help string
	call            func(self T, L *lua.LState) int // nil for a field
}

func (c class[T]) names() []string {
	names := make([]string, len(c.members))
	for i, m := range c.members {
		names[i] = m.name
	}
	return names
}

// metatables are those of the userdata that one runtime hands out.
type metatables struct {
	entity, view, slot, event, dice, hand, handDie, scores, table *lua.LTable
	events                                                        map[*rules.EventType]*lua.LTable
}

func newMetatables(rt *runtime) metatables {
	return metatables{
		entity: entityMetatable(rt), view: viewMetatable(rt), slot: slotMetatable(rt), event: eventMetatable(rt),
		dice: diceMetatable(rt), hand: handMetatable(rt), handDie: handDieMetatable(rt),
		scores: scoresMetatable(rt), table: tableMetatable(rt), events: map[*rules.EventType]*lua.LTable{},
	}
}

// A metamethod is an entry of a metatable.
type metamethod struct {
	name string
	f    lua.LGFunction
}

// newMetatable returns a metatable that Lua cannot get at, for userdata that prints
// and joins as its text.
func newMetatable(rt *runtime, show func(lua.LValue) string, methods ...metamethod) *lua.LTable {
	t := rt.vm.State().CreateTable(0, len(methods)+3)
	t.RawSetString("__metatable", lua.LFalse)
	t.RawSetString("__tostring", rt.function(func(L *lua.LState) int { return push(L, text(show(L.Get(1)))) }))
	t.RawSetString("__concat", rt.function(func(L *lua.LState) int {
		if L.Get(1) == lua.LNil || L.Get(2) == lua.LNil {
			rt.failf("nil cannot be joined with ..")
		}
		return push(L, text(vm.ToString(L, L.Get(1))+vm.ToString(L, L.Get(2))))
	}))
	for _, m := range methods {
		t.RawSetString(m.name, rt.function(m.f))
	}
	return t
}

// withIndex returns a copy of a metatable that looks keys up in a table.
func withIndex(L *lua.LState, meta, index *lua.LTable) *lua.LTable {
	t := L.CreateTable(0, 8)
	for k, v := range entries(meta) {
		t.RawSet(k, v)
	}
	t.RawSetString("__index", index)
	return t
}

func sketchOf(v lua.LValue) string { return sketch(v, 0) }

// methods returns the function that finds c's methods by name, and raises for
// any other. A method's receiver is its first argument.
func methods[T any](rt *runtime, declare func() class[T]) func(name string) lua.LValue {
	bound := map[string]lua.LValue{}
	return func(name string) lua.LValue {
		if f, ok := bound[name]; ok {
			return f
		}
		c := declare()
		for _, m := range c.members {
			if m.name == name && m.call != nil {
				bound[name] = rt.function(func(L *lua.LState) int {
					self, ok := unwrap[T](L.Get(1))
					if !ok {
						rt.failf("call %s with a colon, as in x:%s(…)", name, name)
					}
					return m.call(self, L)
				})
				return bound[name]
			}
		}
		rt.failf("%s has no %q%s", c.name, name, words.Hint(name, c.names()))
		return nil
	}
}

// methodTable is methods as a table, which Lua reads without calling into Go.
func methodTable[T any](rt *runtime, declare func() class[T]) *lua.LTable {
	method, t := methods(rt, declare), rt.vm.State().CreateTable(0, 4)
	t.Metatable = newMetatable(rt, sketchOf, metamethod{"__index", func(L *lua.LState) int {
		name := L.Get(2).String()
		t.RawSetString(name, method(name))
		return push(L, method(name))
	}})
	return t
}

func push(L *lua.LState, values ...lua.LValue) int {
	for _, v := range values {
		L.Push(v)
	}
	return len(values)
}

// receiver returns the userdata whose metamethod is running.
func receiver[T any](L *lua.LState) T {
	self, _ := unwrap[T](L.Get(1))
	return self
}
