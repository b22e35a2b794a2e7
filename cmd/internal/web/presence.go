package web

import (
	"context"
	"slices"
	"strings"
	"time"

	"peril/engine"
	"peril/engine/state"
)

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
	if c.page != playerPage {
		return func() {}
	}
	s.listening[c.visitor]++
	return func() {
		defer s.lock()()
		countDown(s.listening, c.visitor)
	}
}

// forgetAfter is how long the record of a visitor with no seat outlasts their last request.
const forgetAfter = 10 * time.Minute

// sweep marks those who have gone quiet as offline, and forgets those long
// gone, whom it returns.
func (s *seats) sweep(now time.Time) (forgotten []string) {
	defer s.lock()()
	watching := 0
	for id := range s.listening {
		if len(s.register.Seats[id]) == 0 {
			watching++
		}
	}
	changed := watching != s.watching
	s.watching = watching
	for id, v := range s.visitors {
		quiet := now.Sub(v.heard)
		if v.expireRefusal(now) {
			changed = true
		}
		if v.online && quiet > s.limits.offline {
			v.online, changed = false, true
		}
		if quiet > forgetAfter && len(s.register.Seats[id]) == 0 {
			s.withdraw(id)
			delete(s.visitors, id)
			forgotten, changed = append(forgotten, id), true
		}
	}
	if changed {
		s.changes.signal()
	}
	return forgotten
}

// dropDrafts calls off the characters that some visitors left half made, which
// the room would otherwise check again after every step.
func (s *seats) dropDrafts(ctx context.Context, ids []string) {
	if len(ids) == 0 {
		return
	}
	v, _ := s.room.View(ctx, engine.Player()) // without a view, there is nothing to drop
	for _, q := range v.Questions {
		if slices.Contains(ids, q.Desk) {
			_ = s.room.Cancel(ctx, engine.Seat{}, q.Ticket) // it may have ended meanwhile
		}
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
	a := attendance{map[state.ID]presence{}, slices.Clone(s.asked), s.watching}
	for id := range s.register.Seats {
		for _, character := range s.seatOf(id).Characters {
			v := s.visitors[id]
			a.players[character] = presence{true, v != nil && v.online, v != nil && v.covered}
		}
	}
	return a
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
