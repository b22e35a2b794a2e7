package engine

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// roots are the words that start a path without naming an entity, the first
// three in the order of their ids.
func roots() []string { return []string{"scene", "rules", "last", "count"} }

// A spot is where a path leads.
type spot struct {
	entity *state.Entity // nil for a count
	field  *state.Field
	path   []string // within the field
	typ    *state.Type
	value  state.Value
}

// headField returns the field of that name which every entity has, or nil.
func headField(name string) *state.Field {
	text := state.Type{Base: state.TextType}
	switch name {
	case state.StatusField:
		text.Options = []string{state.Active, state.Out, state.Defeated}
		fallthrough
	case state.NameField, state.KindField, state.FromField:
		return &state.Field{Name: name, Type: text}
	}
	return nil
}

// Read returns the value at a path such as "scene.round", between commands.
func (g *Game) Read(ctx context.Context, path string) (v state.Value, err error) {
	_, err = g.look(ctx, Input{}, func() (err error) {
		v, err = g.Value(path)
		return err
	})
	return v, err
}

// Value is Read for the rules, within a command.
func (g *Game) Value(path string) (state.Value, error) {
	s, err := g.locate(path)
	return s.value, err
}

func splitPath(path string) []string {
	keys := line.Split(path, '.')
	for i, key := range keys {
		keys[i] = line.Unquote(key)
	}
	return keys
}

func (g *Game) locate(path string) (spot, error) {
	keys := splitPath(path)
	if len(keys) == 1 { // the quotes may be round the whole of it
		keys = splitPath(keys[0])
	}
	switch {
	case len(keys) < 2 || slices.Contains(keys, ""):
		return spot{}, fmt.Errorf("%s is not a path; write NAME.FIELD, or one such as scene.round", path)
	case g.Outcome() == "" && g.Fields(g.world.Entity(state.LastID)).Find(keys[1]) == nil:
		return spot{}, errNoScene
	}
	switch root := slices.Index(roots(), strings.ToLower(keys[0])); {
	case root < 0:
		e, err := g.world.Named(keys[0], func(e *state.Entity) bool { return g.fieldPath(e, keys[1:]) != nil })
		if err != nil {
			return spot{}, err
		}
		return g.within(e, keys[1:])
	case root <= int(state.LastID):
		return g.within(g.world.Entity(state.ID(root)), keys[1:])
	}
	kind, err := g.FindKind(strings.Join(keys[1:], "."), g.tx.actor.pack)
	if err != nil {
		return spot{}, err
	}
	return spot{typ: &state.Type{Base: state.IntType}, value: state.Int(g.count(kind))}, nil
}

func (g *Game) count(kind *content.Kind) (n int) {
	id := kind.ID()
	for _, e := range g.world.Cast() {
		if e.Kind() == id && e.Status() == state.Active {
			n++
		}
	}
	return n
}

// fieldPath returns keys with the name of one of e's fields first, or nil. The
// name of a table can be left out before a key that the table must have.
func (g *Game) fieldPath(e *state.Entity, keys []string) []string {
	if f := g.fieldOf(e, keys[0]); f != nil {
		return append([]string{f.Name}, keys[1:]...)
	}
	var found []string
	for _, f := range g.Fields(e) {
		if slices.ContainsFunc(state.Expand(f.Type.Keys, g.scope()), func(key string) bool { return words.Same(key, keys[0]) }) {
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
func (g *Game) fieldOf(e *state.Entity, name string) *state.Field {
	if f := g.Fields(e).Find(name); f != nil {
		return f
	}
	if f := headField(strings.ToLower(name)); f != nil && e.Kind() != "" {
		return f
	}
	if e.Get(name) != nil {
		return &state.Field{Name: name, Type: state.Type{Base: state.AnyType}}
	}
	return nil
}

func (g *Game) within(e *state.Entity, typed []string) (spot, error) {
	keys := g.fieldPath(e, typed)
	if keys == nil {
		return spot{}, g.NoField(e, typed[0])
	}
	f := g.fieldOf(e, keys[0])
	s := spot{entity: e, field: f, typ: &f.Type, value: g.Get(e, f)}
	if f.Name == state.KindField {
		s.value = state.Text(content.Short(e.Kind()))
	}
	for i, key := range keys[1:] {
		if id, ok := s.value.(state.ID); ok {
			return g.within(g.world.Entity(id), keys[1+i:])
		}
		outer := s.typ
		key, part, err := s.typ.Part(s.value, key, g.scope())
		if err != nil {
			return spot{}, fmt.Errorf("%s: %w", strings.Join(append([]string{g.pathTo(e, f)}, s.path...), "."), err)
		}
		s.path, s.typ, s.value = append(s.path, key), part, state.At(s.value, key)
		if f := outer.Fields.Get(key); f != nil && s.value == nil {
			s.value = f.Default // such as a parameter that the trait has gained since
		}
	}
	return s, nil
}

// assign stores a typed value at s.
func (g *Game) assign(s spot, typed string) error {
	if s.entity == nil {
		return fmt.Errorf("a count cannot be set; use add or remove")
	}
	v, err := s.typ.Parse(typed, g.scope())
	if s.field.Type.Base == state.TraitsType && len(s.path) == 1 {
		v, err = (&state.Type{Base: state.AnyType}).Parse(typed, nil) // a slot takes true, false or a trait's name
	}
	if err != nil {
		return fmt.Errorf("%s: %w", g.pathTo(s.entity, s.field), err)
	}
	if s.field.Required && s.path == nil && state.IsNone(v) {
		return fmt.Errorf("%s cannot be none; give it %s", g.pathTo(s.entity, s.field), s.typ)
	}
	if s.entity.Kind() != "" && headField(s.field.Name) != nil {
		return g.SetHead(s.entity, s.field.Name, state.Format(v, nil))
	}
	return g.Set(s.entity, s.field, s.path, v)
}

// holds reports whether s has the typed value. Text compares as names do, and
// the order of a list does not matter.
func (g *Game) holds(s spot, typed string) (bool, error) {
	t := s.typ
	if t.Base == state.AnyType && s.value != nil { // read it as whatever is there
		t = new(state.TypeOf(s.value))
	}
	want, err := t.Parse(typed, g.scope())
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
				items = append(items, state.Format(item, g.world))
			}
		}
		slices.Sort(items)
		return items
	}
	return slices.Equal(spell(s.value), spell(want)), nil
}

func (g *Game) cmdGet(rest string) error {
	args, err := arguments("get", rest, 1, 1)
	if err != nil {
		return err
	}
	v, err := g.Value(args[0])
	if err == nil {
		g.reportf(ValueReport, "%s", state.Format(v, g.world))
	}
	return err
}

func (g *Game) cmdSet(rest string) error {
	args, err := g.storyArguments("set", rest, 2, math.MaxInt)
	if err != nil {
		return err
	}
	path, value := args[0], strings.Join(args[1:], " ")
	s, err := g.locate(path)
	switch {
	case err != nil:
		return err
	case strings.HasPrefix(value, "+=") || strings.HasPrefix(value, "-="):
		return g.shift(s, value)
	case strings.HasPrefix(value, "+") && s.typ.Base == state.IntType:
		return fmt.Errorf("to add to it, write set %s += %s; to replace it, leave out the sign", path, value[1:])
	}
	return g.assign(s, value)
}

// shift moves a whole number by "+= N" or "-= N", stopping at its limits.
func (g *Game) shift(s spot, typed string) error {
	n, isWhole := s.value.(state.Int)
	by, err := strconv.ParseInt(typed[:1]+strings.TrimSpace(typed[2:]), 10, 32)
	switch {
	case !isWhole:
		return fmt.Errorf("%s moves a whole number, and this is %s; give the new value in full", typed[:2], state.Format(s.value, g.world))
	case err != nil:
		return fmt.Errorf("%s takes a whole number, as in %[1]s 2", typed[:2])
	}
	to := int(n) + int(by)
	if least, ok := state.Bound(s.typ.Min, g.scope()); ok {
		to = max(to, least)
	}
	if most, ok := state.Bound(s.typ.Max, g.scope()); ok {
		to = min(to, most)
	}
	return g.assign(s, strconv.Itoa(to))
}

// An Unmet is the failure of expect.
type Unmet struct{ Path, Want, Got string }

func (u *Unmet) Error() string {
	return fmt.Sprintf("expected %s to be %s, but it is %s", u.Path, u.Want, u.Got)
}

func (g *Game) cmdExpect(rest string) error {
	args, err := arguments("expect", rest, 2, math.MaxInt)
	if err != nil {
		return err
	}
	path, value := args[0], strings.Join(args[1:], " ")
	s, err := g.locate(path)
	if err != nil {
		return err
	}
	ok, err := g.holds(s, value)
	if ok {
		return nil
	}
	unmet := &Unmet{path, value, state.Format(s.value, g.world)}
	if err != nil {
		return fmt.Errorf("%w: %v", unmet, err)
	}
	return unmet
}
