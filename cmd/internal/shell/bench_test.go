package shell

import (
	"fmt"
	"path/filepath"
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/save"
)

// longGames runs a benchmark on saves of 1,000 and 10,000 steps, in which bots
// have played the two games by turns.
func longGames(b *testing.B, run func(b *testing.B, path string)) {
	g := engine.New(load(b), engine.Options{KeepRuntime: true})
	defer g.Close()
	var steps []*engine.Step
	for scenes := 0; len(steps) < 10_000; scenes++ {
		result, err := g.Run(b.Context(), engine.Input{Line: "scene " + []string{"green-dome", "red-ridge"}[scenes%2]})
		must(b, err)
		for steps = append(steps, result.Step); g.Model().Outcome() == content.Playing; {
			step, err := g.Play(b.Context(), nil)
			must(b, err)
			steps = append(steps, step.Step)
		}
	}
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "game")
			must(b, save.Write(path, save.Header{}, steps[:n]))
			run(b, path)
		})
	}
}

// BenchmarkCommandAfterMany times an attack and its undoing, both saved.
func BenchmarkCommandAfterMany(b *testing.B) {
	longGames(b, func(b *testing.B, path string) {
		for _, c := range []struct{ game, other, scene, attack string }{
			{"danger-patrol", "heroic", "green-dome", "attack stella fire daring action with=water"},
			{"heroic", "danger-patrol", "red-ridge", "attack nell fire"},
		} {
			b.Run(c.game, func(b *testing.B) {
				tb := sit(b, Config{Save: path})
				tb.do("scene "+c.other, "seed 1", "scene "+c.scene) // a change of game brings a new party
				b.ReportAllocs()
				for b.Loop() {
					tb.do(c.attack, "undo")
				}
			})
		}
	})
}

// BenchmarkOpenAfterMany includes loading the packs.
func BenchmarkOpenAfterMany(b *testing.B) {
	longGames(b, func(b *testing.B, path string) {
		b.ReportAllocs()
		for b.Loop() {
			s, err := Open(b.Context(), Config{Save: path})
			must(b, err)
			must(b, s.Close())
		}
	})
}
