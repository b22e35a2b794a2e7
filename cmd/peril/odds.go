package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"peril/cmd/internal/balance"
	"peril/cmd/internal/guard"
	"peril/cmd/internal/protocol"
	"peril/cmd/internal/term"
	"peril/engine"
)

func oddsCommand() *cobra.Command {
	var l lookup
	c := &cobra.Command{
		Use:   "odds [GAME] DICE [vs DICE]|COMMAND",
		Short: "Count the exact odds of some dice, or sample those of a command",
		Long: "Count the exact odds of some dice, as a game reads them or else as a sum. Given a\n" +
			"command, play it many times on a copy of the game in --save, and report what changes.",
		Example: "  peril odds 4d6kh3\n" +
			"  peril odds danger-patrol 4d10 2d6 d8 weakness\n" +
			"  peril odds heroic d10 2d8 d6 vs 3d8\n" +
			"  peril odds --save tonight.peril --seed 7 attack nell fire",
		Args:              arguments(1, math.MaxInt),
		ValidArgsFunction: first(l.completing(games)),
		RunE: func(c *cobra.Command, args []string) error {
			ctx, stop := guard.Heap(c.Context())
			defer stop()
			a, err := l.odds(ctx, strings.Join(args, " "))
			if err != nil {
				return guard.Blame(ctx, err)
			}
			return l.answer(a)
		},
	}
	l.flags(c)
	l.setFlag(c)
	l.saveFlag(c)
	l.seedFlag(c)
	c.Flags().Lookup("save").Usage = "use the game in `FILE`, which is only read"
	c.Flags().Lookup("seed").Usage = "sample a command with the dice of seed `N` (default 1)"
	c.MarkFlagsMutuallyExclusive("save", "game")
	return c
}

// odds samples the odds of text if it is a command, and otherwise counts them.
func (l *lookup) odds(ctx context.Context, text string) (answer, error) {
	if l.save != "" && !hasGame(l.save) {
		return nil, fmt.Errorf("there is no saved game at %s", l.save)
	}
	table, err := l.readTable(ctx)
	if err != nil {
		return nil, err
	}
	defer table.Game.Close()
	if l.game != "" {
		if err := enter(ctx, table.Game, l.game); err != nil {
			return nil, err
		}
	}
	commands, err := table.Game.Commands(ctx, engine.Seat{})
	if err != nil {
		return nil, err
	}
	word := func(text string) string {
		first, _, _ := strings.Cut(strings.ToLower(text), " ")
		return first
	}
	if slices.ContainsFunc(commands, func(c engine.Command) bool { return word(c.Name) == word(text) }) {
		return balance.Try(ctx, table.Game, engine.Seat{}, l.seedOr(balance.DefaultSeed), func() engine.Input { return engine.Input{Line: text} })
	}
	exact, err := balance.Count(ctx, table, text)
	if err == nil && l.seed != nil {
		warn("these odds are exact, so every seed gives the same")
	}
	return exact, err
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
