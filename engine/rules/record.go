package rules

import (
	"slices"

	"peril/engine"
	"peril/engine/state"
)

// noted is an answer that the line did not give.
type noted struct {
	id, value string
	who       string // as typed, if it was put to someone
	addressed bool   // only WHO.id= can answer it
	chosen    bool   // by a person or a bot, and not just suggested
}

// note keeps an answer for the step, if anyone might have been asked.
func (a *Asking) note(v state.Value, chosen bool) state.Value {
	r, qs := a.run, &a.run.Questions
	if r.out != nil && (r.Input.Asker != nil || qs.team != team{}) && (r.call.attended || chosen) {
		n := noted{id: a.Short, value: r.Model.Spell(v), addressed: a.addressed, chosen: chosen}
		if a.who != nil {
			n.who = r.Model.Spell(a.who.ID)
		}
		qs.noted = append(qs.noted, n)
	}
	return v
}

// Step returns the record of the command so far, without its changes.
func (r *Run) Step(line string) *engine.Step {
	s := &engine.Step{Line: line, Seat: r.Input.Seat, Prompts: r.Questions.prompts}
	s.Rolled = append(s.Rolled, r.Dice.Rolled...)
	s.Reports = slices.DeleteFunc(slices.Clone(r.log.reports), func(r engine.Report) bool { return r.Kind == engine.TraceReport })
	// A question that was put once has all its answers kept, so that they fall in
	// the same order when they are given on a line.
	all := r.Questions.noted
	for _, a := range all {
		if !slices.ContainsFunc(all, func(b noted) bool { return b.chosen && b.id == a.id && b.who == a.who }) {
			continue
		}
		if a.who != "" && (a.addressed || slices.ContainsFunc(all, func(b noted) bool { return b.id == a.id && b.who != a.who })) {
			a.id = a.who + "." + a.id
		}
		s.Answers = append(s.Answers, a.id+"="+a.value)
	}
	return s
}

// Speaker returns the name of the character whose words a line's are, if its seat
// plays just one.
func (r *Run) Speaker() string {
	if own := r.Input.Seat.Characters; len(own) == 1 && r.call.outer == nil {
		return r.Model.World.Entity(own[0]).Name()
	}
	return ""
}
