package scripting

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

// computed returns the function under key, if a function is there.
func computed[T any](sp spec, key string, convert func(lua.LValue) T) func(rules.Details) T {
	f, ok := sp.get(key).(*lua.LFunction)
	if !ok {
		return nil
	}
	rt, o := sp.runtime, sp.origin()
	return func(d rules.Details) T { return convert(rt.callFor(o, f, tableOf(d))) }
}

func (sp spec) bound(key string) (state.Value, func(rules.Details) int) {
	whole := func(v lua.LValue) int {
		n, ok := sp.value(v).(state.Int)
		if !ok {
			sp.at(sp.get(key)).failf("%s must be a whole number, not %s", key, sketchOf(v))
		}
		return int(n)
	}
	switch v := sp.get(key).(type) {
	case *lua.LNilType, *lua.LFunction:
		return nil, computed(sp, key, whole)
	case lua.LString:
		if who, field, ok := strings.Cut(string(v), "."); ok && who != "rules" {
			return nil, sp.fieldBound(who, field)
		}
		sp.checkSetting(string(v))
		return state.Text(v), nil
	default:
		return state.Int(whole(v)), nil
	}
}

// fieldBound returns a bound that is a field of one of a question's details.
func (sp *spec) fieldBound(who, field string) func(rules.Details) int {
	return func(d rules.Details) int {
		e := d.Entity(who)
		if e == nil {
			sp.failf("a limit is %s.%s, but %s is no entity here", who, field, who)
		}
		n, ok := sp.fieldOf(e, field).(state.Int)
		if !ok {
			sp.failf("a limit is %s.%s, which is not a whole number", who, field)
		}
		return int(n)
	}
}

func (sp *spec) fieldOf(e *state.Entity, name string) state.Value {
	if v := e.Get(name); v != nil {
		return v
	}
	f := sp.run.Model.Fields(e).Get(name)
	if f == nil {
		sp.check(model.NoField(e, name, sp.run.Model.Fields(e)))
	}
	return sp.run.Model.Get(e, f)
}

// kindsMeant returns the full ids of the kinds that some kinds or roles cover. A pack
// may serve several games, so a name means each kind that has it, unless the pack
// has its own.
func (sp spec) kindsMeant(names []string) (ids []string) {
	for _, name := range names {
		kind, err := sp.content.Kinds.Find("kind", name, sp.content.From(sp.pack.Name))
		isNamed := func(id string) bool { return err == nil && id == kind.ID() || err != nil && content.Short(id) == name }
		before := len(ids)
		for _, k := range sp.content.Kinds.All() {
			if isNamed(k.ID()) || slices.ContainsFunc(k.Parents, isNamed) || slices.Contains(k.Roles, name) || name == model.PartyRole && k.Party {
				ids = append(ids, k.ID())
			}
		}
		if len(ids) == before {
			sp.check(err)
		}
	}
	return ids
}

// alsoCheck puts a check before any that q has.
func alsoCheck(q *rules.Question, check func(state.Value, rules.Details) string) {
	then := q.Check
	if q.Check = check; then != nil {
		q.Check = func(v state.Value, d rules.Details) string {
			if problem := check(v, d); problem != "" {
				return problem
			}
			return then(v, d)
		}
	}
}

func (sp spec) declareUnless(q *rules.Question) {
	for field, why := range entries(sp.sub("unless")) {
		if q.Type.Leaf().Base != state.EntityType || why.Type() != lua.LTString {
			sp.failf(`unless is for a question about entities, and is written { field = "why not" }`)
		}
		alsoCheck(q, func(v state.Value, _ rules.Details) string {
			if e := sp.run.Model.World.Entity(v.(state.ID)); sp.fieldOf(e, field.String()) == state.Bool(true) {
				return e.Name() + " " + why.String()
			}
			return ""
		})
	}
}

func (sp spec) declareEventCheck(q *rules.Question) {
	if sp.text("event") == "" {
		return
	}
	var t *rules.EventType
	sp.links = append(sp.links, func() {
		var err error
		t, err = sp.event(sp.text("event"))
		sp.check(err)
	})
	alsoCheck(q, func(v state.Value, d rules.Details) string {
		if !sp.run.Events.Heard(t) {
			return ""
		}
		L := sp.vm.State()
		e := &rules.Event{Type: t, Details: sp.Details(t, state.Map{{Key: q.Short, Value: v}})}
		for _, f := range t.Fields {
			if f.Name != q.Short {
				e.Details.(*eventHandle).table.RawSetString(f.Name, L.GetField(tableOf(d), f.Name))
			}
		}
		sp.runtime.check(sp.run.Events.Emit(e))
		if reason, cancelled := e.Cancelled(); cancelled {
			return cmp.Or(reason, "the rules do not allow that")
		}
		return ""
	})
}

func (sp spec) checkSetting(ref string) {
	name, ok := strings.CutPrefix(ref, "rules.")
	if sp.active && (!ok || sp.content.Settings.Get(name) == nil) {
		sp.failf(`%q is not a setting, written as "rules.NAME"%s`, ref, words.DidYouMean(name, sp.content.Settings.Names()))
	}
}

// remark returns a function that has something, or nothing, to say of an answer.
func (sp spec) remark(key string) func(state.Value, rules.Details) string {
	f, rt, o := sp.fn(key), sp.runtime, sp.origin()
	if f == nil {
		return nil
	}
	return func(v state.Value, d rules.Details) string {
		said := rt.callFor(o, f, rt.plain(v), tableOf(d))
		if said == lua.LTrue {
			sp.at(f).failf("%s must return text, or nothing", key)
		}
		if !lua.LVAsBool(said) {
			return ""
		}
		return vm.ToString(rt.vm.State(), said)
	}
}

func (sp spec) declareOptions(q *rules.Question) {
	leaf := q.Type.Leaf()
	read := func(v lua.LValue) []rules.Option {
		list, ok := sp.asTable(v)
		if !ok {
			sp.at(sp.get("options")).failf("options must be a list, not %s", describe(v))
		}
		options := []rules.Option{}
		for item := range items(list) {
			var o rules.Option
			if pair, ok := sp.asTable(item); ok {
				item, o.Label = pair.RawGetInt(1), lua.LVAsString(pair.RawGetInt(2))
			}
			var err error
			if o.Value, err = sp.run.Fit(leaf, sp.value(item)); err != nil || o.Value == nil {
				sp.at(sp.get("options")).failf("%s cannot be an option of type %s", sketchOf(item), leaf)
			}
			options = append(options, o)
		}
		return options
	}
	v := sp.get("options")
	first := v
	if list, ok := v.(*lua.LTable); ok {
		first = list.RawGetInt(1)
	}
	switch {
	case v == lua.LNil || v.Type() == lua.LTFunction:
		q.Options = computed(sp, "options", read)
	case strings.HasPrefix(lua.LVAsString(first), "rules."):
		leaf.Options = sp.words("options")
		for _, name := range leaf.Settings() {
			sp.checkSetting("rules." + name)
		}
	default:
		q.Choices = read(v)
	}
}
