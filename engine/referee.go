package engine

import (
	"context"

	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
)

// Rules is a set of packs. It is safe for concurrent use.
type Rules interface {
	// Content returns what the packs offer to a scene of that game from that
	// pack. Both are empty before the first scene.
	Content(game, scenePack string) (*content.Content, error)

	// Referee returns the rules at work on one game's state.
	Referee(*model.Model, Options) Referee
}

// A Referee applies the rules to one game. Package referee has the one that
// Peril uses.
//
// Perform and Play leave their changes in the world's journal even when they
// fail, for the game to keep or take back. Given a tally, they count what
// happens there, and return no result.
type Referee interface {
	Inspector
	Perform(context.Context, Input, *Tally) (*Result, error)
	Play(ctx context.Context, bots []string, tally *Tally) (*Result, error)
	Close()
}

// An Inspector answers questions about a game, and changes nothing.
type Inspector interface {
	// Read returns the value at a path such as "scene.round".
	Read(ctx context.Context, path string) (state.Value, error)

	// Status returns the game's line or two on whose turn it is.
	Status(context.Context) ([]Report, error)

	// View returns the table as the GM sees it, with no moves.
	View(context.Context) (View, error)

	// Moves returns the game's commands that a seat could give now.
	Moves(context.Context, Seat) ([]Move, error)

	// Commands describes all that a seat may type, the game's own commands first.
	Commands(context.Context, Seat) ([]Command, error)

	// Complete returns what the last word of an unfinished line might be, given
	// the whole words before it and as much of it as ends in "=", "." or ",". Each
	// candidate is what would follow that, unquoted; the caller narrows them down
	// by what has been typed since.
	Complete(ctx context.Context, seat Seat, before, stem string) []string

	// Bots returns the names of the bots that would play if names were asked for.
	Bots(ctx context.Context, names []string) ([]string, error)

	// Hint returns the bots' next move as a command line.
	Hint(ctx context.Context, bots []string) (string, error)

	// Odds counts the chances of "DICE" or "DICE vs DICE". Dice that the game does
	// not read are a sum; if strict, only when the text asks for that.
	Odds(ctx context.Context, text string, strict bool) (*Chances, error)

	// Leftovers describes what the state holds that the packs no longer declare.
	// All of it is kept.
	Leftovers(context.Context) ([]string, error)
}

// A Command describes something that can be typed.
type Command struct {
	Name      string // one word, or two
	Pack      string // empty for the engine's own
	Usage     string
	Help      string
	Example   string
	Looks     bool // it changes nothing, and so is not a step
	Minor     bool // its game is mostly played with others
	Questions []QuestionHelp
}

// A QuestionHelp explains one of a command's questions.
type QuestionHelp struct{ ID, Help string }
