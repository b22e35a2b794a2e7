package words

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the known word that typed is most likely a slip for, or "".
func Nearest(typed string, known []string) string {
	const longestSlip = 100 // bytes; it bounds the cost of comparing
	if len(typed) > longestSlip {
		return ""
	}
	want := Fold(typed)
	best, least := "", utf8.RuneCountInString(want)/3+1
	for _, word := range known {
		have := Fold(word)
		for _, part := range append(strings.Fields(have), have) {
			d := distance(want, part)
			if d < least || d == least && best != "" && part == have && word < best {
				best, least = word, d
			}
		}
	}
	return best
}

// distance counts edits, taking two swapped letters as one.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && len(a) == len(b) && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}

// DidYouMean returns `; did you mean "x"?` to end an error with, or "".
func DidYouMean(typed string, known []string) string {
	if word := Nearest(typed, known); word != "" {
		return fmt.Sprintf("; did you mean %q?", word)
	}
	return ""
}

// Hint is like DidYouMean, but with no near miss it lists what is known.
func Hint(typed string, known []string) string {
	if hint := DidYouMean(typed, known); hint != "" || len(known) == 0 {
		return hint
	}
	const most = 12
	if len(known) > most {
		known = append(known[:most:most], fmt.Sprintf("%d more", len(known)-most))
	}
	return "; try " + List("or", known)
}
