package term

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"peril/cmd/internal/guard"
	"peril/cmd/internal/shell"
	"peril/engine"
	"peril/engine/line"
	"peril/engine/words"
)

const suggestionWidth = 24 // a longer one would crowd the prompt

// An asker puts the questions of whatever its console is running.
type asker struct{ *Console }

func (a asker) Ask(q *engine.Prompt) (string, error) { return a.ask(a.running, q) }

// Choose puts a closed question of the program's own, and returns the index of
// the option picked. The first is suggested, and is taken if nobody is typing.
func (c *Console) Choose(ctx context.Context, id, text string, options []engine.Choice) (int, error) {
	if !c.in.attended {
		return 0, nil
	}
	q := &engine.Prompt{ID: id, Text: text, Options: options, Suggestion: options[0].Answer}
	for {
		typed, err := c.ask(ctx, q)
		if errors.Is(err, shell.ErrBack) {
			q.Problem = "this is the first question"
			continue
		}
		if err != nil {
			return 0, err
		}
		typed = line.Unquote(cmp.Or(typed, q.Suggestion))
		found := words.Match(typed, options, func(o engine.Choice) string { return o.Answer })
		if found == nil {
			found = words.Match(typed, options, func(o engine.Choice) string { return o.Name })
		}
		if len(found) == 1 {
			return slices.Index(options, found[0]), nil
		}
		q.Problem = fmt.Sprintf("%q does not pick out one of these; type a number from 1 to %d", typed, len(options))
	}
}

func (c *Console) ask(ctx context.Context, q *engine.Prompt) (string, error) {
	typed, err := c.askWithHint(ctx, q, "")
	return q.Resolve(typed), err
}

// askWithHint returns the answer as it was typed.
func (c *Console) askWithHint(ctx context.Context, q *engine.Prompt, hint string) (string, error) {
	return c.showAndRead(ctx, q, func() { c.showQuestions(c.out.hint(hint), *q) })
}

// showAndRead shows a question, or else what was wrong with the last answer to it,
// and returns the answer as it was typed.
func (c *Console) showAndRead(ctx context.Context, q *engine.Prompt, show func()) (string, error) {
	c.Print(q.Reports)
	if q.Problem != "" {
		c.release(0)
		c.errs.Error(errors.New(q.Problem))
	} else {
		show()
	}
	return c.readAnswer(ctx, q, show)
}

func (p *Printer) hint(text string) []string {
	if text == "" {
		return nil
	}
	return p.text(faint, text)
}

// readAnswer reads lines until one is an answer. After a look at the board, repeat
// shows the question again.
func (c *Console) readAnswer(ctx context.Context, q *engine.Prompt, repeat func()) (string, error) {
	for {
		typed, err := c.in.read(ctx, promptFor(q), func(string, string) []string { return answersTo(q) })
		if err == io.EOF || errors.Is(err, guard.ErrInterrupted) {
			return "", engine.ErrCalledOff
		} else if err != nil {
			return "", err
		}
		typed = strings.TrimSpace(typed)
		c.out.last = answered
		l, _ := line.Parse(typed)
		switch word, rest := l.Command, l.Rest(); {
		case isOption(q, typed):
			return typed, nil
		case word == "back" && rest == "":
			return "", shell.ErrBack
		case word == "quit" && rest == "":
			return "", shell.ErrQuit
		case typed == "?" || word == "help" && rest == "":
			c.out.explain(q)
		case c.shell != nil && (word == "board" && rest == "" || word == "show" && rest != "" && !q.Open):
			c.Look(ctx, c.shell, typed)
			repeat()
		case c.shell != nil && !mayAnswer(q, typed) && c.shell.IsCommand(ctx, typed):
			c.errs.Error(fmt.Errorf("that looks like a command, but %s is still to be answered; Ctrl-C calls it off, and quotes make anything an answer", q.ID))
		default:
			return typed, nil
		}
	}
}

// mayAnswer reports whether what was typed starts as an answer that q suggests or lists.
func mayAnswer(q *engine.Prompt, typed string) bool {
	first, _, _ := strings.Cut(typed, " ")
	return q.Many && q.Open || q.ID == engine.FictionQuestion || words.Match(first, append(answersTo(q), q.Suggestion), line.Unquote) != nil && (q.Many || first == typed)
}

func answersTo(q *engine.Prompt) []string {
	answers := make([]string, len(q.Options))
	for i, o := range q.Options {
		answers[i] = line.Unquote(o.Answer)
	}
	return answers
}

// promptFor shows the question's id, which is how to answer it in advance.
func promptFor(q *engine.Prompt) string {
	prompt := q.ID
	if q.Suggestion != "" && measure(q.Suggestion) <= suggestionWidth {
		prompt += " [" + line.Unquote(q.Suggestion) + "]"
	}
	// The editor refuses even the format characters that join an emoji.
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.C, r) {
			return -1
		}
		return r
	}, prompt) + mainPrompt
}

// showQuestions writes what has been held back, some questions and any hints, so
// that all of it and the prompt fit the window.
func (c *Console) showQuestions(hints []string, questions ...engine.Prompt) {
	const leastRows = 12 // for the questions, however much comes before them
	p := c.out
	rows := max(p.rowsLeft()-p.rowsFor(c.held, p.spacing)-2, leastRows) // less a gap and the prompt
	if p.height == 0 {
		rows = math.MaxInt
	}
	var lines []string
	for i := range questions {
		lines = append(lines, p.question(&questions[i], (rows-len(hints)-len(lines))/(len(questions)-i))...)
	}
	if c.release(len(lines) + len(hints) + 2); p.last != "" {
		p.write("")
	}
	p.write(append(lines, hints...)...)
}

// question returns a question, whose decision it is and its options, in at most so
// many rows if it can.
func (p *Printer) question(q *engine.Prompt, rows int) []string {
	text := p.paint(bold, clean(q.Text))
	if whose := decider(q); whose != "" {
		text = p.paint(cyan, "["+oneLine(whose)+"]") + " " + text
	}
	if q.ID == engine.FictionQuestion {
		text += p.paint(faint, " (Enter to skip)")
	}
	if q.Many && len(q.Options) > 1 {
		text += p.paint(faint, " (pick any)")
	}
	above, below := p.text(plain, text), []string(nil)
	if measure(q.Suggestion) > suggestionWidth {
		below = p.text(faint, "Enter takes "+oneLine(q.Suggestion))
	}
	rows -= len(above) + len(below)
	options, cut := p.optionsWithin(mainOptionsOf(q), rows)
	if cut {
		options, _ = p.optionsWithin(mainOptionsOf(q), rows-1)
		options = append(options, p.paint(faint, "Type ? for the options in full."))
	}
	return slices.Concat(above, options, below)
}

func decider(q *engine.Prompt) string {
	switch {
	case q.GM && q.Who != "":
		return "GM, for " + q.Who
	case q.GM:
		return "GM"
	}
	return q.Who
}

// explain writes the rule behind a question, and the ways to answer it.
func (p *Printer) explain(q *engine.Prompt) {
	if slices.ContainsFunc(q.Options, func(o engine.Choice) bool { return o.Label != "" }) && len(q.Options) > fewOptions {
		p.write(p.options(optionsOf(q))...)
	}
	if q.Help != "" {
		p.write(p.text(plain, clean(q.Help))...)
	}
	var ways []string
	switch {
	case len(q.Options) > 0 && !q.Numeric && q.Open:
		ways = append(ways, "Type a number, a name or an answer of your own.")
	case len(q.Options) > 0 && !q.Numeric:
		ways = append(ways, "Type a number or a name.")
	}
	if q.Many {
		ways = append(ways, "Put commas between several.")
	}
	if q.ID == engine.FictionQuestion {
		ways = append(ways, "Enter alone rolls.")
	}
	if q.Suggestion != "" {
		ways = append(ways, "Enter takes "+oneLine(q.Suggestion)+".")
	}
	ways = append(ways, "Type board to see the board, or back for the last question. Ctrl-C calls the command off.")
	p.write(p.aside(faint, "", strings.Join(ways, " "))...)
}
