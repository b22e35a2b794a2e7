package engine

import "peril/engine/state"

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

// An Answer is what a person said to one question.
type Answer struct {
	ID    string `json:"id"`            // the question's
	Who   string `json:"who,omitempty"` // the name of the character that it was put to
	Value string `json:"value"`         // what it came to, as it would be typed
}
