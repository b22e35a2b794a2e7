// Package line cuts a command line into words.
//
// A word keeps its quotes until it is used, because they also protect the
// commas of a list, the dots of a path and the equals sign of an answer.
package line

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLength is the most bytes that a command line may have.
const MaxLength = 64 << 10

// Cut returns the first word of text in lower case, and the rest as it was
// typed. Both are empty for a blank line or a comment.
func Cut(text string) (command, rest string) {
	text = strings.TrimFunc(text, isSpace)
	if strings.HasPrefix(text, "#") {
		return "", ""
	}
	end := strings.IndexFunc(text, endsWord)
	if end < 0 {
		end = len(text)
	}
	return strings.ToLower(text[:end]), strings.TrimLeftFunc(text[end:], isSpace)
}

// Words returns the words of text up to any comment, and the free text that
// follows " -- ". Space beside a comma does not end a word.
func Words(text string) (words []string, fiction string, err error) {
	for {
		text = strings.TrimLeftFunc(text, isSpace)
		if text == "" || text[0] == '#' {
			return words, "", nil
		}
		end, open := scan(text, endsWord)
		if open {
			return nil, "", fmt.Errorf("the quote in %s is never closed; end the name with another", text)
		}
		word, last := text[:end], len(words)-1
		text = text[end:]
		switch {
		case word == "--" || word == "—": // as autocorrect leaves it
			return words, strings.TrimFunc(text, isSpace), nil
		case last >= 0 && (word[0] == ',' || strings.HasSuffix(words[last], ",")):
			words[last] += word
		default:
			words = append(words, word)
		}
	}
}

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

func endsWord(r rune) bool { return isSpace(r) || r == '#' }

func isBreak(r rune) bool { return endsWord(r) || r == ',' || r == '.' || r == '=' }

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
