package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// maxListed is the widest range of numbers that a prompt lists.
const maxListed = 12

// candidates returns the answers, or items of one, that are worth checking.
func (a *Asking) candidates() (options []Option) {
	add := func(v state.Value) { options = append(options, Option{Value: v}) }
	switch leaf := a.Type.Leaf(); {
	case a.Options != nil:
		a.peek(func() { options = a.Options(a.details) })
	case a.Choices != nil:
		options = slices.Clone(a.Choices)
	case leaf.Base == state.BoolType:
		add(state.Bool(true))
		add(state.Bool(false))
	case leaf.Base == state.EntityType:
		for _, e := range a.run.Model.World.Cast() {
			if a.isOfKind(e) {
				add(e.ID)
			}
		}
	case leaf.Base == state.IntType:
		if least, most, ok := a.span(); ok {
			for n := least; n <= most; n++ {
				add(state.Int(n))
			}
		}
	default:
		for _, word := range state.Expand(leaf.Options, a.run.Scope(nil)) {
			add(state.Text(word))
		}
	}
	return append(options, a.offered()...)
}

// Legal returns the candidates that pass every check, labelled.
func (a *Asking) Legal() []Option {
	options := slices.DeleteFunc(a.candidates(), func(o Option) bool { return a.check(o.Value) != nil })
	for i, o := range options {
		if a.Label != nil && o.Label == "" {
			a.peek(func() { options[i].Label = a.Label(o.Value, a.details) })
		}
	}
	return options
}

// IsClosed reports whether the candidates are the only answers.
func (a *Asking) IsClosed() bool {
	switch a.Type.Leaf().Base {
	case state.BoolType, state.EntityType:
		return true
	case state.IntType:
		if _, _, ok := a.span(); ok {
			return true
		}
	}
	return !a.isOpen()
}

func (a *Asking) bound(fixed state.Value, f func(Details) int) (n int, ok bool) {
	if f == nil {
		return state.Bound(fixed, a.run.Scope(nil))
	}
	a.peek(func() { n = f(a.details) })
	return n, true
}

// span returns the range of a number, if it is narrow enough to list.
func (a *Asking) span() (least, most int, ok bool) {
	least, low := a.bound(a.Type.Leaf().Min, a.Min)
	most, high := a.bound(a.Type.Leaf().Max, a.Max)
	return least, most, low && high && most-least <= maxListed
}

func (a *Asking) isOfKind(e *state.Entity) bool {
	return a.Kinds == nil || slices.Contains(a.Kinds, e.Kind())
}

// isAvailable reports whether e's status lets it be an answer.
func (a *Asking) isAvailable(e *state.Entity) bool {
	return model.IsActive(e) || a.Fallen && e.Status() != model.Away
}

// namesActor reports whether a player is being asked who is to act.
func (a *Asking) namesActor() bool {
	r := a.run
	return !r.Input.Seat.IsGM() && r.call.outer == nil && a.Question == r.Commands.ActorQuestion(r.call.Command)
}

// read returns the legal answer that was typed.
func (a *Asking) read(typed string) (v state.Value, err error) {
	switch none := strings.EqualFold(typed, "none") || a.None != "" && strings.EqualFold(typed, a.None); {
	case none && a.takesNone():
		return nil, nil
	case none && a.Type.Base == state.ListType:
		return a.accept(state.List{})
	case a.Type.Base == state.ListType:
		v, err = state.ParseList(a.unwrapList(typed), a.readItem)
	default:
		v, err = a.readItem(typed)
	}
	if err != nil {
		return nil, err
	}
	return a.accept(v)
}

// unwrapList takes the quotes off a list of options that was typed as one word.
func (a *Asking) unwrapList(typed string) string {
	inner := line.Unquote(typed)
	if len(line.Split(typed, ',')) > 1 || !strings.Contains(inner, ",") {
		return typed
	}
	names := func(text string) bool {
		return words.Match(text, a.candidates(), func(o Option) string { return state.Format(o.Value, a.run.Model.World) }) != nil
	}
	if !names(inner) && slices.ContainsFunc(line.Split(inner, ','), names) {
		return inner
	}
	return typed
}

func (a *Asking) readItem(typed string) (state.Value, error) {
	leaf, text := a.Type.Leaf(), line.Unquote(typed)
	switch leaf.Base {
	case state.EntityType:
		e, err := a.run.Named(text, func(e *state.Entity) bool { return a.isOfKind(e) && a.isAvailable(e) }, a.isOfKind)
		if err != nil {
			return nil, err
		}
		return e.ID, nil
	case state.TextType:
		var known []string
		for _, o := range a.candidates() {
			known = append(known, o.Value.String())
		}
		if !a.isOpen() {
			v, err := state.Choose(text, known)
			if err != nil && a.isOffer(text) {
				return nil, fmt.Errorf("nothing in play allows %s now; the choices are %s", text, words.List("and", known))
			}
			if err != nil {
				return nil, notAChoice{err}
			}
			return v, nil
		}
		if i := slices.IndexFunc(known, func(word string) bool { return words.Same(word, text) }); i >= 0 {
			text = known[i]
		}
		return state.Text(text), nil
	}
	v, err := leaf.Parse(typed, a.run.Scope(nil))
	if err == nil && state.IsNone(v) && leaf.Base != state.DiceType {
		err = errors.New("it cannot be none")
	}
	return v, err
}

// accept returns v as the rules are to get it, if it is a legal answer.
func (a *Asking) accept(v state.Value) (state.Value, error) {
	v, err := a.Type.Fit(v, a.run.Scope(nil))
	if err != nil {
		return nil, err
	}
	items, isList := v.(state.List)
	if !isList {
		items = state.List{v}
	}
	listed := a.Choices
	limited := len(items) > 0 && !a.Open && (a.Options != nil || a.Choices != nil)
	if limited && (a.Options != nil || len(items) > 1 || !hasOption(listed, items[0])) {
		listed = a.candidates()
	}
	for i, item := range items {
		is := func(other state.Value) bool { return state.Equal(item, other) }
		if err := a.check(item); err != nil {
			return nil, err
		}
		if limited && !hasOption(listed, item) {
			return nil, notAChoice{fmt.Errorf("%s is not one of the choices; give %s", a.run.Model.Spell(item), a.spellOptions(a.Legal()))}
		}
		if i > 0 && !a.Repeats && a.IsClosed() && slices.ContainsFunc(items[:i], is) {
			return nil, fmt.Errorf("%s is named twice; once is the most", a.run.Model.Spell(item))
		}
	}
	return v, nil
}

func hasOption(options []Option, v state.Value) bool {
	return slices.ContainsFunc(options, func(o Option) bool { return state.Equal(o.Value, v) })
}

// check says what is wrong with one item, beyond its type and the options.
func (a *Asking) check(v state.Value) (err error) {
	switch v := v.(type) {
	case state.ID:
		e := a.run.Model.World.Entity(v)
		if !a.isOfKind(e) {
			return fmt.Errorf("%s is a %s, not a %s", e.Name(), content.Short(e.Kind()), a.kindNames())
		}
		if !a.isAvailable(e) {
			return fmt.Errorf("%s is %s; name a %s that is in play", e.Name(), e.Status(), a.kindNames())
		}
		if a.namesActor() && !a.run.Input.Seat.Plays(v) {
			return fmt.Errorf("%s is not yours to play; name your own character", e.Name())
		}
	case state.Int:
		if least, ok := a.bound(nil, a.Min); ok && int(v) < least {
			err = fmt.Errorf("%d is too low; the least is %d", v, least)
		} else if most, ok := a.bound(nil, a.Max); ok && int(v) > most {
			err = fmt.Errorf("%d is too high; the most is %d", v, most)
		}
	}
	var problem string
	if a.Form != nil {
		a.peek(func() { problem = a.Form(v) })
	}
	if a.Check != nil && problem == "" {
		a.peek(func() { problem = a.Check(v, a.details) })
	}
	if problem != "" { // the rules' reason is better than ours
		return errors.New(problem)
	}
	return err
}

func (a *Asking) kindNames() string {
	if a.Kinds == nil {
		return "character"
	}
	var names []string
	kinds := &a.run.Model.Content.Kinds
	for _, id := range a.Kinds {
		if name := content.Short(id); a.run.Model.Content.IsActive(kinds.Get(id).Pack) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return words.List("or", names)
}

func (a *Asking) spellOptions(options []Option) string {
	if len(options) == 0 {
		return "none"
	}
	spelt := make([]string, len(options))
	for i, o := range options {
		spelt[i] = a.run.Model.Spell(o.Value)
	}
	return words.List("or", spelt)
}

// errNoOptions says why nothing is a legal answer.
func (a *Asking) errNoOptions() error {
	var problem error
	for _, o := range a.candidates() {
		if id, ok := o.Value.(state.ID); !ok || a.isAvailable(a.run.Model.World.Entity(id)) && (!a.namesActor() || a.run.Input.Seat.Plays(id)) {
			problem = a.check(o.Value)
		}
	}
	switch {
	case problem != nil:
		return fmt.Errorf("there is nothing to choose: %w", problem)
	case a.Type.Leaf().Base == state.EntityType:
		return fmt.Errorf("no %s is in play; add one first", a.kindNames())
	}
	return errors.New("there is nothing to choose")
}
