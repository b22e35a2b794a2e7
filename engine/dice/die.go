// Package dice holds dice, pools of them, the usual notation, the two sources
// of faces (a seeded generator and real dice) and the ways to read a roll.
package dice

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The limits of a roll.
const (
	MaxDice  = 1000      // in one roll or pool
	MaxSides = 1_000_000 // on one die
)

// A Die is its number of sides, or Fudge.
type Die int

// Fudge is the die written dF, whose faces are -1, 0 and 1.
// It has a place in an Expr, but none in a Pool.
const Fudge Die = -1

// The ladder that dice step along is every even size between these two.
const foot, top Die = 4, 12

func (d Die) String() string {
	if d == Fudge {
		return "dF"
	}
	return "d" + strconv.Itoa(int(d))
}

// Range returns the lowest and highest faces of d.
func (d Die) Range() (low, high int) {
	if d == Fudge {
		return -1, 1
	}
	return 1, int(d)
}

// OnLadder reports whether d is a d4, d6, d8, d10 or d12.
func (d Die) OnLadder() bool { return foot <= d && d <= top && d%2 == 0 }

// Step returns d moved n rungs up the ladder, or down if n is negative.
// Going up it stops at d12, and over counts the steps that did not fit.
// Below d4 the die is gone: to is 0, and -over counts the steps past d4.
// A die off the ladder takes its first step to the next rung that way,
// and one larger than d12 stays as it is when stepped up.
func (d Die) Step(n int) (to Die, over int) {
	for ; n > 0 && d < top; n-- {
		d = max(d+2-d%2, foot)
	}
	for ; n < 0 && d > foot; n++ {
		d = min(d-2+d%2, top)
	}
	if n < 0 {
		return 0, n
	}
	return d, n
}

// ParseFace reads one face of d: a number, or also + or - on a Fudge die,
// and 00 on a d100.
func (d Die) ParseFace(text string) (int, error) {
	text = strings.TrimSpace(plainSigns(text))
	switch {
	case d == Fudge && text == "+":
		return 1, nil
	case d == Fudge && text == "-":
		return -1, nil
	case d == 100 && text == "00":
		return 100, nil
	}
	face, err := strconv.Atoi(text)
	if err != nil || !d.shows(face) {
		return 0, d.badFace(text)
	}
	return face, nil
}

func (d Die) shows(face int) bool {
	low, high := d.Range()
	return low <= face && face <= high
}

func (d Die) badFace(text string) error {
	if d == Fudge {
		return fmt.Errorf("a dF has no face %s; it shows +, 0 or -", quote(text))
	}
	return fmt.Errorf("a %v has no face %s; it shows 1 to %d", d, quote(text), d)
}

func (d Die) formatFace(face int) string {
	if d == Fudge && d.shows(face) {
		return "-0+"[face+1 : face+2]
	}
	return strconv.Itoa(face)
}

// MarshalJSON writes the number of sides, or "F" for a Fudge die.
func (d Die) MarshalJSON() ([]byte, error) {
	if d == Fudge {
		return []byte(`"F"`), nil
	}
	return json.Marshal(int(d))
}

// UnmarshalJSON reads what MarshalJSON writes.
func (d *Die) UnmarshalJSON(data []byte) error {
	if string(data) == `"F"` {
		*d = Fudge
		return nil
	}
	return json.Unmarshal(data, (*int)(d))
}

// A Rolled is one die of a roll.
type Rolled struct {
	Die     Die    `json:"sides"`
	Face    int    `json:"face"`
	Source  string `json:"source,omitempty"`  // where it came from, for people
	Tag     string `json:"tag,omitempty"`     // what sort it is, for a Score
	Dropped bool   `json:"dropped,omitempty"` // it counts for nothing
	Minus   bool   `json:"minus,omitempty"`   // it is taken from the total
}

// String gives size and face: "d8=7", "dF=+", or "-d4=2" for a die subtracted.
func (r Rolled) String() string {
	text := r.Die.String() + "=" + r.Die.formatFace(r.Face)
	if r.Minus {
		return "-" + text
	}
	return text
}

// A Roller fills in the Face of each die, in order.
type Roller func(dice []Rolled) error

// roll is r with a check on the faces that it gives.
func (r Roller) roll(dice []Rolled) error {
	if err := r(dice); err != nil {
		return err
	}
	if i := slices.IndexFunc(dice, func(d Rolled) bool { return !d.Die.shows(d.Face) }); i >= 0 {
		return dice[i].Die.badFace(strconv.Itoa(dice[i].Face))
	}
	return nil
}
