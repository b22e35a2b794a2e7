package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/words"
)

const manifestName = "pack.toml"

// A Source is where one pack's files are.
type Source struct {
	FS    fs.FS  // has pack.toml, or File, at its top
	Path  string // of its folder, zip or one file, as the user would name it; empty if it is bundled
	File  string // if it is a single-file pack, its .toml within FS
	Asked bool   // the user named it

	// Embedded marks one of the program's own packs, whose files need no decoding.
	Embedded bool

	name   string // of the folder or zip
	inside string // for a zip or a wrapped folder, the way from Path to the top of FS
}

// isSingleFile reports whether the pack shares its folder with other things.
func (src Source) isSingleFile() bool { return src.File != "" && src.inside == "" }

// Open returns the pack at a path: a folder with a pack.toml, that pack.toml,
// a zip, or a single .toml file. It leaves Asked to the caller.
func Open(name string) (Source, error) {
	name = filepath.Clean(name)
	if strings.EqualFold(filepath.Base(name), manifestName) {
		if _, err := os.Stat(name); err == nil {
			name = filepath.Dir(name)
		}
	}
	full, err := filepath.Abs(name)
	if err != nil {
		return Source{}, err
	}
	src, err := open(os.DirFS(filepath.Dir(full)), filepath.Base(full))
	if errors.Is(err, fs.ErrNotExist) {
		beside, _ := fs.Glob(os.DirFS(filepath.Dir(full)), "*")
		return Source{}, fmt.Errorf("%s: there is no such file or folder%s", name, nearFile(filepath.Base(full), beside))
	} else if err != nil {
		return Source{}, fmt.Errorf("%s: %w", name, reason(err))
	}
	src.Path = name
	return src, nil
}

// nearFile suggests a file, minding the endings that file managers hide.
func nearFile(name string, beside []string) string {
	for _, other := range beside {
		if stem(other) == name && isPackFile(other) || other == name+".txt" {
			return fmt.Sprintf("; did you mean %q?", other)
		}
	}
	return words.DidYouMean(name, beside)
}

// Within returns each pack in a folder of packs. The path of the folder is for
// messages, and is empty for the bundled packs. A missing folder has no packs.
func Within(fsys fs.FS, dir string) ([]Source, content.Problems) {
	var sources []Source
	var problems content.Problems
	fail := func(name string, err error) {
		place := content.Place{File: words.Clean(filepath.Join(dir, name))}
		problems = append(problems, &content.Problem{Place: place, Msg: words.Clean(reason(err).Error())})
	}
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		fail(".", err)
	}
	for _, entry := range entries {
		name := entry.Name()
		if isJunk(name) || !isPackFile(name) && !isHiddenByExtension(name) && !isDir(fsys, name) {
			continue
		}
		src, err := open(fsys, name)
		if err != nil {
			fail(name, err)
			continue
		}
		if dir != "" {
			src.Path = filepath.Join(dir, name)
		}
		sources = append(sources, src)
	}
	return sources, problems
}

// open returns the pack that fsys has under name.
func open(fsys fs.FS, name string) (Source, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return Source{}, err
	case info.IsDir():
		folder, err := fs.Sub(fsys, name)
		if err != nil {
			return Source{}, err
		}
		return unwrap(Source{FS: folder, name: name}, false)
	case hasExt(name, ".zip"):
		zipped, err := unzip(fsys, name)
		if err != nil {
			return Source{}, err
		}
		return unwrap(Source{FS: zipped, name: stem(name), inside: "."}, true)
	case hasExt(name, ".toml"):
		return Source{FS: fsys, File: name}, nil
	case isHiddenByExtension(name):
		return Source{}, errHiddenExtension(name)
	}
	return Source{}, errors.New("this is not a pack; give a .toml file, a .zip, or a folder with a pack.toml")
}

// unwrap goes down through folders that only wrap another, to the pack. If
// single is set, a lone .toml file will do for one.
func unwrap(src Source, single bool) (Source, error) {
	for range maxDepth {
		entries, err := fs.ReadDir(src.FS, ".")
		if err != nil {
			return Source{}, err
		}
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), manifestName) }) {
			return src, nil
		}
		var folders, files []string
		for _, entry := range entries {
			switch name := entry.Name(); {
			case isJunk(name):
			case isHiddenByExtension(name) && hasExt(stem(name), ".toml"):
				return Source{}, errHiddenExtension(name)
			case entry.IsDir():
				folders = append(folders, name)
			case hasExt(name, ".toml"):
				files = append(files, name)
			}
		}
		if single && len(files) == 1 {
			src.File = files[0]
			return src, nil
		}
		if len(folders) != 1 || len(files) > 0 {
			break
		}
		if src.FS, err = fs.Sub(src.FS, folders[0]); err != nil {
			return Source{}, err
		}
		src.inside = path.Join(src.inside, folders[0])
	}
	return Source{}, errors.New(`there is no pack.toml in it; add one with a line such as name = "my-pack", or name a single .toml file`)
}

func isJunk(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

func isPackFile(name string) bool { return hasExt(name, ".toml") || hasExt(name, ".zip") }

func isDir(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && info.IsDir()
}

func hasExt(name, ext string) bool { return strings.EqualFold(path.Ext(name), ext) }

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// reason returns err without the operation and the path that fs puts in front.
func reason(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
