package display

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

// Topics returns what list takes beside a kind. Some are the GM's alone.
func Topics(r *rules.Run) []string {
	if !r.Sees(engine.GMOnly) {
		return []string{"definitions", "settings"}
	}
	return []string{"scenes", "definitions", "tables", "traits", "settings", "events", "bots", "packs"}
}

// List is the list command.
func List(r *rules.Run, l line.Line) error {
	args, err := r.Arguments(l, 0, 1)
	if err != nil {
		return err
	}
	what := "kinds"
	if len(args) == 1 {
		what = strings.TrimSuffix(strings.ToLower(args[0]), "s") + "s"
	}
	if what != "kinds" && !slices.Contains(Topics(r), what) {
		return listKind(r, args[0])
	}
	t := engine.Report{Kind: engine.TableReport, Title: words.Title(what)}
	t.Columns, t.Rows = listing(r, what)
	r.Report(t)
	if what == "kinds" {
		r.Reportf(engine.TipReport, "list takes one of these, or %s.", words.List("or", Topics(r)))
	}
	return nil
}

func listing(r *rules.Run, what string) (columns []string, rows [][]string) {
	c := r.Model.Content
	row := func(cells ...string) { rows = append(rows, cells) }
	switch what {
	case "kinds":
		for _, kind := range c.Kinds.All() {
			if c.Game == nil || c.IsActive(kind.Pack) {
				row(kind.Short, kind.Pack, kind.Help)
			}
		}
		return []string{"Kind", "Pack", "About"}, rows
	case "scenes":
		for _, s := range c.Scenes.All() {
			row(s.Short, s.Game, cmp.Or(s.About, s.Name))
		}
		return []string{"Scene", "Game", "About"}, rows
	case "definitions":
		for _, def := range r.VisibleDefinitions().All() {
			if kind := c.Kinds.Get(def.Kind); c.Game == nil || c.IsActive(kind.Pack) {
				row(def.Short, kind.Short, def.Pack, cmp.Or(def.About, def.Name))
			}
		}
		return []string{"Definition", "Kind", "Pack", "About"}, rows
	case "tables":
		for _, t := range c.Tables.All() {
			row(t.Short, t.Pack, t.Dice.String(), strings.Join(t.Columns, ", "))
		}
		return []string{"Table", "Pack", "Dice", "Columns"}, rows
	case "traits":
		_, _ = r.Runtime.Trait("", "") // a name that no pack has is sought in all, which loads them
		for _, t := range r.Book.Traits.All() {
			if !t.Rule {
				row(t.Short, t.Pack, r.Traits.Summary(t))
			}
		}
		return []string{"Trait", "Pack", "What it does"}, rows
	case "settings":
		for _, f := range r.Fields.Visible(r.Model.World.Entity(state.RulesID)) {
			row(f.Name, state.Format(r.Model.Setting(f.Name), nil), f.Help)
		}
		return []string{"Setting", "Value", "About"}, rows
	case "events":
		for _, t := range r.Book.Events.All() {
			var fields []string
			for _, f := range t.Fields {
				fields = append(fields, f.Name)
			}
			row(t.Short, strings.Join(fields, ", "), t.Help)
		}
		return []string{"Event", "Fields", "About"}, rows
	case "bots":
		_ = r.Book.DeclareRest()
		for _, bot := range r.Book.Bots.All() {
			side := "the players"
			if bot.GM {
				side = "the GM"
			}
			row(bot.Short, side, bot.Help)
		}
		return []string{"Bot", "Plays", "How"}, rows
	case "packs":
		for _, p := range c.Packs {
			row(p.Name, p.Version, strings.TrimSpace(p.About+" "+p.Credit))
		}
		return []string{"Pack", "Version", "About"}, rows
	}
	return nil, nil
}

// listKind lists those of a kind who are in the scene, and those ready to add.
func listKind(r *rules.Run, name string) error {
	c := r.Model.Content
	is := func(id string) bool {
		kind := c.Kinds.Get(id)
		if kind == nil || c.Game != nil && !c.IsActive(kind.Pack) {
			return false
		}
		ending, ok := strings.CutPrefix(words.Fold(name), words.Fold(kind.Short))
		return ok && slices.Contains([]string{"", "s", "es"}, ending)
	}
	if !slices.ContainsFunc(c.Kinds.All(), func(kind *content.Kind) bool { return is(kind.ID()) }) {
		known := r.Model.KindNames()
		if c.Game == nil {
			known = c.Kinds.Shorts()
		}
		return fmt.Errorf("there is no %q to list%s", name, words.Hint(name, append(known, Topics(r)...)))
	}
	here := engine.Report{Kind: engine.TableReport, Title: "In the scene", Columns: []string{"Name", "Status"}}
	for _, e := range r.Model.World.Cast() {
		if is(e.Kind()) {
			here.Rows = append(here.Rows, []string{e.Name(), e.Status()})
		}
	}
	ready := engine.Report{Kind: engine.TableReport, Title: "Ready to add", Columns: []string{"Definition", "Pack", "About"}}
	for _, def := range r.VisibleDefinitions().All() {
		if is(def.Kind) {
			ready.Rows = append(ready.Rows, []string{def.Short, def.Pack, cmp.Or(def.About, def.Name)})
		}
	}
	for _, t := range []engine.Report{here, ready} {
		if t.Rows != nil {
			r.Report(t)
		}
	}
	if here.Rows == nil && ready.Rows == nil {
		r.Reportf(engine.InfoReport, "There are none yet.")
	}
	return nil
}
