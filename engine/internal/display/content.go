package display

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/scene"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/table"
	"peril/engine/words"
)

// showContent shows what the packs call name, preferring an id to a loose match.
// Players are shown only definitions that they could play.
func showContent(r *rules.Run, name, detail string) error {
	c, view, definitions := r.Model.Content, r.Model.From(""), r.VisibleDefinitions()
	known := slices.Concat(state.Names(r.Model.World.Cast()), definitions.Shorts())
	def, err := definitions.Find("definition", name, view)
	if isMissing(err) && r.Sees(engine.GMOnly) {
		known = slices.Concat(known, c.Tables.Shorts(), c.Scenes.Shorts(), r.Model.KindNames())
		if t, _ := c.Tables.Find("table", name, view); t != nil && detail != sourceWord {
			showTable(r, t)
			return nil
		}
		if s, _ := c.Scenes.Find("scene", name, view); s != nil && detail != sourceWord {
			showScene(r, s)
			return nil
		}
		if kind, err := findKind(r, name); kind != nil || !isMissing(err) {
			return showKind(r, kind, err)
		}
	}
	if isMissing(err) {
		def, err = definitions.Match("definition", name, view, rules.DefinitionName)
	}
	if isMissing(err) || detail == sourceWord {
		t, traitErr := r.Traits.Find(name, nil)
		switch {
		case !r.Sees(engine.GMOnly) && (t == nil || !isCarried(r, t)):
		case !isMissing(traitErr):
			return showTraits(r, name, t, traitErr, detail)
		case detail == sourceWord:
			return traitErr
		}
		return fmt.Errorf("there is nothing called %q to show%s", name, cmp.Or(words.DidYouMean(name, known), "; list shows what there is"))
	}
	if err != nil {
		return err
	}
	if detail == filesWord {
		showOrigins(r, def)
		return nil
	}
	return showDefinition(r, def)
}

func isMissing(err error) bool { return errors.As(err, new(*content.Missing)) }

// isCarried reports whether anyone in the cast has a trait.
func isCarried(r *rules.Run, t *rules.Trait) bool {
	return slices.ContainsFunc(r.Model.World.Cast(), func(e *state.Entity) bool {
		return slices.ContainsFunc(r.Traits.Slots(e), func(s rules.Slot) bool { return s.Trait == t })
	})
}

// showDefinition shows a definition as it would arrive, on an entity that lasts
// only as long as this look.
func showDefinition(r *rules.Run, def *content.Definition) error {
	w, kind := r.Model.World, r.Model.Content.Kinds.Get(def.Kind)
	defer w.Rewind(w.Mark())
	e := w.Create(def.Kind, def.Name)
	if err := r.Cast.FillFrom(e, rules.Template{Kind: kind, Definition: def}); err != nil {
		return err
	}
	plainly := func() error {
		rules.DrawHead(r, e)
		rules.DrawFields(r, e, func(f *state.Field) bool {
			return f.Type.Base == state.TraitsType || def.Fields.Get(f.Name) != nil && !state.Equal(e.Get(f.Name), f.Default)
		})
		return nil
	}
	if !r.Model.Content.IsActive(kind.Pack) {
		return plainly()
	}
	_, err := r.Events.Core(rules.ShowEvent, rules.About(e), plainly)
	return err
}

func showOrigins(r *rules.Run, def *content.Definition) {
	r.Reportf(engine.HeadingReport, "%s (%s)", def.Name, content.Short(def.Kind))
	t := engine.Report{Kind: engine.TableReport, Columns: []string{"Field", "Value", "Written at"}}
	for _, path := range slices.Sorted(maps.Keys(def.Origins)) {
		v := state.At(def.Fields, strings.Split(path, ".")...)
		parts, isTable := v.(state.Map)
		if isTable && len(parts) == 0 && strings.Contains(path, ".") {
			v = state.Bool(true) // a slot with nothing to say
		}
		if v != nil && len(parts) == 0 {
			t.Rows = append(t.Rows, []string{path, state.Format(v, nil), def.Origins[path].String()})
		}
	}
	r.Report(t)
}

func findKind(r *rules.Run, name string) (*content.Kind, error) {
	if kind, err := r.Model.FindKind(name, ""); err == nil && words.Same(kind.Short, content.Short(name)) {
		return kind, nil
	}
	return r.Model.Content.Kinds.Find("kind", name, r.Model.From(""))
}

// showKind lists a kind's fields, for someone who is writing a definition.
func showKind(r *rules.Run, kind *content.Kind, err error) error {
	if err != nil {
		return err
	}
	r.Reportf(engine.HeadingReport, "%s (kind of %s)", kind.Short, kind.Pack)
	if kind.Help != "" {
		r.Reportf(engine.InfoReport, "%s", kind.Help)
	}
	t := engine.Report{Kind: engine.TableReport, Columns: []string{"Field", "Type", "About"}}
	for _, f := range kind.Fields {
		about, leaf := []string{f.Help}, f.Type.Leaf()
		if keys := state.Expand(f.Type.Keys, r.Scope(nil)); keys != nil {
			about = append(about, "Its keys are "+words.List("and", keys)+".")
		}
		if options := state.Expand(leaf.Options, r.Scope(nil)); options != nil {
			about = append(about, "It takes "+words.List("or", options)+".")
		}
		if f.Required {
			about = append(about, "It is required.")
		} else if !state.IsNone(f.Default) {
			about = append(about, "By default, "+state.Format(f.Default, nil)+".")
		}
		t.Rows = append(t.Rows, []string{f.Name, f.Type.String(), strings.TrimSpace(strings.Join(about, " "))})
	}
	r.Report(t)
	return nil
}

func showTable(r *rules.Run, t *content.Table) {
	shown := engine.Report{Kind: engine.TableReport, Title: t.Name, Columns: append([]string{t.Dice.String()}, t.Columns...)}
	for _, row := range t.Rows {
		cells := []string{strconv.Itoa(row.From)}
		if row.To == table.Open {
			cells[0] += "+"
		} else if row.To > row.From {
			cells[0] += "–" + strconv.Itoa(row.To)
		}
		for _, cell := range row.Cells {
			cells = append(cells, strings.Join(cell, ", "))
		}
		shown.Rows = append(shown.Rows, cells)
	}
	r.Report(shown)
}

func showScene(r *rules.Run, s *content.Scene) {
	r.Report(engine.Report{Kind: engine.HeadingReport, Text: fmt.Sprintf("%s (scene for %s)", s.Name, s.Game)})
	if text := cmp.Or(s.Intro, s.About); text != "" {
		r.Report(engine.Report{Kind: engine.SayReport, Text: text})
	}
	for _, l := range s.Setup {
		secretItem(r, "Setup", l.Text)
	}
	for _, t := range s.When {
		secretItem(r, "Trigger "+t.Name, scene.Condition(t))
	}
}

func secretItem(r *rules.Run, title, text string) {
	r.Report(engine.Report{Kind: engine.ItemReport, Title: title, New: text, Secret: true})
}

// showTraits shows the trait that was found or, if several packs have one of that
// name, each of them.
func showTraits(r *rules.Run, name string, found *rules.Trait, err error, detail string) error {
	var all []*rules.Trait
	for _, t := range r.Book.Traits.All() {
		if t == found || !t.Rule && r.Sees(engine.GMOnly) && words.Same(t.Short, name) {
			all, err = append(all, t), nil
		}
	}
	for _, t := range all {
		if detail == sourceWord {
			r.Reportf(engine.ValueReport, "-- %s\n%s", t.Place.File, strings.TrimSpace(r.Runtime.Source(t.Place)))
		} else {
			showTrait(r, t)
		}
	}
	return err
}

func showTrait(r *rules.Run, t *rules.Trait) {
	r.Reportf(engine.HeadingReport, "%s (trait %s)", t.Name, t.ID())
	r.Reportf(engine.InfoReport, "%s", r.Traits.Summary(t))
	for _, f := range t.Params {
		item(r, f.Name, strings.TrimSpace(fmt.Sprintf("%s, %s by default. %s", &f.Type, state.Format(f.Default, nil), f.Help)))
	}
	secretItem(r, "Written at", t.Place.String())
}
