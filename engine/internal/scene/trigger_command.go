package scene

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

// Trigger is the trigger command.
func Trigger(r *rules.Run, l line.Line) error {
	verb := strings.ToLower(l.Arg(0))
	if verb == "" || verb == "list" {
		r.Call().Looked = true
		if _, err := r.Arguments(l, 0, 1); err != nil {
			return err
		}
		return r.AsPack(r.Model.Scene().Text(model.PackField), func() error {
			listTriggers(r)
			return nil
		})
	}
	if verb != "fire" && verb != "skip" {
		return r.ErrUsage()
	}
	var names []string
	for _, t := range triggers(r.Model) {
		names = append(names, t.Name)
	}
	if names == nil {
		return errors.New("this scene has no triggers")
	}
	q := rules.CoreQuestion("trigger", state.Type{Base: state.TextType, Options: names}, "Which trigger?", "trigger list says what each does.")
	l.Args = l.Args[1:]
	if err := r.Questions.Read(l, []*rules.Question{q}); err != nil {
		return err
	}
	name, err := r.Questions.Ask(q, nil, false)
	if err != nil {
		return err
	}
	t := triggers(r.Model)[slices.Index(names, name.String())]
	switch fate := fateOf(r.Model, t); {
	case verb == "fire" && (r.Typed() || fate != state.Text(skipped)): // no script overrules the GM
		return fire(r, t)
	case fate == nil || t.Every != "" && fate == state.Text(fired):
		setFate(r, t, state.Text(skipped))
		if r.Typed() {
			r.Reportf(engine.NoteReport, "Trigger %s will not fire.", t.Name)
		}
	case r.Typed():
		return fmt.Errorf("trigger %s was %s already; undo takes that back", t.Name, fate)
	}
	return nil
}

func listTriggers(r *rules.Run) {
	list := engine.Report{Kind: engine.TableReport, Secret: true, Title: "Triggers", Columns: []string{"Name", "State", "When", "Does"}}
	for _, t := range triggers(r.Model) {
		fate := "waiting" + standing(r, t)
		if fateOf(r.Model, t) != nil {
			fate = fateOf(r.Model, t).String()
		}
		var does []string
		for _, l := range t.Do {
			does = append(does, l.Text)
		}
		if t.Ask != "" {
			does = append(does, "ask "+t.Ask+" ("+words.List("or", answersOf(t))+")")
		}
		list.Rows = append(list.Rows, []string{t.Name, fate, Condition(t), strings.Join(does, "\n")})
	}
	if list.Rows == nil {
		list = engine.Report{Kind: engine.InfoReport, Secret: true, Text: "This scene has no triggers."}
	}
	r.Report(list)
}

// standing says how near a waiting trigger is, or why it cannot fire as things are.
func standing(r *rules.Run, t *content.Trigger) string {
	for _, name := range []string{t.Defeated, t.Out} {
		if name != "" && r.Model.Meant(name) == nil {
			return fmt.Sprintf("; no %s is here", name)
		}
	}
	if t.Value == "" {
		return ""
	}
	target, err := locate(r, t)
	if err != nil {
		return "; " + err.Error()
	}
	return "; now " + r.Model.Format(target.Value)
}

// Condition says in words what a trigger waits for.
func Condition(t *content.Trigger) string {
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
	when(parts == nil && t.Every == content.EveryRound, "it has begun")
	when(parts == nil, "the GM fires it")
	if t.Every != "" {
		return "every " + t.Every + " that " + words.List("and", parts)
	}
	return words.List("and", parts)
}
