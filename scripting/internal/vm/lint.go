package vm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// Lint checks the files of one pack, which share an environment in which the
// host sets globals. It reports, in order, the globals that are read but that
// nothing defines, the functions that keep state in a global or in a file-level
// local, and the new dice that are thrown away.
func Lint(chunks []*Chunk, globals []string) []*Error {
	known := slices.Concat(libraryNames(), globals)
	var ownMethods []string
	for _, c := range chunks {
		known = append(known, c.uses.assigned...)
		ownMethods = append(ownMethods, c.uses.methods...)
	}
	slices.Sort(known)
	known = slices.Compact(known)

	var all []*Error
	for _, c := range chunks {
		var found []*Error
		for _, read := range c.uses.reads {
			if _, ok := slices.BinarySearch(known, read.name); !ok {
				found = append(found, errorAt(read.line, "%s", unknownGlobal(read.name, known)))
			}
		}
		for _, w := range c.uses.writes {
			if !slices.Contains(globals, w.origin) && !c.uses.runsOnlyAtLoad(w.function) {
				found = append(found, w.complaint())
			}
		}
		for _, lost := range c.uses.lostDice {
			if !slices.Contains(ownMethods, lost.name) {
				found = append(found, errorAt(lost.line, "%s", lost.advice))
			}
		}
		slices.SortStableFunc(found, func(a, b *Error) int { return cmp.Compare(a.Line, b.Line) })
		for _, e := range slices.CompactFunc(found, func(a, b *Error) bool { return a.Line == b.Line && a.Msg == b.Msg }) {
			e.File, e.Source = c.proto.SourceName, sourceLine(c.source, e.Line)
			all = append(all, e)
		}
	}
	return all
}

// uses is what a file does with variables that outlive a call.
type uses struct {
	reads    []mention // of globals
	assigned []string  // globals
	writes   []write
	called   []*local // file-level locals called at file level
	lostDice []lostDice
	methods  []string // its own that are named like those of dice
}

type mention struct {
	name string
	line int
}

// A write is a function's change to a global or a file-level local.
type write struct {
	mention
	global   bool
	origin   string // the global through which the changed table was reached, if any
	function *ast.FunctionExpr
}

func (w write) complaint() *Error {
	const lost = "which is not saved or undone, and is forgotten after each command"
	if w.global {
		return errorAt(w.line, `this function changes the global %q, %s; declare it "local" here, or keep it in the game's state`, w.name, lost)
	}
	return errorAt(w.line, "this function changes the file's local %q, %s; keep it in the game's state", w.name, lost)
}

// runsOnlyAtLoad reports whether f is a helper that only the file's top level calls.
func (u *uses) runsOnlyAtLoad(f *ast.FunctionExpr) bool {
	return slices.ContainsFunc(u.called, func(l *local) bool { return l.value == f && !l.escapes })
}

func (r *rewriter) noteRead(e *ast.IdentExpr, called bool) {
	r.usesArg = r.usesArg || e.Value == "arg"
	switch l := r.scope.use(e.Value); {
	case l == nil:
		r.uses.reads = append(r.uses.reads, mention{e.Value, e.Line() & lineMask})
	case called && r.scope.function == nil:
		r.uses.called = append(r.uses.called, l)
	default:
		l.escapes = true
	}
}

func (r *rewriter) noteAssignment(e *ast.IdentExpr) {
	if r.scope.use(e.Value) == nil {
		r.uses.assigned = append(r.uses.assigned, e.Value)
	}
	r.noteWrite(e, "")
}

// noteKey records that some table is given a key, which may name a method.
func (r *rewriter) noteKey(key string) {
	if strings.HasPrefix(key, "step_") {
		r.uses.methods = append(r.uses.methods, key)
	}
}

// noteEdit records a change to the contents of table.
func (r *rewriter) noteEdit(table ast.Expr) {
	if root := rootOf(table); root != nil {
		r.noteWrite(root, r.originOf(root))
	}
}

func (r *rewriter) noteCall(e *ast.FuncCallExpr) {
	switch nameOf(e.Func) {
	case "table.insert", "table.remove", "table.sort", "rawset":
		if len(e.Args) > 0 {
			r.noteEdit(e.Args[0])
		}
	}
}

func (r *rewriter) noteWrite(e *ast.IdentExpr, origin string) {
	if l := r.scope.find(e.Value); r.scope.function != nil && (l == nil || l.scope.function == nil) {
		r.uses.writes = append(r.uses.writes, write{mention{e.Value, e.Line() & lineMask}, l == nil, origin, r.scope.function})
	}
}

// originOf returns the global that e is part of or that hands e out, or "".
// What the host hands out stands for state that the host keeps.
func (r *rewriter) originOf(e ast.Expr) string {
	if c, ok := e.(*ast.FuncCallExpr); ok {
		if e = c.Receiver; e == nil {
			field, ok := c.Func.(*ast.AttrGetExpr)
			if !ok {
				return ""
			}
			e = field
		}
	}
	root := rootOf(e)
	if root == nil {
		return ""
	}
	if l := r.scope.find(root.Value); l != nil {
		return l.origin
	}
	return root.Value
}
