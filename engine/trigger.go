package engine

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
)

// What has become of a trigger that is no longer waiting.
const (
	fired   = "fired"
	skipped = "skipped"
)

func (g *Game) triggers() []*content.Trigger {
	if scene := g.SceneDef(); scene != nil {
		return scene.When
	}
	return nil
}

func (g *Game) fateOf(t *content.Trigger) state.Value {
	fates, _ := g.Scene().Get(triggersField).(state.Map)
	return fates.Get(t.Name)
}

func (g *Game) setFate(t *content.Trigger, fate string) {
	fates, _ := g.Scene().Get(triggersField).(state.Map)
	g.setScene(triggersField, fates.With(t.Name, state.Text(fate)))
}

// dueTrigger returns the first waiting trigger whose conditions are true, among
// those for an outcome that is about to be settled, or for none.
func (g *Game) dueTrigger(outcome string) *content.Trigger {
	for _, t := range g.triggers() {
		due := t.Outcome == outcome && g.fateOf(t) == nil &&
			(t.Round > 0 || t.Defeated != "" || t.Out != "" || t.Value != "" || t.Outcome != "") &&
			g.Round() >= t.Round &&
			(t.Defeated == "" || g.fallen(t.Defeated, state.Defeated) != nil) &&
			(t.Out == "" || g.fallen(t.Out, state.Out) != nil) &&
			(t.Value == "" || g.reached(t))
		if due {
			return t
		}
	}
	return nil
}

// reached reports whether a trigger's value is as it waits for. A path that
// leads nowhere is not, since what it names may yet be added.
func (g *Game) reached(t *content.Trigger) bool {
	s, err := g.locate(t.Value)
	if err != nil {
		return false
	}
	if t.AtLeast != nil && s.size() < float64(*t.AtLeast) || t.AtMost != nil && (s.isUnset() || s.size() > float64(*t.AtMost)) {
		return false
	}
	is, _ := g.holds(s, t.Is)
	return is || t.Is == ""
}

// size returns the number that a trigger compares.
func (s spot) size() float64 {
	switch v := s.value.(type) {
	case state.Int:
		return float64(v)
	case state.Float:
		return float64(v)
	case state.Dice:
		if s.typ.Base == state.DieType && v.Len() == 1 {
			return float64(v.At(0))
		}
		return float64(v.Len())
	}
	return float64(len(state.Texts(s.value)))
}

// isUnset reports whether s is a number that has not been given, which is not 0.
func (s spot) isUnset() bool {
	return s.value == nil && (s.typ.Base == state.IntType || s.typ.Base == state.NumberType)
}

// A loop is triggers that set each other off without end.
type loop []string

func (l loop) Error() string {
	return "these triggers set each other off for ever: " + strings.Join(l, " → ") + "; break the circle, or use trigger skip on one"
}

func (g *Game) fire(t *content.Trigger) error {
	tx := g.tx
	if i := slices.Index(tx.firing, t.Name); i >= 0 {
		tx.halt = loop(append(slices.Clone(tx.firing[i:]), t.Name))
		return tx.halt
	}
	// Lines that put a trigger back to waiting can make a circle too.
	if tx.fired = append(tx.fired, t.Name); len(tx.fired) > MaxNesting*len(g.triggers()) {
		start := len(tx.fired) - 2
		for start > 0 && tx.fired[start] != t.Name {
			start--
		}
		tx.halt = loop(tx.fired[start:])
		return tx.halt
	}
	defer func(firing []string) { tx.firing = firing }(tx.firing)
	tx.firing = append(slices.Clip(tx.firing), t.Name)
	g.setFate(t, fired)
	if tx.Trace {
		g.trace("trigger %s (%s)", t.Name, t.Place)
	}
	if err := g.runScript(t, t.Do); err != nil || t.Ask == "" {
		return err
	}
	q := branchQuestion()
	q.Prompt, q.Suggestion = t.Ask, state.Text(t.Answers[0].Answer)
	for _, answer := range answersOf(t) {
		q.Choices = append(q.Choices, Option{Value: state.Text(answer)})
	}
	v, err := g.askTable(q)
	if err != nil {
		return err
	}
	g.Report(Report{Kind: InfoReport, Text: t.Ask + " " + v.String()})
	return g.runScript(t, t.Answers[slices.Index(answersOf(t), v.String())].Do)
}

func answersOf(t *content.Trigger) (answers []string) {
	for _, b := range t.Answers {
		answers = append(answers, b.Answer)
	}
	return answers
}

// askTable puts a trigger's question, which the nearest line that has an answer
// answers. Failing to get one is no fault of a scripted line, so it cannot be skipped.
func (g *Game) askTable(q *Question) (v state.Value, err error) {
	tx := g.tx
	defer func(c *call) { tx.call = c }(tx.call)
	for tx.call.outer != nil && tx.call.take(q, nil, false) == nil {
		tx.call = tx.call.outer
	}
	if v, err = g.askFor(q, true); err != nil && tx.halt == nil {
		tx.halt = err
	}
	return v, err
}

// runScript runs a trigger's lines. Players do not follow scripts, so one that
// fails is named and may be skipped.
func (g *Game) runScript(t *content.Trigger, lines []content.Line) error {
	for _, l := range lines {
		err := g.RunLine(l.Text, l.Place.Pack, false)
		if err == nil {
			continue
		}
		problem := &content.Problem{Place: l.Place, Source: l.Text, Msg: fmt.Sprintf("trigger %s cannot run %q: %v", t.Name, l.Text, err)}
		if g.Halted() || g.tx.ctx.Err() != nil {
			return err
		}
		if g.runtime.Spent() { // so no more can run in this command
			problem.Msg += "; trigger skip " + line.Quote(t.Name) + " gets past it"
			g.tx.halt = problem
			return problem
		}
		g.Report(Report{Kind: WarningReport, Text: problem.Error()})
		if skip, err := g.askTable(skipQuestion()); err != nil {
			return err
		} else if skip == state.Bool(false) {
			g.tx.halt = problem
			return problem
		}
	}
	return nil
}
