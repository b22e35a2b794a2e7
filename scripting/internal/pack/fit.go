package pack

import (
	"errors"
	"strings"

	"peril/engine/state"
)

// fit returns n as its type keeps it. If it does not fit, fit reports each
// part that is at fault, under the name path, and returns n as it is written.
func (s subject) fit(n *node, path string, t *state.Type, in state.Scope) state.Value {
	written := n.value()
	v, err := t.Fit(written, in)
	if err == nil {
		return v
	}
	if s.report != nil && !s.fitParts(n, path, t, in) {
		s.misfit(n, path, err)
	}
	return written
}

// fitParts tries the parts of n one by one, since Fit stops at the first
// fault. It reports whether it found any.
func (s subject) fitParts(n *node, path string, t *state.Type, in state.Scope) (found bool) {
	for _, kid := range n.parts() {
		within, part := path+"."+kid.key, partOf(t, kid.key)
		switch {
		case n.is(isArray) && t.Base == state.ListType:
			within = path
		case !n.is(isTable):
			return false
		case t.Base == state.RecordType && part == nil:
			s.part(path).unknown(kid, "key", t.Fields.Names())
			found = true
			continue
		case t.Base == state.MapType || t.Base == state.TraitsType:
			keys := state.Type{Base: t.Base, Keys: t.Keys, Of: anything()}
			if _, err := keys.Fit(state.Map{{Key: kid.key, Value: kid.value()}}, in); err != nil {
				s.misfit(n, path, err)
				found = true
				continue
			}
		case t.Base != state.RecordType:
			return false
		}
		if part != nil && !fits(kid, part, in) {
			s.fit(kid, within, part, in)
			found = true
		}
	}
	return found
}

func fits(n *node, t *state.Type, in state.Scope) bool {
	_, err := t.Fit(n.value(), in)
	return err == nil
}

// misfit reports err at the part of n that it is about.
func (s subject) misfit(n *node, path string, err error) {
	if m, ok := errors.AsType[*state.Misfit](err); ok {
		n, path, err = n.closest(m.Path), strings.TrimPrefix(path+"."+strings.Join(m.Path, "."), "."), m.Err
	}
	if path != "" {
		path += ": "
	}
	s.fault(n, ": %s%s", path, strings.ReplaceAll(err.Error(), "\n", "; "))
}
