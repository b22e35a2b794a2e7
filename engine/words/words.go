// Package words holds what Peril knows about text that people type: how names
// match, what a misspelling was meant to be, and how files are encoded.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which names are compared. It ignores case, accents
// and the shape of apostrophes, and reads hyphens and underscores as spaces.
func Fold(name string) string {
	if IsPlain(name) {
		return strings.ToLower(name)
	}
	if !isASCII(name) {
		name = strings.ReplaceAll(name, "´", "'") // it would decompose to a space and an accent
		name = norm.NFKD.String(cases.Fold().String(norm.NFKD.String(name)))
	}
	var b strings.Builder
	b.Grow(len(name))
	gap := false
	for _, r := range name {
		switch {
		case unicode.IsSpace(r) || r == '_' || r == '-' || r >= utf8.RuneSelf && unicode.Is(unicode.Dash, r):
			gap = b.Len() > 0
			continue
		case isAccent(r) || isInvisible(r):
			continue
		case gap:
			b.WriteByte(' ')
			gap = false
		}
		if plain, ok := plainLetter(r); ok {
			b.WriteString(plain)
		} else {
			b.WriteRune(unicode.ToLower(r))
		}
	}
	return b.String()
}

// isAccent reports whether r is a combining accent. The marks of other
// scripts, such as vowel signs, tell names apart and so are not accents.
func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36f }

// isInvisible reports whether r is an unseen hint about where a line may
// break, such as comes along with pasted text.
func isInvisible(r rune) bool { return r == 0xad || r == 0x200b || r == 0x2060 || r == 0xfeff }

// plainLetter spells out the characters that Unicode does not decompose.
func plainLetter(r rune) (string, bool) {
	switch r {
	case '‘', '’', 'ʼ', '`':
		return "'", true
	case 'ø':
		return "o", true
	case 'ł':
		return "l", true
	case 'đ':
		return "d", true
	case 'ı':
		return "i", true
	case 'æ':
		return "ae", true
	case 'œ':
		return "oe", true
	}
	return "", false
}

// IsPlain reports whether s is words of ASCII letters and digits, one space apart.
func IsPlain(s string) bool {
	for i := range len(s) {
		c := s[i]
		if !('a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == ' ' && 0 < i && i < len(s)-1 && s[i-1] != ' ') {
			return false
		}
	}
	return true
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Same reports whether a and b are one name.
func Same(a, b string) bool { return a == b || !PlainlyDiffer(a, b) && Fold(a) == Fold(b) }

// PlainlyDiffer is a quick test that two names are not the same: they part
// company at a plain letter or digit, with only such before it.
func PlainlyDiffer(a, b string) bool {
	isPlain := func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }
	for i := 0; i < min(len(a), len(b)) && isPlain(a[i]) && isPlain(b[i]); i++ {
		if a[i]|0x20 != b[i]|0x20 {
			return true
		}
	}
	return false
}

// Match returns the items that typed may mean: those with exactly that name
// or, failing that, those in which some word starts with it.
func Match[T any](typed string, items []T, name func(T) string) []T {
	want := Fold(typed)
	if want == "" {
		return nil
	}
	var exact, partial []T
	for _, item := range items {
		switch have := Fold(name(item)); {
		case have == want:
			exact = append(exact, item)
		case startsWord(have, want):
			partial = append(partial, item)
		}
	}
	if exact != nil {
		return exact
	}
	return partial
}

// startsWord reports whether want starts name, or any word in it.
func startsWord(name, want string) bool {
	for i := range len(name) {
		if (i == 0 || strings.IndexByte(` ([/"&+`, name[i-1]) >= 0) && strings.HasPrefix(name[i:], want) {
			return true
		}
	}
	return false
}

// Clean returns text as it is safe to keep and to show: composed, valid UTF-8
// in which only newlines and tabs are control characters. Any other becomes
// U+FFFD, so that nothing vanishes unseen.
func Clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	if !isASCII(text) {
		text = norm.NFC.String(strings.ToValidUTF8(text, "\uFFFD"))
	}
	return strings.Map(func(r rune) rune {
		if IsUnsafe(r) {
			return '\uFFFD'
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// IsUnsafe reports whether a terminal might obey r in place of showing it.
func IsUnsafe(r rune) bool {
	overridesDirection := 0x202a <= r && r <= 0x202e || 0x2066 <= r && r <= 0x2069
	return overridesDirection || unicode.IsControl(r) && r != '\n' && r != '\t'
}

// List joins items as prose does: List("or", …) gives "a, b or c".
func List(conjunction string, items []string) string { return english.WordSeries(items, conjunction) }

// Count returns a number with its noun: "1 test" or "2 tests".
func Count(n int, noun string) string { return english.Plural(n, noun, "") }

// ID turns a name into an id: "Dr. Noon's Lair" gives "dr-noon-s-lair". Letters
// of any script are kept. A name with no letter or digit gives "".
func ID(name string) string {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !IsIDRune(r) })
	return strings.Trim(strings.Join(parts, "-"), "-_")
}

// IsIDRune reports whether an id may hold r.
func IsIDRune(r rune) bool {
	return r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// Title turns an id into a name: "multi-attack" gives "Multi Attack".
func Title(id string) string {
	parts := strings.FieldsFunc(id, func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	for i, part := range parts {
		first, size := utf8.DecodeRuneInString(part)
		parts[i] = string(unicode.ToTitle(first)) + part[size:]
	}
	return strings.Join(parts, " ")
}
