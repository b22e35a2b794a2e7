package shell

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"peril/cmd/internal/export"
	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/content"
)

// TestMain makes the properties quick and repeatable. Flags can still say
// otherwise, as in -rapid.seed=0 -rapid.checks=1000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "8", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// A grammar makes lines of one game, legal or not. In its moves, {a|b} is either.
type grammar struct {
	opening []string
	moves   []string
}

func grammars() map[string]grammar {
	return map[string]grammar{
		"danger-patrol": {
			[]string{
				"add hero Rex style=atomic role=pilot daring=2 power=2 heart=1 action=2 battle=2 science=1", "add hero Ivy",
				"add threat Swarm countdown=2", "add threat Vortex strength=power weakness=daring",
			},
			[]string{
				"attack {rex|ivy} {swarm|vortex|fire} {daring|power} {action|battle} danger={1|2|3|4} {|stunt|bonus=1|helpers=ivy}",
				"attack {rex|ivy|nobody} {swarm|vortex|rex} {daring|action} battle {|dagner=2|bonus=99|-- with a yell}",
				"act {rex|ivy} heart science", "recover {rex|ivy}", "next", "start",
				"add {threat|hero|complication|forest-fire}", "set {scene.meter|rex.bonus_dice} {0|9|-1|many}",
			},
		},
		"heroic": {
			[]string{"add nell-downpour", "add hero Ivy reacts_with=d8,2d6", "add villain Swarm reacts_with=2d8", "add forest-fire", "add black-death"},
			[]string{
				"attack {nell|ivy} {swarm|fire|death|swarm,fire} {d10 2d8 d6|3d4|d12 d8} {|stunt|with=water|effect=mental|extra-effects=1}",
				"attack nell {swarm|fire|nobody} {|opportunity=doom-step|keep=best-effect|d20|kepe=1|-- with a yell}",
				"attack {fire|death} {|nell|ivy} {|counter}", "attack swarm ivy 2d10 d6", "{act|pass} {nell|ivy}", "next",
				"recover {nell|ivy} physical 2d8 d6", "support ivy nell 3d8 name=Cover",
				"{stress|trauma} {add|stepup|remove} {nell|ivy} physical {|6|12}", "doom {add|remove|stepup} {6|8|2d12}", "pp {add|remove} ivy {1|5}",
				"comp add ivy 8 on fire", "add {strangler-vines|quicksilver-blob|granite-gus}", "set {ivy.pp|scene.doom} {0|2d8|-1|many}",
			},
		},
	}
}

func (g grammar) lines(t *rapid.T) []string {
	moves := append([]string{
		"{undo|undo|redo|undo 2|board|remove ivy|rename swarm Zoë|say So.|table complications}",
		"dice {d10=1,10|d6=1|d8=8,1|d6=7|d20=3|auto}", "roll {3d6+2|2d8|d20|4d0}",
		"lua peril.run('add hero Max') peril.roll('d6') {|error('no')}",
	}, g.moves...)
	choice := regexp.MustCompile(`\{[^}]*\}`)
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
		move := moves[rapid.Uint64().Draw(t, "move")%uint64(len(moves))]
		return choice.ReplaceAllStringFunc(move, func(either string) string {
			return rapid.SampledFrom(strings.Split(strings.Trim(either, "{}"), "|")).Draw(t, "word")
		})
	}), 15, 30).Draw(t, "lines")
}

// A trial is one run of a property: some lines, and a seed to play them from.
type trial struct {
	*rapid.T
	lines []string
	deal  func() *Shell // returns a new table with a save, at the opening
}

// bundledGames returns the names of the games, and all that the packs offer.
func bundledGames(t testing.TB, rules engine.Rules) (games []string, all *content.Content) {
	all, err := rules.Content("", "")
	must(t, err)
	for _, p := range all.Packs {
		if p.Game != nil {
			games = append(games, p.Name)
		}
	}
	if games == nil {
		t.Fatal("found no games")
	}
	return games, all
}

// forEachGame checks a property in each bundled game. The property returns how
// often it had something to check.
func forEachGame(t *testing.T, property func(trial) int) {
	rules := load(t)
	games, _ := bundledGames(t, rules)
	for _, game := range games {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			grammar, ok := grammars()[game]
			if !ok {
				t.Fatal("the game has no grammar")
			}
			checked := 0
			rapid.Check(t, func(rt *rapid.T) {
				seed := rapid.Uint64().Draw(rt, "seed")
				checked += property(trial{rt, grammar.lines(rt), func() *Shell {
					s, err := open(rt.Context(), Config{}, room.Config{Rules: rules, Save: filepath.Join(t.TempDir(), "game"), NoSync: true, Options: engine.Options{Seed: seed}})
					if err != nil {
						rt.Fatal(err)
					}
					rt.Cleanup(func() { s.Close() })
					for _, text := range append([]string{"scene " + game}, grammar.opening...) {
						err = errors.Join(err, s.Exec(rt.Context(), text))
					}
					if err != nil {
						rt.Fatal(err)
					}
					return s
				}})
			})
			if checked < 8 {
				t.Errorf("the property had only %d things to check", checked)
			}
		})
	}
}

func (t trial) saved(s *Shell) string {
	data, err := os.ReadFile(s.room.SavePath())
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func (t trial) must(err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func TestARefusedCommandChangesNothing(t *testing.T) {
	forEachGame(t, func(t trial) (refused int) {
		s := t.deal()
		for _, text := range t.lines {
			world, waiting, steps, saved := s.Game().World().Clone(), s.Waiting(), s.Steps(), t.saved(s)
			if s.Exec(t.Context(), text) == nil {
				continue
			}
			if refused++; !s.Game().World().Equal(world) || s.Waiting() != waiting || s.Steps() != steps || t.saved(s) != saved {
				t.Fatalf("%q was refused, but changed something", text)
			}
		}
		return refused
	})
}

func TestUndoThenTheSameCommandGivesTheSameDice(t *testing.T) {
	forEachGame(t, func(t trial) (rolls int) {
		s := t.deal()
		for _, text := range t.lines {
			before, modes, n := s.Game().World(), s.room.Modes(s.seat()), s.Steps()
			if text == "redo" || s.Exec(t.Context(), text) != nil || s.Steps() <= n {
				continue
			}
			first, after := s.step(n+1), s.Game().World().Clone()
			if t.must(s.Exec(t.Context(), "undo")); !s.Game().World().Equal(before) {
				t.Fatalf("after undoing %q: %s", text, difference(before, s.Game().World()))
			}
			s.room.SetModes(t.Context(), s.seat(), modes)
			t.must(s.Exec(t.Context(), text))
			again := *s.step(n + 1)
			if again.Time = first.Time; !reflect.DeepEqual(&again, first) || !s.Game().World().Equal(after) {
				t.Fatalf("%q rolled %v, and then %v", text, first.Rolled, s.step(n+1).Rolled)
			}
			rolls += min(len(first.Rolled), 1)
		}
		return rolls
	})
}

// playTwins plays the lines at two tables, which must agree at every point.
func playTwins(t trial, between func(twin *Shell) error) int {
	s, twin := t.deal(), t.deal()
	for _, text := range t.lines {
		err, twinErr := s.Exec(t.Context(), text), twin.Exec(t.Context(), text)
		if t.must(between(twin)); (err == nil) != (twinErr == nil) || !s.Game().World().Equal(twin.Game().World()) {
			t.Fatalf("%q gave %v and %v: %s", text, err, twinErr, difference(s.Game().World(), twin.Game().World()))
		}
	}
	clock := regexp.MustCompile(`"(time|sum)":"[^"]*"`)
	if clock.ReplaceAllString(t.saved(s), "") != clock.ReplaceAllString(t.saved(twin), "") {
		t.Fatal("the saves differ")
	}
	return s.Steps()
}

func TestAGameReopenedAfterEveryCommandMatchesOneNeverClosed(t *testing.T) {
	forEachGame(t, func(t trial) int { return playTwins(t, func(twin *Shell) error { return twin.room.Reopen() }) })
}

func TestOneSeedGivesOneGame(t *testing.T) {
	forEachGame(t, func(t trial) int {
		return playTwins(t, func(twin *Shell) error { // and looking does not disturb it
			twin.Complete(t.Context(), "attack ivy ", "")
			return twin.Exec(t.Context(), "log")
		})
	})
}

func TestAnyGameCanBeRecorded(t *testing.T) {
	forEachGame(t, func(t trial) int {
		s := t.deal()
		for _, text := range t.lines {
			_ = s.Exec(t.Context(), text) // what is refused is not recorded
		}
		table := s.room.Snapshot()
		script, err := export.Test(t.Context(), table.Rules, engine.Options{Seed: table.Header.Seed}, table.Steps())
		t.must(err)
		world, err := playTest(t.Context(), room.Config{Rules: table.Rules}, "record.play", script)
		if t.must(err); !world.Equal(s.Game().World()) {
			t.Fatalf("%s; from:\n%s", difference(s.Game().World(), world), script)
		}
		return strings.Count(script, "\nexpect ")
	})
}
