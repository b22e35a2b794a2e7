package pack

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"peril/engine/words"
)

// listFiles returns the sorted names of p's files, less the hidden ones.
func (p *pack) listFiles(r *report) (names []string) {
	if p.src.isSingleFile() {
		return append([]string{p.src.File}, companions(p.src.FS, p.src.File)...)
	}
	_ = fs.WalkDir(p.src.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && isJunk(path.Base(name)); {
		case err != nil:
			r.add(spot{file: &file{pack: p, name: name}}, "%v", reason(err))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case entry.Type()&fs.ModeSymlink == 0 || !isDir(p.src.FS, name):
			names = append(names, name)
		case p.src.leadsOut(name): // any other linked folder is listed where it really is
			r.add(spot{file: &file{pack: p, name: name}}, "%v", errLeadsOut)
		}
		return nil
	})
	slices.Sort(names)
	return names
}

// companions returns the Lua and the test that lie beside a single-file pack
// and have its name, in any letter case.
func companions(fsys fs.FS, single string) (names []string) {
	entries, _ := fs.ReadDir(fsys, ".") // reading the pack itself reports any error
	for _, entry := range entries {
		name := entry.Name()
		if (isHiddenByExtension(name) || hasExt(name, ".lua") || hasExt(name, ".play")) && sameStem(name, single) {
			names = append(names, name)
		}
	}
	return names
}

// sameStem reports whether two files have one name, but for letter case and
// the extensions of a pack's files, of which an editor may have added a second.
func sameStem(a, b string) bool {
	bare := func(name string) string {
		for isPackPart(name) || isHiddenByExtension(name) {
			name = stem(name)
		}
		return words.Clean(name)
	}
	return strings.EqualFold(bare(a), bare(b))
}

func isPackPart(name string) bool {
	return hasExt(name, ".toml") || hasExt(name, ".lua") || hasExt(name, ".play")
}

// isHiddenByExtension reports whether name is a pack's file to which an editor
// has added an extension that the file manager may not show.
func isHiddenByExtension(name string) bool {
	return (hasExt(name, ".txt") || hasExt(name, ".rtf")) && isPackPart(stem(name))
}

func errHiddenExtension(name string) error {
	return errors.New(path.Base(name) + " ends in " + path.Ext(name) + ", which your file manager may hide, so it is not read; " +
		"save it as plain text called " + path.Base(stem(name)) + ", or move it away")
}

var errLeadsOut = errors.New("this is a link to something outside the pack; put a copy in its place")

// leadsOut reports whether a name in a folder pack is a link to anything that is
// not in the folder. To follow it would let a pack read, or be installed with,
// any file of the user's.
func (src Source) leadsOut(name string) bool {
	if src.isSingleFile() {
		return false
	}
	if info, err := fs.Lstat(src.FS, name); err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return false
	}
	top, err := filepath.Abs(filepath.Join(src.Path, src.inside))
	realTop, topErr := filepath.EvalSymlinks(top)
	target, targetErr := filepath.EvalSymlinks(filepath.Join(top, name))
	way, wayErr := filepath.Rel(realTop, target)
	return errors.Join(err, topErr, targetErr, wayErr) != nil || !filepath.IsLocal(way)
}
