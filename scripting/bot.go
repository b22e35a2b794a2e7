package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine/rules"
	"peril/engine/state"
)

func botShape() shape {
	return shape{"peril.BotSpec", "A way to play one side of the table. Its functions read the game, and cannot change it. Each turn, the GM's bot may move first.", []key{
		{"help", "string?", "How it plays.", nil},
		{"gm", "boolean?", "It plays the GM, and not the players.", nil},
		{"default", "boolean?", "It plays its side unless another is named.", nil},
		{"move", "(fun(): string?, ...)?", "Returns nothing, or one of the game's commands and then its answers: in the order of its questions, or last, in a table by id.", nil},
		{"answers", "table<string, fun(about: table): any>?", "By id, answers to its side's questions that a move leaves open. Nil takes the suggestion.", nil},
	}}
}

func declareBot(sp spec) {
	if !sp.active {
		return
	}
	rt, o := sp.runtime, sp.origin()
	bot := &rules.Bot{Ref: sp.ref(), Help: sp.text("help"), GM: sp.flag("gm"), Default: sp.flag("default")}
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
			bot.Answers = map[string]func(rules.Details) state.Value{}
		}
		bot.Answers[id.String()] = func(d rules.Details) state.Value { return rt.value(rt.callFor(o, f, tableOf(d))) }
		sp.lastChecks = append(sp.lastChecks, func() { sp.at(f).check(sp.run.Book.CheckQuestion(id.String())) })
	}
	if !sp.book.Bots.Add(bot) {
		sp.failf("this pack already has a bot of that name")
	}
}

// move calls a bot's move function. The answers are valid until the next call.
func (sp *spec) move(f *lua.LFunction) (string, state.Map) {
	L, outer := sp.vm.State(), sp.running
	sp.running, sp.moved = sp.origin(), sp.moved[:0]
	base := L.GetTop()
	L.Push(f)
	L.Call(0, lua.MultRet)
	command := L.Get(base + 1)
	if lua.LVAsBool(command) && command.Type() != lua.LTString {
		sp.at(f).failf("move must return the name of a command, and then its answers")
	}
	for n := base + 2; n <= L.GetTop(); n++ {
		v := sp.value(L.Get(n))
		if byID, ok := v.(state.Map); ok && n == L.GetTop() {
			sp.moved = append(sp.moved, byID...)
		} else {
			sp.moved = append(sp.moved, state.Pair{Value: v})
		}
	}
	L.SetTop(base)
	sp.running = outer
	return lua.LVAsString(command), sp.moved
}
