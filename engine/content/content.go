// Package content describes what packs define, once checked and merged: kinds,
// settings, definitions, tables and scenes. All of it is immutable.
package content

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/state"
	"peril/engine/table"
)

// Content is all that the packs offer to one scene. Only the active packs'
// fields, settings and patches have been applied.
type Content struct {
	Game   *Pack   // nil before the first scene
	Packs  []*Pack // all that loaded, each after those that it needs
	Active []*Pack // those in force, in the order that their hooks run

	Settings    state.Fields // Default is what the active packs agree on
	SceneFields state.Fields // what the active packs add to the scene
	LastFields  state.Fields // and to the last action's roll

	Kinds       Index[*Kind]
	Definitions Index[*Definition]
	Tables      Index[*Table]
	Scenes      Index[*Scene]
}

// Pack returns the pack of that name, or nil.
func (c *Content) Pack(name string) *Pack {
	if i := slices.IndexFunc(c.Packs, func(p *Pack) bool { return p.Name == name }); i >= 0 {
		return c.Packs[i]
	}
	return nil
}

// IsActive reports whether the pack of that name is in force.
func (c *Content) IsActive(name string) bool {
	return slices.ContainsFunc(c.Active, func(p *Pack) bool { return p.Name == name })
}

// Shadowed returns the bundled field or setting among fields that has lost its
// plain name to a homebrew pack's, and is now called "pack:name". There is
// usually none, and it returns nil.
func Shadowed(fields state.Fields, name string) *state.Field {
	for _, f := range fields {
		if len(f.Name) == len(f.Pack)+1+len(name) && f.Name[len(f.Pack)] == ':' && strings.HasSuffix(f.Name, name) {
			return f
		}
	}
	return nil
}

// FieldFor returns the field or setting that a pack's code means by name, or
// nil. Where a homebrew field shadows a bundled one, the homebrew pack and the
// packs that need it mean the former, and all others mean the latter.
func (c *Content) FieldFor(pack string, fields state.Fields, name string) *state.Field {
	plain, shadowed := fields.Get(name), Shadowed(fields, name)
	if shadowed == nil {
		return plain
	}
	if p := c.Pack(pack); plain != nil && (p == nil || pack == plain.Pack || slices.Contains(p.Needs, plain.Pack)) {
		return plain
	}
	return shadowed
}

// A Pack is what a pack says of itself.
type Pack struct {
	Name    string // the first half of its ids
	Title   string
	Version string
	About   string
	Credit  string
	Accent  string   // a colour for its pages, as "#rrggbb"; or empty
	Path    string   // where it was read from; empty if it is bundled
	Needs   []string // directly or not
	Changes []string // the settings that its [rules] change
	Asked   bool     // the user named it, so it is active wherever it can be
	Game    *Game    // nil unless it is a game
	Party   []Line   // seat those who are to play any scene, in place of its own party
}

// A Game is what makes a pack one that scenes can name.
type Game struct {
	TryOut  []Line // finish the board when a definition is tried out
	Compare string // a yes/no setting that a try-out is simulated with and without
}

// A Place is a line in a pack's file.
type Place struct {
	Pack string
	File string // as the user would name it
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// A Line is a command line written in a pack.
type Line struct {
	Text  string
	Place Place
}

// A Ref identifies something that a pack declares.
type Ref struct {
	Pack  string
	Short string // unique within the pack
}

// ID returns the full id, "pack:name".
func (r Ref) ID() string { return r.Pack + ":" + r.Short }

// Short returns the last part of a full id.
func Short(id string) string { return id[strings.LastIndexByte(id, ':')+1:] }

// A Kind is a sort of entity.
type Kind struct {
	Ref
	Help   string
	Party  bool         // played by a player, and kept from scene to scene
	Fields state.Fields // its own pack's first; every kind has TraitsField

	Parents []string // the full ids of the kinds that it extends, nearest first
	Roles   []string // words that it shares with other kinds; its parents' too
}

// Is reports whether k is the kind with that full id, extends it, or has that role.
func (k *Kind) Is(idOrRole string) bool {
	return slices.Contains(k.Roles, idOrRole) || slices.Contains(k.Parents, idOrRole) || k.ID() == idOrRole
}

// TraitsField is the field of slots that every kind, and the scene, has.
const TraitsField = "traits"

// A Definition is an entity ready to be added.
type Definition struct {
	Ref
	Kind   string    // the full id
	Name   string    // never empty
	About  string    // for its stat block
	Fields state.Map // defaults, parents and patches merged; slots as written
	Place  Place

	// Origins says where each value was written, by its path in Fields joined
	// with dots. A table is from where it was first written.
	Origins map[string]Place
}

// Origin returns where the value at path, or else what holds it, was written.
func (d *Definition) Origin(path ...string) Place {
	for ; len(path) > 0; path = path[:len(path)-1] {
		if place, ok := d.Origins[strings.Join(path, ".")]; ok {
			return place
		}
	}
	return d.Place
}

// A Table is a random table.
type Table struct {
	Ref
	*table.Table
}
