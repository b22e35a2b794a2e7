package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/save"
	"peril/scripting"
)

var baseline = flag.String("baseline", "", "another build of peril, for BenchmarkCPU to run by turns with this one")

// BenchmarkCPU reports the median CPU time of whole commands, which a busy machine
// disturbs less than time on the clock. With -baseline it also reports how many
// times as fast they are as that build's.
func BenchmarkCPU(b *testing.B) {
	folder := b.TempDir()
	peril := filepath.Join(folder, "peril")
	if out, err := exec.Command("go", "build", "-o", peril, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	writeLongGame(b, filepath.Join(folder, "long.peril"), 8000)
	for name, script := range map[string]string{"tutorial": "scene tutorial", "red-ridge": "scene red-ridge", "look": "get scene.round"} {
		if err := os.WriteFile(filepath.Join(folder, name+".play"), []byte(script), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	raid, err := filepath.Abs("../../engine/sim/testdata/raid.toml")
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range []struct {
		name string
		args []string
	}{
		{"start/danger-patrol", strings.Fields("run tutorial.play")},
		{"start/heroic", strings.Fields("run red-ridge.play")},
		{"open", strings.Fields("run look.play --save long.peril")},
		{"odds", strings.Fields("odds heroic 6d12 6d10 6d8 6d6 6d4 vs 6d12 6d10 6d8 6d6 6d4")},
		{"raid", append(strings.Fields("sim raid --bot baseline --runs 4000 --jobs 1 --pack"), raid)},
		{"red-ridge", strings.Fields("sim red-ridge --runs 1000 --jobs 1")},
		{"target", strings.Fields("sim forest-fire --game heroic --target 70%")},
	} {
		b.Run(c.name, func(b *testing.B) {
			milliseconds := func(program string) float64 {
				command := exec.Command(program, c.args...)
				command.Dir, command.Env = folder, append(os.Environ(), "PERIL_HOME="+folder)
				if out, err := command.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
				return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds() * 1000
			}
			var times, ratios []float64
			for b.Loop() {
				ours := milliseconds(peril)
				times = append(times, ours)
				if *baseline != "" && c.name != "open" { // an older build may not read the save
					ratios = append(ratios, milliseconds(*baseline)/ours)
				}
			}
			middle := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(middle(times), "cpu-ms")
			if ratios != nil {
				b.ReportMetric(middle(ratios), "times-as-fast")
			}
		})
	}
}

// writeLongGame saves so many steps, in which bots play the two games by turns.
func writeLongGame(b *testing.B, path string, length int) {
	rules, _, err := scripting.Load(scripting.Options{})
	if err != nil {
		b.Fatal(err)
	}
	g := engine.New(rules, engine.Options{KeepRuntime: true})
	defer g.Close()
	var steps []*engine.Step
	keep := func(result *engine.Result, err error) {
		if err != nil {
			b.Fatal(err)
		}
		steps = append(steps, result.Step)
	}
	for scenes := 0; len(steps) < length; scenes++ {
		keep(g.Run(b.Context(), engine.Input{Line: "scene " + []string{"green-dome", "red-ridge"}[scenes%2]}))
		for g.Model().Outcome() == content.Playing {
			keep(g.Play(b.Context(), nil))
		}
	}
	if err := save.Write(path, save.Header{}, steps[:length]); err != nil {
		b.Fatal(err)
	}
}
