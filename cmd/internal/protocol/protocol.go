// Package protocol lets another program drive a game, through lines of JSON that
// docs/scripts.md describes.
package protocol

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"peril/cmd/internal/room"
	"peril/cmd/internal/shell"
	"peril/engine"
	"peril/engine/words"
)

// The lines that are written.
type (
	reply struct {
		Type    string          `json:"type"` // "result", "refused" or "waiting"
		Seat    string          `json:"seat,omitempty"`
		Line    string          `json:"line"`
		Error   string          `json:"error,omitempty"`
		Step    int             `json:"step"` // how many are now in force
		Reports []engine.Report `json:"reports"`

		Seats      map[string][]engine.Report `json:"seats,omitempty"`
		View       *view                      `json:"view,omitempty"`
		WaitingFor string                     `json:"waiting_for,omitempty"`
	}
	question struct {
		Type string `json:"type"`
		engine.Prompt
		Seat   string `json:"seat,omitempty"`
		Ticket int    `json:"ticket,omitempty"`
	}
	view struct {
		room.View
		Questions []question `json:"questions,omitempty"`
	}
	printed struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}
)

// A Stream is one program's connection to a game.
type Stream struct {
	in  *shell.LineReader
	out io.Writer
	ask bool // open questions are put, and not left to their suggestions

	ctx     context.Context // of the script that is running
	shell   *shell.Shell
	pending []engine.Report // for the next line
	viewed  *room.View      // likewise
	events  []room.Event    // since the last line was read
	refused int
}

// New returns a stream that reads commands and answers, and writes JSON.
func New(in io.Reader, out io.Writer, ask bool) *Stream {
	return &Stream{in: shell.NewLineReader(in), out: out, ask: ask}
}

// Configure returns a config whose shell will talk through the stream.
func (s *Stream) Configure(config shell.Config) shell.Config {
	config.Program, config.Input = s, nil
	config.Print = func(reports []engine.Report) { s.pending = append(s.pending, reports...) }
	if s.ask {
		config.Asker = s
	}
	return config
}

// Unsent returns the reports that no line has carried, such as the warnings of a
// game that was then given no command.
func (s *Stream) Unsent() []engine.Report {
	reports := append([]engine.Report{}, s.pending...)
	s.pending = nil
	return reports
}

// Run runs a script in the shell that was opened with the stream's config. The path
// "-" runs each line of the input as it arrives. That carries on after a refusal,
// and fails only at the end.
func (s *Stream) Run(ctx context.Context, sh *shell.Shell, path string) error {
	s.ctx, s.shell = ctx, sh
	defer sh.Room().Listen(func(e room.Event) { s.events = append(s.events, e) })()
	if path != "-" {
		return sh.Source(ctx, path)
	}
	for {
		text, err := s.next()
		switch {
		case err == nil:
			err = sh.RunLine(ctx, text)
		case shell.IsBadLine(err):
			err = s.Done("", err)
		case err != io.EOF:
			return err
		}
		switch ended := err == io.EOF || errors.Is(err, shell.ErrQuit); {
		case ended && s.refused > 0:
			return fmt.Errorf("the input ended with %d of its commands refused", s.refused)
		case ended:
			return nil
		case err != nil && (ctx.Err() != nil || errors.Is(err, shell.ErrOutput)):
			return err
		}
	}
}

// next returns the next plain line of the input, having dealt with any messages
// from seats that come before it.
func (s *Stream) next() (string, error) {
	for {
		text, err := s.in.Next(s.ctx)
		if err != nil || !isMessage(text) {
			return text, err
		}
		if err := s.receive(text); err != nil {
			return "", err
		}
	}
}

func (s *Stream) send(message any) error {
	if r, ok := message.(reply); ok && r.Type == "refused" {
		s.refused++
	}
	if err := Write(s.out, message); err != nil {
		return fmt.Errorf("%w: %w", shell.ErrOutput, err)
	}
	return nil
}

// Done implements [shell.Program].
func (s *Stream) Done(text string, outcome error) error {
	r := s.reply(text, s.Unsent(), outcome)
	// A line from a player's seat has each seat's reports, as a message would.
	own := func(e room.Event) bool { return e.Desk != desk }
	for _, e := range s.events {
		if own(e) && !e.Author.IsGM() && (e.Kind == room.Stepped || e.Kind == room.Dropped) {
			r.Seat, r.Seats = s.shell.Room().SeatName(e.Author), s.apart(e)
		}
	}
	s.events = slices.DeleteFunc(s.events, own)
	return cmp.Or(s.send(r), s.sendEvents(), outcome)
}

// reply returns the line that tells how a command has ended.
func (s *Stream) reply(text string, reports []engine.Report, outcome error) reply {
	r := reply{Type: "result", Line: text, Step: s.shell.Room().Steps(), Reports: append([]engine.Report{}, reports...)}
	if outcome != nil && !errors.Is(outcome, shell.ErrQuit) {
		r.Type, r.Error = "refused", words.Clean(outcome.Error())
	}
	if v := s.viewed; v != nil {
		r.View, s.viewed = &view{View: *v}, nil
		for _, q := range v.Questions {
			r.View.Questions = append(r.View.Questions, s.question(&q))
		}
	}
	return r
}

// Printed implements [shell.Program].
func (s *Stream) Printed(text string) error { return s.send(printed{"print", text}) }

// Viewed implements [shell.Program].
func (s *Stream) Viewed(v room.View) { s.viewed = &v }

// Ask implements [engine.Asker]: the next plain line is the answer.
func (s *Stream) Ask(p *engine.Prompt) (string, error) {
	q := question{Type: "question", Prompt: *p}
	q.Reports = append(s.Unsent(), p.Reports...)
	for {
		if err := s.send(q); err != nil {
			return "", err
		}
		text, err := s.next()
		switch word := strings.ToLower(strings.TrimSpace(text)); {
		case shell.IsBadLine(err):
			q.Reports, q.Problem = nil, err.Error()
			continue
		case err == io.EOF:
			return "", fmt.Errorf("the input ended before %q was answered: %w", p.Text, engine.ErrCalledOff)
		case word == backWord:
			return "", shell.ErrBack
		case word == cancelWord:
			return "", shell.ErrCancel
		}
		return text, err
	}
}

// The answers that are not answers.
const (
	backWord   = "/back"
	cancelWord = "/cancel"
)
