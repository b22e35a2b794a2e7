package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	xterm "golang.org/x/term"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/importer"
	"peril/engine/line"
	"peril/engine/words"
	"peril/scripting"
)

func importCommand() *cobra.Command {
	var o options
	var out string
	c := &cobra.Command{
		Use:   "import FILE",
		Short: "Make a pack from sheets, hazards or tables that you have",
		Long: "Make a pack from a page of character sheets or hazards, or from tables in Markdown, CSV, TSV,\n" +
			"a list or Foundry's JSON. With - for FILE, it reads what you paste or pipe. It never overwrites.\n" +
			fmt.Sprintf("It then says what it enforced, kept as words, assumed and did not use. FILE may have %d KiB.", importer.MaxSize>>10),
		Example: "  peril import moth-girl.txt\n  peril import weather.csv --out weather.toml\n  peril import -",
		Args:    arguments(1, 1),
		RunE: func(c *cobra.Command, args []string) error {
			if out != "" {
				if err := importer.CheckPath(out); err != nil {
					return err
				}
			}
			ctx, stop := guard.Heap(c.Context())
			defer stop()
			result, err := readImport(ctx, o.packOptions(), args[0])
			if err != nil {
				return err
			}
			if out == "" {
				out = result.FreePath()
			}
			if err := result.Write(out); err != nil {
				return err
			}
			if err := say("Wrote %s\n\n%s\n%s", out, result.Account(), stepsAfterImport(result, o.packs, out)); err != nil {
				return err
			}
			return checkImport(ctx, o.packOptions(), out)
		},
	}
	c.Flags().StringVarP(&out, "out", "o", "", "write the pack to `NAME.toml`; by default it is named for what is found")
	o.packFlag(c)
	return c
}

func readImport(ctx context.Context, packs scripting.Options, path string) (*importer.Result, error) {
	rules, _, err := scripting.Load(packs)
	if err != nil {
		return nil, err
	}
	if path == "-" {
		if xterm.IsTerminal(int(os.Stdin.Fd())) {
			end := "Ctrl-D"
			if runtime.GOOS == "windows" {
				end = "Ctrl-Z and Enter"
			}
			fmt.Fprintf(os.Stderr, "Paste the text. Then press Enter, and then %s.\n", end)
		}
		return importer.Read(ctx, rules, "", os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; give a file, or - to paste the text", err)
	}
	defer file.Close()
	result, err := importer.Read(ctx, rules, path, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}

// stepsAfterImport suggests what to run, for the first few finds.
func stepsAfterImport(result *importer.Result, packs []string, out string) string {
	const most = 5
	var flags string
	for _, path := range append(packs, out) {
		if strings.ContainsAny(path, " \t\"'#") {
			path = line.Quote(path)
		}
		flags += " --pack " + path
	}
	steps := "Edit what you like, and then:"
	for _, find := range result.Findings[:min(len(result.Findings), most)] {
		if find.Try != "" {
			steps += "\n  peril " + find.Try + flags
		}
	}
	return steps + "\n  peril play" + flags
}

// checkImport reports any problem in a pack that has been written. It stays on
// disk, since mending a line is less work than typing it all.
func checkImport(ctx context.Context, packs scripting.Options, path string) error {
	p, err := scripting.Open(path)
	if err != nil {
		return err
	}
	problems, err := p.Check(ctx, packs)
	if problems != nil {
		return fmt.Errorf("%w\n%s was written, but has %s to mend", problems, path, words.Count(len(problems), "problem"))
	}
	return err
}
