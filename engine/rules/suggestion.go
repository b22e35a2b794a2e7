package rules

import (
	"cmp"
	"fmt"
	"slices"

	"peril/engine/state"
)

// Suggested returns the suggested answer if there is a legal one, and else what
// is wrong with it.
func (a *Asking) Suggested() (v state.Value, ok bool, problem error) {
	switch v = a.suggestedOffer(); {
	case v != nil:
	case a.Suggest != nil:
		a.peek(func() { v = a.Suggest(a.details) })
	case a.accepted != nil:
		return a.accepted, true, nil
	case a.Suggestion != nil:
		if v, problem = a.Accept(a.Suggestion); a.isSuggestionFixed() {
			a.accepted = v
		}
		return v, problem == nil, problem
	}
	if v == nil {
		return nil, false, nil
	}
	v, problem = a.Accept(v)
	return v, problem == nil, problem
}

// isSuggestionFixed reports whether q's Suggestion, if it is legal once, always is.
func (q *Question) isSuggestionFixed() bool {
	leaf := q.Type.Leaf()
	return q.Check == nil && (q.Options == nil || q.Open) && leaf.Options == nil && leaf.Base == state.TextType
}

// Accept is accept for an answer from the rules, where false is none.
func (a *Asking) Accept(v state.Value) (state.Value, error) {
	switch isList := a.Type.Base == state.ListType; {
	case v == state.Bool(false) && !a.IsFlag(), isList && a.takesNone() && state.IsNone(v):
		return nil, nil
	case isList && state.IsNone(v):
		return a.Type.Empty(), nil
	}
	return a.accept(v)
}

// onlyAnswer returns the one legal answer, if there is no choice to make.
func (a *Asking) onlyAnswer(options []Option) (state.Value, bool) {
	switch {
	case !a.IsClosed():
		return nil, false
	case a.takesNone():
		return nil, len(options) == 0
	case len(options) != 1:
		return nil, false
	case a.Type.Base == state.ListType:
		return state.List{options[0].Value}, true
	}
	return options[0].Value, true
}

func (a *Asking) errUnanswered(options []Option, problem error) error {
	if problem != nil {
		return &BadAnswer{ID: a.Short, Err: problem, Always: a.isFixed()}
	}
	if len(options) == 0 && a.IsClosed() {
		return &BadAnswer{ID: a.Short, Err: a.errNoOptions()}
	}
	hint := "a value"
	if len(options) > 0 {
		hint = a.spellOptions(options)
	}
	id := a.Short
	if a.who != nil && !slices.Contains(a.run.call.questions, a.Question) {
		id = a.run.Model.Spell(a.who.ID) + "." + id
	}
	return fmt.Errorf("%q needs an answer; add %s= with %s", a.text(), id, hint)
}

func (a *Asking) text() (text string) {
	if a.Word != nil {
		a.peek(func() { text = a.Word(a.details) })
	}
	return cmp.Or(text, a.Prompt, a.Short+"?")
}
