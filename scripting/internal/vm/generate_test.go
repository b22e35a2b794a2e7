package vm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes random programs that end, raise only under pcall, and
// lean on nothing that Lua leaves unspecified. They dwell on the constructs
// that gopher-lua gets wrong.
type generator struct {
	*rand.Rand
	visible
	names int
}

// visible is what the code being written can use.
type visible struct {
	values, numbers, closures []string
	inLoop, vararg            bool
}

const prelude = `
local function id(...) print("id", ...) return ... end
local function none() end
local function three() return 7, nil, "z" end
local function upto(n) return function(_, i) i = (i or 0) + 1 if i <= n then return i, -i end end end
local function show(t)
  local count = 0
  for _ in pairs(t) do count = count + 1 end
  print(count, t[1], t[2], t[3], t[49], t[50], t[51], t[52], t[53], t[100], t[101], t.a, t.b)
end
local t, kept = { a = 1, b = false, 5, 6 }, {}
local obj = { upto = upto, get = function(self, v) return v, self.upto == upto end }
local v, w, n, m = nil, "w", 1, 2
gv, gn = false, 3
`

func program(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.values, g.numbers = []string{"v", "w", "gv", "t.a", "t.b", "t[1]"}, []string{"n", "m", "gn"}
	crowd := g.pick("", "", "local _ = {"+numbers(250)+"}\n") // constants past the 256th take other paths
	return prelude + crowd + g.statements(3, 8) + "\nshow(t) for i = 1, #kept do print(kept[i]()) end"
}

func (g *generator) pick(from ...string) string { return from[g.IntN(len(from))] }

// recent picks a variable, favouring those declared last.
func (g *generator) recent(from []string) string {
	return from[max(g.IntN(len(from)), g.IntN(len(from)))]
}

func (g *generator) fresh() string {
	g.names++
	return fmt.Sprint("x", g.names)
}

func (g *generator) list(least, most int, item func() string) string {
	items := make([]string, least+g.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, ", ")
}

// fill replaces each $ code in one of the templates.
func (g *generator) fill(depth int, templates ...string) string {
	parts := strings.Split(g.pick(templates...), "$")
	for i, part := range parts[1:] {
		var text string
		switch part[0] {
		case 'v':
			text = g.recent(g.values)
		case 'n':
			text = g.recent(g.numbers)
		case 'V':
			text = g.value(depth - 1)
		case 'N':
			text = g.number(depth - 1)
		case 'L':
			text = g.list(1, 3, func() string { return g.value(depth - 1) })
		case 'T':
			text = g.table()
		case 'B':
			text = g.block(depth-1, g.inLoop)
		case 'R':
			text = g.block(depth-1, true)
		case 'E':
			text = g.value(3)
		}
		parts[i+1] = text + part[1:]
	}
	return strings.Join(parts, "")
}

func (g *generator) number(depth int) string {
	if depth <= 0 {
		return g.fill(0, "$n", "$n", "1", "2", "0x10", "0.5", "0010")
	}
	return g.fill(depth, "$n", "($N + $N)", "($N - $N)", "($N * $N % 7)", "(1 - -$n)", "(($V) and $N or $N)",
		"(id($N))", `#("s" .. $N .. "t")`, `("010" + $N)`, "select('#', $L)", "math.max($N, $N)")
}

func (g *generator) value(depth int) string {
	if g.vararg && g.IntN(6) == 0 {
		return g.pick("...", "(...)")
	}
	if depth <= 0 {
		return g.fill(0, "$v", "$v", "$v", "$n", "nil", "false", "true", "4", `"s"`, "t.none")
	}
	return g.fill(depth, "$V", "$N", "$V and $V", "$V or $V", "($V and $V)", "($V or $V)", "($V or $V) and $V", "not $V",
		"not ($V)", "($V == $V)", "($V ~= $V)", `(($V) == "d8")`, `("s" .. $N ~= ($V))`, "($N < $N)", "($N >= $N)", "id($L)", "(id($L))", "none()", "(none())", "three()",
		"obj:get($V)", "(obj:get($V))", `(tostring(($V)) .. "-" .. $N)`, "({ $L })[2]", "({ a = $V }).a")
}

func (g *generator) table() string {
	var fields []string
	if g.IntN(2) == 0 {
		fields = append(fields, numbers([]int{48, 49, 50, 51, 99, 100}[g.IntN(6)]))
	}
	for range g.IntN(4) {
		fields = append(fields, g.fill(2, "$V", "$V", "a = $V", "b = three()", `["b"] = $V`, "three()", "none()"))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

// block writes statements in a scope of their own.
func (g *generator) block(depth int, inLoop bool) string {
	defer func(outer visible) { g.visible = outer }(g.visible)
	g.inLoop = inLoop
	if g.IntN(12) == 0 {
		if inLoop {
			return g.pick("", "break", "do break end")
		}
		return ""
	}
	body := g.statements(depth, 3)
	if inLoop && g.IntN(4) == 0 {
		body += " break"
	}
	return body
}

func (g *generator) statements(depth, most int) string {
	var out strings.Builder
	for range 1 + g.IntN(most) {
		out.WriteString(g.statement(depth) + ";\n")
	}
	return out.String() + "print(" + g.recent(g.values) + ", " + g.recent(g.values) + ", " + g.recent(g.numbers) + ")"
}

// declare puts a name in sight.
func declare(names *[]string, name ...string) { *names = append(slices.Clip(*names), name...) }

func (g *generator) statement(depth int) string {
	a, b := g.fresh(), g.fresh()
	kinds := 13
	if depth <= 0 {
		kinds = 6
	}
	switch g.IntN(kinds) {
	case 0:
		defer declare(&g.values, a, b)
		return g.fill(3, "local "+a+", "+b+" = $L", "local "+a+" = $V local "+b)
	case 1:
		defer declare(&g.numbers, a)
		return g.fill(3, "local "+a+" = $N")
	case 2:
		return g.fill(3, "$v = $V", "$v = $V", "$n = $N % 64", "$v = $L", "show($T)", "print($L)")
	case 3:
		return g.fill(2, "$v, $v = $v, $v", "$v, $n = $V, $n", "$v, $v, $v = $L", "$n, $n = $n, $n", "t[id(2)], $v = $L")
	case 4:
		return g.fill(2, "kept[#kept + 1] = function() return $v, $n end", "kept[#kept + 1] = function() $n = $n + 1 return $v end")
	case 5:
		if len(g.closures) == 0 {
			return g.fill(3, "print($V)")
		}
		return g.fill(2, "print("+g.recent(g.closures)+"($L))")
	case 6, 7:
		return g.fill(depth, "if $E then $B end", "if $E then $B else $B end", "if $V then $B elseif $E then $B else $B end", "do $B end")
	case 8:
		return g.fill(depth,
			"local "+a+" = 0 while $E do "+a+" = "+a+" + 1 if "+a+" > 2 then break end $R end",
			"local "+a+" = upto(2) local "+b+" while true do if $V then print(1) end "+b+" = "+a+"(nil, "+b+") if not "+b+" then break end $R end",
			"local "+a+" = 0 repeat if $V then print(2) end do $R end "+a+" = "+a+" + 1 until $E or "+a+" > 2",
			"local "+a+" = 0 repeat local "+b+" = "+a+" kept[#kept + 1] = function() return "+b+" end do $R end "+a+" = "+a+" + 1 until "+b+" > 1")
	case 9, 10:
		head := g.fill(2, "for "+a+" = 1, 2", "for "+a+" = $N % 3, 1, -1", "for "+a+" = '1', tostring(2)", "for "+a+" in upto(2)", "for "+a+", _ in ipairs({ 1, 2 })",
			"for "+a+" in next, { 8, 9 }", "for "+a+", _ in upto(2), nil", "for "+a+" in (id(2) and obj).upto(2)", "for "+a+" in (upto(2))",
			"for "+a+" in (function() return upto end)()(2)", "for _, "+a+", _, _ in next, { 3, 4 }, none()")
		defer func(outer visible) { g.visible = outer }(g.visible)
		declare(&g.numbers, a)
		return head + g.fill(depth, " do $R end")
	case 11:
		return "print((pcall(" + g.function(depth, "error({})") + ", 1, 2)))"
	}
	if len(g.closures) > 0 && g.IntN(2) == 0 {
		a = g.recent(g.closures) // shadows one that the body may call
	}
	defer declare(&g.closures, a)
	return "local " + a + " = " + g.function(depth, "return $V", "return $L", "return id($L)")
}

func (g *generator) function(depth int, endings ...string) string {
	defer func(outer visible) { g.visible = outer }(g.visible)
	a, b := g.fresh(), g.fresh()
	declare(&g.values, a, b)
	g.inLoop, g.vararg = false, g.IntN(2) == 0
	parameters := a + ", " + b
	if g.vararg {
		parameters += ", ..."
	}
	return "function(" + parameters + ") " + g.statements(depth-1, 3) + " " + g.fill(3, endings...) + " end"
}

// libraryProgram writes calls of the string library with awkward arguments.
func libraryProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	some := func(most int, pieces ...string) string {
		var s string
		for range g.IntN(most + 1) {
			s += g.pick(pieces...)
		}
		return s
	}
	var out strings.Builder
	out.WriteString("local function try(ok, ...) if ok then print(...) else print('error') end end\n")
	for range 10 {
		text := `"` + some(8, "a", "a", "b", "B", "1", " ", "(", ")", "-", "_", "]", "^") + `"`
		pattern := `"` + some(5, "a", "b", ".", "%a", "%d", "%S", "%p", "%u", "[ab]", "[^a]", "[%w-_]", "[a-c]", "[]a]", "[^]]", "[a-]", "*", "+", "-", "?",
			"(", ")", "(.)", "(a*)", "()", "%1", "%b()", "%f[%w]", "%f[%W]", "^", "$", "%(") + `"`
		i, j := g.IntN(14)-5, g.IntN(14)-5
		directive := "%" + some(2, "-", "+", " ", "0", "#") + g.pick("", "3", "12") + g.pick("", ".1", ".4")
		calls := []string{
			fmt.Sprintf("string.find, %s, %s, %d", text, pattern, i),
			fmt.Sprintf("string.match, %s, %s", text, pattern),
			fmt.Sprintf("string.gsub, %s, %s, %s, %d", text, pattern, g.pick(`"<%0>"`, `"%1%%"`, `"%2"`, "{ a = 1 }", "string.upper"), j+3),
			fmt.Sprintf("function() for a, b in string.gmatch(%s, %s) do print(a, b) end end", text, pattern),
			fmt.Sprintf("string.sub, %s, %d, %d", text, i, j),
			fmt.Sprintf("string.byte, %s, %d, %d", text, i, j),
			fmt.Sprintf("string.format, '%s%s', %d", directive, g.pick("d", "i"), i*1000+j),
			fmt.Sprintf("string.format, '%s%s', %d", strings.ReplaceAll(directive, "#", ""), g.pick("x", "X", "o"), g.IntN(5000)),
			fmt.Sprintf("string.format, '%s%s', %g", directive, g.pick("f", "e", "g", "G"), g.NormFloat64()*float64(int(1)<<g.IntN(30))),
			fmt.Sprintf("string.format, '%ss', %s", directive, text),
			fmt.Sprintf("tostring, %v * 10 ^ %d", g.Float64(), g.IntN(22)),
		}
		fmt.Fprintf(&out, "try(pcall(%s))\n", g.pick(calls...))
	}
	return out.String()
}
