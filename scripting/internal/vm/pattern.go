package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxCaptures     = 32
	maxPatternDepth = 1000 // choices that the matcher can be in the middle of
	noMatch         = -1
)

// A matcher matches a Lua pattern by backtracking, and pays for every step.
type matcher struct {
	L             *lua.LState
	vm            *VM
	text, pattern string
	anchored      bool
	depth         int

	start, end int // of the last match
	captures   []span
}

// A span is a capture's place in the text.
type span struct{ start, end int }

// The ends of spans that have none.
const (
	stillOpen    = -1
	positionOnly = -2
)

func newMatcher(L *lua.LState, text, pattern string) *matcher {
	pattern, anchored := strings.CutPrefix(pattern, "^")
	return &matcher{L: L, vm: of(L), text: text, pattern: pattern, anchored: anchored}
}

func (m *matcher) malformed(why string) { fail(m.L, "malformed pattern %s: %s", quote(m.pattern), why) }

// search finds the first match that starts at or after offset from.
func (m *matcher) search(from int) bool {
	for m.start = from; m.start <= len(m.text); m.start++ {
		m.captures = m.captures[:0]
		if m.end = m.match(m.start, 0); m.end != noMatch {
			return true
		}
		if m.anchored {
			break
		}
	}
	return false
}

// match matches the pattern from offset p against the text from offset s, and
// returns where the match ends, or noMatch.
func (m *matcher) match(s, p int) int {
	if m.depth++; m.depth > maxPatternDepth {
		m.malformed("it is too complex")
	}
	end := m.sequence(s, p)
	m.depth--
	return end
}

func (m *matcher) sequence(s, p int) int {
	for s != noMatch && p < len(m.pattern) {
		m.vm.Charge(1)
		switch rest := m.pattern[p:]; {
		case strings.HasPrefix(rest, "()"):
			return m.openCapture(span{s, positionOnly}, p+2)
		case rest[0] == '(':
			return m.openCapture(span{s, stillOpen}, p+1)
		case rest[0] == ')':
			return m.closeCapture(s, p+1)
		case rest == "$":
			if s < len(m.text) {
				return noMatch
			}
			return s
		case strings.HasPrefix(rest, "%b"):
			s, p = m.balanced(s, rest[2:]), p+4
		case strings.HasPrefix(rest, "%f"):
			if !strings.HasPrefix(rest, "%f[") {
				m.malformed("%f must be followed by [")
			}
			set := m.classAt(p + 2)
			if inClass(m.byteAt(s-1), set) || !inClass(m.byteAt(s), set) {
				return noMatch
			}
			p += 2 + len(set)
		case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
			s, p = m.again(s, int(rest[1])-'1'), p+2
		default:
			class := m.classAt(p)
			if p += len(class); p < len(m.pattern) && strings.IndexByte("?*+-", m.pattern[p]) >= 0 {
				return m.repeated(s, class, m.pattern[p], p+1)
			}
			if !m.accepts(s, class) {
				return noMatch
			}
			s++
		}
	}
	return s
}

// repeated matches class as often as the quantifier allows, then the pattern from p.
func (m *matcher) repeated(s int, class string, quantifier byte, p int) int {
	if quantifier == '-' {
		for ; ; s++ {
			if end := m.match(s, p); end != noMatch || !m.accepts(s, class) {
				return end
			}
		}
	}
	far := s
	for (quantifier != '?' || far == s) && m.accepts(far, class) {
		far++
	}
	if quantifier == '+' {
		s++
	}
	for ; far >= s; far-- {
		if end := m.match(far, p); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) accepts(s int, class string) bool {
	m.vm.Charge(1 + len(class)/8)
	return s < len(m.text) && inClass(m.text[s], class)
}

// byteAt returns the byte at offset s. Beyond either end it is zero.
func (m *matcher) byteAt(s int) byte {
	if s < 0 || s >= len(m.text) {
		return 0
	}
	return m.text[s]
}

// classAt returns the character, escape or set at offset p of the pattern.
func (m *matcher) classAt(p int) string {
	rest := m.pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.malformed("it ends with %; for a percent sign, write %%")
		}
		return rest[:2]
	case '[':
		first := 1 // the first member may be ]
		if strings.HasPrefix(rest, "[^") {
			first++
		}
		for i := first; i < len(rest); i++ {
			if rest[i] == '%' {
				i++
			} else if rest[i] == ']' && i > first {
				m.vm.Charge(i / 8)
				return rest[:i+1]
			}
		}
		m.malformed("a [ has no ]; for a bracket, write %[")
	}
	return rest[:1]
}

func (m *matcher) openCapture(c span, p int) int {
	if len(m.captures) == maxCaptures {
		m.malformed("it has too many captures")
	}
	m.captures = append(m.captures, c)
	end := m.match(c.start, p)
	if end == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return end
}

func (m *matcher) closeCapture(s, p int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].end != stillOpen {
		i--
	}
	if i < 0 {
		m.malformed("a ) has no (; for a parenthesis, write %)")
	}
	m.captures[i].end = s
	end := m.match(s, p)
	if end == noMatch {
		m.captures[i].end = stillOpen
	}
	return end
}

// balanced matches %b with the two characters that pair starts with.
func (m *matcher) balanced(s int, pair string) int {
	if len(pair) < 2 {
		m.malformed("%b must be followed by two characters")
	}
	if s == len(m.text) || m.text[s] != pair[0] {
		return noMatch
	}
	for depth := 1; s+1 < len(m.text); {
		m.vm.Charge(1)
		switch s++; m.text[s] {
		case pair[1]:
			if depth--; depth == 0 {
				return s + 1
			}
		case pair[0]:
			depth++
		}
	}
	return noMatch
}

// again matches the text of capture i.
func (m *matcher) again(s, i int) int {
	if i < 0 || i >= len(m.captures) || m.captures[i].end == stillOpen {
		m.malformed("it refers to a capture that it has not made")
	}
	c := m.captures[i]
	m.vm.Charge(max(c.end-c.start, 0) / bytesPerStep)
	if c.end == positionOnly || !strings.HasPrefix(m.text[s:], m.text[c.start:c.end]) {
		return noMatch
	}
	return s + c.end - c.start
}

func (m *matcher) whole() lua.LValue { return lua.LString(m.text[m.start:m.end]) }

// capture returns capture i. The whole match stands in for a missing first.
func (m *matcher) capture(i int) lua.LValue {
	if i >= len(m.captures) {
		if i > 0 {
			fail(m.L, "the pattern %s has no capture %%%d", quote(m.pattern), i+1)
		}
		return m.whole()
	}
	c := m.captures[i]
	switch c.end {
	case stillOpen:
		m.malformed("a ( has no ); for a parenthesis, write %(")
	case positionOnly:
		return lua.LNumber(c.start + 1)
	}
	return lua.LString(m.text[c.start:c.end])
}

func (m *matcher) pushCaptures(count int) int {
	for i := range count {
		m.L.Push(m.capture(i))
	}
	return count
}

// pushResults pushes the captures or, if there are none, the whole match.
func (m *matcher) pushResults() int { return m.pushCaptures(max(len(m.captures), 1)) }
