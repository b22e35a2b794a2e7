package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/state"
)

// fieldView returns the view of a field that holds a list or a map.
func (h *handle) fieldView(rt *runtime, f *state.Field, saved state.Value) *view {
	if i := h.viewIndex(f.Name); i >= 0 {
		return h.views[i]
	}
	v := newView(rt, saved, &f.Type)
	h.attach(v, f)
	return v
}

func (h *handle) viewIndex(field string) int {
	return slices.IndexFunc(h.views, func(v *view) bool { return v.field.Name == field })
}

func (h *handle) attach(v *view, f *state.Field) {
	h.detach(f.Name)
	v.entity, v.field = h.userData.Value.(*state.Entity), f
	h.views = append(h.views, v)
	if v.rt.vm.Catching() != 0 {
		v.rt.vm.IfCaught(func() { h.detach(f.Name) })
	}
}

// detach returns the field's view, if it has one, which is now no part of it.
func (h *handle) detach(field string) *view {
	i := h.viewIndex(field)
	if i < 0 {
		return nil
	}
	v := h.views[i]
	if f := v.field; v.rt.vm.Catching() != 0 {
		v.remember()
		v.rt.vm.IfCaught(func() { h.attach(v, f) })
	}
	v.entity, v.field, h.views = nil, nil, slices.Delete(h.views, i, i+1)
	h.read.RawSetString(field, lua.LNil)
	return v
}

// assign stores what Lua assigns to a declared field.
func (rt *runtime) assign(h *handle, f *state.Field, value lua.LValue) {
	e, x := h.userData.Value.(*state.Entity), rt.value(value)
	if base := f.Type.Base; base == state.IntType || base == state.BoolType { // it can have no view
		rt.check(rt.run.Fields.Set(e, f, nil, x))
		return
	}
	old := h.detach(f.Name)
	err := rt.run.Fields.Set(e, f, nil, x)
	if old != nil && (err != nil || old.self == value) {
		h.attach(old, f)
		rt.check(err)
		return
	}
	if rt.check(err); !isTable(x) {
		return
	}
	if saved := rt.run.Model.Get(e, f); isTable(saved) {
		if v := rt.claim(value, saved, &f.Type); v != nil {
			h.attach(v, f)
			rt.vm.AtRest(func() { h.detach(f.Name) })
		}
	}
}

// viewAt returns the table at a path within a field, even if the state has none
// there yet.
func (rt *runtime) viewAt(e *state.Entity, field string, path ...string) *view {
	rt.entity(rt.live(e))
	h := rt.entities[e.ID]
	f := h.fields.Get(field)
	v := h.fieldView(rt, f, rt.run.Model.Get(e, f))
	for _, key := range path {
		v = v.pin(key)
	}
	return v
}
