// Package balance answers "is this fair?" for the prompt and the program alike: with
// the exact odds of dice, the sampled odds of a command, and whole scenes played
// by bots. Each answer comes as reports, and as JSON where a program may ask.
package balance

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// Exact are the counted odds of some dice.
type Exact struct{ *engine.Chances }

// Count answers "[GAME] DICE [vs DICE]". With no GAME, the game at the table
// reads the dice.
func Count(ctx context.Context, t Table, text string) (Exact, error) {
	g := t.Game
	first, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	game := gameCalled(g.Model().Content, first)
	if game != nil {
		if text = rest; g.Model().Content.Game == nil || g.Model().Content.Game.Name != game.Name {
			g = engine.New(t.Rules, engine.Options{Settings: t.Header.Settings})
			defer g.Close()
			if _, err := g.Run(ctx, engine.Input{Line: "scene " + content.Ref{Pack: game.Name, Short: game.Name}.ID()}); err != nil {
				return Exact{}, err
			}
		}
	} else if hint := words.DidYouMean(first, gameNames(g.Model().Content)); hint != "" {
		return Exact{}, fmt.Errorf("there is no game %q%s", first, hint)
	}
	c, err := g.Odds(ctx, text, game != nil)
	return Exact{c}, err
}

func gameNames(c *content.Content) (names []string) {
	for _, p := range c.Packs {
		if p.Game != nil {
			names = append(names, p.Name)
		}
	}
	return names
}

// gameCalled returns the game that a word names, or nil. Dice never do.
func gameCalled(c *content.Content, word string) *content.Pack {
	found := words.Match(line.Unquote(word), gameNames(c), func(name string) string { return name })
	if len(found) != 1 || len(word) < 3 && !words.Same(word, found[0]) {
		return nil
	}
	return c.Pack(found[0])
}

// Reports gives a chart of each value in an outcome, and then the figures.
func (e Exact) Reports() []engine.Report {
	reports := []engine.Report{report(engine.HeadingReport, "Exact odds of %s", e.Title)}
	for i, name := range e.Names {
		shares := make([]share, len(e.Outcomes))
		for j, o := range e.Outcomes {
			shares[j] = share{o.Values[i], state.Format(o.Values[i], nil), o.P}
		}
		if shares = merged(shares); len(shares) == 1 {
			shares[0].p = 1 // whatever rounding has lost
		}
		if _, yesOrNo := shares[0].value.(state.Bool); !yesOrNo || e.Figures == nil {
			reports = append(reports, chart(name, shares, 2))
		}
	}
	for _, f := range e.Figures {
		reports = append(reports, item(f.Name, "%s", percent(f.P, 2)))
	}
	if e.Tail > 0 {
		reports = append(reports, report(engine.InfoReport, "The longest explosions are left out; together their chance is %.0e.", e.Tail))
	}
	return reports
}

// MarshalJSON writes each outcome as its values by name, and its chance as p.
func (e Exact) MarshalJSON() ([]byte, error) {
	sorted := slices.SortedFunc(slices.Values(e.Outcomes), func(a, b engine.Outcome) int {
		return slices.CompareFunc(a.Values, b.Values, compare)
	})
	outcomes := make([]map[string]any, len(sorted))
	for i, o := range sorted {
		outcomes[i] = map[string]any{"p": o.P}
		for j, v := range o.Values {
			if d, ok := v.(state.Dice); ok {
				v = state.Text(d.String())
			}
			outcomes[i][e.Names[j]] = v
		}
	}
	return json.Marshal(struct {
		Exact    bool             `json:"exact"`
		Outcomes []map[string]any `json:"outcomes"`
		Figures  []engine.Figure  `json:"figures,omitempty"`
		Tail     float64          `json:"tail,omitempty"`
	}{true, outcomes, e.Figures, e.Tail})
}
