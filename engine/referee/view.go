package referee

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/display"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

// Status implements [engine.Inspector].
func (ref *Referee) Status(ctx context.Context) (reports []engine.Report, err error) {
	err = ref.Inspect(ctx, engine.Input{}, func(r *rules.Run) (err error) {
		reports, _, err = status(r)
		return err
	})
	return reports, err
}

func status(r *rules.Run) (reports []engine.Report, awaited []state.ID, err error) {
	reports, err = r.Capture(func() error {
		e, err := r.Events.Core(rules.StatusEvent, nil, nil)
		if e != nil {
			list, _ := e.Details.Value("awaited").(state.List)
			for _, v := range list {
				awaited = append(awaited, v.(state.ID))
			}
		}
		return err
	})
	return reports, awaited, err
}

// View implements [engine.Inspector].
func (ref *Referee) View(ctx context.Context) (v engine.View, err error) {
	err = ref.Inspect(ctx, engine.Input{}, func(r *rules.Run) (err error) {
		m := r.Model
		if m.Outcome() == "" {
			return nil
		}
		v = engine.View{Scene: m.Scene().Text(state.NameField), Round: m.Round(), Outcome: m.Outcome()}
		if game := m.Content.Game; game != nil {
			v.Game, v.Accent = cmp.Or(game.Title, game.Name), game.Accent
		}
		if v.Status, v.Awaited, err = status(r); err != nil {
			return err
		}
		if v.Board, err = r.Capture(func() error { return display.DrawBoard(r) }); err != nil {
			return err
		}
		for _, e := range m.World.Cast() {
			sheet := engine.Sheet{ID: e.ID, Name: e.Name(), Kind: content.Short(e.Kind()), Status: e.Status(), Party: m.IsPlayed(e)}
			if sheet.Reports, err = r.Capture(func() error { return display.DrawSheet(r, e) }); err != nil {
				return err
			}
			v.Cast = append(v.Cast, sheet)
		}
		return nil
	})
	return v, err
}

// Moves implements [engine.Inspector].
func (ref *Referee) Moves(ctx context.Context, seat engine.Seat) (moves []engine.Move, err error) {
	err = ref.Inspect(ctx, engine.Input{Seat: seat}, func(r *rules.Run) error {
		moves = permittedMoves(r)
		return nil
	})
	// A move can be made if it gets as far as a real choice or a roll.
	choice := func(a *rules.Asking) (state.Value, error) {
		if options := len(a.Legal()); options > 1 || !a.IsClosed() {
			return nil, errProbed
		}
		return nil, nil
	}
	return slices.DeleteFunc(moves, func(move engine.Move) bool {
		l, _ := line.Parse(move.Line)
		return l.Command != "continue" && !ref.probe(ctx, engine.Input{Seat: seat, Parsed: &l}, choice)
	}), err
}

func permittedMoves(r *rules.Run) (moves []engine.Move) {
	m, seat := r.Model, r.Input.Seat
	if seat.Equal(engine.Player()) {
		return newcomerMoves(r)
	}
	for _, c := range r.Book.GameCommands() {
		move := engine.Move{Command: c.Name, Help: c.Help, Asks: len(c.Questions), Minor: r.Book.IsMinor(c), Line: c.Name}
		switch actor := r.Commands.ActorQuestion(c); {
		case r.Commands.Permit(c) != nil:
		case seat.IsGM() || actor == nil:
			moves = append(moves, move)
		default:
			for _, id := range seat.Characters {
				move.Actor, move.Line = id, c.Name+" "+actor.Short+"="+m.Spell(id)
				moves = append(moves, move)
			}
		}
	}
	if c := r.Commands.Builtin("continue"); seat.IsGM() && m.Outcome() != content.Playing && m.Scene().Get(model.NextField) != nil {
		moves = append(moves, engine.Move{Command: c.Name, Help: c.Help, Line: c.Name})
	}
	return moves
}

// newcomerMoves returns the ways in which a player can get a character: by making
// one, or by adding one that is ready and not yet here.
func newcomerMoves(r *rules.Run) (moves []engine.Move) {
	c := r.Model.Content
	for _, kind := range c.Kinds.All() {
		if c.IsActive(kind.Pack) && r.Cast.PermitAdd(kind) == nil {
			moves = append(moves, engine.Move{Command: "add " + kind.Short, Help: kind.Help, Makes: true, Line: "add " + line.Quote(kind.ID())})
		}
	}
	for _, def := range r.VisibleDefinitions().All() {
		if r.Model.World.Exactly(def.Name) == nil && r.Cast.PermitAdd(c.Kinds.Get(def.Kind)) == nil {
			moves = append(moves, engine.Move{Command: "add " + def.Name, Help: def.About, Line: "add " + line.Quote(def.ID())})
		}
	}
	return moves
}

// Commands implements [engine.Inspector].
func (ref *Referee) Commands(ctx context.Context, seat engine.Seat) (all []engine.Command, err error) {
	err = ref.Inspect(ctx, engine.Input{Seat: seat}, func(r *rules.Run) error {
		for _, c := range r.Book.Commands() {
			if r.Commands.Permit(c) != nil {
				continue
			}
			listed := *c
			listed.Questions = r.Book.Listed(c.Questions)
			described := engine.Command{Name: c.Name, Pack: c.Pack, Usage: listed.Syntax(), Help: c.Help, Example: r.Commands.Example(c), Looks: c.Looks, Minor: r.Book.IsMinor(c)}
			for _, q := range listed.Questions {
				described.Questions = append(described.Questions, engine.QuestionHelp{ID: q.Short, Help: explain(r.Model, q)})
			}
			all = append(all, described)
		}
		return nil
	})
	return all, err
}

// explain gives a question's rule, its fixed answers and its suggestion.
func explain(m *model.Model, q *rules.Question) string {
	text := cmp.Or(q.Help, q.Prompt)
	var choices []string
	for _, o := range q.Choices {
		choices = append(choices, m.Spell(o.Value))
	}
	if choices != nil {
		text += " It takes " + words.List("or", choices) + "."
	}
	switch {
	case q.Suggest != nil:
		text += " [suggested as you play]"
	case q.Suggestion == state.Bool(false) && !q.IsFlag():
		text += " [none]"
	case q.Suggestion != nil:
		text += " [" + m.Spell(q.Suggestion) + "]"
	}
	return strings.TrimSpace(text)
}
