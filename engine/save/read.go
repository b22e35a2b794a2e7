package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"peril/engine/state"
)

// Read returns the history in a save, with no file behind it. It takes no lock
// and changes nothing, so the game may be in play elsewhere.
func Read(path string) (*History, error) {
	if err := checkRegular(path); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the save %s: %w", path, cause(err))
	}
	h, _, err := parse(path, data)
	return h, err
}

// checkRegular refuses a folder, and a device or a pipe, which may never end.
func checkRegular(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file, so it cannot be a save; name a file", path)
	}
	return nil
}

// cause returns err without the operation and the path that os puts before it.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// An extent is the sound part of a file.
type extent struct {
	size    int64
	sum     checksum
	unended bool // the last line is whole but for its newline
}

// parse reads a save, and checks that each record follows from those before.
// Like an editor or git, it does not mind a byte order mark, CRLF or blank lines.
func parse(path string, data []byte) (*History, extent, error) {
	h, world := New(Header{}), state.NewWorld(0)
	var sound extent
	rest := bytes.TrimPrefix(data, []byte("\uFEFF"))
	for number := 1; len(rest) > 0; number++ {
		line, after, ended := bytes.Cut(rest, []byte("\n"))
		if line, rest = bytes.TrimSpace(line), after; number == 1 {
			if err := checkHeader(path, line, ended); err != nil {
				return nil, sound, err
			}
		} else if len(line) == 0 {
			continue
		}
		if len(bytes.TrimSpace(rest)) == 0 && isTorn(line) {
			h.torn = number
			break
		}
		e, err := sound.sum.decode(line)
		if err == nil && number == 1 {
			h = New(e.header())
		} else if err == nil {
			err = h.replay(e, world)
		}
		if err != nil {
			return nil, sound, errDamaged(path, number, err)
		}
		sound.size, sound.unended = int64(len(data)-len(rest)), !ended
	}
	return h, sound, nil
}

// checkHeader refuses a first line that is not, or not the start of, a header
// that this version can read.
func checkHeader(path string, line []byte, ended bool) error {
	var header struct {
		Type   string
		Format int
	}
	switch err := json.Unmarshal(line, &header); {
	case err == nil && header.Type == headerType && header.Format > format:
		return fmt.Errorf("%s was saved by a newer Peril, in format %d, and this one reads format %d; upgrade Peril to open it (the file is untouched)", path, header.Format, format)
	case err == nil && header.Type == headerType,
		bytes.HasPrefix(line, []byte(magic)),
		!ended && len(line) > 0 && bytes.HasPrefix([]byte(magic), line):
		return nil
	}
	return fmt.Errorf("%s is not a Peril save, or its first line is damaged; name another file (this one is untouched)", path)
}

// isTorn reports whether a last line is what an interrupted write leaves: it
// stops short of the end of its seal, or has a hole that the disk never filled.
func isTorn(line []byte) bool {
	seal := bytes.Index(line, []byte(sealStart))
	if seal < 0 {
		return !json.Valid(line)
	}
	end := seal + sealLength
	return len(line) < end || len(line) == end && bytes.IndexByte(line, 0) >= 0
}

func errDamaged(path string, line int, err error) error {
	cure := fmt.Sprintf("go back to a copy of it, or keep only its first %d lines to play on from there", line-1)
	if line <= 2 {
		cure = "go back to a copy of it"
	}
	return fmt.Errorf("%s:%d: the save is damaged at this line: %w; %s (the file is untouched)", path, line, err, cure)
}

// replay adds a line's record to h, if it follows from the world so far.
func (h *History) replay(e *entry, world *state.World) error {
	r, err := e.record()
	if err != nil {
		return err
	}
	if err := h.check(r); err != nil {
		return err
	}
	before := h.inForce
	h.note(r)
	for _, step := range slices.Backward(h.steps[min(h.inForce, before):before]) {
		world.Revert(step.Changes)
	}
	for _, step := range h.steps[min(before, h.inForce):h.inForce] {
		if err := world.Apply(step.Changes); err != nil {
			return err
		}
	}
	return nil
}
