package scripting

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/state"
	"peril/engine/words"
	"peril/scripting/internal/vm"
)

func questionShape() shape {
	return shape{"peril.QuestionSpec", "A choice. The command line answers it in advance, a person at a prompt, and a script by the suggestion. " +
		"Its functions get the `about` table that `peril.ask` was given. They run only when needed, and cannot change the game.", []key{
		{"id", "string?", "Its name on a command line, when it is written within a command.", nil},
		{"type", "string?", "`text` (the default), `bool`, `int`, `die`, `dice`, `entity`, or `list of` one of those.", nil},
		{"prompt", "string|(fun(about: table): string)?", "The question itself.", nil},
		{"help", "string?", "The rule, which `?` and `help` show.", nil},
		{"suggest", "any", "The suggestion, or a function that returns it. With nil there is none. For any type but `bool`, false suggests no answer at all.", nil},
		{"options", "any[]|string|(fun(about: table): any[])?", "The legal answers, each a value or `{ value, label }`. `\"rules.NAME\"` stands for the words in a setting.", nil},
		{"open", "boolean?", "Text need not be one of the options.", nil},
		{"label", "(fun(answer: any, about: table): string?)?", "What to show beside an option.", nil},
		{"check", "(fun(answer: any, about: table): string?)?", "Returns what is wrong with an answer, or with each item of a list.", nil},
		{"form", "(fun(answer: any): string?)?", "Like `check`, for what is wrong at any time. It runs even if the line answers a question that never comes up.", nil},
		{"min", "integer|string|(fun(about: table): integer)?", "The least number.", nil},
		{"max", "integer|string|(fun(about: table): integer)?", "The greatest number.", nil},
		{"kinds", "string|string[]?", "The kinds that an entity may be.", nil},
		{"fallen", "boolean?", "An entity may be out or defeated.", nil},
		{"ladder", "boolean?", "Dice are d4 to d12, and a bare number is a die.", nil},
		{"rest", "boolean?", "It takes all the remaining plain words of the line.", nil},
		{"optional", "boolean?", "It takes its suggestion unless the line answers it or someone picks it from `peril.menu`.", nil},
		{"brief", "string?", "What a menu calls it, if not by its prompt.", nil},
		{"joins", "string?", "The id of another question. Any menu or command that lists that one lists this too.", nil},
		{"who", "string?", "The field of `about` that holds whom it is put to, so that `WHO.id=` answers it.", nil},
		{"gm", "boolean?", "It is the GM's decision. So is any that is put to someone outside the party.", nil},
	}}
}

func commandShape() shape {
	return shape{"peril.CommandSpec", "Something that can be typed.", []key{
		{"help", "string", "What it does.", nil},
		{"example", "string?", "A line that uses it.", nil},
		{"usage", "string?", "How it is written, if not as its questions imply.", nil},
		{"questions", "(string|peril.QuestionSpec)[]?", "What it asks, in the order that plain words answer: the ids of shared questions, or questions of its own.", nil},
		{"looks", "boolean?", "It only shows something: it is no step, and whatever it changes is taken back.", nil},
		{"run", "fun(): table?", "Does the work, with `peril.ask` for each answer. A maker's returns the new entity's name and fields.", nil},
	}}
}

func declareCommand(sp spec) {
	if !sp.active {
		return
	}
	c := &engine.Command{Name: strings.ToLower(sp.name), Pack: sp.pack.Name, Looks: sp.flag("looks")}
	c.Help, c.Example, c.Usage = sp.text("help"), sp.text("example"), sp.text("usage")
	run := sp.fn("run")
	if run == nil {
		sp.failf("it needs a run function")
	}
	c.Run = func() state.Map {
		result := sp.callFor(sp.origin(), run)
		if sp.noun != "maker" {
			return nil
		}
		fields, ok := sp.value(result).(state.Map)
		if !ok {
			sp.at(run).failf("run must return a table of the new entity's name and fields")
		}
		return fields
	}
	if sp.noun == "maker" {
		kind, err := sp.game.FindKind(sp.name, sp.pack.Name)
		sp.check(err)
		sp.check(sp.book.AddMaker(kind, c, sp.builtOn()))
	} else {
		sp.check(sp.book.AddCommand(c, sp.builtOn()))
	}
	sp.links = append(sp.links, func() {
		for _, v := range sp.list("questions") {
			sp.attempt(func() { c.Questions = append(c.Questions, sp.listedQuestion(v)) })
		}
	})
}

func (sp spec) listedQuestion(v lua.LValue) *engine.Question {
	if id, ok := v.(lua.LString); ok {
		q, err := sp.sharedQuestion(string(id))
		sp.check(err)
		return q
	}
	own := sp.with(v, questionShape())
	if !idPattern.MatchString(own.text("id")) {
		sp.failf("each of its own questions needs an id of letters, digits and hyphens")
	}
	own.noun, own.name = "question", own.text("id")
	return own.question()
}

func declareQuestion(sp spec) {
	if !sp.book.Questions.Add(sp.question()) {
		sp.failf("this pack already has a question of that name")
	}
}

func (s *scope) sharedQuestion(id string) (q *engine.Question, err error) {
	if q = s.questions[id]; q == nil {
		if q, err = find(s, &s.book.Questions, "question", id); err == nil {
			s.questions[id] = q
		}
	}
	return q, err
}

func (sp spec) question() *engine.Question {
	q := &engine.Question{Ref: sp.ref(), Help: sp.text("help"), Who: sp.text("who"), Brief: sp.text("brief"), Joins: sp.text("joins")}
	q.Open, q.Fallen, q.Rest, q.Optional, q.GM = sp.flag("open"), sp.flag("fallen"), sp.flag("rest"), sp.flag("optional"), sp.flag("gm")
	var err error
	q.Type, err = state.ParseType(cmp.Or(sp.text("type"), string(state.TextType)))
	sp.check(err)
	leaf := q.Type.Leaf()
	simple := []state.Base{state.TextType, state.BoolType, state.IntType, state.DieType, state.DiceType, state.EntityType}
	if !slices.Contains(simple, leaf.Base) || leaf != &q.Type && (q.Type.Base != state.ListType || q.Type.Of != leaf) {
		sp.failf("an answer cannot be of type %s; use text, bool, int, die, dice, entity, or a list of one", &q.Type)
	}
	leaf.Ladder = sp.flag("ladder")
	for _, name := range sp.words("kinds") {
		kind, err := sp.content.Kinds.Find("kind", name, sp.content.From(sp.pack.Name))
		sp.check(err)
		q.Kinds = append(q.Kinds, kind.ID())
	}
	if q.Word = computed(sp, "prompt", lua.LVAsString); q.Word == nil {
		q.Prompt = sp.text("prompt")
	}
	if q.Suggest = computed(sp, "suggest", sp.value); q.Suggest == nil {
		q.Suggestion = sp.value(sp.get("suggest"))
	}
	leaf.Min, q.Min = sp.bound("min")
	leaf.Max, q.Max = sp.bound("max")
	q.Label, q.Check = sp.remark("label"), sp.remark("check")
	if form := sp.remark("form"); form != nil {
		q.Form = func(v state.Value) string { return form(v, nil) }
	}
	if q.Joins != "" {
		sp.lastChecks = append(sp.lastChecks, func() { sp.check(sp.game.CheckQuestion(q.Joins)) })
	}
	sp.declareOptions(q)
	if q.Optional && q.Suggest == nil && q.Suggestion == nil {
		sp.failf("an optional question needs a suggestion; false suggests none")
	}
	return q
}

// computed returns the function under key, if a function is there.
func computed[T any](sp spec, key string, convert func(lua.LValue) T) func(engine.Details) T {
	f, ok := sp.get(key).(*lua.LFunction)
	if !ok {
		return nil
	}
	rt, o := sp.runtime, sp.origin()
	return func(d engine.Details) T { return convert(rt.callFor(o, f, tableOf(d))) }
}

func (sp spec) bound(key string) (state.Value, func(engine.Details) int) {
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
		sp.checkSetting(string(v))
		return state.Text(v), nil
	default:
		return state.Int(whole(v)), nil
	}
}

func (sp spec) checkSetting(ref string) {
	name, ok := strings.CutPrefix(ref, "rules.")
	if sp.active && (!ok || sp.content.Settings.Get(name) == nil) {
		sp.failf(`%q is not a setting, written as "rules.NAME"%s`, ref, words.DidYouMean(name, sp.content.Settings.Names()))
	}
}

// remark returns a function that has something, or nothing, to say of an answer.
func (sp spec) remark(key string) func(state.Value, engine.Details) string {
	f, rt, o := sp.fn(key), sp.runtime, sp.origin()
	if f == nil {
		return nil
	}
	return func(v state.Value, d engine.Details) string {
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

func (sp spec) declareOptions(q *engine.Question) {
	leaf := q.Type.Leaf()
	read := func(v lua.LValue) []engine.Option {
		list, ok := sp.asTable(v)
		if !ok {
			sp.at(sp.get("options")).failf("options must be a list, not %s", describe(v))
		}
		options := []engine.Option{}
		for item := range items(list) {
			var o engine.Option
			if pair, ok := item.(*lua.LTable); ok {
				item, o.Label = pair.RawGetInt(1), lua.LVAsString(pair.RawGetInt(2))
			}
			var err error
			if o.Value, err = sp.game.Fit(leaf, sp.value(item)); err != nil || o.Value == nil {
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

// asTable returns a table, or what a view of one holds now.
func (rt *runtime) asTable(v lua.LValue) (*lua.LTable, bool) {
	if view, ok := unwrap[vm.View](v); ok {
		return view.Table(), true
	}
	t, ok := v.(*lua.LTable)
	return t, ok
}

// questionAt returns the question that an id means now.
func (s *scope) questionAt(id string) *engine.Question {
	if q := s.game.OwnQuestion(id, s.pack.Name); q != nil {
		return q
	}
	return must(s.sharedQuestion(id))(s.runtime)
}

// answers are the running command's answers so far, as [engine.Details].
type answers struct{ *runtime }

func (a answers) Entity(id string) *state.Entity {
	if id, ok := a.game.Answered(id).(state.ID); ok {
		return a.game.World().Entity(id)
	}
	return nil
}

func (a answers) Text(id string) string       { return lua.LVAsString(a.plain(a.game.Answered(id))) }
func (a answers) Mentions(*state.Entity) bool { return false }
func (a answers) String() string              { return "the answers so far" }

// about returns argument n as the details of a question or, if it is absent, the
// answers so far.
func (rt *runtime) about(L *lua.LState, n int) engine.Details {
	if rt.soFar == nil {
		rt.soFar = wrap(answers{rt}, rt.metatable(sketchOf, metamethod{"__index", func(L *lua.LState) int {
			return push(L, rt.plain(rt.game.Answered(L.CheckString(2))))
		}}))
	}
	if v := L.Get(n); v == lua.LNil || v == rt.soFar {
		return answers{rt}
	}
	return details{L.CheckTable(n)}
}

func (s *scope) ask(L *lua.LState) int {
	v, err := s.game.Ask(s.questionAt(L.CheckString(1)), s.about(L, 2), L.OptBool(3, false))
	s.check(err)
	return push(L, s.plain(v))
}

func (s *scope) menu(L *lua.LState) int {
	if !s.game.Attended() {
		return 0
	}
	var questions []*engine.Question
	for id := range items(L.CheckTable(2)) {
		questions = append(questions, s.questionAt(id.String()))
	}
	s.check(s.game.Menu(L.CheckString(1), questions, s.about(L, 3), L.OptBool(4, false)))
	return 0
}
