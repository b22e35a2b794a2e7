package main

import (
	"bufio"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"peril/cmd/internal/export"
)

func exportCommand() *cobra.Command {
	var o export.Options
	var story, full, html bool
	c := &cobra.Command{
		Use:   "export [SAVE]",
		Short: "Write the story so far, as Markdown or a web page",
		Long: "Write an account of play: who did what, what came of it, and the dice in brief.\n" +
			"It never has undone steps, the GM's notes or other secrets.\n" +
			"SAVE is a file, or a name from peril list saves; the default is the last game.",
		Example: "  peril export > story.md\n" +
			"  peril export --evening last --html > tonight.html\n" +
			"  peril export --scene 2 --story",
		Args:              arguments(0, 1),
		ValidArgsFunction: first(completeSaves),
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case story && full:
				return usageError{errors.New("--story leaves the dice out and --full shows them all; give one or the other")}
			case story:
				o.Detail = export.StoryAlone
			case full:
				o.Detail = export.FullRecord
			}
			document, err := storyOf(args, o)
			if err != nil {
				return err
			}
			if !html {
				_, err = io.WriteString(os.Stdout, document.Markdown())
				return err
			}
			out := bufio.NewWriter(os.Stdout)
			if err := document.WriteHTML(out); err != nil {
				return err
			}
			return out.Flush()
		},
	}
	f := c.Flags()
	f.BoolVar(&story, "story", false, "only the narration and the players' words, with no dice")
	f.BoolVar(&full, "full", false, "the full record: every die, change and correction")
	f.StringVar(&o.Scene, "scene", "", "only one `SCENE`: its number, its name, or last")
	f.StringVar(&o.Evening, "evening", "", "only one evening's play: its `NUMBER`, or last")
	f.BoolVar(&html, "html", false, "write a web page that needs no other file")
	return c
}

// storyOf returns the story of the save that is named, or else of the last game.
func storyOf(args []string, o export.Options) (export.Document, error) {
	path, err := findSave(args)
	if err != nil {
		return export.Document{}, err
	}
	history, err := readSave(path)
	if err != nil {
		return export.Document{}, err
	}
	return export.Story(history.Steps(), o)
}
