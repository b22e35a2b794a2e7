// Package state holds everything that a game remembers: entities, the values
// of their fields, and the types that those values must fit.
package state

import (
	"slices"
	"strconv"

	"peril/engine/dice"
	"peril/engine/words"
)

// A Value is anything that can be saved. Values are immutable, and nil is the
// absent one, which users write as "none".
type Value interface {
	String() string
	isValue()
}

// The values.
type (
	Int   int
	Float float64 // finite, and never a whole number
	Bool  bool
	Text  string
	Dice  struct{ dice.Pool }
	ID    int // an entity
	List  []Value
	Map   []Pair // in the order written; no value is nil
)

// A Pair is one entry of a Map.
type Pair struct {
	Key   string
	Value Value
}

func (Int) isValue()   {}
func (Float) isValue() {}
func (Bool) isValue()  {}
func (Text) isValue()  {}
func (Dice) isValue()  {}
func (ID) isValue()    {}
func (List) isValue()  {}
func (Map) isValue()   {}

func (n Int) String() string   { return strconv.Itoa(int(n)) }
func (f Float) String() string { return strconv.FormatFloat(float64(f), 'g', 14, 64) }
func (b Bool) String() string  { return strconv.FormatBool(bool(b)) }
func (t Text) String() string  { return string(t) }
func (id ID) String() string   { return "#" + strconv.Itoa(int(id)) }
func (l List) String() string  { return Format(l, nil) }
func (m Map) String() string   { return Format(m, nil) }

// IsNone reports whether v is absent or holds nothing.
func IsNone(v Value) bool {
	switch v := v.(type) {
	case Dice:
		return v.Len() == 0
	case List:
		return len(v) == 0
	case Map:
		return len(v) == 0
	}
	return v == nil
}

// Equal reports whether a and b are the same in every respect.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case Int:
		b, ok := b.(Int)
		return ok && a == b
	case Bool:
		b, ok := b.(Bool)
		return ok && a == b
	case Dice:
		b, ok := b.(Dice)
		return ok && a.Equal(b.Pool)
	case List:
		b, ok := b.(List)
		return ok && (sameSlice(a, b) || slices.EqualFunc(a, b, Equal))
	case Map:
		b, ok := b.(Map)
		return ok && (sameSlice(a, b) || slices.EqualFunc(a, b, Pair.equal))
	}
	return a == b
}

func (p Pair) equal(q Pair) bool { return p.Key == q.Key && Equal(p.Value, q.Value) }

// sameSlice reports whether a and b are one piece of memory.
func sameSlice[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// Size returns how many entries v holds, with those of its inner tables. It
// stops counting once it has reached limit.
func Size(v Value, limit int) (n int) {
	switch v := v.(type) {
	case List:
		for i := 0; i < len(v) && n < limit; i++ {
			n += 1 + Size(v[i], limit-n-1)
		}
	case Map:
		for i := 0; i < len(v) && n < limit; i++ {
			n += 1 + Size(v[i].Value, limit-n-1)
		}
	}
	return n
}

// Texts returns the items of a list, or the keys of a map, as text.
func Texts(v Value) []string {
	var texts []string
	switch v := v.(type) {
	case List:
		for _, item := range v {
			texts = append(texts, Format(item, nil))
		}
	case Map:
		for _, p := range v {
			texts = append(texts, p.Key)
		}
	}
	return texts
}

// Get returns the value whose key is spelt exactly so.
func (m Map) Get(key string) Value {
	if i := m.IndexExactly(key); i >= 0 {
		return m[i].Value
	}
	return nil
}

// IndexExactly returns the position of the key that is spelt exactly so, or -1.
func (m Map) IndexExactly(key string) int {
	for i := range m {
		if k := m[i].Key; len(k) == len(key) && (k == "" || k[0] == key[0]) && k == key { // most keys differ at once
			return i
		}
	}
	return -1
}

// Index returns the position of the key that is the same name as key, or -1.
func (m Map) Index(key string) int {
	if i := m.IndexExactly(key); i >= 0 || len(m) == 0 {
		return i
	}
	return slices.IndexFunc(m, func(p Pair) bool { return words.Same(p.Key, key) })
}

// With returns m with key set to v, or without it if v is nil. A key that m
// already has keeps its place and its spelling.
func (m Map) With(key string, v Value) Map {
	switch i := m.Index(key); {
	case i < 0 && v == nil:
		return m
	case i < 0:
		return append(slices.Clip(m), Pair{key, v})
	case v == nil:
		return slices.Delete(slices.Clone(m), i, i+1)
	default:
		m = slices.Clone(m)
		m[i].Value = v
		return m
	}
}

// Merge returns over laid on base: maps merge by key, other values replace.
func Merge(base, over Value) Value {
	b, _ := base.(Map)
	o, ok := over.(Map)
	if !ok || len(b) == 0 {
		return over
	}
	for _, p := range o {
		b = b.With(p.Key, Merge(At(b, p.Key), p.Value))
	}
	return b
}

// At returns what lies at path within v, or nil. A list's keys count from 1.
func At(v Value, path ...string) Value {
	for _, key := range path {
		switch in := v.(type) {
		case Map:
			i := in.Index(key)
			if i < 0 {
				return nil
			}
			v = in[i].Value
		case List:
			n, _ := strconv.Atoi(key)
			if n < 1 || n > len(in) {
				return nil
			}
			v = in[n-1]
		default:
			return nil
		}
	}
	return v
}
