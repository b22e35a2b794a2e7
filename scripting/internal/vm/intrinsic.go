package vm

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// Rewritten code calls these strings, and patch puts functions in their place.
const (
	concatName  = "\x00intrinsic concat"
	equalName   = "\x00intrinsic equal"
	notDiceName = "\x00intrinsic not dice"
	numberName  = "\x00intrinsic number"
	extendName  = "\x00intrinsic extend"
	lengthName  = "\x00intrinsic length"
	passName    = "\x00intrinsic pass"
)

func intrinsic(name string) lua.LGFunction {
	switch name {
	case concatName:
		return concat
	case equalName:
		return equal
	case notDiceName:
		return notDice
	case numberName:
		return asNumber
	case extendName:
		return extend
	case lengthName:
		return length
	case passName:
		return (*lua.LState).GetTop // returns its arguments
	}
	return nil
}

// extend(t, i, ...) stores the values in t from index i on, and returns t.
func extend(L *lua.LState) int {
	t, first := L.CheckTable(1), L.CheckInt(2)
	for i := 3; i <= L.GetTop(); i++ {
		t.RawSetInt(first+i-3, L.Get(i))
	}
	L.Push(t)
	return 1
}

// length(#t) returns its argument, unless that is too long for a list.
func length(L *lua.LState) int {
	if n, ok := L.Get(1).(lua.LNumber); ok {
		checkLength(L, int(n))
	}
	return 1
}

// asNumber(x) returns the number that x spells if it is such text, or else x.
func asNumber(L *lua.LState) int {
	if text, ok := L.Get(1).(lua.LString); ok {
		if n, ok := parseNumber(string(text)); ok {
			return pushNumber(L, n)
		}
	}
	return 1
}

// concat joins its arguments as .. does, from the right.
func concat(L *lua.LState) int {
	for last := L.GetTop(); last > 1; last = L.GetTop() {
		first := last + 1
		for first > 1 && lua.LVCanConvToString(L.Get(first-1)) {
			first--
		}
		var joined lua.LValue
		if first < last {
			joined = joinText(L, first, last)
		} else {
			first = last - 1
			joined = joinByMetamethod(L, first)
		}
		L.SetTop(first)
		L.Replace(first, joined)
	}
	return 1
}

func joinText(L *lua.LState, first, last int) lua.LValue {
	buf := make([]byte, 0, 128)
	for i := first; i <= last; i++ {
		buf = appendText(L, buf, L.Get(i))
	}
	chargeString(L, len(buf))
	return lua.LString(buf)
}

// appendText appends a string or a number, if the result is not too long.
func appendText(L *lua.LState, buf []byte, v lua.LValue) []byte {
	if n, ok := v.(lua.LNumber); ok {
		return appendNumber(buf, float64(n))
	}
	s := v.(lua.LString)
	checkSize(L, len(buf)+len(s))
	return append(buf, s...)
}

// joinByMetamethod joins arguments i and i+1, which are not both text.
func joinByMetamethod(L *lua.LState, i int) lua.LValue {
	a, b := L.Get(i), L.Get(i+1)
	for _, operand := range []lua.LValue{a, b} {
		if method := L.GetMetaField(operand, "__concat"); method != lua.LNil {
			return callFor1(L, method, a, b)
		}
	}
	if lua.LVCanConvToString(a) {
		i++
	}
	fail(L, "attempt to concatenate %s", of(L).running().describe(i-1, typeName(L.Get(i))))
	return nil
}

// callFor1 calls fn and returns its first result.
func callFor1(L *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	L.Push(fn)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

// stringArithmetic returns the metamethods that do sums on strings. Left to
// itself, gopher-lua reads "010" as octal.
func stringArithmetic() []entry {
	operator := func(event string, op func(a, b float64) float64) entry {
		return entry{event, func(L *lua.LState) int {
			a, aOK := toNumber(L.Get(1))
			b, bOK := toNumber(L.Get(2))
			if aOK && (bOK || event == "__unm") {
				return pushNumber(L, op(a, b))
			}
			if method := L.GetMetaField(L.Get(2), event); method != lua.LNil && L.Get(2).Type() != lua.LTString {
				L.Push(callFor1(L, method, L.Get(1), L.Get(2)))
				return 1
			}
			bad, hint := 0, ""
			if aOK {
				bad = 1
			}
			if event == "__add" && L.Get(bad+1).Type() == lua.LTString {
				hint = "; to join strings, use .."
			}
			panic(of(L).errorHere(fmt.Sprint(arithmeticOn, of(L).running().describe(bad, typeName(L.Get(bad+1))), hint)))
		}}
	}
	return []entry{
		operator("__add", func(a, b float64) float64 { return a + b }),
		operator("__div", func(a, b float64) float64 { return a / b }),
		operator("__mod", func(a, b float64) float64 { return a - math.Floor(a/b)*b }),
		operator("__mul", func(a, b float64) float64 { return a * b }),
		operator("__pow", math.Pow),
		operator("__sub", func(a, b float64) float64 { return a - b }),
		operator("__unm", func(a, _ float64) float64 { return -a }),
	}
}
