package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// PartyRole is the role of every kind that players play.
const PartyRole = "party"

// Kind returns e's kind, or nil if it has none or the packs no longer know it.
func (m *Model) Kind(e *state.Entity) *content.Kind { return m.Content.Kinds.Get(e.Kind()) }

// From returns where short names are sought from a pack. For what the user
// types, pack is empty, and the search starts with the packs that they asked for.
func (m *Model) From(pack string) content.View {
	view := m.Content.From(cmp.Or(pack, m.Scene().Text(PackField)))
	if pack == "" {
		return append(content.View{m.Content.Asked()}, view...)
	}
	return view
}

// FindKind returns the active pack's kind that a name means to a pack. A plural
// will do.
func (m *Model) FindKind(name, pack string) (*content.Kind, error) {
	c, view := m.Content, m.From(pack)
	kind, err := c.Kinds.Find("kind", name, view)
	for _, ending := range []string{"s", "es"} {
		if singular, ok := strings.CutSuffix(name, ending); ok && err != nil {
			if found, _ := c.Kinds.Find("kind", singular, view); found != nil {
				kind, err = found, nil
			}
		}
	}
	if err == nil && !c.IsActive(kind.Pack) {
		// A pack may serve several games that each have this kind.
		if kind, err = c.Kinds.Find("kind", name, c.From("")); err != nil || !c.IsActive(kind.Pack) {
			return nil, fmt.Errorf("this game has no kind %q%s", name, words.Hint(name, m.KindNames()))
		}
	}
	return kind, err
}

// KindsOf returns the full ids of the kinds that a name covers: a kind with all
// that extend it, or all that have a role.
func (m *Model) KindsOf(name, pack string) (ids []string, err error) {
	meant := name
	kind, err := m.FindKind(name, pack)
	if err == nil {
		meant = kind.ID()
	}
	for _, k := range m.Content.Kinds.All() {
		if k.Is(meant) || slices.Contains(k.Roles, name) || name == PartyRole && k.Party {
			ids = append(ids, k.ID())
		}
	}
	if ids == nil && name != PartyRole {
		return nil, err
	}
	return ids, nil
}

// KindNames returns the short names of the active packs' kinds.
func (m *Model) KindNames() (names []string) {
	for _, kind := range m.Content.Kinds.All() {
		if m.Content.IsActive(kind.Pack) {
			names = append(names, kind.Short)
		}
	}
	return names
}

// Count returns how many are in play of the kinds with these full ids.
func (m *Model) Count(kinds []string) (n int) {
	for _, e := range m.World.Cast() {
		if IsActive(e) && slices.Contains(kinds, e.Kind()) {
			n++
		}
	}
	return n
}
