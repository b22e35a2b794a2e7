package engine

import (
	"strconv"
	"strings"

	"peril/engine/dice"
	"peril/engine/line"
)

// An Asker puts questions to a person.
type Asker interface {
	// Ask returns the answer as it would follow "id=" on a command line, though
	// it needs no quotes; "" takes the suggestion. An error calls the command
	// off. An illegal answer brings the same prompt again, with a Problem.
	Ask(*Prompt) (string, error)
}

// A Prompt is a question as a person sees it.
type Prompt struct {
	ID         string   `json:"id"`
	Text       string   `json:"text"`
	Help       string   `json:"help,omitempty"`
	Who        string   `json:"who,omitempty"` // the character that it is put to
	GM         bool     `json:"gm"`            // it is the GM's decision
	Options    []Choice `json:"options,omitempty"`
	Many       bool     `json:"many,omitempty"`       // it takes a list
	Open       bool     `json:"open,omitempty"`       // the options are not the only answers
	Numeric    bool     `json:"numeric,omitempty"`    // it takes numbers, so options are not to be numbered
	Suggestion string   `json:"suggestion,omitempty"` // empty if there is none
	Problem    string   `json:"problem,omitempty"`    // with the last answer
	Reports    []Report `json:"reports,omitempty"`    // since the last prompt, for any audience

	Extra   bool       `json:"-"` // a menu that is shown only because of Input.Menus
	Dice    []dice.Die `json:"-"` // whose faces it asks for, in order
	Group   string     `json:"-"` // shared by neighbouring questions that can be shown as one
	For     Seat       `json:"-"` // whose decision it is; a player with no characters stands for any
	Rolled  int        `json:"-"` // how many dice Peril has rolled in this command so far
	Routine bool       `json:"-"` // its suggestion may be taken together with those of routine neighbours
	Given   []Answer   `json:"-"` // what the earlier prompts of this command came to
}

// The ids of the prompts that stand for no question of the rules'.
const (
	FacesQuestion   = "faces"   // what came up on real dice
	ConfirmQuestion = "confirm" // whether to go on
	FictionQuestion = "fiction" // what a move looks like
	MenuQuestion    = "menu"    // which optional questions to be asked
)

// ExtraMenu is the id of an answer to a menu that is Extra. It tells whoever plays
// the step again to set Input.Menus.
const ExtraMenu = "extra-menu"

// Answer returns a value as an answer to p.
func (p *Prompt) Answer(value string) Answer {
	a := Answer{p.ID, p.Who, value}
	if p.ID == MenuQuestion && p.GM && p.Who == "" { // to tell it from the players' menu
		a.Who = "GM"
	}
	if p.Extra {
		a.ID = ExtraMenu
	}
	return a
}

// Takes reports whether an answer was given to this same question.
func (p *Prompt) Takes(a Answer) bool {
	isMenu := a.ID == MenuQuestion || a.ID == ExtraMenu
	return p.Answer(a.Value).Who == a.Who && (a.ID == p.ID || isMenu && p.ID == MenuQuestion)
}

// A Choice is an option as a person sees it.
type Choice struct {
	Answer string `json:"answer"` // to be typed
	Name   string `json:"name"`   // to be shown
	Label  string `json:"label,omitempty"`
}

// Resolve turns the numbers of options in what a person typed into answers.
func (p *Prompt) Resolve(typed string) string {
	items, _, err := line.Words(strings.ReplaceAll(typed, ",", " , "))
	if p.Numeric || err != nil || len(items) == 0 {
		return typed
	}
	items = line.Split(strings.Join(items, ","), ',')
	numbered := false
	for i, item := range items {
		if n, err := strconv.Atoi(item); err == nil && 1 <= n && n <= len(p.Options) {
			items[i], numbered = p.Options[n-1].Answer, true
		}
	}
	if !numbered || len(items) > 1 && !p.Many {
		return typed
	}
	return strings.Join(items, ",")
}
