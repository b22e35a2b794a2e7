package web

import (
	"html/template"
	"slices"
	"strings"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// play is what a visitor can do now.
type play struct {
	Questions []questionForm
	Queued    bool
	Hands     []hand
	Lobby     *lobby // for a newcomer
	GM        bool
	Newcomer  bool
	Requests  []claim // to take over a seat
}

// Busy reports whether a question or a command of the visitor's own comes before any new move.
func (p play) Busy() bool {
	return p.Queued || slices.ContainsFunc(p.Questions, func(q questionForm) bool { return !q.Others })
}

// A hand is the moves of one character, or those that need none.
type hand struct {
	ID      state.ID
	Name    string
	Colour  int
	Awaited bool
	InRoll  bool // the roll on show is by them or against them
	Moves   []engine.Move
	Minor   []engine.Move // folded away
}

// folded returns the hand with its minor moves apart, unless it has no others.
func (h hand) folded() hand {
	main := slices.DeleteFunc(slices.Clone(h.Moves), func(m engine.Move) bool { return m.Minor })
	if len(main) > 0 {
		h.Moves, h.Minor = main, slices.DeleteFunc(h.Moves, func(m engine.Move) bool { return !m.Minor })
	}
	return h
}

// A lobby is the ways in which a newcomer can get a character.
type lobby struct {
	Free, Taken []member
	Make, Ready []engine.Move
	Asking      string // the character that they have asked the GM for
	Another     bool   // they have one already
}

// options are the controls that go with a seat.
type options struct {
	Seated, RealDice, CanUndo, GM bool
	Heroes                        []member
}

// drawDesk draws the regions that a player's page and the GM's have in common.
func (c canvas) drawDesk(d desk, v room.View) {
	seat, members := d.seat(), membersOf(v, c.attendance)
	p := play{Queued: v.Queued, GM: seat.IsGM(), Newcomer: seat.Equal(engine.Player())}
	if p.Newcomer { // all of whom have the same seat
		p.Queued = slices.Contains(v.QueuedAt, d.id)
	}
	for _, q := range questionsFor(d, v) {
		p.Questions = append(p.Questions, formOf(q, d, v))
	}
	if p.GM {
		p.Requests = c.attendance.asked
	}
	switch {
	case p.Busy(), hasFloor(seat, v):
	case p.Newcomer:
		p.Lobby = lobbyOf(d, v, members)
	default:
		p.Hands = handsOf(seat, v, members, c.latest)
	}
	own := slices.DeleteFunc(members, func(m member) bool { return !d.holds.Plays(m.ID) })
	for i, m := range own {
		own[i] = member{ID: m.ID, Name: m.Name}
	}
	c.put("play", p)
	c.put("notice", d.notice)
	c.put("output", d.output)
	c.put("options", options{len(own) > 0, v.Modes.RealDice, v.CanUndo, p.GM, own})
}

// hasFloor reports whether the command that the table waits on is this player's own.
func hasFloor(seat engine.Seat, v room.View) bool {
	if v.Floor == nil || seat.IsGM() {
		return false
	}
	var names []string
	for _, id := range seat.Characters {
		if i := slices.IndexFunc(v.Cast, func(s engine.Sheet) bool { return s.ID == id }); i >= 0 {
			names = append(names, v.Cast[i].Name)
		}
	}
	return v.Floor.Author == words.List("and", names)
}

func handsOf(seat engine.Seat, v room.View, members []member, latest []engine.Report) (hands []hand) {
	first := slices.IndexFunc(members, func(m member) bool { return seat.Plays(m.ID) })
	movesOf := func(actor state.ID) []engine.Move {
		return slices.DeleteFunc(slices.Clone(v.Moves), func(m engine.Move) bool {
			if m.Actor == 0 && m.Minor && first >= 0 { // it is folded away with a character's own
				m.Actor = members[first].ID
			}
			return m.Actor != actor
		})
	}
	for _, m := range members {
		if seat.Plays(m.ID) {
			// The usual move is the one with the most choices in it.
			moves := movesOf(m.ID)
			slices.SortStableFunc(moves, func(a, b engine.Move) int { return b.Asks - a.Asks })
			if playing := v.Outcome == content.Playing; playing || len(moves) > 0 {
				hands = append(hands, hand{m.ID, m.Name, m.Colour, playing && slices.Contains(v.Awaited, m.ID), isInRoll(m.Name, latest), moves, nil}.folded())
			}
		}
	}
	if moves := movesOf(0); len(moves) > 0 {
		slices.SortFunc(moves, func(a, b engine.Move) int { return strings.Compare(a.Command, b.Command) })
		hands = append(hands, hand{Moves: moves})
	}
	return hands
}

// isInRoll reports whether someone is named by a roll of the present round.
func isInRoll(name string, reports []engine.Report) bool {
	return !has(reports, engine.RoundReport) && slices.ContainsFunc(reports, func(r engine.Report) bool {
		return r.Kind == engine.RollReport && strings.Contains(" "+r.Title+" ", " "+name+" ")
	})
}

func lobbyOf(d desk, v room.View, members []member) *lobby {
	l := &lobby{Asking: d.asking, Another: len(d.holds.Characters) > 0}
	for _, m := range members {
		if m.Awaited = false; !m.Seated {
			l.Free = append(l.Free, m)
		} else if !d.holds.Plays(m.ID) {
			l.Taken = append(l.Taken, m)
		}
	}
	for _, m := range v.Moves {
		m.Command = strings.TrimPrefix(m.Command, "add ")
		if m.Makes {
			l.Make = append(l.Make, m)
		} else {
			l.Ready = append(l.Ready, m)
		}
	}
	return l
}

func (c canvas) sheetsOf(d desk, v room.View) (sheets []template.HTML) {
	members := membersOf(v, c.attendance)
	for _, s := range v.Cast {
		if d.holds.Plays(s.ID) {
			own := sheetOf(s)
			if i := slices.IndexFunc(members, func(m member) bool { return m.ID == s.ID }); i >= 0 {
				own.Colour = members[i].Colour
			}
			sheets = append(sheets, c.piece("open-sheet", s.Name, own))
		}
	}
	return sheets
}
