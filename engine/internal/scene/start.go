package scene

import (
	"errors"
	"fmt"
	"slices"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
)

// Scene is the scene command.
func Scene(r *rules.Run, l line.Line) error {
	if len(l.Args) == 0 {
		return errors.Join(l.Err, fmt.Errorf("%w (list scenes shows them)", r.ErrUsage()))
	}
	scene, err := r.Model.Content.Scenes.Match("scene", l.Arg(0), r.Model.From(""), model.SceneName)
	if err != nil {
		return err
	}
	l.Args = l.Args[1:]
	return Start(r, scene, l, AsWritten())
}

// Continue is the continue command.
func Continue(r *rules.Run, l line.Line) error {
	next := r.Model.Scene().Text(model.NextField)
	switch {
	case r.Model.Outcome() == content.Playing:
		return errors.New("this scene is not over; play on, or finish it with end won or end lost")
	case next == "":
		return errors.New("no scene follows this one; start another with scene NAME")
	}
	scene, err := r.Model.NextScene(next)
	if err != nil {
		return fmt.Errorf("scene.next: %w", err)
	}
	return Start(r, scene, l, AsWritten())
}

// A Script says how a scene's own lines are run.
type Script struct {
	Party, Setup func(*rules.Run, *content.Scene) error
}

// AsWritten returns the script that runs the lines as the pack has them.
func AsWritten() Script {
	return Script{
		Party: func(r *rules.Run, s *content.Scene) error { return RunLines(r, s.Party) },
		Setup: func(r *rules.Run, s *content.Scene) error { return RunLines(r, s.Setup) },
	}
}

// RunLines runs lines from a pack, and gives a failure its place.
func RunLines(r *rules.Run, lines []content.Line) error {
	for _, l := range lines {
		if err := r.Commands.RunWritten(l); err != nil {
			return &content.Problem{Place: l.Place, Msg: err.Error(), Source: l.Text}
		}
	}
	return nil
}

// Start clears the table, changes to the scene's rules and sets it up. The line
// holds only answers.
func Start(r *rules.Run, scene *content.Scene, answers line.Line, script Script) error {
	m := r.Model
	sameGame := m.Scene().Text(model.GameField) == scene.Game
	var previous state.Map
	if sameGame && m.Outcome() != content.Playing {
		previous = previous.With("previous", m.Scene().Get(model.OutcomeField))
	}
	clearTable(m, sameGame)
	keepOwners := noteOwners(m)
	set(r, model.IDField, state.Text(scene.ID()))
	set(r, model.PackField, state.Text(scene.Pack))
	set(r, model.GameField, state.Text(scene.Game))
	set(r, model.RoundField, state.Int(1))
	set(r, model.OutcomeField, state.Text(content.Playing))
	if m.Refresh(); m.Missing == nil {
		keepOwners()
		scene = m.SceneDef() // as the packs that are now active patch it
		if err := applySettings(r, scene); err != nil {
			return err
		}
	}
	if err := r.Open(); err != nil || m.Missing != nil {
		return errors.Join(err, m.Missing)
	}
	return r.Runtime.Protect(func() error { return setUp(r, scene, previous, answers, script) })
}

// clearTable leaves nothing of the last scene but, within one game, the party, its
// story, its decks, the lasting fields, the commands allowed and the settings that
// the GM changed.
func clearTable(m *model.Model, sameGame bool) {
	party := m.Party()
	for _, e := range m.World.Cast() {
		if !sameGame || !slices.Contains(party, e) {
			m.World.Set(e, state.StatusField, state.Text(state.Removed))
		}
	}
	changed := m.Scene().Get(model.ChangedField)
	kept := func(id state.ID, field string) bool {
		if f := m.Content.SceneFields.Get(field); id == state.SceneID && f != nil && f.Lasting {
			return true
		}
		return id == state.SceneID && (field == model.StoryField || field == model.DrawnField || field == rules.AllowedField) ||
			id == state.RulesID && state.At(changed, field) == nil
	}
	for id := range state.LastID + 1 {
		e := m.World.Entity(id)
		for _, field := range e.Stored() {
			if !sameGame || !kept(id, field) {
				m.World.Set(e, field, nil)
			}
		}
	}
}

// applySettings lets the scene's own settings through, then lays the host's over
// them. The scene's rules may read them as they load, so none are running yet.
func applySettings(r *rules.Run, scene *content.Scene) error {
	settings := r.Model.World.Entity(state.RulesID)
	for _, p := range scene.Rules {
		r.Model.World.Set(settings, p.Key, nil)
	}
	_, err := r.Capture(func() error { // they are not news
		options := r.Options()
		for i, a := range slices.Concat(options.Remembered, options.Settings) {
			target, err := r.Fields.Within(settings, line.Keys(a.Path))
			if err == nil {
				err = target.Assign(a.Value)
			}
			if err != nil && i >= len(options.Remembered) {
				return fmt.Errorf("--set %s: %w", a.Path, err)
			}
		}
		return nil
	})
	return err
}

func setUp(r *rules.Run, scene *content.Scene, previous state.Map, answers line.Line, script Script) error {
	size, foe, err := readOptions(r, answers)
	if err != nil {
		return err
	}
	if err := startFields(r); err != nil {
		return err
	}
	if err := introduce(r, scene); err != nil {
		return err
	}
	if err := bringParty(r); err != nil {
		return err
	}
	if _, err := r.Events.Core(rules.SceneStartEvent, previous, nil); err != nil {
		return err
	}
	if foe != nil { // a try-out asks nothing
		defer func(auto func(engine.Seat) bool) { r.Input.Auto = auto }(r.Input.Auto)
		r.Input.Auto = func(engine.Seat) bool { return true }
	}
	if len(r.Model.Party()) == 0 {
		if err := script.Party(r, scene); err != nil {
			return err
		}
	}
	if err := sizeParty(r, size, !scene.Empty || foe != nil); err != nil {
		return err
	}
	if err := script.Setup(r, scene); err != nil {
		return err
	}
	if foe != nil {
		if err := r.Commands.RunLine("add "+line.Quote(foe.String()), "", false); err != nil {
			return err
		}
		if err := RunLines(r, r.Model.Content.Game.Game.TryOut); err != nil {
			return err
		}
	}
	r.Model.KeepOpeningCast()
	r.Pending.Judge = false // setting the table decides nothing
	return beginRound(r)
}

// startFields gives its first value to each field of the scene that starts as a
// setting, unless it has lasted from the scene before.
func startFields(r *rules.Run) error {
	m := r.Model
	_, err := r.Capture(func() error { // they are not news
		for _, f := range m.Content.SceneFields {
			if f.Start != "" && m.Scene().Get(f.Name) == nil {
				if err := r.Fields.Set(m.Scene(), f, nil, m.Setting(f.Start)); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return err
}

// readOptions returns the size of party and the definition to try out that a line
// asks for. Either may be nil.
func readOptions(r *rules.Run, l line.Line) (size, foe state.Value, err error) {
	questions := []*rules.Question{
		rules.CoreQuestion("party", state.Type{Base: state.IntType, Min: state.Int(1), Max: state.Int(rules.MaxEntities)}, "", ""),
		rules.CoreQuestion("against", state.Type{Base: state.TextType}, "", ""),
	}
	for _, q := range questions {
		q.Optional, q.Suggestion = true, state.Bool(false)
	}
	if err := r.Questions.Read(l, questions); err != nil {
		return nil, nil, err
	}
	size, err = r.Questions.Ask(questions[0], nil, false)
	foe, foeErr := r.Questions.Ask(questions[1], nil, false)
	return size, foe, errors.Join(err, foeErr)
}

// introduce gives the scene its name and traits, and reads it out.
func introduce(r *rules.Run, scene *content.Scene) error {
	written := content.Definition{Place: scene.Place, Origins: scene.Origins}
	traits, err := r.Traits.FitSlots(r.Model.Scene(), scene.Traits, func(path ...string) content.Place {
		return written.Origin(append([]string{content.TraitsField}, path...)...)
	})
	if err != nil {
		return err
	}
	set(r, content.TraitsField, traits)
	r.Traits.TallyCarried(r.Model.Scene())
	set(r, state.NameField, state.Text(scene.Name))
	r.Report(engine.Report{Kind: engine.SceneReport, Text: scene.Name})
	for _, report := range []engine.Report{{Kind: engine.SayReport, Text: scene.Intro}, {Kind: engine.NoteReport, Text: scene.Notes}} {
		if report.Text != "" {
			r.Report(report)
		}
	}
	ReportGoal(r)
	return nil
}
