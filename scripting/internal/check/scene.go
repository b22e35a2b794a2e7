package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/rules"
	"peril/engine/state"
	"peril/engine/words"
	"peril/scripting/internal/pack"
)

// A rehearsal runs the lines of one scene, and notes what ever works.
type rehearsal struct {
	*checker
	scene  *content.Scene
	faulty []string // the lines that have been reported
	waits  []*wait
	cast   []string // everyone who has been in the scene
}

// checkScene starts a scene that the pack has a hand in, and runs its triggers.
func (c *checker) checkScene(mix *content.Content, scene *content.Scene) {
	setup := scene.Setup
	if scene.Empty {
		setup = slices.Concat(setup, mix.Game.Game.TryOut)
	}
	lines := slices.Concat(scene.Party, setup, model.TriggerLines(scene.When...))
	if scene.Pack != c.pack.Name && !slices.ContainsFunc(lines, func(l content.Line) bool { return l.Place.Pack == c.pack.Name }) {
		return
	}
	r := &rehearsal{checker: c, scene: scene, waits: waitsOf(scene)}
	start := func(traits state.Map) (*stage, error) {
		return startStage(c.ctx, c.rules, withParty(scene), traits,
			func(s *stage) { r.setUp(s, partyOf(mix, scene)) },
			func(s *stage) { r.setUp(s, setup) })
	}
	s, err := start(scene.Traits)
	if err != nil && scene.Traits != nil {
		c.failed(subject{at: scene.Place}, err)
		s, err = start(nil)
	}
	if err != nil {
		c.failed(subject{at: scene.Place}, fmt.Errorf("scene %q cannot start: %w", scene.Short, err))
		return
	}
	r.runTriggers(s)
	for _, w := range r.waits {
		if err := r.lasting(w.err); !w.found && err != nil && !slices.ContainsFunc(namesIn(w.text), c.mayBeLost) {
			c.failed(subject{c.lineWith(w.at, `"`+w.text+`"`), w.text}, fmt.Errorf("scene %q: %s: %w", scene.Short, w.what, err))
		}
	}
}

// partyOf returns a scene's party lines, or else those of the nearest scene
// that leads to it, whose party it will be played with.
func partyOf(mix *content.Content, scene *content.Scene) []content.Line {
	for queue, i := []*content.Scene{scene}, 0; i < len(queue); i++ {
		if queue[i].Party != nil {
			return queue[i].Party
		}
		for _, earlier := range mix.Scenes.All() {
			leads := slices.Contains(slices.Collect(maps.Values(earlier.Next)), queue[i].ID())
			if leads && earlier.Game == scene.Game && !slices.Contains(queue, earlier) {
				queue = append(queue, earlier)
			}
		}
	}
	return nil
}

func (r *rehearsal) setUp(s *stage, lines []content.Line) {
	for _, l := range lines {
		err := r.run(s, l)
		if name, absent := absentee(err); err != nil && !(absent && mentions(r.faulty, name)) {
			r.fault(s, l, err)
		}
	}
}

// run runs a line with a budget of its own, and then seeks what the scene waits on.
func (r *rehearsal) run(s *stage, l content.Line) error {
	var err error
	// The stage has no triggers for a line to name, and each is run anyway.
	if cut, _ := line.Parse(l.Text); cut.Command == "trigger" {
		err = checkTriggerLine(r.scene, cut)
	} else {
		err = s.run.Commands.RunWritten(l)
	}
	s.run.Runtime.Begin(s.run)
	r.seek(s)
	return err
}

func (r *rehearsal) seek(s *stage) {
	for _, e := range s.run.Model.World.Cast() {
		r.added[addition{r.scene.Game, e.Text(state.FromField)}] = true
		if !slices.Contains(r.cast, e.Name()) {
			r.cast = append(r.cast, e.Name())
		}
	}
	for _, w := range r.waits {
		if !w.found {
			// Whoever is absent now says less than what was wrong when they were here.
			if err := w.seek(s); err == nil {
				w.found = true
			} else if w.err == nil || isUnknown(w.err) {
				w.err = err
			}
		}
	}
}

// fault reports a line that cannot run, unless the cause has a report of its own.
func (r *rehearsal) fault(s *stage, l content.Line, err error) {
	r.faulty = append(r.faulty, l.Text)
	cut, _ := line.Parse(l.Text)
	if cut.Command == "add" && len(cut.Args) > 0 {
		t, _ := s.run.Cast.Template(cut.Arg(0), l.Place.Pack)
		if t.Definition != nil && r.isReported(addition{r.scene.Game, t.Definition.ID()}) {
			return
		}
	}
	if !r.namesLost(l.Text) {
		r.failed(subject{l.Place, l.Text}, fmt.Errorf("%q cannot run: %w", l.Text, err))
	}
}

func (r *rehearsal) isReported(a addition) bool { return r.unaddable[a] && !r.added[a] }

// runTriggers runs each trigger with each of its answers as the scene starts.
// Then it runs them all in a row, twice, for those that rely on another.
func (r *rehearsal) runTriggers(s *stage) {
	lines := model.TriggerLines(r.scene.When...)
	runs := [][]content.Line{slices.Concat(lines, lines)}
	for _, t := range r.scene.When {
		runs = append(runs, t.Do)
		for _, answer := range t.Answers {
			runs = append(runs, slices.Concat(t.Do, answer.Do))
		}
	}
	results := map[content.Line]result{}
	for _, run := range runs {
		r.failed(subject{at: r.scene.Place}, s.try(r.ctx, func() {
			r.seek(s)
			for _, l := range run {
				if result := judge(r.run(s, l)); result.rank > results[l].rank {
					results[l] = result
				}
			}
		}))
	}
	for _, l := range lines {
		if err := r.lasting(results[l].err); err != nil {
			r.fault(s, l, err)
		}
	}
}

// A result is how one run of a line went. Of several, the one of the highest
// rank says most about the line.
type result struct {
	rank int
	err  error
}

const (
	someoneAbsent = iota + 1
	wrongMoment
	wrongLine
	ran
)

func judge(err error) result {
	switch {
	case err == nil:
		return result{ran, nil}
	case isUnknown(err):
		return result{someoneAbsent, err}
	case dependsOnPlay(err):
		return result{wrongMoment, nil}
	}
	return result{wrongLine, err}
}

// dependsOnPlay reports whether a line that failed may work at another moment.
func dependsOnPlay(err error) bool {
	if _, unmet := err.(*engine.Unmet); unmet {
		return true
	}
	bad, isAnswer := errors.AsType[*rules.BadAnswer](err)
	return isRefusal(err) && !(isAnswer && bad.Always)
}

func isRefusal(err error) bool { return errors.As(err, new(*engine.Refusal)) }
func isUnknown(err error) bool { return errors.As(err, new(*state.Unknown)) }

// absentee returns the name that nobody has, if that is what err is.
func absentee(err error) (name string, ok bool) {
	unknown, ok := errors.AsType[*state.Unknown](err)
	if ok {
		name = unknown.Name
	}
	return name, ok
}

func mentions(texts []string, name string) bool {
	return words.Match(name, texts, strings.NewReplacer(`"`, " ", "=", " ").Replace) != nil
}

// lasting returns what to report of a failure that no rehearsal got past. It is
// nil for the want of someone whom a faulty line or the pack's Lua may add.
func (r *rehearsal) lasting(err error) error {
	name, ok := absentee(err)
	if !ok {
		return err
	}
	inLua := func(f pack.File) bool { return mentions(captures(stringPattern, f.Text), name) }
	if mentions(r.faulty, name) || slices.ContainsFunc(r.library.Scripts(r.pack.Name), inLua) {
		return nil
	}
	hint := cmp.Or(words.DidYouMean(name, r.cast), "; add it in party, setup or a trigger")
	return fmt.Errorf("nothing in the scene is ever called %q%s", name, hint)
}
