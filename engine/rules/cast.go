package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// MaxEntities is the most that a scene may hold.
const MaxEntities = 1000

// Cast changes who is in the scene.
type Cast struct{ run *Run }

// SetCommon changes an entity's name or status, as the rules or the GM may.
func (c Cast) SetCommon(e *state.Entity, field, value string) error {
	switch field {
	case state.NameField:
		return c.Rename(e, value)
	case state.StatusField:
		switch status := words.Fold(value); status {
		case model.Away:
			return c.SendAway(e)
		case state.Active, state.Out, state.Defeated:
			return c.setStatus(e, status)
		}
		return fmt.Errorf("%s.status: %q is not a status; use active, out or defeated", e.Name(), value)
	}
	return fmt.Errorf("the %s of %s cannot be changed; remove it and add another", field, e.Name())
}

// Remove takes e out of the scene, which never ends it.
func (c Cast) Remove(e *state.Entity) error { return c.setStatus(e, state.Removed) }

func (c Cast) setStatus(e *state.Entity, status string) error {
	r := c.run
	switch {
	case r.locked != nil:
		return r.locked
	case e.Status() == status:
		return nil
	case e.Status() == state.Removed:
		return fmt.Errorf("%s has been removed from the scene", e.Name())
	}
	switch status {
	case state.Defeated:
		return c.emitStatus(DefeatEvent, e, status, " is defeated")
	case state.Out:
		return c.emitStatus(GoOutEvent, e, status, " is out")
	case state.Removed:
		return c.emitStatus(RemoveEvent, e, status, " leaves the scene")
	}
	return c.storeStatus(e, status, " is back in play")
}

func (c Cast) emitStatus(event CoreEvent, e *state.Entity, status, news string) error {
	if !c.run.Events.heardAbout(c.run.Book.core[event], e) {
		return c.storeStatus(e, status, news)
	}
	_, err := c.run.Events.Core(event, About(e), func() error { return c.storeStatus(e, status, news) })
	return err
}

func (c Cast) storeStatus(e *state.Entity, status, news string) error {
	r := c.run
	if status == state.Removed {
		r.Model.KeepFirstName(e)
	}
	r.Model.World.Set(e, state.StatusField, state.Text(status))
	r.Pending.Judge = r.Pending.Judge || status == state.Out || status == state.Defeated
	if r.Notice(); r.out != nil && e != r.arriving {
		r.Tell(e.Name() + news)
	}
	return nil
}

// leftAsField holds the status that someone had when they went away.
const leftAsField = model.Own + "left-as"

// SendAway takes a member of the party out of play, just as they are, until Return.
func (c Cast) SendAway(e *state.Entity) error {
	r, w := c.run, c.run.Model.World
	switch {
	case r.locked != nil:
		return r.locked
	case e.Status() == model.Away:
		return fmt.Errorf("%s is away already", e.Name())
	case !slices.Contains(r.Model.Party(), e):
		return fmt.Errorf("%s is not in the party; remove takes anyone else out of the scene", e.Name())
	}
	_, err := r.Events.Core(GoAwayEvent, About(e), func() error {
		w.Set(e, leftAsField, state.Text(e.Status()))
		w.Set(e, state.StatusField, state.Text(model.Away))
		r.Tell(e.Name() + " is away")
		return nil
	})
	return err
}

// Return brings back someone who is away.
func (c Cast) Return(e *state.Entity) error {
	r, w := c.run, c.run.Model.World
	if e.Status() != model.Away {
		return fmt.Errorf("%s is not away", e.Name())
	}
	_, err := r.Events.Core(ComeBackEvent, About(e), func() error {
		w.Set(e, state.StatusField, valueOr(e.Get(leftAsField), state.Text(state.Active)))
		w.Set(e, leftAsField, nil)
		r.Tell(e.Name() + " is back")
		return nil
	})
	return err
}

// checkName returns name as it will be kept, if it can be one.
func checkName(name string) (string, error) {
	const longest = 200
	plain := name != "" && words.IsPlain(name)
	if !plain {
		name = strings.Join(strings.Fields(words.Clean(name)), " ")
	}
	is := func(word string) bool { return words.Same(name, word) }
	switch {
	case !plain && is(""):
		return "", errors.New("a name needs at least one letter or digit")
	case len(name) > longest:
		return "", fmt.Errorf("a name may have %d bytes, and this has %d", longest, len(name))
	case is("none") || slices.ContainsFunc(model.Roots(), is):
		return "", fmt.Errorf("%q has a meaning of its own in paths; add a word to the name", name)
	}
	return name, nil
}

// Rename gives e another name.
func (c Cast) Rename(e *state.Entity, name string) error {
	r := c.run
	name, err := checkName(name)
	switch {
	case err != nil:
		return err
	case r.locked != nil:
		return r.locked
	case !words.Same(name, e.Name()) && r.Model.World.FreeName(name) != name:
		return fmt.Errorf("the name %q is taken; choose another", name)
	}
	if name != e.Name() && e != r.arriving {
		r.Model.KeepFirstName(e)
		r.Tell(e.Name() + " is now called " + name)
	}
	r.Model.World.Set(e, state.NameField, state.Text(name))
	return nil
}
