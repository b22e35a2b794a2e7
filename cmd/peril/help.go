package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"peril/docs"
	"peril/engine/words"
)

// helpCommand takes the place of cobra's, which knows nothing of the manual.
func helpCommand(root *cobra.Command) *cobra.Command {
	topics := func() (names []string) {
		for _, page := range docs.Pages() {
			names = append(names, page.Name)
		}
		for _, c := range root.Commands() {
			names = append(names, c.Name())
		}
		return names
	}
	return &cobra.Command{
		Use:   "help [COMMAND|PAGE]",
		Short: "Explain a command, or show a page of the manual, such as tutorial",
		Long:  "Explain a command, or show a page of the manual. Where both have one name, NAME.md is the page.",
		ValidArgsFunction: first(func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return topics(), cobra.ShellCompDirectiveNoFileComp
		}),
		RunE: func(_ *cobra.Command, args []string) error {
			if c, rest, err := root.Find(args); err == nil && len(rest) == 0 {
				c.InitDefaultHelpFlag()
				return c.Help()
			}
			topic := strings.TrimSuffix(strings.Join(args, " "), ".md")
			for _, page := range docs.Pages() {
				if words.Same(page.Name, topic) {
					return say("%s", strings.TrimSpace(page.Text))
				}
			}
			return usageError{fmt.Errorf("there is no help on %q%s", topic, words.Hint(topic, topics()))}
		},
	}
}
