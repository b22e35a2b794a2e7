package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"peril/cmd/internal/workshop"
	"peril/engine/line"
	"peril/engine/words"
	"peril/scripting"
)

func newCommand() *cobra.Command {
	var o options
	var game string
	c := &cobra.Command{
		Use:   "new hazard|hero|scene|pack|game NAME",
		Short: "Write a working starting point, with a test",
		Long: "Write a small working example with a test, in the current folder. It never overwrites.\n" +
			"A hazard, a hero or a scene is one file. A pack or a game is a folder, with Lua and annotations\n" +
			"for your editor. A game may have templates for other kinds too.",
		Example:           "  peril new hazard \"Flash Flood\"\n  peril new hero Wren --game danger-patrol\n  peril new game delve",
		Args:              arguments(2, math.MaxInt),
		ValidArgsFunction: first(cobra.FixedCompletions(append(workshop.GeneralTemplates(), "hero"), cobra.ShellCompDirectiveNoFileComp)),
		RunE: func(c *cobra.Command, args []string) error {
			kind, packs := strings.ToLower(args[0]), o.packOptions()
			if c.Flags().Changed("game") && slices.Contains(workshop.GeneralTemplates(), kind) {
				return usageError{fmt.Errorf("a new %s is the same for every game; leave out --game", kind)}
			}
			template, err := workshop.FindTemplate(c.Context(), packs, kind, game)
			if _, unknown := errors.AsType[*workshop.UnknownTemplate](err); unknown {
				return usageError{err}
			} else if err != nil {
				return err
			}
			if p, err := scripting.Named(packs, game); err == nil && p.Path == strings.TrimRight(game, `/\`) && !slices.Contains(o.packs, game) {
				packs.Packs = append(packs.Packs, game) // the game was named by its path
			}
			pack, err := workshop.New(c.Context(), packs, template, strings.Join(args[1:], " "))
			if err != nil {
				return err
			}
			page := "tutorial"
			if kind == "game" {
				page = "new-game"
			}
			return say("Wrote:\n  %s\n\n%s\n\nIn a game, help %s walks you through it.", strings.Join(pack.Files, "\n  "), nextSteps(pack, packs.Packs), page)
		},
	}
	c.Flags().StringVar(&game, "game", "heroic", "the `GAME` that a hero is for")
	o.packFlag(c)
	return c
}

// nextSteps says how to check, test and play a new pack beside others.
func nextSteps(pack *workshop.NewPack, others []string) string {
	path, play, flags := pack.Path, "play", ""
	if p, err := scripting.Find(scripting.Options{}, path); err == nil && p.Path != path { // it has joined a folder
		path, play = p.Path, "play "+pack.ID
	}
	for _, other := range others {
		flags += " --pack " + line.Quote(other)
	}
	return fmt.Sprintf("Edit what you like, and then:\n  peril check %[1]s\n  peril test %[1]s\n  peril %[2]s --pack %[1]s", path+flags, play)
}

func copyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "copy PACK NAME",
		Short: "Copy a bundled or example pack, to read or to edit",
		Long: "Copy a pack, with its Lua and its tests, into a new folder under a name of your own.\n" +
			"PACK is a bundled pack, or one of the examples that the manual's page on packs lists.",
		Example: "  peril copy heroic my-heroes\n  peril copy house-rules our-rules",
		Args:    arguments(2, math.MaxInt),
		ValidArgsFunction: first(func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			for _, p := range workshop.Originals() {
				names = append(names, p.Name)
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		}),
		RunE: func(c *cobra.Command, args []string) error {
			pack, err := workshop.Copy(c.Context(), args[0], strings.Join(args[1:], " "))
			if err != nil {
				return err
			}
			text := fmt.Sprintf("Wrote %s in the folder %s.", words.Count(len(pack.Files), "file"), pack.Path)
			if pack.StandsIn != "" {
				text += fmt.Sprintf("\nThe games need the pack %q, so the copy keeps that name in its pack.toml, and takes its place with --pack.", pack.StandsIn)
			}
			return say("%s\n\n%s", text, nextSteps(pack.NewPack, nil))
		},
	}
}
