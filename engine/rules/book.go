package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// A Book is what the rules have declared.
type Book struct {
	Questions content.Index[*Question]
	Events    content.Index[*EventType]
	Traits    content.Index[*Trait]
	Readings  []*Reading // the last declared is asked first
	Bots      content.Index[*Bot]

	// DeclareRest declares the traits, questions, commands and bots that the program
	// has put off until they are wanted. Its error refuses every command that a
	// pack may have, so what only makes a list can ignore it.
	DeclareRest func() error

	session  *Session
	core     []*EventType
	commands []*Command
	makers   map[string]*Command // by kind
	offers   map[string][]offer  // by question id
	offering bool                // some rule or carried trait makes one
	lacking  bool                // someone may carry a trait that is not declared yet
	slots    [][]Slot            // by their owner's id; nil if not known

	team      team // the last that was asked for
	teamNames []string
}

func newBook(s *Session) *Book {
	b := &Book{session: s, core: coreEvents(), makers: map[string]*Command{}, offers: map[string][]offer{}}
	b.DeclareRest = func() error { return nil }
	for _, t := range b.core {
		b.Events.Add(t)
	}
	return b
}

// A Command is something that can be typed.
type Command struct {
	Name      string // one word, or two
	Pack      string // empty for the engine's own
	Usage     string // if it is not to be made from Questions
	Help      string
	Example   string
	Questions []*Question // in the order that plain words answer them
	Looks     bool        // it changes nothing, and so is not a step
	Main      bool        // it is one of the few that its game is played with

	// Players may give it, if set. Actor is the id of the question that names
	// the one who acts, who must then be theirs.
	Players bool
	Actor   string

	// Run does the work of a pack's command. A maker's returns the fields of the
	// entity to add.
	Run func() state.Map

	// The rest is for the engine's own commands.
	Builtin  func(*Run, line.Line) error
	NoScene  bool // it needs no scene
	NewScene bool // it starts a scene, and so cannot run within the rules
	Yields   bool // a pack may have a command of this name in its place
}

// Syntax returns how the command is written.
func (c *Command) Syntax() string {
	if c.Usage != "" {
		return c.Usage
	}
	usage := c.Name
	for _, q := range c.Questions {
		switch {
		case q.IsRequired():
			usage += " " + strings.ToUpper(q.Short)
		case q.IsFlag():
			usage += " [" + q.Short + "]"
		default:
			usage += " [" + q.Short + "=…]"
		}
	}
	return usage
}

// AddCommand declares a command. It replaces one of the same name only if that
// is from a pack in builtOn, and a bundled pack's gives way to a user's.
func (b *Book) AddCommand(c *Command, builtOn []string) error {
	if own := named(b.session.Builtins, c.Name); own != nil && !own.Yields || slices.Contains(b.session.Reserved, c.Name) {
		return fmt.Errorf("%q is one of Peril's own commands; choose another name", c.Name)
	}
	i := slices.IndexFunc(b.commands, func(old *Command) bool { return old.Name == c.Name })
	switch {
	case i < 0:
		b.commands = append(b.commands, c)
	case slices.Contains(builtOn, b.commands[i].Pack):
		b.commands[i] = c
	case !b.isBundled(c.Pack) || b.isBundled(b.commands[i].Pack):
		return fmt.Errorf("pack %q already has a command %q; choose another name", b.commands[i].Pack, c.Name)
	}
	return nil
}

func (b *Book) isBundled(pack string) bool {
	p := b.session.Model.Content.Pack(pack)
	return p == nil || p.Path == ""
}

// AddMaker declares the command that "add KIND" runs, on AddCommand's terms.
func (b *Book) AddMaker(kind *content.Kind, c *Command, builtOn []string) error {
	if old := b.makers[kind.ID()]; old != nil && !slices.Contains(builtOn, old.Pack) {
		return fmt.Errorf("pack %q already says how to make a %s", old.Pack, kind.Short)
	}
	c.Name = "add " + kind.Short
	b.makers[kind.ID()] = c
	return nil
}

// Maker returns the command that "add KIND" runs, which may be that of a kind
// that it extends; or nil.
func (b *Book) Maker(kind *content.Kind) *Command {
	for _, id := range append([]string{kind.ID()}, kind.Parents...) {
		if c := b.makers[id]; c != nil {
			return c
		}
	}
	return nil
}

func named(commands []*Command, name string) *Command {
	for _, c := range commands {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// GameCommands returns the packs' own commands, without their makers.
func (b *Book) GameCommands() []*Command {
	_ = b.DeclareRest()
	return b.commands
}

// IsMinor reports whether a command's pack marks only others as its main ones.
func (b *Book) IsMinor(c *Command) bool {
	return !c.Main && slices.ContainsFunc(b.GameCommands(), func(other *Command) bool { return other.Main && other.Pack == c.Pack })
}

// Commands returns all that can be typed, the game's own first.
func (b *Book) Commands() []*Command {
	all := slices.Clone(b.GameCommands())
	for _, kind := range slices.Sorted(maps.Keys(b.makers)) {
		all = append(all, b.makers[kind])
	}
	for _, c := range b.session.Builtins {
		if named(b.commands, c.Name) == nil {
			all = append(all, c)
		}
	}
	return all
}

// Listed returns questions, followed by the shared ones that join them.
func (b *Book) Listed(questions []*Question) []*Question {
	for _, q := range b.Questions.All() {
		if q.Joins != "" && FindQuestion(questions, q.Joins) != nil && !slices.Contains(questions, q) {
			questions = append(slices.Clip(questions), q)
		}
	}
	return questions
}

// AllQuestions returns every question that the rules could put.
func (b *Book) AllQuestions() []*Question {
	all := b.sharedQuestions()
	for _, c := range b.Commands() {
		all = append(all, c.Questions...)
	}
	return all
}

// sharedQuestions returns those that are no command's own.
func (b *Book) sharedQuestions() []*Question {
	_ = b.DeclareRest()
	return slices.Concat(b.Questions.All(), coreQuestions())
}

// CheckQuestion returns an error unless some question has that id.
func (b *Book) CheckQuestion(id string) error {
	has := func(questions []*Question) bool {
		return slices.ContainsFunc(questions, func(q *Question) bool { return q.Short == id })
	}
	asks := func(c *Command) bool { return has(c.Questions) }
	if !has(b.Questions.All()) && !slices.ContainsFunc(b.commands, asks) && !has(b.AllQuestions()) { // the last may run more files
		return fmt.Errorf("there is no question %q%s", id, words.Hint(id, questionIDs(b.AllQuestions())))
	}
	return nil
}
