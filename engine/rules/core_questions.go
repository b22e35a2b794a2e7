package rules

import (
	"peril/engine/content"
	"peril/engine/state"
)

// coreQuestions returns the questions that the engine may put during any command.
func coreQuestions() []*Question {
	return []*Question{whoseQuestion(), BranchQuestion(), SkipQuestion()}
}

// CoreQuestion returns a question of the engine's own.
func CoreQuestion(id string, t state.Type, prompt, help string) *Question {
	return &Question{Ref: content.Ref{Pack: CorePack, Short: id}, Type: t, Prompt: prompt, Help: help}
}

func whoseQuestion() *Question {
	return CoreQuestion("whose", state.Type{Base: state.EntityType}, "", "More than one in play allows that answer.")
}

// BranchQuestion returns the question that a trigger puts to the table.
func BranchQuestion() *Question {
	return CoreQuestion("answer", state.Type{Base: state.TextType}, "", "The scene asks this of the table, and goes on by the answer.")
}

// SkipQuestion returns the question of what to do about a trigger's line that fails.
func SkipQuestion() *Question {
	q := CoreQuestion("skip-line", state.Type{Base: state.BoolType}, "Skip that line and carry on?",
		"A line of the scene's script no longer fits what has happened. No calls off the whole command, so that you can set things right first.")
	q.GM, q.Chance, q.Suggestion = true, true, state.Bool(true)
	return q
}

func nameQuestion(prompt string) *Question {
	return CoreQuestion("name", state.Type{Base: state.TextType}, prompt, "Any name will do, and the start of any word in it will stand for it afterwards.")
}
