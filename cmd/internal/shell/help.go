package shell

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"peril/docs"
	"peril/engine"
	"peril/engine/line"
	"peril/engine/save"
	"peril/engine/words"
)

// gameCommands describes what a seat may type of the game's commands and the
// engine's. If the rules are broken, there are none.
func (s *Shell) gameCommands(ctx context.Context, seat engine.Seat) (all []engine.Command) {
	_ = s.room.Read(func(g *engine.Game, _ *save.History) (err error) {
		all, err = g.Commands(ctx, seat)
		return err
	})
	return all
}

// allCommands describes all that the shell's seat may type.
func (s *Shell) allCommands(ctx context.Context) []engine.Command {
	all := s.gameCommands(ctx, s.seat())
	for _, c := range s.commands() {
		if s.permit(&c) == nil && !hasCommand(all, c.name()) {
			all = append(all, engine.Command{Name: c.name(), Usage: c.Usage, Help: c.Help, Example: c.Example})
		}
	}
	return all
}

// hasCommand reports whether one of some commands starts with a word.
func hasCommand(all []engine.Command, word string) bool {
	return slices.ContainsFunc(all, func(c engine.Command) bool { return strings.HasPrefix(c.Name+" ", word+" ") })
}

// IsCommand reports whether text starts with a command's first word, in lower
// case as a name would not be.
func (s *Shell) IsCommand(ctx context.Context, text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return hasCommand(s.allCommands(ctx), word)
}

func cmdHelp(ctx context.Context, s *Shell, l line.Line) error {
	all, topic := s.allCommands(ctx), strings.TrimSuffix(phrase(l.Args), ".md")
	if topic == "exit" {
		topic = "quit"
	}
	if topic == "" {
		s.Print(s.overview(all)...)
		return nil
	}
	reports := describeAll(all, topic)
	name, forced := strings.CutPrefix(topic, "manual ")
	pages := docs.Pages()
	switch i := slices.IndexFunc(pages, func(p docs.Page) bool { return words.Same(p.Name, name) }); {
	case i >= 0 && (forced || reports == nil):
		reports = []engine.Report{engine.Reportf(engine.ValueReport, "%s", strings.TrimSpace(pages[i].Text))}
	case i >= 0:
		reports = append(reports, engine.Reportf(engine.TipReport, "The manual has a page on this: help manual %s", name))
	case topic == "manual":
		for _, p := range pages {
			reports = append(reports, item(p.Name, p.Title))
		}
	case reports == nil:
		hint := cmp.Or(words.DidYouMean(name, topics(all)), "; help lists the commands and the pages of the manual")
		return engine.Refuse("there is no help on %q%s", topic, hint)
	}
	s.Print(reports...)
	return nil
}

// topics returns all that help can explain.
func topics(all []engine.Command) []string {
	names := []string{"manual"}
	for _, c := range all {
		names = append(names, c.Name)
	}
	return append(names, pageNames()...)
}

func pageNames() (names []string) {
	for _, p := range docs.Pages() {
		names = append(names, p.Name)
	}
	return names
}

// overview describes the game's commands, and names the others.
func (s *Shell) overview(all []engine.Command) (reports []engine.Report) {
	groups := []struct{ title, names string }{
		{"Look", "board show list log get odds sim hint"},
		{"Cast", "add remove rename set away return"},
		{"Story", "scene continue end trigger say note"},
		{"Dice", "roll table dice seed"},
		{"Table", "undo redo amend auto save secrets help quit"},
		{"Seats", "share as view allow answer cancel"},
		{"Scripts", ""}, // all the rest
	}
	named := make([][]string, len(groups))
	var firsts []string
	families := map[string][]engine.Command{}
	for _, c := range all {
		first, _, _ := strings.Cut(c.Name, " ")
		if c.Pack == "" {
			i := 0
			for i < len(groups)-1 && !slices.Contains(strings.Fields(groups[i].names), first) {
				i++
			}
			named[i] = append(named[i], first)
		} else if families[first] = append(families[first], c); len(families[first]) == 1 {
			firsts = append(firsts, first)
		}
	}
	if game := s.room.Snapshot().Game.Model().Content.Game; game != nil {
		reports = append(reports, engine.Reportf(engine.HeadingReport, "%s", cmp.Or(game.Title, game.Name)))
	} else {
		reports = append(reports, engine.Reportf(engine.TipReport, "A game's own commands come with its scene: type list scenes, then scene NAME."))
	}
	var minor []string
	for _, first := range firsts {
		if slices.ContainsFunc(families[first], func(c engine.Command) bool { return !c.Minor }) {
			reports = append(reports, summary(first, families[first]))
		} else {
			minor = append(minor, minorName(first, families[first]))
		}
	}
	if slices.Sort(minor); minor != nil {
		reports = append(reports, item("Also", strings.Join(minor, ", ")))
	}
	reports = append(reports, engine.Reportf(engine.HeadingReport, "In every game"))
	for i, group := range groups {
		if named[i] != nil {
			reports = append(reports, item(group.title, strings.Join(named[i], ", ")))
		}
	}
	return append(reports,
		item("Manual", strings.Join(pageNames(), ", ")),
		engine.Reportf(engine.TipReport, "Type help and any of these for more. A command asks for what you leave out."))
}

func minorName(first string, family []engine.Command) string {
	if len(family) == 1 {
		return family[0].Name
	}
	return first
}

// summary sums up the commands that share a first word.
func summary(first string, family []engine.Command) engine.Report {
	if len(family) == 1 {
		sentence, _, _ := strings.Cut(family[0].Help, ". ")
		return item(family[0].Name, strings.TrimSuffix(sentence, "."))
	}
	var seconds []string
	for _, c := range family {
		if _, second, ok := strings.Cut(c.Name, " "); ok {
			seconds = append(seconds, second)
		}
	}
	return item(first, "Followed by "+words.List("or", seconds))
}
