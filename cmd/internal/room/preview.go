package room

import (
	"context"
	"slices"
	"strings"

	"peril/engine"
)

const (
	mostGuesses = 12 // how many answers to the first question of a group are tried
	mostRoutine = 5  // how many routine questions share a prompt
)

// Preview returns the question that has a ticket, and those of its group that would
// follow it, so that they can be shown as one. If the first chooses whom the others
// are put to, they have all the options that anyone would get, and name nobody.
// The last menu before the dice forms a group with the offer of the fiction, and a
// routine question with the routine ones that its suggestion would lead to.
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
	switch {
	case d.question.Group != "":
		return a.previewGroup(ctx)
	case d.question.Routine:
		return a.previewRoutine(ctx)
	}
	return nil
}

func (a *attempt) previewGroup(ctx context.Context) []engine.Prompt {
	first, group := a.question, a.previewAfter(ctx, "")
	guesses := first.Options[:min(len(first.Options), mostGuesses)]
	for i := 1; len(group) == 1 && i < len(guesses) && first.Suggestion == "" && !first.Many && !first.Open; i++ {
		group = a.previewAfter(ctx, guesses[i].Answer) // the rest may be asked only after some answers
	}
	if len(group) < 2 || group[1].Who == group[0].Who {
		return group
	}
	for _, guess := range guesses {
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

// previewRoutine returns the routine questions that would come if each took its
// suggestion. It stops at the next dice, and at a player who has a seat of their own.
func (a *attempt) previewRoutine(ctx context.Context) (seen []engine.Prompt) {
	isRoll := func(r engine.Report) bool { return r.Kind == engine.RollReport } // entered faces are not counted in Rolled
	a.lookAhead(ctx, askFunc(func(p *engine.Prompt) (string, error) {
		if len(p.Given) < len(a.answers) {
			return repeater(a.answers).Ask(p)
		}
		rolled := p.Rolled != a.question.Rolled || seen != nil && slices.ContainsFunc(p.Reports, isRoll)
		if !p.Routine || p.Problem != "" || rolled || a.room.seats.isSeated(p.For) || len(seen) == mostRoutine {
			return "", errPaused
		}
		seen = append(seen, *p)
		return "", nil
	}), nil)
	return seen
}

type askFunc func(*engine.Prompt) (string, error)

// Ask implements [engine.Asker].
func (f askFunc) Ask(p *engine.Prompt) (string, error) { return f(p) }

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
