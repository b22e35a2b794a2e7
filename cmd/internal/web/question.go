package web

import (
	"slices"
	"strings"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/line"
)

// A questionForm is a question as its template needs it.
type questionForm struct {
	room.Question
	Choices  []choice
	Typed    string   // the part of a list's suggestion that is not among the options
	Unlisted string   // a single suggestion that is not among them
	Trail    []string // the move, and the choices so far
	Context  []engine.Report
	Odds     []engine.Report
	Fiction  string

	Last   bool // the dice may come next, so it offers the odds and the fiction
	Others bool // it is a player's, which the GM may answer for them
	Brief  bool // its options are short enough to stand in a row
	Floor  bool // its command's reports are on everyone's page
}

// A choice is one button or toggle.
type choice struct {
	engine.Choice
	Suggested bool
	FormOf    string // the answer of the option that this or another choice is a form of
}

func formOf(q room.Question, d desk, v room.View) questionForm {
	f := questionForm{Question: q, Context: fromLastRoll(told(q.Reports, d.seat())), Brief: !q.Many}
	f.Others = d.seat().IsGM() && q.Seated
	f.Last = q.Review || q.ID == engine.MenuQuestion && q.Desk == d.id && q.Rolled == 0 && !d.seat().Equal(engine.Player())
	f.Floor = v.Floor != nil && (q.Rolled > 0 || !q.For.Equal(q.Author))
	if q.Draft == d.draft.number {
		f.Fiction = d.draft.fiction
		f.Trail = slices.DeleteFunc(slices.Clone(d.draft.trail), func(s string) bool { return s == "" })
	}
	if q.Ticket == d.draft.oddsAt {
		f.Odds = d.draft.odds
	}
	suggested := []string{q.Suggestion}
	if q.Many {
		suggested = suggestedItems(q.Prompt)
	}
	for _, c := range withFormsBeside(q.Options) {
		o := c.Choice
		if i := slices.Index(suggested, o.Answer); i >= 0 {
			c.Suggested, suggested = true, slices.Delete(suggested, i, i+1)
		}
		if q.ID == engine.MenuQuestion && o.Label != "" {
			c.Name, c.Label = o.Label, "" // the name is only an id
		}
		c.Name = capitalised(c.Name)
		f.Choices, f.Brief = append(f.Choices, c), f.Brief && len(c.Name) <= 3 && c.Label == ""
	}
	if q.Many {
		f.Typed = strings.Join(suggested, ",")
	} else if len(suggested) > 0 && suggested[0] != "" {
		f.Unlisted = capitalised(line.Unquote(q.Suggestion))
	}
	return f
}

// withFormsBeside returns options as choices, with the other forms of each straight
// after it. A page lets only one form be on.
func withFormsBeside(options []engine.Choice) (choices []choice) {
	forms := map[int][]choice{}
	for _, o := range options {
		if base, form := room.FormOf(options, o); base >= 0 {
			o.Name, o.Label = options[base].Name, strings.TrimSpace(form+" "+o.Label)
			forms[base] = append(forms[base], choice{Choice: o, FormOf: options[base].Answer})
		}
	}
	for i, o := range options {
		if forms[i] != nil {
			choices = append(append(choices, choice{Choice: o, FormOf: o.Answer}), forms[i]...)
		} else if base, _ := room.FormOf(options, o); base < 0 {
			choices = append(choices, choice{Choice: o})
		}
	}
	return choices
}

// fromLastRoll returns the last roll and what has followed it; with no roll, all.
func fromLastRoll(reports []engine.Report) []engine.Report {
	for i, r := range slices.Backward(reports) {
		if r.Kind == engine.RollReport {
			return reports[i:]
		}
	}
	return reports
}

// moveName returns a command's name as a button shows it.
func moveName(command string) string { return capitalised(strings.ReplaceAll(command, "-", " ")) }
