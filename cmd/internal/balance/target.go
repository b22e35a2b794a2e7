package balance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/sim"
	"peril/engine/state"
	"peril/engine/words"
)

// tune searches for the value that brings the win rate nearest to the target. It
// keeps the trials of that value and of its neighbours.
func (sec *section) tune(ctx context.Context, progress *progress) error {
	v, err := sec.valuesToTry(ctx)
	if err != nil {
		return err
	}
	s := search{target: sec.plan.Target, maxRuns: sec.plan.Runs}
	trials := map[*candidate]*trial{}
	sec.trials = nil
	for _, value := range v.Values {
		tr := sec.newTrials([]engine.Assignment{{Path: v.Path, Value: value}})[0]
		c := &candidate{play: func(runs int) (sim.Outcomes, error) { return tr.playForSearch(ctx, runs, progress) }}
		s.values, sec.trials, trials[c] = append(s.values, c), append(sec.trials, tr), tr
	}
	if sec.plan.Tune.Path != "" { // more starting dice are harder, but anything else may go either way
		if err := s.orient(); err != nil {
			return err
		}
	}
	best, err := s.nearest()
	if err != nil {
		return err
	}
	proposal := trials[s.values[best]]
	if proposal.Finished() == 0 {
		return fmt.Errorf("no run finishes with %s, so there is no win rate to go by; try another bot", proposal.label())
	}
	_, low, high := proposal.WinRate()
	sec.proposal = proposal
	sec.outOfReach = best == 0 && high < s.target || best == len(s.values)-1 && low > s.target
	i := slices.Index(sec.trials, proposal)
	sec.trials = sec.trials[max(i-1, 0):min(i+2, len(sec.trials))]
	return nil
}

func (tr *trial) playForSearch(ctx context.Context, runs int, progress *progress) (sim.Outcomes, error) {
	if tr.start == nil {
		if err := tr.prepare(ctx); err != nil {
			return sim.Outcomes{}, err
		}
	}
	if err := tr.play(ctx, runs, progress); err != nil {
		return sim.Outcomes{}, err
	}
	if f := tr.Failure; f != nil {
		return sim.Outcomes{}, fmt.Errorf("with %s a run fails (vary that in place of the target, to write the run out): %w", tr.label(), f.Err)
	}
	return tr.Outcomes, nil
}

// valuesToTry returns what a search varies, with its values in order.
func (su *setup) valuesToTry(ctx context.Context) (v Variation, err error) {
	if v = su.plan.Tune; v.Path == "" {
		v.Path, err = su.startingDice()
		return Variation{v.Path, pools()}, err
	}
	refusal := func(value string) error {
		return su.newTrials([]engine.Assignment{{Path: v.Path, Value: value}})[0].prepare(ctx)
	}
	if v.Values != nil {
		for _, value := range v.Values {
			if err := refusal(value); err != nil {
				return v, err
			}
		}
		return v, nil
	}
	now, err := su.valueOf(ctx, v.Path)
	if err != nil {
		return v, err
	}
	_, isDice := now.(state.Dice)
	number, notNumber := strconv.ParseFloat(state.Format(now, nil), 64)
	_, isFraction := now.(state.Float)
	switch {
	case !isDice && (notNumber == nil || state.IsNone(now) && refusal("1") == nil):
		v.Values = numbersAround(number, isFraction)
	case !isDice && !state.IsNone(now):
		return v, fmt.Errorf("%s is %s, not a number or dice; to tune it, list its values in order, as %[1]s=A,B,C", v.Path, state.Format(now, nil))
	case refusal("2d6") == nil:
		v.Values = pools()
	default:
		v.Values = []string{"d4", "d6", "d8", "d10", "d12"}
	}
	first := v.Values[0]
	v.Values = slices.DeleteFunc(v.Values, func(value string) bool { return refusal(value) != nil })
	if len(v.Values) == 0 {
		return v, refusal(first)
	}
	return v, context.Cause(ctx)
}

// numbersAround returns numbers from zero to several times n, and as far below
// zero if n is. A fraction is tried in tenths of itself, and larger numbers at
// longer steps.
func numbersAround(n float64, isFraction bool) (all []string) {
	unit, size := 1.0, max(n, -n)
	if isFraction && n != 0 {
		unit, size = size/10, 10
	}
	for step := 0; float64(step) <= max(12, 4*size); step += 1 + step/25 {
		text := strconv.FormatFloat(float64(step)*unit, 'g', 10, 64)
		if all = append(all, text); n < 0 && step > 0 {
			all = slices.Insert(all, 0, "-"+text)
		}
	}
	return all
}

// pools returns dice from the weakest up. Each is the one before with a die stepped
// up or added, so it is stronger under any likely rules.
func pools() []string {
	p := dice.Of(1, 4)
	all := []string{p.String()}
	for _, goal := range []struct {
		count int
		size  dice.Die
	}{{1, 6}, {2, 6}, {3, 6}, {3, 8}, {4, 8}, {4, 10}, {5, 10}, {5, 12}, {6, 12}} {
		for !p.Equal(dice.Of(goal.count, goal.size)) {
			if p.Len() < goal.count {
				p = p.Add(dice.Of(1, 4))
			} else {
				p = dice.Ladder{}.StepUp(p, p.Len()-1)
			}
			all = append(all, p.String())
		}
	}
	for _, count := range []int{7, 8, 9, 10, 12, 14, 16, 20} {
		all = append(all, dice.Of(count, 12).String())
	}
	return all
}

// startingDice returns the path that a search varies if none is named: the required
// dice of the one being tried out, or else of the only one in play who has any.
func (su *setup) startingDice() (string, error) {
	var paths []string
	for _, e := range su.cast {
		for _, f := range su.kind(e).Fields {
			if f.Required && f.Type.Base == state.DiceType && e.Status() == state.Active && (su.tried == nil || e == su.tried) {
				name := content.Short(e.Text(state.FromField))
				if !words.Same(name, e.Name()) {
					name = line.Quote(e.Name())
				}
				paths = append(paths, name+"."+f.Name)
			}
		}
	}
	switch len(paths) {
	case 0:
		return "", errors.New("a target changes starting dice, and nothing here has any; tune a setting, NAME.FIELD or party instead")
	case 1:
		return paths[0], nil
	}
	return "", fmt.Errorf("a target could be met with %s; say which to tune", words.List("or", paths))
}
