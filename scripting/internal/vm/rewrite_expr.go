package vm

import (
	"math"
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

const (
	maxChain   = 1000   // operators in a row; folding them takes quadratic time
	maxLiteral = 25_550 // list items in one constructor; the compiler drops the rest
)

// The compiler copies a node's line to its instructions, so the bits above the
// line carry an index into rewriter.operands until patch takes them off.
const (
	lineBits = 19
	lineMask = 1<<lineBits - 1
)

// label records the names of a node's operands, for an error to use.
func (r *rewriter) label(node ast.PositionHolder, names ...string) {
	if len(r.operands) < math.MaxInt>>lineBits {
		node.SetLine(node.Line()&lineMask | len(r.operands)<<lineBits)
		r.operands = append(r.operands, names)
	}
}

func (r *rewriter) exprs(list []ast.Expr) {
	for i, e := range list {
		list[i] = r.expr(e)
	}
}

// expr rewrites an expression that is one level further in.
func (r *rewriter) expr(e ast.Expr) ast.Expr {
	if r.depth > maxNesting+1 {
		r.refuse(e, tooDeep, maxNesting)
		return e
	}
	r.depth++
	defer func() { r.depth-- }()
	return r.node(e)
}

// left rewrites a left operand, which is deeper in the tree but not to the eye.
func (r *rewriter) left(e ast.Expr) ast.Expr {
	if r.chain > maxChain {
		r.refuse(e, "the expression is longer than the limit of %d operations; work it out in parts", maxChain)
		return e
	}
	r.chain++
	defer func() { r.chain-- }()
	return r.node(e)
}

func (r *rewriter) node(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.NumberExpr:
		n, _ := parseNumber(e.Value) // the compiler would read 0010 as octal
		e.Value = strconv.FormatFloat(n, 'g', -1, 64)
	case *ast.IdentExpr:
		r.noteRead(e, false)
	case *ast.AttrGetExpr:
		r.label(e, nameOf(e.Object), nameOf(e.Key))
		e.Object, e.Key = r.left(e.Object), r.expr(e.Key)
	case *ast.FuncCallExpr:
		r.call(e)
	case *ast.FunctionExpr:
		if r.outline != nil {
			return r.postpone(e)
		}
		r.function(e)
	case *ast.TableExpr:
		return r.table(e)
	case *ast.StringConcatOpExpr:
		return r.concat(e)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = opaque(r.left(e.Lhs)), r.expr(e.Rhs)
	case *ast.RelationalOpExpr:
		if call := r.diceComparison(e); call != nil {
			return call
		}
		if e.Operator[0] == '>' { // compiled as < with the sides swapped
			r.label(e, nameOf(e.Rhs), nameOf(e.Lhs))
		} else if e.Operator[0] == '<' {
			r.label(e, nameOf(e.Lhs), nameOf(e.Rhs))
		}
		length, isLength := e.Lhs.(*ast.UnaryLenOpExpr)
		e.Lhs, e.Rhs = r.left(e.Lhs), r.expr(e.Rhs)
		if isLength && isShortLength(e.Rhs) {
			e.Lhs = length // unchecked, since even a list that is too long compares rightly
		}
	case *ast.ArithmeticOpExpr:
		r.label(e, nameOf(e.Lhs), nameOf(e.Rhs))
		e.Lhs, e.Rhs = r.left(e.Lhs), r.expr(e.Rhs)
	case *ast.UnaryMinusOpExpr:
		r.label(e, nameOf(e.Expr))
		e.Expr = r.expr(e.Expr)
	case *ast.UnaryLenOpExpr:
		r.label(e, nameOf(e.Expr))
		e.Expr = r.expr(e.Expr)
		return one(callIntrinsic(e, lengthName, e))
	case *ast.UnaryNotOpExpr:
		e.Expr = opaque(r.expr(e.Expr))
	}
	return e
}

// isShortLength reports whether e is a number within the limit on a list's length.
func isShortLength(e ast.Expr) bool {
	number, ok := e.(*ast.NumberExpr)
	if !ok {
		return false
	}
	n, _ := parseNumber(number.Value)
	return n <= maxList
}

func (r *rewriter) condition(e ast.Expr) ast.Expr { return opaque(r.expr(e)) }

// opaque hides a constant that is about to be tested. The compiler would make
// a bare jump of the test, and a loop that starts with one goes astray.
func opaque(e ast.Expr) ast.Expr {
	if isConstant(e) {
		return callIntrinsic(e, passName, e)
	}
	return e
}

func isConstant(e ast.Expr) bool {
	_, ok := e.(ast.ConstExpr)
	return ok
}

func (r *rewriter) call(e *ast.FuncCallExpr) {
	r.noteCall(e)
	switch callee := e.Func.(type) {
	case nil:
		r.label(e, nameOf(e.Receiver), join(nameOf(e.Receiver), ":", e.Method))
		e.Receiver = r.left(e.Receiver)
	case *ast.IdentExpr:
		r.label(e, callee.Value)
		r.noteRead(callee, true)
	default:
		r.label(e, nameOf(callee))
		e.Func = r.left(callee)
	}
	r.exprs(e.Args)
}

func (r *rewriter) function(e *ast.FunctionExpr, implicit ...string) {
	if e.ParList.HasVargs {
		implicit = append(implicit, "arg")
	}
	r.open(slices.Concat(implicit, e.ParList.Names)...)
	r.scope.function = e
	e.Stmts = withToll(e, r.block(e.Stmts))
	r.close()
}

// concat turns a chain of .. into one call, which checks the result's size.
func (r *rewriter) concat(e *ast.StringConcatOpExpr) ast.Expr {
	parts := []ast.Expr{e}
	for link, ok := e, true; ok; link, ok = link.Rhs.(*ast.StringConcatOpExpr) {
		parts = append(parts[:len(parts)-1], link.Lhs, link.Rhs)
	}
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = nameOf(part)
		parts[i] = one(r.expr(part))
	}
	c := one(callIntrinsic(e, concatName, parts...))
	r.label(c, names...)
	return c
}

// table rewrites a constructor. The compiler stores list items in batches, and
// loses count if a full batch is followed by anything but another plain item.
func (r *rewriter) table(e *ast.TableExpr) ast.Expr {
	items, miscounts, open := 0, false, false
	for i, field := range e.Fields {
		if field.Key != nil {
			if key, ok := field.Key.(*ast.StringExpr); ok {
				r.noteKey(key.Value)
			}
			field.Key = r.expr(field.Key)
			field.Value = one(r.expr(field.Value))
		} else {
			field.Value = r.expr(field.Value)
			open = i == len(e.Fields)-1 && isOpen(field.Value)
		}
		if field.Key == nil && !open {
			items++
		} else if items > 0 && items%lua.FieldsPerFlush == 0 {
			miscounts = true
		}
	}
	if items > maxLiteral || items == maxLiteral && open {
		r.refuse(e, "this list is longer than the limit of %d items; split it in two", maxLiteral)
	}
	if !miscounts {
		return e
	}
	index := 0
	for _, field := range e.Fields {
		if field.Key == nil {
			index++
			field.Key = on(e, &ast.NumberExpr{Value: strconv.Itoa(index)})
		}
	}
	if !open {
		return e
	}
	last := e.Fields[len(e.Fields)-1]
	e.Fields = e.Fields[:len(e.Fields)-1]
	return one(callIntrinsic(e, extendName, e, last.Key, last.Value))
}

// isOpen reports whether e may give any number of values.
func isOpen(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// one makes e give exactly one value.
func one(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return e
}

func callIntrinsic(at ast.PositionHolder, name string, args ...ast.Expr) *ast.FuncCallExpr {
	return on(at, &ast.FuncCallExpr{Func: on(at, &ast.StringExpr{Value: name}), Args: args})
}
