package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

// forEach returns a command that does one thing to each of a list of names.
func forEach(do func(rules.Cast, *state.Entity) error) func(*rules.Run, line.Line) error {
	return func(r *rules.Run, l line.Line) error {
		args, err := r.StoryArguments(l, 1, 1)
		if err != nil {
			return err
		}
		var named []*state.Entity
		for _, name := range line.Split(args[0], ',') {
			e, err := r.Named(line.Unquote(name), model.IsActive)
			if err != nil {
				return err
			}
			if slices.Contains(named, e) {
				return fmt.Errorf("%s is named twice; give each name in full, in quotes if it has spaces", e.Name())
			}
			named = append(named, e)
		}
		for _, e := range named {
			if err := do(r.Cast, e); err != nil {
				return err
			}
		}
		return nil
	}
}

func remove(r *rules.Run, l line.Line) error {
	return forEach(func(c rules.Cast, e *state.Entity) error {
		if !model.IsActive(e) && len(r.Pending.Firing) > 0 {
			return fmt.Errorf("%s is already %s", e.Name(), e.Status())
		}
		return c.Remove(e)
	})(r, l)
}

func rename(r *rules.Run, l line.Line) error {
	if _, err := r.StoryArguments(l, 2, 2); err != nil {
		return err
	}
	e, err := r.Named(l.Arg(0), model.IsActive)
	if err != nil {
		return err
	}
	return r.Cast.Rename(e, l.Arg(1))
}

func allow(r *rules.Run, l line.Line) error {
	args, err := r.Arguments(l, 1, 2)
	if err != nil {
		return err
	}
	var possible []string
	for _, c := range r.Book.GameCommands() {
		if !c.Players && r.Commands.ActorQuestion(c) != nil {
			possible = append(possible, c.Name)
		}
	}
	allowed := state.Texts(r.Model.Scene().Get(rules.AllowedField))
	switch name := strings.ToLower(strings.Join(args, " ")); {
	case name == "none":
		allowed = nil
	case possible == nil:
		return errors.New("there is nothing to allow: this game says itself which commands are the players', or none of its commands starts by picking a member of the party")
	case name == "all":
		allowed = possible
	case !slices.Contains(possible, name):
		return fmt.Errorf("players can be allowed %s, or all of those", words.List("or", possible))
	case !slices.Contains(allowed, name):
		allowed = append(allowed, name)
	}
	if allowed == nil {
		r.Model.World.Set(r.Model.Scene(), rules.AllowedField, nil)
		r.Reportf(engine.TipReport, "Players may give only the commands that the game declares for them.")
		return nil
	}
	var list state.List
	for _, name := range allowed {
		list = append(list, state.Text(name))
	}
	r.Model.World.Set(r.Model.Scene(), rules.AllowedField, list)
	r.Reportf(engine.TipReport, "Players may give %s for their own characters.", words.List("and", allowed))
	return nil
}
