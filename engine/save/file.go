package save

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"peril/engine"
)

// A file is a save that is open and locked.
type file struct {
	disk
	extent
	path    string
	info    fs.FileInfo
	unlock  func() error
	created bool // by this process
	ragged  bool // a failed write may have left something beyond the extent
}

// A disk is what a save asks of an *os.File.
type disk interface {
	io.WriterAt
	io.Closer
	Truncate(size int64) error
	Sync() error
}

// Open locks the save at path and returns its history. If there is no game
// there, it starts one with the given header, and Close removes a file that it
// made for nothing. A torn last line is cut off; see [History.Torn].
func Open(path string, header Header) (*History, error) {
	f, data, err := openFile(path)
	if err != nil {
		return nil, err
	}
	h, sound, err := parse(path, data)
	if err != nil {
		return nil, errors.Join(err, f.close())
	}
	if f.extent = sound; len(h.records) == 0 {
		h.header, h.packs, h.loaded = header, header.Packs, header.Packs
		f.extent = extent{}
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
	f, data, err := openFile(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.close()) }()
	f.size = int64(len(data))
	rest, ok := bytes.CutPrefix(whole, data)
	if !ok {
		return fmt.Errorf("%s is there already, and is not an earlier copy of this game; choose another name", path)
	}
	if err := f.write(rest, !h.NoSync); err != nil {
		return errUnwritable(path, err)
	}
	return nil
}

// Write makes a save of a list of steps, on Copy's terms.
func Write(path string, header Header, steps []*engine.Step) error {
	h := New(header)
	for _, step := range steps {
		h.note(record{step: step})
	}
	return h.Copy(path)
}

// openFile opens or makes the file at path, locks it and reads it.
func openFile(path string) (_ *file, data []byte, err error) {
	if err := checkRegular(path); err != nil {
		return nil, nil, err
	}
	handle, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	created := err == nil
	if errors.Is(err, fs.ErrExist) {
		handle, err = os.OpenFile(path, os.O_RDWR, 0)
	}
	if err != nil {
		return nil, nil, errUnwritable(path, err)
	}
	f := &file{disk: handle, path: path, created: created}
	if f.unlock, err = lock(path); err != nil {
		return nil, nil, errors.Join(err, handle.Close())
	}
	if f.info, err = handle.Stat(); err == nil {
		data, err = io.ReadAll(handle)
	}
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("cannot read the save %s: %w", path, cause(err)), f.close())
	}
	f.created = created && len(data) == 0 // another process may have had the lock first
	return f, data, nil
}

func errUnwritable(path string, err error) error {
	cure := "save somewhere else"
	if errors.Is(err, fs.ErrNotExist) {
		cure = "make its folder first"
	}
	return fmt.Errorf("cannot write the save %s: %w; %s", path, cause(err), cure)
}

func (f *file) isAt(path string) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, f.info)
}

// add writes records, after the header if they are the first.
func (f *file) add(header Header, records []record, sync bool) error {
	first := &header
	if f.size > 0 {
		first = nil
	}
	sum := f.sum
	lines, err := sum.encode(first, records)
	if err == nil {
		err = f.write(lines, sync)
	}
	if err != nil {
		return fmt.Errorf("cannot save to %s: %w; the command is not done, so mend that and try again, or write a copy elsewhere with save FILE", f.path, cause(err))
	}
	f.sum = sum
	return nil
}

// checkIntact makes sure that the file's path still leads to what was written.
func (f *file) checkIntact() error {
	info, err := os.Stat(f.path)
	if err != nil || !os.SameFile(info, f.info) || info.Size() != f.size && !f.ragged {
		return errors.New("another program has moved, deleted or changed it")
	}
	return nil
}

// write adds all of lines to the file, or none.
func (f *file) write(lines []byte, sync bool) (err error) {
	if err := f.checkIntact(); err != nil {
		return err
	}
	if f.ragged {
		if err := f.Truncate(f.size); err != nil {
			return err
		}
	}
	if f.unended {
		lines = append([]byte("\n"), lines...)
	}
	if _, err = f.WriteAt(lines, f.size); err == nil && sync {
		err = f.Sync()
	}
	if f.ragged = err != nil && f.Truncate(f.size) != nil; err != nil {
		return err
	}
	if f.size == 0 && sync {
		syncFolder(filepath.Dir(f.path))
	}
	f.size, f.unended = f.size+int64(len(lines)), false
	return nil
}

// syncFolder makes a new file's name last, on systems that can be asked to.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

func (f *file) close() error {
	err := f.Close()
	if f.created && f.size == 0 && f.isAt(f.path) {
		err = errors.Join(err, os.Remove(f.path))
	}
	return errors.Join(err, f.unlock())
}
