package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/save"
	"peril/engine/words"
)

// files says what becomes of the files that commands write.
type files struct {
	folder string // if set, they all go there, as in a test
	trial  bool   // they are not kept
}

// fileName returns the path that a command's words name. It needs no quotes,
// and may start with "~/".
func fileName(args []string) (string, error) {
	path := line.Unquote(strings.Join(args, " "))
	if path == "" {
		return "", errUsage
	}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return path, nil
}

// create has write make the file that a command's words name. A test's files go
// to its own folder, and a trial's are not kept.
func (s *Shell) create(args []string, write func(path string) error) (path string, err error) {
	if path, err = fileName(args); err != nil {
		return "", err
	}
	if s.files.folder != "" {
		path = filepath.Join(s.files.folder, filepath.Base(path))
	}
	_, err = os.Lstat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err = write(path); err == nil && s.files.trial && isNew {
		err = os.Remove(path)
	}
	return path, err
}

func cmdSave(_ context.Context, s *Shell, l line.Line) error {
	if path := s.room.SavePath(); len(l.Args) == 0 && path != "" {
		s.tell("Every step is saved as it is made, in %s. For a copy, type save FILE.", path)
		return nil
	}
	path, err := s.create(l.Args, func(path string) error {
		return s.room.Read(func(_ *engine.Game, h *save.History) error { return h.Copy(path) })
	})
	if err == nil {
		s.tell("Saved %s to %s.", steps(s.room.Steps()), path)
	}
	return err
}

// writeNew writes a file that is not there yet.
func writeNew(path, text string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already; delete it or choose another name", path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	_, err = f.WriteString(text)
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", path, cause(err)), os.Remove(path))
	}
	return nil
}

// Quoted returns a path as a system's shell needs it on a command line.
func Quoted(path string) string {
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-./:@+", r) || r == filepath.Separator
	}
	switch {
	case !strings.ContainsFunc(path, func(r rune) bool { return !plain(r) }):
		return path
	case runtime.GOOS == "windows" || !strings.ContainsAny(path, "\"$`\\!"):
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// maxScript is the most bytes that a script's file may have.
const maxScript = 32 << 20

// readScript returns the text of a script, however an editor saved it.
func readScript(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w%s", path, cause(err), words.DidYouMean(filepath.Base(path), filesIn(filepath.Dir(path), ".play", ".lua")))
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxScript+1))
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", path, cause(err))
	}
	if len(data) > maxScript {
		return "", fmt.Errorf("%s is larger than the limit for a script, 32 MiB; split it, and source each part", path)
	}
	text, err := words.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// filesIn returns the names of a folder's files that have one of the extensions.
func filesIn(folder string, extensions ...string) (names []string) {
	entries, _ := os.ReadDir(folder) // it is only for hints
	for _, e := range entries {
		for _, extension := range extensions {
			if strings.EqualFold(filepath.Ext(e.Name()), extension) {
				names = append(names, e.Name())
			}
		}
	}
	return names
}

// cause returns err without the operation and the path that os puts before it.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
