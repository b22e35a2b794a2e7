package vm

import (
	"slices"
	"strings"
	"testing"
)

func TestErrors(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"if a != b then end", `:1: Lua writes "not equal" as ~=`},
		{"x = 1\nx += 1", ":2: Lua has no +=; write x = x + y"},
		{"x = a && b", `"and" in place of &&`},
		{"// note", "a comment starts with --"},
		{"print(“hi”)", "straight quotes"},
		{`print("hi”)`, "a curly quote cannot end it"},
		{"x = 1\nx = 'abc\n", ":2: this string is never closed"},
		{"\nx = [[abc\n\n", ":2: this string is never closed; end it with ]]"},
		{"--[=[ abc\n", ":1: this comment is never closed; end it with ]=]"},
		{`x = "\300"`, `the escape \300 is too large`},
		{"pool = 3d8", `3d8 is not a number; if it is text, write "3d8"`},
		{"café = 1", `only A to Z, digits and _, not "é"`},
		{"goto done", `"goto" and its labels are left out`},
		{"::done::", `"goto" and its labels are left out`},
		{"function f()\n  if x then\n    y()\nend\n\nfunction g()\nend", `:2: the "if" on line 2 has no "end"`},
		{"t = {\n  f = function()\n    for i = 1, 2 do\n      y()\n  end,\n}", `:3: the "for" on line 3 has no "end"`},
		{"t = {\n  f = function()\n    y()\n}", `:2: the "function" on line 2 has no "end"`},
		{"x = 1\nwhile x do\n", `:2: the "while" on line 2 has no "end"`},
		{"function f()\n  return 1\n\nfunction g()\nend", `the "function" on line 1 has no "end"`},
		{"t = {\n1,\n", `:1: the "{" on line 1 has no "}"`},
		{"f()\nend", `:2: this "end" has nothing to close`},
		{"t = {\n  a = 1\n  b = 2,\n}", `:2: expected "," or "}" after "1"`},
		{"if x = 1 then end", "to compare, write =="},
		{"if x\n  y()\nend", `:1: "if" needs "then" before "y"`},
		{"if x then\nelif y then\nend", `:2: Lua writes "elseif"`},
		{"while x do\n  continue\nend", `:2: Lua has no "continue"`},
		{"t = { end = 1 }", `as a key, write ["end"]`},
		{"x =", `:1: the file ends in the middle of a statement, after "="`},
		{"x = = 1", `unexpected "=" after "="`},
		{"\nbreak", ":2: no loop to break"},
		{"function f() return ... end", "outside a vararg function"},
		{"local a" + strings.Repeat(", a", 250), "too many local variables"},

		{"local t = {}\nprint(t.owner.pool)", `:2: attempt to index t.owner (a nil value) with key "pool"`},
		{"local t\nt.x = 1", `:2: attempt to index t (a nil value) with key "x"`},
		{"local t = {}; t.a.b, t.c = 1, 2", `attempt to index t.a (a nil value)`},
		{"local t; t:go()", `attempt to index t (a nil value) with key "go"`},
		{"local t = {}; t:go()", `attempt to call t:go, which is not a function`},
		{"local s = 'a'; s:uper()", `attempt to call s:uper, which is not a function; did you mean "upper"?`},
		{"local t = {}; return t.f(1)", `attempt to call t.f, which`},
		{"local t = {}; x = 1 + t.hp", "attempt to perform arithmetic on t.hp (a nil value)"},
		{"local s = 'a'; x = s + 'b'", "arithmetic on s (a string value); to join strings, use .."},
		{"local t = {}; x = 'a' .. t.name .. 'b'", "attempt to concatenate t.name (a nil value)"},
		{"local t = {}; x = t.hp > 3", "attempt to compare a number value with t.hp (a nil value)"},
		{"local t = {}; x = #t.list", "the length of t.list"},
		{"local t = {}; for k in t do end", "attempt to loop over t, which is not an iterator"},
		{"local t = {}; for i = 1, t.n do end", `the limit of this "for" is t.n`},
		{"for _ in ipairs(nil) do end", ":1: bad argument #1 to ipairs (table expected, got nil)"},
		{"\npirnt(1)", `:2: there is no variable "pirnt"; did you mean "print"?`},
		{"total = 1; x = totl", `did you mean "total"?`},
		{"x = True", `did you mean "true"?`},
		{"math.flor(1)", `there is no math.flor; did you mean "floor"?`},
		{"xpcall(f, g)", "xpcall is left out"},
		{"coroutine.wrap(f)", "coroutine is left out"},
		{"os.time()", "os is left out"},
		{"io.write(1)", "io is left out"},
		{"load(f)", "load is left out"},
		{"setfenv(1, {})", "setfenv is left out"},
		{"math.randomseed(1)", "math.randomseed is left out"},
		{"setmetatable(1, {})", "table expected, got number"},
		{"('%d'):format('many')", "number expected, got string"},
		{"('%d'):format(2.9)", "whole number expected, got 2.9"},
		{"('%d %d'):format(1)", "no value is left for it"},
		{"('%y'):format(1)", `cannot contain "%y"`},
		{"math.random(0/0)", "whole number expected, got nan"},
		{"math.random(1e300)", "1e+300 is too large"},
		{"math.random(0)", "there are no numbers from 1 to 0"},
		{"('a'):find('[a')", "a [ has no ]"},
		{"table.concat({1, {}})", "item 2 is a table value"},
		{"error({})", "error was given a table value"},
		{"error(setmetatable({}, {__tostring = function() return 'mine' end}))", ":1: mine"},
		{"\nassert(false, '100%')", ":2: 100%"},
		{"local function f() error('bad', 2) end\nf()", ":2: bad"},
		{"local _, e = pcall(function() error('bad') end)\nerror(e)", "test.lua:1: bad"},
	} {
		t.Run(test.want, func(t *testing.T) {
			_, err := run(t, test.source)
			e := wantError(t, err, test.want)
			if want := strings.TrimSpace(strings.Split(test.source, "\n")[max(e.Line-1, 0)]); len(want) < 200 && e.Source != want {
				t.Errorf("quoted %q, want %q", e.Source, want)
			}
		})
	}
}

func TestStackPlacesTheCalls(t *testing.T) {
	_, err := run(t, "local function inner() error('x') end\nlocal function outer() return inner() end\nouter()")
	want := []Frame{{"test.lua", 1}, {"test.lua", 2}, {"test.lua", 3}}
	if got := wantError(t, err, "x").Stack; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
