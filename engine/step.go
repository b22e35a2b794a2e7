package engine

import (
	"slices"
	"time"

	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/state"
)

// A Step is the record of one committed command: enough to show it, take it
// back and make it again without running any rule.
type Step struct {
	Line          string
	Seat          Seat          // who gave it
	Time          time.Time     // when it was saved; zero if that is not known
	Prompts       []Answer      // every answer that a person gave, in order
	Answers       []string      // the same as a line would give them, each as "id=value"
	Rolled        []dice.Rolled // in order
	Reports       []Report
	Changes       []state.Change
	Before, After dice.Generator
}

// An Answer is what a person said to one question.
type Answer struct {
	ID    string `json:"id"`            // the question's
	Who   string `json:"who,omitempty"` // the name of the character that it was put to
	Value string `json:"value"`         // what it came to, as it would be typed
}

// FullLine returns the step's line with the answers that were given at prompts.
func (s *Step) FullLine() string {
	l, err := line.Parse(s.Line)
	if len(s.Answers) == 0 || err != nil || l.Err != nil || slices.Contains([]string{"say", "note", "tip", "lua"}, l.Command) {
		return s.Line
	}
	return l.With(s.Answers, "").Text
}

// Replay returns the lines that a person would type to make the step again.
func (s *Step) Replay() []string {
	if len(s.Rolled) == 0 {
		return []string{s.FullLine()}
	}
	return []string{"dice " + dice.FacesOf(s.Rolled).String(), s.FullLine()}
}
