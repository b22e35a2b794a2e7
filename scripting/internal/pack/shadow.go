package pack

import (
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// A homebrew pack's field or setting shadows a bundled one of the same name, so
// that the bundled packs can grow without breaking it. Both stay in force. The
// homebrew one keeps the name, and the bundled one is called "pack:name".

// shadows reports whether f takes its name from other. A required field keeps
// its name, since every definition has to give it.
func (f *field) shadows(other *field) bool {
	return !f.pack().bundled && other.pack().bundled && !other.Required && words.Same(f.Name, other.Name)
}

// qualifiedName returns "pack:name".
func (f *field) qualifiedName() string { return f.Pack + ":" + content.Short(f.Name) }

// qualifyShadowed replaces each shadowed field with a copy under its qualified name.
func qualifyShadowed(fields []*field) []*field {
	for i, f := range fields {
		if slices.ContainsFunc(fields, func(other *field) bool { return other.shadows(f) }) {
			renamed := *f
			renamed.Field = new(*f.Field)
			renamed.Name, renamed.Label = f.qualifiedName(), f.Title()
			fields[i] = &renamed
		}
	}
	return fields
}

// qualifyKeys returns a definition's keys, renamed where the field that their
// writer meant is not the one that has the plain name.
func (m *mix) qualifyKeys(k *kind, written *node) *node {
	declared := k.declared()
	if !slices.ContainsFunc(declared, func(f *field) bool { return !f.pack().bundled }) {
		return written
	}
	qualified := &node{spot: written.spot, key: written.key, shape: isTable}
	for _, kid := range written.kids {
		meant := kid.pack().nearest(named(declared, kid.key))
		if len(meant) > 0 && kid.pack().sees(meant[0].pack()) && slices.ContainsFunc(m.fieldsOf(k), func(holder *field) bool {
			return words.Same(holder.Name, kid.key) && holder.pack().bundled != meant[0].pack().bundled && !holder.overrides(meant[0])
		}) {
			kid = kid.under(meant[0].qualifiedName())
		}
		qualified.add(kid)
	}
	return qualified
}

// named returns the fields that have a name, plain or qualified.
func named(fields []*field, name string) (found []*field) {
	isQualified := strings.Contains(name, ":")
	for _, f := range fields {
		if f.Name == name || isQualified && f.qualifiedName() == name {
			found = append(found, f)
		}
	}
	return found
}

// settingName returns the name that a setting has among the active packs.
func (m *mix) settingName(f *field) string {
	if slices.ContainsFunc(m.lib.settings[words.Fold(f.Name)], func(other *field) bool { return m.isActive(other.pack()) && other.shadows(f) }) {
		return f.qualifiedName()
	}
	return f.Name
}

// public returns fields as the engine takes them.
func (m *mix) public(fields []*field) state.Fields {
	var public state.Fields
	for _, f := range fields {
		public = append(public, m.scope(f.pack()).qualifySettings(f.Field))
	}
	return public
}

// qualifySettings returns f or, if it refers to a shadowed setting, a copy that
// uses the qualified name.
func (s scope) qualifySettings(f *state.Field) *state.Field {
	isShadowed := func(name string) bool { return s.qualified(name) != name }
	if !slices.ContainsFunc(f.Type.Settings(), isShadowed) && !isShadowed(f.Start) {
		return f
	}
	f = new(*f)
	f.Start, f.Type = s.qualified(f.Start), s.qualifyType(f.Type)
	return f
}

func (s scope) qualifyType(t state.Type) state.Type {
	qualify := func(word string) string {
		if name, ok := strings.CutPrefix(word, "rules."); ok {
			return "rules." + s.qualified(name)
		}
		return word
	}
	for _, bound := range []*state.Value{&t.Min, &t.Max} {
		if text, ok := (*bound).(state.Text); ok {
			*bound = state.Text(qualify(string(text)))
		}
	}
	for _, list := range []*[]string{&t.Keys, &t.Options} {
		*list = slices.Clone(*list)
		for i, word := range *list {
			(*list)[i] = qualify(word)
		}
	}
	if t.Of != nil {
		t.Of = new(s.qualifyType(*t.Of))
	}
	t.Fields = slices.Clone(t.Fields)
	for i, f := range t.Fields {
		t.Fields[i] = s.qualifySettings(f)
	}
	return t
}

// qualified returns the name in force for the setting that s calls name.
func (s scope) qualified(name string) string {
	if f := s.find(name); f != nil && s.settingName(f) != f.Name {
		return f.qualifiedName()
	}
	return name
}

// usesSetting reports whether p names a setting anywhere but in declaring it.
// If not, it surely meant to change the bundled setting of that name.
func (p *pack) usesSetting(name string) bool {
	mentions := 0
	for _, f := range slices.Concat(p.files, p.scripts()) {
		mentions += strings.Count(f.text, name)
	}
	return mentions > 1
}
