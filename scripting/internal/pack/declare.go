package pack

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// A field is the declaration of a field or a setting.
type field struct {
	*state.Field
	kind    *kind // nil for a setting
	node    *node
	initial *node // its default, or nil
}

func (f *field) pack() *pack { return f.node.pack() }

// A rule is a pack's change to a setting.
type rule struct {
	node     *node
	settings []*field // two games may each have one of that name
}

// A class is the sort of thing that an entry is.
type class string

const (
	definitions class = "definition"
	tables      class = "table"
	scenes      class = "scene"
)

// An entry is a definition, a table or a scene, as it is written.
type entry struct {
	content.Ref
	class  class
	kind   *kind // of a definition
	node   *node
	parent *entry
	empty  bool // it is the blank scene of a game
}

// A patch is a pack's change to an entry.
type patch struct {
	node   *node
	class  class
	kind   *kind
	target *entry // nil until it is found
}

func (e *entry) String() string { return describe(e.class, e.kind, e.Short) }

func describe(c class, k *kind, name string) string {
	if k != nil {
		return fmt.Sprintf("%s %q", k.Short, name)
	}
	return fmt.Sprintf("%s %q", c, name)
}

func sectionKeys() []string {
	return []string{"kind", "fields", "settings", "rules", "patch", "table", "scene"}
}

// declare takes in all that p's files hold, beside kinds.
func (l *Library) declare(p *pack, r *report) {
	s := subject{report: r, what: "the pack"}
	known := slices.Concat(manifestKeys(), sectionKeys())
	if p.Game != nil {
		blank := &node{spot: p.roots[0].anyCase("game").spot, key: p.Name, shape: isTable}
		blank.add(&node{spot: blank.spot, key: "name", scalar: state.Text(p.Title)})
		l.declareEntry(&entry{class: scenes, node: blank, empty: true}, r)
	}
	for _, root := range p.roots {
		for _, n := range root.kids {
			key := n.key
			if lower := strings.ToLower(key); lower != key && slices.Contains(known, lower) {
				key = s.unknown(n, "key", known)
			}
			switch {
			case slices.Contains(manifestKeys(), key):
				if !root.file.isManifest() {
					r.add(n.spot, "%s describes the whole pack; move it to the pack's own %s, or put it under a [header]", key, manifestName)
				}
			case key == "kind":
			case key == "fields":
				for _, n := range s.table(n) {
					l.declareFields(n, r)
				}
			case key == "settings":
				l.declareSettings(n, r)
			case key == "rules":
				for _, n := range s.table(n) {
					p.rules, p.Changes = append(p.rules, &rule{node: n}), append(p.Changes, n.key)
				}
			case key == "patch":
				for _, n := range s.table(n) {
					if slices.ContainsFunc(n.kids, func(kid *node) bool { return !kid.is(isTable) && !kid.headed }) {
						r.add(n.spot, "a patch names a kind and then an id; write [patch.KIND.NAME] above its keys")
						continue
					}
					if n.key == "kind" {
						l.patchKinds(n, r)
						continue
					}
					l.section(n, r, func(c class, k *kind, n *node) { p.patches = append(p.patches, &patch{node: n, class: c, kind: k}) })
				}
			case n.is(isScalar):
				r.add(n.spot, "the key %q is under no header; put a line such as [KIND.NAME] above it%s", key, words.DidYouMean(key, known))
			default:
				l.section(n, r, func(c class, k *kind, n *node) { l.declareEntry(&entry{class: c, kind: k, node: n}, r) })
			}
		}
	}
}

// section passes on each entry under [table], [scene] or a kind's name.
func (l *Library) section(n *node, r *report, take func(class, *kind, *node)) {
	s := subject{report: r, what: "the pack"}
	c, k := class(strings.ToLower(n.key)), (*kind)(nil)
	if c != tables && c != scenes {
		if c, k = definitions, l.findKind(n, r, slices.Concat(manifestKeys(), sectionKeys())); k == nil {
			for _, kid := range n.kids {
				n.pack().lose(kid.key)
			}
			return
		}
	} else if n.key != string(c) {
		s.unknown(n, "key", sectionKeys())
	}
	for _, kid := range s.table(n) {
		switch {
		case kid.is(isTable):
			take(c, k, kid)
		case kid.headed:
			s.table(kid)
		default:
			r.add(n.spot, "[%s] lacks an id; write [%s.NAME] above its keys", n.key, n.key)
		}
	}
}

func (l *Library) declareEntry(e *entry, r *report) {
	p := e.node.pack()
	e.Ref = content.Ref{Pack: p.Name, Short: e.node.key}
	s := subject{report: r, what: e.String()}
	if !e.empty && !s.id(e.node, e.Short) {
		return
	}
	if e.class == scenes && p.Game != nil && e.node.anyCase("game") == nil {
		e.node.add(&node{spot: e.node.spot, key: "game", scalar: state.Text(p.Name)})
	}
	if index := l.index(e.class); index.Add(e) {
		p.entries = append(p.entries, e)
	} else if twin, _ := index.Find("", e.ID(), nil); twin.empty {
		s.fault(e.node, " has the name of the game's own empty scene; choose another")
	} else {
		s.fault(e.node, " has the same id as the %s at %s; rename one", twin, twin.node.place())
	}
}
