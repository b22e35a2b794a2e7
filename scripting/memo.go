package scripting

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/state"
)

// A memo starts afresh when it reaches one of these limits.
const (
	memoNames   = 4096 // different first arguments
	memoPerName = 256  // different calls with one first argument
)

// A memoCall is one call's further arguments, and its result.
type memoCall struct {
	args   []state.Value
	result lua.LValue
}

// memo implements peril.memo. Arguments are compared as saved values, which never
// change, so a table that has been written to since is a different argument.
func (s *scope) memo(L *lua.LState) int {
	f, calls := L.CheckFunction(1), map[string][]memoCall{}
	var room []state.Value
	return push(L, s.function(func(L *lua.LState) int {
		name, args := L.CheckString(1), room[:0]
		for n := 2; n <= L.GetTop(); n++ {
			if v := asView(L.Get(n)); v != nil { // it is saved already, so needs no checks
				args = append(args, v.saved)
			} else {
				args = append(args, s.value(L.Get(n)))
			}
		}
		room = args
		for _, call := range slices.Backward(calls[name]) { // the latest is the likeliest
			if slices.EqualFunc(call.args, args, state.Equal) {
				return push(L, call.result)
			}
		}
		args = slices.Clone(args) // since f may call this again
		L.Insert(f, 1)
		L.Call(L.GetTop()-1, 1)
		if len(calls) == memoNames {
			clear(calls)
		} else if len(calls[name]) == memoPerName {
			calls[name] = nil
		}
		calls[name] = append(calls[name], memoCall{args, L.Get(-1)})
		return 1
	}))
}
