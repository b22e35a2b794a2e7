package enginetest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"peril/engine"
	"peril/engine/content"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/state"
)

// A Case is a script, and the changes to the game that it is played with.
type Case struct {
	Name   string
	Yard   content.Scene
	Edit   func(*content.Content)
	Rules  func(*Runtime)
	Script string // see [Table.Play]
}

// Run plays each case from the start of the yard.
func Run(t *testing.T, cases ...Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) { Start(t, Game{c.Yard, c.Edit, c.Rules}).Play(c.Script) })
	}
}

// A Table is a game that a test is playing.
type Table struct {
	*engine.Game
	Input engine.Input // what each line of a script starts from
	Last  *engine.Step // the latest that a script has made

	t *testing.T
}

// New returns a table that has no scene yet.
func New(t *testing.T, g Game, options engine.Options) *Table {
	return &Table{Game: engine.New(g, options), t: t}
}

// Start returns a table at which the yard has just begun.
func Start(t *testing.T, g Game) *Table {
	t.Helper()
	table := New(t, g, engine.Options{Seed: 1})
	table.Play("scene yard")
	return table
}

// Seat returns the seat of a character's player; or of "table" or "newcomer".
func (tb *Table) Seat(name string) engine.Seat {
	switch name {
	case "table":
		return engine.Onlooker()
	case "newcomer":
		return engine.Player()
	}
	return engine.Player(must(tb.World().Named(name)).ID)
}

// Play runs a script of command lines. "as SEAT LINE" gives one from a [Table.Seat],
// and "dice FACES" enters faces for the next. These may follow a command:
//
//	? ID ANSWER  a person is asked that question next, and types that, or nothing
//	> TEXT       the seat is told that, after what the last such line found
//	- TEXT       the seat is not told that
//	! TEXT       the command fails, and the seat is told that
//
// With no "?" nobody is there to ask. With no "!" the command must succeed. One that
// fails or only looks must change nothing, and any other must undo and redo exactly.
func (tb *Table) Play(script string) {
	tb.t.Helper()
	var exchanges []exchange
	for text := range strings.Lines(script) {
		text = strings.TrimSpace(text)
		switch mark, rest, _ := strings.Cut(text, " "); mark {
		case "":
		case "?", ">", "-", "!":
			last := exchanges[len(exchanges)-1].marked
			last[mark] = append(last[mark], rest)
		default:
			exchanges = append(exchanges, exchange{text, map[string][]string{}})
		}
	}
	var faces dice.Faces
	for _, x := range exchanges {
		if typed, ok := strings.CutPrefix(x.line, "dice "); ok {
			faces = must(dice.ParseFaces(typed))
			continue
		}
		if told, err := tb.play(x, faces); err != nil {
			tb.t.Fatalf("%s: %v\nThe seat was told:\n%s", x.line, err, told)
		}
		faces = dice.Faces{}
	}
}

// An exchange is a command, and the lines that follow it by their mark.
type exchange struct {
	line   string
	marked map[string][]string
}

func (tb *Table) play(x exchange, faces dice.Faces) (told string, err error) {
	in := tb.Input
	in.Line, in.Faces = x.line, faces
	if l := must(line.Parse(x.line)); l.Command == "as" {
		in.Seat, in.Line = tb.Seat(l.Arg(0)), l.From(1).Text
	}
	p := &person{seat: in.Seat, answers: x.marked["?"]}
	if p.answers != nil {
		in.Asker = p
	}
	before := Snapshot(tb.World())
	result, failure := tb.Run(tb.t.Context(), in)
	if result != nil {
		p.read(result.Reports)
	}
	if failure != nil {
		p.told += in.Seat.Reason(failure).Error()
	}
	switch {
	case failure != nil && x.marked["!"] == nil:
		return p.told, fmt.Errorf("it failed: %w", failure)
	case failure == nil && x.marked["!"] != nil:
		return p.told, fmt.Errorf("it should have failed with %q", x.marked["!"])
	case len(p.answers) > 0:
		return p.told, fmt.Errorf("nobody was asked %q", p.answers)
	case failure == nil && result.Step != nil:
		tb.Last = result.Step
		err = tb.undoAndRedo(result.Step, before)
	case Snapshot(tb.World()) != before:
		return p.told, fmt.Errorf("it made no step, yet changed the state")
	}
	return p.told, cmp.Or(err, x.check(p.told))
}

func (x exchange) check(told string) error {
	for _, secret := range x.marked["-"] {
		if strings.Contains(told, secret) {
			return fmt.Errorf("%q should not be told", secret)
		}
	}
	for _, want := range slices.Concat(x.marked[">"], x.marked["!"]) {
		var found bool
		if _, told, found = strings.Cut(told, want); !found {
			return fmt.Errorf("%q is missing, or out of order", want)
		}
	}
	return nil
}

func (tb *Table) undoAndRedo(step *engine.Step, before string) error {
	after := Snapshot(tb.World())
	if tb.Revert(step); Snapshot(tb.World()) != before {
		return fmt.Errorf("undo gave\n%s\nand not\n%s", Snapshot(tb.World()), before)
	}
	if err := tb.Apply(step); err != nil || Snapshot(tb.World()) != after {
		return fmt.Errorf("redo gave (%v)\n%s\nand not\n%s", err, Snapshot(tb.World()), after)
	}
	return nil
}

// Snapshot returns text that is the same for two worlds only if they hold the same
// values and would roll the same dice.
func Snapshot(w *state.World) string {
	text := fmt.Sprintln(w.Random)
	for _, e := range append([]*state.Entity{w.Entity(state.SceneID), w.Entity(state.RulesID), w.Entity(state.LastID)}, w.Cast()...) {
		text += fmt.Sprintln(e.ID, e.Snapshot())
	}
	return text
}

// Text returns some reports, each on a line.
func Text(reports []engine.Report) (text string) {
	for _, r := range reports {
		text += r.Text + "\n"
	}
	return text
}

// A person answers prompts from a script, and remembers what their seat is told.
type person struct {
	seat    engine.Seat
	answers []string
	told    string
}

func (p *person) read(reports []engine.Report) { p.told += Text(p.seat.Reports(reports)) }

// Ask implements [engine.Asker]. A prompt is told as "ID for WHOM: TEXT (OPTIONS)
// [SUGGESTION] PROBLEM".
func (p *person) Ask(prompt *engine.Prompt) (string, error) {
	p.read(prompt.Reports)
	whom := cmp.Or(prompt.Who, "anyone")
	if prompt.GM {
		whom = "the GM"
	}
	var options []string
	for _, o := range prompt.Options {
		options = append(options, strings.TrimSpace(o.Answer+" "+o.Label))
	}
	p.told += fmt.Sprintf("%s for %s: %s (%s) [%s] %s\n", prompt.ID, whom, prompt.Text, strings.Join(options, ", "), prompt.Suggestion, prompt.Problem)
	if len(p.answers) == 0 || strings.Fields(p.answers[0])[0] != prompt.ID {
		return "", fmt.Errorf("the script does not expect the question %s here", prompt.ID)
	}
	_, answer, _ := strings.Cut(p.answers[0], " ")
	p.answers = p.answers[1:]
	return answer, nil
}
