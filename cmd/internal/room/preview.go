package room

import (
	"context"
	"slices"
	"strings"

	"peril/engine"
)

// mostGuesses is how many answers to the first question of a group are tried.
const mostGuesses = 12

// Preview returns the question that has a ticket, and those of its group that would
// follow it, so that they can be shown as one. If the first chooses whom the others
// are put to, they have all the options that anyone would get, and name nobody.
// The last menu before the dice forms a group with the offer of the fiction.
func (r *Room) Preview(ctx context.Context, ticket int) []engine.Prompt {
	defer r.lock()()
	d, err := r.drafts.find(ticket)
	if err != nil {
		return nil
	}
	a := &attempt{draft: d, room: r}
	if a.leadsToFiction(ctx) {
		return []engine.Prompt{d.question.Prompt, d.fictionPrompt()}
	}
	if d.question.Group == "" {
		return nil
	}
	group := a.previewAfter(ctx, "")
	if len(group) < 2 || group[1].Who == group[0].Who {
		return group
	}
	for _, guess := range group[0].Options[:min(len(group[0].Options), mostGuesses)] {
		for i, other := range a.previewAfter(ctx, guess.Answer) {
			if 0 < i && i < len(group) && other.ID == group[i].ID {
				widen(&group[i], other)
			}
		}
	}
	return group
}

// widen makes q stand for another asking of the same question too.
func widen(q *engine.Prompt, other engine.Prompt) {
	if q.Who, q.GM = "", false; q.Suggestion != other.Suggestion {
		q.Suggestion = ""
	}
	for _, o := range other.Options {
		i := slices.IndexFunc(q.Options, func(known engine.Choice) bool { return known.Answer == o.Answer })
		if i < 0 {
			q.Options = append(q.Options, engine.Choice{Answer: o.Answer, Name: o.Name})
		} else if q.Options[i].Label != o.Label {
			q.Options[i].Label = ""
		}
	}
}

// previewAfter returns the questions of a group, given an answer to the first or "".
func (a *attempt) previewAfter(ctx context.Context, guess string) []engine.Prompt {
	ahead := &previewer{first: a.question, answers: a.answers, guess: guess}
	a.lookAhead(ctx, ahead, nil)
	return ahead.seen
}

// leadsToFiction reports whether the draft waits on a menu that, left empty, would be
// followed at once by the offer of the fiction.
func (a *attempt) leadsToFiction(ctx context.Context) (leads bool) {
	if a.question.ID != engine.MenuQuestion || a.question.Rolled > 0 || !a.wantsFiction() {
		return false
	}
	a.lookAhead(ctx, repeater(append(slices.Clip(a.answers), answer{})), func() error {
		leads = true
		return errPaused
	})
	return leads
}

// lookAhead runs a draft with other answers, and stops short of any new dice.
func (a *attempt) lookAhead(ctx context.Context, asker engine.Asker, review func() error) {
	in := a.input()
	in.Asker, in.Review = asker, review
	in.Commit = func(*engine.Step) error { return errPaused }
	in.BeforeDice = func() error {
		if a.draft == a.room.drafts.floor {
			return nil
		}
		return errPaused
	}
	_, _ = a.room.game.Run(ctx, in)
}

// A repeater gives its answers, and stops at the question after them.
type repeater []answer

// Ask implements [engine.Asker].
func (answers repeater) Ask(prompt *engine.Prompt) (string, error) {
	if n := len(prompt.Given); n < len(answers) && prompt.Problem == "" {
		return answers[n].Value, nil
	}
	return "", errPaused
}

// A previewer repeats a draft's answers, and then guesses its way through a group.
type previewer struct {
	first   *Question
	answers repeater
	guess   string // for the first question, if not its first option
	seen    []engine.Prompt
}

// Ask implements [engine.Asker].
func (p *previewer) Ask(prompt *engine.Prompt) (string, error) {
	if len(prompt.Given) < len(p.answers) {
		return p.answers.Ask(prompt)
	}
	choosesWho := p.first.Who == "" && prompt.Who != "" // and so also whose decision this is
	if prompt.Group != p.first.Group || prompt.GM != p.first.GM && !choosesWho || prompt.Rolled != p.first.Rolled || prompt.Problem != "" {
		return "", errPaused
	}
	p.seen = append(p.seen, *prompt)
	switch {
	case prompt.Many || prompt.Open: // it takes the rest of the line
		return "", errPaused
	case len(p.seen) == 1 && p.guess != "":
		return p.guess, nil
	case prompt.Suggestion == "" && len(prompt.Options) > 0:
		return prompt.Options[0].Answer, nil
	}
	return "", nil
}

// FormOf reports whether a choice is another form of one of the options, as
// "Stealth:2d6" is of "Stealth". It returns the index of that option, or -1.
func FormOf(options []engine.Choice, c engine.Choice) (base int, form string) {
	colon := strings.LastIndex(c.Name, ":")
	if colon < 0 {
		return -1, ""
	}
	return slices.IndexFunc(options, func(o engine.Choice) bool { return o.Name == c.Name[:colon] && !strings.Contains(o.Name, ":") }), c.Name[colon+1:]
}
