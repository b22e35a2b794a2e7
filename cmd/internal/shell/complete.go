package shell

import (
	"context"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/save"
	"peril/engine/state"
)

// Complete is [engine.Inspector.Complete], with the shell's own commands too.
func (s *Shell) Complete(ctx context.Context, before, stem string) []string {
	l, _ := line.Parse(before)
	found := s.complete(ctx, l, stem)
	slices.Sort(found)
	return slices.Compact(found)
}

func (s *Shell) complete(ctx context.Context, l line.Line, stem string) (found []string) {
	switch c := s.findCommand(ctx, l.Command); {
	case c == nil:
		_ = s.room.Read(func(g *engine.Game, _ *save.History) error { // it cannot fail
			found = g.Complete(ctx, s.seat(), l.Text, stem)
			return nil
		})
		for _, c := range s.commands() {
			if l.Command == "" && s.permit(&c) == nil {
				found = append(found, c.name())
			}
		}
	case s.permit(c) != nil:
	case l.Command == "!" || l.Command == "odds":
		return s.complete(ctx, l.From(0), stem)
	case l.Command == "amend" && len(l.Args) > 0:
		return s.complete(ctx, l.From(1), stem)
	case l.Command == "as" && len(l.Args) > 0:
		defer func(own engine.Seat) { s.request.Seat = own }(s.seat())
		if seat, err := s.room.FindSeat(l.Args[0]); err == nil {
			s.request.Seat = seat
			return s.complete(ctx, l.From(1), stem)
		}
	case (l.Command == "as" || l.Command == "view") && len(l.Args) == 0:
		return append(state.Names(s.room.Snapshot().Game.Model().Party()), "table")
	case l.Command == "help":
		found = s.completeTopic(ctx, phrase(l.Args))
	case l.Command == "dice" && phrase(l.Args) == "ask":
		found = []string{"heroes"}
	case len(l.Args) == 0:
		for _, word := range slices.Concat(c.Words, filesIn(".", c.files...)) {
			if after, ok := strings.CutPrefix(word, stem); ok {
				found = append(found, after)
			}
		}
	}
	return found
}

// completeTopic returns the words that can follow "help" and those typed.
func (s *Shell) completeTopic(ctx context.Context, typed string) (found []string) {
	if typed == "manual" {
		return pageNames()
	}
	for _, topic := range topics(s.allCommands(ctx)) {
		if first, second, ok := strings.Cut(topic, " "); typed == "" {
			found = append(found, first)
		} else if ok && first == typed {
			found = append(found, second)
		}
	}
	return found
}
