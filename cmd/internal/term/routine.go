package term

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/words"
)

// AskRoutine implements [shell.GroupAsker]. It shows the first question in full, and
// lists the others with their suggestions. Enter takes every suggestion; an answer is
// for the first alone; and to pick another takes the suggestions before that one.
func (a asker) AskRoutine(group []engine.Prompt) ([]string, error) {
	const mostRows = 10 // for the later questions
	for len(group) > 2 && len(a.out.later(group)) > mostRows {
		group = group[:len(group)-1]
	}
	whole := withLater(group)
	typed, err := a.showAndRead(a.running, whole, func() { a.showQuestions(a.out.later(group), group[0]) })
	if typed == "" {
		return make([]string, len(group)), err
	}
	return routeAnswer(group, typed), err
}

// withLater returns the first of some routine questions, with what picks each of the
// others among its options, for help and completion.
func withLater(group []engine.Prompt) *engine.Prompt {
	whole := group[0]
	whole.Options, whole.Help = slices.Clone(whole.Options), whole.ID+": "+cmp.Or(whole.Help, whole.Text)
	for i, q := range group[1:] {
		whole.Options = append(whole.Options, engine.Choice{Answer: q.ID, Name: q.ID})
		if q.ID != group[i].ID {
			whole.Help += "\n" + q.ID + ": " + cmp.Or(q.Help, q.Text)
		}
	}
	whole.Help += "\nAn answer is for the first question alone. Pick a later one to go to it, taking the suggestions on the way."
	return &whole
}

// numberOf returns the number that picks a later question, counting on from the
// options of the first. There is none if a number could be an answer to that.
func numberOf(group []engine.Prompt, i int) string {
	if first := group[0]; !first.Numeric && len(first.Options) > 0 {
		return fmt.Sprint(len(first.Options) + i)
	}
	return ""
}

// later lists the routine questions after the first.
func (p *Printer) later(group []engine.Prompt) []string {
	var rows [][]string
	for i := 1; i < len(group); i++ {
		name := group[i].ID
		if number := numberOf(group, i); number != "" {
			name = number + ") " + name
		}
		rows = append(rows, []string{name, inBrief(&group[i])})
	}
	return append(p.hint("Enter also takes the suggestions for these. To decide one yourself, pick it."), p.table(engine.Report{Rows: rows})...)
}

// inBrief returns whose decision a question is, its words and its suggestion.
// It does not repeat a name, or a suggested list, that the words give.
func inBrief(q *engine.Prompt) string {
	text, whose := oneLine(q.Text), *q
	if strings.Contains(text, q.Who) {
		whose.Who = ""
	}
	if name := decider(&whose); name != "" {
		text = "[" + oneLine(name) + "] " + text
	}
	if q.ID == engine.MenuQuestion {
		text += " (" + strings.Join(answersTo(q), ", ") + ")"
	}
	isUnsaid := func(item string) bool {
		return !strings.Contains(strings.ToLower(text), strings.ToLower(line.Unquote(item)))
	}
	if items := line.Split(q.Suggestion, ','); len(items) < 2 || slices.ContainsFunc(items, isUnsaid) {
		text += " [" + oneLine(line.Unquote(q.Suggestion)) + "]"
	}
	return text
}

// routeAnswer turns a line into answers to the first few of some routine questions.
func routeAnswer(group []engine.Prompt, typed string) []string {
	items, _, err := line.Words(strings.ReplaceAll(typed, ",", " "))
	if err != nil || isOption(&group[0], typed) {
		return []string{group[0].Resolve(typed)}
	}
	var own []string
	earliest := len(group)
	for _, item := range items {
		i := 1
		for i < len(group) && item != numberOf(group, i) && !words.Same(item, group[i].ID) {
			i++
		}
		if earliest = min(earliest, i); i == len(group) {
			own = append(own, item)
		}
	}
	switch {
	case earliest < len(group) && own == nil:
		return make([]string, earliest)
	case earliest < len(group): // the later ones are asked next anyway
		typed = strings.Join(own, " ")
	case len(items) > 0 && !group[0].Open && !isOption(&group[0], items[0]): // it may be from a later menu
		isOnMenu := func(q engine.Prompt) bool { return q.ID == engine.MenuQuestion && isOption(&q, items[0]) }
		if i := slices.IndexFunc(group, isOnMenu); i > 0 {
			return append(make([]string, i), typed)
		}
	}
	return []string{group[0].Resolve(typed)}
}

func isOption(q *engine.Prompt, typed string) bool {
	return slices.ContainsFunc(q.Options, func(o engine.Choice) bool { return words.Same(o.Name, typed) })
}
