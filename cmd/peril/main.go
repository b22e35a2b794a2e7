// Peril runs tabletop role-playing scenes whose rules are written in TOML and Lua.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"peril/cmd/internal/term"
)

// The exit statuses.
const (
	done = iota
	failed
	misused
)

func main() {
	delayFirstCollection()
	os.Exit(run())
}

// delayFirstCollection lets the heap reach 32 MiB before it is first collected,
// which takes a fifth off the time to load the packs.
func delayFirstCollection() {
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

func subcommands() []*cobra.Command {
	return append([]*cobra.Command{
		playCommand(),
		serveCommand(),
		runCommand(),
		rollCommand(),
		oddsCommand(),
		simCommand(),
		listCommand(),
		showCommand(),
		exportCommand(),
		importCommand(),
	}, workshopCommands()...)
}

// A usageError is a fault in how the program was called that only a subcommand
// can see.
type usageError struct{ error }

func run() int {
	cobra.MousetrapHelpText = "" // a double click on Windows is a fine way to start a game
	root := rootCommand()
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.AddCommand(subcommands()...)
	root.SetHelpCommand(helpCommand(root))
	root.SetArgs(keepDiceFromFlags(os.Args[1:]))

	// Any error before a command starts is cobra's, about flags or arguments.
	started := false
	for _, c := range append([]*cobra.Command{root}, root.Commands()...) {
		work := c.RunE
		c.RunE = func(c *cobra.Command, args []string) error {
			started = true
			return work(c, args)
		}
	}
	c, err := root.ExecuteContextC(context.Background())
	if err == nil {
		return done
	}
	term.NewPrinter(os.Stderr).Error(err)
	if _, usage := errors.AsType[usageError](err); started && !usage {
		return failed
	}
	fmt.Fprintf(os.Stderr, "See %s --help.\n", c.CommandPath())
	return misused
}

// version returns what the Go tool recorded: a release, or the commit built.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// arguments accepts from least to most arguments, and otherwise shows the usage.
func arguments(least, most int) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		switch {
		case len(args) > most:
			return fmt.Errorf("%q is one word too many (a name with spaces takes quotes); write it as peril %s", args[most], c.Use)
		case len(args) < least:
			return fmt.Errorf("something is missing; write it as peril %s", c.Use)
		}
		return nil
	}
}
