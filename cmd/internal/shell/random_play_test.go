package shell

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/content"
	"peril/scripting"
)

var randomPlays = flag.Uint64("plays", 2, "how many times each scene is played at random")

// A monkey plays at random, and tries again when an answer is not legal.
type monkey struct {
	*rand.Rand
	t        *testing.T
	game     *engine.Game
	tries    int      // at the present question
	answered []string // in the present command
	played   []string // the commands that were not refused, as a script
}

func pick[T any](m *monkey, items ...T) T { return items[m.IntN(len(items))] }

func (m *monkey) Ask(p *engine.Prompt) (answer string, err error) {
	if m.tries++; p.Problem == "" {
		m.tries = 0
	}
	switch {
	case p.ID == "skip-line":
		m.t.Errorf("a trigger's line cannot run: %v\nafter:\n%s", p.Reports, strings.Join(m.played, "\n"))
	case m.tries > 20:
		return "", engine.ErrCalledOff
	case p.Suggestion != "" && m.IntN(3) == 0:
	case p.Options != nil && (!p.Open || m.IntN(3) > 0):
		answers := []string{pick(m, p.Options...).Answer}
		for p.Many && m.IntN(2) == 0 {
			answers = append(answers, pick(m, p.Options...).Answer)
		}
		answer = strings.Join(answers, ",")
	case p.Numeric:
		answer = strconv.Itoa(m.IntN(5))
	default:
		answer = pick(m, "yes", "no", "none", "d4", "d8", "d12", "d10,2d8,d6", "4d12", "water", "Tangled")
	}
	m.answered = append(m.answered, p.ID+"="+answer)
	return answer, nil
}

// openings returns a line for each bundled scene, and for each hazard in each game.
func openings(t *testing.T, rules engine.Rules) (lines []string) {
	games, all := bundledGames(t, rules)
	for _, scene := range all.Scenes.All() {
		if !scene.Empty {
			lines = append(lines, "scene "+scene.Short)
		}
	}
	for _, def := range all.Definitions.All() {
		if content.Short(def.Kind) == "hazard" {
			for _, game := range games {
				lines = append(lines, fmt.Sprintf("scene %s against=%s", game, def.Short))
			}
		}
	}
	return lines
}

// play runs a line. The rules may refuse what the monkey chose, but not fail.
func (m *monkey) play(text string, chosen bool) {
	m.answered = nil
	result, err := m.game.Run(m.t.Context(), engine.Input{Line: text, Asker: m})
	_, fault := errors.AsType[*scripting.Fault](err)
	if err != nil && !fault && (chosen || m.answered != nil) {
		return
	}
	if err != nil {
		m.t.Fatalf("%s %s: %s\nafter:\n%s", text, m.answered, room.Explain(err), strings.Join(m.played, "\n"))
	}
	if result.Step != nil {
		m.played = append(m.played, result.Step.Replay()...)
	}
}

// move makes a bot's move, which carries the scene on, or else one of the
// commands, led from its first question.
func (m *monkey) move(commands []string) {
	if m.IntN(2) == 0 {
		name := pick(m, pick(m, commands...), "attack")
		if m.IntN(2) == 0 { // it may be a command of two words
			name += " " + pick(m, append(m.game.Complete(m.t.Context(), engine.Seat{}, name+" ", ""), "")...)
		}
		m.play(name, true)
	} else if text, err := m.game.Hint(m.t.Context(), nil); !errors.Is(err, engine.ErrNoMove) {
		must(m.t, err)
		m.play(text, false)
	}
}

func TestRandomLegalPlayRaisesNoError(t *testing.T) {
	const moves = 60
	rules := load(t)
	common := engine.New(rules, engine.Options{}).Complete(t.Context(), engine.Seat{}, "", "")
	for _, opening := range openings(t, rules) {
		t.Run(strings.TrimPrefix(opening, "scene "), func(t *testing.T) {
			t.Parallel()
			for seed := range *randomPlays {
				g := engine.New(rules, engine.Options{Seed: seed, KeepRuntime: true})
				m := &monkey{Rand: rand.New(rand.NewPCG(seed, uint64(len(opening)))), t: t, game: g}
				_, err := g.Run(t.Context(), engine.Input{Line: opening})
				must(t, err)
				own := slices.DeleteFunc(g.Complete(t.Context(), engine.Seat{}, "", ""), func(name string) bool { return slices.Contains(common, name) })
				for i := 0; i < moves && g.Model().Outcome() == content.Playing; i++ {
					m.move(own)
				}
				if m.played == nil {
					t.Errorf("from the seed %d, every move was refused", seed)
				}
				m.play("board", false)
				_, err = g.Status(t.Context())
				must(t, err)
				g.Close()
			}
		})
	}
}
