package save

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"strconv"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"peril/engine/dice"
	"peril/engine/state"
)

// plain returns v in the terms of encoding/json. What JSON has no type for is
// an object whose one key names the type.
func plain(v state.Value) any {
	switch v := v.(type) {
	case state.Text:
		if !utf8.ValidString(string(v)) { // as a Lua string need not be
			return map[string]any{"bytes": hex.EncodeToString([]byte(v))}
		}
	case state.Dice:
		return map[string]any{"dice": append([]dice.Die{}, v.Dice()...)}
	case state.ID:
		return map[string]any{"entity": v}
	case state.List:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = plain(item)
		}
		return items
	case state.Map:
		pairs := make([][2]any, len(v))
		for i, p := range v {
			pairs[i] = [2]any{plain(state.Text(p.Key)), plain(p.Value)}
		}
		return map[string]any{"map": pairs}
	}
	return v
}

var errValue = errors.New("it holds a value of no known type")

// value reads what plain wrote.
func (s *scanner) value() state.Value {
	switch kind := s.decoder.PeekKind(); kind {
	case '[':
		return state.List(array(s, s.value))
	case '{':
		s.open('{')
		v := s.typedValue()
		if s.more() {
			s.fail(errValue)
		}
		return v
	case '"':
		return s.unquote(s.raw())
	case '0':
		return s.number(s.raw())
	case 't', 'f':
		s.raw()
		return state.Bool(kind == 't')
	}
	s.raw()
	return nil
}

// typedValue reads the one member of an object, whose name is a type.
func (s *scanner) typedValue() state.Value {
	switch string(s.raw()) {
	case `"entity"`:
		return state.ID(s.int())
	case `"dice"`:
		return state.Dice{Pool: dice.NewPool(array(s, s.die)...)}
	case `"map"`:
		return state.Map(array(s, s.pair))
	case `"bytes"`:
		text, err := hex.DecodeString(s.text())
		s.fail(err)
		return state.Text(text)
	}
	s.fail(errValue)
	return nil
}

func (s *scanner) unquote(raw jsontext.Value) state.Value {
	v, known := s.texts[string(raw)]
	if !known {
		text, _ := jsontext.AppendUnquote(nil, raw) // it replaces what is not UTF-8
		v = state.Text(text)
		s.texts[string(raw)] = v
	}
	return v
}

func (s *scanner) number(raw jsontext.Value) state.Value {
	if n, err := strconv.Atoi(string(raw)); err == nil {
		return state.Int(n)
	}
	x, err := strconv.ParseFloat(string(raw), 64)
	v, ok := state.Number(x)
	if err != nil || !ok {
		s.fail(errValue)
	}
	return v
}

func (s *scanner) die() dice.Die {
	sides := s.int()
	if sides < 1 || sides > dice.MaxSides {
		s.fail(errValue)
	}
	return dice.Die(sides)
}

func (s *scanner) pair() state.Pair {
	s.open('[')
	p := state.Pair{Key: s.text(), Value: s.value()}
	if s.more() || p.Value == nil {
		s.fail(errValue)
	}
	return p
}

// An exactText keeps its bytes even if they are not UTF-8, as a path need not be.
type exactText string

// MarshalJSON implements [json.Marshaler].
func (t exactText) MarshalJSON() ([]byte, error) { return json.Marshal(plain(state.Text(t))) }

// UnmarshalJSON implements [json.Unmarshaler].
func (t *exactText) UnmarshalJSON(data []byte) error {
	s := newScanner()
	s.reset(data)
	*t = exactText(s.text())
	return s.err
}
