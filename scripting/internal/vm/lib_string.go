package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func stringLibrary() []entry {
	return []entry{
		{"byte", stringByte},
		{"char", stringChar},
		{"find", stringFind},
		{"format", stringFormat},
		{"gmatch", stringGmatch},
		{"gsub", stringGsub},
		{"len", stringLen},
		{"lower", recase('A', 'a')},
		{"match", stringMatch},
		{"rep", stringRep},
		{"reverse", stringReverse},
		{"sub", stringSub},
		{"upper", recase('a', 'A')},
	}
}

// position resolves an index into s, which counts from the end if negative.
func position(s string, i int) int {
	if i < 0 {
		return max(len(s)+i+1, 0)
	}
	return i
}

// substring returns s from position i to position j.
func substring(s string, i, j int) string {
	i, j = max(position(s, i), 1), min(position(s, j), len(s))
	if i > j {
		return ""
	}
	return s[i-1 : j]
}

func stringByte(L *lua.LState) int {
	s, i := checkString(L, 1), optInt(L, 2, 1)
	part := substring(s, i, optInt(L, 3, i))
	chargeValues(L, len(part))
	for _, c := range []byte(part) {
		pushNumber(L, int(c))
	}
	return len(part)
}

func stringChar(L *lua.LState) int {
	buf := make([]byte, L.GetTop())
	for i := range buf {
		buf[i] = checkByte(L, i+1)
	}
	return pushString(L, string(buf))
}

func checkByte(L *lua.LState, n int) byte {
	c := CheckInt(L, n)
	if c < 0 || c > 255 {
		L.ArgError(n, "a byte is from 0 to 255")
	}
	return byte(c)
}

func stringLen(L *lua.LState) int { return pushNumber(L, len(checkString(L, 1))) }

// recase returns a function that moves letters from one alphabet to the other.
// As in Lua 5.1, only A to Z are letters.
func recase(from, to byte) lua.LGFunction {
	return func(L *lua.LState) int {
		buf := []byte(checkString(L, 1))
		for i, c := range buf {
			if c-from < 26 {
				buf[i] = c - from + to
			}
		}
		return pushString(L, string(buf))
	}
}

func stringRep(L *lua.LState) int {
	s, count := checkString(L, 1), min(max(CheckInt(L, 2), 0), maxString+1)
	if s != "" && count > maxString/len(s) {
		checkSize(L, maxString+1)
	}
	return pushString(L, strings.Repeat(s, count))
}

func stringReverse(L *lua.LState) int {
	buf := []byte(checkString(L, 1))
	slices.Reverse(buf)
	return pushString(L, string(buf))
}

func stringSub(L *lua.LState) int {
	L.Push(lua.LString(substring(checkString(L, 1), CheckInt(L, 2), optInt(L, 3, -1))))
	return 1
}

// searchStart returns the offset in s at which argument 3 says to start.
func searchStart(L *lua.LState, s string) int {
	return min(max(position(s, optInt(L, 3, 1))-1, 0), len(s))
}

func stringFind(L *lua.LState) int {
	s, pattern := checkString(L, 1), checkString(L, 2)
	from := searchStart(L, s)
	if L.ToBool(4) || !strings.ContainsAny(pattern, "^$*+?.([%-") {
		before, _, found := strings.Cut(s[from:], pattern)
		of(L).Charge((len(before) + len(pattern)) / bytesPerStep)
		if found {
			return pushNumber(L, from+len(before)+1) + pushNumber(L, from+len(before)+len(pattern))
		}
	} else if m := newMatcher(L, s, pattern); m.search(from) {
		return pushNumber(L, m.start+1) + pushNumber(L, m.end) + m.pushCaptures(len(m.captures))
	}
	L.Push(lua.LNil)
	return 1
}

func stringMatch(L *lua.LState) int {
	s := checkString(L, 1)
	if m := newMatcher(L, s, checkString(L, 2)); m.search(searchStart(L, s)) {
		return m.pushResults()
	}
	L.Push(lua.LNil)
	return 1
}

func stringGmatch(L *lua.LState) int {
	s, pattern := checkString(L, 1), checkString(L, 2)
	from := 0
	L.Push(goFunction(func(L *lua.LState) int {
		m := matcher{L: L, vm: of(L), text: s, pattern: pattern} // here ^ is no anchor
		if !m.search(from) {
			return 0
		}
		from = max(m.end, m.start+1)
		return m.pushResults()
	}))
	return 1
}

func stringGsub(L *lua.LState) int {
	s := checkString(L, 1)
	m := newMatcher(L, s, checkString(L, 2))
	if ViewOf(L.Get(3)) == nil {
		L.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	}
	most := optInt(L, 4, len(s)+1)
	var buf []byte
	count, copied := 0, 0
	for from := 0; count < most && m.search(from); from = max(m.end, m.start+1) {
		buf = m.appendReplacement(append(buf, s[copied:m.start]...), L.Get(3))
		copied = m.end
		if count++; m.anchored {
			break
		}
	}
	return pushString(L, string(append(buf, s[copied:]...))) + pushNumber(L, count)
}

// appendReplacement appends what gsub puts in place of the current match.
func (m *matcher) appendReplacement(buf []byte, with lua.LValue) []byte {
	L := m.L
	var value lua.LValue
	switch with.Type() {
	case lua.LTString, lua.LTNumber:
		return m.expand(buf, ToString(L, with))
	case lua.LTFunction:
		L.Push(with)
		L.Call(m.pushResults(), 1)
		value = L.Get(-1)
		L.Pop(1)
	default:
		value = L.GetTable(with, m.capture(0))
	}
	if lua.LVIsFalse(value) {
		value = m.whole()
	} else if !lua.LVCanConvToString(value) {
		fail(L, "a replacement must be a string or a number, not %s", withArticle(typeName(value)))
	}
	return appendText(L, buf, value)
}

// expand appends template with %0 to %9 filled in.
func (m *matcher) expand(buf []byte, template string) []byte {
	m.vm.Charge(len(template) / 4)
	for i := 0; i < len(template); i++ {
		c := template[i]
		if c != '%' {
			buf = append(buf, c)
			continue
		}
		switch i++; {
		case i == len(template):
			fail(m.L, "the replacement ends with %%; for a percent sign, write %%%%")
		case template[i] == '0':
			buf = appendText(m.L, buf, m.whole())
		case isDigit(template[i]):
			buf = appendText(m.L, buf, m.capture(int(template[i]-'1')))
		default:
			buf = append(buf, template[i])
		}
	}
	checkSize(m.L, len(buf))
	return buf
}
