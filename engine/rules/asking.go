package rules

import (
	"errors"
	"fmt"
	"slices"

	"peril/engine"
	"peril/engine/state"
)

// Questions puts the questions of one command.
type Questions struct {
	// Deputy, if set, is offered each question that the line leaves open. It returns
	// nil to leave it to a person or the suggestion; an error calls the command off.
	Deputy func(*Asking) (state.Value, error)

	run     *Run
	top     Call    // the line that the user typed
	moved   []Given // room for a bot's answers
	team    team    // the bots that are playing, if any
	noted   []noted
	prompts []engine.Answer
	last    engine.RefusedAnswer // the latest answer, if it can be asked for again
}

// An Asking is one question being put.
type Asking struct {
	*Question
	run     *Run
	details Details // nil if the engine is asking
	who     *state.Entity
	seed    uint64
	problem string // with an answer on the line, which is being asked for again

	insist    bool       // ask a person even within a line that is not attended
	extra     bool       // a menu that is shown only because of Input.Menus
	addressed bool       // only WHO.id= on the line answers it
	offers    []standing // nil until they are worked out
}

// begin draws once from the generator however the question is answered. All luck
// in its options and suggestion comes from that draw, so the dice that follow do
// not depend on whether those were ever worked out.
func (qs *Questions) begin(q *Question, d Details) Asking {
	a := Asking{run: qs.run, Question: q, details: d, seed: qs.run.Model.World.Random.Uint64()}
	if q.Who != "" && d != nil {
		a.who = d.Entity(q.Who)
	}
	return a
}

// Ask returns the answer to a question, from the command line, a person or the
// suggestion. If addressed, only WHO.id= on the line answers it.
func (qs *Questions) Ask(q *Question, d Details, addressed bool) (state.Value, error) {
	if qs.run.locked != nil {
		return nil, errors.New("a question cannot be asked while another's options, suggestion or check are worked out")
	}
	a := qs.begin(q, d)
	a.addressed = addressed
	return a.ask()
}

// AskTable puts a question of the scene's own, which the nearest line that has an
// answer answers. Failing to get one calls the whole command off.
func (qs *Questions) AskTable(q *Question) (state.Value, error) {
	r := qs.run
	defer func(c *Call) { r.call = c }(r.call)
	for r.call.outer != nil && r.call.take(q, nil, false) == nil {
		r.call = r.call.outer
	}
	q.GM = q.GM || !r.Input.Seat.IsGM()
	a := qs.begin(q, nil)
	a.insist = true
	v, err := a.ask()
	if err != nil {
		return nil, r.Halt(err)
	}
	return v, nil
}

// Top returns the line that the user typed.
func (qs *Questions) Top() *Call { return &qs.top }

// Options returns what q can offer at any time.
func (qs *Questions) Options(q *Question) []Option {
	return (&Asking{run: qs.run, Question: q.Bare()}).Legal()
}

// Answered returns the last answer that the running command got to a question.
func (qs *Questions) Answered(id string) state.Value {
	for _, p := range slices.Backward(qs.run.call.answered) {
		if p.Key == id {
			return p.Value
		}
	}
	return nil
}

// OnLine reports whether the running command's line answers q.
func (qs *Questions) OnLine(q *Question) bool {
	return slices.ContainsFunc(qs.run.call.given, func(a *Given) bool { return a.ID == q.Short })
}

// Own returns the running command's question of that id, if it is one that a
// pack knows of.
func (qs *Questions) Own(id, pack string) *Question {
	c := qs.run.call
	if next := len(c.answered); next < len(c.questions) && c.Command.Pack == pack { // most are asked in order
		if q := c.questions[next]; q.Short == id && q.Joins == "" {
			return q
		}
	}
	for _, q := range c.questions {
		if q.Short == id && (q.Pack == pack || c.Command.Pack == pack && q.Joins == "") {
			return q
		}
	}
	return nil
}

// Retry returns a command's error as an [engine.RefusedAnswer], if it is a refusal
// that another answer to the last question might avoid.
func (qs *Questions) Retry(err error) error {
	if qs.last.Question == "" || qs.run.halt != nil || !errors.As(err, new(*engine.Refusal)) {
		return err
	}
	return &engine.RefusedAnswer{Err: err, Question: qs.last.Question, OnLine: qs.last.OnLine}
}

// Done records that the command's own work is over, so that no later refusal is
// put down to its last answer.
func (qs *Questions) Done() { qs.last = engine.RefusedAnswer{} }

func (a *Asking) ask() (state.Value, error) {
	c := a.run.call
	if a.Rest && a.Type.Base == state.ListType || a.Options != nil && a.Type.Base == state.TextType {
		a.reclaimNames()
	}
	v, answered, err := a.fromLine(c.take(a.Question, a.who, a.addressed))
	if err == nil && !answered {
		v, err = a.decide()
	}
	switch {
	case err != nil:
		return nil, err
	case a.Confirm && v == state.Bool(false):
		return nil, a.run.Halt(engine.ErrCalledOff)
	}
	c.answered = append(c.answered, state.Pair{Key: a.Short, Value: v})
	return v, a.runOffers(v)
}

// fromLine takes an answer from the line, if it has one that may be used.
func (a *Asking) fromLine(given *Given) (v state.Value, answered bool, err error) {
	if given == nil {
		return nil, false, nil
	}
	r, qs := a.run, &a.run.Questions
	byPlayer := !r.Input.Seat.IsGM() && slices.Contains(qs.top.given, given)
	if byPlayer && !r.Input.Seat.SpeaksFor(a.Decider()) {
		given.Problem = errNotYours(r, a.Short, a.Decider())
		return nil, false, nil
	}
	given.Used++
	if problem, again := r.Input.AskAgain[a.Short]; again {
		a.problem = problem
		return nil, false, nil
	}
	if given.value != nil {
		v, err = a.Accept(given.value)
	} else {
		v, err = a.read(given.typed[min(given.Used, len(given.typed))-1])
	}
	qs.Done()
	switch committed := byPlayer && r.Dice.Drawn > 0; {
	case err != nil && committed: // there is no backing out now
		given.Problem, a.problem = err, err.Error()
		return nil, false, nil
	case err != nil:
		given.Problem = err
		return nil, false, given.refusal(a.Question, err)
	case committed:
		qs.last = engine.RefusedAnswer{Question: a.Short, OnLine: true}
	}
	return v, true, nil
}

// decide finds the answer that the line did not give.
func (a *Asking) decide() (state.Value, error) {
	r, qs := a.run, &a.run.Questions
	if v, err := a.deputyAnswer(); v != nil || err != nil {
		return a.acceptFromDeputy(v, err)
	}
	if a.problem != "" && r.Input.Asker == nil {
		r.Reportf(engine.WarningReport, "The dice stand, so %s takes its suggestion: %s", a.Short, a.problem)
	}
	if r.Input.Asker == nil && a.takesNone() && !a.hasOffers() { // the commonest case of all, in a simulation
		return a.note(nil, false), nil
	}
	picked := a.takePick()
	if picked && a.IsFlag() {
		yes, err := a.Accept(state.Bool(true))
		if err == nil {
			return a.note(yes, true), nil
		}
		r.Reportf(engine.WarningReport, "%s was picked, but cannot be used now: %v", a.Short, err)
	}
	suggestion, ok, problem := a.Suggested()
	if again := a.problem != "" && r.Input.Asker != nil; ok && !again && (!a.hasPerson() || a.Optional && !picked) {
		return a.note(suggestion, false), nil
	}
	options := a.Legal()
	if only, isOnly := a.onlyAnswer(options); isOnly {
		return a.note(only, false), nil
	}
	if r.Input.Asker == nil || len(options) == 0 && a.IsClosed() {
		qs.Done()
		return nil, &engine.Refusal{Err: a.errUnanswered(options, problem)}
	}
	if a.Confirm && r.Input.Confirm { // going on against a warning should take a deliberate yes
		suggestion, ok = state.Bool(false), true
	}
	v, err := a.prompt(options, suggestion, ok)
	if err != nil {
		return nil, err
	}
	qs.last = engine.RefusedAnswer{Question: a.Short}
	return a.note(v, true), nil
}

func (a *Asking) deputyAnswer() (state.Value, error) {
	deputy := a.run.Questions.Deputy
	if deputy == nil {
		return a.botAnswer(), nil
	}
	v, err := deputy(new(*a)) // a copy, so that a need not be on the heap
	if err != nil {
		return nil, a.run.Halt(err)
	}
	return v, nil
}

func (a *Asking) acceptFromDeputy(v state.Value, err error) (state.Value, error) {
	if err != nil {
		return nil, err
	}
	if v, err = a.Accept(v); err != nil {
		return nil, fmt.Errorf("the bot's answer to %s: %w", a.Short, err)
	}
	return a.note(v, true), nil
}

// hasPerson reports whether someone wants to be asked this even when there is a
// suggestion.
func (a *Asking) hasPerson() bool {
	in := &a.run.Input
	return in.Asker != nil && (a.run.call.attended || a.insist) && (in.Auto == nil || !in.Auto(a.Decider()))
}

// About returns the character whose decision this is: the one that it is put to,
// or else the owner of the trait that asks. It may be nil.
func (a *Asking) About() *state.Entity {
	if owner := a.run.actor.slot.Owner; a.who == nil && owner != nil && owner.ID != state.SceneID {
		return owner
	}
	return a.who
}

// AfterDice reports whether the command has rolled yet.
func (a *Asking) AfterDice() bool { return len(a.run.Dice.Rolled) > 0 }

// isGMs reports whether it is the GM's decision.
func (a *Asking) isGMs() bool {
	r := a.run
	if about := a.About(); about != nil || a.GM {
		return a.GM || !r.Model.IsPlayed(about)
	}
	return !r.Input.Seat.IsGM() && !r.call.attended // a line of the scene's, set off by a player
}

// Decider returns the seat whose decision this is.
func (a *Asking) Decider() engine.Seat {
	switch about, seat := a.About(), a.run.Input.Seat; {
	case a.isGMs():
		return engine.Seat{}
	case about != nil:
		return engine.Player(about.ID)
	case seat.IsGM():
		return engine.Player()
	default:
		return seat
	}
}

// peek runs one of the question's functions, unable to change or report anything.
func (a *Asking) peek(f func()) { a.run.Peek(a.seed, f) }
