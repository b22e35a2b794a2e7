package engine

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"peril/engine/content"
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

	// Rule marks a trait that nobody carries: it is in force for as long as
	// its pack is active, and hears every event.
	Rule bool

	id      string
	events  []*EventType // that it hooks
	offers  bool         // it makes some offer
	carried bool         // someone has had it since the rules started
}

// AddTrait declares a trait or a rule.
func (b *Rulebook) AddTrait(t *Trait) error {
	if t.id = t.ID(); !b.Traits.Add(t) {
		return fmt.Errorf("this pack already has a trait or rule %q; choose another name", t.Short)
	}
	return nil
}

// carry notes the traits in a value that has been written, if it is slots. Until
// someone carries a trait, no event needs to look for it.
func (b *Rulebook) carry(v state.Value) {
	slots, _ := v.(state.Map)
	for _, p := range slots {
		if slot, ok := p.Value.(state.Map); ok {
			b.carryTrait(state.TraitOf(p.Key, slot))
		}
	}
}

func (b *Rulebook) carryTrait(id string) {
	if t := b.Traits.Get(id); t != nil && !t.carried {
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
	return s.Trait.Name
}

// Memory returns the owner's field, and the path within it, at which the trait
// remembers things. A rule's memory lasts for the scene.
func (s Slot) Memory() (field string, path []string) {
	if s.Trait.Rule {
		return memoryField, []string{s.Trait.id}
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
func (g *Game) actAs(slot Slot, f func()) {
	g.tx.actor = actor{pack: slot.Trait.Pack, slot: slot}
	noticed := g.tx.noticed
	if f(); g.watch != nil && g.tx.noticed > noticed {
		g.watch.Fired[slot.Name()]++
	}
}

// Slots yields the slots of e whose traits are loaded, in the order written.
func (g *Game) Slots(e *state.Entity) iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		for field, p := range g.slotValues(e) {
			slot, _ := p.Value.(state.Map)
			if t := g.book.Traits.Get(state.TraitOf(p.Key, slot)); t != nil && !yield(Slot{e, field, p.Key, t}) {
				return
			}
		}
	}
}

// slotValues yields each slot of e with the name of its field.
func (g *Game) slotValues(e *state.Entity) iter.Seq2[string, state.Pair] {
	return func(yield func(string, state.Pair) bool) {
		for _, f := range g.Fields(e) {
			if f.Type.Base != state.TraitsType {
				continue
			}
			slots, _ := e.Get(f.Name).(state.Map)
			for _, p := range slots {
				if !yield(f.Name, p) {
					return
				}
			}
		}
	}
}

// Carried returns the id of each trait that the scene or its cast carries.
func (g *Game) Carried() []string {
	var ids []string
	for _, e := range append([]*state.Entity{g.Scene()}, g.world.Cast()...) {
		for _, p := range g.slotValues(e) {
			slot, _ := p.Value.(state.Map)
			ids = append(ids, state.TraitOf(p.Key, slot))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// fitSlots checks slots as a pack wrote them, and gives each trait its full id.
// A trait's name is read from the pack that origin gives.
func (g *Game) fitSlots(v state.Value, origin func(path ...string) content.Place) (state.Value, error) {
	written, _ := v.(state.Map)
	slots := state.Value(state.Map{})
	defer func(pack string) { g.tx.actor.pack = pack }(g.tx.actor.pack)
	for _, p := range written {
		var err error
		g.tx.actor.pack = origin(p.Key, state.SlotTrait).Pack
		t := state.Type{Base: state.TraitsType}
		if slots, err = t.Put(slots, []string{p.Key}, p.Value, g.scope()); err != nil {
			place := origin(p.Key)
			if m, ok := err.(*state.Misfit); ok {
				place = origin(m.Path...)
			}
			if place.File == "" {
				return nil, err
			}
			return nil, &content.Problem{Place: place, Msg: err.Error()}
		}
	}
	return slots, nil
}

// describeSlot returns the name and the text of a slot's trait.
func (g *Game) describeSlot(p state.Pair) (name, text string) {
	slot, _ := p.Value.(state.Map)
	name, text = words.Title(p.Key), "Its trait is missing from the packs."
	t := g.book.Traits.Get(state.TraitOf(p.Key, slot))
	if t != nil {
		name, text = t.Name, t.Text
	}
	if own := slot.Get(state.SlotName); own != nil {
		name = own.String()
	}
	if own := slot.Get(state.SlotText); own != nil {
		text = own.String()
	}
	if t != nil {
		for _, f := range t.Params {
			v := slot.Get(f.Name)
			if v == nil {
				v = f.Default
			}
			spelt := state.Format(v, g.world)
			if list, ok := v.(state.List); ok && len(list) > 0 {
				spelt = words.List("or", state.Texts(list))
			}
			text = strings.ReplaceAll(text, "{"+f.Name+"}", spelt)
		}
	}
	return name, text
}
