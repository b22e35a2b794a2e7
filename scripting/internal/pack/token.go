package pack

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"peril/engine/words"
)

const (
	curlyDoubles = "“”„«»"
	curlies      = curlyDoubles + "‘’‚"
	curlyQuotes  = `curly quotes cannot start or end text; retype them as straight ones ("), and turn off smart quotes in your editor`
)

// A pattern is compiled when it is first needed, which for most is at a fault.
type pattern func() *regexp.Regexp

func lazily(expr string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// What can stand where a value without quotes does.
var (
	aNumber = lazily(`^([+-]?(0|[1-9](_?\d)*)(\.\d(_?\d)*)?([eE][+-]?\d(_?\d)*)?|0x[[:xdigit:]_]+|0o[0-7_]+|0b[01_]+)$`)
	aDate   = lazily(`^(\d\d\d\d-\d\d-\d\d|\d\d:\d\d)`)
	aDie    = lazily(`^\d*[dD]\d`)
)

func (s *scanner) peek() rune {
	r, _ := utf8.DecodeRuneInString(s.text[s.pos:])
	return r
}

func (s *scanner) at(token string) bool { return strings.HasPrefix(s.text[s.pos:], token) }

func (s *scanner) eat(token string) bool {
	found := s.at(token)
	if found {
		s.pos += len(token)
	}
	return found
}

// mend gives the decoder something else for text[start:end].
func (s *scanner) mend(start, end int, with string) {
	s.mended = append(append(s.mended, s.text[s.copied:start]...), with...)
	s.copied = end
}

func (s *scanner) spot(pos int) spot {
	if pos < s.counted {
		s.line -= strings.Count(s.text[pos:s.counted], "\n")
	} else {
		s.line += strings.Count(s.text[s.counted:pos], "\n")
	}
	s.counted = pos
	return spot{s.file, s.line}
}

// lineAround returns the bounds of the line that holds pos, less its newline.
func (s *scanner) lineAround(pos int) (start, end int) {
	return strings.LastIndexByte(s.text[:pos], '\n') + 1, s.next(pos, "\n")
}

// next returns the offset of the first of chars from pos on, or of the end.
func (s *scanner) next(pos int, chars string) int {
	if i := strings.IndexAny(s.text[pos:], chars); i >= 0 {
		return pos + i
	}
	return len(s.text)
}

func isSpace(r rune) bool { return r != '\n' && unicode.IsSpace(r) || r == '\u200b' }

// skipSpace passes spaces of any kind, and a comment.
func (s *scanner) skipSpace() {
	for r := s.peek(); isSpace(r); r = s.peek() {
		size := utf8.RuneLen(r)
		if size > 1 {
			s.mend(s.pos, s.pos+size, " ")
		}
		s.pos += size
	}
	if s.at("#") {
		end := s.next(s.pos, "\n")
		s.mend(s.pos, end, "")
		s.pos = end
	}
}

// skipBlank passes newlines too.
func (s *scanner) skipBlank() {
	for s.skipSpace(); s.eat("\n"); {
		s.skipSpace()
	}
}

func (s *scanner) endLine() *slip {
	if s.skipSpace(); s.pos == len(s.text) || s.at("\n") {
		return nil
	}
	if s.at(",") {
		return s.slip("a comma cannot stand here; remove it, or put [ and ] around a list")
	}
	return s.slip(`the line should end before %s; start a new one, or write \" for a quote within text`, s.rest("\n"))
}

// rest returns the text from here to one of stops, as a message can quote it.
func (s *scanner) rest(stops string) string {
	return excerpt(strings.TrimFunc(s.text[s.pos:s.next(s.pos, stops)], isSpace), 60)
}

// path reads a dotted key.
func (s *scanner) path(depth int) (path []string, err *slip) {
	for more := true; more; more = s.eat(".") {
		if depth+len(path) >= maxDepth {
			return nil, s.tooDeep()
		}
		s.skipSpace()
		key, err := s.key()
		if err != nil {
			return nil, err
		}
		path = append(path, key)
		s.skipSpace()
	}
	return path, nil
}

// key reads one part of a key. Beyond what TOML allows, a bare one may have
// the letters and dashes of any script, and the plus of an open range.
func (s *scanner) key() (string, *slip) {
	start := s.pos
	if s.at(`"`) || s.at("'") {
		if s.at(`"""`) || s.at("'''") {
			return "", s.slip("a key cannot be in triple quotes; write key = before the text")
		}
		if err := s.quoted(); err != nil {
			return "", err
		}
		return s.unquote(s.text[start:s.pos])
	}
	for r := s.peek(); words.IsIDRune(r) || unicode.Is(unicode.Dash, r) || r == '+'; r = s.peek() {
		s.pos += utf8.RuneLen(r)
	}
	key := s.text[start:s.pos]
	switch {
	case key == "" && strings.ContainsRune(curlies, s.peek()):
		return "", s.slip(curlyQuotes)
	case key == "":
		return "", s.slip("a key is missing before %q; write key = value, or start a comment with #", s.rest("\n"))
	case utf8.RuneCountInString(key) < len(key) || strings.Contains(key, "+"):
		s.mend(start, s.pos, `"`+key+`"`)
	}
	return key, nil
}

func (s *scanner) unquote(quoted string) (string, *slip) {
	if !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1], nil
	}
	var decoded struct{ Key string }
	if _, err := toml.Decode("Key="+quoted, &decoded); err != nil || words.Clean(decoded.Key) != decoded.Key {
		return "", s.slip("the key %s has an escape that a key cannot have; remove it", excerpt(quoted, 60))
	}
	return decoded.Key, nil
}

// afterKey explains why closer does not follow a key.
func (s *scanner) afterKey(closer string) *slip {
	if rest := s.text[s.pos:s.next(s.pos, "\n")]; strings.Index(rest, closer) > 0 {
		return s.slip(`a key with spaces or punctuation needs quotes, as in "Wall of Flame" or "pack:name"`)
	}
	if closer == "=" {
		return s.slip("this key has no = after it; write key = value, or start a comment with #")
	}
	return s.slip("this header is never closed; end it with %s", closer)
}

// quoted passes a string of any of the four sorts.
func (s *scanner) quoted() *slip {
	start, quote := s.pos, s.text[s.pos:s.pos+1]
	closer := quote
	if triple := strings.Repeat(quote, 3); s.at(triple) {
		closer = triple
	}
	for s.pos += len(closer); !s.eat(closer); s.pos++ {
		if s.pos == len(s.text) || s.at("\n") && closer == quote {
			if s.pos = start; closer == quote && strings.ContainsAny(s.text[start:s.next(start, "\n")], curlyDoubles+"’") {
				return s.slip(curlyQuotes)
			}
			return s.slip(`this text is never closed; end it with %s (text of several lines goes between """ and """)`, closer)
		}
		if quote == `"` && s.eat(`\`) {
			if !strings.ContainsRune(`btnfre"\xuU`, s.peek()) && (closer == quote || !unicode.IsSpace(s.peek())) {
				return s.slip(`a backslash in text starts an escape, such as \n; write \\ for the backslash itself`)
			}
		}
	}
	if closer != quote && s.eat(quote) {
		s.eat(quote) // the text itself may end in two quotes
	}
	return nil
}

// bare passes a number, true or false.
func (s *scanner) bare(nested bool) *slip {
	stops := "\n#"
	if nested {
		stops = "\n#,]}"
	}
	token := strings.TrimRightFunc(s.text[s.pos:s.next(s.pos, stops)], isSpace)
	if number := strings.TrimRight(token, ","); token == "true" || token == "false" || aNumber().MatchString(number) {
		s.pos += len(number)
		return nil
	}
	token = s.rest(stops)
	switch lower := strings.ToLower(token); {
	case token == "":
		return s.slip("a value is missing here; give one, or remove the key or the comma")
	case strings.ContainsRune(curlies, s.peek()):
		return s.slip(curlyQuotes)
	case lower == "true" || lower == "false":
		return s.slip("%s is in the wrong case; write %s", token, lower)
	case strings.TrimLeft(lower, "+-") == "nan" || strings.TrimLeft(lower, "+-") == "inf":
		return s.slip("%s is not a number that a game can keep; give an ordinary one", token)
	case aDate().MatchString(token):
		return s.slip("a pack cannot hold a date or a time; as text it needs quotes: write %q", token)
	case aDie().MatchString(token):
		return s.slip("dice need quotes; write %q", token)
	case strings.Contains(token, "="):
		return s.slip("%s is not one value; put text in quotes, and keys on lines of their own or between commas in { }", token)
	}
	return s.slip("text needs quotes; write %q", token)
}
