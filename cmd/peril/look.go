package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"peril/cmd/internal/export"
	"peril/cmd/internal/home"
	"peril/cmd/internal/protocol"
	"peril/cmd/internal/shell"
	"peril/cmd/internal/term"
	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/words"
)

// A lookup is the flags of a subcommand that only looks at the packs.
type lookup struct {
	options
	game string
}

func (l *lookup) flags(c *cobra.Command) {
	l.packFlag(c)
	l.jsonFlag(c)
	c.Flags().StringVar(&l.game, "game", "", "look as the game `NAME` sees it")
	_ = c.RegisterFlagCompletionFunc("game", l.completing(games)) // the flag is there
}

// look calls f with a game that is at the empty scene of --game, or at none.
func (l *lookup) look(ctx context.Context, f func(context.Context, *engine.Game) ([]engine.Report, error)) (reports []engine.Report, err error) {
	err = l.unattended(ctx, shell.Config{}, func(ctx context.Context, sh *shell.Shell) (err error) {
		g := sh.Room().Snapshot().Game
		defer g.Close()
		if l.game != "" {
			if err := enter(ctx, g, l.game); err != nil {
				return err
			}
		}
		reports, err = f(ctx, g)
		return err
	})
	return reports, err
}

// enter starts a game's empty scene.
func enter(ctx context.Context, g *engine.Game, game string) error {
	game, err := findGame(g.Model().Content, game)
	if err == nil {
		_, err = g.Run(ctx, engine.Input{Line: "scene " + emptyScene(game)})
	}
	return err
}

// findGame returns the name of the game that was typed.
func findGame(c *content.Content, typed string) (string, error) {
	found := words.Match(typed, games(c), func(name string) string { return name })
	if len(found) != 1 {
		return "", fmt.Errorf("there is no game %q%s", typed, words.Hint(typed, games(c)))
	}
	return found[0], nil
}

func emptyScene(game string) string { return content.Ref{Pack: game, Short: game}.ID() }

func games(c *content.Content) (names []string) {
	for _, p := range c.Packs {
		if p.Game != nil {
			names = append(names, p.Name)
		}
	}
	return names
}

// tell writes what a line came to, and returns its error. As JSON, it has the
// form of a line of run --json.
func (o *options) tell(text string, reports []engine.Report, err error) error {
	if !o.json {
		out := term.NewPrinter(os.Stdout)
		out.Print(reports)
		return errors.Join(err, out.Err())
	}
	reply := map[string]any{"type": "result", "line": text, "step": 0, "reports": append([]engine.Report{}, reports...)}
	if err != nil {
		reply["type"], reply["error"] = "refused", words.Clean(err.Error())
	}
	return errors.Join(err, protocol.Write(os.Stdout, reply))
}

func listCommand() *cobra.Command {
	var l lookup
	c := &cobra.Command{
		Use:               "list [KIND]",
		Short:             "List the scenes, packs, saves, settings or definitions of a kind",
		Long:              "List the scenes, packs, saves, definitions, tables, traits, settings, events or bots,\nor the definitions of one kind. With no KIND, list the scenes, packs and saves.",
		Example:           "  peril list saves\n  peril list settings --game heroic",
		Args:              arguments(0, 1),
		ValidArgsFunction: first(l.completing(listable)),
		RunE: func(c *cobra.Command, args []string) error {
			reports, err := l.look(c.Context(), func(ctx context.Context, g *engine.Game) ([]engine.Report, error) {
				if len(args) == 0 {
					return overview(ctx, g)
				}
				return list(ctx, g, args[0])
			})
			return l.tell(strings.Join(append([]string{"list"}, args...), " "), reports, err)
		},
	}
	l.flags(c)
	return c
}

func overview(ctx context.Context, g *engine.Game) (reports []engine.Report, err error) {
	for _, what := range []string{"scenes", "packs", "saves"} {
		some, err := list(ctx, g, what)
		if err != nil {
			return nil, err
		}
		reports = append(reports, some...)
	}
	return append(reports, report(engine.TipReport, "peril list takes %s.", words.List("or", listable(g.Model().Content)))), nil
}

func list(ctx context.Context, g *engine.Game, what string) (reports []engine.Report, err error) {
	text := "list " + line.Quote(what)
	switch strings.TrimSuffix(strings.ToLower(what), "s") {
	case "save":
		return listSaves()
	case "setting", "event", "bot": // each game has its own
		if g.Model().Round() > 0 {
			break
		}
		for _, game := range games(g.Model().Content) {
			if err := enter(ctx, g, game); err != nil {
				return nil, err
			}
			some, err := look(ctx, g, text)
			if err != nil {
				return nil, err
			}
			reports = append(append(reports, report(engine.HeadingReport, "%s", game)), some...)
		}
		return reports, nil
	}
	return look(ctx, g, text)
}

func showCommand() *cobra.Command {
	var l lookup
	var markdown, source bool
	c := &cobra.Command{
		Use:               "show NAME",
		Short:             "Show a definition, scene, table, kind, trait, pack or save",
		Example:           "  peril show forest-fire\n  peril show hero --game heroic\n  peril show hunger --source\n  peril show flash-flood --pack flood.toml --markdown",
		Args:              arguments(1, 1),
		ValidArgsFunction: first(l.completing(showable)),
		RunE: func(c *cobra.Command, args []string) error {
			if markdown && l.json {
				return usageError{errors.New("--markdown and --json do not go together; choose one")}
			}
			text := "show " + line.Quote(args[0])
			if source {
				text += " source"
			}
			reports, err := l.look(c.Context(), func(ctx context.Context, g *engine.Game) ([]engine.Report, error) {
				if source {
					return look(ctx, g, text)
				}
				return show(ctx, g, args[0])
			})
			if markdown && err == nil {
				_, err = io.WriteString(os.Stdout, export.Markdown(reports))
				return err
			}
			return l.tell(text, reports, err)
		},
	}
	l.flags(c)
	c.Flags().BoolVar(&source, "source", false, "print the Lua file that declares a trait")
	c.Flags().BoolVar(&markdown, "markdown", false, "write Markdown, for a forum or a wiki")
	return c
}

// show prefers what a pack defines to a pack of the same name, and either to a save.
func show(ctx context.Context, g *engine.Game, name string) ([]engine.Report, error) {
	c := g.Model().Content
	def, _ := c.Definitions.Find("definition", name, nil)
	scene, _ := c.Scenes.Find("scene", name, nil)
	if p := c.Pack(name); p != nil && def == nil && (scene == nil || scene.Empty) {
		return showPack(c, p), nil
	}
	if def != nil && g.Model().Round() == 0 { // a game lays out its own sheets
		if game := c.Kinds.Get(def.Kind).Pack; slices.Contains(games(c), game) {
			if err := enter(ctx, g, game); err != nil {
				return nil, err
			}
		}
	}
	reports, err := look(ctx, g, "show "+line.Quote(name))
	if folder, lost := home.Find(); err != nil && lost == nil {
		if path, found := folder.Locate(name); found {
			return showSave(path)
		}
	}
	return reports, err
}

func showPack(c *content.Content, p *content.Pack) []engine.Report {
	return append([]engine.Report{report(engine.HeadingReport, "%s (pack %s)", cmp.Or(p.Title, p.Name), p.Name)}, items(
		"About", p.About,
		"Version", p.Version,
		"Credit", p.Credit,
		"Needs", strings.Join(p.Needs, ", "),
		"Path", p.Path,
		"Scenes", shortsIn(p, &c.Scenes),
		"Definitions", shortsIn(p, &c.Definitions),
		"Tables", shortsIn(p, &c.Tables),
	)...)
}

func shortsIn[T content.Item](p *content.Pack, index *content.Index[T]) string {
	foreign := func(short string) bool {
		_, err := index.Find("", content.Ref{Pack: p.Name, Short: short}.ID(), nil)
		return err != nil
	}
	return strings.Join(slices.DeleteFunc(index.Shorts(), foreign), ", ")
}

// items takes titles and texts by turns, and leaves out those with no text.
func items(pairs ...string) (reports []engine.Report) {
	for i := 0; i < len(pairs); i += 2 {
		if title, text := pairs[i], pairs[i+1]; text != "" {
			reports = append(reports, engine.Report{Kind: engine.ItemReport, Text: title + ": " + text, Title: title, New: text})
		}
	}
	return reports
}

// look returns what a line reports, and changes nothing.
func look(ctx context.Context, g *engine.Game, text string) ([]engine.Report, error) {
	result, err := g.Try(ctx, engine.Input{Line: text})
	if err != nil {
		return nil, err
	}
	return result.Reports, nil
}
