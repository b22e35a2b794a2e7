package scripting

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"peril/engine/rules"
	"peril/engine/state"
)

func questionShape() shape {
	return shape{"peril.QuestionSpec", "A choice. The command line answers it in advance, a person at a prompt, and a script by the suggestion. " +
		"Its functions get the `about` table that `peril.ask` was given. They run only when needed, and cannot change the game.", []key{
		{"id", "string?", "Its name on a command line, when it is written within a command.", nil},
		{"type", "string?", "`text` (the default), `bool`, `int`, `die`, `dice`, `entity`, or `list of` one of those.", nil},
		{"prompt", "string|(fun(about: table): string)?", "The question itself.", nil},
		{"help", "string?", "The rule, which `?` and `help` show.", nil},
		{"suggest", "any", "The suggestion, or a function that returns it. With nil there is none. For any type but `bool`, false suggests no answer at all, which `peril.ask` gives as nil.", nil},
		{"none", "string?", "Another word for `none`, such as `nobody`.", nil},
		{"options", "any[]|string|(fun(about: table): any[])?", "The legal answers, each a value or `{ value, label }`. `\"rules.NAME\"` stands for the words in a setting.", nil},
		{"open", "boolean?", "Text need not be one of the options.", nil},
		{"label", "(fun(answer: any, about: table): string?)?", "What to show beside an option.", nil},
		{"check", "(fun(answer: any, about: table): string?)?", "Returns what is wrong with an answer, or with each item of a list.", nil},
		{"form", "(fun(answer: any): string?)?", "Like `check`, for what is wrong at any time. It runs even if the line answers a question that never comes up.", nil},
		{"min", "integer|string|(fun(about: table): integer)?", "The least number. Text names a setting, as `\"rules.NAME\"`, or a field of an entity in `about`, as `\"who.FIELD\"`.", nil},
		{"max", "integer|string|(fun(about: table): integer)?", "The greatest, likewise.", nil},
		{"kinds", "string|string[]?", "The kinds that an entity may be. A kind covers those that extend it, a role all that have it, and `\"party\"` those that players play.", nil},
		{"unless", "table<string, string>?", "Rules out an entity while a field of its is true. By field, what to say after its name.", nil},
		{"event", "string?", "An event to emit about each answer, so that a hook can cancel it to rule the answer out. Its fields are filled from `about`, and the one with this question's id holds the answer.", nil},
		{"fallen", "boolean?", "An entity may be out or defeated.", nil},
		{"ladder", "boolean?", "Dice must be on the ladder, and a bare number is a die.", nil},
		{"rest", "boolean?", "It takes all the remaining plain words of the line.", nil},
		{"optional", "boolean?", "It takes its suggestion unless the line answers it or someone picks it from `peril.menu`.", nil},
		{"brief", "string?", "What a menu calls it, if not by its prompt.", nil},
		{"joins", "string?", "The id of another question. Any menu or command that lists that one lists this too.", nil},
		{"who", "string?", "The field of `about` that holds whom it is put to, so that `WHO.id=` answers it.", nil},
		{"gm", "boolean?", "It is the GM's decision. Otherwise it goes to whoever plays its `who`, or the owner of the trait that asks, or else to whoever gave the command.", nil},
		{"repeats", "boolean?", "A list may name one option more than once.", nil},
		{"confirm", "boolean?", "An answer of no calls the command off. At a terminal or a page the suggestion is no; scripts, bots and JSON get `suggest`.", nil},
		{"group", "string?", "At a terminal, questions that follow one another and share this word come as one prompt.", nil},
		{"routine", "boolean?", "Its suggestion is usually right. At a terminal, routine questions with no dice between them come as one prompt, where Enter takes all their suggestions. So `prompt` should make sense without what is told just before it. A menu after the dice is routine.", nil},
		{"unused", "(fun(about: table): string?)?", "When the line answers it and it never comes up: returns why it never could have, which refuses the line. After a pick from a menu, that is only a warning. `about` is the command's answers.", nil},
		{"chance", "boolean?", "The line may answer it even if it never comes up. Without this, Peril tries the command with other dice, and refuses an answer that none would use. Picked from a menu, it counts each time that it comes up.", nil},
	}}
}

func declareQuestion(sp spec) {
	if !sp.book.Questions.Add(sp.question()) {
		sp.failf("this pack already has a question of that name")
	}
}

func (s *scope) sharedQuestion(id string) (q *rules.Question, err error) {
	if q = s.questions[id]; q == nil {
		if q, err = find(s, &s.book.Questions, "question", id); err == nil {
			s.questions[id] = q
		}
	}
	return q, err
}

func (sp spec) question() *rules.Question {
	q := &rules.Question{Ref: sp.ref(), Help: sp.text("help"), Who: sp.text("who"), Brief: sp.text("brief"), None: sp.text("none"), Joins: sp.text("joins")}
	q.Open, q.Fallen, q.Rest, q.Optional, q.GM = sp.flag("open"), sp.flag("fallen"), sp.flag("rest"), sp.flag("optional"), sp.flag("gm")
	q.Repeats, q.Confirm, q.Chance = sp.flag("repeats"), sp.flag("confirm"), sp.flag("chance")
	q.Group, q.Routine = sp.text("group"), sp.flag("routine")
	var err error
	q.Type, err = state.ParseType(cmp.Or(sp.text("type"), string(state.TextType)))
	sp.check(err)
	leaf := q.Type.Leaf()
	simple := []state.Base{state.TextType, state.BoolType, state.IntType, state.DieType, state.DiceType, state.EntityType}
	if !slices.Contains(simple, leaf.Base) || leaf != &q.Type && (q.Type.Base != state.ListType || q.Type.Of != leaf) {
		sp.failf("an answer cannot be of type %s; use text, bool, int, die, dice, entity, or a list of one", &q.Type)
	}
	leaf.Ladder = sp.flag("ladder")
	q.Kinds = sp.kindsMeant(sp.words("kinds"))
	if q.Word = computed(sp, "prompt", lua.LVAsString); q.Word == nil {
		q.Prompt = sp.text("prompt")
	}
	if q.Suggest = computed(sp, "suggest", sp.value); q.Suggest == nil {
		q.Suggestion = sp.value(sp.get("suggest"))
	}
	leaf.Min, q.Min = sp.bound("min")
	leaf.Max, q.Max = sp.bound("max")
	q.Label, q.Check = sp.remark("label"), sp.remark("check")
	sp.declareUnless(q)
	sp.declareEventCheck(q)
	if form := sp.remark("form"); form != nil {
		q.Form = func(v state.Value) string { return form(v, nil) }
	}
	if unused := computed(sp, "unused", lua.LVAsString); sp.fn("unused") != nil {
		q.Unused = func() string { return unused(answers{sp.runtime}) }
	}
	if q.Joins != "" && sp.active {
		sp.lastChecks = append(sp.lastChecks, func() { sp.check(sp.run.Book.CheckQuestion(q.Joins)) })
	}
	sp.declareOptions(q)
	if q.Optional && q.Suggest == nil && q.Suggestion == nil {
		sp.failf("an optional question needs a suggestion; false suggests none")
	}
	return q
}
