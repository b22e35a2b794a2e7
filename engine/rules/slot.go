package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// Traits finds, checks and describes the traits that entities carry.
type Traits struct{ run *Run }

// Find returns the trait that a name means to the running pack, among those
// that a carrier may have. With no carrier, any will do.
func (ts Traits) Find(name string, carrier *state.Entity) (*Trait, error) {
	r := ts.run
	t, err := r.Runtime.Trait(name, r.actor.pack)
	if carrier == nil || err == nil && t.Fits(carrier) || errors.As(err, new(*content.Missing)) {
		return t, err
	}
	var fitting content.Index[*Trait]
	for _, other := range r.Book.Traits.All() {
		if !other.Rule && words.Same(other.Short, name) && other.Fits(carrier) {
			fitting.Add(other)
		}
	}
	if fitting.All() != nil {
		return fitting.Find("trait", name, r.Model.Content.From(r.actor.pack))
	}
	if err != nil {
		return nil, err
	}
	return nil, &WrongCarrier{t, carrier}
}

// WrongCarrier is the error for a trait on someone who cannot carry it.
type WrongCarrier struct {
	Trait   *Trait
	Carrier *state.Entity
}

func (w *WrongCarrier) Error() string {
	var kinds []string
	for _, id := range w.Trait.Kinds {
		if !slices.Contains(kinds, content.Short(id)) {
			kinds = append(kinds, content.Short(id))
		}
	}
	return fmt.Sprintf("a %s cannot carry %s, which is for a %s; choose another trait",
		cmp.Or(content.Short(w.Carrier.Kind()), SceneCarrier), w.Trait.Name, words.List("or", kinds))
}

// OfSlot returns the trait that takes a slot, as it was written.
func (ts Traits) OfSlot(carrier *state.Entity, key string, slot state.Map) (*Trait, error) {
	t, err := ts.Find(state.TraitOf(key, slot), carrier)
	if slot.Get(state.SlotTrait) == nil && (errors.As(err, new(*content.Missing)) || errors.As(err, new(*WrongCarrier))) {
		if fallback := ts.fallback(carrier, slot); fallback != nil {
			return fallback, nil
		}
	}
	return t, err
}

// withTrait returns a slot as it was written, with the full id of its trait.
func (ts Traits) withTrait(carrier *state.Entity, key string, written state.Value) (state.Value, error) {
	slot := state.SlotOf(written)
	if slot == nil {
		return written, nil
	}
	t, err := ts.OfSlot(carrier, key, slot)
	if err != nil {
		return nil, &state.Misfit{Path: []string{key}, Err: err}
	}
	return slot.With(state.SlotTrait, state.Text(t.id)), nil
}

// fallback returns the trait that takes a slot which names none, or nil. Of
// several, it is the one that knows the most of the slot's keys.
func (ts Traits) fallback(carrier *state.Entity, slot state.Map) (best *Trait) {
	most := -1
	for _, t := range ts.run.Book.Traits.All() {
		if !t.Fits(carrier) || !slices.ContainsFunc(t.Fallback, func(key string) bool { return slot.Get(key) != nil }) {
			continue
		}
		known := 0
		for _, p := range slot {
			if t.Params.Get(p.Key) != nil {
				known++
			}
		}
		if known > most || known == most && len(t.Params) < len(best.Params) {
			best, most = t, known
		}
	}
	return best
}

// withFallbackSlot returns slots with the one that a path such as sfx.KEY.text is
// about to make, if only a fallback trait could take it. That gives the path a type.
func (ts Traits) withFallbackSlot(carrier *state.Entity, slots state.Value, key, param string) state.Value {
	written, _ := slots.(state.Map)
	if words.Match(key, written, func(p state.Pair) string { return p.Key }) != nil {
		return slots
	}
	t, err := ts.OfSlot(carrier, key, state.Map{{Key: param, Value: state.Bool(true)}})
	if err != nil || t.Fallback == nil {
		return slots
	}
	return written.With(key, state.Map{{Key: state.SlotTrait, Value: state.Text(t.id)}})
}

// asNewSlot turns a write to one key of a slot that is not there yet into a write
// of the whole slot, since that key may decide its trait.
func asNewSlot(old state.Value, path []string, v state.Value) ([]string, state.Value) {
	if len(path) != 2 || v == nil || state.At(old, path[0]) != nil {
		return path, v
	}
	return path[:1], state.Map{{Key: path[1], Value: v}}
}

// withTraits is withTrait for what is written at path within a field of slots.
// A slot that stays as it was is left alone, even if its trait has gone.
func (ts Traits) withTraits(carrier *state.Entity, old state.Value, path []string, v state.Value) (_ state.Value, err error) {
	slots, isMap := v.(state.Map)
	switch {
	case len(path) == 1:
		return ts.withTrait(carrier, path[0], v)
	case len(path) > 1 || !isMap:
		return v, nil
	}
	slots = slices.Clone(slots)
	for i, p := range slots {
		if !state.Equal(state.At(old, p.Key), p.Value) {
			if slots[i].Value, err = ts.withTrait(carrier, p.Key, p.Value); err != nil {
				return nil, err
			}
		}
	}
	return slots, nil
}

// An Origin says where each part of a field of slots was written.
type Origin func(path ...string) content.Place

// place returns err at the place where a slot, or the part that err is about, was
// written.
func (origin Origin) place(key string, err error) error {
	at := origin(key)
	if misfit, ok := err.(*state.Misfit); ok {
		at = origin(misfit.Path...)
	}
	if at.File == "" {
		return err
	}
	return &content.Problem{Place: at, Msg: err.Error()}
}

// FitSlots checks slots as a pack wrote them, and gives each trait its full id.
// A trait's name is read from the pack that origin gives.
func (ts Traits) FitSlots(carrier *state.Entity, v state.Value, origin Origin) (state.Value, error) {
	r := ts.run
	written, _ := v.(state.Map)
	slots, t := state.Value(state.Map{}), state.Type{Base: state.TraitsType}
	defer func(pack string) { r.actor.pack = pack }(r.actor.pack)
	for _, p := range written {
		r.actor.pack = origin(p.Key, state.SlotTrait).Pack
		slot, err := ts.withTrait(carrier, p.Key, p.Value)
		if err == nil {
			slots, err = t.Put(slots, []string{p.Key}, slot, r.Scope(carrier))
		}
		if err != nil {
			return nil, origin.place(p.Key, err)
		}
	}
	return slots, nil
}

// CheckSlot returns what a slot's own trait finds wrong with it.
func (ts Traits) CheckSlot(s Slot) error {
	var problem string
	if s.Trait.Check != nil {
		ts.run.Peek(0, func() { problem = s.Trait.Check(s) })
	}
	if problem == "" {
		return nil
	}
	return fmt.Errorf("%s.%s: %s", s.Field, s.Key, problem)
}

// Describe returns the name and the text of a slot of e's, as it is stored.
func (ts Traits) Describe(e *state.Entity, field string, p state.Pair) (name, text string) {
	values, _ := p.Value.(state.Map)
	name, text = words.Title(p.Key), "Its trait is missing from the packs."
	t := ts.run.Book.Traits.Get(state.TraitOf(p.Key, values))
	if t != nil && (t.Fallback == nil || words.Same(p.Key, t.Short)) {
		name = t.Name
	}
	switch own, slot := values.Get(state.SlotText), (Slot{e, field, p.Key, t}); {
	case own != nil:
		text = own.String()
	case t != nil && t.Word != nil && slot.Values() != nil:
		ts.run.Peek(0, func() { text = t.Word(slot) })
	case t != nil:
		text = t.Text
	}
	if own := values.Get(state.SlotName); own != nil {
		name = own.String()
	}
	if t != nil {
		text = fillIn(text, t.Params, func(f *state.Field) string { return ts.word(valueOr(values.Get(f.Name), f.Default)) })
	}
	return name, text
}

// Summary returns what a trait does, for someone who has yet to give it parameters.
func (ts Traits) Summary(t *Trait) string {
	return fillIn(t.Text, t.Params, func(f *state.Field) string {
		if state.IsNone(f.Default) {
			return "what you give as " + f.Name
		}
		return ts.word(f.Default)
	})
}

func fillIn(text string, params state.Fields, word func(*state.Field) string) string {
	for _, f := range params {
		if placeholder := "{" + f.Name + "}"; strings.Contains(text, placeholder) {
			text = strings.ReplaceAll(text, placeholder, word(f))
		}
	}
	return text
}

func (ts Traits) word(v state.Value) string {
	if list, ok := v.(state.List); ok && len(list) > 0 {
		return words.List("or", state.Texts(list))
	}
	return ts.run.Model.Format(v)
}

func valueOr(v, otherwise state.Value) state.Value {
	if v == nil {
		return otherwise
	}
	return v
}
