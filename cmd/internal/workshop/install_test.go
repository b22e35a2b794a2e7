package workshop

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestInstallUnpacksAZip(t *testing.T) {
	for name, files := range map[string][2]string{
		"a wrapped folder": {"bog-main/pack.toml", "bog-main/bog.lua"},
		"a single file":    {"bog.toml", "bog.lua"},
	} {
		t.Run(name, func(t *testing.T) {
			path, packs := filepath.Join(t.TempDir(), "download.zip"), t.TempDir()
			f, err := os.Create(path)
			must(t, err)
			w := zip.NewWriter(f)
			must(t, w.AddFS(fstest.MapFS{
				files[0]: {Data: []byte("name = 'bog'\n[hazard.bog]\npool = '2d8'\nsfx.sinking = true")},
				files[1]: {Data: []byte(`peril.trait "sinking" {}`)},
			}))
			must(t, w.Close())
			must(t, f.Close())

			_, err = Install(t.Context(), packs, path)
			must(t, err)
			must(t, fstest.TestFS(os.DirFS(packs), "bog/pack.toml", "bog/bog.lua"))
		})
	}
}

func TestRenameAllTakesBackItsMoves(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("old", nil, 0o666))
	if err := renameAll([]move{{"old", "aside"}, {"absent", "old"}}); err == nil {
		t.Fatal("moving an absent file succeeded")
	}
	if _, err := os.Stat("old"); err != nil {
		t.Errorf("the first move was not taken back: %v", err)
	}
}

func TestInstallLosesNoHiddenFile(t *testing.T) {
	packs, fresh := t.TempDir(), filepath.Join(t.TempDir(), "bog")
	must(t, os.CopyFS(packs, fstest.MapFS{"bog/pack.toml": {}, "bog/.git/HEAD": {}}))
	must(t, os.CopyFS(fresh, fstest.MapFS{"pack.toml": {}}))
	install := func(path string, kept string) {
		t.Helper()
		_, err := Install(t.Context(), packs, path)
		must(t, err)
		_, err = os.Stat(filepath.Join(packs, kept, ".git", "HEAD"))
		must(t, err)
	}
	install(filepath.Join(packs, "bog"), "bog")
	install(fresh, ".replaced/bog/bog")
	install(fresh, ".replaced/bog/bog")
	install(filepath.Join(packs, ".replaced", "bog", "bog"), ".replaced/bog/bog")
}
