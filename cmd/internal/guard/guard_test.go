package guard

import (
	"context"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"
)

const testLimit = 16 << 20

func TestAFullHeapCancelsAndNamesTheLimit(t *testing.T) {
	ctx, stop := watchHeap(t.Context(), testLimit)
	defer stop()
	hoard := make([]byte, 2*testLimit)
	select {
	case <-ctx.Done():
	case <-time.After(time.Minute):
		t.Fatal("the context was never cancelled")
	}
	runtime.KeepAlive(hoard)
	if cause := context.Cause(ctx).Error(); !strings.Contains(cause, "16 MiB") {
		t.Errorf("the cause %q does not name the limit", cause)
	}
}

func TestGarbageDoesNotCount(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	hoard := make([]byte, 2*testLimit)
	if !holdsMore(testLimit) {
		t.Error("a heap of twice the limit passed")
	}
	runtime.KeepAlive(hoard)
	if holdsMore(testLimit) {
		t.Error("garbage was held against the limit")
	}
}

func TestOnlyTheInnermostWatchCancels(t *testing.T) {
	overfill := func(ctx context.Context) {
		t.Helper()
		hoard := make([]byte, 2*testLimit)
		select {
		case <-ctx.Done():
		case <-time.After(time.Minute):
			t.Fatal("the context was never cancelled")
		}
		time.Sleep(4 * heapPoll) // long enough for an outer watch to see it too
		runtime.KeepAlive(hoard)
	}
	script, stopScript := watchHeap(t.Context(), testLimit)
	defer stopScript()
	line, stopLine := watchHeap(script, testLimit)
	overfill(line)
	stopLine()
	stopLine()
	if time.Sleep(4 * heapPoll); script.Err() != nil {
		t.Fatal("one line ended the whole script:", context.Cause(script))
	}
	overfill(script)
}
