// Package pack turns the files of packs into checked, merged definitions.
//
// Each TOML file becomes a tree of nodes that know their lines. Load links the
// packs' names and checks each pack among those that it needs. A mix, the packs
// that are active together, then lays defaults, parents and patches on one
// another; checking and Library.Content share that work.
package pack

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"peril/engine/content"
	"peril/engine/words"
)

// A pack is all that one source holds.
type pack struct {
	*content.Pack
	src     Source
	named   *node   // its name, or failing that the whole pack
	roots   []*node // of its TOML files, the manifest first
	wants   []*node // the names in its needs
	files   []*file // its TOML
	scripts func() []*file

	onDemand []string // Lua files, and folders of them

	faults []fault // found in reading it; they count only if no namesake stands in for it
	lost   []byte  // the folded text of the statements that could not be read
	blind  bool    // a whole file, or a pack that it needs, is missing

	bundled bool         // every pack can see it
	needs   []*pack      // directly
	closure []*pack      // what it needs, directly or not, each after its own needs; then itself
	view    content.View // the packs that it can see
	uses    []use
	broken  bool

	kinds    []*kind
	fields   []*field // that it adds to any kind, to the scene or to the last roll
	rules    []*rule
	entries  []*entry
	patches  []*patch
	settings []*field
}

// A use is a pack's reliance on another, without which it cannot load.
type use struct {
	pack *pack
	at   spot
}

func manifestKeys() []string {
	return []string{"name", "title", "version", "about", "credit", "accent", "needs", "on_demand", "party", "game"}
}

// read reads the files of a pack, and what it says of itself.
func read(src Source) *pack {
	r := &report{}
	p := &pack{Pack: &content.Pack{Path: src.Path, Asked: src.Asked}, src: src, bundled: src.Path == ""}
	p.Name = words.ID(words.Clean(cmp.Or(stem(src.File), src.name, path.Base(src.Path))))
	p.named = &node{spot: spot{file: &file{pack: p}}}
	names := p.listFiles(r)
	for _, name := range names {
		if isHiddenByExtension(name) {
			r.add(spot{file: &file{pack: p, name: name}}, "%v", errHiddenExtension(name))
		}
	}
	p.scripts = sync.OnceValue(func() []*file { return p.readFiles(r, names, isScript) })
	if !p.isEmbedded() {
		p.scripts() // now, to report any that cannot be read
	}
	p.files = p.readFiles(r, names, func(name string) bool { return hasExt(name, ".toml") })
	p.blind = len(r.faults) > 0
	for _, f := range p.files {
		f.text = words.Clean(f.text)
		p.roots = append(p.roots, decode(f, r))
	}
	if i := slices.IndexFunc(p.roots, func(root *node) bool { return root.file.isManifest() }); i >= 0 {
		p.roots = slices.Concat(p.roots[i:i+1], p.roots[:i], p.roots[i+1:])
		p.readManifest(p.roots[0], names, r)
	}
	if p.Name == "" {
		r.add(p.named.spot, `the pack has no name; give it one, as in name = "my-pack"`)
	}
	p.faults = r.faults
	return p
}

func isScript(name string) bool {
	return hasExt(name, ".lua") && !strings.HasPrefix(strings.ToLower(name), "tests/")
}

// code returns the Lua that p runs, which leaves out annotations for editors.
func (p *pack) code() (files []File) {
	for _, f := range p.scripts() {
		if !strings.HasPrefix(f.text, "---@meta") {
			script := f.public()
			script.OnDemand = slices.ContainsFunc(p.onDemand, func(part string) bool { return isWithin(f.name, part) })
			files = append(files, script)
		}
	}
	return files
}

// isEmbedded reports whether p is part of the program, and so has been tested
// with it. A pack that is being checked or tested is not taken on trust.
func (p *pack) isEmbedded() bool { return p.src.Embedded && !p.Asked }

func (f *file) isManifest() bool {
	return f.name == f.pack.src.File || strings.EqualFold(f.name, manifestName)
}

func (p *pack) readManifest(root *node, names []string, r *report) {
	s := subject{report: r, what: "the pack"}
	if n := root.anyCase("name"); n != nil {
		if name := s.label(n); s.id(n, name) {
			p.Name, p.named = name, n
		}
	}
	p.Title = cmp.Or(s.label(root.anyCase("title")), words.Title(p.Name))
	p.Version = s.word(root.anyCase("version"))
	p.About = strings.TrimSpace(s.text(root.anyCase("about")))
	p.Credit = strings.TrimSpace(s.text(root.anyCase("credit")))
	p.Accent = s.colour(root.anyCase("accent"))
	p.Party = s.lines(root.anyCase("party"))
	p.onDemand = s.onDemand(root.anyCase("on_demand"), names)
	p.wants = items(root.anyCase("needs"))
	p.blind = p.blind || bytes.Contains(p.lost, []byte("needs"))
	if n := root.anyCase("game"); n != nil {
		s.what = "[game]"
		game := s.record(n, "key", "try_out", "compare")
		p.Game = &content.Game{TryOut: s.lines(game.get("try_out")), Compare: s.text(game.get("compare"))}
	}
}

// onDemand reads a list of Lua files and folders, among those with these names.
func (s subject) onDemand(n *node, names []string) (parts []string) {
	for _, item := range items(n) {
		part := strings.TrimSuffix(s.label(item), "/")
		if !slices.ContainsFunc(names, func(name string) bool { return isScript(name) && isWithin(name, part) }) {
			s.fault(item, "on_demand has %q, which is neither one of its Lua files nor a folder of them", part)
		}
		parts = append(parts, part)
	}
	return parts
}

// isWithin reports whether a file is part, or is in a folder of that name.
func isWithin(name, part string) bool {
	rest, ok := strings.CutPrefix(name, part)
	return ok && (rest == "" || rest[0] == '/')
}

// lose notes text that was left out of p because of a fault.
func (p *pack) lose(text string) {
	const searchable = 16 << 10
	if len(p.lost)+len(text) > searchable {
		p.blind = true
	} else {
		p.lost = append(p.lost, words.Fold(text)+"\n"...)
	}
}

// mayHide reports whether a name that p cannot find may be in what could not be
// read, so that its absence is not a fault of its own.
func (p *pack) mayHide(name string) bool {
	return slices.ContainsFunc(p.closure, func(q *pack) bool {
		return q.blind || len(q.lost) > 0 && bytes.Contains(q.lost, []byte(words.Fold(content.Short(name))))
	})
}

// follows reports whether p is q or needs it.
func (p *pack) follows(q *pack) bool { return slices.Contains(p.closure, q) }

func (p *pack) sees(q *pack) bool { return q.bundled || p.follows(q) }

// use notes that p cannot load without q.
func (p *pack) use(q *pack, at spot) {
	if p != q && !slices.ContainsFunc(p.uses, func(u use) bool { return u.pack == q }) {
		p.uses = append(p.uses, use{q, at})
	}
}

// games returns the games that p is or needs.
func (p *pack) games() []*pack {
	return slices.DeleteFunc(slices.Clone(p.closure), func(q *pack) bool { return q.Game == nil })
}

// suits reports whether p can be active in a game, which may be nil.
func (p *pack) suits(game *pack) bool {
	games := p.games()
	return len(games) == 0 || slices.Contains(games, game)
}

// nearest returns the fields that p means if it names one of these: its own,
// or those of the packs that it needs, or bundled ones, or else all.
func (p *pack) nearest(fields []*field) []*field {
	if len(fields) < 2 {
		return fields
	}
	for _, packs := range p.view {
		near := slices.DeleteFunc(slices.Clone(fields), func(f *field) bool { return !slices.Contains(packs, f.Pack) })
		if len(near) > 0 {
			return near
		}
	}
	return fields
}

func names(packs []*pack) []string {
	names := make([]string, len(packs))
	for i, p := range packs {
		names[i] = p.Name
	}
	return names
}
