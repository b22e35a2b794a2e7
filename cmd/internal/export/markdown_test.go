package export

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"peril/engine"
)

// rendered returns the HTML that a GitHub Flavored Markdown parser makes of reports.
func rendered(t *testing.T, reports ...engine.Report) string {
	t.Helper()
	var b strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(Markdown(reports)), &b); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(b.String())
}

func TestLinksAndLineBreaksSurvive(t *testing.T) {
	const address = "https://example.com/a_b_c?x=1&amp;y=~2#z"
	for text, want := range map[string]string{
		"See https://example.com/a_b_c?x=1&y=~2#z.": `<p>See <a href="` + address + `">` + address + `</a>.</p>`,
		"(http://example.com/Pit_(hole))":           `<p>(<a href="http://example.com/Pit_(hole)">http://example.com/Pit_(hole)</a>)</p>`,
		"Look!www.example.com/a_b":                  `<p>Look!<a href="http://www.example.com/a_b">www.example.com/a_b</a></p>`,
		"one\ntwo\n\n\nthree":                       "<p>one<br>\ntwo</p>\n<p>three</p>",
	} {
		if got := rendered(t, report(engine.SayReport, text)); got != want {
			t.Errorf("%q:\ngot  %s\nwant %s", text, got, want)
		}
	}
	const want = "<blockquote>\n<p>one<br>\ntwo</p>\n<p>three</p>\n</blockquote>"
	if got := rendered(t, report(engine.FictionReport, "one\ntwo\n\nthree")); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnyTextStaysText(t *testing.T) {
	pieces := append(strings.Split("\\`*_[]()<>|~#$&!-+=:.\"\n   ", ""),
		"word", "1", "&amp;", "<b>", "---", "    ", "https://example.com/", "www.example.com", "a@example.com", "東京")
	ownTags := regexp.MustCompile(`</?(p|br|a|blockquote|h1|ul|li)( href="[^"]*")?>`)
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := ""
		for range 1 + r.IntN(8) {
			text += pieces[r.IntN(len(pieces))]
		}
		for _, kind := range []engine.ReportKind{engine.SayReport, engine.FictionReport, engine.SceneReport, engine.InfoReport} {
			out := rendered(t, report(kind, text))
			if squeezed(html.UnescapeString(ownTags.ReplaceAllString(out, ""))) != squeezed(text) {
				t.Fatalf("%s %q is shown as %s", kind, text, out)
			}
		}
	}
}

func TestAStatBlock(t *testing.T) {
	got := Markdown([]engine.Report{
		{Kind: engine.HeadingReport, Text: "Flood"},
		{Kind: engine.ItemReport, Title: "Pool", Text: "Pool: 3d8"},
		{Kind: engine.ItemReport, Title: "Limit", Text: "Limit: It\nebbs."},
		{Kind: engine.TableReport, Title: "Depth", Columns: []string{"d4", "result"}, Rows: [][]string{{"1-3", "a|b"}, {"4"}}},
	})
	const want = "## Flood\n\n- **Pool:** 3d8\n- **Limit:** It ebbs.\n\n**Depth**\n\n| d4 | result |\n|---|---|\n| 1-3 | a\\|b |\n| 4 |  |\n"
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
