package save

import (
	"bytes"
	"errors"
	"fmt"

	"peril/engine"
)

// Open locks the save at path and returns its history. If there is no game
// there, it starts one with the given header, and Close removes a file that it
// made for nothing. A torn last line is cut off; see [History.Torn].
func Open(path string, header Header) (*History, error) {
	f, data, err := openFile(path, lock)
	if err != nil {
		return nil, err
	}
	h, sound, err := parse(path, data)
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	if f.extent = sound; len(h.records) == 0 {
		h.start(header)
		f.extent = extent{format: format}
		_, err = f.WriteAt([]byte(magic), 0) // to learn now if the disk is full
	}
	if f.size != int64(len(data)) || f.size == 0 {
		err = errors.Join(cause(err), cause(f.Truncate(f.size)))
	}
	if err != nil {
		return nil, errors.Join(errUnwritable(path, err), f.close())
	}
	h.file = f
	return h, nil
}

// Path returns the name of the history's file, or "" if it has none.
func (h *History) Path() string {
	if h.file == nil {
		return ""
	}
	return h.file.path
}

// Close releases the file, if there is one. Nothing is waiting to be written.
func (h *History) Close() error {
	f := h.file
	if h.file = nil; f == nil {
		return nil
	}
	return f.close()
}

// Copy writes the whole history to path. If a file is there already, it must be
// an earlier copy, so that nothing is ever lost.
func (h *History) Copy(path string) (err error) {
	if h.file != nil && h.file.isAt(path) {
		if err := h.file.checkIntact(); err != nil {
			return errUnwritable(path, err)
		}
		return nil
	}
	whole, err := new(checksum).encode(&h.header, h.records)
	if err != nil {
		return err
	}
	f, data, err := openFile(path, h.lockUnlessHeld)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.close()) }()
	f.size = int64(len(data))
	if rest, ok := bytes.CutPrefix(whole, data); ok {
		err = f.write(rest, !h.NoSync)
	} else if isEarlier(data, whole) {
		err = f.replace(whole)
	} else {
		return fmt.Errorf("%s is there already, and is not an earlier copy of this game; choose another name", path)
	}
	if err != nil {
		return errUnwritable(path, err)
	}
	return nil
}

// lockUnlessHeld lets a save that has been deleted be written again where it was.
func (h *History) lockUnlessHeld(path string) (unlock func() error, err error) {
	if h.file != nil && sameFile(lockPath(path), lockPath(h.file.path)) {
		return func() error { return nil }, nil
	}
	return lock(path)
}

// isEarlier reports whether data is a save, perhaps in an older format, whose
// records are the first of those in whole.
func isEarlier(data, whole []byte) bool {
	h, _, err := parse("", data)
	if err != nil {
		return false
	}
	data, err = new(checksum).encode(&h.header, h.records)
	return err == nil && bytes.HasPrefix(whole, data)
}

// write adds records to the file. If that is empty it starts with the header,
// and if it is in an older format it is first written afresh in the newest.
func (h *History) write(records []record) error {
	f := h.file
	if f.format != format {
		var sum checksum
		whole, err := sum.encode(&h.header, h.records)
		if err == nil {
			err = f.replace(whole)
		}
		if err != nil {
			return err
		}
		f.sum, f.format = sum, format
	}
	var header *Header
	if f.size == 0 {
		header = &h.header
	}
	sum := f.sum
	lines, err := sum.encode(header, records)
	if err == nil {
		err = f.write(lines, !h.NoSync)
	}
	if err == nil {
		f.sum = sum
	}
	return err
}

// Write makes a save of a list of steps, on Copy's terms.
func Write(path string, header Header, steps []*engine.Step) error {
	h := New(header)
	for _, step := range steps {
		h.note(record{kind: stepRecord, steps: nodesOf(step)})
	}
	return h.Copy(path)
}
