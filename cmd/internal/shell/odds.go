package shell

import (
	"context"
	"errors"
	"slices"
	"strings"

	"peril/cmd/internal/balance"
	"peril/engine"
	"peril/engine/line"
	"peril/engine/save"
	"peril/engine/words"
	"peril/scripting"
)

func cmdOdds(ctx context.Context, s *Shell, l line.Line) error {
	seed := uint64(balance.DefaultSeed)
	if typed, given := strings.CutPrefix(strings.ToLower(l.Arg(0)), "seed="); given {
		var err error
		if seed, err = balance.ParseSeed(typed); err != nil {
			return engine.Refuse("%s: %v", l.Arg(0), err)
		}
		l = l.From(0)
	}
	if l.Rest() == "" {
		return errUsage
	}
	inner, all, table := l.From(0), s.allCommands(ctx), s.room.Snapshot()
	defer table.Game.Close()
	name := inner.Command
	var names []string
	for _, c := range all {
		first, _, _ := strings.Cut(c.Name, " ")
		if names = append(names, first); first == name && (c.Looks || s.findCommand(ctx, name) != nil) {
			return engine.Refuse("%s leaves nothing to chance; give odds some dice, or a command that rolls them", name)
		}
	}
	if slices.Contains(names, name) {
		sample, err := balance.Try(ctx, table.Game, s.seat(), seed, func() engine.Input {
			return engine.Input{Parsed: &inner, Seat: s.seat(), NoCode: s.request.NoCode}
		})
		if err == nil {
			s.Print(sample.Reports()...)
		}
		return err
	}
	exact, err := balance.Count(ctx, table, l.Rest())
	if err == nil {
		s.Print(exact.Reports()...)
	} else if hint := words.DidYouMean(name, names); hint != "" && len(name) > 3 {
		err = engine.Refuse("there is no command %q%s", name, hint)
	} else if errors.As(err, new(*scripting.Fault)) {
		err = s.seat().Reason(err)
	}
	return err
}

func cmdHint(ctx context.Context, s *Shell, l line.Line) error {
	var bots []string
	for _, word := range l.Args {
		bots = append(bots, line.Unquote(strings.TrimPrefix(word, "bot=")))
	}
	var move string
	err := s.room.Read(func(g *engine.Game, _ *save.History) (err error) {
		move, err = g.Hint(ctx, bots)
		return err
	})
	if err == nil {
		s.Print(engine.Reportf(engine.ValueReport, "%s", move))
		s.remember(move)
	}
	return err
}
