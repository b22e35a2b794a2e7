package main

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"peril/cmd/internal/fair"
	"peril/cmd/internal/protocol"
	"peril/cmd/internal/shell"
	"peril/cmd/internal/term"
	"peril/engine"
)

func oddsCommand() *cobra.Command {
	var l lookup
	c := &cobra.Command{
		Use:   "odds [GAME] DICE [vs DICE]",
		Short: "Count the exact odds of some dice",
		Long:  "Count the exact odds of some dice, as a game reads them or else as a sum.",
		Example: "  peril odds 4d6kh3\n" +
			"  peril odds danger-patrol 4d10 2d6 d8 weakness\n" +
			"  peril odds heroic d10 2d8 d6 vs 3d8",
		Args:              arguments(1, math.MaxInt),
		ValidArgsFunction: first(l.completing(games)),
		RunE: func(c *cobra.Command, args []string) error {
			return l.unattended(c.Context(), shell.Config{}, func(ctx context.Context, sh *shell.Shell) error {
				table := sh.Room().Snapshot()
				if l.game != "" {
					if err := enter(ctx, table.Game, l.game); err != nil {
						return err
					}
				}
				exact, err := fair.Count(ctx, table, strings.Join(args, " "))
				if err != nil {
					return err
				}
				return l.answer(exact)
			})
		},
	}
	l.flags(c)
	l.setFlag(c)
	return c
}

// An answer can be shown to a person or to a program.
type answer interface {
	Reports() []engine.Report
	json.Marshaler
}

func (o *options) answer(a answer) error {
	if o.json {
		return protocol.Write(os.Stdout, a)
	}
	out := term.NewPrinter(os.Stdout)
	out.Print(a.Reports())
	return out.Err()
}
