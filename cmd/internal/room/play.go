package room

import (
	"cmp"
	"context"
	"fmt"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/state"
)

// A Request is one line from one seat.
type Request struct {
	Seat engine.Seat
	Desk string // tells apart two devices of one seat; each has one draft at a time
	Line line.Line

	Ask     bool // put what the line leaves open; otherwise suggestions are taken
	Confirm bool // as in [engine.Input]
	NoCode  bool // likewise
	Queue   bool // if another command has the floor, wait for it, as any does for which choices have been made
	Review  Review

	// Replay, if set, gives the faces and the answers, and nobody is asked.
	Replay *Replay
}

// Review says when a character's move stops just before its dice, so that its
// author can look at the odds and give the fiction.
type Review int

// The times for a review.
const (
	NoReview     Review = iota
	GuidedReview        // if it has had to ask something or has no arguments, and has no fiction
	AlwaysReview
)

// A Reply is what a command has come to so far, as the caller's seat may see it.
type Reply struct {
	Draft    int             // the command's number, as in events
	Reports  []engine.Report // since the last reply about this command
	Step     int             // its number, once it is saved
	Made     state.ID        // the first entity that the step added, if any
	Question *Question       // that it waits on, if the seat may answer it
	Waiting  bool            // it waits on a question, whoever that is for
	Queued   bool            // it waits for the floor
}

// A Question is one that a command waits on.
type Question struct {
	engine.Prompt
	Ticket int // names it in an answer; no other question ever has this number
	Draft  int
	Author engine.Seat
	Desk   string // the author's
	Seated bool   // it is for a character who has a player of their own
	Review bool   // the dice are about to be rolled, and the answer is the fiction

	CanBack, CanCancel bool // for the seat that it is shown to
}

// Submit starts a command. If it has to wait, it replaces any draft from the same
// seat and desk.
func (r *Room) Submit(ctx context.Context, req Request) (Reply, error) {
	defer r.lock()()
	if err := checkSeat(r.game, req.Seat); err != nil {
		return Reply{}, err
	}
	d := r.drafts.start(req, r.seats.clone())
	reply, err := r.advance(ctx, d, req.Seat)
	if reply.Waiting || reply.Queued {
		for _, old := range r.drafts.replacedBy(d) {
			r.drafts.remove(old)
		}
	}
	r.recheck(ctx)
	return reply, err
}

// Answer answers the question that has a ticket. "" takes the suggestion.
func (r *Room) Answer(ctx context.Context, seat engine.Seat, ticket int, typed string) (Reply, error) {
	return r.respond(ctx, seat, ticket, func(d *draft) error {
		if len(typed) > line.MaxLength {
			return &engine.Refusal{Err: line.ErrTooLong}
		}
		d.answer(seat, typed)
		return nil
	})
}

// Describe gives the fiction, which may be "", of the command whose question has a
// ticket. It will then not stop for a review.
func (r *Room) Describe(seat engine.Seat, ticket int, fiction string) error {
	defer r.lock()()
	d, err := r.drafts.find(ticket)
	switch {
	case err != nil:
		return err
	case !seat.SpeaksFor(d.Seat):
		return engine.Refuse("only %s can say what that looks like", describeSeat(r.game, d.Seat))
	}
	d.describe(fiction)
	return nil
}

// Back takes back the answer before the question that has a ticket.
func (r *Room) Back(ctx context.Context, seat engine.Seat, ticket int) (Reply, error) {
	return r.respond(ctx, seat, ticket, func(d *draft) error {
		if why := d.whyNotBack(seat); why != "" {
			d.problem = why
		} else {
			d.answers = d.answers[:len(d.answers)-1]
		}
		return nil
	})
}

// Insist asks the question that has a ticket again, saying why it must be answered.
func (r *Room) Insist(ctx context.Context, ticket int, why string) (Reply, error) {
	return r.respond(ctx, engine.Seat{}, ticket, func(d *draft) error {
		d.problem = why
		return nil
	})
}

func (r *Room) respond(ctx context.Context, seat engine.Seat, ticket int, f func(*draft) error) (Reply, error) {
	defer r.lock()()
	d, err := r.drafts.find(ticket)
	if err != nil {
		return Reply{}, err
	}
	if !d.isFor(seat) {
		return Reply{}, engine.Refuse("that question is for %s", describeSeat(r.game, d.question.For))
	}
	if err := f(d); err != nil {
		return Reply{}, err
	}
	d.question = nil // its ticket is spent
	reply, err := r.advance(ctx, d, seat)
	r.recheck(ctx)
	return reply, err
}

// Cancel calls off the command whose question has a ticket. With 0, it is the
// seat's command that is queued or else the one that has the floor.
func (r *Room) Cancel(ctx context.Context, seat engine.Seat, ticket int) (err error) {
	defer r.lock()()
	d := cmp.Or(r.drafts.queuedBy(seat), r.drafts.floor)
	if ticket != 0 {
		d, err = r.drafts.find(ticket)
	}
	switch {
	case err != nil:
		return err
	case d == nil:
		return engine.Refuse("no command is waiting")
	case !seat.IsGM() && !seat.SpeaksFor(d.Seat):
		return engine.Refuse("only %s can call that off", describeSeat(r.game, d.Seat))
	case !d.canCancel(seat):
		return engine.Refuse("the dice have been rolled, so only the GM can call it off now")
	}
	r.drop(d, engine.ErrCalledOff)
	r.recheck(ctx)
	return nil
}

// Withdraw calls off the command from a seat's desk that is queued.
func (r *Room) Withdraw(seat engine.Seat, desk string) error {
	defer r.lock()()
	for _, d := range r.drafts.open {
		if d.queued && d.Desk == desk && d.Seat.Equal(seat) {
			r.drop(d, engine.ErrCalledOff)
			return nil
		}
	}
	return engine.Refuse("no command is waiting")
}

// Pending returns the question that a command waits on or, with 0, that of the
// command which has the floor. It is as the GM sees it, or nil.
func (r *Room) Pending(number int) *Question {
	defer r.lock()()
	for _, d := range r.drafts.open {
		if d.number == number || number == 0 && d == r.drafts.floor {
			return d.questionFor(engine.Seat{})
		}
	}
	return nil
}

// A Busy is the refusal of a command while another has the floor.
type Busy struct{ Floor }

func (b *Busy) Error() string {
	return fmt.Sprintf("a command of %s's is waiting for %s; try again once that is over", b.Author, b.WaitingFor)
}

// checkFloor refuses a change while a command other than d has the floor.
func (r *Room) checkFloor(d *draft) error {
	if r.drafts.floor == nil || r.drafts.floor == d {
		return nil
	}
	return &engine.Refusal{Err: &Busy{*r.floorFor(engine.Onlooker())}}
}
