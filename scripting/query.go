package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

// matching appends, up to most, those of a kind in play whose field has a value.
// The kind, the field and the value are Lua's arguments.
func (s *scope) matching(L *lua.LState, found []*state.Entity, most int) []*state.Entity {
	set, name, want := s.kindsOf(L.CheckString(1)), L.CheckString(2), s.value(L.Get(3))
	if name != set.fieldName {
		set.field, set.fieldName = nil, name
	}
	for _, e := range s.membersOf(set) {
		if !model.IsActive(e) {
			continue
		}
		if set.field == nil || len(set.ids) > 1 && e.Kind() != set.fieldKind {
			set.field, set.fieldKind = s.content.FieldFor(s.pack.Name, s.run.Model.Fields(e), name), e.Kind()
		}
		if set.field == nil {
			s.check(model.NoField(e, name, s.run.Model.Fields(e)))
		}
		if v := s.run.Model.Get(e, set.field); want == nil && !state.IsNone(v) || want != nil && state.Equal(v, want) {
			if found = append(found, e); len(found) == most {
				break
			}
		}
	}
	return found
}

func (s *scope) where(L *lua.LState) int {
	return push(L, listOf(L, s.matching(L, make([]*state.Entity, 0, 16), rules.MaxEntities), s.entity))
}

func (s *scope) first(L *lua.LState) int {
	var found [1]*state.Entity
	s.matching(L, found[:0], 1)
	return push(L, s.entity(found[0]))
}

func (s *scope) highest(L *lua.LState) int {
	by := L.CheckAny(2)
	best, most := lua.LNil, lua.LNil
	consider := func(item, worth lua.LValue) {
		n, isNumber := worth.(lua.LNumber)
		if !isNumber && lua.LVAsBool(worth) {
			s.failf("peril.highest compares numbers, not %s", describe(worth))
		}
		if isNumber && (best == lua.LNil || n > most.(lua.LNumber)) {
			best, most = item, worth
		}
	}
	if kind, ok := L.Get(1).(lua.LString); ok {
		field, _ := by.(lua.LString)
		for _, e := range append(make([]*state.Entity, 0, 16), s.members(string(kind))...) { // by may change the cast
			if !model.IsActive(e) {
				continue
			}
			if n, ok := e.Get(string(field)).(state.Int); !ok {
				consider(s.entity(e), s.worth(s.entity(e), by))
			} else if best == lua.LNil || lua.LNumber(n) > most.(lua.LNumber) {
				best, most = s.entity(e), number(int(n))
			}
		}
		return push(L, best, most)
	}
	var saved state.Map
	if v := asView(by); v != nil {
		saved, _ = v.saved.(state.Map)
	}
	list := s.args(L).table(1)
	for i := range list.Len() {
		item := list.RawGetInt(i + 1)
		if saved == nil {
			consider(item, s.worth(item, by))
		} else if i := saved.Index(item.String()); i >= 0 {
			consider(item, s.plain(saved[i].Value))
		}
	}
	return push(L, best, most)
}

// worth returns what by makes of an item.
func (s *scope) worth(item, by lua.LValue) lua.LValue {
	switch by.Type() {
	case lua.LTString:
		return s.vm.State().GetTable(item, by)
	case lua.LTFunction:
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
