package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"peril/engine/words"
)

// The limits on size, in bytes.
const (
	maxTOML = 1 << 20
	maxLua  = 256 << 10
	maxPack = 32 << 20
)

var errPackSize = fmt.Errorf("the pack holds more than the limit of %s; leave out large files, or split it", size(maxPack))

// A File is a script or a test.
type File struct {
	Name string // within the pack, with slashes
	Path string // for messages
	Text string

	OnDemand bool // it is Lua that need not run until it is wanted
}

// A file is any file of a pack. One with no name stands for the whole pack.
type file struct {
	pack    *pack
	name    string
	text    string
	damaged bool // part of it could not be read

	split sync.Once
	lines []string
}

// path returns the file's name as the user would give it.
func (f *file) path() string {
	src := f.pack.src
	switch {
	case src.Path == "":
		return path.Join(f.pack.Name, f.name)
	case src.isSingleFile() && f.name != "":
		return words.Clean(filepath.Join(filepath.Dir(src.Path), f.name))
	}
	return words.Clean(filepath.Join(src.Path, src.inside, f.name))
}

// line returns the text of the nth line, or "".
func (f *file) line(n int) string {
	f.split.Do(func() { f.lines = strings.Split(f.text, "\n") })
	if n < 1 || n > len(f.lines) {
		return ""
	}
	return words.Clean(excerpt(f.lines[n-1], 200))
}

// lose notes text of f that could not be read.
func (f *file) lose(text string) {
	f.damaged = true
	f.pack.lose(text)
}

// public returns f under the name that code would call it by, however a file
// system has spelt its accents and its extension.
func (f *file) public() File {
	return File{Name: words.Clean(stem(f.name) + strings.ToLower(path.Ext(f.name))), Path: f.path(), Text: f.text}
}

// readFiles returns those of the named files that want accepts, and that can be read.
func (p *pack) readFiles(r *report, names []string, want func(name string) bool) (files []*file) {
	room := maxPack
	for _, name := range names {
		if !want(name) {
			continue
		}
		f, limit := &file{pack: p, name: name}, maxTOML
		if hasExt(name, ".lua") {
			limit = maxLua
		}
		data, err := p.src.readFile(name, limit)
		if room -= len(data); room < 0 {
			r.add(spot{file: &file{pack: p}}, "%v", errPackSize)
			break
		}
		if p.src.Embedded {
			f.text = string(data)
		} else if err == nil {
			f.text, err = words.Decode(data)
		}
		if err != nil {
			r.add(spot{file: f}, "%v", reason(err))
			continue
		}
		files = append(files, f)
	}
	return files
}

// readFile returns one of the pack's files, of at most limit bytes.
func (src Source) readFile(name string, limit int) ([]byte, error) {
	if src.leadsOut(name) {
		return nil, errLeadsOut
	}
	return readFile(src.FS, name, limit)
}

// readFile returns an ordinary file of at most limit bytes.
func readFile(fsys fs.FS, name string, limit int) ([]byte, error) {
	info, err := fs.Lstat(fsys, name) // Stat may open it, and a pipe would never open
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		info, err = fs.Stat(fsys, name)
	}
	switch {
	case err != nil:
		return nil, err
	case info.Mode().Type()&^fs.ModeIrregular != 0: // Windows calls the files of OneDrive irregular
		return nil, errors.New("this is not an ordinary file; put the file itself in its place")
	case info.Size() > int64(limit):
		return nil, fmt.Errorf("this file is larger than the limit of %s; split it", size(limit))
	}
	return fs.ReadFile(fsys, name)
}

func size(bytes int) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d KiB", bytes>>10)
	}
	return fmt.Sprintf("%d MiB", bytes>>20)
}
