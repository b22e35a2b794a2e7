package web

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/state"
)

// A visitor is a browser that has a seat, or has asked for something. One that
// only watches leaves no record.
type visitor struct {
	heard    time.Time // when it last made a request
	online   bool
	covered  bool // its suggestions are taken until it is back
	choosing bool // it has a character, and is picking another

	notice notice
	output []engine.Report // of the last command that only looked
	draft  draftNotes
}

// A notice is a message for one visitor, shown until their next tap.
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

func (v *visitor) notify(text string) { v.notice = notice{text, v.notice.Number + 1} }

// refuse tells the visitor of an error, as far as a seat may read it.
func (v *visitor) refuse(seat engine.Seat, err error) {
	text := seat.Reason(err).Error()
	if seat.IsGM() {
		text = room.Explain(err)
	}
	v.notify(capitalised(text))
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
	return nil
}

// update changes a visitor's record, if they have one.
func (s *seats) update(id string, change func(*visitor)) {
	defer s.lock()()
	if v := s.visitors[id]; v != nil {
		change(v)
	}
}

// heardFrom notes that a visitor is here. If the GM was taking their suggestions,
// that stops.
func (s *seats) heardFrom(ctx context.Context, id string) {
	var back, covered bool
	var seat engine.Seat
	s.update(id, func(v *visitor) {
		back, covered, seat = !v.online, v.covered, s.seatOf(id)
		v.heard, v.online, v.covered = time.Now(), true, false
	})
	if covered {
		s.setAuto(ctx, seat, false)
	}
	if back {
		s.changes.signal()
	}
}

// arrive notes that a stream has opened, and returns what to call when it closes.
func (s *seats) arrive(c caller) (leave func()) {
	defer s.lock()()
	watcher := 0
	if c.page == playerPage && len(s.register.Seats[c.visitor]) == 0 {
		watcher = 1
	}
	s.watching += watcher
	return func() {
		defer s.lock()()
		s.watching -= watcher
	}
}

// forgetAfter is how long the record of a visitor with no seat outlasts their last request.
const forgetAfter = 10 * time.Minute

// sweep marks those who have gone quiet as offline, and forgets those long gone.
func (s *seats) sweep(now time.Time) {
	defer s.lock()()
	changed := s.watching != s.watchingShown
	s.watchingShown = s.watching
	for id, v := range s.visitors {
		quiet := now.Sub(v.heard)
		if v.online && quiet > s.limits.offline {
			v.online, changed = false, true
		}
		if quiet > forgetAfter && len(s.register.Seats[id]) == 0 {
			s.withdraw(id)
			delete(s.visitors, id)
			changed = true
		}
	}
	if changed {
		s.changes.signal()
	}
}

// Cover takes the suggestions of a character's player, until they are back.
func (t *Table) Cover(ctx context.Context, character state.ID) error {
	s := t.seats
	s.follow(ctx)
	s.mu.Lock()
	id := s.playerOf(character)
	v, seat := s.visitors[id], s.seatOf(id)
	absent := v != nil && !v.online
	if absent {
		v.covered = true
	}
	s.mu.Unlock()
	if !absent {
		return engine.Refuse("that is only for a player who is offline; you can answer for anyone yourself")
	}
	s.setAuto(ctx, seat, true)
	return nil
}

func (s *seats) setAuto(ctx context.Context, seat engine.Seat, on bool) {
	modes := s.room.Modes(seat)
	modes.Auto = on
	s.room.SetModes(ctx, seat, modes)
}

// A presence says whether a character has a player, and whether they are here.
type presence struct{ Seated, Online, Covered bool }

// An attendance is who is at the table, at one moment.
type attendance struct {
	players  map[state.ID]presence
	asked    []claim
	watching int
}

func (s *seats) attendance() attendance {
	defer s.lock()()
	a := attendance{map[state.ID]presence{}, slices.Clone(s.asked), s.watchingShown}
	for id := range s.register.Seats {
		for _, character := range s.seatOf(id).Characters {
			v := s.visitors[id]
			a.players[character] = presence{true, v != nil && v.online, v != nil && v.covered}
		}
	}
	return a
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
	if i := slices.IndexFunc(s.asked, func(asked claim) bool { return asked.visitor == c.visitor }); i >= 0 {
		d.asking = s.asked[i].Hero.Name
	}
	return d
}

// Who returns a table of the party, with who plays each and who is offline.
func (t *Table) Who(ctx context.Context) ([]engine.Report, error) {
	t.seats.follow(ctx)
	v, err := t.room.View(ctx, engine.Onlooker())
	if err != nil {
		return nil, err
	}
	a, who := t.seats.attendance(), engine.Report{Kind: engine.TableReport, Columns: []string{"Character", "Player"}}
	for _, m := range membersOf(v, a) {
		who.Rows = append(who.Rows, []string{m.Name, strings.ToLower(m.Presence())})
	}
	reports := []engine.Report{who.Tidy()}
	for _, c := range a.asked {
		reports = append(reports, c.announcement())
	}
	return reports, nil
}
