package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine/rules"
	"peril/engine/state"
)

// details are a Lua table as [rules.Details].
type details struct{ table *lua.LTable }

// tableOf returns what Lua is given for d, or nil if the engine is asking.
func tableOf(d rules.Details) lua.LValue {
	switch d := d.(type) {
	case details:
		return d.table
	case *eventHandle:
		return &d.userData
	case answers:
		return d.answersSoFar()
	}
	return lua.LNil
}

// Value is never wanted of a question's details.
func (d details) Value(string) state.Value { return nil }

func (d details) Entity(field string) *state.Entity {
	e, _ := unwrap[*state.Entity](d.table.RawGetString(field))
	return e
}

func (d details) Mentions(e *state.Entity) bool {
	for _, v := range entries(d.table) {
		if other, _ := unwrap[*state.Entity](v); other == e {
			return true
		}
	}
	return false
}

func (d details) String() string { return sketch(d.table, 2) }
