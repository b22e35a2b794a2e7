package scripting

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/odds"
	"peril/engine/state"
	"peril/engine/words"
)

// chances are odds as Lua holds them. A Dist has only numbers, so what they
// stand for is kept beside it.
type chances struct {
	*runtime
	dist    odds.Dist
	values  [][]state.Value // of each of dist's outcomes
	figures []engine.Figure
}

// countedChances returns the odds of so many dice, and pays for the counting. Too many
// are the player's doing, and no fault in the pack.
func countedChances(rt *runtime, d odds.Dist, tooMany error, count int) *chances {
	if tooMany != nil {
		rt.check(&engine.Refusal{Err: tooMany})
	}
	rt.vm.Charge(1000 + len(d.Outcomes)*(5+count/10))
	return decodedChances(rt, d, func(n int) state.Value { return state.Int(n) })
}

func decodedChances(rt *runtime, d odds.Dist, decode func(int) state.Value) *chances {
	c := &chances{runtime: rt, dist: d, values: make([][]state.Value, len(d.Outcomes))}
	for i, o := range d.Outcomes {
		for _, n := range o.Values {
			c.values[i] = append(c.values[i], decode(n))
		}
	}
	return c
}

func (c *chances) String() string { return "odds of " + words.List("and", c.dist.Names) }

func (c *chances) wrapped() lua.LValue {
	method := methods(c.runtime, oddsClass)
	return wrap(c, newMetatable(c.runtime, sketchOf, metamethod{"__index", func(L *lua.LState) int { return push(L, method(L.CheckString(2))) }}))
}

func (c *chances) export() *engine.Chances {
	out := &engine.Chances{Names: c.dist.Names, Figures: c.figures, Tail: c.dist.Tail}
	for i, o := range c.dist.Outcomes {
		out.Outcomes = append(out.Outcomes, engine.Outcome{Values: c.values[i], P: o.P})
	}
	return out
}

// tables returns each outcome as Lua sees it, and a Dist of their indexes.
func (c *chances) tables() ([]lua.LValue, odds.Dist) {
	c.vm.Charge(5 * len(c.values))
	strict := newMetatable(c.runtime, func(v lua.LValue) string { return sketch(v, 1) }, metamethod{"__index", func(L *lua.LState) int {
		name := L.Get(2).String()
		c.failf("an outcome has no %q%s", name, words.Hint(name, c.dist.Names))
		return 0
	}})
	tables, indexes := make([]lua.LValue, len(c.values)), odds.Dist{Tail: c.dist.Tail}
	for i, values := range c.values {
		t := c.vm.State().CreateTable(0, len(values))
		for j, v := range values {
			t.RawSetString(c.dist.Names[j], c.plain(v))
		}
		t.Metatable, tables[i] = strict, t
		indexes.Outcomes = append(indexes.Outcomes, odds.Outcome{Values: []int{i}, P: c.dist.Outcomes[i].P})
	}
	return tables, indexes
}

func (c *chances) chance(test *lua.LFunction) float64 {
	tables, indexes := c.tables()
	return indexes.Chance(func(i []int) bool { return lua.LVAsBool(c.call(test, tables[i[0]])) })
}

func (c *chances) mean(L *lua.LState) int {
	name, mean := L.CheckString(2), 0.0
	column := slices.Index(c.dist.Names, name)
	if column < 0 {
		c.failf("an outcome has no %q%s", name, words.Hint(name, c.dist.Names))
	}
	c.vm.Charge(len(c.values))
	for i, values := range c.values {
		n, ok := c.plain(values[column]).(lua.LNumber)
		if !ok {
			c.failf("%s can be %s, which is not a number, so it has no average", name, values[column])
		}
		mean += float64(n) * c.dist.Outcomes[i].P
	}
	return push(L, lua.LNumber(mean))
}

func (c *chances) mapped(L *lua.LState) int {
	read, book := L.CheckFunction(2), newCodebook(c.runtime)
	tables, indexes := c.tables()
	d := indexes.Map(nil, func(i []int) []int { return book.encode(c.call(read, tables[i[0]])) })
	return push(L, book.decode(d).wrapped())
}

func (c *chances) versus(L *lua.LState) int {
	other, ok := unwrap[*chances](L.Get(2))
	if !ok {
		c.failf("versus needs the odds of another roll, not %s", describe(L.Get(2)))
	}
	read, book := L.CheckFunction(3), newCodebook(c.runtime)
	ours, a := c.tables()
	theirs, b := other.tables()
	if len(ours)*len(theirs) > maxLuaPairs {
		c.check(&engine.Refusal{Err: fmt.Errorf("%d outcomes against %d are too many to count: the limit is %d pairs; use fewer or smaller dice",
			len(ours), len(theirs), maxLuaPairs)})
	}
	d, err := odds.Versus(a, b, nil, func(i, j []int) []int { return book.encode(c.call(read, ours[i[0]], theirs[j[0]])) })
	c.check(err)
	return push(L, book.decode(d).wrapped())
}

// maxLuaPairs is about as many calls of a short function as one budget allows.
const maxLuaPairs = 100_000

// A codebook numbers the values in the outcomes that a Lua function returns.
type codebook struct {
	*runtime
	names  []string // as the first outcome has them
	values []state.Value
	codes  map[codeKey]int
}

// A codeKey tells values apart. Dice are not comparable, so they go by name.
type codeKey struct {
	simple lua.LValue
	dice   string
}

func newCodebook(rt *runtime) *codebook { return &codebook{runtime: rt, codes: map[codeKey]int{}} }

func (b *codebook) encode(outcome lua.LValue) []int {
	t, ok := outcome.(*lua.LTable)
	if !ok {
		b.failf("the function must return a table such as { high = true }, not %s", describe(outcome))
	}
	count, first := 0, b.names == nil
	for k := range entries(t) {
		if count++; first {
			if k.Type() != lua.LTString || k.String() == "p" {
				b.failf(`each value in an outcome needs a name, and "p" is taken by its chance`)
			}
			b.names = append(b.names, k.String())
		}
	}
	codes := make([]int, len(b.names))
	for i, name := range b.names {
		if count != len(b.names) || t.RawGetString(name) == lua.LNil {
			b.failf("every outcome needs the same names, but one has %s and another is %s", words.List("and", b.names), sketch(t, 1))
		}
		codes[i] = b.code(t.RawGetString(name))
	}
	if count == 0 {
		b.failf("the function must return a table such as { high = true }, not an empty one")
	}
	return codes
}

func (b *codebook) code(v lua.LValue) int {
	key := codeKey{simple: v}
	if pool, ok := unwrap[dice.Pool](v); ok {
		key = codeKey{dice: pool.String()}
	} else if t := v.Type(); t != lua.LTNumber && t != lua.LTString && t != lua.LTBool {
		b.failf("an outcome holds numbers, dice, text or booleans, not %s", describe(v))
	}
	code, known := b.codes[key]
	if !known {
		code = len(b.values)
		b.codes[key], b.values = code, append(b.values, b.value(v))
	}
	return code
}

func (b *codebook) decode(d odds.Dist) *chances {
	d.Names = b.names
	return decodedChances(b.runtime, d, func(code int) state.Value { return b.values[code] })
}
