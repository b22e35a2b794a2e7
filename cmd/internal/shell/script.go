package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"peril/cmd/internal/guard"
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

// Source runs a .play or .lua file until it ends, quits or fails.
//
// The path "-" runs each line of Config.Input as it arrives. With Config.JSON
// that carries on after a refusal, which its line of JSON has reported, and
// fails only at the end.
func (s *Shell) Source(ctx context.Context, path string) (err error) {
	if path == stdinPath && s.input != nil {
		err = s.within(stdinName, func() error { return s.stream(ctx) })
	} else {
		err = s.source(ctx, path)
	}
	if errors.Is(err, ErrQuit) {
		return nil
	}
	return err
}

func (s *Shell) cmdSource(ctx context.Context, args []string) error {
	path, err := fileName(args)
	if err != nil {
		return err
	}
	if n := len(s.scripts); n > 0 && !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(s.scripts[n-1]), path)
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
	outer, settings := s.scripts, s.config.Options.Settings
	s.scripts = append(slices.Clip(outer), path)
	err := f()
	if s.scripts = outer; len(s.config.Options.Settings) > len(settings) {
		s.config.Options.Settings = settings
		err = errors.Join(err, s.restore())
	}
	return err
}

// earlySetting reads "set rules.NAME VALUE" at the head of a script as a --set
// that lasts as long as the script: no step can change how a scene sets itself
// up. A driven stream has none, since a bad one would refuse all its scenes.
func (s *Shell) earlySetting(name, rest string) (set engine.Assignment, ok bool) {
	if name != "set" || s.Steps() > 0 || len(s.scripts) == 0 || s.config.JSON != nil && s.scripts[len(s.scripts)-1] == stdinName {
		return set, false
	}
	args, _, _ := line.Words(rest)
	if len(args) < 2 {
		return set, false
	}
	root, path, ok := line.CutAt(args[0], '.')
	return engine.Assignment{Path: path, Value: strings.Join(args[1:], " ")}, ok && strings.EqualFold(root, "rules")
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
			if err := s.runLine(ctx, text); err != nil {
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
	if errors.Is(err, errLongLine) {
		text = ""
	}
	return &Failure{content.Place{File: path, Line: number}, strings.TrimSpace(text), err}
}

// runLine runs a line of a script, and answers it in JSON unless it is part of
// some other command. The limit on the heap stops only that line.
func (s *Shell) runLine(ctx context.Context, text string) error {
	ctx, stop := guard.Heap(ctx)
	defer stop()
	err := guard.Blame(ctx, s.Exec(ctx, text))
	if name, _ := cut(text); s.running > 0 || name == "" && err == nil {
		return err
	}
	if err == nil && s.test != nil && s.config.Save != "" {
		return s.reopen()
	}
	return s.answer(text, err)
}

// stream runs the lines of Config.Input.
func (s *Shell) stream(ctx context.Context) error {
	refused := 0
	for {
		text, err := s.input.next(ctx)
		number := s.input.number
		switch {
		case err == nil:
			err = s.runLine(ctx, text)
		case IsBadLine(err):
			err = s.answer("", err)
		case err == io.EOF:
			err = ErrQuit
		default:
			return err
		}
		switch {
		case errors.Is(err, ErrQuit) && refused > 0:
			return fmt.Errorf("the input ended with %d of its commands refused", refused)
		case err == nil:
		case s.config.JSON == nil || ctx.Err() != nil || errors.Is(err, ErrQuit) || errors.Is(err, errOutput):
			return failure(stdinName, number, text, err)
		default:
			refused++
		}
	}
}
