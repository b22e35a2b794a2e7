// Package scripting gives the engine its rules: it loads packs, and runs their
// Lua against the API that the manual describes.
package scripting

import (
	"os"
	"slices"
	"sync"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/referee"
	"peril/packs"
	"peril/scripting/internal/pack"
)

// Options say which packs to load beside the bundled ones.
type Options struct {
	Packs     []string // paths, or the names of installed packs; these are active wherever they can be
	Installed string   // a folder of packs, which are active only when a scene needs them
	Reserved  []string // the host's own commands, whose names no pack may take
}

// Rules are a set of packs, as an [engine.Rules].
type Rules struct {
	library  *pack.Library
	reserved []string
	code     map[string]func() ([]module, error) // by pack; compiled when first needed

	tolerate func(error) // set by a check, to hear of each fault in loading
}

// Load reads the bundled, installed and given packs. A broken installed pack
// does not stop the others: it is left out, and its problems are in skipped.
func Load(o Options) (rules *Rules, skipped content.Problems, err error) {
	sources, skipped, err := o.sources()
	if err != nil {
		return nil, skipped, err
	}
	library, problems := pack.Load(sources)
	if slices.ContainsFunc(library.Broken(), func(b pack.Broken) bool { return b.Asked || b.Path == "" }) {
		return nil, skipped, problems
	}
	rules, err = newRules(library, o.Reserved)
	return rules, append(skipped, problems...), err
}

func (o Options) sources() (sources []pack.Source, skipped content.Problems, err error) {
	sources, problems := pack.Within(packs.FS(), "")
	if problems != nil {
		return nil, nil, problems
	}
	for i := range sources {
		sources[i].Embedded = true
	}
	if o.Installed != "" {
		var installed []pack.Source
		installed, skipped = pack.Within(os.DirFS(o.Installed), o.Installed)
		sources = append(sources, installed...)
	}
	for _, path := range o.Packs {
		source, err := pack.Open(path)
		if err != nil {
			i := slices.IndexFunc(sources, func(s pack.Source) bool { return s.Path != "" && s.Name() == path })
			if i < 0 {
				return nil, skipped, err
			}
			sources[i].Asked = true
			continue
		}
		source.Asked = true
		sources = append(sources, source)
	}
	return sources, skipped, nil
}

func newRules(library *pack.Library, reserved []string) (*Rules, error) {
	c, err := library.Content("", "")
	if err != nil {
		return nil, err
	}
	r := &Rules{library: library, reserved: reserved, code: map[string]func() ([]module, error){}}
	for _, p := range c.Packs {
		r.code[p.Name] = sync.OnceValues(func() ([]module, error) { return compile(forPlay(library.Scripts(p.Name)), p.Path == "") })
	}
	return r, nil
}

// Referee implements [engine.Rules].
func (r *Rules) Referee(m *model.Model, o engine.Options) engine.Referee {
	return referee.New(m, r, o, r.reserved)
}

// Content implements [engine.Rules].
func (r *Rules) Content(game, scenePack string) (*content.Content, error) {
	return r.library.Content(game, scenePack)
}
