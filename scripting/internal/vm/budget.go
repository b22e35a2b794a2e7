package vm

import (
	"context"
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const (
	stepsPerLease = 256 // how often cancellation is looked for
	bytesPerStep  = 32  // the price of making or reading a string
)

// A budget counts steps. It poses as a context because gopher-lua calls Done
// before every instruction, and offers no other hook.
type budget struct {
	lease int // steps until the next renewal
	left  int // steps not yet leased
	ctx   context.Context
	vm    *VM
}

func (b *budget) Done() <-chan struct{} {
	if b.lease--; b.lease < 0 {
		b.renew()
	}
	return nil
}

func (*budget) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*budget) Err() error                  { return nil }
func (*budget) Value(any) any               { return nil }

// renew settles an overdrawn lease and takes another, or aborts.
func (b *budget) renew() {
	b.left += b.lease
	switch {
	case b.vm.fatal != nil:
		b.vm.Abort(b.vm.fatal)
	case b.ctx.Err() != nil:
		b.vm.Abort(context.Cause(b.ctx))
	case b.left < 0:
		b.vm.Abort(fmt.Errorf("stopped at the limit of %d million steps; is there a loop that never ends?", maxSteps/1_000_000))
	}
	b.lease = min(b.left, stepsPerLease)
	b.left -= b.lease
}

// Refill grants a fresh budget of steps and lifts any fatal error. Once ctx is
// cancelled, Lua is aborted with its cause.
func (v *VM) Refill(ctx context.Context) {
	v.budget.lease, v.budget.left, v.budget.ctx = 0, maxSteps, ctx
	v.fatal, v.caught = nil, nil
}

// Charge counts work that Go does for Lua against the budget. Under Protect it
// aborts if the budget is spent.
func (v *VM) Charge(steps int) {
	if v.budget.lease -= min(steps, maxSteps+1); v.budget.lease < 0 && v.Running() {
		v.budget.renew()
	}
}

// checkSize refuses to make a string of size bytes if that is too long.
func checkSize(L *lua.LState, size int) {
	if size > maxString {
		fail(L, "this string would be longer than the limit of %d MiB", maxString>>20)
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
