package scene

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/rules"
	"peril/engine/state"
)

// dueTrigger returns the first waiting trigger whose conditions are true, among
// those for an outcome that is about to be settled, or for none.
func dueTrigger(r *rules.Run, outcome string) *content.Trigger {
	rearm(r, func(t *content.Trigger) bool { return t.Every == content.EveryTime && !isMet(r, t) })
	for _, t := range triggers(r.Model) {
		waits := t.Round > 0 || t.Defeated != "" || t.Out != "" || t.Value != "" || t.Outcome != "" || t.Every == content.EveryRound
		if waits && t.Outcome == outcome && fateOf(r.Model, t) == nil && isMet(r, t) {
			return t
		}
	}
	return nil
}

// isMet reports whether a trigger's conditions are true, other than its outcome.
func isMet(r *rules.Run, t *content.Trigger) bool {
	m := r.Model
	return m.Round() >= t.Round &&
		(t.Defeated == "" || fallen(m, t.Defeated, state.Defeated) != nil) &&
		(t.Out == "" || fallen(m, t.Out, state.Out) != nil) &&
		(t.Value == "" || reached(r, t))
}

// locate follows a trigger's path, knowing everyone as the trigger's lines would.
func locate(r *rules.Run, t *content.Trigger) (rules.Target, error) {
	defer func(firing []string) { r.Pending.Firing = firing }(r.Pending.Firing)
	r.Pending.Firing = append(slices.Clip(r.Pending.Firing), t.Name)
	return r.Fields.Locate(t.Value)
}

// reached reports whether a trigger's value is as it waits for. A path that
// leads nowhere is not, since what it names may yet be added.
func reached(r *rules.Run, t *content.Trigger) bool {
	target, err := locate(r, t)
	if err != nil {
		return false
	}
	unset := target.Value == nil && (target.Type.Base == state.IntType || target.Type.Base == state.NumberType) // which is not 0
	if t.AtLeast != nil && size(target) < float64(*t.AtLeast) || t.AtMost != nil && (unset || size(target) > float64(*t.AtMost)) {
		return false
	}
	if t.Is == "" {
		return true
	}
	is, _ := target.Holds(t.Is)
	return is
}

// size returns the number that a trigger compares.
func size(t rules.Target) float64 {
	if n, ok := t.Number(); ok {
		return float64(n)
	}
	switch v := t.Value.(type) {
	case state.Float:
		return float64(v)
	case state.Dice:
		if t.Type.Base == state.DieType && v.Len() == 1 {
			return float64(v.At(0))
		}
		return float64(v.Len())
	}
	return float64(len(state.Texts(t.Value)))
}

// A loop is triggers that set each other off without end.
type loop []string

func (l loop) Error() string {
	return "these triggers set each other off for ever: " + strings.Join(l, " → ") + "; break the circle, or use trigger skip on one"
}

// checkLoop returns an error if firing t would go round in a circle.
func checkLoop(r *rules.Run, t *content.Trigger) error {
	p := &r.Pending
	if i := slices.Index(p.Firing, t.Name); i >= 0 {
		return loop(append(slices.Clone(p.Firing[i:]), t.Name))
	}
	// Lines that put a trigger back to waiting can make a circle too.
	if p.Fired = append(p.Fired, t.Name); len(p.Fired) <= engine.MaxNesting*len(triggers(r.Model)) {
		return nil
	}
	start := len(p.Fired) - 2
	for start > 0 && p.Fired[start] != t.Name {
		start--
	}
	return loop(p.Fired[start:])
}

func fire(r *rules.Run, t *content.Trigger) error {
	if err := checkLoop(r, t); err != nil {
		return r.Halt(&content.Problem{Place: t.Place, Msg: err.Error()})
	}
	defer func(firing []string) { r.Pending.Firing = firing }(r.Pending.Firing)
	r.Pending.Firing = append(slices.Clip(r.Pending.Firing), t.Name)
	setFate(r, t, state.Text(fired))
	if r.Tally != nil {
		r.Tally.Triggers[t.Name]++
	}
	if r.Input.Trace {
		r.Trace("trigger %s (%s)", t.Name, t.Place)
	}
	if err := runScript(r, t, t.Do); err != nil || t.Ask == "" {
		return err
	}
	q := rules.BranchQuestion()
	q.Prompt, q.Suggestion = t.Ask, state.Text(t.Answers[0].Answer)
	if answer, ok := r.Options().Answers[engine.TriggerID{Scene: r.Model.SceneDef().ID(), Name: t.Name}]; ok {
		q.Suggestion = state.Text(answer)
	}
	for _, answer := range answersOf(t) {
		q.Choices = append(q.Choices, rules.Option{Value: state.Text(answer)})
	}
	v, err := r.Questions.AskTable(q)
	if err != nil {
		return err
	}
	r.Reportf(engine.InfoReport, "%s %s", t.Ask, v)
	return runScript(r, t, t.Answers[slices.Index(answersOf(t), v.String())].Do)
}

func answersOf(t *content.Trigger) (answers []string) {
	for _, b := range t.Answers {
		answers = append(answers, b.Answer)
	}
	return answers
}

// runScript runs a trigger's lines. Players do not follow scripts, so one that
// fails is named and may be skipped.
func runScript(r *rules.Run, t *content.Trigger, lines []content.Line) error {
	for _, l := range lines {
		err := r.Commands.RunWritten(l)
		if err == nil {
			continue
		}
		if r.Halted() != nil || r.Context.Err() != nil {
			return err
		}
		problem := &content.Problem{Place: l.Place, Source: l.Text, Msg: fmt.Sprintf("trigger %s cannot run %q: %v", t.Name, l.Text, err)}
		if r.Runtime.Spent() { // so no more can run in this command
			problem.Msg += "; trigger skip " + line.Quote(t.Name) + " gets past it"
			return r.Halt(problem)
		}
		r.Report(engine.Report{Kind: engine.WarningReport, Text: problem.Error(), Secret: true})
		if skip, err := r.Questions.AskTable(rules.SkipQuestion()); err != nil {
			return err
		} else if skip == state.Bool(false) {
			return r.Halt(problem)
		}
	}
	return nil
}
