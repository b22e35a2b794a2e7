package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"peril/engine/dice"
)

var goodRanges = map[string][2]int{
	"4": {4, 4}, "1-3": {1, 3}, " 1 – 3 ": {1, 3}, "1—3": {1, 3}, "01-50": {1, 50}, "08-09": {8, 9}, "96-00": {96, 100},
	"00": {100, 100}, "0": {0, 0}, "6+": {6, Open}, "−2": {-2, -2}, "-4--2": {-4, -2}, "-1 TO 1": {-1, 1},
}

func TestParseRange(t *testing.T) {
	for text, want := range goodRanges {
		if from, to, err := ParseRange(text); err != nil || [2]int{from, to} != want {
			t.Errorf("ParseRange(%q) = %d, %d, %v; want %v", text, from, to, err, want)
		}
	}
	for _, text := range []string{"", "x", "1-", "3-1", "1-2-3", "1-3+", "1 2", "1,2", "1.5", "00-09", "99999999999999999999"} {
		if _, _, err := ParseRange(text); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", text)) {
			t.Errorf("ParseRange(%q) gave the error %v", text, err)
		}
	}
}

func FuzzParseRange(f *testing.F) {
	for text := range goodRanges {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		from, to, err := ParseRange(text)
		if err != nil {
			return
		}
		if low, high, err := ParseRange(span(from, to)); err != nil || from > to || low != from || high != to {
			t.Fatalf("%d to %d reads back as %d to %d (%v)", from, to, low, high, err)
		}
	})
}

// build returns a table in which each row's one entry is its range.
func build(t *testing.T, roll, ranges string) *Table {
	e, err := dice.Parse(roll)
	table := &Table{Dice: e}
	for _, text := range strings.Fields(ranges) {
		from, to, rangeErr := ParseRange(text)
		err = errors.Join(err, rangeErr)
		table.Rows = append(table.Rows, Row{from, to, []Cell{{text}}})
	}
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// wantProblems checks each problem's row and the start of its message.
func wantProblems(t *testing.T, table *Table, want ...string) {
	t.Helper()
	got := table.Check()
	if !slices.EqualFunc(got, want, func(p Problem, start string) bool { return strings.HasPrefix(fmt.Sprint(p.Row, " ", p.Msg), start) }) {
		t.Errorf("%v %v: got %v, want %q", table.Dice, table.Rows, got, want)
	}
}

func TestCheck(t *testing.T) {
	wantProblems(t, build(t, "2d6", "7 2-6 8-12"))
	wantProblems(t, build(t, "d%", "01-95 96-00"))
	wantProblems(t, build(t, "2dF", "-2--1 0 1-2"))
	wantProblems(t, build(t, "d6", "0 1-6 7 8+"))
	wantProblems(t, build(t, "d6!", "1-5 6+"))
	wantProblems(t, build(t, "none", "3 4-9"))
	wantProblems(t, build(t, "d6", ""), "-1 the table has no rows")
	wantProblems(t, build(t, "d8", "2 5-7"), "-1 there is no row for 1;", "-1 there is no row for 8;", "1 there is no row for 3-4;")
	wantProblems(t, build(t, "d6!", "1-6"), "-1 there is no row for 7+;")
	wantProblems(t, build(t, "-d6!", "-9+"), "-1 -d6! has no lowest total")
	wantProblems(t, build(t, "d6", "1-6 2 4"), "1 row 2 overlaps row 1-6", "2 row 4 overlaps row 1-6")
	wantProblems(t, build(t, "d6", "1+ 5+"), "1 row 5+ overlaps row 1+")
	wantProblems(t, build(t, "2d6", "1 2-10 11-13"), "0 row 1 goes beyond 2d6, which rolls 2-12", "2 row 11-13 goes beyond")
	wantProblems(t, &Table{Rows: []Row{{3, 1, []Cell{nil}}}}, "0 row 3-1 runs backwards")
	wantProblems(t, &Table{Columns: []string{"a", "b"}, Rows: []Row{{1, 1, []Cell{{"{x"}}}}},
		"0 row 1 needs one cell for each column: 2, not 1", `0 "{x" has no closing brace`)
}

func TestRow(t *testing.T) {
	table := build(t, "d6", "4+ 1-3")
	for n, want := range map[int]string{1: "1-3", 3: "1-3", 4: "4+", 99: "4+"} {
		if row, ok := table.Row(n); !ok || row.Cells[0][0] != want {
			t.Errorf("Row(%d) = %v, %v; want %s", n, row, ok, want)
		}
	}
	if row, ok := table.Row(0); ok {
		t.Errorf("Row(0) = %v", row)
	}
}

func TestExpand(t *testing.T) {
	show := func(ref Ref) (string, error) { return "<" + ref.Table + "|" + ref.Column + ">", nil }
	for entry, want := range map[string]string{
		"": "", "plain": "plain", "a {x} and { p:y . z }!": "a <x|> and <p:y|z>!", "{x}{x}": "<x|><x|>",
		"{{x}": "{x}", "{{x}}": "{x}", "{{{x}}}": "{<x|>}",
	} {
		if got, err := Expand(entry, show); err != nil || got != want {
			t.Errorf("Expand(%q) = %q, %v; want %q", entry, got, err, want)
		}
	}
	for _, entry := range []string{"{", "{x", "{}", "{x.}", "{.y}", "{x {y}"} {
		if refs, err := references(entry); err == nil {
			t.Errorf("references(%q) = %v, want an error", entry, refs)
		}
	}
	if refs, err := references("{a} {{b}} {c.d}"); err != nil || !slices.Equal(refs, []Ref{{"a", ""}, {"c", "d"}}) {
		t.Errorf("got %v, %v", refs, err)
	}
	failed := errors.New("no such table")
	if _, err := Expand("{x}", func(Ref) (string, error) { return "", failed }); !errors.Is(err, failed) {
		t.Errorf("got the error %v, want %v", err, failed)
	}
	if _, err := Expand("{x}{x}", func(Ref) (string, error) { return strings.Repeat("x", maxText), nil }); err == nil {
		t.Error("an entry grew past its limit")
	}
}

// cycleOf takes tables as "id left|right", with an entry for each column.
func cycleOf(specs ...string) (cycle string, finds int) {
	var tables []*Table
	byID := map[string]*Table{}
	for _, spec := range specs {
		id, entries, _ := strings.Cut(spec, " ")
		left, right, _ := strings.Cut(entries, "|")
		byID[id] = &Table{ID: id, Columns: []string{"Left", "Right"}, Rows: []Row{{1, 1, []Cell{{left}, {right}}}}}
		tables = append(tables, byID[id])
	}
	ids := Cycle(tables, func(_ *Table, name string) *Table {
		finds++
		return byID[name]
	})
	return strings.Join(ids, " "), finds
}

func TestCycle(t *testing.T) {
	for _, c := range [][]string{
		{"", "a {b}{c}", "b {c}", "c {missing} {"},
		{"", "a {a.right}|text"},
		{"", "a {b.left}", "b text|{a}"},
		{"a a", "a |{a}"},
		{"a a", "a {a.LEFT}"},
		{"a a a", "a {a.right}|{a.left}"},
		{"b c b", "a {b}", "b {c.right}", "c |{b}"},
	} {
		if got, _ := cycleOf(c[1:]...); got != c[0] {
			t.Errorf("%q: got the cycle %q, want %q", c[1:], got, c[0])
		}
	}
}

func TestCycleFollowsEachRefOnce(t *testing.T) {
	var specs []string
	for i := range 20 {
		specs = append(specs, fmt.Sprintf("%d {%d}|{%[2]d}", i, i+1))
	}
	if cycle, finds := cycleOf(specs...); cycle != "" || finds != 40 {
		t.Errorf("got the cycle %q after following %d refs, want none after 40", cycle, finds)
	}
}
