package scripting

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/words"
	"peril/scripting/internal/pack"
)

// A checker gathers the problems of one pack. It carries on past each, and
// leaves out those that may be no more than the echo of another.
type checker struct {
	ctx   context.Context
	pack  *content.Pack
	rules *Rules
	found content.Problems
	cut   error // the fault that met the end of ctx, and so knows what was running

	unsound bool     // part of the pack is missing, so its Lua may fail for want of that
	lost    []string // the names of the Lua declarations that were not made
	echoes  []string // why definitions cannot be added, which any line that adds them repeats
}

// Check returns every problem that it can find in the pack without playing it,
// in the order of their files and lines. It reads the TOML and the Lua, adds
// each definition in each game that takes it, starts each scene, and runs the
// lines of each trigger. The error is for a check that could not be made.
func (p *Pack) Check(ctx context.Context, o Options) (content.Problems, error) {
	sources, err := p.among(o)
	if err != nil {
		return nil, err
	}
	library, problems := pack.Salvage(sources)
	c := &checker{ctx: ctx, found: relevant(library, problems)}
	c.unsound = c.found != nil
	for _, problem := range relevant(library, library.Check()) {
		if !c.unsound || !c.reported(problem.Place) {
			c.found = append(c.found, problem)
		}
	}
	if c.rules, err = newRules(library, o.Reserved); err != nil {
		return nil, err
	}
	c.rules.tolerate = c.loadingFault
	all, err := library.Content("", "")
	if err != nil {
		return nil, err
	}
	if c.pack = all.Pack(p.Name); c.pack != nil && c.pack.Asked && c.pack.Path == p.Path {
		modules := c.compile(library.Scripts(p.Name))
		c.rules.code[p.Name] = func() ([]module, error) { return modules, nil }
		c.rehearse(all)
	}
	for _, broken := range library.Broken() {
		if broken.Asked && broken.Path == p.Path {
			c.pack = broken.Pack
			c.compile(broken.Scripts)
		}
	}
	slices.SortStableFunc(c.found, func(a, b *content.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return c.found, cmp.Or(c.cut, context.Cause(ctx))
}

// isCut reports whether ctx has ended, after which no error is the pack's own.
func (c *checker) isCut(err error) bool {
	cause := context.Cause(c.ctx)
	if cause != nil && c.cut == nil && errors.Is(err, cause) {
		c.cut = err
	}
	return cause != nil
}

// relevant returns the problems of the packs that were asked for, and of what
// those need. Other installed packs are none of their business.
func relevant(library *pack.Library, problems content.Problems) (kept content.Problems) {
	var all []*content.Pack
	if c, err := library.Content("", ""); err == nil {
		all = slices.Clone(c.Packs)
	}
	for _, broken := range library.Broken() {
		all = append(all, broken.Pack)
	}
	for _, problem := range problems {
		if slices.ContainsFunc(all, func(p *content.Pack) bool {
			return p.Asked && (p.Name == problem.Pack || slices.Contains(p.Needs, problem.Pack))
		}) {
			kept = append(kept, problem)
		}
	}
	return kept
}

// report adds err as a problem: at its own place if it has one, or else at the
// one given.
func (c *checker) report(at content.Place, err error) {
	problem := &content.Problem{Place: at, Msg: err.Error()}
	if placed, ok := errors.AsType[*content.Problem](err); ok {
		if problem = new(*placed); c.reported(problem.Place) {
			return
		}
	} else if fault, ok := errors.AsType[*Fault](err); ok && fault.lua.File != "" && (at.File == "" || fault.lua.File != "lua") {
		at = content.Place{Pack: cmp.Or(fault.in.pack, c.pack.Name), File: fault.lua.File, Line: fault.lua.Line}
		if keys := captures(keyPattern, fault.lua.Msg); keys != nil {
			at = c.lineWith(at, keys[0]+" =")
		}
		problem = &content.Problem{Place: at, Msg: fault.in.String() + fault.lua.Msg}
	}
	if problem.File == "" {
		problem.Place = content.Place{Pack: c.pack.Name, File: cmp.Or(c.pack.Path, c.pack.Name)}
	}
	if problem.Source == "" {
		problem.Source = c.rules.library.Line(problem.Place)
	}
	problem.Msg = words.Clean(problem.Msg)
	if !c.repeats(problem.Place, problem.Msg) && !slices.ContainsFunc(captures(missingPattern, problem.Msg), c.mayBeLost) {
		c.found = append(c.found, problem)
	}
}

// repeats reports whether a place has a problem with that cause already, whoever
// ran into it and whatever the hint.
func (c *checker) repeats(at content.Place, message string) bool {
	cause, _, _ := strings.Cut(message, ";")
	return slices.ContainsFunc(c.found, func(old *content.Problem) bool {
		oldCause, _, _ := strings.Cut(old.Msg, ";")
		return old.Place == at && (strings.HasSuffix(cause, oldCause) || strings.HasSuffix(oldCause, cause))
	})
}

// lineWith returns the first line from a place on that holds text, or else that
// place. It sharpens a place that is only the start of a table.
func (c *checker) lineWith(from content.Place, text string) content.Place {
	const reach = 100
	for at := from; at.Line < from.Line+reach; at.Line++ {
		if source := strings.TrimSpace(c.rules.library.Line(at)); strings.Contains(source, text) && !strings.HasPrefix(source, "#") {
			return at
		}
	}
	return from
}

func (c *checker) reported(at content.Place) bool {
	return slices.ContainsFunc(c.found, func(p *content.Problem) bool { return p.Place == at })
}

// mayBeLost reports whether a name may be missing only because of a problem
// that has been reported.
func (c *checker) mayBeLost(name string) bool {
	same := func(lost string) bool { return words.Same(lost, content.Short(name)) }
	return slices.ContainsFunc(c.lost, same) || c.rules.library.MayHide(c.pack.Name, name)
}
