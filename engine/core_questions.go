package engine

import (
	"errors"

	"peril/engine/content"
	"peril/engine/state"
)

var errNoSuggestion = errors.New("there is no suggestion for this one; type an answer")

// coreQuestions returns the questions that the engine may put during any command.
func coreQuestions() []*Question {
	return []*Question{whoseQuestion(), branchQuestion(), skipQuestion()}
}

func coreQuestion(id string, t state.Type, prompt, help string) *Question {
	return &Question{Ref: content.Ref{Pack: CorePack, Short: id}, Type: t, Prompt: prompt, Help: help}
}

func whoseQuestion() *Question {
	return coreQuestion("whose", state.Type{Base: state.EntityType}, "", "More than one in play allows that answer.")
}

func branchQuestion() *Question {
	return coreQuestion("answer", state.Type{Base: state.TextType}, "", "The scene asks this of the table, and goes on by the answer.")
}

func skipQuestion() *Question {
	q := coreQuestion("skip-line", state.Type{Base: state.BoolType}, "Skip that line and carry on?",
		"A line of the scene's script no longer fits what has happened. No calls off the whole command, so that you can set things right first.")
	q.GM, q.Suggestion = true, state.Bool(true)
	return q
}

func nameQuestion(prompt string) *Question {
	return coreQuestion("name", state.Type{Base: state.TextType}, prompt, "Any name will do, and the start of any word in it will stand for it afterwards.")
}

func listOf(base state.Base) state.Type {
	return state.Type{Base: state.ListType, Of: &state.Type{Base: base}}
}
