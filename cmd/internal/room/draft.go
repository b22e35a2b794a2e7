package room

import (
	"errors"
	"slices"
	"strings"

	"peril/engine"
)

// A draft is a command that has yet to commit: its line, and its answers so far.
type draft struct {
	Request
	number   int
	seats    seats // as they were at its start, so that it always asks the same
	answers  []answer
	askAgain map[string]string // the line's answers that the rules have refused
	reviewed bool

	problem  string    // with the answer that was taken back last
	question *Question // that it waits on
	queued   bool
	reports  []engine.Report // that it has told so far
	replied  []engine.Report // as of the last reply
}

// An answer is one that a draft has had.
type answer struct {
	engine.Answer
	by     engine.Seat
	rolled int // how many dice had been rolled before it
}

func (d *draft) answer(by engine.Seat, typed string) {
	q := d.question
	if q.Review {
		d.describe(typed)
		return
	}
	d.answers = append(d.answers, answer{q.Answer(typed), by, q.Rolled})
}

// hasChoices reports whether someone has put work into the draft, beyond saying to go on.
func (d *draft) hasChoices() bool {
	return slices.ContainsFunc(d.answers, func(a answer) bool { return a.ID != engine.ConfirmQuestion })
}

func (d *draft) fictionPrompt() engine.Prompt {
	return engine.Prompt{
		ID: engine.FictionQuestion, Text: "What does it look like?", For: d.Seat, Open: true,
		Help: "Say what happens in your own words, for the story; or leave it empty. Then the dice are rolled.",
	}
}

func (d *draft) wantsFiction() bool {
	return d.Review == GuidedReview && !d.reviewed && d.Line.Fiction == ""
}

func (d *draft) describe(fiction string) {
	d.Line, d.reviewed = d.Line.With(nil, strings.TrimPrefix(strings.TrimSpace(fiction), "-- ")), true
}

// isFor reports whether a seat may answer the question that the draft waits on.
func (d *draft) isFor(seat engine.Seat) bool {
	return d.question != nil && seat.SpeaksFor(d.question.For)
}

// whyNotBack says why a seat may not take back the last answer, if it may not.
func (d *draft) whyNotBack(seat engine.Seat) string {
	if len(d.answers) == 0 {
		return "this is the first question, so there is none to go back to"
	}
	switch last := d.answers[len(d.answers)-1]; {
	case seat.IsGM():
	case !seat.SpeaksFor(last.by):
		return "the last answer was someone else's, so it stands"
	case last.rolled != d.question.Rolled:
		return "the dice have been rolled, so what came before them stands"
	}
	return ""
}

func (d *draft) canCancel(seat engine.Seat) bool {
	return seat.IsGM() || seat.SpeaksFor(d.Seat) && (d.question == nil || d.question.Rolled == 0)
}

// questionFor returns the draft's question as a seat sees it, or nil if it may not.
func (d *draft) questionFor(seat engine.Seat) *Question {
	if !d.isFor(seat) {
		return nil
	}
	q := *d.question
	q.Reports, q.Given = seat.Reports(d.reports), nil
	q.CanBack, q.CanCancel = d.whyNotBack(seat) == "", d.canCancel(seat)
	return &q
}

// news returns what the draft has told since the last reply. After a step back it
// tells much the same again, which is not news.
func (d *draft) news() []engine.Report {
	n := 0
	for n < min(len(d.reports), len(d.replied)) && d.reports[n].Text == d.replied[n].Text {
		n++
	}
	d.replied = d.reports
	return d.reports[n:]
}

func (d *draft) event(kind EventKind) Event {
	return Event{Kind: kind, Draft: d.number, Author: d.Seat, Desk: d.Desk, Line: d.Line.Text, Reports: d.reports}
}

// drafts are the commands that wait. Any number may be composed at once, but one
// at most has the floor: it has rolled dice or asked another seat, so the game must
// stay as it is until that one commits or is called off.
type drafts struct {
	open     []*draft // oldest first
	floor    *draft
	numbers  int // how many drafts there have been
	tickets  int // and how many questions
	revision int // of the game, when they were last checked
}

func (ds *drafts) start(req Request, s seats) *draft {
	ds.numbers++
	return &draft{Request: req, number: ds.numbers, seats: s}
}

func (ds *drafts) keep(d *draft) {
	if !slices.Contains(ds.open, d) {
		ds.open = append(ds.open, d)
	}
}

func (ds *drafts) remove(d *draft) {
	ds.open = slices.DeleteFunc(ds.open, func(other *draft) bool { return other == d })
	if ds.floor == d {
		ds.floor = nil
	}
}

// replacedBy returns the drafts that a new one takes the place of.
func (ds *drafts) replacedBy(d *draft) []*draft {
	return slices.DeleteFunc(slices.Clone(ds.open), func(old *draft) bool {
		return old == d || old == ds.floor || old.Desk != d.Desk || !old.Seat.Equal(d.Seat)
	})
}

func (ds *drafts) queuedBy(seat engine.Seat) *draft {
	for _, d := range ds.open {
		if d.queued && d.Seat.Equal(seat) {
			return d
		}
	}
	return nil
}

// ErrStale is the refusal of an answer to a question that no longer waits.
var ErrStale = errors.New("that question has been answered already, or no longer applies")

func (ds *drafts) find(ticket int) (*draft, error) {
	for _, d := range ds.open {
		if d.question != nil && d.question.Ticket == ticket {
			return d, nil
		}
	}
	if ticket < 1 || ticket > ds.tickets {
		return nil, engine.Refuse("there is no question %d", ticket)
	}
	return nil, &engine.Refusal{Err: ErrStale}
}
