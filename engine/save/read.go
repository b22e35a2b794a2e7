package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"peril/engine"
	"peril/engine/dice"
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
// Files that OneDrive keeps are called irregular, but work like any other.
func checkRegular(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().Type()&^fs.ModeIrregular != 0 {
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
	format  int
	unended bool // the last line is whole but for its newline
}

// parse reads a save, and checks that each record follows from those before.
// Like an editor or git, it does not mind a byte order mark, CRLF or blank lines.
func parse(path string, data []byte) (*History, extent, error) {
	r := reader{history: New(Header{}), scanner: newScanner(), world: state.NewReplay()}
	h := r.history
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
		err := sound.sum.verify(line)
		if err == nil && number == 1 {
			err = r.readHeader(line)
		} else if err == nil {
			err = r.readRecord(line)
		}
		if err != nil {
			return nil, sound, errDamaged(path, number, err)
		}
		sound.size, sound.unended = int64(len(data)-len(rest)), !ended
	}
	if sound.format = r.format; h.Len() > 0 {
		h.opened = &engine.Step{Changes: r.world.Finish(), After: r.random}
	}
	return h, sound, nil
}

// checkHeader refuses a first line that is not, or not the start of, a header
// that this version can read.
func checkHeader(path string, line []byte, ended bool) error {
	var header struct {
		Type   recordKind
		Format int
	}
	switch err := json.Unmarshal(line, &header); {
	case err == nil && header.Type == headerRecord && header.Format > format:
		return fmt.Errorf("%s was saved by a newer Peril, in format %d, and this one reads format %d; upgrade Peril to open it (the file is untouched)", path, header.Format, format)
	case err == nil && header.Type == headerRecord,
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

// A reader builds a history from lines, and the state that they come to.
type reader struct {
	history *History
	scanner *scanner
	format  int
	world   state.Replay
	random  dice.Generator
}

func (r *reader) readHeader(line []byte) error {
	var e entry
	err := json.Unmarshal(line, &e)
	r.history.start(e.header())
	r.format = e.Format
	return err
}

// readRecord adds a line's record to the history, if it follows from those before.
func (r *reader) readRecord(text []byte) error {
	line, err := r.scanner.scan(text)
	if err != nil {
		return err
	}
	rec, err := r.recordOf(line, text)
	if err != nil {
		return err
	}
	if err := r.history.check(rec); err != nil {
		return err
	}
	from := r.history.last()
	if r.history.note(rec); rec.kind == stepRecord {
		return r.apply(line)
	}
	back, forward := route(from, r.history.last())
	for _, n := range back {
		step, _ := r.scanner.scan(n.text) // it has been applied, so it is sound
		r.world.Revert(step.changes)
		r.random = step.random[0]
	}
	for _, n := range forward {
		step, err := r.scanner.scan(n.text)
		if err == nil {
			err = r.apply(step)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) apply(step scanned) error {
	if len(step.random) != 2 {
		return errors.New("it lacks the state of the generator")
	}
	r.random = step.random[1]
	return r.world.Apply(step.changes)
}

func (r *reader) recordOf(line scanned, text []byte) (record, error) {
	rec := record{kind: line.kind}
	switch line.kind {
	case stepRecord:
		rec.steps = []*node{{text: text, format: r.format}}
	case amendRecord:
		rec.n = line.from
		for _, text := range line.with {
			rec.steps = append(rec.steps, &node{text: text, format: r.format})
		}
	case undoRecord, rewindRecord, redoRecord, packsRecord, settingsRecord:
		var e entry
		if err := json.Unmarshal(text, &e); err != nil {
			return rec, err
		}
		rec.n, rec.setup = e.Steps, new(e.setup())
	default:
		return rec, fmt.Errorf("there is no record of type %q", line.kind)
	}
	return rec, nil
}
