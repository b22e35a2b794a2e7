package balance

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/sim"
	"peril/engine/state"
	"peril/engine/words"
)

// Reports gives each subject in full or, if it was varied, as a table.
func (s *Study) Reports() (reports []engine.Report) {
	for _, sec := range s.sections {
		reports = append(reports, sec.reports()...)
	}
	if s.Interrupted != nil {
		runs := 0
		for _, tr := range s.trials() {
			runs += tr.Runs
		}
		reports = append(reports, report(engine.InfoReport, "Stopped early: this is what %s came to.", counted(runs, "run")))
	}
	return reports
}

func (sec *section) reports() []engine.Report {
	first, name := sec.trials[0], sec.Name
	if sec.plan.Adventure {
		name += ", and the scenes that follow"
	}
	reports := []engine.Report{report(engine.HeadingReport, "%s", name)}
	if first.changes == nil {
		reports = slices.Concat(reports, sec.winRates(), first.details())
	} else {
		reports = append(reports, sec.sideBySide())
	}
	if tr := sec.proposal; tr != nil {
		text := fmt.Sprintf("%s = %s, which wins %s", tr.changes[0].Path, tr.changes[0].Value, winRate(tr.Outcomes))
		if sec.outOfReach {
			text += "; no value reaches the target, so tune something else"
		}
		reports = append(reports, item(fmt.Sprintf("Nearest to %.4g%%", 100*sec.plan.Target), "%s", text))
	}
	runs := counted(first.Runs, "run")
	if !sec.hasEqualRuns() {
		runs = "Played"
	} else if len(sec.trials) > 1 {
		runs += " each"
	}
	return append(reports, report(engine.InfoReport, "%s by %s, seed %d. A range is a 95%% interval.",
		runs, words.List("and", first.Bots), sec.plan.Seed))
}

func (sec *section) hasEqualRuns() bool {
	return !slices.ContainsFunc(sec.trials, func(tr *trial) bool { return tr.Runs != sec.trials[0].Runs })
}

// winRates reports on the trials of a subject that was not varied.
func (sec *section) winRates() (reports []engine.Report) {
	for _, tr := range sec.trials {
		won := "Won"
		if tr.without {
			won = "Won without"
		} else if tr.paired {
			reports = append(reports, report(engine.InfoReport, "Played with %s, unless it says without.", tr.comparedSetting().Title()))
		}
		reports = append(reports, item(won, "%s", winRate(tr.Outcomes)))
		if tr.Over > 0 {
			reports = append(reports, item("No winner", "%s", percent(tr.perRun(tr.Over), 1)))
		}
		if tr.Unfinished > 0 {
			reports = append(reports, item("Unfinished", "%d, left out of that: the bots had no move, or played %d rounds or scenes", tr.Unfinished, sim.MaxRounds))
		}
		if tr.Failed > 0 {
			reports = append(reports, item("Failed", "%d, left out of that: they ended in an error", tr.Failed))
		}
	}
	return reports
}

// details reports on all that the finished runs show beside the win rate.
func (tr *trial) details() (reports []engine.Report) {
	if tr.Finished() == 0 {
		return nil
	}
	addTable := func(title string, columns []string, rows [][]string) {
		if rows != nil {
			reports = append(reports, table(title, columns, rows))
		}
	}
	if tr.plan.Adventure {
		addTable("Scenes", []string{"", "times a run", "won", "no winner", "rounds", "fallen"}, tr.sceneRows())
	}
	reports = append(reports, chart("rounds", tr.shares(tr.Rounds), 1), chart("party members fallen", tr.shares(tr.Fallen), 1))
	var losses, traits, triggers [][]string
	for _, reason := range byCount(tr.Losses) {
		losses = append(losses, []string{percent(tr.perRun(tr.Losses[reason]), 1), reason})
	}
	firedTraits, idleTraits := splitZeros(tr.Fired)
	for _, name := range byCount(firedTraits) {
		traits = append(traits, []string{name, tr.timesARun(firedTraits[name])})
	}
	names, counts := tr.triggers()
	var idleTriggers []string
	for _, name := range names {
		if counts[name] == 0 {
			idleTriggers = append(idleTriggers, name)
		} else {
			triggers = append(triggers, []string{name, tr.timesARun(counts[name])})
		}
	}
	addTable("How it was lost", nil, losses)
	addTable("Traits that fired", []string{"", "times a run"}, traits)
	addTable("Triggers that fired", []string{"", "times a run"}, triggers)
	if len(idleTraits) > 0 {
		reports = append(reports, item("Traits that never fired", "%s", strings.Join(idleTraits, ", ")))
	}
	if len(idleTriggers) > 0 {
		reports = append(reports, item("Triggers that never fired", "%s", strings.Join(idleTriggers, ", ")))
	}
	return reports
}

func (tr *trial) sceneRows() (rows [][]string) {
	for _, scene := range tr.allScenes() {
		s := tr.Scenes[scene.ID()]
		if s == nil {
			rows = append(rows, []string{scene.Name, "never", "", "", "", ""})
			continue
		}
		n := float64(s.Finished())
		var won, over string
		if s.Over < s.Finished() {
			won = winRate(s.Outcomes)
		}
		if s.Over > 0 {
			over = percent(float64(s.Over)/n, 1)
		}
		rows = append(rows, []string{
			scene.Name, tr.timesARun(s.Finished()), won, over,
			fmt.Sprintf("%.1f", float64(s.Rounds)/n), fmt.Sprintf("%.2f", float64(s.Fallen)/n),
		})
	}
	return rows
}

// allScenes returns the scenes that could be played, and any others that were.
func (tr *trial) allScenes() []*content.Scene {
	scenes := slices.Clone(tr.scenes)
	for _, id := range slices.Sorted(maps.Keys(tr.Scenes)) {
		if scene := tr.content.Scenes.Get(id); scene != nil && !slices.Contains(scenes, scene) {
			scenes = append(scenes, scene)
		}
	}
	return scenes
}

// triggers returns the name of every trigger in the order written, and how often
// each fired. In an adventure, a name starts with its scene's.
func (tr *trial) triggers() (names []string, counts map[string]int) {
	counts = map[string]int{}
	for _, scene := range tr.allScenes() {
		for _, t := range scene.When {
			name, times := t.Name, 0
			if tr.plan.Adventure {
				name = scene.Short + "." + name
			}
			if s := tr.Scenes[scene.ID()]; s != nil {
				times = s.Triggers[t.Name]
			}
			names, counts[name] = append(names, name), times
		}
	}
	return names, counts
}

// splitZeros returns the counts that are not zero, and the sorted keys of the rest.
func splitZeros(counts map[string]int) (some map[string]int, none []string) {
	some, none = map[string]int{}, []string{}
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > 0 {
			some[key] = counts[key]
		} else {
			none = append(none, key)
		}
	}
	return some, none
}

// sideBySide gives a row to each variation. A column that stays blank is not shown.
func (sec *section) sideBySide() engine.Report {
	var title string
	var columns []string
	for _, c := range sec.trials[0].changes {
		columns = append(columns, c.Path)
	}
	columns = append(columns, "won", "without", "rounds", "fallen", "runs", "unfinished", "failed")
	if sec.trials[0].paired {
		title = "With " + sec.comparedSetting().Title()
	}
	if slices.ContainsFunc(sec.trials, func(tr *trial) bool { return tr.without }) {
		title += ", and the win rate without"
	}
	var rows [][]string
	for i, tr := range sec.trials {
		if tr.without {
			continue
		}
		var row []string
		for _, c := range tr.changes {
			row = append(row, c.Value)
		}
		var without sim.Result
		var rateWithout, rounds, fallen, runs string
		if i+1 < len(sec.trials) && sec.trials[i+1].without {
			without = *sec.trials[i+1].Result
			rateWithout = winRate(without.Outcomes)
		}
		if tr.Finished() > 0 {
			rounds, fallen = fmt.Sprintf("%.1f", tr.MeanRounds()), fmt.Sprintf("%.2f", tr.MeanFallen())
		}
		if !sec.hasEqualRuns() {
			runs = strconv.Itoa(tr.Runs)
		}
		rows = append(rows, append(row, winRate(tr.Outcomes), rateWithout, rounds, fallen, runs,
			withAndWithout(tr.Unfinished, without.Unfinished), withAndWithout(tr.Failed, without.Failed)))
	}
	return table(title, columns, rows)
}

// withAndWithout words two counts, leaving out either that is zero.
func withAndWithout(with, without int) string {
	var parts []string
	if with > 0 {
		parts = append(parts, strconv.Itoa(with))
	}
	if without > 0 {
		parts = append(parts, fmt.Sprint(without, " without"))
	}
	return strings.Join(parts, ", ")
}

func winRate(o sim.Outcomes) string {
	if o.Finished() == 0 {
		return "no run finished"
	}
	p, low, high := o.WinRate()
	return fmt.Sprintf("%s (%.1f–%.1f)", percent(p, 1), 100*low, 100*high)
}

func (tr *trial) perRun(n int) float64 { return float64(n) / float64(tr.Finished()) }

func (tr *trial) timesARun(n int) string {
	if tr.perRun(n) < 0.005 {
		return "<0.01"
	}
	return fmt.Sprintf("%.2f", tr.perRun(n))
}

// shares turns counts of finished runs into their shares.
func (tr *trial) shares(counts map[int]int) (all []share) {
	for value, n := range counts {
		all = append(all, share{state.Int(value), strconv.Itoa(value), tr.perRun(n)})
	}
	return merged(all)
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
