package save

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// ErrLocked is why a save that is open elsewhere cannot be opened.
var ErrLocked = errors.New("is open in another Peril; quit that one first")

// lock keeps other processes from opening the save at path, though not from
// reading it. The system releases the lock however the process ends.
func lock(path string) (unlock func() error, err error) {
	// On Windows a lock would shut readers out too, so it goes on a file beside
	// the save. Windows will not remove that while another process has it open.
	beside := runtime.GOOS == "windows"
	l := flock.New(path, flock.SetFlag(os.O_RDWR))
	if beside {
		l = flock.New(path + ".lock")
	}
	switch locked, err := l.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot lock the save %s: %w; save somewhere else", path, cause(err))
	case !locked:
		return nil, fmt.Errorf("%s %w", path, ErrLocked)
	}
	return func() error {
		err := l.Unlock()
		if beside {
			_ = os.Remove(l.Path())
		}
		return err
	}, nil
}
