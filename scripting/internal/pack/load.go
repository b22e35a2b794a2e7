package pack

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"peril/engine/content"
	"peril/engine/words"
)

// Load reads, links and checks packs, and reports all of their problems. A
// pack with a problem is left out of the library, with those that rely on it.
//
// Of two packs with one name, one that was asked for stands in for one that
// was not. Otherwise the bundled one or the first loads, and the other is a
// problem.
func Load(sources []Source) (*Library, content.Problems) { return loadLibrary(sources, false) }

// Salvage is like Load, but keeps what it can of the packs that were asked for,
// problems and all. The library is fit only for finding more problems in.
func Salvage(sources []Source) (*Library, content.Problems) { return loadLibrary(sources, true) }

func loadLibrary(sources []Source, salvaged bool) (*Library, content.Problems) {
	l := &Library{salvaged: salvaged, settings: map[string][]*field{}, named: map[string]*pack{}, built: map[string]built{}}
	r := &report{}
	for _, p := range readAll(sources) {
		l.admit(p, r)
	}
	l.order(r)
	for _, step := range []func(*pack, *report){l.declareKinds, l.linkKinds, l.declare, l.link, l.check} {
		for _, p := range l.packs {
			step(p, r)
		}
	}
	l.leaveOut(r)
	return l, r.problems()
}

// readAll reads the packs side by side, since start-up waits for them.
func readAll(sources []Source) []*pack {
	packs := make([]*pack, len(sources))
	var wg sync.WaitGroup
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, src := range sources {
		turns <- struct{}{}
		wg.Go(func() {
			packs[i] = read(src)
			<-turns
		})
	}
	wg.Wait()
	return packs
}

// admit takes in a pack, and settles any claim of another to its name.
func (l *Library) admit(p *pack, r *report) {
	name := words.Fold(p.Name)
	replace := func(old *pack) { l.packs[slices.Index(l.packs, old)], l.named[name] = p, p }
	switch rival := l.named[name]; {
	case rival == nil:
		l.packs, l.named[name] = append(l.packs, p), p
	case p.Asked && rival.Asked && p.Path == rival.Path:
	case p.standsInFor(rival):
		p.bundled = p.bundled || rival.bundled
		replace(rival)
	case rival.standsInFor(p):
		rival.bundled = rival.bundled || p.bundled
	default:
		if p.bundled && !rival.bundled {
			replace(rival)
			p, rival = rival, p
		}
		where := "at " + rival.Path
		if rival.Path == "" {
			where = "among the bundled packs"
		}
		r.faults = append(r.faults, p.faults...)
		r.add(p.named.spot, `there is already a pack called %q, %s; remove one, or give this one another name, as in name = "my-%s"`, p.Name, where, p.Name)
		l.broken = append(l.broken, p)
	}
}

// standsInFor reports whether p takes the place of its namesake q. A file that
// merely happens to be called after a bundled pack does not.
func (p *pack) standsInFor(q *pack) bool {
	byChance := q.bundled && p.src.File != "" && p.named.line == 0
	return p.Asked && !q.Asked && !byChance
}

// order finds what each pack needs, and puts each after those.
func (l *Library) order(r *report) {
	var ordered, trail []*pack
	var visit func(p *pack)
	visit = func(p *pack) {
		if p.closure != nil {
			return
		}
		r.faults = append(r.faults, p.faults...)
		trail = append(trail, p)
		var closure []*pack
		for _, n := range p.wants {
			q := l.needed(p, n, trail, r)
			if q == nil {
				p.blind = true
				continue
			}
			visit(q)
			if games := q.games(); p.Game != nil && len(games) > 0 {
				r.add(n.spot, "one game cannot need another (%s), since a scene has one game; to change that game, remove [game] from this pack", games[0].Name)
			}
			p.needs = append(p.needs, q)
			p.use(q, n.spot)
			closure = union(closure, q.closure)
		}
		trail = trail[:len(trail)-1]
		p.Needs, p.closure = names(closure), append(closure, p)
		ordered = append(ordered, p)
	}
	for _, p := range l.packs {
		visit(p)
	}
	l.packs = ordered
	bundled := names(slices.DeleteFunc(slices.Clone(l.packs), func(p *pack) bool { return !p.bundled }))
	for _, p := range l.packs {
		homebrew := slices.DeleteFunc(slices.Clone(p.Needs), func(name string) bool { return slices.Contains(bundled, name) })
		p.view = content.View{{p.Name}, homebrew, p.Needs, bundled}
	}
}

// needed returns the pack that n names in the needs of p, or nil.
func (l *Library) needed(p *pack, n *node, trail []*pack, r *report) *pack {
	s := subject{report: r, what: fmt.Sprintf("pack %q", p.Name)}
	name := s.label(n)
	q := l.pack(name)
	if q == nil {
		hint := words.DidYouMean(name, names(l.packs))
		if hint == "" {
			hint = "; install it, or give it with --pack"
		}
		s.fault(n, " needs the pack %q, which is not here%s", name, hint)
	} else if i := slices.Index(trail, q); i >= 0 {
		s.fault(n, " needs itself (%s → %s); remove one of those needs", strings.Join(names(trail[i:]), " → "), q.Name)
		return nil
	}
	return q
}

// union returns a, followed by what b has beside.
func union[T comparable](a, b []T) []T {
	a = slices.Clip(a)
	for _, item := range b {
		if !slices.Contains(a, item) {
			a = append(a, item)
		}
	}
	return a
}

// leaveOut sets aside the packs that have faults, and those that rely on them.
func (l *Library) leaveOut(r *report) {
	for _, f := range r.faults {
		f.pack().broken = !l.salvaged || !f.pack().Asked
	}
	for spreading := true; spreading; {
		spreading = false
		for _, p := range l.packs {
			if i := slices.IndexFunc(p.uses, func(u use) bool { return u.pack.broken }); i >= 0 && !p.broken {
				r.add(p.uses[i].at, "pack %q is left out, because it needs %q, which has problems; mend those first", p.Name, p.uses[i].pack.Name)
				p.broken, spreading = true, true
			}
		}
	}
	all := l.packs
	l.packs = nil
	for _, p := range all {
		if p.broken {
			l.broken = append(l.broken, p)
		} else {
			l.packs = append(l.packs, p)
		}
	}
}
