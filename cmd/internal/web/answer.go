package web

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"peril/cmd/internal/room"
	"peril/engine"
	"peril/engine/line"
)

// questionsFor returns those of a view's questions that are a desk's to see. All
// newcomers have the same seat, so theirs are told apart by desk.
func questionsFor(d desk, v room.View) []room.Question {
	return slices.DeleteFunc(slices.Clone(v.Questions), func(q room.Question) bool {
		return d.seat().Equal(engine.Player()) && (d.id == "" || q.Desk != d.id)
	})
}

// question returns the one that has a ticket, if it still waits for this desk.
func (a action) question(ctx context.Context, ticket string) (room.Question, error) {
	v, err := a.table.room.View(ctx, a.desk.seat())
	for _, q := range questionsFor(a.desk, v) {
		if q.Ticket == number(ticket) {
			return q, nil
		}
	}
	return room.Question{}, cmp.Or(err, error(&engine.Refusal{Err: room.ErrStale}))
}

// typed returns the form's answer to q, as it would be typed. A button gives the
// whole of it; otherwise it is made of the toggles, the dice and the text box.
func (a action) typed(q room.Question) string {
	if a.form.Has("answer") {
		return a.form.Get("answer")
	}
	if a.form.Has("face") {
		return strings.Join(a.form["face"], " ")
	}
	text := strings.TrimSpace(a.form.Get("text"))
	if !q.Many {
		return text
	}
	items := slices.Clone(a.form["pick"])
	if text != "" {
		items = append(items, text)
	}
	if slices.Equal(slices.Sorted(slices.Values(items)), slices.Sorted(slices.Values(suggestedItems(q.Prompt)))) && q.Suggestion != "" {
		return ""
	}
	return cmp.Or(strings.Join(items, ","), emptyList)
}

// emptyList is how a list with nothing in it is typed.
const emptyList = "none"

func suggestedItems(p engine.Prompt) []string {
	if p.Suggestion == "" || p.Suggestion == emptyList {
		return nil
	}
	return line.Split(p.Suggestion, ',')
}

// keepFiction holds what has been typed of the fiction until the review asks for it.
func (a action) keepFiction(q room.Question) {
	a.note(func(v *visitor) {
		if q.Desk == a.desk.id && v.draft.number != q.Draft {
			v.draft = draftNotes{number: q.Draft}
		}
		if a.form.Has("fiction") {
			v.draft.fiction = a.form.Get("fiction")
		}
	})
}

// answer answers a question. A menu of extras offers the fiction and the odds
// itself, so if nothing is picked from it, the review that follows is passed too.
func (a action) answer(ctx context.Context, ticket string) error {
	q, err := a.question(ctx, ticket)
	if err != nil {
		return err
	}
	a.keepFiction(q)
	r, seat, typed := a.table.room, a.desk.seat(), a.typed(q)
	if q.Review {
		typed = a.form.Get("fiction")
	}
	reply, err := r.Answer(ctx, seat, q.Ticket, typed)
	next := reply.Question
	if err == nil && next != nil && next.Review && a.form.Has("fiction") && !q.Review && typed == "" {
		reply, err = r.Answer(ctx, seat, next.Ticket, a.form.Get("fiction"))
	}
	a.note(func(v *visitor) {
		if v.draft.number == q.Draft && !q.Review && (next == nil || next.Problem == "") {
			v.draft.trail = append(slices.Clip(v.draft.trail), summary(q.Prompt, typed))
		}
		if !reply.Waiting && !reply.Queued && reply.Step == 0 {
			v.output = reply.Reports
		}
	})
	return err
}

// summary returns a few words for an answer, or "" if it added nothing.
func summary(p engine.Prompt, typed string) string {
	typed = cmp.Or(typed, p.Suggestion)
	if typed == emptyList || p.ID == engine.MenuQuestion {
		return ""
	}
	items := line.Split(typed, ',')
	for i, item := range items {
		items[i] = line.Unquote(item)
	}
	if typed = strings.Join(items, ", "); p.Numeric || typed == "yes" || typed == "no" {
		return moveName(p.ID) + " " + typed
	}
	return capitalised(typed)
}

func (a action) back(ctx context.Context, ticket string) error {
	q, err := a.question(ctx, ticket)
	if err != nil {
		return err
	}
	a.keepFiction(q)
	if _, err := a.table.room.Back(ctx, a.desk.seat(), q.Ticket); err != nil {
		return err
	}
	a.note(func(v *visitor) {
		if n := len(v.draft.trail); v.draft.number == q.Draft && q.CanBack && n > 1 {
			v.draft.trail = v.draft.trail[:n-1]
		}
	})
	return nil
}

// cancel calls off a question's command or, with 0, the one that is queued.
func (a action) cancel(ctx context.Context, ticket string) error {
	r, seat := a.table.room, a.desk.seat()
	var err error
	if ticket == "0" && seat.Equal(engine.Player()) { // all newcomers have that seat
		err = r.Withdraw(seat, a.desk.id)
	} else if ticket == "0" {
		err = r.Cancel(ctx, seat, 0)
	} else if _, err = a.question(ctx, ticket); err == nil {
		err = r.Cancel(ctx, seat, number(ticket))
	}
	if err != nil {
		return err
	}
	a.note(func(v *visitor) { v.notice.Text = "" }) // whoever called it off needs no telling
	return nil
}

func (a action) odds(ctx context.Context, ticket string) error {
	q, err := a.question(ctx, ticket)
	if err != nil {
		return err
	}
	a.keepFiction(q)
	odds, err := a.table.room.Odds(ctx, a.desk.seat(), q.Ticket)
	if len(odds) > 0 && odds[0].Kind == engine.HeadingReport {
		odds = odds[1:] // it quotes the command line
	}
	a.note(func(v *visitor) { v.draft.odds, v.draft.oddsAt = odds, q.Ticket })
	return err
}
