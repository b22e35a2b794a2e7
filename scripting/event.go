package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

func eventShape() shape {
	return shape{"peril.EventSpec", "A type of event.", []key{
		{"help", "string?", "When it happens.", nil},
		{"fields", "table<string, string|table>?", "The name of each field, with what it holds. Any other is an error. In place of the text, a declaration as in TOML, such as `{ type = \"dice\", help = \"…\" }`, has each write converted or refused.", nil},
		{"about", "string|string[]?", "The fields that hold the entities whose traits hear it. With none, every trait in play does.", nil},
	}}
}

func declareEvent(sp spec) {
	t := &rules.EventType{Ref: sp.ref(), Help: sp.text("help"), About: sp.words("about")}
	for k, v := range entries(sp.sub("fields")) {
		if k.Type() != lua.LTString || v.Type() != lua.LTString && v.Type() != lua.LTTable || slices.Contains(eventClass().names(), k.String()) {
			sp.failf(`each of fields is written name = "what it holds", and none may be called cancel or instead`)
		}
		field := rules.EventField{Name: k.String(), Help: v.String()}
		if v.Type() == lua.LTTable {
			declared, err := state.NewField(field.Name, sp.value(v))
			sp.check(err)
			field.Help, field.Type = declared.Help, &declared.Type
		}
		t.Fields = append(t.Fields, field)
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

func hasField(t *rules.EventType, name string) bool {
	return slices.ContainsFunc(t.Fields, func(f rules.EventField) bool { return f.Name == name })
}

func fieldNames(t *rules.EventType) (names []string) {
	for _, f := range t.Fields {
		names = append(names, f.Name)
	}
	return names
}

// eventField returns one of an event's fields, and raises for any other.
func (rt *runtime) eventField(t *rules.EventType, name string) *rules.EventField {
	for i := range t.Fields {
		if t.Fields[i].Name == name {
			return &t.Fields[i]
		}
	}
	rt.failf("event %q has no field %q%s", t.Short, name, words.Hint(name, fieldNames(t)))
	return nil
}

// event returns the type of event that a name means to the scope's pack.
func (s *scope) event(name string) (t *rules.EventType, err error) {
	if t = s.events[name]; t == nil {
		if t, err = find(s, &s.book.Events, "event", name); err == nil {
			s.events[name] = t
		}
	}
	return t, err
}

func (s *scope) emit(L *lua.LState) int {
	t := must(s.event(L.CheckString(1)))(s.runtime)
	fields := s.args(L).optionalTable(2)
	for k, v := range entries(fields) {
		if fitted := s.fitEventField(t, s.eventField(t, k.String()), v); fitted != v {
			fields.RawSet(k, fitted)
		}
	}
	e := &newEvent(s.runtime, t, fields).event
	if f := L.OptFunction(3, nil); f != nil {
		e.Default = func() { s.call(f, fields) }
	}
	return s.send(L, e)
}

func (s *scope) send(L *lua.LState, e *rules.Event) int {
	s.check(s.run.Events.Emit(e))
	if reason, cancelled := e.Cancelled(); cancelled {
		return push(L, lua.LFalse, text(reason))
	}
	return push(L, lua.LTrue)
}

func (s *scope) hookable(L *lua.LState) int {
	name, happen := L.CheckString(1), L.OptFunction(2, nil)
	var t *rules.EventType // found when first needed, since its file may load later
	var last *eventHandle
	return push(L, s.function(func(L *lua.LState) int {
		if t == nil {
			t = must(s.event(name))(s.runtime)
		}
		if L.GetTop() > len(t.Fields) && L.GetTop() > parameters(happen) {
			s.failf("event %q has only the fields %s", name, words.List("and", fieldNames(t)))
		}
		if !s.run.Events.Heard(t) && happen == nil {
			return push(L, lua.LTrue)
		}
		if !s.run.Events.Heard(t) {
			s.check(s.run.Events.Unheard(t, func() {
				L.Insert(happen, 1)
				L.Call(L.GetTop()-1, 0)
			}))
			return push(L, lua.LTrue)
		}
		// A new Lua table is costly, so a simulation reuses the last one while that is not running.
		if last == nil || t.Running() || s.run.Tally == nil {
			last = newEvent(s.runtime, t, L.CreateTable(0, len(t.Fields)))
		}
		e, fields := &last.event, last.table
		*e = rules.Event{Type: t, Details: last}
		for i := range t.Fields {
			if f, v := &t.Fields[i], L.Get(i+1); v != fields.RawGetString(f.Name) {
				fields.RawSetString(f.Name, s.fitEventField(t, f, v))
			}
		}
		if happen != nil {
			e.Default = func() { callWithFields(L, happen, t, fields) }
		}
		return s.send(L, e)
	}))
}

// parameters returns how many parameters f names. It may be nil.
func parameters(f *lua.LFunction) int {
	if f == nil || f.Proto == nil {
		return 0
	}
	return int(f.Proto.NumParameters)
}

// callWithFields calls f with an event's fields and then any further arguments, and
// puts its results in the last fields.
func callWithFields(L *lua.LState, f *lua.LFunction, t *rules.EventType, fields *lua.LTable) {
	base := L.GetTop()
	L.Push(f)
	for _, field := range t.Fields {
		L.Push(fields.RawGetString(field.Name))
	}
	for n := len(t.Fields) + 1; n <= base; n++ {
		L.Push(L.Get(n))
	}
	L.Call(max(base, len(t.Fields)), lua.MultRet)
	for i, field := range t.Fields[max(0, len(t.Fields)-(L.GetTop()-base)):] {
		fields.RawSetString(field.Name, L.Get(base+1+i))
	}
	L.SetTop(base)
}
