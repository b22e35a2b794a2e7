package table

import (
	"slices"

	"peril/engine/words"
)

// Cycle returns the ids of tables that nest one another without end, with the
// first again at the end ("a", "b", "a"), or nil if none do. A column may nest
// another column of its own table, or roll again on itself.
//
// find resolves a name as the table from would. Where it returns nil, and
// where a Ref is broken or names no column, there is nothing to follow.
func Cycle(tables []*Table, find func(from *Table, name string) *Table) []string {
	s := search{find: find, seen: map[place]bool{}, onPath: map[place]int{}, nested: map[*Table]map[string][]Ref{}}
	for _, t := range tables {
		if loop := s.visit(place{table: t}); loop != nil {
			var ids []string
			for _, p := range loop {
				ids = append(ids, p.table.ID)
			}
			return append(ids, ids[0])
		}
	}
	return nil
}

// A place is a column by its folded name, or with "" the whole table.
type place struct {
	table  *Table
	column string
}

// A search walks depth first through what tables nest.
type search struct {
	find   func(from *Table, name string) *Table
	path   []place
	onPath map[place]int // indexes into path
	seen   map[place]bool
	nested map[*Table]map[string][]Ref
}

// visit returns the places round a cycle that p leads to, or nil.
func (s *search) visit(p place) []place {
	if at, ok := s.onPath[p]; ok {
		return s.path[at:]
	}
	if s.seen[p] {
		return nil
	}
	s.seen[p], s.onPath[p], s.path = true, len(s.path), append(s.path, p)
	for _, next := range s.next(p) {
		if loop := s.visit(next); loop != nil {
			return loop
		}
	}
	delete(s.onPath, p)
	s.path = s.path[:len(s.path)-1]
	return nil
}

// next returns the places that rolling p may roll in turn.
func (s *search) next(p place) (places []place) {
	if s.nested[p.table] == nil {
		s.nested[p.table] = p.table.refsByColumn()
	}
	for _, ref := range s.nested[p.table][p.column] {
		if t := s.find(p.table, ref.Table); t != nil {
			places = append(places, place{t, words.Fold(ref.Column)})
		}
	}
	return places
}

// refsByColumn returns what each column nests under its folded name,
// and what they all do under "".
func (t *Table) refsByColumn() map[string][]Ref {
	nested := map[string][]Ref{}
	for _, row := range t.Rows {
		for i, cell := range row.Cells {
			column := ""
			if i < len(t.Columns) {
				column = words.Fold(t.Columns[i])
			}
			for _, entry := range cell {
				refs, _ := references(entry) // Check reports a broken entry
				refs = slices.DeleteFunc(refs, func(ref Ref) bool { return ref.IsDice() || t.IsAgain(ref, i) })
				nested[""] = append(nested[""], refs...)
				if column != "" {
					nested[column] = append(nested[column], refs...)
				}
			}
		}
	}
	return nested
}
