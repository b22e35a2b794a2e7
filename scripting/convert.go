package scripting

import (
	"fmt"
	"iter"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/dice"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/scripting/internal/vm"
)

// unwrap returns the Go value behind userdata.
func unwrap[T any](v lua.LValue) (value T, ok bool) {
	switch v := v.(type) {
	case *lua.LUserData:
		value, ok = v.Value.(T)
	case *lua.LTable:
		if v.Metatable != lua.LNil {
			value, ok = vm.ViewOf(v).(T)
		}
	}
	return value, ok
}

func wrap[T any](value T, meta *lua.LTable) *lua.LUserData {
	return &lua.LUserData{Value: value, Metatable: meta}
}

// contents returns t or, if t has been saved and so stands for a view, what that holds.
func contents(t *lua.LTable) *lua.LTable {
	if view := vm.ViewOf(t); view != nil {
		return view.Table()
	}
	return t
}

// entries yields a table's entries: its list part, then the rest as written.
func entries(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(lua.LValue, lua.LValue) bool) {
		t := contents(t)
		for k, v := t.Next(lua.LNil); k != lua.LNil && yield(k, v); {
			k, v = t.Next(k)
		}
	}
}

// items yields the list part of a table.
func items(t *lua.LTable) iter.Seq[lua.LValue] {
	return func(yield func(lua.LValue) bool) {
		t := contents(t)
		for i := 1; t.RawGetInt(i) != lua.LNil && yield(t.RawGetInt(i)); i++ {
		}
	}
}

// asTable returns a table, or what a view of one holds now.
func (rt *runtime) asTable(v lua.LValue) (*lua.LTable, bool) {
	if view := vm.ViewOf(v); view != nil {
		return view.Table(), true
	}
	t, ok := v.(*lua.LTable)
	return t, ok
}

// arguments reads what Lua passed to a Go function. Each method takes an argument's
// position, and raises a Lua error if something else is there.
type arguments struct {
	rt *runtime
	L  *lua.LState
}

func (rt *runtime) args(L *lua.LState) arguments { return arguments{rt, L} }

// table returns argument n, which is a table or a view of one.
func (a arguments) table(n int) *lua.LTable {
	t, ok := a.rt.asTable(a.L.Get(n))
	if !ok {
		a.L.ArgError(n, "a table expected, got "+describe(a.L.Get(n)))
	}
	a.rt.vm.Charge(t.Len())
	return t
}

// optionalTable returns argument n, or a new table if there is none.
func (a arguments) optionalTable(n int) *lua.LTable {
	if a.L.Get(n) == lua.LNil {
		return a.L.CreateTable(0, 0)
	}
	if e, ok := unwrap[*eventHandle](a.L.Get(n)); ok {
		return e.table
	}
	return contents(a.L.CheckTable(n))
}

// texts returns the text of each item in argument n.
func (a arguments) texts(n int) (texts []string) {
	for item := range items(a.table(n)) {
		texts = append(texts, vm.ToString(a.L, item))
		a.rt.vm.Charge(len(texts[len(texts)-1]) / 4)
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
	case state.Text:
		return rt.lexicon.word(string(v)).lua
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
