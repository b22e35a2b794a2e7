package enginetest

import (
	"slices"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/rules"
	"peril/engine/state"
)

// A Runtime is the game's rules at work. It implements [rules.Runtime], and its
// other methods are what the rules are written with. Those fail as Must does.
type Runtime struct {
	Run *rules.Run // the running command
}

// Start implements [rules.Program].
func (g Game) Start(r *rules.Run) (rules.Runtime, error) {
	rt := &Runtime{Run: r}
	return rt, rt.Protect(func() error {
		if r.Model.Content.IsActive(Pack) {
			rt.declareGame()
			if g.Rules != nil {
				g.Rules(rt)
			}
		}
		return nil
	})
}

type failure struct{ err error }

// Must unwinds the stack to the nearest Protect, unless err is nil.
func (rt *Runtime) Must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// Protect implements [rules.Runtime].
func (rt *Runtime) Protect(f func() error) (err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case failure:
			err = p.err
		default:
			panic(p)
		}
	}()
	return f()
}

// Begin implements [rules.Runtime].
func (rt *Runtime) Begin(r *rules.Run) { rt.Run = r }

// Spent implements [rules.Runtime].
func (rt *Runtime) Spent() bool { return rt.Run.Context.Err() != nil }

// Trait implements [rules.Runtime].
func (rt *Runtime) Trait(name, from string) (*rules.Trait, error) {
	return rt.Run.Book.Traits.Find("trait", name, rt.Run.Model.Content.From(from))
}

// Details implements [rules.Runtime].
func (rt *Runtime) Details(_ *rules.EventType, fields state.Map) rules.Details {
	return &Details{rt.Run.Model.World, fields}
}

// Changed implements [rules.Runtime].
func (rt *Runtime) Changed(*state.Entity, string, state.Value) {}

// Eval implements [rules.Runtime]. It runs nothing, and notes what it was given.
func (rt *Runtime) Eval(code string) { rt.Run.Reportf(engine.NoteReport, "evaluated %s", code) }

// Source implements [rules.Runtime].
func (rt *Runtime) Source(p content.Place) string { return "the text of " + p.File }

// Close implements [rules.Runtime].
func (rt *Runtime) Close() {}

// Details implements [rules.Details].
type Details struct {
	world  *state.World
	fields state.Map
}

// Value implements [rules.Details].
func (d *Details) Value(field string) state.Value { return d.fields.Get(field) }

// Entity implements [rules.Details].
func (d *Details) Entity(field string) *state.Entity {
	if id, ok := d.Value(field).(state.ID); ok {
		return d.world.Entity(id)
	}
	return nil
}

// Mentions implements [rules.Details].
func (d *Details) Mentions(e *state.Entity) bool {
	return slices.ContainsFunc(d.fields, func(p state.Pair) bool { return state.Equal(p.Value, e.ID) })
}

func (d *Details) String() string { return state.Format(d.fields, d.world) }

// Put changes one of an event's fields.
func Put(e *rules.Event, field string, v state.Value) {
	d := e.Details.(*Details)
	d.fields = d.fields.With(field, v)
}

// Command declares a command of the GM's, which the caller may go on to change.
func (rt *Runtime) Command(name string, run func(), questions ...*rules.Question) *rules.Command {
	c := &rules.Command{Name: name, Pack: Pack, Questions: questions, Run: func() state.Map { run(); return nil }}
	rt.Must(rt.Run.Book.AddCommand(c, []string{Pack}))
	return c
}

// Echo declares a command that asks each of its questions, and tells "ID is ANSWER".
func (rt *Runtime) Echo(name string, questions ...*rules.Question) *rules.Command {
	return rt.Command(name, func() {
		for _, q := range questions {
			rt.Tell(q, nil)
		}
	}, questions...)
}

// Question completes q with an id, and a type that is written as in a pack.
func Question(id, typ string, q rules.Question) *rules.Question {
	q.Ref, q.Type = Ref(id), must(state.ParseType(typ))
	return &q
}

// Choices returns some words as a question's options.
func Choices(words ...string) (options []rules.Option) {
	for _, word := range words {
		options = append(options, rules.Option{Value: state.Text(word)})
	}
	return options
}

// Share declares a question that may come up in any command.
func (rt *Runtime) Share(q *rules.Question) *rules.Question {
	rt.Run.Book.Questions.Add(q)
	return q
}

// Ask returns the answer to q. The details give who, which may be nil, as "who".
func (rt *Runtime) Ask(q *rules.Question, who *state.Entity) state.Value {
	var about state.Map
	if who != nil {
		about = about.With("who", who.ID)
	}
	v, err := rt.Run.Questions.Ask(q, rt.Details(nil, about), false)
	rt.Must(err)
	return v
}

// Tell is Ask, and then tells "ID is ANSWER".
func (rt *Runtime) Tell(q *rules.Question, who *state.Entity) {
	rt.Run.Tell(q.Short + " is " + rt.Run.Model.Spell(rt.Ask(q, who)))
}

// Pick is Ask for an entity.
func (rt *Runtime) Pick(q *rules.Question) *state.Entity {
	return rt.Run.Model.World.Entity(rt.Ask(q, nil).(state.ID))
}

// Declare declares a trait or a rule, which hooks one event.
func (rt *Runtime) Declare(name string, t rules.Trait, event string, hooks rules.Hooks) *rules.Trait {
	t.Ref, t.Name, t.Place = Ref(name), name, content.Place{Pack: Pack, File: name + ".go", Line: 1}
	rt.Must(rt.Run.Book.AddTrait(&t))
	eventType, err := rt.Run.Book.Events.Find("event", event, nil)
	rt.Must(err)
	rt.Must(eventType.Hook(&t, &hooks))
	return &t
}

// Rule is Declare for a rule.
func (rt *Runtime) Rule(name, event string, hooks rules.Hooks) *rules.Trait {
	return rt.Declare(name, rules.Trait{Rule: true}, event, hooks)
}

// Hook returns f as a hook.
func Hook(f func(self rules.Slot, e *rules.Event)) *rules.Hook { return &rules.Hook{Run: f} }
