package engine

import (
	"cmp"

	"peril/engine/content"
	"peril/engine/state"
)

// CorePack is the first half of the ids of the engine's own events.
const CorePack = "peril"

// A coreEvent is an event that the engine emits: an index into coreEvents.
type coreEvent int

const (
	sceneStartEvent coreEvent = iota
	musterEvent
	roundStartEvent
	roundEndEvent
	judgeEvent
	sceneEndEvent
	addEvent
	removeEvent
	defeatEvent
	goOutEvent
	freeRollEvent
	boardEvent
	statusEvent
	showEvent
)

func coreEvents() []*EventType {
	event := func(name, help string, fields ...EventField) *EventType {
		t := &EventType{Ref: content.Ref{Pack: CorePack, Short: name}, Help: help, Fields: fields}
		if len(fields) > 0 && fields[0].Name == "target" {
			t.About = []string{"target"}
		}
		return t
	}
	target := EventField{"target", "the entity"}
	round := EventField{"round", "its number"}
	outcome, reason := EventField{"outcome", `"won" or "lost"`}, EventField{"reason", "a sentence that says why"}
	return []*EventType{
		sceneStartEvent: event("scene_start", "A scene starts, before its party and setup lines run.",
			EventField{"previous", "the outcome of the scene before it in this game, if there was one"}),
		musterEvent: event("muster", "A scene needs a party, and the game is to add one.",
			EventField{"count", "how many to add, or nil for the usual number"}),
		roundStartEvent: event("round_start", "A round begins.", round),
		roundEndEvent:   event("round_end", "A round ends. The game emits it, with what happens then as its default.", round),
		judgeEvent:      event("judge", "Something decisive has changed. If the scene is over, the game fills in the fields.", outcome, reason),
		sceneEndEvent:   event("scene_end", "The outcome is settled. Cancelling it keeps the scene open.", outcome, reason),
		addEvent: event("add", "An entity joins the scene. It already has its fields; cancelling refuses the command.", target,
			EventField{"text", "how its arrival is told, if a before hook says"}),
		removeEvent: event("remove", "An entity is taken out of the scene.", target),
		defeatEvent: event("defeat", `An entity's status becomes "defeated".`, target),
		goOutEvent:  event("go_out", `An entity's status becomes "out".`, target),
		freeRollEvent: event("free_roll", "Someone types roll. A game replaces the plain sum to read the dice its own way.",
			EventField{"text", "what was typed"}, EventField{"dice", "the same as dice, if it is nothing more"}),
		boardEvent:  event("board", "The board is shown. Hooks draw on it."),
		statusEvent: event("status", "The prompt is about to be shown. Hooks tell whose turn it is."),
		showEvent:   event("show", "The stat block of an entity in the scene is shown.", target),
	}
}

// emitCore emits one of the engine's events, with happen as its default.
func (g *Game) emitCore(which coreEvent, fields state.Map, happen func() error) error {
	_, err := g.emitFor(which, fields, happen)
	return err
}

// emitFor is like emitCore, and also returns the event if anything heard it.
func (g *Game) emitFor(which coreEvent, fields state.Map, happen func() error) (*Event, error) {
	t := g.book.core[which]
	if !g.Heard(t) && happen == nil {
		return nil, nil
	}
	if !g.Heard(t) {
		var failure error
		err := g.Unheard(t, func() { failure = happen() })
		return nil, cmp.Or(err, failure)
	}
	e := &Event{Type: t, Details: g.runtime.Details(t, fields), happen: happen}
	if err := g.Emit(e); err != nil {
		return nil, err
	}
	return e, nil
}

func about(e *state.Entity) state.Map { return state.Map{{Key: "target", Value: e.ID}} }
