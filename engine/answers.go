package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/state"
	"peril/engine/words"
)

// A call is one command line while it runs.
type call struct {
	command  *Command
	outer    *call
	given    []*given
	fiction  string
	attended bool        // what it leaves open may be asked
	led      bool        // it has had to ask something
	looked   bool        // it turned out only to look
	answered state.Map   // so far, oldest first
	picked   []*Question // optional ones, chosen from a menu
}

// given is what a line answers to one question. Several answers serve in turn,
// and the last for as long as the question keeps coming up.
type given struct {
	id     string
	who    *state.Entity // nil for anyone
	typed  []string
	value  state.Value // in place of typed, from a bot
	plain  bool        // from its place on the line, not by id
	spaced bool        // it follows free text, so may be the rest of a name
	used   int
}

// An answer is one that the line did not give.
type answer struct {
	id, value string
	who       string // as typed, if it was put to someone
	addressed bool   // only WHO.id= can answer it
	prompted  bool
}

// take returns the answer that the line has for q, put to who.
func (c *call) take(q *Question, who *state.Entity, addressed bool) *given {
	var found *given
	for _, a := range c.given {
		if a.id == q.Short && (a.who == nil && !addressed && found == nil || a.who != nil && a.who == who) {
			found = a
		}
	}
	if found == nil && c.attended && c.outer != nil {
		if found = c.outer.take(q, who, addressed); found != nil && found.plain {
			return nil
		}
	}
	return found
}

func (c *call) give(id string, who *state.Entity, typed string) *given {
	i := slices.IndexFunc(c.given, func(a *given) bool { return a.id == id && a.who == who })
	if i < 0 {
		i, c.given = len(c.given), append(c.given, &given{id: id, who: who})
	}
	c.given[i].typed = append(c.given[i].typed, typed)
	return c.given[i]
}

// Answered returns the last answer that the running command got to a question.
func (g *Game) Answered(id string) state.Value {
	for _, p := range slices.Backward(g.tx.call.answered) {
		if p.Key == id {
			return p.Value
		}
	}
	return nil
}

// Given reports whether the running command's line answers q.
func (g *Game) Given(q *Question) bool {
	return slices.ContainsFunc(g.tx.call.given, func(a *given) bool { return a.id == q.Short })
}

// OwnQuestion returns the running command's question of that id, if it is one
// that the pack named from knows of.
func (g *Game) OwnQuestion(id, from string) *Question {
	c := g.tx.call.command
	for _, q := range c.Questions {
		if q.Short == id && (q.Pack == from || c.Pack == from) {
			return q
		}
	}
	return nil
}

// questions returns every question that the rules could put, the running
// command's first. While one kind is being added, the questions about other kinds
// are left out, since an answer to one would be a field that is quietly lost.
func (g *Game) questions() []*Question {
	running := g.tx.call.command
	all := slices.Concat(running.Questions, g.book.Questions.All(), coreQuestions())
	if running.fields == nil {
		for _, c := range g.commands() {
			all = append(all, c.Questions...)
		}
	}
	return all
}

// CheckQuestion returns an error unless some question has that id.
func (g *Game) CheckQuestion(id string) error {
	if ids := questionIDs(g.questions()); !slices.Contains(ids, id) {
		return fmt.Errorf("there is no question %q%s", id, words.Hint(id, ids))
	}
	return nil
}

// readAnswers gives the words after a command to its questions. An id that is
// none of the command's own goes first to extra, if that is set.
func (g *Game) readAnswers(rest string, extra func(id, typed string) bool) error {
	c := g.tx.call
	args, fiction, err := line.Words(rest)
	if err != nil {
		return err
	}
	if c.fiction = fiction; fiction != "" && c.command.Name != "end" {
		g.Report(Report{Kind: FictionReport, Text: fiction})
	}
	all := g.questions()
	var plain []string
	for i := 0; i < len(args); i++ {
		id, typed, named := line.CutAt(args[i], '=')
		if !named {
			if !isFlag(all, id) {
				plain = append(plain, args[i])
				continue
			}
			typed = "yes"
		}
		if id == "" || typed == "" {
			return fmt.Errorf("%q is not a whole answer; write ID=VALUE with no space around the sign", args[i])
		}
		// Dice may be joined by spaces, unless the next could open an answer of their own.
		for i+1 < len(args) && isDice(typed) && isDice(args[i+1]) && !c.command.awaitsRest(len(plain)) {
			i, typed = i+1, typed+","+args[i+1]
		}
		if findQuestion(c.command.Questions, id) == nil && extra != nil && extra(id, typed) {
			continue
		}
		if err := g.giveByID(all, id, typed); err != nil {
			return err
		}
	}
	return c.giveInOrder(plain)
}

// trailingAnswers reads the answers and the fiction at the end of a line that has
// no questions of its own, but may set off a trigger's or a hook's. It returns
// the words before them.
func (g *Game) trailingAnswers(rest string) ([]string, error) {
	args, fiction, err := line.Words(rest)
	if err != nil {
		return nil, err
	}
	n := len(args)
	for ; n > 0; n-- {
		id, _, named := line.CutAt(args[n-1], '=')
		if keys := line.Split(id, '.'); !named || findQuestion(g.questions(), keys[len(keys)-1]) == nil {
			break
		}
	}
	tail := strings.Join(args[n:], " ")
	if fiction != "" {
		tail += " -- " + fiction
	}
	return args[:n], g.readAnswers(tail, nil)
}

func isDice(word string) bool {
	pool, err := dice.ParsePool(word)
	return err == nil && pool.Len() > 0
}

// awaitsRest reports whether, after so many plain words, a question that takes
// all the remaining ones has yet to get its first.
func (c *Command) awaitsRest(plain int) bool {
	return slices.IndexFunc(c.Questions, func(q *Question) bool { return q.Rest }) >= plain
}

func findQuestion(questions []*Question, id string) *Question {
	id = words.Fold(id)
	if i := slices.IndexFunc(questions, func(q *Question) bool { return words.Fold(q.Short) == id }); i >= 0 {
		return questions[i]
	}
	return nil
}

// isFlag reports whether a word is "ID" or "WHO.ID" for a yes/no question.
func isFlag(questions []*Question, word string) bool {
	parts := line.Split(word, '.')
	q := findQuestion(questions, parts[len(parts)-1])
	return q != nil && q.isFlag() && len(parts) <= 2
}

func (g *Game) giveByID(all []*Question, id, typed string) (err error) {
	var who *state.Entity
	if name, rest, ok := line.CutAt(id, '.'); ok {
		if who, err = g.world.Named(line.Unquote(name), isActive); err != nil {
			return err
		}
		id = rest
	}
	q := findQuestion(all, id)
	if q == nil {
		c := g.tx.call.command
		own := questionIDs(c.Questions)
		own = append(own, slices.DeleteFunc(slices.Clone(c.fields), func(f string) bool { return slices.Contains(own, f) })...)
		hint := words.Hint(id, own)
		if c.fields == nil { // a question that comes up along the way may be meant
			hint = cmp.Or(words.DidYouMean(id, questionIDs(all)), hint)
		}
		return fmt.Errorf("%s takes no %q%s", c.Name, id, hint)
	}
	if who != nil && !slices.ContainsFunc(all, func(other *Question) bool { return other.Short == q.Short && other.Who != "" }) {
		return fmt.Errorf("%q is not put to any one character; write %s=%s", q.Short, q.Short, typed)
	}
	g.tx.call.give(q.Short, who, typed)
	return nil
}

func questionIDs(questions []*Question) []string {
	ids := make([]string, len(questions))
	for i, q := range questions {
		ids[i] = q.Short
	}
	return ids
}

// open returns the command's questions that the line has not yet answered.
func (c *call) open() []*Question {
	return slices.DeleteFunc(slices.Clone(c.command.Questions), func(q *Question) bool { return c.take(q, nil, false) != nil })
}

func (c *call) giveInOrder(plain []string) error {
	spaced := false
	for _, q := range c.open() {
		if len(plain) == 0 {
			break
		}
		n, joint := 1, ","
		if q.Rest {
			n = len(plain)
		}
		if q.Type.Base != state.ListType {
			joint = " "
		}
		a := c.give(q.Short, nil, strings.Join(plain[:n], joint))
		a.plain, a.spaced, plain = true, spaced, plain[n:]
		spaced = q.Type.Base == state.EntityType || q.Type.Base == state.TextType && q.isOpen()
	}
	if len(plain) > 0 {
		return fmt.Errorf("%q is one word too many (a name with spaces takes quotes); write it as %s", plain[0], c.command.Syntax())
	}
	return nil
}

// checkUnasked refuses an answer to a question that never came up, if no
// question of that id could ever have taken it.
func (g *Game) checkUnasked() error {
	for _, a := range g.tx.call.given {
		if len(a.typed) > max(a.used, 1) {
			return fmt.Errorf("%s is answered %d times, more often than it comes up; give it once", a.id, len(a.typed))
		}
		if a.used > 0 {
			continue
		}
		if a.value != nil {
			a.typed = []string{g.Spell(a.value)}
		}
		var first error
		fits := slices.ContainsFunc(g.questions(), func(q *Question) bool {
			if q.Short != a.id {
				return false
			}
			_, err := (&asking{Game: g, Question: q.bare()}).read(a.typed[0])
			if first == nil {
				first = err
			}
			return err == nil
		})
		if !fits {
			return a.refusal(cmp.Or(first, errors.New("no question has that id")))
		}
	}
	return nil
}

func (a *given) refusal(err error) error {
	if _, unknown := errors.AsType[*state.Unknown](err); a.plain && a.spaced && (unknown || strings.Contains(err.Error(), "is not one of")) {
		err = fmt.Errorf("%w (a name with spaces takes quotes)", err)
	}
	return &Refusal{fmt.Errorf("%s: %w", a.id, err)}
}

// withAnswers returns a command line with more answers, before its fiction.
func withAnswers(text string, answers []string) string {
	name, rest := line.Cut(text)
	args, fiction, err := line.Words(rest)
	if len(answers) == 0 || err != nil || slices.Contains([]string{"say", "note", "tip", "lua"}, name) {
		return text
	}
	args = slices.Concat([]string{name}, args, answers)
	if fiction != "" {
		args = append(args, "--", fiction)
	}
	return strings.Join(args, " ")
}

// Spell returns v as it would be typed on a command line.
func (g *Game) Spell(v state.Value) string {
	if state.IsNone(v) {
		return "none"
	}
	switch v := v.(type) {
	case state.Bool:
		if v {
			return "yes"
		}
		return "no"
	case state.Dice:
		return strings.ReplaceAll(v.String(), " ", ",")
	case state.List:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = g.Spell(item)
		}
		return strings.Join(items, ",")
	}
	return line.Quote(state.Format(v, g.world))
}
