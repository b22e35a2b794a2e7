package home

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func newSave(t *testing.T, f Folder, name string) string {
	t.Helper()
	path, err := f.NewSave(name)
	if err == nil {
		err = os.WriteFile(path, nil, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestANewSaveHasAFreeNameInTheFolder(t *testing.T) {
	f := Folder(t.TempDir())
	for _, c := range [][2]string{
		{"High Water", "high-water-1"},
		{"high-water", "high-water-2"},
		{"../../Épée:du roi", "epee-du-roi-1"},
		{"???", "game-1"},
		{strings.Repeat("龍", 200), strings.Repeat("龍", 40) + "-1"},
	} {
		path := newSave(t, f, c[0])
		if found, _ := f.Locate(c[1]); found != path || filepath.Dir(path) != f.saves() {
			t.Errorf("%q is saved as %s, want the name %s", c[0], path, c[1])
		}
	}
}

func TestTheLastGameMovesWithTheFolder(t *testing.T) {
	old, moved := Folder(filepath.Join(t.TempDir(), "old")), Folder(filepath.Join(t.TempDir(), "moved"))
	if err := old.SetLast(newSave(t, old, "ford")); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(string(old), string(moved)); err != nil {
		t.Fatal(err)
	}
	if want, _ := moved.Locate("ford-1"); moved.Last() != want || old.Last() != "" {
		t.Errorf("the last game is %q, want %q", moved.Last(), want)
	}
}
