package protocol

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/room"
	"peril/cmd/internal/shell"
	"peril/engine"
	"peril/engine/line"
)

// desk is where messages come from. Plain lines have the shell's own.
const desk = "message"

// A message is a line of input that says whose it is. It gives a command, or answers
// the question that has a ticket.
type message struct {
	Seat   string  `json:"seat"`
	Line   string  `json:"line"`
	Ticket int     `json:"ticket"`
	Answer *string `json:"answer"`
}

// isMessage reports whether a line is meant as a JSON object. No command starts so.
func isMessage(text string) bool {
	inside, ok := strings.CutPrefix(strings.TrimSpace(text), "{")
	return ok && strings.HasPrefix(strings.TrimSpace(inside), `"`)
}

// receive deals with a message, and writes a line for it and for each other command
// that it lets go on.
func (s *Stream) receive(text string) error {
	var m message
	earlier := s.events // of a plain line, which is waiting for its answer
	s.events = nil
	defer func() { s.events = earlier }()
	result, err := s.obey(text, &m)
	told := func(e room.Event) bool { return e.Desk == desk && e.Draft == result.Draft && e.Draft != 0 }
	if !slices.ContainsFunc(s.events, told) && (err != nil || m.Answer == nil) {
		r := s.reply(m.Line, result.Reports, err)
		r.Seat = m.Seat
		if err := s.send(r); err != nil {
			return err
		}
	}
	return s.sendEvents()
}

func (s *Stream) obey(text string, m *message) (room.Reply, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(m); err != nil || m.Seat == "" || (m.Answer == nil) == (m.Line == "") {
		return room.Reply{}, errors.Join(err, errors.New(`a message is {"seat": NAME, "line": COMMAND} or {"seat": NAME, "ticket": NUMBER, "answer": TEXT}, where NAME is a member of the party, gm or table`))
	}
	r := s.shell.Room()
	seat, err := r.FindSeat(m.Seat)
	if err != nil {
		return room.Reply{}, err
	}
	ctx, stop := guard.Heap(s.ctx)
	defer stop()
	m.Seat = r.SeatName(seat)
	switch {
	case m.Answer == nil:
		l, err := line.Parse(m.Line)
		if err != nil {
			return room.Reply{}, err
		}
		return shell.RemoteFor(ctx, r, room.Request{Seat: seat, Desk: desk, Line: l, Ask: s.ask, Queue: true}, s)
	case m.Ticket == 0:
		return room.Reply{}, errors.New("an answer needs the ticket of its question")
	case strings.EqualFold(*m.Answer, backWord):
		return r.Back(ctx, seat, m.Ticket)
	case strings.EqualFold(*m.Answer, cancelWord):
		return room.Reply{}, r.Cancel(ctx, seat, m.Ticket)
	}
	reply, err := r.Answer(ctx, seat, m.Ticket, *m.Answer)
	if err == nil && !reply.Waiting && !reply.Queued && reply.Step == 0 { // it only looked, so no event tells of it
		m.Answer = nil
	}
	return reply, err
}

// sendEvents writes a line for each thing that has happened to a message's command.
func (s *Stream) sendEvents() error {
	events := s.events
	s.events = nil
	for _, e := range events {
		var err error
		switch {
		case e.Desk != desk:
		case e.Kind == room.Asked:
			err = s.send(s.question(e.Question))
		default:
			err = s.send(s.outcome(e))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Stream) question(q *room.Question) question {
	return question{Type: "question", Prompt: q.Prompt, Seat: s.shell.Room().SeatName(q.For), Ticket: q.Ticket}
}

// outcome tells a command's author that it is saved, refused or queued.
func (s *Stream) outcome(e room.Event) reply {
	r := s.reply(e.Line, e.Author.Reports(e.Reports), e.Author.Reason(e.Err))
	r.Seat, r.Seats = s.shell.Room().SeatName(e.Author), s.apart(e)
	if e.Kind == room.Queued {
		r.Type, r.Reports, r.WaitingFor = "waiting", []engine.Report{}, e.WaitingFor
	}
	return r
}

// apart returns what each seat is to be told of a command that has ended.
func (s *Stream) apart(e room.Event) map[string][]engine.Report {
	r := s.shell.Room()
	if e.Kind == room.Dropped && !e.Author.Sees(engine.ErrorAudience(e.Err)) {
		return map[string][]engine.Report{"gm": {engine.Reportf(engine.NoteReport, "%s", room.Explain(e.Err))}}
	}
	if e.Kind != room.Stepped {
		return nil
	}
	seats := []engine.Seat{{}, engine.Onlooker()}
	for _, member := range r.Snapshot().Game.Model().Party() {
		seats = append(seats, engine.Player(member.ID))
	}
	told := map[string][]engine.Report{}
	for _, seat := range seats {
		told[r.SeatName(seat)] = append([]engine.Report{}, seat.Reports(e.Reports)...)
	}
	return told
}
