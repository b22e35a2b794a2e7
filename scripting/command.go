package scripting

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/rules"
	"peril/engine/state"
)

func commandShape() shape {
	return shape{"peril.CommandSpec", "Something that can be typed.", []key{
		{"help", "string", "What it does.", nil},
		{"example", "string?", "A line that uses it.", nil},
		{"usage", "string?", "How it is written, if not as its questions imply.", nil},
		{"questions", "(string|peril.QuestionSpec)[]?", "What it asks, in the order that plain words answer: the ids of shared questions, or questions of its own.", nil},
		{"looks", "boolean?", "It only shows something: it is no step, and whatever it changes is taken back.", nil},
		{"main", "boolean?", "It is one of the few that the game is played with. If a pack marks any, `help` describes those and only names its others, and a player's page folds the others away.", nil},
		{"player", "string|boolean?", "Players may give it. Text is the id of the question that names the one who acts, who must be theirs; with true, any player may. Without it, the command is the GM's.", nil},
		{"run", "fun(): table?", "Does the work, with `peril.ask` for each answer. A maker's returns the new entity's name and fields.", nil},
	}}
}

func declareCommand(sp spec) {
	if !sp.active {
		return
	}
	c := &rules.Command{Name: strings.ToLower(sp.name), Pack: sp.pack.Name, Looks: sp.flag("looks"), Main: sp.flag("main")}
	c.Help, c.Example, c.Usage = sp.text("help"), sp.text("example"), sp.text("usage")
	if actor, ok := sp.get("player").(lua.LString); ok {
		c.Players, c.Actor = true, string(actor)
	} else {
		c.Players = bool(typed[lua.LBool](sp, "player", "a question's id, or true"))
	}
	run := sp.fn("run")
	if run == nil {
		sp.failf("it needs a run function")
	}
	c.Run = func() state.Map {
		result := sp.callFor(sp.origin(), run)
		if sp.noun != "maker" {
			return nil
		}
		fields, ok := sp.value(result).(state.Map)
		if !ok {
			sp.at(run).failf("run must return a table of the new entity's name and fields")
		}
		return fields
	}
	if sp.noun == "maker" {
		kind, err := sp.run.Model.FindKind(sp.name, sp.pack.Name)
		sp.check(err)
		sp.check(sp.book.AddMaker(kind, c, sp.builtOn()))
	} else {
		sp.check(sp.book.AddCommand(c, sp.builtOn()))
	}
	sp.links = append(sp.links, func() {
		for _, v := range sp.list("questions") {
			sp.attempt(func() { c.Questions = append(c.Questions, sp.listedQuestion(v)) })
		}
		if q := rules.FindQuestion(c.Questions, c.Actor); c.Actor != "" && (q == nil || q.Type.Base != state.EntityType) {
			sp.failf("player is %q, which is not one of its questions of type entity; name the one that says who acts, or write true", c.Actor)
		}
	})
}

func (sp spec) listedQuestion(v lua.LValue) *rules.Question {
	if id, ok := v.(lua.LString); ok {
		q, err := sp.sharedQuestion(string(id))
		sp.check(err)
		return q
	}
	own := sp.with(v, questionShape())
	if !isID(own.text("id")) {
		sp.failf("each of its own questions needs an id of letters, digits and hyphens")
	}
	own.noun, own.name = "question", own.text("id")
	return own.question()
}
