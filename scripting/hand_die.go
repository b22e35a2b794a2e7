package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine/dice"
)

// A handDie is one die of a hand.
type handDie struct {
	*hand
	index int
}

func handDieClass() class[handDie] {
	return class[handDie]{"peril.HandDie", "One die in a hand.", []member[handDie]{
		{"die", "peril.Dice", "Its size, which may be changed before the roll. A Fudge die has none.", nil},
		{"face", "integer?", "What it shows, which may be changed after the roll.", nil},
		{"source", "string", "Where it came from.", nil},
		{"tag", "string", "What sort of die it is.", nil},
		{"counts", "string", "What it is shown to count for, such as `\"hit\"`, which may be set after the roll. It is only for show: `tally` leaves it alone in a simulation.", nil},
		{"index", "integer", "Its place in the hand.", nil},
	}}
}

func (d handDie) get() *dice.Rolled {
	if d.index < 0 || d.index >= len(d.all) {
		d.failf("a hand of %d has no die %d", len(d.all), d.index+1)
	}
	return &d.all[d.index]
}

func (d handDie) setFace(v lua.LValue) {
	r := d.get()
	if v == lua.LNumber(0) && !r.Die.Shows(0) { // to ParseFace, that is the 10 of a real d10
		d.failf("a %v has no face 0; it shows 1 to %d", r.Die, r.Die)
	}
	r.Face = must(r.Die.ParseFace(v.String()))(d.runtime)
}

func (d handDie) String() string {
	if d.index < d.rolled {
		return d.get().String()
	}
	return d.get().Die.String()
}

func handDieMetatable(rt *runtime) *lua.LTable {
	unknown := methods(rt, handDieClass)
	return newMetatable(rt, sketchOf,
		metamethod{"__index", func(L *lua.LState) int {
			switch d, name := receiver[handDie](L), L.CheckString(2); name {
			case "die":
				return push(L, rt.die(d.get().Die))
			case "face":
				if d.index >= d.rolled {
					return push(L, lua.LNil)
				}
				return push(L, number(d.get().Face))
			case "source":
				return push(L, text(d.get().Source))
			case "tag":
				return push(L, text(d.get().Tag))
			case "counts":
				return push(L, text(d.get().Counts))
			case "index":
				return push(L, number(d.index+1))
			default:
				return push(L, unknown(name))
			}
		}},
		metamethod{"__newindex", func(L *lua.LState) int {
			switch d, name := receiver[handDie](L), L.CheckString(2); {
			case name == "die" && d.index >= d.rolled:
				size := rt.single(rt.args(L).pool(3))
				d.get().Die, d.get().Explodes = size, d.get().Explodes && size > 1
			case name == "face" && d.index < d.rolled:
				d.setFace(L.Get(3))
			case name == "counts" && d.index < d.rolled:
				d.get().Counts = L.OptString(3, "")
				d.showCounts(d.index)
			default:
				rt.failf("only a die's size can be changed before the roll, and only its face and what it counts for after")
			}
			return 0
		}})
}
