package engine

import (
	"slices"

	"peril/engine/state"
)

// A View is the table as one seat sees it.
type View struct {
	Game    string     `json:"game,omitempty"`   // its title
	Accent  string     `json:"accent,omitempty"` // its colour, as "#rrggbb"
	Scene   string     `json:"scene,omitempty"`  // its name; empty before the first
	Round   int        `json:"round,omitempty"`
	Outcome string     `json:"outcome,omitempty"`
	Status  []Report   `json:"status,omitempty"`  // whose turn it is, in words
	Awaited []state.ID `json:"awaited,omitempty"` // and by id, if the game says
	Board   []Report   `json:"board,omitempty"`
	Cast    []Sheet    `json:"cast,omitempty"`
	Moves   []Move     `json:"moves,omitempty"`
}

// A Sheet is someone or something in the scene.
type Sheet struct {
	ID      state.ID `json:"id"`
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Status  string   `json:"status"`
	Party   bool     `json:"party,omitempty"` // a player can play it
	Reports []Report `json:"reports"`         // as show gives them
}

// A Move is a command that a seat could give now.
type Move struct {
	Command string   `json:"command"`
	Help    string   `json:"help,omitempty"`
	Actor   state.ID `json:"actor,omitempty"` // who would act, if it is one character
	Asks    int      `json:"-"`               // how many questions it has
	Minor   bool     `json:"minor,omitempty"` // its game is mostly played with others
	Makes   bool     `json:"makes,omitempty"` // it makes a new character, by questions
	Line    string   `json:"line"`            // that starts it
}

// For returns as much of v as a seat may see.
func (v View) For(seat Seat) View {
	v.Status, v.Board, v.Cast = seat.Reports(v.Status), seat.Reports(v.Board), slices.Clone(v.Cast)
	for i := range v.Cast {
		v.Cast[i].Reports = seat.Reports(v.Cast[i].Reports)
	}
	return v
}
