package fair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

const (
	scoutRuns = 200 // for a guess, which need only say too easy or too hard
	maxWalk   = 5   // how many pools may get all the runs
)

// pools returns starting dice from the weakest up. Each is the one before with a
// die stepped up or added, so it is harder to beat under any likely rules.
func pools() []dice.Pool {
	p := dice.Of(1, 4)
	all := []dice.Pool{p}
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
			all = append(all, p)
		}
	}
	for _, count := range []int{7, 8, 9, 10, 12, 14, 16, 20} {
		all = append(all, dice.Of(count, 12))
	}
	return all
}

// searchRuns returns about how many runs a search takes.
func searchRuns(runs int) int { return bits.Len(uint(len(pools())))*min(scoutRuns, runs) + 3*runs }

// startingDice returns the path that a search varies: the dice that the one being
// tried out, or else the only such one in play, cannot be added without.
func (st *stage) startingDice() (string, error) {
	var paths []string
	for _, e := range st.cast {
		for _, f := range st.kind(e).Fields {
			if f.Required && f.Type.Base == state.DiceType && e.Status() == state.Active && (st.tried == nil || e == st.tried) {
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
		return "", errors.New("a target is met by changing starting dice, and nothing here has any; vary a setting or the party's size instead")
	case 1:
		return paths[0], nil
	}
	return "", fmt.Errorf("a target could be met with %s; try each definition out alone, or vary one", words.List("or", paths))
}

// search finds the pools on either side of the target by bisection with a few
// runs, and then plays those in full.
func (pt *part) search(ctx context.Context, t Table, p Plan, m *meter) error {
	pt.trials = nil
	path, err := pt.startingDice()
	if err != nil {
		return err
	}
	all := pools()
	trialsAt := func(i int) []*trial {
		return pt.stage.trials(t, []engine.Assignment{{Path: path, Value: all[i].String()}})
	}
	play := func(tr *trial, runs int) error {
		p := p
		p.Runs = runs
		if err := tr.prepare(ctx, t, p); err != nil {
			return err
		}
		err := m.play(ctx, tr)
		if err == nil && tr.Failure != nil {
			return fmt.Errorf("with %s a run fails (vary that in place of the target, to write the run out): %w", tr.label(), tr.Failure.Err)
		}
		return err
	}
	miss := func(tr *trial) float64 {
		rate, _, _ := tr.WinRate()
		return rate - p.Target
	}

	easy, hard := 0, len(all)-1
	for hard-easy > 1 {
		middle := (easy + hard) / 2
		tr := trialsAt(middle)[0]
		if err := play(tr, min(scoutRuns, p.Runs)); err != nil {
			return err
		}
		if miss(tr) > 0 {
			easy = middle
		} else {
			hard = middle
		}
	}

	// A guess may have been wrong, so walk on until the target lies between two.
	played := map[int]*trial{}
	for next := []int{easy, hard}; len(next) > 0 && len(played) < maxWalk; next = next[1:] {
		i := next[0]
		played[i] = trialsAt(i)[0]
		err := play(played[i], p.Runs)
		pt.trials = nil
		for _, i := range slices.Sorted(maps.Keys(played)) {
			pt.trials = append(pt.trials, played[i])
		}
		if err != nil {
			return err
		}
		switch {
		case i == easy && miss(played[i]) < 0 && i > 0:
			easy, next = i-1, append(next, i-1)
		case i == hard && miss(played[i]) > 0 && i < len(all)-1:
			hard, next = i+1, append(next, i+1)
		}
	}
	finished := slices.DeleteFunc(slices.Clone(pt.trials), func(tr *trial) bool { return tr.finished() == 0 })
	if len(finished) == 0 {
		return fmt.Errorf("no run finishes with %s, so there is no win rate to go by; try another bot", pt.trials[0].label())
	}
	pt.proposal = slices.MinFunc(finished, func(a, b *trial) int { return cmp.Compare(math.Abs(miss(a)), math.Abs(miss(b))) })
	_, _, easiest := pt.trials[0].WinRate()
	_, hardest, _ := pt.trials[len(pt.trials)-1].WinRate()
	pt.beyond = played[0] != nil && easiest < p.Target || played[len(all)-1] != nil && hardest > p.Target
	for _, twin := range pt.stage.trials(t, pt.proposal.changes)[1:] {
		pt.trials = slices.Insert(pt.trials, slices.Index(pt.trials, pt.proposal)+1, twin)
		if err := play(twin, p.Runs); err != nil {
			return err
		}
	}
	return nil
}
