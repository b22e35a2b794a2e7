package room

import (
	"context"
	"fmt"

	"peril/cmd/internal/export"
	"peril/engine"
	"peril/engine/state"
)

// A View is all that one seat may see of a room.
type View struct {
	engine.View
	Revision  int        `json:"revision"` // it only rises, through undo too
	Steps     int        `json:"steps"`
	Questions []Question `json:"-"` // that the seat may answer
	Floor     *Floor     `json:"floor,omitempty"`
	Queued    bool       `json:"queued,omitempty"` // a command of the seat's waits for the floor
	QueuedAt  []string   `json:"-"`                // the desks that such commands came from
	Modes     Modes      `json:"-"`
	CanUndo   bool       `json:"-"`
}

// Floor describes the command that has the floor.
type Floor struct {
	Author     string          `json:"author"`
	WaitingFor string          `json:"waiting_for"`
	Awaited    engine.Seat     `json:"-"`
	Reports    []engine.Report `json:"reports,omitempty"` // so far; none of it stands yet
}

// views are the parts of a View that take running the rules, for one revision.
type views struct {
	revision int
	table    *engine.View
	moves    map[string][]engine.Move // by seat
}

// View returns the room as a seat sees it.
func (r *Room) View(ctx context.Context, seat engine.Seat) (View, error) {
	defer r.lock()()
	table, err := r.table(ctx, seat)
	if err != nil {
		return View{}, seat.Reason(err)
	}
	v := View{View: table, Revision: r.revision, Steps: r.history.Len(), Floor: r.floorFor(seat), Modes: r.seats.of(seat)}
	v.Queued, v.CanUndo = r.drafts.queuedBy(seat) != nil, r.checkUndo(seat, 1) == nil
	for _, d := range r.drafts.open {
		if d.queued && d.Seat.Equal(seat) {
			v.QueuedAt = append(v.QueuedAt, d.Desk)
		}
		// What a player is still composing is no business of the GM's.
		if q := d.questionFor(seat); q != nil && (d == r.drafts.floor || d.Seat.IsGM() == seat.IsGM()) {
			v.Questions = append(v.Questions, *q)
		}
	}
	return v, nil
}

func (r *Room) table(ctx context.Context, seat engine.Seat) (engine.View, error) {
	c := &r.views
	if c.table == nil || c.revision != r.revision {
		table, err := r.game.View(ctx)
		if err != nil {
			return table, err
		}
		*c = views{r.revision, &table, map[string][]engine.Move{}}
	}
	table, key := c.table.For(seat), fmt.Sprint(seat)
	moves, known := c.moves[key]
	if !known && checkSeat(r.game, seat) == nil {
		var err error
		if moves, err = r.game.Moves(ctx, seat); err != nil {
			return table, err
		}
		c.moves[key] = moves
	}
	table.Moves = moves
	return table, nil
}

func (r *Room) floorFor(seat engine.Seat) *Floor {
	d := r.drafts.floor
	if d == nil {
		return nil
	}
	awaited := d.question.For
	return &Floor{Author: describeSeat(r.game, d.Seat), WaitingFor: describeSeat(r.game, awaited), Awaited: awaited, Reports: seat.Reports(d.reports)}
}

// Status returns the game's line or two on whose turn it is, for the GM.
func (r *Room) Status(ctx context.Context) ([]engine.Report, error) {
	defer r.lock()()
	return r.game.Status(ctx)
}

// Look returns what a line would tell a seat, and changes nothing.
func (r *Room) Look(ctx context.Context, seat engine.Seat, text string) ([]engine.Report, error) {
	defer r.lock()()
	if err := checkSeat(r.game, seat); err != nil {
		return nil, err
	}
	result, err := r.game.Try(ctx, engine.Input{Line: text, Seat: seat, NoCode: true})
	if err != nil {
		return nil, seat.Reason(err)
	}
	return seat.Reports(result.Reports), nil
}

// An Entry is one step, as a seat may see it.
type Entry struct {
	Number  int
	Line    string // with its answers; empty if the seat may not see it
	Typed   string // the same, without those that were given at prompts
	Secret  bool   // the line may give a secret away
	Seat    engine.Seat
	Reports []engine.Report
	Falls   []string // who fell in it, as in "Rat is defeated"; only Log gives these
}

func entryOf(seat engine.Seat, number int, step *engine.Step) Entry {
	e := Entry{Number: number, Seat: step.Seat, Reports: seat.Reports(step.Reports)}
	switch {
	case seat.IsGM():
		e.Line, e.Typed, e.Secret = step.FullLine(), step.Line, step.MayHoldSecret()
	case seat.Sees(step.LineAudience()):
		e.Line, e.Typed = step.Line, step.Line // without what others answered
	}
	return e
}

// Log returns the last n steps, oldest first.
func (r *Room) Log(seat engine.Seat, n int) (entries []Entry) {
	defer r.lock()()
	for i := max(r.history.Len()-n, 0) + 1; i <= r.history.Len(); i++ {
		step := r.history.Step(i)
		e := entryOf(seat, i, step)
		e.Falls = fallsIn(step, r.game.Model().World)
		entries = append(entries, e)
	}
	return entries
}

func fallsIn(step *engine.Step, w *state.World) (falls []string) {
	for _, c := range step.Changes {
		if c.Field == state.StatusField && (c.New == state.Text(state.Defeated) || c.New == state.Text(state.Out)) {
			falls = append(falls, fmt.Sprintf("%s is %s", w.Entity(c.Entity).Name(), c.New))
		}
	}
	return falls
}

// Story returns an account of play, which holds nothing that is the GM's alone.
func (r *Room) Story(options export.Options) (export.Document, error) {
	unlock := r.lock()
	history := r.history.Fork()
	unlock()
	return export.Story(history.Steps(), options)
}
