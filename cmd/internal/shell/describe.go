package shell

import (
	"cmp"
	"strings"

	"peril/engine"
	"peril/engine/state"
	"peril/engine/words"
)

// describeAll explains the command of that name and those that start with it.
func (s *Shell) describeAll(all []*engine.Command, name string) (reports []engine.Report) {
	for _, exact := range []bool{true, false} {
		for _, c := range all {
			if exact && words.Same(c.Name, name) || !exact && strings.HasPrefix(c.Name, name+" ") {
				reports = append(reports, s.describe(c)...)
			}
		}
	}
	return reports
}

func (s *Shell) describe(c *engine.Command) []engine.Report {
	reports := []engine.Report{report(engine.HeadingReport, "%s", c.Syntax())}
	if c.Help != "" {
		reports = append(reports, report(engine.InfoReport, "%s", c.Help))
	}
	var ids []string // of neighbours that are explained alike
	for i, q := range c.Questions {
		text := s.describeQuestion(q)
		if ids = append(ids, q.Short); i+1 == len(c.Questions) || s.describeQuestion(c.Questions[i+1]) != text {
			reports, ids = append(reports, item(strings.Join(ids, ", "), text)), nil
		}
	}
	if c.Example != "" {
		reports = append(reports, item("Example", c.Example))
	}
	return reports
}

// describeQuestion gives a question's rule, its fixed answers and its suggestion.
func (s *Shell) describeQuestion(q *engine.Question) string {
	text := cmp.Or(q.Help, q.Prompt)
	var choices []string
	for _, o := range q.Choices {
		choices = append(choices, s.game.Spell(o.Value))
	}
	if choices != nil {
		text += " It takes " + words.List("or", choices) + "."
	}
	switch {
	case q.Suggest != nil:
		text += " [suggested as you play]"
	case q.Suggestion == state.Bool(false) && q.Type.Base != state.BoolType:
		text += " [none]"
	case q.Suggestion != nil:
		text += " [" + s.game.Spell(q.Suggestion) + "]"
	}
	return strings.TrimSpace(text)
}

func item(title, text string) engine.Report {
	r := report(engine.ItemReport, "%s: %s", title, text)
	r.Title, r.New = words.Clean(title), words.Clean(text)
	return r
}
