package state

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine/words"
)

// Named returns the member of the cast that a typed name means. An exact name
// wins. Otherwise each filter in turn narrows the search, and the first under
// which anything matches decides; the whole cast comes last.
func (w *World) Named(typed string, filters ...func(*Entity) bool) (*Entity, error) {
	if e := w.Exactly(typed); e != nil {
		return e, nil
	}
	found := narrow(words.Match(typed, w.cast, func(e *Entity) string { return e.folded }), filters)
	switch len(found) {
	case 0:
		return nil, &Unknown{typed, Names(narrow(w.cast, filters))}
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("%q could be %s; type more of the name, in quotes if it has spaces", typed, words.List("or", Names(found)))
}

// narrow returns those who pass the first filter that anyone passes, or else all.
func narrow(all []*Entity, filters []func(*Entity) bool) []*Entity {
	for _, keep := range filters {
		if kept := slices.DeleteFunc(slices.Clone(all), func(e *Entity) bool { return !keep(e) }); len(kept) > 0 {
			return kept
		}
	}
	return all
}

// Exactly returns the member of the cast with just that name, or nil.
func (w *World) Exactly(name string) *Entity {
	folded := "" // until it is needed, since folding allocates
	for _, e := range w.cast {
		if words.PlainlyDiffer(name, e.folded) {
			continue
		}
		if folded == "" {
			folded = words.Fold(name)
		}
		if e.folded == folded {
			return e
		}
	}
	return nil
}

// Unknown is the error for a name that nobody has.
type Unknown struct {
	Name string
	cast []string
}

func (u *Unknown) Error() string {
	if len(u.cast) == 0 {
		return fmt.Sprintf("nothing is called %q: the scene is empty, so add someone first", u.Name)
	}
	return fmt.Sprintf("nothing in the scene is called %q%s", u.Name, words.Hint(u.Name, u.cast))
}

// FreeName returns name, with a number after it if it is taken.
func (w *World) FreeName(name string) string {
	first := w.Exactly(name)
	if first == nil {
		return name
	}
	taken := map[string]bool{}
	for _, e := range w.cast {
		if rest, ok := strings.CutPrefix(e.folded, first.folded); ok {
			taken[rest] = true
		}
	}
	for n := 2; ; n++ {
		if number := " " + strconv.Itoa(n); !taken[number] {
			return name + number
		}
	}
}

// Names returns the name of each entity.
func Names(entities []*Entity) []string {
	names := make([]string, len(entities))
	for i, e := range entities {
		names[i] = e.name
	}
	return names
}
