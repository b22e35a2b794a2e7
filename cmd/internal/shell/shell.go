// Package shell is a room as a person or a script drives it. To the game's commands
// it adds those that are not steps, such as undo, dice, source and help. It knows
// nothing of terminals.
package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/line"
	"peril/scripting"
)

// A Config is what a shell is opened with.
type Config struct {
	Packs    scripting.Options
	Options  engine.Options // Seed is for a new game; a save has its own
	Save     string         // opened if it exists, else kept from the first step; "" keeps nothing
	ReadOnly bool           // only read the save, which may be in play elsewhere

	Print    func([]engine.Report) // shows all that the shell has to show; may be nil
	Asker    engine.Asker          // nil in a script
	Guided   bool                  // the Asker is a person, who is offered confirmations and the fiction
	Remember func(line string)     // puts an undone step's lines into the line history; may be nil
	Progress func(done, total int) // of a simulation; may be nil
	Commands []Command             // the front end's own
	Input    io.Reader             // the script called "-"
	Program  Program               // nil unless a program is driving the game
}

// A Program is another program that drives a game, through some protocol. Scripts
// put their questions to it, if it has given an Asker.
type Program interface {
	// Done is told how each line ends, and returns what the script is to make of that.
	Done(text string, outcome error) error
	// Printed is told what a Lua script prints.
	Printed(text string) error
	// Viewed is told of a view that a line has asked for.
	Viewed(room.View)
}

// ErrQuit is what Exec returns after quit.
var ErrQuit = errors.New("quit")

// A Shell is one desk at a room. It is not safe for concurrent use.
type Shell struct {
	config  Config
	room    *room.Room
	request room.Request // what each line is sent as: the seat, the desk and their limits
	remote  *room.Reply  // of the last game command, if the line came through Remote

	replay    *room.Replay // for the next game command
	scripts   []script     // those that are running, outermost first
	running   int          // how many commands are
	working   atomic.Bool  // a command is running, and not waiting for a person
	answering atomic.Int64 // the command of another desk's that it has taken up
	files     files
}

// desk is the name of the GM's own desk.
const desk = "prompt"

// Open opens a room, and prints any warnings.
func Open(ctx context.Context, config Config) (*Shell, error) {
	config.Packs.Reserved = Reserved()
	return open(ctx, config, room.Config{Packs: config.Packs, Options: config.Options, Save: config.Save, ReadOnly: config.ReadOnly})
}

func open(ctx context.Context, config Config, place room.Config) (*Shell, error) {
	r, news, err := room.Open(ctx, place)
	s := &Shell{config: config, room: r, request: room.Request{Desk: desk}}
	if s.Print(news...); err != nil {
		return nil, err
	}
	return s, nil
}

// Close releases the rules and the save.
func (s *Shell) Close() error { return s.room.Close() }

// Room returns the room that the shell plays in.
func (s *Shell) Room() *room.Room { return s.room }

// Remote runs a line that has come from elsewhere, as from a page. It reaches no
// file and runs no Lua, and a command that has a question is left waiting.
func Remote(ctx context.Context, r *room.Room, req room.Request) (room.Reply, error) {
	return RemoteFor(ctx, r, req, nil)
}

// RemoteFor is Remote for a line from a program.
func RemoteFor(ctx context.Context, r *room.Room, req room.Request, program Program) (room.Reply, error) {
	var reply room.Reply
	var reports []engine.Report
	req.NoCode = true
	s := &Shell{room: r, request: req, remote: &reply}
	s.config = Config{Program: program, Print: func(more []engine.Report) { reports = append(reports, more...) }}
	err := s.exec(ctx, req.Line)
	reply.Reports = reports
	return reply, err
}

// Exec runs one line.
func (s *Shell) Exec(ctx context.Context, text string) error {
	l, err := line.Parse(text)
	if err != nil {
		return err
	}
	defer s.working.Store(s.working.Swap(true))
	return withWayOut(s.exec(ctx, l))
}

// withWayOut adds what the GM can type to a refusal that is due to a waiting command.
func withWayOut(err error) error {
	busy, ok := errors.AsType[*room.Busy](err)
	switch {
	case !ok:
		return err
	case busy.Awaited.IsGM():
		return &engine.Refusal{Err: errors.New("the table is waiting for you; type answer, or cancel to call that command off")}
	}
	return &engine.Refusal{Err: fmt.Errorf("the table is waiting for %s; type answer to decide for them, or cancel to call that command off", busy.WaitingFor)}
}

func (s *Shell) exec(ctx context.Context, l line.Line) error {
	if err := ctx.Err(); err != nil || l.Command == "" {
		return cmp.Or(err, l.Err)
	}
	s.running++
	defer func() { s.running-- }()
	if c := s.findCommand(ctx, l.Command); c != nil {
		return s.invoke(ctx, c, l)
	}
	if s.useEarlySetting(l) {
		return nil
	}
	return s.play(ctx, l)
}

func (s *Shell) seat() engine.Seat { return s.request.Seat }

// Print shows as much of some reports as the shell's seat may see.
func (s *Shell) Print(reports ...engine.Report) {
	if reports = s.seat().Reports(reports); s.config.Print != nil && len(reports) > 0 {
		s.config.Print(reports)
	}
}

func (s *Shell) tell(format string, args ...any) {
	s.Print(engine.Reportf(engine.InfoReport, format, args...))
}

func (s *Shell) warn(format string, args ...any) {
	s.Print(engine.Reportf(engine.WarningReport, format, args...))
}

func (s *Shell) advise(format string, args ...any) {
	s.Print(engine.Reportf(engine.TipReport, format, args...))
}

func (s *Shell) remember(lines ...string) {
	for _, text := range lines {
		if s.config.Remember != nil {
			s.config.Remember(text)
		}
	}
}
