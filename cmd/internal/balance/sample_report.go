package balance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/state"
)

const maxValues = 8 // of one field, in a report

// inOrder returns the values that changed, in the order of a report.
func (s *Sample) inOrder() []valueID {
	return slices.SortedFunc(maps.Keys(s.changed), func(a, b valueID) int {
		return cmp.Or(cmp.Compare(s.changed[a].order, s.changed[b].order), cmp.Compare(a.entity, b.entity), cmp.Compare(a.name, b.name))
	})
}

// MarshalJSON lists each value that changed, with the chance of each thing that it became.
func (s *Sample) MarshalJSON() ([]byte, error) {
	type change struct {
		Name    string             `json:"name"`
		Now     string             `json:"now"`
		Becomes map[string]float64 `json:"becomes"`
	}
	changes := []change{}
	for _, at := range s.inOrder() {
		c := change{at.name, s.changed[at].before.label, map[string]float64{}}
		for _, share := range s.changed[at].shares(s.played) {
			c.Becomes[share.label] = share.p
		}
		changes = append(changes, c)
	}
	return json.Marshal(struct {
		Exact   bool     `json:"exact"`
		Seed    uint64   `json:"seed,string"`
		Tries   int      `json:"tries"`
		Refused int      `json:"refused"`
		Changes []change `json:"changes"`
	}{false, s.seed, s.played, total(s.refusals), changes})
}

// Reports gives a chart of each part of the roll, and how often each thing changed.
func (s *Sample) Reports() []engine.Report {
	reports := []engine.Report{report(engine.HeadingReport, "Sampled odds of %s", s.line)}
	var rows [][]string
	for _, at := range s.inOrder() {
		t := s.changed[at]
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
	likeliest = likeliest[:min(len(likeliest), maxValues)]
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
