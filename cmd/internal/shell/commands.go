package shell

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/line"
)

// A command is one of the shell's own. Its name must be among
// Reserved, which keeps packs from taking it.
type command struct {
	usage, example, help string
	words                []string // that Tab offers after it
	files                []string // the extensions of the files that Tab offers

	// run gets the words after the name, still quoted, or else whole gets the
	// rest of the line. Either may return errUsage.
	run   func(s *Shell, ctx context.Context, args []string) error
	whole func(s *Shell, ctx context.Context, rest string) error
}

// Reserved returns the names of the shell's commands that no pack may take.
func Reserved() []string {
	return []string{"!", "auto", "dice", "exit", "help", "hint", "log", "odds", "party", "quit", "record", "redo", "reload", "save", "sim", "source", "trace", "undo"}
}

func commands() []*command {
	return []*command{
		{usage: "undo [N|to STEP]", example: "undo 2", run: (*Shell).cmdUndo, words: []string{"to"},
			help: "Takes back the last step, the last N, or all after STEP (log numbers them). The dice go back too, and the up arrow finds what was undone."},
		{usage: "redo [N]", example: "redo", run: (*Shell).cmdRedo,
			help: "Makes undone steps again, just as they were."},
		{usage: "log [N|all]", example: "log 5", run: (*Shell).cmdLog, words: []string{"all"},
			help: "Shows the latest steps, with their numbers."},
		{usage: "dice FACES|ask [heroes]|auto", example: "dice d10=7,4 d6=5", run: (*Shell).cmdDice, words: []string{"ask", "auto"},
			help: "Enters the faces of real dice for the next command that rolls; dice without one are rolled for you. With ask, each roll asks for its faces, or only the heroes' rolls do. With auto, Peril rolls everything again."},
		{usage: "auto on|gm|off", example: "auto gm", run: (*Shell).cmdAuto, words: []string{"on", "gm", "off"},
			help: "Takes every suggestion without asking, or only the GM's, for playing alone."},
		{usage: "trace on|off", example: "trace on", run: (*Shell).cmdTrace, words: []string{"on", "off"},
			help: "Shows each event, the hooks that it runs and what they change."},
		{usage: "odds DICE [vs DICE]|COMMAND", example: "odds 2d8 d6", whole: (*Shell).cmdOdds,
			help: "Counts the exact odds of dice as the game reads them, or with sum as a sum. Given a command, it plays that many times on a copy of the game, and tells what happens how often."},
		{usage: "sim [runs=N] [bot=NAME] [vary=PATH=A,B] [target=RATE]", example: "sim runs=500", run: (*Shell).cmdSim, words: simWords(),
			help: "Has bots play on from here many times, and tells how the scene ends. The game and its dice stay as they are."},
		{usage: "hint [BOT]", example: "hint", run: (*Shell).cmdHint,
			help: "Shows the move that a bot would make, as a command. The up arrow fetches it."},
		{usage: "save [FILE]", example: "save before-the-vault.peril", run: (*Shell).cmdSave,
			help: "Writes a copy of the game, or says where it is being saved. It replaces no file but an earlier copy."},
		{usage: "source FILE", example: "source ambush.play", run: (*Shell).cmdSource, files: []string{".play", ".lua"},
			help: "Runs a .play or .lua script, which takes every suggestion and stops at its first failure."},
		{usage: "record FILE", example: "record ambush.play", run: (*Shell).cmdRecord,
			help: "Writes the game so far as a test script, with its dice, its answers and what each step should change."},
		{usage: "party FILE", example: "party crew.toml", run: (*Shell).cmdParty,
			help: "Writes the party as a pack file, to bring to another adventure. It never replaces a file."},
		{usage: "reload", example: "reload", run: (*Shell).cmdReload,
			help: "Reads the packs again. If an edit is broken, the old rules stay in force."},
		{usage: "! COMMAND", example: "! roll 4d0", whole: (*Shell).cmdRefused,
			help: "Fails unless the command is refused, and changes nothing either way. It is for tests."},
		{usage: "help [TOPIC]", example: "help undo", run: (*Shell).cmdHelp,
			help: "Lists the commands, explains one, or shows a page of the manual."},
		{usage: "quit", example: "quit", run: (*Shell).cmdQuit,
			help: "Leaves Peril; so does exit. A game with a save has been saved already."},
	}
}

func findCommand(name string) *command {
	if name == "exit" {
		name = "quit"
	}
	all := commands()
	if i := slices.IndexFunc(all, func(c *command) bool { return c.name() == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func (c *command) name() string {
	name, _, _ := strings.Cut(c.usage, " ")
	return name
}

var errUsage = errors.New("wrong usage")

func (c *command) invoke(ctx context.Context, s *Shell, rest string) error {
	args, fiction, err := line.Words(rest)
	switch {
	case c.whole != nil:
		err = c.whole(s, ctx, rest)
	case fiction != "":
		err = errUsage
	case err == nil:
		err = c.run(s, ctx, args)
	}
	if err == errUsage {
		return fmt.Errorf("write it as %s, such as: %s", c.usage, c.example)
	}
	return err
}

// phrase returns a command's words as one text in lower case.
func phrase(args []string) string { return strings.ToLower(line.Unquote(strings.Join(args, " "))) }

// choose sets a mode to the value that the words name.
func choose[T any](mode *T, args []string, values map[string]T) error {
	value, ok := values[phrase(args)]
	if !ok {
		return errUsage
	}
	*mode = value
	return nil
}

func (s *Shell) cmdQuit(_ context.Context, args []string) error {
	if len(args) > 0 {
		return errUsage
	}
	return ErrQuit
}

// errNotRefused rolls back a step that "!" was given.
var errNotRefused = errors.New("not refused")

func (s *Shell) cmdRefused(ctx context.Context, text string) (err error) {
	switch name, _ := cut(text); {
	case name == "":
		return errUsage
	case name == "!":
		return errors.New("one ! is all that a command can take; remove the other")
	case findCommand(name) != nil:
		if err = s.try(ctx, text); errors.Is(err, ErrQuit) {
			err = nil
		}
	default:
		err = s.play(ctx, text, func(*engine.Step) error { return errNotRefused })
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, engine.ErrCalledOff) || errors.Is(err, ErrQuit) || errors.Is(err, errTooDeep) && s.trial:
		return err
	case err == nil || errors.Is(err, errNotRefused):
		return fmt.Errorf("expected %q to be refused, but it was allowed; it has been taken back", text)
	}
	s.tell("Refused, as expected: %v", err)
	return nil
}

// try runs a line in a silent twin of the shell, which it then throws away.
func (s *Shell) try(ctx context.Context, text string) error {
	twin := *s
	twin.config = Config{Packs: s.config.Packs, Options: s.config.Options}
	twin.game, twin.history, twin.input, twin.pending, twin.trial = nil, s.history.Fork(), nil, nil, true
	if err := twin.restore(); err != nil {
		return err
	}
	return errors.Join(twin.Exec(ctx, text), twin.Close())
}
