package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine/dice"
	"peril/engine/rules"
	"peril/engine/state"
)

// An eventHandle is an event as its hooks hold it. The fields lie in a plain table,
// which the emitter reads; hooks write through the handle, so that each write is
// checked.
type eventHandle struct {
	details
	rt       *runtime
	typ      *rules.EventType
	userData lua.LUserData
	running  *rules.Event // while one of its hooks is
	event    rules.Event  // room for one that Lua emits
}

func eventClass() class[*eventHandle] {
	return class[*eventHandle]{"peril.Event", "The `e` of a hook. It also has the fields that its type declares.", []member[*eventHandle]{
		{"cancel", "fun(self: peril.Event, reason: string, ...: any)", "In a before hook: stops the event, and tells the table why. No further hook runs.",
			func(e *eventHandle, L *lua.LState) int {
				e.rt.check(e.rt.run.Events.Cancel(e.inHook("cancel"), e.rt.args(L).format(2)))
				return 0
			}},
		{"instead", "fun(self: peril.Event, happen: fun(e: peril.Event))", "In a before hook: has a function run in place of the event's default.",
			func(e *eventHandle, L *lua.LState) int {
				rt, f, o := e.rt, L.CheckFunction(2), e.rt.running
				rt.check(rt.run.Events.Instead(e.inHook("instead"), func() { rt.callFor(o, f, &e.userData) }))
				return 0
			}},
	}}
}

func (e *eventHandle) inHook(method string) *rules.Event {
	if e.running == nil {
		e.rt.failf("write e:%s(…) in a before hook of that event", method)
	}
	return e.running
}

func newEvent(rt *runtime, t *rules.EventType, fields *lua.LTable) *eventHandle {
	fields.Metatable = fieldsMetatable(rt, t)
	e := &eventHandle{details: details{fields}, rt: rt, typ: t}
	e.userData = lua.LUserData{Value: e, Metatable: rt.meta.event}
	e.event = rules.Event{Type: t, Details: e}
	return e
}

// Details implements [rules.Runtime]. A new Lua table is costly, so a simulation
// reuses each type of event's last one while that is not running.
func (rt *runtime) Details(t *rules.EventType, fields state.Map) rules.Details {
	e := rt.spare[t]
	if e == nil || t.Running() {
		e = newEvent(rt, t, rt.vm.State().CreateTable(0, len(t.Fields)))
		if rt.run.Tally != nil {
			rt.spare[t] = e
		}
	}
	for _, f := range t.Fields {
		if v := rt.plain(fields.Get(f.Name)); v != e.table.RawGetString(f.Name) {
			e.table.RawSetString(f.Name, v)
		}
	}
	return e
}

// Value implements [rules.Details].
func (e *eventHandle) Value(field string) state.Value { return e.rt.value(e.table.RawGetString(field)) }

// Table implements [vm.View].
func (e *eventHandle) Table() *lua.LTable { return e.table }

// Store implements [vm.View].
func (e *eventHandle) Store(*lua.LTable) {
	e.rt.failf("an event is not a list; write to one of its fields")
}

func eventMetatable(rt *runtime) *lua.LTable {
	method := methods(rt, eventClass)
	show := func(v lua.LValue) string {
		e, _ := unwrap[*eventHandle](v)
		return e.typ.Short + " " + e.String()
	}
	return newMetatable(rt, show,
		metamethod{"__index", func(L *lua.LState) int {
			e, name := receiver[*eventHandle](L), L.CheckString(2)
			v := e.table.RawGetString(name)
			if v == lua.LNil && (name == "cancel" || name == "instead") {
				v = method(name)
			} else if v == lua.LNil {
				rt.eventField(e.typ, name)
			}
			return push(L, v)
		}},
		metamethod{"__newindex", func(L *lua.LState) int {
			e, name := receiver[*eventHandle](L), L.CheckString(2)
			if v := rt.fitEventField(e.typ, rt.eventField(e.typ, name), L.Get(3)); v != e.table.RawGetString(name) {
				e.table.RawSetString(name, v)
				rt.run.Notice()
			}
			return 0
		}})
}

// fieldsMetatable makes the emitter's plain table refuse unknown fields.
func fieldsMetatable(rt *runtime, t *rules.EventType) *lua.LTable {
	if rt.meta.events[t] == nil {
		rt.meta.events[t] = newMetatable(rt, func(v lua.LValue) string { return t.Short + " " + sketch(v, 2) },
			metamethod{"__index", func(L *lua.LState) int {
				rt.eventField(t, L.Get(2).String())
				return push(L, lua.LNil)
			}},
			metamethod{"__newindex", func(L *lua.LState) int {
				L.CheckTable(1).RawSet(L.Get(2), rt.fitEventField(t, rt.eventField(t, L.Get(2).String()), L.Get(3)))
				return 0
			}})
	}
	return rt.meta.events[t]
}

// fitEventField returns v as a field keeps it, and raises if it cannot.
func (rt *runtime) fitEventField(t *rules.EventType, f *rules.EventField, v lua.LValue) lua.LValue {
	if f.Type == nil || v == lua.LNil || plainlyFits(f.Type, v) {
		return v
	}
	value, err := rt.tryValue(v)
	if v == lua.LFalse && f.Type.Base != state.BoolType { // as "x and y" leaves it
		value = nil
	}
	if err == nil {
		value, err = rt.run.Fit(f.Type, value)
	}
	if err != nil {
		rt.failf("%s of event %q: %v", f.Name, t.Short, err)
	}
	return rt.plain(value)
}

// plainlyFits reports whether v can be seen to be of a type without converting it.
func plainlyFits(t *state.Type, v lua.LValue) bool {
	switch v := v.(type) {
	case lua.LBool:
		return t.Base == state.BoolType
	case lua.LString:
		return t.Base == state.TextType && t.Options == nil
	case lua.LNumber:
		return t.Min == nil && t.Max == nil && (t.Base == state.NumberType || t.Base == state.IntType && v == lua.LNumber(int(v)))
	case *lua.LTable:
		fits := t.Base == state.ListType && v.Metatable == lua.LNil
		for i := 1; fits && i <= v.Len(); i++ {
			fits = plainlyFits(t.Of, v.RawGetInt(i))
		}
		return fits
	case *lua.LUserData:
		switch u := v.Value.(type) {
		case *state.Entity:
			return t.Base == state.EntityType
		case dice.Pool:
			return !t.Ladder && (t.Base == state.DiceType || t.Base == state.DieType && u.Len() == 1)
		}
	}
	return t.Base == state.AnyType
}
