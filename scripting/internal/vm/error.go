package vm

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// An Error is a fault in Lua code, found when it is compiled, linted or run.
type Error struct {
	File   string // empty if no Lua was running
	Line   int
	Msg    string
	Source string  // the text of that line, without its indentation
	Stack  []Frame // the innermost calls, innermost first
	Err    error   // what was given to Raise or Abort, if anything

	value lua.LValue // what pcall yields, if not Error()
}

func (e *Error) Error() string {
	switch {
	case e.File == "":
		return e.Msg
	case e.Line == 0:
		return e.File + ": " + e.Msg
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Msg)
}

func (e *Error) Unwrap() error { return e.Err }

// luaValue returns the error as Lua sees it.
func (e *Error) luaValue() lua.LValue {
	if e.value != nil {
		return e.value
	}
	return lua.LString(e.Error())
}

// A Frame is a call in progress.
type Frame struct {
	File string
	Line int
}

// A call is a function in progress, in Go or in Lua.
type call struct {
	fn    *lua.LFunction
	state *lua.LState
	debug *lua.Debug
}

func (c call) line() int { return c.debug.CurrentLine }

// pc returns the index of the instruction that a Lua function is running, or
// -1. Debug holds it but does not export it.
func (c call) pc() int {
	return int(reflect.ValueOf(c.debug).Elem().FieldByName("frame").Elem().FieldByName("Pc").Int()) - 1
}

// calls yields the calls in progress, innermost first.
func (v *VM) calls() iter.Seq[call] {
	return func(yield func(call) bool) {
		for _, L := range slices.Backward(v.states[:v.depth]) {
			for level := 0; ; level++ {
				debug, ok := L.GetStack(level)
				if !ok {
					break
				}
				value, _ := L.GetInfo("fl", debug, nil)
				fn := value.(*lua.LFunction)
				standIn := fn.IsG && fn.Proto != nil // for a function that is compiled lazily
				if fn != v.entry && !standIn && !yield(call{fn, L, debug}) {
					return
				}
			}
		}
	}
}

// luaCall returns the innermost call of a Lua function.
func (v *VM) luaCall() (call, bool) {
	for c := range v.calls() {
		if !c.fn.IsG {
			return c, true
		}
	}
	return call{}, false
}

// Where returns the innermost Lua line now running, or "" and 0.
func (v *VM) Where() (file string, line int) {
	if c, ok := v.luaCall(); ok {
		return c.fn.Proto.SourceName, c.line()
	}
	return "", 0
}

// errorHere returns an error at the innermost Lua line.
func (v *VM) errorHere(msg string) *Error {
	const mostFrames = 12
	e := &Error{Msg: msg}
	for c := range v.calls() {
		if c.fn.IsG {
			continue
		}
		if e.Stack == nil {
			v.place(e, c)
		}
		if e.Stack = append(e.Stack, Frame{c.fn.Proto.SourceName, c.line()}); len(e.Stack) == mostFrames {
			break
		}
	}
	return e
}

// place puts e at the line that the Lua function c is running.
func (v *VM) place(e *Error, c call) {
	e.File, e.Line = c.fn.Proto.SourceName, c.line()
	e.Source = sourceLine(v.origins[c.fn.Proto].source, e.Line)
}

// sourceLine returns line n of source, trimmed and of a length fit to show.
func sourceLine(source string, n int) string {
	const longest = 200
	for line := range strings.Lines(source) {
		if n--; n == 0 {
			if line = strings.TrimSpace(line); len(line) > longest {
				return strings.ToValidUTF8(line[:longest], "") + "…"
			}
			return line
		}
	}
	return ""
}
