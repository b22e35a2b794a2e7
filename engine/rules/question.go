package rules

import (
	"slices"

	"peril/engine/content"
	"peril/engine/state"
	"peril/engine/words"
)

// A Question is a choice: a command's argument, or a decision that comes up
// halfway. Its functions are called only when their result is needed, may be
// nil, and cannot change the game.
type Question struct {
	content.Ref // Short is its id on a command line
	Prompt      string
	None        string // another word for none
	Brief       string // what a menu calls it, if not Prompt
	Joins       string // the id of a question whose menus and commands list this one too
	Help        string
	Type        state.Type // a bool, int, text, die, dice or entity, or a list of one

	Kinds    []string // of an entity, by full id
	Fallen   bool     // an entity need not be in play
	Choices  []Option // the answers, if they never change
	Open     bool     // text need not be one of the options
	Rest     bool     // it takes all the remaining plain words
	Optional bool     // it is asked only if picked from a menu
	Who      string   // the field of the details that holds whom it is put to
	GM       bool     // it is the GM's decision, whoever it is about
	Repeats  bool     // a list may name one option more than once
	Confirm  bool     // an answer of no calls the command off
	Chance   bool     // a line may answer it whether or not it could come up
	Group    string   // neighbours that share this may be shown as one prompt
	Routine  bool     // its suggestion may be taken together with those of routine neighbours

	// Suggestion is the answer unless someone says otherwise. For any type
	// but a bool, false suggests none, and makes none a legal answer.
	Suggestion state.Value

	Suggest  func(Details) state.Value // in place of Suggestion; nil for no suggestion
	Word     func(Details) string      // in place of Prompt
	Options  func(Details) []Option
	Label    func(state.Value, Details) string
	Min, Max func(Details) int
	Check    func(state.Value, Details) (problem string) // of each item, for a list
	Form     func(state.Value) (problem string)          // likewise, even if the question never comes up
	Unused   func() (why string)                         // why an answer that was not asked for never could be

	accepted state.Value // Suggestion as the rules get it, once that is known to be always legal
}

// An Option is one legal answer.
type Option struct {
	Value state.Value
	Label string
}

// IsFlag reports whether q is answered with yes or no.
func (q *Question) IsFlag() bool { return q.Type.Base == state.BoolType }

// IsRequired reports whether q never has a suggestion.
func (q *Question) IsRequired() bool { return q.Suggest == nil && q.Suggestion == nil }

// isFixed reports whether q's legal answers are the same at any moment.
func (q *Question) isFixed() bool {
	return q.Options == nil && q.Check == nil && q.Min == nil && q.Max == nil && q.Unused == nil && q.Type.Leaf().Base != state.EntityType
}

func (q *Question) takesNone() bool { return q.Suggestion == state.Bool(false) && !q.IsFlag() }

func (q *Question) isOpen() bool {
	return q.Open || q.Choices == nil && q.Options == nil && q.Type.Leaf().Options == nil
}

// Bare returns q without all that depends on the moment it is asked.
func (q *Question) Bare() *Question {
	bare := *q
	bare.Open = q.Open || q.Options != nil
	bare.Suggest, bare.Word, bare.Options, bare.Label, bare.Min, bare.Max, bare.Check = nil, nil, nil, nil, nil, nil, nil
	return &bare
}

// FindQuestion returns the first of some questions that has an id, or nil.
func FindQuestion(questions []*Question, id string) *Question {
	if i := slices.IndexFunc(questions, func(q *Question) bool { return words.Same(q.Short, id) }); i >= 0 {
		return questions[i]
	}
	return nil
}

func questionIDs(questions []*Question) []string {
	ids := make([]string, len(questions))
	for i, q := range questions {
		ids[i] = q.Short
	}
	return ids
}
