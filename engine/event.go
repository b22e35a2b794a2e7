package engine

import (
	"fmt"
	"slices"

	"peril/engine/content"
	"peril/engine/state"
)

// An EventType is something that can happen, and that rules can hook.
type EventType struct {
	content.Ref
	Help   string
	Fields []EventField
	About  []string // the fields that hold those whose own traits hear it

	fallback *Trait // the rule that gives its default, if one does
	rules    []*Trait
	hooks    map[string]*Hooks // by trait id
	running  int               // how many are being emitted
	carried  bool              // some trait that hooks it is carried
	overhear bool              // some trait hears it whoever it is about
}

// An EventField is one of the details of an event.
type EventField struct{ Name, Help string }

// A Hook is a piece of the rules that an event runs.
type Hook struct {
	Run   func(self Slot, e *Event)
	Place content.Place
}

// Hooks are one trait's answers to one type of event.
type Hooks struct {
	Before, On       *Hook // when it is about the trait's owner, or about nobody
	AnyBefore, AnyOn *Hook // whoever it is about
	Default          *Hook // a rule's only: what happens
}

// Hook declares what trait does on events of type t.
func (t *EventType) Hook(trait *Trait, h *Hooks) error {
	if h.Default != nil {
		if t.fallback != nil {
			return fmt.Errorf("rule %q already gives the default of %q; to replace it, call e:instead in a before hook", t.fallback.ID(), t.Short)
		}
		t.fallback = trait
	}
	if t.hooks == nil {
		t.hooks = map[string]*Hooks{}
	}
	t.hooks[trait.id], trait.events = h, append(trait.events, t)
	t.overhear = t.overhear || h.AnyBefore != nil || h.AnyOn != nil
	if trait.Rule {
		t.rules = append(t.rules, trait)
	}
	return nil
}

// An Event is one happening.
type Event struct {
	Type    *EventType
	Details Details
	Default func() // what happens, unless a rule gives the type a default

	happen    func() error // the engine's own Default
	instead   func()
	replacer  actor
	happening bool // the before hooks are over
	cancelled bool
	reason    string
}

// text returns a field of e, which may be nil, if it is text.
func (e *Event) text(field string) string {
	if e == nil {
		return ""
	}
	return e.Details.Text(field)
}

// Cancelled returns whether a hook stopped the event, and why.
func (e *Event) Cancelled() (reason string, ok bool) { return e.reason, e.cancelled }

// Cancel stops an event before it happens. No further hook runs.
func (g *Game) Cancel(e *Event, reason string) error {
	if e.happening {
		return fmt.Errorf("%q has already happened; only a before hook can cancel it", e.Type.Short)
	}
	e.cancelled, e.reason = true, reason
	g.Tell(reason)
	return nil
}

// Instead makes f happen in place of the event's default.
func (g *Game) Instead(e *Event, f func()) error {
	if e.happening {
		return fmt.Errorf("%q has already happened; only a before hook can replace it", e.Type.Short)
	}
	e.instead, e.replacer = f, g.tx.actor
	return nil
}

// Emit runs an event's before hooks, its default and its on hooks. Hooks run
// in a fixed order: the rules, as declared; the scene's traits; the traits of
// those it is about; and other traits, by when their owners were added.
func (g *Game) Emit(e *Event) error {
	tx := g.tx
	defer func(depth int, a actor, outer *Event) { tx.depth, tx.actor, tx.event = depth, a, outer }(tx.depth, tx.actor, tx.event)
	tx.event = e
	e.Type.running++
	defer func() { e.Type.running-- }()
	if err := tx.descend("event", e.Type.Short); err != nil {
		return err
	}
	if tx.Trace && e.Type != g.book.core[judgeEvent] { // the outcome tells what came of that
		g.trace("event %s %s", e.Type.Short, e.Details)
	}
	emitter := tx.actor
	var room [4]listener
	listeners := g.listeners(room[:0], e)
	for _, l := range listeners {
		if g.runHook(l.slot, l.before, "before", e); e.cancelled {
			return nil
		}
	}
	if e.happening, tx.actor = true, emitter; e.Type == g.book.core[addEvent] {
		tx.hushed = false
	}
	switch rule := e.Type.fallback; {
	case e.instead != nil:
		tx.actor = e.replacer
		e.instead()
	case rule != nil: // what happens is still the emitter's doing
		tx.actor.pack = rule.Pack
		e.Type.hooks[rule.id].Default.Run(Slot{Owner: g.Scene(), Trait: rule}, e)
	case e.Default != nil:
		e.Default()
	case e.happen != nil:
		if err := e.happen(); err != nil {
			return err
		}
	}
	for _, l := range listeners {
		g.runHook(l.slot, l.on, "on", e)
	}
	return nil
}

// Running reports whether an event of type t is being emitted.
func (t *EventType) Running() bool { return t.running > 0 }

// Heard reports whether an event of type t may have any listener.
func (g *Game) Heard(t *EventType) bool { return t.rules != nil || t.carried || g.tx.Trace }

// Unheard is Emit for an event that has no listener, and so needs no details.
func (g *Game) Unheard(t *EventType, happen func()) error {
	tx := g.tx
	defer func(depth int, a actor, outer *Event) { tx.depth, tx.actor, tx.event = depth, a, outer }(tx.depth, tx.actor, tx.event)
	tx.event = nil
	err := tx.descend("event", t.Short)
	if err == nil {
		happen()
	}
	return err
}

func (g *Game) runHook(slot Slot, hook *Hook, phase string, e *Event) {
	if hook == nil || !slot.Trait.Rule && slot.Values() == nil { // an earlier hook emptied the slot
		return
	}
	if g.tx.Trace {
		g.trace("  %s %s: %s (%s)", phase, e.Type.Short, slot, hook.Place)
	}
	g.actAs(slot, func() { hook.Run(slot, e) })
}

func (g *Game) trace(format string, args ...any) {
	g.Report(Report{Kind: TraceReport, Text: fmt.Sprintf(format, args...), Value: g.tx.depth})
}

type listener struct {
	slot       Slot
	before, on *Hook
}

func (g *Game) listeners(list []listener, e *Event) []listener {
	t := e.Type
	hear := func(slot Slot, h *Hooks, own bool) {
		if own && (h.Before != nil || h.On != nil) {
			list = append(list, listener{slot, h.Before, h.On})
		}
		if h.AnyBefore != nil || h.AnyOn != nil {
			list = append(list, listener{slot, h.AnyBefore, h.AnyOn})
		}
	}
	for _, rule := range t.rules {
		hear(Slot{Owner: g.Scene(), Trait: rule}, t.hooks[rule.id], true)
	}
	if !t.carried {
		return list
	}
	gather := func(owner *state.Entity, own bool) {
		for slot := range g.Slots(owner) {
			if h := t.hooks[slot.Trait.id]; h != nil {
				hear(slot, h, own)
			}
		}
	}
	gather(g.Scene(), true)
	subjects := make([]*state.Entity, 0, 4)
	for _, field := range t.About {
		if s := e.Details.Entity(field); s != nil && !slices.Contains(subjects, s) {
			subjects = append(subjects, s)
			gather(s, true)
		}
	}
	if len(t.About) == 0 || t.overhear {
		for _, other := range g.world.Cast() {
			if other.Status() == state.Active && !slices.Contains(subjects, other) {
				gather(other, len(t.About) == 0)
			}
		}
	}
	return list
}
