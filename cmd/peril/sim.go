package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"peril/cmd/internal/balance"
	"peril/cmd/internal/guard"
	"peril/cmd/internal/shell"
	"peril/engine"
	"peril/engine/content"
	"peril/engine/words"
)

// A simulation is the flags of sim.
type simulation struct {
	options
	plan   balance.Plan
	game   string
	replay int
	out    string
}

func simCommand() *cobra.Command {
	s := simulation{plan: balance.Plan{Runs: balance.DefaultRuns}}
	c := &cobra.Command{
		Use:   "sim SCENE|HAZARD",
		Short: "Have bots play a scene many times, to see how fair it is",
		Long: "Have bots play a scene many times, and report how it goes. A definition needs no\n" +
			"scene: it is set against a ready party in each game, or in --game.",
		Example: "  peril sim forest-fire --game heroic\n" +
			"  peril sim forest-fire --vary forest-fire.pool=3d6,3d8,4d8,4d10\n" +
			"  peril sim flash-flood --pack flood.toml --target 70%\n" +
			"  peril sim night-train --target 70% --tune meter_limit\n" +
			"  peril sim doctor-noon --adventure --vary trigger.dam=yes,no\n" +
			"  peril sim --save tonight.peril",
		Args:              arguments(0, 1),
		ValidArgsFunction: first(s.completing(playable)),
		RunE: func(c *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 && s.save == "":
				return usageError{errors.New("name a scene or a definition, or give --save to play on from a saved game")}
			case (s.replay > 0) != (s.out != ""):
				return usageError{errors.New("--replay and --out go together, as in --replay 17 --out run.peril")}
			case s.plan.Check() != nil:
				return usageError{s.plan.Check()}
			}
			ctx, stopWatching := guard.Heap(c.Context())
			defer stopWatching()
			ctx, stop := guard.Interrupt(ctx)
			defer stop()
			return guard.Blame(ctx, s.run(ctx, args))
		},
	}
	s.flags(c)
	return c
}

func (s *simulation) flags(c *cobra.Command) {
	s.gameFlags(c)
	s.jsonFlag(c)
	f := c.Flags()
	f.Lookup("save").Usage = "play on from the game in `FILE`, which is only read"
	f.StringVar(&s.game, "game", "", "try a definition out in the game `NAME` alone")
	_ = c.RegisterFlagCompletionFunc("game", s.completing(games)) // the flag is there
	f.BoolVar(&s.plan.Adventure, "adventure", false, "go on to the scenes that follow, with the same party")
	f.StringSliceVar(&s.plan.Bots, "bot", nil, "have the bot `NAME` play its side, the players' or the GM's (repeatable)")
	f.Func("runs", fmt.Sprintf("play `N` times (default %d)", balance.DefaultRuns), func(text string) (err error) {
		s.plan.Runs, err = balance.ParseRuns(text)
		return err
	})
	f.Func("jobs", "use `N` cores (default all); the result is the same", func(text string) (err error) {
		if s.plan.Jobs, err = strconv.Atoi(text); err != nil || s.plan.Jobs < 1 || s.plan.Jobs > maxJobs {
			return fmt.Errorf("give a whole number from 1 to %d", maxJobs)
		}
		return nil
	})
	f.Func("vary", "compare values of a path, a setting, party or trigger.NAME, as `PATH=A,B,C` (repeatable)", func(text string) error {
		v, err := balance.ParseVariation(text)
		s.plan.Vary = append(s.plan.Vary, v)
		return err
	})
	f.Func("target", "find the starting dice, or the value of --tune, that wins about `RATE` of the time, such as 70%", func(text string) (err error) {
		s.plan.Target, err = balance.ParseTarget(text)
		return err
	})
	f.Func("tune", "have --target change the number or dice at `PATH`: a setting, NAME.FIELD or party", s.plan.SetTune)
	f.Func("replay", "play only run `N`, and write it to --out", func(text string) (err error) {
		s.replay, err = balance.ParseRuns(text)
		return err
	})
	f.StringVar(&s.out, "out", "", "the new save `FILE` for --replay")
}

// maxJobs keeps the jobs' Lua states within the limit on the heap.
const maxJobs = 256

// readTable returns the game in --save, or else a new one. It changes no file.
func (o *options) readTable(ctx context.Context) (balance.Table, error) {
	if err := o.checkSettings(); err != nil && o.save == "" { // a save's own packs may have more
		return balance.Table{}, err
	}
	// The shell's only reports are its warnings, and the steps that apply --set.
	config := shell.Config{Packs: o.packOptions(), Options: o.engineOptions(), Save: o.save, ReadOnly: true, Print: withoutWarnings(func([]engine.Report) {})}
	sh, err := shell.Open(ctx, config)
	if err != nil {
		return balance.Table{}, err
	}
	defer sh.Close() // it has no file
	return sh.Room().Snapshot(), nil
}

func (s *simulation) run(ctx context.Context, args []string) error {
	if s.save != "" && !hasGame(s.save) {
		return fmt.Errorf("there is no saved game at %s to play on from (to write a run out, use --replay and --out)", s.save)
	}
	table, err := s.readTable(ctx)
	if err != nil {
		return err
	}
	if s.plan.Subjects, err = s.subjects(table, args); err != nil {
		return err
	}
	s.plan.Progress, s.plan.Seed = progress(), s.seedOr(balance.DefaultSeed)
	if s.replay > 0 {
		reports, err := balance.Replay(ctx, table, s.plan, s.replay, s.out)
		return s.tell(fmt.Sprint("sim replay=", s.replay), reports, err)
	}
	study, err := balance.Simulate(ctx, table, s.plan)
	if err != nil {
		return err
	}
	if err := s.answer(study); err != nil {
		return err
	}
	if f := study.Failure(); f != nil {
		warn("to step through the failed run, add --replay %d --out run.peril", f.Run)
		return fmt.Errorf("run %d failed: %w", f.Run, f.Err)
	}
	if errors.Is(context.Cause(ctx), guard.ErrInterrupted) {
		return nil
	}
	return study.Interrupted
}

// subjects returns the scene that is named, the try-outs of the definition that
// is, or else the saved scene; but only those of --game.
func (s *simulation) subjects(t balance.Table, args []string) (subjects []balance.Subject, err error) {
	c, err := t.Rules.Content("", "")
	if err != nil {
		return nil, err
	}
	var played []string // the game of each subject
	if len(args) == 0 {
		subjects, played = []balance.Subject{{}}, []string{t.Game.Model().Scene().Text("game")}
	} else if subjects, played, err = subjectsCalled(t.Rules, c, args[0]); err != nil {
		return nil, err
	}
	if s.game == "" {
		return subjects, nil
	}
	game, err := findGame(c, s.game)
	if err != nil {
		return nil, err
	}
	i := slices.Index(played, game)
	if i < 0 {
		return nil, fmt.Errorf("that is played in %s, not in %s; leave --game out", words.List("or", played), game)
	}
	return subjects[i : i+1], nil
}

func subjectsCalled(rules engine.Rules, c *content.Content, name string) (subjects []balance.Subject, played []string, err error) {
	scene, def, err := findPlayable(c, name)
	switch {
	case err != nil:
		return nil, nil, err
	case scene != nil && scene.Empty:
		return nil, nil, fmt.Errorf("%s is an empty scene, with nothing to play against; name another, or a definition with --game %[1]s", scene.Short)
	case scene != nil:
		return []balance.Subject{{Name: scene.Name, Line: sceneOpening(c, scene).line}}, []string{scene.Game}, nil
	}
	for _, o := range tryOuts(rules, c, def) {
		subjects, played = append(subjects, balance.Subject{Name: o.Name, Line: o.line, TryOut: true}), append(played, o.Answer)
	}
	if subjects == nil {
		err = fmt.Errorf("no game can set %s against a party; put it in a scene, and simulate that", def.Name)
	}
	return subjects, played, err
}

// progress returns what shows how far a simulation has got, on a line that it
// clears at the end; or nil if standard error is not a terminal.
func progress() func(done, total int) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	var bar *progressbar.ProgressBar
	return func(done, total int) {
		if bar == nil {
			bar = progressbar.NewOptions(total,
				progressbar.OptionSetWriter(os.Stderr),
				progressbar.OptionSetDescription("Simulating (Ctrl-C stops)"),
				progressbar.OptionSetWidth(20),
				progressbar.OptionSetPredictTime(false),
				progressbar.OptionSetElapsedTime(false),
				progressbar.OptionSetRenderBlankState(true),
				progressbar.OptionClearOnFinish())
		}
		bar.ChangeMax(total)
		_ = bar.Set(done) // a simulation is no worse for a bar that cannot be drawn
		if done == total {
			bar = nil // the next simulation gets its own
		}
	}
}
