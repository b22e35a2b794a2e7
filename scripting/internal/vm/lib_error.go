package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

func baseAssert(L *lua.LState) int {
	if lua.LVIsFalse(L.CheckAny(1)) {
		if L.Get(2) == lua.LNil {
			fail(L, "assertion failed!")
		}
		raiseValue(L, L.Get(2), 1)
	}
	return L.GetTop()
}

func baseError(L *lua.LState) int {
	raiseValue(L, L.Get(1), optInt(L, 2, 1))
	return 0
}

// raiseValue raises value, and blames the caller that is level calls out.
func raiseValue(L *lua.LState, value lua.LValue, level int) {
	v := of(L)
	if v.caught != nil && value == v.caught.luaValue() && (v.caught.value == nil || level == 0) {
		panic(v.caught) // raised again, it keeps its place and its cause
	}
	if !lua.LVCanConvToString(value) {
		e := v.errorOfValue(value)
		if L.GetMetaField(value, "__tostring") != lua.LNil {
			e.Msg = ToString(L, value)
		}
		panic(e)
	}
	e := v.errorHere(ToString(L, value))
	e.value = value
	for c := range v.calls() {
		if level == 0 && !c.fn.IsG {
			v.place(e, c)
			e.value = nil
		}
		if level--; level < 0 {
			break
		}
	}
	panic(e)
}

func basePcall(L *lua.LState) int {
	L.CheckAny(1)
	v := of(L)
	var rollback func()
	if v.host.Begin != nil {
		rollback = v.host.Begin()
	}
	outer, undos := v.catching, len(v.undos)
	v.pcalls++
	v.catching = v.pcalls
	defer func() {
		if v.catching = outer; outer == 0 {
			v.undos = nil
		}
	}()
	var results []lua.LValue
	err := v.protect(func() error {
		inner, n := v.State(), L.GetTop()
		for i := 1; i <= n; i++ {
			inner.Push(L.Get(i))
		}
		inner.Call(n-1, lua.MultRet)
		results = make([]lua.LValue, inner.GetTop())
		for i := range results {
			results[i] = inner.Get(i + 1)
		}
		return nil
	})
	if err != nil {
		if v.fatal != nil {
			v.Abort(v.fatal)
		}
		const stepsPerError = 200 // unwinding is slow
		v.Charge(stepsPerError)
		if rollback != nil {
			rollback()
		}
		v.catching = 0 // undoing needs no undos
		for _, undo := range slices.Backward(v.undos[undos:]) {
			undo()
		}
		v.undos, v.caught = v.undos[:undos], err
		results = []lua.LValue{err.luaValue()}
	}
	L.Push(lua.LBool(err == nil))
	for _, result := range results {
		L.Push(result)
	}
	return 1 + len(results)
}
