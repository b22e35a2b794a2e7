package scripting

import (
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

type (
	// A section is some of the members of the peril table.
	section = class[*scope]
	binding = member[*scope]
)

// sections returns the peril table that packs see.
func sections() []section {
	return []section{declaringAPI(), stateAPI(), flowAPI(), diceAPI(), oddsAPI(), tellingAPI(), textAPI(), importingAPI()}
}

// perilTable binds each function when it is first used, since most commands
// use few.
func (s *scope) perilTable() *lua.LTable {
	t := s.vm.State().CreateTable(0, 16)
	for id, name := range []string{state.SceneID: "scene", state.RulesID: "rules", state.LastID: "last"} {
		t.RawSetString(name, s.entity(s.run.Model.World.Entity(state.ID(id))))
	}
	t.Metatable = newMetatable(s.runtime, func(lua.LValue) string { return "peril" },
		metamethod{"__index", func(L *lua.LState) int {
			name := L.Get(2).String()
			var known []string
			for _, section := range sections() {
				if i := slices.IndexFunc(section.members, func(b binding) bool { return b.name == name }); i >= 0 {
					call := section.members[i].call
					t.RawSetString(name, s.function(func(L *lua.LState) int { return call(s, L) }))
					return push(L, t.RawGetString(name))
				}
				known = append(known, section.names()...)
			}
			s.failf("there is no peril.%s%s", name, words.DidYouMean(name, known))
			return 0
		}},
		metamethod{"__newindex", func(L *lua.LState) int {
			s.failf("peril.%s cannot be assigned; keep your own functions in a local, or return them for require", L.Get(2))
			return 0
		}})
	return t
}

func declaringAPI() section {
	return section{"Declaring", "These run at the top level of a file, written as `peril.trait \"id\" { … }`.", []binding{
		{"trait", "fun(id: string): fun(spec: peril.TraitSpec)", "Declares a trait, which any entity or scene can carry in a slot.", declarer("trait", traitShape, declareTrait)},
		{"rule", "fun(id: string): fun(spec: peril.RuleSpec)", "Declares hooks on the whole game.", declarer("rule", ruleShape, declareTrait)},
		{"event", "fun(id: string): fun(spec: peril.EventSpec)", "Declares a type of event.", declarer("event", eventShape, declareEvent)},
		{"question", "fun(id: string): fun(spec: peril.QuestionSpec)", "Declares a question that any command or hook can ask.", declarer("question", questionShape, declareQuestion)},
		{"command", "fun(name: string): fun(spec: peril.CommandSpec)", "Declares a command of one word or two. It replaces one of that name in the game or a needed pack.", declarer("command", commandShape, declareCommand)},
		{"bot", "fun(name: string): fun(spec: peril.BotSpec)", "Declares a way to play, for `sim` and `hint`.", declarer("bot", botShape, declareBot)},
		{"maker", "fun(kind: string): fun(spec: peril.CommandSpec)", "Declares what `add KIND` asks. Its first question is the name.", declarer("maker", commandShape, declareCommand)},
	}}
}

func flowAPI() section {
	return section{"Questions, events and time", "", []binding{
		{"ask", "fun(id: string, about?: table, addressed?: boolean): any", "Returns the answer to a question. `about` is by default the command's answers so far, by id. With `addressed`, the line answers it only as `WHO.id=`.", (*scope).ask},
		{"menu", "fun(prompt: string, ids: string[], about?: table, always?: boolean)", "Lets a person pick which of some optional questions to be asked. A pick stands until its question is asked or offered again. Unless `always`, it is shown only if the command has had to ask already.", (*scope).menu},
		{"given", "fun(id: string): boolean", "Whether the command line answers a question.", func(s *scope, L *lua.LState) int {
			return push(L, lua.LBool(s.run.Questions.OnLine(s.questionAt(L.CheckString(1)))))
		}},
		{"attended", "fun(): boolean, boolean", "Whether a person may be asked anything in this command, and then whether what it tells is kept, as it is not in a simulation. It is for saving work, as on a menu that nobody would see; the rules must come out the same either way.", func(s *scope, L *lua.LState) int {
			return push(L, lua.LBool(s.run.Questions.Attended()), lua.LBool(!s.run.Quiet()))
		}},
		{"confirm", "fun(text: string, ...: any)", "Asks whether to go on, at a terminal or a page, and calls the command off if not. Scripts, bots and JSON go on without asking.", func(s *scope, L *lua.LState) int {
			if s.run.Questions.Attended() {
				s.check(s.run.Questions.Confirm(s.args(L).format(1)))
			}
			return 0
		}},
		{"consent", "fun(who: peril.Entity, text: string, ...: any): boolean", "Whether a character's player agrees to what another player's command would spend of theirs. Nobody is asked about the GM's commands or their own, or in a script.", func(s *scope, L *lua.LState) int {
			return push(L, lua.LBool(must(s.run.Questions.Consent(s.args(L).entity(1), s.args(L).formatShown(2)))(s.runtime)))
		}},
		{"emit", "fun(event: string, fields?: table, happen?: fun(e: peril.Event)): boolean, string?", "Runs an event: its before hooks, then `happen` (unless a rule gives the default), then its on hooks. Hooks edit `fields` in place. It returns true, or false and the reason it was cancelled.", (*scope).emit},
		{"hookable", "fun(event: string, happen?: function): function", "Returns a function that emits an event with `happen` as its default. Both take the event's fields in the order declared, then anything more that `happen` names. What `happen` returns fills in the last fields. While nothing is listening it costs little more than a call.", (*scope).hookable},
		{"act_as", "fun(trait: peril.Trait, act: function)", "Runs a function as the doing of a trait, as if it were one of its hooks: the trait is the cause of its changes, and `sim` counts it as having fired.", func(s *scope, L *lua.LState) int {
			slot, ok := unwrap[rules.Slot](L.Get(1))
			if !ok {
				L.ArgError(1, "a trait expected, got "+describe(L.Get(1)))
			}
			act := L.CheckFunction(2)
			s.run.Traits.ActAs(slot, func() { s.call(act) })
			return 0
		}},
		{"refuse", "fun(text: string, ...: any)", "Refuses the whole command, which then changes nothing. Say why, and what to do instead.", func(s *scope, L *lua.LState) int {
			s.check(&engine.Refusal{Err: errors.New(s.args(L).format(1))})
			return 0
		}},
		{"run", "fun(line: string, ask?: boolean)", "Runs a command line as part of this command. It takes the suggestions, unless `ask` lets it put its questions.", func(s *scope, L *lua.LState) int {
			s.vm.Charge(1000)
			s.check(s.run.Commands.RunLine(L.CheckString(1), s.pack.Name, L.OptBool(2, false)))
			return 0
		}},
		{"next_round", "fun()", "Begins the next round.", func(s *scope, _ *lua.LState) int {
			s.check(s.run.Director().NextRound(s.run))
			return 0
		}},
		{"finish", `fun(outcome: "won"|"lost"|"over", reason?: string)`, "Has the scene end once this command's triggers have had their say. `over` has no winner.", func(s *scope, L *lua.LState) int {
			s.check(s.run.Director().End(s.run, L.CheckString(1), L.OptString(2, "")))
			return 0
		}},
		{"settle", "fun(): boolean", "Fires the triggers that are due and judges the outcome now, as the end of the command would. It returns whether the scene is over.", func(s *scope, L *lua.LState) int {
			return push(L, lua.LBool(must(s.run.Director().Settle(s.run))(s.runtime)))
		}},
	}}
}

func diceAPI() section {
	return section{"Dice and tables", "`math.random` draws on the game's generator too, so undo and seeds cover it.", []binding{
		{"dice", "fun(dice?: string|integer, sides?: integer): peril.Dice", "Returns dice, from `\"2d8 d6\"` or from a count and a size. With nothing, no dice.", func(s *scope, L *lua.LState) int {
			switch L.Get(1).Type() {
			case lua.LTNil:
				return push(L, s.dice(dice.Pool{}))
			case lua.LTNumber:
				return push(L, s.dice(dice.Of(s.args(L).count(1))))
			}
			return push(L, s.dice(s.args(L).pool(1)))
		}},
		{"hand", "fun(): peril.Hand", "Returns an empty hand.", func(s *scope, L *lua.LState) int {
			return push(L, &newHand(s.runtime).userData)
		}},
		{"scores", "fun(lines: peril.Score[]): peril.Scores", "Returns the lines of a tally, read once for use in many.", func(s *scope, L *lua.LState) int {
			lines, names := s.args(L).scores(1)
			return push(L, wrap(&scores{lines, names}, s.meta.scores))
		}},
		{"roll", "fun(dice: string|peril.Dice, title?: string): integer", "Rolls a sum such as `\"3d6+2\"` for all to see, and returns it.", func(s *scope, L *lua.LState) int {
			e := must(dice.Parse(sketchOf(L.CheckAny(1))))(s.runtime)
			s.vm.Charge(200)
			return push(L, lua.LNumber(must(s.run.Dice.RollSum(L.OptString(2, "Roll "+e.String()), e))(s.runtime)))
		}},
		{"table", "fun(name: string): peril.Table", "Returns a random table.", (*scope).table},
		{"shuffle", "fun(list: any[]): any[]", "Puts a list into a random order, and returns it.", (*scope).shuffle},
		{"pick", "fun(list: any[]): any", "Returns one item at random, or nil if there is none.", func(s *scope, L *lua.LState) int {
			list := slices.Collect(items(s.args(L).table(1)))
			if len(list) == 0 {
				return push(L, lua.LNil)
			}
			return push(L, list[s.run.Dice.Random(uint64(len(list)))])
		}},
	}}
}

func textAPI() section {
	return section{"Names and lists", "Names match regardless of case, accents, and hyphen or space.", []binding{
		{"same", "fun(a: string, b: string): boolean", "Whether two names are one.", func(_ *scope, L *lua.LState) int {
			return push(L, lua.LBool(words.Same(L.CheckString(1), L.CheckString(2))))
		}},
		{"contains", "fun(list: any[], ...: any): boolean", "Whether a list holds an item, or any of several. Text compares as names do.", (*scope).contains},
		{"match", "fun(typed: string, names: string[]): string?, string?", "The name that a typed word means, where the start of any word will do; or nil and why not.", func(s *scope, L *lua.LState) int {
			name, err := state.Choose(L.CheckString(1), s.args(L).texts(2))
			if err != nil {
				return push(L, lua.LNil, text(err.Error()))
			}
			return push(L, text(name.String()))
		}},
		{"join", "fun(list: any[], last?: string): string", "Joins names, entities or dice with commas, and with a word such as `\"and\"` before the last.", func(s *scope, L *lua.LState) int {
			texts := s.args(L).texts(1)
			if L.Get(2) == lua.LNil {
				return push(L, text(strings.Join(texts, ", ")))
			}
			return push(L, text(words.List(L.CheckString(2), texts)))
		}},
		{"memo", "fun(work: fun(name: string, ...: any): any): function", "Returns a function that remembers what `work` gave for the same arguments, which are text and then anything that can be saved. It saves time in simulations. `work` must depend on nothing else, and its result is shared, so never change that.", (*scope).memo},
		{"title", "fun(id: string): string", "Turns `\"time-bomb\"` into `\"Time Bomb\"`.", func(_ *scope, L *lua.LState) int {
			return push(L, text(words.Title(L.CheckString(1))))
		}},
	}}
}
