package room

import (
	"context"
	"errors"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/words"
)

// Explain returns the full message of an error, for the GM: with the lines of
// source that it points to, and free of escape codes.
func Explain(err error) string { return words.Clean(explain(err)) }

// A Quoter is an error that can show the source that it points to.
type Quoter interface {
	// Excerpt returns lines to follow its message, each after a line break.
	Excerpt() string
}

func explain(err error) string {
	if err == context.Canceled {
		return engine.ErrCalledOff.Error()
	}
	message := err.Error()
	if problems, ok := errors.AsType[content.Problems](err); ok { // each has its source under it
		lines := make([]string, len(problems))
		for i, p := range problems {
			lines[i] = p.Error() + Quote(p.Source)
		}
		message = strings.Replace(message, problems.Error(), strings.Join(lines, "\n"), 1)
	}
	return message + strings.Join(slices.Compact(excerpts(err)), "")
}

// excerpts returns the source that err and its causes point to, innermost first.
func excerpts(err error) (all []string) {
	switch err := err.(type) {
	case *content.Problem:
		return []string{Quote(err.Source)}
	case interface{ Unwrap() []error }:
		for _, cause := range err.Unwrap() {
			all = append(all, excerpts(cause)...)
		}
	case interface{ Unwrap() error }:
		all = excerpts(err.Unwrap())
	}
	if quoter, ok := err.(Quoter); ok {
		all = append(all, quoter.Excerpt())
	}
	return all
}

// Quote returns a line of source as an excerpt shows it.
func Quote(source string) string {
	const most = 200
	runes := []rune(strings.TrimSpace(source))
	if len(runes) > most {
		runes = append(runes[:most], '…')
	}
	if len(runes) == 0 {
		return ""
	}
	return "\n    " + string(runes)
}
