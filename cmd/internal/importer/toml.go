package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"peril/engine/state"
	"peril/scripting"
)

// lineWidth is the room for a value that could be spread over several lines.
const lineWidth = 100

// TOML returns the finds as a pack of one file. The library encodes each key and
// value. The layout is ours, since the library would sort the keys.
func (r *Result) TOML() []byte {
	var b strings.Builder
	var needs []string
	for _, find := range r.Findings {
		if find.Needs != "" && !slices.Contains(needs, find.Needs) {
			needs = append(needs, find.Needs)
		}
	}
	if needs != nil {
		fmt.Fprintf(&b, "needs = %s\n", inline(textList(needs)))
	}
	for _, find := range r.Findings {
		l := layout{out: &b, find: find, notes: map[string]string{}}
		for _, p := range find.Placeholders {
			for i := range p.Path {
				l.notes[toml.Key(p.Path[:i]).String()] += "" // marks the tables that hold it
			}
			l.notes[toml.Key(p.Path).String()] = "  # PLACEHOLDER: " + oneLine(p.Why)
		}
		l.section(nil, find.Fields)
	}
	return []byte(strings.TrimPrefix(b.String(), "\n"))
}

// A layout writes one find.
type layout struct {
	out   *strings.Builder
	find  *scripting.Finding
	notes map[string]string // the comment of each placeholder, by its dotted key
}

// section writes a table under a header. Once one of its tables needs a header of
// its own, so do those after it, which keeps them in order. So do all the tables
// of one that holds nothing else, which keeps them alike.
func (l layout) section(path toml.Key, fields state.Map) {
	var lines []string
	var later state.Map
	needsHeader := func(field state.Pair) bool { return l.needsHeader(path, field) }
	hasHeaders := !slices.ContainsFunc(fields, isPlain) && slices.ContainsFunc(fields, needsHeader)
	for _, field := range fields {
		if hasHeaders = hasHeaders || needsHeader(field); hasHeaders && !isPlain(field) {
			later = append(later, field)
			continue
		}
		line := assignment(field)
		if list, ok := field.Value.(state.List); ok && len(line) > lineWidth {
			line = toml.Key{field.Key}.String() + " = [\n  " + strings.Join(inlineEach(list), ",\n  ") + ",\n]"
		}
		lines = append(lines, line+l.notes[append(slices.Clip(path), field.Key).String()]+"\n")
	}
	if note := l.notes[path.String()]; lines != nil || note != "" {
		fmt.Fprintf(l.out, "\n[%s]%s\n%s", append(toml.Key{l.find.Kind, l.find.ID}, path...), note, strings.Join(lines, ""))
	}
	for _, field := range later {
		l.section(append(slices.Clip(path), field.Key), field.Value.(state.Map))
	}
}

// needsHeader reports whether a field is a table that one line would not suit.
func (l layout) needsHeader(path toml.Key, field state.Pair) bool {
	table, ok := field.Value.(state.Map)
	if !ok || l.find.Kind == "table" {
		return ok && len(path) == 0 // a random table has a line for each row
	}
	note, marked := l.notes[append(slices.Clip(path), field.Key).String()]
	holdsTable := slices.ContainsFunc(table, func(p state.Pair) bool { return !isPlain(p) })
	return holdsTable || marked && (note == "" || len(path) > 0) || len(assignment(field)) > lineWidth
}

func isPlain(p state.Pair) bool {
	_, isTable := p.Value.(state.Map)
	return !isTable
}

func assignment(p state.Pair) string { return toml.Key{p.Key}.String() + " = " + inline(p.Value) }

// inline returns a value as TOML on one line.
func inline(v state.Value) string {
	switch v := v.(type) {
	case state.List:
		return "[" + strings.Join(inlineEach(v), ", ") + "]"
	case state.Map:
		pairs := make([]string, len(v))
		for i, p := range v {
			pairs[i] = assignment(p)
		}
		return "{ " + strings.Join(pairs, ", ") + " }"
	case state.Bool, state.Int, state.Float:
		return v.String()
	}
	encoded, _ := toml.Marshal(map[string]string{"v": v.String()}) // any text can be encoded
	return strings.TrimSuffix(strings.TrimPrefix(string(encoded), "v = "), "\n")
}

func inlineEach(list state.List) []string {
	items := make([]string, len(list))
	for i, item := range list {
		items[i] = inline(item)
	}
	return items
}
