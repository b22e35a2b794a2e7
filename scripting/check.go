package scripting

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/words"
	"peril/scripting/internal/pack"
	"peril/scripting/internal/vm"
)

// A checker gathers the problems of one pack. It carries on past each, and
// leaves out those that may be no more than the echo of another.
type checker struct {
	ctx   context.Context
	pack  *content.Pack
	rules *Rules
	found content.Problems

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
	if c.rules, err = newRules(library); err != nil {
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
	return c.found, context.Cause(ctx)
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

// compile reports the syntax and the lint of each file. It returns them all as
// modules, with nothing in those that do not compile.
func (c *checker) compile(files []pack.File) (modules []module) {
	var chunks []*vm.Chunk
	globals := []string{"peril", "require"}
	for _, f := range files {
		chunk, err := vm.Compile(f.Path, f.Text)
		if err != nil {
			c.report(content.Place{}, explain(err, origin{}))
			c.lose(f)
			globals = append(globals, captures(globalPattern, f.Text)...)
			chunk, _ = vm.Compile(f.Path, "")
		}
		chunks = append(chunks, chunk)
		modules = append(modules, module{strings.TrimSuffix(f.Name, ".lua"), chunk})
	}
	for _, e := range vm.Lint(chunks, globals) {
		c.report(content.Place{}, &Fault{lua: e})
	}
	return modules
}

// These read what they can of text that has no better form.
var (
	globalPattern      = regexp.MustCompile(`(?m)^(?:function\s+)?(\w+)\s*[=(]`)
	declarationPattern = regexp.MustCompile(`peril\.\w+[\s(]*["']([^"'\n]+)["'][\s,)(]*\{`)
	missingPattern     = regexp.MustCompile(`\bno (?:[\w ]+ )?"([^"]+)"`)
	keyPattern         = regexp.MustCompile(`^there is no key "([^"]+)"`)
	stringPattern      = regexp.MustCompile(`["']([^"'\n]+)["']`)
)

func captures(pattern *regexp.Regexp, text string) (all []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

// lose notes a file that did not run to its end.
func (c *checker) lose(f pack.File) {
	c.unsound, c.lost = true, append(c.lost, captures(declarationPattern, f.Text)...)
}

// loadingFault hears of a failure at the top level of a file or in a declaration.
func (c *checker) loadingFault(err error) {
	c.report(content.Place{}, err)
	fault, ok := errors.AsType[*Fault](err)
	if ok && fault.in.noun != "" {
		c.lost = append(c.lost, fault.in.name)
		return
	}
	for _, f := range c.rules.library.Scripts(c.pack.Name) {
		if !ok || f.Path == fault.lua.File || slices.ContainsFunc(fault.lua.Stack, func(call vm.Frame) bool { return call.File == f.Path }) {
			c.lose(f)
		}
	}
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
	repeats := func(old *content.Problem) bool {
		return old.Place == problem.Place && strings.HasSuffix(problem.Msg, old.Msg)
	}
	if !slices.ContainsFunc(c.found, repeats) && !slices.ContainsFunc(captures(missingPattern, problem.Msg), c.mayBeLost) {
		c.found = append(c.found, problem)
	}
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
