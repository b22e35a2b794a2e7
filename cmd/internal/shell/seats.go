package shell

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/line"
	"peril/engine/model"
)

// cmdAs runs a line from a player's seat.
func cmdAs(ctx context.Context, s *Shell, l line.Line) error {
	if len(l.Args) < 2 {
		return cmp.Or(l.Err, errUsage)
	}
	seat, err := s.room.FindSeat(l.Args[0])
	if err != nil {
		return err
	}
	defer func(own engine.Seat) { s.request.Seat = own }(s.seat())
	s.request.Seat = seat
	return s.exec(ctx, l.From(1))
}

// cmdView shows all that a seat can see, and what it could do.
func cmdView(ctx context.Context, s *Shell, l line.Line) (err error) {
	seat := s.seat()
	if len(l.Args) > 1 {
		return errUsage
	}
	if len(l.Args) == 1 {
		if seat, err = s.room.FindSeat(l.Args[0]); err != nil {
			return engine.Refuse("%w", err)
		}
	}
	if seat.Role != engine.OnlookerRole && !s.seat().SpeaksFor(seat) {
		return engine.Refuse("only the GM can look from another seat")
	}
	v, err := s.room.View(ctx, seat)
	switch {
	case err != nil:
		return err
	case v.Scene == "":
		return &engine.Refusal{Err: model.ErrNoScene}
	case s.config.Program != nil:
		s.config.Program.Viewed(v)
	}
	s.Print(viewReports(seat, v)...)
	return nil
}

func viewReports(seat engine.Seat, v room.View) []engine.Report {
	reports := append([]engine.Report{engine.Reportf(engine.HeadingReport, "%s, round %d", v.Scene, v.Round)}, v.Board...)
	for _, sheet := range v.Cast {
		if seat.Plays(sheet.ID) {
			reports = append(reports, sheet.Reports...)
		}
	}
	reports = append(reports, v.Status...)
	var moves []string
	for _, move := range v.Moves {
		if !slices.Contains(moves, move.Command) {
			moves = append(moves, move.Command)
		}
	}
	if moves != nil {
		reports = append(reports, item("Moves", strings.Join(moves, ", ")))
	}
	if v.Floor != nil {
		reports = append(append(reports, v.Floor.Reports...), item("Waiting for", v.Floor.WaitingFor))
	}
	for _, q := range v.Questions {
		reports = append(reports, item("Question", q.Text))
	}
	return reports
}

// Announce has show told what happens at the room's other desks, until stop is
// called. Show may be called from any goroutine, and must not wait.
func (s *Shell) Announce(show func([]engine.Report)) (stop func()) {
	shown := map[int]int{} // how many of each waiting command's reports have been
	return s.room.Listen(func(e room.Event) {
		reports := e.Reports[min(shown[e.Draft], len(e.Reports)):]
		if e.Kind == room.Stepped || e.Kind == room.Dropped {
			delete(shown, e.Draft)
		}
		own := s.working.Load() && (e.Desk == desk || e.Desk == "" || e.Draft == int(s.answering.Load()))
		switch q := e.Question; {
		case own && e.Kind == room.Asked:
			shown[e.Draft] = len(e.Reports)
		case own:
		case e.Kind == room.Stepped:
			show(reports)
		case e.Kind == room.Rewound:
			show([]engine.Report{engine.Reportf(engine.InfoReport, "The game has been undone, redone or amended from another seat; log shows where it stands.")})
		case e.Kind == room.Dropped && (e.Desk == desk || engine.ErrorAudience(e.Err) == engine.GMOnly):
			show([]engine.Report{engine.Reportf(engine.NoteReport, "%s: %s", e.Line, room.Explain(e.Err))})
		case e.Kind == room.Asked && isForThisDesk(q):
			shown[e.Draft] = len(e.Reports)
			show(append(slices.Clip(reports), engine.Reportf(engine.WarningReport, "The table is waiting for you: %s", q.Text)))
		}
	})
}

// isForThisDesk reports whether nobody at another desk is being asked a question.
func isForThisDesk(q *room.Question) bool {
	return !q.Seated && (q.Desk == desk || !q.Author.SpeaksFor(q.For))
}

// Holdup says whose answer the table is waiting for and what the GM can do about
// it, or returns "" if no command has the floor. It reports whether that is the GM's
// own answer, which an empty line at the prompt takes up.
func (s *Shell) Holdup() (advice string, own bool) {
	switch q := s.room.Pending(0); {
	case q == nil:
		return "", false
	case isForThisDesk(q):
		return "Press Enter to answer the table's question, or type cancel to call it off.", true
	default:
		return s.waitingFor(q), false
	}
}

func (s *Shell) waitingFor(q *room.Question) string {
	return fmt.Sprintf("Waiting for %s. Type answer to decide for them, or cancel.", s.room.SeatName(q.For))
}
