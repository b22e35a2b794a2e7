package save

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// A file is a save that is open and locked.
type file struct {
	disk
	extent
	path    string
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
	Stat() (fs.FileInfo, error)
}

// openFile locks the file at path, opens or makes it, and reads it.
func openFile(path string, lock func(path string) (func() error, error)) (_ *file, data []byte, err error) {
	if err := checkRegular(path); err != nil {
		return nil, nil, err
	}
	unlock, err := lock(path)
	if err != nil {
		return nil, nil, err
	}
	handle, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	created := err == nil
	if errors.Is(err, fs.ErrExist) {
		handle, err = os.OpenFile(path, os.O_RDWR, 0)
	}
	if err != nil {
		return nil, nil, errors.Join(errUnwritable(path, err), unlock())
	}
	f := &file{disk: handle, path: path, unlock: unlock, created: created}
	if data, err = os.ReadFile(path); err != nil {
		return nil, nil, errors.Join(fmt.Errorf("cannot read the save %s: %w", path, cause(err)), f.close())
	}
	return f, data, nil
}

func errUnwritable(path string, err error) error {
	cure := "save somewhere else"
	if errors.Is(err, fs.ErrNotExist) {
		cure = "make its folder first"
	}
	return fmt.Errorf("cannot write the save %s: %w; %s", path, cause(err), cure)
}

// isAt asks the open file afresh, since on FAT its number changes when it is
// first written to.
func (f *file) isAt(path string) bool {
	there, thereErr := os.Stat(path)
	held, heldErr := f.Stat()
	return thereErr == nil && heldErr == nil && os.SameFile(there, held)
}

// checkIntact makes sure that the file's path still leads to what was written.
func (f *file) checkIntact() error {
	info, err := f.Stat()
	if err != nil || !f.isAt(f.path) || info.Size() != f.size && !f.ragged {
		return errors.New("another program has moved, deleted or changed it")
	}
	return nil
}

// replace gives the file new contents: all of them, or none.
func (f *file) replace(data []byte) error {
	if err := f.checkIntact(); err != nil {
		return err
	}
	_ = f.Close() // Windows will not replace an open file
	err := atomic.WriteFile(resolve(f.path), bytes.NewReader(data))
	if err == nil {
		syncFolder(filepath.Dir(resolve(f.path)))
		f.size, f.unended, f.ragged = int64(len(data)), false, false
	}
	handle, openErr := os.OpenFile(f.path, os.O_RDWR, 0)
	if openErr == nil {
		f.disk = handle
	}
	return errors.Join(err, openErr)
}

// resolve returns the file that path leads to, if it is a link.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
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
	unused := f.created && f.size == 0 && f.isAt(f.path)
	err := f.Close()
	if unused {
		err = errors.Join(err, os.Remove(f.path))
	}
	return errors.Join(err, f.unlock())
}
