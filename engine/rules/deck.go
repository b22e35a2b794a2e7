package rules

import (
	"fmt"
	"slices"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/table"
)

// maxRerolls is how often a table's dice are thrown in search of a row that may
// come up. After that the generator picks one, with the same odds.
const maxRerolls = 10

// draw rolls on a table until it lands on a row that is wanted and, on a deck,
// has not been drawn. A deck with no such row left is shuffled first.
func (d *Dice) draw(t *content.Table, source string, seen bool, wanted func(table.Row) bool) (int, error) {
	drawn := d.drawnRows(t)
	allowed := func(row table.Row) bool { return !drawn[row.Key] && wanted(row) }
	if len(drawn) > 0 && !t.CanRoll(allowed) {
		if seen {
			d.run.Reportf(engine.InfoReport, "%s has run out, and is shuffled", t.Name)
		}
		drawn = nil
		d.setDrawn(t, nil)
	}
	n, err := d.rollUntil(t, source, seen, allowed)
	if row, ok := t.Row(n); ok && err == nil && t.Deck {
		d.setDrawn(t, append(slices.Clip(d.drawnKeys(t)), state.Text(row.Key)))
	}
	return n, err
}

// rollAgain makes a row's further roll on its own table, after those that came
// to earlier. A deck does not repeat one of them while it has another row to
// give, even if it is shuffled in between.
func (d *Dice) rollAgain(t *content.Table, seen bool, earlier []int) (int, error) {
	ends := func(row table.Row) bool { return !t.RollsAgain(row) }
	if t.Deck {
		taken := map[string]bool{}
		for _, n := range earlier {
			row, _ := t.Row(n)
			taken[row.Key] = true
		}
		if fresh := func(row table.Row) bool { return !taken[row.Key] && ends(row) }; t.CanRoll(fresh) {
			return d.draw(t, "again", seen, fresh)
		}
	}
	return d.draw(t, "again", seen, ends)
}

// rollUntil reports only the roll that stands.
func (d *Dice) rollUntil(t *content.Table, source string, seen bool, allowed func(table.Row) bool) (int, error) {
	title := t.Name
	for range maxRerolls {
		rolled, n, err := d.throwFor(title, t.Dice, source, seen)
		if err != nil {
			return 0, err
		}
		if row, ok := t.Row(n); ok && allowed(row) {
			if seen {
				d.reportTableRoll(t, rolled)
			}
			return n, nil
		}
		title = fmt.Sprintf("%s, again, as %d cannot come up now", t.Name, n)
	}
	const exact = 1 << 53 // the whole numbers that a float64 holds
	return t.Pick(allowed, float64(d.Random(exact))/exact)
}

// drawnKeys returns the keys of the rows that have been drawn from a deck.
func (d *Dice) drawnKeys(t *content.Table) state.List {
	decks, _ := d.run.Model.Scene().Get(model.DrawnField).(state.Map)
	keys, _ := decks.Get(t.Table.ID).(state.List)
	return keys
}

// drawnRows returns the set of drawnKeys, which is empty unless t is a deck.
func (d *Dice) drawnRows(t *content.Table) map[string]bool {
	drawn := map[string]bool{}
	for _, key := range d.drawnKeys(t) {
		drawn[key.String()] = t.Deck
	}
	return drawn
}

// setDrawn records a deck's drawnKeys, except in code that may change nothing,
// such as a question's suggestion.
func (d *Dice) setDrawn(t *content.Table, keys state.Value) {
	if d.run.locked == nil {
		decks, _ := d.run.Model.Scene().Get(model.DrawnField).(state.Map)
		d.run.Model.World.Set(d.run.Model.Scene(), model.DrawnField, decks.With(t.Table.ID, keys))
	}
}

// RowsLeft returns how many of a table's rows have not been drawn.
func (d *Dice) RowsLeft(t *content.Table) (n int) {
	counted := d.drawnRows(t)
	for _, row := range t.Rows {
		if !counted[row.Key] {
			counted[row.Key] = true
			n++
		}
	}
	return n
}

// Shuffle puts back the rows that have been drawn from a deck.
func (d *Dice) Shuffle(t *content.Table) error {
	switch {
	case !t.Deck:
		return fmt.Errorf("table %q is not a deck, so there is nothing to shuffle; to make it one, write deck = true", t.Short)
	case d.run.locked != nil:
		return d.run.locked
	}
	d.setDrawn(t, nil)
	d.run.Reportf(engine.InfoReport, "%s is shuffled", t.Name)
	return nil
}
