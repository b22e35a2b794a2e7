package engine_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// No identifier of the core may hold a word that belongs to one of the games.
func TestGoKnowsNoGame(t *testing.T) {
	gameWord := regexp.MustCompile(`(?i)hero|threat|hazard|doom|danger|patrol|villain|stress|trauma|complication|stunt|plot|hunger|immun|opportunit|countdown|weakness|\bmeter`)
	humps := regexp.MustCompile(`[A-Z]`)
	identifiers := 0
	visit := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
		for _, kind, name := s.Scan(); kind != token.EOF; _, kind, name = s.Scan() {
			if kind != token.IDENT {
				continue
			}
			if identifiers++; gameWord.MatchString(humps.ReplaceAllString(name, " $0")) {
				t.Errorf("%s: %s belongs to a game", path, name)
			}
		}
		return err
	}
	for _, root := range []string{".", "../scripting"} {
		if err := filepath.WalkDir(root, visit); err != nil {
			t.Fatal(err)
		}
	}
	if identifiers == 0 {
		t.Error("found no source")
	}
}
