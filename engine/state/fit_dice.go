package state

import (
	"fmt"
	"strconv"
	"strings"

	"peril/engine/dice"
)

// LadderSetting is the setting, of type dice, with which a game gives the sizes
// that its dice step along.
const LadderSetting = "ladder"

// Ladder returns the game's ladder, or the usual one if it has no such setting.
func Ladder(s interface{ Setting(name string) Value }) dice.Ladder {
	sizes, _ := s.Setting(LadderSetting).(Dice)
	return dice.LadderOf(sizes.Pool)
}

func (t *Type) fitDice(v Value, s Scope) (Value, error) {
	d, ok := v.(Dice)
	if !ok {
		var err error
		if d.Pool, err = t.readDice(v); err != nil {
			return nil, err
		}
		v = d
	}
	if t.Ladder && d.Len() > 0 {
		ladder := Ladder(s)
		for i := range d.Len() {
			if !ladder.Has(d.At(i)) {
				return nil, fmt.Errorf("a %s cannot be used here; the dice are %s", d.At(i), ladder)
			}
		}
	}
	switch {
	case t.Base == DieType && d.Len() > 1:
		return nil, fmt.Errorf("%s is %d dice; give one, such as %s", d, d.Len(), d.At(0))
	case t.Base == DieType && d.Len() == 0:
		return nil, nil
	}
	return v, nil
}

func (t *Type) readDice(v Value) (dice.Pool, error) {
	switch v.(type) {
	case Text, Int, List:
	default:
		return dice.Pool{}, mismatch(v, `dice, such as "2d8 d6"`)
	}
	text := v.String()
	if !t.Ladder {
		return dice.ParsePool(text)
	}

	// A number that stands alone is a die, unless it is added to dice, as in 2d6+4.
	parts := strings.Fields(strings.ReplaceAll(strings.ReplaceAll(text, ",", " , "), "+", " + "))
	for i, part := range parts {
		if n, err := strconv.Atoi(part); err != nil || n < 1 {
			continue
		}
		if i > 0 && parts[i-1] == "+" && strings.ContainsAny(text, "dDwW") {
			return dice.Pool{}, fmt.Errorf("%.40q adds a number, but only dice can be used here; write d%s for a die", text, part)
		}
		parts[i] = "d" + part
	}
	return dice.ParsePool(strings.Join(parts, " "))
}
