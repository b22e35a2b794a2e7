package state

import "strings"

// Format returns v as people read it. It names the entities of w, if given.
func Format(v Value, w *World) string {
	if IsNone(v) {
		return "none"
	}
	inner := func(v Value) string {
		switch v.(type) {
		case List, Map:
			return "(" + Format(v, w) + ")"
		}
		return Format(v, w)
	}
	var parts []string
	switch v := v.(type) {
	case List:
		for _, item := range v {
			parts = append(parts, inner(item))
		}
	case Map:
		for _, p := range v {
			parts = append(parts, p.Key+" "+inner(p.Value))
		}
	case ID:
		if w != nil && w.Entity(v) != nil {
			return w.Entity(v).Name()
		}
		return v.String()
	default:
		return v.String()
	}
	return strings.Join(parts, ", ")
}

// FormatChange returns old and v as people read them. If they are long tables,
// "…" stands for the entries at either end that have stayed the same, so that
// the account of a small change is small.
func FormatChange(old, v Value, w *World) (from, to string) {
	const long = 12 // entries, counting those of inner tables
	if Size(old, long) < long || Size(v, long) < long {
		return Format(old, w), Format(v, w)
	}
	switch old := old.(type) {
	case List:
		if v, ok := v.(List); ok {
			return formatMiddles(old, v, Equal, func(item Value) (string, Value) { return "", item }, w)
		}
	case Map:
		if v, ok := v.(Map); ok {
			return formatMiddles(old, v, Pair.equal, func(p Pair) (string, Value) { return p.Key + " ", p.Value }, w)
		}
	}
	return Format(old, w), Format(v, w)
}

func formatMiddles[S interface {
	~[]E
	Value
}, E any](a, b S, equal func(E, E) bool, parts func(E) (string, Value), w *World) (from, to string) {
	var before, after string
	for len(a) > 0 && len(b) > 0 && equal(a[0], b[0]) {
		before, a, b = "…, ", a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && equal(a[len(a)-1], b[len(b)-1]) {
		after, a, b = ", …", a[:len(a)-1], b[:len(b)-1]
	}
	from, to = Format(a, w), Format(b, w)
	if len(a) == 1 && len(b) == 1 {
		labelA, innerA := parts(a[0])
		labelB, innerB := parts(b[0])
		if Size(innerA, 1) > 0 && Size(innerB, 1) > 0 {
			from, to = FormatChange(innerA, innerB, w)
			from, to = labelA+"("+from+")", labelB+"("+to+")"
		}
	}
	elided := func(middle S, text string) string {
		if len(middle) == 0 {
			return "…"
		}
		return before + text + after
	}
	return elided(a, from), elided(b, to)
}
