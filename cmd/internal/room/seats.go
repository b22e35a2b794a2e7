package room

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// Modes are how a seat likes to play. They are no part of the save.
type Modes struct {
	Auto     bool       // take its suggestions without asking
	RealDice bool       // ask for the faces of its dice
	Faces    dice.Faces // entered for its next roll

	// The rest are the GM's. The first two are for characters who have no player
	// of their own, as when everyone shares one keyboard.
	AutoPlayers, RealDicePlayers bool
	Trace                        bool
}

// seats is what a room knows of the people round it.
type seats struct {
	modes  map[state.ID]Modes // by character, or gmKey
	seated []state.ID         // the characters who have players of their own
}

// The keys for those who have no character.
const (
	gmKey       state.ID = -1
	newcomerKey state.ID = -2
)

func keysOf(seat engine.Seat) []state.ID {
	switch {
	case seat.IsGM():
		return []state.ID{gmKey}
	case len(seat.Characters) == 0:
		return []state.ID{newcomerKey}
	}
	return seat.Characters
}

func (s seats) clone() seats { return seats{maps.Clone(s.modes), s.seated} }

func (s seats) of(seat engine.Seat) Modes { return s.modes[keysOf(seat)[0]] }

func (s *seats) set(seat engine.Seat, m Modes) {
	if s.modes == nil {
		s.modes = map[state.ID]Modes{}
	}
	for _, key := range keysOf(seat) {
		if key != newcomerKey {
			s.modes[key] = m
		}
	}
}

func (s seats) isSeated(seat engine.Seat) bool { return slices.ContainsFunc(s.seated, seat.Plays) }

// deciding returns the modes that hold for a seat's decisions in an author's command.
func (s seats) deciding(author, decider engine.Seat) Modes {
	m := s.of(decider)
	if gm := s.modes[gmKey]; !decider.IsGM() && !s.isSeated(decider) && (author.IsGM() || !author.SpeaksFor(decider)) {
		m.Auto, m.RealDice = m.Auto || gm.AutoPlayers, m.RealDice || gm.RealDicePlayers
	}
	return m
}

// Seat says which characters now have players of their own. The GM answers for
// any other.
func (r *Room) Seat(characters ...state.ID) {
	defer r.lock()()
	if !slices.Equal(r.seats.seated, characters) {
		r.seats.seated = slices.Clone(characters)
		r.tell(Event{Kind: Changed})
	}
}

// Modes returns a seat's modes.
func (r *Room) Modes(seat engine.Seat) Modes {
	defer r.lock()()
	return r.seats.of(seat)
}

// SetModes changes a seat's modes. With Auto, a question that waits for the seat
// takes its suggestion at once.
func (r *Room) SetModes(ctx context.Context, seat engine.Seat, m Modes) {
	defer r.lock()()
	r.seats.set(seat, m)
	r.tell(Event{Kind: Changed})
	if d := r.drafts.floor; d != nil && m.Auto {
		_, _ = r.advance(ctx, d, d.Seat) // its author hears by an event
		r.recheck(ctx)
	}
}

// FindSeat returns the seat that a word names: gm, table, or the characters of one
// player, with commas between them.
func (r *Room) FindSeat(word string) (engine.Seat, error) {
	defer r.lock()()
	m := r.game.Model()
	switch name := strings.ToLower(word); {
	case name == "gm":
		return engine.Seat{}, nil
	case name == "table":
		return engine.Onlooker(), nil
	}
	seat := engine.Player()
	for _, name := range line.Split(word, ',') {
		e, err := m.World.Named(line.Unquote(name), m.IsPlayed)
		if err != nil {
			return seat, err
		}
		if !m.IsPlayed(e) {
			return seat, fmt.Errorf("%s is the GM's to play; name a member of the party, or table", e.Name())
		}
		seat.Characters = append(seat.Characters, e.ID)
	}
	return seat, nil
}

// SeatName returns a word by which FindSeat would find a seat.
func (r *Room) SeatName(seat engine.Seat) string {
	defer r.lock()()
	if len(seat.Characters) == 0 {
		return cmp.Or(string(seat.Role), "gm")
	}
	names := seatNames(r.game, seat)
	for i, name := range names {
		if strings.Contains(name, ",") || words.Same(name, "gm") || words.Same(name, "table") {
			names[i] = `"` + name + `"`
		}
	}
	return strings.Join(names, ",")
}

func seatNames(g *engine.Game, seat engine.Seat) (names []string) {
	for _, id := range seat.Characters {
		if e := g.World().Entity(id); e != nil {
			names = append(names, e.Name())
		}
	}
	return names
}

// describeSeat returns what a sentence calls a seat.
func describeSeat(g *engine.Game, seat engine.Seat) string {
	if seat.IsGM() {
		return "the GM"
	}
	return cmp.Or(words.List("and", seatNames(g, seat)), "a new player")
}

// checkSeat refuses a player whose character has gone.
func checkSeat(g *engine.Game, seat engine.Seat) error {
	m := g.Model()
	for _, id := range seat.Characters {
		if e := m.World.Entity(id); !m.IsPlayed(e) || e.Status() == state.Removed {
			return engine.Refuse("your character is no longer in the game; take another")
		}
	}
	return nil
}
