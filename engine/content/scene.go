package content

import "peril/engine/state"

// The outcomes of a scene.
const (
	Playing = "playing"
	Won     = "won"
	Lost    = "lost"
	Over    = "over" // ended, with no winner
)

// A Scene is a situation ready to be played.
type Scene struct {
	Ref
	Name    string // never empty
	Game    string // the name of its game's pack
	About   string // one line, for menus
	Intro   string // read out when it starts
	Notes   string // for the GM alone
	Starter int    // its rank among the scenes offered to newcomers, from 1; or 0
	Empty   bool   // it is the blank scene that each game has under its own name
	Rules   state.Map
	Traits  state.Map // slots as written
	Party   []Line    // run only if the table has no party yet
	Setup   []Line
	When    []*Trigger
	Goal    Goal
	Next    map[string]string // by outcome, the full id of the scene that follows
	Place   Place

	// Origins says where each part of Traits was written, as a Definition's
	// does: "traits.SLOT", "traits.SLOT.trait" and so on.
	Origins map[string]Place
}

// A Goal is a way to win or lose beside the game's own. If it says how to win,
// the game's way to win no longer counts.
type Goal struct {
	Text    string   // for the board
	Rounds  int      // won once so many rounds are over
	Defeat  []string // won once all of these have fallen
	Protect []string // lost if any of these falls
}

// A Trigger runs lines once, when all of the conditions that it has are true.
// One with no condition waits for the GM.
type Trigger struct {
	Name  string // unique in its scene; its number, from 1, if it was given none
	Place Place

	Round    int    // has begun
	Defeated string // a name, or a kind for any of that kind
	Out      string // likewise
	Outcome  string // is about to be settled
	Value    string // a path, to compare with the next three
	AtLeast  *int   // dice and lists compare by how many they hold
	AtMost   *int
	Is       string // as expect takes it

	Every string // EveryRound or EveryTime; empty if it fires only once

	Do      []Line
	Ask     string   // a question for the table, put after Do
	Answers []Branch // the first is the suggestion
}

// How often a trigger may fire again.
const (
	EveryRound = "round" // once in each round in which its conditions are true
	EveryTime  = "time"  // each time that its conditions become true
)

// A Branch is one answer to a trigger's question.
type Branch struct {
	Answer string
	Do     []Line
}
