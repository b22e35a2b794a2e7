package web

import (
	"context"
	"fmt"
	"slices"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/state"
	"peril/engine/words"
)

// A claim is a visitor's to a character.
type claim struct {
	Number  int
	Hero    hero
	visitor string
}

func (c claim) announcement() engine.Report {
	return engine.Reportf(engine.WarningReport, "Another device asks to take over %s. Answer on the GM's page, or at the prompt with share yes %d or share no %[2]d.", c.Hero.Name, c.Number)
}

// checkRoomFor refuses a new seat if the table is full. It needs mu.
func (s *seats) checkRoomFor(id string) error {
	playing := 0
	for other := range s.register.Seats {
		if other != id && len(s.seatOf(other).Characters) > 0 {
			playing++
		}
	}
	if playing >= s.limits.seats {
		return engine.Refuse("the table is full, with %s; you can still watch", words.Count(s.limits.seats, "player"))
	}
	return nil
}

// take gives a visitor a character who is free, or asks the GM for one who is not.
func (s *seats) take(id string, character state.ID) error {
	return s.edit(func() error {
		h, player := s.find(hero{ID: character}), s.playerOf(character)
		switch {
		case h.ID == 0:
			return engine.Refuse("that character is no longer in the party")
		case player == id:
			s.visitors[id].choosing = false
		case player == "":
			if err := s.checkRoomFor(id); err != nil {
				return err
			}
			s.withdraw(id)
			s.give(id, h)
		case !slices.ContainsFunc(s.asked, func(c claim) bool { return c.visitor == id && c.Hero == h }):
			s.withdraw(id)
			s.claims++
			s.asked = append(s.asked, claim{s.claims, h, id})
			s.tell(s.asked[len(s.asked)-1].announcement())
		}
		return nil
	})
}

// withdraw drops a visitor's request to take over. It needs mu.
func (s *seats) withdraw(id string) {
	s.asked = slices.DeleteFunc(s.asked, func(c claim) bool { return c.visitor == id })
}

// decide answers a request to take over: the one with a number or, with 0, the only one.
func (s *seats) decide(ctx context.Context, number int, allow bool) error {
	defer s.changes.signal()
	var taken state.ID
	err := s.edit(func() error {
		i := slices.IndexFunc(s.asked, func(c claim) bool { return c.Number == number || number == 0 })
		if i < 0 {
			return engine.Refuse("no such request to take over a seat is waiting")
		} else if number == 0 && len(s.asked) > 1 {
			return engine.Refuse("several devices are asking; add the number of one, as in share yes %d", s.asked[0].Number)
		}
		c := s.asked[i]
		s.withdraw(c.visitor)
		if h := s.find(c.Hero); allow && h.ID != 0 {
			taken = h.ID
			s.give(c.visitor, h)
		} else if v := s.visitors[c.visitor]; v != nil {
			v.notify(fmt.Sprintf("The GM did not hand over %s.", c.Hero.Name))
		}
		return nil
	})
	s.resetModes(ctx, taken)
	return err
}

// free takes a character from their player. With an id, it must be that visitor's.
func (s *seats) free(ctx context.Context, character state.ID, id string) error {
	err := s.edit(func() error {
		h, player := s.find(hero{ID: character}), s.playerOf(character)
		switch {
		case h.ID == 0 || player == "":
			return engine.Refuse("nobody at the table plays that character")
		case id == "":
			s.release(h, fmt.Sprintf("The GM has freed the seat of %s.", h.Name))
		case id == player:
			s.release(h, "")
			s.tell(engine.Reportf(engine.InfoReport, "%s no longer has a player at the table.", h.Name))
		default:
			return engine.Refuse("%s is not yours", h.Name)
		}
		return nil
	})
	if err == nil {
		s.resetModes(ctx, character)
	}
	return err
}

// resetModes keeps one player's ways from passing to the next.
func (s *seats) resetModes(ctx context.Context, character state.ID) {
	if character != 0 {
		s.room.SetModes(ctx, engine.Player(character), room.Modes{})
	}
}

// Decide answers a device's request to take over a seat: the request with a
// number or, with 0, the only one.
func (t *Table) Decide(ctx context.Context, number int, allow bool) error {
	return t.seats.decide(ctx, number, allow)
}

// Free takes a character from their player, for anyone to take.
func (t *Table) Free(ctx context.Context, character state.ID) error {
	t.seats.follow(ctx)
	return t.seats.free(ctx, character, "")
}
