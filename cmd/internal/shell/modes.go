package shell

import (
	"cmp"
	"context"
	"strings"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/line"
)

// Waiting returns the seat's entered faces and the modes that are on, as they would
// be typed, or "" if there are none.
func (s *Shell) Waiting() string {
	m, gm := s.room.Modes(s.seat()), s.seat().IsGM()
	var on []string
	for _, mode := range []struct {
		on    bool
		typed string
	}{
		{!m.Faces.Empty(), "dice " + m.Faces.String()},
		{m.RealDice, "dice ask"},
		{!m.RealDice && m.RealDicePlayers, "dice ask heroes"},
		{m.AutoPlayers || m.Auto && !gm, "auto on"},
		{!m.AutoPlayers && m.Auto && gm, "auto gm"},
		{m.Trace, "trace on"},
	} {
		if mode.on {
			on = append(on, mode.typed)
		}
	}
	return strings.Join(on, "; ")
}

func cmdDice(ctx context.Context, s *Shell, l line.Line) (err error) {
	m, gm := s.room.Modes(s.seat()), s.seat().IsGM()
	switch typed := phrase(l.Args); {
	case typed == "":
		s.tell("%s", cmp.Or(s.Waiting(), "No faces are waiting. Enter some as in: dice d10=7,4 d6=5"))
		return nil
	case typed == "auto":
		m.RealDice, m.RealDicePlayers, m.Faces = false, false, dice.Faces{}
	case typed == "ask" || typed == "ask heroes" && gm:
		m.RealDice, m.RealDicePlayers = typed == "ask", gm
		if s.config.Asker == nil && !s.request.Ask {
			s.warn("there is nobody to ask for faces, so Peril will roll any dice that are not entered")
		}
	case strings.HasPrefix(typed, "ask") || strings.HasPrefix(typed, "auto"):
		return errUsage
	default:
		if m.Faces, err = dice.ParseFaces(strings.Join(l.Args, " ")); err != nil {
			return &engine.Refusal{Err: err}
		}
	}
	s.room.SetModes(ctx, s.seat(), m)
	return nil
}

func cmdAuto(ctx context.Context, s *Shell, l line.Line) error {
	m, gm, typed := s.room.Modes(s.seat()), s.seat().IsGM(), phrase(l.Args)
	if typed != "on" && typed != "off" && (typed != "gm" || !gm) {
		return errUsage
	}
	m.Auto, m.AutoPlayers = typed != "off", typed == "on" && gm
	s.room.SetModes(ctx, s.seat(), m)
	return nil
}

func cmdTrace(ctx context.Context, s *Shell, l line.Line) error {
	m, typed := s.room.Modes(s.seat()), phrase(l.Args)
	if typed != "on" && typed != "off" {
		return errUsage
	}
	m.Trace = typed == "on"
	s.room.SetModes(ctx, s.seat(), m)
	return nil
}
