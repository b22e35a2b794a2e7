package fair

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/model"
	"peril/engine/state"
)

const (
	tries      = 2500 // for a margin of 2 points
	patience   = time.Second
	hopeless   = 200 // so many refusals and nothing else mean that the line is at fault
	mostValues = 8   // of one field, in a report

	// ownSeed is where copies of a game get their dice. It owes nothing to the
	// game's generator, and asking twice gives one answer.
	ownSeed = 1
)

// A Sample is what came of playing one command many times.
type Sample struct {
	line     string
	played   int
	refusals map[string]int // by message
	spots    map[spot]*tally
}

// A spot is a value that a command may change.
type spot struct {
	entity state.ID // or added
	name   string
}

// added stands for the entities that were not there before.
const added state.ID = -1

// A tally is what became of a spot.
type tally struct {
	order  int   // in a report
	before share // what it is now
	after  map[string]share
}

// The order of what changes. The parts of the roll go as they are declared.
const (
	fateOrder = iota
	addedOrder
	fieldOrder
)

// Try plays an input many times on a copy of g, for a seat to see. It fails if the
// line is always refused.
func Try(ctx context.Context, g *engine.Game, seat engine.Seat, input func() engine.Input) (*Sample, error) {
	timed, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	fork := g.Simulate()
	defer fork.Close()
	w, line := fork.World(), input().Line
	if parsed := input().Parsed; parsed != nil {
		line = parsed.Text
	}
	if !seat.Sees(engine.GMOnly) {
		skipTriggers(fork.Model())
	}
	start := w.Mark()
	s := &Sample{line: line, refusals: map[string]int{}, spots: map[spot]*tally{}}
	var refusal error
	for i := 0; i < tries && (s.played > 0 || i < hopeless); i++ {
		w.Rewind(start)
		w.Random = dice.NewGenerator(ownSeed + uint64(i))
		err := seat.Reason(fork.Run(timed, input()))
		if err == nil {
			s.record(g.Model(), fork.Model(), w.Since(start))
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
		return nil, cmp.Or(refusal, fmt.Errorf("the command takes more than %v, which is too long to sample", patience))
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

// record notes how the fork now differs from g.
func (s *Sample) record(g, fork *model.Model, changes []state.Change) {
	s.played++
	note := func(at spot, order int, before, after state.Value) {
		t := s.spots[at]
		if t == nil {
			t = &tally{order, share{value: before, label: state.Format(before, g.World)}, map[string]share{}}
			s.spots[at] = t
		}
		label := state.Format(after, fork.World)
		t.after[label] = share{after, label, t.after[label].p + 1}
	}
	seen, arrivals := map[spot]bool{}, map[string]int{}
	for _, c := range changes {
		if seen[spot{c.Entity, c.Field}] {
			continue
		}
		seen[spot{c.Entity, c.Field}] = true
		was, now := g.World.Entity(c.Entity), fork.World.Entity(c.Entity)
		switch f := fork.Fields(now).Get(c.Field); {
		case was == nil:
			if c.Field == state.KindField && now.Status() != state.Removed {
				arrivals[content.Short(now.Kind())]++
			}
		case c.Field == state.StatusField:
			note(spot{c.Entity, was.Name()}, fateOrder, was.Get(c.Field), now.Get(c.Field))
		case c.Entity == state.SceneID && fork.Outcome() != g.Outcome() && c.Field == "outcome":
			note(spot{c.Entity, "The scene"}, fateOrder, was.Get(c.Field), now.Get(c.Field))
		case f == nil || f.Type.Base == state.TraitsType || engine.FieldAudience(now, f, nil) == engine.GMOnly:
		case c.Entity == state.LastID:
			note(spot{c.Entity, f.Title()}, slices.Index(fork.Fields(now), f), g.Get(was, f), fork.Get(now, f))
		case !f.Quiet && !f.Hidden:
			name := capital(f.Title())
			if was.Kind() != "" {
				name = was.Name() + ": " + f.Title()
			}
			differences(name, g.Get(was, f), fork.Get(now, f), func(name string, before, after state.Value) {
				note(spot{c.Entity, name}, fieldOrder, before, after)
			})
		}
	}
	for kind, n := range arrivals {
		note(spot{added, "New: " + kind}, addedOrder, state.Int(0), state.Int(n))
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

// shares returns each value that the spot ended with in so many plays.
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

// Reports gives a chart of each part of the roll, and how often each thing changed.
func (s *Sample) Reports() []engine.Report {
	reports := []engine.Report{report(engine.HeadingReport, "Sampled odds of %s", s.line)}
	var rows [][]string
	for _, at := range slices.SortedFunc(maps.Keys(s.spots), func(a, b spot) int {
		return cmp.Or(cmp.Compare(s.spots[a].order, s.spots[b].order), cmp.Compare(a.entity, b.entity), cmp.Compare(a.name, b.name))
	}) {
		t := s.spots[at]
		if shares := t.shares(s.played); at.entity == state.LastID {
			reports = append(reports, chart(at.name, shares, 0))
		} else if text := changesOf(shares, t.before.label); text != "" {
			rows = append(rows, []string{at.name, t.before.label, text})
		}
	}
	if rows != nil {
		reports = append(reports, table("What changes", []string{"", "now", "becomes"}, rows))
	} else if len(reports) == 1 {
		reports = append(reports, report(engine.InfoReport, "It changes nothing."))
	}
	reports = append(reports, report(engine.InfoReport, "Sampled from %d tries that took every suggestion: each chance is good to ±%.1f points, 19 times in 20.",
		s.played, 100*1.96*0.5/math.Sqrt(float64(s.played))))
	if messages := byCount(s.refusals); len(messages) > 0 {
		reports = append(reports, report(engine.InfoReport, "Refused in %d more, which are not counted; most often: %s", total(s.refusals), messages[0]))
	}
	return reports
}

// changesOf words the likeliest values other than the present one.
func changesOf(shares []share, now string) string {
	shares = slices.DeleteFunc(shares, func(s share) bool { return s.label == now })
	likeliest := slices.SortedStableFunc(slices.Values(shares), func(a, b share) int { return cmp.Compare(b.p, a.p) })
	likeliest = likeliest[:min(len(likeliest), mostValues)]
	var parts []string
	var others float64
	for _, s := range shares {
		if slices.ContainsFunc(likeliest, func(l share) bool { return l.label == s.label }) {
			parts = append(parts, fmt.Sprintf("%s (%s)", s.label, percent(s.p, 0)))
		} else {
			others += s.p
		}
	}
	if others > 0 {
		parts = append(parts, fmt.Sprintf("something else (%s)", percent(others, 0)))
	}
	return strings.Join(parts, ", ")
}

// byCount returns the keys, the most frequent first.
func byCount(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
}

func total(counts map[string]int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}
