package engine

import (
	"errors"
	"fmt"
	"slices"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
)

// The fields that the scene has in every game.
const (
	idField       = "id"
	packField     = "pack"
	gameField     = "game"
	roundField    = "round"
	outcomeField  = "outcome"
	nextField     = "next"
	goalField     = "goal"
	guestsField   = "guests"
	storyField    = "story"
	triggersField = "triggers"
	memoryField   = "memory"
	changedField  = "changed_rules"
)

func isFixed(field string) bool { return field == idField || field == packField || field == gameField }

func sceneFields(c *content.Content) state.Fields {
	text, table := state.Type{Base: state.TextType}, state.TypeOf(state.Map{})
	outcomes := state.Type{Base: state.TextType, Options: []string{content.Playing, content.Won, content.Lost}}
	goal := state.Type{Base: state.ListType, Of: &state.Type{Base: state.TextType, Options: []string{content.Won, content.Lost}}}
	fields := state.Fields{
		{Name: idField, Type: text, Hidden: true},
		{Name: packField, Type: text, Hidden: true},
		{Name: gameField, Type: text, Hidden: true},
		{Name: state.NameField, Type: text, Hidden: true},
		{Name: roundField, Type: state.Type{Base: state.IntType, Min: state.Int(1)}, Default: state.Int(1)},
		{Name: outcomeField, Type: outcomes, Default: state.Text(content.Playing)},
		{Name: nextField, Type: text, Quiet: true},
		{Name: goalField, Type: goal, Default: wholeGoal(), Hidden: true},
		{Name: guestsField, Type: listOf(state.EntityType), Quiet: true},
		{Name: storyField, Type: state.Type{Base: state.MapType, Of: &text}, Quiet: true},
		{Name: triggersField, Type: table, Hidden: true},
		{Name: memoryField, Type: table, Hidden: true},
		{Name: changedField, Type: table, Hidden: true},
		{Name: content.TraitsField, Type: state.Type{Base: state.TraitsType}},
	}
	return slices.Concat(c.SceneFields, fields)
}

// Scene returns the entity that holds the scene's fields.
func (g *Game) Scene() *state.Entity { return g.world.Entity(state.SceneID) }

// SceneDef returns the scene being played, or nil if the packs do not have it.
func (g *Game) SceneDef() *content.Scene {
	if g.sceneDef == nil {
		g.sceneDef = g.content.Scenes.Get(g.Scene().Text(idField))
	}
	return g.sceneDef
}

// Round returns the number of the round, or 0 before the first scene.
func (g *Game) Round() int {
	round, _ := g.Scene().Get(roundField).(state.Int)
	return int(round)
}

// Outcome returns playing, won or lost; or "" before the first scene.
func (g *Game) Outcome() string { return g.Scene().Text(outcomeField) }

func (g *Game) setScene(field string, v state.Value) { g.world.Set(g.Scene(), field, v) }

// NextRound begins the next round, unless the party has held out long enough.
func (g *Game) NextRound() error {
	if g.tx.looking {
		return errLooking
	}
	if over, err := g.holdOut(); over || err != nil {
		return err
	}
	g.setScene(roundField, state.Int(g.Round()+1))
	return g.beginRound()
}

func (g *Game) beginRound() error {
	if !g.Quiet() {
		g.Report(Report{Kind: RoundReport, Text: fmt.Sprintf("Round %d", g.Round()), Value: g.Round()})
	}
	return g.emitCore(roundStartEvent, state.Map{{Key: roundField, Value: state.Int(g.Round())}}, nil)
}

func (g *Game) findScene(name string) (*content.Scene, error) {
	return g.content.Scenes.Match("scene", name, g.view(""), sceneName)
}

func (g *Game) cmdScene(rest string) error {
	args, _, err := line.Words(rest)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return fmt.Errorf("%w (list scenes shows them)", errUsage("scene"))
	}
	scene, err := g.findScene(line.Unquote(args[0]))
	if err != nil {
		return err
	}
	return g.startScene(scene, rest[len(args[0]):])
}

func (g *Game) cmdContinue(rest string) error {
	next := g.Scene().Text(nextField)
	switch {
	case g.Outcome() == content.Playing:
		return errors.New("this scene is not over; play on, or finish it with end won or end lost")
	case next == "":
		return errors.New("no scene follows this one; start another with scene NAME")
	}
	scene, err := g.follower(next)
	if err != nil {
		return fmt.Errorf("scene.next: %w", err)
	}
	return g.startScene(scene, rest)
}

// follower returns the scene that a name means to this one's pack.
func (g *Game) follower(name string) (*content.Scene, error) {
	return g.content.Scenes.Match("scene", name, g.content.From(g.Scene().Text(packField)), sceneName)
}

func sceneName(s *content.Scene) string { return s.Name }

// pointOnward names the scene that follows an outcome, unless one has been chosen.
func (g *Game) pointOnward(outcome string) {
	if scene := g.SceneDef(); scene != nil && scene.Next[outcome] != "" && g.Scene().Get(nextField) == nil {
		next := scene.Next[outcome]
		if found, _ := g.follower(content.Short(next)); found != nil && found.ID() == next {
			next = found.Short
		}
		g.setScene(nextField, state.Text(next))
	}
	if g.Scene().Get(nextField) != nil {
		g.reportf(TipReport, "The story goes on: type continue.")
	}
}

// startScene clears the table, changes to the scene's rules and sets it up.
func (g *Game) startScene(scene *content.Scene, answers string) error {
	sameGame := g.Scene().Text(gameField) == scene.Game
	var previous state.Map
	if sameGame && g.Outcome() != content.Playing {
		previous = previous.With("previous", g.Scene().Get(outcomeField))
	}
	g.clearTable(sameGame)
	g.setScene(idField, state.Text(scene.ID()))
	g.setScene(packField, state.Text(scene.Pack))
	g.setScene(gameField, state.Text(scene.Game))
	g.setScene(roundField, state.Int(1))
	g.setScene(outcomeField, state.Text(content.Playing))
	if g.Content(); g.missing == nil {
		scene = g.SceneDef() // as the packs that are now active patch it
		if err := g.applySettings(scene); err != nil {
			return err
		}
	}
	if err := g.open(); err != nil || g.missing != nil {
		return errors.Join(err, g.missing)
	}
	return g.runtime.Protect(func() error { return g.setUp(scene, previous, answers) })
}

// clearTable leaves nothing of the last scene but, within one game, the party,
// its story and the settings that the GM changed.
func (g *Game) clearTable(sameGame bool) {
	for _, e := range g.world.Cast() {
		if !sameGame || !g.inParty(e) {
			g.world.Set(e, state.StatusField, state.Text(state.Removed))
		}
	}
	changed := g.Scene().Get(changedField)
	kept := func(id state.ID, field string) bool {
		return id == state.SceneID && field == storyField || id == state.RulesID && state.At(changed, field) == nil
	}
	for id := range state.LastID + 1 {
		e := g.world.Entity(id)
		for _, field := range e.Stored() {
			if !sameGame || !kept(id, field) {
				g.world.Set(e, field, nil)
			}
		}
	}
}

// applySettings lets the scene's own settings through, then lays Options over them.
func (g *Game) applySettings(scene *content.Scene) error {
	rules := g.world.Entity(state.RulesID)
	for _, p := range scene.Rules {
		g.world.Set(rules, p.Key, nil)
	}
	g.tx.hushed = true
	defer func() { g.tx.hushed = false }()
	for _, set := range g.options.Settings {
		s, err := g.within(rules, splitPath(set.Path))
		if err == nil {
			err = g.assign(s, set.Value)
		}
		if err != nil {
			return fmt.Errorf("--set %s: %w", set.Path, err)
		}
	}
	g.tx.judge = false
	return nil
}

func (g *Game) setUp(scene *content.Scene, previous state.Map, answers string) error {
	size := coreQuestion("party", state.Type{Base: state.IntType, Min: state.Int(1), Max: state.Int(maxEntities)}, "", "")
	against := coreQuestion("against", state.Type{Base: state.TextType}, "", "")
	for _, q := range []*Question{size, against} {
		q.Optional, q.Suggestion = true, state.Bool(false)
		g.tx.call.command.Questions = append(g.tx.call.command.Questions, q)
	}
	if err := g.readAnswers(answers, nil); err != nil {
		return err
	}
	want, err := g.askFor(size, false)
	foe, err2 := g.askFor(against, false)
	if err := errors.Join(err, err2); err != nil {
		return err
	}
	traits, err := g.fitSlots(scene.Traits, func(path ...string) content.Place {
		written := content.Definition{Place: scene.Place, Origins: scene.Origins}
		return written.Origin(append([]string{content.TraitsField}, path...)...)
	})
	if err != nil {
		return err
	}
	g.setScene(content.TraitsField, traits)
	g.setScene(state.NameField, state.Text(scene.Name))
	g.introduce(scene)
	if err := g.bringParty(); err != nil {
		return err
	}
	if err := g.emitCore(sceneStartEvent, previous, nil); err != nil {
		return err
	}
	if foe != nil { // a try-out asks nothing
		defer func(auto Side) { g.tx.Auto = auto }(g.tx.Auto)
		g.tx.Auto = All
	}
	if err := g.gatherParty(scene, want, !scene.Empty || foe != nil); err != nil {
		return err
	}
	if err := g.runLines(scene.Setup); err != nil {
		return err
	}
	if foe != nil {
		if err := g.RunLine("add "+line.Quote(foe.String()), "", false); err != nil {
			return err
		}
		if err := g.runLines(g.content.Game.Game.TryOut); err != nil {
			return err
		}
	}
	g.tx.judge = false // setting the table decides nothing
	return g.beginRound()
}

func (g *Game) introduce(scene *content.Scene) {
	g.Report(Report{Kind: SceneReport, Text: scene.Name})
	for _, r := range []Report{{Kind: SayReport, Text: scene.Intro}, {Kind: NoteReport, Text: scene.Notes}} {
		if r.Text != "" {
			g.Report(r)
		}
	}
	g.reportGoal()
}
