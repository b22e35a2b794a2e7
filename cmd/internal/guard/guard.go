// Package guard stops work that has run away: by filling the heap, or by going
// on until the user presses Ctrl-C.
package guard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	heapLimit = 512 << 20
	heapPoll  = 20 * time.Millisecond
)

// ErrInterrupted is the cause of a context that Ctrl-C has cancelled.
var ErrInterrupted = errors.New("stopped by Ctrl-C")

// Heap returns a context that is cancelled, with a cause that names the limit,
// if the process holds more than 512 MiB. Calling stop ends the watch.
//
// Where watches are nested, only the innermost cancels. So a line that runs
// away is refused, and the script that it is in may carry on.
func Heap(parent context.Context) (ctx context.Context, stop func()) {
	return watchHeap(parent, heapLimit)
}

// A watch is one call of Heap. Its context carries it, under watchKey.
type watch struct {
	mu    sync.Mutex
	inner int // how many watches are running directly inside this one
}

type watchKey struct{}

func (w *watch) addInner(n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.inner += n
}

// isOver reports whether the heap is over the limit with no inner watch to blame.
func (w *watch) isOver(limit uint64) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.inner == 0 && holdsMore(limit)
}

func watchHeap(parent context.Context, limit uint64) (context.Context, func()) {
	w := new(watch)
	ctx, cancel := context.WithCancelCause(context.WithValue(parent, watchKey{}, w))
	go func() {
		tick := time.NewTicker(heapPoll)
		defer tick.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-tick.C:
				if w.isOver(limit) {
					cancel(fmt.Errorf("stopped at the limit of %d MiB of memory; does something grow without end?", limit>>20))
				}
			}
		}
	}()
	outer, nested := parent.Value(watchKey{}).(*watch)
	if !nested {
		return ctx, func() { cancel(nil) }
	}
	outer.addInner(1)
	return ctx, sync.OnceFunc(func() {
		cancel(nil)
		outer.addInner(-1)
	})
}

// holdsMore reports whether the heap is over the limit. Garbage does not count,
// or one runaway command would condemn the next.
func holdsMore(limit uint64) bool {
	if metric("/memory/classes/heap/objects:bytes") <= limit {
		return false
	}
	runtime.GC()
	return metric("/gc/heap/live:bytes") > limit
}

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Interrupt returns a context that Ctrl-C cancels with ErrInterrupted. Until
// stop is called, Ctrl-C does not end the process.
func Interrupt(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	pressed := make(chan os.Signal, 1)
	signal.Notify(pressed, os.Interrupt)
	go func() {
		select {
		case <-pressed:
			cancel(ErrInterrupted)
		case <-ctx.Done():
		}
	}()
	return ctx, func() {
		signal.Stop(pressed)
		cancel(nil)
	}
}

// Blame returns err, with the cause of ctx in place of a bare cancellation.
func Blame(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); errors.Is(err, context.Canceled) && cause != nil && !errors.Is(err, cause) {
		return cause
	}
	return err
}
