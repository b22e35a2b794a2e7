package engine_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// A type that needs more methods than this has more than one job.
const mostMethods = 50

func TestNoTypeHasTooManyMethods(t *testing.T) {
	methods := map[string]map[string]bool{} // by type; a set, since platforms repeat names
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv != nil {
				receiver, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*"), "[")
				name := filepath.Dir(path) + "." + receiver
				if methods[name] == nil {
					methods[name] = map[string]bool{}
				}
				methods[name][f.Name.Name] = true
			}
		}
		return nil
	})
	if err != nil || len(methods) == 0 {
		t.Fatalf("found %d types with methods: %v", len(methods), err)
	}
	for name, declared := range methods {
		if len(declared) > mostMethods {
			t.Errorf("%s has %d methods, and the most is %d", name, len(declared), mostMethods)
		}
	}
}
