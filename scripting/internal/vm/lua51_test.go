package vm

import (
	"flag"
	"strings"
	"testing"
)

var programs = flag.Int("programs", 300, "how many random programs of each kind to compare with lua5.1")

func TestRandomProgramsAgreeWithLua51(t *testing.T) {
	for name, generate := range map[string]func(uint64) string{"language": program, "library": libraryProgram} {
		t.Run(name, func(t *testing.T) {
			const batch = 500
			for first := 0; first < *programs && !t.Failed(); first += batch {
				var sources []string
				for seed := first; seed < min(first+batch, *programs); seed++ {
					sources = append(sources, generate(uint64(seed)))
				}
				for i, want := range reference(t, sources) {
					s := newSandbox(t)
					got, err := s.run(sources[i])
					if s.Close(); err != nil || got != want {
						t.Fatalf("seed %d: %v; %s\n%s", first+i, err, firstDifference(got, want), sources[i])
					}
				}
			}
		})
	}
}

func firstDifference(got, want string) string {
	wanted := strings.Split(want, "\n")
	for i, line := range strings.Split(got, "\n") {
		if i < len(wanted) && line != wanted[i] {
			return "printed " + line + ", want " + wanted[i]
		}
	}
	return "printed a different number of lines"
}

type example struct{ name, source, want string }

// standard is what any Lua 5.1 prints. Tabs are written as spaces.
func standard() []example {
	return []example{
		{"swap", `local a, b = 1, 2; a, b = b, a; print(a, b)`, "2 1"},
		{"call and field", `local t, x, n = {}, 0, 5; x, t.k = math.abs(-3), n; print(x, t.k)`, "3 5"},
		{"index read before it is assigned", `local i, t = 1, {}; i, t[i] = 2, "x"; print(i, t[1], t[2])`, "2 x nil"},
		{"logic into a local", `local t, x = {hp = 7}, 1; x = (t.hp or t.mp) and x + 1; print(x)`, "2"},
		{"failed and into a local", `local t, x = {}, 1; x = t.hp and 2; print(x)`, "nil"},
		{"call into the last parameter", `local function f(s) local k = "k"; s = (s:gsub("a", k)); return s, k end print(f("ab"))`, "kb k"},
		{"varargs into a local", `local function f(...) local a, b = 1, 2; a = (...); return a, b end print(f(8, 9))`, "8 2"},
		{"keyed call last", `local function roll() return 4 end; local t = {"fire", "ice", dmg = roll()}; print(#t, t.dmg)`, "2 4"},
		{"fifty items and a key", `local t = {` + numbers(50) + `, k = math.abs(-9)}; print(#t, t[1], t[50], t.k)`, "50 1 50 9"},
		{"fifty items and a call", `local t = {` + numbers(50) + `, unpack{7, 8}}; print(#t, t[1], t[51], t[52])`, "52 1 7 8"},
		{"the longest list", `print(#{` + strings.Repeat("1,", maxLiteral) + `})`, "25550"},
		{"next as iterator", `local s = ""; do local a, b, c = 1, 2, 2 end for k, v in next, {"a", "b", "c"} do s = s .. v end print(s)`, "abc"},
		{"iterator from a call's result", `local function f() return ipairs end; for i, v in f()({"a"}) do print(i, v) end`, "1 a"},
		{"loop that starts with a jump", `local n = 0; while true do if false then n = 9 end n = n + 1; if n > 2 then break end end print(n)`, "3"},
		{"visit that starts with a jump", `for _, v in ipairs{1, 2} do if false then v = 0 end print(v) end`, "1\n2"},
		{"loop that starts with break", `if print then print(1) end for _ in ipairs{1, 2} do break end print(2)`, "1\n2"},
		{"closure then break", `local f; for i = 1, 3 do do local x = i * 10; f = function() return x end; break end end; local a, b, c, d, e = 1, 2, 3, 4, 5; print(f())`, "10"},
		{"locals shared after a caught error", `local n = 0; local function inc() n = n + 1 end; pcall(error, "x"); inc(); print(n)`, "1"},
		{"closure from a failed call", `local f; pcall(function() local x = 4; f = function() return x end; error("x") end); pcall(function() local y = 5 end); print(f())`, "4"},
		{"local over an earlier function", `local function f() return 1 end; local f = function() return f() + 1 end; print(f())`, "2"},
		{"local function sees itself", `local function f(n) return n < 1 and 0 or n + f(n - 1) end print(f(900))`, "405450"},
		{"many elseifs", `local x = 400 if x == 0 then ` + strings.Repeat("elseif x == 1 then ", 400) + `else print("none") end`, "none"},
		{"long sum", `local x = 1 print(x` + strings.Repeat(" + x", 500) + `)`, "501"},
		{"numerals", `print(0010, 0x1F, 1e999, .5, 3., "010" + 1, -"2")`, "10 31 inf 0.5 3 11 -2"},
		{"comment that only looks long", "--[==== part one\nprint(1) --[[ a\nb ]] print(2)", "1\n2"},
		{"implicit arg", `local function f(...) return arg.n end print(f(1, 2))`, "2"},
		{"numbers as text", `print(0.1 + 0.2, 1e15, 2^53, 1/3 .. "", 100000000 .. "")`, "0.3 1e+15 9.007199254741e+15 0.33333333333333 100000000"},
		{"__concat", `local t = setmetatable({}, {__concat = function(a, b) return type(a) .. "+" .. type(b) end}); print("a" .. 1 .. t, t .. "b" .. "c")`, "anumber+table table+string"},
		{"string plus object", `print("a" + setmetatable({}, {__add = function() return 5 end}))`, "5"},
		{"sort after shortening", `local t = {3, 1, 2, 9}; t[#t] = nil; table.sort(t); print(table.concat(t, ","))`, "1,2,3"},
		{"remove after shortening", `local t = {1, 2, 3}; t[#t] = nil; print(table.remove(t), #t, table.remove({}))`, "2 1"},
		{"insert", `local t = {1, 3, 9}; t[3] = nil; table.insert(t, 2, 2); table.insert(t, 4); print(unpack(t))`, "1 2 3 4"},
		{"remove while visiting", `local t, n = {1, 2, k = 3}, 0; for k in pairs(t) do n = n + 1; if k == 2 then table.remove(t) end end print(n)`, "3"},
		{"long concat", `local t = {}; for i = 1, 5000 do t[i] = "x" end print(#table.concat(t, ","))`, "9999"},
		{"format", `print(("%5.1f|%-3d|%03d|%s|%x|%q|%c|%%|%g"):format(2.25, 7, 7, 1.5, 255, 'a"b', 65, 1e20))`, `  2.2|7  |007|1.5|ff|"a\"b"|A|%|1e+20`},
		{"failed match", `print(tonumber(("x"):match("%d+")))`, "nil"},
		{"frontier and hyphen", `print(("a cat"):match("%f[%w]c%w+"), ("a-b_c d"):match("[%w-_]+"))`, "cat a-b_c"},
		{"byte", `print(("abc"):byte())`, "97"},
		{"tonumber", `print(tonumber("1e3"), tonumber(" 0x10 "), tonumber("1_0"), tonumber(""), tonumber("z", 36), tonumber("0b1"))`, "1000 16 nil nil 35 nil"},
		{"error levels", "local function f(l) error('m', l) end\nfor l = 0, 2 do print(pcall(function() f(l) end)) end", "false m\nfalse test.lua:1: m\nfalse test.lua:2: m"},
		{"error values", `local t = {}; print(select(2, pcall(error, t)) == t, pcall(error, "50%d")) print(pcall(error))`, "true false 50%d\nfalse nil"},
		{"select", `print(select(-1, 1, 2, 3), select("#"), select(2, "a", "b"))`, "3 0 b"},
		{"math", `print(math.huge, math.fmod(-7, 3), math.log10(1000), math.floor(-2.5), math.min(3, 1), math.modf(2.5))`, "inf -1 3 -3 1 2 0.5"},
		{"own string methods", `function string.twice(s) return s .. s end print(("a"):twice(), ("a").missing)`, "aa nil"},
		{"text as a bound, after and or or", `local n, t = "2", {1}; for i = n or 5, t and n or #t do print(i) end`, "2"},
		{"text as the bounds of a for", `local n = ("to 3"):match("%d+"); for i = "1", n, " 2" do print(i, type(i)) end`, "1 number\n3 number"},
		{"tables differ as text", `local a, b = {}, {}; print(tostring(a) == tostring(b), tostring(a) == tostring(a), tostring(print) == tostring(next))`, "false true false"},
		{"case of bytes", `print(("é1aZ"):upper(), ("É1aZ"):lower(), ("ab"):rep(2), ("ab"):reverse())`, "é1AZ É1az abab ba"},
	}
}

// deliberate is where this Lua parts from the standard one.
func deliberate() []example {
	return []example{
		{"no addresses", `local t = {} print(("%s"):format({}), t, print, t)`, "table: 0x00000001 table: 0x00000002 function: 0x00000003 table: 0x00000002"},
		{"no-break spaces", "local\u00a0x\u00a0=\u202f'a\u00a0b' print(#x)", "4"},
		{"byte order mark", "\uFEFFprint(1)", "1"},
		{"library in order", `for name in pairs(table) do print(name) end`, "concat\ngetn\ninsert\nmaxn\nremove\nsort\nunpack"},
		{"stable sort", `local t = {"bb", "a", "aa", "c"}; table.sort(t, function(a, b) return #a < #b end); print(unpack(t))`, "a c bb aa"},
		{"names are not numbers", `print(tonumber("nan"), tonumber("inf"))`, "nil nil"},
		{"string metatable out of reach", `string.upper = nil; print(getmetatable(""), ("a"):upper())`, "nil A"},
		{"nil counts as assigned", `x = nil; print(x); x = 1; x = nil; print(x)`, "nil\nnil"},
		{"logarithm to a base", `print(math.log(8, 2))`, "3"},
	}
}

func TestExamples(t *testing.T) {
	for _, ex := range append(standard(), deliberate()...) {
		t.Run(ex.name, func(t *testing.T) {
			if got, err := run(t, ex.source); err != nil || strings.ReplaceAll(got, "\t", " ") != ex.want {
				t.Errorf("printed %q, %v; want %q", got, err, ex.want)
			}
		})
	}
}

func TestStandardExamplesAreWhatLua51Prints(t *testing.T) {
	examples := standard()
	var sources []string
	for _, ex := range examples {
		sources = append(sources, ex.source)
	}
	for i, got := range reference(t, sources) {
		if strings.ReplaceAll(got, "\t", " ") != examples[i].want {
			t.Errorf("%s: lua5.1 printed %q, not %q", examples[i].name, got, examples[i].want)
		}
	}
}
