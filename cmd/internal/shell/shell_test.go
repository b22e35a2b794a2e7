package shell

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/scripting"
)

// A table is a shell under test, with all that it has shown.
type table struct {
	*Shell
	t          testing.TB
	shown      []engine.Report
	remembered []string
}

// sit opens a shell. Without packs or a save, it has the race.
func sit(t testing.TB, config Config) *table {
	t.Helper()
	tb := &table{t: t}
	if config.Packs.Packs == nil && !exists(config.Save) {
		config.Packs.Packs = []string{"testdata/race.toml"}
	}
	config.Print = func(reports []engine.Report) { tb.shown = append(tb.shown, reports...) }
	config.Remember = func(line string) { tb.remembered = append(tb.remembered, line) }
	var err error
	tb.Shell, err = Open(t.Context(), config)
	must(t, err)
	t.Cleanup(func() { must(t, tb.Close()) })
	return tb
}

// Game returns a copy of the game as it stands.
func (s *Shell) Game() *engine.Game { return s.room.Snapshot().Game }

func (s *Shell) Steps() int { return s.room.Steps() }

func (s *Shell) step(n int) *engine.Step { return s.room.Snapshot().Steps()[n-1] }

func (s *Shell) rules() engine.Rules { return s.room.Snapshot().Rules }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// do runs lines that must succeed, and returns all that has been shown since it
// was last called.
func (tb *table) do(lines ...string) string {
	tb.t.Helper()
	for _, text := range lines {
		if err := tb.Exec(tb.t.Context(), text); err != nil {
			tb.t.Fatalf("%s: %s", text, room.Explain(err))
		}
	}
	var texts []string
	for _, r := range tb.shown {
		texts = append(texts, r.Text)
	}
	tb.shown = nil
	return strings.Join(texts, "\n")
}

func (tb *table) refuses(text string, parts ...string) {
	tb.t.Helper()
	wantError(tb.t, tb.Exec(tb.t.Context(), text), parts...)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(room.Explain(err))
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("got no error, want one with %q", parts)
	}
	wantText(t, room.Explain(err), parts...)
}

func wantText(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in:\n%s", part, got)
		}
	}
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func load(t testing.TB, packs ...string) engine.Rules {
	t.Helper()
	rules, _, err := scripting.Load(scripting.Options{Packs: packs})
	must(t, err)
	return rules
}

// A player gives prepared answers, and keeps the prompts.
type player struct {
	answers []string
	prompts []engine.Prompt
}

func (p *player) Ask(prompt *engine.Prompt) (string, error) {
	if p.prompts = append(p.prompts, *prompt); len(p.answers) == 0 {
		return "", engine.ErrCalledOff
	}
	answer := p.answers[0]
	if p.answers = p.answers[1:]; answer == "back" {
		return "", ErrBack
	}
	return answer, nil
}

func (p *player) asked() string {
	var ids []string
	for _, prompt := range p.prompts {
		ids = append(ids, prompt.ID)
	}
	p.prompts = nil
	return strings.Join(ids, " ")
}

func TestFacesWaitUntilTheyAreUsed(t *testing.T) {
	tb := sit(t, Config{})
	tb.do("scene heat", "DICE d6=5  # a comment", "say Ready.", "board", "! dash nobody", "! dice d6=7", "! roll d8", "undo")
	if got := tb.Waiting(); got != "dice d6=5" {
		t.Errorf("got %q waiting", got)
	}
	if tb.do("dash ada", "expect ada.at 5"); tb.Waiting() != "" {
		t.Errorf("%q is still waiting", tb.Waiting())
	}
	if tb.do("dice d6=1", "dice auto"); tb.Waiting() != "" {
		t.Errorf("%q outlasted dice auto", tb.Waiting())
	}
}

func TestModes(t *testing.T) {
	p := &player{answers: []string{"3", "right", "2", "4"}}
	tb := sit(t, Config{Asker: p})
	tb.do("scene heat")
	for _, test := range []struct{ mode, asked, waiting string }{
		{"auto off", "pace lane", ""},
		{"Auto GM", "pace", "auto gm"},
		{"auto on", "", "auto on"},
		{"dice ask heroes", "", "dice ask heroes; auto on"}, // a free roll is the GM's
		{"dice ask", "faces", "dice ask; auto on"},
	} {
		tb.do(test.mode, "dash ada")
		if asked := p.asked(); asked != test.asked || tb.Waiting() != test.waiting {
			t.Errorf("%s: asked %q, with %q waiting", test.mode, asked, tb.Waiting())
		}
	}
}

func TestWrongUsageSaysHowToWriteIt(t *testing.T) {
	tb := sit(t, Config{})
	tb.do("scene heat")
	for _, text := range []string{"auto", "auto maybe", "trace", "dice ask me", "undo 0", "undo -1", "undo two", "undo to", "undo 1 2", "redo x", "log some", "save", "source", "record", "reload now", "quit now", "undo -- oops", "!", "! # nothing"} {
		tb.refuses(text, "write it as")
	}
}

func TestAFailedCommandIsTraced(t *testing.T) {
	tb := sit(t, Config{})
	tb.do("scene heat", "trace on")
	tb.refuses("lua peril.next_round() error('no')")
	if got := tb.do(); !strings.Contains(got, "event round_start") || strings.Contains(got, "Round 2") {
		t.Errorf("want the trace alone, got:\n%s", got)
	}
}

func TestBackAsksTheLastQuestionAgain(t *testing.T) {
	p := &player{answers: []string{"back", "9", "2", "back", "3", "right"}}
	tb := sit(t, Config{Asker: p})
	tb.do("scene heat", "dice d6=4", "dash ada", "expect ada.at 12")
	rolls := 0
	for _, prompt := range p.prompts {
		for _, r := range prompt.Reports {
			if r.Kind == engine.RollReport {
				rolls++
			}
		}
	}
	wantText(t, p.prompts[1].Problem, "first question")
	if asked := p.asked(); asked != "pace pace pace lane pace lane" || rolls != 1 {
		t.Errorf("asked %q, and showed the roll %d times", asked, rolls)
	}
	tb.do("undo")
	if want := []string{"dice d6=4", "dash ada pace=3 lane=right"}; !slices.Equal(tb.remembered, want) {
		t.Errorf("remembered %q, want %q", tb.remembered, want)
	}
}

func TestWhatIsNotRefusedIsTakenBack(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "game")
	script := write(t, filepath.Join(t.TempDir(), "go.play"), "dash ada")
	tb := sit(t, Config{Save: path})
	tb.do("scene heat", "dash ada", "dice d6=2")
	world, saved := tb.Game().World().Clone(), read(t, path)
	for _, text := range []string{"dash ada", "board", "undo", "dice d6=3", "auto on", "quit", "source " + script, "save " + path + "2", "record " + path + "3"} {
		tb.refuses("! "+text, "to be refused")
		files, _ := os.ReadDir(folder)
		files = slices.DeleteFunc(files, func(f os.DirEntry) bool { return strings.HasSuffix(f.Name(), ".lock") })
		if !tb.Game().World().Equal(world) || read(t, path) != saved || tb.Waiting() != "dice d6=2" || len(files) != 1 {
			t.Errorf("! %s changed something", text)
		}
	}
	wantText(t, tb.do("!redo", "!dash nobody"), "nothing to redo", `"nobody"`)
	tb.refuses("!! redo", "one !")
}

func TestUndoRedoAndLog(t *testing.T) {
	tb := sit(t, Config{})
	tb.refuses("undo", "nothing to undo")
	tb.do("scene heat", "set ada.at 1", "set ada.at 2", "get ada.at", "note Secret.")
	wantText(t, tb.do("log"), "1. scene heat", "3. set ada.at 2 · Ada: at 1 → 2\n4. note Secret.")
	wantText(t, tb.do("log full"), "3. set ada.at 2\nAda: at 1 → 2")
	wantText(t, tb.do("log step 2"), "2. set ada.at 1\nAda: at 0 → 1")
	wantText(t, tb.do("undo 2", "expect ada.at 1"), "Undid step 4: note Secret.\nUndid step 3: set ada.at 2")
	wantText(t, tb.do("redo", "expect ada.at 2"), "Redid step 3: set ada.at 2")
	tb.refuses("redo 2", "only 1 step")
	tb.refuses("undo 4", "only 3 steps")
	tb.refuses("undo to 4", "no step 4")
	tb.do("undo to 1", "expect ada.at 0", "say Instead.", "! redo")
	if got := tb.do("log 1 full"); got != "2. say Instead.\nInstead." {
		t.Errorf("got %q", got)
	}
	tb.do("undo to 0", "! dash ada", "redo 2", "dash ada")
}

func TestQuitAndCancelling(t *testing.T) {
	tb := sit(t, Config{})
	for _, text := range []string{"quit", "EXIT # now"} {
		if err := tb.Exec(t.Context(), text); !errors.Is(err, ErrQuit) {
			t.Errorf("%s: got %v", text, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wantError(t, tb.Exec(ctx, "! roll 4d0"), "called off")
}

func TestHelp(t *testing.T) {
	tb := sit(t, Config{})
	wantText(t, tb.do("help"), "list scenes")
	tb.do("scene heat")
	if got := tb.do("help"); !strings.HasPrefix(got, "The Race\ndash: Moves a runner by a roll\n") {
		t.Errorf("got:\n%s", got)
	}
	wantText(t, tb.do("HELP Dash"), "dash RUNNER [pace=…]", "pace: How fast? [1]", "left or right", "Example: dash ada pace=2")
	wantText(t, tb.do("help saves"), "## Format 1")
	wantText(t, tb.do("help manual"), "saves: Saves and undo")
	wantText(t, tb.do("help exit"), "Leaves Peril")
	tb.refuses("help udno", `did you mean "undo"`)

	tb.do("scene danger-patrol")
	wantText(t, tb.do("help add"), "add KIND", "add hero", "add threat")
	overview := tb.do("help")
	if n := strings.Count(overview, "\n") + 1; n > 23 {
		t.Errorf("the overview takes %d lines", n)
	}
	for _, c := range tb.allCommands(t.Context()) {
		first, _, _ := strings.Cut(c.Name, " ")
		wantText(t, overview, first)
		wantText(t, tb.do("help "+c.Name), c.Help, c.Example)
	}
}

func TestEveryReservedWordIsACommand(t *testing.T) {
	tb := sit(t, Config{})
	for _, word := range Reserved() {
		if tb.findCommand(t.Context(), word) == nil {
			t.Errorf("%q is reserved for nothing", word)
		}
	}
}

func TestComplete(t *testing.T) {
	tb := sit(t, Config{})
	tb.do("scene heat")
	for before, want := range map[string]string{"": "undo", "! ": "dash", "! dash ": "Ada", "auto ": "gm", "dice ask ": "heroes", "help ": "dash", "help manual ": "saves"} {
		if got := tb.Complete(t.Context(), before, ""); !slices.Contains(got, want) {
			t.Errorf("after %q: want %q among %q", before, want, got)
		}
	}
}
