package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/words"
)

// perform runs the line that the user typed, with all that it sets off.
func (g *Game) perform(text string) (looked bool, err error) {
	c, rest, err := g.findCommand(text)
	if c == nil {
		return true, err
	}
	g.tx.call = &call{command: c, attended: true}
	g.tx.depth++
	if c.Name == "scene" || c.Name == "continue" { // these change the rules, so cannot run within them
		err = c.builtin(g, rest)
	} else {
		err = g.runtime.Protect(func() error { return g.invoke(c, rest) })
	}
	if err == nil && !c.Looks {
		err = g.runtime.Protect(g.finish)
	}
	if g.tx.halt != nil {
		err = g.tx.halt
	}
	return c.Looks || g.tx.call.looked, err
}

// finish runs what a command has set off, and checks its line for the last time.
func (g *Game) finish() error {
	if _, err := g.Settle(); err != nil {
		return err
	}
	g.tx.justAnswered = false
	return g.checkUnasked()
}

// RunLine runs a command line as part of the running command, reading short
// names from the pack named from. If the line fails, it has changed nothing.
// What it leaves open is asked only if attended, or if there is no suggestion.
func (g *Game) RunLine(text, from string, attended bool) error {
	tx := g.tx
	c, rest, err := g.findCommand(text)
	switch {
	case c == nil:
		return err
	case c.Name == "scene" || c.Name == "continue":
		return fmt.Errorf("a scene or a rule cannot start another scene; use end, and name what follows in next or scene.next")
	case tx.looking && !c.Looks:
		return errLooking
	}
	rollback := g.Savepoint()
	outer := tx.progress
	tx.call = &call{command: c, outer: tx.call, attended: attended && tx.call.attended}
	tx.actor.pack = from
	if err = tx.descend("command", c.Name); err == nil {
		err = g.runtime.Protect(func() error {
			if err := g.invoke(c, rest); err != nil {
				return err
			}
			return g.checkUnasked()
		})
	}
	if err != nil {
		rollback()
		return err
	}
	tx.call, tx.actor, tx.depth = outer.call, outer.actor, outer.depth
	return nil
}

// runLines runs lines from a pack, and gives a failure its place.
func (g *Game) runLines(lines []content.Line) error {
	for _, l := range lines {
		if err := g.RunLine(l.Text, l.Place.Pack, false); err != nil {
			return &content.Problem{Place: l.Place, Msg: err.Error(), Source: l.Text}
		}
	}
	return nil
}

func (g *Game) invoke(c *Command, rest string) error {
	if c.builtin != nil {
		return c.builtin(g, rest)
	}
	if err := g.readAnswers(rest, nil); err != nil {
		return err
	}
	g.tx.actor.pack = c.Pack
	c.Run()
	return nil
}

// findCommand returns the command that a line starts with, and the rest of the
// line. It returns neither a command nor an error for a blank line.
func (g *Game) findCommand(text string) (c *Command, rest string, err error) {
	if len(text) > line.MaxLength {
		return nil, "", fmt.Errorf("the line is %d bytes long, and the limit is 64 KiB", len(text))
	}
	name, rest := line.Cut(words.Clean(text))
	if name == "" {
		return nil, "", nil
	}
	if second, more := line.Cut(rest); g.book.command(name+" "+second) != nil {
		name, rest = name+" "+second, more
	}
	if c = builtinCommand(name); c == nil {
		c = g.book.command(name)
	}
	switch {
	case g.missing != nil && (c == nil || !c.Looks && c.Name != "scene"):
		return nil, "", g.errMissing()
	case c == nil:
		return nil, "", g.errNoCommand(name, rest)
	case g.content.Game == nil && !c.Looks && !c.anyScene:
		return nil, "", errNoScene
	}
	return c, rest, nil
}

var errNoScene = errors.New("there is no scene yet; start one with scene NAME (list scenes shows them)")

func (b *Rulebook) command(name string) *Command {
	for _, c := range b.commands {
		if c.Name == name {
			return c
		}
	}
	return nil
}

func (g *Game) errNoCommand(name, rest string) error {
	if slices.Contains(ShellWords(), name) {
		return fmt.Errorf("%s works at the prompt and in scripts, but not within another command, such as a trigger's or lua", name)
	}
	known := ShellWords()
	var seconds []string
	for _, c := range g.commands() {
		first, second, _ := strings.Cut(c.Name, " ")
		if known = append(known, first); first == name {
			seconds = append(seconds, second)
		}
	}
	if second, _ := line.Cut(rest); seconds != nil {
		return fmt.Errorf("%s is followed by %s%s", name, words.List("or", seconds), words.DidYouMean(second, seconds))
	}
	hint := words.DidYouMean(name, known)
	if hint == "" && g.content.Game == nil {
		hint = ", and a game's own commands need a scene; start one with scene NAME"
	} else if hint == "" {
		hint = "; help lists them"
	}
	return fmt.Errorf("there is no command %q%s", name, hint)
}

func (g *Game) commands() []*Command {
	all := slices.Clone(g.book.commands)
	for _, kind := range slices.Sorted(maps.Keys(g.book.makers)) {
		all = append(all, g.book.makers[kind])
	}
	return append(all, builtins()...)
}

// Commands returns what can be typed now, the game's own commands first. They
// are for reading only.
func (g *Game) Commands(ctx context.Context) (all []*Command, err error) {
	_, err = g.look(ctx, Input{}, func() error {
		all = g.commands()
		return nil
	})
	return all, err
}

// Strays describes what the state holds that the packs no longer declare. All
// of it is kept.
func (g *Game) Strays(ctx context.Context) (found []string, err error) {
	_, err = g.look(ctx, Input{}, func() error {
		found = g.strays()
		return nil
	})
	return found, err
}

// Syntax returns how the command is written.
func (c *Command) Syntax() string {
	if c.Usage != "" {
		return c.Usage
	}
	usage := c.Name
	for _, q := range c.Questions {
		switch word := strings.ToUpper(q.Short); {
		case q.Suggest == nil && q.Suggestion == nil:
			usage += " " + word
		case q.isFlag():
			usage += " [" + q.Short + "]"
		default:
			usage += " [" + q.Short + "=…]"
		}
	}
	return usage
}

// arguments returns the words after one of the engine's own commands, if there
// are as many as it takes.
func arguments(command, rest string, least, most int) ([]string, error) {
	args, fiction, err := line.Words(rest)
	switch {
	case err != nil:
		return nil, err
	case len(args) > most:
		return nil, fmt.Errorf("%q is one word too many (a name with spaces takes quotes); %w", args[most], errUsage(command))
	case len(args) < least:
		return nil, errUsage(command)
	case fiction != "":
		return nil, fmt.Errorf("%s keeps no text after --; narrate with say, or write a comment after #", command)
	}
	return args, nil
}

// storyArguments is arguments for a command that may have fiction, and answers
// for what it sets off.
func (g *Game) storyArguments(command, rest string, least, most int) ([]string, error) {
	args, err := g.trailingAnswers(rest)
	if err != nil {
		return nil, err
	}
	return arguments(command, strings.Join(args, " "), least, most)
}

func errUsage(command string) error {
	c := builtinCommand(command)
	return fmt.Errorf("write it as %s, such as: %s", c.Usage, c.Example)
}
