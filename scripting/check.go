package scripting

import (
	"context"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/rules"
	"peril/scripting/internal/check"
	"peril/scripting/internal/pack"
	"peril/scripting/internal/vm"
)

// Check returns every problem that it can find in the pack without playing it,
// in the order of their files and lines. It reads the TOML and the Lua, adds
// each definition in each game that takes it, starts each scene, and runs the
// lines of each trigger. The error is for a check that could not be made.
func (p *Pack) Check(ctx context.Context, o Options) (content.Problems, error) {
	sources, err := p.among(o)
	if err != nil {
		return nil, err
	}
	return check.Pack(ctx, checkBinding{o.Reserved}, sources, p.Name, p.Path)
}

// A checkBinding is the Lua API as a [check.Binding].
type checkBinding struct{ reserved []string }

func (b checkBinding) Rules(library *pack.Library, name string, chunks []*vm.Chunk, tolerate func(error)) (engine.Rules, error) {
	r, err := newRules(library, b.reserved)
	if err != nil {
		return nil, err
	}
	if len(forPlay(library.Scripts(name))) < len(chunks) { // its readers may require those of other packs
		all, err := library.Content("", "")
		if err != nil {
			return nil, err
		}
		r = r.forImporting(all.Packs)
	}
	var modules []module
	for i, f := range library.Scripts(name) {
		modules = append(modules, module{moduleName(f), f.OnDemand, func() (*vm.Chunk, error) { return chunks[i], nil }})
	}
	r.tolerate, r.code[name] = tolerate, func() ([]module, error) { return modules, nil }
	return r, nil
}

func (checkBinding) Members() (names []string) {
	for _, section := range sections() {
		names = append(names, section.names()...)
	}
	return names
}

func (checkBinding) Module(run *rules.Run, pack, name string) lua.LValue {
	if s := run.Runtime.(*runtime).scopes[pack]; s != nil {
		return s.results[name]
	}
	return nil
}

func (checkBinding) Fault(err error) (check.Fault, bool) {
	f, ok := errors.AsType[*Fault](err)
	if !ok {
		return check.Fault{}, false
	}
	fault := check.Fault{Error: f.lua, Pack: f.in.pack, Prefix: f.in.String()}
	if f.in.noun != "" {
		fault.Declaration = f.in.name
	}
	return fault, true
}
