package pack

import (
	"cmp"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// keys returns what any entry of the class takes. A definition takes its kind's
// fields too.
func (c class) keys() []string {
	switch c {
	case tables:
		return []string{"name", "extends", "dice", "deck", "columns", "rows"}
	case scenes:
		return []string{"name", "about", "extends", "game", "intro", "notes", "starter",
			"rules", content.TraitsField, "party", "setup", "goal", "next", "when"}
	}
	return []string{"name", "about", "extends"}
}

func isDefinitionKey(key string) bool { return slices.Contains(definitions.keys(), key) }

// meanings returns the fields of k that n's key may mean: the one in force or,
// failing that, those that the nearest other packs add.
func (m *mix) meanings(k *kind, n *node) []*field {
	fields := m.fieldsOf(k)
	if i := slices.IndexFunc(fields, func(f *field) bool { return f.Name == n.key }); i >= 0 {
		return fields[i : i+1]
	}
	return n.pack().nearest(named(k.declared(), n.key))
}

// firstFit returns the first of fields that n fits, or nil.
func (m *mix) firstFit(n *node, fields []*field) *field {
	for _, f := range fields {
		if fits(n, &f.Type, m.scope(f.pack())) {
			return f
		}
	}
	return nil
}

// layDefinition lays the keys of a definition on those that it inherits, and
// each field on its default.
func (m *mix) layDefinition(s subject, k *kind, base, over *node) *node {
	over = m.qualifyKeys(k, over)
	if slices.ContainsFunc(over.kids, func(kid *node) bool { return !isDefinitionKey(kid.key) && len(m.meanings(k, kid)) == 0 }) {
		known := definitions.keys()
		for _, f := range union(m.fieldsOf(k), k.declared()) {
			known = append(known, f.Name)
		}
		over = s.record(over, "field", known...)
	}
	return s.layTable(base, over, func(old, kid *node) *node {
		if isDefinitionKey(kid.key) {
			return s.lay(nil, kid, nil)
		}
		meant := m.meanings(k, kid)
		f := meant[0]
		if len(meant) > 1 {
			f = cmp.Or(m.firstFit(kid, meant), f)
		}
		return s.lay(cmp.Or(old, f.initial), kid, &f.Type)
	})
}

// checkDefinition checks the fields that e has, or only those that patch gives.
func (m *mix) checkDefinition(s subject, e *entry, patch *node) {
	merged := m.merge(e)
	s.label(merged.get("name"))
	s.text(merged.get("about"))
	for _, n := range merged.parts() {
		if isDefinitionKey(n.key) || patch != nil && patch.like(content.Short(n.key)) == nil {
			continue
		}
		if meant := m.meanings(e.kind, n); m.firstFit(n, meant) == nil {
			s.fit(n, n.key, &meant[0].Type, m.scope(meant[0].pack()))
		}
	}
	for _, f := range m.fieldsOf(e.kind) {
		if !f.Required || patch != nil && patch.like(f.Name) == nil {
			continue
		}
		if v, _ := m.fieldValue(f, merged); state.IsNone(v) && !e.mayHave(f.Name) {
			s.fault(cmp.Or(patch, e.node), " needs a %s (%s); add a line %s = …", f.Name, &f.Type, f.Name)
		}
	}
}

// mayHave reports whether a fault that is already known may be why e lacks key.
func (e *entry) mayHave(key string) bool {
	for ; e != nil; e = e.parent {
		unknown := slices.DeleteFunc(e.node.keys(), func(written string) bool {
			return slices.Contains(e.class.keys(), written) ||
				e.kind != nil && slices.ContainsFunc(e.kind.declared(), func(f *field) bool { return f.Name == written })
		})
		misspelt := words.Nearest(key, unknown) != ""
		orphan := e.parent == nil && e.node.anyCase("extends") != nil
		if misspelt || orphan || e.node.pack().mayHide(key) {
			return true
		}
	}
	return false
}

// fieldValue returns what a merged definition has in f, and where that is from.
// A value that the rules in force do not allow stays as written, to fail if the
// definition is added.
func (m *mix) fieldValue(f *field, merged *node) (state.Value, *node) {
	if n := merged.get(f.Name); n != nil {
		if v := (subject{}).fit(n, "", &f.Type, m.scope(f.pack())); v != nil {
			return v, n
		}
	}
	return f.Default, f.initial
}

// definition returns e with the fields that are in force.
func (m *mix) definition(e *entry) *content.Definition {
	merged, fields := m.merge(e), m.fieldsOf(e.kind)
	var s subject
	d := &content.Definition{
		Ref: e.Ref, Kind: e.kind.ID(), Place: e.node.place(),
		Name:    cmp.Or(s.label(merged.get("name")), words.Title(e.Short)),
		About:   strings.TrimSpace(s.text(merged.get("about"))),
		Fields:  make(state.Map, 0, len(fields)),
		Origins: map[string]content.Place{},
	}
	for _, f := range fields {
		if v, n := m.fieldValue(f, merged); v != nil {
			d.Fields = append(d.Fields, state.Pair{Key: f.Name, Value: v})
			trace(d.Origins, f.Name, v, n)
		}
	}
	return d
}

// trace notes where v, which is what became of n, and each part of it came from.
func trace(origins map[string]content.Place, path string, v state.Value, n *node) {
	if n == nil {
		return
	}
	origins[path] = n.place()
	parts, _ := v.(state.Map)
	for _, part := range parts {
		trace(origins, path+"."+part.Key, part.Value, n.like(part.Key))
	}
}
