package pack

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// This file deals with TOML that the parser refuses: it mends what has only one
// meaning, and for the rest says how to write it.

const (
	curlyDoubles = "“”„«»"
	curlies      = curlyDoubles + "‘’‚"
	curlyQuotes  = `curly quotes cannot start or end text; retype them as straight ones ("), and turn off smart quotes in your editor`
	tooDeep      = "this is nested more than %d deep, which is the limit; flatten it"

	// A string of any of the four sorts, closed or not, or a comment.
	stringOrComment = `"""(?s:\\.|.)*?(?:"{3,5}|\z)|'''(?s:.)*?(?:'{3,5}|\z)|"(?:\\.|[^"\n])*"?|'[^'\n]*'?|#.*`
)

// A pattern is compiled when it is first needed, which is at a mistake.
type pattern func() *regexp.Regexp

func lazily(expr string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	opaque   = lazily(stringOrComment)
	mendable = lazily(stringOrComment + `|[\p{Zs}\x{200b}]+|[\pL\pN\pM\p{Pd}_+]+`)
	aDie     = lazily(`^\d*[dD]\d`)
	aLiteral = lazily(`^(true|false|[+-]?\d+(\.\d+)?)\s*,`)

	// How the lines look at which parsing can start afresh.
	anyHeader    = lazily(`^\s*\[[^,=]*\]\s*(#.*)?$`)
	anyStatement = lazily(`^\s*(\[[^,=]*\]\s*(#.*)?|([^\s"'=#{\[][^"=#]*|"[^"]*"[^"=,]*)=(.*[^,\s])?\s*)$`)
)

func isSpace(r rune) bool { return unicode.Is(unicode.Zs, r) || r == '\t' || r == '\u200b' }

// mend makes TOML of what people type beyond it: spaces of any sort, and bare
// keys with the letters or dashes of any script or the plus of an open range.
func mend(text string) string {
	var mended strings.Builder
	copied, lineStart := 0, 0
	for _, match := range mendable().FindAllStringIndex(text, -1) {
		word := text[match[0]:match[1]]
		if i := strings.LastIndexByte(text[copied:match[0]], '\n'); i >= 0 {
			lineStart = len(text) - len(strings.TrimLeftFunc(text[copied+i+1:], isSpace))
		}
		switch first, _ := utf8.DecodeRuneInString(word); {
		case isSpace(first):
			word = " "
		case !strings.ContainsRune(`"'#`, first) && needsQuotes(text[:match[0]], word, text[match[1]:], strings.HasPrefix(text[lineStart:], "[")):
			word = `"` + word + `"`
		}
		mended.WriteString(text[copied:match[0]] + word)
		copied = match[1]
	}
	return mended.String() + text[copied:]
}

// needsQuotes reports whether word is part of a key that TOML wants in quotes.
func needsQuotes(before, word, after string, inHeader bool) bool {
	foreign := utf8.RuneCountInString(word) < len(word)
	switch after = strings.TrimLeftFunc(after, isSpace); {
	case strings.HasSuffix(strings.TrimRightFunc(before, isSpace), "="):
		return false
	case strings.HasPrefix(after, "="):
		return foreign || strings.Contains(word, "+")
	}
	return (foreign || strings.HasSuffix(word, "+")) && (strings.HasPrefix(after, ".") || inHeader && strings.HasPrefix(after, "]"))
}

// explain says how to mend a statement that the parser refused at pos. The
// statement is given up to the end of that line.
func explain(statement string, pos int, parserSays string) *mistake {
	first, _ := lineAround(statement, pos)
	next, _ := utf8.DecodeRuneInString(statement[pos:])
	if line := statement[first:]; strings.ContainsRune(curlies, next) || strings.ContainsAny(line, curlyDoubles) && strings.Count(line, `"`)%2 == 1 {
		return mistakeAt(pos, curlyQuotes)
	}
	masked := []byte(statement) // with each string a row of quotes, and each comment blank
	for _, match := range opaque().FindAllStringIndex(statement, -1) {
		token, mask := statement[match[0]:match[1]], `"`
		if token[0] == '#' {
			mask = " "
		} else if m := explainString(token, match[0], pos); m != nil {
			return m
		}
		copy(masked[match[0]:], strings.Repeat(mask, len(token)))
	}

	var closers []byte // of the brackets that are open at pos
	part, isValue := 0, false
	for i, c := range masked[:pos] {
		switch c {
		case '[', '{':
			closers = append(closers, map[byte]byte{'[': ']', '{': '}'}[c])
		case ']', '}':
			closers, isValue = closers[:max(len(closers)-1, 0)], true
			continue
		case ',', '=':
		default:
			continue
		}
		part, isValue = i+1, c == '=' || len(closers) > 0 && closers[len(closers)-1] == ']'
	}
	switch {
	case len(closers) > maxDepth:
		return mistakeAt(pos, tooDeep, maxDepth)
	case statement[0] == '[':
		return explainKey(statement, pos, strings.Repeat("]", max(len(closers), 1)))
	case !isValue:
		return explainKey(statement, pos, "=")
	}
	stops := "\n"
	if len(closers) > 0 {
		stops = "\n,]}"
	}
	part = len(masked) - len(strings.TrimLeft(string(masked[part:]), " \t\n"))
	value := strings.TrimSpace(statement[part : part+len(until(string(masked[part:]), stops))])
	switch written := strings.TrimRight(string(masked[:pos]), " \t\n"); {
	case part >= first && !strings.ContainsAny(written[min(part, len(written)):], `"]}`) && !aLiteral().MatchString(value):
		return explainBare(statement[part:part+len(strings.TrimRight(until(string(masked[part:]), stops), " \t"))], pos)
	case len(closers) > 0:
		return mistakeAt(len(written), "a comma or a closing %c is missing after this value", closers[len(closers)-1])
	case next == ',':
		return mistakeAt(pos, "a comma cannot stand here; remove it, or put [ and ] around a list")
	case pos < len(statement) && masked[pos] != '"':
		return mistakeAt(pos, `the line should end before %s; start a new one, or write \" for a quote within text`, excerpt(statement[pos:], 60))
	}
	return mistakeAt(pos, "this is not valid TOML: %s", parserSays)
}

// explainString explains a mistake at pos in the string token at start, or
// returns nil if the mistake is not in it.
func explainString(token string, start, pos int) *mistake {
	quote := token[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(token, triple) {
		quote = triple
	}
	switch at := pos - start; {
	case at <= 0 || at > len(token):
		return nil
	case token[0] == '"' && strings.HasPrefix(token[at:], `\`):
		return mistakeAt(pos, `a backslash in text starts an escape, such as \n; write \\ for the backslash itself`)
	case strings.HasSuffix(token[len(quote):], quote):
		return nil
	case len(quote) == 1 && strings.ContainsAny(token, curlyDoubles+"’"):
		return mistakeAt(start, curlyQuotes)
	}
	return mistakeAt(start, `this text is never closed; end it with %s (text of several lines goes between """ and """)`, quote)
}

// explainKey explains why closer does not follow a key.
func explainKey(statement string, pos int, closer string) *mistake {
	rest, before := statement[pos:], strings.TrimRight(statement[:pos], " \t\n")
	switch next, _ := utf8.DecodeRuneInString(rest); {
	case closer != "=" && strings.HasSuffix(before, "]") && rest != "":
		return mistakeAt(pos, "the line should end before %s; start a new one", excerpt(rest, 60))
	case !unicode.IsLetter(next) && (before == "" || strings.ContainsAny(before[len(before)-1:], ".,[{")):
		return mistakeAt(pos, "a key is missing before %q; write key = value, or start a comment with #", excerpt(rest, 60))
	case strings.Index(rest, closer) > 0:
		return mistakeAt(pos, `a key with spaces or punctuation needs quotes, as in "Wall of Flame" or "pack:name"`)
	case closer == "=":
		return mistakeAt(pos, "this key has no = after it; write key = value, or start a comment with #")
	}
	return mistakeAt(pos, "this header is never closed; end it with %s", closer)
}

// explainBare explains a value that has no quotes.
func explainBare(value string, pos int) *mistake {
	value = excerpt(value, 60)
	switch lower := strings.ToLower(value); {
	case value == "":
		return mistakeAt(pos, "a value is missing here; give one, or remove the key or the comma")
	case lower != value && (lower == "true" || lower == "false"):
		return mistakeAt(pos, "%s is in the wrong case; write %s", value, lower)
	case aDie().MatchString(value):
		return mistakeAt(pos, "dice need quotes; write %q", value)
	case strings.Contains(value, "="):
		return mistakeAt(pos, "%s is not one value; put text in quotes, and keys on lines of their own or between commas in { }", value)
	}
	return mistakeAt(pos, "text needs quotes; write %q", value)
}

// refused explains the statement at start, which the parser refused at pos, and
// returns where it ends.
func refused(text string, start, pos int, parserSays string) (m *mistake, end int) {
	if pos == len(text)-1 {
		pos++
	}
	first, last := lineAround(text, pos)
	m = explain(text[start:last], pos-start, parserSays)
	m.pos += start
	inString := strings.HasPrefix(text[m.pos:], `"""`) || strings.HasPrefix(text[m.pos:], "'''")
	switch {
	case inString && pos == len(text):
		return m, pos
	case first > start && !strings.HasPrefix(text[pos:], `\`) && (pos == len(text) || startsAfresh(text, start, pos)):
		return mistakeAt(start, "a bracket or brace opened here is never closed; add its ] or }"), first - 1
	}
	return m, statementEnd(text, start, pos)
}

// statementEnd returns where the statement at start, which is faulty at pos,
// seems to end. A header takes its whole section with it.
func statementEnd(text string, start, pos int) int {
	_, end := lineAround(text, pos)
	for end < len(text) && !startsAfresh(text, start, end+1) {
		_, end = lineAround(text, end+1)
	}
	return end
}

// startsAfresh reports whether the line that holds pos looks like no part of the
// statement at start.
func startsAfresh(text string, start, pos int) bool {
	first, last := lineAround(text, pos)
	line := strings.TrimLeft(text[first:last], " \t")
	if text[start] == '[' {
		return anyHeader().MatchString(line)
	}
	margin, _ := lineAround(text, start)
	isIndented := last-first-len(line) > start-margin && !strings.HasPrefix(line, "[")
	return !isIndented && anyStatement().MatchString(line)
}

// lineAround returns the bounds of the line that holds pos, less its newline.
func lineAround(text string, pos int) (start, end int) {
	return strings.LastIndexByte(text[:pos], '\n') + 1, pos + len(until(text[pos:], "\n"))
}

// until returns text up to the first of chars.
func until(text, chars string) string {
	if i := strings.IndexAny(text, chars); i >= 0 {
		return text[:i]
	}
	return text
}
