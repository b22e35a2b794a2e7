package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine/content"
	"peril/engine/words"
)

func outcomes() []string { return []string{content.Won, content.Lost, content.Over} }

func (s subject) triggers(when *node) []*content.Trigger {
	var triggers []*content.Trigger
	taken := map[string]*content.Trigger{}
	for i, n := range items(when) {
		s := s.part(fmt.Sprintf("trigger %d", i+1))
		t := s.trigger(n)
		t.Name = cmp.Or(t.Name, strconv.Itoa(i+1))
		if twin := taken[words.Fold(t.Name)]; twin != nil {
			s.fault(n, " is called %q, like the one at %s; rename one", t.Name, twin.Place)
		}
		taken[words.Fold(t.Name)] = t
		triggers = append(triggers, t)
	}
	return triggers
}

func (s subject) trigger(written *node) *content.Trigger {
	n := s.record(written, "key", "name", "round", "defeated", "out", "outcome",
		"value", "at_least", "at_most", "is", "every", "do", "ask", "answers")
	t := &content.Trigger{
		Name: s.label(n.get("name")), Place: n.place(),
		Round: s.count(n.get("round")), Defeated: s.label(n.get("defeated")), Out: s.label(n.get("out")),
		Outcome: s.label(n.get("outcome")), Value: s.label(n.get("value")),
		AtLeast: s.number(n.get("at_least")), AtMost: s.number(n.get("at_most")), Is: s.word(n.get("is")),
		Every: s.label(n.get("every")),
		Do:    s.lines(n.get("do")), Ask: strings.TrimSpace(s.text(n.get("ask"))),
	}
	for _, answer := range s.table(n.get("answers")) {
		if slices.ContainsFunc(t.Answers, func(b content.Branch) bool { return words.Same(b.Answer, answer.key) }) || words.Fold(answer.key) == "" {
			s.fault(answer, ": the answer %q cannot be told from the others; reword it", answer.key)
		}
		t.Answers = append(t.Answers, content.Branch{Answer: answer.key, Do: s.lines(answer)})
	}
	if t.Outcome != "" && !slices.Contains(outcomes(), t.Outcome) {
		s.fault(n.get("outcome"), ": there is no outcome %q%s", t.Outcome, words.Hint(t.Outcome, outcomes()))
	}
	if t.Every != "" && t.Every != content.EveryRound && t.Every != content.EveryTime {
		s.fault(n.get("every"), `: every cannot be %q; write "round" to fire once a round, or "time" to fire each time that its conditions come true`, t.Every)
	}
	if written.is(isTable) && len(n.kids) == len(written.kids) && !n.file.damaged {
		s.checkTrigger(t, n)
	}
	return t
}

// checkTrigger reports keys that make no sense without, or with, one another.
func (s subject) checkTrigger(t *content.Trigger, n *node) {
	switch test := cmp.Or(n.get("at_least"), n.get("at_most"), n.get("is")); {
	case test != nil && n.get("value") == nil:
		s.fault(test, `: %s has nothing to compare; add a path, as in value = "scene.round"`, test.key)
	case test == nil && n.get("value") != nil:
		s.fault(n.get("value"), ": value is compared with nothing; add at_least, at_most or is")
	case t.AtLeast != nil && t.AtMost != nil && *t.AtLeast > *t.AtMost:
		s.fault(test, " can never fire, since at_least is above at_most; swap them")
	}
	switch ask, answers := n.get("ask"), n.get("answers"); {
	case ask != nil && (answers == nil || answers.is(isTable) && len(t.Answers) == 0):
		s.fault(ask, `: its question has no answers; add some, as in answers = { yes = ["say …"], no = [] }`)
	case ask == nil && answers != nil:
		s.fault(answers, `: its answers have no question; add ask = "…"`)
	case ask == nil && n.get("do") == nil:
		s.fault(n, ` does nothing; give it lines, as in do = ["say …"], or a question to ask`)
	}
}
