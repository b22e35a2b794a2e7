package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// maxPrompts is the most answers that people may give in one command. Each renews
// the rules' budget, so without a limit a loop that asks would never end.
const maxPrompts = 500

var errNoSuggestion = errors.New("there is no suggestion for this one; type an answer")

// put asks until take accepts the answer, and returns what that came to.
func (qs *Questions) put(p *engine.Prompt, take func(typed string) (spelt string, err error)) error {
	r := qs.run
	if len(qs.prompts) >= maxPrompts {
		return r.Halt(fmt.Errorf("one command may ask %d questions; look for a loop that never ends", maxPrompts))
	}
	p.Text, p.Help, p.GM = words.Clean(p.Text), words.Clean(p.Help), p.For.IsGM()
	p.Rolled, p.Given = r.Dice.Drawn, slices.Clip(qs.prompts)
	for {
		p.Reports, r.log.shown = r.log.reports[r.log.shown:], len(r.log.reports)
		typed, err := r.Input.Asker.Ask(p)
		if err != nil {
			return r.Halt(err)
		}
		r.Runtime.Begin(r) // the wait for an answer is not the rules' time
		spelt, err := take(strings.TrimSpace(words.Clean(typed)))
		if err == nil {
			qs.prompts = append(qs.prompts, p.Answer(spelt))
			return nil
		}
		p.Problem = words.Clean(err.Error())
	}
}

func (a *Asking) prompt(options []Option, suggestion state.Value, suggested bool) (v state.Value, err error) {
	m := a.run.Model
	a.run.call.guided = a.run.call.guided || !a.Confirm
	p := &engine.Prompt{ID: a.Short, Text: a.text(), Help: a.Help, For: a.Decider(), Group: a.Group, Open: !a.IsClosed(), Problem: words.Clean(a.problem)}
	p.Extra, p.Routine = a.extra, a.Routine && suggested
	p.Many, p.Numeric = a.Type.Base == state.ListType, a.Type.Leaf().Base == state.IntType
	if a.who != nil {
		p.Who = a.who.Name()
	}
	if suggested {
		p.Suggestion = m.Spell(suggestion)
	}
	for _, o := range options {
		p.Options = append(p.Options, engine.Choice{Answer: m.Spell(o.Value), Name: line.Unquote(m.Spell(o.Value)), Label: words.Clean(o.Label)})
	}
	err = a.run.Questions.put(p, func(typed string) (spelt string, err error) {
		switch {
		case typed == "" && suggested:
			v = suggestion
		case typed == "":
			err = errNoSuggestion
		default:
			v, err = a.readLoosely(typed)
		}
		return m.Spell(v), err
	})
	return v, err
}

// readLoosely reads an answer that has a line to itself, where spaces may lie
// within one item or between several.
func (a *Asking) readLoosely(typed string) (state.Value, error) {
	if a.Type.Base != state.ListType {
		return a.read(typed)
	}
	items, _, err := line.Words(typed)
	if err != nil {
		return nil, err
	}
	if a.IsClosed() || a.Type.Leaf().Base != state.TextType {
		if v, err := a.read(typed); err == nil {
			return v, nil
		}
	}
	return a.read(strings.Join(items, ","))
}

// Attended reports whether a person may be asked anything.
func (qs *Questions) Attended() bool { return qs.run.Input.Asker != nil && qs.run.locked == nil }

// Confirm asks a person whether to go on, where the host wants that, and calls the
// command off if not. It draws no luck, so it never changes the dice.
func (qs *Questions) Confirm(text string) error {
	q := CoreQuestion(engine.ConfirmQuestion, state.Type{Base: state.BoolType}, text, "No calls the command off, and nothing changes.")
	q.Confirm, q.GM = true, qs.run.Input.Seat.IsGM()
	a := Asking{run: qs.run, Question: q}
	if !qs.run.Input.Confirm || !qs.Attended() || !a.hasPerson() {
		return nil
	}
	v, err := a.prompt(a.Legal(), state.Bool(true), true)
	if v == state.Bool(false) {
		return qs.run.Halt(engine.ErrCalledOff)
	}
	return err
}

// Consent asks a character's player to agree to what another player's command would
// do with them. Nobody is asked about the GM's commands or their own, or in a script.
func (qs *Questions) Consent(who *state.Entity, text string) (agreed bool, err error) {
	q := CoreQuestion("consent", state.Type{Base: state.BoolType}, text, "Another player's move would spend something of yours.")
	a := Asking{run: qs.run, Question: q, who: who}
	if qs.run.Input.Seat.SpeaksFor(a.Decider()) || !qs.Attended() || !a.hasPerson() {
		return true, nil
	}
	v, err := a.prompt(a.Legal(), state.Bool(true), true)
	qs.Done()
	return v == state.Bool(true), err
}
