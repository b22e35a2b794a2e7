package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/line"
	"peril/engine/model"
	"peril/engine/state"
	"peril/engine/words"
)

// A Given is what a line answers to one question. Several answers serve in turn,
// and the last for as long as the question keeps coming up.
type Given struct {
	ID      string
	Who     *state.Entity // nil for anyone
	Used    int           // how many times a question has taken it
	Problem error         // why one could not, if one tried

	typed  []string
	value  state.Value // in place of typed, from a bot
	plain  bool        // from its place on the line, not by id
	spaced bool        // it follows free text, so may be the rest of a name
	word   string      // as typed, if it is an id alone that stands for yes
}

// take returns the answer that the line has for q, put to who.
func (c *Call) take(q *Question, who *state.Entity, addressed bool) *Given {
	var found *Given
	for _, a := range c.given {
		if a.ID == q.Short && (a.Who == nil && !addressed && found == nil || a.Who != nil && a.Who == who) {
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

func (c *Call) give(id string, who *state.Entity, typed string) *Given {
	i := slices.IndexFunc(c.given, func(a *Given) bool { return a.ID == id && a.Who == who })
	if i < 0 {
		i, c.given = len(c.given), append(c.given, &Given{ID: id, Who: who})
	}
	c.given[i].typed = append(c.given[i].typed, typed)
	return c.given[i]
}

// Given returns what the call's line answers.
func (c *Call) Given() []*Given { return c.given }

// Open returns the call's own questions that its line has not answered.
func (c *Call) Open() []*Question {
	return slices.DeleteFunc(slices.Clone(c.questions), func(q *Question) bool { return c.take(q, nil, false) != nil })
}

// Known returns every question that the running line may answer, its own first.
// While one kind is being added, the questions about other kinds are left out,
// since an answer to one would be a field that is quietly lost.
func (qs *Questions) Known() []*Question {
	c, book := qs.run.call, qs.run.Book
	if c.fields != nil {
		return slices.Concat(c.questions, book.sharedQuestions())
	}
	return slices.Concat(c.questions, book.AllQuestions())
}

// Read gives the words of a line to the running call, whose own questions these are.
func (qs *Questions) Read(l line.Line, own []*Question) error { return qs.read(l, own, nil) }

// read is Read, where an id that is none of the call's own goes first to extra.
func (qs *Questions) read(l line.Line, own []*Question, extra func(id, typed string) bool) error {
	c, args := qs.run.call, l.Args
	if l.Err != nil {
		return l.Err
	}
	if c.questions, c.Fiction = own, l.Fiction; l.Fiction != "" && c.Command.Name != "end" {
		qs.run.Report(engine.Report{Kind: engine.FictionReport, Text: l.Fiction, Title: qs.run.Speaker()})
	}
	if len(args) == 0 {
		return nil
	}
	all := qs.Known()
	var plain []string
	for i := 0; i < len(args); i++ {
		id, typed, named := line.CutAt(args[i], '=')
		if !named {
			if !qs.meansYes(all, args, i, len(plain)) {
				plain = append(plain, args[i])
				continue
			}
			typed = "yes"
		}
		if id == "" || typed == "" {
			return fmt.Errorf("%q is not a whole answer; write ID=VALUE with no space around the sign", args[i])
		}
		// Dice may be joined by spaces, unless the next could open an answer of their own.
		for i+1 < len(args) && isDice(typed) && isDice(args[i+1]) && slices.IndexFunc(own, isRest) < len(plain) {
			i, typed = i+1, typed+","+args[i+1]
		}
		if FindQuestion(own, id) == nil && extra != nil && extra(id, typed) {
			continue
		}
		given, err := qs.giveByID(all, id, typed)
		if err != nil {
			return err
		}
		if !named {
			given.word = id
		}
	}
	return c.giveInOrder(plain)
}

func isRest(q *Question) bool { return q.Rest }

func isDice(word string) bool {
	pool, err := dice.ParsePool(word)
	return err == nil && pool.Len() > 0
}

// meansYes reports whether args[i], which has so many plain words before it, is
// "ID" or "WHO.ID" for a yes/no question. Where a name belongs, it is the name.
func (qs *Questions) meansYes(all []*Question, args []string, i, plain int) bool {
	flag := func(among []*Question, word string) bool {
		parts := line.Split(word, '.')
		return len(parts) <= 2 && slices.ContainsFunc(among, func(q *Question) bool { return q.IsFlag() && words.Same(q.Short, parts[len(parts)-1]) })
	}
	if !flag(all, args[i]) {
		return false
	}
	c := qs.run.call
	open := slices.DeleteFunc(slices.Clone(c.questions), func(q *Question) bool {
		return slices.ContainsFunc(args, func(arg string) bool {
			id, _, named := line.CutAt(arg, '=')
			return named && words.Same(id, q.Short)
		})
	})
	at := plain
	if rest := slices.IndexFunc(open, isRest); rest >= 0 {
		at = min(plain, rest)
	}
	if at >= len(open) || strings.Contains(args[i], ".") {
		return true
	}
	switch q, own := open[at], flag(c.questions, args[i]); {
	case q.Type.Leaf().Base == state.EntityType:
		cast := qs.run.Model.World.Cast()
		return qs.run.Model.World.Exactly(args[i]) == nil && (own || words.Match(args[i], cast, (*state.Entity).Name) == nil)
	case q.Type.Base != state.TextType:
		return true // it takes back what names one of its options, once it has them
	case !q.isOpen():
		return !slices.ContainsFunc(qs.Options(q), func(o Option) bool { return words.Same(o.Value.String(), args[i]) })
	case q.Rest && plain > at: // within a name, or just after it
		return own && !slices.ContainsFunc(args[i:], func(arg string) bool { return !flag(c.questions, arg) && !strings.Contains(arg, "=") })
	default:
		return own && !q.IsRequired()
	}
}

// reclaimNames moves into this question's answer each lone word of the line that
// was taken for a yes, but names one of its options.
func (a *Asking) reclaimNames() {
	c := a.run.call
	for _, given := range c.given {
		if given.word == "" || given.Used > 0 || given.Who != nil {
			continue
		}
		if !slices.Contains(c.questions, a.Question) || !a.Rest && c.take(a.Question, nil, false) != nil {
			return
		}
		name := func(o Option) string { return a.run.Model.Format(o.Value) }
		found := words.Match(given.word, a.candidates(), name)
		if found == nil || !words.Same(name(found[0]), given.word) && FindQuestion(c.questions, given.ID) != nil {
			continue
		}
		c.given = slices.DeleteFunc(slices.Clone(c.given), func(other *Given) bool { return other == given })
		if list := c.take(a.Question, nil, false); list != nil {
			list.typed[0] += "," + given.word
		} else {
			c.give(a.Question.Short, nil, given.word).plain = true
		}
	}
}

func (qs *Questions) giveByID(all []*Question, id, typed string) (_ *Given, err error) {
	r, c := qs.run, qs.run.call
	var who *state.Entity
	if name, rest, ok := line.CutAt(id, '.'); ok {
		if who, err = r.Named(line.Unquote(name), model.IsActive); err != nil {
			return nil, err
		}
		id = rest
	}
	q := FindQuestion(all, id)
	if q == nil {
		own := questionIDs(c.questions)
		own = append(own, slices.DeleteFunc(slices.Clone(c.fields), func(f string) bool { return slices.Contains(own, f) })...)
		hint := words.Hint(id, own)
		if c.fields == nil { // a question that comes up along the way may be meant
			hint = cmp.Or(words.DidYouMean(id, questionIDs(all)), hint)
		}
		return nil, fmt.Errorf("%s takes no %q%s", c.Command.Name, id, hint)
	}
	some := func(test func(*Question) bool) bool {
		return slices.ContainsFunc(all, func(other *Question) bool { return other.Short == q.Short && test(other) })
	}
	switch seat := r.Input.Seat; {
	case who != nil && !some(func(q *Question) bool { return q.Who != "" }):
		return nil, fmt.Errorf("%q is not put to any one character; write %s=%s", q.Short, q.Short, typed)
	case c.outer != nil || seat.IsGM():
	case !some(func(q *Question) bool { return !q.GM }):
		return nil, errNotYours(r, q.Short, engine.Seat{})
	case who != nil && !seat.Plays(who.ID):
		return nil, errNotYours(r, q.Short, r.SeatOf(who))
	}
	return c.give(q.Short, who, typed), nil
}

func errNotYours(r *Run, id string, decider engine.Seat) error {
	whose := "the GM"
	if len(decider.Characters) > 0 {
		whose = r.Model.World.Entity(decider.Characters[0]).Name()
	}
	return engine.Refuse("%s is for %s to decide; leave it out", id, whose)
}

func (c *Call) giveInOrder(plain []string) error {
	spaced := false
	for _, q := range c.Open() {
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
		listed := *c.Command
		listed.Questions = c.questions
		return fmt.Errorf("%q is one word too many (a name with spaces takes quotes); write it as %s", plain[0], listed.Syntax())
	}
	return nil
}
