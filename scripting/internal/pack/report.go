package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/words"
)

// A spot is a line in a file, or with line 0 the whole file.
type spot struct {
	file *file
	line int
}

func (s spot) pack() *pack { return s.file.pack }

func (s spot) place() content.Place {
	return content.Place{Pack: s.pack().Name, File: s.file.path(), Line: s.line}
}

// maxFaults is how many faults of one pack are listed.
const maxFaults = 200

// A report gathers faults. A nil report takes no notice of them.
type report struct {
	faults []fault
	seen   map[fault]bool
	count  map[*pack]int
}

type fault struct {
	spot
	msg string
}

// heeds reports whether a fault in p would be listed.
func (r *report) heeds(p *pack) bool { return r != nil && r.count[p] <= maxFaults }

func (r *report) add(at spot, format string, args ...any) {
	if r.heeds(at.pack()) {
		f := fault{at, fmt.Sprintf(format, args...)}
		r.addOnce(f, f)
	}
}

// addOnce adds f, unless a fault with the same cause has been added.
func (r *report) addOnce(f, cause fault) {
	if r.seen == nil {
		r.seen, r.count = map[fault]bool{}, map[*pack]int{}
	}
	if r.seen[cause] {
		return
	}
	r.seen[cause] = true
	if r.count[f.pack()]++; r.count[f.pack()] > maxFaults {
		f.msg = fmt.Sprintf("there are more than %d problems, and the rest are not listed; mend these first", maxFaults)
	}
	r.faults = append(r.faults, f)
}

// problems returns the faults in the order of their files and lines.
func (r *report) problems() content.Problems {
	var problems content.Problems
	for _, f := range r.faults {
		problems = append(problems, &content.Problem{Place: f.place(), Msg: words.Clean(f.msg), Source: f.file.line(f.line)})
	}
	slices.SortStableFunc(problems, func(a, b *content.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return problems
}

// A subject is something in a pack whose faults are being reported.
type subject struct {
	*report
	what string // such as: table "weather"
	home *node  // if set, it takes the blame for what it inherits from other packs
}

// fault reports something wrong at n. Its format continues the subject's name,
// so it starts with a space or a colon. However many heirs n has, the fault is
// reported for the first only.
func (s subject) fault(n *node, format string, args ...any) {
	if !s.heeds(cmp.Or(s.home, n).pack()) {
		return
	}
	cause := fault{n.spot, fmt.Sprintf(format, args...)}
	if s.home != nil && s.home.pack() != n.pack() {
		cause = fault{s.home.spot, fmt.Sprintf("%s (inherited from %s)", cause.msg, n.place())}
	}
	s.addOnce(fault{cause.spot, s.what + cause.msg}, cause)
}

// part returns the subject that is one part of s.
func (s subject) part(name string) subject {
	s.what += ": " + name
	return s
}

// unknown reports that n's key is none of those known. If only its case is
// wrong, it returns the key that was meant.
func (s subject) unknown(n *node, noun string, known []string) (meant string) {
	if i := slices.IndexFunc(known, func(key string) bool { return strings.EqualFold(key, n.key) }); i >= 0 {
		s.fault(n, ": the key %q is in the wrong case; write %q", n.key, known[i])
		return known[i]
	}
	if s.heeds(cmp.Or(s.home, n).pack()) && !n.pack().mayHide(n.key) {
		s.fault(n, " has no %s %q%s", noun, n.key, words.Hint(n.key, known))
	}
	return ""
}

// excerpt returns text, or its first runes if it has more than most.
func excerpt(text string, most int) string {
	for i := range text {
		if most--; most < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
