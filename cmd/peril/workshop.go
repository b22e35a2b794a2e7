package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/home"
	"peril/cmd/internal/protocol"
	"peril/cmd/internal/room"
	"peril/cmd/internal/shell"
	"peril/cmd/internal/term"
	"peril/cmd/internal/workshop"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/words"
	"peril/scripting"
)

func workshopCommands() []*cobra.Command {
	return []*cobra.Command{newCommand(), copyCommand(), checkCommand(), testCommand(), installCommand()}
}

func checkCommand() *cobra.Command {
	var o options
	c := &cobra.Command{
		Use:   "check [PATH]",
		Short: "Report every problem in a pack",
		Long: "Report every problem in a pack's TOML and Lua. It also adds each definition in each game,\n" +
			"starts each scene, and runs the lines of each trigger.\n" + pathHelp,
		Example: "  peril check flood.toml\n  peril check house-rules --pack other-rules",
		Args:    arguments(0, 1),
		RunE: func(c *cobra.Command, args []string) error {
			ctx, stop := guard.Heap(c.Context())
			defer stop()
			var problems content.Problems
			path := pathIn(args)
			p, err := scripting.Find(o.packOptions(), path)
			if err == nil {
				problems, err = p.Check(ctx, o.packOptions())
			}
			if o.json {
				err = errors.Join(err, writeProblems(path, problems, err))
			}
			switch {
			case err != nil || o.json && problems == nil:
				return err
			case problems == nil:
				return say("No problems in the pack %q.", p.Name)
			case o.json:
				return fmt.Errorf("found %s", words.Count(len(problems), "problem"))
			}
			return fmt.Errorf("%w\nfound %s", problems, words.Count(len(problems), "problem"))
		},
	}
	o.packFlag(c)
	o.jsonFlag(c)
	return c
}

const pathHelp = "PATH is a pack, any file of one, or the name of one that is installed or bundled.\nThe default is the current folder."

func pathIn(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

// writeProblems writes problems as JSON. A check that failed is one more.
func writeProblems(path string, problems content.Problems, failure error) error {
	type problem struct {
		File    string `json:"file"`
		Line    int    `json:"line"`
		Message string `json:"message"`
		Source  string `json:"source"`
	}
	list := []problem{}
	for _, p := range problems {
		list = append(list, problem{p.File, p.Line, p.Msg, p.Source})
	}
	if failure != nil {
		list = append(list, problem{File: path, Message: failure.Error()})
	}
	return protocol.Write(os.Stdout, map[string]any{"ok": len(list) == 0, "problems": list})
}

func testCommand() *cobra.Command {
	var o options
	c := &cobra.Command{
		Use:   "test [PATH]",
		Short: "Run the .play tests of a pack",
		Long: "Run the .play tests of a pack, or the one that PATH names. Each is played three times:\n" +
			"plainly, reopened from its save after every command, and in one Lua state.\n" + pathHelp,
		Example: "  peril test flood.toml\n  peril test wetlands/tests/sucking-mud.play",
		Args:    arguments(0, 1),
		RunE: func(c *cobra.Command, args []string) error {
			type result struct {
				File  string `json:"file"`
				OK    bool   `json:"ok"`
				Error string `json:"error,omitempty"`
			}
			failures := 0
			var output error
			total, err := workshop.Test(c.Context(), o.packOptions(), o.seedOr(shell.TestSeed), pathIn(args), func(file string, err error) {
				r, verdict := result{File: file, OK: err == nil}, "ok  "
				if err != nil {
					failures, verdict, r.Error = failures+1, "FAIL", room.Explain(err)
				}
				if o.json {
					output = protocol.Write(os.Stdout, r)
				} else if output = say("%s %s", verdict, file); err != nil {
					term.NewPrinter(os.Stderr).Error(err)
				}
			})
			switch {
			case err != nil || output != nil:
				return errors.Join(err, output)
			case failures > 0:
				return fmt.Errorf("%d of %s failed", failures, words.Count(total, "test"))
			case o.json:
				return nil
			}
			return say("%s passed.", words.Count(total, "test"))
		},
	}
	o.packFlag(c)
	o.seedFlag(c)
	c.Flags().Lookup("seed").Usage = "roll the dice that a test does not enter from seed `N` (default 1)"
	o.jsonFlag(c)
	return c
}

func installCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install PATH",
		Short: "Check a pack, and copy it to your own packs",
		Long: "Check a folder, a zip or a single .toml file, and copy it to your own packs, in place of\n" +
			"any earlier version. Its scenes and definitions can then be used in any game.",
		Example: "  peril install wetlands.zip",
		Args:    arguments(1, 1),
		RunE: func(c *cobra.Command, args []string) error {
			folder, err := home.Find()
			if err != nil {
				return err
			}
			ctx, stop := guard.Heap(c.Context())
			defer stop()
			done, err := workshop.Install(ctx, folder.Packs(), args[0])
			if problems, ok := err.(content.Problems); ok {
				return fmt.Errorf("%w\nnothing was installed, because of %s", problems, words.Count(len(problems), "problem"))
			} else if err != nil {
				return err
			}
			text := fmt.Sprintf("Installed the pack %q in %s\n", done.Name, done.Path)
			if done.Unmoved {
				text = fmt.Sprintf("The pack %q is already installed, in %s, and has no problems.\n", done.Name, done.Path)
			} else if done.Replaced != "" {
				text += fmt.Sprintf("The version that it replaces is in %s\n", done.Replaced)
			}
			return say("%sIts scenes and definitions are ready to use. Any house rules in it apply with --pack %s", text, line.Quote(done.Path))
		},
	}
}

// say writes lines unwrapped, since they hold paths and commands to copy.
func say(format string, args ...any) error {
	_, err := fmt.Println(words.Clean(fmt.Sprintf(format, args...)))
	return err
}
