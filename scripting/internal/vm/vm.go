// Package vm is a Lua 5.1 that can be trusted, built on gopher-lua.
//
// It mends the code that gopher-lua would miscompile, brings its own standard
// library, gives the same results on every run, stops code that runs away, and
// reports errors in words that the author of a script can act on. A buggy
// script gives an error; a hostile one is not promised to be harmless.
package vm

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxSource  = 256 << 10  // bytes in a file
	maxNesting = 200        // levels of nesting in a file
	maxSteps   = 10_000_000 // between one Refill and the next
	maxString  = 1 << 20    // bytes in a string
	maxList    = 1 << 20    // items in a list
	maxValues  = 8000       // results of one library call
	maxCalls   = 1000       // calls in progress on one LState
	maxStates  = 100        // Protects in progress
)

// By default, t[6e7] = 1 allocates a gigabyte. There is no setting but this.
// Items from that index on are kept, but left out of a list's length; so a list
// has room for one too many, which is how checkLength can tell.
func init() { lua.MaxArrayIndex = maxList + 2 }

// A Host is what Lua's library needs of the program around it.
type Host struct {
	Print  func(text string)        // one call of print, with no trailing newline
	Random func(n uint64) uint64    // uniform in [0, n); backs math.random
	Begin  func() (rollback func()) // may be nil; pcall calls it first, and rollback if it catches an error
}

// A VM runs Lua for one goroutine at a time.
type VM struct {
	host   Host
	budget budget
	tolls  [maxToll + 1]toll // by price
	fatal  *Error
	caught *Error // what pcall last caught, in case Lua raises it again

	origins map[*lua.FunctionProto]origin

	numbered         map[lua.LValue]int // by tostring
	catching, pcalls int                // the number of the innermost pcall, or 0, and of the latest
	undos            []func()
	atRest           []func()

	// An error closes every upvalue of the LState that it is raised on, even
	// those of functions that will carry on. So each Protect has its own.
	states   []*lua.LState
	depth    int            // how many of the states are in use
	entry    *lua.LFunction // runs body
	body     func() error
	returned error  // by body
	failed   *Error // what body raised
}

// New returns a VM with a full budget.
func New(host Host) *VM {
	v := &VM{host: host, origins: map[*lua.FunctionProto]origin{}}
	L := v.newState()
	v.states = append(v.states, L)
	L.G.Registry.RawSetInt(vmIndex, &lua.LUserData{Value: v})
	v.entry = L.NewFunction(v.enter)
	v.Refill(context.Background())
	L.SetMetatable(lua.LString(""), v.stringMetatable())
	return v
}

func (v *VM) newState() *lua.LState {
	L := lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    maxCalls,
		RegistrySize:     256,
		RegistryGrowStep: 2048,
		RegistryMaxSize:  1 << 17,
	})
	if len(v.states) > 0 {
		L.G, L.Env = v.states[0].G, v.states[0].Env
	}
	return L
}

// vmIndex is where Lua's registry keeps the VM.
const vmIndex = 1

// of returns the VM that L belongs to.
func of(L *lua.LState) *VM { return L.G.Registry.RawGetInt(vmIndex).(*lua.LUserData).Value.(*VM) }

// Close releases the VM, which must not be used again.
func (v *VM) Close() {
	for _, L := range v.states {
		L.Close()
	}
	v.states = nil
}

// State returns the LState now running. A nested Protect, like pcall, runs on
// one of its own.
func (v *VM) State() *lua.LState { return v.states[max(v.depth-1, 0)] }

// Load returns a function that runs c with env as its globals.
func (v *VM) Load(c *Chunk, env *lua.LTable) *lua.LFunction {
	return &lua.LFunction{Proto: v.bind(c, c.proto), Env: env}
}

// Protect runs f, which calls Lua through State, and returns any Lua error,
// raised Go error or panic as an *Error. It may be called under running Lua.
// What f leaves on the stack is dropped. While a fatal error is in force,
// Protect returns it without running f.
func (v *VM) Protect(f func()) error {
	_, failure := v.Try(func() error { f(); return nil })
	return failure
}

// Try is Protect for a function that may also return an error of its own.
func (v *VM) Try(f func() error) (returned, failure error) {
	if err := v.protect(f); err != nil {
		return nil, err
	}
	return v.returned, nil
}

// AtRest has f called once, when the outermost Protect ends. It must not raise.
func (v *VM) AtRest(f func()) { v.atRest = append(v.atRest, f) }

// Catching returns a number that identifies the innermost pcall, or 0 if there is none.
func (v *VM) Catching() int { return v.catching }

// IfCaught has undo called if a pcall that is now in progress catches an error:
// after the host's rollback, and latest first.
func (v *VM) IfCaught(undo func()) {
	if v.catching != 0 {
		v.undos = append(v.undos, undo)
	}
}

func (v *VM) protect(f func() error) *Error {
	switch {
	case v.fatal != nil:
		return v.fatal
	case v.depth == maxStates:
		return v.errorHere(fmt.Sprintf("stack overflow: protected calls are nested more than %d deep", maxStates))
	case v.depth == len(v.states):
		v.states = append(v.states, v.newState())
	}
	L := v.states[v.depth]
	v.depth++
	v.body = f
	L.Push(v.entry)
	escaped := L.PCall(0, 0, nil)
	v.depth--
	err := v.failed
	v.body, v.failed = nil, nil
	if v.depth == 0 {
		for _, f := range v.atRest {
			f()
		}
		v.atRest = v.atRest[:0]
	}
	switch {
	case v.fatal != nil:
		return v.fatal
	case err == nil && escaped != nil:
		return &Error{Msg: "internal error: " + escaped.Error()}
	}
	return err
}

// enter runs body. It meets a panic while Lua's frames are still there to be
// read, then raises a Lua error so that their upvalues are closed.
func (v *VM) enter(L *lua.LState) int {
	L.Panic = unwind
	defer func() {
		if thrown := recover(); thrown != nil {
			v.failed = v.explain(thrown)
			L.Error(lua.LNil, 0)
		}
	}()
	v.returned = v.body()
	return 0
}

// unwind is how an LState raises. The placeholder keeps PCall from building a
// traceback that nobody reads.
func unwind(L *lua.LState) {
	panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: L.Get(-1), StackTrace: "-"})
}

// Raise raises err as a Lua error at the calling line, and does not return.
// To pcall it is a string. An *Error keeps its place.
func (v *VM) Raise(err error) { panic(v.wrap(err)) }

// Abort is like Raise, but the error is fatal: pcall cannot catch it, and no
// Lua function or loop starts until Refill.
func (v *VM) Abort(err error) {
	if v.fatal == nil {
		v.fatal = v.wrap(err)
	}
	v.budget.lease = 0
	panic(v.fatal)
}

// Fatal returns the fatal error in force, or nil.
func (v *VM) Fatal() error {
	if v.fatal == nil {
		return nil
	}
	return v.fatal
}

func (v *VM) wrap(err error) *Error {
	if e, ok := err.(*Error); ok {
		return e
	}
	e := v.errorHere(err.Error())
	e.Err = err
	return e
}

// fail raises a Lua error at the calling line.
func fail(L *lua.LState, format string, args ...any) {
	panic(of(L).errorHere(fmt.Sprintf(format, args...)))
}
