package shell

import (
	"strings"
	"testing"

	"peril/engine"
)

func TestExportTellsOnlyTheStory(t *testing.T) {
	tb := sit(t, Config{})
	tb.do("scene heat", "trace on", "say They line up.", "note Ada will win.", "tip Type dash.", "say Undone.", "undo", "dice d6=4", "dash ada -- a *flying* start")
	got := Export(tb.history.Steps())
	wantText(t, got, "# Heat\n", "\n## Round 1\n", "\n\nThey line up.\n\n> a \\*flying\\* start\n\n- **Roll d6:** d6=4\n    - Ada: at 0 → 4\n\nIn the left lane.\n")
	for _, private := range []string{"will win", "Type dash", "Undone", "event "} {
		if strings.Contains(got, private) {
			t.Errorf("%q is in:\n%s", private, got)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"<script>&amp;":            `&lt;script&gt;&amp;amp;`,
		"![a](b) `c` _d_ ~e~ \\":   "!\\[a\\](b) \\`c\\` \\_d\\_ \\~e\\~ \\\\",
		"# a\n    b\n===\n- c":     "\\# a\nb\n\\===\n\\- c",
		"1999. A year, 2. or well": `1999\. A year, 2. or well`,
		"\x1b[2J":                  "\uFFFD\\[2J",
	} {
		if got := Markdown([]engine.Report{{Kind: engine.SayReport, Text: text}}); got != want+"\n" {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAStatBlock(t *testing.T) {
	got := Markdown([]engine.Report{
		{Kind: engine.HeadingReport, Text: "Flood"},
		item("Pool", "3d8"),
		item("Limit", "It\nebbs."),
		{Kind: engine.TableReport, Title: "Depth", Columns: []string{"d4", "result"}, Rows: [][]string{{"1-3", "a|b"}, {"4"}}},
	})
	const want = "## Flood\n\n- **Pool:** 3d8\n- **Limit:** It ebbs.\n\n**Depth**\n\n| d4 | result |\n|---|---|\n| 1-3 | a\\|b |\n| 4 |  |\n"
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
