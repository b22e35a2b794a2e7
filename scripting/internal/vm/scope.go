package vm

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// A scope is a block, with the locals declared in it so far.
type scope struct {
	outer    *scope
	function *ast.FunctionExpr // nil at file level
	locals   []*local
	loop     bool // it is a loop's body
	captured bool // a closure uses one of its locals
	leaks    bool // a break leaves it from an inner block that is captured
}

// A local is a local variable.
type local struct {
	name  string
	scope *scope
	value ast.Expr // what it was declared with, if anything

	origin  string // the global that its value was taken from, if any
	escapes bool   // it is used other than by being called at file level
}

func (s *scope) declare(name string, value ast.Expr) *local {
	l := &local{name: name, scope: s, value: value}
	s.locals = append(s.locals, l)
	return l
}

// find returns the local that name means, or nil for a global.
func (s *scope) find(name string) *local {
	for ; s != nil; s = s.outer {
		for _, l := range slices.Backward(s.locals) {
			if l.name == name {
				return l
			}
		}
	}
	return nil
}

// use is like find, and notes a capture.
func (s *scope) use(name string) *local {
	l := s.find(name)
	if l != nil && l.scope.function != s.function {
		l.scope.captured = true
	}
	return l
}

// noteBreak records a break out of s.
func (s *scope) noteBreak() {
	captured := false
	for ; s != nil && !s.loop; s = s.outer {
		captured = captured || s.captured
	}
	if s != nil && captured {
		s.leaks = true
	}
}

// rootOf returns the variable that a path such as a.b[c] starts from, or nil.
func rootOf(e ast.Expr) *ast.IdentExpr {
	for {
		switch x := e.(type) {
		case *ast.IdentExpr:
			return x
		case *ast.AttrGetExpr:
			e = x.Object
		default:
			return nil
		}
	}
}

// nameOf returns how a message should name e, or "" if it has no short name.
func nameOf(e ast.Expr) string { return nameWithin(e, 6) }

func nameWithin(e ast.Expr, parts int) string {
	if parts == 0 {
		return "…"
	}
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.NumberExpr:
		return e.Value
	case *ast.AttrGetExpr:
		object := nameWithin(e.Object, parts-1)
		switch key := e.Key.(type) {
		case *ast.StringExpr:
			return join(object, ".", key.Value)
		case *ast.IdentExpr, *ast.NumberExpr:
			return join(object, "[", nameOf(key)+"]")
		}
		return join(object, "[", "…]")
	case *ast.FuncCallExpr:
		if e.Func == nil {
			return join(nameWithin(e.Receiver, parts-1), ":", e.Method+"(…)")
		}
		return join(nameWithin(e.Func, parts-1), "(", "…)")
	}
	return ""
}

func join(object, separator, part string) string {
	if object == "" {
		object = "(…)"
	}
	return object + separator + part
}
