//go:build linux || darwin

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// BenchmarkStartUp times the real program from its start to its first prompt,
// by turns with a Go program that only prints a prompt. It reports the medians
// and their ratio, which is to stay within 30.
func BenchmarkStartUp(b *testing.B) {
	folder := b.TempDir()
	peril, empty := filepath.Join(folder, "peril"), filepath.Join(folder, "empty")
	if err := os.WriteFile(empty+".go", []byte(`package main; func main() { print("\n> ") }`), 0o600); err != nil {
		b.Fatal(err)
	}
	for program, source := range map[string]string{peril: ".", empty: empty + ".go"} {
		if out, err := exec.Command("go", "build", "-o", program, source).CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
	}
	played := func(scene string) (home string) {
		home = b.TempDir()
		s := startAtTerminal(b, home, peril, "play", scene)
		defer s.close()
		s.see(prompt)
		return home
	}
	for _, c := range []struct {
		name, home, prompt string
		args               []string
	}{
		{"first", b.TempDir(), `\]> `, []string{peril}},
		{"play/danger-patrol", b.TempDir(), prompt, []string{peril, "play", "tutorial"}},
		{"play/heroic", b.TempDir(), prompt, []string{peril, "play", "red-ridge"}},
		{"resume/danger-patrol", played("tutorial"), prompt, []string{peril}},
		{"resume/heroic", played("red-ridge"), prompt, []string{peril}},
	} {
		b.Run(c.name, func(b *testing.B) {
			timed := func(prompt string, args ...string) time.Duration {
				s := startAtTerminal(b, c.home, args...)
				defer s.close()
				s.see(prompt)
				return time.Since(s.started)
			}
			var ours, theirs []time.Duration
			for b.Loop() {
				ours, theirs = append(ours, timed(c.prompt, c.args...)), append(theirs, timed(prompt, empty))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ours), "ms/start")
			b.ReportMetric(median(theirs), "ms/empty")
			b.ReportMetric(median(ours)/median(theirs), "ratio")
		})
	}
}

func median(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}
