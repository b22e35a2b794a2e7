package vm

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Code can run long only by calling functions or going round loops, so the body
// of each starts by paying a toll: a step, and one more for each statement.
// gopher-lua's own hook, a context that it polls before every instruction, would
// slow a simulation by a twentieth.

// maxToll spares a long body that is usually left at its first test.
const maxToll = 8

// A toll is a constant that charges the budget when it is compared with another.
// That takes one instruction, and is far cheaper than a call.
type toll struct {
	steps  int
	budget *budget // nil in a Chunk, which many VMs share
}

func (t *toll) String() string { return "toll" }

// Type is what a comparison calls. It heeds the brake without waiting for the lease
// to end, since one step, such as t[1e6] = 1, can take 16 MiB.
func (t *toll) Type() lua.LValueType {
	if t.budget.lease -= t.steps; t.budget.lease < 0 || t.budget.brake.On() {
		t.budget.renew(false)
	}
	return lua.LTChannel // which no other constant is
}

// tollPrefix and a number of steps make the string that patch turns into a toll.
const tollPrefix = "\x00intrinsic toll "

// withToll returns the body of a function or a loop, starting with
// "if toll ~= 0 then end".
func withToll(at ast.PositionHolder, body []ast.Stmt) []ast.Stmt {
	price := on(at, &ast.StringExpr{Value: tollPrefix + strconv.Itoa(min(1+longestWay(body), maxToll))})
	pay := on(at, &ast.RelationalOpExpr{Operator: "~=", Lhs: price, Rhs: on(at, &ast.NumberExpr{Value: "0"})})
	return slices.Insert(body, 0, ast.Stmt(on(at, &ast.IfStmt{Condition: pay})))
}

// longestWay returns the most statements that one pass through a block can run,
// leaving out those of inner loops and functions, which pay for themselves.
func longestWay(block []ast.Stmt) (n int) {
	for _, s := range block {
		switch s := s.(type) {
		case *ast.DoBlockStmt:
			n += longestWay(s.Stmts)
		case *ast.IfStmt:
			n += 1 + longestBranch(s)
		default:
			n++
		}
	}
	return n
}

func longestBranch(s *ast.IfStmt) (n int) {
	for ; elseIf(s) != nil; s = elseIf(s) {
		n = max(n, longestWay(s.Then))
	}
	return max(n, longestWay(s.Then), longestWay(s.Else))
}

// bind returns a copy of p, a function of c, whose tolls are paid from v's budget.
func (v *VM) bind(c *Chunk, p *lua.FunctionProto) *lua.FunctionProto {
	bound := *p
	bound.Constants, bound.FunctionPrototypes = slices.Clone(p.Constants), slices.Clone(p.FunctionPrototypes)
	for i, constant := range p.Constants {
		if t, ok := constant.(*toll); ok {
			v.tolls[t.steps] = toll{t.steps, &v.budget}
			bound.Constants[i] = &v.tolls[t.steps]
		}
	}
	for i, inner := range p.FunctionPrototypes {
		bound.FunctionPrototypes[i] = v.bind(c, inner)
	}
	v.origins[&bound] = origin{c.source, c.operands[p]}
	return &bound
}

// An origin is what errors need to know of a function's source.
type origin struct {
	source   string     // of its whole file
	operands [][]string // of each instruction
}
