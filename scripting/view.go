package scripting

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/state"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

// A view is a saved list or map as Lua holds it. Saved values are immutable and
// have no identity, so the view supplies one: it stays the same table when it is
// moved, and lives on when it is taken out of the state.
//
// This file reads views, view_write.go changes them, view_place.go knows where
// they lie, and view_field.go ties them to entities.
type view struct {
	rt       *runtime
	self     lua.LValue // its userData, or a plain table that has been saved
	userData lua.LUserData
	saved    state.Value  // a List or a Map
	read     []lua.LValue // what Lua has been given for each entry; nil if nothing yet
	typ      *state.Type  // nil if only the engine can tell

	// Where it lies.
	entity  *state.Entity // with field, if it is the whole of one
	field   *state.Field
	parents []*view // those that have held it, and may still
	pins    []pin

	gaps   []bool    // if items were set to nil, whether each index now lacks one
	order  state.Map // if keys were removed, as it was, so that next can go on from them
	cursor int       // where next last stopped
	pcall  int       // the last for which it has been remembered
	absent []string  // keys that may be used, but are not there
}

// A pin is a table that stays under its key even while the state has nothing
// there, as a rule's memory does before it is first written.
type pin struct {
	key  string
	view *view
}

func newView(rt *runtime, saved state.Value, typ *state.Type) *view {
	v := &view{rt: rt, saved: saved, typ: typ}
	v.userData = lua.LUserData{Value: v, Metatable: rt.meta.view}
	v.self = &v.userData
	return v
}

// asView returns the view that a Lua value is, or nil.
func asView(value lua.LValue) *view {
	if u, ok := value.(*lua.LUserData); ok { // the usual case
		v, _ := u.Value.(*view)
		return v
	}
	v, _ := vm.ViewOf(value).(*view)
	return v
}

func isTable(v state.Value) bool {
	switch v.(type) {
	case state.List, state.Map:
		return true
	}
	return false
}

func entryCount(v state.Value) int {
	list, _ := v.(state.List)
	m, _ := v.(state.Map)
	return len(list) + len(m)
}

// entryAt returns the key and the value at a position in a table, counting from 0.
func entryAt(table state.Value, i int) (string, state.Value) {
	if m, ok := table.(state.Map); ok {
		return m[i].Key, m[i].Value
	}
	return "", table.(state.List)[i]
}

func (v *view) String() string { return state.Format(v.saved, v.rt.run.Model.World) }

// at returns the entry at a position, for Lua.
func (v *view) at(i int) lua.LValue {
	if v.read == nil {
		v.read = make([]lua.LValue, entryCount(v.saved))
	}
	if v.read[i] == nil {
		switch key, x := entryAt(v.saved, i); {
		case !isTable(x):
			v.read[i] = v.rt.plain(x)
		case v.pinned(key) != nil:
			v.read[i] = v.pinned(key).self
		default:
			v.read[i] = v.newChild(x).self
		}
	}
	return v.read[i]
}

func (v *view) newChild(saved state.Value) *view {
	child := newView(v.rt, saved, v.entryType())
	child.parents = []*view{v}
	return child
}

func (v *view) entryType() *state.Type {
	if v.typ == nil || v.typ.Base == state.AnyType {
		return v.typ
	}
	return v.typ.Of
}

func (v *view) pinned(key string) *view {
	for _, p := range v.pins {
		if p.key == key {
			return p.view
		}
	}
	return nil
}

// pin returns the table under key, whether or not the state has one there yet.
func (v *view) pin(key string) *view {
	child := v.pinned(key)
	if child != nil {
		return child
	}
	m, _ := v.saved.(state.Map)
	if i := m.Index(key); i >= 0 {
		child = asView(v.at(i))
	}
	if child == nil {
		child = v.newChild(state.Map{})
	}
	v.pins = append(v.pins, pin{key, child})
	return child
}

// get returns what Lua reads under a key.
func (v *view) get(key lua.LValue) lua.LValue {
	m, _ := v.saved.(state.Map)
	switch key := key.(type) { // the usual cases, which need no conversion
	case *lua.LNilType:
		return lua.LNil
	case lua.LString:
		if i := m.IndexExactly(string(key)); i >= 0 {
			return v.at(i)
		}
		if slices.Contains(v.absent, string(key)) {
			return lua.LNil
		}
	case lua.LNumber:
		if len(m) == 0 && key == lua.LNumber(int(key)) {
			return v.Item(int(key))
		}
	}
	name := v.rt.keyOf(key)
	if i := m.Index(name); i >= 0 {
		return v.at(i)
	}
	if n, ok := v.index(name); ok {
		return v.Item(n)
	}
	v.checkKey(name)
	return lua.LNil
}

// index returns the number that key spells, if v is a list or may become one.
func (v *view) index(key string) (int, bool) {
	if list, _ := v.saved.(state.List); len(list) == 0 && v.gaps == nil {
		return 1, key == "1" && entryCount(v.saved) == 0 && (v.typ == nil || v.typ.Base != state.MapType)
	}
	n, err := strconv.Atoi(key)
	return n, err == nil
}

// checkKey raises if the type of v's field allows no such key, which is then
// probably misspelt.
func (v *view) checkKey(key string) {
	if t := v.typ; t != nil && t.Keys == nil && t.Base != state.RecordType {
		return
	}
	for _, p := range v.places(nil) {
		if p.root.field != nil {
			v.rt.check(v.rt.run.Fields.CheckPath(p.root.entity, p.root.field, append(p.path, key)))
		}
	}
	const mostRemembered = 16
	if len(v.absent) < mostRemembered {
		v.absent = append(v.absent, key)
	}
}

func (rt *runtime) keyOf(key lua.LValue) string {
	switch key := key.(type) {
	case lua.LString:
		return words.Clean(string(key))
	case lua.LNumber:
		if key == lua.LNumber(int(key)) {
			return strconv.Itoa(int(key))
		}
	}
	rt.failf("a saved table takes text or whole numbers for keys, not %s; for an entity, use its name", describe(key))
	return ""
}

// position returns how many items are saved before index i, and whether i has one.
func (v *view) position(i int) (n int, present bool) {
	if v.gaps == nil {
		list, _ := v.saved.(state.List)
		return i - 1, 1 <= i && i <= len(list)
	}
	if i < 1 {
		return 0, false
	}
	v.rt.vm.Charge(len(v.gaps) / itemsPerStep)
	for _, gap := range v.gaps[:min(i-1, len(v.gaps))] {
		if !gap {
			n++
		}
	}
	return n, i <= len(v.gaps) && !v.gaps[i-1]
}

// Len implements [vm.LiveView].
func (v *view) Len() int {
	list, _ := v.saved.(state.List)
	if v.gaps == nil {
		return len(list)
	}
	n := len(v.gaps)
	for n > 0 && v.gaps[n-1] {
		n--
	}
	return n
}

// Item implements [vm.LiveView].
func (v *view) Item(i int) lua.LValue {
	if n, present := v.position(i); present {
		return v.at(n)
	}
	return lua.LNil
}

// Next implements [vm.LiveView].
func (v *view) Next(key lua.LValue) (next, value lua.LValue) {
	m, _ := v.saved.(state.Map)
	if len(m) == 0 {
		last, _ := key.(lua.LNumber)
		for i := int(last) + 1; i <= v.Len(); i++ {
			if item := v.Item(i); item != lua.LNil {
				return number(i), item
			}
		}
		return lua.LNil, lua.LNil
	}
	order, i := m, 0
	if v.order != nil {
		order = v.order
	}
	if name, ok := key.(lua.LString); ok {
		if i = v.cursor + 1; i > len(order) || order[i-1].Key != string(name) {
			i = order.IndexExactly(string(name)) + 1
		}
	}
	for ; i < len(order); i++ {
		n := i
		if v.order != nil {
			n = m.IndexExactly(order[i].Key)
		}
		if n >= 0 {
			v.cursor = i
			return text(m[n].Key), v.at(n)
		}
	}
	return lua.LNil, lua.LNil
}

// Table implements [vm.View].
func (v *view) Table() *lua.LTable {
	m, _ := v.saved.(state.Map)
	v.rt.vm.Charge(entryCount(v.saved))
	t := v.rt.vm.State().CreateTable(v.Len(), len(m))
	for i := range v.Len() {
		t.RawSetInt(i+1, v.Item(i+1))
	}
	for i, p := range m {
		t.RawSetString(p.Key, v.at(i))
	}
	return t
}

func viewMetatable(rt *runtime) *lua.LTable {
	return newMetatable(rt, sketchOf,
		metamethod{"__index", func(L *lua.LState) int { return push(L, asView(L.Get(1)).get(L.Get(2))) }},
		metamethod{"__newindex", func(L *lua.LState) int {
			asView(L.Get(1)).set(rt.keyOf(L.Get(2)), L.Get(3))
			return 0
		}},
		metamethod{"__len", func(L *lua.LState) int { return push(L, number(asView(L.Get(1)).Len())) }})
}
