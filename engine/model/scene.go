package model

import (
	"errors"
	"slices"
	"strings"

	"peril/engine/content"
	"peril/engine/state"
)

// The fields that the scene has in every game.
const (
	IDField       = "id"
	PackField     = "pack"
	GameField     = "game"
	RoundField    = "round"
	OutcomeField  = "outcome"
	NextField     = "next"
	GoalField     = "goal" // the outcomes that the goal can still bring about
	GuestsField   = "guests"
	StoryField    = "story"
	TriggersField = "triggers"
	MemoryField   = "memory"
	ChangedField  = "changed_rules" // the settings to put back when the scene ends
)

// TotalField is the field of the last roll that every game has.
const TotalField = "total"

// Own starts the name of each field that the engine keeps for itself. No pack can
// declare such a field, and no path leads to one.
const Own = "peril:"

// DrawnField is where the scene keeps what has been drawn from each deck. Like the
// story, it lasts from scene to scene.
const DrawnField = Own + "drawn"

// IsOwn reports whether the engine keeps a field for itself.
func IsOwn(field string) bool { return strings.HasPrefix(field, Own) }

// ErrNoScene is the error for anything that needs a scene before there is one.
var ErrNoScene = errors.New("there is no scene yet; start one with scene NAME (list scenes shows them)")

// WholeGoal returns the value that GoalField starts with.
func WholeGoal() state.List { return state.List{state.Text(content.Won), state.Text(content.Lost)} }

// ListOf returns the type of a list of simple values.
func ListOf(base state.Base) state.Type {
	return state.Type{Base: state.ListType, Of: &state.Type{Base: base}}
}

func sceneFields(c *content.Content) state.Fields {
	text, table := state.Type{Base: state.TextType}, state.TypeOf(state.Map{})
	outcomes := state.Type{Base: state.TextType, Options: []string{content.Playing, content.Won, content.Lost, content.Over}}
	goal := state.Type{Base: state.ListType, Of: &state.Type{Base: state.TextType, Options: []string{content.Won, content.Lost}}}
	return slices.Concat(c.SceneFields, state.Fields{
		{Name: IDField, Type: text, Hidden: true},
		{Name: PackField, Type: text, Hidden: true},
		{Name: GameField, Type: text, Hidden: true},
		{Name: state.NameField, Type: text, Hidden: true},
		{Name: RoundField, Type: state.Type{Base: state.IntType, Min: state.Int(1)}, Default: state.Int(1)},
		{Name: OutcomeField, Type: outcomes, Default: state.Text(content.Playing)},
		{Name: NextField, Type: text, Quiet: true},
		{Name: GoalField, Type: goal, Default: WholeGoal(), Hidden: true},
		{Name: GuestsField, Type: ListOf(state.EntityType), Quiet: true},
		{Name: StoryField, Type: state.Type{Base: state.MapType, Of: &text}, Quiet: true},
		{Name: TriggersField, Type: table, Hidden: true},
		{Name: MemoryField, Type: table, Hidden: true},
		{Name: ChangedField, Type: table, Hidden: true},
		{Name: content.TraitsField, Type: state.Type{Base: state.TraitsType}},
	})
}

func lastFields(c *content.Content) state.Fields {
	if c.LastFields.Get(TotalField) != nil {
		return c.LastFields
	}
	return append(slices.Clip(c.LastFields), &state.Field{Name: TotalField, Type: state.Type{Base: state.IntType}})
}

// Scene returns the entity that holds the scene's fields.
func (m *Model) Scene() *state.Entity { return m.World.Entity(state.SceneID) }

// SceneDef returns the scene being played, or nil if the packs do not have it.
func (m *Model) SceneDef() *content.Scene {
	if m.sceneDef == nil {
		m.sceneDef = m.Content.Scenes.Get(m.Scene().Text(IDField))
	}
	return m.sceneDef
}

// Round returns the number of the round, or 0 before the first scene.
func (m *Model) Round() int {
	round, _ := m.Scene().Get(RoundField).(state.Int)
	return int(round)
}

// Outcome returns playing, won, lost or over; or "" before the first scene.
func (m *Model) Outcome() string { return m.Scene().Text(OutcomeField) }

// SceneName returns the title by which a scene is matched.
func SceneName(s *content.Scene) string { return s.Name }

// NextScene returns the scene that a name means to the present scene's pack.
func (m *Model) NextScene(name string) (*content.Scene, error) {
	return m.Content.Scenes.Match("scene", name, m.Content.From(m.Scene().Text(PackField)), SceneName)
}

// Away is the status of a member of the party whose player is absent.
const Away = "away"

// Party returns those who go on from scene to scene, in the order they joined.
// It includes any who are away.
func (m *Model) Party() []*state.Entity {
	guests, _ := m.Scene().Get(GuestsField).(state.List)
	return slices.DeleteFunc(slices.Clone(m.World.Cast()), func(e *state.Entity) bool {
		return !m.IsPlayed(e) || slices.Contains(guests, state.Value(e.ID))
	})
}

// IsPlayed reports whether e, which may be nil, is of a kind that players play.
func (m *Model) IsPlayed(e *state.Entity) bool {
	if e == nil {
		return false
	}
	kind := m.Kind(e)
	return kind != nil && kind.Party
}

// IsActive reports whether e is in play.
func IsActive(e *state.Entity) bool { return e.Status() == state.Active }
