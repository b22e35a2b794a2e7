package web

import (
	"context"
	"errors"
	"slices"
	"time"
	"unicode"
	"unicode/utf8"

	"peril/cmd/internal/room"
	"peril/engine"
)

// A visitor is a browser that has a seat, or has asked for something. One that
// only watches leaves no record.
type visitor struct {
	heard    time.Time // when it last made a request
	online   bool
	covered  bool // its suggestions are taken until it is back
	choosing bool // it has a character, and is picking another

	notice  notice
	refused time.Time       // when the notice was given, if it is a refusal
	movedOn bool            // the game has changed since the notice
	output  []engine.Report // of the last command that only looked
	draft   draftNotes
}

// A notice is a message for one visitor, shown until their next tap. A refusal
// also goes once the game has moved on.
type notice struct {
	Text   string
	Number int // so that the same words twice are two notices
}

// draftNotes are what a page shows of its own command, beyond what the room knows.
type draftNotes struct {
	number  int      // the room's, for the command
	trail   []string // the move, and each choice since
	fiction string
	odds    []engine.Report
	oddsAt  int // the ticket of the question at which they were asked for
}

func (v *visitor) notify(text string) {
	v.notice, v.refused, v.movedOn = notice{text, v.notice.Number + 1}, time.Time{}, false
}

// timeToRead is how long a refusal stays at least, as the step that outdates it may come at once.
const timeToRead = 5 * time.Second

// expireRefusal clears a refusal that the game has left behind, and reports whether it did.
func (v *visitor) expireRefusal(now time.Time) bool {
	if v.refused.IsZero() || !v.movedOn || now.Sub(v.refused) < timeToRead {
		return false
	}
	v.notice.Text, v.refused = "", time.Time{}
	return true
}

// refuse tells the visitor of an error, as far as a seat may read it.
func (v *visitor) refuse(seat engine.Seat, err error) {
	text := seat.Reason(err).Error()
	if seat.IsGM() {
		text = room.Explain(err)
	}
	v.notify(capitalised(text))
	v.refused = time.Now()
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func isCancelled(err error) bool { return errors.Is(err, context.Canceled) }

// admit makes sure of a record for a visitor, and clears what their last tap left.
func (s *seats) admit(c caller) error {
	defer s.lock()()
	v := s.visitors[c.visitor]
	if v == nil && c.page != gmPage && len(s.visitors) >= s.limits.visitors {
		return errors.New("too many devices have used this table lately; try again in a few minutes")
	}
	if v == nil {
		v = &visitor{heard: time.Now(), online: true}
		s.visitors[c.visitor] = v
	}
	v.notice.Text, v.output = "", nil
	if c.page == gmPage {
		s.fault.Text = ""
	}
	return nil
}

// update changes a visitor's record, if they have one.
func (s *seats) update(id string, change func(*visitor)) {
	defer s.lock()()
	if v := s.visitors[id]; v != nil {
		change(v)
	}
}

// A desk is a copy of all that is known of one caller.
type desk struct {
	visitor
	id     string      // "" for one who has no record
	holds  engine.Seat // the seat that they have
	asking string      // the name of the character that they have asked to take over
}

// seat returns the seat that they act from, which is a newcomer's while they choose.
func (d desk) seat() engine.Seat {
	if d.choosing && !d.holds.IsGM() {
		return engine.Player()
	}
	return d.holds
}

func (s *seats) deskOf(c caller) (d desk) {
	defer s.lock()()
	switch c.page {
	case screenPage:
		return desk{holds: engine.Onlooker()}
	case playerPage:
		d.holds = s.seatOf(c.visitor)
	}
	if v := s.visitors[c.visitor]; v != nil {
		d.visitor, d.id = *v, c.visitor
	}
	if c.page == gmPage && s.fault.Text != "" {
		d.notice = s.fault
	}
	if i := slices.IndexFunc(s.asked, func(asked claim) bool { return asked.visitor == c.visitor }); i >= 0 {
		d.asking = s.asked[i].Hero.Name
	}
	return d
}
