package scripting

import (
	"cmp"
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/content"
	"peril/engine/words"
)

// A pack's on_demand files wait until they are required, or until the trait that
// one is named for is wanted. All of them run before anything is said to be missing,
// and before a command, a question or a bot is sought among all that there are. So
// only speed shows that they wait.

// demand runs the waiting files that wanted accepts. Once one has failed no more
// run, and wanting any gives that fault.
func (s *scope) demand(wanted func(module) bool) error {
	if s.failed != nil || s.module.name != "" { // they may require the file that is running
		return nil
	}
	var due []module
	for _, m := range s.modules {
		if m.onDemand && (s.results[m.name] == nil || s.lateFault != nil) && wanted(m) {
			due = append(due, m)
		}
	}
	if due == nil {
		return nil
	}
	if s.lateFault == nil {
		s.lateFault = s.declare(due...)
	}
	if s.lateFault == nil && s.started && !s.loading {
		s.lateFault = s.Protect(func() error { return runLastChecks(s.runtime) })
	}
	return s.lateFault
}

// demandTrait runs the file of each trait that a name may mean, if it is waiting.
func demandTrait(rt *runtime, name string) (err error) {
	for _, p := range rt.content.Packs {
		if s := rt.scopes[p.Name]; s != nil && (name == content.Short(name) || name == p.Name+":"+content.Short(name)) {
			err = cmp.Or(err, s.demand(func(m module) bool { return m.isNamedFor(content.Short(name)) }))
		}
	}
	return err
}

// demandAll runs every waiting file, and returns any fault of an active pack's.
func demandAll(rt *runtime) (err error) {
	for _, p := range rt.content.Packs {
		if s := rt.scopes[p.Name]; s != nil {
			if fault := s.demand(func(module) bool { return true }); s.active {
				err = cmp.Or(err, fault)
			}
		}
	}
	return err
}

func (m module) isNamedFor(trait string) bool { return words.Same(path.Base(m.name), trait) }

// keepOrder makes sure that a declaration means the same whenever waiting files run.
func (sp spec) keepOrder() {
	if sp.noun == "command" || sp.noun == "bot" { // it may take the place of an earlier pack's
		sp.runtime.check(demandAll(sp.runtime))
	}
	if sp.module.onDemand && !sp.mayWait() {
		sp.failf("%s.lua is on_demand in pack.toml, but this has to be declared from the start; move it to another file", sp.module.name)
	}
}

func (sp spec) mayWait() bool {
	switch first, _, _ := strings.Cut(sp.name, " "); sp.noun {
	case "trait":
		return sp.module.isNamedFor(sp.name) && sp.get("offers") == lua.LNil
	case "question":
		return sp.questions[sp.name] == nil && sp.get("joins") == lua.LNil
	case "command":
		own := sp.run.Commands.Builtin(strings.ToLower(first))
		return own == nil || own.Yields
	}
	return sp.noun == "bot"
}
