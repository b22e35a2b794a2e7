package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine/rules"
	"peril/engine/state"
)

// questionAt returns the question that an id means now.
func (s *scope) questionAt(id string) *rules.Question {
	if q := s.run.Questions.Own(id, s.pack.Name); q != nil {
		return q
	}
	return must(s.sharedQuestion(id))(s.runtime)
}

// answers are the running command's answers so far, as [rules.Details].
type answers struct{ *runtime }

func (a answers) Entity(id string) *state.Entity {
	if id, ok := a.run.Questions.Answered(id).(state.ID); ok {
		return a.run.Model.World.Entity(id)
	}
	return nil
}

func (a answers) Value(id string) state.Value { return a.run.Questions.Answered(id) }
func (a answers) Mentions(*state.Entity) bool { return false }
func (a answers) String() string              { return "the answers so far" }

// answersSoFar returns the running command's answers, for Lua.
func (rt *runtime) answersSoFar() lua.LValue {
	if rt.soFar == nil {
		rt.soFar = wrap(answers{rt}, newMetatable(rt, sketchOf, metamethod{"__index", func(L *lua.LState) int {
			return push(L, rt.plain(rt.run.Questions.Answered(L.CheckString(2))))
		}}))
	}
	return rt.soFar
}

// about returns argument n as the details of a question or, if it is absent, the
// answers so far.
func (a arguments) about(n int) rules.Details {
	if v := a.L.Get(n); v == lua.LNil || v == a.rt.soFar {
		return answers{a.rt}
	}
	return details{a.optionalTable(n)}
}

func (s *scope) ask(L *lua.LState) int {
	v, err := s.run.Questions.Ask(s.questionAt(L.CheckString(1)), s.args(L).about(2), L.OptBool(3, false))
	s.check(err)
	return push(L, s.plain(v))
}

func (s *scope) menu(L *lua.LState) int {
	if !s.run.Questions.Attended() {
		return 0
	}
	var questions []*rules.Question
	for id := range items(s.args(L).table(2)) {
		questions = append(questions, s.questionAt(id.String()))
	}
	s.check(s.run.Questions.Menu(L.CheckString(1), questions, s.args(L).about(3), L.OptBool(4, false)))
	return 0
}
