package room_test

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"peril/cmd/internal/room"
	"peril/cmd/internal/shell"
	"peril/engine"
	"peril/engine/line"
	"peril/engine/state"
	"peril/scripting"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(room.Explain(err))
	}
}

func wantError(t testing.TB, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got %v, want an error with %q", err, part)
	}
}

var spies = sync.OnceValues(func() (engine.Rules, error) {
	rules, _, err := scripting.Load(scripting.Options{Packs: []string{"testdata/spies"}, Reserved: shell.Reserved()})
	return rules, err
})

// A table is a room under test, with the spies' pack.
type table struct {
	*room.Room
	t testing.TB
}

var gm engine.Seat

func open(t testing.TB, seed uint64, lines ...string) table {
	t.Helper()
	rules, err := spies()
	must(t, err)
	r, _, err := room.Open(t.Context(), room.Config{Rules: rules, Options: engine.Options{Seed: seed, KeepRuntime: true}})
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	tb := table{r, t}
	tb.do(lines...)
	return tb
}

func parse(text string) line.Line {
	l, _ := line.Parse(text)
	return l
}

// do runs the GM's lines, which take every suggestion and must succeed.
func (tb table) do(lines ...string) {
	tb.t.Helper()
	for _, text := range lines {
		_, err := shell.Remote(tb.t.Context(), tb.Room, room.Request{Line: parse(text)})
		must(tb.t, err)
	}
}

// send sends a line whose questions are put.
func (tb table) send(seat engine.Seat, text string) (room.Reply, error) {
	return shell.Remote(tb.t.Context(), tb.Room, room.Request{Seat: seat, Line: parse(text), Ask: true, Queue: !seat.IsGM()})
}

// start is send for a line that must succeed.
func (tb table) start(seat engine.Seat, text string) room.Reply {
	tb.t.Helper()
	reply, err := tb.send(seat, text)
	must(tb.t, err)
	return reply
}

// question returns the one question that waits for a seat.
func (tb table) question(seat engine.Seat) room.Question {
	tb.t.Helper()
	all := tb.view(seat).Questions
	if len(all) != 1 {
		tb.t.Fatalf("%d questions wait for %s", len(all), tb.SeatName(seat))
	}
	return all[0]
}

// answer answers the question that waits for a seat, which must have that id.
func (tb table) answer(seat engine.Seat, id, typed string) room.Reply {
	tb.t.Helper()
	q := tb.question(seat)
	if q.ID != id {
		tb.t.Fatalf("the question is %s (%s), not %s", q.ID, q.Problem, id)
	}
	reply, err := tb.Answer(tb.t.Context(), seat, q.Ticket, typed)
	must(tb.t, err)
	return reply
}

func (tb table) view(seat engine.Seat) room.View {
	tb.t.Helper()
	v, err := tb.View(tb.t.Context(), seat)
	must(tb.t, err)
	return v
}

func (tb table) seat(name string) engine.Seat {
	tb.t.Helper()
	seat, err := tb.FindSeat(name)
	must(tb.t, err)
	return seat
}

func (tb table) world() *state.World { return tb.Snapshot().Game.World() }

// anyAnswer returns a plausible answer to a prompt, and now and then a bad one.
func anyAnswer(luck *rand.Rand, p *engine.Prompt) string {
	switch n := luck.IntN(10); {
	case n == 0:
		return "nonsense"
	case len(p.Options) == 0 && p.Suggestion == "":
		return "d8"
	case len(p.Options) == 0 || p.Suggestion != "" && n < 6:
		return ""
	}
	return p.Options[luck.IntN(len(p.Options))].Answer
}
