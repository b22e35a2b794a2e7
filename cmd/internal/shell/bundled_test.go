package shell

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"peril/packs"
)

func TestBundledPacks(t *testing.T) {
	rules := load(t)
	manifests, err := fs.Glob(packs.FS(), "*/pack.toml")
	must(t, err)
	if len(manifests) == 0 {
		t.Fatal("found no packs")
	}
	for _, manifest := range manifests {
		pack := path.Dir(manifest)
		files, err := fs.Glob(packs.FS(), pack+"/tests/*.play")
		must(t, err)
		if len(files) == 0 {
			t.Errorf("%s has no tests", pack)
		}
		for _, file := range files {
			t.Run(pack+"/"+strings.TrimSuffix(path.Base(file), ".play"), func(t *testing.T) {
				t.Parallel()
				script, err := fs.ReadFile(packs.FS(), file)
				must(t, err)
				must(t, Test(t.Context(), rules, path.Join("../../../packs", file), string(script)))
			})
		}
	}
}

func TestASheetListsAbilitiesInTheOrderOfTheCards(t *testing.T) {
	tb := sit(t, Config{})
	wantText(t, tb.do("scene danger-patrol", "add stella-comet", "show stella"), "heart 1, weird 0, action 2")
}
