package scripting

import (
	"context"

	"peril/engine/content"
	"peril/engine/rules"
	"peril/scripting/internal/check"
)

// A Reference is all that the Lua API and the bundled packs declare, for the
// manual and for editors.
type Reference struct {
	Sections []Class // of the peril table
	Classes  []Class
	Script   Class // the peril table of a script
	Events   content.Index[*rules.EventType]
	Traits   content.Index[*rules.Trait] // that can be carried
}

// A Class is a type of value, or a part of the peril table.
type Class struct {
	Name, Help string
	Members    []Member
}

// A Member is a field or a function, with its type as the Lua Language Server
// writes it.
type Member struct{ Name, Type, Help string }

// classes returns every class and shape.
func classes() []Class {
	var rt *runtime // its methods are only described
	return []Class{
		traitShape().public(), ruleShape().public(), slotClass().public(), offerShape().public(),
		eventShape().public(), eventClass().public(), entityClass().public(),
		rt.diceClass().public(), handClass().public(), handDieClass().public(), scoresClass().public(), scoreShape().public(), rt.tableClass().public(),
		commandShape().public(), questionShape().public(), botShape().public(),
		oddsShape().public(), oddsClass().public(),
		readerShape().public(), pageClass().public(), pageLineShape().public(), findShape().public(),
	}
}

func (c class[T]) public() Class {
	public := Class{Name: c.name, Help: c.help}
	for _, m := range c.members {
		public.Members = append(public.Members, Member{m.name, m.typ, m.help})
	}
	return public
}

// Describe returns the reference.
func Describe(ctx context.Context) (*Reference, error) {
	r := &Reference{Classes: classes(), Script: scriptClass().public()}
	for _, s := range sections() {
		r.Sections = append(r.Sections, s.public())
	}
	rules, _, err := Load(Options{})
	if err != nil {
		return nil, err
	}
	all, err := rules.Content("", "")
	if err != nil {
		return nil, err
	}
	for _, scene := range all.Scenes.All() {
		if !scene.Empty {
			continue
		}
		book, err := check.Declarations(ctx, rules, scene)
		if err != nil {
			return nil, err
		}
		for _, t := range book.Events.All() {
			r.Events.Add(t)
		}
		for _, t := range book.Traits.All() {
			if !t.Rule {
				r.Traits.Add(t)
			}
		}
	}
	return r, nil
}
