package rules

import (
	"fmt"
	"slices"
	"strconv"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// countWord says how many to add, unless the kind has a field of that name.
const countWord = "count"

// An AddLine is what a line of the add command asks for.
type AddLine struct {
	Template
	maker *Command
	sets  []engine.Assignment
	count int
}

// Add is the add command.
func Add(r *Run, l line.Line) error {
	a, err := r.Cast.ReadAdd(l)
	for i := 0; i < a.count && err == nil; i++ {
		var fields state.Map
		if fields, err = a.runMaker(r); err == nil {
			_, err = r.Cast.create(a.Template, fields, a.sets)
		}
	}
	return err
}

// ReadAdd reads a line of the add command, and makes its maker the running command.
func (c Cast) ReadAdd(l line.Line) (a AddLine, err error) {
	r := c.run
	if l.Err != nil {
		return a, l.Err
	}
	if len(l.Args) == 0 {
		return a, fmt.Errorf("add what? Name a kind (%s) or a definition", words.List("or", r.Model.KindNames()))
	}
	if a.Template, err = c.Template(l.Arg(0), r.actor.pack); err != nil {
		return a, err
	}
	a.maker, a.count, l.Args = r.Book.Maker(a.Kind), 1, l.Args[1:]
	if r.Typed() {
		if err := c.PermitAdd(a.Kind); err != nil {
			return a, err
		}
	}
	if len(l.Args) > 0 && a.Definition == nil && (a.maker == nil || !answersAny(a.maker, l.Args[1:])) {
		if a.Definition = c.definitionCalled(a.Kind, l.Arg(0)); a.Definition != nil {
			l.Args = l.Args[1:]
		}
	}
	if a.maker == nil || a.Definition != nil {
		a.maker = plainMaker(a.Template)
	}
	r.call.Command, r.call.fields = a.maker, []string{}
	if r.Sees(engine.GMOnly) { // a player makes a character by the game's questions alone
		r.call.fields = append(a.Kind.Fields.Names(), countWord)
	}
	var counted bool
	var badCount error
	err = r.Questions.read(l, r.Book.Listed(a.maker.Questions), func(id, typed string) bool {
		switch field, _, _ := line.CutAt(id, '.'); {
		case len(r.call.fields) == 0:
			return false
		case a.Kind.Fields.Find(field) != nil:
			a.sets = append(a.sets, engine.Assignment{Path: id, Value: typed})
		case !words.Same(id, countWord):
			return false
		case counted:
			badCount = fmt.Errorf("%s is given twice; give it once", countWord)
		default:
			counted = true
			if a.count, _ = strconv.Atoi(typed); a.count < 1 || a.count > MaxEntities {
				badCount = fmt.Errorf("count=%s: give a whole number from 1 to %d", typed, MaxEntities)
			}
		}
		return true
	})
	if err == nil {
		err = badCount
	}
	return a, err
}

// PermitAdd refuses a kind that the running seat may not add. A player with no
// character may make one, in a game that has commands for its players.
func (c Cast) PermitAdd(kind *content.Kind) error {
	r, seat := c.run, c.run.Input.Seat
	if seat.IsGM() {
		return nil
	}
	open := r.Model.Scene().Get(AllowedField) != nil || slices.ContainsFunc(r.Book.GameCommands(), func(c *Command) bool { return c.Players })
	if seat.Equal(engine.Player()) && kind.Party && open {
		return nil
	}
	return engine.Refuse("adding a %s is for the GM", kind.Short)
}

// answersAny reports whether some word may be an answer to one of c's questions.
func answersAny(c *Command, args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		id, _, named := line.CutAt(arg, '=')
		return !named || FindQuestion(c.Questions, id) != nil
	})
}

// definitionCalled returns the definition of a kind with just that id or name.
func (c Cast) definitionCalled(kind *content.Kind, name string) *content.Definition {
	r := c.run
	def, err := r.VisibleDefinitions().Match("definition", name, r.Model.From(r.actor.pack), DefinitionName)
	if err != nil || def.Kind != kind.ID() || !words.Same(name, def.Name) && !words.Same(content.Short(name), def.Short) {
		return nil
	}
	return def
}

// plainMaker returns the maker that asks only for a name.
func plainMaker(t Template) *Command {
	q := nameQuestion("What is the " + t.Kind.Short + " called?")
	c := &Command{Name: "add " + t.Kind.Short, Questions: []*Question{q}}
	if def := t.Definition; def != nil {
		c.Name, q.Suggestion, q.Optional = "add "+def.Short, state.Text(def.Name), true
	}
	c.Usage = c.Name + " NAME FIELD=VALUE…"
	return c
}

func (a AddLine) runMaker(r *Run) (state.Map, error) {
	if a.maker.Run == nil {
		name, err := r.Questions.Ask(a.maker.Questions[0], nil, false)
		return state.Map{{Key: state.NameField, Value: name}}, err
	}
	defer func(outer actor) { r.actor = outer }(r.actor)
	r.actor.pack = a.maker.Pack
	return a.maker.Run(), nil
}
