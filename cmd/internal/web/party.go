package web

import (
	"slices"
	"strings"
	"unicode"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/model"
	"peril/engine/state"
)

// A member is one of the party, as everyone sees them.
type member struct {
	presence
	ID      state.ID
	Name    string
	Colour  int // of their token
	About   string
	Status  string // empty while they are in play
	Awaited bool
}

// Presence says in a word or two who plays them.
func (m member) Presence() string {
	switch {
	case !m.Seated:
		return "No player"
	case m.Covered:
		return "Offline, taking suggestions"
	case !m.Online:
		return "Offline"
	}
	return "Connected"
}

// Offline reports whether they have a player who is not here.
func (m member) Offline() bool { return m.Seated && !m.Online }

// Away reports whether the GM has sent them away for now.
func (m member) Away() bool { return m.Status == model.Away }

func membersOf(v room.View, a attendance) (members []member) {
	awaited := v.Awaited
	if v.Floor != nil {
		awaited = v.Floor.Awaited.Characters
	}
	for _, s := range v.Cast {
		if s.Party && s.Status != state.Removed {
			drawn := sheetOf(s)
			members = append(members, member{a.players[s.ID], s.ID, s.Name, freeColour(s.ID, members), drawn.About, drawn.Status, slices.Contains(awaited, s.ID)})
		}
	}
	return members
}

// A sheet is an [engine.Sheet] with its heading set apart.
type sheet struct {
	ID                        state.ID
	Colour                    int // of the token, on a player's own sheet
	Name, Kind, Status, About string
	Reports                   []engine.Report
}

func sheetOf(s engine.Sheet) sheet {
	drawn := sheet{ID: s.ID, Name: s.Name, Kind: s.Kind, Reports: s.Reports}
	if s.Status != state.Active {
		drawn.Status = s.Status
	}
	if len(drawn.Reports) > 0 && drawn.Reports[0].Kind == engine.HeadingReport {
		drawn.Reports = drawn.Reports[1:]
	}
	if len(drawn.Reports) > 0 && drawn.Reports[0].Kind == engine.SayReport {
		drawn.About, drawn.Reports = drawn.Reports[0].Text, drawn.Reports[1:]
	}
	return drawn
}

// A turn says who the table is waiting for.
type turn struct {
	Members []member
	Status  []engine.Report
	Waiting string // whose answer a command waits for, if one does
	Offline bool   // and they are not here
}

func turnOf(v room.View, members []member) turn {
	t := turn{Members: members, Status: v.Status}
	if v.Floor != nil {
		t.Waiting = v.Floor.WaitingFor
		t.Offline = slices.ContainsFunc(members, func(m member) bool { return m.Awaited && m.Offline() })
	}
	return t
}

// initials returns the first letters of the first and last words of a name.
func initials(name string) string {
	parts := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(parts) > 2 {
		parts = []string{parts[0], parts[len(parts)-1]}
	}
	var letters []rune
	for _, part := range parts {
		letters = append(letters, unicode.ToUpper([]rune(part)[0]))
	}
	return string(letters)
}

// tokenColours is how many the style sheet has.
const tokenColours = 8

// A token is the coloured disc that stands for a character.
type token struct {
	Initials string
	Colour   int
}

func tokenOf(colour int, name string) token { return token{initials(name), colour} }

// freeColour returns a colour that none of the others has, if one is left. It starts
// from the character's ID, so that colours seldom change when someone leaves.
func freeColour(id state.ID, others []member) int {
	for i := range tokenColours {
		colour := (int(id) + i) % tokenColours
		if !slices.ContainsFunc(others, func(m member) bool { return m.Colour == colour }) {
			return colour
		}
	}
	return int(id) % tokenColours
}
