package vm

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// A rewriter turns a syntax tree into one that means the same and that
// gopher-lua compiles correctly. On its way it checks the limits on source and
// gathers what Lint and error messages need. The locals it adds have names in
// parentheses, which no script can spell.
type rewriter struct {
	scope    *scope
	depth    int // of nesting
	chain    int // of operators applied one to the result of another, as in a+b+c
	operands [][]string
	usesArg  bool
	uses     uses
	err      *Error
	outline  *outline // set if the bodies of functions have been left out
}

func newRewriter() *rewriter { return &rewriter{scope: &scope{}, operands: [][]string{nil}} }

func (r *rewriter) refuse(at ast.PositionHolder, format string, args ...any) {
	if r.err == nil {
		r.err = errorAt(at.Line()&lineMask, format, args...)
	}
}

// on puts a new node on the line of another.
func on[N ast.PositionHolder](at ast.PositionHolder, node N) N {
	node.SetLine(at.Line() & lineMask)
	return node
}

func (r *rewriter) open(names ...string) {
	r.scope = &scope{outer: r.scope, function: r.scope.function}
	for _, name := range names {
		r.scope.declare(name, nil)
	}
}

func (r *rewriter) close() { r.scope = r.scope.outer }

// block rewrites statements in the current scope.
func (r *rewriter) block(stmts []ast.Stmt) []ast.Stmt {
	for i, s := range stmts {
		if r.depth > maxNesting {
			r.refuse(s, tooDeep, maxNesting)
			break
		}
		r.depth++
		stmts[i] = r.stmt(s)
		r.depth--
	}
	return stmts
}

const tooDeep = "the code is nested deeper than the limit of %d levels"

func (r *rewriter) innerBlock(stmts []ast.Stmt) {
	r.open()
	r.block(stmts)
	r.close()
}

func (r *rewriter) stmt(s ast.Stmt) ast.Stmt {
	switch s := s.(type) {
	case *ast.AssignStmt:
		return r.assign(s)
	case *ast.LocalAssignStmt:
		r.local(s)
	case *ast.FuncCallStmt:
		r.callStatement(s.Expr.(*ast.FuncCallExpr))
	case *ast.DoBlockStmt:
		r.innerBlock(s.Stmts)
	case *ast.IfStmt:
		r.branches(s)
	case *ast.WhileStmt:
		if _, forever := s.Condition.(*ast.TrueExpr); !forever {
			s.Condition = r.condition(s.Condition)
		}
		s.Stmts = r.loop(s, s.Stmts, nil)
	case *ast.RepeatStmt:
		s.Stmts = r.loop(s, s.Stmts, &s.Condition)
	case *ast.NumberForStmt:
		names := []string{nameOf(s.Init), nameOf(s.Limit), nameOf(s.Step)}
		s.Init, s.Limit = r.bound(s.Init), r.bound(s.Limit)
		if s.Step != nil {
			s.Step = r.bound(s.Step)
		}
		s.Stmts = r.loop(s, s.Stmts, nil, s.Name)
		r.label(s, names...)
	case *ast.GenericForStmt:
		r.iterate(s)
	case *ast.FuncDefStmt:
		if r.outline != nil {
			return r.postponeDefinition(s)
		}
		if s.Name.Func != nil {
			s.Name.Func = r.target(s.Name.Func)
			r.function(s.Func)
		} else {
			r.noteEdit(s.Name.Receiver)
			r.noteKey(s.Name.Method)
			name := nameOf(s.Name.Receiver)
			s.Name.Receiver = r.expr(s.Name.Receiver)
			if _, ok := s.Name.Receiver.(*ast.IdentExpr); ok {
				r.label(s.Name.Receiver, name)
			}
			r.function(s.Func, "self")
		}
	case *ast.ReturnStmt:
		r.exprs(s.Exprs)
	case *ast.BreakStmt:
		r.scope.noteBreak()
	}
	return s
}

// bound rewrites the start, limit or step of a for, which may be a number as text.
func (r *rewriter) bound(e ast.Expr) ast.Expr {
	if !mayBeText(e) {
		return r.expr(e)
	}
	return one(callIntrinsic(e, numberName, one(r.expr(e))))
}

func mayBeText(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.NumberExpr, *ast.UnaryLenOpExpr, *ast.UnaryMinusOpExpr, *ast.ArithmeticOpExpr:
		return false
	case *ast.LogicalOpExpr:
		return e.Operator == "or" && mayBeText(e.Lhs) || mayBeText(e.Rhs)
	}
	return true
}

// branches rewrites an if and its elseifs, which do not count as nesting.
func (r *rewriter) branches(s *ast.IfStmt) {
	for {
		s.Condition = r.condition(s.Condition)
		r.innerBlock(s.Then)
		if elseIf(s) == nil {
			break
		}
		s = elseIf(s)
	}
	r.innerBlock(s.Else)
}

// elseIf returns the elseif that follows s, or nil.
func elseIf(s *ast.IfStmt) *ast.IfStmt {
	if len(s.Else) == 1 {
		if next, ok := s.Else[0].(*ast.IfStmt); ok && next.LastLine() == 0 { // only an if has an end of its own
			return next
		}
	}
	return nil
}

func (r *rewriter) local(s *ast.LocalAssignStmt) {
	if s.LastLine() != 0 { // only "local function" has an end
		r.scope.declare(s.Names[0], s.Exprs[0])
		r.exprs(s.Exprs)
		return
	}
	values := make([]ast.Expr, len(s.Names))
	origins := make([]string, len(s.Names))
	for i := range copy(values, s.Exprs) {
		origins[i] = r.originOf(values[i])
	}
	r.exprs(s.Exprs)
	for i, name := range s.Names {
		r.scope.declare(name, values[i]).origin = origins[i]
	}
	// A lone function would be compiled as "local function", and see itself.
	if _, ok := values[0].(*ast.FunctionExpr); ok && len(s.Names) == 1 && len(s.Exprs) == 1 {
		s.Exprs = append(s.Exprs, on(s, &ast.NilExpr{}))
	}
}

// assign sends values through temporaries where the compiler would store one
// before it had worked out the rest.
func (r *rewriter) assign(s *ast.AssignStmt) ast.Stmt {
	for i, target := range s.Lhs {
		s.Lhs[i] = r.target(target)
	}
	r.exprs(s.Rhs)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 && !(r.inRegister(s.Lhs[0]) && clobbers(s.Rhs[0])) {
		return s
	}
	temps := on(s, &ast.LocalAssignStmt{})
	temp := func() ast.Expr {
		name := fmt.Sprintf("(temporary %d)", len(temps.Names))
		temps.Names = append(temps.Names, name)
		return on(s, &ast.IdentExpr{Value: name})
	}
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			temps.Exprs = append(temps.Exprs, field.Object)
			field.Object = temp()
			if !isConstant(field.Key) {
				temps.Exprs = append(temps.Exprs, field.Key)
				field.Key = temp()
			}
		}
	}
	temps.Exprs = append(temps.Exprs, s.Rhs...)
	var stmts []ast.Stmt
	for _, target := range s.Lhs {
		stmts = append(stmts, on(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{temp()}}))
	}
	stmts = append(stmts, temps)
	slices.Reverse(stmts) // Lua 5.1 stores from right to left
	return on(s, &ast.DoBlockStmt{Stmts: stmts})
}

// inRegister reports whether e is a local of the function being rewritten.
func (r *rewriter) inRegister(e ast.Expr) bool {
	name, ok := e.(*ast.IdentExpr)
	if !ok {
		return false
	}
	l := r.scope.find(name.Value)
	return l != nil && l.scope.function == r.scope.function
}

// clobbers reports whether e cannot be worked out straight into a local.
func clobbers(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.LogicalOpExpr, *ast.Comma3Expr:
		return true
	case *ast.FuncCallExpr:
		return e.AdjustRet
	}
	return false
}

// target rewrites the left side of an assignment.
func (r *rewriter) target(e ast.Expr) ast.Expr {
	if name, ok := e.(*ast.IdentExpr); ok {
		r.noteAssignment(name)
		return e
	}
	field := e.(*ast.AttrGetExpr)
	r.noteEdit(field.Object)
	if key, ok := field.Key.(*ast.StringExpr); ok {
		r.noteKey(key.Value)
	}
	r.expr(field)
	switch field.Object.(type) {
	case *ast.IdentExpr, *ast.AttrGetExpr, *ast.FuncCallExpr:
	default: // a constant would be taken for a register
		field.Object = one(callIntrinsic(field, passName, field.Object))
	}
	return field
}

// iterate rewrites a generic for. The compiler gets its three values right
// only from a single call of a plainly named function.
func (r *rewriter) iterate(s *ast.GenericForStmt) {
	name := nameOf(s.Exprs[0])
	r.exprs(s.Exprs)
	if c, ok := s.Exprs[0].(*ast.FuncCallExpr); !ok || len(s.Exprs) > 1 || c.AdjustRet || !isPlain(c.Func) && !isPlain(c.Receiver) {
		s.Exprs = []ast.Expr{callIntrinsic(s, passName, s.Exprs...)}
	}
	s.Stmts = r.loop(s, s.Stmts, nil, s.Names...)
	r.label(s, name)
}

// isPlain reports whether e is a name, or names joined by dots.
func isPlain(e ast.Expr) bool {
	if field, ok := e.(*ast.AttrGetExpr); ok {
		return isConstant(field.Key) && isPlain(field.Object)
	}
	_, ok := e.(*ast.IdentExpr)
	return ok
}

// loop rewrites a loop's body, and the condition after until if there is one.
func (r *rewriter) loop(s ast.Stmt, body []ast.Stmt, until *ast.Expr, names ...string) []ast.Stmt {
	r.open(names...)
	defer r.close()
	r.scope.loop = true
	r.block(body)
	if until != nil {
		*until = r.condition(*until)
	}
	// The toll also keeps the body from starting with a jump: a jump back to a jump goes astray.
	if body = withToll(s, body); !r.scope.leaks {
		return body
	}
	// A break closes upvalues only if the loop's own block has one, so give it
	// one: local anchor; if anchor then anchor = function() return anchor end end
	const anchor = "(anchor)"
	declare, name := on(s, &ast.LocalAssignStmt{Names: []string{anchor}}), on(s, &ast.IdentExpr{Value: anchor})
	closure := on(s, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{on(s, &ast.ReturnStmt{Exprs: []ast.Expr{name}})}})
	capture := on(s, &ast.AssignStmt{Lhs: []ast.Expr{name}, Rhs: []ast.Expr{closure}})
	return slices.Insert(body, 0, ast.Stmt(declare), ast.Stmt(on(s, &ast.IfStmt{Condition: name, Then: []ast.Stmt{capture}})))
}
