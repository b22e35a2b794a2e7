package odds_test

import (
	"errors"
	"fmt"
	"testing"

	"peril/engine/dice"
)

// everyRoll rolls e in every way that takes at most so many dice. It returns
// the chance of each total, and the chance of the longer rolls.
func everyRoll(e dice.Expr, most int) (totals chances, longer float64) {
	totals = chances{}
	var try func(faces []int, p float64)
	try = func(faces []int, p float64) {
		var next dice.Die
		used := 0
		_, total, err := e.Roll(func(rolled []dice.Rolled) error {
			for i := range rolled {
				if used == len(faces) {
					next = rolled[i].Die
					return errors.New("out of faces")
				}
				rolled[i].Face, used = faces[used], used+1
			}
			return nil
		})
		switch low, high := next.Range(); {
		case err == nil:
			totals[fmt.Sprint([]int{total})] += p
		case len(faces) == most:
			longer += p
		default:
			for face := low; face <= high; face++ {
				try(append(faces, face), p/float64(high-low+1))
			}
		}
	}
	try(nil, 1)
	return totals, longer
}

func TestSumAgreesWithRolling(t *testing.T) {
	for _, text := range []string{
		"3d6*10", "(2d4+6)*5-d6*2", "d66", "d666-d66", "d6*1000000", "d4*0+d2", "4d6d1", "2dF*-3", "2d6ro<=2", "3d4ro1kh2", "3d4ro4kl1*-1",
		"4d6>=5", "3d6cs=3-2d4<=1", "4d4kh2>=3", "4d4kl2<=2", "2d4ro1>=4", "2d4>=1",
	} {
		want, longer := everyRoll(must(dice.Parse(text)), 6)
		near(t, text+": rolls left out", longer, 0, 0)
		agree(t, text, must(sum(text)), want)
	}
}

func TestSumAgreesWithRollsThatHaveNoEnd(t *testing.T) {
	for _, text := range []string{"2d4r1", "d4r2*3", "3d4r4kh2", "d4r4!", "d5r1!", "-d4ro1!", "2d4!cs>=3", "2d4!cs<=1"} {
		want, longer := everyRoll(must(dice.Parse(text)), 12)
		near(t, text+": rolls left out", longer, 0, 1e-3)
		d := must(sum(text))
		near(t, text+": all chances", d.Chance(func(v []int) bool { return want[fmt.Sprint(v)] > 0 }), 1, longer+1e-9)
		for _, o := range d.Outcomes {
			near(t, fmt.Sprint(text, o.Values), o.P, want[fmt.Sprint(o.Values)], longer+1e-9)
		}
	}
}

func FuzzSum(f *testing.F) {
	for _, text := range []string{"(2d4+6)*5-d66", "3d4ro1kh2", "2d4!cs>=3", "-d5r1!*2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := dice.Parse(text)
		if err != nil {
			return
		}
		d, err := sum(text)
		if err != nil {
			return
		}
		low, high := e.Range()
		total := d.Tail
		for _, o := range d.Outcomes {
			if total += o.P; o.Values[0] < low || o.Values[0] > high {
				t.Fatalf("%v can be %d, outside %d to %d", e, o.Values[0], low, high)
			}
		}
		near(t, text, total, 1, 1e-9)
	})
}
