package web

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/state"
)

// seats knows who plays whom, and what each browser is in the middle of.
type seats struct {
	room    *room.Room
	changes *changes
	tell    func(...engine.Report)
	limits  limits
	path    string // of the register; "" if the game is not saved

	// seating is held through any change to the register, until the room and the
	// file have it. It guards the two fields below it.
	seating  sync.Mutex
	party    []engine.Sheet // those who can be played
	revision int            // of the game, when party was read

	// mu is taken by the room's events, so the room is never called with it held.
	mu       sync.Mutex
	register register
	visitors map[string]*visitor
	made     []claim // characters that newcomers have just made
	asked    []claim // to take over a character from another device
	claims   int     // how many of those there have been
	warning  string  // the last that the GM was given
	fault    notice  // an error that a player may not read, until the GM's page has seen it

	listening map[string]int // streams of the players' page, by visitor
	watching  int            // how many of those visitors had no seat at the last sweep
}

func openSeats(r *room.Room, changes *changes, tell func(...engine.Report), l limits) (*seats, error) {
	s := &seats{room: r, changes: changes, tell: tell, limits: l, revision: -1, visitors: map[string]*visitor{}, listening: map[string]int{}}
	if r.SavePath() != "" {
		s.path = r.SavePath() + seatsExtension
	}
	var err error
	if s.register, err = readRegister(s.path); err != nil {
		return nil, err
	}
	for id := range s.register.Seats {
		s.visitors[id] = &visitor{}
	}
	s.follow(context.Background())
	return s, s.register.write(s.path)
}

func (s *seats) lock() (unlock func()) {
	s.mu.Lock()
	return s.mu.Unlock
}

func (s *seats) key(p page) string {
	defer s.lock()()
	return s.register.Keys[p]
}

func (s *seats) opens(p page, key string) bool {
	defer s.lock()()
	return s.register.opens(p, key)
}

func (s *seats) cookieName() string { return s.register.Cookie } // it never changes

func (s *seats) isSeated(id string) bool {
	defer s.lock()()
	return len(s.register.Seats[id]) > 0
}

// seatOf returns a visitor's seat in the game. It needs mu.
func (s *seats) seatOf(id string) engine.Seat {
	seat := engine.Player()
	for _, h := range s.register.Seats[id] {
		if h.ID != 0 {
			seat.Characters = append(seat.Characters, h.ID)
		}
	}
	return seat
}

// playerOf returns the visitor who plays a character, or "". It needs mu.
func (s *seats) playerOf(character state.ID) string {
	for id, heroes := range s.register.Seats {
		if slices.ContainsFunc(heroes, func(h hero) bool { return h.ID == character }) {
			return id
		}
	}
	return ""
}

// edit has change alter the register, with both locks held, and then tells the
// room, the file and the pages.
func (s *seats) edit(change func() error) error {
	s.seating.Lock()
	defer s.seating.Unlock()
	return s.apply(change)
}

// apply is edit for a caller that holds seating.
func (s *seats) apply(change func() error) error {
	s.mu.Lock()
	before := s.register.clone()
	err := change()
	after := s.register.clone()
	s.mu.Unlock()
	s.room.Seat(after.characters()...)
	if !after.equal(before) {
		if err := after.write(s.path); err != nil {
			s.warn(err)
		}
		s.changes.signal()
	}
	return err
}

func (s *seats) changeKeys(pages ...page) error {
	return s.edit(func() error {
		for _, p := range pages {
			s.register.Keys[p] = newKey()
		}
		s.asked = nil
		return nil
	})
}

// follow brings the seats into step with the party. It seats those who have just
// made a character, and follows one who is renamed, undone or brought into a new scene.
func (s *seats) follow(ctx context.Context) {
	s.seating.Lock()
	defer s.seating.Unlock()
	s.mu.Lock()
	made := slices.Clone(s.made) // before the view, which will then have them
	s.mu.Unlock()
	v, err := s.room.View(ctx, engine.Onlooker())
	if err != nil || v.Revision == s.revision && len(made) == 0 {
		return // a page that cannot be drawn tells the GM why
	}
	s.revision = v.Revision
	s.party = slices.DeleteFunc(v.Cast, func(c engine.Sheet) bool { return !c.Party || c.Status == state.Removed })
	_ = s.apply(func() error {
		for _, heroes := range s.register.Seats {
			for i := range heroes {
				heroes[i] = s.find(heroes[i])
			}
		}
		for _, c := range made {
			if h := s.find(c.Hero); h.ID != 0 {
				s.give(c.visitor, h)
			}
		}
		s.made = s.made[len(made):]
		return nil
	})
}

// find returns a hero as they now are in the party: by name, or else by id. It needs seating.
func (s *seats) find(h hero) hero {
	i := slices.IndexFunc(s.party, func(c engine.Sheet) bool { return c.Name == h.Name })
	if i < 0 {
		i = slices.IndexFunc(s.party, func(c engine.Sheet) bool { return c.ID == h.ID })
	}
	if i < 0 {
		return hero{Name: h.Name}
	}
	return hero{s.party[i].ID, s.party[i].Name}
}

// give makes a hero a visitor's and nobody else's. It needs both locks.
func (s *seats) give(id string, h hero) {
	s.release(h, fmt.Sprintf("%s is now played from another device.", h.Name))
	s.register.Seats[id] = append(s.register.Seats[id], h)
	if v := s.visitors[id]; v != nil {
		v.choosing, v.notice, v.online = false, notice{}, true
	}
	s.tell(engine.Reportf(engine.InfoReport, "%s has a player at the table.", h.Name))
}

// release takes a hero from their player, who is told why. It needs both locks.
func (s *seats) release(h hero, why string) {
	for id, heroes := range s.register.Seats {
		left := slices.DeleteFunc(slices.Clone(heroes), func(held hero) bool { return held.ID == h.ID || held.Name == h.Name })
		if v := s.visitors[id]; v != nil && len(left) < len(heroes) && why != "" {
			v.notify(why)
		}
		if s.register.Seats[id] = left; len(left) == 0 {
			delete(s.register.Seats, id)
		}
	}
}

// hear takes note of what happens in the room, which is locked meanwhile.
func (s *seats) hear(e room.Event) {
	defer s.changes.signal()
	defer s.lock()()
	if e.Kind == room.Dropped && !e.Author.Sees(engine.ErrorAudience(e.Err)) {
		s.fault = notice{"A player's command failed: " + room.Explain(e.Err), s.fault.Number + 1}
	}
	if e.Kind == room.Stepped || e.Kind == room.Rewound {
		for _, v := range s.visitors {
			v.movedOn = true
			v.expireRefusal(time.Now())
		}
	}
	switch v := s.visitors[e.Desk]; {
	case v == nil:
	case e.Kind == room.Stepped && e.Author.Equal(engine.Player()) && e.Made != 0:
		s.made = append(s.made, claim{Hero: hero{ID: e.Made}, visitor: e.Desk})
	case e.Kind == room.Dropped:
		v.refuse(e.Author, e.Err)
	}
}

// warn tells the GM of a fault, unless it is the same as the last.
func (s *seats) warn(err error) {
	defer s.lock()()
	if text := room.Explain(err); text != s.warning && !isCancelled(err) {
		s.warning = text
		s.tell(engine.Report{Kind: engine.WarningReport, Secret: true, Text: "At the table: " + text})
	}
}
