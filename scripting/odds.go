package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/odds"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

func oddsAPI() section {
	return section{"Exact odds", "These count every way that dice can fall. They roll nothing, so bots and questions may use them too.", []binding{
		{"odds", "fun(id: string): fun(spec: peril.OddsSpec)", "Declares how `odds` reads plain dice, at the top level of a file. The last declared is asked first.", declarer("odds", oddsShape, declareOdds)},
		{"sum_odds", "fun(dice: string|peril.Dice): peril.Odds", "The odds of a sum such as `\"4d6kh3+2\"`. Each outcome has `value`.", func(s *scope, L *lua.LState) int {
			e := must(dice.Parse(sketchOf(L.CheckAny(1))))(s.runtime)
			count := 0
			for _, term := range e.Terms() {
				count += term.Count
			}
			d, err := odds.Sum(e)
			return push(L, countedChances(s.runtime, d, err, count).wrapped())
		}},
		{"tally_odds", "fun(dice: peril.Hand|peril.Dice|string, scores: peril.Score[]): peril.Odds", "The odds of what `hand:tally` would return.", func(s *scope, L *lua.LState) int {
			all := s.args(L).unrolled(1)
			scores, names := s.args(L).scores(2)
			d, err := odds.Tally(all, scores, names)
			return push(L, countedChances(s.runtime, d, err, len(all)).wrapped())
		}},
		{"best_odds", "fun(dice: peril.Hand|peril.Dice|string, keep: integer, aside?: integer, spare?: boolean): peril.Odds",
			"The odds of what `hand:best` would find. Each outcome has `total` and `effect`, which is the largest spare die, or no dice.", (*scope).bestOdds},
	}}
}

func oddsShape() shape {
	return shape{"peril.OddsSpec", "A way to count the odds of plain dice.", []key{
		{"options", "string[]?", "Words that may be typed with the dice.", nil},
		{"ladder", "boolean?", "It takes only dice on the ladder, which may be typed as bare numbers.", nil},
		{"count", "fun(dice: peril.Dice, against: peril.Dice?, options: table<string, boolean>): peril.Odds?",
			"Returns the odds, or nil to leave the dice to another reading or to the plain sum. It may change nothing.", nil},
	}}
}

func oddsClass() class[*chances] {
	return class[*chances]{"peril.Odds", "Every outcome of a roll, with its chance. An outcome is a table of numbers, dice, text or booleans, by name.", []member[*chances]{
		{"map", "fun(self: peril.Odds, read: fun(outcome: table): table): peril.Odds", "The odds of what a function makes of each outcome.", (*chances).mapped},
		{"versus", "fun(self: peril.Odds, other: peril.Odds, read: fun(ours: table, theirs: table): table): peril.Odds", "The odds of what a function makes of this roll and another.", (*chances).versus},
		{"chance", "fun(self: peril.Odds, test: fun(outcome: table): any): number", "The chance, from 0 to 1, of an outcome that passes a test.", func(c *chances, L *lua.LState) int {
			return push(L, lua.LNumber(c.chance(L.CheckFunction(2))))
		}},
		{"mean", "fun(self: peril.Odds, name: string): number", "The average of one of the numbers in an outcome.", (*chances).mean},
		{"figure", "fun(self: peril.Odds, name: string, chance: number|fun(outcome: table): any): peril.Odds", "Has `odds` show a chance, or that of passing a test, under a name. It returns these same odds.", func(c *chances, L *lua.LState) int {
			var p float64
			if test, ok := L.Get(3).(*lua.LFunction); ok {
				p = c.chance(test)
			} else if p = float64(L.CheckNumber(3)); !(0 <= p && p <= 1+1e-9) {
				L.ArgError(3, "a chance is from 0 to 1")
			}
			c.figures = append(c.figures, engine.Figure{Name: words.Clean(L.CheckString(2)), P: p})
			return push(L, L.Get(1))
		}},
	}}
}

func declareOdds(sp spec) {
	count := sp.fn("count")
	if count == nil {
		sp.failf("it needs count, a function that returns the odds of some dice")
	}
	r := &rules.Reading{Ref: sp.ref(), Options: sp.words("options"), Ladder: sp.flag("ladder")}
	for _, word := range r.Options {
		if words.Same(word, rules.VersusWord) || words.Same(word, rules.SumWord) {
			sp.failf("%q means something to odds in every game; give the option another name", word)
		}
	}
	r.Count = func(rolls []dice.Pool, options []string) *engine.Chances {
		against, given := lua.LNil, sp.vm.State().NewTable()
		if len(rolls) > 1 {
			against = sp.dice(rolls[1])
		}
		for _, option := range options {
			given.RawSetString(option, lua.LTrue)
		}
		result := sp.callFor(sp.origin(), count, sp.dice(rolls[0]), against, given)
		if !lua.LVAsBool(result) {
			return nil
		}
		c, ok := unwrap[*chances](result)
		if !ok {
			sp.at(count).failf("count must return odds or nil, not %s; start from peril.sum_odds, tally_odds or best_odds", describe(result))
		}
		return c.export()
	}
	if sp.active {
		sp.book.Readings = append(sp.book.Readings, r)
	}
}

// unrolled returns argument n, which is a hand or dice, none of which explode.
func (a arguments) unrolled(n int) (all []dice.Rolled) {
	if h, ok := unwrap[*hand](a.L.Get(n)); ok {
		all = h.all
	} else {
		all = a.appendDice(nil, n)
	}
	if slices.ContainsFunc(all, func(r dice.Rolled) bool { return r.Explodes }) {
		a.rt.failf(`only peril.sum_odds counts dice that explode, as in "3d6!" or "5d6!cs>=5"`)
	}
	return all
}

func (s *scope) bestOdds(L *lua.LState) int {
	var all []dice.Die
	for _, r := range s.args(L).unrolled(1) {
		if r.Die == dice.Fudge {
			s.failf(`peril.best_odds cannot count Fudge dice; use peril.sum_odds, as in "4dFkh2"`)
		}
		all = append(all, r.Die)
	}
	d, err := odds.Best(dice.NewPool(all...), s.args(L).best(2))
	c := countedChances(s.runtime, d, err, len(all))
	for i, o := range c.dist.Outcomes {
		c.values[i][1] = state.Dice{Pool: dice.NewPool(dice.Die(o.Values[1]))}
	}
	return push(L, c.wrapped())
}
