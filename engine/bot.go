package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
)

// A Bot is a way to play one side of the table. Its functions cannot change the
// game.
type Bot struct {
	content.Ref
	Help    string
	GM      bool
	Default bool // for its side; a later one takes the place of an earlier

	// Move returns a command and its answers, or "" to leave the turn to the
	// other side. Answers with no key come first, and go to the command's
	// questions in order; a nil one is left open. Move itself may be nil.
	Move func() (command string, answers state.Map)

	// Answers are for the questions of its side that a move leaves open, by id.
	// Nil takes the suggestion.
	Answers map[string]func(Details) state.Value
}

// A team is a bot for each side. Either may be nil.
type team struct{ gm, players *Bot }

// ErrNoMove is Play's answer when no bot has anything to do.
var ErrNoMove = errors.New("the bots see nothing to do here")

// Bots returns the names of the bots that would play if names were asked for.
func (g *Game) Bots(ctx context.Context, names []string) (playing []string, err error) {
	_, err = g.look(ctx, Input{}, func() error {
		t, err := g.team(names)
		for _, bot := range []*Bot{t.players, t.gm} {
			if bot != nil {
				playing = append(playing, bot.Short)
			}
		}
		return err
	})
	return playing, err
}

// team returns the bots with those names, and the default for a side with none.
func (g *Game) team(names []string) (t team, err error) {
	if g.book.team != (team{}) && slices.Equal(names, g.book.teamNames) {
		return g.book.team, nil
	}
	side := func(t *team, bot *Bot) **Bot {
		if bot.GM {
			return &t.gm
		}
		return &t.players
	}
	var named team
	for _, name := range names {
		bot, err := g.book.Bots.Find("bot", name, g.view(""))
		if err != nil {
			return t, err
		}
		if other := *side(&named, bot); other != nil {
			return t, fmt.Errorf("the bots %s and %s play the same side; choose one", other.Short, bot.Short)
		}
		*side(&named, bot) = bot
	}
	for _, bot := range g.book.Bots.All() {
		if bot.Default {
			*side(&t, bot) = bot
		}
	}
	t = team{cmp.Or(named.gm, t.gm), cmp.Or(named.players, t.players)}
	switch {
	case g.content.Game == nil:
		return t, cmp.Or(g.missing, errNoScene)
	case t.players == nil:
		return t, errors.New("this game has no default bot for the players; declare one with peril.bot")
	}
	g.book.team, g.book.teamNames = t, names
	return t, nil
}

// propose readies the bots' next move as the running call.
func (g *Game) propose(names []string) (err error) {
	tx := g.tx
	if tx.team, err = g.team(names); err != nil {
		return err
	}
	a := g.newAsking(&Question{}, nil)
	for _, bot := range [...]*Bot{tx.team.gm, tx.team.players} {
		var name string
		var answers state.Map
		if bot != nil && bot.Move != nil {
			a.peek(func() { name, answers = bot.Move() })
		}
		if name == "" {
			continue
		}
		c := g.book.command(name)
		if c == nil || c.Looks {
			return fmt.Errorf("bot %q moves with %q, which is not one of the game's own commands", bot.Short, name)
		}
		tx.call.command, tx.call.attended = c, true
		for i, p := range answers {
			if p.Key == "" && i >= len(c.Questions) {
				return fmt.Errorf("bot %q gives more answers than %s has questions", bot.Short, name)
			}
			if p.Key == "" {
				p.Key = c.Questions[i].Short
			}
			if p.Value != nil {
				tx.moved = append(tx.moved, given{id: p.Key, value: p.Value})
			}
		}
		for i := range tx.moved {
			tx.call.given = append(tx.call.given, &tx.moved[i])
		}
		return nil
	}
	return ErrNoMove
}

// spellCall returns a bot's move as a person would type it.
func (g *Game) spellCall(c *call) string {
	parts, left := []string{c.command.Name}, slices.Clone(c.given)
	inOrder := true
	for _, q := range c.command.Questions {
		i := slices.IndexFunc(left, func(a *given) bool { return a.id == q.Short })
		if inOrder = inOrder && i >= 0 && q.Suggest == nil && q.Suggestion == nil; i < 0 {
			continue
		}
		switch v := left[i].value; {
		case inOrder:
			parts = append(parts, g.Spell(v))
		case q.Optional && (state.Equal(v, q.Suggestion) || q.Suggest == nil && state.IsNone(v) && (q.takesNone() || state.IsNone(q.Suggestion))):
		case v == state.Bool(true):
			parts = append(parts, q.Short)
		default:
			continue
		}
		left = slices.Delete(left, i, i+1)
	}
	for _, a := range left {
		parts = append(parts, a.id+"="+g.Spell(a.value))
	}
	return strings.Join(parts, " ")
}

// Hint returns the bots' next move as a command line.
func (g *Game) Hint(ctx context.Context, bots []string) (line string, err error) {
	_, err = g.look(ctx, Input{}, func() error {
		if g.Outcome() != content.Playing && g.Outcome() != "" {
			return fmt.Errorf("the scene is %s, so there is no move to make", g.Outcome())
		}
		return g.runtime.Protect(func() error {
			err := g.propose(bots)
			line = g.spellCall(g.tx.call)
			return err
		})
	})
	return line, err
}

// Play has the bots make one move, as Run would run it. A fork returns no step.
func (g *Game) Play(ctx context.Context, bots []string) (step *Step, err error) {
	err = g.transact(ctx, Input{}, func(tx *transaction) error {
		start, before := g.world.Mark(), g.world.Random
		c := tx.call
		var line string
		err := g.runtime.Protect(func() error {
			if err := g.propose(bots); err != nil {
				return err
			}
			if g.watch == nil {
				line = g.spellCall(c)
			}
			tx.depth, tx.actor.pack = 1, c.command.Pack
			c.command.Run()
			return g.finish()
		})
		if err != nil && c.command.Name != "" {
			return fmt.Errorf("%s: %w", g.spellCall(c), cmp.Or(tx.halt, err))
		}
		if err == nil && g.watch == nil {
			step = &Step{Line: line, Before: before}
			step.record(tx, g.world.Since(start), g.world.Random)
		}
		return err
	})
	return step, err
}

// botAnswer returns the answer of the bot whose decision this is, or nil.
func (a *asking) botAnswer() (v state.Value) {
	t := a.tx.team
	if t.players == nil || t.players.Answers == nil && (t.gm == nil || t.gm.Answers == nil) {
		return nil
	}
	bot := t.players
	if a.side() == GM {
		bot = t.gm
	}
	if bot != nil && bot.Answers[a.Short] != nil {
		a.peek(func() { v = bot.Answers[a.Short](a.details) })
	}
	return v
}
