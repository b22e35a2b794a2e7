package vm

import "strings"

// inClass reports whether c belongs to class, which is one character, an
// escape such as %a, or a set in brackets.
func inClass(c byte, class string) bool {
	switch class[0] {
	case '.':
		return true
	case '%':
		return inEscape(c, class[1])
	case '[':
		members, negated := strings.CutPrefix(class[1:len(class)-1], "^")
		return inSet(c, members) != negated
	}
	return c == class[0]
}

func inSet(c byte, members string) bool {
	for members != "" {
		size, found := 1, members[0] == c
		switch {
		case members[0] == '%' && len(members) > 1:
			size, found = 2, inEscape(c, members[1])
		case len(members) > 2 && members[1] == '-':
			size, found = 3, members[0] <= c && c <= members[2]
		}
		if found {
			return true
		}
		members = members[size:]
	}
	return false
}

// inEscape reports whether c matches % followed by letter.
func inEscape(c, letter byte) bool {
	if !isLetter(letter) {
		return c == letter
	}
	var in bool
	switch letter | 0x20 {
	case 'a':
		in = isLetter(c)
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = isDigit(c)
	case 'l':
		in = 'a' <= c && c <= 'z'
	case 'p':
		in = ' ' < c && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		in = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		in = 'A' <= c && c <= 'Z'
	case 'w':
		in = isLetter(c) || isDigit(c)
	case 'x':
		in = isDigit(c) || isLetter(c) && c|0x20 <= 'f'
	case 'z':
		in = c == 0
	default:
		return c == letter
	}
	return in == (letter >= 'a') // a capital is the complement
}
