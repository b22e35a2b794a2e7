package engine

import (
	"slices"

	"peril/engine/content"
	"peril/engine/state"
)

// Party returns those who go on from scene to scene, in the order they joined.
func (g *Game) Party() []*state.Entity {
	return slices.DeleteFunc(slices.Clone(g.world.Cast()), func(e *state.Entity) bool { return !g.inParty(e) })
}

// inParty reports whether the players play e, and not just as a guest in this scene.
func (g *Game) inParty(e *state.Entity) bool {
	guests, _ := g.Scene().Get(guestsField).(state.List)
	return g.sideOf(e) == Players && !slices.Contains(guests, state.Value(e.ID))
}

// bringParty seats the active packs' own parties at an empty table. They come
// as from an earlier scene, so it is called before this one starts.
func (g *Game) bringParty() error {
	var lines []content.Line
	for _, p := range g.content.Active {
		lines = append(lines, p.Party...)
	}
	if len(g.Party()) > 0 {
		return nil
	}
	return g.runLines(lines)
}

// gatherParty brings the party to the size wanted, if one is; otherwise it only
// sees that there is a party, if one is needed.
func (g *Game) gatherParty(scene *content.Scene, want state.Value, needed bool) error {
	if len(g.Party()) == 0 {
		if err := g.runLines(scene.Party); err != nil {
			return err
		}
	}
	party := g.Party()
	size, sized := want.(state.Int)
	switch {
	case sized && int(size) > len(party):
		return g.emitCore(musterEvent, state.Map{{Key: "count", Value: size - state.Int(len(party))}}, nil)
	case sized:
		for _, e := range party[size:] {
			if err := g.Remove(e); err != nil {
				return err
			}
		}
	case len(party) == 0 && needed:
		return g.emitCore(musterEvent, nil, nil)
	}
	return nil
}
