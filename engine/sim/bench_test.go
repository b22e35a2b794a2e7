package sim_test

import (
	"runtime"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/sim"
)

// bare returns a function that plays the raid with nothing around it, on stock
// gopher-lua.
func bare(tb testing.TB) func() (won bool) {
	L := lua.NewState()
	tb.Cleanup(L.Close)
	if err := L.DoFile("testdata/bare.lua"); err != nil {
		tb.Fatal(err)
	}
	play := L.Get(-1)
	return func() bool {
		L.Push(play)
		L.Call(0, 1)
		defer L.Pop(1)
		return lua.LVAsBool(L.Get(-1))
	}
}

func timed(f func()) float64 {
	start := time.Now()
	f()
	return time.Since(start).Seconds()
}

// BenchmarkAgainstBare takes turns between the two on one core, and reports the
// simulator's speed as a share of bare Lua's.
func BenchmarkAgainstBare(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const runs = 4000
	g, play := start(b, "scene raid", "testdata/raid.toml"), bare(b)
	var ours, theirs float64
	for seed := uint64(0); b.Loop(); seed++ {
		ours += timed(func() { simulate(b, g, sim.Config{Runs: runs, Jobs: 1, Seed: seed, Bots: baseline}) })
		theirs += timed(func() {
			for range runs {
				play()
			}
		})
	}
	b.ReportMetric(theirs/ours, "of-bare")
	b.ReportMetric(float64(b.N*runs)/ours, "scenes/s")
}

// BenchmarkJobs reports how much faster two jobs are than one.
func BenchmarkJobs(b *testing.B) {
	g := start(b, "scene raid", "testdata/raid.toml")
	var seconds [3]float64
	for b.Loop() {
		for jobs := 1; jobs <= 2; jobs++ {
			seconds[jobs] += timed(func() { simulate(b, g, sim.Config{Runs: 4000, Jobs: jobs, Bots: baseline}) })
		}
	}
	b.ReportMetric(seconds[1]/seconds[2], "speed-up")
}

// BenchmarkMemory reports the most live heap during 2,000 runs, and during 20,000.
func BenchmarkMemory(b *testing.B) {
	g := start(b, "scene raid", "testdata/raid.toml")
	peak := func(runs int) (most float64) {
		simulate(b, g, sim.Config{Runs: runs, Jobs: 1, Bots: baseline, Progress: func(int) {
			var m runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&m)
			most = max(most, float64(m.HeapAlloc))
		}})
		return most
	}
	for b.Loop() {
		b.ReportMetric(peak(2000)/1024, "KiB-at-2000")
		b.ReportMetric(peak(20_000)/1024, "KiB-at-20000")
	}
}

func BenchmarkRaid(b *testing.B) {
	g := start(b, "scene raid", "testdata/raid.toml")
	b.ReportAllocs()
	simulate(b, g, sim.Config{Runs: b.N, Jobs: 1, Bots: baseline})
}

func BenchmarkRedRidge(b *testing.B) {
	g := start(b, "scene red-ridge")
	b.ReportAllocs()
	simulate(b, g, sim.Config{Runs: b.N, Jobs: 1})
}
