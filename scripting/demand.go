package scripting

import (
	"cmp"
	"path"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/content"
	"peril/engine/words"
)

// A pack's on_demand files wait until they are required, or until the trait that
// one is named for is wanted. All of them run before anything is said to be
// missing, and before every question is listed, so only speed shows that they wait.

// demand runs the waiting files that wanted accepts. Once one has failed, no more
// run, and wanting any gives that fault.
func (s *scope) demand(wanted func(module) bool) error {
	if s.failed != nil || s.module.name != "" { // they may require the file that is running
		return nil
	}
	for _, m := range s.modules {
		if m.onDemand && s.results[m.name] == nil && wanted(m) {
			if s.lateFault == nil {
				s.lateFault = s.declare(m)
			}
			if s.lateFault != nil {
				return s.lateFault
			}
		}
	}
	return nil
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

// demandAll runs every waiting file. A fault in one is given when a trait is wanted.
func demandAll(rt *runtime) {
	for _, p := range rt.content.Packs {
		if s := rt.scopes[p.Name]; s != nil {
			_ = s.demand(func(module) bool { return true })
		}
	}
}

func (m module) isNamedFor(trait string) bool { return words.Same(path.Base(m.name), trait) }

// checkMayWait refuses what an on_demand file declares, if the game would be
// different while that file waits.
func (sp spec) checkMayWait() {
	addsToOthers := sp.get("offers") != lua.LNil || sp.get("joins") != lua.LNil
	if m := sp.module; m.onDemand && (addsToOthers || sp.noun != "question" && (sp.noun != "trait" || !m.isNamedFor(sp.name))) {
		sp.failf("%s.lua is on_demand in pack.toml, so it may declare only the trait %q and questions, with no offers or joins; move this to another file",
			m.name, path.Base(m.name))
	}
}
