package workshop

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"peril/cmd/internal/shell"
	"peril/engine/words"
	"peril/scripting"
)

// replacedFolder, among the installed packs, keeps the last version that each
// had replaced. The loader passes over it, as its name starts with a dot.
const replacedFolder = ".replaced"

// An Installation is a pack that has been put in place.
type Installation struct {
	Name     string
	Path     string
	Unmoved  bool   // it was among the installed packs already, and has been left alone
	Replaced string // where the earlier version went, if there was one
}

// Install checks the pack at path, and copies it into a folder of packs as a
// folder of its own. If anything fails, the installed packs are as they were.
// The error is a [content.Problems] if the pack has any.
func Install(ctx context.Context, packs, path string) (*Installation, error) {
	p, err := scripting.Open(path)
	if err != nil {
		return nil, err
	}
	if isBundled(p.Name) {
		return nil, fmt.Errorf(`there is already a bundled pack called %q; give this one another name, as in name = "my-%[1]s"`, p.Name)
	}
	if problems, err := p.Check(ctx, scripting.Options{Installed: packs, Reserved: shell.Reserved()}); err != nil {
		return nil, err
	} else if problems != nil {
		return nil, problems
	}
	files, err := p.Files()
	if err != nil {
		return nil, err
	}
	done := &Installation{Name: p.Name, Path: filepath.Join(packs, p.Name)}
	var earlier []string
	for _, old := range scripting.Installed(packs) {
		if words.Same(old.Name, p.Name) {
			if isWithin(p.Path, old.Path) {
				return &Installation{Name: p.Name, Path: old.Path, Unmoved: true}, nil
			}
			earlier = append(earlier, old.Paths()...)
		}
	}
	if _, err := os.Lstat(done.Path); err == nil && !slices.ContainsFunc(earlier, func(old string) bool { return sameFile(old, done.Path) }) {
		return nil, fmt.Errorf("%s is in the way, and is not an earlier version of %q; move it, or give this pack another name", done.Path, p.Name)
	}
	if earlier != nil {
		done.Replaced = archiveFor(filepath.Join(packs, replacedFolder, p.Name), p.Path)
	}
	return done, done.place(files, earlier)
}

// isWithin reports whether path is folder, or lies in it.
func isWithin(path, folder string) bool {
	path, _ = filepath.Abs(path)
	for ; !sameFile(path, folder); path = filepath.Dir(path) {
		if path == filepath.Dir(path) {
			return false
		}
	}
	return true
}

// archiveFor returns the folder that a replaced version goes to, which is
// emptied first. That is the usual one, unless it holds the pack being installed,
// or hidden files such as .git, which no installed copy has taken along.
func archiveFor(usual, source string) string {
	folder := usual
	for n := 2; isWithin(source, folder) || hasHiddenFiles(folder); n++ {
		folder = fmt.Sprintf("%s.%d", usual, n)
	}
	return folder
}

func hasHiddenFiles(folder string) (found bool) {
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		found = found || strings.HasPrefix(filepath.Base(path), ".")
		return nil
	})
	return found
}

// place writes the files out of sight, and then swaps them for the earlier ones.
func (in *Installation) place(files map[string][]byte, earlier []string) error {
	packs := filepath.Dir(in.Path)
	if err := os.MkdirAll(packs, 0o700); err != nil {
		return fmt.Errorf("cannot make the folder for packs: %w; set PERIL_HOME to a folder that you can write to", err)
	}
	draft, err := os.MkdirTemp(packs, ".new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if err := writeFiles(draft, files); err != nil {
		return err
	}
	var moves []move
	for _, path := range earlier {
		moves = append(moves, move{path, filepath.Join(in.Replaced, filepath.Base(path))})
	}
	if earlier != nil {
		if err := errors.Join(os.RemoveAll(in.Replaced), os.MkdirAll(in.Replaced, 0o700)); err != nil {
			return err
		}
	}
	return renameAll(append(moves, move{draft, in.Path}))
}

type move struct{ from, to string }

// renameAll makes every move, or takes back those that it made.
func renameAll(moves []move) error {
	for i, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			for _, made := range slices.Backward(moves[:i]) {
				err = errors.Join(err, os.Rename(made.to, made.from))
			}
			return err
		}
	}
	return nil
}
