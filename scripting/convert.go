package scripting

import (
	"errors"
	"fmt"
	"iter"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

// unwrap returns the Go value behind userdata.
func unwrap[T any](v lua.LValue) (value T, ok bool) {
	if u, isUserData := v.(*lua.LUserData); isUserData {
		value, ok = u.Value.(T)
	}
	return value, ok
}

func wrap[T any](value T, meta *lua.LTable) *lua.LUserData {
	return &lua.LUserData{Value: value, Metatable: meta}
}

// entries yields a table's entries: its list part, then the rest as written.
func entries(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(lua.LValue, lua.LValue) bool) {
		for k, v := t.Next(lua.LNil); k != lua.LNil && yield(k, v); {
			k, v = t.Next(k)
		}
	}
}

// items yields the list part of a table.
func items(t *lua.LTable) iter.Seq[lua.LValue] {
	return func(yield func(lua.LValue) bool) {
		for i := 1; t.RawGetInt(i) != lua.LNil && yield(t.RawGetInt(i)); i++ {
		}
	}
}

// asTable returns a table, or what a view of one holds now.
func (rt *runtime) asTable(v lua.LValue) (*lua.LTable, bool) {
	if view, ok := unwrap[vm.View](v); ok {
		return view.Table(), true
	}
	t, ok := v.(*lua.LTable)
	return t, ok
}

// checkTable returns argument n, which is a table or a view of one.
func (rt *runtime) checkTable(L *lua.LState, n int) *lua.LTable {
	t, ok := rt.asTable(L.Get(n))
	if !ok {
		L.ArgError(n, "a table expected, got "+describe(L.Get(n)))
	}
	rt.vm.Charge(t.Len())
	return t
}

// optTable returns argument n, or a new table if there is none.
func (rt *runtime) optTable(L *lua.LState, n int) *lua.LTable {
	if L.Get(n) == lua.LNil {
		return L.CreateTable(0, 0)
	}
	if e, ok := unwrap[*eventHandle](L.Get(n)); ok {
		return e.table
	}
	return L.CheckTable(n)
}

// checkTexts returns the text of each item in argument n.
func (rt *runtime) checkTexts(L *lua.LState, n int) (texts []string) {
	for item := range items(rt.checkTable(L, n)) {
		texts = append(texts, vm.ToString(L, item))
		rt.vm.Charge(len(texts[len(texts)-1]) / 4)
	}
	return texts
}

func listOf[T any](L *lua.LState, all []T, convert func(T) lua.LValue) *lua.LTable {
	t := L.CreateTable(len(all), 0)
	for i, item := range all {
		t.RawSetInt(i+1, convert(item))
	}
	return t
}

// smallNumbers are made once, since making an LValue of a number allocates.
var smallNumbers = func() (all [64]lua.LValue) {
	for n := range all {
		all[n] = lua.LNumber(n)
	}
	return all
}()

func number(n int) lua.LValue {
	if 0 <= n && n < len(smallNumbers) {
		return smallNumbers[n]
	}
	return lua.LNumber(n)
}

func text(s string) lua.LValue { return lua.LString(s) }

// plain returns v for Lua, with its lists and maps as tables of their own.
func (rt *runtime) plain(v state.Value) lua.LValue {
	switch v := v.(type) {
	case nil:
		return lua.LNil
	case state.Int:
		return number(int(v))
	case state.Bool:
		return lua.LBool(v)
	case state.ID:
		return rt.entity(rt.run.Model.World.Entity(v))
	case state.Dice:
		return rt.dice(v.Pool)
	}
	return toLua(rt.vm.State(), v, rt.plain)
}

// data is like plain, but gives dice and entities as text.
func data(L *lua.LState, v state.Value, w *state.World) lua.LValue {
	return toLua(L, v, func(v state.Value) lua.LValue { return text(state.Format(v, w)) })
}

func toLua(L *lua.LState, v state.Value, handle func(state.Value) lua.LValue) lua.LValue {
	switch v := v.(type) {
	case nil:
		return lua.LNil
	case state.Int:
		return number(int(v))
	case state.Float:
		return lua.LNumber(v)
	case state.Bool:
		return lua.LBool(v)
	case state.Text:
		return lua.LString(v)
	case state.List:
		t := L.CreateTable(len(v), 0)
		for i, item := range v {
			t.RawSetInt(i+1, toLua(L, item, handle))
		}
		return t
	case state.Map:
		t := L.CreateTable(0, len(v))
		for _, p := range v {
			t.RawSetString(p.Key, toLua(L, p.Value, handle))
		}
		return t
	}
	return handle(v)
}

// value returns v as the game keeps it, and raises if it cannot be saved.
func (rt *runtime) value(v lua.LValue) state.Value {
	value, err := rt.valueAt(v, 0)
	rt.check(err)
	return value
}

func (rt *runtime) valueAt(v lua.LValue, depth int) (state.Value, error) {
	switch v := v.(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool:
		return state.Bool(v), nil
	case lua.LString:
		rt.vm.Charge(len(v) / 16)
		return state.Text(words.Clean(string(v))), nil
	case lua.LNumber:
		if n, ok := state.Number(float64(v)); ok {
			return n, nil
		}
		return nil, fmt.Errorf("the number %v cannot be saved; look for a division by zero", float64(v))
	case *lua.LTable:
		return rt.tableValue(v, depth)
	case *lua.LUserData:
		switch u := v.Value.(type) {
		case dice.Pool:
			return state.Dice{Pool: u}, nil
		case *state.Entity:
			return rt.live(u).ID, nil
		case *view:
			return u.value(), nil
		case *eventHandle:
			return rt.tableValue(u.table, depth)
		}
	}
	return nil, fmt.Errorf("%s cannot be saved; keep numbers, text, booleans, dice, entities or tables of them", describe(v))
}

func (rt *runtime) tableValue(t *lua.LTable, depth int) (state.Value, error) {
	if depth >= engine.MaxNesting {
		return nil, fmt.Errorf("a table that holds itself, or is nested more than %d deep, cannot be saved", engine.MaxNesting)
	}
	var list state.List
	m := state.Map{}
	for k, v := range entries(t) {
		rt.vm.Charge(10)
		value, err := rt.valueAt(v, depth+1)
		if err != nil {
			return nil, err
		}
		switch key, isText := k.(lua.LString); {
		case isText && list == nil:
			if value != nil {
				m = append(m, state.Pair{Key: words.Clean(string(key)), Value: value})
			}
		case k == lua.LNumber(len(list)+1) && value != nil:
			list = append(list, value)
		default:
			return nil, errors.New("to be saved, a table must be a list with no gaps or have only text for keys")
		}
	}
	if list != nil {
		return list, nil
	}
	return m, nil
}

// describe names the type of v for an error.
func describe(v lua.LValue) string {
	if u, ok := v.(*lua.LUserData); ok {
		switch u.Value.(type) {
		case dice.Pool:
			return "dice"
		case *state.Entity:
			return "an entity"
		case *hand:
			return "a hand"
		case handDie:
			return "a die in a hand (its .die is dice)"
		case rules.Slot:
			return "a trait"
		}
		return "a table"
	}
	if v == lua.LNil {
		return "nil"
	}
	return "a " + v.Type().String()
}

// sketch shows a value in a trace, running no Lua.
func sketch(v lua.LValue, depth int) string {
	switch v := v.(type) {
	case *lua.LTable:
		if depth == 0 {
			return "{…}"
		}
		var parts []string
		for k, item := range entries(v) {
			part := sketch(item, depth-1)
			if key, ok := k.(lua.LString); ok {
				part = string(key) + "=" + part
			}
			parts = append(parts, part)
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case *lua.LUserData:
		switch u := v.Value.(type) {
		case *state.Entity:
			return u.Name()
		case fmt.Stringer:
			return u.String()
		}
		return describe(v)
	case *lua.LFunction:
		return "function"
	}
	return v.String()
}
