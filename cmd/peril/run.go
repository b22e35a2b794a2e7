package main

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/protocol"
	"peril/cmd/internal/room"
	"peril/cmd/internal/shell"
	"peril/cmd/internal/term"
	"peril/engine"
	"peril/engine/line"
)

func runCommand() *cobra.Command {
	var o options
	var ask bool
	c := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a .play or .lua script, or commands from standard input (-)",
		Long: "Run a .play or .lua script, or with - the commands on standard input.\n" +
			"A script takes every suggestion, and saves only with --save.",
		Example: "  peril run ambush.play --pack ambush.toml\n  peril run - --json --ask",
		Args:    arguments(1, 1),
		ValidArgsFunction: first(func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return []cobra.Completion{"play", "lua"}, cobra.ShellCompDirectiveFilterFileExt
		}),
		RunE: func(c *cobra.Command, args []string) error {
			if ask && !o.json {
				return usageError{errors.New("--ask puts its questions as JSON; add --json")}
			}
			if strings.EqualFold(filepath.Ext(args[0]), ".lua") && !o.json {
				return o.runLua(c.Context(), args[0])
			}
			if o.json {
				return o.runJSON(c.Context(), args[0], ask)
			}
			return o.printing(c.Context(), shell.Config{Input: os.Stdin}, func(sh *shell.Shell) error {
				return sh.Source(c.Context(), args[0])
			})
		},
	}
	o.gameFlags(c)
	o.jsonFlag(c)
	c.Flags().BoolVar(&ask, "ask", false, "with --json, put open questions, and read each answer from standard input")
	return c
}

// runJSON runs a script for another program.
func (o *options) runJSON(ctx context.Context, path string, ask bool) error {
	stream := protocol.New(os.Stdin, os.Stdout, ask)
	err := o.withShell(ctx, stream.Configure(shell.Config{}), func(sh *shell.Shell) error { return stream.Run(ctx, sh, path) })
	out := term.NewPrinter(os.Stdout)
	withoutWarnings(out.Print)(stream.Unsent())
	return errors.Join(err, out.Err())
}

// runLua runs a script that may have questions for whoever is at the terminal.
func (o *options) runLua(ctx context.Context, path string) error {
	return term.With(ctx, "", func(ctx context.Context, console *term.Console) error {
		config := shell.Config{Print: withoutWarnings(console.Print), Asker: console.Asker()}
		return o.withShell(ctx, config, func(sh *shell.Shell) error {
			return console.Run(ctx, sh, func(ctx context.Context) error { return sh.Source(ctx, path) })
		})
	})
}

// printing calls f with a shell that prints to standard output.
func (o *options) printing(ctx context.Context, config shell.Config, f func(*shell.Shell) error) error {
	out := term.NewPrinter(os.Stdout)
	config.Print = withoutWarnings(out.Print)
	return errors.Join(o.withShell(ctx, config, f), out.Err())
}

// unattended does one piece of work in such a shell, within the limit on the heap.
func (o *options) unattended(ctx context.Context, config shell.Config, work func(context.Context, *shell.Shell) error) error {
	return o.printing(ctx, config, func(sh *shell.Shell) error {
		ctx, stop := guard.Heap(ctx)
		defer stop()
		return guard.Blame(ctx, work(ctx, sh))
	})
}

// withoutWarnings sends warnings to standard error, and all else to print.
func withoutWarnings(print func([]engine.Report)) func([]engine.Report) {
	return func(reports []engine.Report) {
		start := 0
		for i, r := range reports {
			if r.Kind == engine.WarningReport {
				print(reports[start:i])
				warn("%s", r.Text)
				start = i + 1
			}
		}
		print(reports[start:])
	}
}

func rollCommand() *cobra.Command {
	var o options
	c := &cobra.Command{
		Use:               "roll DICE",
		Short:             "Roll some dice",
		Example:           "  peril roll d10 2d8\n  peril roll 4d6kh3+2",
		Args:              arguments(1, math.MaxInt),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(c *cobra.Command, args []string) error {
			return o.unattended(c.Context(), shell.Config{}, func(ctx context.Context, sh *shell.Shell) error {
				text := "roll " + strings.Join(args, " ")
				l, err := line.Parse(text)
				if err != nil {
					return o.tell(text, nil, err)
				}
				reply, err := sh.Room().Submit(ctx, room.Request{Line: l})
				return o.tell(text, reply.Reports, err)
			})
		},
	}
	o.seedFlag(c)
	o.jsonFlag(c)
	return c
}
