package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
	for _, scene := range []string{"tutorial", "red-ridge"} {
		if err := os.WriteFile(filepath.Join(folder, scene+".play"), []byte("scene "+scene), 0o600); err != nil {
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
				if *baseline != "" {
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
