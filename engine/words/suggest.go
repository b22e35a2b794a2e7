package words

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// Nearest returns the known word that typed is most likely a slip for, or "".
func Nearest(typed string, known []string) string {
	const longestSlip = 100 // bytes; it bounds the cost of comparing
	if len(typed) > longestSlip {
		return ""
	}
	want := Fold(typed)
	most := utf8.RuneCountInString(want) / 3 // edits that still make a slip
	best, least := "", math.MaxInt
	for _, word := range known {
		have := Fold(word)
		for _, part := range append(strings.Fields(have), have) {
			edits := edlib.OSADamerauLevenshteinDistance(want, part) // a swap of neighbours is one edit
			rank := 2 * edits
			if part != have {
				rank++ // a whole name beats one word of a name
			}
			if edits <= most && (rank < least || rank == least && word < best) {
				best, least = word, rank
			}
		}
	}
	return best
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
		known = slices.Clone(known)
		slices.SortStableFunc(known, func(a, b string) int { return sharedWords(b, typed) - sharedWords(a, typed) })
		known = append(known[:most:most], fmt.Sprintf("%d more", len(known)-most))
	}
	return "; try " + List("or", known)
}

// sharedWords counts the words of a that b has too.
func sharedWords(a, b string) (n int) {
	others := strings.Fields(Fold(b))
	for word := range strings.FieldsSeq(Fold(a)) {
		if slices.Contains(others, word) {
			n++
		}
	}
	return n
}
