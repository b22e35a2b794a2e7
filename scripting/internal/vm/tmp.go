package vm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

type Chunk struct {
	proto    *lua.FunctionProto
	source   string
	operands map[*lua.FunctionProto][][]string
}

func Compile(file, source string) (*Chunk, error) {
	stmts, err := parse.Parse(strings.NewReader(source), file)
	if err != nil {
		return nil, &Error{File: file, Msg: err.Error()}
	}
	proto, err := lua.Compile(stmts, file)
	if err != nil {
		return nil, &Error{File: file, Msg: err.Error()}
	}
	return &Chunk{proto: proto, source: source}, nil
}
func Lint(chunks []*Chunk, globals []string) []*Error { return nil }
func (v *VM) stringMetatable() lua.LValue {
	L := v.State()
	lua.OpenBase(L)
	lua.OpenTable(L)
	lua.OpenString(L)
	lua.OpenMath(L)
	L.SetTop(0)
	return L.GetMetatable(lua.LString(""))
}
func (v *VM) explain(thrown any) *Error {
	if err, ok := thrown.(error); ok {
		return v.wrap(err)
	}
	return v.errorHere("panic")
}
func (v *VM) NewEnv() *lua.LTable {
	env, meta := v.State().NewTable(), v.State().NewTable()
	meta.RawSetString("__index", v.State().Env)
	env.Metatable = meta
	return env
}
func (v *VM) SetGlobal(name string, value lua.LValue) { v.State().SetGlobal(name, value) }
func CheckInt(L *lua.LState, n int) int               { return L.CheckInt(n) }
func ToString(L *lua.LState, v lua.LValue) string     { return L.ToStringMeta(v).String() }

type View interface {
	Table() *lua.LTable
	Store(*lua.LTable)
}
