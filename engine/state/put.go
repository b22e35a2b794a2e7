package state

import (
	"fmt"
	"slices"
	"strconv"

	"peril/engine/words"
)

// Put returns in, a value of type t, with v at path. It makes any tables that
// are missing on the way, and a nil v removes what is there. Only the new part
// has to fit, so that what an edited pack no longer knows is kept.
func (t *Type) Put(in Value, path []string, v Value, s Scope) (Value, error) {
	if len(path) == 0 {
		return t.Fit(v, s)
	}
	m, _ := in.(Map)
	if t.Base == TraitsType && len(path) == 1 {
		slot, err := t.fitMap(Map{}.With(path[0], v), s)
		return m.With(path[0], At(slot, path[0])), err
	}
	key, part, err := t.Exact(in, path[0], s)
	if err != nil {
		return nil, err
	}
	old := At(in, key)
	if v == nil && old == nil {
		return in, nil
	}
	if v != nil || len(path) > 1 || t.Base == RecordType {
		if v, err = part.Put(old, path[1:], v, s); err != nil {
			return nil, within(key, err)
		}
	}
	list, isList := in.(List)
	switch {
	case t.Base == ListType && (isList || IsNone(in)), len(list) > 0, t.Base == AnyType && IsNone(in) && key == "1":
		return putItem(list, key, v)
	case m == nil && !IsNone(in):
		return nil, fmt.Errorf("%s has no part %q", in, key)
	case t.Base == RecordType && in == nil:
		return t.Fit(m.With(key, v), s)
	case t.Base == TraitsType && old == nil:
		return t.Put(in, path[:1], v, s)
	}
	return m.With(key, v), nil
}

func putItem(list List, key string, v Value) (Value, error) {
	n, _ := strconv.Atoi(key)
	switch {
	case n < 1 || n > len(list)+1:
		return nil, fmt.Errorf("a list of %d has no place %q; use 1 to %d", len(list), key, len(list)+1)
	case n > len(list):
		return append(slices.Clip(list), v), nil
	case v == nil:
		return slices.Delete(slices.Clone(list), n-1, n), nil
	}
	list = slices.Clone(list)
	list[n-1] = v
	return list, nil
}

// Part returns the type of what lies under a typed key within v, which is of
// type t, and that key as v or t spells it.
func (t *Type) Part(v Value, typed string, s Scope) (key string, part *Type, err error) {
	var keys []string
	switch _, isMap := v.(Map); {
	case t.Base == RecordType:
		keys = t.Fields.Names()
	case t.Keys != nil:
		keys = Expand(t.Keys, s)
	case isMap:
		keys = Texts(v)
	}
	if words.Match(typed, keys, words.Fold) != nil {
		found, err := Choose(typed, keys)
		if err != nil {
			return "", nil, err
		}
		typed = found.String()
	}
	return t.Exact(v, typed, s)
}

// Exact is Part for a key that is spelt in full.
func (t *Type) Exact(v Value, key string, s Scope) (_ string, part *Type, err error) {
	switch t.Base {
	case AnyType:
		return key, t, nil
	case ListType, MapType:
		if t.Keys != nil {
			key, err = oneOf(key, t.Keys, s)
		}
		return key, t.Of, err
	case RecordType:
		f := t.Fields.Find(key)
		if f == nil {
			return "", nil, fmt.Errorf("there is no %q here%s", key, words.Hint(key, t.Fields.Names()))
		}
		return f.Name, &f.Type, nil
	case TraitsType:
		slot, _ := At(v, key).(Map)
		_, params, err := s.Params(TraitOf(key, slot))
		return key, &Type{Base: RecordType, Fields: SlotFields(params)}, err
	}
	return "", nil, fmt.Errorf("it holds %s, which has no part %q", t, key)
}
