package pack

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// declareFields takes in [fields.KIND].
func (l *Library) declareFields(section *node, r *report) {
	p := section.pack()
	s := subject{report: r, what: "[fields]"}
	reserved := []string{"id", state.KindField, state.NameField, state.StatusField, state.FromField, "about", "extends"}
	var k *kind
	switch section.key {
	case "scene":
		k, reserved = &l.scene, []string{"id", "name", "game", "round", "outcome", "pack", "guests", "story", "next", "goal", "triggers", content.TraitsField, "memory", "changed_rules"}
	case "last":
		k, reserved = &l.last, nil
	default:
		if k = l.findKind(section, r, []string{"scene", "last"}); k == nil {
			return
		}
	}
	for _, n := range s.table(section) {
		s.what = fmt.Sprintf("field %q of %s", n.key, section.key)
		f := s.newField(n)
		if f != nil {
			f.kind = k
		}
		switch {
		case f == nil:
		case slices.Contains(reserved, strings.ReplaceAll(words.Fold(f.Name), " ", "_")):
			s.fault(n, " has a name that Peril uses itself; choose another")
		case k != &l.last && words.Same(f.Name, content.TraitsField) && (k.pack != p || f.Name != content.TraitsField || f.Type.Base != state.TraitsType):
			s.fault(n, `: every kind has it; only the kind's own pack may give it a default, with type = "traits"`)
		case s.isNew(f, k.fields, "give it another name"):
			k.fields, p.fields = append(k.fields, f), append(p.fields, f)
		}
	}
}

// declareSettings takes in [settings].
func (l *Library) declareSettings(section *node, r *report) {
	p := section.pack()
	s := subject{report: r, what: "the pack"}
	for _, n := range s.table(section) {
		s.what = fmt.Sprintf("setting %q", n.key)
		name := words.Fold(n.key)
		if f := s.newField(n); f != nil && s.isNew(f, l.settings[name], "to change it, use [rules]") {
			l.settings[name], p.settings = append(l.settings[name], f), append(p.settings, f)
		}
	}
}

// newField reads a declaration. It returns nil for one that is at fault.
func (s subject) newField(n *node) *field {
	spec := n
	if n.is(isTable) {
		spec = &node{spot: n.spot, shape: isTable}
		for _, kid := range n.kids {
			if lower := strings.ToLower(kid.key); lower != kid.key {
				kid = kid.under(s.unknown(kid, "key", []string{lower}))
			}
			spec.add(kid)
		}
	}
	declared, err := state.NewField(n.key, spec.value())
	if err != nil {
		s.misfit(n, "", err)
	}
	if err != nil || !s.id(n, n.key) {
		n.pack().lose(n.key)
		return nil
	}
	declared.Pack = n.pack().Name
	if spec.is(isTable) {
		spec = spec.get("default")
	}
	return &field{Field: declared, node: n, initial: s.lay(nil, spec.under(n.key), &declared.Type)}
}

// isNew reports whether f is none of the others that are active whenever it is.
func (s subject) isNew(f *field, others []*field, cure string) bool {
	for _, other := range others {
		always := f.pack().follows(other.pack()) || other.kind != nil && other.kind.pack == other.pack()
		if f.shadows(other) && (f.kind != nil || f.pack().usesSetting(f.Name)) {
			continue
		}
		if always && words.Same(other.Name, f.Name) {
			s.fault(f.node, " is already declared at %s; %s", other.node.place(), cure)
			return false
		}
	}
	return true
}

// checkField checks the settings that f refers to, and fits its default.
func (m *mix) checkField(f *field) {
	s := m.about(fmt.Sprintf("setting %q", f.Name), nil)
	if f.kind != nil {
		s.what = fmt.Sprintf("field %q", f.Name)
	}
	names := f.Type.Settings()
	if f.Start != "" {
		names = append(names, f.Start)
	}
	for _, name := range names {
		found := m.lib.findSettings(s, f.node, name)
		if found == nil {
			return
		}
		if found[0].Name != name {
			s.fault(f.node, ": the setting %q is spelt %q", name, found[0].Name)
		}
	}
	in := m.scope(f.pack())
	s.checkType(f.node, &f.Type, in)
	if f.Default, _ = f.Type.Fit(nil, in); f.initial != nil {
		f.Default = s.fit(f.initial, "default", &f.Type, in)
	}
}

// checkType checks that the settings in t are of some use to it, and fits the
// defaults of its records.
func (s subject) checkType(n *node, t *state.Type, in state.Scope) {
	keys, t := t.Keys, t.Leaf()
	for _, bound := range []state.Value{t.Min, t.Max} {
		if _, ok := state.Bound(bound, in); bound != nil && !ok {
			s.fault(n, ": %s cannot be a min or a max; name a setting that holds a whole number", bound)
		}
	}
	least, hasMin := state.Bound(t.Min, in)
	if most, hasMax := state.Bound(t.Max, in); hasMin && hasMax && least > most {
		s.fault(n, ": its min, %d, is above its max, %d; swap them", least, most)
	}
	for _, name := range (&state.Type{Keys: keys, Options: t.Options}).Settings() {
		switch in.Setting(name).(type) {
		case state.List, state.Map:
		default:
			s.fault(n, ": rules.%s cannot give options or keys; name a setting that holds a list or a table", name)
		}
	}
	for _, f := range t.Fields {
		spec := n.closest([]string{"fields", f.Name})
		s.checkType(spec, &f.Type, in)
		if v, err := f.Type.Fit(f.Default, in); err != nil {
			s.misfit(spec, "fields."+f.Name+".default", err)
		} else {
			f.Default = v
		}
	}
}
