package balance

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/sim"
	"peril/engine/words"
)

// A trial is one way to play a subject, and what came of it.
type trial struct {
	*setup
	changes []engine.Assignment // as varied, which name it
	paired  bool                // the game's compared setting is on in one trial, and off in the next
	without bool                // that setting is off

	start       *engine.Game // nil until it is prepared
	config      sim.Config
	*sim.Result // nil until it is played
}

// newTrials returns one trial for each of the changes, or two if the game has a
// setting to compare that the user has left alone.
func (su *setup) newTrials(all ...[]engine.Assignment) (trials []*trial) {
	f := su.comparedSetting()
	for _, changes := range all {
		paired := f != nil && !slices.ContainsFunc(slices.Concat(su.table.Header.Settings, changes), func(a engine.Assignment) bool {
			return words.Same(strings.TrimPrefix(a.Path, "rules."), f.Name)
		})
		trials = append(trials, &trial{setup: su, changes: changes, paired: paired})
		if paired {
			trials = append(trials, &trial{setup: su, changes: changes, paired: true, without: true})
		}
	}
	return trials
}

// prepare works out the game that tr starts from and the lines that open it, and
// checks that they can be played.
func (tr *trial) prepare(ctx context.Context) error {
	o := opening{scene: tr.Line, options: tr.table.Game.Options()}
	o.options.Settings = slices.Clip(tr.table.Header.Settings)
	o.options.Variants = map[string][]engine.Assignment{}
	o.options.Answers = map[engine.TriggerID]string{}
	for _, c := range tr.allChanges() {
		v, err := tr.variable(ctx, c.Path)
		if err != nil {
			return err
		}
		if err := v.apply(ctx, &o, c.Value); err != nil {
			return tr.labelled(err)
		}
	}
	if o.scene != "" {
		o.lines = slices.Insert(o.lines, 0, o.scene)
	}
	p := tr.plan
	tr.start = tr.table.Game.Clone(o.options)
	tr.config = sim.Config{Runs: p.Runs, Jobs: p.Jobs, Seed: p.Seed, Bots: p.Bots, Adventure: p.Adventure, Opening: o.lines}
	_, err := sim.Check(ctx, tr.start, tr.config)
	return tr.labelled(err)
}

// play adds so many runs to those that tr has had.
func (tr *trial) play(ctx context.Context, runs int, p *progress) error {
	config := tr.config
	config.Runs, config.Progress = runs, p.update
	if tr.Result != nil {
		config.Skip = tr.Runs
	}
	result, err := sim.Run(ctx, tr.start, config)
	if err != nil {
		return err
	}
	p.done += result.Runs
	if tr.Result == nil {
		tr.Result = result
	} else {
		tr.Add(result)
	}
	return result.Interrupted
}

// allChanges returns what was varied, and the compared setting if it is paired.
func (tr *trial) allChanges() []engine.Assignment {
	if !tr.paired {
		return tr.changes
	}
	return append(slices.Clip(tr.changes), engine.Assignment{Path: tr.comparedSetting().Name, Value: strconv.FormatBool(!tr.without)})
}

func (tr *trial) label() string {
	parts := make([]string, len(tr.changes))
	for i, c := range tr.changes {
		parts[i] = c.Path + "=" + c.Value
	}
	return strings.Join(parts, " and ")
}

// labelled says which variation an error is of. The error may be nil.
func (tr *trial) labelled(err error) error {
	if err == nil || tr.changes == nil {
		return err
	}
	return fmt.Errorf("with %s: %w", tr.label(), err)
}
