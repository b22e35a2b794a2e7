package save

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/state"
	"peril/engine/words"
)

// format is the newest version of the file's format, and the one written.
const format = 2

// A recordKind is the type of a line.
type recordKind string

const (
	headerRecord   recordKind = "peril save"
	stepRecord     recordKind = "step"
	amendRecord    recordKind = "amend"
	undoRecord     recordKind = "undo"
	rewindRecord   recordKind = "rewind"
	redoRecord     recordKind = "redo"
	packsRecord    recordKind = "packs"
	settingsRecord recordKind = "settings"
)

// magic is how the first line starts.
const magic = `{"type":"` + string(headerRecord) + `",`

// A record is one thing that happened.
type record struct {
	kind  recordKind
	n     int     // how many to undo or redo, or the first step that is amended
	steps []*node // the step, or those of an amendment
	setup *setup  // its packs or its settings
}

// An entry is one line of the file. Its type says which fields it has.
type entry struct {
	Type recordKind `json:"type"`

	Format   int            `json:"format,omitempty"`
	Seed     *uint64        `json:"seed,omitempty,string"`
	Settings []settingEntry `json:"settings,omitempty"`
	Packs    []packEntry    `json:"packs,omitempty"`

	Steps int         `json:"steps,omitempty"`
	From  int         `json:"from,omitempty"`
	With  []stepEntry `json:"with,omitempty"`
	stepEntry
}

type settingEntry struct {
	Path  string `json:"path"`
	Value string `json:"value"`
}

type packEntry struct {
	Name     string    `json:"name"`
	Version  string    `json:"version,omitempty"`
	Path     exactText `json:"path,omitempty"`
	Relative exactText `json:"relative,omitempty"`
	Asked    bool      `json:"asked,omitempty"`
}

type stepEntry struct {
	account
	Changes []changeEntry    `json:"changes,omitempty"`
	Random  []dice.Generator `json:"random,omitempty"` // before and after
}

// An account is the part of a step that is for people. The state does not depend
// on it, so it is not decoded when a save is opened.
type account struct {
	Line    string          `json:"line,omitempty"`
	Time    time.Time       `json:"time,omitzero"`
	Seat    engine.Seat     `json:"seat,omitzero"`
	Prompts []engine.Answer `json:"prompts,omitempty"`
	Answers []string        `json:"answers,omitempty"`
	Rolled  []dice.Rolled   `json:"rolled,omitempty"`
	Reports []engine.Report `json:"reports,omitempty"`
}

type changeEntry struct {
	Entity state.ID `json:"entity"`
	Field  string   `json:"field"`
	At     []int    `json:"at,omitempty"`
	Old    any      `json:"old,omitempty"`
	New    any      `json:"new,omitempty"`
}

func (h Header) entry() entry {
	e := setup{h.Packs, h.Settings}.entry()
	e.Type, e.Format, e.Seed = headerRecord, format, &h.Seed
	return e
}

func (e *entry) header() Header {
	s := e.setup()
	h := Header{Packs: s.packs, Settings: s.settings}
	if e.Seed != nil {
		h.Seed = *e.Seed
	}
	return h
}

func (s setup) entry() (e entry) {
	for _, p := range s.packs {
		e.Packs = append(e.Packs, packEntry{p.Name, p.Version, exactText(p.Path), exactText(p.Relative), p.Asked})
	}
	for _, set := range s.settings {
		e.Settings = append(e.Settings, settingEntry(set))
	}
	return e
}

func (e *entry) setup() (s setup) {
	for _, p := range e.Packs {
		s.packs = append(s.packs, Pack{p.Name, p.Version, string(p.Path), string(p.Relative), p.Asked})
	}
	for _, set := range e.Settings {
		s.settings = append(s.settings, engine.Assignment(set))
	}
	return s
}

func (r record) entry() entry {
	e := entry{Type: r.kind}
	switch r.kind {
	case stepRecord:
		e.stepEntry = entryOf(r.steps[0].step())
	case amendRecord:
		e.From = r.n
		for _, n := range r.steps {
			e.With = append(e.With, entryOf(n.step()))
		}
	case packsRecord:
		e.Packs = r.setup.entry().Packs
	case settingsRecord:
		e.Settings = r.setup.entry().Settings
	default:
		e.Steps = r.n
	}
	return e
}

func entryOf(s *engine.Step) stepEntry {
	e := stepEntry{
		account: account{s.Line, s.Time, s.Seat, s.Prompts, s.Answers, s.Rolled, s.Reports},
		Random:  []dice.Generator{s.Before, s.After},
	}
	for _, c := range s.Changes {
		e.Changes = append(e.Changes, changeEntry{c.Entity, c.Field, c.At, plain(c.Old), plain(c.New)})
	}
	return e
}

// decodeStep returns the whole of a step whose changes were checked when the
// save was opened.
func decodeStep(text []byte, format int) *engine.Step {
	var a account
	if err := json.Unmarshal(text, &a); err != nil {
		a.Reports = []engine.Report{{Kind: engine.WarningReport, Secret: true, Text: fmt.Sprintf("the save's account of this step cannot be read: %v", err)}}
	}
	a.clean()
	line, _ := newScanner().scan(text)
	if format == 1 {
		a.markSecrets()
		a.markArrivals()
		line.changes = state.Compact(line.changes)
	}
	return &engine.Step{
		Line: a.Line, Time: a.Time, Seat: a.Seat, Prompts: a.Prompts, Answers: a.Answers, Rolled: a.Rolled, Reports: a.Reports,
		Changes: line.changes, Before: line.random[0], After: line.random[1],
	}
}

// markSecrets marks what format 1 did not: the reports that are for the GM alone.
func (a *account) markSecrets() {
	command, _, _ := strings.Cut(strings.Join(strings.Fields(a.Line), " "), " ")
	byHand := strings.EqualFold(command, "set")
	for i := range a.Reports {
		switch r := &a.Reports[i]; {
		case r.Secret:
			r.Kind = engine.NoteReport
		case r.Kind == engine.ValueReport, r.Kind == engine.WarningReport:
			r.Secret = true
		case r.Kind == engine.ChangeReport:
			ofStory := r.Title == "" && strings.HasPrefix(r.Field+" ", "story ")
			r.Secret, r.Correction = byHand || ofStory, byHand
		}
	}
}

// markArrivals marks the reports such as "New hero: Ada — luck 2", of which format 1
// kept only the wording.
func (a *account) markArrivals() {
	for i := range a.Reports {
		r := &a.Reports[i]
		lead, who, isLabelled := strings.Cut(r.Text, ": ")
		if kind, isNew := strings.CutPrefix(lead, "New "); isNew && isLabelled && r.Kind == engine.InfoReport && !strings.Contains(kind, " ") {
			r.Arrival = kind
			r.Title, _, _ = strings.Cut(who, " — ")
		}
	}
}

// clean makes all that is to be shown safe to print, since anyone may have
// written the file.
func (a *account) clean() {
	clean(&a.Line)
	cleanAll(a.Answers)
	cleanDice(a.Rolled)
	for i := range a.Prompts {
		p := &a.Prompts[i]
		clean(&p.ID, &p.Who, &p.Value)
	}
	for i := range a.Reports {
		r := &a.Reports[i]
		clean(&r.Text, &r.Title, &r.Cause, &r.Field, &r.Old, &r.New, &r.Arrival)
		cleanDice(r.Dice)
		cleanAll(r.Columns)
		for _, row := range r.Rows {
			cleanAll(row)
		}
	}
}

func clean(texts ...*string) {
	for _, text := range texts {
		*text = words.Clean(*text)
	}
}

func cleanAll(texts []string) {
	for i := range texts {
		clean(&texts[i])
	}
}

func cleanDice(rolled []dice.Rolled) {
	for i := range rolled {
		clean(&rolled[i].Source)
	}
}
