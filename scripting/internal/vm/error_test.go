package vm

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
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
		{"('%d %d'):format(1)", "no value for %d"},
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

func TestStackNamesTheCalls(t *testing.T) {
	_, err := run(t, "local function inner() error('x') end\nlocal function outer() return inner() end\nouter()")
	want := []Frame{{"test.lua", 1, "inner"}, {"test.lua", 2, "outer"}, {"test.lua", 3, ""}}
	if got := wantError(t, err, "x").Stack; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRunaways(t *testing.T) {
	const steps, long, deep = "limit of 10 million steps", "limit of 1 MiB", "limit of 200 levels"
	for name, test := range map[string]struct{ source, want string }{
		"loop":               {"while true do end", steps},
		"loop under pcall":   {"return pcall(function() while true do end end)", steps},
		"loop of errors":     {"while true do pcall(error) end", steps},
		"loop of prints":     {"while true do print() end", steps},
		"loop of big work":   {"local s = ('x'):rep(1e6) while true do local u = s:upper() end", steps},
		"loop of inserts":    {"local t = {} while true do table.insert(t, 1, 0) end", steps},
		"pattern":            {"return ('a'):rep(40):match(('a*'):rep(12) .. 'b')", steps},
		"deep pattern":       {"return ('a'):rep(5000):match(('a?'):rep(5000))", "too complex"},
		"tail calls":         {"local function f() return f() end f()", "stack overflow"},
		"wide recursion":     {"local function f(...) return f(1, 2, 3, ...) end f()", "stack overflow"},
		"recursion in index": {"local t = setmetatable({}, {__index = function(t, k) return t[k] end}) return t.x", "stack overflow"},
		"recursion in text":  {"print(setmetatable({}, {__tostring = tostring}))", "stack overflow"},
		"recursion in pcall": {"local function f() local _, e = pcall(f) error(e, 0) end f()", "stack overflow"},
		"doubling":           {"local s = 'x' while true do s = s .. s end", long},
		"rep":                {"('ab'):rep(1e15)", long},
		"gsub":               {"('x'):rep(1e4):gsub('.', ('y'):rep(1e4))", long},
		"table.concat":       {"local s = ('x'):rep(1e6) table.concat({s, s})", long},
		"format":             {"local s = ('x'):rep(1e6) string.format('%s%s', s, s)", long},
		"format width":       {"('%9999999d'):format(1)", "at most 99"},
		"unpack":             {"unpack({}, 1, 1e9)", "too many results"},
		"large file":         {strings.Repeat(" ", maxSource+1), "limit of 256 KiB"},
		"nested tables":      {"x = " + strings.Repeat("{", 100_000) + strings.Repeat("}", 100_000), deep},
		"nested blocks":      {strings.Repeat("do ", 30_000) + strings.Repeat("end ", 30_000), deep},
		"nested nots":        {"x = " + strings.Repeat("not ", 60_000) + "y", deep},
		"long chain":         {"x = y" + strings.Repeat("+y", 100_000), "limit of 1000 operations"},
		"long list":          {"x = {" + strings.Repeat("1,", maxLiteral+1) + "}", "limit of 25550 items"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSandbox(t)
			_, err := s.run(test.source)
			wantError(t, err, test.want)
			s.Refill(t.Context())
			if got, err := s.run("print(1 + 1)"); got != "2" {
				t.Errorf("afterwards: printed %q, %v", got, err)
			}
		})
	}
}

func TestFarIndexTakesLittleMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := run(t, "local t = {} t[6e7] = 1 print(t[6e7])")
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; got != "1" || used > 16<<20 {
		t.Errorf("printed %q, %v, and allocated %d bytes", got, err, used)
	}
}

func FuzzPattern(f *testing.F) {
	for _, pattern := range []string{"(a*(.)%w(%s*))", "%f[%w]%w+", "[%w-_]-$", "%b()", "(.)%1", "^[^]]?()", "[a-%", "[^", "%f"} {
		f.Add("a (cat) in_a-hat", pattern)
	}
	f.Fuzz(func(t *testing.T, text, pattern string) {
		s := newSandbox(t)
		s.SetGlobal("text", lua.LString(text))
		s.SetGlobal("pattern", lua.LString(pattern))
		_, err := s.run(`
			local from, to = text:find(pattern)
			assert(not from or 1 <= from and from <= to + 1 and to <= #text, "wrong: out of bounds")
			assert(pattern:find(")", 1, true) or (text:match(pattern) == nil) == (from == nil), "wrong: find and match differ")
			assert(text:gsub(pattern, "%0") == text, "wrong: gsub changed the text")
			for _ in text:gmatch(pattern) do end`)
		if err != nil && !strings.Contains(err.Error(), "malformed pattern") && !strings.Contains(err.Error(), "limit of") {
			t.Fatal(err)
		}
	})
}

func FuzzCompile(f *testing.F) {
	for _, ex := range standard() {
		if len(ex.source) < 200 {
			f.Add(ex.source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := run(t, source); err != nil && strings.Contains(err.Error(), "internal error") && !strings.Contains(source, "internal") {
			t.Fatal(err)
		}
	})
}
