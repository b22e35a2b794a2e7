package pack

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"

	"peril/engine/words"
)

// maxDepth is how deeply TOML, and the folders of a zip, may nest.
const maxDepth = 32

// An outline is the tree of a TOML file with what the decoder does not tell: the
// order of keys, and the line of every value. The decoder stops at the first
// mistake and overflows the stack on deep nesting, so each faulty statement is
// reported here, and blanked out of the text that the decoder is given.
type outline struct {
	file *file
	text []byte
	root *node

	section *node // the table that the last header opened
	depth   int   // of section

	parser     unstable.Parser
	base       int   // where in text the parser started
	lineStarts []int // the offset of each line after the first
}

// A mistake is a fault of syntax, at an offset in the text.
type mistake struct {
	pos int
	msg string
}

func mistakeAt(pos int, format string, args ...any) *mistake {
	return &mistake{pos, fmt.Sprintf(format, args...)}
}

// readOutline returns the outline of text, which stands for f line by line.
func readOutline(f *file, text string, r *report) *outline {
	text += "\n\n" // the parser blames the last byte for anything left open, so that must be no statement's
	o := &outline{file: f, text: []byte(text), root: &node{spot: spot{f, 1}, shape: isTable}}
	o.section = o.root
	for i, c := range o.text {
		if c == '\n' {
			o.lineStarts = append(o.lineStarts, i+1)
		}
	}
	for o.base < len(o.text) {
		m, start, end := o.statements(text)
		if m == nil {
			break
		}
		r.add(o.spot(m.pos), "%s", m.msg)
		f.lose(text[start:end])
		for i := start; i < end; i++ {
			if o.text[i] != '\n' {
				o.text[i] = ' '
			}
		}
		o.base = end
	}
	return o
}

// statements reads on until the end or a mistake, which it returns with the
// bounds of its statement.
func (o *outline) statements(text string) (m *mistake, start, end int) {
	start = o.base
	o.parser.Reset(o.text[o.base:])
	for o.parser.NextExpression() {
		statement := o.parser.Expression()
		last := statement.Raw
		if statement.Kind == unstable.KeyValue {
			m = o.pair(o.section, statement, o.depth)
		} else {
			last, m = statement.Child().Raw, o.header(statement)
		}
		if m != nil {
			start = o.skipComments(start)
			return m, start, statementEnd(text, start, o.offset(last)+int(last.Length))
		}
		start = o.nextLine(o.offset(last) + int(last.Length))
	}
	syntax, failed := errors.AsType[*unstable.ParserError](o.parser.Error())
	if !failed {
		return nil, 0, 0
	}
	start = o.skipComments(start)
	m, end = refused(text, start, max(start, o.offset(o.parser.Range(syntax.Highlight))), syntax.Message)
	return m, start, end
}

func (o *outline) offset(r unstable.Range) int { return o.base + int(r.Offset) }

func (o *outline) spot(pos int) spot {
	before, _ := slices.BinarySearch(o.lineStarts, pos+1)
	return spot{o.file, before + 1}
}

// nextLine returns the start of the line after the one that holds pos.
func (o *outline) nextLine(pos int) int {
	if line := o.spot(pos).line; line <= len(o.lineStarts) {
		return o.lineStarts[line-1]
	}
	return len(o.text)
}

// skipComments returns the start of the first statement from the line at pos on.
func (o *outline) skipComments(pos int) int {
	for {
		pos = len(o.text) - len(bytes.TrimLeft(o.text[pos:], " \t\n"))
		if pos == len(o.text) || o.text[pos] != '#' {
			return pos
		}
		pos = o.nextLine(pos)
	}
}

// path returns the parts of a dotted key, and where it starts.
func (o *outline) path(statement *unstable.Node, depth int) (path []string, pos int, m *mistake) {
	for parts := statement.Key(); parts.Next(); {
		key := string(parts.Node().Data)
		switch pos = o.offset(parts.Node().Raw); {
		case depth+len(path) >= maxDepth:
			return nil, 0, mistakeAt(pos, tooDeep, maxDepth)
		case words.Clean(key) != key:
			return nil, 0, mistakeAt(pos, "the key %q has an escape that a key cannot have; remove it", excerpt(key, 60))
		}
		path = append(path, key)
	}
	return path, pos, nil
}

// header takes in [a.b] or [[a.b]].
func (o *outline) header(statement *unstable.Node) *mistake {
	path, pos, m := o.path(statement, 0)
	if m != nil {
		return m
	}
	holder, m := o.descend(o.root, path, pos)
	if m != nil {
		return m
	}
	section := &node{spot: o.spot(pos), key: path[len(path)-1], shape: isTable, headed: true}
	switch old, double := holder.get(section.key), statement.Kind == unstable.ArrayTable; {
	case old == nil && !double:
		holder.add(section)
	case old == nil:
		holder.add(&node{spot: section.spot, key: section.key, shape: isArray, headed: true, kids: []*node{section}})
	case double && old.is(isArray) && old.headed:
		old.kids = append(old.kids, section)
	case !double && old.is(isTable) && !old.headed && !old.inline:
		old.headed, old.spot, section = true, section.spot, old
	default:
		return repeated(old, pos)
	}
	o.section, o.depth = section, len(path)
	return nil
}

// pair takes key = value into a table.
func (o *outline) pair(into *node, statement *unstable.Node, depth int) *mistake {
	path, pos, m := o.path(statement, depth)
	if m != nil {
		return m
	}
	value, m := o.value(statement.Value(), path[len(path)-1], pos, depth+len(path))
	if m != nil {
		return m
	}
	holder, m := o.descend(into, path, pos)
	if m != nil {
		return m
	}
	if old := holder.get(value.key); old != nil {
		return repeated(old, pos)
	}
	holder.add(value)
	return nil
}

// descend returns the table that holds the last key of path, making any that
// are missing.
func (o *outline) descend(n *node, path []string, pos int) (*node, *mistake) {
	for _, key := range path[:len(path)-1] {
		kid := n.get(key)
		switch {
		case kid == nil:
			kid = &node{spot: o.spot(pos), key: key, shape: isTable}
			n.add(kid)
		case kid.inline:
			return nil, repeated(kid, pos)
		case kid.is(isArray):
			kid = kid.kids[len(kid.kids)-1]
		}
		n = kid
	}
	return n, nil
}

func repeated(old *node, pos int) *mistake {
	return mistakeAt(pos, "%q is already given on line %d; join the two, or delete or rename one", old.key, old.line)
}

// value returns the node for v. The parser gives an array no position, so it
// takes pos, which is that of what holds it.
func (o *outline) value(v *unstable.Node, key string, pos, depth int) (*node, *mistake) {
	if v.Raw.Length > 0 {
		pos = o.offset(v.Raw)
	}
	if depth > maxDepth {
		return nil, mistakeAt(pos, tooDeep, maxDepth)
	}
	n := &node{spot: o.spot(pos), key: key, inline: true}
	switch raw := o.parser.Raw(v.Raw); v.Kind {
	case unstable.Array:
		n.shape = isArray
		for items := v.Children(); items.Next(); {
			item, m := o.value(items.Node(), key, pos, depth+1)
			if m != nil {
				return nil, m
			}
			n.kids = append(n.kids, item)
		}
	case unstable.InlineTable:
		n.shape = isTable
		for pairs := v.Children(); pairs.Next(); {
			if m := o.pair(n, pairs.Node(), depth); m != nil {
				return nil, m
			}
		}
	case unstable.String:
		n.late = bytes.HasPrefix(raw, []byte("\"\"\"\n")) || bytes.HasPrefix(raw, []byte("'''\n"))
		n.fill(string(v.Data), nil)
	case unstable.Bool:
		n.fill(v.Data[0] == 't', nil)
	case unstable.Integer:
		whole, _ := strconv.ParseInt(string(v.Data), 0, 64) // the decoder reports one out of range
		n.fill(whole, nil)
	case unstable.Float:
		if last := v.Data[len(v.Data)-1]; last == 'n' || last == 'f' {
			return nil, mistakeAt(pos, "%s is not a number that a game can keep; give an ordinary one", v.Data)
		}
		number, _ := strconv.ParseFloat(string(v.Data), 64)
		n.fill(number, nil)
	default:
		return nil, mistakeAt(pos, "a pack cannot hold a date or a time; as text it needs quotes: write %q", v.Data)
	}
	return n, nil
}
