package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// A Template is what an entity is made from: a kind, and perhaps a definition.
type Template struct {
	Kind       *content.Kind
	Definition *content.Definition
	original   *state.Entity // whose fields are copied, if set
}

// DefinitionName returns the title by which a definition is matched.
func DefinitionName(d *content.Definition) string { return d.Name }

// Template returns the kind or the definition that a name means to a pack.
func (c Cast) Template(name, pack string) (Template, error) {
	m := c.run.Model
	if kind := m.Content.Kinds.Get(name); kind != nil && m.Content.IsActive(kind.Pack) {
		return Template{Kind: kind}, nil
	}
	if kind, err := m.FindKind(name, pack); err == nil && words.Same(kind.Short, content.Short(name)) {
		return Template{Kind: kind}, nil
	}
	definitions := c.run.VisibleDefinitions()
	def, err := definitions.Match("definition", name, m.From(pack), DefinitionName)
	if errors.As(err, new(*content.Missing)) {
		known := m.KindNames()
		hint := cmp.Or(words.DidYouMean(name, append(known, definitions.Shorts()...)), words.Hint(name, known))
		return Template{}, fmt.Errorf("there is no kind or definition %q%s", name, hint)
	}
	if err != nil {
		return Template{}, err
	}
	kind := m.Content.Kinds.Get(def.Kind)
	if !m.Content.IsActive(kind.Pack) {
		return Template{}, fmt.Errorf("%s is a %s of %s, which this scene does not use", def.Name, kind.Short, kind.Pack)
	}
	return Template{Kind: kind, Definition: def}, nil
}

// VisibleDefinitions returns the definitions that what is running may know of.
// Players know those that they could play; the rest are the GM's surprises.
func (r *Run) VisibleDefinitions() *content.Index[*content.Definition] {
	c := r.Model.Content
	if r.Sees(engine.GMOnly) {
		return &c.Definitions
	}
	var playable content.Index[*content.Definition]
	for _, def := range c.Definitions.All() {
		if kind := c.Kinds.Get(def.Kind); kind.Party && c.IsActive(kind.Pack) {
			playable.Add(def)
		}
	}
	return &playable
}

// Add adds an entity of a kind or from a definition, as a pack would find it.
// Fields may include its name.
func (c Cast) Add(what, pack string, fields state.Map) (*state.Entity, error) {
	t, err := c.Template(what, pack)
	if err != nil {
		return nil, err
	}
	return c.create(t, fields, nil)
}

// AddCopy is like Add, but starts from the name and fields that another has now.
func (c Cast) AddCopy(original *state.Entity, fields state.Map) (*state.Entity, error) {
	m := c.run.Model
	t := Template{m.Kind(original), m.Content.Definitions.Get(original.Text(state.FromField)), original}
	if t.Kind == nil {
		return nil, errors.New("only an entity of a known kind can be copied")
	}
	name := state.Map{{Key: state.NameField, Value: state.Text(original.Name())}}
	return c.create(t, state.Merge(name, fields).(state.Map), nil)
}

func (c Cast) create(t Template, fields state.Map, sets []engine.Assignment) (*state.Entity, error) {
	r, w := c.run, c.run.Model.World
	if r.locked != nil {
		return nil, r.locked
	}
	if len(w.Cast()) >= MaxEntities {
		return nil, engine.Refuse("a scene may hold %d entities; remove some first", MaxEntities)
	}
	var name string
	if given := fields.Get(state.NameField); given != nil {
		name = given.String()
	} else if t.Definition != nil {
		name = t.Definition.Name
	} else {
		name = words.Title(t.Kind.Short)
	}
	name, err := checkName(name)
	if err != nil {
		return nil, &engine.Refusal{Err: err}
	}
	e := w.Create(t.Kind.ID(), w.FreeName(name))
	// Its fields, and what before hooks make of them, are told as its arrival.
	outer := r.arriving
	defer func() { r.arriving = outer }()
	r.arriving = e
	if err := c.fill(e, t, name, fields, sets); err != nil {
		return nil, err
	}
	r.Traits.TallyCarried(e)
	if !r.Events.heardAbout(r.Book.core[AddEvent], e) {
		return e, c.arrive(e, outer, nil)
	}
	event, err := r.Events.Core(AddEvent, About(e), func() error { return c.arrive(e, outer, r.event) })
	if reason, cancelled := event.Cancelled(); cancelled {
		return nil, &engine.Refusal{Err: errors.New(reason)}
	}
	return e, err
}

// arrive tells of a new entity, as its event words that. The event may be nil.
func (c Cast) arrive(e, outer *state.Entity, event *Event) error {
	r := c.run
	r.arriving = outer
	if r.Notice(); r.out != nil {
		c.announce(e, event)
	}
	return nil
}

// fill gives a new entity its template's fields, then the rules', then the line's,
// then the host's variants. The name is as given, with no number added.
func (c Cast) fill(e *state.Entity, t Template, name string, fields state.Map, sets []engine.Assignment) error {
	r, m := c.run, c.run.Model
	if err := c.FillFrom(e, t); err != nil {
		return err
	}
	for _, p := range fields {
		if words.Same(p.Key, state.NameField) {
			continue
		}
		f := m.Content.FieldFor(r.actor.pack, t.Kind.Fields, p.Key)
		if f == nil {
			return model.NoField(e, p.Key, t.Kind.Fields)
		}
		if err := r.Fields.Set(e, f, nil, state.Merge(m.Get(e, f), p.Value)); err != nil {
			return err
		}
	}
	for i, set := range sets {
		if slices.ContainsFunc(sets[:i], func(other engine.Assignment) bool { return words.Same(other.Path, set.Path) }) {
			return fmt.Errorf("%s is given twice; give it once", set.Path)
		}
	}
	if variants := r.Options().Variants; len(variants) > 0 && t.original == nil {
		sets = slices.Concat(sets, variants[e.Text(state.FromField)], variants[name])
	}
	for _, set := range sets {
		target, err := r.Fields.Within(e, line.Keys(set.Path))
		if err == nil {
			err = target.Assign(set.Value)
		}
		if err != nil {
			return err
		}
		if r.Typed() && engine.FieldAudience(e, target.Field, target.Path) == engine.GMOnly {
			r.Reportf(engine.NoteReport, "%s: %s %s", e.Name(), set.Path, set.Value)
		}
	}
	return c.checkNew(e, t)
}

// FillFrom gives a new entity the fields of its template.
func (c Cast) FillFrom(e *state.Entity, t Template) (err error) {
	r, m := c.run, c.run.Model
	defer func(outer *state.Entity) { r.arriving = outer }(r.arriving)
	if r.arriving = e; t.Definition != nil {
		m.World.Set(e, state.FromField, state.Text(t.Definition.ID()))
	}
	for _, f := range t.Kind.Fields {
		v := f.Default
		if t.Definition != nil && t.Definition.Fields.Get(f.Name) != nil {
			v = t.Definition.Fields.Get(f.Name)
		}
		switch {
		case t.original != nil:
			v = m.Get(t.original, f)
		case f.Type.Base == state.TraitsType && !state.IsNone(v):
			v, err = r.Traits.FitSlots(e, v, t.origin(f))
		case v == nil && f.Start != "":
			v = m.Setting(f.Start)
		}
		if err == nil {
			err = r.Fields.Set(e, f, nil, v)
		}
		if err != nil {
			return err
		}
		m.World.Set(e, f.Name, m.Get(e, f)) // a copy, so that it outlasts edits to the default
	}
	return nil
}

func (t Template) origin(f *state.Field) Origin {
	if t.Definition == nil || t.Definition.Fields.Get(f.Name) == nil {
		return func(...string) content.Place { return content.Place{Pack: f.Pack} }
	}
	return func(path ...string) content.Place { return t.Definition.Origin(append([]string{f.Name}, path...)...) }
}

func (c Cast) checkNew(e *state.Entity, t Template) error {
	for _, f := range t.Kind.Fields {
		if f.Required && state.IsNone(c.run.Model.Get(e, f)) {
			return fmt.Errorf("a %s needs its %s (%s); add %s=…", t.Kind.Short, f.Title(), &f.Type, f.Name)
		}
	}
	for _, slot := range c.run.Traits.Slots(e) {
		if err := c.run.Traits.CheckSlot(slot); err != nil {
			return t.origin(t.Kind.Fields.Get(slot.Field)).place(slot.Key, err)
		}
	}
	return nil
}

// announce tells of a new entity, with what sets it apart from others of its kind.
func (c Cast) announce(e *state.Entity, event *Event) {
	r, kind := c.run, content.Short(e.Kind())
	introduction := fmt.Sprintf("New %s: %s", kind, e.Name())
	text, said := event.Text("text")
	if !said {
		text = introduction + c.notableFields(e)
	}
	if strings.HasPrefix(text, introduction) {
		r.Report(engine.Report{Kind: engine.InfoReport, Text: text, Title: e.Name(), Arrival: kind, Cause: r.cause()})
	} else if text != "" {
		r.Tell(text)
	}
}

// notableFields returns what follows a newcomer's name, such as " — luck 2".
func (c Cast) notableFields(e *state.Entity) string {
	m := c.run.Model
	var notable []string
	for _, f := range m.Fields(e) {
		v := m.Get(e, f)
		if !f.Quiet && !f.Hidden && f.Type.Base != state.TraitsType && !state.IsNone(v) && !state.Equal(v, f.Default) {
			notable = append(notable, f.Title()+" "+m.Format(v))
		}
	}
	if notable == nil {
		return ""
	}
	return " — " + strings.Join(notable, "; ")
}
