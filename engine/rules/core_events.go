package rules

import (
	"cmp"

	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
)

// CorePack is the first half of the ids of the engine's own events.
const CorePack = "peril"

// A CoreEvent is an event that the engine emits: an index into coreEvents.
type CoreEvent int

// The engine's events.
const (
	SceneStartEvent CoreEvent = iota
	MusterEvent
	RoundStartEvent
	RoundEndEvent
	JudgeEvent
	SceneEndEvent
	AddEvent
	RemoveEvent
	DefeatEvent
	GoOutEvent
	GoAwayEvent
	ComeBackEvent
	FreeRollEvent
	BoardEvent
	StatusEvent
	ShowEvent
)

func coreEvents() []*EventType {
	event := func(name, help string, fields ...EventField) *EventType {
		t := &EventType{Ref: content.Ref{Pack: CorePack, Short: name}, Help: help, Fields: fields}
		if len(fields) > 0 && fields[0].Name == "target" {
			t.About = []string{"target"}
		}
		return t
	}
	field := func(name string, base state.Base, help string) EventField {
		return EventField{Name: name, Help: help, Type: &state.Type{Base: base}}
	}
	awaited := EventField{Name: "awaited", Help: "those whose turn it is, if a hook says", Type: new(model.ListOf(state.EntityType))}
	target := field("target", state.EntityType, "the entity")
	round := field("round", state.IntType, "its number")
	outcome, reason := field("outcome", state.TextType, `"won", "lost" or "over"`), field("reason", state.TextType, "a sentence that says why")
	return []*EventType{
		SceneStartEvent: event("scene_start", "A scene starts, before its party and setup lines run.",
			field("previous", state.TextType, "the outcome of the scene before it in this game, if there was one")),
		MusterEvent: event("muster", "A scene needs a party, and the game is to add one.",
			field("count", state.IntType, "how many to add, or nil for the usual number")),
		RoundStartEvent: event("round_start", "A round begins.", round),
		RoundEndEvent:   event("round_end", "A round ends. The game emits it, with what happens then as its default.", round),
		JudgeEvent:      event("judge", "Something decisive has changed. If the scene is over, the game fills in the fields.", outcome, reason),
		SceneEndEvent:   event("scene_end", "The outcome is settled. Cancelling it keeps the scene open.", outcome, reason),
		AddEvent: event("add", "An entity joins the scene. It already has its fields; cancelling refuses the command.", target,
			field("text", state.TextType, "how its arrival is told, if a before hook says; empty text tells nothing")),
		RemoveEvent:   event("remove", "An entity is taken out of the scene.", target),
		DefeatEvent:   event("defeat", `An entity's status becomes "defeated".`, target),
		GoOutEvent:    event("go_out", `An entity's status becomes "out".`, target),
		GoAwayEvent:   event("go_away", "A member of the party is set aside while their player is absent.", target),
		ComeBackEvent: event("come_back", "One who was away returns, just as they left.", target),
		FreeRollEvent: event("free_roll", "Someone types roll. A game replaces the plain sum to read the dice its own way.",
			field("text", state.TextType, "what was typed"), field("dice", state.DiceType, "the same as dice, if it is nothing more")),
		BoardEvent:  event("board", "The board is shown. Hooks draw on it."),
		StatusEvent: event("status", "The prompt is about to be shown. Hooks tell whose turn it is.", awaited),
		ShowEvent:   event("show", "The stat block of an entity in the scene is shown.", target),
	}
}

// Core emits one of the engine's events, with happen as its default. It returns
// the event if anything heard it, which is valid until the next of its type.
func (ev Events) Core(which CoreEvent, fields state.Map, happen func() error) (*Event, error) {
	t := ev.run.Book.core[which]
	if !ev.Heard(t) && happen == nil {
		return nil, nil
	}
	if !ev.Heard(t) {
		var failure error
		err := ev.Unheard(t, func() { failure = happen() })
		return nil, cmp.Or(err, failure)
	}
	e := &t.last
	if t.Running() {
		e = new(Event)
	}
	*e = Event{Type: t, Details: ev.run.Runtime.Details(t, fields), happen: happen}
	if err := ev.Emit(e); err != nil {
		return nil, err
	}
	return e, nil
}

// About returns the fields of a core event that is about e.
func About(e *state.Entity) state.Map { return state.Map{{Key: "target", Value: e.ID}} }
