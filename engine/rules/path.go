package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// A Target is where a path such as "scene.round" leads.
type Target struct {
	Entity *state.Entity // nil for a count
	Field  *state.Field
	Path   []string // within the field
	Type   *state.Type
	Value  state.Value

	run *Run
}

// Locate follows a path.
func (fs Fields) Locate(path string) (Target, error) {
	r := fs.run
	m, keys := r.Model, line.Keys(path)
	if len(keys) == 1 { // the quotes may be round the whole of it
		keys = line.Keys(keys[0])
	}
	switch {
	case len(keys) < 2 || slices.Contains(keys, ""):
		return Target{}, fmt.Errorf("%s is not a path; write NAME.FIELD, or one such as scene.round", path)
	case m.Outcome() == "" && m.Fields(m.World.Entity(state.LastID)).Find(keys[1]) == nil:
		return Target{}, model.ErrNoScene
	}
	switch root := slices.Index(model.Roots(), strings.ToLower(keys[0])); {
	case root < 0:
		e, err := r.Named(keys[0], func(e *state.Entity) bool { return fs.fieldPath(e, keys[1:]) != nil })
		if err != nil {
			return Target{}, err
		}
		return fs.Within(e, keys[1:])
	case root <= int(state.LastID):
		return fs.Within(m.World.Entity(state.ID(root)), keys[1:])
	}
	kinds, err := m.KindsOf(strings.Join(keys[1:], "."), r.actor.pack)
	if err != nil {
		return Target{}, err
	}
	return Target{run: r, Type: &state.Type{Base: state.IntType}, Value: state.Int(m.Count(kinds))}, nil
}

// fieldPath returns keys with the name of one of e's fields first, or nil. The
// name of a table can be left out before a key that the table must have.
func (fs Fields) fieldPath(e *state.Entity, keys []string) []string {
	if f := fs.fieldOf(e, keys[0]); f != nil {
		return append([]string{f.Name}, keys[1:]...)
	}
	var found []string
	for _, f := range fs.Visible(e) {
		if slices.ContainsFunc(state.Expand(f.Type.Keys, fs.run.Scope(e)), func(key string) bool { return words.Same(key, keys[0]) }) {
			if found != nil {
				return nil
			}
			found = append([]string{f.Name}, keys...)
		}
	}
	return found
}

// fieldOf returns the field that a typed name means, even one that the packs
// no longer declare.
func (fs Fields) fieldOf(e *state.Entity, name string) *state.Field {
	if f := fs.Visible(e).Find(name); f != nil {
		return f
	}
	if f := model.CommonField(strings.ToLower(name)); f != nil && e.Kind() != "" {
		return f
	}
	if e.Get(name) != nil && !model.IsOwn(name) && fs.run.Sees(engine.GMOnly) {
		return &state.Field{Name: name, Type: state.Type{Base: state.AnyType}, Hidden: true}
	}
	return nil
}

// Within follows the keys of a path from e.
func (fs Fields) Within(e *state.Entity, typed []string) (Target, error) {
	r := fs.run
	keys := fs.fieldPath(e, typed)
	if keys == nil {
		return Target{}, model.NoField(e, typed[0], fs.Visible(e))
	}
	f := fs.fieldOf(e, keys[0])
	t := Target{run: r, Entity: e, Field: f, Type: &f.Type, Value: r.Model.Get(e, f)}
	if f.Name == state.KindField {
		t.Value = state.Text(content.Short(e.Kind()))
	}
	if slots, ok := t.Value.(state.Map); ok && f.Type.Base == state.TraitsType && !r.Sees(engine.GMOnly) {
		t.Value = withoutMemory(slots)
	}
	for i, key := range keys[1:] {
		if id, ok := t.Value.(state.ID); ok {
			return fs.Within(r.Model.World.Entity(id), keys[1+i:])
		}
		outer := t.Type
		if outer.Base == state.TraitsType && i+2 < len(keys) {
			t.Value = r.Traits.withFallbackSlot(e, t.Value, key, keys[i+2])
		}
		key, part, err := outer.Part(t.Value, key, r.Scope(e))
		if err != nil {
			return Target{}, fmt.Errorf("%s: %w", strings.Join(append([]string{model.PathTo(e, f.Name)}, t.Path...), "."), err)
		}
		t.Path, t.Type, t.Value = append(t.Path, key), part, state.At(t.Value, key)
		if f := outer.Fields.Get(key); f != nil && t.Value == nil {
			t.Value = f.Default // such as a parameter that the trait has gained since
		}
	}
	return t, nil
}

func withoutMemory(slots state.Map) state.Map {
	slots = slices.Clone(slots)
	for i, p := range slots {
		slots[i].Value = state.SlotOf(p.Value).With(state.SlotMemory, nil)
	}
	return slots
}

// Audience returns who may see the value.
func (t Target) Audience() engine.Audience {
	if t.Entity == nil {
		return engine.Everyone
	}
	withMemory := t.Field.Type.Base == state.TraitsType && len(t.Path) < 2 && t.run.Sees(engine.GMOnly)
	return engine.FieldAudience(t.Entity, t.Field, t.Path) && engine.Audience(!withMemory)
}

// Parse reads a typed value, as the target would hold it.
func (t Target) Parse(typed string) (state.Value, error) {
	if t.Entity == nil {
		return nil, fmt.Errorf("a count cannot be set; use add or remove")
	}
	v, err := t.Type.Parse(typed, t.run.Scope(t.Entity))
	if t.Field.Type.Base == state.TraitsType && len(t.Path) == 1 {
		v, err = (&state.Type{Base: state.AnyType}).Parse(typed, nil) // a slot takes true, false or a trait's name
	}
	switch path := model.PathTo(t.Entity, t.Field.Name); {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case t.Field.Required && t.Path == nil && state.IsNone(v):
		return nil, fmt.Errorf("%s cannot be none; give it %s", path, t.Type)
	}
	return v, nil
}

// Assign stores a typed value.
func (t Target) Assign(typed string) error {
	v, err := t.Parse(typed)
	if err != nil {
		return err
	}
	if t.Entity.Kind() != "" && model.CommonField(t.Field.Name) != nil {
		return t.run.Cast.SetCommon(t.Entity, t.Field.Name, state.Format(v, nil))
	}
	return t.run.Fields.Set(t.Entity, t.Field, t.Path, v)
}

// Number returns the value as a whole number, which the story keeps as text.
func (t Target) Number() (n int, ok bool) {
	switch v := t.Value.(type) {
	case state.Int:
		return int(v), true
	case state.Text:
		n, err := strconv.Atoi(string(v))
		return n, err == nil
	}
	return 0, t.Value == nil && t.Entity.ID == state.SceneID && t.Field.Name == model.StoryField
}

// Shift moves a whole number, stopping at its limits.
func (t Target) Shift(by int) error {
	n, ok := t.Number()
	if !ok {
		return fmt.Errorf("+= and -= move a whole number, and this is %s; give the new value in full", t.run.Model.Format(t.Value))
	}
	n += by
	if least, ok := state.Bound(t.Type.Min, t.run.Scope(nil)); ok {
		n = max(n, least)
	}
	if most, ok := state.Bound(t.Type.Max, t.run.Scope(nil)); ok {
		n = min(n, most)
	}
	return t.Assign(strconv.Itoa(n))
}

// Holds reports whether the value is the typed one. Text compares as names do, and
// the order of a list does not matter.
func (t Target) Holds(typed string) (bool, error) {
	typ := t.Type
	if typ.Base == state.AnyType && t.Value != nil { // read it as whatever is there
		typ = new(state.TypeOf(t.Value))
	}
	want, err := typ.Parse(typed, t.run.Scope(t.Entity))
	if err != nil {
		return false, err
	}
	spell := func(v state.Value) []string {
		list, ok := v.(state.List)
		if !ok && !state.IsNone(v) {
			list = state.List{v}
		}
		var items []string
		for _, item := range list {
			if _, isText := item.(state.Text); isText {
				items = append(items, words.Fold(item.String()))
			} else {
				items = append(items, t.run.Model.Format(item))
			}
		}
		slices.Sort(items)
		return items
	}
	return slices.Equal(spell(t.Value), spell(want)), nil
}
