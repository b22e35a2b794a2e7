package web

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

func TestABadRequestIsRefusedAndTheGameGoesOn(t *testing.T) {
	g := tutorial(t)
	d := g.visit(gmPage)
	longHeader, notAForm := d.request("line=board"), d.request("{}")
	longHeader.Header.Set("Accept-Language", strings.Repeat("x", 32<<10))
	notAForm.Header.Set("Content-Type", "application/json")
	for r, want := range map[*http.Request]int{
		d.request("line=say+" + strings.Repeat("x", 17<<10)): http.StatusRequestEntityTooLarge,
		d.request("line=%zz"):                                http.StatusBadRequest,
		d.request("line=say+%ff"):                            http.StatusBadRequest,
		d.request("nothing=1"):                               http.StatusBadRequest,
		longHeader:                                           http.StatusRequestHeaderFieldsTooLarge,
		notAForm:                                             http.StatusUnsupportedMediaType,
	} {
		if response, body := d.do(r); response.StatusCode != want {
			t.Errorf("got %s, want %d: %s", response.Status, want, body)
		}
	}
	for _, verb := range []string{"ticket", "back", "cancel", "odds", "allow", "free", "cover"} {
		if d.send(verb, "99999999999999999999").text("notice") == "" {
			t.Errorf("%s took a number that names nothing", verb)
		}
	}
	d.send("line", "say Still here.").shows("story", "Still here.")
}

func TestRequestsAreLimitedForEachCallerApart(t *testing.T) {
	g := newGame(t, setup{limits: func(l *limits) { l.perSeat, l.perAddress, l.withoutKey = 3, 10, 2 }}, "scene tutorial")
	stella, tin, onlooker, stranger := g.sit("Stella Comet"), g.sit("Tin Hercules"), g.visit(playerPage), g.visit(screenPage)
	stranger.link = "http://" + g.address + "/"
	for _, d := range []*device{stranger, onlooker, stella} {
		refused := false
		for n := 0; n < 500 && !refused; n++ {
			response, body := d.get("accent/000000")
			refused = response.StatusCode == http.StatusTooManyRequests && strings.Contains(body, "a second")
		}
		if !refused {
			t.Errorf("%s has no limit", d.link)
		}
		tin.look()
	}
}

func TestSeatsStreamsAndVisitorsAreLimited(t *testing.T) {
	g := newGame(t, setup{limits: func(l *limits) { l.seats, l.streams, l.visitors = 1, 1, 2 }}, "scene tutorial")
	stella := g.sit("Stella Comet")
	g.sit("Tin Hercules").shows("notice", "table is full").tap("Make your own").shows("notice", "table is full")
	third := g.visit(playerPage)
	if response, _ := third.do(third.request("dismiss=")); response.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("a visitor too many got %s", response.Status)
	}
	for i, d := range []*device{third, g.visit(screenPage), stella} {
		events := d.listen()
		defer events.Body.Close()
		if refused := events.StatusCode == http.StatusServiceUnavailable; refused != (i == 1) {
			t.Errorf("stream %d got %s", i, events.Status)
		}
	}
}

func TestConnectionsAreLimitedAndTimeOut(t *testing.T) {
	for _, c := range []struct {
		limits func(*limits)
		dials  int
	}{
		{func(l *limits) { l.connections, l.read = 2, time.Hour }, 3},
		{func(l *limits) { l.connectionsPerAddress, l.read = 2, time.Hour }, 3},
		{func(l *limits) { l.read = 50 * time.Millisecond }, 1},
	} {
		g := newGame(t, setup{limits: c.limits}, "scene tutorial")
		var last net.Conn
		for range c.dials {
			last = must(net.Dial("tcp", g.address))
			defer last.Close()
		}
		must(0, last.SetDeadline(time.Now().Add(patience)))
		if _, err := io.ReadAll(last); os.IsTimeout(err) {
			t.Errorf("silent connection %d was kept open", c.dials)
		}
	}
}

func TestASlowReaderHoldsUpNobody(t *testing.T) {
	g := newGame(t, setup{limits: func(l *limits) { l.write = 200 * time.Millisecond }}, "scene tutorial")
	slow := must(net.Dial("tcp", g.address)).(*net.TCPConn)
	defer slow.Close()
	must(0, slow.SetReadBuffer(1024))
	must(fmt.Fprintf(slow, "GET /screen/%s/events HTTP/1.1\r\nHost: localhost\r\n\r\n", g.seats.key(screenPage)))
	streaming := func() bool {
		g.traffic.mu.Lock()
		defer g.traffic.mu.Unlock()
		return len(g.traffic.streams) > 0
	}
	eventually(t, "the stream", streaming)
	gm := g.visit(gmPage)
	for n := 0; streaming(); n++ {
		if n == 300 {
			t.Fatal("the reader was never dropped")
		}
		gm.send("line", fmt.Sprintf("say Line %d %s", n, strings.Repeat("x", 15<<10))).shows("latest", fmt.Sprintf("Line %d x", n))
	}
}
