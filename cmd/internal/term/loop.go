package term

import (
	"context"
	"errors"
	"io"
	"strings"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/shell"
	"peril/engine"
)

// Loop runs lines until quit, the end of input or the end of ctx.
func (c *Console) Loop(ctx context.Context, sh *shell.Shell) error {
	defer sh.Announce(c.Announce)()
	for c.out.Err() == nil {
		_ = c.run(ctx, sh, func(ctx context.Context) error {
			c.showStatus(ctx, sh, nil)
			return nil
		})
		line, err := c.readCommand(ctx, sh)
		switch {
		case err == io.EOF:
			return nil
		case errors.Is(err, guard.ErrInterrupted):
			c.out.write(c.out.paint(faint, "To leave, type quit or press Ctrl-D."))
			continue
		case shell.IsBadLine(err):
			c.errs.Error(err)
			continue
		case err != nil:
			return err
		}
		c.Remember(line)
		if _, own := sh.Holdup(); own && c.in.attended && strings.TrimSpace(line) == "" {
			line = "answer"
		}
		switch err := c.Exec(ctx, sh, line); {
		case errors.Is(err, shell.ErrQuit):
			return nil
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, engine.ErrCalledOff):
			c.out.write(c.out.paint(faint, "Called off; nothing has changed."))
		case err != nil:
			c.errs.Error(err)
		}
	}
	return nil
}

func (c *Console) readCommand(ctx context.Context, sh *shell.Shell) (string, error) {
	c.in.after = func(news []engine.Report) { // a move from another desk may have changed whose turn it is
		ctx, stop := guard.Heap(ctx)
		defer stop()
		c.showStatus(ctx, sh, news)
	}
	defer func() { c.in.after = nil }()
	return c.in.read(ctx, mainPrompt, func(before, stem string) []string {
		ctx, stop := guard.Heap(ctx)
		defer stop()
		return sh.Complete(ctx, before, stem)
	})
}

// showStatus says whose turn it is or whose answer is awaited, unless it just has, and
// any change in the modes that are on. It comes after the play that has been held back.
// Above are the reports that it follows.
func (c *Console) showStatus(ctx context.Context, sh *shell.Shell, above []engine.Report) {
	if !c.in.attended {
		return
	}
	var texts []string
	reports, err := sh.Room().Status(ctx)
	for _, r := range reports {
		if r.Kind == engine.TipReport && texts != nil {
			texts[len(texts)-1] += " " + r.Text
		} else {
			texts = append(texts, r.Text)
		}
	}
	if err != nil {
		texts = []string{guard.Blame(ctx, err).Error()}
	}
	if advice, _ := sh.Holdup(); advice != "" {
		texts = []string{advice}
	}
	now := status{strings.Join(texts, "\n"), sh.Waiting()}
	c.out.resize()
	var lines []string
	isAdvised := has(above, engine.OutcomeReport) && above[len(above)-1].Kind == engine.TipReport // on what to do next
	if now.turn != c.status.turn && now.turn != "" && !isAdvised {
		lines = c.out.text(cyan, clean(now.turn))
	}
	if now.waiting != c.status.waiting && now.waiting != "" {
		lines = append(lines, c.out.text(yellow, "In force: "+clean(now.waiting))...)
	}
	c.release(len(lines) + 1)
	if c.status = now; lines != nil && c.out.last != "" && c.out.spacing == roomy {
		c.out.write("")
	}
	c.out.write(lines...)
}

// A status is the lines above the prompt.
type status struct{ turn, waiting string }
