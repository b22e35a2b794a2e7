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

	"peril/engine/brake"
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
	brake  *brake.Brake
	cancel context.CancelCauseFunc

	mu    sync.Mutex
	inner int // how many watches are running directly inside this one
}

type watchKey struct{}

func (w *watch) addInner(n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.inner += n
}

// check cancels the work if the heap is over the limit with no inner watch to
// blame. Garbage does not count, or one runaway command would condemn the next.
func (w *watch) check(limit uint64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.inner > 0 || metric("/memory/classes/heap/objects:bytes") <= limit {
		return
	}
	// Left to run during the collection, a runaway would double the heap.
	w.brake.Hold(func() bool {
		runtime.GC()
		over := metric("/gc/heap/live:bytes") > limit
		if over {
			w.cancel(fmt.Errorf("stopped at the limit of %d MiB of memory; does something grow without end?", limit>>20))
		}
		return over
	})
}

func watchHeap(parent context.Context, limit uint64) (context.Context, func()) {
	w := new(watch)
	ctx := context.WithValue(parent, watchKey{}, w)
	ctx, w.brake = brake.With(ctx)
	ctx, w.cancel = context.WithCancelCause(ctx)
	go func() {
		for tick := time.Tick(heapPoll); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-tick:
				w.check(limit)
			}
		}
	}()
	outer, nested := parent.Value(watchKey{}).(*watch)
	if !nested {
		return ctx, func() { w.cancel(nil) }
	}
	outer.addInner(1)
	return ctx, sync.OnceFunc(func() {
		w.cancel(nil)
		outer.addInner(-1)
	})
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
