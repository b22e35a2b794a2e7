package pack

import (
	"slices"

	"peril/engine/words"
)

// clashes reports what two packs that are active together both declare or both
// change. If they are one pack, it reports what that changes twice.
func clashes(r *report, first, second *pack) {
	cure := "use only one of the two packs, or list one in the needs of the other"
	if first == second {
		cure = "keep one"
	} else {
		for _, b := range slices.Concat(second.fields, second.settings) {
			for _, a := range slices.Concat(first.fields, first.settings) {
				if a.kind == b.kind && words.Same(a.Name, b.Name) && !a.shadows(b) && !b.shadows(a) {
					r.add(b.node.spot, "%q is also declared at %s; rename one, or use only one of the two packs", b.Name, a.node.place())
				}
			}
		}
	}
	for i, b := range second.rules {
		for j, a := range first.rules {
			if (first != second || j < i) && slices.ContainsFunc(a.settings, func(f *field) bool { return slices.Contains(b.settings, f) }) {
				overlap(a.node, b.node, "rules."+b.node.key, func(a, b *node, path string) {
					r.add(b.spot, "%s is also changed at %s; %s", path, a.place(), cure)
				})
			}
		}
	}
	earlier := map[*entry][]*patch{}
	for _, a := range first.patches {
		earlier[a.target] = append(earlier[a.target], a)
	}
	delete(earlier, nil)
	for _, b := range second.patches {
		for _, a := range earlier[b.target] {
			if a == b {
				break
			}
			overlap(a.node, b.node, b.target.Short, func(a, b *node, path string) {
				r.add(b.spot, "%s is also patched at %s; %s", path, a.place(), cure)
			})
		}
	}
}

// overlap finds each value that both a and b give.
func overlap(a, b *node, path string, found func(a, b *node, path string)) {
	if !a.is(isTable) || !b.is(isTable) {
		found(a, b, path)
		return
	}
	given := make(map[string]*node, len(a.kids))
	for _, kid := range a.kids {
		given[identity(kid.key)] = kid
	}
	for _, kid := range b.kids {
		if twin := given[identity(kid.key)]; twin != nil {
			overlap(twin, kid, path+"."+kid.key, found)
		}
	}
}
