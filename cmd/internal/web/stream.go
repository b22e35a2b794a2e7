package web

import (
	"fmt"
	"net/http"
	"time"
)

// serveEvents streams a page's regions: all of them at first, and then those that
// change. Each stream draws the latest state when it is ready for more, so a slow
// reader skips states, and holds up nobody.
func (t *Table) serveEvents(w http.ResponseWriter, r *http.Request, c caller) {
	closed, ok := t.traffic.openStream(t.seatOf(c))
	if !ok {
		http.Error(w, "Too many pages are connected. This one will ask for news now and then instead.", http.StatusServiceUnavailable)
		return
	}
	defer closed()
	defer t.seats.arrive(c)()

	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	control := http.NewResponseController(w)
	if control.SetReadDeadline(time.Time{}) != nil {
		return
	}
	emit := func(event string, data []byte) bool {
		if control.SetWriteDeadline(time.Now().Add(t.limits.write)) != nil {
			return false
		}
		_, err := fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event, data)
		return err == nil && control.Flush() == nil
	}
	heartbeat := time.NewTicker(t.limits.heartbeat)
	defer heartbeat.Stop()
	var sent picture
	for {
		_, changed := t.changes.watch()
		now, err := t.painter.picture(r.Context(), c)
		if err != nil || !t.seats.opens(c.page, c.key) {
			return
		}
		if now.differsFrom(sent) && !emit("view", now.since(sent)) {
			return
		}
		sent = now
		select {
		case <-r.Context().Done():
			return
		case <-changed:
		case <-heartbeat.C:
			// A script cannot see a comment, so the heartbeat is an event.
			if !emit("heartbeat", []byte("{}")) {
				return
			}
		}
	}
}

// serveView answers a poll with all of a page's regions, or with no content if
// the version that it has is the latest.
func (t *Table) serveView(w http.ResponseWriter, r *http.Request, c caller) {
	now, err := t.painter.picture(r.Context(), c)
	switch {
	case err != nil:
		t.fail(w, err)
	case r.URL.Query().Get("have") == now.Stamp():
		w.WriteHeader(http.StatusNoContent)
	default:
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(now.since(picture{})) // nobody is left to tell of a failure
	}
}
