package term

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"
	"github.com/peterh/liner"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/shell"
	"peril/engine"
)

const (
	mainPrompt = "> "
	typingRoom = 10 // columns after the prompt; with fewer, the editor stops editing
)

// An input reads lines: through the editor if the user is at a terminal that it
// can drive, and otherwise plainly.
type input struct {
	out      *Printer
	plain    *shell.LineReader // nil if the editor can be used
	keyboard *keyboard         // nil until it is needed, as it changes the terminal's modes
	attended bool              // a person is typing
	pending  chan answer       // a read that was given up on, and is still going

	inbox   inbox                 // reports from other goroutines
	after   func([]engine.Report) // prints what follows those, while a command is being read; may be nil
	ownTabs atomic.Int32          // pressed to have the inbox printed, and not yet read by the editor
}

type answer struct {
	text string
	err  error
}

func newInput(out *Printer) *input {
	in := &input{out: out, attended: isTerminal(os.Stdin), inbox: inbox{arrived: make(chan struct{}, 1)}}
	if !in.attended || out.screen == nil || !liner.TerminalSupported() {
		in.plain = shell.NewLineReader(os.Stdin)
	}
	return in
}

// edits reports whether lines are read through the editor, and starts it if so.
func (in *input) edits() bool {
	if in.plain == nil && in.keyboard == nil {
		var err error
		if in.keyboard, err = newKeyboard(); err != nil {
			in.plain = shell.NewLineReader(os.Stdin)
			return false
		}
		in.keyboard.editor.SetMultiLineMode(true)
		in.keyboard.editor.SetCtrlCAborts(true)
	}
	return in.keyboard != nil
}

// close prints whatever is still held back, and leaves the terminal as it was found.
func (in *input) close() error {
	in.out.Print(in.inbox.take())
	in.out.showHeld()
	if in.keyboard == nil {
		return nil
	}
	return in.keyboard.close()
}

// read returns the next line. Its error is io.EOF at the end of input,
// guard.ErrInterrupted for Ctrl-C, or the cause of ctx if that ends first.
//
// While the pager holds output back, an empty line shows the next page. Any
// other line shows all the rest and is returned, so nothing typed is lost.
func (in *input) read(ctx context.Context, prompt string, tab completions) (text string, err error) {
	in.out.Print(in.inbox.take())
	for in.out.hasMore() {
		in.out.offerMore()
		if text, err = in.readLine(ctx, mainPrompt, tab); err != nil || strings.TrimSpace(text) != "" {
			in.out.showHeld()
			return text, err
		}
		in.out.nextPage()
	}
	if in.attended {
		in.out.last = ""
	}
	text, err = in.readLine(ctx, prompt, tab)
	in.out.Print(in.inbox.take())
	return text, err
}

func (in *input) readLine(ctx context.Context, prompt string, tab completions) (string, error) {
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if in.out.resize(); in.edits() && measure(prompt)+typingRoom > in.out.width && prompt != mainPrompt {
		in.out.writeNow(wrap(strings.TrimSuffix(prompt, mainPrompt), in.out.width)...)
		prompt = mainPrompt
	}
	if !in.edits() && in.attended || in.pending != nil {
		fmt.Fprint(in.out.w, prompt)
	}
	if in.attended { // without the editor, Ctrl-C comes as a signal
		var stop func()
		ctx, stop = guard.Interrupt(ctx)
		defer stop()
	}
	canEdit := in.edits() && measure(prompt)+typingRoom <= in.out.width
	if in.pending == nil {
		in.pending = make(chan answer, 1)
		go in.await(in.pending, prompt, tab)
	}
	for {
		select {
		case <-in.inbox.arrived:
			in.interject(prompt, canEdit)
		case <-ctx.Done():
			if in.attended {
				in.out.writeNow("")
			}
			return "", context.Cause(ctx)
		case a := <-in.pending:
			in.pending = nil
			switch {
			case errors.Is(a.err, liner.ErrPromptAborted):
				return "", guard.ErrInterrupted
			case a.err != nil && in.attended:
				in.out.writeNow("")
			}
			return a.text, a.err
		}
	}
}

// await reads one line. It runs beside the caller because a read cannot be
// cancelled, so it must not let a panic past the caller's deferred close.
func (in *input) await(result chan<- answer, prompt string, tab completions) {
	var a answer
	defer func() {
		if fault := recover(); fault != nil {
			a.err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
		result <- a
	}()
	if in.keyboard != nil {
		in.keyboard.editor.SetWordCompleter(in.completer(prompt, tab))
		a.text, a.err = in.keyboard.prompt(prompt)
		return
	}
	a.text, a.err = in.plain.Read()
}

// interject has the inbox printed while a prompt waits. The editor cannot print
// above its line, but its completer is told what has been typed and runs while
// nothing else draws. So this presses Tab, and the completer does the printing.
func (in *input) interject(prompt string, canEdit bool) {
	if canEdit {
		in.ownTabs.Add(1)
		in.keyboard.pressTab()
	} else if reports := in.inbox.take(); !in.attended {
		in.out.Print(reports)
	} else if reports != nil {
		in.out.writeNow("")
		in.out.printNow(reports, in.after)
		fmt.Fprint(in.out.w, prompt)
	}
}

// printAbove prints the inbox in place of the line being edited, and leaves the
// cursor on as many fresh rows as the editor expects to draw that line over.
func (in *input) printAbove(left, right string) {
	reports := in.inbox.take()
	if reports == nil {
		return
	}
	in.out.resize()
	row, lastRow := measure(left)/in.out.width, measure(left+right)/in.out.width
	in.out.eraseRows(row)
	in.out.printNow(reports, in.after)
	fmt.Fprint(in.out.w, strings.Repeat("\n", lastRow))
	if lastRow > row && in.out.escapes {
		fmt.Fprint(in.out.w, ansi.CursorUp(lastRow-row))
	}
}

// completer lists candidates itself and gives the editor just one, since the
// editor would cut what was typed back to the bytes that they all start with.
func (in *input) completer(prompt string, tab completions) liner.WordCompleter {
	return func(text string, cursor int) (head string, candidates []string, tail string) {
		const most = 120
		runes := []rune(text)
		left, right := string(runes[:cursor]), string(runes[cursor:])
		switch {
		case in.ownTabs.Load() > 0:
			in.ownTabs.Add(-1)
			in.printAbove(prompt+left, right)
			return "", []string{left}, right
		case in.keyboard.isPasting():
			return "", []string{left + " "}, right
		}
		left, choices := complete(left, tab)
		if len(choices) > most {
			choices = append(choices[:most], fmt.Sprintf("and %d more", len(choices)-most))
		}
		if len(choices) > 0 {
			in.out.resize()
			in.out.writeNow("")
			in.out.writeNow(columns(choices, in.out.width-1)...)
			fmt.Fprint(in.out.w, prompt+left)
		}
		return "", []string{left}, right
	}
}
