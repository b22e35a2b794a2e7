package export

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"

	"peril/engine"
	"peril/engine/state"
)

// account lays entries out to be read as a story. Each move, which is what one
// step reports between two pieces of prose, becomes a paragraph.
func account(entries []entry, detail Detail) (blocks []block) {
	legend := legendOf(entries)
	proseStep := 0 // the step of the latest piece of prose
	setUpStep := 0 // the step that is setting a scene up, until its first round
	for len(entries) > 0 {
		first := entries[0]
		if b, ok := proseBlock(first.Report); ok {
			if detail != StoryAlone || first.Kind != engine.RoundReport {
				blocks = append(blocks, b)
			}
			if first.Kind == engine.SceneReport {
				setUpStep = first.step
			} else if first.Kind == engine.RoundReport {
				setUpStep = 0
			}
			entries, proseStep = entries[1:], first.step
			continue
		}
		m := move{legend: legend, setsUp: first.step == setUpStep}
		for ; len(entries) > 0 && entries[0].step == first.step; entries = entries[1:] {
			if _, isProse := proseBlock(entries[0].Report); isProse {
				break
			}
			m.add(entries[0].Report)
		}
		if m.setsUp {
			m.changes, m.rolls = nil, nil // they only put the sheets in order, and draw the cast
		}
		isQuoted := proseStep == first.step && len(blocks) > 0 && blocks[len(blocks)-1].Kind == quoteBlock
		switch {
		case detail == Account:
			blocks = append(blocks, m.blocks()...)
		case len(m.rolls) == 0:
			m.changes, m.arrivals = nil, nil
			blocks = append(blocks, m.blocks()...)
		case isQuoted:
			blocks[len(blocks)-1].Label = m.rolls[0].Lead
		}
	}
	return withoutEmptyRounds(blocks)
}

func withoutEmptyRounds(blocks []block) (kept []block) {
	for i, b := range blocks {
		isEmpty := i+1 == len(blocks) || slices.Contains([]blockKind{headingBlock, titleBlock, outcomeBlock}, blocks[i+1].Kind)
		if b.Kind != headingBlock || !isEmpty {
			kept = append(kept, b)
		}
	}
	return kept
}

// A move is the reports of one paragraph, sorted by their part in it.
type move struct {
	legend   legend
	setsUp   bool         // it is part of the start of a scene
	before   []string     // the sentences before any roll
	rolls    []resultLine // each with the sentences that follow it
	arrivals []newcomers  // who comes on the scene
	changes  []engine.Report
}

type newcomers struct {
	kind  string
	names []string
}

func (m *move) add(r engine.Report) {
	kind, isArrival := r.Arrival, r.Arrival != ""
	if m.mentions(r.Cause) {
		r.Text = strings.TrimSuffix(r.Text, " ("+r.Cause+")")
	}
	if last := len(m.rolls) - 1; isArrival && last >= 0 && onlyDraws(m.rolls[last]) {
		m.rolls = m.rolls[:last]
	}
	switch {
	case r.Kind == engine.RollReport:
		m.rolls = append(m.rolls, resultLine{Lead: oneLine(r.Title), Dice: m.legend.inBrief(r.Dice)})
	case r.Kind == engine.ChangeReport:
		m.changes = engine.NetChanges(append(m.changes, r))
	case isArrival && (len(m.rolls) == 0 || m.setsUp):
		if i := slices.IndexFunc(m.arrivals, func(n newcomers) bool { return n.kind == kind }); i >= 0 {
			m.arrivals[i].names = append(m.arrivals[i].names, newcomer(r))
		} else {
			m.arrivals = append(m.arrivals, newcomers{kind, []string{newcomer(r)}})
		}
	case len(m.rolls) == 0:
		m.before = append(m.before, sentence(r.Text))
	default:
		roll, text := &m.rolls[len(m.rolls)-1], r.Text
		if isArrival {
			text = "New " + kind + ": " + newcomer(r)
		}
		roll.Text = strings.TrimSpace(roll.Text + " " + sentence(text))
	}
}

// onlyDraws reports whether a roll has had no result of its own so far, as when it
// makes up a newcomer.
func onlyDraws(roll resultLine) bool {
	return roll.Text == "" && !slices.ContainsFunc(roll.Dice, func(f faces) bool { return f.Counts != "" })
}

// mentions reports whether a roll, or what has followed it, says something already.
func (m *move) mentions(text string) bool {
	return slices.ContainsFunc(m.rolls, func(l resultLine) bool { return strings.Contains(l.Lead+"\n"+l.Text, text) })
}

func (m *move) blocks() []block {
	var lines []resultLine
	for _, n := range m.arrivals {
		lead := "New " + english.PluralWord(len(n.names), n.kind, "") + ":"
		lines = append(lines, resultLine{Lead: lead, Text: strings.Join(n.names, " · ")})
	}
	if m.before != nil {
		lines = append(lines, resultLine{Text: strings.Join(m.before, " ")})
	}
	for _, roll := range m.rolls {
		lines = append(lines, asSentences(roll))
	}
	if lines == nil && len(m.changes) == 0 {
		return nil
	}
	return []block{{Kind: moveBlock, Lines: lines, Text: summary(m.changes)}}
}

// asSentences ends a roll's lead with a full stop, or else runs it on into a result
// with the same subject: "Ada leaps" and "Ada falls." become "Ada leaps and falls."
func asSentences(roll resultLine) resultLine {
	subject := roll.Lead[:strings.LastIndex(roll.Lead, " ")+1]
	rest, same := strings.CutPrefix(roll.Text, subject)
	if first, _ := utf8.DecodeRuneInString(rest); same && subject != "" && unicode.IsLower(first) {
		roll.Text = "and " + rest
	} else if roll.Dice != nil {
		roll.Lead = sentence(roll.Lead)
	}
	return roll
}

// summary lists changes, naming each character once.
func summary(changes []engine.Report) string {
	var names []string
	fields := map[string][]string{}
	for _, c := range changes {
		if fields[c.Title] == nil {
			names = append(names, c.Title)
		}
		fields[c.Title] = append(fields[c.Title], describeChange(c))
	}
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = label(name) + " " + strings.Join(fields[name], ", ")
	}
	return oneLine(strings.Join(parts, " · "))
}

// describeChange words something gained or lost without saying "none".
func describeChange(c engine.Report) string {
	switch none := state.Format(nil, nil); {
	case c.Old == none:
		return c.Field + " " + c.New
	case c.New == none:
		return c.Field + " " + c.Old + " → nothing"
	}
	return c.Field + " " + c.Old + " → " + c.New
}

// newcomer returns who has arrived, with any title but without the fields that
// follow a dash: "Ada the Bold" for "New hero: Ada the Bold — luck 2".
func newcomer(r engine.Report) string {
	_, who, _ := strings.Cut(r.Text, ": ")
	title, _, _ := strings.Cut(strings.TrimPrefix(who, r.Title), " — ")
	return oneLine(r.Title + title)
}

// sentence gives text a full stop, unless it has an ending of its own. The
// answer that follows a question gets a capital.
func sentence(text string) string {
	text = oneLine(text)
	if question, answer, ok := strings.Cut(text, "? "); ok {
		first, size := utf8.DecodeRuneInString(answer)
		text = question + "? " + string(unicode.ToTitle(first)) + answer[size:]
	}
	if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"'”’`)); text == "" || last == '…' || unicode.Is(unicode.Sentence_Terminal, last) {
		return text
	}
	return text + "."
}
