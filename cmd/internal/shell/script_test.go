package shell

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"peril/engine/line"
)

func TestSource(t *testing.T) {
	folder := t.TempDir()
	outer := write(t, filepath.Join(folder, "outer.play"), "scene heat\nsource \"my parts/inner.play\" # beside this\nsay Not reached.")
	write(t, filepath.Join(folder, "my parts", "inner.play"), "dice d6=3\ndash ada\nsource last.lua\n\nexpect ada.at 9\n")
	write(t, filepath.Join(folder, "my parts", "last.lua"), `print(pcall(peril.run, "redo"), peril.get "ada.at")`)
	p := &player{}
	tb := sit(t, Config{Asker: p})
	tb.refuses("source "+outer, "outer.play:2: ", "inner.play:5: expected ada.at to be 9, but it is 3\n    expect ada.at 9")
	wantText(t, tb.do(), "false\t3")
	if asked := p.asked(); asked != "" || tb.Steps() != 2 {
		t.Errorf("it asked %q, and made %d steps", asked, tb.Steps())
	}
	tb.refuses("source "+filepath.Join(folder, "outre.play"), `did you mean "outer.play"`)
	tb.refuses("source "+folder, "cannot read")
}

func TestAScriptThatSourcesItselfIsStopped(t *testing.T) {
	for name, text := range map[string]string{
		"loop.play":  "source loop.play",
		"doubt.play": "! source doubt.play\n! source doubt.play\nsource doubt.play",
		"loop.lua":   `for _ = 1, 2 do pcall(peril.run, "source loop.lua") end`,
	} {
		err := sit(t, Config{}).Source(t.Context(), write(t, filepath.Join(t.TempDir(), name), text))
		if wantError(t, err, "more than 32 deep"); strings.Count(err.Error(), name) > 1 {
			t.Errorf("got %v", err)
		}
	}
}

func TestALuaScriptAsksThePlayer(t *testing.T) {
	p := &player{answers: []string{"back", "up", "ri"}}
	tb := sit(t, Config{Asker: p})
	got := tb.do("source " + write(t, filepath.Join(t.TempDir(), "a.lua"), `print(peril.ask("Which way?", { "left", "right" }))`))
	if got != "right" || len(p.prompts) != 3 {
		t.Errorf("got %q after %d prompts", got, len(p.prompts))
	}
}

func TestAnAnswerRenewsAScriptsBudget(t *testing.T) {
	tb := sit(t, Config{Asker: &player{answers: []string{"yes", "yes"}}})
	tb.do("source " + write(t, filepath.Join(t.TempDir(), "a.lua"), `for _ = 1, 2 do peril.ask "Again?" for _ = 1, 6e6 do end end`))
}

func TestQuitEndsAScript(t *testing.T) {
	for name, text := range map[string]string{"a.play": "seed 1\nquit\nseed 2", "a.lua": `peril.run "seed 1" pcall(peril.run, "quit") peril.run "seed 2"`} {
		tb := sit(t, Config{})
		if must(t, tb.Source(t.Context(), write(t, filepath.Join(t.TempDir(), name), text))); tb.Steps() != 1 {
			t.Errorf("%s made %d steps", name, tb.Steps())
		}
	}
}

func TestFilesAndPipesAreReadAlike(t *testing.T) {
	const script = "scene heat\r\nadd runner Zoë\r\n\r\nset\u00a0zoe.at\t2"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(script)
	must(t, err)
	longest := "#" + strings.Repeat("x", line.MaxLength-1)
	for text, want := range map[string]string{
		"\uFEFF" + script:                            "",
		strings.ReplaceAll(script, "\n", ""):         "",
		wide:                                         "",
		longest + "\r\n" + script:                    "",
		script + "\n" + longest + "x":                ":5: the line is longer than the limit, 64 KiB",
		script + "\n" + longest + longest + "\nundo": ":5: the line is longer than the limit, 64 KiB",
		script + "\nredo\nundo":                      ":5: there is nothing to redo",
	} {
		for _, path := range []string{"-", write(t, filepath.Join(t.TempDir(), "a.play"), text)} {
			tb := sit(t, Config{Input: strings.NewReader(text)})
			if err := tb.Source(t.Context(), path); want == "" {
				must(t, err)
			} else {
				wantError(t, err, want)
			}
			wantText(t, tb.do("expect zoe.at 2", "get zoe.name"), "Zoë")
		}
	}
}

func TestAnEarlySettingLastsAsLongAsItsScript(t *testing.T) {
	tb := sit(t, Config{})
	tb.refuses("set rules.start 3", "no scene")
	tb.refuses("source "+write(t, filepath.Join(t.TempDir(), "a.play"), "set rules.strat 3\nscene heat"), `did you mean "start"`)
	tb.do("scene heat", "expect ada.at 0")
}
