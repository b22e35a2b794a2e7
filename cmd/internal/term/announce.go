package term

import (
	"sync"

	"peril/engine"
)

// Announce prints reports above the prompt, leaving a half-typed line as it is.
// If a command is running, they are printed before the next prompt.
//
// Unlike the Console's other methods it may be called from any goroutine, and
// it never waits for the terminal.
func (c *Console) Announce(reports []engine.Report) { c.in.inbox.put(reports) }

// An inbox passes reports from any goroutine to the one that prints.
type inbox struct {
	arrived chan struct{} // holds a value if there may be reports to take

	mu      sync.Mutex
	reports []engine.Report
}

func (b *inbox) put(reports []engine.Report) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.reports = append(b.reports, reports...)
	select {
	case b.arrived <- struct{}{}:
	default:
	}
}

func (b *inbox) take() (reports []engine.Report) {
	b.mu.Lock()
	defer b.mu.Unlock()
	select {
	case <-b.arrived:
	default:
	}
	reports, b.reports = b.reports, nil
	return reports
}
