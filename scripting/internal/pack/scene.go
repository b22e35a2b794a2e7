package pack

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// layScene lays the keys of a scene on those that it inherits.
func (s subject) layScene(base, over *node) *node {
	over = s.record(over, "key", scenes.keys()...)
	return s.layTable(base, over, func(old, kid *node) *node {
		switch {
		case kid.key == content.TraitsField:
			return s.lay(old, kid, &state.Type{Base: state.TraitsType})
		case kid.key == "rules" && kid.is(isTable):
			return s.lay(old, kid, anything()) // false has its say in sceneRules
		case kid.key == "when" && kid.is(isTable):
			s.fault(kid, ": a trigger takes double brackets; write [[scene.%s.when]]", over.key)
			return &node{spot: kid.spot, key: kid.key, shape: isArray, kids: []*node{kid}}
		}
		return s.lay(old, kid, nil)
	})
}

// scene returns the scene that e stands for. If a patch is given, only the rules
// that it changes are checked.
func (m *mix) scene(s subject, e *entry, patch *node) *content.Scene {
	n := m.merge(e)
	prose := func(key string) string { return strings.TrimSpace(s.text(n.get(key))) }
	scene := &content.Scene{
		Ref: e.Ref, Place: e.node.place(), Empty: e.empty,
		Name:    cmp.Or(s.label(n.get("name")), words.Title(e.Short)),
		About:   prose("about"),
		Intro:   prose("intro"),
		Notes:   prose("notes"),
		Starter: s.count(n.get("starter")),
		Party:   s.lines(n.get("party")),
		Setup:   s.lines(n.get("setup")),
		When:    s.triggers(n.get("when")),
		Goal:    s.goal(n.get("goal")),
		Origins: map[string]content.Place{},
	}
	game := m.game(s, e, n.get("game"))
	if game != nil {
		scene.Game = game.Name
	}
	if rules := n.get("rules"); len(s.table(rules)) > 0 && game != nil {
		scene.Rules = m.playing(game, e.node.pack()).sceneRules(s, rules, patch)
	}
	if traits := n.get(content.TraitsField); !traits.absent() {
		scene.Traits, _ = s.fit(traits, content.TraitsField, &state.Type{Base: state.TraitsType}, m.scope(traits.pack())).(state.Map)
		trace(scene.Origins, content.TraitsField, scene.Traits, traits)
	}
	for _, next := range s.part("next").record(n.get("next"), "outcome", outcomes()...).parts() {
		if follows := m.follower(s, next, game); follows != nil {
			if scene.Next == nil {
				scene.Next = map[string]string{}
			}
			scene.Next[next.key] = follows.ID()
		}
	}
	return scene
}

// game returns the game that n names for a scene, or nil.
func (m *mix) game(s subject, e *entry, n *node) *pack {
	name := s.label(n)
	game := m.lib.pack(name)
	switch {
	case game != nil && game.Game != nil:
		e.node.pack().use(game, e.node.spot)
		return game
	case n.absent() && !e.mayHave("game"):
		s.fault(e.node, ` needs a game, as in game = "NAME"%s`, words.Hint("", m.lib.games()))
	case name != "":
		s.fault(n, ": there is no game %q%s", name, words.Hint(name, m.lib.games()))
	}
	return nil
}

// follower returns the scene that n names, or nil. Those of the game are within
// reach, since it is active whenever the scene is played.
func (m *mix) follower(s subject, n *node, game *pack) *entry {
	name, view := s.label(n), n.pack().view
	if game != nil {
		view = slices.Insert(slices.Clone(view), len(view)-1, []string{game.Name}) // before the other bundled packs
		if e, err := m.lib.scenes.Find("scene", name, view); err == nil && e.Pack == game.Name {
			return e
		}
	}
	return m.lib.findEntry(s, n, name, scenes, nil, view)
}

// playing returns the mix in which a scene of that game and pack is played.
func (m *mix) playing(game, own *pack) *mix {
	if m.isActive(game) && m.isActive(own) {
		return m
	}
	return m.lib.mix(activate(game, own, m.checking), m.report, m.checking)
}

// sceneRules returns the whole, fitted value of each setting that rules change.
func (m *mix) sceneRules(s subject, rules, patch *node) (changed state.Map) {
	settings := map[string]*field{}
	for _, p := range m.active {
		for _, f := range p.settings {
			settings[m.settingName(f)] = f
		}
	}
	var ruled []*node
	for _, n := range s.part("rules").record(rules, "setting", slices.Sorted(maps.Keys(settings))...).parts() {
		if name := m.scope(n.pack()).qualified(n.key); settings[name] != nil {
			n = n.under(name)
		}
		f := settings[n.key]
		if empties(n, &f.Type) && f.Type.Empty() == nil {
			s.fault(n, ": rules.%s cannot be false; give it a value (%s), or leave it out", n.key, &f.Type)
			continue
		}
		n = s.lay(m.ruled(subject{}, f, f.pack()), n, &f.Type)
		ruled, changed = append(ruled, n), changed.With(n.key, n.value())
	}
	for _, n := range ruled { // only now, since one setting may bound another
		f, s := settings[n.key], s
		if patch != nil && patch.anyCase("rules").like(content.Short(n.key)) == nil {
			s = subject{}
		}
		changed = changed.With(n.key, s.fit(n, "rules."+n.key, &f.Type, scope{m, f.pack(), changed}))
	}
	return changed
}

func (s subject) goal(n *node) content.Goal {
	s = s.part("goal")
	n = s.record(n, "key", "text", "rounds", "defeat", "protect")
	return content.Goal{
		Text: strings.TrimSpace(s.text(n.get("text"))), Rounds: s.count(n.get("rounds")),
		Defeat: s.labels(n.get("defeat")), Protect: s.labels(n.get("protect")),
	}
}
