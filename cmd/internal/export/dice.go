package export

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"peril/engine/dice"
)

// A legend holds, for each thing that a story's dice count for, how high such faces are
// on average, from 0 to 1. That gives "hit" and "danger" the same place and the same
// look in every roll, without knowing the game.
type legend map[string]float64

func legendOf(entries []entry) legend {
	l, number := legend{}, map[string]float64{}
	for _, e := range entries {
		for _, die := range e.Dice {
			if counts := oneLine(die.Counts); counts != "" {
				low, high := die.Die.Range()
				number[counts]++
				l[counts] += float64(die.Face-low) / float64(max(high-low, 1))
			}
		}
	}
	for counts := range l {
		l[counts] /= number[counts]
	}
	return l
}

// inBrief groups dice by what they counted for, from high faces to low, with any that
// did not count last.
func (l legend) inBrief(rolled []dice.Rolled) (groups []faces) {
	order := slices.SortedFunc(maps.Keys(l), func(a, b string) int { return cmp.Or(cmp.Compare(l[b], l[a]), strings.Compare(a, b)) })
	for _, counts := range append(order, "") {
		group := faces{Counts: counts, Tone: l.tone(counts)}
		for _, die := range rolled {
			if oneLine(die.Counts) == counts {
				group.All = append(group.All, faceOf(die))
			}
		}
		if group.All != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

func (l legend) tone(counts string) string {
	switch height, counted := l[counts]; {
	case !counted:
		return "idle"
	case height > 0.55:
		return "high"
	case height < 0.3:
		return "low"
	}
	return "middle"
}

func faceOf(die dice.Rolled) face {
	_, number, _ := strings.Cut(die.String(), "=")
	if die.Minus {
		number = "−" + number
	}
	return face{Number: number, Detail: oneLine(die.Source + " " + die.Die.String()), Dropped: die.Dropped}
}
