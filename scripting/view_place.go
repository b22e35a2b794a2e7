package scripting

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/state"
	"peril/scripting/internal/vm"
)

// A place is where a table lies: at a path within a whole field or, if it has
// been taken out of the state, within a table that nothing holds.
type place struct {
	root *view
	path []string
}

// places appends each place where v lies. Until the command ends, one table can
// lie in several.
func (v *view) places(found []place) []place {
	start := len(found)
	v.parents = slices.DeleteFunc(v.parents, func(parent *view) bool {
		keys := parent.keysOf(v)
		if keys == nil {
			return true
		}
		for _, p := range parent.places(nil) {
			v.rt.vm.Charge(len(keys) * (1 + len(p.path)))
			for _, key := range keys {
				found = append(found, place{p.root, append(slices.Clip(p.path), key)})
			}
		}
		return false
	})
	if v.field != nil || len(found) == start {
		found = append(found, place{root: v})
	}
	return found
}

// keysOf returns the keys under which v holds child.
func (v *view) keysOf(child *view) (keys []string) {
	_, isList := v.saved.(state.List)
	for i, given := range v.read {
		if given != child.self {
			continue
		}
		key, _ := entryAt(v.saved, i)
		if isList {
			key = strconv.Itoa(i + 1)
		}
		keys = append(keys, key)
	}
	for _, p := range v.pins {
		if p.view == child && !slices.Contains(keys, p.key) {
			keys = append(keys, p.key)
		}
	}
	return keys
}

// remember is called before v changes. If pcall takes the change back, the tables
// that were in v are there again.
func (v *view) remember() {
	pcall := v.rt.vm.Catching()
	if pcall == 0 || pcall == v.pcall {
		return
	}
	v.pcall = pcall
	saved, read, pins, gaps := v.saved, slices.Clone(v.read), v.pins, slices.Clone(v.gaps)
	v.rt.vm.IfCaught(func() {
		v.saved, v.read, v.pins, v.gaps, v.order, v.absent = saved, read, pins, gaps, nil, nil
		for _, given := range read {
			if child := asView(given); child != nil {
				child.addParent(v)
			}
		}
		for _, p := range pins {
			p.view.addParent(v)
		}
	})
}

func (v *view) addParent(parent *view) {
	if !slices.Contains(v.parents, parent) {
		v.parents = append(v.parents, parent)
	}
}

// isWithin reports whether v is outer, or lies inside it.
func (v *view) isWithin(outer *view) bool {
	v.rt.vm.Charge(1)
	return v == outer || slices.ContainsFunc(v.parents, func(parent *view) bool {
		return parent.keysOf(v) != nil && parent.isWithin(outer)
	})
}

// hold makes value, which has just been saved at position i, the very table that
// Lua finds there.
func (v *view) hold(i int, value lua.LValue) {
	_, saved := entryAt(v.saved, i)
	if !isTable(saved) {
		return
	}
	child := v.rt.claim(value, saved, v.entryType())
	if child == nil {
		return
	}
	if v.read == nil {
		v.read = make([]lua.LValue, entryCount(v.saved))
	}
	v.read[i] = child.self
	child.addParent(v)
	v.rt.vm.AtRest(func() { v.read, v.pins = nil, nil }) // the next command finds separate tables
}

// holdEntries is hold for each entry of t, which has just been saved as v.
func (v *view) holdEntries(t *lua.LTable) {
	switch saved := v.saved.(type) {
	case state.List:
		if t.Len() == len(saved) {
			for i := range saved {
				v.hold(i, t.RawGetInt(i+1))
			}
		}
	case state.Map:
		for i, p := range saved {
			v.hold(i, t.RawGetString(p.Key))
		}
	}
}

// claim returns the view to stand for a value that has just been saved, or nil
// if what was saved is only a copy. A plain table is turned into a view until the
// command ends, so that a write through a variable that holds it is saved too.
func (rt *runtime) claim(value lua.LValue, saved state.Value, typ *state.Type) *view {
	if v := asView(value); v != nil {
		for _, p := range v.places(nil) {
			if p.root.field != nil && (p.isAlwaysCopied() || !state.Equal(v.saved, saved)) {
				return nil
			}
		}
		if v.typ = typ; !state.Equal(v.saved, saved) {
			v.update(saved)
		}
		return v
	}
	t, ok := value.(*lua.LTable)
	if !ok || t.Metatable != lua.LNil {
		return nil
	}
	v := newView(rt, saved, typ)
	v.holdEntries(t)
	v.self = t
	rt.vm.AtRest(vm.Redirect(t, &v.userData))
	return v
}

// isAlwaysCopied reports whether what lies at p is a whole field, a trait or part
// of a setting. Rules assign those to start from, and never mean to share them.
func (p place) isAlwaysCopied() bool {
	return len(p.path) == 0 || p.root.entity.ID == state.RulesID || len(p.path) == 1 && p.root.field.Type.Base == state.TraitsType
}
