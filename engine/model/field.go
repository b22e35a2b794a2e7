package model

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// Fields returns the fields that are declared for e.
func (m *Model) Fields(e *state.Entity) state.Fields {
	switch e.ID {
	case state.SceneID:
		return m.scene
	case state.RulesID:
		return m.Content.Settings
	case state.LastID:
		return m.last
	}
	if kind := m.Kind(e); kind != nil {
		return kind.Fields
	}
	return nil
}

// CommonField returns the field of that name which every entity has, or nil.
func CommonField(name string) *state.Field {
	text := state.Type{Base: state.TextType}
	switch name {
	case state.StatusField:
		text.Options = []string{state.Active, state.Out, state.Defeated, Away}
		fallthrough
	case state.NameField, state.KindField, state.FromField:
		return &state.Field{Name: name, Type: text}
	}
	return nil
}

// Undeclared returns the names of the fields that e has a value in, and that the
// packs no longer declare.
func (m *Model) Undeclared(e *state.Entity) []string {
	return slices.DeleteFunc(e.Stored(), func(name string) bool {
		return m.Fields(e).Get(name) != nil || CommonField(name) != nil || IsOwn(name)
	})
}

// NoField returns the error for a name that is not among some of e's fields.
func NoField(e *state.Entity, name string, among state.Fields) error {
	known := among.Names()
	switch e.ID {
	case state.SceneID:
		return fmt.Errorf("the scene has no field %q%s", name, words.Hint(name, known))
	case state.RulesID:
		return fmt.Errorf("there is no setting %q%s", name, words.Hint(name, known))
	case state.LastID:
		return fmt.Errorf("the last roll has no field %q%s", name, words.Hint(name, known))
	}
	known = append(known, state.NameField, state.StatusField)
	return fmt.Errorf("%s %q has no field %q%s", content.Short(e.Kind()), e.Name(), name, words.Hint(name, known))
}

// Get returns the value of one of e's fields, which may be its default.
func (m *Model) Get(e *state.Entity, f *state.Field) state.Value {
	if v := e.Get(f.Name); v != nil {
		return v
	}
	if e.ID == state.RulesID {
		if scene := m.SceneDef(); scene != nil {
			if v := scene.Rules.Get(f.Name); v != nil {
				return v
			}
		}
	}
	if f.Default == nil {
		return f.Type.Empty()
	}
	return f.Default
}

// Setting returns the value of a setting, or nil if there is no such setting.
func (m *Model) Setting(name string) state.Value {
	if v, ok := m.settings[name]; ok {
		return v
	}
	var v state.Value
	if f := m.Content.Settings.Get(name); f != nil {
		v = m.Get(m.World.Entity(state.RulesID), f)
	}
	if m.settings == nil {
		m.settings = map[string]state.Value{}
	}
	m.settings[name] = v
	return v
}

// Roots returns the words that start a path without naming an entity. The first
// three are in the order of their entities' ids.
func Roots() []string { return []string{"scene", "rules", "last", "count"} }

// PathTo returns the path to one of e's fields, for a message.
func PathTo(e *state.Entity, field string) string {
	if e.ID <= state.LastID {
		return Roots()[e.ID] + "." + field
	}
	return e.Name() + "." + field
}

// Slots yields each slot of e as it is stored, with the name of its field.
func (m *Model) Slots(e *state.Entity) iter.Seq2[string, state.Pair] {
	return func(yield func(string, state.Pair) bool) {
		for _, f := range m.Fields(e) {
			if f.Type.Base != state.TraitsType {
				continue
			}
			slots, _ := e.Get(f.Name).(state.Map)
			for _, p := range slots {
				if !yield(f.Name, p) {
					return
				}
			}
		}
	}
}

// Carried returns the full id of each trait that the scene or its cast carries.
func (m *Model) Carried() []string {
	var ids []string
	for _, e := range append([]*state.Entity{m.Scene()}, m.World.Cast()...) {
		for _, p := range m.Slots(e) {
			slot, _ := p.Value.(state.Map)
			ids = append(ids, state.TraitOf(p.Key, slot))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Format returns v as a person reads it.
func (m *Model) Format(v state.Value) string { return state.Format(v, m.World) }

// Spell returns v as it would be typed on a command line.
func (m *Model) Spell(v state.Value) string {
	if state.IsNone(v) {
		return "none"
	}
	switch v := v.(type) {
	case state.Bool:
		if v {
			return "yes"
		}
		return "no"
	case state.Dice:
		return strings.ReplaceAll(v.String(), " ", ",")
	case state.List:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = m.Spell(item)
		}
		return strings.Join(items, ",")
	}
	return line.Quote(m.Format(v))
}
