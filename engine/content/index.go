package content

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"peril/engine/words"
)

// An Item is something that a pack declares. Embedding a Ref makes one.
type Item interface{ ref() Ref }

func (r Ref) ref() Ref { return r }

// PackOf returns the name of the pack that declares an item.
func PackOf(item Item) string { return item.ref().Pack }

// An Index finds items by their full id or their short name. The zero value
// is empty.
type Index[T Item] struct {
	all     []*indexed[T]
	ready   []T // those that were not added lazily
	byID    map[string]*indexed[T]
	byShort map[string][]*indexed[T] // folded
}

// An indexed item can be found by its name before it has been built.
type indexed[T Item] struct {
	Ref
	get func() T
}

// Add adds item, unless its id is taken.
func (x *Index[T]) Add(item T) (ok bool) {
	if ok = x.add(&indexed[T]{item.ref(), func() T { return item }}); ok {
		x.ready = append(x.ready, item)
	}
	return ok
}

// AddLazily is like Add, but builds the item only when it is first wanted.
func (x *Index[T]) AddLazily(ref Ref, build func() T) (ok bool) {
	return x.add(&indexed[T]{ref, sync.OnceValue(build)})
}

func (x *Index[T]) add(item *indexed[T]) (ok bool) {
	short := words.Fold(item.Short)
	if slices.ContainsFunc(x.byShort[short], func(other *indexed[T]) bool { return other.Pack == item.Pack }) {
		return false
	}
	if x.byID == nil {
		x.byID, x.byShort = map[string]*indexed[T]{}, map[string][]*indexed[T]{}
	}
	x.all = append(x.all, item)
	x.byID[item.ID()] = item
	x.byShort[short] = append(x.byShort[short], item)
	return true
}

// All returns the items in the order added.
func (x *Index[T]) All() []T {
	if len(x.ready) == len(x.all) {
		return x.ready
	}
	items := make([]T, len(x.all))
	for i, item := range x.all {
		items[i] = item.get()
	}
	return items
}

// Get returns the item with exactly that full id, or the zero T.
func (x *Index[T]) Get(id string) (item T) {
	if found := x.byID[id]; found != nil {
		return found.get()
	}
	return item
}

// Shorts returns the short name of each item, once.
func (x *Index[T]) Shorts() []string {
	shorts := make([]string, len(x.all))
	for i, item := range x.all {
		shorts[i] = item.Short
	}
	slices.Sort(shorts)
	return slices.Compact(shorts)
}

// Find returns the item that a full id or a short name means when read from v.
// The noun is for the error, which is a *Missing if nothing has that name.
func (x *Index[T]) Find(noun, name string, v View) (T, error) {
	if item, ok := x.byID[name]; ok {
		return item.get(), nil
	}
	found := x.byShort[words.Fold(name)]
	if pack, short, ok := strings.Cut(name, ":"); ok {
		found = slices.DeleteFunc(slices.Clone(x.byShort[words.Fold(short)]), func(item *indexed[T]) bool {
			return !words.Same(item.Pack, pack)
		})
	}
	return x.one(noun, name, nearest(found, v))
}

// Match is like Find, but also takes what people type: an item's title, or the
// start of any word in that or in its short name.
func (x *Index[T]) Match(noun, typed string, v View, title func(T) string) (T, error) {
	item, err := x.Find(noun, typed, v)
	if _, missing := err.(*Missing); !missing {
		return item, err
	}
	found := words.Match(typed, x.all, func(item *indexed[T]) string { return title(item.get()) })
	if found == nil {
		found = words.Match(typed, x.all, func(item *indexed[T]) string { return item.Short })
	}
	return x.one(noun, typed, nearest(found, v))
}

func (x *Index[T]) one(noun, name string, found []*indexed[T]) (item T, err error) {
	switch len(found) {
	case 0:
		return item, &Missing{noun, name, x.Shorts}
	case 1:
		return found[0].get(), nil
	}
	ids := make([]string, len(found))
	for i, item := range found {
		ids[i] = item.ID()
	}
	return item, fmt.Errorf("the %s %q could be %s; give one of those in full", noun, name, words.List("or", ids))
}

// Missing is the error for a name that no pack declares.
type Missing struct {
	Noun, Name string
	Known      func() []string
}

func (m *Missing) Error() string {
	return fmt.Sprintf("there is no %s %q%s", m.Noun, m.Name, words.Hint(Short(m.Name), m.Known()))
}

// A View is the packs in which a short name is sought, nearest first. Any
// other pack comes last. So a pack's own names never lose to another's.
type View [][]string

// From returns the view from a pack: itself, what it needs (the active ones
// first), the packs that the user asked for, the other active ones, and the
// bundled ones. Among equals, a homebrew pack comes before a bundled one.
func (c *Content) From(pack string) View {
	var needs, activeNeeds, active, bundled []string
	if p := c.Pack(pack); p != nil {
		needs = p.Needs
	}
	for _, p := range c.Active {
		if active = append(active, p.Name); slices.Contains(needs, p.Name) {
			activeNeeds = append(activeNeeds, p.Name)
		}
	}
	for _, p := range c.Packs {
		if p.Path == "" {
			bundled = append(bundled, p.Name)
		}
	}
	homebrew := func(packs []string) []string {
		return slices.DeleteFunc(slices.Clone(packs), func(name string) bool { return slices.Contains(bundled, name) })
	}
	return View{{pack}, homebrew(activeNeeds), activeNeeds, homebrew(needs), needs, c.Asked(), homebrew(active), active, bundled}
}

// Asked returns the names of the active packs that the user asked for.
func (c *Content) Asked() (names []string) {
	for _, p := range c.Active {
		if p.Asked {
			names = append(names, p.Name)
		}
	}
	return names
}

func nearest[T Item](items []T, v View) []T {
	if len(items) < 2 {
		return items
	}
	for _, packs := range v {
		near := slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !slices.Contains(packs, item.ref().Pack) })
		if len(near) > 0 {
			return near
		}
	}
	return items
}
