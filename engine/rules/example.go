package rules

import (
	"strings"

	"peril/engine/content"
	"peril/engine/line"
)

// Example returns a line that uses a command. The engine's own examples name
// something from the game in play, so that they run as shown; one that has
// nothing to name is left out.
func (cs Commands) Example(c *Command) string {
	before, after, found := strings.Cut(c.Example, "{")
	if !found || c.Builtin == nil {
		return c.Example
	}
	what, after, _ := strings.Cut(after, "}")
	name := cs.sample(what)
	if name == "" {
		return ""
	}
	return before + line.Quote(name) + after
}

func (cs Commands) sample(what string) string {
	r := cs.run
	m, c := r.Model, r.Model.Content
	seat := r.Input.Seat
	switch what {
	case "name", "member":
		for _, e := range m.World.Cast() {
			if what == "name" || m.IsPlayed(e) {
				return e.Name()
			}
		}
	case "definition":
		for _, def := range c.Definitions.All() {
			kind := c.Kinds.Get(def.Kind)
			if c.IsActive(kind.Pack) && kind.Party != seat.IsGM() && m.World.Exactly(def.Name) == nil && r.Cast.PermitAdd(kind) == nil {
				return def.Short
			}
		}
	case "table":
		for _, t := range c.Tables.All() {
			if t.HasDice() && (c.Game == nil || c.IsActive(t.Pack)) {
				return t.Short
			}
		}
	case "scene":
		for _, s := range c.Scenes.All() {
			if c.Game == nil && s.Starter > 0 || c.Game != nil && s.ID() == (content.Ref{Pack: c.Game.Name, Short: c.Game.Name}).ID() {
				return s.Short
			}
		}
	}
	return ""
}
