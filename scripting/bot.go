package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/state"
)

func botShape() shape {
	return shape{"peril.BotSpec", "A way to play one side of the table. Its functions read the game, and cannot change it. Each turn, the GM's bot may move first.", []key{
		{"help", "string?", "How it plays.", nil},
		{"gm", "boolean?", "It plays the GM, and not the players.", nil},
		{"default", "boolean?", "It plays its side unless another is named.", nil},
		{"move", "(fun(): string?, table<string, any>?)?", "Returns one of the game's commands and its answers by id, or nothing.", nil},
		{"answers", "table<string, fun(about: table): any>?", "By id, answers to its side's questions that a move leaves open. Nil takes the suggestion.", nil},
	}}
}

func declareBot(sp spec) {
	if !sp.active {
		return
	}
	rt, o := sp.runtime, sp.origin()
	bot := &engine.Bot{Ref: sp.ref(), Help: sp.text("help"), GM: sp.flag("gm"), Default: sp.flag("default")}
	if move := sp.fn("move"); move != nil {
		bot.Move = func() (string, state.Map) { return sp.move(move) }
	} else if !bot.GM {
		sp.failf("a bot for the players needs a move function")
	}
	for id, f := range entries(sp.sub("answers")) {
		if f.Type() != lua.LTFunction {
			sp.failf("answers.%s must be a function, not %s", id, describe(f))
		}
		if bot.Answers == nil {
			bot.Answers = map[string]func(engine.Details) state.Value{}
		}
		bot.Answers[id.String()] = func(d engine.Details) state.Value { return rt.value(rt.callFor(o, f, tableOf(d))) }
		sp.lastChecks = append(sp.lastChecks, func() { sp.at(f).check(sp.game.CheckQuestion(id.String())) })
	}
	if !sp.book.Bots.Add(bot) {
		sp.failf("this pack already has a bot of that name")
	}
}

func (sp *spec) move(f *lua.LFunction) (string, state.Map) {
	L, outer := sp.vm.State(), sp.running
	sp.running = sp.origin()
	L.Push(f)
	L.Call(0, 2)
	command, given := L.Get(-2), L.Get(-1)
	L.Pop(2)
	answers, ok := sp.value(given).(state.Map)
	if lua.LVAsBool(command) && command.Type() != lua.LTString || !ok && given != lua.LNil {
		sp.at(f).failf("move must return the name of a command, and a table of answers by id")
	}
	sp.running = outer
	return lua.LVAsString(command), answers
}
