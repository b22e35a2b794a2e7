package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"peril/cmd/internal/guard"
	"peril/engine"
	"peril/engine/dice"
	"peril/engine/state"
	"peril/engine/words"
)

// errPaused ends an attempt at a draft that must wait. It calls the command off,
// so that no rule can catch it.
var errPaused = fmt.Errorf("paused: %w", engine.ErrCalledOff)

// errOvertaken drops a draft whose question another step has made needless. To go
// on would make a choice for its author that they never saw.
var errOvertaken = errors.New("the game has moved on since this command began; give it again")

// An attempt is one run of a draft, from the saved state to its first open
// question. It is the engine's Asker, and gives back the answers so far.
type attempt struct {
	*draft
	room *Room

	next   int            // how many of the answers it has given
	last   *engine.Prompt // that had the last of those
	open   *Question      // at which it paused
	rolled bool
}

// advance runs a draft as far as it can go, and replies to a seat.
func (r *Room) advance(ctx context.Context, d *draft, to engine.Seat) (Reply, error) {
	for {
		a := &attempt{draft: d, room: r}
		d.reports = nil
		result, err := r.game.Run(ctx, a.input())
		if result != nil {
			d.reports = append(d.reports, result.Reports...)
		}
		if refused, ok := errors.AsType[*engine.RefusedAnswer](err); ok && a.takeBack(refused) {
			continue
		}
		reply := Reply{Draft: d.number}
		switch {
		case err == nil:
			reply = r.finish(d, result)
		case errors.Is(err, errPaused):
			a.wait()
			reply.Waiting, reply.Question = true, d.questionFor(to)
		case (d.Queue || d.hasChoices()) && errors.As(err, new(*Busy)):
			a.queue()
			reply.Queued = true
		default:
			r.drop(d, err)
			if result != nil { // its trace
				reply.Reports = to.Reports(result.Reports)
			}
			return reply, to.Reason(err)
		}
		reply.Reports = to.Reports(d.news())
		return reply, nil
	}
}

func (a *attempt) input() engine.Input {
	d, modes := a.draft, a.seats.of(a.Seat)
	in := engine.Input{
		Parsed: &d.Line, Seat: d.Seat, Faces: modes.Faces, Trace: modes.Trace, Confirm: d.Confirm, NoCode: d.NoCode,
		Auto:     func(s engine.Seat) bool { return d.seats.deciding(d.Seat, s).Auto },
		RealDice: func(s engine.Seat) bool { return d.seats.deciding(d.Seat, s).RealDice },
		AskAgain: d.askAgain, Menus: d.Review == AlwaysReview, Review: a.review, BeforeDice: a.takeFloor, Commit: a.commit,
	}
	if !d.Seat.IsGM() {
		in.GMFaces = d.seats.of(engine.Seat{}).Faces
	}
	if d.Replay != nil {
		d.Replay.drive(&in)
	} else if d.Ask {
		in.Asker = a
	}
	return in
}

// Ask implements [engine.Asker].
func (a *attempt) Ask(p *engine.Prompt) (string, error) {
	a.reports = append(a.reports, p.Reports...)
	for i, given := range p.Given {
		a.answers[i].Answer = given // what it came to, which outlasts a change of suggestion
	}
	switch {
	case p == a.last: // the last answer was not taken
		a.next--
	case a.next < len(a.answers) && p.Takes(a.answers[a.next].Answer):
		a.next, a.last = a.next+1, p
		return a.answers[a.next-1].Value, nil
	case p.Suggestion != "" && p.Problem == "" && a.problem == "" && a.isLeftToSuggestions(p):
		a.answers = append(a.answers[:a.next], answer{p.Answer(""), engine.Seat{}, p.Rolled})
		a.next, a.last = a.next+1, p
		return "", nil
	}
	a.answers, a.open = a.answers[:a.next], &Question{Prompt: *p}
	if len(p.For.Characters) == 0 && !p.For.IsGM() {
		a.open.For = a.Seat
	}
	a.open.Seated = a.room.seats.isSeated(a.open.For)
	if p.ID == engine.ConfirmQuestion && !a.Queue && !a.hasChoices() && a.question == nil {
		if err := a.room.checkFloor(a.draft); err != nil { // a yes would only be refused
			return "", err
		}
	}
	if !a.Seat.SpeaksFor(a.open.For) || a.Seat.IsGM() && a.open.Seated {
		if err := a.takeFloor(); err != nil {
			return "", err
		}
	}
	return "", errPaused
}

// isLeftToSuggestions reports whether a prompt's seat has turned auto on since the
// draft began, as when the GM stands in for a player who has dropped off.
func (a *attempt) isLeftToSuggestions(p *engine.Prompt) bool {
	return a.room.seats.of(p.For).Auto && !a.seats.of(p.For).Auto
}

// takeBack prepares to ask again for an answer that the rules have refused.
func (a *attempt) takeBack(refused *engine.RefusedAnswer) bool {
	problem := words.Clean(refused.Error())
	switch _, again := a.askAgain[refused.Question]; {
	case refused.OnLine && !again:
		a.askAgain = maps.Clone(a.askAgain)
		if a.askAgain == nil {
			a.askAgain = map[string]string{}
		}
		a.askAgain[refused.Question] = problem
	case refused.OnLine || a.next == 0:
		return false
	default:
		a.answers, a.problem = a.answers[:a.next-1], problem
	}
	return true
}

func (a *attempt) review() error {
	guided := a.wantsFiction() && (a.next > 0 || len(a.Line.Args) == 0)
	if a.reviewed || !a.Request.Ask || a.Review != AlwaysReview && !guided {
		return nil
	}
	a.answers = a.answers[:a.next]
	a.open = &Question{Review: true, Prompt: a.fictionPrompt()}
	return errPaused
}

func (a *attempt) takeFloor() error {
	if err := a.mayGoOn(); err != nil {
		return err
	}
	a.rolled = true
	return nil
}

// mayGoOn refuses to go past the point of no return without the floor, or while a
// draft is only being checked again.
func (a *attempt) mayGoOn() error {
	if a.question != nil && a.room.drafts.floor != a.draft {
		return &engine.Refusal{Err: errOvertaken}
	}
	return a.room.checkFloor(a.draft)
}

func (a *attempt) commit(step *engine.Step) error {
	harmless := a.question == nil && len(step.Changes) == 0 && step.Before == step.After // such as say
	if err := a.mayGoOn(); err != nil && !harmless {
		return err
	}
	return a.room.history.Commit(step)
}

// finish records that a draft has run to its end.
func (r *Room) finish(d *draft, result *engine.Result) Reply {
	reply := Reply{Draft: d.number}
	r.drafts.remove(d)
	if result.Step == nil {
		return reply
	}
	r.seats.spendFaces(d.Seat, d.seats, result.Faces)
	if !d.Seat.IsGM() {
		r.seats.spendFaces(engine.Seat{}, d.seats, result.GMFaces)
	}
	for _, c := range result.Step.Changes {
		if c.Field == state.KindField && reply.Made == 0 {
			reply.Made = c.Entity
		}
	}
	r.revision++
	reply.Step = r.history.Len()
	e := d.event(Stepped)
	e.Made = reply.Made
	r.tell(e)
	return reply
}

// spendFaces leaves a seat the faces that a command did not use, unless it has
// entered others meanwhile.
func (s *seats) spendFaces(seat engine.Seat, before seats, left dice.Faces) {
	if m := s.of(seat); !m.Faces.Empty() && m.Faces.String() == before.of(seat).Faces.String() {
		m.Faces = left
		s.set(seat, m)
	}
}

// wait has the draft wait on its open question. One that it was waiting on already keeps its
// ticket, so that an answer on its way is not lost.
func (a *attempt) wait() {
	r, d, q := a.room, a.draft, a.open
	ds, old := &r.drafts, d.question
	q.Problem, d.problem = cmp.Or(d.problem, q.Problem), ""
	q.Draft, q.Author, q.Desk, q.Reports = d.number, d.Seat, d.Desk, nil
	d.question, d.queued = q, false
	if ds.keep(d); a.rolled {
		ds.floor = d
	} else if ds.floor == d { // the GM has gone back
		ds.floor = nil
	}
	if old != nil && old.ID == q.ID && old.Who == q.Who && len(old.Given) == len(q.Given) {
		q.Ticket = old.Ticket
		return
	}
	ds.tickets++
	q.Ticket = ds.tickets
	e := d.event(Asked)
	e.Question = d.questionFor(q.For)
	r.tell(e)
}

func (a *attempt) queue() {
	r, d := a.room, a.draft
	if r.drafts.keep(d); !d.queued {
		d.queued = true
		e := d.event(Queued)
		e.WaitingFor = r.floorFor(d.Seat).WaitingFor
		r.tell(e)
	}
}

func (r *Room) drop(d *draft, err error) {
	r.drafts.remove(d)
	e := d.event(Dropped)
	e.Reports, e.Err = nil, err
	r.tell(e)
}

// recheck runs the drafts again once the game has changed, and lets those that are
// queued go on once the floor is free.
func (r *Room) recheck(ctx context.Context) {
	ctx, ds := context.WithoutCancel(ctx), &r.drafts // they are not the caller's to stop
	for again := true; again; {
		stale := ds.revision != r.revision
		ds.revision, again = r.revision, false
		for _, d := range slices.Clone(ds.open) {
			if d == ds.floor || d.queued && ds.floor != nil || !d.queued && !stale {
				continue
			}
			if err := checkSeat(r.game, d.Seat); err != nil {
				r.drop(d, err)
				continue
			}
			ctx, stop := guard.Heap(ctx)
			_, _ = r.advance(ctx, d, d.Seat) // its author hears by an event
			stop()
			again = ds.revision != r.revision
		}
	}
}
