package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"peril/engine/dice"
)

// Dice are userdata that hold a dice.Pool. This file deals with the two mistakes
// in using them that no metamethod can see.

// diceComparison rewrites x == y so that it is true of dice and their notation. It
// returns nil where one side can be seen to be neither, since a call is slower.
func (r *rewriter) diceComparison(e *ast.RelationalOpExpr) ast.Expr {
	if e.Operator != "==" && e.Operator != "~=" || !mayBeDice(e.Lhs) || !mayBeDice(e.Rhs) {
		return nil
	}
	equal := one(callIntrinsic(e, equalName, one(r.left(e.Lhs)), one(r.expr(e.Rhs))))
	if e.Operator == "~=" {
		return on(e, &ast.UnaryNotOpExpr{Expr: equal})
	}
	return equal
}

// mayBeDice reports whether e may give dice, or their notation.
func mayBeDice(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.NilExpr, *ast.TrueExpr, *ast.FalseExpr, *ast.NumberExpr, *ast.TableExpr, *ast.FunctionExpr,
		*ast.RelationalOpExpr, *ast.UnaryNotOpExpr, *ast.UnaryLenOpExpr:
		return false
	case *ast.StringExpr:
		if !strings.ContainsAny(e.Value, "0123456789") {
			return e.Value == "none"
		}
		_, err := dice.ParsePool(e.Value)
		return err == nil
	}
	return true
}

// equal(a, b) is a == b, except that dice equal their notation.
func equal(L *lua.LState) int {
	a, b := L.Get(1), L.Get(2)
	L.Push(lua.LBool(L.Equal(a, b) || isNotationOf(a, b) || isNotationOf(b, a)))
	return 1
}

func isNotationOf(text, value lua.LValue) bool {
	pool, isDice := poolOf(value)
	notation, isText := text.(lua.LString)
	if !isDice || !isText {
		return false
	}
	spelt, err := dice.ParsePool(string(notation))
	return err == nil && spelt.Equal(pool)
}

func poolOf(v lua.LValue) (pool dice.Pool, ok bool) {
	if u, isUserData := v.(*lua.LUserData); isUserData {
		pool, ok = u.Value.(dice.Pool)
	}
	return pool, ok
}

// callStatement rewrites a call whose results are not used. If it may be of a
// method that makes new dice, the receiver is first checked not to be dice.
func (r *rewriter) callStatement(e *ast.FuncCallExpr) {
	receiver := nameOf(e.Receiver)
	r.expr(e)
	if !slices.Contains([]string{"step_up", "step_down", "step", "remove"}, e.Method) {
		return
	}
	if receiver == "" || strings.HasSuffix(receiver, ")") {
		receiver = "x"
	}
	advice := "dice never change, so the result of :" + e.Method + " is lost; assign it, as in " + receiver + " = " + receiver + ":" + e.Method + "(…)"
	if strings.HasPrefix(e.Method, "step_") { // other things have a step and a remove
		r.uses.lostDice = append(r.uses.lostDice, lostDice{mention{e.Method, e.Line() & lineMask}, advice})
	}
	e.Receiver = one(callIntrinsic(e, notDiceName, one(e.Receiver), on(e, &ast.StringExpr{Value: advice})))
}

// lostDice is a statement that calls a method which only dice are known to have.
type lostDice struct {
	mention
	advice string
}

// notDice(x, advice) returns x, or raises the advice if x is dice.
func notDice(L *lua.LState) int {
	if _, isDice := poolOf(L.Get(1)); isDice {
		fail(L, "%s", L.Get(2))
	}
	L.SetTop(1)
	return 1
}
