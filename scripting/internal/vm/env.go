package vm

import (
	"fmt"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/words"
)

// An entry is a function of the library. Lists of them are in order of name,
// which is the order that pairs gives.
type entry struct {
	name string
	fn   lua.LGFunction
}

func namesOf(entries []entry) []string {
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.name
	}
	return names
}

func goFunction(fn lua.LGFunction) *lua.LFunction { return &lua.LFunction{IsG: true, GFunction: fn} }

func tableOf(L *lua.LState, entries ...entry) *lua.LTable {
	t := L.CreateTable(0, len(entries))
	for _, e := range entries {
		t.RawSetString(e.name, goFunction(e.fn))
	}
	return t
}

// libraryNames returns the allowlist: the globals of every environment.
func libraryNames() []string {
	return append(namesOf(baseLibrary()), "_VERSION", "math", "string", "table")
}

// NewEnv returns a global environment that falls back on the allowlist. Reading
// a name that was never assigned is an error. It has its own math, string and
// table, so a script that changes them disturbs no other.
func (v *VM) NewEnv() *lua.LTable {
	L := v.State()
	env := L.CreateTable(0, 8)
	defined := map[string]bool{} // even if nil now
	index := func(L *lua.LState) int {
		name := L.CheckString(2)
		if defined[name] {
			return 0
		}
		value := v.global(name)
		if value == nil {
			known := slices.Concat(libraryNames(), slices.Collect(maps.Keys(defined)))
			env.ForEach(func(key, _ lua.LValue) { known = append(known, key.String()) }) // with what the host has set
			slices.Sort(known)
			fail(L, "%s", unknownGlobal(name, slices.Compact(known)))
		}
		defined[name] = true
		env.RawSetString(name, value) // so that the next read is a plain one
		L.Push(value)
		return 1
	}
	assign := func(L *lua.LState) int {
		name := L.CheckString(2)
		defined[name] = true
		env.RawSetString(name, L.Get(3))
		return 0
	}
	env.Metatable = tableOf(L, entry{"__index", index}, entry{"__newindex", assign})
	return env
}

// global returns what name means in a new environment, or nil. The library is
// built on demand, since most commands use little of it.
func (v *VM) global(name string) lua.LValue {
	L := v.State()
	switch name {
	case "_VERSION":
		return lua.LString(lua.LuaVersion)
	case "math":
		t := library(L, name, mathLibrary())
		t.RawSetString("huge", lua.LNumber(math.Inf(1)))
		t.RawSetString("pi", lua.LNumber(math.Pi))
		return t
	case "string":
		return library(L, name, stringLibrary())
	case "table":
		return library(L, name, tableLibrary())
	}
	for _, e := range baseLibrary() {
		if e.name == name {
			return goFunction(e.fn)
		}
	}
	return nil
}

// library returns a table of functions in which a misspelt name is an error.
func library(L *lua.LState, name string, entries []entry) *lua.LTable {
	t := tableOf(L, entries...)
	t.Metatable = tableOf(L, entry{"__index", func(L *lua.LState) int {
		key := ToString(L, L.Get(2))
		if why := leftOut(name + "." + key); why != "" {
			fail(L, "%s", why)
		}
		var known []string
		for k, _ := t.Next(lua.LNil); k != lua.LNil; k, _ = t.Next(k) {
			known = append(known, ToString(L, k))
		}
		fail(L, "there is no %s.%s%s", name, key, words.DidYouMean(key, known))
		return 0
	}})
	return t
}

// stringMetatable returns the metatable of strings, which scripts cannot reach.
// The standard methods are fixed. Others come from the caller's own string table.
func (v *VM) stringMetatable() *lua.LTable {
	L := v.State()
	methods := tableOf(L, stringLibrary()...)
	methods.Metatable = tableOf(L, entry{"__index", func(L *lua.LState) int {
		if c, ok := v.luaCall(); ok {
			if own, ok := c.fn.Env.RawGetString("string").(*lua.LTable); ok {
				L.Push(own.RawGet(L.Get(2)))
				return 1
			}
		}
		return 0
	}})
	meta := tableOf(L, stringArithmetic()...)
	meta.RawSetString("__index", methods)
	meta.RawSetString("__metatable", lua.LFalse)
	return meta
}

func unknownGlobal(name string, known []string) string {
	if why := leftOut(name); why != "" {
		return why
	}
	hint := words.DidYouMean(name, known)
	switch {
	case name == "self":
		hint = `; add it to the function's parameters`
	case among(name, "null None undefined"):
		hint = `; did you mean "nil"?`
	case among(name, "True False"):
		hint = words.DidYouMean(name, []string{"true", "false"})
	}
	return fmt.Sprintf("there is no variable %q%s", name, hint)
}

// leftOut explains the absence of a standard name, or returns "".
func leftOut(name string) string {
	var why string
	switch name {
	case "xpcall":
		why = "use pcall"
	case "coroutine":
		why = "use plain functions and loops"
	case "os", "io":
		why = "a script cannot reach files, other programs or the clock"
	case "load", "loadstring", "loadfile", "dofile", "require", "module", "package", "string.dump":
		why = "code comes only from a pack's own files"
	case "_G", "getfenv", "setfenv", "debug", "newproxy":
		why = "keep what you need in a table of your own"
	case "collectgarbage", "gcinfo":
		why = "memory looks after itself"
	case "math.randomseed":
		why = "math.random follows the game's seed"
	default:
		return ""
	}
	return fmt.Sprintf("%s is left out of Peril's Lua; %s", name, why)
}
