package scripting

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/content"
	"peril/engine/rules"
	"peril/scripting/internal/vm"
)

func (rt *runtime) tableClass() class[*content.Table] {
	consult := func(seen bool) func(*content.Table, *lua.LState) int {
		return func(t *content.Table, L *lua.LState) int {
			found, err := rt.run.Dice.Consult(t, L.OptString(2, ""), seen)
			rt.check(err)
			return push(L, entry(rt, found))
		}
	}
	column := func(t *content.Table, L *lua.LState, n int) int {
		i, err := rules.Column(t, L.OptString(n, ""))
		rt.check(err)
		return i
	}
	return class[*content.Table]{"peril.Table", "A random table. Where a column is left out, it is the first. An entry that is a whole number comes as one, and an empty cell gives nil.", []member[*content.Table]{
		{"columns", "fun(self: peril.Table): string[]", "The names of its columns.",
			func(t *content.Table, L *lua.LState) int { return push(L, listOf(L, t.Columns, text)) }},
		{"roll", "fun(self: peril.Table, column?: string): (string|integer)?", "Rolls its dice for all to see, and returns an entry.", consult(true)},
		{"pick", "fun(self: peril.Table, column?: string): (string|integer)?", "The same, but nobody sees the dice, and they take no entered faces.", consult(false)},
		{"throw", "fun(self: peril.Table, source?: string): integer", "Rolls its dice for all to see, and returns the number.",
			func(t *content.Table, L *lua.LState) int {
				return push(L, lua.LNumber(must(rt.run.Dice.RollTable(t, L.OptString(2, ""), true))(rt)))
			}},
		{"read", "fun(self: peril.Table, number: integer, ...: string): ...", "From the row for a number, one entry at random for each column named. Dice and tables in it are rolled unseen.",
			func(t *content.Table, L *lua.LState) int {
				columns := make([]int, max(L.GetTop()-2, 1))
				for n := range columns {
					columns[n] = column(t, L, n+3)
				}
				texts, err := rt.run.Dice.ReadTable(make([]string, 0, 4), t, vm.CheckInt(L, 2), false, columns...)
				rt.check(err)
				for _, found := range texts {
					L.Push(entry(rt, found))
				}
				return len(columns)
			}},
		{"left", "fun(self: peril.Table): integer", "How many rows of a deck have not been drawn.",
			func(t *content.Table, L *lua.LState) int { return push(L, number(rt.run.Dice.RowsLeft(t))) }},
		{"shuffle", "fun(self: peril.Table)", "Puts back all that has been drawn from a deck.",
			func(t *content.Table, _ *lua.LState) int {
				rt.check(rt.run.Dice.Shuffle(t))
				return 0
			}},
		{"entries", "fun(self: peril.Table, number: integer, column?: string): string[]", "All the entries of that cell, as written.",
			func(t *content.Table, L *lua.LState) int {
				return push(L, listOf(L, must(rules.Cell(t, column(t, L, 3), vm.CheckInt(L, 2)))(rt), text))
			}},
	}}
}

func entry(rt *runtime, s string) lua.LValue {
	if s == "" {
		return lua.LNil
	}
	if s[0] == '-' || '0' <= s[0] && s[0] <= '9' { // Atoi's errors allocate
		if n, err := strconv.Atoi(s); err == nil && strconv.Itoa(n) == s {
			return number(n)
		}
	}
	return rt.lexicon.word(s).lua
}

func (s *scope) table(L *lua.LState) int {
	name := L.CheckString(1)
	if s.tables[name] == nil {
		s.tables[name] = wrap(must(s.run.Dice.FindTable(name, s.pack.Name))(s.runtime), s.meta.table)
	}
	return push(L, s.tables[name])
}

func tableMetatable(rt *runtime) *lua.LTable {
	t := newMetatable(rt, func(v lua.LValue) string { t, _ := unwrap[*content.Table](v); return t.Name })
	t.RawSetString("__index", methodTable(rt, rt.tableClass))
	return t
}
