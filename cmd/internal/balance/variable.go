package balance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

const (
	partySize     = "party"   // the path that the scene command takes as an answer
	triggerPrefix = "trigger" // starts the path of a trigger's answer
)

// An opening is how each run of a trial begins.
type opening struct {
	options engine.Options
	scene   string   // the line that starts the scene, unless it has begun
	lines   []string // that follow it
}

// A variable is something that trials give different values: the party's size, a
// setting, a trigger's answer, or a field of someone who is there or comes later.
type variable struct {
	apply func(ctx context.Context, o *opening, value string) error

	// After the lines of before, path leads to the value. It is empty if none does.
	before []string
	path   string
}

// variable returns what a path means.
func (su *setup) variable(ctx context.Context, path string) (v *variable, err error) {
	if su.variables[path] == nil {
		su.variables[path], err = su.findVariable(ctx, path)
	}
	return su.variables[path], err
}

// valueOf returns the value that a path has if it is not varied.
func (su *setup) valueOf(ctx context.Context, path string) (state.Value, error) {
	v, err := su.variable(ctx, path)
	switch {
	case err != nil:
		return nil, err
	case words.Same(path, partySize):
		return state.Int(1), nil
	case v.path == "":
		return nil, fmt.Errorf("%s is not a number or dice; vary it instead", path)
	}
	g, err := su.table.after(ctx, v.before...)
	if err != nil {
		return nil, err
	}
	defer g.Close()
	return g.Read(ctx, v.path)
}

func (su *setup) findVariable(ctx context.Context, path string) (*variable, error) {
	root, rest, dotted := line.CutAt(path, '.')
	name := line.Unquote(root)
	switch {
	case !dotted && words.Same(name, partySize):
		return su.partyVariable()
	case dotted && words.Same(name, "rules"):
		return su.settingVariable(rest)
	case su.content.Settings.Find(name) != nil:
		return su.settingVariable(path)
	case su.tried != nil && su.kind(su.tried).Fields.Find(name) != nil:
		return su.fieldVariable(line.Quote(su.tried.Name()) + "." + path), nil
	case !dotted:
		return su.settingVariable(path)
	case words.Same(name, triggerPrefix):
		return su.answerVariable(line.Keys(rest))
	}
	if e := calledExactly(su.cast, name); e != nil {
		return su.fieldVariable(line.Quote(e.Name()) + "." + rest), nil
	}
	if v := su.arrivalVariable(ctx, name, rest); v != nil {
		return v, nil
	}
	return su.fieldVariable(path), nil // set will match it loosely, or say what is wrong
}

// calledExactly returns the one with a name, or else from a definition with that id.
func calledExactly(cast []*state.Entity, name string) *state.Entity {
	i := slices.IndexFunc(cast, func(e *state.Entity) bool { return words.Same(e.Name(), name) })
	if i < 0 {
		i = slices.IndexFunc(cast, func(e *state.Entity) bool {
			from := e.Text(state.FromField)
			return words.Same(from, name) || words.Same(content.Short(from), name)
		})
	}
	if i < 0 {
		return nil
	}
	return cast[i]
}

func (su *setup) partyVariable() (*variable, error) {
	if su.Line == "" {
		return nil, errors.New("the party's size cannot vary in a scene that has begun; simulate a scene from its start")
	}
	return &variable{apply: func(_ context.Context, o *opening, value string) error {
		o.scene += " party=" + line.Quote(value)
		return nil
	}}, nil
}

func (su *setup) settingVariable(path string) (*variable, error) {
	if su.content.Settings.Find(line.Split(path, '.')[0]) == nil {
		hint := words.DidYouMean(path, su.content.Settings.Names())
		return nil, fmt.Errorf("name a setting, NAME.FIELD, trigger.NAME, or party for its size; %s is none of those%s", path, hint)
	}
	v := su.fieldVariable("rules." + path)
	setNow := v.apply
	v.apply = func(ctx context.Context, o *opening, value string) error {
		o.options.Settings = append(o.options.Settings, engine.Assignment{Path: path, Value: value})
		if su.Line != "" {
			return nil
		}
		return setNow(ctx, o, value)
	}
	return v, nil
}

// fieldVariable is for a path that is set once the scene is set up.
func (su *setup) fieldVariable(path string) *variable {
	return &variable{before: []string{su.Line}, path: path, apply: func(_ context.Context, o *opening, value string) error {
		o.lines = append(o.lines, "set "+path+" "+value)
		return nil
	}}
}

// arrivalVariable is for a field of someone who is added later, by that name or
// from that definition. It returns nil if the name is better taken as part of the
// name of someone who is there already, or if it means nobody.
func (su *setup) arrivalVariable(ctx context.Context, name, field string) *variable {
	before, e, key := su.namedArrival(ctx, name)
	if e == nil && words.Match(name, su.cast, (*state.Entity).Name) == nil {
		if def, _ := su.content.Definitions.Find("definition", name, su.content.From("")); def != nil {
			before, key = []string{su.Line, "add " + def.ID()}, def.ID()
			e = su.lastAdded(ctx, before)
		}
	}
	if e == nil {
		return nil
	}
	v := &variable{before: before, path: line.Quote(e.Name()) + "." + field}
	v.apply = func(ctx context.Context, o *opening, value string) error {
		o.options.Variants[key] = append(o.options.Variants[key], engine.Assignment{Path: field, Value: value})
		_, err := su.table.after(ctx, append(slices.Clip(before), "set "+v.path+" "+value)...)
		return err
	}
	return v
}

// namedArrival finds an add line in the scenes that gives a name. It returns lines
// that make that one, who it is, and its key among [engine.Options.Variants].
func (su *setup) namedArrival(ctx context.Context, name string) (lines []string, e *state.Entity, key string) {
	for i, scene := range su.scenes {
		for _, l := range linesOf(scene, "add") {
			if !words.Same(l.Arg(0), name) && !words.Same(l.Arg(1), name) {
				continue
			}
			if lines = []string{su.Line, l.Text}; i > 0 {
				lines[0] = "scene " + scene.ID()
			}
			switch e := su.lastAdded(ctx, lines); {
			case e == nil:
			case words.Same(content.Short(e.Text(state.FromField)), name):
				return lines, e, e.Text(state.FromField)
			case words.Same(l.Arg(1), name):
				return lines, e, l.Arg(1)
			}
		}
	}
	return nil, nil, ""
}

// lastAdded returns the newest entity after some lines, or nil if they fail.
func (su *setup) lastAdded(ctx context.Context, lines []string) *state.Entity {
	g, err := su.table.after(ctx, lines...)
	if err != nil {
		return nil
	}
	cast := g.World().Cast()
	if len(cast) == 0 {
		return nil
	}
	return cast[len(cast)-1]
}

// answerVariable is for the answer to a trigger, given its name, or its scene's and
// its own.
func (su *setup) answerVariable(keys []string) (*variable, error) {
	var found *content.Trigger
	var id engine.TriggerID
	var asking, matching []string
	for _, scene := range su.scenes {
		for _, t := range scene.When {
			if t.Ask == "" {
				continue
			}
			asking = append(asking, triggerPrefix+"."+line.Quote(t.Name))
			if slices.EqualFunc(keys, []string{t.Name}, words.Same) || slices.EqualFunc(keys, []string{scene.Short, t.Name}, words.Same) {
				found, id = t, engine.TriggerID{Scene: scene.ID(), Name: t.Name}
				matching = append(matching, triggerPrefix+"."+scene.Short+"."+line.Quote(t.Name))
			}
		}
	}
	switch name := strings.Join(keys, "."); {
	case asking == nil:
		return nil, errors.New("no trigger here asks a question; for one in a later scene, simulate the adventure")
	case found == nil:
		return nil, fmt.Errorf("no trigger %q here asks a question; vary %s", name, words.List("or", asking))
	case len(matching) > 1:
		return nil, fmt.Errorf("several scenes have a trigger %q; vary %s", name, words.List("or", matching))
	}
	var answers []string
	for _, branch := range found.Answers {
		answers = append(answers, branch.Answer)
	}
	return &variable{apply: func(_ context.Context, o *opening, value string) error {
		match := words.Match(line.Unquote(value), answers, strings.TrimSpace)
		if len(match) != 1 {
			return fmt.Errorf("the answers to %q are %s", found.Ask, words.List("and", answers))
		}
		o.options.Answers[id] = match[0]
		return nil
	}}, nil
}
