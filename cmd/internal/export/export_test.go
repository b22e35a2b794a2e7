package export

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"peril/engine"
	"peril/engine/dice"
)

func report(kind engine.ReportKind, text string) engine.Report {
	return engine.Report{Kind: kind, Text: text}
}

func change(who, field, from, to string) engine.Report {
	return engine.Report{Kind: engine.ChangeReport, Title: who, Field: field, Old: from, New: to, Text: who + ": " + field + " " + from + " → " + to}
}

func step(line string, reports ...engine.Report) *engine.Step {
	return &engine.Step{Line: line, Reports: reports}
}

func newHero(name, fields string) engine.Report {
	return engine.Report{Kind: engine.InfoReport, Text: "New hero: " + name + fields, Title: name, Arrival: "hero"}
}

// game returns a short game. The word "secret" is in all that must stay private.
func game() []*engine.Step {
	correction, hidden := change("Ada", "luck", "2", "5"), change("Ada", "secret", "no", "yes")
	correction.Correction, hidden.Correction, hidden.Secret = true, true, true
	spent := change("Ada", "rope", "2", "1")
	spent.Bookkeeping = true
	return []*engine.Step{
		step("scene ford",
			report(engine.SceneReport, "The Ford"), report(engine.SayReport, "Rain."), report(engine.NoteReport, "secret"),
			newHero("Ada", " — luck 2"), newHero("Bo", ""), change("Bo", "grit", "3", "0"),
			report(engine.RoundReport, "Round 1"), report(engine.TipReport, "secret"), report(engine.WarningReport, "secret")),
		step("wade ada # secret",
			report(engine.FictionReport, "I hold the rope in my teeth."),
			engine.Report{Kind: engine.RollReport, Title: "Ada wades", Dice: []dice.Rolled{
				{Die: 8, Face: 7, Source: "grit", Counts: "success"}, {Die: 6, Face: 1, Source: "grit", Dropped: true}, {Die: 4, Face: 2, Minus: true},
			}},
			change("River", "depth", "3", "4"), change("Ada", "luck", "2", "1"), report(engine.InfoReport, "She is across"), spent,
			change("River", "depth", "4", "1"), change("Ada", "luck", "1", "2"),
			engine.Report{Kind: engine.InfoReport, Text: "secret", Secret: true}),
		step("set ada.luck 5", correction),
		step("set ada.secret yes", hidden),
		step("SET scene.story.secret Bo", change("", "story secret", "none", "Bo")), // unmarked, as in an older save
		step("lua print(1) peril.run 'show bo'",
			report(engine.ValueReport, "secret"), report(engine.HeadingReport, "secret"), report(engine.SayReport, "secret"), report(engine.ItemReport, "secret")),
		step("say", engine.Report{Kind: engine.SayReport, Title: "Ferryman", Text: "Ferryman: Two coins."}),
		step("next", report(engine.InfoReport, "Do you pay? no"), engine.Report{Kind: engine.OutcomeReport, Title: "won", Text: "The scene is won."}),
		step("continue", report(engine.SceneReport, "The Far Bank"), report(engine.RoundReport, "Round 1")),
	}
}

func story(t *testing.T, steps []*engine.Step, o Options) Document {
	t.Helper()
	d, err := Story(steps, o)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func page(t *testing.T, d Document) string {
	t.Helper()
	var b strings.Builder
	if err := d.WriteHTML(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestEachLevelOfDetail(t *testing.T) {
	// Here ' stands for a backquote, and ⏎ for the two spaces of a line break.
	for detail, want := range map[Detail]string{
		Account: `# The Ford

Rain.

**New heroes:** Ada · Bo

## Round 1

> I hold the rope in my teeth.

**Ada wades.** She is across. (success '7'; other '(1) −2')⏎
*River: depth 3 → 1*

**Ferryman:** Two coins.

Do you pay? No.

**The scene is won.**

# The Far Bank
`,
		StoryAlone: `# The Ford

Rain.

> I hold the rope in my teeth.⏎
> — *Ada wades*

**Ferryman:** Two coins.

Do you pay? No.

**The scene is won.**

# The Far Bank
`,
		FullRecord: `# The Ford

Rain.

- New hero: Ada — luck 2
- New hero: Bo
- Bo: grit 3 → 0

## Round 1

> I hold the rope in my teeth.

- **Ada wades:** grit d8=7 (d6=1); -d4=2
    - River: depth 3 → 4
    - Ada: luck 2 → 1
    - She is across
    - Ada: rope 2 → 1
    - River: depth 4 → 1
    - Ada: luck 1 → 2
- Ada: luck 2 → 5

**Ferryman:** Two coins.

- Do you pay? no

**The scene is won.**

# The Far Bank

## Round 1
`,
	} {
		d := story(t, game(), Options{Detail: detail})
		if diff := cmp.Diff(strings.NewReplacer("'", "`", "⏎", "  ").Replace(want), d.Markdown()); diff != "" {
			t.Errorf("detail %d: %s", detail, diff)
		}
		if html := page(t, d); strings.Contains(html, "secret") || !strings.Contains(html, "<b>Ferryman:</b> Two coins.") {
			t.Errorf("detail %d: the page is\n%s", detail, html)
		}
	}
}

func TestChoosingASceneOrAnEvening(t *testing.T) {
	friday := time.Date(2026, 3, 6, 22, 0, 0, 0, time.UTC)
	at := func(hours time.Duration, kind engine.ReportKind, text string) *engine.Step {
		return &engine.Step{Time: friday.Add(hours * time.Hour), Reports: []engine.Report{report(kind, text)}}
	}
	steps := []*engine.Step{
		step("", report(engine.SceneReport, "The Ford"), report(engine.SayReport, "old")), // with no time
		at(0, engine.SayReport, "late"),
		at(4, engine.SceneReport, "The Far Bank"),
		at(5, engine.SayReport, "later"), // past midnight, but the same evening
		at(50, engine.NoteReport, "preparing"),
		at(168, engine.SayReport, "next week"),
	}
	for o, want := range map[Options]string{
		{Scene: "1"}:               "# The Ford old late",
		{Scene: "far-bank"}:        "# The Far Bank later next week",
		{Scene: "last"}:            "# The Far Bank later next week",
		{Evening: "1"}:             "# The Ford old",
		{Evening: "2"}:             "# The Ford (continued) late # The Far Bank later",
		{Evening: "3"}:             "# The Far Bank (continued) next week",
		{Evening: "last"}:          "# The Far Bank (continued) next week",
		{Scene: "2", Evening: "2"}: "# The Far Bank later",
	} {
		if got := strings.Join(strings.Fields(story(t, steps, o).Markdown()), " "); got != want {
			t.Errorf("%+v: got %q, want %q", o, got, want)
		}
	}
	for o, want := range map[Options]string{
		{Scene: "3"}:               "1 (The Ford) or 2 (The Far Bank)",
		{Scene: "the"}:             "more than one scene",
		{Evening: "0"}:             "this game has 3",
		{Evening: "friday"}:        "this game has 3",
		{Scene: "1", Evening: "3"}: "none of scene 1",
	} {
		if _, err := Story(steps, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
}

func TestAPageKeepsTextAsText(t *testing.T) {
	const markup = `"><img src=x>`
	var reports []engine.Report
	for _, kind := range []engine.ReportKind{
		engine.SceneReport, engine.RoundReport, engine.SayReport, engine.FictionReport, engine.RollReport,
		engine.InfoReport, engine.ChangeReport, engine.ItemReport, engine.TableReport, engine.OutcomeReport,
	} {
		reports = append(reports, engine.Report{
			Kind: kind, Text: markup, Title: markup, New: markup, Columns: []string{markup}, Rows: [][]string{{markup}},
			Dice: []dice.Rolled{{Die: 6, Face: 1, Source: markup}},
		})
	}
	for _, detail := range []Detail{Account, StoryAlone, FullRecord} {
		html := page(t, story(t, []*engine.Step{step("", reports...)}, Options{Detail: detail}))
		if strings.Contains(html, "<img") || !strings.Contains(html, "<h1>&#34;&gt;&lt;img src=x&gt;</h1>") {
			t.Errorf("detail %d: the page is\n%s", detail, html)
		}
	}
}

func TestOnlyANewcomersFieldsAreLeftOut(t *testing.T) {
	var m move
	m.add(newHero("Ada — Jr", " the Bold — luck 2"))
	m.add(report(engine.InfoReport, "New clue: the butler — he lied"))
	want := []resultLine{{Lead: "New hero:", Text: "Ada — Jr the Bold"}, {Text: "New clue: the butler — he lied."}}
	if diff := cmp.Diff(want, m.blocks()[0].Lines); diff != "" {
		t.Error(diff)
	}
}

func TestAResultDoesNotRepeatWhoRolled(t *testing.T) {
	roll := func(title string) engine.Report {
		return engine.Report{Kind: engine.RollReport, Title: title, Dice: []dice.Rolled{{Die: 6, Face: 2}}}
	}
	d := story(t, []*engine.Step{step("chase",
		roll("The Rats react"), report(engine.InfoReport, "The Rats lose, 2 against 5"), change("The Rats", "pool", "d6", "none"),
		roll("Ada leaps"), report(engine.InfoReport, "Ada Minor cheers"),
	)}, Options{Detail: Account})
	for _, want := range []string{"**The Rats react** and lose, 2 against 5.", "**Ada leaps.** Ada Minor cheers.", "The Rats: pool d6 → nothing"} {
		if got := d.Markdown(); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
	if html := page(t, d); !strings.Contains(html, "<b>The Rats react</b> and lose") || !strings.Contains(html, "<b>Ada leaps.</b>") {
		t.Errorf("the page is\n%s", html)
	}
}
