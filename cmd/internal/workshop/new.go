// Package workshop is what the author of a pack needs beside the game: starting
// points, copies, tests, installation, and the reference to the Lua API.
package workshop

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"peril/cmd/internal/shell"
	"peril/engine/words"
	"peril/scripting"
)

// A NewPack is a pack that has been written in the current folder.
type NewPack struct {
	ID    string
	Path  string   // of the pack
	Files []string // sorted
}

// New writes a template in the current folder, under a name. It writes nothing
// if a file is in the way, or if the result would not pass its check and tests
// beside the packs that o gives.
func New(ctx context.Context, o scripting.Options, t *Template, name string) (*NewPack, error) {
	id, name, err := nameAndID(name)
	if err != nil {
		return nil, err
	}
	if id == "pack" && !t.isFolder {
		return nil, errors.New("pack.toml is what makes a folder a pack; choose another name")
	}
	files, err := t.render(id, name)
	if err != nil {
		return nil, err
	}
	pack, err := plan(id, t.isFolder, files)
	if err != nil {
		return nil, err
	}
	if err := tryOut(ctx, o, files, pack.Path); err != nil {
		return nil, fmt.Errorf("a new %s called %q would not work, so nothing was written; choose another name, or mend the game's template (%w)", t.name, name, err)
	}
	return pack, writeFiles(".", files)
}

// windowsDevice matches what Windows allows no file to be called, whatever its extension.
var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|(com|lpt)\d)$`)

// nameAndID returns a typed name, tidied, and the id for it.
func nameAndID(typed string) (id, name string, err error) {
	name = strings.Join(strings.Fields(words.Clean(typed)), " ")
	switch id = easyID(name); {
	case id == "":
		err = fmt.Errorf("%q cannot be a name; give one with a letter or a digit in it", name)
	case windowsDevice.MatchString(id):
		err = fmt.Errorf("no file can be called %q on Windows, so the pack could not be shared; choose another name", id)
	case isBundled(id):
		err = fmt.Errorf("there is already a bundled pack called %q; choose another name", id)
	case name == strings.ToLower(name):
		name = words.Title(name)
	}
	return id, name, err
}

// easyID returns a name's id, without its accents and apostrophes if that leaves
// only ASCII.
func easyID(name string) string {
	isASCII := func(s string) bool {
		return !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII })
	}
	plain := words.ID(strings.ReplaceAll(words.Fold(name), "'", ""))
	if id := words.ID(name); !isASCII(plain) || id == name && isASCII(id) {
		return id
	}
	return plain
}

func isBundled(name string) bool {
	return slices.ContainsFunc(scripting.Bundled(), func(p *scripting.Pack) bool { return words.Same(p.Name, name) })
}

// plan returns the pack that files would make, if nothing is in their way.
func plan(id string, isFolder bool, files map[string][]byte) (*NewPack, error) {
	pack := &NewPack{ID: id, Path: id + ".toml", Files: slices.Sorted(maps.Keys(files))}
	claimed := append([]string{id + ".lua"}, pack.Files...) // a file of that name would join the pack
	if isFolder {
		pack.Path, claimed = id, []string{id}
	}
	for _, file := range claimed {
		if _, err := os.Lstat(file); err == nil {
			return nil, fmt.Errorf("%s is here already, and nothing was written; choose another name, or move it", file)
		}
	}
	return pack, nil
}

// tryOut checks and tests a pack in a scratch folder.
func tryOut(ctx context.Context, o scripting.Options, files map[string][]byte, path string) error {
	scratch, err := os.MkdirTemp("", "peril-new-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := writeFiles(scratch, files); err != nil {
		return err
	}
	p, err := scripting.Open(filepath.Join(scratch, path))
	if err != nil {
		return err
	}
	problems, err := p.Check(ctx, o)
	if problems != nil {
		return errors.New(problems[0].Msg)
	} else if err != nil {
		return err
	}
	var failure error
	_, err = Test(ctx, o, shell.TestSeed, p.Path, func(_ string, err error) {
		if placed, ok := errors.AsType[*shell.Failure](err); ok {
			err = placed.Err // its place is about to be removed
		}
		failure = errors.Join(failure, err)
	})
	return errors.Join(err, failure)
}

// writeFiles writes new files under a folder: all of them, or none. Their names
// have slashes.
func writeFiles(folder string, files map[string][]byte) error {
	var written []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path, err := writeFile(folder, name, files[name])
		if path != "" {
			written = append(written, path)
		}
		if err != nil {
			for _, path := range written {
				_ = os.Remove(path) // the first error is the one to tell
			}
			return err
		}
	}
	return nil
}

// writeFile writes a new file, and returns its path if it made one.
func writeFile(folder, name string, data []byte) (path string, err error) {
	local, err := filepath.Localize(name)
	if err != nil {
		return "", fmt.Errorf("this system cannot have a file called %q; rename it", name)
	}
	path = filepath.Join(folder, local)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	_, err = f.Write(data)
	return path, errors.Join(err, f.Close())
}
