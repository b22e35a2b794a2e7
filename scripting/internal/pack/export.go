package pack

import (
	"cmp"
	"os"
	"path/filepath"
)

// Name returns the name of the pack, whatever problems it has.
func (src Source) Name() string {
	if src.Path == "" && src.name != "" {
		return src.name // a bundled pack is called after its folder
	}
	return read(src).Name
}

// Paths returns the files or the folder that the pack takes up on disk.
func (src Source) Paths() []string {
	if !src.isSingleFile() {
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
		data, err := src.readFile(name, maxPack)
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
	if info, err := os.Stat(name); err != nil || info.IsDir() || !isPackPart(name) {
		return name
	}
	dir := filepath.Dir(name)
	for range maxDepth {
		if findTOML(dir, manifestName) != "" {
			return dir
		}
		dir = filepath.Join(dir, "..")
	}
	if hasExt(name, ".toml") {
		return name
	}
	return cmp.Or(findTOML(filepath.Dir(name), filepath.Base(name)), name)
}

// findTOML returns the path of the .toml file in dir that is called like name, or "".
func findTOML(dir, name string) string {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read holds no pack
	for _, entry := range entries {
		if !entry.IsDir() && hasExt(entry.Name(), ".toml") && sameStem(entry.Name(), name) {
			return filepath.Join(dir, entry.Name())
		}
	}
	return ""
}
