package engine

import "peril/engine/state"

// Chances are all that a roll can come to.
type Chances struct {
	Title    string    // the dice, and how they are read
	Names    []string  // of each outcome's values
	Outcomes []Outcome // each is possible, and comes once
	Figures  []Figure  // those that players ask for
	Tail     float64   // the chance of the longest explosions, which are left out
}

// An Outcome is one result of a roll, with its chance.
type Outcome struct {
	Values []state.Value
	P      float64
}

// A Figure is the chance of something that has a name.
type Figure struct {
	Name string  `json:"name"`
	P    float64 `json:"p"`
}
