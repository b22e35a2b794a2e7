package vm

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"
)

func mathLibrary() []entry {
	return []entry{
		{"abs", unary(math.Abs)},
		{"acos", unary(math.Acos)},
		{"asin", unary(math.Asin)},
		{"atan", unary(math.Atan)},
		{"atan2", binary(math.Atan2)},
		{"ceil", unary(math.Ceil)},
		{"cos", unary(math.Cos)},
		{"cosh", unary(math.Cosh)},
		{"deg", unary(func(x float64) float64 { return x / (math.Pi / 180) })},
		{"exp", unary(math.Exp)},
		{"floor", unary(math.Floor)},
		{"fmod", binary(math.Mod)},
		{"frexp", mathFrexp},
		{"ldexp", mathLdexp},
		{"log", mathLog},
		{"log10", unary(log10)},
		{"max", mathMax},
		{"min", mathMin},
		{"modf", mathModf},
		{"pow", binary(math.Pow)},
		{"rad", unary(func(x float64) float64 { return x * (math.Pi / 180) })},
		{"random", mathRandom},
		{"sin", unary(math.Sin)},
		{"sinh", unary(math.Sinh)},
		{"sqrt", unary(math.Sqrt)},
		{"tan", unary(math.Tan)},
		{"tanh", unary(math.Tanh)},
	}
}

func unary(f func(float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return pushNumber(L, f(checkNumber(L, 1))) }
}

func binary(f func(x, y float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return pushNumber(L, f(checkNumber(L, 1), checkNumber(L, 2))) }
}

// log10 is exact at powers of ten, where math.Log10 may fall just short.
func log10(x float64) float64 {
	log := math.Log10(x)
	if whole := math.Round(log); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return log
}

// mathLog takes the base that later versions of Lua do, rather than ignore it.
func mathLog(L *lua.LState) int {
	x := checkNumber(L, 1)
	if L.Get(2) == lua.LNil {
		return pushNumber(L, math.Log(x))
	}
	switch base := checkNumber(L, 2); base {
	case 2:
		return pushNumber(L, math.Log2(x))
	case 10:
		return pushNumber(L, log10(x))
	default:
		return pushNumber(L, math.Log(x)/math.Log(base))
	}
}

func mathFrexp(L *lua.LState) int {
	fraction, exponent := math.Frexp(checkNumber(L, 1))
	return pushNumber(L, fraction) + pushNumber(L, exponent)
}

func mathLdexp(L *lua.LState) int {
	return pushNumber(L, math.Ldexp(checkNumber(L, 1), CheckInt(L, 2)))
}

func mathModf(L *lua.LState) int {
	whole, fraction := math.Modf(checkNumber(L, 1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return pushNumber(L, whole) + pushNumber(L, fraction)
}

func mathMax(L *lua.LState) int {
	most := checkNumber(L, 1)
	for i := 2; i <= L.GetTop(); i++ {
		if n := checkNumber(L, i); n > most {
			most = n
		}
	}
	return pushNumber(L, most)
}

func mathMin(L *lua.LState) int {
	least := checkNumber(L, 1)
	for i := 2; i <= L.GetTop(); i++ {
		if n := checkNumber(L, i); n < least {
			least = n
		}
	}
	return pushNumber(L, least)
}

func mathRandom(L *lua.LState) int {
	random := of(L).host.Random
	low, high := 1, 0
	switch L.GetTop() {
	case 0:
		const fractions = 1 << 53
		return pushNumber(L, float64(random(fractions))/fractions)
	case 1:
		high = CheckInt(L, 1)
	case 2:
		low, high = CheckInt(L, 1), CheckInt(L, 2)
	default:
		fail(L, "math.random takes at most two numbers")
	}
	if low > high {
		L.ArgError(L.GetTop(), fmt.Sprintf("there are no numbers from %d to %d", low, high))
	}
	return pushNumber(L, low+int(random(uint64(high-low)+1)))
}
