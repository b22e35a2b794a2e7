package term

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"
	"rsc.io/qr"

	"peril/engine"
	"peril/engine/dice"
)

func info(text string) engine.Report { return engine.Report{Kind: engine.InfoReport, Text: text} }

func change(who, text string) engine.Report {
	return engine.Report{Kind: engine.ChangeReport, Title: who, Text: who + ": " + text}
}

func wantOutput(t *testing.T, b *strings.Builder, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.TrimPrefix(want, "\n"), b.String()); diff != "" {
		t.Error(diff)
	}
	b.Reset()
}

func TestNamesDoNotBreakAtAHyphen(t *testing.T) {
	if diff := cmp.Diff([]string{"add the", "forest-fire", "--save"}, wrap("add the forest-fire --save", 16)); diff != "" {
		t.Error(diff)
	}
}

func TestTheResultsOfARollShareLines(t *testing.T) {
	var b strings.Builder
	(&Printer{w: &b, width: 45, spacing: compact}).Print([]engine.Report{
		{Kind: engine.RollReport, Title: "Ada rolls", Dice: []dice.Rolled{{Die: 6, Face: 4}}},
		info("1 hit"), change("Ada", "luck 2 → 1"), change("Ada", "grit 0 → 1"), change("Ada", "rope 3 → 2"), change("Bo", "luck 1 → 0"),
	})
	wantOutput(t, &b, `
Ada rolls  d6=4
1 hit · Ada: luck 2 → 1 · grit 0 → 1
Ada: rope 3 → 2 · Bo: luck 1 → 0
`)
}

func TestAnOpeningDoesNotRepeatItsBoard(t *testing.T) {
	var b strings.Builder
	(&Printer{w: &b, width: 30, spacing: compact}).Print(withBoard(withoutRepeats([]engine.Report{
		{Kind: engine.SceneReport, Text: "The Ford"},
		{Kind: engine.TipReport, Text: "Type wade."},
		{Kind: engine.InfoReport, Text: "New hero: Ada — luck 2", Title: "Ada", Arrival: "hero"},
		{Kind: engine.InfoReport, Text: "New clue: Adamant", Title: "Adamant", Arrival: "clue"},
		{Kind: engine.RoundReport, Text: "Round 1"},
		info("First to act: Ada"),
	}, []engine.Report{
		{Kind: engine.HeadingReport, Text: "The Ford, round 1"},
		{Kind: engine.TableReport, Columns: []string{"Hero", "Luck"}, Rows: [][]string{{"Ada", "2"}}},
	})))
	wantOutput(t, &b, `
══ The Ford ═════════════════

New clue: Adamant
── Round 1 ──────────────────
First to act: Ada

  Hero  Luck
  Ada   2

Tip: Type wade.
`)
}

func TestThePagerShowsEveryLineOnce(t *testing.T) {
	const height = 10
	for count := 1; count < 4*height; count++ {
		reports, want := []engine.Report{{Kind: engine.RollReport, Title: "0"}}, "0\n"
		for i := 1; i < count; i++ {
			reports, want = append(reports, info(fmt.Sprint(i))), want+fmt.Sprintln(i)
		}
		var b strings.Builder
		p := &Printer{w: &b, width: 40, height: height, escapes: true, pager: new(pager)}
		got := ""
		p.pageIfPlay(reports)
		for p.Print(reports); ; p.nextPage() {
			more := p.hasMore()
			page := strings.TrimPrefix(ansi.Strip(b.String()), "\r")
			if rows := strings.Count(page, "\n"); rows >= height || more && rows != height-offerRows {
				t.Fatalf("of %d lines, a page has %d", count, rows)
			}
			got += page
			if b.Reset(); !more {
				break
			}
		}
		if got != want {
			t.Fatalf("of %d lines, got %q", count, got)
		}
	}
}

func TestTheNextPageDoesNotEraseAnAnnouncement(t *testing.T) {
	var b strings.Builder
	p := &Printer{w: &b, width: 40, height: 10, escapes: true, pager: &pager{held: []string{"one", "two"}}}
	p.printNow([]engine.Report{info("Ada moves.")}, nil)
	p.nextPage()
	wantOutput(t, &b, "Ada moves.\none\ntwo\n")
}

func TestOnlyPlayIsPaged(t *testing.T) {
	var b strings.Builder
	p := &Printer{w: &b, width: 40, height: 10, pager: new(pager)}
	help := []engine.Report{info(strings.Repeat("help\n", 30))}
	p.pageIfPlay(help)
	if p.Print(help); p.hasMore() {
		t.Error("help was held back")
	}
}

func TestDiscreetModeWithholdsSecrets(t *testing.T) {
	var b strings.Builder
	c := &Console{out: &Printer{w: &b, width: 60}}
	c.out.discreet = true
	c.Print([]engine.Report{
		info("Rain."), {Kind: engine.NoteReport, Text: "Bo lies."}, info("Thunder."),
		{Kind: engine.ChangeReport, Text: "traitor none → Bo", Secret: true},
	})
	wantOutput(t, &b, "Rain.\n(2 secrets for the GM; type secrets to look)\nThunder.\n")
	c.out.reveal()
	wantOutput(t, &b, "\n\nGM note: Bo lies.\n\ntraitor none → Bo\n")
	c.out.reveal()
	wantOutput(t, &b, "No secrets are waiting to be shown.\n")
	c.out.discreet = false
	c.Print([]engine.Report{{Kind: engine.InfoReport, Text: "Bo runs.", Secret: true}})
	wantOutput(t, &b, "Bo runs.\n")
}

func TestAQRCodeHasEveryModuleAndItsOwnColours(t *testing.T) {
	const link = "http://table.example:8080/join/abcdefghijklmnopqrstuvwxyz"
	code, err := qr.Encode(link, qr.L)
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	if err := (&Printer{w: &b, width: 80, colour: true}).QR(link); err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSuffix(b.String(), "\n"), "\n")
	for y := range code.Size + 2*quietZone {
		if !strings.HasPrefix(rows[y/2], "\x1b[38;5;231;48;5;16m") {
			t.Fatalf("row %d takes its colours from the theme", y/2)
		}
		cells := []rune(ansi.Strip(rows[y/2]))
		for x := range code.Size + 2*quietZone {
			if white := cells[x] == '█' || cells[x] == []rune("▀▄")[y%2]; white == code.Black(x-quietZone, y-quietZone) {
				t.Fatalf("the module at %d, %d is wrong", x, y)
			}
		}
	}
	if err := (&Printer{w: &b, width: 30}).QR(link); err == nil || !strings.Contains(err.Error(), "41 columns") {
		t.Errorf("in a narrow window, got %v", err)
	}
}
