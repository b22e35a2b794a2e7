package rules

import (
	"cmp"
	"slices"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/model"
	"peril/engine/state"
)

// A pick is an optional question, chosen from a menu. It stands until the question
// is asked or offered again, whatever other menus come between.
type pick struct {
	question *Question
	who      *state.Entity // whom it was offered to, if anyone
	isGMs    bool
}

func (a *Asking) matches(p pick) bool {
	return p.question == a.Question && (p.who == a.who || p.who == nil || a.who == nil)
}

// Menu lets each seat pick which of some optional questions of its own to be
// asked; the others will take their suggestions. Picking a yes/no question answers
// yes. Unless always, it is shown only if the command has had to ask already, so
// that a complete line is never held up.
func (qs *Questions) Menu(text string, questions []*Question, d Details, always bool) error {
	r, c := qs.run, qs.run.call
	extra := !c.guided && !always
	if !qs.Attended() || extra && !r.Input.Menus {
		return nil
	}
	var menus []*Asking
	offered := map[string]pick{}
	for _, q := range r.Book.Listed(questions) {
		a := Asking{run: r, Question: q, details: d}
		if q.Who != "" {
			a.who = d.Entity(q.Who)
		}
		if c.picks = slices.DeleteFunc(c.picks, a.matches); !a.isWorthOffering() {
			continue
		}
		offered[q.Short] = pick{q, a.who, a.isGMs()}
		i := slices.IndexFunc(menus, func(m *Asking) bool {
			return m.isGMs() == a.isGMs() && (m.who == a.who || m.who == nil || a.who == nil || a.isGMs())
		})
		if i < 0 {
			menu := &Question{Ref: content.Ref{Short: engine.MenuQuestion}, Prompt: text, Help: "Pick any of these, or none.", GM: a.isGMs()}
			menu.Type, menu.Suggestion, menu.Routine = model.ListOf(state.TextType), state.Bool(false), a.AfterDice()
			i, menus = len(menus), append(menus, &Asking{run: r, Question: menu, extra: extra})
		}
		m := menus[i]
		m.Choices = append(m.Choices, Option{state.Text(q.Short), a.brief()})
		m.Help += "\n" + q.Short + ": " + cmp.Or(q.Help, a.text())
		m.who = cmp.Or(a.who, m.who)
	}
	for _, m := range menus {
		ids, err := m.prompt(m.Choices, state.List{}, true)
		if err != nil {
			return err
		}
		for _, id := range state.Texts(ids) {
			c.picks = append(c.picks, offered[id])
		}
	}
	return nil
}

// isWorthOffering reports whether a person has a choice to make, if they pick it.
func (a *Asking) isWorthOffering() bool {
	if !a.hasPerson() || a.run.call.take(a.Question, a.who, false) != nil && a.run.Input.Seat.SpeaksFor(a.Decider()) {
		return false
	}
	options := a.Legal()
	_, only := a.onlyAnswer(options)
	return !only && (len(options) > 0 || !a.IsClosed())
}

func (a *Asking) brief() string { return cmp.Or(a.Brief, a.text()) }

// takePick reports whether the question was picked from a menu. One that comes up
// by chance stays picked, since it may come up again.
func (a *Asking) takePick() bool {
	c := a.run.call
	i := slices.IndexFunc(c.picks, a.matches)
	if i >= 0 && !a.Chance {
		c.picks = slices.Delete(c.picks, i, i+1)
	}
	return i >= 0
}
