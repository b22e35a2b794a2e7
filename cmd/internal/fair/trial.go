package fair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/save"
	"peril/engine/sim"
	"peril/engine/state"
	"peril/engine/words"
)

// A Table is a game as it stands, and how it got there. Nothing here changes it.
type Table struct {
	Rules  engine.Rules
	Game   *engine.Game
	Header save.Header
	Steps  func() []*engine.Step // read only when they are wanted
}

// A Subject is what bots are to play. The zero Subject is the scene at the table.
type Subject struct {
	Name   string
	Line   string // that starts it
	TryOut bool   // the line sets a definition against a party
}

// A Variation is the values to try for a setting, a path or the party's size.
type Variation struct {
	Path   string
	Values []string
}

// partySize is the variation that the scene command takes as an answer.
const partySize = "party"

// ParseVariation reads PATH=VALUE,VALUE…
func ParseVariation(text string) (Variation, error) {
	path, values, _ := line.CutAt(text, '=')
	v := Variation{strings.TrimSpace(path), line.Split(values, ',')}
	if v.Path == "" || slices.Contains(v.Values, "") {
		return v, errors.New("write a setting, a path or party, then = and its values, such as party=2,3,4")
	}
	return v, nil
}

// A stage is a subject, set up once to see what it holds.
type stage struct {
	Subject
	content *content.Content
	cast    []*state.Entity
	tried   *state.Entity // in a try-out
}

func (t Table) stage(ctx context.Context, s Subject) (*stage, error) {
	g := t.copy()
	defer g.Close()
	if _, err := g.Run(ctx, engine.Input{Line: s.Line}); err != nil {
		return nil, err
	}
	if g.Model().Round() == 0 {
		return nil, errors.New("there is no scene to simulate; start one with scene NAME (list scenes shows them)")
	}
	if _, err := g.Bots(ctx, nil); err != nil {
		return nil, err
	}
	st := &stage{Subject: s, content: g.Model().Content, cast: g.World().Cast()}
	if s.Line == "" {
		st.Name = fmt.Sprintf("%s, from round %d", cmp.Or(g.Model().Scene().Text(state.NameField), "The scene"), g.Model().Round())
	}
	if i := slices.IndexFunc(st.cast, func(e *state.Entity) bool { return !st.kind(e).Party }); i >= 0 && s.TryOut {
		st.tried = st.cast[i]
	}
	return st, nil
}

// kind returns e's kind, or a blank one if the packs no longer have it.
func (st *stage) kind(e *state.Entity) *content.Kind {
	if kind := st.content.Kinds.Get(e.Kind()); kind != nil {
		return kind
	}
	return &content.Kind{}
}

// A trial is one way to play a subject, and what came of it.
type trial struct {
	*stage
	changes []engine.Assignment // as varied, which name it
	without bool                // the game's compare setting is off
	paired  bool                // there is a trial with it on, and one with it off

	start  *engine.Game
	config sim.Config
	*sim.Result
}

// prepare works out the game that tr starts from and the lines that open it, and
// checks that they can be played.
func (tr *trial) prepare(ctx context.Context, t Table, p Plan) error {
	scene, settings := tr.Line, slices.Clip(t.Header.Settings)
	var lines []string
	variants := map[string][]engine.Assignment{}
	for _, c := range tr.allChanges() {
		path := tr.fullPath(c.Path)
		def, field := tr.latecomer(path)
		switch setting, isSetting := strings.CutPrefix(path, "rules."); {
		case path == partySize && scene == "":
			return errors.New("the party's size cannot vary in a scene that has begun; simulate a scene from its start")
		case path == partySize:
			scene += " party=" + line.Quote(c.Value)
		case isSetting && tr.content.Settings.Find(line.Split(setting, '.')[0]) == nil:
			hint := words.DidYouMean(setting, tr.content.Settings.Names())
			return fmt.Errorf("vary a setting, NAME.FIELD, or party for its size; %s is none of those%s", c.Path, hint)
		case def != nil:
			variants[def.ID()] = append(variants[def.ID()], engine.Assignment{Path: field, Value: c.Value})
			if err := t.try(ctx, tr.Line, "add "+def.ID()+" "+field+"="+line.Quote(c.Value)); err != nil {
				return fmt.Errorf("with %s: %w", tr.label(), err)
			}
		case isSetting && scene != "":
			settings = append(settings, engine.Assignment{Path: setting, Value: c.Value})
		default:
			lines = append(lines, "set "+path+" "+c.Value)
		}
	}
	if scene != "" {
		lines = slices.Insert(lines, 0, scene)
	}
	tr.start = t.Game.Clone(engine.Options{Settings: settings, Remembered: t.Game.Options().Remembered, Variants: variants})
	tr.config = sim.Config{Jobs: p.Jobs, Seed: p.Seed, Bots: p.Bots, Opening: lines}
	_, err := sim.Run(ctx, tr.start, tr.config)
	if tr.config.Runs = p.Runs; err != nil && tr.changes != nil {
		return fmt.Errorf("with %s: %w", tr.label(), err)
	}
	return err
}

// fullPath spells out a varied path. One word is the party's size, a setting or a
// field of what is being tried out; and a definition's id stands for its name.
func (st *stage) fullPath(path string) string {
	root, rest, dotted := line.CutAt(path, '.')
	name := line.Unquote(root)
	switch {
	case !dotted && words.Same(name, partySize):
		return partySize
	case st.content.Settings.Find(name) != nil:
		return "rules." + path
	case st.tried != nil && st.kind(st.tried).Fields.Find(name) != nil:
		return line.Quote(st.tried.Name()) + "." + path
	case !dotted:
		return "rules." + path
	}
	if slices.ContainsFunc(st.cast, func(e *state.Entity) bool { return words.Same(e.Name(), name) }) {
		return path
	}
	for _, e := range st.cast {
		if from := e.Text(state.FromField); words.Same(from, name) || words.Same(content.Short(from), name) {
			return line.Quote(e.Name()) + "." + rest
		}
	}
	return path
}

// latecomer returns the definition that a path starts with, if nobody of that
// name is there as the scene starts, and the rest of the path.
func (st *stage) latecomer(path string) (*content.Definition, string) {
	root, rest, _ := line.CutAt(path, '.')
	if root = line.Unquote(root); words.Match(root, st.cast, (*state.Entity).Name) != nil {
		return nil, ""
	}
	def, _ := st.content.Definitions.Find("definition", root, st.content.From(""))
	return def, rest
}

// copy returns a second game that stands where the table's does, with other dice.
func (t Table) copy() *engine.Game {
	g := t.Game.Clone(t.Game.Options())
	g.World().Random = dice.NewGenerator(ownSeed)
	return g
}

// try runs lines on a copy of the game.
func (t Table) try(ctx context.Context, lines ...string) error {
	g := t.copy()
	defer g.Close()
	for _, text := range lines {
		if _, err := g.Run(ctx, engine.Input{Line: text}); err != nil {
			return err
		}
	}
	return nil
}

// compare returns the setting with and without which the game tries a definition
// out, or nil.
func (st *stage) compare() *state.Field {
	if !st.TryOut {
		return nil
	}
	return st.content.Settings.Get(st.content.Game.Game.Compare)
}

// trials returns one trial for each of the changes, or two if the game has a
// setting to compare that the user has left alone.
func (st *stage) trials(t Table, all ...[]engine.Assignment) (trials []*trial) {
	for _, changes := range all {
		f := st.compare()
		paired := f != nil && !slices.ContainsFunc(slices.Concat(t.Header.Settings, changes), func(a engine.Assignment) bool {
			return words.Same(strings.TrimPrefix(a.Path, "rules."), f.Name)
		})
		if trials = append(trials, &trial{stage: st, changes: changes, paired: paired}); paired {
			trials = append(trials, &trial{stage: st, changes: changes, paired: true, without: true})
		}
	}
	return trials
}

// allChanges returns what was varied, and the compare setting if it is paired.
func (tr *trial) allChanges() []engine.Assignment {
	if !tr.paired {
		return tr.changes
	}
	return append(slices.Clip(tr.changes), engine.Assignment{Path: tr.compare().Name, Value: strconv.FormatBool(!tr.without)})
}

func (tr *trial) label() string {
	parts := make([]string, len(tr.changes))
	for i, c := range tr.changes {
		parts[i] = c.Path + "=" + c.Value
	}
	return strings.Join(parts, " and ")
}
