package engine

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/dice"
	"peril/engine/words"
)

// A Report is one thing that a command has to tell. The terminal, Markdown and
// JSON are renderings of it.
type Report struct {
	Kind  ReportKind `json:"kind"`
	Text  string     `json:"text"`            // the whole of it, as plain text
	Title string     `json:"title,omitempty"` // what it is of; see the kinds
	Cause string     `json:"cause,omitempty"`

	// Secret marks what only the GM may see. Every NoteReport is secret.
	Secret bool `json:"gm,omitempty"`
	// Correction marks a change that the GM made by hand, which is no part of the story.
	Correction bool `json:"correction,omitempty"`
	// Bookkeeping marks what the table needs while it plays, but an account of play
	// leaves out, such as a point spent or the working behind a result.
	Bookkeeping bool `json:"bookkeeping,omitempty"`
	// Arrival is the kind of a newcomer, in a report that reads "New KIND: NAME".
	// Title is then their name.
	Arrival string `json:"arrival,omitempty"`

	Dice    []dice.Rolled `json:"dice,omitempty"`
	Field   string        `json:"field,omitempty"`
	Old     string        `json:"old,omitempty"`
	New     string        `json:"new,omitempty"`
	Value   int           `json:"value,omitempty"`
	Max     int           `json:"max,omitempty"`
	Columns []string      `json:"columns,omitempty"`
	Rows    [][]string    `json:"rows,omitempty"`
}

// A ReportKind says which parts of a Report are used.
type ReportKind string

// The kinds of report.
const (
	SceneReport   ReportKind = "scene"   // a scene starts; Text is its name
	RoundReport   ReportKind = "round"   // round Value starts
	OutcomeReport ReportKind = "outcome" // the scene is over; Title is its outcome
	SayReport     ReportKind = "say"     // narration; Title is the speaker, if there is one
	FictionReport ReportKind = "fiction" // what the player wrote after " -- "
	NoteReport    ReportKind = "note"    // for the GM alone; if it quotes a step, Value is its number
	TipReport     ReportKind = "tip"     // advice on using Peril; no part of the story
	InfoReport    ReportKind = "info"    // a result by the rules
	WarningReport ReportKind = "warning"
	RollReport    ReportKind = "roll"    // Title says who rolls Dice, and why
	ChangeReport  ReportKind = "change"  // Title's Field goes from Old to New
	ValueReport   ReportKind = "value"   // a bare value
	HeadingReport ReportKind = "heading" // of what follows
	ItemReport    ReportKind = "item"    // Title, then New
	BarReport     ReportKind = "bar"     // Title stands at Value of Max
	TableReport   ReportKind = "table"   // Title, Columns (if any) and Rows
	TraceReport   ReportKind = "trace"   // Value is its depth
)

// Tidy returns r free of escape codes, with its Text made from its other parts
// if it has none.
func (r Report) Tidy() Report {
	r.Secret = r.Audience() == GMOnly
	r.Title, r.Cause, r.New = words.Clean(r.Title), words.Clean(r.Cause), words.Clean(r.New)
	for _, row := range append([][]string{r.Columns}, r.Rows...) {
		for i := range row {
			row[i] = words.Clean(row[i])
		}
	}
	if r.Text == "" {
		r.Text = r.plain()
	}
	if r.Text = words.Clean(r.Text); r.Cause != "" {
		r.Text += " (" + r.Cause + ")"
	}
	return r
}

// Reportf returns a report of plain text, worded as by fmt.Sprintf.
func Reportf(kind ReportKind, format string, args ...any) Report {
	return Report{Kind: kind, Text: fmt.Sprintf(format, args...)}.Tidy()
}

func (r *Report) plain() string {
	switch r.Kind {
	case RollReport:
		text := r.Title
		for _, group := range BySource(r.Dice) {
			text += " "
			if group[0].Source != "" {
				text += " " + group[0].Source
			}
			for _, die := range group {
				text += " " + die.String()
			}
		}
		return text
	case ChangeReport:
		text := fmt.Sprintf("%s %s → %s", r.Field, r.Old, r.New)
		if r.Title != "" {
			return r.Title + ": " + text
		}
		return text
	case ItemReport:
		return r.Title + ": " + r.New
	case BarReport:
		return fmt.Sprintf("%s: %d of %d", r.Title, r.Value, r.Max)
	case TableReport:
		lines := []string{r.Title}
		for _, row := range append([][]string{r.Columns}, r.Rows...) {
			lines = append(lines, strings.Join(row, " | "))
		}
		return strings.TrimSpace(strings.Join(lines, "\n"))
	}
	return ""
}

// NetChanges returns reports with one change for each field that changed in steps:
// from where it began to where it ended, and with no cause. One that ended where it
// began has none.
func NetChanges(reports []Report) (net []Report) {
	for _, r := range reports {
		i := slices.IndexFunc(net, func(c Report) bool {
			return c.Kind == ChangeReport && r.Kind == ChangeReport && c.Title == r.Title && c.Field == r.Field && c.New == r.Old
		})
		switch {
		case i < 0:
			net = append(net, r)
		case net[i].Old == r.New:
			net = slices.Delete(net, i, i+1)
		default:
			net[i].New, net[i].Cause = r.New, ""
			net[i].Text = net[i].plain()
		}
	}
	return net
}

// BySource cuts a roll into runs of dice that have one source.
func BySource(rolled []dice.Rolled) [][]dice.Rolled {
	var groups [][]dice.Rolled
	for start, i := 0, 1; i <= len(rolled); i++ {
		if i == len(rolled) || rolled[i].Source != rolled[start].Source {
			groups, start = append(groups, rolled[start:i]), i
		}
	}
	return groups
}
