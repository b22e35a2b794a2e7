// Package export turns a game's steps and reports into documents for other people.
package export

import (
	"slices"

	"peril/engine"
	"peril/engine/line"
)

// A Detail says how much of the play a story tells.
type Detail int

// The levels of detail. None of them shows a secret.
const (
	Account    Detail = iota // who did what and what came of it, with the dice in brief
	StoryAlone               // narration and the players' words, without dice or numbers
	FullRecord               // every die and every change, corrections included
)

// Options choose what a story tells. The zero value is an account of the whole game.
type Options struct {
	Detail  Detail
	Scene   string // only this scene: its number from 1, its name, or "last"
	Evening string // only this evening: its number from 1, or "last"
}

// Story returns the story that the steps tell. It fails only if the options
// name a scene or an evening that the game does not have.
func Story(steps []*engine.Step, o Options) (Document, error) {
	entries, err := choose(entriesOf(steps), o)
	if err != nil {
		return Document{}, err
	}
	if o.Detail == FullRecord {
		return Document{record(entries)}, nil
	}
	entries = slices.DeleteFunc(entries, isBookkeeping)
	return Document{account(entries, o.Detail)}, nil
}

// Markdown returns reports, such as a stat block, as Markdown. It writes all
// that it is given, secret or not.
func Markdown(reports []engine.Report) string {
	entries := make([]entry, len(reports))
	for i, r := range reports {
		entries[i].Report = r
	}
	return Document{record(entries)}.Markdown()
}

// An entry is a report, with its place in the game. The numbers count from 1.
type entry struct {
	engine.Report
	step, scene, evening int
}

// entriesOf returns the reports that anyone may read.
func entriesOf(steps []*engine.Step) (entries []entry) {
	evenings, scene := eveningsOf(steps), 0
	for i, step := range steps {
		inPrivateBlock := false // under the heading of a stat block that the GM looked up
		for _, r := range step.Reports {
			if r.Kind == engine.SceneReport {
				scene++
			}
			public := isPublic(step, r) && !(inPrivateBlock && r.Kind == engine.SayReport)
			if inPrivateBlock = !public && r.Kind == engine.HeadingReport; public {
				entries = append(entries, entry{r, i + 1, scene, evenings[i]})
			}
		}
	}
	return entries
}

func isPublic(step *engine.Step, r engine.Report) bool {
	if r.Secret {
		return false
	}
	switch r.Kind {
	case engine.NoteReport, engine.TipReport, engine.WarningReport, engine.TraceReport, engine.ValueReport:
		return false
	case engine.ChangeReport, engine.HeadingReport, engine.ItemReport, engine.BarReport, engine.TableReport:
		// Older saves mark neither corrections nor their secrets, so what
		// the GM set or looked up by hand is private unless it is marked.
		l, _ := line.Parse(step.Line)
		return r.Correction || r.Cause != "" || l.Command != "set" && l.Command != "lua"
	}
	return true
}

// isBookkeeping reports whether an entry belongs to the full record alone.
func isBookkeeping(e entry) bool {
	switch e.Kind {
	case engine.HeadingReport, engine.ItemReport, engine.BarReport, engine.TableReport:
		return true
	}
	return e.Correction || e.Bookkeeping
}
