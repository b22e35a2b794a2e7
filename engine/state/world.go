package state

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/dice"
	"peril/engine/words"
)

// The entities that every world has. They are never in play.
const (
	SceneID ID = iota // the scene being played
	RulesID           // the settings that have been changed
	LastID            // the last action's roll
	firstID
)

// The fields that every other entity has.
const (
	KindField   = "kind" // the full id of its kind; setting it makes the entity
	NameField   = "name"
	StatusField = "status"
	FromField   = "from" // the full id of its definition, if it has one
)

// The statuses. A removed entity can no longer be named, but it keeps its id,
// so that nothing which refers to it is left dangling.
const (
	Active   = "active"
	Out      = "out"
	Defeated = "defeated"
	Removed  = "removed"
)

// An Entity is someone or something with fields.
type Entity struct {
	ID                         ID
	kind, name, folded, status string
	fields                     Map // sorted by name; so few that a search beats a hash
}

// Kind returns the full id of e's kind.
func (e *Entity) Kind() string { return e.kind }

// Name returns e's name as it was spelt.
func (e *Entity) Name() string { return e.name }

// Status returns Active, Out, Defeated or Removed.
func (e *Entity) Status() string { return e.status }

// Get returns what was stored in a field, knowing nothing of defaults.
func (e *Entity) Get(field string) Value { return e.fields.Get(field) }

// Text returns what was stored in a field if that is text.
func (e *Entity) Text(field string) string {
	text, _ := e.fields.Get(field).(Text)
	return string(text)
}

// Snapshot returns all that is stored, by the field's name in sorted order.
func (e *Entity) Snapshot() Map { return slices.Clone(e.fields) }

// Stored returns the names of the fields that hold something, sorted.
func (e *Entity) Stored() []string { return Texts(e.fields) }

func (e *Entity) store(i int, field string, v Value) {
	switch {
	case i >= 0 && v != nil:
		e.fields[i].Value = v
	case i >= 0:
		e.fields = slices.Delete(e.fields, i, i+1)
	case v != nil:
		i, _ = slices.BinarySearchFunc(e.fields, field, func(p Pair, key string) int { return strings.Compare(p.Key, key) })
		e.fields = slices.Insert(e.fields, i, Pair{field, v})
	}
}

// A World is the whole state of a game. It notes each change, so that any
// stretch of them can be taken back or saved.
type World struct {
	Random  dice.Generator
	all     []*Entity // by ID
	cast    []*Entity // those not removed, by ID
	changes []Change

	// Written, if set, is called after each write, and each that is taken back.
	Written func(e *Entity, field string, v Value)
}

// NewWorld returns a world with nobody in it.
func NewWorld(seed uint64) *World {
	w := &World{Random: dice.NewGenerator(seed)}
	for id := range firstID {
		w.all = append(w.all, &Entity{ID: id})
	}
	return w
}

// Clone returns a world that shares nothing mutable with w.
func (w *World) Clone() *World {
	c := &World{Random: w.Random, all: make([]*Entity, len(w.all))}
	for i, e := range w.all {
		twin := *e
		twin.fields = slices.Clone(e.fields)
		c.all[i] = &twin
	}
	for _, e := range w.cast {
		c.cast = append(c.cast, c.all[e.ID])
	}
	return c
}

// Equal reports whether nothing tells w and v apart.
func (w *World) Equal(v *World) bool {
	return w.Random == v.Random && slices.EqualFunc(w.all, v.all, func(a, b *Entity) bool {
		return Equal(a.fields, b.fields)
	})
}

// Entity returns the entity with that id, or nil.
func (w *World) Entity(id ID) *Entity {
	if id < 0 || int(id) >= len(w.all) {
		return nil
	}
	return w.all[id]
}

// Cast returns the entities that have not been removed, in the order added.
// Later changes leave the slice as it is; the caller must too.
func (w *World) Cast() []*Entity { return w.cast }

// Create returns a new entity of that kind.
func (w *World) Create(kind, name string) *Entity {
	c := Change{Entity: ID(len(w.all)), Field: KindField, New: Text(kind)}
	w.changes = append(w.changes, c)
	w.write(c.Entity, c.Field, c.New)
	e := w.all[c.Entity]
	w.Set(e, NameField, Text(name))
	w.Set(e, StatusField, Text(Active))
	return e
}

// Set stores v in a field, unchecked.
func (w *World) Set(e *Entity, field string, v Value) {
	var old Value
	i := e.fields.IndexExactly(field)
	if i >= 0 {
		old = e.fields[i].Value
	}
	if !Equal(old, v) {
		w.changes = append(w.changes, Change{Entity: e.ID, Field: field, Old: old, New: v})
		w.writeAt(e, i, field, v)
	}
}

func (w *World) write(id ID, field string, v Value) {
	if int(id) == len(w.all) {
		w.all = append(w.all, &Entity{ID: id, fields: make(Map, 0, 8)})
	}
	w.writeAt(w.all[id], w.all[id].fields.IndexExactly(field), field, v)
}

// writeAt is write for a field that is the i'th of e's, or -1 if it is not stored.
func (w *World) writeAt(e *Entity, i int, field string, v Value) {
	id := e.ID
	e.store(i, field, v)
	if w.Written != nil {
		w.Written(e, field, v)
	}
	if id < firstID {
		return
	}
	switch field {
	case KindField:
		if e.kind = e.Text(field); v == nil {
			w.all = w.all[:id]
		}
	case NameField:
		e.name = e.Text(field)
		e.folded = words.Fold(e.name)
	case StatusField:
		e.status = e.Text(field)
		i, listed := slices.BinarySearchFunc(w.cast, id, func(e *Entity, id ID) int { return int(e.ID - id) })
		if gone := v == nil || e.status == Removed; gone && listed {
			w.cast = append(w.cast[:i:i], w.cast[i+1:]...)
		} else if !gone && !listed {
			w.cast = slices.Concat(w.cast[:i], []*Entity{e}, w.cast[i:])
		}
	}
}

// A Mark is a moment that the world can go back to.
type Mark struct {
	changes int
	random  dice.Generator
}

// Mark returns the present moment.
func (w *World) Mark() Mark { return Mark{len(w.changes), w.Random} }

// Rewind takes back everything since m, the generator's draws included.
func (w *World) Rewind(m Mark) {
	for _, c := range slices.Backward(firstWrites(w.changes[m.changes:])) {
		w.write(c.Entity, c.Field, c.Old)
	}
	w.changes, w.Random = w.changes[:m.changes], m.random
}

// Since returns the changes made since m. They are valid until the next.
func (w *World) Since(m Mark) []Change { return w.changes[m.changes:] }

// Commit forgets the changes so far, which makes every Mark void.
func (w *World) Commit() { w.changes = w.changes[:0] }

// Revert takes back changes, which must be the last ones made or applied.
func (w *World) Revert(changes []Change) { w.revert(changes, copied) }

// Apply makes changes again. If they do not follow from the world as it is,
// it makes none.
func (w *World) Apply(changes []Change) error { return w.apply(changes, copied) }

func (w *World) revert(changes []Change, editable func(Value) Value) {
	for _, c := range slices.Backward(changes) {
		v := c.Old
		if c.At != nil {
			v, _ = splice(w.all[c.Entity].Get(c.Field), c.At, c.New, c.Old, editable)
		}
		w.write(c.Entity, c.Field, v)
	}
}

func (w *World) apply(changes []Change, editable func(Value) Value) error {
	for i, c := range changes {
		v, follows := c.New, false
		switch e := w.Entity(c.Entity); {
		case c.Field == KindField && c.Entity >= firstID:
			follows = int(c.Entity) == len(w.all) && c.At == nil && c.Old == nil && c.New != nil
		case e != nil && c.At != nil:
			v, follows = splice(e.Get(c.Field), c.At, c.Old, c.New, editable)
		case e != nil:
			follows = Equal(e.Get(c.Field), c.Old)
		}
		if !follows {
			w.revert(changes[:i], editable)
			return fmt.Errorf("the change to %q of entity %d does not follow from the steps before it", c.Field, c.Entity)
		}
		w.write(c.Entity, c.Field, v)
	}
	return nil
}

// A Replay works out what a long series of changes comes to. It edits tables in
// place, where a World would copy them, so each change must be given to it only
// once and share its values with nothing.
type Replay struct{ world *World }

// NewReplay returns a replay that starts with nobody in it.
func NewReplay() Replay { return Replay{NewWorld(0)} }

// Apply is like [World.Apply].
func (r Replay) Apply(changes []Change) error { return r.world.apply(changes, inPlace) }

// Revert is like [World.Revert].
func (r Replay) Revert(changes []Change) { r.world.revert(changes, inPlace) }

// Finish ends the replay, and returns the changes that take a new world straight
// to the same state.
func (r Replay) Finish() []Change {
	count := 0
	for _, e := range r.world.all {
		count += len(e.fields)
	}
	changes := make([]Change, 0, count)
	for _, e := range r.world.all {
		if kind := e.Get(KindField); kind != nil {
			changes = append(changes, Change{Entity: e.ID, Field: KindField, New: kind})
		}
		for _, p := range e.fields {
			if p.Key != KindField {
				changes = append(changes, Change{Entity: e.ID, Field: p.Key, New: p.Value})
			}
		}
	}
	return changes
}
