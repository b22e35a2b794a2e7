package vm

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func baseLibrary() []entry {
	return []entry{
		{"assert", baseAssert},
		{"error", baseError},
		{"getmetatable", baseGetmetatable},
		{"ipairs", iterator(ipairsStep, lua.LNumber(0))},
		{"next", baseNext},
		{"pairs", iterator(baseNext, lua.LNil)},
		{"pcall", basePcall},
		{"print", basePrint},
		{"rawequal", baseRawequal},
		{"rawget", baseRawget},
		{"rawset", baseRawset},
		{"select", baseSelect},
		{"setmetatable", baseSetmetatable},
		{"tonumber", baseTonumber},
		{"tostring", baseTostring},
		{"type", baseType},
		{"unpack", baseUnpack},
	}
}

// iterator returns a function like pairs.
func iterator(step lua.LGFunction, start lua.LValue) lua.LGFunction {
	stepper := goFunction(step)
	return func(L *lua.LState) int {
		t := L.Get(1)
		if liveViewOf(t) == nil {
			t, _ = checkTable(L, 1) // so that a loop reads any other View only once
		}
		L.Push(stepper)
		L.Push(t)
		L.Push(start)
		return 3
	}
}

func ipairsStep(L *lua.LState) int {
	i, value := L.CheckInt(2)+1, lua.LValue(nil)
	if live := liveViewOf(L.Get(1)); live != nil {
		value = live.Item(i)
	} else {
		value = L.CheckTable(1).RawGetInt(i)
	}
	if value == lua.LNil {
		return 0
	}
	pushNumber(L, i)
	L.Push(value)
	return 2
}

func baseNext(L *lua.LState) int {
	key, value := L.Get(2), lua.LValue(nil)
	if live := liveViewOf(L.Get(1)); live != nil {
		key, value = live.Next(key)
	} else {
		t, _ := checkTable(L, 1)
		key, value = next(t, key)
	}
	L.Push(key)
	if key == lua.LNil {
		return 1
	}
	L.Push(value)
	return 2
}

func next(t *lua.LTable, key lua.LValue) (_, _ lua.LValue) {
	// Next loses its place at an index that table.remove has cut off.
	if n, ok := key.(lua.LNumber); ok && 1 <= n && n <= maxList+1 && n == lua.LNumber(int(n)) && t.RawGetInt(int(n)) == lua.LNil {
		if length := t.Len(); length == 0 {
			key = lua.LNil
		} else if int(n) > length {
			key = lua.LNumber(length)
		}
	}
	return t.Next(key)
}

func basePrint(L *lua.LState) int {
	const stepsPerLine = 100 // so that an endless loop cannot print millions
	var line []byte
	for i := 1; i <= L.GetTop(); i++ {
		if i > 1 {
			line = append(line, '\t')
		}
		line = appendText(L, line, lua.LString(ToString(L, L.Get(i))))
	}
	v := of(L)
	v.Charge(stepsPerLine + len(line))
	v.host.Print(string(line))
	return 0
}

// baseGetmetatable shows only the metatables of tables. The others are shared.
func baseGetmetatable(L *lua.LState) int {
	if t, ok := L.CheckAny(1).(*lua.LTable); ok && ViewOf(t) == nil {
		L.Push(L.GetMetatable(t))
	} else {
		L.Push(lua.LNil)
	}
	return 1
}

func baseSetmetatable(L *lua.LState) int {
	if ViewOf(L.Get(1)) != nil {
		fail(L, "a table that is part of the game's state cannot have a metatable; peril.copy gives one that can")
	}
	t := L.CheckTable(1)
	L.CheckAny(2)
	L.CheckTypes(2, lua.LTNil, lua.LTTable)
	if L.GetMetaField(t, "__metatable") != lua.LNil {
		fail(L, "cannot change a protected metatable")
	}
	t.Metatable = L.Get(2)
	L.Push(t)
	return 1
}

func baseRawequal(L *lua.LState) int {
	L.Push(lua.LBool(L.CheckAny(1) == L.CheckAny(2)))
	return 1
}

func baseRawget(L *lua.LState) int {
	t, _ := checkTable(L, 1)
	L.Push(t.RawGet(L.CheckAny(2)))
	return 1
}

func baseRawset(L *lua.LState) int {
	if ViewOf(L.Get(1)) != nil {
		L.SetTable(L.Get(1), L.CheckAny(2), L.CheckAny(3))
	} else {
		L.RawSet(L.CheckTable(1), L.CheckAny(2), L.CheckAny(3))
	}
	L.SetTop(1)
	return 1
}

func baseSelect(L *lua.LState) int {
	count := L.GetTop() - 1
	if L.Get(1) == lua.LString("#") {
		return pushNumber(L, count)
	}
	n := CheckInt(L, 1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		L.ArgError(1, "index out of range")
	}
	return max(count-n+1, 0)
}

func baseTonumber(L *lua.LState) int {
	base := optInt(L, 2, 10)
	if s, ok := L.CheckAny(1).(lua.LString); ok {
		chargeString(L, len(s))
	}
	if base == 10 {
		if f, ok := toNumber(L.Get(1)); ok {
			return pushNumber(L, f)
		}
	} else {
		if base < 2 || base > 36 {
			L.ArgError(2, "base out of range")
		}
		digits := strings.ToLower(strings.Trim(checkString(L, 1), spaces))
		if base == 16 {
			digits = strings.TrimPrefix(digits, "0x")
		}
		if n, err := strconv.ParseInt(digits, base, 64); err == nil {
			return pushNumber(L, float64(n))
		}
	}
	L.Push(lua.LNil)
	return 1
}

func baseTostring(L *lua.LState) int {
	L.Push(lua.LString(ToString(L, L.CheckAny(1))))
	return 1
}

// baseType spells its answers out because a constant needs no allocation.
func baseType(L *lua.LState) int {
	switch name := typeName(L.CheckAny(1)); name {
	case "table":
		L.Push(lua.LString("table"))
	case "string":
		L.Push(lua.LString("string"))
	case "number":
		L.Push(lua.LString("number"))
	default:
		L.Push(lua.LString(name))
	}
	return 1
}

func baseUnpack(L *lua.LState) int {
	t, _ := checkTable(L, 1)
	first, last := optInt(L, 2, 1), optInt(L, 3, t.Len())
	count := max(last-first+1, 0)
	chargeValues(L, count)
	for i := first; i <= last; i++ {
		L.Push(item(t, i))
	}
	return count
}

// chargeValues pays for count results, if a call may have that many.
func chargeValues(L *lua.LState, count int) {
	if count > maxValues {
		fail(L, "too many results (the limit is %d)", maxValues)
	}
	of(L).Charge(count)
}
