package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/state"
	"peril/engine/words"
)

const (
	barCells  = 30
	chartRows = 30   // beyond so many, numbers are grouped
	rareTail  = 5e-4 // a tail that is less likely shares a row, in a long chart
)

// A share is a value and how likely it is.
type share struct {
	value state.Value
	label string
	p     float64
}

// merged returns shares in the order of their values, with equal ones joined.
func merged(shares []share) (all []share) {
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Or(compare(a.value, b.value), cmp.Compare(a.label, b.label)) })
	for _, s := range shares {
		if last := len(all) - 1; last >= 0 && all[last].label == s.label {
			all[last].p += s.p
		} else {
			all = append(all, s)
		}
	}
	return all
}

// compare puts none first, then booleans, numbers, dice from the fewest and
// smallest, and all else.
func compare(a, b state.Value) int {
	rank := func(v state.Value) []float64 {
		switch v := v.(type) {
		case nil:
			return nil
		case state.Bool:
			if v {
				return []float64{1, 1}
			}
			return []float64{1}
		case state.Int:
			return []float64{2, float64(v)}
		case state.Float:
			return []float64{2, float64(v)}
		case state.Dice:
			rank := []float64{3, float64(v.Len())}
			for _, d := range v.Dice() {
				rank = append(rank, float64(d))
			}
			return rank
		}
		return []float64{4}
	}
	if a, ok := a.(state.Int); ok { // a sum may have 200,000 of these to sort
		if b, ok := b.(state.Int); ok {
			return cmp.Compare(a, b)
		}
	}
	return slices.Compare(rank(a), rank(b))
}

// chart draws merged shares. Numbers also get their average, and the chance of
// at least so much.
func chart(name string, shares []share, decimals int) engine.Report {
	title, columns := capitalized(name), []string{"", "chance", ""}
	mean, numeric := average(shares)
	if numeric {
		title, columns = fmt.Sprintf("%s (average %.2f)", title, mean), []string{"", "chance", "or more", ""}
		shares = grouped(shares)
	}
	var most, left float64
	for _, s := range shares {
		most, left = max(most, s.p), left+s.p
	}
	var rows [][]string
	for i, s := range shares {
		row := []string{s.label, percent(s.p, decimals)}
		if numeric && i == 0 {
			row = append(row, percent(1, decimals))
		} else if numeric {
			row = append(row, percent(min(max(left, s.p), math.Nextafter(1, 0)), decimals))
		}
		rows, left = append(rows, append(row, bar(s.p/most))), left-s.p
	}
	return table(title, columns, rows)
}

// average reports whether all the values are whole numbers, and their mean.
func average(shares []share) (mean float64, ok bool) {
	for _, s := range shares {
		n, ok := s.value.(state.Int)
		if !ok {
			return 0, false
		}
		mean += float64(n) * s.p
	}
	if math.Abs(mean) < 0.005 {
		return 0, true // not -0.00
	}
	return mean, true
}

// grouped fits numbers into a chart: each rare tail takes one row, and the rest
// take rows that span a round number of values.
func grouped(shares []share) (rows []share) {
	if len(shares) <= chartRows {
		return shares
	}
	first, last := 0, len(shares)-1
	for p := shares[first].p; p < rareTail && first < last; p += shares[first].p {
		first++
	}
	for p := shares[last].p; p < rareTail && first < last; p += shares[last].p {
		last--
	}
	at := func(i int) int { return int(shares[i].value.(state.Int)) }
	width := 1
	for i := 0; (at(last)-at(first))/width >= chartRows; i++ {
		width = []int{2, 5, 10}[i%3] * int(math.Pow10(i/3))
	}
	origin := 0
	if at(0) == 1 { // so that one die fills its rows evenly
		origin = 1
	}
	rowOf := func(i int) float64 {
		edge := func(i int) float64 { return math.Floor(float64(at(i)-origin) / float64(width)) }
		return min(max(edge(i), edge(first)-1), edge(last)+1)
	}
	for start, i := 0, 0; i < len(shares); i++ {
		if i > 0 && rowOf(i) == rowOf(i-1) {
			row := &rows[len(rows)-1]
			row.label, row.p = shares[start].label+" to "+shares[i].label, row.p+shares[i].p
		} else {
			start, rows = i, append(rows, shares[i])
		}
	}
	return rows
}

func bar(fill float64) string {
	halves := int(math.Round(fill * barCells * 2))
	return strings.Repeat("█", halves/2) + strings.Repeat("▌", halves%2)
}

// percent says 0% and 100% only of what is impossible or certain.
func percent(p float64, decimals int) string {
	least := math.Pow10(-decimals)
	switch shown := 100 * p; {
	case p <= 0 || p >= 1:
		return fmt.Sprintf("%.0f%%", shown)
	case shown < least/2:
		return fmt.Sprintf("<%.*f%%", decimals, least)
	case shown >= 100-least/2:
		return fmt.Sprintf(">%.*f%%", decimals, 100-least)
	default:
		return fmt.Sprintf("%.*f%%", decimals, shown)
	}
}

func capitalized(text string) string {
	for i := range text {
		if i > 0 {
			return strings.ToUpper(text[:i]) + text[i:]
		}
	}
	return strings.ToUpper(text)
}

func report(kind engine.ReportKind, format string, args ...any) engine.Report {
	return engine.Report{Kind: kind, Text: words.Clean(fmt.Sprintf(format, args...))}
}

func item(title, format string, args ...any) engine.Report {
	text := words.Clean(fmt.Sprintf(format, args...))
	return engine.Report{Kind: engine.ItemReport, Text: title + ": " + text, Title: title, New: text}
}

func table(title string, columns []string, rows [][]string) engine.Report {
	lines := []string{title}
	for _, row := range append([][]string{columns}, rows...) {
		lines = append(lines, strings.Join(row, " | "))
	}
	return engine.Report{Kind: engine.TableReport, Text: strings.TrimSpace(strings.Join(lines, "\n")), Title: title, Columns: columns, Rows: rows}
}
