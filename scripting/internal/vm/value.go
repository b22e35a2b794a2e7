package vm

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func typeName(v lua.LValue) string {
	if ViewOf(v) != nil {
		return "table"
	}
	return v.Type().String()
}

// CheckInt returns argument n, which must be a whole number, or a string that
// spells one. It refuses fractions, and numbers too large to be exact.
func CheckInt(L *lua.LState, n int) int {
	const largest = min(1<<53, math.MaxInt)
	if f, ok := L.Get(n).(lua.LNumber); ok && f == lua.LNumber(int32(f)) {
		return int(f)
	}
	f := checkNumber(L, n)
	if f != math.Trunc(f) {
		L.ArgError(n, "whole number expected, got "+formatNumber(f))
	}
	if math.Abs(f) > largest {
		L.ArgError(n, formatNumber(f)+" is too large")
	}
	return int(f)
}

func optInt(L *lua.LState, n, fallback int) int {
	if L.Get(n) == lua.LNil {
		return fallback
	}
	return CheckInt(L, n)
}

func checkNumber(L *lua.LState, n int) float64 {
	f, ok := toNumber(L.Get(n))
	if !ok {
		L.TypeError(n, lua.LTNumber)
	}
	return f
}

func checkString(L *lua.LState, n int) string {
	switch v := L.Get(n).(type) {
	case lua.LString:
		return string(v)
	case lua.LNumber:
		return formatNumber(float64(v))
	}
	L.TypeError(n, lua.LTString)
	return ""
}

// counts are small whole numbers, ready boxed. They are only ever read.
var counts = func() (boxed [256]lua.LValue) {
	for i := range boxed {
		boxed[i] = lua.LNumber(i)
	}
	return boxed
}()

// pushNumber returns n to Lua, without allocating if it is a small count.
func pushNumber[N int | float64](L *lua.LState, n N) int {
	if i := int(n); 0 < i && i < len(counts) && N(i) == n {
		L.Push(counts[i])
	} else {
		L.Push(lua.LNumber(n))
	}
	return 1
}

// ToString returns v as tostring does. It honours __tostring, writes numbers as
// Lua 5.1 does. In place of addresses, which would differ from run to run, it
// numbers tables and functions in the order that it meets them.
func ToString(L *lua.LState, v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString:
		return string(v)
	case lua.LNumber:
		return formatNumber(float64(v))
	case lua.LBool:
		return v.String()
	}
	method := L.GetMetaField(v, "__tostring")
	if method == lua.LNil {
		return of(L).identify(v)
	}
	text := callFor1(L, method, v)
	if !lua.LVCanConvToString(text) {
		fail(L, "__tostring must return a string, not %s", withArticle(typeName(text)))
	}
	return ToString(L, text)
}

func (v *VM) identify(value lua.LValue) string {
	if value == lua.LNil {
		return "nil"
	}
	if v.numbered == nil {
		v.numbered = map[lua.LValue]int{}
		v.AtRest(func() { v.numbered = nil })
	}
	if v.numbered[value] == 0 {
		v.numbered[value] = len(v.numbered) + 1
	}
	return fmt.Sprintf("%s: 0x%08x", typeName(value), v.numbered[value])
}

func formatNumber(f float64) string { return string(appendNumber(make([]byte, 0, 24), f)) }

// appendNumber appends f as C's %.14g does, except that zero and NaN have no sign.
func appendNumber(buf []byte, f float64) []byte {
	switch {
	case math.Abs(f) < 1e14 && f == math.Trunc(f):
		return strconv.AppendInt(buf, int64(f), 10)
	case math.IsNaN(f):
		return append(buf, "nan"...)
	case math.IsInf(f, 1):
		return append(buf, "inf"...)
	case math.IsInf(f, -1):
		return append(buf, "-inf"...)
	}
	return strconv.AppendFloat(buf, f, 'g', 14, 64)
}

func toNumber(v lua.LValue) (float64, bool) {
	switch v := v.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return parseNumber(string(v))
	}
	return 0, false
}

const spaces = " \t\n\v\f\r"

// parseNumber reads a decimal or hexadecimal numeral. Unlike C it does not
// take the words "inf" and "nan", which are more often somebody's name.
func parseNumber(s string) (float64, bool) {
	s = strings.Trim(s, spaces)
	digits := strings.TrimLeft(s, "+-")
	if digits == "" || !isDigit(digits[0]) && digits[0] != '.' || strings.Contains(s, "_") {
		return 0, false
	}
	if len(digits) > 1 && digits[1]|0x20 == 'x' && !strings.ContainsAny(s, "pP") {
		s += "p0"
	}
	f, err := strconv.ParseFloat(s, 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}
