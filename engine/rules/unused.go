package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"peril/engine"
	"peril/engine/state"
)

// A BadAnswer is the reason why a question could not be answered.
type BadAnswer struct {
	ID  string
	Err error

	// Always reports that the answer would be as bad at any other moment.
	Always bool
}

func (b *BadAnswer) Error() string { return b.ID + ": " + b.Err.Error() }
func (b *BadAnswer) Unwrap() error { return b.Err }

// notAChoice is the error for a word that is none of a question's options.
type notAChoice struct{ error }

// refusal returns the error for an answer on the line that q cannot take.
func (a *Given) refusal(q *Question, err error) error {
	_, unknown := errors.AsType[*state.Unknown](err)
	if a.plain && a.spaced && (unknown || errors.As(err, new(notAChoice))) {
		err = fmt.Errorf("%w (a name with spaces takes quotes)", err)
	}
	return &engine.Refusal{Err: &BadAnswer{ID: a.ID, Err: err, Always: q == nil || q.isFixed()}}
}

// Unused returns the answers on the running line that no question has taken, but
// for those which are legal whether or not their question comes up.
func (qs *Questions) Unused() (unused []*Given) {
	for _, a := range qs.run.call.given {
		if a.Used == 0 && a.value == nil && !slices.ContainsFunc(qs.Known(), func(q *Question) bool { return q.Short == a.ID && q.Chance }) {
			unused = append(unused, a)
		}
	}
	return unused
}

// CheckUnused refuses an answer that no question has taken, if no question of its
// id could take it, or if the question gives a reason. A pick from a menu was
// offered, and so is no mistake: there the reason is only a warning.
func (qs *Questions) CheckUnused() error {
	for _, p := range qs.run.call.picks {
		if why := qs.whyUnused(p.question); why != "" && !p.question.Chance {
			text := fmt.Sprintf("%s was picked, but did nothing: %s", p.question.Short, why)
			qs.run.Report(engine.Report{Kind: engine.WarningReport, Text: text, Secret: p.isGMs})
		}
	}
	for _, a := range qs.run.call.given {
		var err error
		switch {
		case a.value != nil && a.Used == 0:
			err = qs.run.Book.CheckQuestion(a.ID)
		case len(a.typed) > max(a.Used, 1):
			err = fmt.Errorf("%s is answered %d times, more often than it comes up; give it once", a.ID, len(a.typed))
		case a.Used == 0:
			err = qs.checkUnused(a)
		}
		if err = qs.run.Forgive(err); err != nil {
			return err
		}
	}
	return nil
}

func (qs *Questions) checkUnused(a *Given) error {
	var first error
	var asked *Question
	for _, q := range qs.Known() {
		if q.Short != a.ID {
			continue
		}
		_, err := (&Asking{run: qs.run, Question: q.Bare()}).read(a.typed[0])
		if err == nil {
			why := qs.whyUnused(q)
			if why == "" {
				return nil
			}
			err, asked = errors.New(why), q
		}
		first = cmp.Or(first, err)
	}
	return a.refusal(asked, cmp.Or(first, errors.New("no question has that id")))
}

// whyUnused returns the reason that q gives for never having come up, if any.
func (qs *Questions) whyUnused(q *Question) (why string) {
	if q.Unused != nil {
		qs.run.Peek(0, func() { why = q.Unused() })
	}
	return why
}

// Forgive turns a mistake on a player's line into a warning, once Peril has rolled
// for them. Refusing it then would show them the next roll, or give them another.
func (r *Run) Forgive(err error) error {
	if err == nil || r.Input.Seat.IsGM() || r.Dice.Drawn == 0 {
		return err
	}
	r.Reportf(engine.WarningReport, "The dice stand, though part of the line could not be used: %v", err)
	return nil
}
