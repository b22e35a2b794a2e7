// Package model reads a game's state by what its packs declare: which fields an
// entity has, what a setting comes to, who is in the party. It runs no rules, so
// a host may use it between commands and the rules during one.
package model

import (
	"fmt"

	"peril/engine/content"
	"peril/engine/state"
)

// A Source returns what the packs offer to a scene of that game from that pack.
// Both are empty before the first scene.
type Source func(game, scenePack string) (*content.Content, error)

// A Model is a world, and the content that gives its values their meaning.
type Model struct {
	World   *state.World
	Content *content.Content

	Source Source

	// Missing is why the packs cannot give the scene's content, if they cannot.
	// Content then has no game in it.
	Missing error

	// Written, if set, is called after each write, and each that is taken back.
	Written func(e *state.Entity, field string, v state.Value)

	loaded      [2]string // the game and the scene's pack that Content is for
	scene, last state.Fields

	// Each of these is worked out when it is first wanted.
	sceneDef *content.Scene
	settings map[string]state.Value
	promised map[string]bool
}

// New returns the model of a world.
func New(w *state.World, source Source) *Model {
	m := &Model{World: w, Source: source}
	w.Written = func(e *state.Entity, field string, v state.Value) {
		if e.ID == state.RulesID || e.ID == state.SceneID && field == IDField {
			m.forget()
		}
		if m.Written != nil {
			m.Written(e, field, v)
		}
	}
	return m
}

func (m *Model) forget() { m.sceneDef, m.settings, m.promised = nil, nil, nil }

// Refresh makes Content that of the world's present scene.
func (m *Model) Refresh() {
	scene := m.Scene()
	want := [2]string{scene.Text(GameField), scene.Text(PackField)}
	if m.Content != nil && want == m.loaded {
		return
	}
	m.loaded = want
	if c, err := m.Source(want[0], want[1]); err != nil {
		m.FallBack(err)
	} else {
		m.use(c, nil)
	}
}

// FallBack leaves the model with no pack in force, so that a game whose packs
// are broken can still be read.
func (m *Model) FallBack(cause error) {
	var bare content.Content
	if c, err := m.Source("", ""); err == nil {
		bare = *c
	}
	bare.Active = nil // the fault may lie in a pack that needs no game
	m.use(&bare, cause)
}

func (m *Model) use(c *content.Content, missing error) {
	m.Content, m.Missing, m.scene, m.last = c, missing, sceneFields(c), lastFields(c)
	m.forget()
}

// Playable returns an error if the scene's packs are missing.
func (m *Model) Playable() error {
	if m.Missing == nil {
		return nil
	}
	return fmt.Errorf("this game can be read but not played until its packs load: %w", m.Missing)
}
