package shell

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"peril/engine"
	"peril/engine/save"
	"peril/scripting"
)

// campaign returns a folder with a closed save of a race, whose pack is in a subfolder.
func campaign(t *testing.T) (folder string) {
	folder = filepath.Join(t.TempDir(), "campaign")
	pack := write(t, filepath.Join(folder, "packs", "race.toml"), read(t, "testdata/race.toml"))
	write(t, filepath.Join(folder, "packs", "race.lua"), read(t, "testdata/race.lua"))
	extra := write(t, filepath.Join(folder, "packs", "extra.toml"), "needs = [\"race\"]\n[runner.guest]")
	tb := sit(t, Config{Save: filepath.Join(folder, "game.peril"), Packs: scripting.Options{Packs: []string{pack, extra}}})
	tb.do("scene heat")
	must(t, tb.Close())
	return folder
}

func TestACopiedCampaignUsesItsOwnPacks(t *testing.T) {
	twin := filepath.Join(t.TempDir(), "copy")
	must(t, os.CopyFS(twin, os.DirFS(campaign(t))))
	edit(t, filepath.Join(twin, "packs", "race.lua"), "In the ", "Down the ")
	wantText(t, sit(t, Config{Save: filepath.Join(twin, "game.peril")}).do("dash ada"), "Down the left")
}

func TestASaveFromWindowsFindsItsPacks(t *testing.T) {
	folder := campaign(t)
	played, err := save.Read(filepath.Join(folder, "game.peril"))
	must(t, err)
	path := filepath.Join(folder, "old.peril")
	must(t, save.Write(path, save.Header{Packs: []save.Pack{{Name: "race", Path: `C:\Games\campaign\packs\race.toml`, Asked: true}}}, played.Steps()))
	sit(t, Config{Save: path}).do("scene heat", "dash ada")
}

func TestAPackThatIsMissingForAStepIsNotForgotten(t *testing.T) {
	folder := campaign(t)
	path, extra := filepath.Join(folder, "game.peril"), filepath.Join(folder, "packs", "extra.toml")
	for _, lines := range [][]string{{"dash ada"}, {"reload forget", "dash ada"}} {
		must(t, os.Rename(extra, extra+".away"))
		tb := sit(t, Config{Save: path})
		wantText(t, tb.do(lines...), `"extra" is missing`)
		must(t, errors.Join(tb.Close(), os.Rename(extra+".away", extra)))
		tb = sit(t, Config{Save: path})
		if err := tb.Exec(t.Context(), "show guest"); (err == nil) != (len(lines) == 1) {
			t.Errorf("after %q: got %v", lines, err)
		}
		must(t, tb.Close())
	}
}

func TestASettingLastsIntoLaterDaysAndScenes(t *testing.T) {
	path := filepath.Join(campaign(t), "game.peril")
	tb := sit(t, Config{Save: path, Options: engine.Options{Settings: []engine.Assignment{{Path: "start", Value: "7"}}}})
	must(t, tb.Close())
	sit(t, Config{Save: path}).do("scene danger-patrol", "scene heat", "expect ada.at 7")
}

func TestAHashWithinAFilesNameIsPartOfIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game#2")
	if sit(t, Config{}).do("scene heat", "save "+path+" # a comment"); !exists(path) {
		t.Error("the copy has another name")
	}
}

func TestEveryExampleInHelpRuns(t *testing.T) {
	for _, scene := range []string{"tutorial", "red-ridge"} {
		tb := sit(t, Config{Options: engine.Options{Seed: 1, KeepRuntime: true}})
		tb.do("scene " + scene)
		tb.files.folder = t.TempDir()
		examples := 0
		for _, c := range tb.allCommands(t.Context()) {
			if c.Pack != "" || c.Example == "" || c.Name == "sim" { // a pack's own are tested with the pack
				continue
			}
			twin := &Shell{room: tb.room.Fork(), files: tb.files}
			if err := errors.Join(twin.Exec(t.Context(), c.Example), twin.Close()); err != nil {
				t.Errorf("%s: %s: %v", scene, c.Example, err)
			}
			examples++
		}
		if examples < 25 {
			t.Errorf("%s has only %d examples", scene, examples)
		}
	}
}

func BenchmarkRecord(b *testing.B) {
	for _, n := range []int{300, 3000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			tb := sit(b, Config{Options: engine.Options{KeepRuntime: true}})
			for tb.do("scene heat"); tb.Steps() < n; {
				tb.do("dash ada", "add runner Bo", "remove bo")
			}
			for b.Loop() {
				tb.do("record " + filepath.Join(b.TempDir(), "game.play"))
			}
		})
	}
}

func TestALatePackCannotTakeOverAFieldThatHasValues(t *testing.T) {
	folder := t.TempDir()
	own := scripting.Options{Packs: []string{write(t, filepath.Join(folder, "own.toml"), "needs = [\"heroic\"]\n[fields.hero]\nxp = { default = \"green\" }")}}
	early, late := filepath.Join(folder, "early.peril"), filepath.Join(folder, "late.peril")
	for path, packs := range map[string]scripting.Options{early: own, late: {Packs: []string{}}} {
		tb := sit(t, Config{Save: path, Packs: packs})
		tb.do("scene red-ridge")
		must(t, tb.Close())
	}
	sit(t, Config{Save: early, Packs: own}).do("expect nell.xp green")
	if _, err := Open(t.Context(), Config{Save: late, Packs: own}); err == nil {
		t.Error("the pack took over the heroes' XP")
	} else {
		wantText(t, err.Error(), "rename the field in own")
	}
	sit(t, Config{Save: late}).do("expect nell.xp 0")
}
