package pack

import (
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// The methods in this file read a node as one sort of value. Each gives the
// zero value for an absent node, and for a wrong one after reporting it.

// table returns the entries of a table.
func (s subject) table(n *node) []*node {
	if n.absent() || n.is(isTable) {
		return n.parts()
	}
	if n.is(isArray) && n.headed {
		s.fault(n, ": %s takes single brackets; write [ ] and not [[ ]]", n.key)
	} else {
		s.fault(n, ": %s must be a table of keys and values, not %s", n.key, n)
	}
	return nil
}

// record returns a table that has only the known keys.
func (s subject) record(n *node, noun string, known ...string) *node {
	if n.absent() {
		return nil
	}
	record := &node{spot: n.spot, key: n.key, shape: isTable}
	for _, kid := range s.table(n) {
		if slices.Contains(known, kid.key) {
			record.add(kid)
		} else if meant := s.unknown(kid, noun, known); meant != "" && n.get(meant) == nil {
			record.add(kid.under(meant))
		}
	}
	return record
}

func (s subject) text(n *node) string {
	text, ok := n.value().(state.Text)
	if !ok && !n.absent() {
		s.fault(n, ": %s must be text in quotes, not %s", n.key, n)
	}
	return string(text)
}

// label returns text of one line.
func (s subject) label(n *node) string {
	text := strings.TrimSpace(s.text(n))
	if strings.Contains(text, "\n") {
		s.fault(n, ": %s must fit on one line", n.key)
	}
	return text
}

// word is like label, but takes a number, true or false as it is written.
func (s subject) word(n *node) string {
	if n.is(isScalar) {
		return n.scalar.String()
	}
	return s.label(n)
}

func (s subject) flag(n *node) bool {
	b, ok := n.value().(state.Bool)
	if !ok && !n.absent() {
		s.fault(n, ": %s must be true or false, not %s", n.key, n)
	}
	return bool(b)
}

// number returns a whole number, or nil.
func (s subject) number(n *node) *int {
	i, ok := n.value().(state.Int)
	if ok {
		return new(int(i))
	}
	if !n.absent() {
		s.fault(n, ": %s must be a whole number, not %s", n.key, n)
	}
	return nil
}

// count returns a whole number from 1 up.
func (s subject) count(n *node) int {
	i := s.number(n)
	if i == nil {
		return 0
	}
	if *i < 1 {
		s.fault(n, ": %s must be 1 or more, not %d", n.key, *i)
	}
	return *i
}

// items returns the items of an array. Anything else is a list of one.
func items(n *node) []*node {
	if n.absent() || n.is(isArray) {
		return n.parts()
	}
	return []*node{n}
}

func (s subject) labels(n *node) []string {
	var labels []string
	for _, item := range items(n) {
		labels = append(labels, s.label(item))
	}
	return labels
}

// lines returns command lines. A string of several lines holds one on each.
func (s subject) lines(n *node) []content.Line {
	var lines []content.Line
	for _, item := range items(n) {
		place := item.place()
		if item.late {
			place.Line++
		}
		for text := range strings.SplitSeq(s.text(item), "\n") {
			if len(text) > line.MaxLength {
				s.fault(item, ": this command line is longer than the limit of %d KiB; split it", line.MaxLength>>10)
			}
			if text = strings.TrimSpace(text); text != "" {
				lines = append(lines, content.Line{Text: text, Place: place})
			}
			if item.late {
				place.Line++
			}
		}
	}
	return lines
}

// id reports whether name, which n gives, can be typed as one word of a path.
func (s subject) id(n *node, name string) bool {
	if strings.Trim(name, "-_") != "" && !strings.ContainsFunc(name, func(r rune) bool { return !words.IsIDRune(r) }) {
		return true
	}
	hint := ""
	if id := words.ID(name); id != "" {
		hint = `, as in "` + id + `"`
	}
	s.fault(n, ": %q cannot be an id; use letters, digits, - and _%s", name, hint)
	return false
}

// colour returns a colour as "#rrggbb".
func (s subject) colour(n *node) string {
	text := strings.ToLower(s.label(n))
	digits, ok := strings.CutPrefix(text, "#")
	if text != "" && (!ok || len(digits) != 6 || strings.Trim(digits, "0123456789abcdef") != "") {
		s.fault(n, `: %s must be a colour written as # and six hex digits, such as "#c0392b", not %s`, n.key, n)
		return ""
	}
	return text
}
