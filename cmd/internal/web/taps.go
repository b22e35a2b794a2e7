package web

import (
	"slices"
	"sync"
)

// A tap is a command as it was given from a page that showed one revision.
type tap struct{ line, seen, desk string }

// taps remembers the latest that changed the game, so that one which is sent
// twice, or by two people at once, is carried out once.
type taps struct {
	mu     sync.Mutex
	recent []tap
}

const tapsKept = 256

// begin records a tap, unless it is a repeat.
func (t *taps) begin(this tap) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if this.seen != "" && slices.Contains(t.recent, this) {
		return false
	}
	t.recent = append(t.recent[max(len(t.recent)-tapsKept+1, 0):], this)
	return true
}

// forget lets a tap that changed nothing be made again.
func (t *taps) forget(this tap) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.recent = slices.DeleteFunc(t.recent, func(other tap) bool { return other == this })
}
