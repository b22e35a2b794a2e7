package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"unicode/utf8"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/room"
	"peril/cmd/internal/shell"
	"peril/engine"
	"peril/engine/line"
	"peril/engine/state"
)

// An action is one form that a page has sent.
type action struct {
	table *Table
	desk  desk
	form  url.Values
}

// A verb is something that a form can ask for. The form has a field of that name,
// which is usually the button that was pressed.
type verb struct {
	name string
	page page // that may use it; "" for the players' and the GM's
	run  func(a action, ctx context.Context, value string) error
}

// verbs come in order of precedence, as a form's hidden fields are sent with any of its buttons.
func verbs() []verb {
	return []verb{
		{"move", "", action.move},
		{"line", "", action.typeLine},
		{"undo", "", action.undo},
		{"back", "", action.back},
		{"cancel", "", action.cancel},
		{"odds", "", action.odds},
		{"ticket", "", action.answer},
		{"real-dice", "", action.realDice},
		{"dismiss", "", func(action, context.Context, string) error { return nil }},
		{"take", playerPage, action.take},
		{"leave", playerPage, action.leave},
		{"choose", playerPage, action.choose},
		{"allow", gmPage, func(a action, ctx context.Context, n string) error { return a.table.Decide(ctx, number(n), true) }},
		{"deny", gmPage, func(a action, ctx context.Context, n string) error { return a.table.Decide(ctx, number(n), false) }},
		{"free", gmPage, func(a action, ctx context.Context, id string) error { return a.table.Free(ctx, character(id)) }},
		{"cover", gmPage, func(a action, ctx context.Context, id string) error { return a.table.Cover(ctx, character(id)) }},
		{"new-link", gmPage, action.newLink},
	}
}

// number reads a field that holds one. Anything else is -1, which names nothing.
func number(text string) int {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return -1
	}
	return int(n)
}

func character(text string) state.ID { return state.ID(number(text)) }

// readForm returns a request's form, or the status and the reason to refuse it with.
func (t *Table) readForm(w http.ResponseWriter, r *http.Request) (url.Values, int, error) {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/x-www-form-urlencoded" {
		return nil, http.StatusUnsupportedMediaType, errors.New("a table takes only its own forms")
	}
	r.Body = http.MaxBytesReader(w, r.Body, int64(t.limits.bodyBytes))
	if err := r.ParseForm(); errors.As(err, new(*http.MaxBytesError)) {
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("that is more than the limit, %d KiB; send less at a time", t.limits.bodyBytes>>10)
	} else if err != nil {
		return nil, http.StatusBadRequest, errors.New("that form cannot be read; reload the page")
	}
	for _, values := range r.PostForm {
		if slices.ContainsFunc(values, func(v string) bool { return !utf8.ValidString(v) }) {
			return nil, http.StatusBadRequest, errors.New("that form is not in UTF-8; reload the page")
		}
	}
	return r.PostForm, http.StatusOK, nil
}

// serveAction does what a form asks. A script gets the page's regions back, and a
// plain form is sent to the page. What the game refuses is shown there as a notice.
func (t *Table) serveAction(w http.ResponseWriter, r *http.Request, c caller) {
	refuse := func(status int, why string) { http.Error(w, capitalised(why)+".", status) }
	form, status, err := t.readForm(w, r)
	if err != nil {
		refuse(status, err.Error())
		return
	}
	all := verbs()
	i := slices.IndexFunc(all, func(v verb) bool { return form.Has(v.name) })
	switch {
	case i < 0:
		refuse(http.StatusBadRequest, "that form asks for nothing; reload the page")
		return
	case c.page == screenPage || cmp.Or(all[i].page, c.page) != c.page:
		refuse(http.StatusForbidden, "this page cannot do that")
		return
	case c.visitor == "":
		refuse(http.StatusForbidden, "a seat is remembered by a cookie; allow cookies for this page, and reload it")
		return
	}
	if err := t.seats.admit(c); err != nil {
		refuse(http.StatusServiceUnavailable, err.Error())
		return
	}
	t.act(r.Context(), c, all[i], form)
	if r.Header.Get("Accept") == "application/json" {
		t.serveView(w, r, c)
	} else {
		redirect(w, "./")
	}
}

// act carries on if the phone drops off meanwhile, so that a tap is never half taken.
func (t *Table) act(ctx context.Context, c caller, v verb, form url.Values) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), t.limits.work)
	defer cancel()
	ctx, stop := guard.Heap(ctx)
	defer stop()
	defer t.changes.signal()
	t.seats.follow(ctx)
	a := action{t, t.seats.deskOf(c), form}
	if err := v.run(a, ctx, form.Get(v.name)); err != nil {
		a.note(func(v *visitor) { v.refuse(a.desk.seat(), err) })
	}
}

func (a action) note(change func(*visitor)) { a.table.seats.update(a.desk.id, change) }

// move starts one of the moves that the page offers. A character's waits its turn.
func (a action) move(ctx context.Context, text string) error {
	v, err := a.table.room.View(ctx, a.desk.seat())
	if err != nil {
		return err
	}
	var move engine.Move
	if i := slices.IndexFunc(v.Moves, func(m engine.Move) bool { return m.Line == text }); i >= 0 {
		move = v.Moves[i]
	}
	return a.submit(ctx, text, move, room.AlwaysReview)
}

func (a action) typeLine(ctx context.Context, text string) error {
	return a.submit(ctx, text, engine.Move{}, room.GuidedReview)
}

// undo takes back the last step, unless that is not the one that the page showed.
func (a action) undo(ctx context.Context, _ string) error {
	v, err := a.table.room.View(ctx, a.desk.seat())
	if err == nil && a.form.Get("seen") != a.table.painter.seen(v.Revision) {
		return engine.Refuse("the game has just moved on, so nothing was undone; look at the last step, and undo again if you mean to")
	}
	if err != nil {
		return err
	}
	return a.typeLine(ctx, "undo")
}

func (a action) submit(ctx context.Context, text string, move engine.Move, review room.Review) error {
	t, seat := a.table, a.desk.seat()
	l, err := line.Parse(text)
	if err != nil || l.Command == "" {
		return err
	}
	isNewcomer := seat.Equal(engine.Player())
	if isNewcomer {
		unlock := t.seats.lock()
		err = t.seats.checkRoomFor(a.desk.id)
		if unlock(); err != nil {
			return err
		}
	}
	// A move that names nobody is the same from any seat; a typed line is its author's.
	this := tap{line: l.Text, seen: a.form.Get("seen")}
	if move.Line == "" || isNewcomer {
		this.desk = a.desk.id
	}
	if !t.taps.begin(this) {
		return engine.Refuse("that has just been done, so it was not done again")
	}
	steps := t.room.Steps()
	reply, err := shell.Remote(ctx, t.room, room.Request{
		Seat: seat, Desk: a.desk.id, Line: l, Ask: true, Confirm: true, NoCode: true, Queue: move.Actor != 0 || isNewcomer, Review: review,
	})
	changed := err == nil && !reply.Waiting && !reply.Queued && (reply.Step > 0 || t.room.Steps() != steps)
	if !changed {
		t.taps.forget(this)
	}
	a.note(func(v *visitor) {
		if reply.Waiting || reply.Queued {
			v.draft = draftNotes{number: reply.Draft, trail: []string{moveName(cmp.Or(move.Command, l.Command))}, fiction: l.Fiction}
		} else if reply.Step == 0 {
			v.output = reply.Reports
		}
	})
	return err
}

func (a action) realDice(ctx context.Context, value string) error {
	modes := a.table.room.Modes(a.desk.holds)
	modes.RealDice = value == "on"
	a.table.room.SetModes(ctx, a.desk.holds, modes)
	return nil
}

func (a action) take(_ context.Context, id string) error {
	return a.table.seats.take(a.desk.id, character(id))
}

func (a action) leave(ctx context.Context, id string) error {
	return a.table.seats.free(ctx, character(id), a.desk.id)
}

// choose opens the list of characters for a player who has one already, or closes
// it and withdraws any request to take one over.
func (a action) choose(_ context.Context, value string) error {
	a.note(func(v *visitor) {
		v.choosing = value == "on"
		a.table.seats.withdraw(a.desk.id)
	})
	return nil
}

func (a action) newLink(context.Context, string) error {
	if err := a.table.seats.changeKeys(playerPage, screenPage); err != nil {
		return err
	}
	a.table.tell(engine.Reportf(engine.InfoReport, "The players' link and the screen's have been changed from the GM's page."))
	a.note(func(v *visitor) {
		v.notify("The links have changed. Players who scan the new code get their seats back.")
	})
	return nil
}
