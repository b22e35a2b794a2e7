package vm

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a symbol, a number or a string, as it was written.
type token struct {
	text   string
	line   int
	end    int  // the column of its last byte, as the parser counts
	offset int  // of its first byte, in the plain source
	indent int  // of its line
	first  bool // on its line
}

// tokensOf returns the tokens of source, up to any that scan refuses.
func tokensOf(source string) (tokens []token) {
	_, _ = scan(source, func(t token) { tokens = append(tokens, t) })
	return tokens
}

// scan calls found with each token, and refuses those that Lua does not have. It
// returns the source as the parser needs it: line for line the same, but with no
// comments, and with plain spaces between the tokens.
func scan(source string, found func(token)) (plain string, err *Error) {
	var out strings.Builder
	out.Grow(len(source))
	at := token{line: 1, first: true}
	lineStart := 0 // in out
	write := func(text string) {
		if i := strings.LastIndexByte(text, '\n'); i >= 0 {
			lineStart = out.Len() + i + 1
		}
		out.WriteString(text)
	}
	for rest := source; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		var complaint string
		switch {
		case r == '\n':
			write("\n")
			at = token{line: at.line + 1, first: true}
		case r == ' ':
			size = len(rest) - len(strings.TrimLeft(rest, " "))
			if out.WriteByte(' '); at.first {
				at.indent += size
			}
		case unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B':
			write(" ")
			if at.first {
				at.indent++
			}
		case strings.HasPrefix(rest, "--"):
			if size = commentSize(rest); size < 0 {
				return "", errorAt(at.line, "this comment is never closed; end it with %s", longCloser(rest[2:]))
			}
			lines := strings.Count(rest[:size], "\n")
			write(" " + strings.Repeat("\n", lines))
			at.line += lines
		default:
			if size, complaint = tokenSize(rest); complaint != "" {
				return "", errorAt(at.line, "%s", complaint)
			}
			at.text, at.offset = rest[:size], out.Len()
			write(at.text)
			at.end = out.Len() - lineStart
			found(at)
			at.line += strings.Count(at.text, "\n")
			at.first = false
		}
		rest = rest[size:]
	}
	return out.String(), nil
}

// longCloser returns the bracket that closes the long one at the start of s,
// or "" if there is none there.
func longCloser(s string) string {
	inner, ok := strings.CutPrefix(s, "[")
	after := strings.TrimLeft(inner, "=")
	if !ok || !strings.HasPrefix(after, "[") {
		return ""
	}
	return "]" + inner[:len(inner)-len(after)] + "]"
}

// commentSize returns the size of the comment that s starts with, or -1 if it
// has no end.
func commentSize(s string) int {
	closer := longCloser(s[2:])
	if closer == "" {
		line, _, _ := strings.Cut(s, "\n")
		return len(line)
	}
	if i := strings.Index(s, closer); i >= 0 {
		return i + len(closer)
	}
	return -1
}

// tokenSize returns the size of the token that s starts with, or what is wrong
// with it.
func tokenSize(s string) (size int, complaint string) {
	switch c := s[0]; {
	case c == '"' || c == '\'':
		return stringSize(s)
	case isDigit(c) || c == '.' && len(s) > 1 && isDigit(s[1]):
		return numberSize(s)
	case strings.IndexByte("(){},]", c) >= 0:
		return 1, ""
	case isWordByte(c):
		for size < len(s) && isWordByte(s[size]) {
			size++
		}
		if s[:size] == "goto" {
			return 0, noGoto
		}
		return size, ""
	}
	if closer := longCloser(s); closer != "" {
		if i := strings.Index(s, closer); i >= 0 {
			return i + len(closer), ""
		}
		return 0, "this string is never closed; end it with " + closer
	}
	return symbolSize(s)
}

const noGoto = `"goto" and its labels are left out of Peril's Lua; use "if", "break" or a function`

func stringSize(s string) (int, string) {
	for i := 1; i < len(s) && s[i] != '\n'; i++ {
		switch s[i] {
		case s[0]:
			return i + 1, ""
		case '\\':
			if code := s[i+1 : min(i+4, len(s))]; len(code) == 3 && strings.Trim(code, "0123456789") == "" && code > "255" {
				return 0, `the escape \` + code + ` is too large; a byte is at most \255`
			}
			i++
		}
	}
	if line, _, _ := strings.Cut(s, "\n"); strings.ContainsAny(line, "”“") {
		return 0, "this string is never closed; a curly quote cannot end it, so use a straight " + s[:1]
	}
	return 0, "this string is never closed; end it with " + s[:1] + ", or put text of several lines between [[ and ]]"
}

func numberSize(s string) (int, string) {
	size := len(s) - len(strings.TrimLeft(s, "0123456789."))
	if rest := s[size:]; len(rest) > 1 && rest[0]|0x20 == 'e' && (rest[1] == '+' || rest[1] == '-') {
		size += 2
	}
	for size < len(s) && isWordByte(s[size]) {
		size++
	}
	text := s[:size]
	switch _, ok := parseNumber(text); {
	case ok:
		return size, ""
	case strings.Contains(text, ".."):
		return 0, text + ` is not a number; put a space between a number and ".."`
	}
	return 0, text + ` is not a number; if it is text, write "` + text + `"`
}

func symbolSize(s string) (int, string) {
	for size := min(3, len(s)); size > 0; size-- {
		switch symbol := s[:size]; symbol {
		case "!=", "<>":
			return 0, `Lua writes "not equal" as ~=, not ` + symbol
		case "+=", "-=", "*=", "/=", "..=":
			return 0, "Lua has no " + symbol + "; write x = x " + symbol[:size-1] + " y"
		case "++":
			return 0, "Lua has no ++; write x = x + 1"
		case "!", "~":
			return 0, `Lua writes "not" in place of ` + symbol
		case "&&", "&":
			return 0, `Lua writes "and" in place of ` + symbol
		case "||", "|":
			return 0, `Lua writes "or" in place of ` + symbol
		case "//", "/*":
			return 0, "Lua 5.1 has no " + symbol + "; a comment starts with --, and math.floor(a / b) divides and rounds down"
		case "::":
			return 0, noGoto
		case "...", "..", "==", "~=", "<=", ">=":
			return size, ""
		}
	}
	switch r, _ := utf8.DecodeRuneInString(s); {
	case strings.ContainsRune("+-*/%^#<>=(){}[];:,.", r):
		return 1, ""
	case strings.ContainsRune("“”„‘’«»`", r):
		return 0, "a string needs straight quotes (\" or '), not the curly or slanted " + string(r)
	case unicode.Is(unicode.Dash, r):
		return 0, "a minus sign or a comment needs plain hyphens (-), not the dash " + string(r)
	case unicode.IsLetter(r):
		return 0, "a name in Lua can use only A to Z, digits and _, not " + quote(string(r))
	default:
		return 0, "unexpected character " + quote(string(r))
	}
}

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }
