package scene

import (
	"slices"

	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
)

// noteOwners notes which pack each field belongs to, and returns a function to call
// once other packs are in force. A homebrew field that shadows a bundled one takes
// its plain name, so where that name has changed hands, the old owner's value is
// put away under "pack:name" and the new owner's is brought out.
func noteOwners(m *model.Model) (keep func()) {
	w := m.World
	entities := slices.Concat([]*state.Entity{m.Scene(), w.Entity(state.RulesID)}, w.Cast())
	before := make([]state.Fields, len(entities))
	for i, e := range entities {
		before[i] = m.Fields(e)
	}
	return func() {
		for i, e := range entities {
			now := m.Fields(e)
			for _, old := range before[i] {
				name, f := old.Name, now.Get(old.Name)
				if f == nil || f.Pack == old.Pack || content.Shadowed(before[i], name) == nil && content.Shadowed(now, name) == nil {
					continue
				}
				w.Set(e, old.Pack+":"+name, e.Get(name))
				w.Set(e, name, e.Get(f.Pack+":"+name))
				w.Set(e, f.Pack+":"+name, nil)
			}
		}
	}
}
