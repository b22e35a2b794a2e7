// Package brake lets whoever watches some work hold it still. Cancelling cannot
// do that: it is final, and work that is in a hurry looks for it only now and then.
package brake

import (
	"context"
	"sync"
	"sync/atomic"
)

// A Brake holds up the work whose context carries it. A nil Brake is never on.
type Brake struct {
	on   atomic.Bool
	held sync.RWMutex
}

type key struct{}

// With returns a context that carries a new Brake, in place of any outer one.
func With(parent context.Context) (context.Context, *Brake) {
	b := new(Brake)
	return context.WithValue(parent, key{}, b), b
}

// Of returns the Brake that ctx carries, or nil.
func Of(ctx context.Context) *Brake {
	b, _ := ctx.Value(key{}).(*Brake)
	return b
}

// Hold has the work wait while inspect runs. If that cancels the work, the Brake
// stays on, so that even work that was too busy to wait finds out at its next step.
func (b *Brake) Hold(inspect func() (cancelled bool)) {
	b.held.Lock()
	defer b.held.Unlock()
	b.on.Store(true)
	b.on.Store(inspect())
}

// On reports whether the work should call Wait and then look at its context.
// It is cheap enough to ask at every step.
func (b *Brake) On() bool { return b != nil && b.on.Load() }

// Wait returns once nothing holds the Brake.
func (b *Brake) Wait() {
	b.held.RLock()
	defer b.held.RUnlock()
}
