package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// topics are what list takes beside a kind.
func topics() []string {
	return []string{"scenes", "definitions", "tables", "traits", "settings", "events", "bots", "packs"}
}

func (g *Game) cmdList(rest string) error {
	args, err := arguments("list", rest, 0, 1)
	if err != nil {
		return err
	}
	what := "kinds"
	if len(args) == 1 {
		what = strings.TrimSuffix(strings.ToLower(args[0]), "s") + "s"
	}
	r := Report{Kind: TableReport, Title: words.Title(what)}
	if r.Columns, r.Rows = g.listing(what); r.Columns == nil {
		return g.listKind(args[0])
	}
	if g.Report(r); what == "kinds" {
		g.reportf(TipReport, "list takes one of these, or %s.", words.List("or", topics()))
	}
	return nil
}

func (g *Game) listing(what string) (columns []string, rows [][]string) {
	c := g.content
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
		for _, def := range c.Definitions.All() {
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
		_, _ = g.runtime.Trait("", "") // a name that no pack has is sought in all, which loads them
		for _, t := range g.book.Traits.All() {
			if !t.Rule {
				_, text := g.describeSlot(state.Pair{Key: t.id})
				row(t.Short, t.Pack, text)
			}
		}
		return []string{"Trait", "Pack", "What it does"}, rows
	case "settings":
		for _, f := range c.Settings {
			row(f.Name, state.Format(g.Setting(f.Name), nil), f.Help)
		}
		return []string{"Setting", "Value", "About"}, rows
	case "events":
		for _, t := range g.book.Events.All() {
			var fields []string
			for _, f := range t.Fields {
				fields = append(fields, f.Name)
			}
			row(t.Short, strings.Join(fields, ", "), t.Help)
		}
		return []string{"Event", "Fields", "About"}, rows
	case "bots":
		for _, bot := range g.book.Bots.All() {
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
func (g *Game) listKind(name string) error {
	c := g.content
	is := func(id string) bool {
		kind := c.Kinds.Get(id)
		if kind == nil || c.Game != nil && !c.IsActive(kind.Pack) {
			return false
		}
		ending, ok := strings.CutPrefix(words.Fold(name), words.Fold(kind.Short))
		return ok && slices.Contains([]string{"", "s", "es"}, ending)
	}
	if !slices.ContainsFunc(c.Kinds.All(), func(kind *content.Kind) bool { return is(kind.ID()) }) {
		known := g.kindNames()
		if c.Game == nil {
			known = c.Kinds.Shorts()
		}
		return fmt.Errorf("there is no %q to list%s", name, words.Hint(name, append(known, topics()...)))
	}
	here := Report{Kind: TableReport, Title: "In the scene", Columns: []string{"Name", "Status"}}
	for _, e := range g.world.Cast() {
		if is(e.Kind()) {
			here.Rows = append(here.Rows, []string{e.Name(), e.Status()})
		}
	}
	ready := Report{Kind: TableReport, Title: "Ready to add", Columns: []string{"Definition", "Pack", "About"}}
	for _, def := range c.Definitions.All() {
		if is(def.Kind) {
			ready.Rows = append(ready.Rows, []string{def.Short, def.Pack, cmp.Or(def.About, def.Name)})
		}
	}
	for _, r := range []Report{here, ready} {
		if r.Rows != nil {
			g.Report(r)
		}
	}
	if here.Rows == nil && ready.Rows == nil {
		g.reportf(InfoReport, "There are none yet.")
	}
	return nil
}
