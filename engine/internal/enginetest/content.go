// Package enginetest is a tiny game written in Go, and a way to play it from short
// scripts. The engine's tests use it, so that they need neither Lua nor a pack.
//
// In the game, knights strike at beasts. A strike rolls a d6, and hits on 4 or more.
// Unless a test says otherwise, the knights Ada and Bo stand in the yard with a Rat.
package enginetest

import (
	"cmp"
	"fmt"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/model"
	"peril/engine/referee"
	"peril/engine/state"
	"peril/engine/table"
)

// Pack is the name of the game's one pack.
const Pack = "keep"

// The full ids of the game's kinds.
const (
	Knight = Pack + ":knight" // played; has the role fighter
	Squire = Pack + ":squire" // extends Knight
	Beast  = Pack + ":beast"  // has the role fighter
	Chest  = Pack + ":chest"
)

// A Game is the tiny game, with a test's changes. It implements [engine.Rules].
type Game struct {
	Yard  content.Scene          // the setup, goal, triggers and so on of the first scene
	Edit  func(*content.Content) // changes what the pack defines; may be nil
	Rules func(*Runtime)         // declares more rules; may be nil
}

// Referee implements [engine.Rules].
func (g Game) Referee(m *model.Model, options engine.Options) engine.Referee {
	return referee.New(m, g, options, []string{"undo"})
}

// Content implements [engine.Rules].
func (g Game) Content(game, _ string) (*content.Content, error) {
	pack := &content.Pack{Name: Pack, Title: "The Keep", Version: "1", Game: &content.Game{TryOut: Lines("say Begin.")}}
	c := &content.Content{Packs: []*content.Pack{pack}}
	if game != "" {
		c.Game, c.Active = pack, c.Packs
		c.Settings = state.Fields{Field("most_hp", "int", state.Int(5))}
		c.SceneFields = state.Fields{Field("alarm", "int", state.Int(0))}
	}
	addKinds(c)
	addDefinitions(c)
	addTables(c)

	yard := g.Yard
	yard.Ref, yard.Name, yard.Game, yard.Party = Ref("yard"), "The Yard", Pack, Lines("add ada", "add bo")
	if yard.Setup == nil {
		yard.Setup = Lines("add rat")
	}
	yard.When = nil
	for i, written := range g.Yard.When {
		t := *written
		t.Name = cmp.Or(t.Name, fmt.Sprint(i+1))
		yard.When = append(yard.When, &t)
	}
	c.Scenes.Add(&yard)
	c.Scenes.Add(&content.Scene{Ref: Ref("hall"), Name: "The Hall", Game: Pack, Intro: "A fire burns.", Notes: "It is a trap.", Setup: Lines("add wolf")})
	c.Scenes.Add(&content.Scene{Ref: Ref(Pack), Name: "Empty", Game: Pack, Empty: true})
	if g.Edit != nil {
		g.Edit(c)
	}
	return c, nil
}

func addKinds(c *content.Content) {
	hp, secret, lock := Field("hp", "int", state.Int(3)), Field("secret", "text", nil), Field("lock", "die", nil)
	hp.Type.Min, hp.Type.Max = state.Int(0), state.Text("rules.most_hp")
	secret.Hidden, lock.Required = true, true
	skills, traits := Field("skills", "map of int", nil), Field(content.TraitsField, "traits", nil)
	skills.Type.Keys = []string{"riding", "lore"}
	fields := state.Fields{hp, secret, Field("gear", "list of text", nil), Field("rival", "entity", nil), skills, traits}
	fighter := []string{"fighter"}
	c.Kinds.Add(&content.Kind{Ref: Ref("knight"), Help: "A player's character.", Party: true, Fields: fields, Roles: fighter})
	c.Kinds.Add(&content.Kind{Ref: Ref("squire"), Party: true, Fields: fields, Roles: fighter, Parents: []string{Knight}})
	c.Kinds.Add(&content.Kind{Ref: Ref("beast"), Fields: fields, Roles: fighter})
	c.Kinds.Add(&content.Kind{Ref: Ref("chest"), Fields: state.Fields{lock, traits}})
}

func addDefinitions(c *content.Content) {
	define := func(kind, name, about string, fields ...state.Pair) {
		def := &content.Definition{Ref: Ref(strings.ToLower(name)), Kind: kind, Name: name, About: about, Fields: fields, Place: place(1)}
		def.Origins = map[string]content.Place{}
		for i, p := range fields {
			def.Origins[p.Key] = place(i + 2)
		}
		c.Definitions.Add(def)
	}
	define(Knight, "Ada", "", state.Pair{Key: "gear", Value: state.List{state.Text("sword")}})
	define(Knight, "Bo", "")
	define(Knight, "Cy", "A late arrival.")
	define(Beast, "Rat", "")
	define(Beast, "Robot", "")
	define(Beast, "Wolf", "Grey and lean.",
		state.Pair{Key: "hp", Value: state.Int(4)},
		state.Pair{Key: content.TraitsField, Value: state.Map{{Key: "armor", Value: state.Bool(true)}}})
}

func addTables(c *content.Content) {
	// Each row is its cells, with "|" between them.
	add := func(name string, deck bool, columns []string, rows ...string) {
		t := &table.Table{ID: Ref(name).ID(), Name: name, Dice: must(dice.Parse(fmt.Sprint("d", len(rows)))), Columns: columns, Deck: deck}
		for i, cells := range rows {
			row := table.Row{Span: table.Span{From: i + 1, To: i + 1}, Key: fmt.Sprint(i + 1)}
			for cell := range strings.SplitSeq(cells, "|") {
				row.Cells = append(row.Cells, table.Cell{cell})
			}
			t.Rows = append(t.Rows, row)
		}
		c.Tables.Add(&content.Table{Ref: Ref(name), Table: t})
	}
	add("weather", false, []string{"sky", "wind"}, "sun|calm", "rain|gusts")
	add("loot", false, []string{"find"}, "a key", "{d6} coins", "a cloak for {weather.sky}", "{loot} and {loot}")
	add("cards", true, []string{"card"}, "sun", "moon", "star")
}

// Ref returns the id of something in the game's pack.
func Ref(short string) content.Ref { return content.Ref{Pack: Pack, Short: short} }

// Field returns a field of a type that is written as in a pack.
func Field(name, typ string, byDefault state.Value) *state.Field {
	return &state.Field{Name: name, Pack: Pack, Type: must(state.ParseType(typ)), Default: byDefault}
}

// Lines returns command lines as if they were the first lines of keep.toml.
func Lines(texts ...string) []content.Line {
	lines := []content.Line{}
	for i, text := range texts {
		lines = append(lines, content.Line{Text: text, Place: place(i + 1)})
	}
	return lines
}

func place(line int) content.Place { return content.Place{Pack: Pack, File: "keep.toml", Line: line} }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
