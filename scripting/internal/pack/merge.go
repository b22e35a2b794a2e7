package pack

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/table"
	"peril/engine/words"
)

// lay returns over laid on base, for a value of type t, which may be nil.
// Tables merge by key and other values replace, as with state.Merge, but each
// part keeps its place. False empties whatever cannot itself be false.
func (s subject) lay(base, over *node, t *state.Type) *node {
	switch {
	case over == nil:
		return base
	case empties(over, t):
		return &node{spot: over.spot, key: over.key, shape: isGone}
	case !over.is(isTable):
		return over
	}
	return s.layTable(base, over, func(old, kid *node) *node {
		part := partOf(t, kid.key)
		if old == nil && empties(kid, part) && (t == nil || t.Base != state.RecordType) && !kid.pack().mayHide(kid.key) {
			s.fault(kid, ": %s has no %q for false to take away%s", over.key, kid.key, words.Hint(kid.key, base.keys()))
		}
		if t != nil && t.Base == state.TraitsType {
			return s.laySlot(old, kid)
		}
		return s.lay(old, kid, part)
	})
}

// layTable merges two tables, asking join for each value that over gives. The
// result is from where the table was first written.
func (s subject) layTable(base, over *node, join func(old, kid *node) *node) *node {
	merged := &node{spot: over.spot, key: over.key, shape: isTable}
	given := make(map[string]*node, len(over.kids))
	for _, kid := range over.kids {
		name := identity(kid.key)
		if twin := given[name]; twin != nil {
			s.fault(kid, ": %q and %q mean the same; keep one of them", twin.key, kid.key)
		}
		given[name] = kid
	}
	if base.is(isTable) {
		merged.spot = base.spot
		for _, old := range base.kids {
			name := identity(old.key)
			if kid := given[name]; kid != nil {
				old = join(old, kid).under(old.key)
				delete(given, name)
			}
			merged.add(old)
		}
	}
	for _, kid := range over.kids {
		if len(given) == len(over.kids) || given[identity(kid.key)] == kid {
			merged.add(join(nil, kid).under(kid.key))
		}
	}
	return merged
}

// identity returns what two keys have in common if they mean the same: a name,
// or a range of numbers.
func identity(key string) string {
	if !strings.ContainsFunc(key, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return key // as most are, and at no cost
	}
	if first, _ := utf8.DecodeRuneInString(key); !unicode.IsLetter(first) {
		if spans, err := table.ParseKey(key, false); err == nil {
			return fmt.Sprint(spans)
		}
	}
	return words.Fold(key)
}

// laySlot is lay for a slot. One that changes its trait starts afresh.
func (s subject) laySlot(base, over *node) *node {
	slot := &node{spot: over.spot, key: over.key, shape: isTable}
	switch v := over.scalar.(type) {
	case state.Text:
		slot.add(over.under(state.SlotTrait))
	case state.Bool:
		if !v {
			slot.shape = isGone
			return slot
		}
	default:
		if !over.is(isTable) {
			return over
		}
		slot = over
	}
	if trait := slot.get(state.SlotTrait); trait != nil && base.is(isTable) {
		old, _ := base.value().(state.Map)
		if !sameTrait(state.TraitOf(base.key, old), state.Format(trait.value(), nil)) {
			base = nil
		}
	}
	for _, kid := range slot.kids {
		if lower := strings.ToLower(kid.key); lower != kid.key && state.SlotFields(nil).Get(lower) != nil {
			s.unknown(kid, "key", []string{lower})
		}
	}
	return s.lay(base, slot, anything())
}

func sameTrait(a, b string) bool {
	if strings.Contains(a, ":") && strings.Contains(b, ":") {
		return words.Same(a, b)
	}
	return words.Same(content.Short(a), content.Short(b))
}

// anything returns the type under which false is a value like any other.
func anything() *state.Type { return &state.Type{Base: state.AnyType} }

func empties(n *node, t *state.Type) bool {
	return n.scalar == state.Bool(false) && (t == nil || t.Base != state.BoolType && t.Base != state.AnyType)
}

// partOf returns the type of what a table of type t has under key, or nil.
func partOf(t *state.Type, key string) *state.Type {
	switch {
	case t == nil || t.Base == state.AnyType:
		return t
	case t.Fields.Get(key) != nil:
		return &t.Fields.Get(key).Type
	}
	return t.Of
}
