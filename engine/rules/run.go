// Package rules is one running command, as the rules see it. A [Run] lets them
// ask questions, roll dice, emit events and change the state; a [Book] holds what
// they have declared.
package rules

import (
	"context"
	"errors"
	"fmt"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/model"
	"peril/engine/state"
)

// A Run is one command while it runs. The rules get one from [Runtime.Begin], and
// it is void once the command ends.
type Run struct {
	Context context.Context
	Input   engine.Input
	Model   *model.Model
	Book    *Book
	Runtime Runtime
	Tally   *engine.Tally // nil unless this is a simulation

	Cast      Cast
	Commands  Commands
	Dice      Dice
	Events    Events
	Fields    Fields
	Questions Questions
	Traits    Traits
	progress

	session *Session
	scope   scope // reused, since every write needs one
	log     transcript
	halt    error // nothing may carry on after it
	acts    int   // how many things the rules have done, to tell which traits did any
}

// progress is the part of a Run that a rollback simply puts back.
type progress struct {
	Pending Pending

	call     *Call
	actor    actor
	event    *Event        // the innermost that is running
	arriving *state.Entity // whose fields are being filled in
	depth    int

	// Within a question's own functions, which only work something out, out is
	// nil and locked refuses every change. A simulation's out is always nil.
	out    *transcript
	locked error
}

// Pending is what a command has left for the scene to settle.
type Pending struct {
	Judge  bool // something decisive has changed
	Ending Ending
	Firing []string // the triggers that are running, outermost first
	Fired  []string // and all that have run, in order
}

// An Ending is an outcome that is about to be settled.
type Ending struct {
	Outcome, Reason string
	ByGoal          bool
}

// An actor is the piece of the rules that is running.
type actor struct {
	pack  string // where its short names are sought
	slot  Slot   // if it is a trait's hook
	cause string // given for its changes, if not the slot's name
}

// A Director runs the scene: its rounds, its triggers and its ending.
type Director interface {
	// NextRound begins the next round, unless the party has held out long enough.
	NextRound(*Run) error
	// End has the scene end, once its triggers have had their say.
	End(r *Run, outcome, reason string) error
	// Settle fires the triggers that are due and then, if the scene is over,
	// settles its outcome. Every command ends with it.
	Settle(*Run) (over bool, err error)
}

// Director returns what runs the scene.
func (r *Run) Director() Director { return r.session.Director }

// Options returns what the game was started with.
func (r *Run) Options() engine.Options { return r.session.Options }

// Pack returns the pack from which short names are sought. It is empty for what
// the user typed.
func (r *Run) Pack() string { return r.actor.pack }

// AsPack runs f as a pack's doing, and no trait's.
func (r *Run) AsPack(pack string, f func() error) error {
	defer func(outer actor) { r.actor = outer }(r.actor)
	r.actor = actor{pack: pack}
	return f()
}

// Typed reports whether the line that the user typed is itself at work, rather
// than some rule or scene that it set off.
func (r *Run) Typed() bool { return r.depth <= 1 && r.actor.pack == "" }

// Savepoint returns a function that takes the running command back to now.
func (r *Run) Savepoint() (rollback func()) {
	mark, progress := r.Model.World.Mark(), r.progress
	faces, gmFaces, replay := r.Dice.Faces, r.Dice.GMFaces, r.Input.Replay
	reports, rolled := r.log.reports, len(r.Dice.Rolled)
	return func() {
		r.Model.World.Rewind(mark)
		r.progress, r.Dice.Rolled = progress, r.Dice.Rolled[:rolled]
		r.Dice.Faces, r.Dice.GMFaces, r.Input.Replay = faces, gmFaces, replay
		r.log.reports, r.log.shown = reports, min(r.log.shown, len(reports))
	}
}

// Halt calls the command off for good, and returns why.
func (r *Run) Halt(err error) error {
	if r.halt == nil {
		r.halt = err
	}
	return r.halt
}

// Halted returns why the command has been called off, or nil. Once it has, no
// error may be caught.
func (r *Run) Halted() error { return r.halt }

var errLocked = errors.New("nothing may change while a question's options, suggestion or check are worked out; do this after the answer")

// Locked returns an error if nothing may change now.
func (r *Run) Locked() error { return r.locked }

// Peek runs f with the state locked and nothing reported. Any luck in it comes
// from the seed, and leaves the game's generator alone.
func (r *Run) Peek(seed uint64, f func()) {
	w := r.Model.World
	defer func(out *transcript, locked error, random dice.Generator) {
		r.out, r.locked, w.Random = out, locked, random
	}(r.out, r.locked, w.Random)
	r.out, r.locked, w.Random = nil, errLocked, dice.NewGenerator(seed)
	f()
}

// descend counts one more level of nesting, which the caller undoes.
func (r *Run) descend(what, name string) error {
	if r.depth++; r.depth > engine.MaxNesting {
		return fmt.Errorf("%s %q is nested more than %d deep; something keeps setting itself off", what, name, engine.MaxNesting)
	}
	return nil
}

// SeatOf returns the seat that decides for e, which may be nil.
func (r *Run) SeatOf(e *state.Entity) engine.Seat {
	if r.Model.IsPlayed(e) {
		return engine.Player(e.ID)
	}
	return engine.Seat{}
}

// Sees reports whether what is running may see something. The rules see all, and
// a typed line sees what its seat does.
func (r *Run) Sees(a engine.Audience) bool { return !r.Typed() || r.Input.Seat.Sees(a) }
