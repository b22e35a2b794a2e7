package vm

import (
	"context"
	"errors"
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/brake"
)

const (
	stepsPerLease = 128 // how often cancellation is looked for
	shortLease    = 32  // while steps are slow
	bytesPerStep  = 32  // the price of making or reading a string

	// A step can take milliseconds, as t[1e6] = 1 and then #t do, so time is
	// bounded too. A longer lease than this is a pause, such as Ctrl-Z.
	maxTime      = 10 * time.Second
	longestLease = 3 * time.Second
	untimedSteps = 400 // the first lease, so that most commands never read the clock

	// Ordinary steps use up a lease in microseconds. Code is stopped sooner if
	// several leases in a row crawl, and no work was charged to account for it.
	crawlingLease = 10 * time.Millisecond
	maxCrawlTime  = time.Second
)

// A budget counts steps, which Lua pays in tolls and Go with Charge.
type budget struct {
	lease   int           // steps until the next renewal
	size    int           // of the last lease
	left    int           // steps not yet leased
	started time.Time     // zero until the first lease
	renewed time.Duration // after that
	taken   time.Duration
	crawled time.Duration // in the last leases, if they all crawled
	ctx     context.Context
	brake   *brake.Brake // of ctx
	vm      *VM
}

// renew settles a lease and takes another, or aborts. The time that the lease took
// is excused if it ended with a charge for work in Go, or with a wait for the brake.
func (b *budget) renew(excused bool) {
	if b.brake.On() {
		b.brake.Wait()
		excused = true
	}
	b.left += b.lease
	switch {
	case b.vm.fatal != nil:
		b.vm.Abort(b.vm.fatal)
	case b.ctx.Err() != nil:
		b.vm.Abort(context.Cause(b.ctx))
	case b.size == 0 && b.left > untimedSteps:
		b.size, b.lease, b.left = shortLease, untimedSteps, b.left-untimedSteps
		return
	case b.left < 0:
		b.vm.Abort(fmt.Errorf("stopped at the limit of %d million steps; is there a loop that never ends?", maxSteps/1_000_000))
	case b.overdue(excused):
		b.vm.Abort(fmt.Errorf("stopped at the limit of %.0f seconds; is there a loop that never ends?", maxTime.Seconds()))
	case b.crawled > maxCrawlTime:
		b.vm.Abort(errors.New("stopped because each step is very slow; is a loop using a huge number as a table's key, as in t[1000000]?"))
	}
	if b.size = min(max(2*b.size, shortLease), stepsPerLease); b.crawled > 0 {
		b.size = shortLease
	}
	b.lease = min(b.left, b.size)
	b.left -= b.lease
}

// overdue counts the time since it was last called, and reports whether that
// makes too much.
func (b *budget) overdue(excused bool) bool {
	if b.started.IsZero() {
		b.started = time.Now()
		return false
	}
	now := time.Since(b.started) // half the cost of time.Now
	lasted := min(now-b.renewed, longestLease)
	b.taken, b.renewed = b.taken+lasted, now
	if lasted > crawlingLease && !excused {
		b.crawled += min(lasted, maxCrawlTime/2) // one or two may be pauses
	} else {
		b.crawled = 0
	}
	return b.taken > maxTime
}

// Refill grants a fresh budget of steps and lifts any fatal error. Once ctx is
// cancelled, Lua is aborted with its cause.
func (v *VM) Refill(ctx context.Context) {
	v.budget = budget{left: maxSteps, ctx: ctx, brake: brake.Of(ctx), vm: v}
	v.fatal, v.caught = nil, nil
}

// Charge counts work that Go does for Lua against the budget. Under Protect it
// aborts if the budget is spent.
func (v *VM) Charge(steps int) {
	if v.budget.lease -= min(steps, maxSteps+1); v.budget.lease < 0 && v.depth > 0 {
		v.budget.renew(steps > 1)
	}
}

// checkSize refuses to make a string of size bytes if that is too long.
func checkSize(L *lua.LState, size int) {
	if size > maxString {
		fail(L, "this string would be longer than the limit of %d MiB", maxString>>20)
	}
}

// checkLength refuses a list of n items if that is too long.
func checkLength(L *lua.LState, n int) {
	if n > maxList {
		fail(L, "this list is longer than the limit of %d items; does it grow without end?", maxList)
	}
}

// chargeString pays for a string of size bytes, if one may be that long.
func chargeString(L *lua.LState, size int) {
	if size >= bytesPerStep {
		checkSize(L, size)
		of(L).Charge(size / bytesPerStep)
	}
}

// pushString pays for s and returns it to Lua.
func pushString(L *lua.LState, s string) int {
	chargeString(L, len(s))
	L.Push(lua.LString(s))
	return 1
}
