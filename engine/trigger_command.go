package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

func (g *Game) cmdTrigger(rest string) error {
	verb, rest := line.Cut(rest)
	if verb == "" || verb == "list" {
		g.tx.call.looked = true
		g.tx.actor.pack = g.Scene().Text(packField)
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
		return errors.New("this scene has no triggers")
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
	switch fate := g.fateOf(t); {
	case verb == "fire" && (g.typed() || fate != state.Text(skipped)): // no script overrules the GM
		return g.fire(t)
	case fate == nil:
		g.setFate(t, skipped)
		if g.typed() {
			g.reportf(NoteReport, "Trigger %s will not fire.", t.Name)
		}
	case g.typed():
		return fmt.Errorf("trigger %s was %s already; undo takes that back", t.Name, fate)
	}
	return nil
}

func (g *Game) listTriggers() {
	r := Report{Kind: TableReport, Title: "Triggers", Columns: []string{"Name", "State", "When", "Does"}}
	for _, t := range g.triggers() {
		fate := "waiting" + g.standing(t)
		if g.fateOf(t) != nil {
			fate = g.fateOf(t).String()
		}
		var does []string
		for _, l := range t.Do {
			does = append(does, l.Text)
		}
		if t.Ask != "" {
			does = append(does, "ask "+t.Ask+" ("+words.List("or", answersOf(t))+")")
		}
		r.Rows = append(r.Rows, []string{t.Name, fate, condition(t), strings.Join(does, "\n")})
	}
	if r.Rows == nil {
		r = Report{Kind: InfoReport, Text: "This scene has no triggers."}
	}
	g.Report(r)
}

// standing says how near a waiting trigger is, or why it cannot fire as things are.
func (g *Game) standing(t *content.Trigger) string {
	for _, name := range []string{t.Defeated, t.Out} {
		if name != "" && g.meant(name) == nil {
			return fmt.Sprintf("; no %s is here", name)
		}
	}
	if t.Value == "" {
		return ""
	}
	v, err := g.Value(t.Value)
	if err != nil {
		return "; " + err.Error()
	}
	return "; now " + state.Format(v, g.world)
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
