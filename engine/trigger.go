package engine

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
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
	var size float64
	switch v := s.value.(type) {
	case state.Int:
		size = float64(v)
	case state.Float:
		size = float64(v)
	case state.Dice:
		size = float64(v.Len())
	default:
		size = float64(len(state.Texts(v)))
	}
	if t.AtLeast != nil && size < float64(*t.AtLeast) || t.AtMost != nil && size > float64(*t.AtMost) {
		return false
	}
	is, _ := g.holds(s, t.Is)
	return is || t.Is == ""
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
		last := len(tx.fired) - 1
		start := last - 1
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
	for _, b := range t.Answers {
		q.Choices = append(q.Choices, Option{Value: state.Text(b.Answer)})
	}
	v, err := g.askFor(q, true)
	if err != nil {
		return err
	}
	g.Report(Report{Kind: InfoReport, Text: t.Ask + " " + v.String()})
	return g.runScript(t, t.Answers[slices.IndexFunc(t.Answers, func(b content.Branch) bool { return v == state.Text(b.Answer) })].Do)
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
		if g.Halted() || g.runtime.Spent() {
			problem.Msg += "; trigger skip " + line.Quote(t.Name) + " gets past it"
			return problem
		}
		g.Report(Report{Kind: WarningReport, Text: problem.Error()})
		if skip, err := g.askFor(skipQuestion(), true); err != nil {
			return err
		} else if skip == state.Bool(false) {
			return problem
		}
	}
	return nil
}

func (g *Game) cmdTrigger(rest string) error {
	verb, rest := line.Cut(rest)
	if verb == "" || verb == "list" {
		g.tx.call.looked = true
		g.listTriggers()
		_, err := arguments("trigger", rest, 0, 0)
		return err
	}
	if verb != "fire" && verb != "skip" {
		return errUsage("trigger")
	}
	var names []string
	for _, t := range g.triggers() {
		names = append(names, t.Name)
	}
	if names == nil {
		return fmt.Errorf("this scene has no triggers")
	}
	q := coreQuestion("trigger", state.Type{Base: state.TextType, Options: names}, "Which trigger?", "trigger list says what each does.")
	g.tx.call.command.Questions = []*Question{q}
	if err := g.readAnswers(rest, nil); err != nil {
		return err
	}
	name, err := g.askFor(q, false)
	if err != nil {
		return err
	}
	t := g.triggers()[slices.Index(names, name.String())]
	if verb == "fire" {
		return g.fire(t)
	}
	if fate := g.fateOf(t); fate == nil {
		g.setFate(t, skipped)
		g.reportf(NoteReport, "Trigger %s will not fire.", t.Name)
	} else if g.typed() {
		return fmt.Errorf("trigger %s was %s already; undo takes that back", t.Name, fate)
	}
	return nil
}

func (g *Game) listTriggers() {
	r := Report{Kind: TableReport, Title: "Triggers", Columns: []string{"Name", "State", "When", "Does"}}
	for _, t := range g.triggers() {
		fate := "waiting"
		if g.fateOf(t) != nil {
			fate = g.fateOf(t).String()
		}
		var does []string
		for _, l := range t.Do {
			does = append(does, l.Text)
		}
		if t.Ask != "" {
			does = append(does, "ask "+t.Ask)
		}
		r.Rows = append(r.Rows, []string{t.Name, fate, condition(t), strings.Join(does, "\n")})
	}
	if r.Rows == nil {
		r = Report{Kind: InfoReport, Text: "This scene has no triggers."}
	}
	g.Report(r)
}

// condition says in words what a trigger waits for.
func condition(t *content.Trigger) string {
	var parts []string
	when := func(ok bool, part string) {
		if ok {
			parts = append(parts, part)
		}
	}
	when(t.Round > 0, fmt.Sprint("round ", t.Round))
	when(t.Defeated != "", t.Defeated+" is defeated")
	when(t.Out != "", t.Out+" is out")
	when(t.Outcome != "", "the scene is "+t.Outcome)
	when(t.Is != "", t.Value+" is "+t.Is)
	if t.AtLeast != nil {
		parts = append(parts, fmt.Sprint(t.Value, " ≥ ", *t.AtLeast))
	}
	if t.AtMost != nil {
		parts = append(parts, fmt.Sprint(t.Value, " ≤ ", *t.AtMost))
	}
	when(parts == nil, "the GM fires it")
	return words.List("and", parts)
}
