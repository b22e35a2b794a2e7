package shell

import (
	"context"
	"slices"
	"strings"

	"peril/engine"
)

// Complete is [engine.Game.Complete], with the shell's own commands too.
func (s *Shell) Complete(ctx context.Context, before, stem string) (found []string) {
	name, rest := cut(before)
	switch c := findCommand(name); {
	case name == "!" || name == "odds":
		return s.Complete(ctx, rest, stem)
	case c == nil:
		found = s.game.Complete(ctx, engine.Seat{}, before, stem)
		if name == "" {
			for _, c := range commands() {
				found = append(found, c.name())
			}
		}
	case name == "help":
		found = s.completeTopic(ctx, strings.ToLower(rest))
	case name == "dice" && strings.EqualFold(rest, "ask"):
		found = []string{"heroes"}
	case rest == "":
		for _, word := range slices.Concat(c.words, filesIn(".", c.files...)) {
			if after, ok := strings.CutPrefix(word, stem); ok {
				found = append(found, after)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// completeTopic returns the words that can follow "help" and those typed.
func (s *Shell) completeTopic(ctx context.Context, typed string) (found []string) {
	if typed == "manual" {
		return pageNames()
	}
	all, _ := s.allCommands(ctx) // the shell's own are better than none
	for _, topic := range topics(all) {
		if first, second, ok := strings.Cut(topic, " "); typed == "" {
			found = append(found, first)
		} else if ok && first == typed {
			found = append(found, second)
		}
	}
	return found
}
