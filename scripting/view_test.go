package scripting_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"peril/engine"
)

const (
	savedFields = `
[fields.scene]
q = { type = "any" }
r = { type = "any" }
m = { type = "any" }
names = { type = "list of text" }
pools = { type = "list of dice" }
`
	// show writes a value with its keys in order, and S is the saved state.
	show = `
local function show(v)
  if type(v) ~= "table" then return tostring(v) end
  local parts = {}
  for k, item in pairs(v) do parts[#parts + 1] = k .. "=" .. show(item) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end `
)

// printed runs Lua as one command, and returns what it printed.
func printed(t *testing.T, g *engine.Game, code string) (string, error) {
	result, err := g.Run(t.Context(), engine.Input{Line: "lua local S = peril.scene " + strings.ReplaceAll(show+code, "\n", " ")})
	if err != nil {
		return "", err
	}
	var lines []string
	for _, r := range result.Reports {
		if r.Kind == engine.ValueReport {
			lines = append(lines, r.Text)
		}
	}
	return strings.Join(lines, "\n"), nil
}

func TestSavedTables(t *testing.T) {
	for name, c := range map[string]struct{ code, then, want string }{
		"swap":                 {`S.q[1], S.q[2] = S.q[2], S.q[1]`, `S.q`, "{1={n=2},2={n=1},3={n=3}}"},
		"remove and reinsert":  {`local x = table.remove(S.q, 1) table.insert(S.q, x) x.n = 9`, `S.q`, "{1={n=2},2={n=3},3={n=9}}"},
		"sort":                 {`local x = S.q[1] table.sort(S.q, function(a, b) return a.n > b.n end) x.n = 9`, `S.q`, "{1={n=3},2={n=2},3={n=9}}"},
		"compare":              {`S.r = {S.q == S.q, S.q[1] == S.q[1], S.q[1] == S.q[2], ({[S.q[2]] = 5})[S.q[2]]}`, `S.r`, "{1=true,2=true,3=false,4=5}"},
		"kept in a local":      {`local old = S.q S.q = {} old[1].n = 9 S.r = old`, `{S.q, S.r[1]}`, "{1={},2={n=9}}"},
		"made, then filled":    {`local list = {} S.r = list table.insert(list, "x") assert(S.r == list)`, `S.r`, "{1=x}"},
		"cleared in a loop":    {`for i = 1, #S.q do S.q[i] = nil end`, `S.q`, "{}"},
		"a gap is closed":      {`S.q[1] = nil assert(S.q[2].n == 2)`, `S.q`, "{1={n=2},2={n=3}}"},
		"a field is copied":    {`S.r = S.q S.r[1].n = 9`, `S.q[1]`, "{n=1}"},
		"typed lists":          {`local t = {"d6"} S.pools = t t[2] = "2d8" S.pools[1], t[2] = t[2], t[1]`, `S.pools`, "{1=2d8,2=d6}"},
		"a refused write":      {`local t = S.names pcall(function() S.names = {{}} end) pcall(table.insert, t, {}) t[1] = "a"`, `S.names`, "{1=a}"},
		"a caught error":       {`local x = S.q[2] pcall(function() x.n = 9 error() end) x.n = x.n + 5`, `S.q[2]`, "{n=7}"},
		"a caught removal":     {`local q, x = S.q, S.q[1] pcall(function() table.remove(q, 1) S.q = {} error() end) x.n = 9 q[3] = nil`, `S.q`, "{1={n=9},2={n=2}}"},
		"a caught addition":    {`local t = {} pcall(function() S.r = t S.q[1] = t error() end) t.n = 9`, `{r = S.r, x = S.q[1]}`, "{x={n=1}}"},
		"a set command":        {`S.m = {a = {}} local a = S.m.a peril.run "set scene.m.a.n 4" a.n = a.n + 1`, `S.m`, "{a={n=5}}"},
		"a trait's parameters": {`S.traits.pile = {items = {"a", "b"}} peril.emit "poke"`, `S.traits.pile.items`, "{1=b,2=a,3=c}"},
		"a rule's memory":      {`peril.run "remember"`, `S.r`, "{1={n=1},2={n=2}}"},
	} {
		t.Run(name, func(t *testing.T) {
			g := gameOf(t, savedFields, `
peril.event "poke" {}
peril.command "remember" { run = function() peril.emit "poke" end }
peril.trait "pile" { params = { items = { "x" } }, on = { poke = function(self)
  local items = self.items
  items[1], items[2] = items[2], items[1]
  self.items = items
  table.insert(items, "c")
end } }
peril.rule "keeper" { on = { poke = function(self)
  local old = self.memory
  old.n = 1
  assert(self.memory == old)
  self.memory = { n = 2 }
  peril.scene.r = { old, self.memory }
end } }`)
			if _, err := printed(t, g, `S.q = {{n = 1}, {n = 2}, {n = 3}}`); err != nil {
				t.Fatal(err)
			}
			if _, err := printed(t, g, c.code); err != nil {
				t.Fatal(err)
			}
			if got, err := printed(t, g, "print(show("+c.then+"))"); got != c.want {
				t.Errorf("got %s, %v; want %s", got, err, c.want)
			}
		})
	}
}

func TestWhatCannotBeSaved(t *testing.T) {
	const large, deep = "more than 100,000 entries", "nested more than 32 deep"
	g := gameOf(t, savedFields, "")
	for code, want := range map[string]string{
		`S.m = {} for i = 1, 40 do S.m = {a = S.m, b = S.m} end`:             large,
		`S.m = {t = {}} for i = 1, 40 do S.m.t = {a = S.m.t, b = S.m.t} end`: large,
		`local t = {} for i = 1, 30 do t = {a = t, b = t} end S.m = t`:       large,
		`S.m = {} for i = 1, 40 do S.m = {S.m} end`:                          deep,
		`S.m = {} local t = S.m for i = 1, 40 do t.a = {} t = t.a end`:       deep,
		`S.m = {a = {}} S.m.a.back = {S.m.a}`:                                deep,
		`S.m = {a = 1} table.insert(S.m, 2)`:                                 "only text for keys",
		`S.q = {1} S.q[3] = 3`:                                               "no place",
	} {
		if _, err := printed(t, g, code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", code, err, want)
		}
	}
}

// savedProgram writes a command that rearranges saved tables at random. Every
// record has a number n and a list k; S.q and S.r are lists of records, and S.m
// is a map of them.
func savedProgram(r *rand.Rand) string {
	choices := map[byte][]string{
		'L': {"S.q", "S.r", "list"},
		'R': {"x", "y", "$L[1] or x", "$L[2] or y", "S.m.$K or x", "{n = $N, k = {}}", "{n = $N, k = {$N, $N}}"},
		'K': {"a", "b", "c"},
		'N': {"1", "2", "3", "4", "5", "6", "7"},
		'V': {"x", "y"},
		'S': {
			"$V = $R", "$V.n = $N", "($R).n = $N", "table.insert(($R).k, $N)", "table.remove($V.k, 1)", "$V.k = {$N}", "x.k, y.k = y.k, x.k",
			"list = S.q", "list = S.r", "list = {$R, $R}", "S.q = {$R, $R}", "S.r = {}", "list = {$R} S.r = list",
			"table.insert($L, $R)", "table.insert($L, 1, $R)", "$V = table.remove($L) or x", "$V = table.remove($L, 1) or y",
			"local t = $L t[#t + 1] = $R", "local t = $L if #t > 0 then t[#t] = nil end", "local t = $L if #t > 1 then t[1], t[#t] = t[#t], t[1] end",
			"local t = $L for i = 2, #t do t[i - 1] = t[i] end", "local t = $L for i in pairs(t) do t[i] = nil end",
			"local t = $L for i, v in ipairs(t) do if v.n > 4 then table.remove(t, i) end end",
			"local t, n = $L, 0 for i = 1, #t do local v = t[i] t[i] = nil if v.n < 5 then n = n + 1 t[n] = v end end",
			"local t, rank = $L, {} for i, v in ipairs(t) do rank[v] = i end table.sort(t, function(a, b) return rank[a] > rank[b] end)",
			"S.m.$K = $R", "S.m.$K = nil", "S.m.a, S.m.b = S.m.b, S.m.a", "S.m = {$K = $R}",
			"for k, v in pairs(S.m) do if v.n > 3 then S.m[k] = nil end end", "print(($R) == ($R), $L == $L, #$L)",
		},
	}
	var expand func(template string) string
	expand = func(template string) string {
		before, after, found := strings.Cut(template, "$")
		if !found {
			return template
		}
		return before + expand(choices[after[0]][r.IntN(len(choices[after[0]]))]) + expand(after[1:])
	}
	return expand("print(show{S.q, S.r, S.m}) local x, y, list = {n = 0, k = {}}, S.q[1] or {n = 8, k = {}}, S.q " +
		strings.Repeat("do $S end print(show{S.q, S.r, S.m, x, y, list}) ", 12))
}

var savedPrograms = flag.Int("programs", 150, "how many random programs on saved state to compare with lua5.1")

func TestSavedTablesAgreeWithLua51(t *testing.T) {
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed, so there is nothing to compare with")
	}
	r := rand.New(rand.NewPCG(1, 2))
	programs := []string{"S.q, S.r, S.m = {}, {}, {} print(0)"}
	for range *savedPrograms {
		programs = append(programs, savedProgram(r))
	}
	// Between commands, a table that lies in two places becomes two tables.
	var script strings.Builder
	script.WriteString(show + `local S = {}
local function copy(t) local c = {} for k, v in pairs(t) do c[k] = type(v) == "table" and copy(v) or v end return c end`)
	for _, p := range programs {
		fmt.Fprintf(&script, "\n;(function() %s end)() S = copy(S) print '--'", p)
	}
	cmd := exec.CommandContext(t.Context(), "lua5.1", "-")
	cmd.Stdin = strings.NewReader(script.String())
	out, err := cmd.CombinedOutput()
	wanted := strings.Split(string(out), "\n--\n")
	if err != nil || len(wanted) != len(programs)+1 {
		t.Fatalf("lua5.1: %v: %s", err, wanted[len(wanted)-1])
	}
	g := gameOf(t, savedFields, "")
	for i, p := range programs {
		if got, err := printed(t, g, p); got != wanted[i] {
			t.Fatalf("%s\nprinted\n%s\n%v\nwant\n%s", p, got, err, wanted[i])
		}
	}
}
