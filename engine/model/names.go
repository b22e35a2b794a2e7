package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// A scene's goal and triggers are written before play, so they know everyone by
// the name that they arrived with. These fields of the scene keep track.
const (
	firstNamesField = Own + "first-names" // by id, of those since renamed or removed
	openingField    = Own + "opening"     // the id of the last to be there as the scene began
)

// KeepFirstName notes e's name, before e is renamed or removed.
func (m *Model) KeepFirstName(e *state.Entity) {
	scene := m.SceneDef()
	if scene == nil || scene.When == nil && scene.Goal.Defeat == nil && scene.Goal.Protect == nil {
		return
	}
	names, _ := m.Scene().Get(firstNamesField).(state.Map)
	if key := strconv.Itoa(int(e.ID)); names.Get(key) == nil {
		m.World.Set(m.Scene(), firstNamesField, names.With(key, state.Text(e.Name())))
	}
}

// FirstName returns the name by which the scene's goal and triggers know e.
func (m *Model) FirstName(e *state.Entity) string {
	if name := state.At(m.Scene().Get(firstNamesField), strconv.Itoa(int(e.ID))); name != nil {
		return name.String()
	}
	return e.Name()
}

// KeepOpeningCast notes who is there as the scene begins. Until then, setting it
// up may rename and remove as it likes.
func (m *Model) KeepOpeningCast() {
	if cast := m.World.Cast(); len(cast) > 0 {
		m.World.Set(m.Scene(), openingField, state.Int(cast[len(cast)-1].ID))
	}
	m.World.Set(m.Scene(), firstNamesField, nil)
}

// An arrival is someone who has been in the scene, with their first name.
type arrival struct {
	*state.Entity
	first string
}

func (m *Model) arrivals() (all []arrival) {
	names, _ := m.Scene().Get(firstNamesField).(state.Map)
	for _, p := range names {
		id, _ := strconv.Atoi(p.Key)
		if e := m.World.Entity(state.ID(id)); e != nil {
			all = append(all, arrival{e, p.Value.String()})
		}
	}
	changed := len(all)
	for _, e := range m.World.Cast() {
		if !slices.ContainsFunc(all[:changed], func(a arrival) bool { return a.Entity == e }) {
			all = append(all, arrival{e, e.Name()})
		}
	}
	return all
}

// Meant returns those in the scene whom its goal or a trigger means by a name:
// all of that kind or role, or else all who are called so.
func (m *Model) Meant(name string) (meant []*state.Entity) {
	named := func(id string) bool { return words.Same(content.Short(id), content.Short(name)) }
	for _, e := range m.World.Cast() {
		if k := m.Kind(e); k != nil && (named(k.Short) || slices.ContainsFunc(k.Parents, named) || slices.ContainsFunc(k.Roles, named)) {
			meant = append(meant, e)
		}
	}
	if meant != nil {
		return meant
	}
	for _, a := range m.called(name) {
		if a.Status() != state.Removed {
			meant = append(meant, a.Entity)
		}
	}
	return meant
}

// called returns all who arrived with a name (Robot covers Robot 2), or else from
// a definition of that name, or else who have been given it since. Part of a name
// will do only if the scene never adds anyone with just that name.
func (m *Model) called(name string) []arrival {
	all := m.arrivals()
	where := func(keep func(arrival) bool) []arrival {
		return slices.DeleteFunc(slices.Clone(all), func(a arrival) bool { return !keep(a) })
	}
	opening, _ := m.Scene().Get(openingField).(state.Int)
	partly := func(a arrival) bool {
		return !m.promises(name) && words.Match(name, []string{a.first}, strings.TrimSpace) != nil
	}
	for _, test := range []func(arrival) bool{
		func(a arrival) bool { return words.Same(a.first, name) || words.Same(unnumbered(a.first), name) },
		func(a arrival) bool { return words.Same(content.Short(a.Text(state.FromField)), content.Short(name)) },
		func(a arrival) bool { return a.ID <= state.ID(opening) && partly(a) },
		func(a arrival) bool { return words.Same(a.Name(), name) },
		partly,
	} {
		if found := where(test); len(found) > 0 {
			return found
		}
	}
	return nil
}

// unnumbered returns a name without the number that a second of that name is given.
func unnumbered(name string) string {
	if base := strings.TrimRight(name, "0123456789"); base != name && strings.HasSuffix(base, " ") {
		return base[:len(base)-1]
	}
	return name
}

// promises reports whether some line of the scene adds someone with just that name.
func (m *Model) promises(name string) bool {
	if scene := m.SceneDef(); m.promised == nil && scene != nil {
		m.promised = map[string]bool{}
		for _, written := range slices.Concat(scene.Setup, TriggerLines(scene.When...)) {
			if l, _ := line.Parse(written.Text); l.Command == "add" {
				m.promised[words.Fold(l.Arg(0))], m.promised[words.Fold(l.Arg(1))] = true, true
			}
		}
	}
	return m.promised[words.Fold(name)]
}

// TriggerLines returns every line that some triggers could run.
func TriggerLines(triggers ...*content.Trigger) (lines []content.Line) {
	for _, t := range triggers {
		lines = append(lines, t.Do...)
		for _, answer := range t.Answers {
			lines = append(lines, answer.Do...)
		}
	}
	return lines
}

// NamedInScript is [state.World.Named] for a name that a trigger gives. It
// follows someone through a rename, and never moves on to another.
func (m *Model) NamedInScript(name string, filters ...func(*state.Entity) bool) (*state.Entity, error) {
	called := m.called(name)
	here := slices.DeleteFunc(slices.Clone(called), func(a arrival) bool { return a.Status() == state.Removed })
	exact := slices.IndexFunc(here, func(a arrival) bool { return words.Same(a.first, name) })
	switch untouched := !slices.ContainsFunc(called, func(a arrival) bool { return a.first != a.Name() }); {
	case len(here) == 0 && (called != nil || m.promises(name)):
		return nil, absent{&state.Unknown{Name: name}}
	case exact >= 0:
		return here[exact].Entity, nil
	case len(here) == 1 && (!untouched || len(called) > 1 || m.promises(name)):
		return here[0].Entity, nil
	}
	return m.World.Named(name, filters...)
}

// absent is the error for someone whom a trigger names, and who has left or has
// yet to come.
type absent struct{ *state.Unknown }

func (a absent) Error() string { return fmt.Sprintf("nothing in the scene is called %q now", a.Name) }
func (a absent) Unwrap() error { return a.Unknown }
