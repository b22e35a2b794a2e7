package shell

import (
	"context"
	"errors"

	"peril/engine"
)

// A driver is the shell as a Lua script sees it.
type driver struct {
	ctx   context.Context
	shell *Shell
	stop  error  // why the script may go no further, whatever it catches
	end   func() // cancels ctx
}

func (d *driver) halt(err error) {
	d.stop = err
	d.end()
}

func (d *driver) Run(ctx context.Context, text string) error {
	if d.stop != nil {
		return d.stop
	}
	err := d.shell.runLine(ctx, text)
	if errors.Is(err, ErrQuit) || errors.Is(err, errOutput) || errors.Is(err, errTooDeep) {
		d.halt(err)
	}
	return err
}

func (d *driver) Game() *engine.Game { return d.shell.game }

// Asker gives each of the script's questions an interview of its own, as there
// is no going back to the one before.
func (d *driver) Asker() engine.Asker {
	if asker := d.shell.asker(d.ctx); asker != nil {
		return &interview{asker: asker}
	}
	return nil
}

func (d *driver) Print(text string) {
	r := report(engine.ValueReport, "%s", text)
	if s := d.shell; s.config.JSON == nil || s.running > 0 {
		s.print(r)
	} else if err := s.send(printed{"print", r.Text}); err != nil {
		d.halt(err)
	}
}
