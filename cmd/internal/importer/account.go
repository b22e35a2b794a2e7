package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"peril/engine/table"
	"peril/scripting"
)

// Account tells the user what became of their file: for each find, what is
// enforced, kept as words and assumed; and then what was not used.
func (r *Result) Account() string {
	var b strings.Builder
	for _, find := range r.Findings {
		fmt.Fprintf(&b, "%s (%s %s)\n", find.Name, find.Kind, find.ID)
		writePart(&b, "Enforced", find.Enforced)
		writePart(&b, "Kept as words", find.Kept)
		writePart(&b, "Assumed", find.Assumed)
		writePart(&b, "Missing, and marked PLACEHOLDER", reasons(find.Placeholders))
		b.WriteString("\n")
	}
	r.writeUnused(&b)
	return b.String()
}

func writePart(b *strings.Builder, title string, notes []string) {
	if len(notes) > 0 {
		fmt.Fprintf(b, "  %s:\n    %s\n", title, strings.Join(notes, "\n    "))
	}
}

func reasons(placeholders []scripting.Placeholder) (whys []string) {
	for _, p := range placeholders {
		whys = append(whys, p.Why)
	}
	return slices.Compact(whys)
}

// writeUnused quotes the first unused lines, and gives the numbers of the rest.
func (r *Result) writeUnused(b *strings.Builder) {
	const mostQuoted, longestQuote = 40, 100
	if r.Unused == nil {
		b.WriteString("Every line was used.\n")
		return
	}
	b.WriteString("Not used:\n")
	unused := slices.SortedStableFunc(slices.Values(r.Unused), func(a, b Unused) int { return cmp.Compare(a.Line, b.Line) })
	var rest []table.Span
	for i, u := range unused {
		switch quote := ansi.Truncate(u.Text, longestQuote, "…"); {
		case u.Line == 0:
			fmt.Fprintf(b, "  %s\n", quote)
		case i < mostQuoted:
			fmt.Fprintf(b, "  line %d: %s\n", u.Line, quote)
		case rest != nil && u.Line <= rest[len(rest)-1].To+1:
			rest[len(rest)-1].To = u.Line
		default:
			rest = append(rest, table.Span{From: u.Line, To: u.Line})
		}
	}
	if rest != nil {
		numbers := make([]string, len(rest))
		for i, span := range rest {
			numbers[i] = span.String()
		}
		fmt.Fprintf(b, "  and lines %s\n", strings.Join(numbers, ", "))
	}
}
