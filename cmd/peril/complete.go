package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"peril/engine/content"
	"peril/engine/words"
)

// first completes only a command's first argument.
func first(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(c *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(c, args, typed)
	}
}

// completing completes names from the packs, with any that --pack has given.
func (o *options) completing(names func(*content.Content) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		o.packs = slices.Compact(slices.Sorted(slices.Values(o.packs))) // cobra reads the flags twice
		_, c, err := o.catalogue()
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		return startingWith(typed, names(c)), cobra.ShellCompDirectiveNoFileComp
	}
}

func completeSaves(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return startingWith(typed, saveNames()), cobra.ShellCompDirectiveDefault
}

// startingWith returns the names that complete typed, and that are safe to show.
func startingWith(typed string, names []string) []string {
	names = slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasPrefix(name, typed) || strings.ContainsFunc(name, words.IsUnsafe)
	})
	slices.Sort(names)
	return slices.Compact(names)
}

func playable(c *content.Content) []string {
	return slices.Concat(c.Scenes.Shorts(), c.Definitions.Shorts())
}

func showable(c *content.Content) []string {
	names := slices.Concat(playable(c), c.Tables.Shorts())
	for _, p := range c.Packs {
		names = append(names, p.Name)
	}
	return names
}

func listable(c *content.Content) []string {
	return append([]string{"scenes", "packs", "saves", "definitions", "tables", "traits", "settings", "events", "bots"}, c.Kinds.Shorts()...)
}
