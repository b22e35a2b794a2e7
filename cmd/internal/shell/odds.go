package shell

import (
	"context"
	"fmt"
	"slices"

	"peril/cmd/internal/fair"
	"peril/engine"
	"peril/engine/save"
	"peril/engine/words"
)

// Table returns the game as it stands, to work out chances from.
func (s *Shell) Table() fair.Table {
	header := save.Header{Seed: s.history.Header().Seed, Settings: s.config.Options.Settings, Packs: s.history.Packs()}
	return fair.Table{Rules: s.rules, Game: s.game, Header: header, Steps: s.history.Steps()}
}

func (s *Shell) cmdOdds(ctx context.Context, text string) error {
	name, _ := cut(text)
	if name == "" {
		return errUsage
	}
	all, err := s.allCommands(ctx)
	if err != nil {
		return err
	}
	var names []string
	for _, c := range all {
		first, _ := cut(c.Name)
		if names = append(names, first); first == name && (c.Looks || findCommand(name) != nil) {
			return fmt.Errorf("%s leaves nothing to chance; give odds some dice, or a command that rolls them", name)
		}
	}
	if slices.Contains(names, name) {
		sample, err := fair.Try(ctx, s.game, engine.Input{Line: text})
		if err == nil {
			s.print(sample.Reports()...)
		}
		return err
	}
	exact, err := fair.Count(ctx, s.Table(), text)
	if err == nil {
		s.print(exact.Reports()...)
	} else if hint := words.DidYouMean(name, names); hint != "" && len(name) > 3 {
		err = fmt.Errorf("there is no command %q%s", name, hint)
	}
	return err
}
