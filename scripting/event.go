package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/words"
)

func eventShape() shape {
	return shape{"peril.EventSpec", "A type of event.", []key{
		{"help", "string?", "When it happens.", nil},
		{"fields", "table<string, string>?", "The name of each field, with what it holds. Any other is an error.", nil},
		{"about", "string|string[]?", "The fields that hold the entities whose traits hear it. With none, every trait in play does.", nil},
	}}
}

// A runningEvent is one that a hook has been handed.
type runningEvent struct {
	*runtime
	*engine.Event
}

func eventClass() class[runningEvent] {
	return class[runningEvent]{"peril.Event", "The `e` of a hook. It also has the fields that its type declares.", []member[runningEvent]{
		{"cancel", "fun(self: peril.Event, reason: string, ...: any)", "In a before hook: stops the event, and tells the table why. No further hook runs.",
			func(e runningEvent, L *lua.LState) int {
				e.check(e.game.Cancel(e.Event, e.format(L, 2)))
				return 0
			}},
		{"instead", "fun(self: peril.Event, happen: fun(e: peril.Event))", "In a before hook: has a function run in place of the event's default.",
			func(e runningEvent, L *lua.LState) int {
				f, o := L.CheckFunction(2), e.running
				e.check(e.game.Instead(e.Event, func() { e.callFor(o, f, tableOf(e.Event.Details)) }))
				return 0
			}},
	}}
}

func declareEvent(sp spec) {
	t := &engine.EventType{Ref: sp.ref(), Help: sp.text("help"), About: sp.words("about")}
	for k, v := range entries(sp.sub("fields")) {
		if k.Type() != lua.LTString || v.Type() != lua.LTString || slices.Contains(eventClass().names(), k.String()) {
			sp.failf(`each of fields is written name = "what it holds", and none may be called cancel or instead`)
		}
		t.Fields = append(t.Fields, engine.EventField{Name: k.String(), Help: v.String()})
	}
	for _, name := range t.About {
		if !hasField(t, name) {
			sp.failf("it is about %q, which is not among its fields%s", name, words.Hint(name, fieldNames(t)))
		}
	}
	if !sp.book.Events.Add(t) {
		sp.failf("this pack already has an event of that name")
	}
}

func hasField(t *engine.EventType, name string) bool {
	return slices.ContainsFunc(t.Fields, func(f engine.EventField) bool { return f.Name == name })
}

func fieldNames(t *engine.EventType) (names []string) {
	for _, f := range t.Fields {
		names = append(names, f.Name)
	}
	return names
}

func (rt *runtime) checkEventField(t *engine.EventType, key lua.LValue) {
	if name := key.String(); !hasField(t, name) {
		rt.failf("event %q has no field %q%s", t.Short, name, words.Hint(name, fieldNames(t)))
	}
}

// event returns the type of event that a name means to the scope's pack.
func (s *scope) event(name string) (t *engine.EventType, err error) {
	if t = s.events[name]; t == nil {
		if t, err = find(s, &s.book.Events, "event", name); err == nil {
			s.events[name] = t
		}
	}
	return t, err
}

// eventMetatable makes a plain table, which is fast, refuse unknown fields.
func (rt *runtime) eventMetatable(t *engine.EventType) *lua.LTable {
	if rt.meta.events[t] == nil {
		rt.meta.events[t] = rt.metatable(func(v lua.LValue) string { return t.Short + " " + sketch(v, 2) },
			metamethod{"__index", func(L *lua.LState) int {
				if name := L.Get(2).String(); !hasField(t, name) {
					return push(L, rt.eventMethod(t, name))
				}
				return push(L, lua.LNil)
			}},
			metamethod{"__newindex", func(L *lua.LState) int {
				rt.checkEventField(t, L.Get(2))
				L.CheckTable(1).RawSet(L.Get(2), L.Get(3))
				return 0
			}})
	}
	return rt.meta.events[t]
}

func (rt *runtime) eventMethod(t *engine.EventType, name string) lua.LValue {
	members := eventClass().members
	i := slices.IndexFunc(members, func(m member[runningEvent]) bool { return m.name == name })
	if i < 0 {
		rt.checkEventField(t, text(name))
	}
	return rt.function(func(L *lua.LState) int {
		for _, e := range slices.Backward(rt.events) {
			if tableOf(e.Details) == L.Get(1) {
				return members[i].call(runningEvent{rt, e}, L)
			}
		}
		rt.failf("write e:%s(…), with a colon, in a before hook of that event", name)
		return 0
	})
}

func (s *scope) emit(L *lua.LState) int {
	t := must(s.event(L.CheckString(1)))(s.runtime)
	fields := s.optTable(L, 2)
	for k := range entries(fields) {
		s.checkEventField(t, k)
	}
	fields.Metatable = s.eventMetatable(t)
	e := &engine.Event{Type: t, Details: details{fields}}
	if f := L.OptFunction(3, nil); f != nil {
		e.Default = func() { s.call(f, fields) }
	}
	return s.send(L, e)
}

func (s *scope) send(L *lua.LState, e *engine.Event) int {
	s.check(s.game.Emit(e))
	if reason, cancelled := e.Cancelled(); cancelled {
		return push(L, lua.LFalse, text(reason))
	}
	return push(L, lua.LTrue)
}

func (s *scope) hookable(L *lua.LState) int {
	name, happen := L.CheckString(1), L.CheckFunction(2)
	var t *engine.EventType // found when first needed, since its file may load later
	return push(L, s.function(func(L *lua.LState) int {
		if t == nil {
			t = must(s.event(name))(s.runtime)
		}
		if L.GetTop() > len(t.Fields) {
			s.failf("event %q has only the fields %s", name, words.List("and", fieldNames(t)))
		}
		if !s.game.Heard(t) {
			s.check(s.game.Unheard(t, func() {
				L.Insert(happen, 1)
				L.Call(L.GetTop()-1, 0)
			}))
			return push(L, lua.LTrue)
		}
		fields := L.CreateTable(0, len(t.Fields))
		for i, f := range t.Fields {
			fields.RawSetString(f.Name, L.Get(i+1))
		}
		fields.Metatable = s.eventMetatable(t)
		return s.send(L, &engine.Event{Type: t, Details: details{fields}, Default: func() { callWithFields(L, happen, t, fields) }})
	}))
}

// callWithFields calls f with an event's fields, and puts its results in the last.
func callWithFields(L *lua.LState, f *lua.LFunction, t *engine.EventType, fields *lua.LTable) {
	base := L.GetTop()
	L.Push(f)
	for _, field := range t.Fields {
		L.Push(fields.RawGetString(field.Name))
	}
	L.Call(len(t.Fields), lua.MultRet)
	for i, field := range t.Fields[max(0, len(t.Fields)-(L.GetTop()-base)):] {
		fields.RawSetString(field.Name, L.Get(base+1+i))
	}
	L.SetTop(base)
}
