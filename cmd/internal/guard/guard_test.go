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
