// Package builtin lists the commands that every game has.
package builtin

import (
	"fmt"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/internal/display"
	"peril/engine/internal/scene"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
)

// Commands returns the engine's own commands. In an example, a word in braces
// stands for something from the game in play; see [rules.Run.Commands.Example].
func Commands() []*rules.Command {
	all := []*rules.Command{
		{Usage: "board", Example: "board", Looks: true, Players: true, Builtin: display.Board,
			Help: "Shows the scene as it stands."},
		{Usage: "show NAME [files|source]", Example: "show {name}", Looks: true, Players: true, Builtin: display.Show,
			Help: "Shows someone in the scene, or a definition, kind, table, scene or trait. With files, it says where each field of a definition was written; with source, it prints a trait's Lua."},
		{Usage: "list [KIND]", Example: "list definitions", Looks: true, Players: true, Builtin: display.List,
			Help: "Lists what there is of a kind, in play and ready to add; or the scenes, tables, traits, settings, events, bots or packs."},
		{Usage: "scene NAME [party=N] [against=DEFINITION]", Example: "scene {scene}", NoScene: true, NewScene: true, Builtin: scene.Scene,
			Help: "Starts a scene, keeping the party if the game is the same. Each game has an empty scene under its own name, where against tries a definition out."},
		{Usage: "continue", NewScene: true, Builtin: scene.Continue,
			Help: "Starts the scene that follows this one's outcome."},
		{Usage: "add KIND|DEFINITION [NAME] [FIELD=VALUE…] [count=N]", Example: "add {definition}", Players: true, Builtin: rules.Add,
			Help: "Adds someone or something to the scene. list shows the kinds, and list KIND what is ready to add."},
		{Usage: "remove NAME[,NAME…]", Example: "remove {name}", Builtin: remove,
			Help: "Takes some out of the scene. It never ends the scene."},
		{Usage: "rename NAME NEW", Example: `rename {name} "Ada Quill"`, Builtin: rename,
			Help: "Gives someone or something another name. The goal and the triggers follow."},
		{Usage: "away NAME", Example: "away {member}", Yields: true, Builtin: forEach(rules.Cast.SendAway),
			Help: "Sets aside a member of the party whose player is absent. They keep everything, and are not counted or waited for until return."},
		{Usage: "return NAME", Yields: true, Builtin: forEach(rules.Cast.Return),
			Help: "Brings back a member of the party who is away."},
		{Usage: "allow COMMAND|all|none", Example: "allow none", Yields: true, Builtin: allow,
			Help: "In a game that does not say which commands are the players', lets them give one whose first question picks their character."},
		{Usage: "roll DICE", Example: "roll 4d6kh3+2", NoScene: true, Players: true, Builtin: rules.FreeRoll,
			Help: "Makes a free roll. Plain dice are read as the game reads them; anything more, such as +2, *10, kh3, r1, >=5, d66, dF or d6!, makes a sum."},
		{Usage: "table NAME [COLUMN|shuffle]", Example: "table {table}", NoScene: true, Builtin: rules.TableRoll,
			Help: "Rolls on a table. With shuffle, it puts back what has been drawn from a deck."},
		{Usage: "say [NAME:] TEXT", Example: "say The lights go out.", Players: true, Builtin: say,
			Help: "Narrates, and keeps it in the story. With a name and a colon first, they are that speaker's words."},
		{Usage: "note TEXT", Example: "note The butler has the key.", Builtin: teller(engine.NoteReport),
			Help: "Keeps a note for the GM, which players never see."},
		{Usage: "tip TEXT", Example: "tip Type board to look around.", Builtin: teller(engine.TipReport),
			Help: "Gives advice that is no part of the story. It is for scenes that teach."},
		{Usage: "get PATH", Example: "get scene.round", Looks: true, Players: true, Builtin: get,
			Help: "Prints one value: NAME.FIELD, scene.FIELD, rules.SETTING, count.KIND or last.FIELD."},
		{Usage: "set PATH VALUE", Example: "set scene.story.clues += 1", Builtin: set,
			Help: "Changes a value: the GM's override. It must fit the field. For the value, += 2 or -= 1 moves a number, as far as it can go."},
		{Usage: "expect PATH VALUE", Example: "expect scene.outcome playing", Looks: true, Players: true, Builtin: expect,
			Help: "Fails unless the value is as given. An absent value is none."},
		{Usage: "trigger list|fire NAME|skip NAME", Example: "trigger list", Builtin: scene.Trigger,
			Help: "Lists the scene's triggers, runs one now, or keeps one from ever firing."},
		{Usage: "end won|lost|over|later [-- REASON]", Example: "end won -- The guards surrender.", Builtin: scene.End,
			Help: "Ends the scene; over has no winner. With later, a twist calls off the ending and the goal that brought it about."},
		{Usage: "seed NUMBER", Example: "seed 7", NoScene: true, Builtin: seed,
			Help: "Restarts the dice from a seed, so that what follows can be repeated."},
		{Usage: "lua CODE", Example: "lua print(peril.scene.round)", NoScene: true, Builtin: lua,
			Help: "Runs a line of Lua as one command, with all that a pack can use. Only the GM sees what it prints."},
	}
	for _, c := range all {
		c.Name, _, _ = strings.Cut(c.Usage, " ")
	}
	return all
}

func seed(r *rules.Run, l line.Line) error {
	args, err := r.Arguments(l, 1, 1)
	if err != nil {
		return err
	}
	seed, err := strconv.ParseUint(args[0], 10, 64)
	if err != nil {
		return fmt.Errorf("%q is not a seed; give a whole number from 0 up", args[0])
	}
	r.Model.World.Random = dice.NewGenerator(seed)
	return nil
}

func lua(r *rules.Run, l line.Line) error {
	if l.Rest() == "" {
		return r.ErrUsage()
	}
	return r.AsPack(r.Model.Scene().Text(model.PackField), func() error {
		r.Runtime.Eval(l.Rest())
		return nil
	})
}
