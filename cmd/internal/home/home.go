// Package home knows where the user's saves, packs and line history are kept.
package home

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/natefinch/atomic"

	"peril/engine/words"
)

const saveExtension = ".peril"

// A Folder holds all that Peril keeps for the user. Nothing in it is made until
// it is needed.
type Folder string

// Find returns $PERIL_HOME, or else Peril's place among the platform's user folders.
func Find() (Folder, error) {
	if path := os.Getenv("PERIL_HOME"); path != "" {
		path, err := filepath.Abs(path)
		return Folder(path), err
	}
	path, err := dataFolder()
	if err != nil {
		return "", fmt.Errorf("cannot find your user folder: %w; set PERIL_HOME to a folder for Peril's files", err)
	}
	return Folder(filepath.Join(path, "peril")), nil
}

func dataFolder() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir() // these keep settings and data together
	}
	if path := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(path) {
		return path, nil
	}
	path, err := os.UserHomeDir()
	return filepath.Join(path, ".local", "share"), err
}

// Packs returns the folder of installed packs.
func (f Folder) Packs() string { return filepath.Join(string(f), "packs") }

// History returns the file of the lines that the user has typed.
func (f Folder) History() string { return filepath.Join(string(f), "history") }

func (f Folder) saves() string { return filepath.Join(string(f), "saves") }
func (f Folder) last() string  { return filepath.Join(string(f), "last") }

// NewSave returns a path that no save has yet, with a name like the one given.
func (f Folder) NewSave(name string) (string, error) {
	const longest = 40
	if err := os.MkdirAll(f.saves(), 0o700); err != nil {
		return "", fmt.Errorf("cannot make the folder for saves: %w; use --save FILE, or set PERIL_HOME", err)
	}
	parts := strings.FieldsFunc(words.Fold(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name = fmt.Sprintf("%.*s", longest, strings.Join(parts, "-"))
	if name == "" {
		name = "game"
	}
	for n := 1; ; n++ {
		path := filepath.Join(f.saves(), fmt.Sprintf("%s-%d%s", name, n, saveExtension))
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			return path, nil
		} else if err != nil {
			return "", err
		}
	}
}

// Last returns the path of the game to resume, or "" if there has been none.
// The file may since have gone.
func (f Folder) Last() string {
	data, _ := os.ReadFile(f.last()) // without it, there is no last game
	path := strings.TrimRight(string(data), "\r\n")
	if filepath.IsLocal(path) {
		return filepath.Join(string(f), path)
	}
	return path
}

// SetLast makes the save at path the game to resume.
func (f Folder) SetLast(path string) error {
	path, err := filepath.Abs(path)
	if err != nil || path == f.Last() {
		return err
	}
	if within, err := filepath.Rel(string(f), path); err == nil && filepath.IsLocal(within) {
		path = within // so that the whole folder can be moved
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(f.last(), strings.NewReader(path+"\n"))
}

// A Save is a save file that Peril knows of.
type Save struct {
	Name string // as the user refers to it
	Path string
	Info fs.FileInfo
}

// Saves returns the saves in the folder, and the last game wherever that is,
// with the most recently played first.
func (f Folder) Saves() (saves []Save, err error) {
	entries, err := os.ReadDir(f.saves())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	add := func(name, path string) {
		if info, err := os.Stat(path); err == nil && !slices.ContainsFunc(saves, func(s Save) bool { return s.Path == path }) {
			saves = append(saves, Save{name, path, info})
		}
	}
	for _, e := range entries {
		if name, ok := strings.CutSuffix(e.Name(), saveExtension); ok {
			add(name, filepath.Join(f.saves(), e.Name()))
		}
	}
	add(f.Last(), f.Last())
	slices.SortStableFunc(saves, func(a, b Save) int { return b.Info.ModTime().Compare(a.Info.ModTime()) })
	return saves, nil
}

// Locate returns the path of the save that the user means: a file if there is
// one of that name, or else one in the folder. If neither, it returns name.
func (f Folder) Locate(name string) (path string, found bool) {
	for _, path := range []string{name, filepath.Join(f.saves(), name+saveExtension)} {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path, true
		}
	}
	return name, false
}
