package web

import (
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// limits bound what anyone can ask of a table. The manual states them.
type limits struct {
	headerBytes, bodyBytes int

	// Requests a second; twice as many may come at once. Those with no key are
	// counted apart, so that they cannot crowd out players behind the same tunnel.
	perSeat, perAddress, withoutKey rate.Limit

	connections, connectionsPerAddress int
	streams, streamsPerSeat            int // the first is for all who have no seat; past it, pages poll
	seats, visitors                    int

	read, write, idle time.Duration
	work              time.Duration // on one request
	heartbeat         time.Duration // between events on a quiet stream
	offline           time.Duration // without a request, after which a player counts as gone
	sweep             time.Duration // between looks for such players
}

func usualLimits() limits {
	return limits{
		headerBytes: 16 << 10, bodyBytes: 16 << 10,
		perSeat: 20, perAddress: 100, withoutKey: 5,
		connections: 512, connectionsPerAddress: 256,
		streams: 100, streamsPerSeat: 4,
		seats: 16, visitors: 256,
		read: 10 * time.Second, write: 10 * time.Second, idle: time.Minute, work: 20 * time.Second,
		heartbeat: 5 * time.Second, offline: 20 * time.Second, sweep: 2 * time.Second,
	}
}

// maxCallers is how many callers have an allowance of their own. Any more share one.
const maxCallers = 1024

// traffic counts requests, connections and streams against the limits.
type traffic struct {
	limits limits

	mu          sync.Mutex
	allowances  map[string]*rate.Limiter // by caller
	connections map[string]int           // by address
	connected   int
	streams     map[string]int // by visitor; "" for all who have no seat
}

func newTraffic(l limits) *traffic {
	return &traffic{limits: l, allowances: map[string]*rate.Limiter{}, connections: map[string]int{}, streams: map[string]int{}}
}

// allow counts one request from a caller, or refuses it and returns false.
func (t *traffic) allow(w http.ResponseWriter, caller string, perSecond rate.Limit) bool {
	t.mu.Lock()
	if t.allowances[caller] == nil && len(t.allowances) >= maxCallers {
		caller = fmt.Sprint("overflow ", perSecond)
	}
	if t.allowances[caller] == nil {
		t.allowances[caller] = rate.NewLimiter(perSecond, 2*int(perSecond))
	}
	allowed := t.allowances[caller].Allow()
	t.mu.Unlock()
	if !allowed {
		w.Header().Set("Retry-After", "1")
		http.Error(w, fmt.Sprintf("That is more than %v requests a second. Wait a moment, and try again.", perSecond), http.StatusTooManyRequests)
	}
	return allowed
}

// forgetIdle drops the allowances that are full again.
func (t *traffic) forgetIdle(now time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for caller, allowance := range t.allowances {
		if allowance.TokensAt(now) >= float64(allowance.Burst()) {
			delete(t.allowances, caller)
		}
	}
}

// countConnection is the server's ConnState hook. It closes a connection that is one too many.
func (t *traffic) countConnection(c net.Conn, state http.ConnState) {
	if state != http.StateNew && state != http.StateClosed {
		return
	}
	address := hostOf(c.RemoteAddr().String())
	t.mu.Lock()
	defer t.mu.Unlock()
	if state == http.StateClosed {
		t.connected--
		countDown(t.connections, address)
		return
	}
	t.connected++
	t.connections[address]++
	if t.connected > t.limits.connections || t.connections[address] > t.limits.connectionsPerAddress {
		_ = c.Close() // the server finds it closed, and reports that here
	}
}

// openStream counts a stream for a seat, or for "", unless there are too many.
func (t *traffic) openStream(seat string) (closed func(), ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if seat == "" && t.streams[seat] >= t.limits.streams || seat != "" && t.streams[seat] >= t.limits.streamsPerSeat {
		return nil, false
	}
	t.streams[seat]++
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		countDown(t.streams, seat)
	}, true
}

func countDown(counts map[string]int, key string) {
	if counts[key]--; counts[key] == 0 {
		delete(counts, key)
	}
}

// hostOf returns an address without its port, if it has one.
func hostOf(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return address
}
