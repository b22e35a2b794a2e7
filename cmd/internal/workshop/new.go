// Package workshop is what the author of a pack needs beside the game: starting
// points, tests, installation, and the reference to the Lua API.
package workshop

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"peril/cmd/internal/shell"
	"peril/engine/line"
	"peril/engine/words"
	"peril/scripting"
)

// templates has a folder for each sort of starting point. In the name of a file,
// ID stands for the id.
//
//go:embed all:templates
var templates embed.FS

const wholePack = "pack" // the sort that is a folder

// Sorts returns what [New] can write.
func Sorts() []string { return []string{"hazard", "scene", wholePack} }

// A Start is a starting point that has been written.
type Start struct {
	ID    string
	Path  string   // of the pack
	Files []string // sorted
}

// New writes a starting point of one of the [Sorts] in the current folder. It
// writes nothing if a file is in the way, or if the name would not work.
func New(ctx context.Context, sort, name string) (*Start, error) {
	name = strings.Join(strings.Fields(words.Clean(name)), " ")
	id := idOf(name)
	switch {
	case id == "":
		return nil, fmt.Errorf("%q cannot be a name; give one with a letter or a digit in it", name)
	case id == wholePack && sort != wholePack:
		return nil, errors.New("pack.toml is what makes a folder a pack; choose another name")
	case isBundled(id):
		return nil, fmt.Errorf("there is already a bundled pack called %q; choose another name", id)
	case name == strings.ToLower(name):
		name = words.Title(name)
	}
	files, err := render(ctx, sort, id, name)
	if err != nil {
		return nil, err
	}
	start := &Start{ID: id, Path: id + ".toml", Files: slices.Sorted(maps.Keys(files))}
	claimed := append([]string{id + ".lua"}, start.Files...) // a file of that name would join the pack
	if sort == wholePack {
		start.Path, claimed = id, []string{id}
	}
	for _, file := range claimed {
		if _, err := os.Lstat(file); err == nil {
			return nil, fmt.Errorf("%s is here already, and nothing was written; choose another name, or move it", file)
		}
	}
	if err := prove(ctx, files, start.Path); err != nil {
		return nil, fmt.Errorf("%q will not do as the name of a %s, and nothing was written; choose another (%w)", name, sort, err)
	}
	return start, writeFiles(".", files)
}

var plainID = regexp.MustCompile(`^[a-z0-9]+([-_][a-z0-9]+)*$`)

// idOf returns an id that is easy to type, and safe as the name of a file.
func idOf(name string) string {
	if plainID.MatchString(name) {
		return name
	}
	apart := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	return strings.Join(strings.FieldsFunc(strings.ReplaceAll(words.Fold(name), "'", ""), apart), "-")
}

func isBundled(name string) bool {
	return slices.ContainsFunc(scripting.Bundled(), func(p *scripting.Pack) bool { return words.Same(p.Name, name) })
}

// render returns the files of a starting point, by their paths.
func render(ctx context.Context, sort, id, name string) (map[string][]byte, error) {
	data := struct{ ID, Name, Word string }{id, name, id} // Word is how a command names it
	if !words.Same(id, name) {
		data.Word = line.Quote(name)
	}
	files, root, folder := map[string][]byte{}, path.Join("templates", sort), ""
	if sort == wholePack {
		stubs, err := describe(ctx, "peril.lua.tmpl")
		if err != nil {
			return nil, err
		}
		folder, files[filepath.Join(id, "types", "peril.lua")] = id, stubs
	}
	return files, fs.WalkDir(templates, root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		t, err := template.ParseFS(templates, file)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		err = t.Execute(&text, data)
		files[filepath.Join(folder, strings.Replace(file[len(root)+1:], "ID", id, 1))] = text.Bytes()
		return err
	})
}

// prove checks and tests a pack in a scratch folder.
func prove(ctx context.Context, files map[string][]byte, path string) error {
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
	problems, err := p.Check(ctx, scripting.Options{})
	if problems != nil {
		return errors.New(problems[0].Msg)
	} else if err != nil {
		return err
	}
	var failure error
	_, err = Test(ctx, scripting.Options{}, p.Path, func(_ string, err error) {
		if placed, ok := errors.AsType[*shell.Failure](err); ok {
			err = placed.Err // its place is about to be removed
		}
		failure = errors.Join(failure, err)
	})
	return errors.Join(err, failure)
}

// writeFiles writes new files under a folder: all of them, or none.
func writeFiles(folder string, files map[string][]byte) (err error) {
	var written []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, name)
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			break
		}
		var f *os.File
		if f, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
			break
		}
		written = append(written, path)
		_, err = f.Write(files[name])
		if err = errors.Join(err, f.Close()); err != nil {
			break
		}
	}
	if err != nil {
		for _, path := range written {
			_ = os.Remove(path) // the first error is the one to tell
		}
	}
	return err
}
