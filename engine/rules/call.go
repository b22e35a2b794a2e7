package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// A Call is one command line while it runs. A line may run others within it.
type Call struct {
	Command *Command
	Fiction string
	Looked  bool // it turned out only to look

	outer     *Call
	questions []*Question // its own, in the order that plain words answer them
	fields    []string    // that its line can set, beside answering questions
	given     []*Given
	attended  bool      // what it leaves open may be asked
	guided    bool      // it has had to ask something
	answered  state.Map // so far, oldest first
	picks     []pick
}

// Call returns the innermost line that is running.
func (r *Run) Call() *Call { return r.call }

// Answered returns the answers that the call has had, oldest first.
func (c *Call) Answered() state.Map { return c.answered }

// Commands finds commands, checks who may give them, and runs them.
type Commands struct{ run *Run }

// Builtin returns one of the engine's own commands, or nil.
func (cs Commands) Builtin(name string) *Command { return named(cs.run.session.Builtins, name) }

// Find returns the command that a line starts with, and the line from the last
// word of its name on. It returns no command and no error for a blank line.
func (cs Commands) Find(l line.Line) (*Command, line.Line, error) {
	r := cs.run
	if l.Command == "" {
		return nil, l, nil
	}
	if own := cs.Builtin(l.Command); own == nil || own.Yields { // no command that waits starts with one of the others
		if err := r.Book.DeclareRest(); err != nil {
			return nil, l, err
		}
	}
	c := named(r.Book.commands, l.Command+" "+strings.ToLower(l.Arg(0)))
	if c != nil {
		l = l.From(0)
	} else if c = named(r.Book.commands, l.Command); c == nil {
		c = cs.Builtin(l.Command)
	}
	switch m := r.Model; {
	case m.Missing != nil && (c == nil || !c.Looks && !(c.NewScene && c.NoScene)):
		return nil, l, m.Playable()
	case c == nil:
		return nil, l, cs.errNoCommand(l)
	case m.Content.Game == nil && !c.Looks && !c.NoScene:
		return nil, l, model.ErrNoScene
	}
	return c, l, nil
}

func (cs Commands) errNoCommand(l line.Line) error {
	r := cs.run
	known := slices.Clone(r.session.Reserved)
	if slices.Contains(known, l.Command) {
		return fmt.Errorf("%s works at the prompt and in scripts, but not within another command, such as a trigger's or lua", l.Command)
	}
	var seconds []string
	for _, c := range r.Book.Commands() {
		if first, second, _ := strings.Cut(c.Name, " "); !r.Typed() || cs.Permit(c) == nil {
			if known = append(known, first); first == l.Command {
				seconds = append(seconds, second)
			}
		}
	}
	if seconds != nil {
		return fmt.Errorf("%s is followed by %s%s", l.Command, words.List("or", seconds), words.DidYouMean(l.Arg(0), seconds))
	}
	hint := words.DidYouMean(l.Command, known)
	if hint == "" && r.Model.Content.Game == nil {
		hint = ", and a game's own commands need a scene; start one with scene NAME"
	} else if hint == "" {
		hint = "; help lists them"
	}
	return fmt.Errorf("there is no command %q%s", l.Command, hint)
}

// Enter makes c the command that the user typed.
func (cs Commands) Enter(c *Command) {
	r := cs.run
	r.call.Command, r.call.questions, r.call.attended, r.depth = c, c.Questions, true, 1
}

// Invoke does the work of the running call's command, given its line.
func (cs Commands) Invoke(l line.Line) error {
	r := cs.run
	c := r.call.Command
	if c.Builtin != nil {
		return c.Builtin(r, l)
	}
	if err := r.Questions.Read(l, r.Book.Listed(c.Questions)); err != nil {
		return err
	}
	r.actor.pack = c.Pack
	c.Run()
	return nil
}

var errNoCode = errors.New("lua runs only at the GM's own terminal")

// RunLine runs a command line as part of the running command, reading short
// names from a pack. If the line fails, it has changed nothing. What it leaves
// open is asked only if attended, or if there is no suggestion.
func (cs Commands) RunLine(text, pack string, attended bool) error {
	l, err := line.Parse(text)
	if err != nil {
		return err
	}
	if err := cs.CheckCode(l); err != nil {
		return err
	}
	return cs.nest(l, pack, attended)
}

// CheckCode refuses a line of Lua where the input may bring none.
func (cs Commands) CheckCode(l line.Line) error {
	if l.Command == "lua" && (cs.run.Input.NoCode || !cs.run.Input.Seat.IsGM()) {
		return &engine.Refusal{Err: errNoCode}
	}
	return nil
}

// RunWritten is RunLine for a line that is written in a pack's TOML.
func (cs Commands) RunWritten(written content.Line) error {
	l, err := line.Parse(written.Text)
	if err != nil {
		return err
	}
	return cs.nest(l, written.Place.Pack, false)
}

func (cs Commands) nest(l line.Line, pack string, attended bool) error {
	r := cs.run
	rollback, outer := r.Savepoint(), r.progress
	r.actor.pack, r.depth = pack, max(r.depth, 1)
	err := r.descend("command", l.Command)
	c, l, notFound := cs.Find(l)
	switch {
	case err != nil:
	case c == nil:
		err = notFound
	case c.NewScene:
		err = errors.New("a scene or a rule cannot start another scene; use end, and name what follows in next or scene.next")
	case r.locked != nil && !c.Looks:
		err = r.locked
	default:
		r.call = &Call{Command: c, outer: outer.call, questions: c.Questions, attended: attended && outer.call.attended}
		err = r.Runtime.Protect(func() error {
			if err := cs.Invoke(l); err != nil {
				return err
			}
			return r.Questions.CheckUnused()
		})
	}
	if err != nil {
		rollback()
		return err
	}
	r.call, r.actor, r.depth = outer.call, outer.actor, outer.depth
	return nil
}

// Arguments returns the words after one of the engine's own commands, if there
// are as many as it takes.
func (r *Run) Arguments(l line.Line, least, most int) ([]string, error) {
	if l.Err == nil && l.Fiction != "" {
		return nil, fmt.Errorf("%s keeps no text after --; narrate with say, or write a comment after #", l.Command)
	}
	return r.counted(l.Args, l.Err, least, most)
}

// StoryArguments is Arguments for a command that may have fiction, and may end
// with answers to the questions of a trigger or a hook that it sets off.
func (r *Run) StoryArguments(l line.Line, least, most int) ([]string, error) {
	n := len(l.Args)
	for ; n > 0; n-- {
		id, _, named := line.CutAt(l.Args[n-1], '=')
		if keys := line.Split(id, '.'); !named || FindQuestion(r.Book.AllQuestions(), keys[len(keys)-1]) == nil {
			break
		}
	}
	args := l.Args[:n]
	l.Args = l.Args[n:]
	return r.counted(args, r.Questions.Read(l, nil), least, most)
}

func (r *Run) counted(args []string, err error, least, most int) ([]string, error) {
	switch {
	case err != nil:
		return nil, err
	case len(args) > most:
		return nil, fmt.Errorf("%q is one word too many (a name with spaces takes quotes); %w", args[most], r.ErrUsage())
	case len(args) < least:
		return nil, r.ErrUsage()
	}
	return args, nil
}

// ErrUsage returns the error that says how the running command is written.
func (r *Run) ErrUsage() error {
	c := r.call.Command
	if example := r.Commands.Example(c); example != "" {
		return fmt.Errorf("write it as %s, such as: %s", c.Usage, example)
	}
	return fmt.Errorf("write it as %s", c.Usage)
}
