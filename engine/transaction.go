package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"peril/engine/dice"
	"peril/engine/state"
)

// MaxNesting bounds how deep events, tables, command lines and scripts nest.
const MaxNesting = 32

// A transaction is what the game holds while one command runs.
type transaction struct {
	ctx context.Context
	Input
	progress

	idle    call    // the first, before any line is read
	nothing Command // its command

	reports      []Report
	shown        int // how many reports prompts have shown
	rolled       []dice.Rolled
	answers      []answer
	fired        []string // triggers, in order
	halt         error    // nothing may carry on after it
	justAnswered bool     // at a prompt, with no roll or answer from the line since
	nestedRolls  int
	noticed      int     // how many things have happened that the table would be told
	team         team    // the bots that are playing, if any
	moved        []given // their answers
	probe        *probe  // set when the command is run only to complete a line
}

// newTransaction returns one with no command yet. A fork keeps no steps, so it
// uses its last again.
func (g *Game) newTransaction(ctx context.Context, in Input) *transaction {
	tx := g.spare
	if tx == nil || g.tx != nil {
		tx = &transaction{}
	}
	if g.watch != nil && g.tx == nil {
		g.spare = tx
	}
	given, answered := tx.idle.given[:0], tx.idle.answered[:0]
	*tx = transaction{ctx: ctx, Input: in, rolled: tx.rolled[:0], moved: tx.moved[:0]}
	tx.idle.given, tx.idle.answered = given, answered
	tx.idle.command, tx.call = &tx.nothing, &tx.idle
	return tx
}

// progress is the part of a transaction that a rollback simply puts back.
type progress struct {
	call    *call
	actor   actor
	event   *Event // the innermost that is running
	depth   int
	looking bool // working out options or a suggestion: nothing may change
	hushed  bool // changes are not announced
	judge   bool // the outcome is to be judged
	ending  ending
	firing  []string // the triggers that are running, outermost first
}

// An actor is the piece of the rules that is running.
type actor struct {
	pack  string // where its short names are sought
	slot  Slot   // if it is a trait's hook
	cause string // given for its changes, if not the slot's name
}

// Savepoint returns a function that takes the running command back to now.
func (g *Game) Savepoint() (rollback func()) {
	tx := g.tx
	mark, progress, faces := g.world.Mark(), tx.progress, tx.Faces
	reports, rolled := tx.reports, len(tx.rolled)
	return func() {
		g.world.Rewind(mark)
		tx.progress, tx.Faces = progress, faces
		tx.reports, tx.rolled = reports, tx.rolled[:rolled]
		tx.shown = min(tx.shown, len(reports))
	}
}

// Halted reports whether the running command has been called off, in which
// case no error may be caught.
func (g *Game) Halted() bool { return g.tx.halt != nil }

// descend counts one more level of nesting, which the caller undoes.
func (tx *transaction) descend(what, name string) error {
	if tx.depth++; tx.depth > MaxNesting {
		return fmt.Errorf("%s %q is nested more than %d deep; something keeps setting itself off", what, name, MaxNesting)
	}
	return nil
}

var errLooking = errors.New("nothing may change while a question's options, suggestion or check are worked out; do this after the answer")

// A Step is the record of one committed command: enough to show it, take it
// back and make it again without running any rule.
type Step struct {
	Line          string
	Seat          Seat          // who gave it
	Time          time.Time     // when it was saved; zero if that is not known
	Prompts       []Answer      // every answer that a person gave, in order
	Answers       []string      // given at prompts, each as "id=value"
	Rolled        []dice.Rolled // in order
	Reports       []Report
	Changes       []state.Change
	Before, After dice.Generator
}

func (s *Step) record(tx *transaction, changes []state.Change, random dice.Generator) {
	s.Rolled, s.Changes, s.After = tx.rolled, slices.Clone(changes), random
	s.Reports = slices.DeleteFunc(slices.Clone(tx.reports), func(r Report) bool { return r.Kind == TraceReport })
	// A question that was put once has all its answers kept, so that they
	// fall in the same order when the line is replayed.
	for _, a := range tx.answers {
		if !slices.ContainsFunc(tx.answers, func(b answer) bool { return b.prompted && b.id == a.id && b.who == a.who }) {
			continue
		}
		if a.who != "" && (a.addressed || slices.ContainsFunc(tx.answers, func(b answer) bool { return b.id == a.id && b.who != a.who })) {
			a.id = a.who + "." + a.id
		}
		s.Answers = append(s.Answers, a.id+"="+a.value)
	}
}

// Replay returns the lines that make the step again with no prompt and no luck.
func (s *Step) Replay() []string {
	var lines []string
	if len(s.Rolled) > 0 {
		lines = append(lines, "dice "+dice.FacesOf(s.Rolled).String())
	}
	return append(lines, withAnswers(strings.TrimSpace(s.Line), s.Answers))
}

// Apply makes a recorded step again, unless it does not follow from the state.
func (g *Game) Apply(s *Step) error {
	if err := g.world.Apply(s.Changes); err != nil {
		return err
	}
	g.world.Random = s.After
	return nil
}

// Revert takes back a step, which must be the last one made or applied.
func (g *Game) Revert(s *Step) {
	g.world.Revert(s.Changes)
	g.world.Random = s.Before
}
