package scripting

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/scripting/internal/vm"
)

// A runtime is one Lua state with the packs loaded, serving one game.
type runtime struct {
	packs   *Rules
	run     *rules.Run // the command that is running, or ran last
	content *content.Content
	book    *rules.Book
	vm      *vm.VM

	scopes  map[string]*scope
	running origin // left as it was by a failure, so that the fault can be named

	spare map[*rules.EventType]*eventHandle
	moved state.Map  // room for a bot's answers
	soFar lua.LValue // the running command's answers

	hands     []*hand // that a simulation uses again
	handsUsed int     // by this command

	started    bool     // all the active packs have loaded
	lastChecks []func() // run once they have
	readers    []reader // for importing

	entities   []*handle      // by id
	commonDice [21]lua.LValue // by their sides
	meta       metatables
	lexicon    lexicon
}

// Start implements [rules.Program].
func (r *Rules) Start(run *rules.Run) (rules.Runtime, error) {
	rt := &runtime{packs: r, run: run, content: run.Model.Content, book: run.Book, scopes: map[string]*scope{}, spare: map[*rules.EventType]*eventHandle{}}
	rt.lexicon = lexicon{}
	run.Runtime = rt // the packs' top level may use it
	run.Book.DeclareRest = func() error { return demandAll(rt) }
	rt.vm = vm.New(vm.Host{
		Print:  rt.print,
		Random: func(n uint64) uint64 { return rt.run.Dice.Random(n) },
		Begin:  rt.savepoint,
	})
	rt.vm.Refill(run.Context)
	rt.meta = newMetatables(rt)
	if err := rt.Protect(rt.loadActive); err != nil {
		rt.Close()
		return nil, err
	}
	return rt, nil
}

func (rt *runtime) loadActive() error {
	for _, p := range rt.content.Active {
		if _, err := rt.load(p); err != nil {
			return err
		}
	}
	rt.started = true
	return runLastChecks(rt)
}

func runLastChecks(rt *runtime) error {
	checks := rt.lastChecks
	rt.lastChecks = nil
	for _, check := range checks {
		rt.attempt(check)
	}
	return nil
}

// attempt runs one piece of loading. Under a check its failure is only noted, so
// that the rest is checked too.
func (rt *runtime) attempt(f func()) {
	if rt.packs.tolerate == nil {
		f()
	} else if err := rt.Protect(func() error { f(); return nil }); err != nil {
		rt.packs.tolerate(err)
	}
}

func (rt *runtime) savepoint() func() {
	rollback, running := rt.run.Savepoint(), rt.running
	return func() {
		rollback()
		rt.running = running
	}
}

// print shows what Lua prints. It is for whoever is writing the rules.
func (rt *runtime) print(text string) {
	rt.run.Report(engine.Report{Kind: engine.ValueReport, Text: text, Secret: true})
}

// Begin implements [rules.Runtime].
func (rt *runtime) Begin(run *rules.Run) {
	rt.run = run
	rt.vm.Refill(run.Context)
	if run.Input.Asker == nil { // or else this may be the middle of a command
		rt.handsUsed = 0
	}
}

// Source implements [rules.Runtime].
func (rt *runtime) Source(at content.Place) string {
	for _, f := range rt.packs.library.Scripts(at.Pack) {
		if f.Path == at.File {
			return f.Text
		}
	}
	return ""
}

func (rt *runtime) Spent() bool { return rt.vm.Fatal() != nil }
func (rt *runtime) Close()      { rt.vm.Close() }

func (rt *runtime) Protect(f func() error) error {
	running := rt.running
	err, failure := rt.vm.Try(f)
	if failure != nil {
		err = rt.packs.blame(failure, rt.content.Packs, rt.running)
	}
	rt.running = running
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
	s := newScope(rt, &content.Pack{})
	if result := rt.call(rt.vm.Load(chunk, s.env)); result != lua.LNil {
		rt.print(vm.ToString(rt.vm.State(), result))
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
	case rt.run.Halted() != nil:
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
