package web

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// crowded returns a game of eight heroes that has had some steps.
func crowded(b *testing.B, steps int) *game {
	g := newGame(b, setup{}, "scene tutorial", "auto gm")
	for i := range 5 {
		g.prompt(fmt.Sprintf("add hero Extra-%c random", 'A'+i))
	}
	for g.room.Steps() < steps {
		g.prompt(fmt.Sprintf("say Step %d.", g.room.Steps()))
	}
	return g
}

func percentile95(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)*95/100].Seconds() * 1000
}

// BenchmarkTap times a move from its last tap until 8 players and 50 onlookers
// have all been sent it, by turns with the same command at the prompt of a game
// that nobody shares. It reports the 95th percentiles and their ratio, which is to
// stay within 10. The 58 readers run in the same process as the table.
func BenchmarkTap(b *testing.B) {
	for _, steps := range []int{100, 10_000} {
		b.Run(fmt.Sprint(steps, "-steps"), func(b *testing.B) {
			shared, alone := crowded(b, steps), crowded(b, steps)
			must(0, alone.Close())
			stella := shared.sit("Stella Comet")
			devices := []*device{stella}
			for _, name := range []string{"Tin Hercules", "Madame Zodiac", "Extra-A", "Extra-B", "Extra-C", "Extra-D", "Extra-E"} {
				devices = append(devices, shared.sit(name))
			}
			for range 50 {
				devices = append(devices, shared.visit(playerPage))
			}
			const fiction = "dives in, jets blazing"
			shown := make(chan struct{}, len(devices))
			for _, d := range devices {
				events := d.listen()
				defer events.Body.Close()
				go func() {
					for name, data := events.next(); name != ""; name, data = events.next() {
						if _, story, ok := strings.Cut(data, `"story":`); ok && strings.Contains(story, fiction) {
							shown <- struct{}{}
						}
					}
				}()
			}
			var taps, commands []time.Duration
			for b.Loop() {
				stella.look().aim()
				request := stella.request(stella.form(append(stella.button("Go"), "fiction", fiction)...).Encode())
				time.Sleep(20 * time.Millisecond) // for the pages to be quiet
				start := time.Now()
				stella.do(request)
				for range devices {
					select {
					case <-shown:
					case <-time.After(patience):
						b.Fatalf("a page was never sent the move: %s", stella.look().text("play", "notice"))
					}
				}
				taps = append(taps, time.Since(start))

				start = time.Now()
				alone.prompt("attack stella brute daring action -- " + fiction)
				must(alone.room.Status(context.Background())) // as the prompt shows it
				commands = append(commands, time.Since(start))
				alone.prompt("undo")
				shared.prompt("undo")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile95(taps), "ms/tap")
			b.ReportMetric(percentile95(commands), "ms/command")
			b.ReportMetric(percentile95(taps)/percentile95(commands), "ratio")
		})
	}
}

// BenchmarkReconnections reports how the live heap and the number of goroutines
// grow over 1,000 new connections: half a player's, and half those of onlookers
// who have never been seen before.
func BenchmarkReconnections(b *testing.B) {
	g := tutorial(b)
	stella, onlooker := g.sit("Stella Comet"), g.visit(playerPage)
	onlooker.client.Jar = nil
	reconnect := func(times int) (heap, goroutines float64) {
		for i := range times {
			d := []*device{stella, onlooker}[i%2]
			d.get("")
			events := d.listen()
			events.next()
			events.Body.Close()
		}
		time.Sleep(100 * time.Millisecond) // for the last stream to end
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc) / 1024, float64(runtime.NumGoroutine())
	}
	heap, goroutines := reconnect(100)
	var heapAfter, goroutinesAfter float64
	for b.Loop() {
		heapAfter, goroutinesAfter = reconnect(1000)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(heap, "KiB-before")
	b.ReportMetric(heapAfter, "KiB-after")
	b.ReportMetric(goroutinesAfter-goroutines, "more-goroutines")
}
