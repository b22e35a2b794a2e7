package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/model"
	"peril/engine/state"
)

// A kindSet is the kinds that a kind or a role covers. Rules list and count them
// far more often than anyone joins or leaves, so it remembers its members.
type kindSet struct {
	ids     []string
	cast    []*state.Entity // as it was when members were picked from it
	members []*state.Entity

	field                *state.Field // the last that was sought
	fieldKind, fieldName string       // in which kind, and by what name
}

// kindsOf returns the kinds that a kind or a role covers.
func (s *scope) kindsOf(name string) *kindSet {
	set := s.kinds[name]
	if set == nil {
		set = &kindSet{ids: must(s.run.Model.KindsOf(name, s.pack.Name))(s.runtime)}
		s.kinds[name] = set
	}
	return set
}

// members returns those of the cast whom a kind or a role covers, whatever their
// status. The list is valid until someone joins or leaves.
func (s *scope) members(name string) []*state.Entity { return s.membersOf(s.kindsOf(name)) }

func (s *scope) membersOf(set *kindSet) []*state.Entity {
	cast := s.run.Model.World.Cast()
	s.vm.Charge(len(cast))
	// The world never edits its cast in place.
	if len(cast) != len(set.cast) || len(cast) > 0 && &cast[0] != &set.cast[0] {
		if len(cast) < len(set.cast) || !slices.Equal(cast[:len(set.cast)], set.cast) { // more has happened than arrivals
			set.cast, set.members = nil, set.members[:0]
		}
		for _, e := range cast[len(set.cast):] {
			if slices.Contains(set.ids, e.Kind()) {
				set.members = append(set.members, e)
			}
		}
		set.cast = cast
	}
	return set.members
}

func isHere(e *state.Entity) bool { return e.Status() != model.Away }

// cast returns to Lua the wanted members of the kinds in its arguments or, with
// none, of any.
func (s *scope) cast(L *lua.LState, wanted func(*state.Entity) bool) int {
	all := s.run.Model.World.Cast()
	if L.GetTop() > 0 {
		all = s.members(L.CheckString(1))
	}
	for n := 2; n <= L.GetTop(); n++ {
		all = slices.Concat(all, s.members(L.CheckString(n)))
		slices.SortFunc(all, func(a, b *state.Entity) int { return int(a.ID - b.ID) })
		all = slices.Compact(all)
	}
	s.vm.Charge(len(all))
	found := make([]*state.Entity, 0, 16)
	for _, e := range all {
		if wanted(e) {
			found = append(found, e)
		}
	}
	return push(L, listOf(L, found, s.entity))
}
