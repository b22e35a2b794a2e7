package state

import "slices"

// A Change is one write to a field, or to a part of one.
type Change struct {
	Entity   ID
	Field    string
	Old, New Value

	// At is nil if Old and New are the field's whole value. Otherwise they are
	// both Lists or both Maps: the entries taken out of one table, and those put
	// in their place. At then holds the position, from 0, of each table on the way
	// to that one, and lastly that of the entries. Only [Compact] makes such changes.
	At []int
}

// Compact returns changes that have the same effect, but hold only what differs:
// the writes to each field are merged, and the parts of a table that stay the
// same are left out.
func Compact(changes []Change) (compact []Change) {
	if slices.ContainsFunc(changes, func(c Change) bool { return c.At != nil }) {
		return changes
	}
	for _, c := range merge(changes) {
		found := diff(nil, c.Old, c.New, func(at []int, old, v Value) {
			compact = append(compact, Change{c.Entity, c.Field, old, v, at})
		})
		if !found {
			compact = append(compact, c)
		}
	}
	return compact
}

// Expand returns one change for each field that changes wrote, with its whole
// values before and after. They must be the last changes made or applied.
func (w *World) Expand(changes []Change) []Change {
	whole := slices.Clone(changes)
	values := map[place]Value{}
	for i, c := range slices.Backward(changes) {
		if c.At != nil {
			after, known := values[c.place()]
			if !known {
				after = w.all[c.Entity].Get(c.Field)
			}
			before, _ := splice(after, c.At, c.New, c.Old, copied)
			whole[i] = Change{Entity: c.Entity, Field: c.Field, Old: before, New: after}
		}
		values[c.place()] = whole[i].Old
	}
	return merge(whole)
}

type place struct {
	entity ID
	field  string
}

func (c Change) place() place { return place{c.Entity, c.Field} }

// firstWrites drops, in place, most writes that need not be taken back: those over
// a number or a flag in a field that an earlier change has written.
func firstWrites(changes []Change) []Change {
	var seen [128]place // by a rough hash, since a map would cost more than it saves
	return slices.DeleteFunc(changes, func(c Change) bool {
		switch c.Old.(type) {
		case Int, Bool:
			earlier := &seen[(int(c.Entity)*8+len(c.Field))%len(seen)]
			again := *earlier == c.place()
			*earlier = c.place()
			return again
		}
		return false
	})
}

// merge joins the writes to each field, in the position of the first.
func merge(changes []Change) (merged []Change) {
	index := map[place]int{}
	for _, c := range changes {
		if i, ok := index[c.place()]; ok {
			merged[i].New = c.New
		} else {
			index[c.place()] = len(merged)
			merged = append(merged, c)
		}
	}
	return merged
}

// diff emits the splices that turn old into v, which lie at a position. It
// returns false if there are none that can, because they are not tables of one sort.
func diff(at []int, old, v Value, emit func(at []int, old, v Value)) bool {
	if Equal(old, v) {
		return true
	}
	within := func(i int) []int { return append(slices.Clip(at), i) }
	switch old := old.(type) {
	case List:
		v, ok := v.(List)
		if !ok {
			return false
		}
		align(old, v, Equal, func(i int, removed, added List) {
			if len(removed) != len(added) {
				emit(within(i), slices.Clone(removed), slices.Clone(added))
				return
			}
			for n := range removed {
				if !diff(within(i+n), removed[n], added[n], emit) {
					emit(within(i+n), List{removed[n]}, List{added[n]})
				}
			}
		})
		return true
	case Map:
		v, ok := v.(Map)
		if !ok {
			return false
		}
		align(old, v, Pair.equal, func(i int, removed, added Map) {
			for len(removed) > 0 && len(added) > 0 && removed[0].Key == added[0].Key {
				if !diff(within(i), removed[0].Value, added[0].Value, emit) {
					emit(within(i), Map{removed[0]}, Map{added[0]})
				}
				i, removed, added = i+1, removed[1:], added[1:]
			}
			if len(removed)+len(added) > 0 {
				emit(within(i), slices.Clone(removed), slices.Clone(added))
			}
		})
		return true
	}
	return false
}

// align calls differ for each stretch in which a and b differ, first to last,
// with its position in b.
func align[S ~[]E, E any](a, b S, equal func(E, E) bool, differ func(i int, removed, added S)) {
	for len(a) > 0 && len(b) > 0 && equal(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for i := 0; len(a)+len(b) > 0; {
		skipA, skipB := nextMatch(a, b, equal)
		if skipA+skipB > 0 {
			differ(i, a[:skipA], b[:skipB])
		} else {
			skipA, skipB = 1, 1
		}
		i, a, b = i+skipB, a[skipA:], b[skipB:]
	}
}

// nextMatch returns the nearest positions at which a and b have an entry in
// common, or their lengths if there is none near.
func nextMatch[E any](a, b []E, equal func(E, E) bool) (i, j int) {
	const farthest = 64
	for distance := range farthest {
		for i := max(0, distance-len(b)+1); i <= distance && i < len(a); i++ {
			if equal(a[i], b[distance-i]) {
				return i, distance - i
			}
		}
	}
	return len(a), len(b)
}

// splice returns table with the entries added in place of those removed, or
// false if the latter are not at that position. It writes only to what editable
// returns.
func splice(table Value, at []int, removed, added Value, editable func(Value) Value) (_ Value, ok bool) {
	if len(at) == 0 || at[0] < 0 {
		return nil, false
	}
	i, deeper := at[0], at[1:]
	var inner *Value
	switch table = editable(table); t := table.(type) {
	case List:
		if len(deeper) == 0 {
			return replaceRun(t, i, removed, added)
		} else if i < len(t) {
			inner = &t[i]
		}
	case Map:
		if len(deeper) == 0 {
			return replaceRun(t, i, removed, added)
		} else if i < len(t) {
			inner = &t[i].Value
		}
	}
	if inner == nil {
		return nil, false
	}
	edited, ok := splice(*inner, deeper, removed, added, editable)
	if ok {
		*inner = edited
	}
	return table, ok
}

func replaceRun[S interface {
	~[]E
	Value
}, E any](table S, i int, removed, added Value) (Value, bool) {
	old, oldFits := removed.(S)
	run, runFits := added.(S)
	if !oldFits || !runFits || i > len(table)-len(old) || !Equal(table[i:i+len(old)], old) {
		return nil, false
	}
	return slices.Replace(table, i, i+len(old), run...), true
}

func inPlace(v Value) Value { return v }

func copied(v Value) Value {
	switch v := v.(type) {
	case List:
		return slices.Clone(v)
	case Map:
		return slices.Clone(v)
	}
	return v
}
