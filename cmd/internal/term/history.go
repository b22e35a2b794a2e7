package term

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/peterh/liner"

	"peril/engine/line"
)

// A history is the path of a file of the lines typed, oldest first. Each line
// is added as it is typed, so that neither a crash nor a second game loses any.
type history string

// load returns the latest lines, passing over any that could not be edited. It
// cuts the file down to those once it has grown to twice as many.
func (h history) load() ([]string, error) {
	data, err := os.ReadFile(string(h))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var lines []string
	for l := range strings.Lines(string(data)) {
		if l = strings.TrimSpace(l); l != "" && len(l) <= line.MaxLength {
			if safe := oneLine(l); !strings.ContainsRune(safe, '\uFFFD') {
				lines = append(lines, safe)
			}
		}
	}
	latest := lines[max(0, len(lines)-liner.HistoryLimit):]
	if len(lines) >= 2*liner.HistoryLimit {
		err = atomic.WriteFile(string(h), strings.NewReader(strings.Join(latest, "\n")+"\n"))
	}
	return latest, err
}

func (h history) add(l string) error {
	if err := os.MkdirAll(filepath.Dir(string(h)), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(string(h), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(l + "\n")
	return errors.Join(err, f.Close())
}
