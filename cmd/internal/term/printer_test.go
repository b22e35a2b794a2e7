package term

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"

	"peril/engine"
	"peril/engine/dice"
)

func printed(width int, colour bool, reports ...engine.Report) string {
	var b strings.Builder
	(&Printer{w: &b, width: width, colour: colour}).Print(reports)
	return b.String()
}

func TestLayout(t *testing.T) {
	type reports = []engine.Report
	for name, c := range map[string]struct {
		reports reports
		want    string
	}{
		"a result hangs": {reports{{Kind: engine.InfoReport, Text: "The old bridge gives way under the well-laden cart (Rot)", Cause: "Rot"}}, `
The old bridge gives way under the
  well-laden cart (Rot)
`},
		"a number stays with its word": {reports{{Kind: engine.InfoReport, Text: "Ada has wits 3, grit 2, luck 1, nerve 12, rope 4"}}, `
Ada has wits 3, grit 2, luck 1,
  nerve 12, rope 4
`},
		"a value is bare": {reports{{Kind: engine.ValueReport, Text: "one two three four five six seven eight\tnine"}, {Kind: engine.ValueReport}}, `
one two three four five six seven eight	nine

`},
		"a roll breaks between sources": {reports{{Kind: engine.RollReport, Title: "Ada rolls", Dice: []dice.Rolled{
			{Die: 8, Face: 7, Source: "pool"}, {Die: 6, Face: 1, Source: "pool", Dropped: true},
			{Die: 8, Face: 5, Source: "Old Rope"}, {Die: 4, Face: 2, Minus: true},
		}}}, `
Ada rolls  pool d8=7 (d6=1)
  Old Rope d8=5  -d4=2
`},
		"a bar is never empty or full too soon": {reports{
			{Kind: engine.BarReport, Title: "Tide", Value: 3, Max: 10},
			{Kind: engine.BarReport, Title: "Tide", Value: 1, Max: 500},
			{Kind: engine.BarReport, Title: "Tide", Value: 499, Max: 500},
			{Kind: engine.BarReport, Title: "Tide", Value: 7, Max: 5},
			{Kind: engine.BarReport, Title: "Tide"},
		}, `
Tide  ██████░░░░░░░░░░░░░░  3 of 10
Tide  █░░░░░░░░░░░░░░░░░░░░░░░  1 of 500
Tide  █████████████████████░  499 of 500
Tide  ██████████  7 of 5
Tide: 0 of 0
`},
		"items line up": {reports{
			{Kind: engine.HeadingReport, Text: "Ada"},
			{Kind: engine.ItemReport, Title: "Age", New: "31"},
			{Kind: engine.ItemReport, Title: "Motto", New: "Never cross a bridge that you have not measured twice"},
		}, `
Ada
Age:   31
Motto: Never cross a bridge that you
       have not measured twice
`},
		"a table wraps its last column and drops an empty one": {reports{{
			Kind: engine.TableReport, Title: "Crew", Columns: []string{"Name", "Unused", "Age", "About"},
			Rows: [][]string{{"Ada Quill", "", "31", "Measures every bridge twice over"}, {"東京の龍", "", "900"}},
		}}, `
Crew
  Name       Age  About
  Ada Quill  31   Measures every bridge
                  twice over
  東京の龍   900
`},
		"a table that cannot fit becomes a list": {reports{{
			Kind: engine.TableReport, Columns: []string{"Name", "Occupation", "Destination"},
			Rows: [][]string{{"Wolfeschlegelstein", "cartographer", "Constantinople"}},
		}}, `
  Wolfeschlegelstein
    Occupation: cartographer
    Destination: Constantinople
`},
		"blocks stand apart": {reports{
			{Kind: engine.SceneReport, Text: "The Ford"}, {Kind: engine.SayReport, Text: "Rain."},
			{Kind: engine.NoteReport, Text: "The ferryman is in the pay of the duke."},
			{Kind: engine.RoundReport, Text: "Round 1"}, {Kind: "from a later version", Text: "Thunder."},
		}, `
══ The Ford ═══════════════════════════

Rain.

GM note: The ferryman is in the pay of
         the duke.

── Round 1 ────────────────────────────
Thunder.
`},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want[1:], printed(40, false, c.reports...)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// anyReport returns a report of any kind, with text in every part.
func anyReport(r *rand.Rand, text func() string) engine.Report {
	kinds := []engine.ReportKind{
		engine.SceneReport, engine.RoundReport, engine.OutcomeReport, engine.SayReport, engine.FictionReport,
		engine.NoteReport, engine.TipReport, engine.InfoReport, engine.WarningReport, engine.RollReport,
		engine.ChangeReport, engine.ValueReport, engine.HeadingReport, engine.ItemReport, engine.BarReport,
		engine.TableReport, engine.TraceReport,
	}
	row := func() (cells []string) {
		for range r.IntN(6) {
			cells = append(cells, text())
		}
		return cells
	}
	report := engine.Report{
		Kind: kinds[r.IntN(len(kinds))], Title: text(), Cause: text(), New: text(),
		Value: r.IntN(120) - 10, Max: r.IntN(100) - 10, Columns: row(), Rows: [][]string{row(), row()},
	}
	report.Text = fmt.Sprintf("%s %s (%s)", text(), report.New, report.Cause)
	for _, source := range row() {
		report.Dice = append(report.Dice, dice.Rolled{Die: 8, Face: 3, Source: source, Dropped: r.IntN(2) == 0})
	}
	return report
}

func TestAnyReportFitsAndIsSafe(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pieces := []string{" ", " ", " ", "a", "word", "forest-fire", "東京", "🔥", "e\u0301", "\n", "\t", "\r", "\x1b[2J", "\u009b", "\a", "\xff", "\u202e", strings.Repeat("long", 12)}
	text := func() (text string) {
		for range r.IntN(12) {
			text += pieces[r.IntN(len(pieces))]
		}
		return text
	}
	for range 2000 {
		report, width := anyReport(r, text), 30+r.IntN(90)
		out := printed(width, false, report)
		if strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && r != '\t' && unicode.IsControl(r) || r == '\u202e' }) {
			t.Fatalf("%#v\nwrote a control character: %q", report, out)
		}
		if coloured := ansi.Strip(printed(width, true, report)); strings.Join(strings.Fields(coloured), "") != strings.Join(strings.Fields(out), "") {
			t.Fatalf("colour changed the text:\n%s\n%s", out, coloured)
		}
		for l := range strings.Lines(out + printed(width, true, report)) {
			if measure(l) > width && report.Kind != engine.ValueReport {
				t.Fatalf("%#v\nis wider than %d: %q", report, width, l)
			}
		}
	}
}

func TestWrappingLosesNothing(t *testing.T) {
	const text = "  The 東京タワー is well-known, and supercalifragilistic.\nSo   is this."
	for width := range 60 {
		got := strings.Join(strings.Fields(strings.Join(wrap(text, width), "")), "")
		if want := strings.Join(strings.Fields(text), ""); got != want {
			t.Errorf("at %d columns, got %q", width, got)
		}
	}
}

func TestAPipeGetsWholeErrorsAndNoColour(t *testing.T) {
	var b strings.Builder
	message := strings.Repeat("far too long ", 20) + "indeed"
	p := NewPrinter(&b)
	p.Error(errors.New(message + "\x1b[2J"))
	p.Print([]engine.Report{{Kind: engine.HeadingReport, Text: "Ada"}})
	if want := message + "\uFFFD[2J\nAda\n"; b.String() != want {
		t.Errorf("got %q, want %q", b.String(), want)
	}
}

func TestQuestionLayout(t *testing.T) {
	options := func(names ...string) (all []engine.Choice) {
		for _, name := range names {
			name, label, _ := strings.Cut(name, ":")
			all = append(all, engine.Choice{Answer: name, Name: name, Label: label})
		}
		return all
	}
	for _, c := range []struct {
		q    engine.Prompt
		want string
	}{
		{engine.Prompt{ID: "way", Text: "Which way?", Who: "Ada", Options: options("north", "south"), Suggestion: "north"}, `
[Ada] Which way?
  1) north   2) south
way [north]> `},
		{engine.Prompt{ID: "gear", Text: "Take what?", Many: true, Options: options("rope", "lamp", "map", "bread", "knife")}, `
Take what? (pick any)
  1) rope   3) map    5) knife
  2) lamp   4) bread
gear> `},
		{engine.Prompt{ID: "cost", Text: "What now?", GM: true, Who: "Ada", Options: options("fall:She falls into the river below the old bridge", "wait")}, `
[GM, for Ada] What now?
  1) fall  She falls into the river
           below the old bridge
  2) wait
cost> `},
		{engine.Prompt{ID: "n", Text: "How many?", Numeric: true, Options: options("0", "1", "2"), Suggestion: "2"}, `
How many?
  0   1   2
n [2]> `},
	} {
		lines := (&Printer{width: 40}).question(&c.q, 20)
		if diff := cmp.Diff(c.want[1:], strings.Join(append(lines, promptFor(&c.q)), "\n")); diff != "" {
			t.Error(diff)
		}
	}
}
