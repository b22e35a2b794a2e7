package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/words"
)

// An opening is a way to begin a game.
type opening struct {
	engine.Choice
	line   string // that begins it
	name   string // for its save
	tryOut bool
}

func sceneOpening(c *content.Content, s *content.Scene) opening {
	about := s.About
	if s.Empty {
		about = "An empty scene, to set up yourself."
	}
	return opening{Choice: engine.Choice{Answer: s.Short, Name: s.Name, Label: about}, line: "scene " + nameOf(&c.Scenes, s.Ref), name: s.Short}
}

// nameOf returns the short name if that is enough, and otherwise the full id.
func nameOf[T content.Item](index *content.Index[T], ref content.Ref) string {
	if _, err := index.Find("", ref.Short, nil); err != nil {
		return ref.ID()
	}
	return ref.Short
}

// findPlayable returns the scene that name means, or else the definition. An id
// beats a loose match of either.
func findPlayable(c *content.Content, name string) (*content.Scene, *content.Definition, error) {
	view := c.From("")
	def, _ := c.Definitions.Find("definition", name, view)
	scene, err := c.Scenes.Find("scene", name, view)
	if isMissing(err) && def == nil {
		scene, err = c.Scenes.Match("scene", name, view, func(s *content.Scene) string { return s.Name })
	}
	if !isMissing(err) {
		return scene, nil, err
	}
	def, err = c.Definitions.Match("definition", name, view, func(d *content.Definition) string { return d.Name })
	if _, absent := os.Stat(name); isMissing(err) && absent == nil {
		err = fmt.Errorf("%s is a file, not a scene or a definition; give it as --pack %[1]s, and name something in it", name)
	} else if isMissing(err) {
		err = fmt.Errorf("there is no scene or definition %q%s", name, cmp.Or(words.DidYouMean(name, playable(c)), "; peril list shows what there is"))
	}
	return nil, def, err
}

func isMissing(err error) bool {
	_, missing := errors.AsType[*content.Missing](err)
	return missing
}

// tryOuts sets each definition against a party, in each game that has its kind.
func tryOuts(rules engine.Rules, c *content.Content, defs ...*content.Definition) (found []opening) {
	for _, game := range games(c) {
		// If the game's packs clash, starting the try-out will say how.
		mix, err := rules.Content(game, game)
		scene := c.Scenes.Get(emptyScene(game))
		for _, def := range defs {
			if kind := c.Kinds.Get(def.Kind); kind.Party || err == nil && !mix.IsActive(kind.Pack) {
				continue
			}
			o := opening{name: def.Short, tryOut: true}
			o.Answer, o.Name = game, def.Name+" in "+scene.Name
			if len(defs) > 1 {
				o.Answer = def.Short + "-" + game
			}
			o.line = fmt.Sprintf("scene %s against=%s", nameOf(&c.Scenes, scene.Ref), nameOf(&c.Definitions, def.Ref))
			found = append(found, o)
		}
	}
	return found
}

// offers returns what to offer when no scene is named: the scenes of the packs
// that were asked for, or try-outs of their definitions, or the starter scenes.
func offers(rules engine.Rules, c *content.Content) []opening {
	asked := func(ref content.Ref) bool { return c.Pack(ref.Pack).Asked }
	if own := scenes(c, func(s *content.Scene) bool { return asked(s.Ref) }); own != nil {
		return own
	}
	defs := slices.DeleteFunc(slices.Clone(c.Definitions.All()), func(d *content.Definition) bool { return !asked(d.Ref) })
	if len(defs) > 0 {
		if found := tryOuts(rules, c, defs...); found != nil {
			return found
		}
	}
	return scenes(c, func(s *content.Scene) bool { return s.Starter > 0 || s.Empty })
}

// scenes returns those that are wanted: the starters by rank, and the empty ones last.
func scenes(c *content.Content, wanted func(*content.Scene) bool) (found []opening) {
	class := func(s *content.Scene) int {
		switch {
		case s.Starter > 0:
			return 0
		case !s.Empty:
			return 1
		}
		return 2
	}
	byRank := func(a, b *content.Scene) int { return cmp.Or(class(a)-class(b), cmp.Compare(a.Starter, b.Starter)) }
	for _, s := range slices.SortedStableFunc(slices.Values(c.Scenes.All()), byRank) {
		if wanted(s) {
			found = append(found, sceneOpening(c, s))
		}
	}
	return found
}
