package check

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"peril/engine/content"
	"peril/engine/words"
	"peril/scripting/internal/pack"
)

// A module is a pack's Lua file, as require names it. The zero module stands for
// the peril table.
type module struct{ pack, name string }

// A moduleUse is a place where Lua names a member of a module. Play would find a
// misspelt one only on reaching it.
type moduleUse struct {
	at       content.Place
	module   module
	variable string // that holds the module, or else the module's name
	member   string
	called   bool
	assigned bool
}

func (c *checker) checkPerilTable() {
	known := c.binding.Members()
	for _, use := range c.uses {
		if use.module == (module{}) && !slices.Contains(known, use.member) {
			c.misspelt(use, known)
		}
	}
}

// checkModules checks the uses of each module that has run on a stage.
func (c *checker) checkModules(s *stage) {
	assigned := map[module][]string{}
	for _, use := range c.uses {
		if use.assigned {
			assigned[use.module] = append(assigned[use.module], use.member)
		}
	}
	for _, use := range c.uses {
		members, ok := c.binding.Module(s.run, use.module.pack, use.module.name).(*lua.LTable)
		if !ok || members.Metatable != lua.LNil || members.RawGetString(use.member) != lua.LNil || slices.Contains(assigned[use.module], use.member) {
			continue
		}
		var known []string
		members.ForEach(func(key, _ lua.LValue) { known = append(known, key.String()) })
		if use.called || words.Nearest(use.member, known) != "" { // reading one that is absent may be a test for it
			c.misspelt(use, known)
		}
	}
}

func (c *checker) misspelt(use moduleUse, known []string) {
	c.seen[subject{at: use.at}] = true // running the line would only say the same
	c.add(subject{use.at, use.member}, fmt.Sprintf("there is no %s.%s%s", use.variable, use.member, words.DidYouMean(use.member, known)))
}

// moduleUses returns the uses of modules in a file of a pack.
func moduleUses(packName string, f pack.File) []moduleUse {
	block, err := parse.Parse(strings.NewReader(f.Text), f.Path)
	if err != nil {
		return nil
	}
	w := &walker{file: content.Place{Pack: packName, File: f.Path}}
	w.block(block, scope{"peril": {}})
	return w.uses
}

// A scope is the variables that hold modules.
type scope map[string]module

// without returns s, with some names declared anew.
func (s scope) without(names ...string) scope {
	if !slices.ContainsFunc(names, func(name string) bool { _, held := s[name]; return held }) {
		return s
	}
	inner := maps.Clone(s)
	for _, name := range names {
		delete(inner, name)
	}
	return inner
}

// A walker goes through the syntax tree of one file.
type walker struct {
	file content.Place
	uses []moduleUse
}

// block walks some statements, and returns the scope at their end.
func (w *walker) block(statements []ast.Stmt, s scope) scope {
	for _, statement := range statements {
		w.walk(statement, s)
		switch statement := statement.(type) {
		case *ast.LocalAssignStmt:
			s = s.without(statement.Names...)
			for i, value := range statement.Exprs[:min(len(statement.Exprs), len(statement.Names))] {
				if m, ok := w.required(value); ok {
					s = maps.Clone(s)
					s[statement.Names[i]] = m
				}
			}
		case *ast.AssignStmt:
			for _, target := range statement.Lhs {
				if variable, ok := target.(*ast.IdentExpr); ok {
					s = s.without(variable.Value)
				}
			}
		}
	}
	return s
}

// required returns the module that e requires, if that is what it does.
func (w *walker) required(e ast.Expr) (m module, ok bool) {
	call, ok := e.(*ast.FuncCallExpr)
	if !ok || len(call.Args) != 1 {
		return m, false
	}
	function, isNamed := call.Func.(*ast.IdentExpr)
	name, isText := call.Args[0].(*ast.StringExpr)
	if !isNamed || !isText || function.Value != "require" {
		return m, false
	}
	if m.pack, m.name, ok = strings.Cut(name.Value, ":"); !ok {
		m = module{w.file.Pack, name.Value}
	}
	m.name = strings.ReplaceAll(strings.TrimSuffix(m.name, ".lua"), ".", "/")
	return m, true
}

// moduleOf returns the module that e holds or requires, and what to call it.
func (w *walker) moduleOf(e ast.Expr, s scope) (m module, name string, ok bool) {
	if variable, isNamed := e.(*ast.IdentExpr); isNamed {
		m, ok = s[variable.Value]
		return m, variable.Value, ok
	}
	m, ok = w.required(e)
	return m, m.name, ok
}

// note records e as a use, if it names a member of a module. Otherwise it walks
// e's parts.
func (w *walker) note(e ast.Expr, s scope, use moduleUse) {
	if field, ok := e.(*ast.AttrGetExpr); ok {
		m, written, isModule := w.moduleOf(field.Object, s)
		key, isText := field.Key.(*ast.StringExpr)
		if !isModule || !isText {
			w.walk([]ast.Expr{field.Object, field.Key}, s)
		} else {
			use.at, use.module, use.variable, use.member = w.file, m, written, key.Value
			use.at.Line = e.Line()
			w.uses = append(w.uses, use)
		}
	} else {
		w.walk(e, s)
	}
}

// walk takes any part of the tree. It knows the nodes that declare variables or
// use modules, and goes through the fields of the rest by reflection.
func (w *walker) walk(part any, s scope) {
	switch n := part.(type) {
	case []ast.Stmt:
		w.block(n, s)
	case *ast.RepeatStmt:
		w.walk(n.Condition, w.block(n.Stmts, s))
	case *ast.FunctionExpr:
		w.block(n.Stmts, s.without(n.ParList.Names...))
	case *ast.NumberForStmt:
		w.walk([]ast.Expr{n.Init, n.Limit, n.Step}, s)
		w.block(n.Stmts, s.without(n.Name))
	case *ast.GenericForStmt:
		w.walk(n.Exprs, s)
		w.block(n.Stmts, s.without(n.Names...))
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			w.note(target, s, moduleUse{assigned: true})
		}
		w.walk(n.Rhs, s)
	case *ast.FuncDefStmt:
		w.note(n.Name.Func, s, moduleUse{assigned: true})
		w.walk(n.Func, s)
	case *ast.FuncCallExpr:
		w.note(n.Func, s, moduleUse{called: true})
		w.walk(append([]ast.Expr{n.Receiver}, n.Args...), s)
	case *ast.AttrGetExpr:
		w.note(n, s, moduleUse{})
	default:
		switch v := reflect.Indirect(reflect.ValueOf(part)); v.Kind() {
		case reflect.Slice:
			for i := range v.Len() {
				w.walk(v.Index(i).Interface(), s)
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				if field.IsExported() && !field.Anonymous {
					w.walk(value.Interface(), s)
				}
			}
		}
	}
}
