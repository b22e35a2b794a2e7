package vm

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func (s *sandbox) define(name string, f func(L *lua.LState)) {
	s.set(name, goFunction(func(L *lua.LState) int {
		f(L)
		return 0
	}))
}

func (s *sandbox) want(t *testing.T, source, want string) {
	t.Helper()
	if got, err := s.run(source); err != nil || got != want {
		t.Errorf("printed %q, %v; want %q", got, err, want)
	}
}

func TestRaise(t *testing.T) {
	s, refused := newSandbox(t), errors.New("100% refused")
	s.define("refuse", func(*lua.LState) { s.Raise(refused) })
	s.define("elsewhere", func(*lua.LState) { s.Raise(&Error{File: "other.lua", Line: 7, Msg: "m"}) })
	s.want(t, "\nprint(pcall(refuse))", "false\ttest.lua:2: 100% refused")
	for _, source := range []string{"\nrefuse()", "\nlocal _, e = pcall(refuse)\nerror(e)"} {
		if _, err := s.run(source); !errors.Is(wantError(t, err, "test.lua:2: 100% refused"), refused) || s.Fatal() != nil {
			t.Errorf("%q lost its cause, or was fatal", source)
		}
	}
	_, err := s.run("elsewhere()")
	wantError(t, err, "other.lua:7: m")
}

func TestAbortLastsUntilRefill(t *testing.T) {
	s, stop := newSandbox(t), errors.New("stop")
	s.define("swallow", func(*lua.LState) { _ = s.Protect(func() { s.Abort(stop) }) })
	s.define("abort", func(*lua.LState) { s.Abort(stop) })
	for _, source := range []string{"pcall(abort) print(1)", "swallow() print(1)", "return pcall(swallow)"} {
		for _, source := range []string{source, "print(1)"} {
			if got, err := s.run(source); got != "" || !errors.Is(err, stop) || !errors.Is(s.Fatal(), stop) {
				t.Errorf("%s: printed %q, %v", source, got, err)
			}
		}
		s.Refill(t.Context())
		s.want(t, "print(1)", "1")
	}
}

func TestCancellation(t *testing.T) {
	s, cause := newSandbox(t), errors.New("interrupted")
	ctx, cancel := context.WithCancelCause(t.Context())
	s.Refill(ctx)
	s.define("cancel", func(*lua.LState) { cancel(cause) })
	if _, err := s.run("while true do pcall(function() cancel() while true do end end) end"); !errors.Is(err, cause) {
		t.Errorf("got %v, want %v", err, cause)
	}
}

func TestEveryTurnOfALoopIsAStep(t *testing.T) {
	s := newSandbox(t)
	s.want(t, "for i = 1, 9999900 do end", "")
	s.Refill(t.Context())
	s.Charge(maxSteps - 1000)
	_, err := s.run("for i = 1, 1001 do end")
	wantError(t, err, "10 million steps")
}

func TestALongBodyThatIsLeftEarlyCostsLittle(t *testing.T) {
	newSandbox(t).want(t, "local function f(n) if n then return end "+strings.Repeat("n = 0 ", 200)+"end for i = 1, 900000 do f(i) end", "")
}

func TestABodyCostsItsLongestWay(t *testing.T) {
	const source = `local function f(n)
		if n == 1 then n = 0 elseif n == 2 then n = 0 n = 0 else n = 0 end
		return n
	end
	for i = 1, 100 do f(i) end`
	const steps = 100 * (2 + 5)
	s := newSandbox(t)
	s.Charge(maxSteps - steps)
	s.want(t, source, "")
	s.Refill(t.Context())
	s.Charge(maxSteps - steps + 1)
	_, err := s.run(source)
	wantError(t, err, "10 million steps")
}

func TestClosuresOutliveErrors(t *testing.T) {
	for _, failure := range []string{"error('x')", "crash()", "spend()"} {
		s := newSandbox(t)
		s.define("crash", func(*lua.LState) { panic("crash") })
		s.define("spend", func(*lua.LState) { s.Charge(maxSteps + 1) })
		s.define("keep", func(L *lua.LState) { s.set("count", L.Get(1)) })
		if _, err := s.run("local n = 5 keep(function() n = n + 1 return n end) " + failure); err == nil {
			t.Errorf("%s did not fail", failure)
		}
		s.Refill(t.Context())
		s.want(t, "local a, b = 1, 2 print(count(), count(), a, b)", "6\t7\t1\t2")
	}
}

func TestNestedProtect(t *testing.T) {
	s := newSandbox(t)
	s.define("try", func(L *lua.LState) {
		err := s.Protect(func() {
			s.State().Push(L.Get(1))
			s.State().Call(0, 0)
		})
		file, line := s.Where()
		s.printed = append(s.printed, fmt.Sprint(err, "; ", file, ":", line, " ", s.depth, s.State() == L))
	})
	s.want(t, "local n = 0 local function inc() n = n + 1 end local function bad() inc() error('x') end\ntry(bad) inc() print(n)",
		"test.lua:1: x; test.lua:2 1 true\n2")
	if s.depth != 0 {
		t.Error("still running")
	}
}

func TestPcallRollsBackWhatItCatches(t *testing.T) {
	s := newSandbox(t)
	s.host.Begin = func() func() {
		s.printed = append(s.printed, "begin")
		return func() { s.printed = append(s.printed, "rollback") }
	}
	s.want(t, "pcall(print, 1) pcall(error)", "begin\n1\nbegin\nrollback")
}

func TestEnvironmentsAreApart(t *testing.T) {
	s := newSandbox(t)
	s.want(t, "x = 1; math.floor = nil; ipairs = nil; function string.mine() end", "")
	s.want(t, "print(math.floor(1.5), type(ipairs), ('').mine, (pcall(function() return x end)))", "1\tfunction\tnil\tfalse")
}

func TestTheHostsGlobalsAreSuggested(t *testing.T) {
	s := newSandbox(t)
	s.define("refuse", func(*lua.LState) {})
	_, err := s.run("refuze()")
	wantError(t, err, `did you mean "refuse"?`)
}

func TestRandomComesFromTheHost(t *testing.T) {
	s := newSandbox(t)
	s.host.Random = func(n uint64) uint64 { return n - 1 }
	s.want(t, "print(math.random(6), math.random(-3, -1), math.random() < 1)", "6\t-1\ttrue")
}

type listView struct{ items []lua.LValue }

func (l *listView) Table() *lua.LTable {
	t := &lua.LTable{Metatable: lua.LNil}
	for _, item := range l.items {
		t.Append(item)
	}
	return t
}

func (l *listView) Store(t *lua.LTable) {
	l.items = nil
	for i := range t.Len() {
		l.items = append(l.items, t.RawGetInt(i+1))
	}
}

func TestView(t *testing.T) {
	s := newSandbox(t)
	s.set("list", &lua.LUserData{Value: &listView{}, Metatable: lua.LNil})
	s.want(t, `
		for _, n in ipairs { 3, 9, 1 } do table.insert(list, n) end
		table.sort(list)
		print(type(list), table.remove(list), table.concat(list, "+"), table.maxn(list), unpack(list))
		for i, n in ipairs(list) do print(i, n) end
		for i, n in pairs(list) do print(next(list, i)) end`,
		"table\t9\t1+3\t2\t1\t3\n1\t1\n2\t3\n2\t3\nnil")
}

func TestChunksAreShared(t *testing.T) {
	c, err := CompileLazily("test.lua", "local function digit(i) return i % 10 end local s = '' for i = 1, 100 do s = s .. digit(i) end assert(#s == 100)")
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			v := New(Host{})
			defer v.Close()
			if err := v.Protect(func() { callFor1(v.State(), v.Load(c, v.NewEnv())) }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}

func TestRefillAndTryDoNotAllocate(t *testing.T) {
	s, ctx := newSandbox(t), t.Context()
	if n := testing.AllocsPerRun(100, func() { s.Refill(ctx); _, _ = s.Try(func() error { return nil }) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func mustCompile(tb testing.TB, source string) *Chunk {
	tb.Helper()
	c, err := Compile("test.lua", source)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func TestLint(t *testing.T) {
	other := mustCompile(t, "function shared() end")
	for source, want := range map[string][]string{
		"local M = {} function M.f() return shared() end function M:g() self.x = 1 end return M": nil,
		"function f(t) local n, u = 0, {} return function() n = n + 1 u[1], t.x = 1, 2 end end":  nil,
		"local all = {} for i = 1, 3 do table.insert(all, i) all.n = i end":                      nil,
		"local all = {} local function add(x) all[x] = true end add(1) add(2)":                   nil,
		"local game = host.game function f() game.n = 1 host.game.n = 2 end":                     nil,
		"local n function f(n) n = 1 end":                                                        nil,

		"function f()\nreturn shard() + shard() end": {`:2: there is no variable "shard"; did you mean "shared"?`},
		"x = os.time()":                                                    {"os is left out"},
		"local f = function() return f() end":                              {`no variable "f"`},
		"local n = 0 function f()\nn = n + 1 end":                          {`:2: this function changes the file's local "n"`},
		"function f() total = 1 end":                                       {`changes the global "total"`},
		"seen = {} function f(x) seen[x].n = 1 end":                        {`changes the global "seen"`},
		"local t = {} function f()\ntable.insert(t, 1)\nt.n = oops end":    {`:2: this function changes the file's local "t"`, `"oops"`, `:3: this function`},
		"local t = {} local function add() t.n = 1 end add() host.on(add)": {`local "t"`},
	} {
		t.Run(source, func(t *testing.T) {
			got := Lint([]*Chunk{mustCompile(t, source), other}, []string{"host"})
			if len(got) != len(want) {
				t.Fatalf("got %v, want %q", got, want)
			}
			for i, e := range got {
				wantError(t, e, want[i])
			}
		})
	}
}
