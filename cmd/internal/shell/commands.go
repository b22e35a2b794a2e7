package shell

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/line"
	"peril/engine/state"
)

// A Command is one that is not a step: the shell's own, or a front end's.
type Command struct {
	Usage, Example, Help string
	Words                []string // that Tab offers after it
	Run                  func(context.Context, *Shell, line.Line) error

	files []string // the extensions of the files that Tab offers
	reach reach
	text  bool // it takes a whole line or free text, and not just words
}

// A reach is who may give a command, and from where.
type reach int

const (
	terminalOnly reach = iota // it touches files or the process
	anyGM                     // the GM's page too
	anyPlayer
	anySeat
)

func ownCommands() []Command {
	return []Command{
		{Usage: "undo [N|to STEP]", Example: "undo", reach: anyPlayer, Run: cmdUndo, Words: []string{"to"},
			Help: "Takes back the last step, the last N, or all after STEP (log numbers them). The dice go back too, and the up arrow finds what was undone. A player may undo only their own last step, if it showed no dice."},
		{Usage: "redo [N]", reach: anyGM, Run: cmdRedo,
			Help: "Makes undone steps again, just as they were."},
		{Usage: "amend STEP LINE", reach: anyGM, text: true, Run: cmdAmend,
			Help: "Replaces an earlier step, and plays the later ones again with the faces and answers that they had. It says what came out differently, and one undo takes it all back."},
		{Usage: "log [N|all] [full]|step STEP", Example: "log 5", reach: anySeat, Run: cmdLog, Words: []string{"all", "full", "step"},
			Help: "Lists the latest steps, a line to each. With full it shows all that they told, and with step all that one did."},
		{Usage: "dice FACES|ask [heroes]|auto", Example: "dice d10=7,4 d6=5", reach: anyPlayer, Run: cmdDice, Words: []string{"ask", "auto"},
			Help: "Enters the faces of real dice for the next command that rolls; dice without one are rolled for you. With ask, each roll asks for its faces, or only the heroes' rolls do. With auto, Peril rolls everything again."},
		{Usage: "auto on|gm|off", Example: "auto gm", reach: anyPlayer, Run: cmdAuto, Words: []string{"on", "gm", "off"},
			Help: "Takes every suggestion without asking, or only the GM's, for playing alone."},
		{Usage: "trace on|off", Example: "trace on", reach: anyGM, Run: cmdTrace, Words: []string{"on", "off"},
			Help: "Shows each event, the hooks that it runs and what they change."},
		{Usage: "as NAME LINE", reach: anyGM, text: true, Run: cmdAs,
			Help: "Runs a line as the player of a member of the party, who may do and see only what a player may. For NAME, table is an onlooker."},
		{Usage: "view [NAME|table]", Example: "view table", reach: anySeat, Run: cmdView, Words: []string{"table"},
			Help: "Shows what the player of a member of the party, or an onlooker, can see and do."},
		{Usage: "answer [TEXT]", reach: anyGM, text: true, Run: cmdAnswer,
			Help: "Takes up the question that a shared table is waiting on, whoever it is for."},
		{Usage: "cancel", reach: anyPlayer, Run: cmdCancel,
			Help: "Calls off the command that a shared table is waiting on."},
		{Usage: "odds DICE [vs DICE]|[seed=N] COMMAND", Example: "odds 2d8 d6", reach: anySeat, text: true, Run: cmdOdds,
			Help: "Counts the exact odds of dice as the game reads them, or with sum as a sum. Given a command, it plays that many times on a copy of the game, and tells what happens how often."},
		{Usage: "sim [runs=N] [bot=NAME] [adventure] [vary=PATH=A,B] [target=RATE [tune=PATH]]", Example: "sim runs=500", Run: cmdSim, Words: simWords(),
			Help: "Has bots play on from here many times, and tells how the scene ends. The game and its dice stay as they are."},
		{Usage: "hint [BOT]", Example: "hint", reach: anyGM, Run: cmdHint,
			Help: "Shows the move that a bot would make, as a command. The up arrow fetches it."},
		{Usage: "save [FILE]", Example: "save before-the-vault.peril", Run: cmdSave,
			Help: "Writes a copy of the game, or says where it is being saved. It replaces no file but an earlier copy."},
		{Usage: "source FILE", Run: cmdSource, files: []string{".play", ".lua"},
			Help: "Runs a .play or .lua script, which takes every suggestion and stops at its first failure."},
		{Usage: "record FILE", Example: "record ambush.play", Run: cmdRecord,
			Help: "Writes the game so far as a test script, with its dice, its answers and what each step should change."},
		{Usage: "replay FACES… [NAME.]ID=ANSWER…", Example: "replay d6=4,2", Run: cmdReplay,
			Help: "Gives the next command its dice, whoever rolls them, and answers its questions as if at prompts. It is for tests, and record writes it."},
		{Usage: "party FILE", Example: "party crew.toml", Run: cmdParty,
			Help: "Writes the party as a pack file, to bring to another adventure. It never replaces a file."},
		{Usage: "reload [forget]", Example: "reload", Run: cmdReload,
			Help: "Reads the packs again. If an edit is broken, the old rules stay in force. With forget, the save stops asking for a pack that is missing."},
		{Usage: "! COMMAND", Example: "! roll 4d0", text: true, Run: cmdRefused,
			Help: "Fails unless the command is refused, and changes nothing either way. It is for tests."},
		{Usage: "help [TOPIC]", Example: "help undo", reach: anySeat, Run: cmdHelp,
			Help: "Lists the commands, explains one, or shows a page of the manual."},
		{Usage: "quit", Run: cmdQuit,
			Help: "Leaves Peril; so does exit. A game with a save has been saved already."},
	}
}

// Reserved returns the names that no pack may take for a command. A pack may have
// its own in place of any other of the shell's.
func Reserved() []string {
	return []string{"!", "auto", "dice", "exit", "help", "hint", "log", "odds", "party", "quit", "record", "redo", "reload", "save", "sim", "source", "trace", "undo"}
}

func (s *Shell) commands() []Command { return append(ownCommands(), s.config.Commands...) }

// findCommand returns the shell's command of that name, unless the game has its own.
func (s *Shell) findCommand(ctx context.Context, name string) *Command {
	if name == "exit" {
		name = "quit"
	}
	all := s.commands()
	i := slices.IndexFunc(all, func(c Command) bool { return c.name() == name })
	if i < 0 || !slices.Contains(Reserved(), name) && hasCommand(s.gameCommands(ctx, engine.Seat{}), name) {
		return nil
	}
	return &all[i]
}

func (c Command) name() string {
	name, _, _ := strings.Cut(c.Usage, " ")
	return name
}

// permit refuses a command that the shell's seat may not give from where it is.
func (s *Shell) permit(c *Command) error {
	seat := s.seat()
	switch {
	case seat.Role == engine.OnlookerRole && c.reach < anySeat:
		return engine.Refuse("onlookers can only look; take a seat to play")
	case !seat.IsGM() && c.reach < anyPlayer:
		return engine.Refuse("%s is the GM's to give", c.name())
	case s.remote != nil && c.reach == terminalOnly:
		return engine.Refuse("%s works only at the GM's own terminal", c.name())
	}
	return nil
}

var errUsage = errors.New("wrong usage")

func (s *Shell) invoke(ctx context.Context, c *Command, l line.Line) error {
	err := s.permit(c)
	switch {
	case err != nil:
	case !c.text && l.Err != nil:
		err = l.Err
	case !c.text && l.Fiction != "":
		err = errUsage
	default:
		err = c.Run(ctx, s, l)
	}
	switch {
	case err != errUsage:
		return err
	case c.Example == "":
		return engine.Refuse("write it as %s", c.Usage)
	}
	return engine.Refuse("write it as %s, such as: %s", c.Usage, c.Example)
}

// phrase returns a command's words as one text in lower case.
func phrase(args []string) string { return strings.ToLower(line.Unquote(strings.Join(args, " "))) }

func cmdQuit(_ context.Context, s *Shell, l line.Line) error {
	if len(l.Args) > 0 {
		return errUsage
	}
	return ErrQuit
}

func cmdReload(ctx context.Context, s *Shell, l line.Line) error {
	if word := phrase(l.Args); word != "" && word != "forget" {
		return errUsage
	}
	warnings, err := s.room.Reload(ctx, len(l.Args) > 0)
	if err != nil {
		return err
	}
	s.tell("Reloaded the packs.")
	s.Print(warnings...)
	m := s.room.Snapshot().Game.Model()
	isHomebrew := func(e *state.Entity) bool {
		def := m.Content.Definitions.Get(e.Text(state.FromField))
		return def != nil && m.Content.Pack(def.Pack).Path != ""
	}
	if slices.ContainsFunc(m.World.Cast(), isHomebrew) {
		s.advise("New Lua and settings apply at once. Whatever is in play keeps the fields and parameters that it was added with; to get new ones, remove it and add it again.")
	}
	return nil
}

// cmdRefused runs a line in a silent twin of the shell, and fails unless that does.
func cmdRefused(ctx context.Context, s *Shell, l line.Line) error {
	inner := l.From(0)
	switch {
	case l.Rest() == "" || inner.Command == "" && inner.Err == nil:
		return errUsage
	case strings.HasPrefix(inner.Command, "!"):
		return errors.New("one ! is all that a command can take; remove the other")
	}
	twin := &Shell{room: s.room.Fork(), request: s.request, replay: s.replay, scripts: slices.Clone(s.scripts), running: s.running, files: s.files}
	twin.config, twin.files.trial = Config{Packs: s.config.Packs, Commands: s.config.Commands, Asker: s.config.Asker}, true
	if s.config.Program != nil && s.config.Asker != nil {
		twin.scripts = nil // so that it asks, as the shell would
	}
	err := errors.Join(twin.exec(ctx, inner), twin.Close())
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, engine.ErrCalledOff) && s.config.Asker != nil, errors.Is(err, errTooDeep) && s.files.trial:
		return err
	case err == nil || errors.Is(err, ErrQuit):
		return fmt.Errorf("expected %q to be refused, but it was allowed; it has been taken back", inner.Text)
	}
	s.tell("Refused, as expected: %v", err)
	return nil
}
