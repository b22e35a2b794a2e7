package pack

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// A kind is a sort of entity. The scene and the last roll have one too, for
// the fields that packs add to them.
type kind struct {
	content.Ref
	pack   *pack
	node   *node
	parent *kind // that it extends, or nil

	help   string
	party  *bool    // nil if it is left to the parent
	roles  []role   // from every pack
	fields []*field // from every pack, less those that it inherits
}

// A role is a word that a pack gives to a kind.
type role struct {
	name string
	pack *pack
}

// lineage returns k and then each kind that it extends, nearest first.
func (k *kind) lineage() (kinds []*kind) {
	for ; k != nil; k = k.parent {
		kinds = append(kinds, k)
	}
	return kinds
}

// declared returns the fields that any pack, active or not, gives to k or to a
// kind that it extends.
func (k *kind) declared() []*field {
	if k.parent == nil {
		return k.fields
	}
	return slices.Concat(k.fields, k.parent.declared())
}

// declareKinds comes before all else, since kinds give their names to sections.
func (l *Library) declareKinds(p *pack, r *report) {
	reserved := slices.Concat(manifestKeys(), sectionKeys(), []string{"last", "count", "pack", "save"})
	for _, root := range p.roots {
		for _, n := range (subject{report: r, what: "the pack"}).table(root.anyCase("kind")) {
			s := subject{report: r, what: fmt.Sprintf("kind %q", n.key)}
			body := s.record(n, "key", "help", "party", "extends", "roles")
			k := &kind{Ref: content.Ref{Pack: p.Name, Short: n.key}, pack: p, node: n, help: s.text(body.get("help")), roles: s.roles(body.get("roles"))}
			if party := body.get("party"); party != nil {
				k.party = new(s.flag(party))
			}
			switch {
			case strings.Contains(n.key, ":"):
				s.fault(n, ": to give a role to another pack's kind, write [patch.kind.%q]", n.key)
			case !s.id(n, n.key):
			case slices.Contains(reserved, words.Fold(n.key)):
				s.fault(n, ": that word has a meaning of its own in packs or commands; choose another name")
			case !l.kinds.Add(k):
				twin, _ := l.kinds.Find("kind", k.ID(), nil)
				s.fault(n, " is already declared at %s; remove one", twin.node.place())
			default:
				p.kinds = append(p.kinds, k)
			}
		}
	}
}

func (s subject) roles(n *node) (roles []role) {
	for _, item := range items(n) {
		if name := s.label(item); s.id(item, name) {
			roles = append(roles, role{name, item.pack()})
		}
	}
	return roles
}

// linkKinds finds the kind that each of p's kinds extends.
func (l *Library) linkKinds(p *pack, r *report) {
	for _, k := range p.kinds {
		n := k.node.anyCase("extends")
		if n == nil {
			continue
		}
		s := subject{report: r, what: fmt.Sprintf("kind %q", k.Short)}
		name := s.label(n)
		switch parent, err := l.kinds.Find("kind", name, p.parentView(k.Short, name)); {
		case err != nil:
			s.missing(n, name, err)
		case slices.Contains(parent.lineage(), k):
			s.fault(n, " extends itself; remove this extends, or name another kind")
		case s.reach(n, parent.pack, fmt.Sprintf("kind %q", parent.Short)):
			k.parent = parent
		}
		p.blind = p.blind || k.parent == nil // its definitions will seem to have unknown fields
	}
}

// patchKinds takes in [patch.kind.NAME], which gives roles to another pack's kind.
func (l *Library) patchKinds(section *node, r *report) {
	for _, n := range (subject{report: r, what: "[patch]"}).table(section) {
		s := subject{report: r, what: fmt.Sprintf("the patch of kind %q", n.key)}
		if k := l.findKind(n, r, nil); k != nil {
			k.roles = append(k.roles, s.roles(s.record(n, "key", "roles").get("roles"))...)
		}
	}
}

// kind returns k with what it inherits, and what the active packs add to it.
func (m *mix) kind(k *kind) *content.Kind {
	built := &content.Kind{Ref: k.Ref, Fields: m.public(m.fieldsOf(k))}
	for _, ancestor := range slices.Backward(k.lineage()) {
		if ancestor.help != "" {
			built.Help = ancestor.help
		}
		if ancestor.party != nil {
			built.Party = *ancestor.party
		}
		for _, role := range ancestor.roles {
			if role.pack == ancestor.pack || m.isActive(role.pack) {
				built.Roles = union(built.Roles, []string{role.name})
			}
		}
	}
	for _, ancestor := range k.parent.lineage() {
		built.Parents = append(built.Parents, ancestor.ID())
	}
	return built
}

// fieldsOf returns the fields of k that are in force: those that it inherits,
// then its own pack's, then the other active packs'.
func (m *mix) fieldsOf(k *kind) []*field {
	fields, known := m.fields[k]
	if !known {
		fields = qualifyShadowed(m.inherit(k))
		m.fields[k] = fields
	}
	return fields
}

// inherit is fieldsOf, before any field has been renamed.
func (m *mix) inherit(k *kind) (fields []*field) {
	packs := m.active
	if k.pack != nil {
		packs = union([]*pack{k.pack}, packs)
	}
	if k.parent != nil {
		fields = m.inherit(k.parent)
	}
	for _, p := range packs {
		for _, f := range k.fields {
			if f.pack() != p {
				continue
			}
			if i := slices.IndexFunc(fields, f.overrides); i >= 0 {
				fields[i] = f
			} else {
				fields = append(fields, f)
			}
		}
		if p == k.pack && !slices.ContainsFunc(fields, func(f *field) bool { return f.Name == content.TraitsField }) {
			traits := &state.Field{Name: content.TraitsField, Pack: p.Name, Type: state.Type{Base: state.TraitsType}, Default: state.Map{}}
			fields = append(fields, &field{Field: traits, kind: k, node: k.node})
		}
	}
	return fields
}

// overrides reports whether f takes the place of a field that its kind inherits.
// Between a bundled pack and another, only a homebrew kind's own pack can mean
// that; any other pair merely share a name.
func (f *field) overrides(inherited *field) bool {
	if f.kind == inherited.kind || !words.Same(f.Name, inherited.Name) {
		return false
	}
	return f.pack().bundled == inherited.pack().bundled || !f.pack().bundled && f.pack() == f.kind.pack
}
