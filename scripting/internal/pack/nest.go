package pack

import (
	"slices"
	"strings"

	"peril/engine/dice"
	"peril/engine/state"
	"peril/engine/table"
	"peril/engine/words"
)

// cellEntry returns the text of one entry. Where it nests a table across packs
// it gets the full id, so that it means what its writer saw. So does a table
// whose name looks like dice.
func (m *mix) cellEntry(s subject, e *entry, n *node) string {
	if whole, ok := n.scalar.(state.Int); ok {
		return whole.String()
	}
	text := s.text(n)
	if !strings.Contains(text, "{") {
		return text
	}
	const opening, closing = "\x02", "\x03" // which no clean text has
	marked, err := table.Expand(text, func(ref table.Ref) (string, error) {
		if _, noTable := m.lib.tables.Find("table", ref.Table, n.pack().view); noTable != nil && ref.IsDice() {
			if _, err := dice.Parse(ref.Table); err != nil {
				s.fault(n, ": %v", err)
			}
		} else if nested := m.lib.findEntry(s, n, ref.Table, tables, nil, n.pack().view); nested != nil {
			if nested.Pack != e.Pack || n.pack().Name != e.Pack || ref.IsDice() {
				ref.Table = nested.ID()
			}
			if ref.Column != "" {
				m.checkColumn(s, n, nested, ref.Column)
			}
		}
		return opening + strings.TrimSuffix(ref.Table+"."+ref.Column, ".") + closing, nil
	})
	if err != nil {
		return text // Table.Check reports it
	}
	return strings.NewReplacer("{", "{{", "}", "}}", opening, "{", closing, "}").Replace(marked)
}

func (m *mix) checkColumn(s subject, n *node, e *entry, column string) {
	columns := m.columns(subject{}, e)
	if !slices.ContainsFunc(columns, func(name string) bool { return words.Same(name, column) }) {
		s.fault(n, ": the %s has no column %q%s", e, column, words.Hint(column, columns))
	}
}

// checkNesting reports tables that nest one another without end, starting from
// those that have been built.
func (m *mix) checkNesting() {
	var built []*table.Table
	for _, e := range m.lib.tables.All() {
		if t := m.tables[e]; t != nil {
			built = append(built, t.Table)
		}
	}
	loop := table.Cycle(built, func(from *table.Table, name string) *table.Table {
		e, err := m.lib.tables.Find("table", name, m.lib.tables.Get(from.ID).node.pack().view)
		if err != nil {
			return nil
		}
		if m.tables[e] == nil {
			m.table(subject{}, e)
		}
		return m.tables[e].Table
	})
	var blamed *node
	for _, id := range loop {
		e := m.lib.tables.Get(id)
		layers := []*node{e.node}
		for _, pt := range m.patches[e] {
			layers = append(layers, pt.node)
		}
		for _, n := range layers {
			if n.pack() == m.checking || m.checking == nil && (blamed == nil || n != e.node) {
				blamed = n
			}
		}
	}
	if blamed != nil {
		m.report.add(blamed.spot, "these tables nest one another without end: %s; take one out of the ring", strings.Join(loop, " → "))
	}
}
