package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// A mould is what an entity is made from: a kind, and perhaps a definition.
type mould struct {
	kind *content.Kind
	def  *content.Definition
	twin *state.Entity // whose fields are copied, if set
}

func (g *Game) findMould(name, from string) (mould, error) {
	if kind := g.content.Kinds.Get(name); kind != nil && g.content.IsActive(kind.Pack) {
		return mould{kind: kind}, nil
	}
	if kind, err := g.FindKind(name, from); err == nil && words.Same(kind.Short, content.Short(name)) {
		return mould{kind: kind}, nil
	}
	def, err := g.content.Definitions.Match("definition", name, g.view(from), definitionName)
	if _, missing := err.(*content.Missing); missing {
		known := g.kindNames()
		hint := cmp.Or(words.DidYouMean(name, append(known, g.content.Definitions.Shorts()...)), words.Hint(name, known))
		return mould{}, fmt.Errorf("there is no kind or definition %q%s", name, hint)
	}
	if err != nil {
		return mould{}, err
	}
	kind := g.content.Kinds.Get(def.Kind)
	if !g.content.IsActive(kind.Pack) {
		return mould{}, fmt.Errorf("%s is a %s of %s, which this scene does not use", def.Name, kind.Short, kind.Pack)
	}
	return mould{kind: kind, def: def}, nil
}

func definitionName(d *content.Definition) string { return d.Name }

// Add adds an entity of a kind or from a definition, as the pack named from
// would find it. Fields may include its name.
func (g *Game) Add(what, from string, fields state.Map) (*state.Entity, error) {
	m, err := g.findMould(what, from)
	if err != nil {
		return nil, err
	}
	return g.create(m, fields, nil)
}

// AddTwin is like Add, but starts from the name and fields that twin has now.
func (g *Game) AddTwin(twin *state.Entity, fields state.Map) (*state.Entity, error) {
	m := mould{g.Kind(twin), g.content.Definitions.Get(twin.Text(state.FromField)), twin}
	if m.kind == nil {
		return nil, errors.New("only an entity of a known kind can be copied")
	}
	return g.create(m, state.Merge(state.Map{{Key: state.NameField, Value: state.Text(twin.Name())}}, fields).(state.Map), nil)
}

func (g *Game) cmdAdd(rest string) error {
	args, _, err := line.Words(rest)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return fmt.Errorf("add what? Name a kind (%s) or a definition", words.List("or", g.kindNames()))
	}
	m, err := g.findMould(line.Unquote(args[0]), g.tx.actor.pack)
	if err != nil {
		return err
	}
	rest = strings.TrimPrefix(rest, args[0])
	maker := g.book.makers[m.kind.ID()]
	if len(args) > 1 && m.def == nil && (maker == nil || !answersAny(maker, args[2:])) {
		if m.def = g.definitionCalled(m.kind, line.Unquote(args[1])); m.def != nil {
			rest = strings.Replace(rest, args[1], "", 1)
		}
	}
	if maker == nil || m.def != nil {
		maker = plainMaker(m)
	}
	c := *maker
	c.fields = m.kind.Fields.Names()
	g.tx.call.command = &c
	var sets []Assignment
	err = g.readAnswers(rest, func(id, typed string) bool {
		field, _, _ := line.CutAt(id, '.')
		if m.kind.Fields.Find(field) == nil {
			return false
		}
		sets = append(sets, Assignment{id, typed})
		return true
	})
	if err != nil {
		return err
	}
	fields, err := g.runMaker(&c)
	if err == nil {
		_, err = g.create(m, fields, sets)
	}
	return err
}

// answersAny reports whether some word may be an answer to one of c's questions.
func answersAny(c *Command, args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		id, _, named := line.CutAt(arg, '=')
		return !named || findQuestion(c.Questions, id) != nil
	})
}

// definitionCalled returns the definition of a kind with just that id or name.
func (g *Game) definitionCalled(kind *content.Kind, name string) *content.Definition {
	def, err := g.content.Definitions.Match("definition", name, g.view(g.tx.actor.pack), definitionName)
	if err != nil || def.Kind != kind.ID() || !words.Same(name, def.Name) && !words.Same(content.Short(name), def.Short) {
		return nil
	}
	return def
}

// plainMaker returns the maker that asks only for a name.
func plainMaker(m mould) *Command {
	q := nameQuestion("What is the " + m.kind.Short + " called?")
	c := &Command{Name: "add " + m.kind.Short, Questions: []*Question{q}}
	if m.def != nil {
		c.Name, q.Suggestion, q.Optional = "add "+m.def.Short, state.Text(m.def.Name), true
	}
	c.Usage = c.Name + " NAME FIELD=VALUE…"
	return c
}

func (g *Game) runMaker(c *Command) (state.Map, error) {
	if c.Run == nil {
		name, err := g.askFor(c.Questions[0], false)
		return state.Map{{Key: state.NameField, Value: name}}, err
	}
	defer func(a actor) { g.tx.actor = a }(g.tx.actor)
	g.tx.actor.pack = c.Pack
	return c.Run(), nil
}

func (g *Game) create(m mould, fields state.Map, sets []Assignment) (*state.Entity, error) {
	if g.tx.looking {
		return nil, errLooking
	}
	if len(g.world.Cast()) >= maxEntities {
		return nil, &Refusal{fmt.Errorf("a scene may hold %d entities; remove some first", maxEntities)}
	}
	var name string
	switch given := fields.Get(state.NameField); {
	case given != nil:
		name = given.String()
	case m.def != nil:
		name = m.def.Name
	default:
		name = words.Title(m.kind.Short)
	}
	name, err := checkName(name)
	if err != nil {
		return nil, &Refusal{err}
	}
	e := g.world.Create(m.kind.ID(), g.world.FreeName(name))
	// Its fields, and what before hooks make of them, are told as its arrival.
	defer func(hushed bool) { g.tx.hushed = hushed }(g.tx.hushed)
	g.tx.hushed = true
	if err := g.fill(e, m, fields.With(state.NameField, nil), sets); err != nil {
		return nil, err
	}
	event, err := g.emitFor(addEvent, about(e), func() error {
		if g.notice(); !g.Quiet() {
			g.Tell(cmp.Or(g.tx.event.text("text"), g.arrival(e)))
		}
		return nil
	})
	if event != nil && event.cancelled {
		return nil, &Refusal{errors.New(event.reason)}
	}
	return e, err
}

// fill gives a new entity its mould's fields, then the rules', then the line's.
func (g *Game) fill(e *state.Entity, m mould, fields state.Map, sets []Assignment) error {
	if m.def != nil {
		g.world.Set(e, state.FromField, state.Text(m.def.ID()))
	}
	for _, f := range m.kind.Fields {
		v, err := g.moulded(m, f)
		if err == nil {
			err = g.Set(e, f, nil, v)
		}
		if err != nil {
			return err
		}
		g.world.Set(e, f.Name, g.Get(e, f)) // a copy, so that it outlasts edits to the default
	}
	for _, p := range fields {
		f := m.kind.Fields.Get(p.Key)
		if f == nil {
			return g.NoField(e, p.Key)
		}
		if err := g.Set(e, f, nil, state.Merge(g.Get(e, f), p.Value)); err != nil {
			return err
		}
	}
	for i, set := range sets {
		if slices.ContainsFunc(sets[:i], func(other Assignment) bool { return words.Same(other.Path, set.Path) }) {
			return fmt.Errorf("%s is given twice; give it once", set.Path)
		}
	}
	if m.def != nil && m.twin == nil {
		sets = slices.Concat(sets, g.options.Variants[m.def.ID()])
	}
	for _, set := range sets {
		s, err := g.within(e, splitPath(set.Path))
		if err == nil {
			err = g.assign(s, set.Value)
		}
		if err != nil {
			return err
		}
	}
	for _, f := range m.kind.Fields {
		if f.Required && state.IsNone(g.Get(e, f)) {
			return fmt.Errorf("a %s needs its %s (%s); add %s=…", m.kind.Short, f.Title(), &f.Type, f.Name)
		}
	}
	return nil
}

// moulded returns the value that m gives a field, with any slots checked.
func (g *Game) moulded(m mould, f *state.Field) (state.Value, error) {
	if m.twin != nil {
		return g.Get(m.twin, f), nil
	}
	v, origin := f.Default, func(...string) content.Place { return content.Place{Pack: f.Pack} }
	if m.def != nil && m.def.Fields.Get(f.Name) != nil {
		v = m.def.Fields.Get(f.Name)
		origin = func(path ...string) content.Place { return m.def.Origin(append([]string{f.Name}, path...)...) }
	}
	switch {
	case f.Type.Base == state.TraitsType:
		return g.fitSlots(v, origin)
	case v == nil && f.Start != "":
		return g.Setting(f.Start), nil
	}
	return v, nil
}

// arrival announces a new entity, with what sets it apart from others of its kind.
func (g *Game) arrival(e *state.Entity) string {
	var notable []string
	for _, f := range g.Fields(e) {
		v := g.Get(e, f)
		if !f.Quiet && !f.Hidden && f.Type.Base != state.TraitsType && !state.IsNone(v) && !state.Equal(v, f.Default) {
			notable = append(notable, f.Title()+" "+state.Format(v, g.world))
		}
	}
	text := fmt.Sprintf("New %s: %s", content.Short(e.Kind()), e.Name())
	if notable != nil {
		text += " — " + strings.Join(notable, "; ")
	}
	return text
}
