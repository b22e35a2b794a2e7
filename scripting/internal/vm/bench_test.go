package vm

import (
	"math/rand/v2"
	"os"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		v := New(Host{})
		v.NewEnv()
		v.Close()
	}
}

func BenchmarkCompile(b *testing.B) {
	source := bareScene(b)
	for b.Loop() {
		mustCompile(b, source)
	}
}

func bareScene(b *testing.B) string {
	source, err := os.ReadFile("../../../engine/sim/testdata/bare.lua")
	if err != nil {
		b.Fatal(err)
	}
	return string(source)
}

// BenchmarkRun times the function that each script returns, on stock
// gopher-lua and here.
func BenchmarkRun(b *testing.B) {
	for _, script := range []struct{ name, source string }{
		{"scene", bareScene(b)},
		{"concat", `local s, n = "pool", 12 return function() return s .. " is " .. n end`},
		{"format", `return function() return ("%s is %d"):format("pool", 12) end`},
		{"ipairs", `local t = {1, 2, 3, 4, 5, 6, 7, 8} return function() for _ in ipairs(t) do end end`},
		{"table", `return function() local e = {} e.hp = 1 end`},
		{"pcall", `local function f() end return function() pcall(f) end`},
	} {
		b.Run(script.name+"/stock", func(b *testing.B) {
			L := lua.NewState()
			defer L.Close()
			if err := L.DoString(script.source); err != nil {
				b.Fatal(err)
			}
			for f := L.Get(-1); b.Loop(); {
				callFor1(L, f)
			}
		})
		b.Run(script.name+"/vm", func(b *testing.B) {
			v := New(Host{Random: rand.New(rand.NewPCG(1, 2)).Uint64N})
			defer v.Close()
			err := v.Protect(func() {
				L, ctx := v.State(), b.Context()
				for f := callFor1(L, v.Load(mustCompile(b, script.source), v.NewEnv())); b.Loop(); {
					v.Refill(ctx)
					callFor1(L, f)
				}
			})
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
