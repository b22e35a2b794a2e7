package pack

import (
	"errors"

	"github.com/BurntSushi/toml"
	"github.com/pelletier/go-toml/v2/unstable"

	"peril/engine/state"
	"peril/engine/words"
)

// decode returns as much of a TOML file as can be read.
func decode(f *file, r *report) *node {
	text := f.text
	if !f.pack.isEmbedded() && !parses(f.text) {
		text = mend(text)
	}
	o := readOutline(f, text, r)
	root := o.root
	if f.pack.isEmbedded() {
		return root // a test shows that decoding changes nothing, and it would slow every start
	}
	var decoded any
	if _, err := toml.Decode(string(o.text), &decoded); err != nil {
		syntax := toml.ParseError{Message: err.Error()}
		errors.As(err, &syntax)
		r.add(spot{f, syntax.Position.Line}, "this is not valid TOML: %s", syntax.Message)
		f.lose(f.text)
		return &node{spot: root.spot, shape: isTable}
	}
	root.fill(decoded, r)
	return root
}

// parses reports whether the syntax of text is strictly TOML's.
func parses(text string) bool {
	var p unstable.Parser
	for p.Reset([]byte(text)); p.NextExpression(); {
	}
	return p.Error() == nil
}

// fill gives the scalars within n their values.
func (n *node) fill(decoded any, r *report) {
	switch v := decoded.(type) {
	case string:
		n.scalar = state.Text(words.Clean(v))
	case bool:
		n.scalar = state.Bool(v)
	case int64:
		n.fill(float64(v), r)
		return
	case float64:
		var ok bool
		if n.scalar, ok = state.Number(v); !ok {
			r.add(n.spot, "this number is too large to keep; use one of at most 15 digits")
			n.scalar = state.Int(1)
		}
	case map[string]any:
		if n.shape == isTable {
			for _, kid := range n.kids {
				kid.fill(v[kid.key], r)
			}
			return
		}
	case []any:
		if fillItems(n, v, r) {
			return
		}
	case []map[string]any:
		if fillItems(n, v, r) {
			return
		}
	}
	if n.shape != isScalar || n.scalar == nil {
		r.add(n.spot, "this is not valid TOML: %q is given in two ways; keep one", n.key)
		*n = node{spot: n.spot, key: n.key, shape: isTable}
	}
}

func fillItems[T any](n *node, items []T, r *report) bool {
	if n.shape != isArray || len(n.kids) != len(items) {
		return false
	}
	for i, kid := range n.kids {
		kid.fill(items[i], r)
	}
	return true
}
