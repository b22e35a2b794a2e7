package export

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/state"
)

// Test returns a script that makes some steps again, from the start of a game with
// those options, and checks what each of them changed.
func Test(ctx context.Context, rules engine.Rules, options engine.Options, steps []*engine.Step) (string, error) {
	var lines []string
	for _, set := range options.Remembered {
		if text := "set rules." + set.Path + " " + set.Value; !slices.Contains(lines, text) {
			lines = append(lines, text)
		}
	}
	lines = append(lines, fmt.Sprint("seed ", options.Seed))
	options.KeepRuntime = true
	g := engine.New(rules, options)
	defer g.Close()
	for _, step := range steps {
		lines = append(append(lines, ""), replayLines(ctx, g, step)...)
		if err := g.Apply(step); err != nil {
			return "", err
		}
		for _, text := range expectations(g, step) {
			// No line can name some things, such as an entity that is gone.
			if _, err := g.Try(ctx, engine.Input{Line: text}); err == nil {
				lines = append(lines, text)
			}
		}
	}
	return strings.Join(lines, "\n") + "\n", ctx.Err()
}

// replayLines returns the lines that make g's next step. They are what a person
// would type, if that comes to the same; otherwise replay gives the answers just as
// the prompts got them.
func replayLines(ctx context.Context, g *engine.Game, step *engine.Step) []string {
	if step.Seat.IsGM() && (step.Prompts == nil || playsAlike(ctx, g, step)) {
		return step.Replay()
	}
	given := strings.Fields(dice.FacesOf(step.Rolled).String())
	for _, a := range step.Prompts {
		switch {
		case a.ID == engine.FacesQuestion || a.ID == engine.ConfirmQuestion:
		case a.Who != "":
			given = append(given, line.Quote(a.Who)+"."+a.ID+"="+a.Value)
		default:
			given = append(given, a.ID+"="+a.Value)
		}
	}
	var players []string
	for _, id := range step.Seat.Characters {
		players = append(players, `"`+strings.Trim(g.Model().Spell(id), `"`)+`"`)
	}
	text := step.Line
	if players != nil {
		text = "as " + strings.Join(players, ",") + " " + text
	}
	if given == nil {
		return []string{text}
	}
	return []string{"replay " + strings.Join(given, " "), text}
}

// playsAlike reports whether g's next step comes out the same with all its answers
// on its line. It leaves g as it was.
func playsAlike(ctx context.Context, g *engine.Game, step *engine.Step) (same bool) {
	in := engine.Input{Line: step.FullLine(), Faces: dice.FacesOf(step.Rolled)}
	in.Commit = func(again *engine.Step) error {
		same = again.After == step.After && reflect.DeepEqual(state.Compact(again.Changes), step.Changes)
		return engine.ErrCalledOff
	}
	_, _ = g.Run(ctx, in) // it never commits
	return same
}

// expectations returns an expect line for each value that g's last step changed,
// other than those that the rules keep to themselves. Of those who come or go,
// only the number is expected.
func expectations(g *engine.Game, step *engine.Step) (lines []string) {
	var walk func(path string, old, now state.Value)
	walk = func(path string, old, now state.Value) {
		was, _ := old.(state.Map)
		is, _ := now.(state.Map)
		changed := !state.Equal(old, now) && !(state.IsNone(old) && state.IsNone(now))
		if text := "expect " + path + " " + g.Model().Spell(now); changed && len(was)+len(is) == 0 && !slices.Contains(lines, text) {
			lines = append(lines, text)
		}
		for _, p := range slices.Concat(is, was) {
			walk(path+"."+line.Quote(p.Key), was.Get(p.Key), is.Get(p.Key))
		}
	}
	for _, c := range g.World().Expand(step.Changes) {
		e := g.World().Entity(c.Entity)
		switch f := g.Model().Fields(e).Get(c.Field); {
		case e.Status() == state.Removed || slices.ContainsFunc(step.Changes, makes(e)):
			kinds, _ := g.Model().KindsOf(e.Kind(), "")
			walk("count."+content.Short(e.Kind()), nil, state.Int(g.Model().Count(kinds)))
		case c.Field == state.StatusField:
			walk(root(e)+"."+c.Field, c.Old, e.Get(c.Field))
		case f != nil && !f.Hidden:
			walk(root(e)+"."+c.Field, c.Old, g.Model().Get(e, f))
		}
	}
	return lines
}

func makes(e *state.Entity) func(state.Change) bool {
	return func(c state.Change) bool { return c.Entity == e.ID && c.Field == state.KindField }
}

// root returns the word that starts the paths to e's fields.
func root(e *state.Entity) string {
	if e.ID <= state.LastID {
		return model.Roots()[e.ID]
	}
	return line.Quote(e.Name())
}
