// Package shell is a game as a person or a script drives it. To the engine's
// commands it adds those that are not transactions (undo, dice, source, help),
// and it keeps the save. It knows nothing of terminals.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/save"
	"peril/engine/words"
	"peril/scripting"
)

// A Config is what a shell is opened with.
type Config struct {
	Packs    scripting.Options
	Options  engine.Options        // Seed is for a new game; a save has its own
	Save     string                // opened if it exists, else kept from the first step; "" keeps nothing
	Print    func([]engine.Report) // shows all that the shell has to show; may be nil
	Asker    engine.Asker          // nil in a script
	Remember func(line string)     // puts an undone step's lines into the line history; may be nil
	Progress func(done, total int) // of a simulation; may be nil

	Input io.Reader // the script called "-", and the answers for Ask
	JSON  io.Writer // if set, it gets a line for each command of a script, in place of Print
	Ask   bool      // a script's open questions are put through JSON, and answered from Input; it needs both
}

// ErrQuit is what Exec returns after quit.
var ErrQuit = errors.New("quit")

// A Shell is one game in play. It is not safe for concurrent use.
type Shell struct {
	config  Config
	rules   engine.Rules
	game    *engine.Game
	history *save.History
	modes

	input   *LineReader
	pending []engine.Report // for the next line of JSON
	scripts []string        // those that are running, outermost first
	running int             // how many commands are
	trial   bool            // it is about to be thrown away, and must leave no file
	test    *tester         // nil unless it is running a test
}

// A side is some of those at the table.
type side int

const (
	nobody side = iota
	gmSide
	playersSide
	everyone
)

func (s side) has(seat engine.Seat) bool {
	return s == everyone || s == gmSide && seat.IsGM() || s == playersSide && !seat.IsGM()
}

// modes are the input that waits for commands, outside the state and the save.
type modes struct {
	faces          dice.Faces
	auto, realDice side
	trace          bool
}

// Open loads the packs and the save, with the packs that the save names, and
// prints any warnings.
func Open(ctx context.Context, config Config) (*Shell, error) {
	s := &Shell{config: config}
	if config.Input != nil {
		s.input = NewLineReader(config.Input)
	}
	if err := s.openHistory(); err != nil {
		return nil, err
	}
	if err := s.resume(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Shell) openHistory() (err error) {
	header := save.Header{Seed: s.config.Options.Seed, Settings: s.config.Options.Settings}
	if s.config.Save == "" {
		s.history = save.New(header)
		return nil
	}
	history, err := save.Open(s.config.Save, header)
	if err != nil {
		return err
	}
	if s.history = history; history.Torn() > 0 {
		s.warn("%s:%d: the last line was cut short, and has been dropped; every command before it is there", s.config.Save, history.Torn())
	}
	return nil
}

// resume brings the game to where the history leaves off.
func (s *Shell) resume(ctx context.Context) (err error) {
	var absent []save.Pack
	if s.rules, absent, err = s.loadPacks(false); err != nil {
		return err
	}
	if err := s.restore(); err != nil {
		return err
	}
	if err := s.notePacks(ctx, absent); err != nil || s.game.Model().Round() == 0 {
		return err
	}
	// The engine applies settings as a scene starts, and this one has started.
	for _, set := range s.config.Options.Settings {
		if _, err := s.Look(ctx, "expect rules."+set.Path+" "+set.Value); err == nil {
			continue
		}
		if err := s.play(ctx, "set rules."+set.Path+" "+set.Value, s.history.Commit); err != nil {
			return fmt.Errorf("--set %s: %w", set.Path, err)
		}
	}
	return nil
}

// restore replaces the game with one made from the history.
func (s *Shell) restore() error {
	if s.game != nil {
		s.game.Close()
	}
	s.config.Options.Seed = s.history.Header().Seed
	s.history.UseSettings(s.config.Options.Settings)
	s.game = engine.New(s.rules, s.config.Options)
	return s.history.Restore(s.game)
}

// Close releases the rules and the save.
func (s *Shell) Close() error {
	if s.game != nil {
		s.game.Close()
	}
	if len(s.pending) > 0 && s.config.Print != nil {
		s.config.Print(s.takePending())
	}
	return s.history.Close()
}

// Game returns the game in play, which a later command may replace.
func (s *Shell) Game() *engine.Game { return s.game }

// Steps returns how many steps are in force.
func (s *Shell) Steps() int { return len(s.history.Steps()) }

// Exec runs one line.
func (s *Shell) Exec(ctx context.Context, text string) error {
	if len(text) > line.MaxLength {
		return errLongLine
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	s.running++
	defer func() { s.running-- }()
	text = words.Clean(strings.TrimSpace(text))
	name, rest := cut(text)
	if c := findCommand(name); c != nil {
		return c.invoke(ctx, s, rest)
	}
	if name == "" {
		return nil
	}
	if set, ok := s.earlySetting(name, rest); ok {
		s.config.Options.Settings = append(slices.Clip(s.config.Options.Settings), set)
		return s.restore()
	}
	return s.play(ctx, text, s.history.Commit)
}

// cut returns the command that a line starts with, and the rest of the line.
func cut(text string) (name, rest string) {
	l, _ := line.Parse(text)
	if l.Command == "" {
		return "", ""
	}
	return l.Command, l.Rest()
}

// Look returns what a line reports, and changes nothing.
func (s *Shell) Look(ctx context.Context, text string) ([]engine.Report, error) {
	g := s.game.Clone(s.game.Options())
	defer g.Close()
	result, err := g.Try(ctx, engine.Input{Line: text})
	if err != nil {
		return nil, err
	}
	return result.Reports, nil
}

// play runs one of the game's own commands.
func (s *Shell) play(ctx context.Context, text string, commit func(*engine.Step) error) error {
	in := engine.Input{Line: text, Faces: s.faces, Auto: s.auto.has, RealDice: s.realDice.has, Confirm: s.config.Asker != nil, Trace: s.trace, Commit: commit}
	talk := &interview{asker: s.asker(ctx)}
	if talk.asker != nil && (len(s.scripts) == 0 || s.config.Ask) {
		in.Asker = talk
	}
	for {
		result, err := s.game.Run(ctx, in)
		if talk.goBack(err) {
			continue
		}
		if result != nil {
			s.print(result.Reports...)
		}
		if err == nil {
			s.faces = result.Faces
		}
		return err
	}
}

// asker returns whoever can be asked, or nil.
func (s *Shell) asker(ctx context.Context) engine.Asker {
	if s.config.Ask {
		return jsonAsker{ctx, s}
	}
	return s.config.Asker
}

func (s *Shell) print(reports ...engine.Report) {
	if s.config.JSON != nil {
		s.pending = append(s.pending, reports...)
	} else if s.config.Print != nil && len(reports) > 0 {
		s.config.Print(reports)
	}
}

func (s *Shell) tell(format string, args ...any) { s.print(report(engine.InfoReport, format, args...)) }

func (s *Shell) warn(format string, args ...any) {
	s.print(report(engine.WarningReport, format, args...))
}

func report(kind engine.ReportKind, format string, args ...any) engine.Report {
	return engine.Report{Kind: kind, Text: words.Clean(fmt.Sprintf(format, args...))}
}
