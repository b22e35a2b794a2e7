package rules

import (
	"fmt"
	"slices"

	"peril/engine/content"
	"peril/engine/model"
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
	hooks    map[*Trait]*Hooks
	running  int   // how many are being emitted
	last     Event // room for one of the engine's own
	carried  bool  // some trait that hooks it is carried
	ranked   bool  // some hook has a priority
	overhear bool  // some trait hears it whoever it is about
}

// An EventField is one of the details of an event.
type EventField struct {
	Name, Help string
	Type       *state.Type // nil if it may hold anything
}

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
	Priority         int   // higher runs first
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
		t.hooks = map[*Trait]*Hooks{}
	}
	t.hooks[trait], trait.events = h, append(trait.events, t)
	t.overhear = t.overhear || h.AnyBefore != nil || h.AnyOn != nil
	t.ranked = t.ranked || h.Priority != 0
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

// Text returns a field of e, which may be nil, if it is text.
func (e *Event) Text(field string) (text string, ok bool) {
	if e == nil {
		return "", false
	}
	v, ok := e.Details.Value(field).(state.Text)
	return string(v), ok
}

// Events emits the events of one command.
type Events struct{ run *Run }

// Cancelled returns whether a hook stopped e, which may be nil, and why.
func (e *Event) Cancelled() (reason string, ok bool) {
	if e == nil {
		return "", false
	}
	return e.reason, e.cancelled
}

// Cancel stops an event before it happens. No further hook runs.
func (ev Events) Cancel(e *Event, reason string) error {
	if e.happening {
		return fmt.Errorf("%q has already happened; only a before hook can cancel it", e.Type.Short)
	}
	e.cancelled, e.reason = true, reason
	ev.run.Tell(reason)
	return nil
}

// Instead makes f happen in place of the event's default.
func (ev Events) Instead(e *Event, f func()) error {
	if e.happening {
		return fmt.Errorf("%q has already happened; only a before hook can replace it", e.Type.Short)
	}
	ev.run.Notice()
	e.instead, e.replacer = f, ev.run.actor
	return nil
}

// Emit runs an event's before hooks, its default and its on hooks. Hooks run
// by priority, and then in a fixed order: the rules, as declared; the scene's
// traits; the traits of those it is about; and other traits, by when their owners
// were added.
func (ev Events) Emit(e *Event) error {
	r := ev.run
	defer func(depth int, a actor, outer *Event) { r.depth, r.actor, r.event = depth, a, outer }(r.depth, r.actor, r.event)
	r.event = e
	e.Type.running++
	defer func() { e.Type.running-- }()
	if err := r.descend("event", e.Type.Short); err != nil {
		return err
	}
	if r.Input.Trace && e.Type != r.Book.core[JudgeEvent] { // the outcome tells what came of that
		r.Trace("event %s %s", e.Type.Short, e.Details)
	}
	emitter := r.actor
	var room [4]listener
	listeners := ev.listeners(room[:0], e)
	if e.Type.ranked {
		slices.SortStableFunc(listeners, func(a, b listener) int { return b.priority - a.priority })
	}
	for _, l := range listeners {
		if ev.runHook(l.slot, l.before, "before", e); e.cancelled {
			return nil
		}
	}
	e.happening, r.actor = true, emitter
	switch rule := e.Type.fallback; {
	case e.instead != nil:
		r.actor = e.replacer
		e.instead()
	case rule != nil: // what happens is still the emitter's doing
		r.actor.pack = rule.Pack
		e.Type.hooks[rule].Default.Run(Slot{Owner: ev.run.Model.Scene(), Trait: rule}, e)
	case e.Default != nil:
		e.Default()
	case e.happen != nil:
		if err := e.happen(); err != nil {
			return err
		}
	}
	for _, l := range listeners {
		ev.runHook(l.slot, l.on, "on", e)
	}
	return nil
}

// Running reports whether an event of type t is being emitted.
func (t *EventType) Running() bool { return t.running > 0 }

// Heard reports whether an event of type t may have any listener.
func (ev Events) Heard(t *EventType) bool { return t.rules != nil || t.carried || ev.run.Input.Trace }

// heardAbout is Heard for an event that is about one entity.
func (ev Events) heardAbout(t *EventType, e *state.Entity) bool {
	return t.carried || t.fallback != nil || ev.run.Input.Trace || slices.ContainsFunc(t.rules, func(rule *Trait) bool { return rule.Fits(e) })
}

// Unheard is Emit for an event that has no listener, and so needs no details.
func (ev Events) Unheard(t *EventType, happen func()) error {
	r := ev.run
	defer func(depth int, a actor, outer *Event) { r.depth, r.actor, r.event = depth, a, outer }(r.depth, r.actor, r.event)
	r.event = nil
	err := r.descend("event", t.Short)
	if err == nil {
		happen()
	}
	return err
}

func (ev Events) runHook(slot Slot, hook *Hook, phase string, e *Event) {
	if hook == nil || !slot.Trait.Rule && slot.Values() == nil { // an earlier hook emptied the slot
		return
	}
	if ev.run.Input.Trace {
		ev.run.Trace("  %s %s: %s (%s)", phase, e.Type.Short, slot, hook.Place)
	}
	ev.run.Traits.actAs(slot, func() { hook.Run(slot, e) })
}

type listener struct {
	slot       Slot
	before, on *Hook
	priority   int
}

func (ev Events) listeners(list []listener, e *Event) []listener {
	t := e.Type
	hear := func(slot Slot, h *Hooks, own bool) {
		if own && (h.Before != nil || h.On != nil) {
			list = append(list, listener{slot, h.Before, h.On, h.Priority})
		}
		if h.AnyBefore != nil || h.AnyOn != nil {
			list = append(list, listener{slot, h.AnyBefore, h.AnyOn, h.Priority})
		}
	}
	for _, rule := range t.rules {
		concerns := func(field string) bool { s := e.Details.Entity(field); return s != nil && rule.Fits(s) }
		if rule.Kinds == nil || t.About == nil || slices.ContainsFunc(t.About, concerns) {
			hear(Slot{Owner: ev.run.Model.Scene(), Trait: rule}, t.hooks[rule], true)
		}
	}
	if !t.carried {
		return list
	}
	gather := func(owner *state.Entity, own bool) {
		for _, slot := range ev.run.Traits.Slots(owner) {
			if h := t.hooks[slot.Trait]; h != nil {
				hear(slot, h, own)
			}
		}
	}
	gather(ev.run.Model.Scene(), true)
	subjects := make([]*state.Entity, 0, 4)
	for _, field := range t.About {
		if s := e.Details.Entity(field); s != nil && !slices.Contains(subjects, s) {
			subjects = append(subjects, s)
			gather(s, true)
		}
	}
	if len(t.About) == 0 || t.overhear {
		for _, other := range ev.run.Model.World.Cast() {
			if model.IsActive(other) && !slices.Contains(subjects, other) {
				gather(other, len(t.About) == 0)
			}
		}
	}
	return list
}
