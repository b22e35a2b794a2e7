package scripting

import (
	"context"
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

// maxScriptLines is the most commands that one script may run, so that even a
// loop of them ends.
const maxScriptLines = 100_000

// A Driver is the table at which a script plays.
type Driver interface {
	Run(ctx context.Context, line string) error // any line that a .play script may have
	Read(func(*engine.Game) error) error        // which must change nothing
	Print(text string)
	Asker() engine.Asker // or nil
}

// A script drives a game from outside, in a Lua state of its own.
type script struct {
	Driver
	ctx    context.Context
	vm     *vm.VM
	lines  int
	random *dice.Generator
}

func scriptClass() class[*script] {
	return class[*script]{"peril (in a script)", "A `.lua` script drives a game from outside, and has these alone, with `print` and `math.random`.", []member[*script]{
		{"run", "fun(line: string)", "Runs one line, as a step of its own. A refusal is an error, which `pcall` can catch.", func(s *script, L *lua.LState) int {
			s.run(L.CheckString(1))
			return 0
		}},
		{"get", "fun(path: string): any", "The value at a path, with dice and entities as text, and nil for none.", func(s *script, L *lua.LState) int {
			return push(L, s.get(L.CheckString(1)))
		}},
		{"roll", "fun(dice: string): integer", "Rolls a sum such as `\"3d6+2\"` as a step, and returns it.", func(s *script, L *lua.LState) int {
			e, err := dice.Parse(L.CheckString(1))
			s.check(err)
			s.run("roll " + e.String() + "+0") // a sum, whatever the game makes of plain dice
			return push(L, s.get("last.total"))
		}},
		{"ask", "fun(prompt: string, options?: string[], suggestion?: string): string", "Asks the person at the terminal. With nobody there it takes the suggestion, which is the first option by default.", (*script).ask},
	}}
}

// RunScript runs a .lua script.
func RunScript(ctx context.Context, file, source string, d Driver) error {
	chunk, err := vm.Compile(file, source)
	if err != nil {
		return explain(err, origin{})
	}
	s := &script{Driver: d, ctx: ctx}
	s.vm = vm.New(vm.Host{Print: d.Print, Random: s.draw})
	defer s.vm.Close()
	s.vm.Refill(ctx)
	err = s.vm.Protect(func() {
		L, env := s.vm.State(), s.vm.NewEnv()
		env.RawSetString("peril", s.perilTable(L))
		L.Push(s.vm.Load(chunk, env))
		L.Call(0, 0)
	})
	if e, ok := err.(*vm.Error); ok {
		return &Fault{lua: e} // even a refusal, since the script's line is its place
	}
	return err
}

func (s *script) perilTable(L *lua.LState) *lua.LTable {
	c := scriptClass()
	t, meta := L.CreateTable(0, len(c.members)), L.CreateTable(0, 1)
	for _, m := range c.members {
		t.RawSetString(m.name, L.NewFunction(func(L *lua.LState) int { return m.call(s, L) }))
	}
	meta.RawSetString("__index", L.NewFunction(func(L *lua.LState) int {
		s.check(fmt.Errorf("a script has no peril.%s%s", L.Get(2), words.Hint(L.Get(2).String(), c.names())))
		return 0
	}))
	t.Metatable = meta
	return t
}

func (s *script) check(err error) {
	switch {
	case err == nil:
	case errors.Is(err, engine.ErrCalledOff) || s.ctx.Err() != nil:
		s.vm.Abort(err)
	default:
		s.vm.Raise(err)
	}
}

func (s *script) run(line string) {
	if s.lines++; s.lines > maxScriptLines {
		s.vm.Abort(fmt.Errorf("a script may run %d commands; look for a loop that never ends", maxScriptLines))
	}
	s.check(s.Run(s.ctx, line))
	s.vm.Refill(s.ctx)
}

func (s *script) get(path string) (value lua.LValue) {
	s.check(s.Read(func(g *engine.Game) error {
		v, err := g.Read(s.ctx, path)
		if _, isDice := v.(state.Dice); isDice && state.IsNone(v) {
			v = nil
		}
		value = data(s.vm.State(), v, g.World())
		return err
	}))
	s.vm.Charge(100)
	return value
}

// draw backs math.random. The first draw splits a stream from the game's, and
// reseeds the game as a step, so that the script differs the next time it runs.
func (s *script) draw(n uint64) uint64 {
	if s.random == nil {
		s.check(s.Read(func(g *engine.Game) error {
			s.random = new(g.World().Random)
			return nil
		}))
		s.run(fmt.Sprint("seed ", s.random.Uint64()))
	}
	return s.random.Uint64N(n)
}

func (s *script) ask(L *lua.LState) int {
	p := &engine.Prompt{ID: "answer", Text: words.Clean(L.CheckString(1)), Open: L.Get(2) == lua.LNil}
	var options []string
	for option := range items(L.OptTable(2, L.CreateTable(0, 0))) {
		name := words.Clean(vm.ToString(L, option))
		options, p.Options = append(options, name), append(p.Options, engine.Choice{Answer: line.Quote(name), Name: name})
	}
	if p.Suggestion = words.Clean(L.OptString(3, "")); p.Suggestion == "" && options != nil {
		p.Suggestion = options[0]
	}
	for {
		typed := ""
		if s.Asker() != nil {
			var err error
			if typed, err = s.Asker().Ask(p); err != nil {
				s.vm.Abort(err)
			}
			s.vm.Refill(s.ctx) // someone is there to stop a loop that asks
		} else if p.Suggestion == "" {
			s.check(fmt.Errorf("nobody is there to answer %q; give peril.ask a suggestion", p.Text))
		}
		switch typed = line.Unquote(strings.TrimSpace(typed)); {
		case typed == "" && p.Suggestion != "":
			return push(L, text(p.Suggestion))
		case typed != "" && p.Open:
			return push(L, text(typed))
		}
		answer, err := state.Choose(typed, options)
		if err == nil {
			return push(L, text(answer.String()))
		}
		p.Problem = err.Error()
	}
}
