package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"peril/engine/line"
	"peril/engine/state"
)

// A probe runs a command only as far as one question, to learn its options. It
// stops at the first roll too, so that it gives no dice away.
type probe struct {
	id      string
	options []Option
}

func (p *probe) finish(tx *transaction, options []Option) error {
	p.options, tx.halt = options, errors.New("probe finished")
	return tx.halt
}

// Complete returns what the last word of an unfinished line might be, given the
// whole words before it and as much of it as ends in "=", "." or ",". Each
// candidate is what would follow that, unquoted; the caller narrows them down
// by what has been typed since.
func (g *Game) Complete(ctx context.Context, before, stem string) (candidates []string) {
	// A line that cannot be completed simply has no candidates.
	_, _ = g.look(ctx, Input{}, func() error {
		return g.runtime.Protect(func() error {
			candidates = g.complete(before, stem)
			return nil
		})
	})
	slices.Sort(candidates)
	return slices.Compact(candidates)
}

func (g *Game) complete(before, stem string) (found []string) {
	name, rest := line.Cut(before)
	args, _, _ := line.Words(rest)
	for _, c := range g.commands() {
		if first, second, _ := strings.Cut(c.Name, " "); name == "" {
			found = append(found, first)
		} else if first == name && second != "" && len(args) == 0 {
			found = append(found, second)
		}
	}
	c, rest, _ := g.findCommand(before)
	switch {
	case c == nil:
		return found
	case c.Name == "add" && len(args) > 0:
		m, err := g.findMould(line.Unquote(args[0]), "")
		if err != nil {
			return nil
		}
		if c = g.book.makers[m.kind.ID()]; c == nil || m.def != nil {
			c = plainMaker(m)
		}
		for _, f := range m.kind.Fields {
			if stem == "" && !f.Hidden && len(args) > 1 {
				found = append(found, f.Name+"=")
			}
		}
		return append(found, g.completeAnswer(c, before, strings.TrimPrefix(rest, args[0]), stem)...)
	case c.builtin != nil:
		return g.completeBuiltin(c.Name, args, stem)
	}
	return g.completeAnswer(c, before, rest, stem)
}

func (g *Game) completeBuiltin(command string, args []string, stem string) (found []string) {
	c, cast := g.content, state.Names(g.world.Cast())
	if command == "trigger" && len(args) == 1 {
		for _, t := range g.triggers() {
			found = append(found, t.Name)
		}
	}
	if len(args) > 0 {
		return found
	}
	switch command {
	case "scene":
		return c.Scenes.Shorts()
	case "table":
		return c.Tables.Shorts()
	case "remove", "rename":
		return cast
	case "show":
		return slices.Concat(cast, c.Definitions.Shorts(), c.Tables.Shorts())
	case "list":
		return append(g.kindNames(), topics()...)
	case "trigger":
		return []string{"list", "fire", "skip"}
	case "end":
		return []string{"won", "lost", "later"}
	case "add":
		for _, def := range c.Definitions.All() {
			if c.IsActive(c.Kinds.Get(def.Kind).Pack) {
				found = append(found, def.Short)
			}
		}
		return append(found, g.kindNames()...)
	case "get", "set", "expect":
		return g.completePath(strings.TrimSuffix(stem, "."))
	}
	return nil
}

func (g *Game) completePath(path string) (found []string) {
	var e *state.Entity
	switch root := slices.Index(roots(), strings.ToLower(path)); {
	case path == "":
		for _, name := range append(state.Names(g.world.Cast()), roots()...) {
			found = append(found, name+".")
		}
		return found
	case root > int(state.LastID):
		return g.kindNames()
	case root >= 0:
		e = g.world.Entity(state.ID(root))
	default:
		if s, err := g.locate(path); err == nil {
			return append(state.Texts(s.value), state.Expand(s.typ.Keys, g.scope())...)
		}
		if e, _ = g.world.Named(line.Unquote(path)); e == nil {
			return nil
		}
		found = []string{state.StatusField}
	}
	for _, f := range g.Fields(e) {
		if !f.Hidden {
			found = append(found, f.Name)
		}
	}
	return found
}

// completeAnswer returns the options of the question that the next word answers
// and, once the answers that must be given are, the ids of the others.
func (g *Game) completeAnswer(c *Command, before, rest, stem string) (found []string) {
	g.tx.call = &call{command: c}
	if g.readAnswers(rest, func(string, string) bool { return true }) != nil {
		return nil
	}
	open := g.tx.call.open()
	if i := slices.IndexFunc(c.Questions, func(q *Question) bool { return q.Rest }); i >= 0 && !slices.Contains(open, c.Questions[i]) {
		open = slices.Insert(open, 0, c.Questions[i])
	}
	var q *Question
	if id, _, named := line.CutAt(stem, '='); named {
		keys := splitPath(id)
		q = findQuestion(g.questions(), keys[len(keys)-1])
	} else if len(open) > 0 && (open[0].Suggest == nil && open[0].Suggestion == nil || open[0].Rest) {
		q = open[0]
	}
	if stem == "" && (q == nil || q.Rest) {
		for _, other := range open {
			if other.isFlag() {
				found = append(found, other.Short)
			} else if other != q {
				found = append(found, other.Short+"=")
			}
		}
	}
	if q != nil {
		for _, o := range g.probeOptions(before, q) {
			found = append(found, line.Unquote(g.Spell(o.Value)))
		}
	}
	return found
}

// probeOptions returns what a question would offer if the line were run, or else
// what it can offer at any time.
func (g *Game) probeOptions(text string, q *Question) []Option {
	p := &probe{id: q.Short}
	_, _ = g.look(g.tx.ctx, Input{}, func() error { // it always fails, at the question or before
		g.tx.probe = p
		_, err := g.perform(text)
		return err
	})
	if g.runtime.Refill(g.tx.ctx); p.options != nil {
		return p.options
	}
	return (&asking{Game: g, Question: q.bare()}).legal()
}
