package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

func tableLibrary() []entry {
	return []entry{
		{"concat", tableConcat},
		{"getn", tableGetn},
		{"insert", tableInsert},
		{"maxn", tableMaxn},
		{"remove", tableRemove},
		{"sort", tableSort},
		{"unpack", baseUnpack},
	}
}

const itemsPerStep = 16 // the price of moving items along a list

// item returns t[i] for any i. RawGetInt looks only in the list part.
func item(t *lua.LTable, i int) lua.LValue {
	if 1 <= i && i < lua.MaxArrayIndex {
		return t.RawGetInt(i)
	}
	return t.RawGetH(lua.LNumber(i))
}

func store(view View, t *lua.LTable) {
	if view != nil {
		view.Store(t)
	}
}

func tableConcat(L *lua.LState) int {
	t, _ := checkTable(L, 1)
	separator := ""
	if L.Get(2) != lua.LNil {
		separator = checkString(L, 2)
	}
	first, last := optInt(L, 3, 1), optInt(L, 4, t.Len())
	buf := make([]byte, 0, 128)
	for i := first; i <= last; i++ {
		value := item(t, i)
		if !lua.LVCanConvToString(value) {
			fail(L, "table.concat joins only strings and numbers, but item %d is %s", i, withArticle(typeName(value)))
		}
		if buf = appendText(L, buf, value); i < last {
			buf = append(buf, separator...)
		}
		checkSize(L, len(buf))
	}
	of(L).Charge(max(last-first, 0))
	return pushString(L, string(buf))
}

func tableGetn(L *lua.LState) int {
	t, _ := checkTable(L, 1)
	return pushNumber(L, t.Len())
}

func tableInsert(L *lua.LState) int {
	if live := liveViewOf(L.Get(1)); live != nil && L.GetTop() == 2 {
		live.Insert(live.Len()+1, L.Get(2))
		return 0
	} else if live != nil && L.GetTop() == 3 {
		if at := CheckInt(L, 2); 1 <= at && at <= live.Len()+1 {
			live.Insert(at, L.Get(3))
			return 0
		}
	}
	t, view := checkTable(L, 1)
	end := t.Len() + 1
	checkLength(L, end)
	switch L.GetTop() {
	case 2:
		t.RawSetInt(end, L.Get(2))
	case 3:
		at := CheckInt(L, 2)
		if at < 1 {
			L.ArgError(2, fmt.Sprintf("position %d is before the start of the list", at))
		}
		if at < end {
			of(L).Charge((end - at) / itemsPerStep)
			t.Insert(at, L.Get(3))
		} else {
			t.RawSetInt(at, L.Get(3))
		}
	default:
		fail(L, "table.insert takes a list and a value, or a list, a position and a value")
	}
	store(view, t)
	return 0
}

func tableMaxn(L *lua.LState) int {
	t, _ := checkTable(L, 1)
	most, count := 0.0, 0
	t.ForEach(func(key, _ lua.LValue) {
		if n, ok := key.(lua.LNumber); ok {
			most = max(most, float64(n))
		}
		count++
	})
	of(L).Charge(count)
	return pushNumber(L, most)
}

func tableRemove(L *lua.LState) int {
	if live := liveViewOf(L.Get(1)); live != nil {
		at := optInt(L, 2, live.Len())
		if at < 1 || at > live.Len() {
			return 0
		}
		L.Push(live.Remove(at))
		return 1
	}
	t, view := checkTable(L, 1)
	length := t.Len()
	at := optInt(L, 2, length)
	if at < 1 || at > length {
		return 0
	}
	of(L).Charge((length - at) / itemsPerStep)
	L.Push(t.Remove(at))
	store(view, t)
	return 1
}

// tableSort is stable, so that items which tie keep their order on every run.
func tableSort(L *lua.LState) int {
	t, view := checkTable(L, 1)
	v, order := of(L), L.OptFunction(2, nil)
	items := make([]lua.LValue, t.Len())
	for i := range items {
		items[i] = t.RawGetInt(i + 1)
	}
	mergeSort(items, make([]lua.LValue, len(items)/2), func(a, b lua.LValue) bool {
		v.Charge(1)
		if order == nil {
			return L.LessThan(a, b)
		}
		return lua.LVAsBool(callFor1(L, order, a, b))
	})
	for i, value := range items {
		t.RawSetInt(i+1, value)
	}
	store(view, t)
	return 0
}

// mergeSort is our own so that, even when less contradicts itself or rolls
// dice, the outcome cannot change with the version of Go.
func mergeSort(items, spare []lua.LValue, less func(a, b lua.LValue) bool) {
	if len(items) < 2 {
		return
	}
	half := len(items) / 2
	mergeSort(items[:half], spare, less)
	mergeSort(items[half:], spare, less)
	left, right := spare[:copy(spare, items[:half])], items[half:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && less(right[0], left[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}
