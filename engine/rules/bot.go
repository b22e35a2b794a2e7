package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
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

// Playing returns the names of the bots that would play if names were asked for.
func (b *Book) Playing(names []string) (playing []string, err error) {
	t, err := b.findTeam(names)
	for _, bot := range []*Bot{t.players, t.gm} {
		if bot != nil {
			playing = append(playing, bot.Short)
		}
	}
	return playing, err
}

// findTeam returns the bots with those names, and the default for a side with none.
func (b *Book) findTeam(names []string) (t team, err error) {
	m := b.session.Model
	if b.team != (team{}) && slices.Equal(names, b.teamNames) {
		return b.team, nil
	}
	if err := b.DeclareRest(); err != nil {
		return t, err
	}
	side := func(t *team, bot *Bot) **Bot {
		if bot.GM {
			return &t.gm
		}
		return &t.players
	}
	var named team
	for _, name := range names {
		bot, err := b.Bots.Find("bot", name, m.From(""))
		if err != nil {
			return t, err
		}
		if other := *side(&named, bot); other != nil {
			return t, fmt.Errorf("the bots %s and %s play the same side; choose one", other.Short, bot.Short)
		}
		*side(&named, bot) = bot
	}
	for _, bot := range b.Bots.All() {
		if bot.Default {
			*side(&t, bot) = bot
		}
	}
	t = team{cmp.Or(named.gm, t.gm), cmp.Or(named.players, t.players)}
	switch {
	case m.Content.Game == nil:
		return t, cmp.Or(m.Missing, model.ErrNoScene)
	case t.players == nil:
		return t, errors.New("this game has no default bot for the players; declare one with peril.bot")
	}
	b.team, b.teamNames = t, names
	return t, nil
}

// Propose readies the bots' next move as the running call.
func (qs *Questions) Propose(names []string) (err error) {
	r := qs.run
	if qs.team, err = r.Book.findTeam(names); err != nil {
		return err
	}
	seed := r.Model.World.Random.Uint64()
	for _, bot := range [...]*Bot{qs.team.gm, qs.team.players} {
		var name string
		var answers state.Map
		if bot != nil && bot.Move != nil {
			r.Peek(seed, func() { name, answers = bot.Move() })
		}
		if name == "" {
			continue
		}
		c := named(r.Book.commands, name)
		if c == nil || c.Looks {
			return fmt.Errorf("bot %q moves with %q, which is not one of the game's own commands", bot.Short, name)
		}
		r.Commands.Enter(c)
		r.actor.pack = c.Pack
		for i, p := range answers {
			if p.Key == "" && i >= len(c.Questions) {
				return fmt.Errorf("bot %q gives more answers than %s has questions", bot.Short, name)
			}
			if p.Key == "" {
				p.Key = c.Questions[i].Short
			}
			if p.Value != nil {
				qs.moved = append(qs.moved, Given{ID: p.Key, value: p.Value})
			}
		}
		for i := range qs.moved {
			r.call.given = append(r.call.given, &qs.moved[i])
		}
		return nil
	}
	return engine.ErrNoMove
}

// Moving reports whether a bot has proposed a move.
func (qs *Questions) Moving() bool { return qs.top.Command != &noCommand }

// SpellMove returns a bot's move as a person would type it.
func (qs *Questions) SpellMove() string {
	c, m := &qs.top, qs.run.Model
	parts, left := []string{c.Command.Name}, slices.Clone(c.given)
	inOrder := true
	for _, q := range qs.run.Book.Listed(c.questions) {
		i := slices.IndexFunc(left, func(a *Given) bool { return a.ID == q.Short })
		if inOrder = inOrder && i >= 0 && q.IsRequired(); i < 0 {
			continue
		}
		switch v := left[i].value; {
		case inOrder:
			parts = append(parts, m.Spell(v))
		case q.Optional && (state.Equal(v, q.Suggestion) || q.Suggest == nil && state.IsNone(v) && (q.takesNone() || state.IsNone(q.Suggestion))):
		case v == state.Bool(true):
			parts = append(parts, q.Short)
		default:
			continue
		}
		left = slices.Delete(left, i, i+1)
	}
	for _, a := range left {
		parts = append(parts, a.ID+"="+m.Spell(a.value))
	}
	return strings.Join(parts, " ")
}

// botAnswer returns the answer of the bot whose decision this is, or nil.
func (a *Asking) botAnswer() (v state.Value) {
	t := a.run.Questions.team
	if t.players == nil || t.players.Answers == nil && (t.gm == nil || t.gm.Answers == nil) {
		return nil
	}
	bot := t.players
	if a.isGMs() {
		bot = t.gm
	}
	if bot != nil && bot.Answers[a.Short] != nil {
		a.peek(func() { v = bot.Answers[a.Short](a.details) })
	}
	return v
}
