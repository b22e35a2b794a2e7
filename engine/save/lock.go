package save

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"

	"github.com/gofrs/flock"
)

// ErrLocked is why a save that is open elsewhere cannot be opened.
var ErrLocked = errors.New("is open in another Peril; quit that one first")

// lock keeps other processes from opening the save at path, though not from
// reading it. The system releases the lock however the process ends.
//
// The lock is on a file beside the save. On Windows and on network shares, one
// on the save itself would shut out readers and even our own writes.
func lock(path string) (unlock func() error, err error) {
	l := flock.New(lockPath(path), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	for {
		switch locked, err := l.TryLock(); {
		case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK):
			// Some shares have no locks. checkIntact still notices a second writer.
			return func() error { return release(l) }, nil
		case err != nil:
			return nil, errUnwritable(path, err)
		case !locked:
			return nil, fmt.Errorf("%s %w", path, ErrLocked)
		}
		if _, err := os.Stat(l.Path()); !errors.Is(err, os.ErrNotExist) {
			return func() error { return release(l) }, nil
		}
		if err := l.Unlock(); err != nil { // its last holder removed it as we took it
			return nil, errUnwritable(path, err)
		}
	}
}

func lockPath(save string) string { return resolve(save) + ".lock" }

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// release removes the lock's file while it is still held, so that nobody else can
// be holding it. Windows removes no open file, which has the same effect.
func release(l *flock.Flock) error {
	if runtime.GOOS == "windows" {
		defer os.Remove(l.Path())
	} else {
		_ = os.Remove(l.Path())
	}
	return l.Unlock()
}
