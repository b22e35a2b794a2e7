package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"peril/cmd/internal/balance"
	"peril/cmd/internal/guard"
	"peril/cmd/internal/home"
	"peril/cmd/internal/shell"
	"peril/cmd/internal/term"
	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/words"
	"peril/scripting"
)

// options are the flags that subcommands share. Each adds those that it takes.
type options struct {
	packs    []string
	save     string
	seed     *uint64 // nil for one at random
	settings []engine.Assignment
	json     bool
}

func (o *options) packFlag(c *cobra.Command) {
	c.Flags().StringArrayVar(&o.packs, "pack", nil, "load the pack at `PATH` and put its rules in force (repeatable)")
}

func (o *options) saveFlag(c *cobra.Command) {
	c.Flags().Func("save", "keep the game in `FILE`, and carry on from it if it exists", func(name string) error {
		if name == "" {
			return errors.New("name a file")
		}
		o.save = name
		if folder, err := home.Find(); err == nil {
			o.save, _ = folder.Locate(name)
		}
		return nil
	})
	_ = c.RegisterFlagCompletionFunc("save", completeSaves) // the flag is there
}

func (o *options) seedFlag(c *cobra.Command) {
	c.Flags().Func("seed", "start the dice from the number `N`, so that they can be repeated", func(text string) error {
		seed, err := balance.ParseSeed(text)
		o.seed = &seed
		return err
	})
}

// seedOr returns the seed that was given, or else the usual one.
func (o *options) seedOr(usual uint64) uint64 {
	if o.seed == nil {
		return usual
	}
	return *o.seed
}

func (o *options) setFlag(c *cobra.Command) {
	c.Flags().Func("set", "change a rule, as `SETTING=VALUE` (repeatable; see peril list settings)", func(text string) error {
		path, value, _ := strings.Cut(text, "=")
		path, value = strings.TrimPrefix(strings.TrimSpace(path), "rules."), strings.TrimSpace(value)
		if path == "" || value == "" {
			return errors.New("write it as SETTING=VALUE")
		}
		o.settings = append(o.settings, engine.Assignment{Path: path, Value: value})
		return nil
	})
}

func (o *options) jsonFlag(c *cobra.Command) {
	c.Flags().BoolVar(&o.json, "json", false, "write JSON, for another program to read")
}

// gameFlags adds all the flags that a game is played with.
func (o *options) gameFlags(c *cobra.Command) {
	o.packFlag(c)
	o.saveFlag(c)
	o.seedFlag(c)
	o.setFlag(c)
}

// packOptions returns the packs to load. With no user folder, none is installed.
func (o *options) packOptions() scripting.Options {
	packs := scripting.Options{Packs: o.packs, Reserved: shell.Reserved()}
	if folder, err := home.Find(); err == nil {
		packs.Installed = folder.Packs()
	}
	return packs
}

func (o *options) engineOptions() engine.Options {
	if o.seed == nil {
		return engine.Options{Seed: rand.Uint64(), Settings: o.settings}
	}
	return engine.Options{Seed: *o.seed, Settings: o.settings}
}

// catalogue loads the packs to see what they offer. It says nothing of installed
// packs that are left out, as a shell does.
func (o *options) catalogue() (*scripting.Rules, *content.Content, error) {
	rules, _, err := scripting.Load(o.packOptions())
	if err != nil {
		return nil, nil, err
	}
	c, err := rules.Content("", "")
	return rules, c, err
}

// withShell calls f with a shell that the flags complete the config of.
func (o *options) withShell(ctx context.Context, config shell.Config, f func(*shell.Shell) error) (err error) {
	config.Packs, config.Options, config.Save = o.packOptions(), o.engineOptions(), o.save
	config.Progress = progress()
	resumed := hasGame(o.save)
	opening, stop := guard.Heap(ctx)
	sh, err := shell.Open(opening, config)
	if stop(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, sh.Close()) }()
	if resumed && o.seed != nil {
		warn("--seed %d does not apply, as %s has dice of its own already; the command seed %[1]d restarts them", *o.seed, o.save)
	}
	if sh.Room().Snapshot().Game.Model().Round() == 0 { // otherwise the shell has applied them
		if err := o.checkSettings(); err != nil {
			return err
		}
	}
	return f(sh)
}

// hasGame reports whether anything has been saved at path.
func hasGame(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}

// checkSettings refuses a --set that no scene could take.
func (o *options) checkSettings() error {
	if len(o.settings) == 0 {
		return nil
	}
	rules, all, err := o.catalogue()
	if err != nil {
		return err
	}
	var known []string
	seen := map[[2]string]bool{}
	for _, scene := range all.Scenes.All() {
		if mix := [2]string{scene.Game, scene.Pack}; !seen[mix] {
			seen[mix] = true
			if c, err := rules.Content(scene.Game, scene.Pack); err == nil {
				known = append(known, c.Settings.Names()...)
			}
		}
	}
	for _, set := range o.settings {
		name := line.Unquote(line.Split(set.Path, '.')[0])
		if !slices.ContainsFunc(known, func(k string) bool { return words.Same(k, name) }) {
			hint := words.DidYouMean(name, known)
			if hint == "" {
				hint = "; peril list settings shows them"
			}
			return fmt.Errorf("--set %s: no game has the setting %q%s", set.Path, name, hint)
		}
	}
	return nil
}

func warn(format string, args ...any) {
	term.NewPrinter(os.Stderr).Print([]engine.Report{report(engine.WarningReport, format, args...)})
}

func report(kind engine.ReportKind, format string, args ...any) engine.Report {
	return engine.Report{Kind: kind, Text: fmt.Sprintf(format, args...)}
}
