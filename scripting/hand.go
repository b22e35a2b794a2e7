package scripting

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/dice"
	"peril/engine/state"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

// A hand is dice gathered for one roll, each with its source.
type hand struct {
	*runtime
	all    []dice.Rolled
	rolled int // how many have faces; they come first
}

// A handDie is one die of a hand.
type handDie struct {
	*hand
	index int
}

func handClass() class[*hand] {
	return class[*hand]{"peril.Hand", "Dice gathered for one roll, each with its source. `#hand` counts them, and `ipairs` gives each as a `peril.HandDie`.", []member[*hand]{
		{"add", "fun(self: peril.Hand, dice: peril.Dice|string|integer, ...: string|integer|peril.Dice): peril.Hand",
			"Adds dice, as `add(dice, source, tag)` or `add(count, die, source, tag)`, where the die may be its number of sides. The source is shown; the tag is for `tally` and `dice`. Both may be left out.", (*hand).add},
		{"at", "fun(self: peril.Hand, index: integer): peril.HandDie?", "The die in that place.",
			func(h *hand, L *lua.LState) int { return push(L, h.at(vm.CheckInt(L, 2)-1)) }},
		{"remove", "fun(self: peril.Hand, index: integer)", "Takes a die out. Those after it move up.", (*hand).remove},
		{"dice", "fun(self: peril.Hand, tag?: string): peril.Dice", "Its dice, or those with a tag.", (*hand).pool},
		{"roll", "fun(self: peril.Hand, who: peril.Entity?, title?: string, ...: any): peril.Hand",
			"Rolls the dice that have no face yet, and shows them after who's name and the title. With nil, the GM rolls.", (*hand).roll},
		{"tally", "fun(self: peril.Hand, scores: peril.Scores|peril.Score[], ...: string): ...", "Counts the faces, and returns the counters that are named.", (*hand).tally},
		{"best", "fun(self: peril.Hand, keep: integer, aside?: integer, spare?: boolean): integer, peril.HandDie[], peril.HandDie[]",
			"Sets aside the faces up to `aside`, and returns the best total of `keep` dice, those dice, and the spare ones, largest first. With `spare`, leaving the largest die spare matters more than the total.", (*hand).best},
	}}
}

func handDieClass() class[handDie] {
	return class[handDie]{"peril.HandDie", "One die in a hand.", []member[handDie]{
		{"die", "peril.Dice", "Its size, which may be changed before the roll.", nil},
		{"face", "integer?", "What it shows, which may be changed after the roll.", nil},
		{"source", "string", "Where it came from.", nil},
		{"tag", "string", "What sort of die it is.", nil},
		{"index", "integer", "Its place in the hand.", nil},
	}}
}

// newHand returns an empty hand. Once the files have loaded, no hand outlives its
// command, so a simulation gives the same memory to each command's first few.
func (rt *runtime) newHand() *hand {
	const usual, shared = 24, 4
	if rt.hands == nil && rt.run.Tally != nil {
		rt.hands = make([]dice.Rolled, 0, usual*shared)
	}
	h := &hand{runtime: rt}
	if n := len(rt.hands); n < cap(rt.hands) {
		h.all, rt.hands = rt.hands[n:n:n+usual], rt.hands[:n+usual]
	}
	return h
}

func (h *hand) add(L *lua.LState) int {
	put := func(count int, d dice.Die, next int) {
		r := dice.Rolled{Die: d, Source: L.OptString(next, ""), Tag: L.OptString(next+1, "")}
		for range count {
			h.all = append(h.all, r)
		}
	}
	if L.Get(2).Type() == lua.LTNumber {
		count, d := h.checkCount(L, 2)
		put(count, d, 4)
	} else {
		for _, d := range h.checkDice(L, 2).Dice() {
			put(1, d, 3)
		}
	}
	h.checkRoom(len(h.all))
	h.run.Notice()
	return push(L, L.Get(1))
}

func (h *hand) remove(L *lua.LState) int {
	i := handDie{h, vm.CheckInt(L, 2) - 1}
	if i.get(); i.index < h.rolled {
		h.rolled--
	}
	h.all = slices.Delete(h.all, i.index, i.index+1)
	return 0
}

func (h *hand) pool(L *lua.LState) int {
	var all []dice.Die
	for _, r := range h.all {
		if L.Get(2) == lua.LNil || r.Tag == L.CheckString(2) {
			all = append(all, r.Die)
		}
	}
	return push(L, h.dice(dice.NewPool(all...)))
}

func (h *hand) roll(L *lua.LState) int {
	var who *state.Entity
	if L.Get(2) != lua.LNil {
		who = h.checkEntity(L, 2)
	}
	title := "rolls"
	if L.Get(3) != lua.LNil {
		title = h.formatShown(L, 3)
	}
	if who != nil && !h.run.Quiet() {
		title = who.Name() + " " + title
	}
	h.vm.Charge(len(h.all) * 10)
	h.check(h.run.Dice.Roll(title, who, h.all[h.rolled:]))
	h.rolled = len(h.all)
	return push(L, L.Get(1))
}

// faces returns the dice, and raises unless all have been rolled.
func (h *hand) faces() []dice.Rolled {
	if h.rolled < len(h.all) {
		h.failf("the hand has dice that have not been rolled; call hand:roll first")
	}
	h.vm.Charge(len(h.all))
	return h.all
}

func (h *hand) tally(L *lua.LState) int {
	scores, names := h.checkScores(L, 2)
	counters := append(make([]int, 0, 4), make([]int, len(names))...)
	dice.Tally(h.faces(), scores, counters)
	wanted := max(L.GetTop()-2, 1)
	for n := range wanted {
		name := L.CheckString(n + 3)
		i := slices.Index(names, name)
		if i < 0 {
			h.failf("these scores have no counter %q%s", name, words.Hint(name, names))
		}
		L.Push(number(counters[i]))
	}
	return wanted
}

// checkBest returns arguments n onward: keep, aside and spare.
func (rt *runtime) checkBest(L *lua.LState, n int) dice.Best {
	b := dice.Best{Keep: vm.CheckInt(L, n), Effect: L.OptBool(n+2, false)}
	if L.Get(n+1) != lua.LNil {
		b.Aside = vm.CheckInt(L, n+1)
	}
	if b.Keep < 0 {
		rt.failf("%d dice cannot be kept", b.Keep)
	}
	return b
}

func (h *hand) best(L *lua.LState) int {
	total, kept, spare, _ := h.checkBest(L, 2).Read(h.faces())
	return push(L, lua.LNumber(total), listOf(L, kept, h.at), listOf(L, spare, h.at))
}

func (h *hand) at(i int) lua.LValue {
	if i < 0 || i >= len(h.all) {
		return lua.LNil
	}
	return wrap(handDie{h, i}, h.meta.handDie)
}

// Table implements [vm.View].
func (h *hand) Table() *lua.LTable {
	t := h.vm.State().CreateTable(len(h.all), 0)
	for i := range h.all {
		t.RawSetInt(i+1, h.at(i))
	}
	return t
}

// Store implements [vm.View].
func (h *hand) Store(*lua.LTable) { h.failf("change a hand with its own add and remove") }

func (h *hand) String() string {
	parts := make([]string, len(h.all))
	for i := range h.all {
		parts[i] = handDie{h, i}.String()
	}
	return strings.Join(parts, " ")
}

func (rt *runtime) handMetatable() *lua.LTable {
	length := func(L *lua.LState) int { return push(L, number(len(receiver[*hand](L).all))) }
	t := rt.metatable(sketchOf, metamethod{"__len", length})
	t.RawSetString("__index", methodTable(rt, handClass))
	return t
}

func (d handDie) get() *dice.Rolled {
	if d.index < 0 || d.index >= len(d.all) {
		d.failf("a hand of %d has no die %d", len(d.all), d.index+1)
	}
	return &d.all[d.index]
}

func (d handDie) String() string {
	if d.index < d.rolled {
		return d.get().String()
	}
	return d.get().Die.String()
}

func (rt *runtime) handDieMetatable() *lua.LTable {
	unknown := methods(rt, handDieClass)
	return rt.metatable(sketchOf,
		metamethod{"__index", func(L *lua.LState) int {
			switch d, name := receiver[handDie](L), L.CheckString(2); name {
			case "die":
				return push(L, rt.die(d.get().Die))
			case "face":
				if d.index >= d.rolled {
					return push(L, lua.LNil)
				}
				return push(L, lua.LNumber(d.get().Face))
			case "source":
				return push(L, text(d.get().Source))
			case "tag":
				return push(L, text(d.get().Tag))
			case "index":
				return push(L, lua.LNumber(d.index+1))
			default:
				return push(L, unknown(name))
			}
		}},
		metamethod{"__newindex", func(L *lua.LState) int {
			switch d, name := receiver[handDie](L), L.CheckString(2); {
			case name == "die" && d.index >= d.rolled:
				d.get().Die = rt.single(rt.checkDice(L, 3))
			case name == "face" && d.index < d.rolled:
				d.get().Face = must(d.get().Die.ParseFace(L.Get(3).String()))(rt)
			default:
				rt.failf("only a die's size can be changed before the roll, and only its face after")
			}
			return 0
		}})
}
