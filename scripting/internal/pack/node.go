package pack

import (
	"slices"
	"strings"

	"peril/engine/state"
	"peril/engine/words"
)

// A shape is what a node holds.
type shape uint8

const (
	isScalar shape = iota
	isArray
	isTable
	isGone // an override has emptied it with false
)

// A node is a TOML value that knows where it was written. A nil node is an
// absent value, with no parts.
type node struct {
	spot
	key    string // in the table that holds it
	shape  shape
	scalar state.Value
	kids   []*node          // in the order written
	index  map[string]*node // of a large table's kids

	headed bool // a [header] has named it, or a [[header]] made it
	inline bool // it stood to the right of "=", so nothing may be added to it
	late   bool // it is a string that starts on the line after its quotes
}

// add appends kid to the table n.
func (n *node) add(kid *node) {
	const large = 8
	n.kids = append(n.kids, kid)
	if n.index != nil {
		n.index[kid.key] = kid
	} else if len(n.kids) > large {
		n.index = make(map[string]*node)
		for _, kid := range n.kids {
			n.index[kid.key] = kid
		}
	}
}

func (n *node) is(s shape) bool { return n != nil && n.shape == s }

// get returns what the table n has under exactly that key, even if it is gone.
func (n *node) get(key string) *node {
	if !n.is(isTable) {
		return nil
	}
	if n.index != nil {
		return n.index[key]
	}
	for _, kid := range n.kids {
		if kid.key == key {
			return kid
		}
	}
	return nil
}

// like is like get, but compares keys as names.
func (n *node) like(key string) *node { return n.find(key, words.Same) }

// anyCase is like get, but also takes a key in the wrong case, which is a fault
// that is reported elsewhere.
func (n *node) anyCase(key string) *node { return n.find(key, strings.EqualFold) }

func (n *node) find(key string, same func(a, b string) bool) *node {
	if kid := n.get(key); kid != nil || !n.is(isTable) {
		return kid
	}
	if i := slices.IndexFunc(n.kids, func(kid *node) bool { return same(kid.key, key) }); i >= 0 {
		return n.kids[i]
	}
	return nil
}

// closest returns the node at path within n, or the last one on the way.
func (n *node) closest(path []string) *node {
	for _, key := range path {
		if n.like(key) == nil {
			break
		}
		n = n.like(key)
	}
	return n
}

// parts returns the kids of n that are not gone.
func (n *node) parts() []*node {
	gone := func(kid *node) bool { return kid.shape == isGone }
	switch {
	case n == nil:
		return nil
	case slices.ContainsFunc(n.kids, gone):
		return slices.DeleteFunc(slices.Clone(n.kids), gone)
	}
	return n.kids
}

func (n *node) keys() []string {
	var keys []string
	for _, kid := range n.parts() {
		keys = append(keys, kid.key)
	}
	return keys
}

// absent reports whether n was never written, or is gone.
func (n *node) absent() bool { return n == nil || n.shape == isGone }

// under returns n as it would be under another key.
func (n *node) under(key string) *node {
	if n == nil || n.key == key {
		return n
	}
	twin := *n
	twin.key = key
	return &twin
}

// without returns the table n less some keys.
func (n *node) without(keys ...string) *node {
	rest := &node{spot: n.spot, key: n.key, shape: isTable}
	for _, kid := range n.kids {
		if !slices.Contains(keys, kid.key) {
			rest.add(kid)
		}
	}
	return rest
}

// value returns n without its places.
func (n *node) value() state.Value {
	switch {
	case n.absent():
		return nil
	case n.shape == isArray:
		list := make(state.List, len(n.kids))
		for i, kid := range n.kids {
			list[i] = kid.value()
		}
		return list
	case n.shape == isTable:
		m := make(state.Map, 0, len(n.kids))
		for _, kid := range n.parts() {
			m = append(m, state.Pair{Key: kid.key, Value: kid.value()})
		}
		return m
	}
	return n.scalar
}

// String describes n for a message.
func (n *node) String() string {
	switch {
	case n.is(isArray):
		return "a list"
	case n.is(isTable):
		return "a table"
	case n.absent():
		return "none"
	}
	if text, ok := n.scalar.(state.Text); ok {
		return `"` + strings.ReplaceAll(string(text), "\n", " ") + `"`
	}
	return n.scalar.String()
}
