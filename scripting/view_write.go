package scripting

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/state"
)

const itemsPerStep = 16 // the price of copying a table, as each write does

// set stores what Lua assigns under a key.
func (v *view) set(key string, value lua.LValue) {
	if i, ok := v.index(key); ok && i >= 1 {
		v.setItem(i, value)
		return
	}
	x, before := v.incoming(value), v.saved
	v.remember()
	m, _ := before.(state.Map)
	i, order, pins := m.Index(key), v.order, v.pins
	var replaced lua.LValue
	if i >= 0 && v.read != nil {
		if replaced = v.read[i]; replaced == value && isTable(x) {
			return
		}
		v.read[i] = nil
	}
	if v.pinned(key) != nil {
		v.pins = slices.DeleteFunc(slices.Clone(pins), func(p pin) bool { return p.key == key })
	}
	if err := v.write(x, key); err != nil {
		if v.pins = pins; replaced != nil && state.Equal(v.saved, before) {
			v.read[i] = replaced
		}
		v.rt.check(err)
	}
	after, _ := v.saved.(state.Map)
	if len(after) < len(m) && order == nil {
		order = m
	}
	if len(after) <= len(m) {
		v.order = order
	}
	if i = after.Index(key); i >= 0 {
		v.hold(i, value)
	}
}

// setItem stores a list's item. Lua goes on seeing a gap where one is set to
// nil, until the command ends; the state never has any.
func (v *view) setItem(i int, value lua.LValue) {
	x := v.incoming(value)
	n, present := v.position(i)
	key, gaps := strconv.Itoa(n+1), v.gaps
	switch {
	case x == nil && !present:
		return
	case x == nil:
		if gaps == nil && i < v.Len() {
			gaps = make([]bool, v.Len())
		}
		v.splice(n, 1, nil, nil, key)
	case present:
		v.splice(n, 1, value, x, key)
	case gaps == nil:
		v.splice(n, 0, value, x, key)
	case i <= len(gaps)+1:
		v.splice(n, 0, value, v.edited(n, 0, x))
		if i > len(gaps) {
			gaps = append(gaps, false)
		}
	default:
		v.rt.failf("a list of %d has no place %d; use 1 to %d", len(gaps), i, len(gaps)+1)
	}
	if gaps != nil {
		gaps[i-1] = x == nil
		v.keepGaps(gaps)
	}
}

// keepGaps notes the gaps in a list, if they agree with what was saved.
func (v *view) keepGaps(gaps []bool) {
	v.gaps = gaps
	if n, _ := v.position(len(gaps) + 1); n != entryCount(v.saved) {
		v.gaps = nil
	}
	v.rt.vm.AtRest(func() { v.gaps = nil })
}

// Insert implements [vm.LiveView].
func (v *view) Insert(i int, value lua.LValue) {
	x, gaps := v.incoming(value), v.gaps
	if m, _ := v.saved.(state.Map); len(m) > 0 || x == nil && i <= v.Len() {
		v.rt.check(errMixedTable())
	}
	if x == nil {
		return
	}
	n, _ := v.position(i)
	if v.splice(n, 0, value, v.edited(n, 0, x)); gaps != nil {
		v.keepGaps(slices.Insert(gaps, i-1, false))
	}
}

// Remove implements [vm.LiveView].
func (v *view) Remove(i int) lua.LValue {
	v.remember()
	item, gaps := v.Item(i), v.gaps
	if n, present := v.position(i); present {
		v.splice(n, 1, nil, v.edited(n, 1))
	}
	if gaps != nil {
		v.keepGaps(slices.Delete(gaps, i-1, i))
	}
	return item
}

// edited returns the saved list with some items in place of those at a position.
func (v *view) edited(n, removed int, added ...state.Value) state.List {
	list, _ := v.saved.(state.List)
	return slices.Concat(list[:n], added, list[n+removed:])
}

// splice writes x at path within a list. That must have the effect of removing
// items at position n and putting added there, if it is not nil. The other items
// stay the tables that they were.
func (v *view) splice(n, removed int, added lua.LValue, x state.Value, path ...string) {
	v.remember()
	read, before := v.read, v.saved
	v.read = nil
	if err := v.write(x, path...); err != nil {
		if state.Equal(v.saved, before) {
			v.read = read
		}
		v.rt.check(err)
	}
	if read != nil {
		if read = slices.Delete(read, n, n+removed); added != nil {
			read = slices.Insert(read, n, nil)
		}
		if len(read) == entryCount(v.saved) { // unless the field's type split an item in two
			v.read = read
		}
	}
	if added != nil && n < entryCount(v.saved) {
		v.hold(n, added)
	}
}

// Store implements [vm.View].
func (v *view) Store(t *lua.LTable) {
	v.splice(0, len(v.read), nil, v.incoming(t))
	v.gaps = nil
	v.holdEntries(t)
}

// write stores x at path within v, in each place where v lies.
func (v *view) write(x state.Value, path ...string) error {
	const stepsPerPlace = 20
	rt := v.rt
	for _, p := range v.places(nil) {
		rt.vm.Charge(stepsPerPlace + entryCount(v.saved)/itemsPerStep)
		root, path := p.root, append(p.path, path...)
		if len(path) == 0 {
			path = nil
		}
		if err := rt.checkFits(root.saved, len(path), x); err != nil {
			return err
		}
		if root.field != nil {
			if err := rt.run.Fields.Set(rt.live(root.entity), root.field, path, x); err != nil {
				return err
			}
			continue // Changed has brought the views up to date
		}
		saved, err := (&state.Type{Base: state.AnyType}).Put(root.saved, path, x, nil)
		if err != nil {
			return err
		}
		root.update(saved)
	}
	return nil
}

// update gives v new contents. The tables in it that keep their keys or their
// positions stay the same tables.
func (v *view) update(saved state.Value) {
	v.remember()
	old, read := v.saved, v.read
	v.saved, v.read, v.absent, v.order = saved, nil, v.absent[:0], nil
	if entryCount(old) != entryCount(saved) {
		v.gaps = nil
	}
	for _, p := range v.pins {
		m, _ := saved.(state.Map)
		if x := m.Get(p.key); !isTable(x) {
			p.view.update(state.Map{})
		} else if was, _ := old.(state.Map); !state.Equal(was.Get(p.key), x) {
			p.view.update(x)
		}
	}
	for i, given := range read {
		j := -1
		if given != nil {
			j = successor(old, i, saved)
		}
		if j < 0 {
			continue
		}
		_, was := entryAt(old, i)
		if _, x := entryAt(saved, j); !state.Equal(was, x) {
			if !isTable(was) || !isTable(x) {
				continue
			}
			asView(given).update(x)
		}
		if v.read == nil {
			v.read = make([]lua.LValue, entryCount(saved))
		}
		v.read[j] = given
	}
}

// successor returns the position in saved of old's entry at i, or -1.
func successor(old state.Value, i int, saved state.Value) int {
	key, was := entryAt(old, i)
	switch saved := saved.(type) {
	case state.Map:
		if _, wasMap := old.(state.Map); wasMap && i < len(saved) && saved[i].Key == key {
			return i
		} else if wasMap {
			return saved.IndexExactly(key)
		}
	case state.List:
		if _, wasList := old.(state.List); wasList && i < len(saved) && (len(saved) == entryCount(old) || state.Equal(was, saved[i])) {
			return i
		}
	}
	return -1
}
