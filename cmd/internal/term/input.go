package term

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/peterh/liner"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/shell"
)

// An input reads lines: through the editor if the user is at a terminal that it
// can drive, and otherwise plainly.
type input struct {
	out      *Printer
	plain    *shell.LineReader // nil if the editor can be used
	editor   *liner.State      // nil until it is needed, as it changes the terminal's modes
	attended bool              // a person is typing
	pending  chan answer       // a read that was given up on, and is still going
}

type answer struct {
	text string
	err  error
}

func newInput(out *Printer) *input {
	in := &input{out: out, attended: isTerminal(os.Stdin)}
	if !in.attended || out.screen == nil || !liner.TerminalSupported() {
		in.plain = shell.NewLineReader(os.Stdin)
	}
	return in
}

// edits reports whether lines are read through the editor, and starts it if so.
func (in *input) edits() bool {
	if in.plain == nil && in.editor == nil {
		in.editor = liner.NewLiner()
		in.editor.SetMultiLineMode(true)
		in.editor.SetCtrlCAborts(true)
	}
	return in.editor != nil
}

// close puts the terminal back as it was found.
func (in *input) close() error {
	if in.editor == nil {
		return nil
	}
	return in.editor.Close()
}

// read returns the next line. Its error is io.EOF at the end of input,
// guard.ErrInterrupted for Ctrl-C, or the cause of ctx if that ends first.
func (in *input) read(ctx context.Context, prompt string, tab source) (string, error) {
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if in.attended {
		in.out.last = ""
	}
	if !in.edits() && in.attended || in.pending != nil {
		fmt.Fprint(in.out.w, prompt)
	}
	if in.attended { // without the editor, Ctrl-C comes as a signal
		var stop func()
		ctx, stop = guard.Interrupt(ctx)
		defer stop()
	}
	if in.pending == nil {
		in.pending = make(chan answer, 1)
		go in.await(in.pending, prompt, tab)
	}
	select {
	case <-ctx.Done():
		if in.attended {
			in.out.write("")
		}
		return "", context.Cause(ctx)
	case a := <-in.pending:
		in.pending = nil
		switch {
		case errors.Is(a.err, liner.ErrPromptAborted):
			return "", guard.ErrInterrupted
		case a.err != nil && in.attended:
			in.out.write("")
		}
		return a.text, a.err
	}
}

// await reads one line. It runs beside the caller because a read cannot be
// cancelled, so it must not let a panic past the caller's deferred close.
func (in *input) await(result chan<- answer, prompt string, tab source) {
	var a answer
	defer func() {
		if fault := recover(); fault != nil {
			a.err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
		result <- a
	}()
	if in.editor != nil {
		in.editor.SetWordCompleter(in.completer(prompt, tab))
		a.text, a.err = in.editor.Prompt(prompt)
		return
	}
	a.text, a.err = in.plain.Read()
}

// completer lists candidates itself and gives the editor just one, since the
// editor would cut what was typed back to the bytes that they all start with.
func (in *input) completer(prompt string, tab source) liner.WordCompleter {
	return func(text string, cursor int) (head string, completions []string, tail string) {
		const most = 120
		runes := []rune(text)
		left, choices := complete(string(runes[:cursor]), tab)
		if len(choices) > most {
			choices = append(choices[:most], fmt.Sprintf("and %d more", len(choices)-most))
		}
		if len(choices) > 0 {
			in.out.resize()
			in.out.write("")
			in.out.write(columns(choices, in.out.width-1)...)
			fmt.Fprint(in.out.w, prompt+left)
		}
		return "", []string{left}, string(runes[cursor:])
	}
}
