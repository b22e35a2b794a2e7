package guard

import (
	"context"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"peril/engine/brake"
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
	check := func() (cancelled, braked bool) {
		w := watch{brake: new(brake.Brake), cancel: func(error) { cancelled = true }}
		w.check(testLimit)
		return cancelled, w.brake.On()
	}
	hoard := make([]byte, 2*testLimit)
	if cancelled, braked := check(); !cancelled || !braked {
		t.Errorf("a heap of twice the limit: cancelled is %t, and braked is %t", cancelled, braked)
	}
	runtime.KeepAlive(hoard)
	if cancelled, braked := check(); cancelled || braked {
		t.Errorf("garbage: cancelled is %t, and braked is %t", cancelled, braked)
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
