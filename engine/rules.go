package engine

import (
	"context"
	"fmt"
	"slices"

	"peril/engine/content"
	"peril/engine/state"
)

// Rules is a set of packs. It is safe for concurrent use.
type Rules interface {
	// Content returns what the packs offer to a scene of that game from that
	// pack. Both are empty before the first scene.
	Content(game, scenePack string) (*content.Content, error)

	// Start runs the code of g's active packs, which fills in the book.
	Start(ctx context.Context, g *Game, book *Rulebook) (Runtime, error)
}

// A Runtime is the rules, running for one game.
//
// The functions that it puts in a Rulebook return no errors. They fail by
// unwinding the stack to the nearest Protect, and are only called within one.
type Runtime interface {
	// Refill starts a command: it gets a fresh budget, and ends with ctx.
	Refill(ctx context.Context)
	// Protect returns f's error, or that of a rule which failed within it.
	Protect(f func() error) error
	// Spent reports whether the budget or the context has run out.
	Spent() bool
	// Trait finds a trait as the pack named from would, in any pack.
	Trait(name, from string) (*Trait, error)
	// Details turns the fields of one of the engine's events into the rules' form.
	Details(t *EventType, fields state.Map) Details
	// Changed is told of each write to a field, and of each that is taken back.
	Changed(e *state.Entity, field string, v state.Value)
	// Eval runs a line of code.
	Eval(code string)
	Close()
}

// Details are what the rules pass along with an event or a question.
type Details interface {
	Entity(field string) *state.Entity // or nil
	Text(field string) string
	Mentions(*state.Entity) bool
	String() string
}

// A Rulebook is what the rules have declared.
type Rulebook struct {
	Questions content.Index[*Question]
	Events    content.Index[*EventType]
	Traits    content.Index[*Trait]
	Readings  []*Reading // the last declared is asked first
	Bots      content.Index[*Bot]

	core     []*EventType
	commands []*Command
	makers   map[string]*Command // by kind
	offers   map[string][]offer  // by question id
	offering bool                // some rule or carried trait makes one

	team      team // the last that was asked for
	teamNames []string
}

func newRulebook() *Rulebook {
	b := &Rulebook{makers: map[string]*Command{}, offers: map[string][]offer{}, core: coreEvents()}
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

	// Run does the work. A maker's returns the fields of the entity to add.
	Run func() state.Map

	builtin  func(g *Game, rest string) error
	anyScene bool     // it needs no scene
	fields   []string // that its line can set, beside answering questions
}

// AddCommand declares a command. It replaces one of the same name only if that
// is from a pack in builtOn.
func (b *Rulebook) AddCommand(c *Command, builtOn []string) error {
	if builtinCommand(c.Name) != nil || slices.Contains(ShellWords(), c.Name) {
		return fmt.Errorf("%q is one of Peril's own commands; choose another name", c.Name)
	}
	i := slices.IndexFunc(b.commands, func(old *Command) bool { return old.Name == c.Name })
	switch {
	case i < 0:
		b.commands = append(b.commands, c)
	case slices.Contains(builtOn, b.commands[i].Pack):
		b.commands[i] = c
	default:
		return fmt.Errorf("pack %q already has a command %q; choose another name", b.commands[i].Pack, c.Name)
	}
	return nil
}

// AddMaker declares the command that "add KIND" runs, on AddCommand's terms.
func (b *Rulebook) AddMaker(kind *content.Kind, c *Command, builtOn []string) error {
	if old := b.makers[kind.ID()]; old != nil && !slices.Contains(builtOn, old.Pack) {
		return fmt.Errorf("pack %q already says how to make a %s", old.Pack, kind.Short)
	}
	c.Name = "add " + kind.Short
	b.makers[kind.ID()] = c
	return nil
}

// ShellWords returns the commands that belong to a front end. They are not
// transactions, so no scene or rule can run them.
func ShellWords() []string {
	return []string{"!", "auto", "dice", "exit", "help", "hint", "log", "odds", "party", "quit", "record", "redo", "reload", "save", "sim", "source", "trace", "undo"}
}
