package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// Party returns a pack that defines each of the party as they stand, and seats them
// in any scene of the game. It is named for its file. The paths are those of the
// packs that it needs, beyond the bundled ones.
func Party(m *model.Model, file string) (text string, paths []string) {
	name := freeID(file, "party", func(id string) bool {
		return slices.ContainsFunc(m.Content.Packs, func(p *content.Pack) bool { return words.Same(p.Name, id) })
	})
	var sheets strings.Builder
	var ids, adds, afterwards []string
	game := m.Content.Game.Name
	for _, e := range m.Party() {
		kind := m.Kind(e)
		id := freeID(e.Name(), kind.Short, func(id string) bool { return slices.Contains(ids, id) })
		header := kind.ID()
		if kind.Pack == game {
			header = kind.Short
		}
		sheet := sheet{Model: m, entity: e}
		fmt.Fprintf(&sheets, "\n[%s.%s]\n%s", tomlKey(header), id, sheet.write())
		ids, adds, afterwards = append(ids, id), append(adds, "add "+name+":"+id), append(afterwards, sheet.lines...)
	}
	afterwards = append(afterwards, lastingLines(m)...)

	var names state.List
	for _, p := range needsOf(m) {
		if names = append(names, state.Text(p.Name)); p.Path != "" {
			paths = append(paths, p.Path)
		}
	}
	var b strings.Builder
	b.WriteString("# Give this file with --pack, and this party plays in place of the scene's own.\n")
	fmt.Fprintf(&b, "name = %q\nneeds = %s\nparty = [\n", name, tomlValue(names))
	for _, text := range append(adds, afterwards...) {
		fmt.Fprintf(&b, "  %s,\n", tomlValue(state.Text(text)))
	}
	return b.String() + "]\n" + sheets.String(), paths
}

// freeID returns an id made from a name, which is not taken.
func freeID(name, fallback string, taken func(id string) bool) string {
	id := cmp.Or(words.ID(name), fallback)
	free := id
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s-%d", id, n)
	}
	return free
}

// needsOf returns the game, and each pack that gives the party a kind, a field or a
// trait, or changes a setting that says what their fields may hold.
func needsOf(m *model.Model) []*content.Pack {
	used, settings := []string{m.Content.Game.Name}, []string(nil)
	for _, e := range m.Party() {
		used = append(used, m.Kind(e).Pack)
		for _, f := range m.Fields(e) {
			if isWritten(m, e, f) {
				used, settings = append(used, f.Pack), append(settings, f.Type.Settings()...)
			}
		}
		for _, slot := range m.Slots(e) {
			pack, _, _ := strings.Cut(state.TraitOf(slot.Key, state.SlotOf(slot.Value)), ":")
			used = append(used, pack)
		}
	}
	return slices.DeleteFunc(slices.Clone(m.Content.Packs), func(p *content.Pack) bool {
		shapes := m.Content.IsActive(p.Name) && slices.ContainsFunc(p.Changes, func(name string) bool { return slices.Contains(settings, name) })
		return !slices.Contains(used, p.Name) && !shapes
	})
}

// isWritten reports whether a field differs from what a definition would give it.
func isWritten(m *model.Model, e *state.Entity, f *state.Field) bool {
	v := m.Get(e, f)
	return !state.Equal(v, f.Default) && !(state.IsNone(v) && state.IsNone(f.Default))
}

// lastingLines returns the commands that put back the scene's lasting fields.
func lastingLines(m *model.Model) []string {
	scene := sheet{Model: m, entity: m.Scene()}
	var lines []string
	for _, f := range m.Content.SceneFields {
		if v := m.Get(m.Scene(), f); f.Lasting && (f.Start != "" || !state.Equal(v, f.Default)) {
			lines = append(lines, "lua peril.scene["+scene.lua(state.Text(f.Name))+"] = "+scene.lua(v))
		}
	}
	return lines
}

// A sheet is one member of the party being written out.
type sheet struct {
	*model.Model
	entity *state.Entity
	lines  []string // commands that put in what a definition cannot hold
}

// write returns the keys of the definition.
func (s *sheet) write() string {
	e := s.entity
	keys := state.Map{{Key: state.NameField, Value: state.Text(e.Name())}}
	if def := s.Content.Definitions.Get(e.Text(state.FromField)); def != nil && def.About != "" {
		keys = keys.With("about", state.Text(def.About))
	}
	for _, f := range s.Fields(e) {
		if isWritten(s.Model, e, f) {
			keys = keys.With(f.Name, s.written(s.Get(e, f), f.Default, &f.Type, f.Name))
		}
	}
	if e.Status() != state.Active {
		s.lines = append(s.lines, "set "+line.Quote(e.Name())+".status "+e.Status())
	}
	var b strings.Builder
	for _, p := range keys {
		if parts, _ := p.Value.(state.Map); slices.ContainsFunc(parts, func(p state.Pair) bool { _, deep := p.Value.(state.Map); return deep }) {
			for _, part := range parts {
				fmt.Fprintf(&b, "%s.%s\n", tomlKey(p.Key), tomlPair(part))
			}
		} else {
			fmt.Fprintln(&b, tomlPair(p))
		}
	}
	return b.String()
}

// written returns what a definition must lay on base, the default, to get v.
// Whatever TOML has no way to say is left to a line of Lua. The type is nil
// where anything goes.
func (s *sheet) written(v, base state.Value, t *state.Type, path ...string) state.Value {
	m, isMap := v.(state.Map)
	if !isMap {
		if fitsTOML(v, t) {
			return v
		}
		s.assign(path, v)
		return nil
	}
	out := state.Map{}
	for _, p := range m {
		out = out.With(p.Key, s.written(p.Value, state.At(base, p.Key), partOf(t, p.Key), append(slices.Clip(path), p.Key)...))
	}
	defaults, _ := base.(state.Map)
	for _, p := range defaults {
		switch part := partOf(t, p.Key); {
		case m.Index(p.Key) >= 0:
		case part == nil || part.Base == state.BoolType || part.Base == state.AnyType: // false would be a value
			s.assign(append(slices.Clip(path), p.Key), nil)
		default:
			out = out.With(p.Key, state.Bool(false))
		}
	}
	return out
}

// partOf returns the type of what a table of type t has under key, if it is known.
func partOf(t *state.Type, key string) *state.Type {
	switch {
	case t == nil:
		return nil
	case t.Base == state.TraitsType:
		return &state.Type{Base: state.RecordType}
	case t.Fields.Get(key) != nil:
		return &t.Fields.Get(key).Type
	}
	return t.Of
}

// fitsTOML reports whether v would be read back as it is. Dice are written as
// text, so they need a type that makes them dice again.
func fitsTOML(v state.Value, t *state.Type) bool {
	switch v := v.(type) {
	case state.ID:
		return false
	case state.Dice:
		return t != nil && t.Base != state.AnyType
	case state.List:
		return !slices.ContainsFunc(v, func(item state.Value) bool { return !fitsTOML(item, partOf(t, "")) })
	case state.Map:
		return !slices.ContainsFunc(v, func(p state.Pair) bool { return !fitsTOML(p.Value, partOf(t, p.Key)) })
	}
	return true
}

func (s *sheet) assign(path []string, v state.Value) {
	text := "lua " + s.lua(s.entity.ID)
	for _, key := range path {
		text += "[" + s.lua(state.Text(key)) + "]"
	}
	s.lines = append(s.lines, text+" = "+s.lua(v))
}

// lua returns an expression for v. Anyone outside the party is left behind.
func (s *sheet) lua(v state.Value) string {
	var parts []string
	switch v := v.(type) {
	case nil:
		return "nil"
	case state.Text:
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`).Replace(string(v)) + `"`
	case state.Dice:
		return fmt.Sprintf("peril.dice(%q)", v)
	case state.ID:
		if e := s.World.Entity(v); slices.Contains(s.Party(), e) {
			return "peril.find(" + s.lua(state.Text(e.Name())) + ")"
		}
		return "nil"
	case state.List:
		for _, item := range v {
			if text := s.lua(item); text != "nil" {
				parts = append(parts, text)
			}
		}
	case state.Map:
		for _, p := range v {
			parts = append(parts, "["+s.lua(state.Text(p.Key))+"] = "+s.lua(p.Value))
		}
	default:
		return v.String()
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}

// tomlValue spells v on one line. The encoder would sort the keys of a table,
// whose order matters, so it is given only single values.
func tomlValue(v state.Value) string {
	var parts []string
	switch v := v.(type) {
	case state.List:
		for _, item := range v {
			parts = append(parts, tomlValue(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case state.Map:
		if len(v) == 0 {
			return "{}"
		}
		for _, p := range v {
			parts = append(parts, tomlPair(p))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	case state.Dice:
		return tomlValue(state.Text(v.String()))
	}
	return strings.TrimPrefix(encode("v", v), "v = ")
}

func tomlKey(key string) string { return strings.TrimSuffix(encode(key, state.Int(0)), " = 0") }

func tomlPair(p state.Pair) string { return tomlKey(p.Key) + " = " + tomlValue(p.Value) }

func encode(key string, v state.Value) string {
	data, _ := toml.Marshal(map[string]state.Value{key: v}) // text, a number or a bool always encodes
	return strings.TrimSpace(string(data))
}
