package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// A wait is a name or a path that a trigger or a goal waits on. One that leads
// nowhere is no error in play, since what it names may yet be added.
type wait struct {
	at    content.Place // of the scene or the trigger
	text  string
	what  string
	seek  func(*stage) error
	found bool
	err   error // why it has not been
}

func waitsOf(scene *content.Scene) (waits []*wait) {
	for _, name := range slices.Concat(scene.Goal.Defeat, scene.Goal.Protect) {
		waits = append(waits, &wait{at: scene.Place, text: name, what: "its goal names someone who never appears", seek: seekName(name)})
	}
	for _, t := range scene.When {
		what := fmt.Sprintf("trigger %s can never fire", t.Name)
		for _, name := range []string{t.Defeated, t.Out} {
			if name != "" {
				waits = append(waits, &wait{at: t.Place, text: name, what: what, seek: seekName(name)})
			}
		}
		if t.Value != "" {
			waits = append(waits, &wait{at: t.Place, text: t.Value, what: what, seek: seekValue(t)})
		}
	}
	return waits
}

func seekName(name string) func(*stage) error {
	return func(s *stage) error {
		isKind := func(k *content.Kind) bool {
			hasRole := slices.ContainsFunc(k.Roles, func(role string) bool { return words.Same(role, name) })
			return s.run.Model.Content.IsActive(k.Pack) && (hasRole || words.Same(k.Short, name))
		}
		if slices.ContainsFunc(s.run.Model.Content.Kinds.All(), isKind) {
			return nil
		}
		_, err := s.run.Model.World.Named(name)
		return err
	}
}

func seekValue(t *content.Trigger) func(*stage) error {
	return func(s *stage) error {
		if _, err := s.run.Fields.Locate(t.Value); err != nil || t.Is == "" {
			return err
		}
		path := line.Split(t.Value, '.')
		for i, key := range path {
			path[i] = line.Quote(line.Unquote(key))
		}
		err := s.run.Commands.RunLine("expect "+strings.Join(path, ".")+" "+t.Is, t.Place.Pack, false)
		if _, notYet := err.(*engine.Unmet); notYet {
			return nil
		}
		return err
	}
}

// checkTriggerLine checks the words after the command trigger.
func checkTriggerLine(scene *content.Scene, l line.Line) error {
	args, err := l.Args, l.Err
	switch {
	case err != nil || len(args) == 0 || args[0] == "list":
		return err
	case len(args) != 2 || args[0] != "fire" && args[0] != "skip":
		return errors.New("write it as trigger fire NAME or trigger skip NAME")
	}
	var names []string
	for _, t := range scene.When {
		names = append(names, t.Name)
	}
	_, err = state.Choose(line.Unquote(args[1]), names)
	return err
}
