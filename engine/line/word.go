package line

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// CutAt cuts word around its first sep outside quotes.
func CutAt(word string, sep rune) (before, after string, found bool) {
	end, _ := scan(word, func(r rune) bool { return r == sep })
	if end == len(word) {
		return word, "", false
	}
	return word[:end], word[end+utf8.RuneLen(sep):], true
}

// Split cuts word at each sep outside quotes.
func Split(word string, sep rune) []string {
	var parts []string
	for more := true; more; {
		var part string
		part, word, more = CutAt(word, sep)
		parts = append(parts, strings.TrimFunc(part, isSpace))
	}
	return parts
}

// Unquote returns word without its quotes.
func Unquote(word string) string {
	var b strings.Builder
	for i := 0; i < len(word); {
		inner, size := quoted(word, i)
		if size <= 0 {
			inner, size = word[i:i+1], 1
		}
		b.WriteString(inner)
		i += size
	}
	return b.String()
}

// Quote returns a word that Unquote turns back into text.
func Quote(text string) string {
	special := func(r rune) bool { return isSpace(r) || strings.ContainsRune(doubles+"#,.=—", r) }
	first, _ := utf8.DecodeRuneInString(text)
	if text != "" && text != "--" && !strings.ContainsFunc(text, special) && !strings.ContainsRune(singles, first) {
		return text
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `“`, `\“`, `”`, `\”`, `„`, `\„`).Replace(text) + `"`
}

const (
	doubles = `"“”„`
	singles = `'‘’`
)

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\uFEFF' }

func isBreak(r rune) bool { return isSpace(r) || r == ',' || r == '.' || r == '=' }

// scan returns the offset of the first rune outside quotes that stop accepts,
// and whether it passed a quote that is never closed.
func scan(text string, stop func(rune) bool) (end int, open bool) {
	for end < len(text) {
		_, size := quoted(text, end)
		if size <= 0 {
			open = open || size < 0
			var r rune
			if r, size = utf8.DecodeRuneInString(text[end:]); stop(r) {
				break
			}
		}
		end += size
	}
	return end, open
}

// quoted reads the quotation that starts at text[at]. Its size is 0 if none
// starts there and -1 if it never ends. A single quote is an apostrophe unless
// it and a partner enclose whole words.
func quoted(text string, at int) (inner string, size int) {
	open, width := utf8.DecodeRuneInString(text[at:])
	body := text[at+width:]
	if strings.ContainsRune(doubles, open) {
		var b strings.Builder
		for i := 0; i < len(body); {
			r, n := utf8.DecodeRuneInString(body[i:])
			if strings.ContainsRune(doubles, r) {
				return b.String(), width + i + n
			}
			if next, m := utf8.DecodeRuneInString(body[i+n:]); r == '\\' && m > 0 && strings.ContainsRune(doubles+`\`, next) {
				i, n = i+n, m
			}
			b.WriteString(body[i : i+n])
			i += n
		}
		return "", -1
	}
	if before, _ := utf8.DecodeLastRuneInString(text[:at]); strings.ContainsRune(singles, open) && (at == 0 || isBreak(before)) {
		for i, r := range body {
			if !strings.ContainsRune(singles, r) {
				continue
			}
			end := i + utf8.RuneLen(r)
			if next, n := utf8.DecodeRuneInString(body[end:]); n == 0 || isBreak(next) {
				return body[:i], width + end
			}
			if previous, _ := utf8.DecodeLastRuneInString(body[:i]); isBreak(previous) {
				break // another word that starts with an apostrophe
			}
		}
	}
	return "", 0
}
