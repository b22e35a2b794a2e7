package scripting

import (
	"fmt"
	"io/fs"
	"os"
	"slices"

	"peril/engine/words"
	"peril/packs"
	"peril/scripting/internal/pack"
)

// A Pack is the files of one pack, to be checked, tested or copied.
type Pack struct {
	Name string
	Path string // as the user would give it; empty if it is bundled

	source pack.Source
}

func newPack(source pack.Source) *Pack { return &Pack{source.Name(), source.Path, source} }

// Open returns the pack at a path: a folder, a zip or a single .toml file.
func Open(path string) (*Pack, error) {
	source, err := pack.Open(path)
	if err != nil {
		return nil, err
	}
	return newPack(source), nil
}

// Find is like Open, but also takes any file of a pack, or the name of a pack
// that is bundled or installed.
func Find(o Options, path string) (*Pack, error) {
	p, err := Open(pack.Around(path))
	if _, absent := os.Stat(path); absent != nil {
		for _, known := range slices.Concat(Bundled(), Installed(o.Installed)) {
			if words.Same(known.Name, path) {
				return known, nil
			}
		}
	}
	return p, err
}

// Named returns the pack of that name among those that o gives or else, if name
// is a path, the pack there.
func Named(o Options, name string) (*Pack, error) {
	sources, _, err := o.sources()
	if err != nil {
		return nil, err
	}
	var known []string
	for _, p := range slices.Backward(newPacks(sources)) { // those that were asked for come last
		if words.Same(p.Name, name) {
			return p, nil
		}
		known = append(known, p.Name)
	}
	if _, absent := os.Stat(name); absent != nil {
		return nil, fmt.Errorf("there is no pack %q%s", name, words.Hint(name, known))
	}
	return Open(name)
}

// Bundled returns the packs that come with the program.
func Bundled() []*Pack { return PacksIn(packs.FS()) }

// PacksIn returns the packs in a folder that is embedded in the program.
func PacksIn(folder fs.FS) []*Pack {
	sources, _ := pack.Within(folder, "") // Load reports any problem
	return newPacks(sources)
}

// Installed returns the packs in a folder of packs, sound or not.
func Installed(folder string) []*Pack {
	if folder == "" {
		return nil
	}
	sources, _ := pack.Within(os.DirFS(folder), folder)
	return newPacks(sources)
}

func newPacks(sources []pack.Source) (all []*Pack) {
	for _, source := range sources {
		all = append(all, newPack(source))
	}
	return all
}

// Paths returns the files or the folder that the pack takes up on disk.
func (p *Pack) Paths() []string { return p.source.Paths() }

// Files returns the pack as a folder: the bytes of each file, by its name.
func (p *Pack) Files() (map[string][]byte, error) { return p.source.Files() }

// among returns the sources that o gives, with p as one that was asked for.
func (p *Pack) among(o Options) ([]pack.Source, error) {
	sources, _, err := o.sources()
	asked := p.source
	asked.Asked = true
	return append(sources, asked), err
}

// A Test is one of a pack's .play scripts.
type Test struct{ Path, Text string }

// Tests returns the pack's tests, and the rules to run them by.
func (p *Pack) Tests(o Options) (*Rules, []Test, error) {
	sources, err := p.among(o)
	if err != nil {
		return nil, nil, err
	}
	library, problems := pack.Load(sources)
	if problems = library.Relevant(problems); problems != nil {
		return nil, nil, problems
	}
	files, err := library.Tests(p.Name)
	if err != nil {
		return nil, nil, err
	}
	var tests []Test
	for _, f := range files {
		tests = append(tests, Test{f.Path, f.Text})
	}
	rules, err := newRules(library, o.Reserved)
	return rules, tests, err
}
