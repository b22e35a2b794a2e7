package pack

import (
	"errors"
	"slices"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// A mix is some packs that are active together, and what follows from them.
type mix struct {
	lib      *Library
	active   []*pack // each after those that it needs
	report   *report
	checking *pack // the pack whose faults are sought; nil once all are known to be sound

	patches map[*entry][]*patch
	merged  map[*entry]*node
	values  map[reading]state.Value
	fields  map[*kind][]*field
	tables  map[*entry]*content.Table
}

// A reading is a setting as one pack sees it.
type reading struct {
	setting *field
	from    *pack
}

// activate returns the packs in force in a game, which may be nil, when others
// are called for.
func activate(game *pack, others ...*pack) (active []*pack) {
	var visit func(p *pack)
	visit = func(p *pack) {
		if p == nil || p.Game != nil && p != game || slices.Contains(active, p) {
			return
		}
		for _, need := range p.needs {
			if need.suits(game) {
				visit(need)
			}
		}
		active = append(active, p)
	}
	visit(game)
	for _, p := range others {
		visit(p)
	}
	return active
}

func (l *Library) mix(active []*pack, r *report, checking *pack) *mix {
	m := &mix{
		lib: l, active: active, report: r, checking: checking,
		patches: map[*entry][]*patch{}, merged: map[*entry]*node{}, values: map[reading]state.Value{},
		fields: map[*kind][]*field{}, tables: map[*entry]*content.Table{},
	}
	for _, p := range active {
		for _, pt := range p.patches {
			m.patches[pt.target] = append(m.patches[pt.target], pt)
		}
	}
	return m
}

// check reports the faults of p, in each game that it is for.
func (l *Library) check(p *pack, r *report) {
	games := p.games()
	if len(games) == 0 {
		games = []*pack{nil}
	}
	for _, game := range games {
		m := l.mix(activate(game, p), r, p)
		for _, f := range slices.Concat(p.settings, p.fields) {
			m.checkField(f)
		}
		if p.isEmbedded() {
			continue // only its fields need fitting
		}
		for _, rule := range p.rules {
			for _, f := range rule.settings {
				s := m.about("[rules]", rule.node)
				s.fit(m.ruled(s, f, f.pack()), f.Name, &f.Type, m.scope(f.pack()))
			}
		}
		for _, e := range p.entries {
			m.checkEntry(m.about(e.String(), e.node), e, nil)
		}
		for _, pt := range p.patches {
			if pt.target != nil {
				m.checkEntry(m.about("the patch of "+pt.target.String(), pt.node), pt.target, pt.node)
			}
		}
		m.checkNesting()
	}
}

// checkEntry checks e or, if a patch is given, what that changes in e.
func (m *mix) checkEntry(s subject, e *entry, patch *node) {
	switch e.class {
	case definitions:
		m.checkDefinition(s, e, patch)
	case tables:
		m.table(s, e)
	case scenes:
		m.scene(s, e, patch)
	}
}

// about returns a subject. While a pack is being checked, home is what takes
// the blame in that pack.
func (m *mix) about(what string, home *node) subject {
	if m.checking == nil {
		home = nil
	}
	return subject{report: m.report, what: what, home: home}
}

// heeding returns s if n is being checked, and otherwise a subject that reports
// nothing: each pack answers for what it wrote, once.
func (m *mix) heeding(s subject, n *node) subject {
	if n.pack() != m.checking {
		return subject{}
	}
	return s
}

func (m *mix) isActive(p *pack) bool { return slices.Contains(m.active, p) }

// merge returns e laid on its parent, with the active patches laid on it.
func (m *mix) merge(e *entry) *node {
	if merged := m.merged[e]; merged != nil {
		return merged
	}
	var merged *node
	if e.parent != nil {
		merged = m.merge(e.parent).without("name", "starter")
	}
	merged = m.layer(subject{report: m.report, what: e.String()}, e, merged, e.node)
	for _, pt := range m.patches[e] {
		merged = m.layer(subject{report: m.report, what: "the patch of " + e.String()}, e, merged, pt.node)
	}
	m.merged[e] = merged
	return merged
}

// layer lays the keys that one place gives to e on those that it has so far.
func (m *mix) layer(s subject, e *entry, base, over *node) *node {
	s = m.heeding(s, over)
	switch e.class {
	case tables:
		return s.layTableEntry(base, over)
	case scenes:
		return s.layScene(base, over)
	}
	return m.layDefinition(s, e.kind, base, over)
}

// ruled returns the default of a setting with the rules in force laid on it. A
// pack that is not active sees the rules of those that it needs as well.
func (m *mix) ruled(s subject, f *field, from *pack) *node {
	packs, n := m.active, f.initial
	if !m.isActive(from) {
		packs = union(from.closure, packs)
	}
	for _, p := range packs {
		for _, rule := range p.rules {
			if slices.Contains(rule.settings, f) {
				n = m.heeding(s, rule.node).lay(n, rule.node, &f.Type)
			}
		}
	}
	return n
}

// value returns the value of a setting, fitted if it can be.
func (m *mix) value(f *field, from *pack) state.Value {
	key := reading{f, from}
	if _, known := m.values[key]; !known {
		n := m.ruled(subject{}, f, from)
		m.values[key] = n.value() // in case its type refers to itself
		m.values[key] = subject{}.fit(n, "", &f.Type, m.scope(f.pack()))
	}
	return m.values[key]
}

// A scope is the settings as a pack's types see them.
type scope struct {
	*mix
	from    *pack
	changed state.Map // by a scene
}

func (m *mix) scope(from *pack) scope { return scope{mix: m, from: from} }

func (s scope) Setting(name string) state.Value {
	if v := s.changed.Get(s.qualified(name)); v != nil {
		return v
	}
	if f := s.find(name); f != nil {
		return s.value(f, s.from)
	}
	return nil
}

// find returns the setting that s's pack means by name, or nil.
func (s scope) find(name string) *field {
	found := s.lib.settings[words.Fold(name)]
	if name == state.LadderSetting { // types use it without naming it, so only a pack in force has a say
		found = slices.DeleteFunc(slices.Clone(found), func(f *field) bool { return !s.isActive(f.pack()) && !s.from.follows(f.pack()) })
	}
	found = s.from.nearest(found)
	if len(found) == 0 {
		return nil
	}
	active := slices.IndexFunc(found, func(f *field) bool { return s.isActive(f.pack()) })
	return found[max(active, 0)]
}

func (scope) Named(string) (*state.Entity, error) {
	return nil, errors.New("nobody is in play while a pack loads")
}

// Params leaves slots unchecked, because traits are declared in Lua.
func (scope) Params(string) (string, state.Fields, error) { return "", nil, nil }
