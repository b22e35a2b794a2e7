package scripting

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/dice"
	"peril/engine/words"
)

// scores are the lines of a tally, read once.
type scores struct {
	lines []dice.Score
	names []string // of the counters
}

func (*scores) String() string { return "scores" }

func scoresClass() class[*scores] {
	return class[*scores]{"peril.Scores", "The lines of a tally. Like dice, they never change, and `+` joins them. Wherever they are wanted, a list of `peril.Score` will do.", nil}
}

func scoresMetatable(rt *runtime) *lua.LTable {
	return newMetatable(rt, sketchOf, metamethod{"__add", func(L *lua.LState) int {
		lines, names := rt.args(L).scores(1)
		more, moreNames := rt.args(L).scores(2)
		sum := &scores{slices.Clone(lines), slices.Clone(names)}
		for _, line := range more {
			line.Counter = sum.counter(moreNames[line.Counter])
			sum.lines = append(sum.lines, line)
		}
		rt.checkRoom(len(sum.lines))
		return push(L, wrap(sum, rt.meta.scores))
	}})
}

// counter returns the index of a counter, adding it if it is new.
func (s *scores) counter(name string) int {
	if !slices.Contains(s.names, name) {
		s.names = append(s.names, name)
	}
	return slices.Index(s.names, name)
}

func scoreShape() shape {
	return shape{"peril.Score", "One line of a tally: each die that meets all of it adds to a counter.", []key{
		{"counter", "string", "The counter's name.", nil},
		{"from", "integer?", "The lowest face that counts.", nil},
		{"to", "integer?", "The highest.", nil},
		{"highest", "boolean?", "Only a die's top face counts.", nil},
		{"only", "string?", "Only dice with this tag count.", nil},
		{"except", "string?", "Dice with this tag do not.", nil},
		{"points", "integer?", "What each adds; 1 by default.", nil},
		{"counts", "string?", "What such a die is shown to count for; the counter's name by default.", nil},
	}}
}

// scores returns argument n, which is scores or a list of peril.Score, and
// its counters' names.
func (a arguments) scores(n int) (lines []dice.Score, names []string) {
	if all, ok := unwrap[*scores](a.L.Get(n)); ok {
		return all.lines, all.names
	}
	var all scores
	for item := range items(a.L.CheckTable(n)) {
		t, ok := item.(*lua.LTable)
		if !ok || t.RawGetString("counter").Type() != lua.LTString {
			a.rt.failf(`each score is a table such as { counter = "high", from = 4 }`)
		}
		score := dice.Score{From: math.MinInt, To: math.MaxInt, Points: 1, Counts: t.RawGetString("counter").String()}
		for k, v := range entries(t) {
			switch name := k.String(); name {
			case "counter":
				score.Counter = all.counter(v.String())
			case "from":
				score.From = a.rt.whole(name, v)
			case "to":
				score.To = a.rt.whole(name, v)
			case "points":
				score.Points = a.rt.whole(name, v)
			case "highest":
				score.Highest = lua.LVAsBool(v)
			case "counts":
				score.Counts = lua.LVAsString(v)
			case "only":
				score.Only = lua.LVAsString(v)
			case "except":
				score.Except = lua.LVAsString(v)
			default:
				a.rt.failf("a score has no key %q%s", name, words.Hint(name, scoreShape().names()))
			}
		}
		all.lines = append(all.lines, score)
	}
	return all.lines, all.names
}

func (rt *runtime) whole(name string, v lua.LValue) int {
	n, ok := v.(lua.LNumber)
	if !ok || lua.LNumber(int(n)) != n {
		rt.failf("%s must be a whole number, not %s", name, sketchOf(v))
	}
	return int(n)
}
