package rules

import (
	"fmt"
	"slices"

	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// A Trait is a piece of the rules that an entity can carry in a slot.
type Trait struct {
	content.Ref
	Name   string
	Text   string // what it does; "{param}" stands for a parameter's value
	Params state.Fields
	Place  content.Place

	// Kinds are the full ids of the kinds that may carry it, with SceneCarrier for
	// the scene; or for a rule, those that it hears of. Nil lets any.
	Kinds []string

	// Fallback has it take a slot whose key names no trait, if the slot has any
	// of these keys.
	Fallback []string

	Word  func(Slot) string           // in place of Text, for one slot; may be nil
	Check func(Slot) (problem string) // of a slot that has been written; may be nil

	// Rule marks a trait that nobody carries: it is in force for as long as
	// its pack is active, and hears every event.
	Rule bool

	id      string
	events  []*EventType // that it hooks
	offers  bool         // it makes some offer
	carried bool         // someone has had it since the rules started
}

// SceneCarrier stands for the scene among a trait's Kinds.
const SceneCarrier = "scene"

// Fits reports whether e may carry the trait.
func (t *Trait) Fits(e *state.Entity) bool {
	return t.Kinds == nil || slices.Contains(t.Kinds, e.Kind()) || e.ID == state.SceneID && slices.Contains(t.Kinds, SceneCarrier)
}

// AddTrait declares a trait or a rule.
func (b *Book) AddTrait(t *Trait) error {
	if t.id = t.ID(); !b.Traits.Add(t) {
		return fmt.Errorf("this pack already has a trait or rule %q; choose another name", t.Short)
	}
	b.slots = nil // some slot may have been waiting for it
	return nil
}

// carry notes the traits in a value that has been written, if it is slots. Until
// someone carries a trait, no event needs to look for it.
func (b *Book) carry(v state.Value) {
	slots, _ := v.(state.Map)
	for _, p := range slots {
		if slot, ok := p.Value.(state.Map); ok {
			b.carryTrait(state.TraitOf(p.Key, slot))
		}
	}
}

func (b *Book) carryTrait(id string) {
	if t := b.Traits.Get(id); t == nil {
		b.lacking = b.lacking || id != content.Short(id) // a slot holds its trait's full id
	} else if !t.carried {
		t.carried, b.offering = true, b.offering || t.offers
		for _, event := range t.events {
			event.carried = true
		}
	}
}

// A Slot is one entity's copy of a trait.
type Slot struct {
	Owner      *state.Entity
	Field, Key string // where the owner keeps it; empty for a rule
	Trait      *Trait
}

// Values returns the slot's parameters, name and memory, or nil once it is empty.
func (s Slot) Values() state.Map {
	slots, _ := s.Owner.Get(s.Field).(state.Map)
	values, _ := slots.Get(s.Key).(state.Map)
	return values
}

// Param returns a parameter's value.
func (s Slot) Param(f *state.Field) state.Value {
	if v := s.Values().Get(f.Name); v != nil {
		return v
	}
	return f.Default
}

// Name returns what the owner calls the trait.
func (s Slot) Name() string {
	if name, ok := s.Values().Get(state.SlotName).(state.Text); ok {
		return string(name)
	}
	if s.Trait.Fallback != nil && !words.Same(s.Key, s.Trait.Short) {
		return words.Title(s.Key)
	}
	return s.Trait.Name
}

// Memory returns the owner's field, and the path within it, at which the trait
// remembers things. A rule's memory lasts for the scene.
func (s Slot) Memory() (field string, path []string) {
	if s.Trait.Rule {
		return model.MemoryField, []string{s.Trait.id}
	}
	return s.Field, []string{s.Key, state.SlotMemory}
}

func (s Slot) String() string {
	if s.Trait.Rule || s.Owner.ID == state.SceneID {
		return s.Trait.id
	}
	return fmt.Sprintf("%s of %s, %s", s.Name(), s.Owner.Name(), s.Trait.id)
}

// actAs runs f as the doing of a slot's trait, and leaves that the actor.
func (ts Traits) actAs(slot Slot, f func()) {
	r := ts.run
	r.actor = actor{pack: slot.Trait.Pack, slot: slot}
	before := r.acts
	f()
	if r.Tally != nil && r.acts > before {
		r.Tally.Traits[slot.Name()]++
	}
}

// ActAs runs f as the doing of a slot's trait, which counts as having acted.
func (ts Traits) ActAs(slot Slot, f func()) {
	r := ts.run
	defer func(outer actor) { r.actor = outer }(r.actor)
	ts.actAs(slot, func() {
		r.Notice()
		f()
	})
}

// TallyCarried notes some entities' traits, so that a simulation can name those
// that never act. It leaves out any that have no hook or offer to act by.
func (ts Traits) TallyCarried(owners ...*state.Entity) {
	r := ts.run
	if r.Tally == nil || r.Tally.Carried == nil {
		return
	}
	for _, e := range owners {
		for _, slot := range ts.Slots(e) {
			if slot.Trait.events != nil || slot.Trait.offers {
				r.Tally.Carried[slot.Name()] = true
			}
		}
	}
}
