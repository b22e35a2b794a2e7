package vm

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/brake"
)

func TestRunaways(t *testing.T) {
	const steps, long, deep = "limit of 10 million steps", "limit of 1 MiB", "limit of 200 levels"
	const many = "limit of 1048576 items"
	for name, test := range map[string]struct{ source, want string }{
		"loop":               {"while true do end", steps},
		"loop under pcall":   {"return pcall(function() while true do end end)", steps},
		"branching calls":    {"local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(99)", steps},
		"loop of errors":     {"while true do pcall(error) end", steps},
		"loop of prints":     {"while true do print() end", steps},
		"loop of big work":   {"local s = ('x'):rep(1e6) while true do local u = s:upper() end", steps},
		"loop of inserts":    {"local t = {} while true do table.insert(t, 1, 0) end", steps},
		"far indexes":        {"while true do local e = {} e[1000000] = 1 end", "each step is very slow"},
		"appending":          {"local t = {} for i = 1, 1100000 do t[#t+1] = i end", many},
		"comparing a length": {"local t = {} for i = 1, 1100000 do t[i] = i end return #t > 1050000", many},
		"long loop":          {"local t = {} for i = 1, 1100000 do t[i] = i end for _ in ipairs(t) do end", many},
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

func TestAListMayReachItsLimit(t *testing.T) {
	newSandbox(t).want(t, "local t = {} for i = 1, 2^20 do t[i] = i end print(#t, table.remove(t), #('x'):rep(2^20))", "1048576\t1048576\t1048576")
}

func TestSlowStepsAreStoppedByTheClock(t *testing.T) {
	s := newSandbox(t)
	s.define("dawdle", func(*lua.LState) { s.budget.renewed -= time.Hour })
	s.want(t, "for i = 1, 5000 do if i == 2500 then dawdle() end end print('one pause is no runaway')", "one pause is no runaway")
	s.Refill(t.Context())
	_, err := s.run("while true do dawdle() end")
	wantError(t, err, "each step is very slow")
	s.Refill(t.Context())
	_, err = s.run("while true do dawdle() for i = 1, 1000 do end end")
	wantError(t, err, "limit of 10 seconds")
	s.Refill(t.Context())
	s.want(t, "for i = 1, 5000 do end print('afresh')", "afresh")
}

func TestABrakeHoldsLuaAtItsNextStep(t *testing.T) {
	for _, c := range []struct {
		cancels bool
		want    string
	}{{false, "1\n2\nreleased\n3\n4"}, {true, "1\n2\nreleased"}} {
		s, full := newSandbox(t), errors.New("the heap is full")
		ctx, cancel := context.WithCancelCause(t.Context())
		ctx, b := brake.With(ctx)
		s.Refill(ctx)
		s.define("hold", func(*lua.LState) {
			held := make(chan struct{})
			go b.Hold(func() bool {
				close(held)
				time.Sleep(20 * time.Millisecond) // long enough for Lua to finish, if it does not wait
				if s.printed = append(s.printed, "released"); c.cancels {
					cancel(full)
				}
				return c.cancels
			})
			<-held
		})
		got, err := s.run("for i = 1, 4 do print(i) if i == 2 then hold() end end")
		if got != c.want || errors.Is(err, full) != c.cancels {
			t.Errorf("printed %q, %v; want %q", got, err, c.want)
		}
		cancel(nil)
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
