package fair

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/sim"
	"peril/engine/state"
	"peril/engine/words"
)

// Reports gives each subject in full or, if it was varied, as a table.
func (s *Study) Reports() (reports []engine.Report) {
	for _, p := range s.parts {
		first := p.trials[0]
		reports = append(reports, report(engine.HeadingReport, "%s", p.Name))
		if first.changes == nil {
			reports = append(reports, p.inFull()...)
		} else {
			reports = append(reports, p.sideBySide())
		}
		if tr := p.proposal; tr != nil {
			text := fmt.Sprintf("%s = %s, which wins %s", tr.changes[0].Path, tr.changes[0].Value, tr.rate())
			if p.beyond {
				text += "; no starting dice reach the target, so change something else"
			}
			reports = append(reports, item(fmt.Sprintf("Nearest to %.4g%%", 100*s.plan.Target), "%s", text))
		}
		runs := counted(first.Runs, "run")
		if len(p.trials) > 1 && !s.interrupted {
			runs += " each"
		}
		reports = append(reports, report(engine.InfoReport, "%s by %s, seed %d. A range is a 95%% interval.",
			runs, words.List("and", first.Bots), s.plan.Seed))
	}
	if s.interrupted {
		runs := 0
		for _, tr := range s.trials() {
			runs += tr.Runs
		}
		reports = append(reports, report(engine.InfoReport, "Stopped early: this is what %s came to.", counted(runs, "run")))
	}
	return reports
}

// inFull reports on the first trial, and on the win rate of any other.
func (p *part) inFull() (reports []engine.Report) {
	for _, tr := range p.trials {
		won := "Won"
		if tr.without {
			won = "Won without"
		} else if tr.paired {
			reports = append(reports, report(engine.InfoReport, "Played with %s, unless it says without.", tr.compare().Title()))
		}
		reports = append(reports, item(won, "%s", tr.rate()))
		if tr.Unfinished > 0 {
			reports = append(reports, item("Unfinished", "%d, left out of that: the bots had no move, or played %d rounds", tr.Unfinished, sim.MaxRounds))
		}
		if tr.Failed > 0 {
			reports = append(reports, item("Failed", "%d, left out of that: they ended in an error", tr.Failed))
		}
	}
	tr := p.trials[0]
	if tr.finished() == 0 {
		return reports
	}
	reports = append(reports, chart("rounds", tr.shares(tr.Rounds), 1), chart("party members fallen", tr.shares(tr.Fallen), 1))
	var losses, fired [][]string
	for _, reason := range byCount(tr.Losses) {
		losses = append(losses, []string{percent(float64(tr.Losses[reason])/tr.finished(), 1), reason})
	}
	for _, name := range byCount(tr.Fired) {
		fired = append(fired, []string{name, fmt.Sprintf("%.2f", float64(tr.Fired[name])/tr.finished())})
	}
	if losses != nil {
		reports = append(reports, table("How it was lost", nil, losses))
	}
	if fired != nil {
		reports = append(reports, table("Traits that fired", []string{"", "times a run"}, fired))
	}
	return reports
}

// sideBySide gives a row to each variation. A column that stays blank is not shown.
func (p *part) sideBySide() engine.Report {
	var title string
	var columns []string
	for _, c := range p.trials[0].changes {
		columns = append(columns, c.Path)
	}
	columns = append(columns, "won", "without", "rounds", "fallen", "unfinished", "failed")
	if f := p.compare(); p.trials[0].paired {
		title = fmt.Sprintf("With %s, and the win rate without", f.Title())
	}
	var rows [][]string
	for i, tr := range p.trials {
		if tr.without {
			continue
		}
		without := &trial{Result: &sim.Result{}}
		row := []string{tr.rate(), "", "", ""}
		if tr.finished() > 0 {
			row[2], row[3] = fmt.Sprintf("%.1f", tr.MeanRounds()), fmt.Sprintf("%.2f", tr.meanFallen())
		}
		if i+1 < len(p.trials) && p.trials[i+1].without {
			without = p.trials[i+1]
			row[1] = without.rate()
		}
		for _, counts := range [][2]int{{tr.Unfinished, without.Unfinished}, {tr.Failed, without.Failed}} {
			var cell []string
			for j, n := range counts {
				if n > 0 {
					cell = append(cell, fmt.Sprint(n, []string{"", " without"}[j]))
				}
			}
			row = append(row, strings.Join(cell, ", "))
		}
		for _, c := range slices.Backward(tr.changes) {
			row = slices.Insert(row, 0, c.Value)
		}
		rows = append(rows, row)
	}
	return table(title, columns, rows)
}

func (tr *trial) finished() float64 { return float64(tr.Won + tr.Lost) }

func (tr *trial) rate() string {
	if tr.finished() == 0 {
		return "no run finished"
	}
	p, low, high := tr.WinRate()
	return fmt.Sprintf("%s (%.1f–%.1f)", percent(p, 1), 100*low, 100*high)
}

func (tr *trial) meanFallen() (mean float64) {
	for _, s := range tr.shares(tr.Fallen) {
		mean += float64(s.value.(state.Int)) * s.p
	}
	return mean
}

// shares turns counts of finished runs into their shares.
func (tr *trial) shares(counts map[int]int) (all []share) {
	for value, n := range counts {
		all = append(all, share{state.Int(value), fmt.Sprint(value), float64(n) / tr.finished()})
	}
	return merged(all)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// A summary is a trial as JSON, which docs/odds.md describes.
type summary struct {
	Name       string            `json:"name"`
	Game       string            `json:"game"`
	With       map[string]string `json:"with,omitempty"`
	Proposed   bool              `json:"proposed,omitempty"`
	Bots       []string          `json:"bots"`
	Runs       int               `json:"runs"`
	Won        int               `json:"won"`
	Lost       int               `json:"lost"`
	Unfinished int               `json:"unfinished"`
	Failed     int               `json:"failed"`
	WinRate    float64           `json:"win_rate"`
	Interval   [2]float64        `json:"interval"`
	MeanRounds float64           `json:"mean_rounds"`
	Rounds     map[int]int       `json:"rounds"`
	Fallen     map[int]int       `json:"fallen"`
	Losses     map[string]int    `json:"losses"`
	Fired      map[string]int    `json:"fired"`
}

func (tr *trial) summary() summary {
	s := summary{
		Name: tr.Name, Game: tr.content.Game.Name, With: map[string]string{}, Bots: tr.Bots,
		Runs: tr.Runs, Won: tr.Won, Lost: tr.Lost, Unfinished: tr.Unfinished, Failed: tr.Failed,
		MeanRounds: tr.MeanRounds(), Rounds: tr.Rounds, Fallen: tr.Fallen, Losses: tr.Losses, Fired: tr.Fired,
	}
	s.WinRate, s.Interval[0], s.Interval[1] = tr.WinRate()
	for _, c := range tr.allChanges() {
		s.With[c.Path] = c.Value
	}
	return s
}

// MarshalJSON lists every trial. The first, or the first proposal, is also at the
// top level.
func (s *Study) MarshalJSON() ([]byte, error) {
	type failure struct {
		Run   int    `json:"run"`
		Error string `json:"error"`
	}
	out := struct {
		summary
		Seed        uint64    `json:"seed"`
		Interrupted bool      `json:"interrupted"`
		Failure     *failure  `json:"failure,omitempty"`
		Trials      []summary `json:"trials"`
	}{Seed: s.plan.Seed, Interrupted: s.interrupted}
	for _, p := range s.parts {
		for _, tr := range p.trials {
			one := tr.summary()
			if one.Proposed = tr == p.proposal; out.Trials == nil || one.Proposed && !out.Proposed {
				out.summary = one
			}
			out.Trials = append(out.Trials, one)
		}
	}
	if f := s.Failure(); f != nil {
		out.Failure = &failure{f.Run, f.Err.Error()}
	}
	return json.Marshal(out)
}
