package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"peril/engine/words"
	"peril/scripting"
)

// windowsDevice matches what Windows allows no file to be called.
var windowsDevice = pattern(`^(con|prn|aux|nul|(com|lpt)\d)$`)

// CheckPath returns why a pack cannot be written at path, or nil.
func CheckPath(path string) error {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	id := words.ID(stem)
	isBundled := func(p *scripting.Pack) bool { return words.Same(p.Name, id) }
	switch {
	case !strings.EqualFold(filepath.Ext(path), ".toml"):
		return fmt.Errorf("a pack's name must end in .toml; write --out %s.toml", strings.TrimSuffix(path, filepath.Ext(path)))
	case id == "" || strings.HasPrefix(stem, "."):
		return fmt.Errorf("%s cannot be a pack; choose a name that starts with a letter or a digit", path)
	case id == "pack":
		return errors.New("pack.toml is what makes a folder a pack; choose another name")
	case windowsDevice().MatchString(id):
		return fmt.Errorf("no file can be called %q on Windows; choose another name", id)
	case slices.ContainsFunc(scripting.Bundled(), isBundled):
		return fmt.Errorf("there is already a bundled pack called %q; choose another name", id)
	}
	if _, err := os.Lstat(path); err == nil {
		return errInTheWay(path)
	}
	return nil
}

func errInTheWay(path string) error {
	return fmt.Errorf("%s is here already, and nothing was written; choose another name, or move it", path)
}

// FreePath returns a name for the pack in the current folder, which no file has.
func (r *Result) FreePath() string {
	const longest = 40
	id := []rune(r.Findings[0].ID)
	stem := strings.Trim(string(id[:min(len(id), longest)]), "-_")
	path := stem + ".toml"
	for n := 2; CheckPath(path) != nil; n++ {
		path = fmt.Sprintf("%s-%d.toml", stem, n)
	}
	return path
}

// Write writes the pack as a new file. It never replaces one.
func (r *Result) Write(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return errInTheWay(path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(r.TOML())
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
