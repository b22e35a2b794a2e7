package engine

import (
	"slices"

	"peril/engine/state"
)

// A Role is the part that someone has at the table.
type Role string

// The roles.
const (
	GMRole       Role = ""       // may do and see anything
	PlayerRole   Role = "player" // plays some members of the party
	OnlookerRole Role = "table"  // only watches
)

// A Seat is who gives a command, or is shown something. The zero Seat is the GM's.
type Seat struct {
	Role       Role       `json:"role,omitempty"`
	Characters []state.ID `json:"characters,omitempty"` // that a player plays
}

// Player returns the seat of whoever plays some characters. A player with none is
// a newcomer, who may make one.
func Player(characters ...state.ID) Seat { return Seat{PlayerRole, characters} }

// Onlooker returns the seat of someone who only watches.
func Onlooker() Seat { return Seat{Role: OnlookerRole} }

// IsGM reports whether the seat is the GM's.
func (s Seat) IsGM() bool { return s.Role == GMRole }

// Plays reports whether the seat is that of a character's player.
func (s Seat) Plays(character state.ID) bool { return slices.Contains(s.Characters, character) }

// Equal reports whether two seats are one.
func (s Seat) Equal(other Seat) bool {
	return s.Role == other.Role && slices.Equal(s.Characters, other.Characters)
}

// SpeaksFor reports whether s may decide what is another seat's to decide.
func (s Seat) SpeaksFor(other Seat) bool {
	return s.IsGM() || s.Role == PlayerRole && (s.Equal(other) || slices.ContainsFunc(other.Characters, s.Plays))
}
