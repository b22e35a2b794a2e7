package scripting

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
}

// mixFor returns the content of a scene, or nil if the pack is not active in it.
func (c *checker) mixFor(scene *content.Scene) *content.Content {
	mix, err := c.rules.Content(scene.Game, scene.Pack)
	if err != nil || mix.Game == nil || !mix.IsActive(c.pack.Name) {
		return nil
	}
	return mix
}

// checkGame adds each definition that the pack has a hand in to a game's empty
// scene, and has the board drawn.
func (c *checker) checkGame(mix *content.Content, empty *content.Scene) {
	s, err := c.rules.onStage(c.ctx, empty, empty.Traits, func(*stage) {}, func(*stage) {})
	if err != nil {
		c.failed(content.Place{}, fmt.Errorf("a scene of %s cannot start: %w", empty.Game, err))
		return
	}
	ours := func(at content.Place) bool { return at.Pack == c.pack.Name }
	for _, def := range mix.Definitions.All() {
		kind := mix.Kinds.Get(def.Kind)
		if kind != nil && mix.IsActive(kind.Pack) && (ours(def.Place) || slices.ContainsFunc(slices.Collect(maps.Values(def.Origins)), ours)) {
			c.failed(def.Place, s.try(c.ctx, func() { c.checkDefinition(s, kind, def) }))
		}
	}
	for _, scene := range mix.Scenes.All() {
		if scene.Game == empty.Game && scene.Traits != nil {
			written := &content.Definition{Place: scene.Place, Origins: scene.Origins}
			c.failed(scene.Place, s.try(c.ctx, func() {
				c.checkSlots(s, fmt.Sprintf("scene %q", scene.Short), written, content.TraitsField, scene.Traits)
			}))
		}
	}
}

func (c *checker) checkDefinition(s *stage, kind *content.Kind, def *content.Definition) {
	what := fmt.Sprintf("%s %q", kind.Short, def.Short)
	for _, f := range kind.Fields {
		if slots, ok := def.Fields.Get(f.Name).(state.Map); ok && f.Type.Base == state.TraitsType {
			c.checkSlots(s, what, def, f.Name, slots)
		}
	}
	err := s.run.RunLine("add "+def.ID(), c.pack.Name, false)
	if err == nil {
		c.failed(def.Place, s.run.RunLine("board", c.pack.Name, false))
		return
	}
	c.echoes = append(c.echoes, err.Error())
	if !c.unsound && !isRefusal(err) { // a game may turn it away for the company that it is in
		c.report(def.Place, fmt.Errorf("%s cannot be added in %s: %w", what, s.content.Game.Name, err))
	}
}

// checkSlots checks each trait, and each of its parameters on its own.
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
			trait, err = s.run.SlotTrait(carrier, slot.Key, values)
			return err
		})
		if stem, single := strings.CutSuffix(c.pack.Path, ".toml"); err != nil && single && c.rules.library.Scripts(c.pack.Name) == nil {
			err = fmt.Errorf("%w (a trait of your own goes in %s.lua)", err, stem)
		}
		if err != nil {
			c.reportOnce(at, what, fmt.Errorf("%s: %w", field, err))
			continue
		}
		for _, p := range values.With(state.SlotTrait, nil) {
			alone := state.Map{{Key: state.SlotTrait, Value: state.Text(trait.ID())}, p}
			if _, err := s.run.Fit(&state.Type{Base: state.TraitsType}, state.Map{{Key: slot.Key, Value: alone}}); err != nil {
				c.reportOnce(def.Origin(field, slot.Key, p.Key), what, fmt.Errorf("%s.%w", field, err))
			}
		}
	}
}

// reportOnce reports a fault for only the first of those that inherit it.
func (c *checker) reportOnce(at content.Place, what string, err error) {
	if !c.repeats(at, err.Error()) {
		c.report(at, fmt.Errorf("%s: %w", what, err))
	}
}

// failed reports the error of a rehearsal, if there is one and it is no echo.
func (c *checker) failed(at content.Place, err error) {
	if err == nil || c.isCut(err) || slices.ContainsFunc(c.echoes, func(echo string) bool { return strings.HasSuffix(err.Error(), echo) }) {
		return
	}
	if fault, ok := errors.AsType[*Fault](err); !ok || !c.unsound || fault.lua.File == "lua" {
		c.report(at, err)
	}
}
