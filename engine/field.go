package engine

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// Kind returns e's kind, or nil if it has none or the packs no longer know it.
func (g *Game) Kind(e *state.Entity) *content.Kind { return g.content.Kinds.Get(e.Kind()) }

// Fields returns the fields that are declared for e.
func (g *Game) Fields(e *state.Entity) state.Fields {
	switch e.ID {
	case state.SceneID:
		return g.scene
	case state.RulesID:
		return g.content.Settings
	case state.LastID:
		return g.last
	}
	if kind := g.Kind(e); kind != nil {
		return kind.Fields
	}
	return nil
}

// NoField returns the error for a field that e does not have.
func (g *Game) NoField(e *state.Entity, name string) error {
	known := g.Fields(e).Names()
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

// Get returns the value of one of e's fields.
func (g *Game) Get(e *state.Entity, f *state.Field) state.Value {
	if v := e.Get(f.Name); v != nil {
		return v
	}
	if e.ID == state.RulesID {
		if scene := g.SceneDef(); scene != nil {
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
func (g *Game) Setting(name string) state.Value {
	if v, ok := g.looked[name]; ok {
		return v
	}
	f := g.content.Settings.Get(name)
	if f == nil {
		return nil
	}
	if g.looked == nil {
		g.looked = map[string]state.Value{}
	}
	g.looked[name] = g.Get(g.world.Entity(state.RulesID), f)
	return g.looked[name]
}

// Set stores v at path within one of e's fields, if it fits, and announces it.
func (g *Game) Set(e *state.Entity, f *state.Field, path []string, v state.Value) error {
	tx := g.tx
	switch {
	case tx.looking:
		return errLooking
	case e.ID == state.SceneID && isFixed(f.Name):
		return fmt.Errorf("scene.%s cannot be changed; start another scene instead", f.Name)
	}
	old := g.Get(e, f)
	if path == nil && e.ID != state.RulesID && state.Equal(old, v) {
		return nil
	}
	v, err := f.Type.Put(old, path, v, g.scope())
	if err == nil && v == nil && f.Default != nil {
		err = fmt.Errorf("it cannot be none; give it %s", f.Default)
	}
	if err == nil && e.ID == state.SceneID && f.Name == nextField && v != nil {
		_, err = g.follower(v.String())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", g.pathTo(e, f), err)
	}
	if state.Equal(old, v) && e.ID != state.RulesID {
		return nil
	}
	g.world.Set(e, f.Name, v)
	tx.judge = tx.judge || f.Decisive
	if e.ID == state.RulesID && !g.typed() {
		g.setScene(changedField, state.Merge(g.Scene().Get(changedField), state.Map{{Key: f.Name, Value: state.Bool(true)}}))
	}
	if !f.Quiet && !f.Hidden && f.Type.Base != state.TraitsType {
		g.notice()
	}
	if !g.Quiet() {
		g.announce(e, f, path, state.At(old, path...), state.At(v, path...))
	}
	return nil
}

// CheckPath returns an error if nothing could ever lie at path within a field.
func (g *Game) CheckPath(e *state.Entity, f *state.Field, path []string) error {
	t, v := &f.Type, g.Get(e, f)
	for _, key := range path {
		if v == nil || t.Base == state.TraitsType && state.At(v, key) == nil {
			break
		}
		var err error
		if key, t, err = t.Exact(v, key, g.scope()); err != nil {
			return fmt.Errorf("%s: %w", g.pathTo(e, f), err)
		}
		v = state.At(v, key)
	}
	return nil
}

// typed reports whether the line that the user typed is itself making a change,
// rather than some rule or scene that it set off.
func (g *Game) typed() bool { return g.tx.depth <= 1 && g.tx.actor.pack == "" }

func (g *Game) pathTo(e *state.Entity, f *state.Field) string {
	if i := slices.Index([]state.ID{state.SceneID, state.RulesID, state.LastID}, e.ID); i >= 0 {
		return roots()[i] + "." + f.Name
	}
	return e.Name() + "." + f.Name
}

func (g *Game) announce(e *state.Entity, f *state.Field, path []string, old, v state.Value) {
	r := Report{Kind: ChangeReport, Title: e.Name(), Field: strings.Join(append([]string{f.Title()}, path...), " ")}
	r.Old, r.New = state.Format(old, g.world), state.Format(v, g.world)
	quiet := f.Quiet || f.Hidden || e.ID == state.LastID || f.Type.Base == state.TraitsType && len(path) != 1
	switch {
	case g.tx.hushed:
		return
	case quiet && !g.typed():
		if g.tx.Trace {
			g.trace("    %s %s → %s", strings.Join(append([]string{g.pathTo(e, f)}, path...), "."), r.Old, r.New)
		}
		return
	case f.Type.Base == state.TraitsType && len(path) == 1:
		name := func(slot state.Value) string {
			if slot == nil {
				return "none"
			}
			name, _ := g.describeSlot(state.Pair{Key: path[0], Value: slot})
			return name
		}
		r.Field, r.Old, r.New = f.Title(), name(old), name(v)
	}
	r.Cause = g.cause()
	g.Report(r)
}

// A scope lets a type see the game, from the pack that is running.
type scope struct{ *Game }

func (g *Game) scope() scope { return scope{g} }

func (s scope) Named(name string) (*state.Entity, error) { return s.world.Named(name) }

func (s scope) Params(trait string) (string, state.Fields, error) {
	t, err := s.runtime.Trait(trait, s.tx.actor.pack)
	if err != nil {
		return "", nil, err
	}
	return t.id, t.Params, nil
}

// Fit is [state.Type.Fit] within this game.
func (g *Game) Fit(t *state.Type, v state.Value) (state.Value, error) {
	return t.Fit(v, g.scope())
}

// strays describes what the state holds that the packs no longer declare.
func (g *Game) strays() []string {
	if g.missing != nil {
		return []string{g.errMissing().Error()}
	}
	var found []string
	if id := g.Scene().Text(idField); id != "" && g.SceneDef() == nil {
		found = append(found, fmt.Sprintf("the packs no longer have the scene %q, so its settings, goal and triggers are not in force", id))
	}
	for _, e := range append([]*state.Entity{g.Scene(), g.world.Entity(state.RulesID)}, g.world.Cast()...) {
		if e.Kind() != "" && g.Kind(e) == nil {
			found = append(found, fmt.Sprintf("the packs no longer have the kind %q; %s is kept, but no rule applies to it", e.Kind(), e.Name()))
			continue
		}
		for _, name := range e.Stored() {
			if g.Fields(e).Get(name) == nil && headField(name) == nil {
				found = append(found, fmt.Sprintf("the packs no longer declare %s; its value is kept", g.pathTo(e, &state.Field{Name: name})))
			}
		}
	}
	for _, id := range g.Carried() {
		if _, err := g.runtime.Trait(id, ""); err != nil {
			found = append(found, fmt.Sprintf("the trait %q is kept, but does nothing: %v", id, err))
		}
	}
	return found
}

func (g *Game) errMissing() error {
	return fmt.Errorf("this game can be read but not played until its packs load: %w", g.missing)
}
