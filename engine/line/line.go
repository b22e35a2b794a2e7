// Package line cuts a command line into words.
//
// A word keeps its quotes until it is used, because they also protect the
// commas of a list, the dots of a path and the equals sign of an answer.
package line

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/words"
)

// MaxLength is the most bytes that a command line may have.
const MaxLength = 64 << 10

// ErrTooLong is the error for a line of more than MaxLength bytes.
var ErrTooLong = errors.New("the line is longer than the limit, 64 KiB")

// A Line is a command line, cleaned and cut up. A blank line or a comment has no
// Command.
type Line struct {
	Text    string   // the whole of it
	Command string   // its first word, in lower case
	Args    []string // the words that follow, up to any comment
	Fiction string   // the free text after " -- "

	// Err is why Args stops short: a quote is never closed. A command that takes
	// free text does not mind.
	Err error

	rest   int   // where in Text the command ends
	starts []int // where in Text each of Args starts
}

// Parse cleans a line and cuts it up. It fails only with ErrTooLong.
func Parse(text string) (Line, error) {
	if len(text) > MaxLength {
		return Line{}, ErrTooLong
	}
	l := Line{Text: words.Clean(strings.TrimFunc(text, isSpace))}
	if l.Text == "" || l.Text[0] == '#' {
		l.rest = len(l.Text)
		return l, nil
	}
	if l.rest = strings.IndexFunc(l.Text, func(r rune) bool { return isSpace(r) || r == '#' }); l.rest < 0 {
		l.rest = len(l.Text)
	}
	if l.Text[0] == '!' { // it needs no space after it
		l.rest = 1
	}
	l.Command = strings.ToLower(l.Text[:l.rest])
	l.cut()
	return l, nil
}

// Words returns the words of text that has no command, such as an answer.
func Words(text string) (words []string, fiction string, err error) {
	l := Line{Text: text}
	l.cut()
	return l.Args, l.Fiction, l.Err
}

// cut fills in all that follows the command. Space beside a comma does not end a
// word, and "#" starts a comment only at the start of one.
func (l *Line) cut() {
	for text := l.Text[l.rest:]; ; {
		text = strings.TrimLeftFunc(text, isSpace)
		if text == "" || text[0] == '#' {
			return
		}
		end, open := scan(text, isSpace)
		if open {
			l.Err = fmt.Errorf("the quote in %s is never closed; end the name with another", text)
			return
		}
		switch word, last := text[:end], len(l.Args)-1; {
		case word == "--" || word == "—": // as autocorrect leaves it
			l.Fiction = strings.TrimFunc(text[end:], isSpace)
			return
		case last >= 0 && (word[0] == ',' || strings.HasSuffix(l.Args[last], ",")):
			l.Args[last] += word
		default:
			l.Args, l.starts = append(l.Args, word), append(l.starts, len(l.Text)-len(text))
		}
		text = text[end:]
	}
}

// Rest returns all that follows the command, as it was typed.
func (l Line) Rest() string { return strings.TrimLeftFunc(l.Text[l.rest:], isSpace) }

// Arg returns word i of Args without its quotes, or "" if there are too few.
func (l Line) Arg(i int) string {
	if i >= len(l.Args) {
		return ""
	}
	return Unquote(l.Args[i])
}

// From returns the line that starts at word i of Args, such as the one within
// "as Rex attack". It is blank if there are too few words.
func (l Line) From(i int) Line {
	if i >= len(l.Args) {
		return Line{Err: l.Err}
	}
	start := l.starts[i]
	inner := Line{Text: l.Text[start:], Command: strings.ToLower(l.Args[i]), Args: l.Args[i+1:], Fiction: l.Fiction, Err: l.Err}
	if inner.rest = strings.IndexFunc(inner.Text, isSpace); inner.rest < 0 {
		inner.rest = len(inner.Text)
	}
	for _, at := range l.starts[i+1:] {
		inner.starts = append(inner.starts, at-start)
	}
	return inner
}

// With returns the line with more words at the end of its Args and, unless that
// is empty, other fiction. Any comment is dropped.
func (l Line) With(more []string, fiction string) Line {
	out := Line{Text: l.Text[:l.rest], Command: l.Command, Args: slices.Concat(l.Args, more), Fiction: l.Fiction, rest: l.rest}
	for _, arg := range out.Args {
		out.starts, out.Text = append(out.starts, len(out.Text)+1), out.Text+" "+arg
	}
	if fiction = strings.Join(strings.Fields(words.Clean(fiction)), " "); fiction != "" {
		out.Fiction = fiction
	}
	if out.Fiction != "" {
		out.Text += " -- " + out.Fiction
	}
	return out
}

// Keys returns the parts of a dotted path, without their quotes.
func Keys(path string) []string {
	keys := Split(path, '.')
	for i, key := range keys {
		keys[i] = Unquote(key)
	}
	return keys
}
