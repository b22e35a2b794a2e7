package vm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// CompileLazily is like Compile, but leaves the body of each function until it
// is first called, which most never are. The code means the same. But a mistake
// in a body is then found late, and Lint finds nothing, so it is for files that
// are known to compile.
func CompileLazily(file, source string) (*Chunk, error) {
	o := outline{file: file, source: source, assigned: map[string]bool{}, levels: []level{{}}}
	if plain, fault := scan(source, o.note); fault == nil && len(source) <= maxSource {
		r := newRewriter()
		r.outline = &o
		if c, fault := r.compile(file, source, o.skeleton(plain)); fault == nil && !o.sharesVariable {
			return c, nil
		}
	}
	return Compile(file, source)
}

// A body is a function that has been left out of its file's chunk. It is given
// copies of the file's locals, which is sound only because they never change.
type body struct {
	*outline
	text       string // from after its parameters to before its end
	start, end int    // of text, in the file's plain source
	line       int    // on which text starts

	header       lua.FunctionProto // says where it is, and what its parameters are
	parameters   string
	locals       []string // those of the file that it may use
	self         string   // the one that holds the function itself, if any
	declarations string   // of all those, as Lua

	once     sync.Once
	compiled atomic.Pointer[Chunk]
	fault    *Error
}

const bodyPrefix = "\x00intrinsic body "

// postpone returns a call that makes the function which e has been emptied of.
func (r *rewriter) postpone(e *ast.FunctionExpr, parameters ...string) ast.Expr {
	number := e.Stmts[0].(*ast.ReturnStmt).Exprs[0].(*ast.NumberExpr).Value
	b := r.outline.body(number)
	parameters = append(parameters, e.ParList.Names...)
	b.header = lua.FunctionProto{SourceName: b.file, LineDefined: e.Line(), LastLineDefined: e.LastLine(), NumParameters: uint8(len(parameters))}
	for _, name := range parameters {
		b.header.DbgLocals = append(b.header.DbgLocals, &lua.DbgLocalInfo{Name: name})
	}
	if e.ParList.HasVargs {
		parameters = append(parameters, "...")
	}
	b.parameters = strings.Join(parameters, ",")

	var values []ast.Expr
	for s := r.scope; s != nil; s = s.outer {
		for _, l := range s.locals {
			if !mentions(b.text, l.name) || r.scope.find(l.name) != l {
				continue
			}
			b.sharesVariable = b.sharesVariable || b.assigned[l.name]
			b.declarations += " local " + l.name
			if l.value == e {
				b.self = l.name
			} else {
				b.locals, values = append(b.locals, l.name), append(values, on(e, &ast.IdentExpr{Value: l.name}))
			}
		}
	}
	return one(callIntrinsic(e, bodyPrefix+number, values...))
}

// mentions reports whether name stands in text as a whole word.
func mentions(text, name string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			return false
		}
		start := from + i
		from = start + len(name)
		if (start == 0 || !isWordByte(text[start-1])) && (from == len(text) || !isWordByte(text[from])) {
			return true
		}
	}
}

// postponeDefinition rewrites "function a.b:c() … end" as an assignment.
func (r *rewriter) postponeDefinition(s *ast.FuncDefStmt) ast.Stmt {
	target, parameters := s.Name.Func, []string(nil)
	if target == nil {
		target = on(s, &ast.AttrGetExpr{Object: s.Name.Receiver, Key: on(s, &ast.StringExpr{Value: s.Name.Method})})
		parameters = []string{"self"}
	}
	return on(s, &ast.AssignStmt{Lhs: []ast.Expr{r.target(target)}, Rhs: []ast.Expr{r.postpone(s.Func, parameters...)}})
}

func (o *outline) body(number string) *body {
	i, _ := strconv.Atoi(number)
	return o.bodies[i]
}

// compile compiles the function on its own, on the lines that it has in its file.
func (b *body) compile() (*Chunk, *Error) {
	b.once.Do(func() {
		text := fmt.Sprintf("%s%s return function(%s%s)%s end",
			strings.Repeat("\n", b.header.LineDefined-1), b.declarations, b.parameters, strings.Repeat("\n", b.line-b.header.LineDefined), b.text)
		c, fault := newRewriter().compile(b.file, b.source, text)
		if b.fault = fault; fault == nil {
			b.compiled.Store(c)
		} else {
			fault.File, fault.Source = b.file, sourceLine(b.source, fault.Line)
		}
	})
	return b.compiled.Load(), b.fault
}

// create is called with the values of b's locals, and returns the function. Until
// that has been compiled, it is a Go function that turns into it at its first call.
func (b *body) create(L *lua.LState) int {
	v := of(L)
	maker, _ := v.luaCall()
	values := make([]lua.LValue, L.GetTop())
	for i := range values {
		values[i] = L.Get(i + 1)
	}
	f := &lua.LFunction{IsG: true, Env: maker.fn.Env, Proto: &b.header}
	finished := func(c *Chunk) lua.LFunction {
		proto := v.bind(c, c.proto.FunctionPrototypes[0])
		upvalues := make([]*lua.Upvalue, len(proto.DbgUpvalues))
		for i, name := range proto.DbgUpvalues {
			if upvalues[i] = new(lua.Upvalue); name == b.self {
				upvalues[i].SetValue(f)
			} else {
				upvalues[i].SetValue(values[slices.Index(b.locals, name)])
			}
		}
		return lua.LFunction{Env: f.Env, Proto: proto, Upvalues: upvalues}
	}
	running := 0
	f.GFunction = func(L *lua.LState) int {
		c, fault := b.compile()
		if fault != nil {
			panic(fault)
		}
		compiled := finished(c)
		running++
		L.Insert(&compiled, 1)
		L.Call(L.GetTop()-1, lua.MultRet)
		if running--; running == 0 { // a function must not change while it is on the stack
			*f = compiled
		}
		return L.GetTop()
	}
	if c := b.compiled.Load(); c != nil {
		*f = finished(c)
	}
	L.Push(f)
	return 1
}
