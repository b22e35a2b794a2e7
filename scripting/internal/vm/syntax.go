package vm

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua/parse"
)

// explainSyntax turns the parser's bare "syntax error" into advice.
func explainSyntax(err error, tokens []token) *Error {
	e, ok := errors.AsType[*parse.Error](err)
	if !ok || len(tokens) == 0 {
		return errorAt(0, "%v", err)
	}
	if strings.HasPrefix(e.Message, "ambiguous") {
		return errorAt(e.Pos.Line, `a line that starts with "(" could carry on the one before; put ";" between them, or join them`)
	}
	at := stoppedAt(tokens, e)
	open := openAt(tokens[:at])
	inner := open.innermost()
	if at == len(tokens) {
		if inner.text != "" {
			return open.unclosed()
		}
		return errorAt(tokens[at-1].line, "the file ends in the middle of a statement, after %s", tokens[at-1].quoted())
	}
	bad, before := tokens[at], token{}
	if at > 0 {
		before = tokens[at-1]
	}
	var after token
	if at+1 < len(tokens) {
		after = tokens[at+1]
	}
	start := at - 1 // of the line of the token before
	for start > 0 && !tokens[start].first {
		start--
	}
	switch {
	case isKeyword(bad.text) && (before.text == "." || before.text == ":" || after.text == "="):
		return errorAt(bad.line, `%s is one of Lua's own words, so it cannot be a name; as a key, write [%[1]s]`, bad.quoted())
	case before.text == "continue":
		return errorAt(before.line, `Lua has no "continue"; put the rest of the loop inside an "if"`)
	case start >= 0 && (tokens[start].text == "elif" || tokens[start].text == "elsif"):
		return errorAt(before.line, `Lua writes "elseif" in place of %s`, tokens[start].quoted())
	case bad.text == "=" && inner.awaits != "" && inner.text != "for":
		return errorAt(bad.line, "a single = assigns; to compare, write ==")
	case inner.awaits != "" && bad.text != inner.awaits && endsValue(before.text):
		return errorAt(before.line, "%s needs %q before %s", inner.quoted(), inner.awaits, bad.quoted())
	case isCloser(bad.text) && inner.text == "":
		return errorAt(bad.line, "this %s has nothing to close", bad.quoted())
	case isCloser(bad.text) && bad.text != closerOf(inner.text):
		return open.unclosed()
	case (inner.text == "{" || inner.text == "(") && endsValue(before.text) && startsValue(bad.text):
		return errorAt(before.line, `expected "," or %q after %s, to go on with or close the %s on line %d`,
			closerOf(inner.text), before.quoted(), inner.quoted(), inner.line)
	case start >= 0 && bad.first && (tokens[start].text == "return" || tokens[start].text == "break") && !isCloser(bad.text):
		if inner.text != "" && bad.indent <= inner.indent {
			return open.unclosed()
		}
		return errorAt(bad.line, "nothing can follow %s in its block", tokens[start].quoted())
	case before.text == "end" && len(open.robbers) > 0:
		return open.robbers[0].unclosed()
	case at == 0:
		return errorAt(bad.line, "unexpected %s", bad.quoted())
	}
	return errorAt(bad.line, "unexpected %s after %s", bad.quoted(), before.quoted())
}

// stoppedAt returns the index of the token that the parser could not take.
func stoppedAt(tokens []token, e *parse.Error) int {
	if e.Pos.Line == parse.EOF {
		return len(tokens)
	}
	for i, t := range tokens {
		if line := t.line + strings.Count(t.text, "\n"); line > e.Pos.Line || line == e.Pos.Line && t.end >= e.Pos.Column {
			return i
		}
	}
	return len(tokens)
}

// An opener starts a block or a bracket.
type opener struct {
	token
	awaits string // the "then" or "do" that has yet to come
}

// nesting is what is open at some point of a file.
type nesting struct {
	stack []opener
	// robbers are blocks closed by an "end" that, going by its indentation,
	// was meant for a block further out.
	robbers []opener
}

func openAt(tokens []token) nesting {
	var n nesting
	for _, t := range tokens {
		top := len(n.stack) - 1
		switch {
		case top >= 0 && t.text == n.stack[top].awaits:
			n.stack[top].awaits = ""
		case top >= 0 && t.text == "elseif":
			n.stack[top].awaits = "then"
		case t.text == "if":
			n.stack = append(n.stack, opener{t, "then"})
		case t.text == "for" || t.text == "while":
			n.stack = append(n.stack, opener{t, "do"})
		case closerOf(t.text) != "":
			n.stack = append(n.stack, opener{token: t})
		case top >= 0 && isCloser(t.text):
			if t.text == "end" && t.first && t.indent < n.stack[top].indent {
				n.robbers = append(n.robbers, n.stack[top])
			}
			n.stack = n.stack[:top]
		}
	}
	return n
}

func (n nesting) innermost() opener {
	if len(n.stack) == 0 {
		return opener{}
	}
	return n.stack[len(n.stack)-1]
}

// unclosed reports the block or bracket most likely to lack its closer.
func (n nesting) unclosed() *Error {
	culprit := n.innermost()
	inside := func(o opener) bool { return o.line > culprit.line }
	if i := slices.IndexFunc(n.robbers, inside); i >= 0 && closerOf(culprit.text) == "end" {
		culprit = n.robbers[i]
	}
	return culprit.unclosed()
}

func (o opener) unclosed() *Error {
	return errorAt(o.line, "the %s on line %d has no %q to close it", o.quoted(), o.line, closerOf(o.text))
}

func closerOf(opener string) string {
	switch opener {
	case "function", "if", "for", "while", "do":
		return "end"
	case "repeat":
		return "until"
	case "(":
		return ")"
	case "{":
		return "}"
	case "[":
		return "]"
	}
	return ""
}

func among(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

func isCloser(text string) bool { return among(text, "end until ) } ]") }

func isKeyword(text string) bool {
	return among(text, "and break do else elseif end false for function if in local nil not or repeat return then true until while")
}

// isAtom reports whether text is a name or a literal.
func isAtom(text string) bool {
	return among(text, "nil true false ...") ||
		text != "" && !isKeyword(text) && (isWordByte(text[0]) || len(text) > 1 && strings.ContainsAny(text[:1], `"'[`))
}

func startsValue(text string) bool { return isAtom(text) || among(text, "function { [ local") }
func endsValue(text string) bool   { return isAtom(text) || among(text, "end ) } ]") }

func (t token) quoted() string {
	if len(t.text) > 1 && strings.ContainsAny(t.text[:1], `"'[`) {
		return "a string"
	}
	return quote(t.text)
}

// quote quotes text for a message, shortening it if it is long.
func quote(text string) string {
	const longest = 40
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}
