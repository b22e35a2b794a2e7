package scripting

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/dice"
	"peril/engine/state"
	"peril/scripting/internal/vm"
)

func (rt *runtime) diceClass() class[dice.Pool] {
	edit := func(f func(dice.Ladder, dice.Pool, int) dice.Pool) func(dice.Pool, *lua.LState) int {
		return func(p dice.Pool, L *lua.LState) int {
			if i := rt.args(L).which(p); i >= 0 {
				p = f(rt.ladder(), p, i)
			}
			return push(L, rt.dice(p))
		}
	}
	const edits = "fun(self: peril.Dice, which?: peril.Which): peril.Dice"
	return class[dice.Pool]{"peril.Dice", "A pool of dice, largest first, or a single die. It never changes: its methods return new dice. " +
		"`#dice` counts them, `dice[i]` is one, `+` joins them, `==` compares them, and `<` compares single dice. Wherever dice are wanted, text such as `\"2d8 d6\"` will do.",
		[]member[dice.Pool]{
			{"sides", "integer", "The sides of a single die.", nil},
			{"highest", "fun(self: peril.Dice): peril.Dice?", "The largest die, or nil if there is none.",
				func(p dice.Pool, L *lua.LState) int { return push(L, rt.dieAt(p, 0)) }},
			{"lowest", "fun(self: peril.Dice): peril.Dice?", "The smallest die, or nil if there is none.",
				func(p dice.Pool, L *lua.LState) int { return push(L, rt.dieAt(p, p.Len()-1)) }},
			{"list", "fun(self: peril.Dice): peril.Dice[]", "Each die, largest first.",
				func(p dice.Pool, L *lua.LState) int { return push(L, listOf(L, p.Dice(), rt.die)) }},
			{"step_up", edits, "With one die a size larger. At the top of the ladder, it stays.", edit(dice.Ladder.StepUp)},
			{"step_down", edits, "With one die a size smaller. At the foot of the ladder, it is removed.", edit(dice.Ladder.StepDown)},
			{"remove", edits, "Without one die.", edit(func(_ dice.Ladder, p dice.Pool, i int) dice.Pool { return p.Remove(i) })},
			{"step", "fun(self: peril.Dice, steps: integer): peril.Dice?, integer", "A single die, so many sizes up or down, and the steps that did not fit. It stops at the top of the ladder, and below the foot it is nil. The ladder is the setting `ladder` if the game has one, and otherwise d4 to d12.",
				func(p dice.Pool, L *lua.LState) int {
					to, over := rt.ladder().Step(rt.single(p), vm.CheckInt(L, 2))
					return push(L, rt.die(to), lua.LNumber(over))
				}},
		}}
}

// ladder returns the sizes that dice step along.
func (rt *runtime) ladder() dice.Ladder { return state.Ladder(rt.run.Model) }

// shuffle is peril.shuffle.
func (s *scope) shuffle(L *lua.LState) int {
	list := s.args(L).table(1)
	for i := list.Len(); i > 1; i-- {
		j := 1 + int(s.run.Dice.Random(uint64(i)))
		a, b := list.RawGetInt(i), list.RawGetInt(j)
		list.RawSetInt(i, b)
		list.RawSetInt(j, a)
	}
	if view, ok := unwrap[vm.View](L.Get(1)); ok {
		view.Store(list)
	}
	return push(L, L.Get(1))
}

func (rt *runtime) dice(p dice.Pool) lua.LValue {
	if p.Len() == 1 {
		return rt.die(p.At(0))
	}
	return wrap(p, rt.meta.dice)
}

func (rt *runtime) dieAt(p dice.Pool, i int) lua.LValue {
	if i < 0 || i >= p.Len() {
		return lua.LNil
	}
	return rt.die(p.At(i))
}

// die returns a single die, or nil for a Die of 0. Rules use the common sizes all
// the time, so each is made once.
func (rt *runtime) die(d dice.Die) lua.LValue {
	switch {
	case d < 1:
		return lua.LNil
	case int(d) >= len(rt.commonDice):
		return wrap(dice.NewPool(d), rt.meta.dice)
	case rt.commonDice[d] == nil:
		rt.commonDice[d] = newCommonDie(rt, d)
	}
	return rt.commonDice[d]
}

// newCommonDie returns a die whose metatable remembers what has been read from it,
// since reading through Go is slow.
func newCommonDie(rt *runtime, d dice.Die) lua.LValue {
	L := rt.vm.State()
	read, miss := L.CreateTable(0, 4), L.CreateTable(0, 1)
	die := wrap(dice.NewPool(d), withIndex(L, rt.meta.dice, read))
	read.Metatable = miss
	miss.RawSetString("__index", rt.function(func(L *lua.LState) int {
		v := rt.call(rt.meta.dice.RawGetString("__index"), die, L.Get(2))
		if v != lua.LNil {
			read.RawSet(L.Get(2), v)
		}
		return push(L, v)
	}))
	return die
}

func (rt *runtime) single(p dice.Pool) dice.Die {
	if p.Len() != 1 {
		rt.failf("this needs a single die, not %s; pick one with :highest(), :lowest() or [i]", p)
	}
	return p.At(0)
}

// which returns the index of the die that the second argument picks, or -1 if
// the pool is empty.
func (a arguments) which(p dice.Pool) int {
	switch v := a.L.Get(2); {
	case v == lua.LNil && p.Len() > 1:
		a.rt.failf(`say which of %s: "highest", "lowest", a size such as "d8", or a position`, p)
	case v == lua.LNil || v == lua.LString("highest"):
		return min(0, p.Len()-1)
	case v == lua.LString("lowest"):
		return p.Len() - 1
	case v.Type() == lua.LTNumber:
		if i := vm.CheckInt(a.L, 2); 1 <= i && i <= p.Len() {
			return i - 1
		}
	case v.Type() == lua.LTString && !strings.ContainsAny(v.String(), "0123456789"):
		a.rt.failf(`%q picks no die; say "highest", "lowest", a size such as "d8", or a position`, v)
	default:
		if i := p.Index(a.rt.single(a.pool(2))); i >= 0 {
			return i
		}
	}
	a.rt.failf("%s has no die %s", p, sketchOf(a.L.Get(2)))
	return 0
}

// pool returns argument n, which is dice or their notation.
func (a arguments) pool(n int) dice.Pool {
	if p, ok := unwrap[dice.Pool](a.L.Get(n)); ok {
		return p
	}
	notation, ok := a.L.Get(n).(lua.LString)
	if !ok {
		a.rt.failf(`this needs dice, such as "2d8", not %s`, describe(a.L.Get(n)))
	}
	return must(dice.ParsePool(string(notation)))(a.rt)
}

// count returns arguments n and n+1, which are how many dice and of what size.
func (a arguments) count(n int) (int, dice.Die) {
	count, sides := vm.CheckInt(a.L, n), 0
	if size, ok := unwrap[dice.Pool](a.L.Get(n + 1)); ok {
		sides = int(a.rt.single(size))
	} else {
		sides = vm.CheckInt(a.L, n+1)
	}
	if count < 0 || count > dice.MaxDice || sides < 1 || sides > dice.MaxSides {
		a.rt.failf("%dd%d cannot be rolled; there may be 0 to %d dice, of 1 to %d sides", count, sides, dice.MaxDice, dice.MaxSides)
	}
	return count, dice.Die(sides)
}

func (rt *runtime) checkRoom(n int) {
	if n > dice.MaxDice {
		rt.failf("that makes %d dice, and the limit is %d", n, dice.MaxDice)
	}
	rt.vm.Charge(n)
}

func diceMetatable(rt *runtime) *lua.LTable {
	method := methods(rt, rt.diceClass)
	compare := func(holds func(a, b dice.Die) bool) lua.LGFunction {
		return func(L *lua.LState) int {
			return push(L, lua.LBool(holds(rt.single(rt.args(L).pool(1)), rt.single(rt.args(L).pool(2)))))
		}
	}
	return newMetatable(rt, sketchOf,
		metamethod{"__index", func(L *lua.LState) int {
			switch p := receiver[dice.Pool](L); {
			case L.Get(2).Type() == lua.LTNumber:
				return push(L, rt.dieAt(p, vm.CheckInt(L, 2)-1))
			case L.CheckString(2) == "sides":
				return push(L, number(int(rt.single(p))))
			}
			return push(L, method(L.CheckString(2)))
		}},
		metamethod{"__newindex", func(*lua.LState) int {
			rt.failf(`dice never change; make new ones and assign those, as in x.pool = x.pool:step_up("lowest")`)
			return 0
		}},
		metamethod{"__len", func(L *lua.LState) int { return push(L, number(receiver[dice.Pool](L).Len())) }},
		metamethod{"__add", func(L *lua.LState) int {
			sum := rt.args(L).pool(1).Add(rt.args(L).pool(2))
			rt.checkRoom(sum.Len())
			return push(L, rt.dice(sum))
		}},
		metamethod{"__eq", func(L *lua.LState) int { return push(L, lua.LBool(rt.args(L).pool(1).Equal(rt.args(L).pool(2)))) }},
		metamethod{"__lt", compare(func(a, b dice.Die) bool { return a < b })},
		metamethod{"__le", compare(func(a, b dice.Die) bool { return a <= b })})
}
