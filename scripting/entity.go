package scripting

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
)

func entityClass() class[*state.Entity] {
	return class[*state.Entity]{"peril.Entity", "Someone or something in the scene. It has these fields and those of its kind; any other is an error. " +
		"A write is checked, saved and announced. A list or table in a field works like any Lua table, and writing into it writes to the entity.",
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
	names      []string // of the fields that have been in read
	fields     state.Fields
	shadows    bool    // some field of a homebrew pack shadows a bundled one
	views      []*view // of the fields that hold tables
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
		h = newHandle(rt)
		rt.entities[e.ID] = h
	}
	if h.userData == nil {
		h.userData, h.fields = wrap(e, h.meta), rt.run.Model.Fields(e)
		h.shadows = slices.ContainsFunc(h.fields, func(f *state.Field) bool { return strings.Contains(f.Name, ":") })
	}
	return h.userData
}

func newHandle(rt *runtime) *handle {
	L := rt.vm.State()
	h := &handle{read: L.CreateTable(0, 8)}
	h.meta = withIndex(L, rt.meta.entity, h.read)
	h.meta.RawSetString("__newindex", rt.function(func(L *lua.LState) int {
		rt.setField(h, rt.fieldName(h, L.CheckString(2)), L.Get(3))
		return 0
	}))
	miss := L.CreateTable(0, 1)
	miss.RawSetString("__index", rt.function(func(L *lua.LState) int {
		name := L.CheckString(2)
		v := rt.getField(h, rt.fieldName(h, name))
		// A plain table could be written to, and a shadowed name depends on who asks.
		if v != lua.LNil && v.Type() != lua.LTTable && !h.isShadowed(name) {
			if h.read.RawSetString(name, v); !slices.Contains(h.names, name) {
				h.names = append(h.names, name)
			}
		}
		return push(L, v)
	}))
	h.read.Metatable = miss
	return h
}

func (h *handle) isShadowed(name string) bool {
	return h.shadows && content.Shadowed(h.fields, name) != nil
}

// fieldName returns the name of the field that the calling Lua function means. A
// homebrew pack's field may shadow a bundled one, and then each pack keeps its own.
func (rt *runtime) fieldName(h *handle, name string) string {
	if !h.isShadowed(name) {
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
	return rt.content.FieldFor(pack, h.fields, name).Name
}

// Changed implements [rules.Runtime].
func (rt *runtime) Changed(e *state.Entity, field string, v state.Value) {
	if int(e.ID) >= len(rt.entities) || rt.entities[e.ID] == nil {
		return
	}
	h := rt.entities[e.ID]
	if i := h.viewIndex(field); i >= 0 {
		if v == nil {
			v = rt.run.Model.Get(e, h.views[i].field)
		}
		if isTable(v) {
			h.views[i].update(v)
		} else {
			h.detach(field)
		}
	} else if slices.Contains(h.names, field) {
		switch v.(type) {
		case state.Int, state.Bool, state.Text:
			h.read.RawSetString(field, rt.plain(v))
		default:
			h.read.RawSetString(field, lua.LNil)
		}
	}
	if field == state.KindField && e.Kind() != "" && h.userData != nil { // its making is taken back
		h.userData.Metatable, h.userData, h.views = rt.meta.entity, nil, nil
		for _, name := range h.names {
			h.read.RawSetString(name, lua.LNil)
		}
		h.names = h.names[:0]
	}
}

// live raises if e was made by something that has been rolled back.
func (rt *runtime) live(e *state.Entity) *state.Entity {
	if rt.run.Model.World.Entity(e.ID) != e {
		rt.failf("this entity was added by something that has since been taken back")
	}
	return e
}

func (a arguments) entity(n int) *state.Entity {
	e, ok := unwrap[*state.Entity](a.L.Get(n))
	if !ok {
		a.L.ArgError(n, "an entity expected, got "+describe(a.L.Get(n)))
	}
	return a.rt.live(e)
}

// entityMetatable returns the metatable of an entity whose making has been taken
// back. Each handle's own starts as a copy of it.
func entityMetatable(rt *runtime) *lua.LTable {
	gone := func(L *lua.LState) int {
		rt.live(receiver[*state.Entity](L))
		return 0
	}
	return newMetatable(rt, sketchOf, metamethod{"__index", gone}, metamethod{"__newindex", gone})
}

func (rt *runtime) getField(h *handle, name string) lua.LValue {
	e := h.userData.Value.(*state.Entity)
	if e.Kind() != "" {
		switch name {
		case "id":
			return lua.LNumber(e.ID)
		case state.NameField, state.StatusField, state.FromField:
			return rt.plain(e.Get(name))
		case state.KindField:
			return rt.lexicon.word(content.Short(e.Kind())).lua
		}
	}
	f := h.fields.Get(name)
	if f == nil {
		return rt.plain(rt.idleSetting(e, name))
	}
	v := rt.run.Model.Get(e, f)
	if isTable(v) {
		return h.fieldView(rt, f, v).self
	}
	return rt.plain(v)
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

func (rt *runtime) setField(h *handle, name string, value lua.LValue) {
	e := h.userData.Value.(*state.Entity)
	if f := h.fields.Get(name); f != nil {
		rt.assign(h, f, value)
	} else if e.Kind() != "" && (name == state.StatusField || slices.Contains(entityClass().names(), name)) {
		rt.check(rt.run.Cast.SetCommon(e, name, state.Format(rt.value(value), nil)))
	} else {
		rt.check(model.NoField(e, name, rt.run.Model.Fields(e)))
	}
}
