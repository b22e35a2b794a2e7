package scripting

import (
	lua "github.com/yuin/gopher-lua"

	"peril/engine"
	"peril/engine/state"
)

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
