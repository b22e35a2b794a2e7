package scripting

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/state"
	"peril/engine/words"
)

// maxEntries bounds the size of a saved table, with the tables inside it.
const maxEntries = 100_000

func errTooLarge() error {
	return errors.New("a table of more than 100,000 entries cannot be saved; one that is stored in two places counts twice")
}

func errTooDeep() error {
	return fmt.Errorf("a table that holds itself, or is nested more than %d deep, cannot be saved", engine.MaxNesting)
}

func errMixedTable() error {
	return errors.New("to be saved, a table must be a list with no gaps or have only text for keys")
}

// value returns v as the game keeps it, and raises if it cannot be saved.
func (rt *runtime) value(v lua.LValue) state.Value {
	switch v := v.(type) { // the commonest cases
	case lua.LBool:
		return state.Bool(v)
	case lua.LNumber:
		if n := int8(v); lua.LNumber(n) == v {
			return state.Int(n)
		}
	}
	value, err := rt.tryValue(v)
	rt.check(err)
	return value
}

func (rt *runtime) tryValue(v lua.LValue) (state.Value, error) {
	c := converter{rt: rt}
	return c.convert(v, 0)
}

// incoming is like value, for what is to be stored in v.
func (v *view) incoming(value lua.LValue) state.Value {
	c := converter{rt: v.rt, into: v}
	x, err := c.convert(value, 0)
	v.rt.check(err)
	return x
}

// A converter makes one saved value of a Lua value.
type converter struct {
	rt      *runtime
	into    *view // the table that will hold it, if any
	entries int   // so far
}

func (c *converter) convert(v lua.LValue, depth int) (state.Value, error) {
	switch v := v.(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool:
		return state.Bool(v), nil
	case lua.LString:
		c.rt.vm.Charge(len(v) / 16)
		return c.rt.lexicon.word(string(v)).saved, nil
	case lua.LNumber:
		if n, ok := state.Number(float64(v)); ok {
			return n, nil
		}
		return nil, fmt.Errorf("the number %v cannot be saved; look for a division by zero", float64(v))
	}
	if view := asView(v); view != nil {
		size := state.Size(view.saved, maxEntries+1)
		c.rt.vm.Charge(size / itemsPerStep)
		if c.entries += size; c.entries > maxEntries {
			return nil, errTooLarge()
		} else if depth+nesting(view.saved) > engine.MaxNesting || c.into != nil && c.into.isWithin(view) {
			return nil, errTooDeep()
		}
		return view.saved, nil
	}
	switch v := v.(type) {
	case *lua.LTable:
		return c.table(v, depth)
	case *lua.LUserData:
		switch u := v.Value.(type) {
		case dice.Pool:
			return state.Dice{Pool: u}, nil
		case *eventHandle:
			return c.table(u.table, depth)
		case *state.Entity:
			return c.rt.live(u).ID, nil
		}
	}
	return nil, fmt.Errorf("%s cannot be saved; keep numbers, text, booleans, dice, entities or tables of them", describe(v))
}

func (c *converter) table(t *lua.LTable, depth int) (state.Value, error) {
	if depth >= engine.MaxNesting {
		return nil, errTooDeep()
	}
	var list state.List
	m := state.Map{}
	for k, v := range entries(t) {
		c.rt.vm.Charge(10)
		if c.entries++; c.entries > maxEntries {
			return nil, errTooLarge()
		}
		value, err := c.convert(v, depth+1)
		if err != nil {
			return nil, err
		}
		switch key, isText := k.(lua.LString); {
		case isText && list == nil:
			m = append(m, state.Pair{Key: words.Clean(string(key)), Value: value})
		case k == lua.LNumber(len(list)+1):
			list = append(list, value)
		default:
			return nil, errMixedTable()
		}
	}
	if list != nil {
		return list, nil
	}
	return m, nil
}

// nesting returns how many tables deep v goes.
func nesting(v state.Value) int {
	if !isTable(v) {
		return 0
	}
	deepest := 0
	for i := range entryCount(v) {
		_, inner := entryAt(v, i)
		deepest = max(deepest, nesting(inner))
	}
	return deepest + 1
}

// checkFits refuses to put x so many keys deep in a table, if that would make it
// too deep or too large. A small x is not worth counting the table for.
func (rt *runtime) checkFits(table state.Value, depth int, x state.Value) error {
	const small = 100
	if depth == 0 || !isTable(x) {
		return nil
	}
	if depth+nesting(x) > engine.MaxNesting {
		return errTooDeep()
	}
	if state.Size(x, small) == small {
		size := state.Size(table, maxEntries+1)
		if rt.vm.Charge(size / itemsPerStep); size > maxEntries {
			return errTooLarge()
		}
	}
	return nil
}
