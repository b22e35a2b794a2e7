package rules

import (
	"peril/engine/state"
)

// Slots returns the slots of e whose traits are loaded, in the order written. Most
// events and questions look through someone's slots, so the book keeps each list
// until a write outdates it, and the caller must not change it.
func (ts Traits) Slots(e *state.Entity) []Slot {
	r := ts.run
	b := r.Book
	if int(e.ID) < len(b.slots) && b.slots[e.ID] != nil {
		return b.slots[e.ID]
	}
	found := []Slot{}
	for field, p := range r.Model.Slots(e) {
		slot, _ := p.Value.(state.Map)
		if t := b.Traits.Get(state.TraitOf(p.Key, slot)); t != nil {
			found = append(found, Slot{e, field, p.Key, t})
		}
	}
	if r.Model.Written != nil && r.Model.World.Entity(e.ID) == e { // or no write would be heard of
		b.slots = append(b.slots, make([][]Slot, max(0, int(e.ID)+1-len(b.slots)))...)
		b.slots[e.ID] = found
	}
	return found
}

// forgetSlots drops e's list of slots, if a write to a field may have changed it.
func (b *Book) forgetSlots(e *state.Entity, field string) {
	if int(e.ID) >= len(b.slots) || b.slots[e.ID] == nil {
		return
	}
	if f := b.session.Model.Fields(e).Get(field); f == nil || f.Type.Base == state.TraitsType {
		b.slots[e.ID] = nil
	}
}
