package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/table"
	"peril/engine/words"
)

func (g *Game) cmdBoard(rest string) error {
	if _, err := arguments("board", rest, 0, 0); err != nil {
		return err
	}
	if g.Outcome() == "" {
		return errNoScene
	}
	title := fmt.Sprintf("%s, round %d", g.Scene().Text(state.NameField), g.Round())
	if g.Outcome() != content.Playing {
		title += ": " + g.Outcome()
	}
	g.Report(Report{Kind: HeadingReport, Text: title})
	g.reportGoal()
	return g.emitCore(boardEvent, nil, func() error {
		r := Report{Kind: TableReport, Columns: []string{"Name", "Kind", "Status"}}
		for _, e := range g.world.Cast() {
			r.Rows = append(r.Rows, []string{e.Name(), content.Short(e.Kind()), e.Status()})
		}
		g.Report(r)
		return nil
	})
}

func (g *Game) cmdShow(rest string) error {
	args, err := arguments("show", rest, 1, 2)
	if err != nil {
		return err
	}
	name, files := line.Unquote(args[0]), len(args) == 2
	if files && !strings.EqualFold(args[1], "files") {
		return fmt.Errorf("a name with spaces takes quotes; %w", errUsage("show"))
	}
	e, err := g.world.Named(name, isActive)
	if _, unknown := err.(*state.Unknown); err != nil && !unknown {
		return err
	}
	switch {
	case e != nil && !files:
		return g.emitCore(showEvent, about(e), func() error { g.showEntity(e); return nil })
	case e != nil && e.Get(state.FromField) != nil:
		name = e.Text(state.FromField)
	}
	return g.showContent(name, files)
}

// showContent shows what the packs call name, preferring an id to a loose match.
func (g *Game) showContent(name string, files bool) error {
	c, view := g.content, g.view("")
	def, err := c.Definitions.Find("definition", name, view)
	if _, missing := err.(*content.Missing); missing {
		if t, _ := c.Tables.Find("table", name, view); t != nil {
			g.showTable(t)
			return nil
		}
		if s, _ := c.Scenes.Find("scene", name, view); s != nil {
			g.showScene(s)
			return nil
		}
		def, err = c.Definitions.Match("definition", name, view, definitionName)
	}
	if _, missing := err.(*content.Missing); missing {
		if t, _ := g.runtime.Trait(name, ""); t != nil {
			g.showTrait(t)
			return nil
		}
		known := slices.Concat(state.Names(g.world.Cast()), c.Definitions.Shorts(), c.Tables.Shorts(), c.Scenes.Shorts())
		return fmt.Errorf("there is nothing called %q to show%s", name, cmp.Or(words.DidYouMean(name, known), "; list shows what there is"))
	}
	if err != nil {
		return err
	}
	return g.showDefinition(def, files)
}

func (g *Game) item(title, text string) {
	g.Report(Report{Kind: ItemReport, Title: title, New: text})
}

func (g *Game) showEntity(e *state.Entity) {
	title := fmt.Sprintf("%s (%s)", e.Name(), content.Short(e.Kind()))
	if !isActive(e) {
		title += ": " + e.Status()
	}
	g.Report(Report{Kind: HeadingReport, Text: title})
	if def := g.content.Definitions.Get(e.Text(state.FromField)); def != nil && def.About != "" {
		g.Report(Report{Kind: SayReport, Text: def.About})
	}
	for _, f := range g.Fields(e) {
		g.showField(f, g.Get(e, f))
	}
	for _, name := range e.Stored() {
		if g.Fields(e).Get(name) == nil && headField(name) == nil {
			g.showField(&state.Field{Name: name}, e.Get(name))
		}
	}
}

func (g *Game) showDefinition(def *content.Definition, files bool) error {
	m := mould{kind: g.content.Kinds.Get(def.Kind), def: def}
	g.Report(Report{Kind: HeadingReport, Text: fmt.Sprintf("%s (%s)", def.Name, m.kind.Short)})
	if files {
		r := Report{Kind: TableReport, Columns: []string{"Field", "Value", "Written at"}}
		for _, path := range slices.Sorted(maps.Keys(def.Origins)) {
			v := state.At(def.Fields, strings.Split(path, ".")...)
			parts, isTable := v.(state.Map)
			if isTable && len(parts) == 0 && strings.Contains(path, ".") {
				v = state.Bool(true) // a slot with nothing to say
			}
			if v != nil && len(parts) == 0 {
				r.Rows = append(r.Rows, []string{path, state.Format(v, nil), def.Origins[path].String()})
			}
		}
		g.Report(r)
		return nil
	}
	if def.About != "" {
		g.Report(Report{Kind: SayReport, Text: def.About})
	}
	var failure error
	for _, f := range m.kind.Fields {
		v, err := g.moulded(m, f)
		if failure = errors.Join(failure, err); f.Type.Base == state.TraitsType || !state.Equal(v, f.Default) {
			g.showField(f, v)
		}
	}
	return failure
}

func (g *Game) showField(f *state.Field, v state.Value) {
	title := []rune(f.Title())
	title[0] = unicode.ToTitle(title[0])
	switch parts, _ := v.(state.Map); {
	case f.Hidden || state.IsNone(v):
	case f.Type.Base == state.TraitsType:
		for _, p := range parts {
			name, text := g.describeSlot(p)
			g.item(string(title), strings.TrimSpace(name+". "+text))
		}
	case f.Type.Of != nil && f.Type.Of.Base == state.MapType:
		for _, p := range parts {
			g.item(p.Key, state.Format(p.Value, g.world))
		}
	default:
		g.item(string(title), state.Format(v, g.world))
	}
}

func (g *Game) showTable(t *content.Table) {
	r := Report{Kind: TableReport, Title: t.Name, Columns: append([]string{t.Dice.String()}, t.Columns...)}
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
		r.Rows = append(r.Rows, cells)
	}
	g.Report(r)
}

func (g *Game) showScene(s *content.Scene) {
	g.Report(Report{Kind: HeadingReport, Text: fmt.Sprintf("%s (scene for %s)", s.Name, s.Game)})
	if text := cmp.Or(s.Intro, s.About); text != "" {
		g.Report(Report{Kind: SayReport, Text: text})
	}
	for _, l := range s.Setup {
		g.item("Setup", l.Text)
	}
	for _, t := range s.When {
		g.item("Trigger "+t.Name, condition(t))
	}
}

func (g *Game) showTrait(t *Trait) {
	g.Report(Report{Kind: HeadingReport, Text: fmt.Sprintf("%s (trait %s)", t.Name, t.id)})
	g.Report(Report{Kind: InfoReport, Text: t.Text})
	for _, f := range t.Params {
		g.item(f.Name, strings.TrimSpace(fmt.Sprintf("%s, %s by default. %s", &f.Type, state.Format(f.Default, nil), f.Help)))
	}
	g.item("Written at", t.Place.String())
}
