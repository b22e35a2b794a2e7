// Package complete says what the next word of a command line might be.
package complete

import (
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/internal/display"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
)

// A Prober returns the options that a question would offer if the line were run,
// or nil if it cannot tell.
type Prober func(*rules.Question) []rules.Option

// Line returns the candidates for the word that follows a line, as
// [engine.Inspector.Complete] describes them. It calls probe last, if at all, so
// probe may void r.
func Line(r *rules.Run, typed line.Line, stem string, probe Prober) (found []string) {
	for _, c := range r.Book.Commands() {
		switch first, second, _ := strings.Cut(c.Name, " "); {
		case r.Commands.Permit(c) != nil:
		case typed.Command == "":
			found = append(found, first)
		case first == typed.Command && second != "" && len(typed.Args) == 0:
			found = append(found, second)
		}
	}
	c, l, _ := r.Commands.Find(typed)
	if c == nil || r.Commands.Permit(c) != nil {
		return found
	}
	r.Commands.Enter(c)
	switch {
	case c.Name == "add" && len(l.Args) > 0:
		add, err := r.Cast.ReadAdd(l)
		if err != nil {
			return nil
		}
		for _, f := range add.Kind.Fields {
			if stem == "" && !f.Hidden && len(l.Args) > 1 && r.Sees(engine.GMOnly) {
				found = append(found, f.Name+"=")
			}
		}
	case c.Builtin != nil:
		return argument(r, c.Name, l, stem)
	case r.Questions.Read(l, r.Book.Listed(c.Questions)) != nil:
		return nil
	}
	return append(found, answer(r, stem, probe)...)
}

// argument completes one of the engine's own commands.
func argument(r *rules.Run, command string, l line.Line, stem string) (found []string) {
	c, cast := r.Model.Content, state.Names(r.Model.World.Cast())
	if scene := r.Model.SceneDef(); command == "trigger" && len(l.Args) == 1 && scene != nil {
		for _, t := range scene.When {
			found = append(found, t.Name)
		}
	}
	if len(l.Args) > 0 {
		return found
	}
	switch command {
	case "scene":
		return c.Scenes.Shorts()
	case "table":
		return c.Tables.Shorts()
	case "remove", "rename":
		return cast
	case "away", "return":
		return state.Names(r.Model.Party())
	case "show":
		if r.Sees(engine.GMOnly) {
			found = c.Tables.Shorts()
		}
		return slices.Concat(found, cast, r.VisibleDefinitions().Shorts())
	case "list":
		return append(r.Model.KindNames(), display.Topics(r)...)
	case "trigger":
		return []string{"list", "fire", "skip"}
	case "end":
		return []string{"won", "lost", "over", "later"}
	case "add":
		for _, def := range r.VisibleDefinitions().All() {
			if c.IsActive(c.Kinds.Get(def.Kind).Pack) {
				found = append(found, def.Short)
			}
		}
		return append(found, r.Model.KindNames()...)
	case "get", "set", "expect":
		return path(r, strings.TrimSuffix(stem, "."))
	}
	return nil
}

func path(r *rules.Run, path string) (found []string) {
	var e *state.Entity
	switch root := slices.Index(model.Roots(), strings.ToLower(path)); {
	case path == "":
		for _, name := range append(state.Names(r.Model.World.Cast()), model.Roots()...) {
			found = append(found, name+".")
		}
		return found
	case root > int(state.LastID):
		return r.Model.KindNames()
	case root >= 0:
		e = r.Model.World.Entity(state.ID(root))
	default:
		if target, err := r.Fields.Locate(path); err == nil {
			return append(state.Texts(target.Value), state.Expand(target.Type.Keys, r.Scope(nil))...)
		}
		if e, _ = r.Model.World.Named(line.Unquote(path)); e == nil {
			return nil
		}
		found = []string{state.StatusField}
	}
	for _, f := range r.Fields.Visible(e) {
		if !f.Hidden {
			found = append(found, f.Name)
		}
	}
	return found
}

// answer returns the options of the question that the next word answers and, once
// the answers that must be given are, the ids of the others.
func answer(r *rules.Run, stem string, probe Prober) (found []string) {
	own, open := r.Call().Command.Questions, r.Call().Open()
	if i := slices.IndexFunc(own, func(q *rules.Question) bool { return q.Rest }); i >= 0 && !slices.Contains(open, own[i]) {
		if !slices.ContainsFunc(own[:i], func(q *rules.Question) bool { return slices.Contains(open, q) }) {
			open = slices.Insert(open, 0, own[i])
		}
	}
	open = slices.DeleteFunc(open, func(q *rules.Question) bool { return q.GM && !r.Sees(engine.GMOnly) })
	var q *rules.Question
	if id, _, named := line.CutAt(stem, '='); named {
		keys := line.Keys(id)
		q = rules.FindQuestion(r.Questions.Known(), keys[len(keys)-1])
	} else if len(open) > 0 && (open[0].IsRequired() || open[0].Rest) {
		q = open[0]
	}
	if stem == "" && (q == nil || q.Rest) {
		for _, other := range open {
			if other.IsFlag() {
				found = append(found, other.Short)
			} else if other != q {
				found = append(found, other.Short+"=")
			}
		}
	}
	if q == nil || q.GM && !r.Sees(engine.GMOnly) {
		return found
	}
	m, options := r.Model, r.Questions.Options(q)
	if now := probe(q); now != nil {
		options = now
	}
	for _, o := range options {
		found = append(found, line.Unquote(m.Spell(o.Value)))
	}
	return found
}
