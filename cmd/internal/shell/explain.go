package shell

import (
	"context"
	"errors"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/words"
	"peril/scripting"
)

// Explain returns the full message of an error, for a person: with the lines of
// source that it points to, and free of escape codes.
func Explain(err error) string { return words.Clean(explain(err)) }

func explain(err error) string {
	if err == context.Canceled {
		return engine.ErrCalledOff.Error()
	}
	var causes []error
	switch err := err.(type) {
	case *scripting.Fault:
		return err.Detail()
	case *content.Problem:
		return withSource(err.Error(), err.Source)
	case *Failure:
		message := err.Place.String() + ": " + explain(err.Err)
		if _, code := cut(err.Source); code != "" && strings.HasSuffix(message, "\n    "+code) {
			return message // a line of Lua has quoted itself
		}
		return withSource(message, err.Source)
	case content.Problems:
		for _, p := range err {
			causes = append(causes, p)
		}
	case interface{ Unwrap() []error }:
		causes = err.Unwrap()
	default:
		if cause := errors.Unwrap(err); cause != nil {
			causes = []error{cause}
		}
	}
	// Each cause is told in full where the message quotes it.
	var full strings.Builder
	rest := err.Error()
	for _, cause := range causes {
		if before, after, ok := strings.Cut(rest, cause.Error()); ok {
			full.WriteString(before + explain(cause))
			rest = after
		}
	}
	return full.String() + rest
}

func withSource(message, source string) string {
	const most = 200
	runes := []rune(strings.TrimSpace(source))
	if len(runes) > most {
		runes = append(runes[:most], '…')
	}
	if len(runes) == 0 {
		return message
	}
	return message + "\n    " + string(runes)
}
