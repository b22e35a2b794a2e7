package workshop

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/shell"
	"peril/scripting"
)

// Test runs the tests of the pack at path, or the one test that path names. It
// tells done how each went, and returns how many there were. The error is for
// tests that could not be run, or for having none.
func Test(ctx context.Context, o scripting.Options, seed uint64, path string, done func(file string, err error)) (int, error) {
	p, err := scripting.Find(o, path)
	if err != nil {
		if _, absent := os.Stat(path); absent == nil && isScript(path) {
			err = fmt.Errorf("%s is part of no pack; put it in a pack's folder or beside a .toml file of the same name, or use peril run", path)
		}
		return 0, err
	}
	rules, tests, err := p.Tests(o)
	if err != nil {
		return 0, err
	}
	if isScript(path) {
		tests = slices.DeleteFunc(tests, func(t scripting.Test) bool { return !sameFile(t.Path, path) })
	}
	if len(tests) == 0 {
		return 0, fmt.Errorf("%s has no tests; write one as %s, or play and type record FILE", path, firstTest(p))
	}
	for _, t := range tests {
		ctx, stop := guard.Heap(ctx)
		done(t.Path, guard.Blame(ctx, shell.TestFrom(ctx, seed, rules, t.Path, t.Text)))
		stop()
	}
	return len(tests), nil
}

func isScript(path string) bool { return strings.EqualFold(filepath.Ext(path), ".play") }

func sameFile(a, b string) bool {
	x, errA := os.Stat(a)
	y, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(x, y)
}

// firstTest returns where a test of p would be found.
func firstTest(p *scripting.Pack) string {
	if ext := filepath.Ext(p.Path); strings.EqualFold(ext, ".toml") {
		return strings.TrimSuffix(p.Path, ext) + ".play"
	}
	return filepath.Join(p.Path, "tests", "NAME.play")
}
