package save

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"peril/engine/dice"
	"peril/engine/state"
)

// A scanned is what opening a save needs of a line, or of one step of an amendment.
type scanned struct {
	kind    recordKind
	changes []state.Change
	random  []dice.Generator
	from    int
	with    [][]byte // the steps of an amendment
}

// A scanner reads those parts of a line token by token, which is several times
// as fast as unmarshalling it. After an error, its methods do nothing.
type scanner struct {
	decoder jsontext.Decoder
	texts   map[string]state.Value // by their JSON; names recur, and are made once
	err     error
}

func newScanner() *scanner { return &scanner{texts: map[string]state.Value{}} }

func (s *scanner) reset(text []byte) {
	s.decoder.Reset(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	s.err = nil
}

// scan returns values that share no table with any that it has returned before.
func (s *scanner) scan(text []byte) (line scanned, err error) {
	s.reset(text)
	for s.open('{'); s.more(); {
		switch string(s.raw()) {
		case `"type"`:
			line.kind = recordKind(s.text())
		case `"changes"`:
			line.changes = array(s, s.change)
		case `"random"`:
			line.random = array(s, s.generator)
		case `"from"`:
			line.from = s.int()
		case `"with"`:
			line.with = array(s, func() []byte {
				size, end := len(s.raw()), int(s.decoder.InputOffset())
				return text[end-size : end]
			})
		default:
			s.raw()
		}
	}
	return line, s.err
}

func (s *scanner) change() (c state.Change) {
	for s.open('{'); s.more(); {
		switch string(s.raw()) {
		case `"entity"`:
			c.Entity = state.ID(s.int())
		case `"field"`:
			c.Field = s.text()
		case `"at"`:
			c.At = array(s, s.int)
		case `"old"`:
			c.Old = s.value()
		case `"new"`:
			c.New = s.value()
		default:
			s.raw()
		}
	}
	return c
}

func (s *scanner) generator() (g dice.Generator) {
	s.fail(g.UnmarshalText(bytes.Trim(s.raw(), `"`)))
	return g
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// raw returns the next name or value as it is written, valid until the next read.
func (s *scanner) raw() (raw jsontext.Value) {
	if s.err == nil {
		raw, s.err = s.decoder.ReadValue()
	}
	return raw
}

// open reads the bracket that starts an object or an array.
func (s *scanner) open(bracket jsontext.Kind) {
	if s.err != nil {
		return
	}
	token, err := s.decoder.ReadToken()
	if s.fail(err); token.Kind() != bracket {
		s.fail(fmt.Errorf("it has %s where %s should be", token.Kind(), bracket))
	}
}

// more reports whether the open object or array goes on. If not, it closes it.
func (s *scanner) more() bool {
	if s.err != nil {
		return false
	}
	if next := s.decoder.PeekKind(); next != '}' && next != ']' {
		return true
	}
	_, s.err = s.decoder.ReadToken()
	return false
}

func array[T any](s *scanner, item func() T) (items []T) {
	for s.open('['); s.more(); {
		items = append(items, item())
	}
	return items
}

func (s *scanner) int() int {
	n, err := strconv.Atoi(string(s.raw()))
	if err != nil {
		s.fail(errors.New("it lacks a whole number where one should be"))
	}
	return n
}

func (s *scanner) text() string {
	text, ok := s.value().(state.Text)
	if !ok {
		s.fail(errors.New("it lacks text where some should be"))
	}
	return string(text)
}
