package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/rules"
	"peril/engine/state"
)

// rehearse tries the pack out in each game that it suits, and then its scenes.
func (c *checker) rehearse(all *content.Content) {
	for _, scene := range all.Scenes.All() {
		if mix := c.mixFor(scene); scene.Empty && mix != nil {
			c.checkGame(mix, mix.Scenes.Get(scene.ID()))
		}
	}
	for _, scene := range all.Scenes.All() {
		if mix := c.mixFor(scene); mix != nil {
			c.checkScene(mix, mix.Scenes.Get(scene.ID()))
		}
	}
	for _, r := range c.refused {
		if !c.added[r.addition] { // else a scene gives it the company that it needs
			c.failed(subject{r.at, content.Short(r.definition)}, r.err)
		}
	}
}

// mixFor returns the content of a scene, or nil if the pack is not active in it.
func (c *checker) mixFor(scene *content.Scene) *content.Content {
	mix, err := c.rules.Content(scene.Game, scene.Pack)
	if err != nil || mix.Game == nil || !mix.IsActive(c.pack.Name) {
		return nil
	}
	return mix
}

// An addition is a definition, by its full id, in a game.
type addition struct{ game, definition string }

// A refusal is why a game turned a definition down, both with a party and alone.
type refusal struct {
	addition
	at  content.Place
	err error
}

// checkGame adds each definition that the pack has a hand in to a game's empty
// scene, and has the board drawn.
func (c *checker) checkGame(mix *content.Content, empty *content.Scene) {
	s, err := startStage(c.ctx, c.rules, withParty(empty), empty.Traits, noLines, noLines)
	if err != nil {
		c.failed(subject{}, fmt.Errorf("a scene of %s cannot start: %w", empty.Game, err))
		return
	}
	c.checkModules(s)
	ours := func(at content.Place) bool { return at.Pack == c.pack.Name }
	for _, def := range mix.Definitions.All() {
		kind := mix.Kinds.Get(def.Kind)
		if kind != nil && mix.IsActive(kind.Pack) && (ours(def.Place) || slices.ContainsFunc(slices.Collect(maps.Values(def.Origins)), ours)) {
			c.checkDefinition(s, empty, kind, def)
		}
	}
	for _, scene := range mix.Scenes.All() {
		if scene.Game == empty.Game && scene.Traits != nil {
			written := &content.Definition{Place: scene.Place, Origins: scene.Origins}
			c.failed(subject{at: scene.Place}, s.try(c.ctx, func() {
				c.checkSlots(s, fmt.Sprintf("scene %q", scene.Short), written, content.TraitsField, scene.Traits)
			}))
		}
	}
}

func (c *checker) checkDefinition(s *stage, empty *content.Scene, kind *content.Kind, def *content.Definition) {
	what, about := fmt.Sprintf("%s %q", kind.Short, def.Short), subject{def.Place, def.Short}
	add := func(s *stage) error { return s.run.Commands.RunLine("add "+def.ID(), c.pack.Name, false) }
	var err error
	c.failed(about, s.try(c.ctx, func() {
		for _, f := range kind.Fields {
			if slots, ok := def.Fields.Get(f.Name).(state.Map); ok && f.Type.Base == state.TraitsType {
				c.checkSlots(s, what, def, f.Name, slots)
			}
		}
		if err = add(s); err == nil {
			c.failed(about, s.run.Commands.RunLine("board", c.pack.Name, false))
		}
	}))
	if isRefusal(err) { // perhaps only for the company that it is in
		_, _ = startStage(c.ctx, c.rules, empty, empty.Traits, noLines, func(alone *stage) {
			if add(alone) == nil {
				err = nil
			}
		})
	}
	if err == nil {
		return
	}
	added := addition{empty.Game, def.ID()}
	c.unaddable[added] = true
	switch err = fmt.Errorf("%s cannot be added in %s: %w", what, empty.Game, err); {
	case c.incomplete:
	case isRefusal(err):
		c.refused = append(c.refused, refusal{added, def.Place, err})
	default:
		c.failed(about, err)
	}
}

// checkSlots checks each trait, and each of its parameters on its own. A
// mistake is reported for only the first of those that inherit it.
func (c *checker) checkSlots(s *stage, what string, def *content.Definition, field string, slots state.Map) {
	carrier := s.run.Model.Scene()
	if def.Kind != "" {
		defer s.run.Model.World.Rewind(s.run.Model.World.Mark())
		carrier = s.run.Model.World.Create(def.Kind, def.Name)
	}
	for _, slot := range slots {
		values := state.SlotOf(slot.Value)
		at := def.Origin(field, slot.Key, state.SlotTrait)
		var trait *rules.Trait
		err := s.run.AsPack(at.Pack, func() (err error) {
			trait, err = s.run.Traits.OfSlot(carrier, slot.Key, values)
			return err
		})
		if stem, single := strings.CutSuffix(c.pack.Path, ".toml"); errors.As(err, new(*content.Missing)) && single && c.library.Scripts(c.pack.Name) == nil {
			err = fmt.Errorf("%w (a trait of your own goes in %s.lua)", err, stem)
		}
		if err != nil {
			c.report(subject{at, slot.Key}, fmt.Errorf("%s: %s: %w", what, field, err))
			continue
		}
		for _, p := range values.With(state.SlotTrait, nil) {
			alone := state.Map{{Key: state.SlotTrait, Value: state.Text(trait.ID())}, p}
			if _, err := s.run.Fit(&state.Type{Base: state.TraitsType}, state.Map{{Key: slot.Key, Value: alone}}); err != nil {
				c.report(subject{def.Origin(field, slot.Key, p.Key), slot.Key + "." + p.Key}, fmt.Errorf("%s: %s.%w", what, field, err))
			}
		}
	}
}
