package engine

import (
	"errors"
	"slices"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/state"
)

// An Audience is who may see something. Reports, fields, typed lines and errors
// each have one, and this file says what it is.
type Audience bool

// The audiences.
const (
	GMOnly   Audience = false
	Everyone Audience = true
)

// Sees reports whether a seat is in an audience. Nothing else decides that.
func (s Seat) Sees(a Audience) bool { return a == Everyone || s.IsGM() }

// Audience returns who may see a report.
func (r Report) Audience() Audience {
	return Audience(!r.Secret && r.Kind != NoteReport && r.Kind != TraceReport)
}

// LineAudience returns who may see the line of a step. The GM's may hold a secret.
func (s *Step) LineAudience() Audience { return Audience(!s.Seat.IsGM()) }

// MayHoldSecret reports whether the line of a step is one to keep even from a table
// that watches the GM type.
func (s *Step) MayHoldSecret() bool {
	l, _ := line.Parse(s.Line)
	secret := func(r Report) bool { return r.Audience() == GMOnly }
	startsScene := l.Command == "scene" || l.Command == "continue"
	return s.Seat.IsGM() && (l.Command == "lua" || l.Command == "trigger" || !startsScene && slices.ContainsFunc(s.Reports, secret))
}

// FieldAudience returns who may see what lies at path within one of e's fields.
// Hidden fields, the story, what is planned and what traits remember are the GM's.
func FieldAudience(e *state.Entity, f *state.Field, path []string) Audience {
	planned := e.ID == state.SceneID && (f.Name == model.StoryField || f.Name == model.NextField || f.Name == content.TraitsField)
	memory := f.Type.Base == state.TraitsType && len(path) > 1 && path[1] == state.SlotMemory
	return Audience(!f.Hidden && !planned && !memory)
}

// ErrorAudience returns who may read an error. Any but a refusal may quote a
// pack's files, and a trigger's lines with them.
func ErrorAudience(err error) Audience {
	refused := errors.As(err, new(*Refusal)) || errors.Is(err, ErrCalledOff)
	return Audience(refused && !errors.As(err, new(*content.Problem)))
}

// ErrWithheld stands for an error that only the GM may read.
var ErrWithheld = errors.New("the rules could not carry that out, and nothing has changed; only the GM can see why")

// Reports returns those of some reports that the seat may see.
func (s Seat) Reports(all []Report) []Report {
	return slices.DeleteFunc(slices.Clone(all), func(r Report) bool { return !s.Sees(r.Audience()) })
}

// Reason returns err if the seat may read it, and else ErrWithheld.
func (s Seat) Reason(err error) error {
	if err == nil || s.Sees(ErrorAudience(err)) {
		return err
	}
	return ErrWithheld
}
