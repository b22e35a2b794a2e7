package rules

import (
	"context"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
)

// A Program is the code of a set of packs.
type Program interface {
	// Start runs the code of the active packs, which fills in the run's Book.
	Start(*Run) (Runtime, error)
}

// A Runtime is a program, running for one game.
//
// The functions that it puts in a Book return no errors. They fail by unwinding
// the stack to the nearest Protect, and are only called within one.
type Runtime interface {
	// Begin hands it the running command, with a fresh budget.
	Begin(*Run)
	// Protect returns f's error, or that of a rule which failed within it.
	Protect(f func() error) error
	// Spent reports whether the budget or the context has run out.
	Spent() bool
	// Trait finds a trait as the pack named from would, in any pack.
	Trait(name, from string) (*Trait, error)
	// Details turns the fields of one of the engine's events into the rules' form.
	Details(t *EventType, fields state.Map) Details
	// Changed is told of each write to a field, and of each that is taken back.
	Changed(e *state.Entity, field string, v state.Value)
	// Eval runs a line of code.
	Eval(code string)
	// Source returns the text of the file that holds a place.
	Source(content.Place) string
	Close()
}

// Details are what the rules pass along with an event or a question.
type Details interface {
	Entity(field string) *state.Entity // or nil
	Value(field string) state.Value    // or nil
	Mentions(*state.Entity) bool
	String() string
}

// A Session keeps a program running from one command to the next, and starts it
// afresh when the scene's packs or settings change.
type Session struct {
	Model    *model.Model
	Program  Program
	Director Director
	Builtins []*Command // the engine's own commands
	Reserved []string   // the host's own, which no pack may declare
	Options  engine.Options

	runtime  Runtime
	book     *Book
	content  *content.Content // that the runtime was started for
	settings state.Map        // likewise
	stale    bool             // the settings may have changed since
	run      Run              // reused, since a simulation runs millions
}

// Begin starts a command, and voids the last. The program is not running for it
// until [Run.Open].
func (s *Session) Begin(ctx context.Context, in engine.Input, tally *engine.Tally) *Run {
	r := &s.run
	top := Call{given: r.Questions.top.given[:0], answered: r.Questions.top.answered[:0], Command: &noCommand}
	rolled, moved := r.Dice.Rolled[:0], r.Questions.moved[:0]
	*r = Run{Context: ctx, Input: in, Model: s.Model, Tally: tally, session: s}
	r.Cast, r.Commands, r.Events = Cast{r}, Commands{r}, Events{r}
	r.Fields, r.Traits = Fields{r}, Traits{r}
	r.Dice = Dice{run: r, Faces: in.Faces, GMFaces: in.GMFaces, Rolled: rolled}
	r.Questions = Questions{run: r, top: top, moved: moved}
	if r.call = &r.Questions.top; tally == nil {
		r.out = &r.log
	}
	return r
}

// noCommand is what a Run has before it has read a line.
var noCommand Command

// Open makes the running program that of the present scene. If the packs cannot
// give one, the game can still be looked at.
func (r *Run) Open() error {
	s, m := r.session, r.Model
	m.Refresh()
	// A program may read settings as it loads, so a change starts it afresh.
	if s.content != m.Content || s.stale && !state.Equal(s.settings, s.settingsNow()) {
		s.Close()
	}
	if s.stale = false; s.runtime == nil {
		err := s.start(r)
		if err != nil && m.Content.Game != nil && r.Context.Err() == nil {
			m.FallBack(err)
			err = s.start(r)
		}
		if err != nil {
			return err
		}
	}
	r.Book, r.Runtime = s.book, s.runtime
	if s.runtime.Begin(r); s.book.lacking {
		s.loadCarried(r)
	}
	return nil
}

// loadCarried has the program declare every trait that is carried. One that is
// gone does nothing, and Leftovers says so.
func (s *Session) loadCarried(r *Run) {
	for _, id := range s.Model.Carried() {
		_, _ = s.runtime.Trait(id, "")
		s.book.carryTrait(id)
	}
	s.book.lacking = false
	r.Traits.TallyCarried(s.Model.Scene())
	r.Traits.TallyCarried(s.Model.World.Cast()...)
}

// settingsNow returns all that the settings depend on, beside the content.
func (s *Session) settingsNow() state.Map {
	scene := state.Pair{Value: state.Text(s.Model.Scene().Text(model.IDField))}
	return append(s.Model.World.Entity(state.RulesID).Snapshot(), scene)
}

func (s *Session) start(r *Run) error {
	r.Book, r.Runtime = newBook(s), nil
	runtime, err := s.Program.Start(r)
	if err != nil {
		return err
	}
	s.runtime, s.book, s.content, s.settings = runtime, r.Book, s.Model.Content, s.settingsNow()
	s.Model.Written, s.book.lacking = s.written, true
	return nil
}

func (s *Session) written(e *state.Entity, field string, v state.Value) {
	s.stale = s.stale || e.ID == state.RulesID || e.ID == state.SceneID && field == model.IDField
	s.runtime.Changed(e, field, v)
	if _, isMap := v.(state.Map); isMap || v == nil {
		s.book.carry(v)
		s.book.forgetSlots(e, field)
	}
}

// Close stops the program. The next command starts it again.
func (s *Session) Close() {
	if s.runtime != nil {
		s.runtime.Close()
		s.runtime, s.book, s.Model.Written = nil, nil, nil
	}
}
