package room

import (
	"slices"

	"peril/engine"
	"peril/engine/state"
)

// An Event is something that has happened in a room. Its Reports and Err are as
// the GM may see them.
type Event struct {
	Kind       EventKind
	Draft      int // the command that it is about, if any
	Author     engine.Seat
	Desk       string
	Line       string
	Reports    []engine.Report // all that the command has told
	Err        error
	Question   *Question
	Made       state.ID // the first entity that a step added, if any
	WaitingFor string   // by name, if the command is queued
}

// An EventKind says what an Event is.
type EventKind int

// The kinds of event.
const (
	Changed EventKind = iota // a seat, its modes or the packs
	Stepped                  // a command has been saved
	Rewound                  // by undo, redo or amend
	Asked                    // a command has a new Question
	Queued                   // a command waits for the floor
	Dropped                  // a command has failed or been called off, for the reason in Err
)

type listeners struct{ hearing []*func(Event) }

// Listen has f told of every event until stop is called. The room is locked while
// f runs, so f must only take note.
func (r *Room) Listen(f func(Event)) (stop func()) {
	defer r.lock()()
	r.hearing = append(r.hearing, &f)
	return func() {
		defer r.lock()()
		r.hearing = slices.DeleteFunc(r.hearing, func(other *func(Event)) bool { return other == &f })
	}
}

func (l *listeners) tell(e Event) {
	for _, f := range l.hearing {
		(*f)(e)
	}
}
