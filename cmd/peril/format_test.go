package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/save"
	"peril/engine/state"
)

// The saves in testdata/format-1 are never to be made again: every later Peril
// must open them as they are. Each has 16 steps in force, and one undone.
func TestSavesInFormatOne(t *testing.T) {
	for game, c := range map[string]struct {
		values       map[string]string // by path
		answer       string            // given at a prompt
		told, secret string
		move         string // to play on with
	}{
		"danger-patrol": {
			map[string]string{
				"scene.round": "2", "scene.meter": "3", "scene.triggers.pumps-lost": "fired", "rules.meter_limit": "12", "last.hits": "1",
				"Stella Comet.threat_dice": "3", "Zoë O'Neil.abilities.action": "2", "Baron Cinder.weakness": "cunning",
				"Forest Fire.pool": "2d8", "Forest Fire.sfx.immunity.trait": "hazards:immunity", "Scalding Steam.status": "active",
			},
			`complication="Gravity Well"`, "“Sauve qui peut!”", "The Baron wants the seed vault.", "attack flint baron power battle",
		},
		"heroic": {
			map[string]string{
				"scene.round": "2", "scene.doom": "5d6", "scene.story.bridge": "sealed", "scene.triggers.panic": "fired", "rules.starting_pp": "2",
				"Zoë O'Neil.pp": "5", "Nell Downpour.stress.mental": "d6", "Granite Gus.assets.Wet Sheets": "d12",
				"Black Death.pool": "d12 2d10", "Black Death.complications.Quarantined": "d10", "The Sexton.complications.Dazzled": "d6",
			},
			"answer=yes", "The barrier comes down.", "The Sexton is listening.", "attack nell death",
		},
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			path, peril := fixture(t, "format-1", game)
			isWhole := func() *save.History {
				history, world := restored(t, path)
				if len(history.Steps()) != 16 || history.Torn() != 0 {
					t.Errorf("it has %d steps, and line %d is torn", len(history.Steps()), history.Torn())
				}
				for path, want := range c.values {
					if got := valueAt(world, path); got != want {
						t.Errorf("%s is %s, want %s", path, got, want)
					}
				}
				return history
			}

			var lines []string
			for _, step := range isWhole().Steps() {
				lines = append(lines, step.Replay()...)
			}
			if script := strings.Join(lines, "\n"); !strings.Contains(script, c.answer) {
				t.Errorf("%s is not among the answers:\n%s", c.answer, script)
			}
			const undone = "This is taken back."
			if story := peril("", "export"); !strings.Contains(story, c.told) || strings.Contains(story, c.secret) || strings.Contains(story, undone) {
				t.Errorf("the export is:\n%s", story)
			}
			if log := peril("redo\nundo 17\nredo 16\nlog all", "run", "-", "--save"); !strings.Contains(log, c.secret) || !strings.Contains(log, undone) {
				t.Errorf("the log is:\n%s", log)
			}
			isWhole()
			peril("board\n"+c.move+"\nnext\nundo 2", "run", "-", "--save")
			isWhole()
		})
	}
}

// The save in testdata/format-2 is never to be made again either. Its steps 4 to
// 7 are an amendment, a setting was given on its second day, and one step is undone.
func TestASaveInFormatTwo(t *testing.T) {
	t.Parallel()
	path, peril := fixture(t, "format-2", "danger-patrol")
	isWhole := func() *save.History {
		history, world := restored(t, path)
		if history.Len() != 9 || history.Torn() != 0 {
			t.Fatalf("it has %d steps, and line %d is torn", history.Len(), history.Torn())
		}
		for path, want := range map[string]string{
			"scene.round": "2", "scene.meter": "2", "scene.story": "traitor Tin, vault sealed", "rules.meter_limit": "14",
			"Forest Fire.pool": "2d8", "Stella Comet.threat_dice": "2",
		} {
			if got := valueAt(world, path); got != want {
				t.Errorf("%s is %s, want %s", path, got, want)
			}
		}
		return history
	}

	history := isWhole()
	if move := history.Step(3); move.Seat.Role != engine.PlayerRole || len(move.Rolled) != 6 || move.Time.Year() != 2026 {
		t.Errorf("the player's move is %+v", move)
	}
	if got := history.Settings(); len(got) != 1 || got[0].Value != "14" {
		t.Errorf("the settings are %v", got)
	}
	g := engine.New(nil, engine.Options{})
	if err := errors.Join(history.Restore(g), history.Undo(g, 3)); err != nil || history.Step(4).Line != "say The dome creaks." {
		t.Errorf("undoing the amendment gave %q, %v", history.Step(4).Line, err)
	}
	story := peril("", "export")
	for text, want := range map[string]bool{"The dome groans.": true, "creaks": false, "seed vault": false, "traitor": false, "for the GM": false, "taken back": false} {
		if strings.Contains(story, text) != want {
			t.Errorf("whether the export has %q should be %v:\n%s", text, want, story)
		}
	}
	peril("redo\nattack flint baron power battle\nundo 2", "run", "-", "--save")
	isWhole()
}

// fixture returns the path of a copy of a save, and a function that runs the
// program with that path as its last argument.
func fixture(t *testing.T, format, game string) (path string, peril func(input string, args ...string) string) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(filepath.Join("testdata", format))); err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(folder, game+".peril")
	return path, func(input string, args ...string) string {
		cmd := exec.Command("peril", append(args, path)...)
		cmd.Env, cmd.Stdin = append(os.Environ(), "PERIL_HOME="+folder), strings.NewReader(input)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%q: %v\n%s", input, err, out)
		}
		return string(out)
	}
}

// restored returns what a save holds, without the help of any pack.
func restored(t *testing.T, path string) (*save.History, *state.World) {
	g := engine.New(nil, engine.Options{})
	history, err := save.Read(path)
	if err == nil {
		err = history.Restore(g)
	}
	if err != nil {
		t.Fatal(err)
	}
	return history, g.World()
}

func valueAt(w *state.World, path string) string {
	parts := strings.Split(path, ".")
	e := w.Exactly(parts[0])
	if id, ok := map[string]state.ID{"scene": state.SceneID, "rules": state.RulesID, "last": state.LastID}[parts[0]]; ok {
		e = w.Entity(id)
	}
	if e == nil {
		return "nobody's"
	}
	return state.Format(state.At(e.Get(parts[1]), parts[2:]...), w)
}
