package scripting

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

func hookKeys() []key {
	return []key{
		{"name", "string?", "Given as the cause of the changes that it makes. By default it comes from the id.", nil},
		{"text", "string?", "What it does, for stat blocks. `{param}` stands for a parameter's value.", nil},
		{"before", "peril.Hooks?", "By event, what to run before it happens. These may edit its fields, cancel it or replace it.", nil},
		{"on", "peril.Hooks?", "By event, what to run once it has happened.", nil},
		{"offers", "peril.Offer[]?", "Answers that it adds to other questions.", nil},
	}
}

func traitShape() shape {
	return shape{"peril.TraitSpec", "A trait hears the events that are about its owner or about nobody. " +
		"With `any_` before an event's name, it hears that event whoever it is about. On a scene, it hears them all.",
		append(hookKeys(), key{"params", "table<string, any>?", "What a slot may set: each a default, or a field's declaration as in TOML.", nil})}
}

func ruleShape() shape {
	return shape{"peril.RuleSpec", "A rule is a trait of the whole game. It hears every event while its pack is active, and its memory lasts for the scene.",
		append(hookKeys(), key{"default", "peril.Hooks?", "By event, what happens. Only one rule may say so for each event.", nil})}
}

func offerShape() shape {
	return shape{"peril.Offer", "An answer that a trait adds to a question while its owner is in play. If several offer one word, the question `whose` picks.", []key{
		{"question", "string", "The question's id.", nil},
		{"answer", "string", "The word to answer with.", nil},
		{"text", "string?", "What it does, for the prompt.", nil},
		{"when", "(fun(self: peril.Trait, about: table): boolean?)?", "Whether it is on offer now.", nil},
		{"suggest", "(fun(self: peril.Trait, about: table): boolean?)?", "Whether it is the suggestion.", nil},
		{"run", "fun(self: peril.Trait, about: table)", "What happens when it is the answer.", nil},
	}}
}

func slotClass() class[engine.Slot] {
	return class[engine.Slot]{"peril.Trait", "The `self` of a hook: one entity's copy of a trait. Its parameters are fields too.", []member[engine.Slot]{
		{"owner", "peril.Entity", "Who carries it. For a rule, that is the scene.", nil},
		{"name", "string", "What its owner calls it.", nil},
		{"trait", "string", "The trait's id within its pack.", nil},
		{"memory", "table<string, any>", "What it remembers between commands. It is saved, and undo takes it back. A Lua variable is neither.", nil},
	}}
}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

func declareTrait(sp spec) {
	t := &engine.Trait{Ref: sp.ref(), Text: sp.text("text"), Place: sp.place, Rule: sp.noun == "rule"}
	t.Name = cmp.Or(sp.text("name"), words.Title(sp.name))
	if t.Rule && !sp.active {
		return
	}
	t.Params = sp.params()
	for _, name := range captures(placeholder, t.Text) {
		if t.Params.Get(name) == nil {
			sp.failf("its text has {%s}, but it has no such parameter%s", name, words.Hint(name, t.Params.Names()))
		}
	}
	sp.check(sp.book.AddTrait(t))
	sp.links = append(sp.links, func() {
		sp.linkHooks(t)
		for _, v := range sp.list("offers") {
			sp.attempt(func() { sp.book.AddOffer(t, sp.with(v, offerShape()).offer()) })
		}
	})
}

func (sp spec) params() state.Fields {
	written, err := sp.valueAt(sp.get("params"), 0)
	sp.check(err)
	params, err := state.NewFields(written)
	sp.check(err)
	for _, f := range params {
		if slices.Contains(slotClass().names(), f.Name) || f.Name == state.SlotText {
			sp.failf("every trait has a %q; give the parameter another name", f.Name)
		}
		if f.Default, err = sp.game.Fit(&f.Type, f.Default); err != nil && sp.active {
			sp.failf("the default of %s: %v", f.Name, err)
		}
	}
	return params
}

func (sp spec) linkHooks(t *engine.Trait) {
	var events []*engine.EventType
	hooks := map[*engine.EventType]*engine.Hooks{}
	for _, phase := range []string{"before", "default", "on"} {
		for k, f := range entries(sp.sub(phase)) {
			name, anyone := strings.CutPrefix(k.String(), "any_")
			event, err := sp.event(name)
			if err != nil {
				sp.attempt(func() { sp.at(f).check(err) })
				continue
			}
			if f.Type() != lua.LTFunction {
				sp.failf("%s.%s must be a function, not %s", phase, k, describe(f))
			}
			if first := firstParameter(f.(*lua.LFunction)); first == "e" || first == "event" {
				sp.attempt(func() {
					sp.at(f).failf("a hook is given its trait and then the event; write function(self, %s)", first)
				})
			}
			if hooks[event] == nil {
				hooks[event], events = &engine.Hooks{}, append(events, event)
			}
			switch h, hook := hooks[event], (&engine.Hook{Run: sp.hook(f), Place: sp.at(f).place}); {
			case phase == "default":
				h.Default = hook
			case phase == "before" && anyone:
				h.AnyBefore = hook
			case phase == "before":
				h.Before = hook
			case anyone:
				h.AnyOn = hook
			default:
				h.On = hook
			}
		}
	}
	for _, event := range events {
		sp.check(event.Hook(t, hooks[event]))
	}
}

func firstParameter(f *lua.LFunction) string {
	if f.IsG || f.Proto.NumParameters == 0 {
		return ""
	}
	return f.Proto.DbgLocals[0].Name
}

func (sp spec) hook(f lua.LValue) func(engine.Slot, *engine.Event) {
	rt, o := sp.runtime, sp.origin()
	var last *lua.LUserData
	return func(self engine.Slot, e *engine.Event) {
		if last == nil || last.Value.(engine.Slot) != self {
			last = wrap(self, rt.meta.slot)
		}
		rt.events = append(rt.events, e)
		rt.callFor(o, f, last, tableOf(e.Details))
		rt.events = rt.events[:len(rt.events)-1]
	}
}

func (sp spec) offer() *engine.Offer {
	o := &engine.Offer{Question: sp.text("question"), Word: sp.text("answer"), Label: sp.text("text")}
	if o.Question == "" || o.Word == "" || sp.fn("run") == nil {
		sp.failf("an offer needs a question, an answer and a run function")
	}
	sp.lastChecks = append(sp.lastChecks, func() { // the question may be that of a game that loads later
		if _, err := sp.sharedQuestion(o.Question); sp.content.Game != nil && errors.As(err, new(*content.Missing)) {
			sp.check(err)
		}
	})
	test := func(key string) func(engine.Slot, engine.Details) bool {
		f := sp.fn(key)
		if f == nil {
			return nil
		}
		return func(self engine.Slot, d engine.Details) bool {
			return lua.LVAsBool(sp.callFor(sp.origin(), f, wrap(self, sp.meta.slot), tableOf(d)))
		}
	}
	run := test("run")
	o.When, o.Suggest, o.Run = test("when"), test("suggest"), func(self engine.Slot, d engine.Details) { run(self, d) }
	return o
}

func (rt *runtime) slotMetatable() *lua.LTable {
	// within returns a view of the owner's field in which a slot keeps things.
	within := func(s engine.Slot, field string, path ...string) *view {
		return &view{rt, s.Owner, rt.game.Fields(s.Owner).Get(field), path}
	}
	memory := func(s engine.Slot) *view {
		field, path := s.Memory()
		return within(s, field, path...)
	}
	param := func(s engine.Slot, name string) *state.Field {
		f := s.Trait.Params.Get(name)
		if f == nil {
			known := append(s.Trait.Params.Names(), slotClass().names()...)
			rt.failf("self has no %q%s (a parameter is self.NAME, and what it remembers goes in self.memory)", name, words.Hint(name, known))
		}
		return f
	}
	return rt.metatable(func(v lua.LValue) string { s, _ := unwrap[engine.Slot](v); return s.Name() },
		metamethod{"__index", func(L *lua.LState) int {
			switch s, name := receiver[engine.Slot](L), L.CheckString(2); name {
			case "owner":
				return push(L, rt.entity(s.Owner))
			case state.SlotName:
				return push(L, text(s.Name()))
			case state.SlotTrait:
				return push(L, text(s.Trait.Short))
			case state.SlotMemory:
				return push(L, wrap(memory(s), rt.meta.view))
			default:
				return push(L, within(s, s.Field, s.Key).child(name, s.Param(param(s, name))))
			}
		}},
		metamethod{"__newindex", func(L *lua.LState) int {
			switch s, name, v := receiver[engine.Slot](L), L.CheckString(2), rt.value(L.Get(3)); {
			case name == state.SlotMemory:
				memory(s).set(nil, v)
			case name == state.SlotName && !s.Trait.Rule:
				within(s, s.Field, s.Key).set([]string{name}, v)
			default:
				within(s, s.Field, s.Key).set([]string{param(s, name).Name}, v)
			}
			return 0
		}})
}
