package shell

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"peril/engine"
	"peril/engine/save"
	"peril/engine/state"
	"peril/scripting"
)

// loadPacks loads the configured packs, and those that the game was given with
// --pack on earlier days. One of the latter that is gone is left out, with a
// warning. So, unless strict, are those that are broken, which it returns.
func (s *Shell) loadPacks(strict bool) (_ engine.Rules, broken []save.Pack, err error) {
	if s.test != nil {
		return s.rules, nil, nil
	}
	options := s.config.Packs
	options.Reserved = Reserved()
	rules, skipped, err := scripting.Load(options)
	var given []save.Pack
	if err == nil {
		given = packsOf(rules)
	}
	saved := s.savedPacks(given)
	for _, p := range saved {
		options.Packs = append(slices.Clip(options.Packs), p.Path)
	}
	if len(saved) > 0 {
		switch all, allSkipped, allErr := scripting.Load(options); {
		case allErr == nil:
			rules, skipped, err = all, allSkipped, nil
		case strict || err != nil:
			return nil, nil, allErr
		default:
			broken = saved
			s.warn("this game's own packs cannot be loaded, so their rules are not in force; mend them and type reload:\n%s", Explain(allErr))
		}
	}
	if err != nil {
		return nil, nil, err
	}
	for _, problem := range skipped {
		s.warn("an installed pack is left out: %v", problem)
	}
	return rules, broken, nil
}

// savedPacks returns the packs that the save names and the given ones do not
// replace, each at the path where it is now.
func (s *Shell) savedPacks(given []save.Pack) (found []save.Pack) {
	for _, p := range s.history.Packs() {
		same := func(q save.Pack) bool { return q.Name == p.Name && q.Asked }
		if !p.Asked || p.Path == "" || slices.ContainsFunc(given, same) ||
			slices.ContainsFunc(s.config.Packs.Packs, func(path string) bool { return absolute(path) == p.Path }) {
			continue
		}
		if beside := filepath.Join(filepath.Dir(s.config.Save), filepath.Base(p.Path)); !exists(p.Path) && exists(beside) {
			p.Path = absolute(beside)
		}
		if exists(p.Path) {
			found = append(found, p)
		} else if !slices.ContainsFunc(given, func(q save.Pack) bool { return q.Name == p.Name }) {
			s.warn("the pack %q is missing: it was at %s; put it back and type reload, or start again with --pack and its new path", p.Name, p.Path)
		}
	}
	return found
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil && path != "" {
		return abs
	}
	return path
}

// packsOf returns what a save keeps of the loaded packs.
func packsOf(rules engine.Rules) (packs []save.Pack) {
	c, err := rules.Content("", "")
	if err != nil {
		return nil
	}
	for _, p := range c.Packs {
		packs = append(packs, save.Pack{Name: p.Name, Version: p.Version, Path: absolute(p.Path), Asked: p.Asked})
	}
	return packs
}

// notePacks tells the history which packs are loaded, and the player how they
// differ from those that the game was played with. The save goes on naming the
// broken ones, and any that its scene cannot do without.
func (s *Shell) notePacks(ctx context.Context, broken []save.Pack) error {
	loaded := packsOf(s.rules)
	for _, old := range s.history.Packs() {
		i := slices.IndexFunc(loaded, func(p save.Pack) bool { return p.Name == old.Name })
		if i >= 0 && loaded[i].Version != old.Version && s.game.Model().Content.IsActive(old.Name) {
			s.warn("the pack %q was version %q and is now %q; what has happened stays as it was", old.Name, old.Version, loaded[i].Version)
		}
	}
	if playable := s.game.Model().Round() == 0 || s.game.Model().Content.Game != nil; playable {
		s.history.UsePacks(append(loaded, broken...))
	}
	if s.Steps() == 0 {
		return nil
	}
	strays, err := s.game.Leftovers(ctx)
	for _, stray := range strays {
		s.warn("%s", stray)
	}
	return err
}

func (s *Shell) cmdReload(ctx context.Context, args []string) error {
	if len(args) > 0 {
		return errUsage
	}
	rules, _, err := s.loadPacks(true)
	if err == nil {
		err = s.game.UseRules(ctx, rules)
	}
	if err != nil {
		return fmt.Errorf("the packs were not reloaded, and the old rules stay in force:\n%w", err)
	}
	s.rules = rules
	s.tell("Reloaded the packs.")
	if slices.ContainsFunc(s.game.World().Cast(), s.isHomebrew) {
		s.print(report(engine.TipReport, "New Lua and settings apply at once. Whatever is in play keeps the fields and parameters that it was added with; to get new ones, remove it and add it again."))
	}
	return s.notePacks(ctx, nil)
}

// isHomebrew reports whether e was added from a definition that can be edited.
func (s *Shell) isHomebrew(e *state.Entity) bool {
	c := s.game.Model().Content
	def := c.Definitions.Get(e.Text(state.FromField))
	return def != nil && c.Pack(def.Pack).Path != ""
}
