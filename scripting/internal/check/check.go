// Package check finds the problems in a pack without playing it. It reads the
// TOML and the Lua, and then rehearses: it adds each definition, starts each
// scene and runs each trigger's lines, through the rules that play uses.
package check

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/rules"
	"peril/engine/words"
	"peril/scripting/internal/pack"
	"peril/scripting/internal/vm"
)

// A Binding is what a check needs of the Lua API.
type Binding interface {
	// Rules returns a library's rules, with chunks for the scripts of the pack
	// that is named. They tell tolerate of each fault in loading, and carry on.
	Rules(library *pack.Library, name string, chunks []*vm.Chunk, tolerate func(error)) (engine.Rules, error)
	// Members returns the names in the peril table.
	Members() []string
	// Module returns what a pack's file has returned, or nil if it has not run.
	Module(run *rules.Run, pack, name string) lua.LValue
	// Fault returns the error in Lua code that err holds, if it holds one.
	Fault(err error) (Fault, bool)
}

// A Fault is an error in Lua code.
type Fault struct {
	*vm.Error
	Pack        string // whose code was running
	Declaration string // the name of the trait, rule or the like; empty at the top level of a file
	Prefix      string // says those two, to start a message
}

// A checker gathers the problems of one pack. It carries on past each, and
// leaves out those that may only be caused by another.
type checker struct {
	ctx     context.Context
	binding Binding
	library *pack.Library
	pack    *content.Pack
	rules   engine.Rules

	found       content.Problems
	seen        map[subject]bool
	interrupted error // the fault that met the end of ctx, and so knows what was running

	incomplete bool     // part of the pack is missing, so its Lua may fail for want of that
	lost       []string // the names of the Lua declarations that were not made
	uses       []moduleUse
	unaddable  map[addition]bool
	refused    []refusal         // the additions that the game itself turned down
	added      map[addition]bool // by some scene
}

// A subject is what a problem is about: a line of a file or, since a line can
// hold several things, one part of it. Each is reported once, however many games
// and scenes run into it.
type subject struct {
	at   content.Place
	part string
}

// Pack returns the problems of the pack among sources that has that name and
// path, in the order of their files and lines. The error is for a check that
// could not be made.
func Pack(ctx context.Context, b Binding, sources []pack.Source, name, path string) (content.Problems, error) {
	library, problems := pack.Salvage(sources)
	c := &checker{
		ctx: ctx, binding: b, library: library, found: library.Relevant(problems),
		seen: map[subject]bool{}, unaddable: map[addition]bool{}, added: map[addition]bool{},
	}
	c.incomplete = c.found != nil
	for _, problem := range library.Relevant(library.Check()) {
		if !c.incomplete || !c.hasProblem(problem.Place) {
			c.found = append(c.found, problem)
		}
	}
	all, err := library.Content("", "")
	if err != nil {
		return nil, err
	}
	if c.pack = all.Pack(name); c.pack != nil && c.pack.Asked && c.pack.Path == path {
		if c.rules, err = b.Rules(library, name, c.compile(library.Scripts(name)), c.loadingFault); err != nil {
			return nil, err
		}
		c.rehearse(all)
	}
	for _, broken := range library.Broken() {
		if broken.Asked && broken.Path == path {
			c.pack = broken.Pack
			c.compile(broken.Scripts)
		}
	}
	slices.SortStableFunc(c.found, func(a, b *content.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return c.found, cmp.Or(c.interrupted, context.Cause(ctx))
}

// isInterrupted reports whether ctx has ended, after which no error is the pack's own.
func (c *checker) isInterrupted(err error) bool {
	cause := context.Cause(c.ctx)
	if cause != nil && c.interrupted == nil && errors.Is(err, cause) {
		c.interrupted = err
	}
	return cause != nil
}

// add lists a problem, unless its subject has one.
func (c *checker) add(about subject, message string) {
	if about.at.File == "" {
		about.at = content.Place{Pack: c.pack.Name, File: cmp.Or(c.pack.Path, c.pack.Name)}
	}
	if !c.seen[about] {
		c.seen[about] = true
		c.found = append(c.found, &content.Problem{Place: about.at, Msg: words.Clean(message), Source: c.library.Line(about.at)})
	}
}

// report adds err as a problem: at its own place if it has one, or else as one
// about the subject given.
func (c *checker) report(about subject, err error) {
	missing, isMissing := errors.AsType[*content.Missing](err)
	if isMissing && c.mayBeLost(missing.Name) {
		return
	}
	if placed, ok := errors.AsType[*content.Problem](err); ok {
		if !c.hasProblem(placed.Place) && !c.namesLost(c.library.Line(placed.Place)) {
			c.add(subject{at: placed.Place}, placed.Msg)
		}
		return
	}
	fault, ok := c.binding.Fault(err)
	if !ok || fault.File == "" || about.at.File != "" && fault.File == typedLua {
		c.add(about, err.Error())
		return
	}
	about = subject{at: content.Place{Pack: cmp.Or(fault.Pack, c.pack.Name), File: fault.File, Line: fault.Line}}
	if isMissing {
		about.part = missing.Name
	}
	if isMissing && missing.Noun == "key" {
		about.at = c.lineWith(about.at, missing.Name+" =")
	}
	c.add(about, fault.Prefix+fault.Msg)
}

// typedLua is the file of a fault in the code of a lua command.
const typedLua = "lua"

// failed reports the error of a rehearsal, if there is one. A fault in Lua is
// left out while part of the pack is missing.
func (c *checker) failed(about subject, err error) {
	if err == nil || c.isInterrupted(err) {
		return
	}
	if fault, ok := c.binding.Fault(err); !ok || !c.incomplete || fault.File == typedLua {
		c.report(about, err)
	}
}

// lineWith returns the first line from a place on that holds text, or else that
// place. It sharpens a place that is only the start of a table.
func (c *checker) lineWith(from content.Place, text string) content.Place {
	const reach = 100
	for at := from; at.Line < from.Line+reach; at.Line++ {
		if source := strings.TrimSpace(c.library.Line(at)); strings.Contains(source, text) && !strings.HasPrefix(source, "#") {
			return at
		}
	}
	return from
}

func (c *checker) hasProblem(at content.Place) bool {
	return slices.ContainsFunc(c.found, func(p *content.Problem) bool { return p.Place == at })
}

// mayBeLost reports whether a name may be missing only because of a problem
// that has been reported.
func (c *checker) mayBeLost(name string) bool {
	same := func(lost string) bool { return words.Same(lost, content.Short(name)) }
	return slices.ContainsFunc(c.lost, same) || c.library.MayHide(c.pack.Name, name)
}

// namesLost reports whether a line of the pack names something that may be lost.
// Its first word is matched only against Lua's declarations, since a word such as
// "add" is in any unreadable TOML that holds commands.
func (c *checker) namesLost(text string) bool {
	names := namesIn(text)
	return len(names) > 0 && (slices.Contains(c.lost, names[0]) || slices.ContainsFunc(names[1:], c.mayBeLost))
}

func namesIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !words.IsIDRune(r) })
}
