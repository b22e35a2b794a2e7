package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine/dice"
)

// builtins returns the commands that every game has.
func builtins() []*Command {
	all := []*Command{
		{Usage: "board", Example: "board", Looks: true, builtin: (*Game).cmdBoard,
			Help: "Shows the scene as it stands."},
		{Usage: "show NAME [files]", Example: "show Ada", Looks: true, builtin: (*Game).cmdShow,
			Help: "Shows someone in the scene, or a definition, table, scene or trait. With files, it says where each field of a definition was written."},
		{Usage: "list [KIND]", Example: "list scenes", Looks: true, builtin: (*Game).cmdList,
			Help: "Lists what there is of a kind, in play and ready to add; or the scenes, tables, traits, settings, events, bots or packs."},
		{Usage: "scene NAME [party=N] [against=DEFINITION]", Example: "scene tutorial", anyScene: true, builtin: (*Game).cmdScene,
			Help: "Starts a scene, keeping the party if the game is the same. Each game has an empty scene under its own name, where against tries a definition out."},
		{Usage: "continue", Example: "continue", builtin: (*Game).cmdContinue,
			Help: "Starts the scene that follows this one's outcome."},
		{Usage: "add KIND|DEFINITION [NAME] [FIELD=VALUE…]", Example: `add KIND "Old Tom"`, builtin: (*Game).cmdAdd,
			Help: "Adds someone or something to the scene. list shows the kinds, and list KIND what is ready to add."},
		{Usage: "remove NAME", Example: "remove Ada", builtin: (*Game).cmdRemove,
			Help: "Takes someone or something out of the scene. It never ends the scene."},
		{Usage: "rename NAME NEW", Example: `rename Ada "Ada Quill"`, builtin: (*Game).cmdRename,
			Help: "Gives someone or something another name."},
		{Usage: "roll DICE", Example: "roll 4d6kh3+2", anyScene: true, builtin: (*Game).cmdRoll,
			Help: "Makes a free roll. Plain dice are read as the game reads them; +2, kh3, kl1, d%, dF and d6! make a sum."},
		{Usage: "table NAME [COLUMN]", Example: "table complications", anyScene: true, builtin: (*Game).cmdTable,
			Help: "Rolls on a table."},
		{Usage: "say TEXT", Example: "say The lights go out.", builtin: narrator("say", SayReport),
			Help: "Narrates, and keeps it in the log."},
		{Usage: "note TEXT", Example: "note The butler has the key.", builtin: narrator("note", NoteReport),
			Help: "Keeps a note for the GM, which an export leaves out."},
		{Usage: "tip TEXT", Example: "tip Type board to look around.", builtin: narrator("tip", TipReport),
			Help: "Gives advice that is no part of the story. It is for scenes that teach."},
		{Usage: "get PATH", Example: "get scene.round", Looks: true, builtin: (*Game).cmdGet,
			Help: "Prints one value: NAME.FIELD, scene.FIELD, rules.SETTING, count.KIND or last.FIELD."},
		{Usage: "set PATH VALUE", Example: "set scene.round 3", builtin: (*Game).cmdSet,
			Help: "Changes a value: the GM's override. It must fit the field. For the value, += 2 or -= 1 moves a number, as far as it can go."},
		{Usage: "expect PATH VALUE", Example: "expect scene.outcome playing", Looks: true, builtin: (*Game).cmdExpect,
			Help: "Fails unless the value is as given. An absent value is none."},
		{Usage: "trigger list|fire NAME|skip NAME", Example: "trigger list", builtin: (*Game).cmdTrigger,
			Help: "Lists the scene's triggers, runs one now, or keeps one from ever firing."},
		{Usage: "end won|lost|later [-- REASON]", Example: "end won -- The guards surrender.", builtin: (*Game).cmdEnd,
			Help: "Ends the scene. With later, a twist calls off the ending and the goal that brought it about."},
		{Usage: "seed NUMBER", Example: "seed 7", anyScene: true, builtin: (*Game).cmdSeed,
			Help: "Restarts the dice from a seed, so that what follows can be repeated."},
		{Usage: "lua CODE", Example: "lua print(peril.scene.round)", anyScene: true, builtin: (*Game).cmdLua,
			Help: "Runs a line of Lua as one command, with all that a pack can use."},
	}
	for _, c := range all {
		c.Name, _, _ = strings.Cut(c.Usage, " ")
	}
	return all
}

func builtinCommand(name string) *Command {
	all := builtins()
	if i := slices.IndexFunc(all, func(c *Command) bool { return c.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func narrator(command string, kind ReportKind) func(*Game, string) error {
	return func(g *Game, text string) error {
		if text == "" {
			return errUsage(command)
		}
		g.Report(Report{Kind: kind, Text: text})
		return nil
	}
}

func (g *Game) cmdSeed(rest string) error {
	args, err := arguments("seed", rest, 1, 1)
	if err != nil {
		return err
	}
	seed, err := strconv.ParseUint(args[0], 10, 64)
	if err != nil {
		return fmt.Errorf("%q is not a seed; give a whole number from 0 up", args[0])
	}
	g.world.Random = dice.NewGenerator(seed)
	return nil
}

func (g *Game) cmdLua(code string) error {
	if code == "" {
		return errUsage("lua")
	}
	g.tx.actor.pack = g.Scene().Text(packField)
	g.runtime.Eval(code)
	return nil
}
