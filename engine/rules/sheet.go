package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
)

// DrawHead reports the top of e's sheet: its name, and what its definition says of it.
func DrawHead(r *Run, e *state.Entity) {
	m := r.Model
	title := fmt.Sprintf("%s (%s)", e.Name(), content.Short(e.Kind()))
	if !model.IsActive(e) {
		title += ": " + e.Status()
	}
	r.Reportf(engine.HeadingReport, "%s", title)
	if def := m.Content.Definitions.Get(e.Text(state.FromField)); def != nil && def.About != "" {
		r.Reportf(engine.SayReport, "%s", def.About)
	}
}

// DrawFields reports those of e's fields that are wanted, and not hidden or empty.
func DrawFields(r *Run, e *state.Entity, wanted func(*state.Field) bool) {
	m := r.Model
	for _, f := range m.Fields(e) {
		if v := m.Get(e, f); !f.Hidden && !state.IsNone(v) && wanted(f) {
			drawField(r, e, f, v)
		}
	}
	for _, name := range m.Undeclared(e) { // which may have been hidden
		if !state.IsNone(e.Get(name)) {
			r.Report(engine.Report{Kind: engine.ItemReport, Title: titleOf(&state.Field{Name: name}), New: m.Format(e.Get(name)), Secret: true})
		}
	}
}

func titleOf(f *state.Field) string {
	title := []rune(f.Title())
	title[0] = unicode.ToTitle(title[0])
	return string(title)
}

func drawField(r *Run, e *state.Entity, f *state.Field, v state.Value) {
	item := func(title, text string) { r.Report(engine.Report{Kind: engine.ItemReport, Title: title, New: text}) }
	switch parts, _ := v.(state.Map); {
	case f.Type.Base == state.TraitsType:
		for _, p := range parts {
			name, text := r.Traits.Describe(e, f.Name, p)
			item(titleOf(f), strings.TrimSpace(name+". "+text))
		}
	case f.Type.Of != nil && f.Type.Of.Base == state.MapType:
		for _, p := range parts {
			item(p.Key, r.Model.Format(p.Value))
		}
	case f.Type.Keys != nil: // in the order declared, whenever each was set
		keys := state.Expand(f.Type.Keys, r.Scope(e))
		item(titleOf(f), r.Model.Format(state.Map(slices.SortedStableFunc(slices.Values(parts), func(a, b state.Pair) int {
			return slices.Index(keys, a.Key) - slices.Index(keys, b.Key)
		}))))
	default:
		item(titleOf(f), r.Model.Format(v))
	}
}
