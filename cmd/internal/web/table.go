// Package web serves a room's game to browsers: a screen for everyone to look
// at, a page for each player and one for the GM.
//
// Pages are drawn on the server, from views and questions alone. Each is a set of
// named regions, which an event stream replaces as they change.
package web

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"peril/cmd/internal/room"
	"peril/engine"
)

// A Config says what a table serves, and where.
type Config struct {
	Room    *room.Room
	Address string // HOST:PORT, either alone, or "" for every network of this machine
	URL     string // of a tunnel or a reverse proxy, if there is one

	// Tell is given news for the GM, such as who has sat down. It must not block.
	Tell func(...engine.Report)

	limits *limits // nil for the usual ones
}

// A Table is a running web server for one room. It is safe for concurrent use.
type Table struct {
	room    *room.Room
	tell    func(...engine.Report)
	bases   []*url.URL // where it can be reached, best first
	limits  limits
	server  *http.Server
	seats   *seats
	changes *changes
	painter *painter
	traffic *traffic
	taps    taps

	stop    func()
	running sync.WaitGroup
}

// Open starts a table. Its keys and seats are kept beside the room's save.
func Open(c Config) (*Table, error) {
	t := &Table{room: c.Room, tell: c.Tell, limits: usualLimits(), changes: newChanges()}
	if c.limits != nil {
		t.limits = *c.limits
	}
	listener, host, err := listen(c.Address)
	if err != nil {
		return nil, err
	}
	if err := t.prepare(listener, host, c.URL); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	ctx, cancel := context.WithCancel(context.Background())
	t.server.BaseContext = func(net.Listener) context.Context { return ctx }
	stopListening := t.room.Listen(t.seats.hear)
	t.stop = func() {
		stopListening()
		cancel()
	}
	t.running.Go(func() { t.keepHouse(ctx) })
	t.running.Go(func() {
		if err := t.server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			t.tell(engine.Reportf(engine.WarningReport, "The table has stopped: %v", err))
		}
	})
	return t, nil
}

func (t *Table) prepare(listener net.Listener, host, public string) (err error) {
	if t.bases, err = announce(listener, host, public); err != nil {
		return err
	}
	if t.seats, err = openSeats(t.room, t.changes, t.tell, t.limits); err != nil {
		return err
	}
	if t.painter, err = newPainter(t); err != nil {
		return err
	}
	t.traffic = newTraffic(t.limits)
	t.server = &http.Server{
		Handler:           t.routes(),
		ConnState:         t.traffic.countConnection,
		MaxHeaderBytes:    t.limits.headerBytes,
		ReadHeaderTimeout: t.limits.read,
		ReadTimeout:       t.limits.read,
		WriteTimeout:      t.limits.work + t.limits.write,
		IdleTimeout:       t.limits.idle,
		ErrorLog:          log.New(io.Discard, "", 0), // a stranger's bad request is no news for the prompt
	}
	return nil
}

// keepHouse does what no request prompts: it keeps the seats in step with the
// party, and notices who has gone quiet.
func (t *Table) keepHouse(ctx context.Context) {
	tick := time.NewTicker(t.limits.sweep)
	defer tick.Stop()
	for {
		_, changed := t.changes.watch()
		t.seats.follow(ctx)
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case now := <-tick.C:
			t.traffic.forgetIdle(now)
			t.seats.dropDrafts(ctx, t.seats.sweep(now))
		}
	}
}

// Close stops the table, and hands every character's questions back to the GM.
func (t *Table) Close() error {
	t.stop()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	err := t.server.Shutdown(ctx)
	if err != nil {
		err = t.server.Close()
	}
	t.running.Wait()
	for character, player := range t.seats.attendance().players {
		if player.Covered {
			t.seats.resetModes(context.Background(), character)
		}
	}
	t.room.Seat()
	return err
}

// Links are the addresses of a table's pages.
type Links struct {
	Screen string `json:"screen"`
	Join   string `json:"join"`
	GM     string `json:"gm"`

	// Others are the players' link by way of this machine's other networks.
	Others []string `json:"others,omitempty"`
	// Local is set if no other device can open the links.
	Local bool `json:"-"`
}

// Links returns the links as they are now.
func (t *Table) Links() Links {
	link := func(base *url.URL, p page) string { return base.JoinPath(string(p), t.seats.key(p), "/").String() }
	best := t.bases[0]
	links := Links{Screen: link(best, screenPage), Join: link(best, playerPage), GM: link(best, gmPage), Local: isLoopback(best.Hostname())}
	for _, base := range t.bases[1:] {
		links.Others = append(links.Others, link(base, playerPage))
	}
	return links
}

// ChangeLinks gives all three pages new keys, and closes those that are open.
// Players who open the new link have their seats again.
func (t *Table) ChangeLinks() error { return t.seats.changeKeys(screenPage, playerPage, gmPage) }

// changes counts the changes to anything that a page shows.
type changes struct {
	mu      sync.Mutex
	version int
	next    chan struct{}
}

func newChanges() *changes { return &changes{version: 1, next: make(chan struct{})} }

// watch returns the present version, and a channel that is closed when it passes.
func (c *changes) watch() (version int, changed <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.version, c.next
}

func (c *changes) signal() {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.next)
	c.version, c.next = c.version+1, make(chan struct{})
}
