package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"peril/engine/dice"
)

var goodKeys = map[string]string{
	"4": "[4]", "1-3": "[1-3]", " 1 – 3 ": "[1-3]", "1—3": "[1-3]", "01-50": "[1-50]", "08-09": "[8-9]", "96-00": "[96-100]",
	"00": "[100]", "0": "[0]", "6+": "[6+]", "−2": "[-2]", "-4--2": "[-4 to -2]", "-1 TO 1": "[-1 to 1]",
	"00-09": "[0-9]", "00-00": "[100]", "2,12": "[2 12]", "1-3, 7,9+": "[1-3 7 9+]", "111,112": "[111 112]",
}

func TestParseKey(t *testing.T) {
	for text, want := range goodKeys {
		if spans, err := ParseKey(text, false); err != nil || fmt.Sprint(spans) != want {
			t.Errorf("ParseKey(%q) = %v, %v; want %v", text, spans, err, want)
		}
	}
	if spans, err := ParseKey("00", true); err != nil || spans[0] != (Span{}) {
		t.Errorf("counting from zero, 00 is %v (%v)", spans, err)
	}
	for _, text := range []string{"", "x", "1-", "3-1", "1-2-3", "1-3+", "1 2", "1,", "1.5", "1,000", "1-1,500", "99999999999999999999"} {
		if _, err := ParseKey(text, false); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", text)) {
			t.Errorf("ParseKey(%q) gave the error %v", text, err)
		}
	}
}

func FuzzParseKey(f *testing.F) {
	for text := range goodKeys {
		f.Add(text, false)
	}
	f.Fuzz(func(t *testing.T, text string, fromZero bool) {
		spans, _ := ParseKey(text, fromZero)
		for _, s := range spans {
			if again, err := ParseKey(s.String(), fromZero); err != nil || s.From > s.To || again[0] != s {
				t.Fatalf("%v reads back as %v (%v)", s, again, err)
			}
		}
	})
}

// build returns a table named t. Each row is KEY=ENTRY, or a key that is its own entry.
func build(t *testing.T, roll, rows string) *Table {
	e, err := dice.Parse(roll)
	table := &Table{ID: "p:t", Dice: e}
	for text := range strings.FieldsSeq(rows) {
		key, entry, _ := strings.Cut(text, "=")
		spans, keyErr := ParseKey(key, false)
		err = errors.Join(err, keyErr)
		for _, s := range spans {
			table.Rows = append(table.Rows, Row{s, key, []Cell{{cmp.Or(entry, key)}}})
		}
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
	wantProblems(t, build(t, "2d6", "2,12 3-11"))
	wantProblems(t, build(t, "d100-1", "00-49 50-99"))
	wantProblems(t, build(t, "d66", "11-16 21-43 44-66"))
	wantProblems(t, build(t, "d4*10", "10 20 30-40"))
	wantProblems(t, build(t, "d4", "1-3 4={t}{p:t}"))
	wantProblems(t, build(t, "d66", "11-16 18 23-66"), "1 d66 never rolls 18", "2 there is no row for 21-22;")
	wantProblems(t, build(t, "d100", "00-49 50-00"), `0 row 00-49 starts at 0, which d100 never rolls; for rows from 00 to 99, write dice = "d100-1"`)
	wantProblems(t, build(t, "d4", "1-4={T} 5+"), "0 every row rolls on this table again")
	wantProblems(t, build(t, "none", "1-4={t} 5+"), "0 a table needs dice")
	wantProblems(t, build(t, "d6", ""), "-1 the table has no rows")
	wantProblems(t, build(t, "d8", "2 5-7"), "-1 there is no row for 1;", "-1 there is no row for 8;", "1 there is no row for 3-4;")
	wantProblems(t, build(t, "d6!", "1-6"), "-1 there is no row for 7+;")
	wantProblems(t, build(t, "-d6!", "-9+"), "-1 -d6! has no lowest total")
	wantProblems(t, build(t, "d6", "1-6 2 4"), "1 row 2 overlaps row 1-6", "2 row 4 overlaps row 1-6")
	wantProblems(t, build(t, "d6", "1+ 5+"), "1 row 5+ overlaps row 1+")
	wantProblems(t, build(t, "2d6", "1 2-10 11-13"), "0 row 1 goes beyond 2d6, which rolls 2-12", "2 row 11-13 goes beyond")
	wantProblems(t, &Table{Rows: []Row{{Span{3, 1}, "", []Cell{nil}}}}, "0 row 3-1 runs backwards")
	wantProblems(t, &Table{Columns: []string{"a", "b"}, Rows: []Row{{Span{1, 1}, "1", []Cell{{"{x"}}}}},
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

func TestImpliedDice(t *testing.T) {
	for rows, want := range map[string]string{
		"1-3 4": "d4", "1-66": "d066", "00-09 10-99": "d100-1", "11-36 41-66": "d66", "111-666": "d666", "2-12": "none", "1 2+": "none",
	} {
		if got, err := ImpliedDice(build(t, "none", rows).Rows); err != nil || got.String() != want {
			t.Errorf("the rows %s imply %v (%v), want %s", rows, got, err, want)
		}
	}
}

func TestPickKeepsTheOddsOfTheDice(t *testing.T) {
	table := build(t, "2d6", "2,12 3-6 7 8-11")
	seen := map[int]int{}
	for i := range 80 {
		n, err := table.Pick(func(row Row) bool { return row.Key == "7" || row.Key == "2,12" }, (float64(i)+0.5)/80)
		if err != nil {
			t.Fatal(err)
		}
		seen[n]++
	}
	if got := fmt.Sprint(seen); got != "map[2:10 7:60 12:10]" {
		t.Errorf("picked %s", got)
	}
	if n, err := table.Pick(func(Row) bool { return false }, 0); err == nil {
		t.Errorf("picked %d when no row was allowed", n)
	}
}

func TestDiceAreToldFromTables(t *testing.T) {
	for name, want := range map[string]bool{
		"2d6": true, "d4 + 1": true, "(2W6+6)*5": true, "10*d%": true, "4dF": true, "2d6/2": true,
		"weather": false, "dfens": false, "6": false, "p:d20": false, "road-d6": false,
	} {
		if got := (Ref{Table: name}).IsDice(); got != want {
			t.Errorf("{%s} is dice: %v", name, got)
		}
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
		byID[id] = &Table{ID: id, Columns: []string{"Left", "Right"}, Rows: []Row{{Span{1, 1}, "1", []Cell{{left}, {right}}}}}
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
		{"", "a |{a}"},
		{"", "a {a.LEFT}"},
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
