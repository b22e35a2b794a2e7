package scripting

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/state"
	"peril/scripting/internal/vm"
)

// A runtime is one Lua state with the packs loaded, serving one game.
type runtime struct {
	rules   *Rules
	game    *engine.Game
	content *content.Content
	book    *engine.Rulebook
	vm      *vm.VM

	scopes  map[string]*scope
	running origin // left as it was by a failure, so that the fault can be named
	events  []*engine.Event

	spare map[*engine.EventType]*lua.LTable
	moved state.Map     // room for a bot's answers
	soFar lua.LValue    // the running command's answers
	hands []dice.Rolled // room for this command's hands, in a fork

	lastChecks []func() // run once all the active packs have loaded

	entities []*handle // by id
	meta     metatables
}

// Start implements [engine.Rules].
func (r *Rules) Start(ctx context.Context, g *engine.Game, book *engine.Rulebook) (engine.Runtime, error) {
	rt := &runtime{rules: r, game: g, content: g.Content(), book: book, scopes: map[string]*scope{}, spare: map[*engine.EventType]*lua.LTable{}}
	rt.vm = vm.New(vm.Host{
		Print:  func(text string) { g.Report(engine.Report{Kind: engine.ValueReport, Text: text}) },
		Random: g.Random,
		Begin:  rt.savepoint,
	})
	rt.vm.Refill(ctx)
	rt.meta = rt.newMetatables()
	if err := rt.Protect(rt.loadActive); err != nil {
		rt.Close()
		return nil, err
	}
	for _, id := range g.Carried() {
		_, _ = rt.Trait(id, "") // one that is gone does nothing, and Strays says so
	}
	return rt, nil
}

func (rt *runtime) loadActive() error {
	for _, p := range rt.content.Active {
		if _, err := rt.load(p); err != nil {
			return err
		}
	}
	for _, check := range rt.lastChecks {
		rt.attempt(check)
	}
	return nil
}

// attempt runs one piece of loading. Under a check its failure is only noted, so
// that the rest is checked too.
func (rt *runtime) attempt(f func()) {
	if rt.rules.tolerate == nil {
		f()
	} else if err := rt.Protect(func() error { f(); return nil }); err != nil {
		rt.rules.tolerate(err)
	}
}

func (rt *runtime) savepoint() func() {
	rollback, running, events := rt.game.Savepoint(), rt.running, len(rt.events)
	return func() {
		rollback()
		rt.running, rt.events = running, rt.events[:events]
	}
}

func (rt *runtime) Refill(ctx context.Context) {
	rt.vm.Refill(ctx)
	rt.hands = rt.hands[:0]
}

func (rt *runtime) Spent() bool { return rt.vm.Fatal() != nil }
func (rt *runtime) Close()      { rt.vm.Close() }

func (rt *runtime) Protect(f func() error) (err error) {
	running, events := rt.running, len(rt.events)
	if failure := rt.vm.Protect(func() { err = f() }); failure != nil {
		err = rt.rules.blame(failure, rt.content.Packs, rt.running)
	}
	rt.running, rt.events = running, rt.events[:events]
	return err
}

// Eval runs a line as a statement or, failing that, prints it as an expression.
func (rt *runtime) Eval(code string) {
	chunk, err := vm.Compile("lua", code)
	if err != nil {
		if chunk, _ = vm.Compile("lua", "print("+code+"\n)"); chunk == nil {
			rt.check(err)
		}
	}
	s := rt.newScope(&content.Pack{})
	if result := rt.call(rt.vm.Load(chunk, s.env)); result != lua.LNil {
		rt.game.Report(engine.Report{Kind: engine.ValueReport, Text: vm.ToString(rt.vm.State(), result)})
	}
}

// call calls a Lua function, and returns its first result.
func (rt *runtime) call(f lua.LValue, args ...lua.LValue) lua.LValue {
	L := rt.vm.State()
	L.Push(f)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

// callFor is call on behalf of a declaration, which a fault will name.
func (rt *runtime) callFor(o origin, f lua.LValue, args ...lua.LValue) lua.LValue {
	outer := rt.running
	rt.running = o
	result := rt.call(f, args...)
	rt.running = outer
	return result
}

func (rt *runtime) function(f lua.LGFunction) *lua.LFunction { return rt.vm.State().NewFunction(f) }

// check raises err, if there is one, at the Lua line that is running.
func (rt *runtime) check(err error) {
	switch {
	case err == nil:
	case rt.game.Halted():
		rt.vm.Abort(err)
	default:
		rt.vm.Raise(err)
	}
}

func (rt *runtime) failf(format string, args ...any) { rt.check(fmt.Errorf(format, args...)) }

// must is check for a call that also has a result.
func must[T any](v T, err error) func(*runtime) T {
	return func(rt *runtime) T {
		rt.check(err)
		return v
	}
}

// details are a Lua table as [engine.Details].
type details struct {
	table *lua.LTable
}

// Details implements [engine.Runtime]. Tables are dear, so while an event's last
// one is not in use, a fork takes it again.
func (rt *runtime) Details(t *engine.EventType, fields state.Map) engine.Details {
	table := rt.spare[t]
	if table == nil || t.Running() {
		table = rt.vm.State().CreateTable(0, len(t.Fields))
		table.Metatable = rt.eventMetatable(t)
		if rt.game.Watch() != nil {
			rt.spare[t] = table
		}
	}
	for _, f := range t.Fields {
		if v := rt.plain(fields.Get(f.Name)); v != table.RawGetString(f.Name) {
			table.RawSetString(f.Name, v)
		}
	}
	return details{table}
}

// tableOf returns the table behind d, or nil if the engine is asking.
func tableOf(d engine.Details) lua.LValue {
	switch d := d.(type) {
	case details:
		return d.table
	case answers:
		return d.soFar
	}
	return lua.LNil
}

func (d details) Entity(field string) *state.Entity {
	e, _ := unwrap[*state.Entity](d.table.RawGetString(field))
	return e
}

func (d details) Text(field string) string { return lua.LVAsString(d.table.RawGetString(field)) }

func (d details) Mentions(e *state.Entity) bool {
	for _, v := range entries(d.table) {
		if other, _ := unwrap[*state.Entity](v); other == e {
			return true
		}
	}
	return false
}

func (d details) String() string { return sketch(d.table, 2) }
