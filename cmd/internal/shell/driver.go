package shell

import (
	"context"
	"errors"

	"peril/engine"
	"peril/engine/save"
)

// ErrOutput marks a failure to tell a program something. No script can go on after it.
var ErrOutput = errors.New("cannot write the output")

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
	err := d.shell.RunLine(ctx, text)
	if errors.Is(err, ErrQuit) || errors.Is(err, ErrOutput) || errors.Is(err, errTooDeep) {
		d.halt(err)
	}
	return err
}

func (d *driver) Read(f func(*engine.Game) error) error {
	return d.shell.room.Read(func(g *engine.Game, _ *save.History) error { return f(g) })
}

func (d *driver) Asker() engine.Asker {
	if d.shell.config.Asker == nil {
		return nil
	}
	return d
}

// Ask puts one of the script's own questions. There is no going back from it.
func (d *driver) Ask(p *engine.Prompt) (string, error) {
	shown := *p
	for {
		answer, err := d.shell.config.Asker.Ask(&shown)
		if !errors.Is(err, ErrBack) {
			return answer, err
		}
		shown.Problem = "this is the first question, so there is none to go back to"
	}
}

func (d *driver) Print(text string) {
	r := engine.Reportf(engine.ValueReport, "%s", text)
	if s := d.shell; s.config.Program == nil || s.running > 0 {
		s.Print(r)
	} else if err := s.config.Program.Printed(r.Text); err != nil {
		d.halt(err)
	}
}
