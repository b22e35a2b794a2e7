package term

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/words"
)

// AskGroup implements [shell.GroupAsker]. It shows the questions together, and takes
// a word for each in turn.
func (a asker) AskGroup(group []engine.Prompt) ([]string, error) {
	a.Print(group[0].Reports)
	show := func() { a.showQuestions(a.out.hint("Answer them in order, with spaces between."), group...) }
	show()
	whole := joined(group)
	for {
		typed, err := a.readAnswer(a.running, whole, show)
		if err != nil {
			return nil, err
		}
		answers, err := splitAnswers(group, typed)
		if err == nil {
			return answers, nil
		}
		a.errs.Error(err)
	}
}

// AskWithFiction implements [shell.GroupAsker]. The fiction follows " -- ", as it
// does on a command line.
func (a asker) AskWithFiction(q *engine.Prompt) (answer, fiction string, err error) {
	typed, err := a.askWithHint(a.running, q, "To say what it looks like, type -- and your own words. Enter alone goes on.")
	answer, fiction, _ = strings.Cut(" "+typed, " --")
	return q.Resolve(strings.TrimSpace(answer)), strings.TrimSpace(fiction), err
}

// joined returns a group of questions as the one that its prompt stands for.
func joined(group []engine.Prompt) *engine.Prompt {
	whole := &engine.Prompt{Many: true, Numeric: true} // a number may be meant for any of them
	var ids, suggestions, help []string
	for _, q := range group {
		ids, help = append(ids, q.ID), append(help, q.ID+": "+cmp.Or(q.Help, q.Text))
		suggestions, whole.Options = append(suggestions, cmp.Or(q.Suggestion, "…")), append(whole.Options, q.Options...)
	}
	whole.ID = strings.Join(ids, " ")
	whole.Help = strings.Join(help, "\n") + "\nAny that you leave out is asked next."
	if slices.ContainsFunc(group, func(q engine.Prompt) bool { return q.Suggestion != "" }) {
		whole.Suggestion = strings.Join(suggestions, " ")
	}
	return whole
}

// splitAnswers gives each question its word of a line, and the last any that remain.
// The questions after the last word take their suggestions only if the line is empty.
func splitAnswers(group []engine.Prompt, typed string) (answers []string, err error) {
	if typed == "" {
		n := slices.IndexFunc(group, func(q engine.Prompt) bool { return q.Suggestion == "" })
		if n < 0 {
			n = len(group)
		}
		return make([]string, max(n, 1)), nil
	}
	parts, _, err := line.Words(typed)
	for i := 0; i < len(group) && len(parts) > 0; i++ {
		n, q := 1, &group[i]
		for more := 2; more <= len(parts); more++ { // a name may have spaces
			if words.Match(strings.Join(parts[:more], " "), q.Options, func(o engine.Choice) string { return o.Name }) != nil {
				n = more
			}
		}
		if i == len(group)-1 {
			n = len(parts)
		}
		answers, parts = append(answers, q.Resolve(strings.Join(parts[:n], " "))), parts[n:]
	}
	if err == nil && answers == nil {
		err = errors.New("give the answers in order, with spaces between")
	}
	return answers, err
}
