// Package display has the commands that only look: board, show and list.
package display

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/internal/scene"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
)

// Board is the board command.
func Board(r *rules.Run, l line.Line) error {
	m := r.Model
	if _, err := r.Arguments(l, 0, 0); err != nil {
		return err
	}
	if m.Outcome() == "" {
		return model.ErrNoScene
	}
	title := fmt.Sprintf("%s, round %d", m.Scene().Text(state.NameField), m.Round())
	if m.Outcome() != content.Playing {
		title += ": " + m.Outcome()
	}
	r.Reportf(engine.HeadingReport, "%s", title)
	return DrawBoard(r)
}

// DrawBoard reports the goal, and the scene as the game draws it.
func DrawBoard(r *rules.Run) error {
	scene.ReportGoal(r)
	cast := r.Model.World.Cast()
	isAway := func(e *state.Entity) bool { return e.Status() == model.Away }
	_, err := r.Events.Core(rules.BoardEvent, nil, func() error {
		t := engine.Report{Kind: engine.TableReport, Columns: []string{"Name", "Kind", "Status"}}
		for _, e := range slices.DeleteFunc(slices.Clone(cast), isAway) {
			t.Rows = append(t.Rows, []string{e.Name(), content.Short(e.Kind()), e.Status()})
		}
		r.Report(t)
		return nil
	})
	if away := slices.DeleteFunc(slices.Clone(cast), func(e *state.Entity) bool { return !isAway(e) }); len(away) > 0 {
		item(r, "Away", words.List("and", state.Names(away)))
	}
	return err
}

// The words that may follow the name after show.
const (
	filesWord  = "files"
	sourceWord = "source"
)

// Show is the show command.
func Show(r *rules.Run, l line.Line) error {
	if _, err := r.Arguments(l, 1, 2); err != nil {
		return err
	}
	name, detail := l.Arg(0), strings.ToLower(l.Arg(1))
	switch {
	case detail != "" && detail != filesWord && detail != sourceWord:
		return fmt.Errorf("a name with spaces takes quotes; %w", r.ErrUsage())
	case detail != "" && !r.Sees(engine.GMOnly):
		return errors.New("the packs' files are for the GM; leave out the last word")
	}
	e, err := r.Model.World.Named(name, model.IsActive)
	if _, notKind := r.Model.FindKind(name, ""); notKind == nil && r.Model.World.Exactly(name) == nil && r.Sees(engine.GMOnly) {
		e, err = nil, nil
	}
	switch {
	case err != nil && !errors.As(err, new(*state.Unknown)):
		return err
	case e != nil && detail == "":
		return DrawSheet(r, e)
	case e != nil && detail == filesWord && e.Get(state.FromField) != nil:
		name = e.Text(state.FromField)
	}
	return showContent(r, name, detail)
}

// DrawSheet reports someone's sheet as the game draws it.
func DrawSheet(r *rules.Run, e *state.Entity) error {
	_, err := r.Events.Core(rules.ShowEvent, rules.About(e), func() error {
		rules.DrawHead(r, e)
		rules.DrawFields(r, e, func(*state.Field) bool { return true })
		return nil
	})
	return err
}

func item(r *rules.Run, title, text string) {
	r.Report(engine.Report{Kind: engine.ItemReport, Title: title, New: text})
}
