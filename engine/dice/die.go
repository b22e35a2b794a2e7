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

// String gives the die as Parse reads it. Since d66 and d666 are digit dice,
// a die with so many sides is d066 or d0666.
func (d Die) String() string {
	switch d {
	case Fudge:
		return "dF"
	case 66, 666:
		return "d0" + strconv.Itoa(int(d))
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

// ParseFace reads one face of d as a real die shows it: a number, + or - on
// a Fudge die, and zeros for the top face of a d10, a d100 or a d1000.
func (d Die) ParseFace(text string) (int, error) {
	text = strings.TrimSpace(plainSigns(text))
	switch {
	case d == Fudge && text == "+":
		return 1, nil
	case d == Fudge && text == "-":
		return -1, nil
	case d == 10 && text == "0", d == 100 && text == "00", d == 1000 && text == "000":
		return int(d), nil
	}
	face, err := strconv.Atoi(text)
	if err != nil || !d.Shows(face) {
		return 0, d.badFace(text)
	}
	return face, nil
}

// Shows reports whether d has that face.
func (d Die) Shows(face int) bool {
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
	if d == Fudge && d.Shows(face) {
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
	Die      Die    `json:"sides"`
	Face     int    `json:"face"`
	Source   string `json:"source,omitempty"`   // where it came from, for people
	Tag      string `json:"tag,omitempty"`      // what sort it is, for a Score
	Dropped  bool   `json:"dropped,omitempty"`  // it counts for nothing
	Minus    bool   `json:"minus,omitempty"`    // it is taken from the total
	Explodes bool   `json:"explodes,omitempty"` // its top face brings another die
	Counts   string `json:"counts,omitempty"`   // what it counted for, such as "hit"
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
	if i := slices.IndexFunc(dice, func(d Rolled) bool { return !d.Die.Shows(d.Face) }); i >= 0 {
		return dice[i].Die.badFace(strconv.Itoa(dice[i].Face))
	}
	return nil
}
