package shell

import (
	"cmp"
	"context"
	"strings"

	"peril/engine/dice"
)

// Waiting returns the entered faces and the modes that are on, as they would be
// typed, or "" if there are none.
func (s *Shell) Waiting() string {
	var on []string
	for _, mode := range []struct {
		on    bool
		typed string
	}{
		{!s.faces.Empty(), "dice " + s.faces.String()},
		{s.realDice == everyone, "dice ask"},
		{s.realDice == playersSide, "dice ask heroes"},
		{s.auto == everyone, "auto on"},
		{s.auto == gmSide, "auto gm"},
		{s.trace, "trace on"},
	} {
		if mode.on {
			on = append(on, mode.typed)
		}
	}
	return strings.Join(on, "; ")
}

func (s *Shell) cmdDice(ctx context.Context, args []string) error {
	switch first, _, _ := strings.Cut(phrase(args), " "); first {
	case "":
		s.tell("%s", cmp.Or(s.Waiting(), "No faces are waiting. Enter some as in: dice d10=7,4 d6=5"))
		return nil
	case "ask", "auto":
		sides := map[string]side{"ask": everyone, "ask heroes": playersSide, "auto": nobody}
		if err := choose(&s.realDice, args, sides); err != nil {
			return err
		}
		if first == "auto" {
			s.faces = dice.Faces{}
		} else if s.asker(ctx) == nil {
			s.warn("there is nobody to ask for faces, so Peril will roll any dice that are not entered")
		}
		return nil
	}
	faces, err := dice.ParseFaces(strings.Join(args, " "))
	if err == nil {
		s.faces = faces
	}
	return err
}

func (s *Shell) cmdAuto(_ context.Context, args []string) error {
	return choose(&s.auto, args, map[string]side{"on": everyone, "gm": gmSide, "off": nobody})
}

func (s *Shell) cmdTrace(_ context.Context, args []string) error {
	return choose(&s.trace, args, map[string]bool{"on": true, "off": false})
}
