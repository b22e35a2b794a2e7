package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"peril/cmd/internal/home"
	"peril/cmd/internal/shell"
	"peril/cmd/internal/term"
	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/save"
	"peril/engine/words"
)

func rootCommand() *cobra.Command {
	var p player
	c := &cobra.Command{
		Use:   "peril",
		Short: "Play tabletop scenes whose rules you can rewrite",
		Long: "Peril plays tabletop scenes whose rules you can rewrite.\n\n" +
			"On its own it resumes your last game, or offers some scenes to start with.\n" +
			"In a game, help lists the commands and the pages of the manual.",
		RunE: func(c *cobra.Command, _ []string) error {
			p.resume = true
			return p.play(c.Context())
		},
	}
	p.gameFlags(c)
	return c
}

func playCommand() *cobra.Command {
	var p player
	c := &cobra.Command{
		Use:   "play [SCENE]",
		Short: "Start a game, saving as it goes",
		Long: "Start a game in a new save, or carry on with the one that --save names.\n" +
			"Name a definition in place of a scene to try it out against a party.",
		Example:           "  peril play tutorial\n  peril play forest-fire\n  peril play --pack flood.toml",
		Args:              arguments(0, 1),
		ValidArgsFunction: first(p.completing(playable)),
		RunE: func(c *cobra.Command, args []string) error {
			if p.scene = strings.Join(args, ""); slices.Contains([]string{".toml", ".zip"}, filepath.Ext(p.scene)) {
				p.packs, p.scene = append(p.packs, p.scene), ""
			}
			return p.play(c.Context())
		},
	}
	p.gameFlags(c)
	return c
}

// A player takes someone from the command line into a game at the prompt.
type player struct {
	options
	scene  string // as typed, if one was
	resume bool   // the last game, unless --save names another

	folder  home.Folder // "" if there is none
	console *term.Console
}

func (p *player) play(ctx context.Context) (err error) {
	if p.folder, err = home.Find(); err != nil && p.save == "" {
		return err
	}
	history := ""
	if p.folder != "" {
		history = p.folder.History()
	}
	if p.resume && p.save == "" {
		if last := p.folder.Last(); hasGame(last) {
			p.save = last
		} else if last != "" {
			warn("your last game is no longer at %s; peril list saves shows any others", last)
		}
	}
	return term.With(ctx, history, func(ctx context.Context, console *term.Console) (err error) {
		if p.console = console; hasGame(p.save) {
			err = p.carryOn(ctx)
		} else {
			err = p.begin(ctx)
		}
		if errors.Is(err, engine.ErrCalledOff) || errors.Is(err, shell.ErrQuit) {
			return nil // before the first prompt, which is no failure
		}
		return err
	})
}

func (p *player) open(ctx context.Context, f func(*shell.Shell) error) error {
	config := shell.Config{Print: p.console.Print, Asker: p.console.Asker(), Guided: p.console.Attended(), Remember: p.console.Remember}
	table := sharing{console: p.console}
	config.Commands = []shell.Command{p.console.SecretsCommand(), table.command()}
	return p.withShell(ctx, config, func(sh *shell.Shell) error { return errors.Join(f(sh), table.close()) })
}

// begin plays a new game, whose save is named after how it opens.
func (p *player) begin(ctx context.Context) (err error) {
	start := opening{name: p.scene}
	if p.scene == "" {
		start, err = p.offer(ctx)
	}
	if err == nil && p.save == "" {
		p.save, err = p.folder.NewSave(start.name)
	}
	if err != nil {
		return err
	}
	return p.open(ctx, func(sh *shell.Shell) error { return p.start(ctx, sh, start) })
}

func (p *player) offer(ctx context.Context) (opening, error) {
	rules, c, err := p.catalogue()
	if err != nil {
		return opening{}, err
	}
	return p.choose(ctx, offers(rules, c))
}

// named returns the opening that the user named. Only a try-out needs more of
// the packs than the shell has, and so waits for them to be loaded again.
func (p *player) named(ctx context.Context, c *content.Content) (opening, error) {
	scene, def, err := findPlayable(c, p.scene)
	if err != nil {
		return opening{}, err
	}
	if scene != nil {
		return sceneOpening(c, scene), nil
	}
	rules, _, err := p.catalogue()
	if err != nil {
		return opening{}, err
	}
	if openings := tryOuts(rules, c, def); openings != nil {
		return p.choose(ctx, openings)
	}
	return opening{}, fmt.Errorf("no game can set %s against a party; start a scene, and type add %s", def.Name, def.Short)
}

func (p *player) choose(ctx context.Context, openings []opening) (opening, error) {
	if len(openings) == 1 {
		return openings[0], nil
	}
	choices := make([]engine.Choice, len(openings))
	for i, o := range openings {
		choices[i] = o.Choice
	}
	i, err := p.console.Choose(ctx, "play", "What will you play?", choices)
	return openings[i], err
}

// start plays a game that has no scene yet, from the opening that was named or
// else from the one given.
func (p *player) start(ctx context.Context, sh *shell.Shell, start opening) (err error) {
	if p.scene != "" {
		start, err = p.named(ctx, sh.Room().Snapshot().Game.Model().Content)
	} else if start.line == "" {
		start, err = p.offer(ctx)
	}
	if err == nil {
		err = p.console.Exec(ctx, sh, start.line)
	}
	if err != nil {
		return err
	}
	return p.loop(ctx, sh, start.tryOut)
}

// carryOn plays the game that is in the save already.
func (p *player) carryOn(ctx context.Context) error {
	return p.open(ctx, func(sh *shell.Shell) error {
		g := sh.Room().Snapshot().Game
		if undone := sh.Room().Undone(); g.Model().Round() == 0 && undone > 0 {
			p.console.Print([]engine.Report{report(engine.InfoReport, "Resuming %s, where the first scene has been undone. Type redo %d to bring it all back, or scene NAME to start again.", p.save, undone)})
			return p.loop(ctx, sh, false)
		}
		if g.Model().Round() == 0 {
			return p.start(ctx, sh, opening{})
		}
		p.console.Recap(ctx, sh, report(engine.InfoReport, "Resuming %s. For a new game, run peril play.", p.save))
		if now := g.Model().SceneDef(); p.scene != "" && (now == nil || !words.Same(p.scene, now.Short) && !words.Same(p.scene, now.Name)) {
			warn("%s was not started, as the save has a game in it; to change scene, type scene %s", p.scene, line.Quote(p.scene))
		}
		return p.loop(ctx, sh, isTryOut(sh))
	})
}

// isTryOut reports whether a game began as a try-out.
func isTryOut(sh *shell.Shell) bool {
	var args []string
	_ = sh.Room().Read(func(_ *engine.Game, h *save.History) (err error) { // a line that was run can be read
		args, _, err = line.Words(h.Step(1).Line)
		return err
	})
	return slices.ContainsFunc(args, func(word string) bool { return strings.HasPrefix(word, "against=") })
}

// loop runs the prompt. Unless it is a try-out, this is now the game to resume.
func (p *player) loop(ctx context.Context, sh *shell.Shell, tryOut bool) error {
	again := "peril play --save " + shell.Quoted(p.save)
	if !tryOut && p.folder != "" {
		if err := p.folder.SetLast(p.save); err != nil {
			warn("peril will not know to resume this game: %v", err)
		} else {
			again = "peril"
		}
	}
	if err := p.console.Loop(ctx, sh); err != nil || !p.console.Attended() {
		return err
	}
	p.console.Print([]engine.Report{report(engine.ValueReport, "The game is saved. To carry on, run %s", again)})
	return nil
}
