package scene

import (
	"slices"

	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
)

// present returns the members of the party who are not away.
func present(m *model.Model) []*state.Entity {
	return slices.DeleteFunc(m.Party(), func(e *state.Entity) bool { return e.Status() == model.Away })
}

// bringParty seats the active packs' own parties at an empty table. They come
// as from an earlier scene, so it is called before this one starts.
func bringParty(r *rules.Run) error {
	if len(r.Model.Party()) > 0 {
		return nil
	}
	var lines []content.Line
	for _, p := range r.Model.Content.Active {
		lines = append(lines, p.Party...)
	}
	return RunLines(r, lines)
}

// sizeParty brings the party to the size wanted, if one is; otherwise it only sees
// that there is a party, if one is needed.
func sizeParty(r *rules.Run, want state.Value, needed bool) (err error) {
	party := present(r.Model)
	size, sized := want.(state.Int)
	switch {
	case sized && int(size) > len(party):
		_, err = r.Events.Core(rules.MusterEvent, state.Map{{Key: "count", Value: size - state.Int(len(party))}}, nil)
	case sized:
		for _, e := range party[size:] {
			if err := r.Cast.Remove(e); err != nil {
				return err
			}
		}
	case len(r.Model.Party()) == 0 && needed:
		_, err = r.Events.Core(rules.MusterEvent, nil, nil)
	}
	return err
}
