package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/scripting"
)

// The path that means Config.Input, and its name in messages.
const stdinPath, stdinName = "-", "stdin"

// A Failure is the error of one line of a script.
type Failure struct {
	content.Place
	Source string // the line
	Err    error
}

func (f *Failure) Error() string { return fmt.Sprintf("%s: %v", f.Place, f.Err) }
func (f *Failure) Unwrap() error { return f.Err }

// Excerpt implements [room.Quoter].
func (f *Failure) Excerpt() string {
	if l, _ := line.Parse(f.Source); l.Command == "lua" && errors.As(f.Err, new(*scripting.Fault)) {
		return "" // the fault quotes it
	}
	return room.Quote(f.Source)
}

// A script is one that is running.
type script struct {
	path    string
	restore []func() // each takes back a setting that it has made
}

// Source runs a .play or .lua file until it ends, quits or fails. The path "-" runs
// each line of Config.Input as it arrives.
func (s *Shell) Source(ctx context.Context, path string) (err error) {
	if path == stdinPath && s.config.Input != nil {
		err = s.within(stdinName, func() error { return s.stream(ctx) })
	} else {
		err = s.source(ctx, path)
	}
	if errors.Is(err, ErrQuit) {
		return nil
	}
	return err
}

func cmdSource(ctx context.Context, s *Shell, l line.Line) error {
	path, err := fileName(l.Args)
	if err != nil {
		return err
	}
	if n := len(s.scripts); n > 0 && !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(s.scripts[n-1].path), path)
	}
	return s.source(ctx, path)
}

func (s *Shell) source(ctx context.Context, path string) error {
	text, err := readScript(path)
	if err != nil {
		return err
	}
	return s.runScript(ctx, path, text)
}

// errTooDeep is given the place of the innermost line alone.
var errTooDeep = fmt.Errorf("scripts are nested more than %d deep; one must be sourcing itself", engine.MaxNesting)

// within runs f as the script at path.
func (s *Shell) within(path string, f func() error) error {
	if len(s.scripts) >= engine.MaxNesting {
		return errTooDeep
	}
	depth := len(s.scripts)
	s.scripts = append(s.scripts, script{path: path})
	err := f()
	for _, restore := range s.scripts[depth].restore {
		restore()
	}
	s.scripts = s.scripts[:depth]
	return err
}

// useEarlySetting takes "set rules.NAME VALUE" at the head of a script as a --set
// that lasts as long as the script: no step can change how a scene sets itself up.
func (s *Shell) useEarlySetting(l line.Line) bool {
	if l.Command != "set" || len(l.Args) < 2 || len(s.scripts) == 0 || s.room.Steps() > 0 {
		return false
	}
	root, path, ok := line.CutAt(l.Args[0], '.')
	if !ok || !strings.EqualFold(root, "rules") {
		return false
	}
	running := &s.scripts[len(s.scripts)-1]
	running.restore = append(running.restore, s.room.UseSettings(engine.Assignment{Path: path, Value: strings.Join(l.Args[1:], " ")}))
	return true
}

func (s *Shell) runScript(ctx context.Context, path, text string) error {
	return s.within(path, func() error {
		if strings.EqualFold(filepath.Ext(path), ".lua") {
			ctx, stop := guard.Heap(ctx)
			defer stop()
			d := &driver{ctx: ctx, shell: s, end: stop}
			if err := scripting.RunScript(ctx, path, text, d); d.stop == nil {
				return err
			}
			return d.stop
		}
		for i, text := range strings.Split(text, "\n") {
			if err := s.RunLine(ctx, text); err != nil {
				return failure(path, i+1, text, err)
			}
		}
		return nil
	})
}

func failure(path string, number int, text string, err error) error {
	if _, placed := errors.AsType[*Failure](err); placed && errors.Is(err, errTooDeep) {
		return err
	}
	if errors.Is(err, line.ErrTooLong) {
		text = ""
	}
	return &Failure{content.Place{File: path, Line: number}, strings.TrimSpace(text), err}
}

// RunLine runs a line of a script, and tells any program how it ended unless it is
// part of some other command. The limit on the heap stops only that line.
func (s *Shell) RunLine(ctx context.Context, text string) error {
	ctx, stop := guard.Heap(ctx)
	defer stop()
	l, err := line.Parse(text)
	if err == nil && l.Command == "" {
		return ctx.Err()
	}
	if err == nil {
		err = guard.Blame(ctx, s.exec(ctx, l))
	}
	if s.config.Program == nil || s.running > 0 {
		return err
	}
	return s.config.Program.Done(l.Text, err)
}

// stream runs the lines of Config.Input, up to the first that fails.
func (s *Shell) stream(ctx context.Context) error {
	input := NewLineReader(s.config.Input)
	for {
		text, err := input.Next(ctx)
		switch {
		case err == io.EOF:
			return nil
		case err == nil:
			err = s.RunLine(ctx, text)
		case !IsBadLine(err):
			return err
		}
		if err != nil {
			return failure(stdinName, input.number, text, err)
		}
	}
}
