package pack

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Name returns the name of the pack, whatever problems it has.
func (src Source) Name() string { return read(src).Name }

// Paths returns the files or the folder that the pack takes up on disk.
func (src Source) Paths() []string {
	if src.File == "" || src.inside != "" {
		return []string{src.Path}
	}
	var paths []string
	for _, name := range (&pack{src: src}).listFiles(nil) {
		paths = append(paths, filepath.Join(filepath.Dir(src.Path), name))
	}
	return paths
}

// Files returns the bytes of each file that is not hidden, by the name that it
// would have if the pack were a folder.
func (src Source) Files() (map[string][]byte, error) {
	p, r := read(src), &report{}
	files, room := map[string][]byte{}, maxPack
	for _, name := range p.listFiles(r) {
		data, err := readFile(src.FS, name, maxPack)
		if room -= len(data); room < 0 {
			r.add(spot{file: &file{pack: p}}, "%v", errPackSize)
			break
		}
		if err != nil {
			r.add(spot{file: &file{pack: p, name: name}}, "%v", reason(err))
		}
		if name == src.File {
			name = manifestName
		}
		files[name] = data
	}
	if problems := r.problems(); problems != nil {
		return nil, problems
	}
	return files, nil
}

// Around returns the path of the pack that a file is part of, or else name.
func Around(name string) string {
	isFile := func(name string) bool {
		info, err := os.Stat(name)
		return err == nil && !info.IsDir()
	}
	if !isFile(name) || !slices.Contains([]string{".toml", ".lua", ".play"}, strings.ToLower(filepath.Ext(name))) {
		return name
	}
	dir := filepath.Dir(name)
	for range maxDepth {
		if isFile(filepath.Join(dir, manifestName)) {
			return dir
		}
		dir = filepath.Join(dir, "..")
	}
	if single := stem(name) + ".toml"; isFile(single) {
		return single
	}
	return name
}
