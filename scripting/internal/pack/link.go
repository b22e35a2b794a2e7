package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/words"
)

// link finds the parents, patch targets and settings that p names.
func (l *Library) link(p *pack, r *report) {
	for _, e := range p.entries {
		if n := e.node.anyCase("extends"); n != nil {
			l.linkParent(subject{report: r, what: e.String()}, e, n)
		}
	}
	for _, pt := range p.patches {
		s := subject{report: r, what: "the patch of " + describe(pt.class, pt.kind, pt.node.key)}
		pt.target = l.findEntry(s, pt.node, pt.node.key, pt.class, pt.kind, p.view)
		for _, key := range []string{"extends", "game"} {
			if n := pt.node.anyCase(key); n != nil && (key == "extends" || pt.class == scenes) {
				s.fault(n, " cannot change %s; make a new %s that extends the old", key, pt.class)
				pt.node = pt.node.without(n.key)
			}
		}
	}
	for _, rule := range p.rules {
		s := subject{report: r, what: "[rules]"}
		if rule.settings = l.findSettings(s, rule.node, rule.node.key); rule.settings != nil && rule.settings[0].Name != rule.node.key {
			s.unknown(rule.node, "setting", []string{rule.settings[0].Name})
		}
	}
	clashes(r, p, p)
}

// parentView returns where to seek the parent that a child of p extends. The
// child's own name there means another pack's.
func (p *pack) parentView(child, parent string) content.View {
	if !words.Same(child, parent) {
		return p.view
	}
	var view content.View
	for _, packs := range p.view {
		view = append(view, slices.DeleteFunc(slices.Clone(packs), func(name string) bool { return name == p.Name }))
	}
	return append(view, []string{p.Name})
}

// linkParent finds what e extends.
func (l *Library) linkParent(s subject, e *entry, n *node) {
	name := s.label(n)
	parent := l.findEntry(s, n, name, e.class, e.kind, n.pack().parentView(e.Short, name))
	ancestor := parent
	for ancestor != nil && ancestor != e {
		ancestor = ancestor.parent
	}
	if ancestor == nil {
		e.parent = parent
		return
	}
	trail := []string{e.Short}
	for ancestor = parent; ancestor != nil; ancestor = ancestor.parent {
		trail = append(trail, ancestor.Short)
	}
	s.fault(n, " extends itself (%s); remove one extends", strings.Join(trail, " → "))
}

// findEntry returns the entry that n names, or nil. It must be of kind k,
// or of one that k extends.
func (l *Library) findEntry(s subject, n *node, name string, c class, k *kind, view content.View) *entry {
	noun := string(c)
	if k != nil {
		noun = k.Short
	}
	e, err := l.index(c).Find(noun, name, view)
	switch {
	case err != nil:
		s.missing(n, name, err)
	case k != nil && !slices.Contains(k.lineage(), e.kind):
		s.fault(n, ": %s is of the kind %s; name one of the kind %s", e.ID(), e.kind.ID(), k.ID())
	case s.reach(n, e.node.pack(), e.String()):
		return e
	}
	return nil
}

// findKind returns the kind that n's key names, or nil. The key might also
// have been one of others.
func (l *Library) findKind(n *node, r *report, others []string) *kind {
	s := subject{report: r, what: fmt.Sprintf("[%s]", n.key)}
	k, err := l.kinds.Find("kind", n.key, n.pack().view)
	if _, missing := errors.AsType[*content.Missing](err); missing {
		if hint := words.DidYouMean(n.key, others); hint != "" {
			err = fmt.Errorf("there is no such section%s", hint)
		}
		if n.key == "pack" {
			err = errors.New("a pack's own keys, such as name, go at the top of the file with no header")
		}
		if !n.pack().mayHide(n.key) {
			s.fault(n, ": %v", err)
		}
		return nil
	} else if err != nil {
		s.fault(n, `: %v, in quotes, as in ["PACK:%s".NAME], or list the pack in needs`, err, n.key)
		return nil
	}
	if short := content.Short(n.key); short != k.Short && strings.EqualFold(short, k.Short) {
		s.unknown(n.under(short), "kind", []string{k.Short})
	}
	s.reach(n, k.pack, fmt.Sprintf("kind %q", k.Short))
	return k
}

// findSettings returns the settings that n may mean by name, or nil.
func (l *Library) findSettings(s subject, n *node, name string) []*field {
	p := n.pack()
	found := p.nearest(l.settings[words.Fold(name)])
	if len(found) == 0 {
		var known []string
		for _, name := range slices.Sorted(maps.Keys(l.settings)) {
			if i := slices.IndexFunc(l.settings[name], func(f *field) bool { return p.sees(f.pack()) }); i >= 0 {
				known = append(known, l.settings[name][i].Name)
			}
		}
		if !p.mayHide(name) {
			s.fault(n, ": there is no setting %q%s", name, words.Hint(name, known))
		}
		return nil
	}
	if !s.reach(n, found[0].pack(), fmt.Sprintf("setting %q", name)) {
		return nil
	}
	return found
}

// missing reports why a name was not found, unless a reported fault explains it.
func (s subject) missing(n *node, name string, err error) {
	if _, missing := errors.AsType[*content.Missing](err); !missing || !n.pack().mayHide(name) {
		s.fault(n, ": %v", err)
	}
}

// reach reports whether n may refer to what owner declares.
func (s subject) reach(n *node, owner *pack, what string) bool {
	p := n.pack()
	if p.sees(owner) {
		p.use(owner, n.spot)
		return true
	}
	if !p.blind {
		s.fault(n, ": the %s belongs to the pack %q; list that in this pack's needs, as in needs = [%q]", what, owner.Name, owner.Name)
	}
	return false
}
