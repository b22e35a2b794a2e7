package scripting

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

func entityClass() class[*state.Entity] {
	return class[*state.Entity]{"peril.Entity", "Someone or something in the scene. It has these fields and those of its kind; any other is an error. " +
		"A write is checked, saved and announced. A list or table in a field is live: writing into it writes to the entity.",
		[]member[*state.Entity]{
			{"id", "integer", "Never changes, and is never used again.", nil},
			{"name", "string", "No two in a scene are alike.", nil},
			{"kind", "string", "The short name of its kind.", nil},
			{"from", "string?", "The full id of the definition that it was added from.", nil},
			{"status", `"active"|"out"|"defeated"|"away"|"removed"`, "Setting it emits `defeat` or `go_out`, and has the outcome judged.", nil},
			{"traits", "table<string, table>", "Its slots. Assign a table of parameters to give it a trait, or nil to take one away.", nil},
		}}
}

// A handle is an entity as Lua holds it. Reading a field through Go is slow, so
// its metatable looks first in a table of the fields read since they changed.
type handle struct {
	userData   *lua.LUserData
	meta, read *lua.LTable
	fields     state.Fields
}

// entity returns the one handle that e has, so that == works.
func (rt *runtime) entity(e *state.Entity) lua.LValue {
	if e == nil {
		return lua.LNil
	}
	if grow := int(e.ID) + 1 - len(rt.entities); grow > 0 {
		rt.entities = append(rt.entities, make([]*handle, grow)...)
	}
	h := rt.entities[e.ID]
	if h == nil {
		h = rt.newHandle()
		rt.entities[e.ID] = h
	}
	if h.userData == nil {
		h.userData, h.fields = wrap(e, h.meta), rt.run.Model.Fields(e)
	}
	return h.userData
}

func (rt *runtime) newHandle() *handle {
	L := rt.vm.State()
	h := &handle{meta: L.CreateTable(0, 5), read: L.CreateTable(0, 8)}
	for k, v := range entries(rt.meta.entity) {
		h.meta.RawSet(k, v)
	}
	h.meta.RawSetString("__index", h.read)
	h.meta.RawSetString("__newindex", rt.function(func(L *lua.LState) int {
		rt.setField(h.userData.Value.(*state.Entity), h.fields, rt.fieldName(h.fields, L.CheckString(2)), rt.value(L.Get(3)))
		return 0
	}))
	miss := L.CreateTable(0, 1)
	miss.RawSetString("__index", rt.function(func(L *lua.LState) int {
		name := L.CheckString(2)
		v := rt.getField(h.userData.Value.(*state.Entity), h.fields, rt.fieldName(h.fields, name))
		// A plain table could be written to, and a shadowed name depends on who asks.
		if v != lua.LNil && v.Type() != lua.LTTable && content.Shadowed(h.fields, name) == nil {
			h.read.RawSetString(name, v)
		}
		return push(L, v)
	}))
	h.read.Metatable = miss
	return h
}

// fieldName returns the name of the field that the calling Lua function means. A
// homebrew pack's field may shadow a bundled one, and then each pack keeps its own.
func (rt *runtime) fieldName(fields state.Fields, name string) string {
	if content.Shadowed(fields, name) == nil {
		return name
	}
	L, pack := rt.vm.State(), ""
	if frame, ok := L.GetStack(1); ok {
		caller, _ := L.GetInfo("f", frame, nil)
		for _, s := range rt.scopes {
			if f, ok := caller.(*lua.LFunction); ok && f.Env == s.env {
				pack = s.pack.Name
			}
		}
	}
	return rt.content.FieldFor(pack, fields, name).Name
}

// Changed implements [rules.Runtime].
func (rt *runtime) Changed(e *state.Entity, field string, v state.Value) {
	if int(e.ID) >= len(rt.entities) || rt.entities[e.ID] == nil {
		return
	}
	h := rt.entities[e.ID]
	if h.read.RawGetString(field) != lua.LNil {
		switch v.(type) {
		case state.Int, state.Bool:
			h.read.RawSetString(field, rt.plain(v))
		default:
			h.read.RawSetString(field, lua.LNil)
		}
	}
	if field == state.KindField && e.Kind() != "" && h.userData != nil { // its making is taken back
		h.userData.Metatable, h.userData = rt.meta.entity, nil
		h.read.ForEach(func(k, _ lua.LValue) { h.read.RawSet(k, lua.LNil) })
	}
}

// live raises if e was made by something that has been rolled back.
func (rt *runtime) live(e *state.Entity) *state.Entity {
	if rt.run.Model.World.Entity(e.ID) != e {
		rt.failf("this entity was added by something that has since been taken back")
	}
	return e
}

func (rt *runtime) checkEntity(L *lua.LState, n int) *state.Entity {
	e, ok := unwrap[*state.Entity](L.Get(n))
	if !ok {
		L.ArgError(n, "an entity expected, got "+describe(L.Get(n)))
	}
	return rt.live(e)
}

// entityMetatable returns the metatable of an entity whose making has been taken
// back. Each handle's own starts as a copy of it.
func (rt *runtime) entityMetatable() *lua.LTable {
	gone := func(L *lua.LState) int {
		rt.live(receiver[*state.Entity](L))
		return 0
	}
	return rt.metatable(sketchOf, metamethod{"__index", gone}, metamethod{"__newindex", gone})
}

func (rt *runtime) getField(e *state.Entity, fields state.Fields, name string) lua.LValue {
	if e.Kind() != "" {
		switch name {
		case "id":
			return lua.LNumber(e.ID)
		case state.NameField:
			return text(e.Name())
		case state.StatusField:
			return text(e.Status())
		case state.KindField:
			return text(content.Short(e.Kind()))
		case state.FromField:
			return rt.plain(e.Get(name))
		}
	}
	f := fields.Get(name)
	if f == nil {
		return rt.plain(rt.idleSetting(e, name))
	}
	return rt.held(rt.run.Model.Get(e, f), view{rt, e, f, nil})
}

// idleSetting returns the default of a setting whose pack is loaded but not
// active. For any other unknown field, it raises.
func (rt *runtime) idleSetting(e *state.Entity, name string) state.Value {
	for _, p := range rt.content.Packs {
		if s := rt.scopes[p.Name]; e.ID == state.RulesID && s != nil && !s.active {
			game := ""
			if p.Game != nil {
				game = p.Name
			}
			if c, err := rt.packs.Content(game, p.Name); err == nil && c.Settings.Get(name) != nil {
				return c.Settings.Get(name).Default
			}
		}
	}
	rt.check(model.NoField(e, name, rt.run.Model.Fields(e)))
	return nil
}

func (rt *runtime) setField(e *state.Entity, fields state.Fields, name string, v state.Value) {
	if f := fields.Get(name); f != nil {
		rt.check(rt.run.Set(e, f, nil, v))
	} else if e.Kind() != "" && (name == state.StatusField || slices.Contains(entityClass().names(), name)) {
		rt.check(rt.run.Cast.SetCommon(e, name, state.Format(v, nil)))
	} else {
		rt.check(model.NoField(e, name, rt.run.Model.Fields(e)))
	}
}

// A view is a list or a map within a field. It holds no copy: each read and
// write goes to the entity.
type view struct {
	rt     *runtime
	entity *state.Entity
	field  *state.Field
	path   []string
}

// held returns v, which lies where at points, for Lua.
func (rt *runtime) held(v state.Value, at view) lua.LValue {
	switch v.(type) {
	case state.List, state.Map:
		return wrap(new(at), rt.meta.view)
	}
	return rt.plain(v)
}

func (v *view) value() state.Value { return state.At(v.rt.run.Model.Get(v.entity, v.field), v.path...) }

func (v *view) String() string { return state.Format(v.value(), v.rt.run.Model.World) }

// child returns x, which lies under key, for Lua.
func (v *view) child(key string, x state.Value) lua.LValue {
	switch x.(type) {
	case state.List, state.Map:
		return v.rt.held(x, view{v.rt, v.entity, v.field, append(slices.Clip(v.path), key)})
	}
	return v.rt.plain(x)
}

func (v *view) set(path []string, x state.Value) {
	if len(v.path) > engine.MaxNesting {
		v.rt.failf("a table nested more than %d deep cannot be saved", engine.MaxNesting)
	}
	v.rt.vm.Charge(size(v.value()) / 4) // a write copies the table
	v.rt.check(v.rt.run.Set(v.rt.live(v.entity), v.field, slices.Concat(v.path, path), x))
}

func size(v state.Value) int {
	list, _ := v.(state.List)
	m, _ := v.(state.Map)
	return len(list) + len(m)
}

// Table implements [vm.View].
func (v *view) Table() *lua.LTable {
	list, _ := v.value().(state.List)
	m, _ := v.value().(state.Map)
	v.rt.vm.Charge(len(list) + len(m))
	t := v.rt.vm.State().CreateTable(len(list), len(m))
	for i, item := range list {
		t.RawSetInt(i+1, v.child(strconv.Itoa(i+1), item))
	}
	for _, p := range m {
		t.RawSetString(p.Key, v.child(p.Key, p.Value))
	}
	return t
}

// Store implements [vm.View].
func (v *view) Store(t *lua.LTable) { v.set(nil, v.rt.value(t)) }

func (rt *runtime) viewMetatable() *lua.LTable {
	key := func(L *lua.LState) string {
		switch k := L.Get(2).(type) {
		case lua.LString:
			return words.Clean(string(k))
		case lua.LNumber:
			return strconv.Itoa(vm.CheckInt(L, 2))
		}
		rt.failf("a saved table takes text or whole numbers for keys, not %s; for an entity, use its name", describe(L.Get(2)))
		return ""
	}
	return rt.metatable(sketchOf,
		metamethod{"__index", func(L *lua.LState) int {
			v, k := receiver[*view](L), key(L)
			x := state.At(v.value(), k)
			if x == nil {
				rt.check(rt.run.CheckPath(v.entity, v.field, append(slices.Clip(v.path), k)))
			}
			return push(L, v.child(k, x))
		}},
		metamethod{"__newindex", func(L *lua.LState) int {
			receiver[*view](L).set([]string{key(L)}, rt.value(L.Get(3)))
			return 0
		}},
		metamethod{"__len", func(L *lua.LState) int {
			list, _ := receiver[*view](L).value().(state.List)
			return push(L, lua.LNumber(len(list)))
		}})
}
