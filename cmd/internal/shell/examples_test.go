package shell

import (
	"path/filepath"
	"strings"
	"testing"
)

const examples = "../../../docs/examples/"

func TestExamplePacks(t *testing.T) {
	for pack, pattern := range map[string]string{
		"flood.toml":  "flood.play",
		"house-rules": "house-rules/tests/*.play",
		"deep-patrol": "deep-patrol/tests/*.play",
		"long-odds":   "long-odds/tests/*.play",
	} {
		files, err := filepath.Glob(examples + pattern)
		if must(t, err); len(files) == 0 {
			t.Errorf("%s has no tests", pack)
		}
		rules := load(t, examples+pack)
		for _, file := range files {
			t.Run(pack+"/"+filepath.Base(file), func(t *testing.T) {
				t.Parallel()
				must(t, Test(t.Context(), rules, file, read(t, file)))
			})
		}
	}
}

func TestAWholeGameIsShort(t *testing.T) {
	if n := strings.Count(read(t, examples+"long-odds/pack.toml")+read(t, examples+"long-odds/rules.lua"), "\n"); n >= 150 {
		t.Errorf("Long Odds has %d lines, and the manual says that it has under 150", n)
	}
}
