package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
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
	Ladder  bool     // it takes only dice on the ladder, which may be bare numbers

	// Count returns nil to leave the dice to another reading. The second roll,
	// if there is one, is set against the first.
	Count func(rolls []dice.Pool, options []string) *engine.Chances
}

// Odds is [engine.Inspector.Odds].
func (d *Dice) Odds(text string, strict bool) (c *engine.Chances, err error) {
	readings := d.run.Book.Readings
	rolls, options, err := d.readOdds(text)
	if err != nil {
		return nil, err
	}
	for _, r := range slices.Backward(readings) {
		if c, err = d.countBy(r, rolls, options); c != nil || err != nil {
			return c, err
		}
	}
	if i := slices.IndexFunc(options, func(o string) bool { return o != SumWord }); i >= 0 {
		return nil, fmt.Errorf("%s is read as a sum, to which %s does not apply; leave it out, or give the game's own dice", strings.Join(rolls, " vs "), options[i])
	}
	if c, err = sumChances(rolls); err == nil && strict && options == nil && readings != nil {
		return nil, fmt.Errorf("%s does not roll %s; give its own dice, or add the word %s to total these", d.run.Model.Content.Game.Name, strings.Join(rolls, " vs "), SumWord)
	}
	return c, err
}

// readOdds splits a question of odds into one or two rolls, and its options.
func (d *Dice) readOdds(text string) (rolls, options []string, err error) {
	typed, fiction, err := line.Words(text)
	if err != nil {
		return nil, nil, err
	}
	known := []string{VersusWord, SumWord}
	for _, r := range d.run.Book.Readings {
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
	return err != nil && !strings.ContainsAny(word, "0123456789+-,%*×/()<>") && !strings.EqualFold(word, "x") && !words.Same(word, "none")
}

// countBy returns nil if the rolls or the options are not for r.
func (d *Dice) countBy(r *Reading, rolls, options []string) (c *engine.Chances, err error) {
	if slices.ContainsFunc(options, func(o string) bool { return !slices.Contains(r.Options, o) }) {
		return nil, nil
	}
	pools, titles := make([]dice.Pool, len(rolls)), make([]string, len(rolls))
	for i, roll := range rolls {
		v, err := d.run.Fit(&state.Type{Base: state.DiceType, Ladder: r.Ladder}, state.Text(roll))
		sum, notSum := dice.Parse(roll)
		_, plain := sum.Pool()
		switch added := strings.Contains(roll, "+"); {
		case err != nil && notSum == nil && plain && len(sum.Terms()) > 1 && !added: // a pool with a stray die
			return nil, fmt.Errorf("%w (to add the dice up instead, say %s)", err, SumWord)
		case err != nil || added && sum.Modifier() != 0: // the 4 of "2d6+4" is no die
			return nil, nil
		}
		pool, _ := v.(state.Dice)
		pools[i], titles[i] = pool.Pool, pool.String()
	}
	err = d.run.Runtime.Protect(func() error {
		d.run.Peek(0, func() { c = r.Count(pools, options) })
		return nil
	})
	if c != nil {
		c.Title = strings.Join(append([]string{strings.Join(titles, " vs ")}, options...), ", ")
	}
	return c, err
}

// sumChances counts a sum, or how far one is above another.
func sumChances(rolls []string) (*engine.Chances, error) {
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
	d, c := sums[0], &engine.Chances{Title: titles[0] + ", as a sum"}
	if len(sums) == 2 {
		var err error
		if d, err = odds.Versus(d, sums[1], d.Names, func(a, b []int) []int { return []int{a[0] - b[0]} }); err != nil {
			return nil, err
		}
		c.Title = strings.Join(titles, " vs ") + ", as the first sum less the second"
		c.Figures = []engine.Figure{
			{Name: "Higher", P: d.Chance(func(v []int) bool { return v[0] > 0 })},
			{Name: "Equal", P: d.Chance(func(v []int) bool { return v[0] == 0 })},
			{Name: "Lower", P: d.Chance(func(v []int) bool { return v[0] < 0 })},
		}
	}
	c.Names, c.Tail = d.Names, d.Tail
	for _, o := range d.Outcomes {
		c.Outcomes = append(c.Outcomes, engine.Outcome{Values: []state.Value{state.Int(o.Values[0])}, P: o.P})
	}
	return c, nil
}
