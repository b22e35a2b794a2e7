package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// maxEntities is the most that a scene may hold.
const maxEntities = 1000

// SetHead changes an entity's name or status, as the rules or the GM may.
func (g *Game) SetHead(e *state.Entity, field, value string) error {
	switch field {
	case state.NameField:
		return g.rename(e, value)
	case state.StatusField:
		if status := words.Fold(value); status == state.Active || status == state.Out || status == state.Defeated {
			return g.setStatus(e, status)
		}
		return fmt.Errorf("%s.status: %q is not a status; use active, out or defeated", e.Name(), value)
	}
	return fmt.Errorf("the %s of %s cannot be changed; remove it and add another", field, e.Name())
}

// Remove takes e out of the scene, which never ends it.
func (g *Game) Remove(e *state.Entity) error { return g.setStatus(e, state.Removed) }

func (g *Game) setStatus(e *state.Entity, status string) error {
	switch {
	case g.tx.looking:
		return errLooking
	case e.Status() == status:
		return nil
	case e.Status() == state.Removed:
		return fmt.Errorf("%s has been removed from the scene", e.Name())
	}
	happen := func(news string) func() error {
		return func() error {
			g.world.Set(e, state.StatusField, state.Text(status))
			g.tx.judge = g.tx.judge || status == state.Out || status == state.Defeated
			if g.notice(); !g.Quiet() {
				g.Tell(e.Name() + news)
			}
			return nil
		}
	}
	switch status {
	case state.Defeated:
		return g.emitCore(defeatEvent, about(e), happen(" is defeated"))
	case state.Out:
		return g.emitCore(goOutEvent, about(e), happen(" is out"))
	case state.Removed:
		return g.emitCore(removeEvent, about(e), happen(" leaves the scene"))
	}
	return happen(" is back in play")()
}

// checkName returns name as it will be kept, if it can be one.
func checkName(name string) (string, error) {
	const longest = 200
	name = strings.Join(strings.Fields(words.Clean(name)), " ")
	switch folded := words.Fold(name); {
	case folded == "":
		return "", errors.New("a name needs at least one letter or digit")
	case len(name) > longest:
		return "", fmt.Errorf("a name may have %d bytes, and this has %d", longest, len(name))
	case folded == "none" || slices.Contains(roots(), folded):
		return "", fmt.Errorf("%q has a meaning of its own in paths; add a word to the name", name)
	}
	return name, nil
}

func (g *Game) rename(e *state.Entity, name string) error {
	name, err := checkName(name)
	switch {
	case err != nil:
		return err
	case g.tx.looking:
		return errLooking
	case !words.Same(name, e.Name()) && g.world.FreeName(name) != name:
		return fmt.Errorf("the name %q is taken; choose another", name)
	}
	if name != e.Name() && !g.tx.hushed {
		g.Tell(e.Name() + " is now called " + name)
	}
	g.world.Set(e, state.NameField, state.Text(name))
	return nil
}

func (g *Game) cmdRemove(rest string) error {
	args, err := g.storyArguments("remove", rest, 1, 1)
	if err != nil {
		return err
	}
	e, err := g.world.Named(line.Unquote(args[0]), isActive)
	if err != nil {
		return err
	}
	if !isActive(e) && len(g.tx.firing) > 0 {
		return fmt.Errorf("%s is already %s", e.Name(), e.Status())
	}
	return g.Remove(e)
}

func (g *Game) cmdRename(rest string) error {
	args, err := g.storyArguments("rename", rest, 2, 2)
	if err != nil {
		return err
	}
	e, err := g.world.Named(line.Unquote(args[0]), isActive)
	if err != nil {
		return err
	}
	awaited := g.awaiting(e)
	if err := g.rename(e, line.Unquote(args[1])); err != nil {
		return err
	}
	for _, what := range awaited {
		if !slices.Contains(g.awaiting(e), what) {
			g.reportf(TipReport, "The scene's %s knows %s only by the old name. Keep that within the new one, or settle it yourself with trigger fire or end.", what, e.Name())
		}
	}
	return nil
}

// FindKind returns the active pack's kind that a name means to the pack named
// from. A plural will do.
func (g *Game) FindKind(name, from string) (*content.Kind, error) {
	view := g.view(from)
	kind, err := g.content.Kinds.Find("kind", name, view)
	for _, ending := range []string{"s", "es"} {
		if singular, ok := strings.CutSuffix(name, ending); ok && err != nil {
			if found, _ := g.content.Kinds.Find("kind", singular, view); found != nil {
				kind, err = found, nil
			}
		}
	}
	if err == nil && !g.content.IsActive(kind.Pack) {
		// A pack may serve several games that each have this kind.
		if kind, err = g.content.Kinds.Find("kind", name, g.content.From("")); err != nil || !g.content.IsActive(kind.Pack) {
			return nil, fmt.Errorf("this game has no kind %q%s", name, words.Hint(name, g.kindNames()))
		}
	}
	return kind, err
}

func (g *Game) kindNames() (names []string) {
	for _, kind := range g.content.Kinds.All() {
		if g.content.IsActive(kind.Pack) {
			names = append(names, kind.Short)
		}
	}
	return names
}

// view returns where short names are sought from a pack. For what the user
// types, that starts with the scene's pack.
func (g *Game) view(from string) content.View {
	view := g.content.From(cmp.Or(from, g.Scene().Text(packField)))
	if from == "" { // the packs that the user asked for are nearer still
		return append(content.View{g.content.Asked()}, view...)
	}
	return view
}
