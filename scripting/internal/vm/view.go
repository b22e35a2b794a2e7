package vm

import lua "github.com/yuin/gopher-lua"

// A View is the Value of userdata that stands for a list or a map held in Go.
// To type it is a table. The library reads it through Table, and changes it by
// editing that table and handing it to Store, which may raise.
type View interface {
	Table() *lua.LTable
	Store(*lua.LTable)
}

// A LiveView is a View that the library can loop over and edit without making a
// table of it. So a loop sees the changes that are made while it runs.
type LiveView interface {
	View
	Len() int
	Item(i int) lua.LValue                        // nil if there is none
	Next(key lua.LValue) (next, value lua.LValue) // as next does
	Insert(i int, value lua.LValue)               // from 1 to Len+1
	Remove(i int) lua.LValue                      // from 1 to Len
}

// Redirect empties t and makes it stand for the same view as proxy, until
// restore gives it back what it held.
func Redirect(t *lua.LTable, proxy *lua.LUserData) (restore func()) {
	original := *t
	*t = lua.LTable{Metatable: proxy.Metatable}
	t.RawSetH(proxyKey{lua.LTrue}, proxy)
	return func() { *t = original }
}

// proxyKey is where a redirected table keeps its proxy. No script can make one.
type proxyKey struct{ lua.LValue }

// ViewOf returns the view that v stands for, or nil.
func ViewOf(v lua.LValue) View {
	if t, ok := v.(*lua.LTable); ok && t.Metatable != lua.LNil {
		v = t.RawGetH(proxyKey{lua.LTrue})
	}
	if u, ok := v.(*lua.LUserData); ok {
		view, _ := u.Value.(View)
		return view
	}
	return nil
}

func liveViewOf(v lua.LValue) LiveView {
	view := ViewOf(v)
	if view == nil {
		return nil
	}
	live, _ := view.(LiveView)
	return live
}

// checkTable returns argument n as a table, with the View it came from if any.
func checkTable(L *lua.LState, n int) (*lua.LTable, View) {
	if view := ViewOf(L.Get(n)); view != nil {
		t := view.Table()
		of(L).Charge(t.Len())
		return t, view
	}
	t := L.CheckTable(n)
	if t.RawGetInt(maxList) != lua.LNil {
		checkLength(L, t.Len())
	}
	return t, nil
}
