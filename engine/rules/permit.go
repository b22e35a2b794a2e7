package rules

import (
	"slices"

	"peril/engine"
	"peril/engine/model"
	"peril/engine/state"
)

// AllowedField is the scene's list of the commands that the GM has allowed
// players, in a game that declares none for them.
const AllowedField = model.Own + "allowed"

// Permit refuses a command that the running seat may not give. Players are
// denied by default.
func (cs Commands) Permit(c *Command) error {
	seat := cs.run.Input.Seat
	switch {
	case seat.IsGM() || c.Looks && c.Players:
		return nil
	case seat.Role == engine.OnlookerRole:
		return engine.Refuse("onlookers can only look; take a seat to play")
	case c.Players:
		return nil
	case cs.ActorQuestion(c) == nil:
		return engine.Refuse("%s is the GM's to give", c.Name)
	case !slices.Contains(state.Texts(cs.run.Model.Scene().Get(AllowedField)), c.Name):
		return engine.Refuse("this game does not say which commands are the players'; the GM can type: allow %s", c.Name)
	}
	return nil
}

// ActorQuestion returns the question of c that names the one who acts, if a player
// could give it for their own character; or nil. In a pack that declares no
// players' commands, that is a first question which picks a member of the party.
func (cs Commands) ActorQuestion(c *Command) *Question {
	if c.Players || c.Pack == "" {
		return FindQuestion(c.Questions, c.Actor)
	}
	declares := slices.ContainsFunc(cs.run.Book.commands, func(other *Command) bool { return other.Pack == c.Pack && other.Players })
	if declares || len(c.Questions) == 0 || c.Questions[0].Type.Base != state.EntityType {
		return nil
	}
	played := func(id string) bool { return cs.run.Model.Content.Kinds.Get(id).Party }
	if q := c.Questions[0]; !q.GM && (q.Kinds == nil || slices.ContainsFunc(q.Kinds, played)) {
		return q
	}
	return nil
}

// CheckActor refuses a player's command that never asked who acts.
func (cs Commands) CheckActor() error {
	r := cs.run
	if r.Input.Seat.IsGM() {
		return nil
	}
	c := r.Questions.top.Command
	if q := cs.ActorQuestion(c); q != nil && r.Questions.top.answered.Get(q.Short) == nil {
		return engine.Refuse("%s was not for one of your characters, so it is the GM's to give", c.Name)
	}
	return nil
}
