package room

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/save"
	"peril/scripting"
)

// loaded is the rules, and what could not be loaded with them.
type loaded struct {
	rules    engine.Rules
	absent   []save.Pack // missing or broken; the save goes on naming them
	broken   error       // why the save's own packs are left out, if they are
	warnings []engine.Report
}

// loadPacks loads the configured packs, and those of a save's that were given with
// --pack on earlier days. Any of the latter that is gone or broken is left out.
func (c Config) loadPacks(named []save.Pack) (l loaded, err error) {
	options := c.Packs
	rules, skipped, err := scripting.Load(options)
	var given []save.Pack
	if err == nil {
		given = packsOf(rules)
	}
	var found []save.Pack
	for _, p := range named {
		switch path := locate(p, c.Save); {
		case !p.Asked || p.Path == "" || slices.ContainsFunc(given, func(q save.Pack) bool { return q.Name == p.Name && q.Asked }):
		case slices.ContainsFunc(options.Packs, func(given string) bool { return absolute(given) == path }):
		case path != "":
			found, options.Packs = append(found, p), append(slices.Clip(options.Packs), path)
		case !slices.ContainsFunc(given, func(q save.Pack) bool { return q.Name == p.Name }):
			l.absent = append(l.absent, p)
			l.warnings = append(l.warnings, warning("the pack %q is missing: it was at %s; put it back and type reload, start again with --pack and its new path, or type reload forget to do without it", p.Name, p.Path))
		}
	}
	if found != nil {
		switch all, allSkipped, allErr := scripting.Load(options); {
		case allErr == nil:
			rules, skipped, err = all, allSkipped, nil
		case err != nil:
			return l, allErr
		default:
			l.absent, l.broken = append(l.absent, found...), allErr
			l.warnings = append(l.warnings, warning("this game's own packs cannot be loaded, so their rules are not in force; mend them and type reload:\n%s", Explain(allErr)))
		}
	}
	for _, problem := range skipped {
		l.warnings = append(l.warnings, warning("an installed pack is left out: %v", problem))
	}
	l.rules = rules
	return l, err
}

// locate returns where a save's pack is now, or "". It looks first where the pack
// would be if it had been copied or moved with the save. The path may be from Windows.
func locate(p save.Pack, savePath string) string {
	if !p.Asked || p.Path == "" {
		return ""
	}
	folder := filepath.Dir(savePath)
	var nearby []string
	parts := strings.FieldsFunc(p.Path, func(r rune) bool { return r == '/' || r == '\\' })
	for i := range parts {
		nearby = append(nearby, filepath.Join(folder, filepath.Join(parts[i:]...)))
	}
	nearby = slices.DeleteFunc(nearby, func(path string) bool {
		found, err := scripting.Open(path)
		return err != nil || found.Name != p.Name
	})
	places := append(nearby, p.Path)
	if p.Relative != "" {
		places = slices.Concat([]string{filepath.Join(folder, filepath.FromSlash(p.Relative)), p.Path}, nearby)
	}
	for _, path := range places {
		if _, err := os.Stat(path); err == nil {
			return absolute(path)
		}
	}
	return ""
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

// checkNewFields refuses a pack that is new to a save, if it takes the name of a
// bundled field under which the save holds a value. That value would be lost.
func checkNewFields(m *model.Model, playedWith []save.Pack) error {
	for _, e := range m.World.Cast() {
		fields := m.Fields(e)
		for _, f := range fields {
			bundled := content.Shadowed(fields, f.Name)
			if bundled == nil || e.Get(f.Name) == nil || slices.ContainsFunc(playedWith, func(p save.Pack) bool { return p.Name == f.Pack }) {
				continue
			}
			return fmt.Errorf("the pack %q has a field %q, but in this save %s's %s belongs to the pack %q; rename the field in %s, or use that pack in a new game",
				f.Pack, f.Name, e.Name(), f.Name, bundled.Pack, f.Pack)
		}
	}
	return nil
}

// notePacks tells the history which packs the game has, and returns how they differ
// from those that it was played with.
func (r *Room) notePacks(ctx context.Context, absent []save.Pack) (warnings []engine.Report, err error) {
	m, now := r.game.Model(), packsOf(r.rules)
	for _, old := range r.history.Packs() {
		i := slices.IndexFunc(now, func(p save.Pack) bool { return p.Name == old.Name })
		if i >= 0 && now[i].Version != old.Version && m.Content.IsActive(old.Name) {
			warnings = append(warnings, warning("the pack %q was version %q and is now %q; what has happened stays as it was", old.Name, old.Version, now[i].Version))
		}
	}
	if m.Round() == 0 || m.Content.Game != nil { // or else it goes on naming what its scene needs
		r.history.UsePacks(append(now, absent...))
	}
	if r.history.Len() == 0 {
		return warnings, nil
	}
	leftovers, err := r.game.Leftovers(ctx)
	for _, text := range leftovers {
		warnings = append(warnings, warning("%s", text))
	}
	return warnings, err
}

// Reload reads the packs again, and returns any warnings. If they cannot play the
// present scene, the old rules stay in force. With forget, the save stops naming
// any pack that is missing.
func (r *Room) Reload(ctx context.Context, forget bool) ([]engine.Report, error) {
	defer r.lock()()
	if err := r.checkFloor(nil); err != nil || r.config.Rules != nil {
		return nil, err
	}
	l, err := r.config.loadPacks(r.history.Packs())
	if err = cmp.Or(err, l.broken); err == nil {
		err = r.game.UseRules(ctx, l.rules)
	}
	if err != nil {
		return nil, fmt.Errorf("the packs were not reloaded, and the old rules stay in force:\n%w", err)
	}
	if r.rules = l.rules; forget {
		l.absent, l.warnings = nil, nil
	}
	warnings, err := r.notePacks(ctx, l.absent)
	r.revision++
	r.tell(Event{Kind: Changed})
	r.recheck(ctx)
	return append(l.warnings, warnings...), err
}
