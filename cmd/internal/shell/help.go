package shell

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"peril/docs"
	"peril/engine"
	"peril/engine/words"
)

// allCommands describes the game's commands, then the engine's and the shell's.
func (s *Shell) allCommands(ctx context.Context) ([]engine.Command, error) {
	all, err := s.commandsOf(ctx)
	for _, c := range commands() {
		all = append(all, engine.Command{Name: c.name(), Usage: c.usage, Help: c.help, Example: c.example})
	}
	return all, err
}

func (s *Shell) commandsOf(ctx context.Context) ([]engine.Command, error) {
	g := s.game.Clone(s.game.Options())
	defer g.Close()
	return g.Commands(ctx, engine.Seat{})
}

// IsCommand reports whether text starts with a command's first word, in lower
// case as a name would not be. It may be called while a prompt is waiting.
func (s *Shell) IsCommand(ctx context.Context, text string) bool {
	word, _, _ := strings.Cut(text, " ")
	all, _ := s.allCommands(ctx)
	return slices.ContainsFunc(all, func(c engine.Command) bool { return strings.HasPrefix(c.Name+" ", word+" ") })
}

func (s *Shell) cmdHelp(ctx context.Context, args []string) error {
	all, err := s.allCommands(ctx)
	if err != nil {
		return err
	}
	topic := strings.TrimSuffix(phrase(args), ".md")
	if c := findCommand(topic); c != nil {
		topic = c.name()
	}
	if topic == "" {
		s.print(s.overview(all)...)
		return nil
	}
	reports := s.describeAll(all, topic)
	name, forced := strings.CutPrefix(topic, "manual ")
	pages := docs.Pages()
	switch i := slices.IndexFunc(pages, func(p docs.Page) bool { return words.Same(p.Name, name) }); {
	case i >= 0 && (forced || reports == nil):
		reports = []engine.Report{report(engine.ValueReport, "%s", strings.TrimSpace(pages[i].Text))}
	case i >= 0:
		reports = append(reports, report(engine.TipReport, "The manual has a page on this: help manual %s", name))
	case topic == "manual":
		for _, p := range pages {
			reports = append(reports, item(p.Name, p.Title))
		}
	case reports == nil:
		hint := cmp.Or(words.DidYouMean(name, topics(all)), "; help lists the commands and the pages of the manual")
		return fmt.Errorf("there is no help on %q%s", topic, hint)
	}
	s.print(reports...)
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

// overview gives a line to each of the game's commands, and names the others.
func (s *Shell) overview(all []engine.Command) (reports []engine.Report) {
	groups := []struct{ title, names string }{
		{"Look", "board show list log get odds sim hint"},
		{"Cast", "add remove rename set"},
		{"Story", "scene continue end trigger say note"},
		{"Dice", "roll table dice seed"},
		{"Table", "undo redo auto save help quit"},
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
	if game := s.game.Model().Content.Game; game != nil {
		reports = append(reports, report(engine.HeadingReport, "%s", cmp.Or(game.Title, game.Name)))
	} else {
		reports = append(reports, report(engine.TipReport, "A game's own commands come with its scene: type list scenes, then scene NAME."))
	}
	for _, first := range firsts {
		reports = append(reports, summary(first, families[first]))
	}
	reports = append(reports, report(engine.HeadingReport, "In every game"))
	for i, group := range groups {
		reports = append(reports, item(group.title, strings.Join(named[i], ", ")))
	}
	return append(reports,
		item("Manual", strings.Join(pageNames(), ", ")),
		report(engine.TipReport, "Type help and any of these for more. A command asks for what you leave out."))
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
