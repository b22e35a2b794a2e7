package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/odds"
	"peril/engine/state"
	"peril/engine/words"
)

// The words that a question of odds may have in every game.
const (
	VersusWord = "vs"  // between two rolls
	SumWord    = "sum" // the dice are added up, however the game reads them
)

// A Reading is a game's way to count the odds of plain dice.
type Reading struct {
	content.Ref
	Options []string // words that may come with the dice
	Ladder  bool     // it takes only d4 to d12, which may be bare numbers

	// Count returns nil to leave the dice to another reading. The second roll,
	// if there is one, is set against the first.
	Count func(rolls []dice.Pool, options []string) *Chances
}

// Chances are all that a roll can come to.
type Chances struct {
	Title    string    // the dice, and how they are read
	Names    []string  // of each outcome's values
	Outcomes []Outcome // each is possible, and comes once
	Figures  []Figure  // those that players ask for
	Tail     float64   // the chance of the longest explosions, which are left out
}

// An Outcome is one result of a roll, with its chance.
type Outcome struct {
	Values []state.Value
	P      float64
}

// A Figure is the chance of something that has a name.
type Figure struct {
	Name string  `json:"name"`
	P    float64 `json:"p"`
}

// Odds counts the chances of "DICE" or "DICE vs DICE", among which may be the
// options of a [Reading]. What no reading takes is read as a sum; if strict,
// and the game has a reading, only when the text asks for that.
func (g *Game) Odds(ctx context.Context, text string, strict bool) (c *Chances, err error) {
	_, err = g.look(ctx, Input{}, func() error {
		if g.missing != nil {
			return g.errMissing()
		}
		rolls, options, err := g.readOdds(text)
		if err != nil {
			return err
		}
		g.tx.looking = true
		for _, r := range slices.Backward(g.book.Readings) {
			if c, err = g.countBy(r, rolls, options); c != nil || err != nil {
				return err
			}
		}
		if i := slices.IndexFunc(options, func(o string) bool { return o != SumWord }); i >= 0 {
			return fmt.Errorf("%s is read as a sum, to which %s does not apply; leave it out, or give the game's own dice", strings.Join(rolls, " vs "), options[i])
		}
		if c, err = sumChances(rolls); err == nil && strict && options == nil && g.book.Readings != nil {
			return fmt.Errorf("%s does not roll %s; give its own dice, or add the word %s to total these", g.content.Game.Name, strings.Join(rolls, " vs "), SumWord)
		}
		return err
	})
	return c, err
}

// readOdds parts a question of odds into one or two rolls, and its options.
func (g *Game) readOdds(text string) (rolls, options []string, err error) {
	typed, fiction, err := line.Words(text)
	if err != nil {
		return nil, nil, err
	}
	known := []string{VersusWord, SumWord}
	for _, r := range g.book.Readings {
		known = append(known, r.Options...)
	}
	rolls = []string{""}
	for word := range strings.FieldsSeq(line.Unquote(strings.Join(typed, " "))) {
		switch i := slices.IndexFunc(known, func(k string) bool { return words.Same(k, word) }); {
		case i == 0:
			rolls = append(rolls, "")
		case i > 0:
			options = append(options, known[i])
		case isProse(word):
			return nil, nil, fmt.Errorf("%q is neither dice nor a word that odds takes here%s", word, words.Hint(word, known))
		default:
			rolls[len(rolls)-1] = strings.TrimSpace(rolls[len(rolls)-1] + " " + word)
		}
	}
	if len(rolls) > 2 || slices.Contains(rolls, "") || fiction != "" {
		return nil, nil, errors.New("give some dice, or two rolls with vs between them, such as: 2d8 d6 vs 3d8")
	}
	return rolls, options, nil
}

// isProse reports whether a word cannot be meant as any part of a roll.
func isProse(word string) bool {
	_, err := dice.Parse(word)
	return err != nil && !strings.ContainsAny(word, "0123456789+-,%") && !words.Same(word, "none")
}

// countBy returns nil if the rolls or the options are not for r.
func (g *Game) countBy(r *Reading, rolls, options []string) (c *Chances, err error) {
	if slices.ContainsFunc(options, func(o string) bool { return !slices.Contains(r.Options, o) }) {
		return nil, nil
	}
	pools, titles := make([]dice.Pool, len(rolls)), make([]string, len(rolls))
	for i, roll := range rolls {
		v, err := g.Fit(&state.Type{Base: state.DiceType, Ladder: r.Ladder}, state.Text(roll))
		sum, notSum := dice.Parse(roll)
		_, plain := sum.Pool()
		switch added := strings.Contains(roll, "+"); {
		case err != nil && notSum == nil && plain && len(sum.Terms()) > 1 && !added: // a pool with a stray die
			return nil, fmt.Errorf("%w (to add the dice up instead, say %s)", err, SumWord)
		case err != nil || added && sum.Modifier() != 0: // the 4 of "2d6+4" is no die
			return nil, nil
		}
		d, _ := v.(state.Dice)
		pools[i], titles[i] = d.Pool, d.String()
	}
	err = g.runtime.Protect(func() error {
		c = r.Count(pools, options)
		return nil
	})
	if c != nil {
		c.Title = strings.Join(append([]string{strings.Join(titles, " vs ")}, options...), ", ")
	}
	return c, err
}

// sumChances counts a sum, or how far one is above another.
func sumChances(rolls []string) (*Chances, error) {
	sums, titles := make([]odds.Dist, len(rolls)), make([]string, len(rolls))
	for i, roll := range rolls {
		e, err := dice.Parse(roll)
		if err != nil {
			return nil, err
		}
		if sums[i], err = odds.Sum(e); err != nil {
			return nil, err
		}
		titles[i] = e.String()
	}
	d, c := sums[0], &Chances{Title: titles[0] + ", as a sum"}
	if len(sums) == 2 {
		var err error
		if d, err = odds.Versus(d, sums[1], d.Names, func(a, b []int) []int { return []int{a[0] - b[0]} }); err != nil {
			return nil, err
		}
		c.Title = strings.Join(titles, " vs ") + ", as the first sum less the second"
		c.Figures = []Figure{
			{"Higher", d.Chance(func(v []int) bool { return v[0] > 0 })},
			{"Equal", d.Chance(func(v []int) bool { return v[0] == 0 })},
			{"Lower", d.Chance(func(v []int) bool { return v[0] < 0 })},
		}
	}
	c.Names, c.Tail = d.Names, d.Tail
	for _, o := range d.Outcomes {
		c.Outcomes = append(c.Outcomes, Outcome{[]state.Value{state.Int(o.Values[0])}, o.P})
	}
	return c, nil
}
