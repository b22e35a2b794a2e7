package term

import (
	"slices"
	"strings"
	"unicode/utf8"

	"peril/engine/line"
	"peril/engine/words"
)

// completions returns what might follow the whole words before and the stem, on the
// terms of [engine.Game.Complete].
type completions func(before, stem string) []string

// complete returns what Tab makes of the text left of the cursor. If it can add
// nothing, it returns the text as it was and the candidates to choose from.
func complete(left string, candidates completions) (text string, choices []string) {
	before, stem, typed := splitUnfinished(left)
	want, head := words.Fold(typed), before+stem
	for _, c := range candidates(before, stem) {
		c = oneLine(c)
		if have := words.Fold(c); strings.HasPrefix(have, want) || strings.Contains(have, " "+want) {
			choices = append(choices, c)
		}
	}
	if len(choices) == 1 {
		return head + finish(choices[0], before, stem), nil
	}
	shared := sharedStart(choices)
	if have := words.Fold(shared); have == want || !strings.HasPrefix(have, want) {
		return left, choices
	}
	if quoted := line.Quote(shared); quoted != shared {
		shared = strings.TrimSuffix(quoted, `"`)
	}
	return head + shared, nil
}

// splitUnfinished cuts an unfinished line into its whole words, the part of the last
// word up to an "=", "." or ",", and what follows that, unquoted.
func splitUnfinished(left string) (before, stem, typed string) {
	if _, _, err := line.Words(left); err != nil { // a quote is still open
		at := strings.LastIndexAny(left, `"“”„`)
		_, size := utf8.DecodeRuneInString(left[at:])
		left, typed = left[:at], left[at+size:]
	}
	word := after(left, " ")
	last := after(word, "=.,")
	return strings.TrimSuffix(left, word), strings.TrimSuffix(word, last), line.Unquote(last) + typed
}

// after returns what follows the last of the separators outside quotes.
func after(text, separators string) string {
	for _, separator := range separators {
		for {
			_, rest, found := line.CutAt(text, separator)
			if !found {
				break
			}
			text = rest
		}
	}
	return text
}

// finish returns a candidate as it is typed, and a space if its word must end.
func finish(candidate, before, stem string) string {
	l, _ := line.Parse(before)
	command, rest := l.Command, l.Rest()
	isPath := rest == "" && slices.Contains([]string{"get", "set", "expect"}, command)
	if id, ok := strings.CutSuffix(candidate, "="); ok {
		return line.Quote(id) + "="
	}
	if name, ok := strings.CutSuffix(candidate, "."); ok && isPath && stem == "" {
		return line.Quote(name) + "."
	}
	if isPath || strings.HasSuffix(candidate, "/") {
		return line.Quote(candidate)
	}
	return line.Quote(candidate) + " "
}

// sharedStart returns the start that all the names have, but for case and accents.
func sharedStart(names []string) string {
	if len(names) == 0 {
		return ""
	}
	shared := []rune(names[0])
	for _, name := range names[1:] {
		other, n := []rune(name), 0
		for n < min(len(shared), len(other)) && words.Same(string(shared[n]), string(other[n])) {
			n++
		}
		shared = shared[:n]
	}
	return string(shared)
}
