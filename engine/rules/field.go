package rules

import (
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/model"
	"peril/engine/state"
)

// Fields finds and writes the fields of those in the scene.
type Fields struct{ run *Run }

// Set stores v at path within one of e's fields, if it fits, and announces it.
func (fs Fields) Set(e *state.Entity, f *state.Field, path []string, v state.Value) error {
	r := fs.run
	m := r.Model
	if r.locked != nil {
		return r.locked
	}
	old := m.Get(e, f)
	if path == nil && e.ID != state.RulesID && state.Equal(old, v) {
		return nil
	}
	if path != nil || !f.Type.PlainlyHolds(v) {
		var err error
		if v, err = fs.fit(e, f, old, path, v); err != nil {
			return fmt.Errorf("%s: %w", model.PathTo(e, f.Name), err)
		}
		if state.Equal(old, v) && e.ID != state.RulesID {
			return nil
		}
	}
	m.World.Set(e, f.Name, v)
	r.Pending.Judge = r.Pending.Judge || f.Decisive
	if e.ID == state.RulesID && !r.Typed() {
		changed := state.Map{{Key: f.Name, Value: state.Bool(true)}}
		m.World.Set(m.Scene(), model.ChangedField, state.Merge(m.Scene().Get(model.ChangedField), changed))
	}
	if e == r.arriving { // its fields are told as its arrival, and checked once it has them all
		return nil
	}
	if f.Type.Base == state.TraitsType {
		if err := fs.checkWritten(e, f, path); err != nil {
			return err
		}
	} else if !f.Quiet && !f.Hidden {
		r.Notice()
	}
	if r.out != nil {
		fs.announce(e, f, path, state.At(old, path...), state.At(v, path...))
	}
	return nil
}

// fit returns what a field is to hold, with v at path.
func (fs Fields) fit(e *state.Entity, f *state.Field, old state.Value, path []string, v state.Value) (_ state.Value, err error) {
	r := fs.run
	if f.Type.Base == state.TraitsType {
		path, v = asNewSlot(old, path, v)
		if v, err = r.Traits.withTraits(e, old, path, v); err != nil {
			return nil, err
		}
	}
	v, err = f.Type.Put(old, path, v, r.Scope(e))
	switch {
	case err != nil:
		return nil, err
	case v == nil && f.Default != nil:
		return nil, fmt.Errorf("it cannot be none; give it %s", f.Default)
	case e.ID != state.SceneID:
	case f.Name == model.IDField || f.Name == model.PackField || f.Name == model.GameField:
		return nil, fmt.Errorf("it cannot be changed; start another scene instead")
	case f.Name == model.NextField && v != nil:
		_, err = r.Model.NextScene(v.String())
	}
	return v, err
}

// checkWritten has the traits in a field check the slots that a write touched.
func (fs Fields) checkWritten(e *state.Entity, f *state.Field, path []string) error {
	if len(path) > 1 && path[1] == state.SlotMemory {
		return nil
	}
	for _, slot := range fs.run.Traits.Slots(e) {
		if slot.Field == f.Name && (len(path) == 0 || slot.Key == path[0]) {
			if err := fs.run.Traits.CheckSlot(slot); err != nil {
				return fmt.Errorf("%s.%w", e.Name(), err)
			}
		}
	}
	return nil
}

// CheckPath returns an error if nothing could ever lie at path within a field.
func (fs Fields) CheckPath(e *state.Entity, f *state.Field, path []string) error {
	t, v := &f.Type, fs.run.Model.Get(e, f)
	for _, key := range path {
		if v == nil || t.Base == state.TraitsType && state.At(v, key) == nil {
			break
		}
		var err error
		if key, t, err = t.Exact(v, key, fs.run.Scope(e)); err != nil {
			return fmt.Errorf("%s: %w", model.PathTo(e, f.Name), err)
		}
		v = state.At(v, key)
	}
	return nil
}

func (fs Fields) announce(e *state.Entity, f *state.Field, path []string, old, v state.Value) {
	r := fs.run
	m, slots := r.Model, f.Type.Base == state.TraitsType
	quiet := f.Quiet || f.Hidden || e.ID == state.LastID || slots && len(path) != 1
	if quiet && !r.Typed() {
		if r.Input.Trace {
			r.Trace("    %s %s → %s", strings.Join(append([]string{model.PathTo(e, f.Name)}, path...), "."), m.Format(old), m.Format(v))
		}
		return
	}
	report := engine.Report{Kind: engine.ChangeReport, Title: e.Name(), Cause: r.cause(), Correction: r.Typed(), Bookkeeping: f.Bookkeeping}
	report.Field = strings.Join(append([]string{f.Title()}, path...), " ")
	report.Old, report.New = state.FormatChange(old, v, m.World)
	if slots && len(path) == 1 {
		name := func(slot state.Value) string {
			if slot == nil {
				return "none"
			}
			name, _ := r.Traits.Describe(e, f.Name, state.Pair{Key: path[0], Value: slot})
			return name
		}
		report.Field, report.Old, report.New = f.Title(), name(old), name(v)
	}
	if engine.FieldAudience(e, f, path) == engine.GMOnly || slots && path == nil {
		// A note is the one kind that every host knows to keep from the players.
		report = engine.Report{Kind: engine.NoteReport, Text: report.Tidy().Text, Correction: report.Correction}
	}
	r.Report(report)
}

// Visible returns those of e's fields that what is running may see.
func (fs Fields) Visible(e *state.Entity) state.Fields {
	r := fs.run
	fields := r.Model.Fields(e)
	if r.Sees(engine.GMOnly) {
		return fields
	}
	return slices.DeleteFunc(slices.Clone(fields), func(f *state.Field) bool { return !r.Sees(engine.FieldAudience(e, f, nil)) })
}

// Named is [state.World.Named], but a trigger's lines know everyone by the names
// that they arrived with.
func (r *Run) Named(name string, filters ...func(*state.Entity) bool) (*state.Entity, error) {
	if len(r.Pending.Firing) > 0 {
		return r.Model.NamedInScript(name, filters...)
	}
	return r.Model.World.Named(name, filters...)
}

// Scope lets a type see the game from the running pack. Short names of traits are
// sought among those that a carrier may have, if there is one.
func (r *Run) Scope(carrier *state.Entity) state.Scope {
	r.scope = scope{r, carrier}
	return &r.scope
}

type scope struct {
	run     *Run
	carrier *state.Entity
}

func (s *scope) Setting(name string) state.Value          { return s.run.Model.Setting(name) }
func (s *scope) Named(name string) (*state.Entity, error) { return s.run.Named(name) }

func (s *scope) Params(trait string) (string, state.Fields, error) {
	r, carrier := s.run, s.carrier
	if r.Runtime == nil { // no rules are running yet
		return "", nil, nil
	}
	if strings.Contains(trait, ":") { // it has been chosen already
		carrier = nil
	}
	defer func(same scope) { *s = same }(*s) // loading a trait's pack may use the scope
	t, err := r.Traits.Find(trait, carrier)
	if err != nil {
		return "", nil, err
	}
	return t.id, t.Params, nil
}

// Fit is [state.Type.Fit] within this game.
func (r *Run) Fit(t *state.Type, v state.Value) (state.Value, error) { return t.Fit(v, r.Scope(nil)) }
