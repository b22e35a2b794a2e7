package term

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/shell"
	"peril/engine"
)

// A Console is the process's standard streams, with someone playing at them.
type Console struct {
	out, errs *Printer
	in        *input
	history   history // "" if lines are not kept

	shell   *shell.Shell
	running context.Context // of the command that may ask

	sceneStarted bool            // by the running command
	held         []engine.Report // play that has yet to be fitted to the window
	status       status          // as last shown
}

// With calls f with the console, and leaves the terminal as it found it however
// f ends. A signal to end the process cancels f's context instead, and Ctrl-C
// stops only a command. Typed lines are kept in the file historyPath, if given.
func With(ctx context.Context, historyPath string, f func(context.Context, *Console) error) (err error) {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	c := &Console{out: NewPrinter(os.Stdout), errs: NewPrinter(os.Stderr)}
	if isTerminal(os.Stdin) {
		_, stop := guard.Interrupt(ctx) // between commands, it does nothing
		defer stop()
	}
	c.in = newInput(c.out)
	defer func() { err = errors.Join(err, c.in.close()) }()
	if c.in.plain == nil {
		c.out.pager = new(pager)
		if c.errs.screen != nil {
			c.errs.pager = c.out.pager
		}
	}
	if historyPath != "" && c.in.edits() {
		c.history = history(historyPath)
		lines, err := c.history.load()
		c.checkHistory(err)
		for _, l := range lines {
			c.in.keyboard.editor.AppendHistory(l)
		}
	}
	return errors.Join(f(ctx, c), c.out.Err())
}

// Attended reports whether a person is typing.
func (c *Console) Attended() bool { return c.in.attended }

// Asker returns what puts the questions of the work that Run is given, or nil
// if nobody is typing.
func (c *Console) Asker() engine.Asker {
	if !c.in.attended {
		return nil
	}
	return asker{c}
}

// Print shows reports. Play waits for the end of its command, or its next question,
// so that it can be fitted to the window with whatever follows it.
func (c *Console) Print(reports []engine.Report) {
	if len(reports) == 0 {
		return
	}
	c.release(0)
	if c.running == nil || !c.sceneStarted && !slices.ContainsFunc(reports, isPlay) {
		c.out.Print(reports)
		return
	}
	c.out.pageIfPlay(reports)
	c.held, c.sceneStarted = slices.Clone(reports), c.sceneStarted || has(reports, engine.SceneReport)
}

func has(reports []engine.Report, kind engine.ReportKind) bool {
	return slices.ContainsFunc(reports, func(r engine.Report) bool { return r.Kind == kind })
}

// release shows the play that has been held back, leaving some rows for what follows.
func (c *Console) release(below int) {
	if c.held != nil {
		c.out.printFitted(c.held, below)
	}
	c.held = nil
}

// addBoard adds the board to the opening of the scene that has just started.
func (c *Console) addBoard(ctx context.Context, sh *shell.Shell) {
	board, err := sh.Room().Look(ctx, engine.Seat{}, "board")
	if c.out.resize(); c.out.spacing != roomy {
		c.held, board = withoutRepeats(c.held, board)
	}
	if c.held = withBoard(c.held, board); err != nil {
		c.release(0)
		c.errs.Error(err)
	}
}

// Recap shows a heading, as many of the game's last few steps as there is room for,
// and the board.
func (c *Console) Recap(ctx context.Context, sh *shell.Shell, heading engine.Report) {
	const steps, below = 3, 4 // the rows of the status and the prompt
	ctx, stop := guard.Heap(ctx)
	defer stop()
	board, err := sh.Room().Look(ctx, engine.Seat{}, "board")
	var recap []engine.Report
	for n := steps; n >= 0; n-- { // how many are told in full
		recap = slices.Concat([]engine.Report{heading}, sh.Summaries(steps, n), sh.Recent(n), board)
		if rows := c.out.rowsLeft(); rows == 0 || c.out.rowsFor(recap, c.out.spacing)+below <= rows {
			break
		}
	}
	if c.out.printFitted(recap, below); err != nil {
		c.errs.Error(err)
	}
}

// Remember puts a line in the history.
func (c *Console) Remember(line string) {
	if line = strings.TrimSpace(oneLine(line)); line == "" || !c.in.edits() {
		return
	}
	c.in.keyboard.editor.AppendHistory(line)
	if c.history != "" {
		c.checkHistory(c.history.add(line))
	}
}

// checkHistory gives up the history file after a failure, and says so.
func (c *Console) checkHistory(err error) {
	if err != nil {
		c.history = ""
		c.errs.Print([]engine.Report{{Kind: engine.WarningReport, Text: "the lines you type will not be kept for next time: " + err.Error()}})
	}
}

// Run does some work on a game, until Ctrl-C or the limit on the heap stops it.
// Its output is not paged, as no prompt may follow.
func (c *Console) Run(ctx context.Context, sh *shell.Shell, work func(context.Context) error) error {
	c.out.showHeld()
	defer func(out, errs *pager) { c.out.pager, c.errs.pager = out, errs }(c.out.pager, c.errs.pager)
	c.out.pager, c.errs.pager = nil, nil
	return c.run(ctx, sh, work)
}

func (c *Console) run(ctx context.Context, sh *shell.Shell, work func(context.Context) error) error {
	ctx, stopWatching := guard.Heap(ctx)
	defer stopWatching()
	if c.in.attended {
		var stop func()
		ctx, stop = guard.Interrupt(ctx)
		defer stop()
	}
	c.shell, c.running = sh, ctx
	defer func() {
		c.release(0)
		c.shell, c.running, c.sceneStarted = nil, nil, false
	}()
	return guard.Blame(ctx, work(ctx))
}

// Exec runs one line, and shows the board if that starts a scene.
func (c *Console) Exec(ctx context.Context, sh *shell.Shell, line string) error {
	return c.run(ctx, sh, func(ctx context.Context) error {
		steps := sh.Room().Steps()
		err := sh.Exec(ctx, line)
		if sh.Room().Steps() != steps {
			c.status.turn = ""
		}
		if err == nil && c.sceneStarted && sh.Room().Steps() > steps {
			c.addBoard(ctx, sh)
		}
		if err == nil && c.held != nil {
			c.showStatus(ctx, sh, c.held)
		}
		return err
	})
}

// Look shows what a line reports, or why it fails, and changes nothing.
func (c *Console) Look(ctx context.Context, sh *shell.Shell, line string) {
	ctx, stop := guard.Heap(ctx)
	defer stop()
	reports, err := sh.Room().Look(ctx, engine.Seat{}, line)
	if c.out.Print(reports); err != nil {
		c.errs.Error(err)
	}
}
