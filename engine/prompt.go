package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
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
	Reports    []Report `json:"reports,omitempty"`    // since the last prompt
}

// A Choice is an option as a person sees it.
type Choice struct {
	Answer string `json:"answer"` // to be typed
	Name   string `json:"name"`   // to be shown
	Label  string `json:"label,omitempty"`
}

// put asks until take accepts the answer.
func (g *Game) put(p *Prompt, take func(typed string) error) error {
	tx := g.tx
	p.Text, p.Help = words.Clean(p.Text), words.Clean(p.Help)
	for {
		p.Reports, tx.shown = tx.reports[tx.shown:], len(tx.reports)
		typed, err := tx.Asker.Ask(p)
		if err != nil {
			tx.halt = err
			return err
		}
		g.runtime.Refill(tx.ctx) // someone is there to stop a loop that asks
		if err = take(strings.TrimSpace(words.Clean(typed))); err == nil {
			return nil
		}
		p.Problem = words.Clean(err.Error())
	}
}

func (a *asking) prompt(options []Option, suggestion state.Value, suggested bool) (v state.Value, err error) {
	a.tx.call.led = true
	p := &Prompt{ID: a.Short, Text: a.text(), Help: a.Help, GM: a.side() == GM, Open: !a.isClosed()}
	p.Many, p.Numeric = a.Type.Base == state.ListType, a.Type.Leaf().Base == state.IntType
	if a.who != nil {
		p.Who = a.who.Name()
	}
	if suggested {
		p.Suggestion = a.Spell(suggestion)
	}
	for _, o := range options {
		p.Options = append(p.Options, Choice{a.Spell(o.Value), line.Unquote(a.Spell(o.Value)), words.Clean(o.Label)})
	}
	err = a.put(p, func(typed string) (err error) {
		switch {
		case typed == "" && suggested:
			v = suggestion
		case typed == "":
			err = errNoSuggestion
		default:
			v, err = a.readLoosely(typed)
		}
		return err
	})
	return v, err
}

// readLoosely reads an answer that has a line to itself, where spaces may lie
// within one item or between several.
func (a *asking) readLoosely(typed string) (state.Value, error) {
	if a.Type.Base != state.ListType {
		return a.read(typed)
	}
	items, _, err := line.Words(typed)
	if err != nil {
		return nil, err
	}
	if a.isClosed() || a.Type.Leaf().Base != state.TextType {
		if v, err := a.read(typed); err == nil {
			return v, nil
		}
	}
	return a.read(strings.Join(items, ","))
}

// Attended reports whether a person may be asked anything.
func (g *Game) Attended() bool { return g.tx.Asker != nil && !g.tx.looking }

// Menu lets a person pick which of some optional questions to be asked; the
// others will take their suggestions. Picking a yes/no question answers yes.
// Unless always, it is shown only if the command has had to ask already, so
// that a complete line is never held up.
func (g *Game) Menu(text string, questions []*Question, d Details, always bool) error {
	c := g.tx.call
	if !g.Attended() || !c.led && !always {
		return nil
	}
	menu := &Question{Ref: content.Ref{Short: "menu"}, Prompt: text, Type: listOf(state.TextType), Suggestion: state.Bool(false)}
	menu.Help = "Pick any of these, or none."
	m := asking{Game: g, Question: menu}
	questions = g.book.withJoiners(questions)
	for _, q := range questions {
		a := asking{Game: g, Question: q, details: d}
		if q.Who != "" {
			a.who = d.Entity(q.Who)
		}
		if !a.hasPerson() || c.take(q, a.who, false) != nil {
			continue
		}
		options := a.legal()
		if _, only := a.onlyAnswer(options); !only && (len(options) > 0 || !a.isClosed()) {
			menu.Choices = append(menu.Choices, Option{state.Text(q.Short), cmp.Or(q.Brief, a.text())})
			menu.Help += "\n" + q.Short + ": " + cmp.Or(q.Help, a.text())
			menu.GM, m.who = a.side() == GM, a.who
		}
	}
	if c.picked = nil; menu.Choices == nil {
		return nil
	}
	picks, err := m.prompt(menu.Choices, state.List{}, true)
	for _, id := range state.Texts(picks) {
		c.picked = append(c.picked, findQuestion(questions, id))
	}
	return err
}

// withJoiners returns questions, followed by the shared ones that join them.
func (b *Rulebook) withJoiners(questions []*Question) []*Question {
	for _, q := range b.Questions.All() {
		if q.Joins != "" && findQuestion(questions, q.Joins) != nil && !slices.Contains(questions, q) {
			questions = append(slices.Clip(questions), q)
		}
	}
	return questions
}

// unpick reports whether the question was picked from the last menu.
func (a *asking) unpick() bool {
	c := a.tx.call
	i := slices.Index(c.picked, a.Question)
	if i >= 0 {
		c.picked = slices.Delete(c.picked, i, i+1)
	}
	return i >= 0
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
