package balance

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/words"
)

const (
	// DefaultRuns is enough to know a win rate to about 3 points.
	DefaultRuns = 1000
	// DefaultSeed is where copies of a game get their dice. It owes nothing to the
	// game's generator, and asking twice gives one answer.
	DefaultSeed = 1

	maxRuns       = 100_000_000
	maxVariations = 100
)

// A Plan says how to simulate.
type Plan struct {
	Subjects  []Subject
	Adventure bool // go on to the scenes that follow
	Runs      int  // of each subject and variation; for a target, the most of any one value
	Jobs      int  // 0 for every core
	Seed      uint64
	Bots      []string
	Vary      []Variation

	Target float64   // if not 0, the win rate to search for
	Tune   Variation // what the search changes, if not starting dice; its Values may be nil

	// Progress, if set, is told how far the runs have got. Its last call has
	// done equal to total, however they end.
	Progress func(done, total int)
}

// Check returns an error if the plan's parts do not go together.
func (p *Plan) Check() error {
	switch {
	case p.Target > 0 && p.Vary != nil:
		return errors.New("a target does its own varying; in place of vary, use tune to say what it may change")
	case p.Target == 0 && p.Tune.Path != "":
		return errors.New("tune says what a target may change; give a target too, such as 70%")
	}
	return nil
}

// A Variation is the values to try for a path: the party's size, a setting, a field
// or a trigger's answer.
type Variation struct {
	Path   string
	Values []string
}

// ParseVariation reads PATH=VALUE,VALUE…
func ParseVariation(text string) (Variation, error) {
	path, values, _ := line.CutAt(text, '=')
	v := Variation{strings.TrimSpace(path), line.Split(values, ',')}
	if v.Path == "" || slices.Contains(v.Values, "") {
		return v, errors.New("write a setting, a path or party, then = and its values, such as party=2,3,4")
	}
	return v, nil
}

// SetTune reads what a target may change: PATH, or PATH=VALUE,VALUE…
func (p *Plan) SetTune(text string) (err error) {
	path, _, listed := line.CutAt(text, '=')
	switch path = strings.TrimSpace(path); {
	case p.Tune.Path != "":
		return fmt.Errorf("a target tunes one thing, and that is %s already", p.Tune.Path)
	case path == "":
		return errors.New("name a setting, a path or party, such as meter_limit")
	case listed:
		p.Tune, err = ParseVariation(text)
	default:
		p.Tune.Path = path
	}
	return err
}

// ParseRuns reads a number of runs.
func ParseRuns(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > maxRuns {
		return 0, fmt.Errorf("give a whole number from 1 to %d", maxRuns)
	}
	return n, nil
}

// ParseSeed reads a seed.
func ParseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, errors.New("give a whole number from 0 up")
	}
	return seed, nil
}

// ParseTarget reads a win rate as 70%, 70 or 0.7.
func ParseTarget(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	p, err := strconv.ParseFloat(number, 64)
	if isPercent || p > 1 {
		p /= 100
	}
	if err != nil || !(0 < p && p < 1) {
		return 0, errors.New("give a win rate between 0% and 100%, such as 70%")
	}
	return p, nil
}

// combine returns every way to take one value from each variation.
func combine(variations []Variation) ([][]engine.Assignment, error) {
	all := [][]engine.Assignment{nil}
	for i, v := range variations {
		if slices.ContainsFunc(variations[:i], func(other Variation) bool { return words.Same(other.Path, v.Path) }) {
			return nil, fmt.Errorf("%s is varied twice; give all its values in one list", v.Path)
		}
		if n := len(all) * len(v.Values); n > maxVariations {
			return nil, fmt.Errorf("that makes %d variations, and the limit is %d", n, maxVariations)
		}
		var longer [][]engine.Assignment
		for _, changes := range all {
			for _, value := range v.Values {
				longer = append(longer, append(slices.Clip(changes), engine.Assignment{Path: v.Path, Value: value}))
			}
		}
		all = longer
	}
	return all, nil
}
