package pack

import (
	"fmt"
	"strings"
)

// maxDepth is how deeply TOML may nest.
const maxDepth = 32

// A scanner finds what the TOML decoder does not tell: the order of keys and
// the line of every value. It also stands between the file and the decoder,
// which stops at the first fault and overflows the stack on deep nesting. The
// decoder gets a copy with the same line numbers, in which odd spaces and keys
// are mended, and comments and faulty statements are left out.
type scanner struct {
	file *file
	text string
	pos  int

	mended []byte // stands for text[:copied]
	copied int

	line    int // of text[counted]
	counted int
}

// A slip is a fault of syntax.
type slip struct {
	pos int
	msg string
}

func (s *scanner) slip(format string, args ...any) *slip {
	return &slip{s.pos, fmt.Sprintf(format, args...)}
}

// scan returns the outline of f, which lacks only its scalars, and the text to
// decode those from.
func scan(f *file, r *report) (root *node, mended string) {
	s := &scanner{file: f, text: f.text, line: 1, mended: make([]byte, 0, len(f.text))}
	root = &node{spot: s.spot(0), shape: isTable}
	section, depth := root, 0
	for s.skipBlank(); s.pos < len(s.text); s.skipBlank() {
		s.mend(s.pos, s.pos, "")
		start, kept, isHeader := s.pos, len(s.mended), s.peek() == '['
		var err *slip
		if isHeader {
			section, depth, err = s.header(root)
		} else {
			err = s.pair(section, depth, s.endLine)
		}
		if err != nil {
			s.mended, s.copied = s.mended[:kept], start
			s.abandon(start, isHeader, err, r)
		}
	}
	s.mend(s.pos, s.pos, "")
	return root, string(s.mended)
}

// header reads [a.b] or [[a.b]], and returns the table that it opens.
func (s *scanner) header(root *node) (section *node, depth int, err *slip) {
	start, closer := s.pos, "]"
	if s.eat("["); s.eat("[") {
		closer = "]]"
	}
	path, err := s.path(0)
	if err != nil {
		return nil, 0, err
	}
	if !s.eat(closer) {
		return nil, 0, s.afterKey(closer)
	}
	if err := s.endLine(); err != nil {
		return nil, 0, err
	}
	holder, err := s.descend(root, path, start)
	if err != nil {
		return nil, 0, err
	}
	section = &node{spot: s.spot(start), key: path[len(path)-1], shape: isTable, headed: true}
	switch old := holder.get(section.key); {
	case old == nil && closer == "]":
		holder.add(section)
	case old == nil:
		holder.add(&node{spot: section.spot, key: section.key, shape: isArray, headed: true, kids: []*node{section}})
	case closer == "]]" && old.is(isArray) && old.headed:
		old.kids = append(old.kids, section)
	case closer == "]" && old.is(isTable) && !old.headed && !old.inline:
		old.headed, old.spot, section = true, section.spot, old
	default:
		return nil, 0, repeated(old, start)
	}
	return section, len(path), nil
}

// pair reads key = value into a table, if end accepts what follows.
func (s *scanner) pair(into *node, depth int, end func() *slip) *slip {
	start := s.pos
	path, err := s.path(depth)
	if err != nil {
		return err
	}
	if !s.eat("=") {
		return s.afterKey("=")
	}
	s.skipSpace()
	value, err := s.value(depth+len(path), into.inline)
	if err != nil {
		return err
	}
	if err := end(); err != nil {
		return err
	}
	holder, err := s.descend(into, path, start)
	if err != nil {
		return err
	}
	value.key = path[len(path)-1]
	if old := holder.get(value.key); old != nil {
		return repeated(old, start)
	}
	holder.add(value)
	return nil
}

// descend returns the table that holds the last key of path, making any that
// are missing.
func (s *scanner) descend(n *node, path []string, start int) (*node, *slip) {
	for _, key := range path[:len(path)-1] {
		kid := n.get(key)
		switch {
		case kid == nil:
			kid = &node{spot: s.spot(start), key: key, shape: isTable}
			n.add(kid)
		case kid.inline:
			return nil, repeated(kid, start)
		case kid.is(isArray):
			kid = kid.kids[len(kid.kids)-1]
		}
		n = kid
	}
	return n, nil
}

func repeated(old *node, pos int) *slip {
	return &slip{pos, fmt.Sprintf("%q is already given on line %d; join the two, or delete or rename one", old.key, old.line)}
}

// value reads any value. A nested one stands within brackets or braces.
func (s *scanner) value(depth int, nested bool) (n *node, err *slip) {
	if depth > maxDepth {
		return nil, s.tooDeep()
	}
	n = &node{spot: s.spot(s.pos), inline: true}
	switch {
	case s.eat("["):
		n.shape = isArray
		err = s.items("]", func() *slip {
			item, err := s.value(depth+1, true)
			n.kids = append(n.kids, item)
			return err
		})
	case s.eat("{"):
		n.shape = isTable
		err = s.items("}", func() *slip { return s.pair(n, depth, func() *slip { return nil }) })
	case s.peek() == '"' || s.peek() == '\'':
		n.late = s.at("\"\"\"\n") || s.at("'''\n")
		err = s.quoted()
	default:
		err = s.bare(nested)
	}
	return n, err
}

// items reads what commas separate, up to closer.
func (s *scanner) items(closer string, item func() *slip) *slip {
	for s.skipBlank(); !s.eat(closer); s.skipBlank() {
		if err := item(); err != nil {
			return err
		}
		end := s.pos
		if s.skipBlank(); !s.eat(",") && !s.at(closer) {
			if s.pos < len(s.text) && !s.resumes(s.pos, anyStatement) {
				s.pos = end
			}
			return s.slip("a comma or a closing %s is missing after this value", closer)
		}
	}
	return nil
}

func (s *scanner) tooDeep() *slip {
	return s.slip("this is nested more than %d deep, which is the limit; flatten it", maxDepth)
}

// How the lines look at which scanning can start afresh.
var (
	anyHeader    = lazily(`^\s*\[[^,=]*\]\s*(#.*)?$`)
	anyStatement = lazily(`^\s*(\[[^,=]*\]\s*(#.*)?|([^\s"'=#{\[][^"=#]*|"[^"]*"[^"=,]*)=(.*[^,\s])?\s*)$`)
)

// resumes reports whether the line that holds pos looks like a fresh start.
func (s *scanner) resumes(pos int, fresh pattern) bool {
	start, end := s.lineAround(pos)
	return fresh().MatchString(s.text[start:end])
}

// abandon reports a slip in the statement at start, and leaves that statement
// out; if it is a header, its whole section.
func (s *scanner) abandon(start int, isHeader bool, err *slip, r *report) {
	fresh := anyStatement
	if isHeader {
		fresh = anyHeader
	}
	first, end := s.lineAround(err.pos)
	switch {
	case first > start && (err.pos == len(s.text) || s.resumes(err.pos, fresh) && !s.indented(first, start)):
		err, end = &slip{start, "a bracket or brace opened here is never closed; add its ] or }"}, first-1
	case strings.ContainsAny(s.text[first:end], curlyDoubles) && strings.Count(s.text[first:end], `"`)%2 == 1:
		err.msg = curlyQuotes
	}
	for end < len(s.text) && (!s.resumes(end+1, fresh) || s.indented(end+1, start)) {
		_, end = s.lineAround(end + 1)
	}
	r.add(s.spot(err.pos), "%s", err.msg)
	s.file.lose(s.text[start:end])
	s.mend(start, end, strings.Repeat("\n", strings.Count(s.text[start:end], "\n")))
	s.pos = end
}

// indented reports whether the line at first, unless it is a header, is set
// further in than the statement at start.
func (s *scanner) indented(first, start int) bool {
	margin, _ := s.lineAround(start)
	text := strings.TrimLeft(s.text[first:], " \t")
	return len(s.text)-len(text)-first > start-margin && !strings.HasPrefix(text, "[")
}
