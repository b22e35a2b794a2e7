package balance

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/model"
	"peril/engine/state"
)

const (
	tries       = 2500 // for a margin of 2 points
	timeLimit   = time.Second
	maxRefusals = 200 // so many refusals and nothing else mean that the line is at fault
)

// A Sample is what came of playing one command many times.
type Sample struct {
	line     string
	seed     uint64
	played   int
	refusals map[string]int // by message
	changed  map[valueID]*tally
}

// A valueID names a value that a command may change.
type valueID struct {
	entity state.ID // or added
	name   string
}

// added stands for the entities that were not there before.
const added state.ID = -1

// A tally is what became of one value.
type tally struct {
	order  int   // in a report
	before share // what it is now
	after  map[string]share
}

// The order of what changes. The parts of the roll go as they are declared.
const (
	statusOrder = iota
	addedOrder
	fieldOrder
)

// Try plays an input many times on a copy of g, for a seat to see. It fails if the
// line is always refused.
func Try(ctx context.Context, g *engine.Game, seat engine.Seat, seed uint64, input func() engine.Input) (*Sample, error) {
	timed, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	simulated := g.Simulate()
	defer simulated.Close()
	w, line := simulated.World(), input().Line
	if parsed := input().Parsed; parsed != nil {
		line = parsed.Text
	}
	if !seat.Sees(engine.GMOnly) {
		skipTriggers(simulated.Model())
	}
	start := w.Mark()
	s := &Sample{line: line, seed: seed, refusals: map[string]int{}, changed: map[valueID]*tally{}}
	var refusal error
	seeds := dice.NewGenerator(seed)
	for i := 0; i < tries && (s.played > 0 || i < maxRefusals); i++ {
		w.Rewind(start)
		w.Random = dice.NewGenerator(seeds.Uint64())
		err := seat.Reason(simulated.Run(timed, input()))
		if err == nil {
			s.record(g.Model(), simulated.Model(), w.Since(start))
		}
		if timed.Err() != nil {
			break
		}
		if err != nil {
			s.refusals[err.Error()]++
			refusal = cmp.Or(refusal, err)
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case s.played == 0:
		return nil, cmp.Or(refusal, fmt.Errorf("the command takes more than %v, which is too long to sample", timeLimit))
	}
	return s, nil
}

// skipTriggers keeps the scene's triggers out of a sample, which would give them away.
func skipTriggers(m *model.Model) {
	if scene := m.SceneDef(); scene != nil {
		var fates state.Map
		for _, t := range scene.When {
			fates = fates.With(t.Name, state.Text("skipped"))
		}
		m.World.Set(m.Scene(), model.TriggersField, fates)
	}
}

// record notes how the simulation now differs from g.
func (s *Sample) record(g, simulated *model.Model, changes []state.Change) {
	s.played++
	note := func(at valueID, order int, before, after state.Value) {
		t := s.changed[at]
		if t == nil {
			t = &tally{order, share{value: before, label: state.Format(before, g.World)}, map[string]share{}}
			s.changed[at] = t
		}
		label := state.Format(after, simulated.World)
		t.after[label] = share{after, label, t.after[label].p + 1}
	}
	seen, arrivals := map[valueID]bool{}, map[string]int{}
	for _, c := range changes {
		if seen[valueID{c.Entity, c.Field}] {
			continue
		}
		seen[valueID{c.Entity, c.Field}] = true
		was, now := g.World.Entity(c.Entity), simulated.World.Entity(c.Entity)
		switch f := simulated.Fields(now).Get(c.Field); {
		case was == nil:
			if c.Field == state.KindField && now.Status() != state.Removed {
				arrivals[content.Short(now.Kind())]++
			}
		case c.Field == state.StatusField:
			note(valueID{c.Entity, was.Name()}, statusOrder, was.Get(c.Field), now.Get(c.Field))
		case c.Entity == state.SceneID && simulated.Outcome() != g.Outcome() && c.Field == "outcome":
			note(valueID{c.Entity, "The scene"}, statusOrder, was.Get(c.Field), now.Get(c.Field))
		case f == nil || f.Type.Base == state.TraitsType || engine.FieldAudience(now, f, nil) == engine.GMOnly:
		case c.Entity == state.LastID:
			note(valueID{c.Entity, f.Title()}, slices.Index(simulated.Fields(now), f), g.Get(was, f), simulated.Get(now, f))
		case !f.Quiet && !f.Hidden:
			name := capitalized(f.Title())
			if was.Kind() != "" {
				name = was.Name() + ": " + f.Title()
			}
			differences(name, g.Get(was, f), simulated.Get(now, f), func(name string, before, after state.Value) {
				note(valueID{c.Entity, name}, fieldOrder, before, after)
			})
		}
	}
	for kind, n := range arrivals {
		note(valueID{added, "New: " + kind}, addedOrder, state.Int(0), state.Int(n))
	}
}

// differences finds each part that differs between two values.
func differences(name string, before, after state.Value, found func(name string, before, after state.Value)) {
	old, wasMap := before.(state.Map)
	now, isMap := after.(state.Map)
	switch {
	case state.Equal(before, after):
	case wasMap || isMap:
		for _, p := range old {
			differences(name+" "+p.Key, p.Value, now.Get(p.Key), found)
		}
		for _, p := range now {
			if old.Get(p.Key) == nil {
				differences(name+" "+p.Key, nil, p.Value, found)
			}
		}
	default:
		found(name, before, after)
	}
}

// shares returns each value that it ended with in so many plays.
func (t *tally) shares(played int) []share {
	all, same := slices.Collect(maps.Values(t.after)), t.before
	same.p = float64(played)
	for _, s := range all {
		same.p -= s.p
	}
	if same.p > 0 {
		all = append(all, same)
	}
	all = merged(all)
	for i := range all {
		all[i].p /= float64(played)
	}
	return all
}
