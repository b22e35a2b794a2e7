package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/state"
)

// A Question is a choice: a command's argument, or a decision that comes up
// halfway. Its functions are called only when their result is needed, may be
// nil, and cannot change the game.
type Question struct {
	content.Ref // Short is its id on a command line
	Prompt      string
	None        string // another word for none
	Brief       string // what a menu calls it, if not Prompt
	Joins       string // the id of a question whose menus and commands list this one too
	Help        string
	Type        state.Type // a bool, int, text, die, dice or entity, or a list of one

	Kinds    []string // of an entity, by full id
	Fallen   bool     // an entity need not be in play
	Choices  []Option // the answers, if they never change
	Open     bool     // text need not be one of the options
	Rest     bool     // it takes all the remaining plain words
	Optional bool     // it is asked only if picked from a menu
	Who      string   // the field of the details that holds whom it is put to
	GM       bool     // it is the GM's decision, whoever it is about

	// Suggestion is the answer unless someone says otherwise. For any type
	// but a bool, false suggests none, and makes none a legal answer.
	Suggestion state.Value

	Suggest  func(Details) state.Value // in place of Suggestion; nil for no suggestion
	Word     func(Details) string      // in place of Prompt
	Options  func(Details) []Option
	Label    func(state.Value, Details) string
	Min, Max func(Details) int
	Check    func(state.Value, Details) (problem string) // of each item, for a list
	Form     func(state.Value) (problem string)          // likewise, even if the question never comes up
}

// An Option is one legal answer.
type Option struct {
	Value state.Value
	Label string
}

func (q *Question) isFlag() bool { return q.Type.Base == state.BoolType }

func (q *Question) takesNone() bool { return q.Suggestion == state.Bool(false) && !q.isFlag() }

func (q *Question) isOpen() bool {
	return q.Open || q.Choices == nil && q.Options == nil && q.Type.Leaf().Options == nil
}

// bare returns q without all that depends on the moment it is asked.
func (q *Question) bare() *Question {
	bare := *q
	bare.Open = q.Open || q.Options != nil
	bare.Suggest, bare.Word, bare.Options, bare.Label, bare.Min, bare.Max, bare.Check = nil, nil, nil, nil, nil, nil, nil
	return &bare
}

// asking is one question being put.
type asking struct {
	*Game
	*Question
	details Details // nil if the engine is asking
	who     *state.Entity
	seed    uint64

	insist    bool // ask a person even within a line that is not attended
	addressed bool // only WHO.id= on the line answers it
}

// newAsking draws once from the generator however the question is answered.
// All luck in its options and suggestion comes from that draw, so the dice that
// follow do not depend on whether those were ever worked out.
func (g *Game) newAsking(q *Question, d Details) asking {
	a := asking{Game: g, Question: q, details: d, seed: g.world.Random.Uint64()}
	if q.Who != "" && d != nil {
		a.who = d.Entity(q.Who)
	}
	return a
}

// Ask returns the answer to a question, from the command line, a person or the
// suggestion. If addressed, only WHO.id= on the line answers it.
func (g *Game) Ask(q *Question, d Details, addressed bool) (state.Value, error) {
	if g.tx.looking {
		return nil, errors.New("a question cannot be asked while another's options, suggestion or check are worked out")
	}
	a := g.newAsking(q, d)
	a.addressed = addressed
	return a.ask()
}

// askFor puts one of the engine's own questions.
func (g *Game) askFor(q *Question, insist bool) (state.Value, error) {
	a := g.newAsking(q, nil)
	a.insist = insist
	return a.ask()
}

func (a *asking) ask() (v state.Value, err error) {
	tx := a.tx
	if tx.probe != nil && tx.probe.id == a.Short {
		return nil, tx.probe.finish(tx, a.legal())
	}
	if given := tx.call.take(a.Question, a.who, a.addressed); given != nil {
		tx.justAnswered = false
		if given.used++; given.value != nil {
			v, err = a.acceptOrNone(given.value)
		} else {
			v, err = a.read(given.typed[min(given.used, len(given.typed))-1])
		}
		if err != nil {
			return nil, given.refusal(err)
		}
	} else if v, err = a.decide(); err != nil {
		return nil, err
	}
	tx.call.answered = append(tx.call.answered, state.Pair{Key: a.Short, Value: v})
	return v, a.runOffers(v)
}

// decide finds the answer that the line did not give.
func (a *asking) decide() (state.Value, error) {
	if v := a.botAnswer(); v != nil {
		v, err := a.acceptOrNone(v)
		if err != nil {
			return nil, fmt.Errorf("the bot's answer to %s: %w", a.Short, err)
		}
		return a.note(v, true), nil
	}
	if a.tx.Asker == nil && a.takesNone() && !a.book.offering { // the commonest case of all, in a simulation
		return a.note(nil, false), nil
	}
	picked := a.unpick()
	if picked && a.isFlag() {
		return a.note(state.Bool(true), true), nil
	}
	suggestion, ok, problem := a.suggestion()
	if ok && (!a.hasPerson() || a.Optional && !picked) {
		return a.note(suggestion, false), nil
	}
	options := a.legal()
	if only, isOnly := a.onlyAnswer(options); isOnly {
		return a.note(only, false), nil
	}
	if a.tx.Asker == nil || len(options) == 0 && a.isClosed() {
		a.tx.justAnswered = false
		return nil, &Refusal{a.errUnanswered(options, problem)}
	}
	v, err := a.prompt(options, suggestion, ok)
	if err != nil {
		return nil, err
	}
	a.tx.justAnswered = true
	return a.note(v, true), nil
}

// hasPerson reports whether someone wants to be asked this even when there is a
// suggestion.
func (a *asking) hasPerson() bool {
	return a.tx.Asker != nil && (a.tx.call.attended || a.insist) && a.tx.Auto&a.side() == 0
}

func (a *asking) side() Side {
	if a.GM {
		return GM
	}
	if a.who == nil {
		return Players
	}
	return a.sideOf(a.who)
}

func (g *Game) sideOf(e *state.Entity) Side {
	if e != nil && g.Kind(e) != nil && g.Kind(e).Party {
		return Players
	}
	return GM
}

// note keeps an answer for the step, if anyone might have been prompted.
func (a *asking) note(v state.Value, prompted bool) state.Value {
	if (a.tx.Asker != nil || a.tx.team != team{}) && a.watch == nil && (a.tx.call.attended || prompted) {
		noted := answer{id: a.Short, value: a.Spell(v), addressed: a.addressed, prompted: prompted}
		if a.who != nil {
			noted.who = a.Spell(a.who.ID)
		}
		a.tx.answers = append(a.tx.answers, noted)
	}
	return v
}

// peek runs one of the question's functions, unable to change or report anything.
func (a *asking) peek(f func()) {
	tx := a.tx
	defer func(looking bool, random dice.Generator) { tx.looking, a.world.Random = looking, random }(tx.looking, a.world.Random)
	tx.looking, a.world.Random = true, dice.NewGenerator(a.seed)
	f()
}

// suggestion returns the suggested answer if there is a legal one, and else what
// is wrong with it.
func (a *asking) suggestion() (v state.Value, ok bool, problem error) {
	if v = a.suggestedOffer(); v == nil {
		if v = a.Suggestion; a.Suggest != nil {
			a.peek(func() { v = a.Suggest(a.details) })
		}
	}
	if v == nil {
		return nil, false, nil
	}
	v, problem = a.acceptOrNone(v)
	return v, problem == nil, problem
}

// acceptOrNone is accept for an answer from the rules, where false is none.
func (a *asking) acceptOrNone(v state.Value) (state.Value, error) {
	switch isList := a.Type.Base == state.ListType; {
	case v == state.Bool(false) && !a.isFlag(), isList && a.takesNone() && state.IsNone(v):
		return nil, nil
	case isList && state.IsNone(v):
		return a.Type.Empty(), nil
	}
	return a.accept(v)
}

// onlyAnswer returns the one legal answer, if there is no choice to make.
func (a *asking) onlyAnswer(options []Option) (state.Value, bool) {
	switch {
	case !a.isClosed():
		return nil, false
	case a.takesNone():
		return nil, len(options) == 0
	case len(options) != 1:
		return nil, false
	case a.Type.Base == state.ListType:
		return state.List{options[0].Value}, true
	}
	return options[0].Value, true
}

func (a *asking) errUnanswered(options []Option, problem error) error {
	if problem != nil {
		return fmt.Errorf("%s: %w", a.Short, problem)
	}
	if len(options) == 0 && a.isClosed() {
		return fmt.Errorf("%s: %w", a.Short, a.errNoOptions())
	}
	hint := "a value"
	if len(options) > 0 {
		hint = a.spellOptions(options)
	}
	id := a.Short
	if a.who != nil && !slices.Contains(a.tx.call.command.Questions, a.Question) {
		id = a.Spell(a.who.ID) + "." + id
	}
	return fmt.Errorf("%q needs an answer; add %s= with %s", a.text(), id, hint)
}

func (a *asking) text() (text string) {
	if a.Word != nil {
		a.peek(func() { text = a.Word(a.details) })
	}
	return cmp.Or(text, a.Prompt, a.Short+"?")
}
