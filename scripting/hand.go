package scripting

import (
	"math"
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
	userData lua.LUserData

	all    []dice.Rolled
	rolled int // how many have faces; they come first

	handles []lua.LValue // for each place in all that Lua has been given

	// shown has each rolled die as its report holds it, unless nobody is watching.
	shown []*dice.Rolled
}

func handClass() class[*hand] {
	return class[*hand]{"peril.Hand", "Dice gathered for one roll, each with its source. `#hand` counts them, and `ipairs` gives each as a `peril.HandDie`.", []member[*hand]{
		{"add", "fun(self: peril.Hand, dice: peril.Dice|string|integer, ...: string|integer|peril.Dice): peril.Hand",
			"Adds dice, as `add(dice, source, tag)` or `add(count, die, source, tag)`, where the die may be its number of sides. The source is shown; the tag is for `tally` and `dice`. Both may be left out. Text may also give Fudge dice or dice that explode, as `\"4dF\"` or `\"3d6!\"`.", (*hand).add},
		{"at", "fun(self: peril.Hand, index: integer): peril.HandDie?", "The die in that place.",
			func(h *hand, L *lua.LState) int { return push(L, h.at(vm.CheckInt(L, 2)-1)) }},
		{"remove", "fun(self: peril.Hand, index: integer)", "Takes a die out. Those after it move up.", (*hand).remove},
		{"dice", "fun(self: peril.Hand, tag?: string): peril.Dice", "Its dice, or those with a tag. Fudge dice are left out.", (*hand).pool},
		{"roll", "fun(self: peril.Hand, who: peril.Entity?, title?: string, ...: any): peril.Hand",
			"Rolls the dice that have no face yet, and shows them after who's name and the title. With nil, the GM rolls. Dice brought by explosions join the hand.", (*hand).roll},
		{"total", "fun(self: peril.Hand, tag?: string): integer", "The sum of its faces, or of those with a tag.", (*hand).total},
		{"tally", "fun(self: peril.Hand, scores: peril.Scores|peril.Score[], ...: string): ...", "Counts the faces, and returns the counters that are named. Each die that adds to one of those is shown to count for it.", (*hand).tally},
		{"best", "fun(self: peril.Hand, keep: integer, aside?: integer, spare?: boolean): integer, peril.HandDie[], peril.HandDie[]",
			"Sets aside the faces up to `aside`, and returns the best total of `keep` dice, those dice, and the spare ones, largest first. With `spare`, leaving the largest die spare matters more than the total.", (*hand).best},
	}}
}

// newHand returns an empty hand. Once the files have loaded, no hand outlives its
// command, so a simulation gives each command the same first few.
func newHand(rt *runtime) *hand {
	const shared = 8
	if rt.handsUsed < len(rt.hands) {
		h := rt.hands[rt.handsUsed]
		h.all, h.rolled, h.shown = h.all[:0], 0, nil
		rt.handsUsed++
		return h
	}
	h := &hand{runtime: rt}
	h.userData = lua.LUserData{Value: h, Metatable: rt.meta.hand}
	if rt.run.Tally != nil && len(rt.hands) < shared {
		rt.hands, rt.handsUsed = append(rt.hands, h), rt.handsUsed+1
	}
	return h
}

func (h *hand) add(L *lua.LState) int {
	first, labels := len(h.all), 3
	if L.Get(2).Type() == lua.LTNumber {
		count, d := h.args(L).count(2)
		for range count {
			h.all = append(h.all, dice.Rolled{Die: d})
		}
		labels++
	} else {
		h.all = h.args(L).appendDice(h.all, 2)
	}
	source, tag := L.OptString(labels, ""), L.OptString(labels+1, "")
	for i := first; i < len(h.all); i++ {
		h.all[i].Source, h.all[i].Tag = source, tag
	}
	h.checkRoom(len(h.all))
	h.run.Notice()
	return push(L, L.Get(1))
}

// appendDice appends argument n: dice, or notation for dice that a hand can hold.
func (a arguments) appendDice(all []dice.Rolled, n int) []dice.Rolled {
	if notation, ok := a.L.Get(n).(lua.LString); ok && strings.ContainsAny(string(notation), "!fF") {
		for group := range strings.FieldsSeq(strings.ReplaceAll(string(notation), ",", " ")) {
			if group == "+" {
				continue
			}
			more, ok := must(dice.Parse(group))(a.rt).Dice()
			if !ok {
				a.rt.failf("%q cannot be in a hand, which holds dice such as 2d8, 4dF and 3d6!; roll it with peril.roll", group)
			}
			all = append(all, more...)
			a.rt.checkRoom(len(all))
		}
		return all
	}
	pool := a.pool(n)
	for i := range pool.Len() {
		all = append(all, dice.Rolled{Die: pool.At(i)})
	}
	return all
}

func (h *hand) remove(L *lua.LState) int {
	i := handDie{h, vm.CheckInt(L, 2) - 1}
	if i.get(); i.index < h.rolled {
		h.rolled--
	}
	if i.index < len(h.shown) {
		h.shown = slices.Delete(h.shown, i.index, i.index+1)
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
		who = h.args(L).entity(2)
	}
	title := "rolls"
	if L.Get(3) != lua.LNil {
		title = h.args(L).formatShown(3)
	}
	if who != nil && !h.run.Quiet() {
		title = who.Name() + " " + title
	}
	for done := h.rolled; done < len(h.all); {
		h.vm.Charge(len(h.all) * 10)
		h.check(h.run.Dice.Throw(title, who, h.all[done:]))
		for end := len(h.all); done < end; done++ {
			if h.all[done].Explodes {
				h.explode(h.all[done])
			}
		}
	}
	shown := h.run.Dice.ReportRoll(title, h.all[h.rolled:])
	for i := range shown {
		h.shown = append(h.shown, &shown[i])
	}
	h.rolled = len(h.all)
	return push(L, L.Get(1))
}

// explode adds another die like d, if d shows its top face.
func (h *hand) explode(d dice.Rolled) {
	if d.Face == int(d.Die) {
		h.all = append(h.all, d)
		h.checkRoom(len(h.all))
	}
}

// showCounts copies what the i'th die counts for into its roll's report.
func (h *hand) showCounts(i int) {
	if i < len(h.shown) {
		h.shown[i].Counts = words.Clean(h.all[i].Counts)
	}
}

func (h *hand) total(L *lua.LState) int {
	total := 0
	for _, r := range h.faces() {
		if L.Get(2) == lua.LNil || r.Tag == L.CheckString(2) {
			total += r.Face
		}
	}
	return push(L, number(total))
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
	scores, names := h.args(L).scores(2)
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
		for die := range h.shown {
			h.all[die].Credit(scores, i)
			h.showCounts(die)
		}
	}
	return wanted
}

// best returns arguments n onward: keep, aside and spare.
func (a arguments) best(n int) dice.Best {
	b := dice.Best{Keep: vm.CheckInt(a.L, n), Aside: math.MinInt, Effect: a.L.OptBool(n+2, false)}
	if a.L.Get(n+1) != lua.LNil {
		b.Aside = vm.CheckInt(a.L, n+1)
	}
	if b.Keep < 0 {
		a.rt.failf("%d dice cannot be kept", b.Keep)
	}
	return b
}

func (h *hand) best(L *lua.LState) int {
	total, kept, spare, _ := h.args(L).best(2).Read(h.faces())
	return push(L, lua.LNumber(total), listOf(L, kept, h.at), listOf(L, spare, h.at))
}

func (h *hand) at(i int) lua.LValue {
	if i < 0 || i >= len(h.all) {
		return lua.LNil
	}
	for len(h.handles) <= i {
		h.handles = append(h.handles, wrap(handDie{h, len(h.handles)}, h.meta.handDie))
	}
	return h.handles[i]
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

func handMetatable(rt *runtime) *lua.LTable {
	length := func(L *lua.LState) int { return push(L, number(len(receiver[*hand](L).all))) }
	t := newMetatable(rt, sketchOf, metamethod{"__len", length})
	t.RawSetString("__index", methodTable(rt, handClass))
	return t
}
