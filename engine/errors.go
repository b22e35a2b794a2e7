package engine

import (
	"errors"
	"fmt"
)

// ErrCalledOff is an Asker's answer when the player abandons the command.
var ErrCalledOff = errors.New("called off; nothing has changed")

// ErrNoMove is Play's answer when no bot has anything to do.
var ErrNoMove = errors.New("the bots see nothing to do here")

// A Refusal is an error that is raised on purpose, for whoever gave the command
// to read, as opposed to a fault in a pack.
type Refusal struct{ Err error }

func (r *Refusal) Error() string { return r.Err.Error() }
func (r *Refusal) Unwrap() error { return r.Err }

// Refuse returns a [Refusal], worded as by fmt.Errorf.
func Refuse(format string, args ...any) error { return &Refusal{fmt.Errorf(format, args...)} }

// A RefusedAnswer is a [Refusal] that came straight after an answer which can be
// asked for again: one given at a prompt, or one on a player's line once the dice
// have been rolled.
type RefusedAnswer struct {
	Err      error
	Question string // its id
	OnLine   bool
}

func (r *RefusedAnswer) Error() string { return r.Err.Error() }
func (r *RefusedAnswer) Unwrap() error { return r.Err }

// An Unmet is the failure of expect.
type Unmet struct{ Path, Want, Got string }

func (u *Unmet) Error() string {
	return fmt.Sprintf("expected %s to be %s, but it is %s", u.Path, u.Want, u.Got)
}
