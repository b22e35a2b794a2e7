package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/save"
	"peril/scripting"
)

// ownRace returns a closed save of a race, and the copy of the pack beside it.
func ownRace(t *testing.T) (path, pack string) {
	folder := filepath.Join(t.TempDir(), "game night")
	pack = write(t, filepath.Join(folder, "race.toml"), read(t, "testdata/race.toml"))
	write(t, filepath.Join(folder, "race.lua"), read(t, "testdata/race.lua"))
	path = filepath.Join(folder, "game.peril")
	tb := sit(t, Config{Save: path, Packs: scripting.Options{Packs: []string{pack}}})
	tb.do("scene heat", "dice d6=4", "dash ada")
	must(t, tb.Close())
	return path, pack
}

func edit(t *testing.T, path, old, text string) {
	write(t, path, strings.Replace(read(t, path), old, text, 1))
}

func TestASaveFindsItsPacks(t *testing.T) {
	path, _ := ownRace(t)
	moved := filepath.Join(t.TempDir(), "moved")
	for range 2 {
		tb := sit(t, Config{Save: path})
		if got := tb.do(); got != "" {
			t.Errorf("it opened with %q", got)
		}
		tb.do("expect ada.at 4", "dash ada", "undo")
		must(t, tb.Close())
		must(t, os.Rename(filepath.Dir(path), moved))
		path, moved = filepath.Join(moved, filepath.Base(path)), moved+" again"
	}
}

func TestAGivenPackReplacesTheSaves(t *testing.T) {
	path, pack := ownRace(t)
	write(t, pack, "broken =")
	tb := sit(t, Config{Save: path, Packs: scripting.Options{Packs: []string{"testdata/race.toml"}}})
	tb.do("dash ada")
	h, err := save.Read(path)
	must(t, err)
	for _, p := range h.Packs() {
		if given, _ := filepath.Abs("testdata/race.toml"); p.Name == "race" && p.Path != given {
			t.Errorf("the save has the pack at %s", p.Path)
		}
	}
}

func TestASaveWhosePackIsGoneCanBeRead(t *testing.T) {
	path, pack := ownRace(t)
	before := read(t, path)
	must(t, os.Rename(pack, pack+".away"))
	tb := sit(t, Config{Save: path})
	wantText(t, tb.do(), `"race" is missing`, pack, "read but not played")
	wantText(t, tb.do("log full", "board", "get ada.at"), "d6=4", "Ada")
	tb.refuses("dash ada", "read but not played")
	if read(t, path) != before {
		t.Error("the save changed")
	}
	tb.do("undo", "redo") // which must not make the save forget its pack
	must(t, os.Rename(pack+".away", pack))
	tb.do("reload", "dash ada")
}

func TestASaveWhosePackWasEditedPlaysOn(t *testing.T) {
	path, pack := ownRace(t)
	edit(t, pack, `version = "1"`, `version = "2"`)
	edit(t, pack, "at = {", "wind = { default = 3 }\nplace = {")
	tb := sit(t, Config{Save: path})
	wantText(t, tb.do(), `was version "1" and is now "2"`, "no longer declare Ada.at")
	tb.do("expect ada.at 4", "expect ada.wind 3", "set ada.place 1")
}

func TestReloadKeepsTheOldRulesUntilTheEditIsSound(t *testing.T) {
	path, pack := ownRace(t)
	code := strings.TrimSuffix(pack, "toml") + "lua"
	tb := sit(t, Config{Save: path})
	edit(t, pack, "[game]", "[game")
	tb.refuses("reload", "old rules stay", "race.toml:6")
	edit(t, pack, "[game", "[game]")
	edit(t, code, `"In the "`, `"Down the " ..`)
	tb.refuses("reload", "old rules stay", "race.lua:13")
	wantText(t, tb.do("dash ada"), "In the left")
	edit(t, code, `.. ..`, `..`)
	wantText(t, tb.do("reload", "dash ada"), "Down the left")
}

func TestASaveWhosePackIsBrokenOpensForMending(t *testing.T) {
	path, pack := ownRace(t)
	edit(t, pack, "[game]", "[game")
	tb := sit(t, Config{Save: path})
	wantText(t, tb.do(), "race.toml:6", "reload")
	edit(t, pack, "[game", "[game]")
	tb.do("reload", "dash ada")
}

func TestATornSaveIsReported(t *testing.T) {
	path, _ := ownRace(t)
	whole := read(t, path)
	write(t, path, whole[:len(whole)-20])
	wantText(t, sit(t, Config{Save: path}).do("expect ada.at 0"), "game.peril:3", "cut short")
}

func TestSettingsGivenToASaveTakeEffectOnce(t *testing.T) {
	path, _ := ownRace(t)
	for range 2 {
		tb := sit(t, Config{Save: path, Options: engine.Options{Settings: []engine.Assignment{{Path: "start", Value: "7"}}}})
		if tb.do("expect rules.start 7"); tb.Steps() != 3 {
			t.Errorf("got %d steps", tb.Steps())
		}
		must(t, tb.Close())
	}
}

func TestACommandThatCannotBeSavedIsNotDone(t *testing.T) {
	path, _ := ownRace(t)
	tb := sit(t, Config{Save: path})
	write(t, path, "something else")
	tb.refuses("dash ada", "cannot save")
	tb.refuses("undo", "cannot save")
	if got := tb.do("expect ada.at 4"); got != "" {
		t.Errorf("it showed %q", got)
	}
	tb.refuses("save "+path, "changed it")
	tb.do("save " + path + "2")
	sit(t, Config{Save: path + "2"}).do("expect ada.at 4")
}
