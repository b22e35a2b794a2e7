package balance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/save"
	"peril/engine/state"
	"peril/engine/words"
)

// A Table is a game as it stands, and how it got there. Nothing here changes it.
type Table struct {
	Rules  engine.Rules
	Game   *engine.Game
	Header save.Header
	Steps  func() []*engine.Step // read only when they are wanted
}

// after returns a copy of the table's game, with other dice, that has run some lines.
func (t Table) after(ctx context.Context, lines ...string) (*engine.Game, error) {
	g := t.Game.Clone(t.Game.Options())
	defer g.Close()
	g.World().Random = dice.NewGenerator(DefaultSeed)
	for _, text := range lines {
		if _, err := g.Run(ctx, engine.Input{Line: text}); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// A Subject is what bots are to play. The zero Subject is the scene at the table.
type Subject struct {
	Name   string
	Line   string // that starts it
	TryOut bool   // the line sets a definition against a party
}

// A setup is a subject, set up once to see what it holds.
type setup struct {
	Subject
	table     Table
	plan      *Plan
	content   *content.Content
	scenes    []*content.Scene // its own, then in an adventure all that could follow
	cast      []*state.Entity
	tried     *state.Entity        // in a try-out
	variables map[string]*variable // by the path as typed, once it has been looked up
}

func newSetup(ctx context.Context, t Table, p *Plan, s Subject) (*setup, error) {
	g, err := t.after(ctx, s.Line)
	if err != nil {
		return nil, err
	}
	defer g.Close()
	m := g.Model()
	if m.Round() == 0 {
		return nil, errors.New("there is no scene to simulate; start one with scene NAME (list scenes shows them)")
	}
	if _, err := g.Bots(ctx, nil); err != nil {
		return nil, err
	}
	su := &setup{Subject: s, table: t, plan: p, content: m.Content, cast: g.World().Cast(), variables: map[string]*variable{}}
	if s.Line == "" {
		su.Name = fmt.Sprintf("%s, from round %d", cmp.Or(m.Scene().Text(state.NameField), "The scene"), m.Round())
	}
	if i := slices.IndexFunc(su.cast, func(e *state.Entity) bool { return !su.kind(e).Party }); i >= 0 && s.TryOut {
		su.tried = su.cast[i]
	}
	su.addScene(m.SceneDef())
	if p.Adventure {
		next, _ := m.NextScene(m.Scene().Text(model.NextField))
		su.addScene(next)
		su.addLaterScenes()
	}
	return su, nil
}

func (su *setup) addScene(scene *content.Scene) {
	if scene != nil && !slices.Contains(su.scenes, scene) {
		su.scenes = append(su.scenes, scene)
	}
}

// addLaterScenes adds the scenes that those so far lead to, by an outcome or by a
// line that sets scene.next.
func (su *setup) addLaterScenes() {
	for i := 0; i < len(su.scenes); i++ {
		scene := su.scenes[i]
		for _, outcome := range slices.Backward(slices.Sorted(maps.Keys(scene.Next))) { // won comes first
			su.addScene(su.content.Scenes.Get(scene.Next[outcome]))
		}
		for _, l := range linesOf(scene, "set") {
			if words.Same(l.Arg(0), "scene."+model.NextField) {
				next, _ := su.content.Scenes.Match("scene", l.Arg(1), su.content.From(scene.Pack), model.SceneName)
				su.addScene(next)
			}
		}
	}
}

// linesOf returns the lines of a scene's set-up and triggers that give a command.
func linesOf(scene *content.Scene, command string) (lines []line.Line) {
	for _, written := range slices.Concat(scene.Setup, model.TriggerLines(scene.When...)) {
		if l, err := line.Parse(written.Text); err == nil && l.Command == command {
			lines = append(lines, l)
		}
	}
	return lines
}

// kind returns e's kind, or a blank one if the packs no longer have it.
func (su *setup) kind(e *state.Entity) *content.Kind {
	return cmp.Or(su.content.Kinds.Get(e.Kind()), &content.Kind{})
}

// comparedSetting returns the setting with and without which the game tries a
// definition out, or nil.
func (su *setup) comparedSetting() *state.Field {
	if !su.TryOut {
		return nil
	}
	return su.content.Settings.Get(su.content.Game.Game.Compare)
}
