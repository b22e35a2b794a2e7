package scripting

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/content"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

func hookKeys() []key {
	return []key{
		{"name", "string?", "Given as the cause of the changes that it makes. By default it comes from the id.", nil},
		{"text", "string|(fun(self: peril.Trait): string)?", "What it does, for sheets. `{param}` stands for a parameter's value.", nil},
		{"help", "string?", "What it does, for lists of traits, if its text is a function.", nil},
		{"priority", "integer|table<string, integer>?", "For all its hooks, or by event. Higher runs first, and the default is 0. Hooks of one priority run in a fixed order: rules, the scene's traits, then others as written.", nil},
		{"before", "peril.Hooks?", "By event, what to run before it happens. These may edit its fields, cancel it or replace it.", nil},
		{"on", "peril.Hooks?", "By event, what to run once it has happened.", nil},
		{"offers", "peril.Offer[]?", "Answers that it adds to other questions.", nil},
	}
}

func traitShape() shape {
	return shape{"peril.TraitSpec", "A trait hears the events that are about its owner or about nobody. " +
		"With `any_` before an event's name, it hears that event whoever it is about. On a scene, it hears them all.",
		append(hookKeys(),
			key{"params", "table<string, any>?", "What a slot may set: each a default, or a field's declaration as in TOML.", nil},
			key{"kinds", "string|string[]?", "The kinds or roles that may carry it, with `\"scene\"` for a scene. By default, any may. A short name is sought among the traits that fit.", nil},
			key{"check", "(fun(self: peril.Trait): string?)?", "Returns what is wrong with a slot, and the cure. `add`, `set` and `peril check` run it.", nil},
			key{"fallback", "string|string[]?", "It takes any slot whose key names no trait, if the slot has one of these keys, such as `text`.", nil})}
}

func ruleShape() shape {
	return shape{"peril.RuleSpec", "A rule is a trait of the whole game. It hears every event while its pack is active, and its memory lasts for the scene.",
		append(hookKeys(),
			key{"default", "peril.Hooks?", "By event, what happens. Only one rule may say so for each event.", nil},
			key{"kinds", "string|string[]?", "With this, its `before` and `on` hooks hear only the events that are about one of these kinds or roles, or about nobody.", nil})}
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

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

func declareTrait(sp spec) {
	t := &rules.Trait{Ref: sp.ref(), Place: sp.place, Rule: sp.noun == "rule"}
	t.Name = cmp.Or(sp.text("name"), words.Title(sp.name))
	if t.Rule && !sp.active {
		return
	}
	t.Params, t.Fallback, t.Kinds = sp.params(), sp.words("fallback"), sp.carriers()
	if _, computed := sp.get("text").(*lua.LFunction); computed {
		t.Text, t.Word = sp.text("help"), sp.slotText("text")
	} else {
		t.Text = cmp.Or(sp.text("text"), sp.text("help"))
	}
	t.Check = sp.slotText("check")
	for _, match := range placeholder.FindAllStringSubmatch(t.Text, -1) {
		name := match[1]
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

// carriers returns the full ids of the kinds that may carry a trait.
func (sp spec) carriers() []string {
	names := sp.words("kinds")
	if i := slices.Index(names, rules.SceneCarrier); i >= 0 {
		return append(sp.kindsMeant(slices.Delete(names, i, i+1)), rules.SceneCarrier)
	}
	return sp.kindsMeant(names)
}

// slotText returns the function under key, which says something about a slot; or nil.
func (sp spec) slotText(key string) func(rules.Slot) string {
	f := sp.fn(key)
	if f == nil {
		return nil
	}
	return func(self rules.Slot) string {
		return lua.LVAsString(sp.callFor(sp.origin(), f, wrap(self, sp.meta.slot)))
	}
}

// priorities gives hooks the priorities that a trait states.
func (sp spec) priorities(hooks map[*rules.EventType]*rules.Hooks) {
	byEvent, isTable := sp.get("priority").(*lua.LTable)
	if !isTable {
		for _, h := range hooks {
			if sp.get("priority") != lua.LNil {
				h.Priority = sp.whole("priority", sp.get("priority"))
			}
		}
		return
	}
	for name, n := range entries(byEvent) {
		event, err := sp.event(strings.TrimPrefix(name.String(), "any_"))
		if sp.check(err); hooks[event] == nil {
			sp.failf("it has a priority for %s, but no hook on it", name)
		}
		hooks[event].Priority = sp.whole("priority", n)
	}
}

func (sp spec) params() state.Fields {
	written, err := sp.tryValue(sp.get("params"))
	sp.check(err)
	params, err := state.NewFields(written)
	sp.check(err)
	for _, f := range params {
		if slices.Contains(slotClass().names(), f.Name) && f.Name != "field" && f.Name != "key" {
			sp.failf("every trait has a %q; give the parameter another name", f.Name)
		}
		if f.Default, err = sp.run.Fit(&f.Type, f.Default); err != nil && sp.active {
			sp.failf("the default of %s: %v", f.Name, err)
		}
	}
	return params
}

func (sp spec) linkHooks(t *rules.Trait) {
	var events []*rules.EventType
	hooks := map[*rules.EventType]*rules.Hooks{}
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
				hooks[event], events = &rules.Hooks{}, append(events, event)
			}
			switch h, hook := hooks[event], (&rules.Hook{Run: sp.hook(f), Place: sp.at(f).place}); {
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
	sp.priorities(hooks)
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

func (sp spec) hook(f lua.LValue) func(rules.Slot, *rules.Event) {
	rt, o := sp.runtime, sp.origin()
	var last *lua.LUserData
	return func(self rules.Slot, e *rules.Event) {
		if last == nil || last.Value.(rules.Slot) != self {
			last = wrap(self, rt.meta.slot)
		}
		handle := e.Details.(*eventHandle)
		handle.running = e
		rt.callFor(o, f, last, &handle.userData)
		handle.running = nil
	}
}

func (sp spec) offer() *rules.Offer {
	o := &rules.Offer{Question: sp.text("question"), Word: sp.text("answer"), Label: sp.text("text")}
	if o.Question == "" || o.Word == "" || sp.fn("run") == nil {
		sp.failf("an offer needs a question, an answer and a run function")
	}
	sp.lastChecks = append(sp.lastChecks, func() { // the question may be that of a game that loads later
		if !sp.active || sp.content.Game == nil || sp.book.CheckQuestion(o.Question) == nil {
			return
		}
		if _, err := sp.sharedQuestion(o.Question); errors.As(err, new(*content.Missing)) {
			sp.check(err)
		}
	})
	test := func(key string) func(rules.Slot, rules.Details) bool {
		f := sp.fn(key)
		if f == nil {
			return nil
		}
		return func(self rules.Slot, d rules.Details) bool {
			return lua.LVAsBool(sp.callFor(sp.origin(), f, wrap(self, sp.meta.slot), tableOf(d)))
		}
	}
	run := test("run")
	o.When, o.Suggest, o.Run = test("when"), test("suggest"), func(self rules.Slot, d rules.Details) { run(self, d) }
	return o
}
