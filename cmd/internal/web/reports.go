package web

import (
	"hash/fnv"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"peril/engine"
	"peril/engine/dice"
)

func templateFuncs() template.FuncMap {
	notation := regexp.MustCompile(`\b[0-9]*d(4|6|8|10|12|20)\b`)
	return template.FuncMap{
		// prose escapes text, and puts its shape beside each die that it names.
		"prose": func(text string) template.HTML {
			return template.HTML(notation.ReplaceAllString(template.HTMLEscapeString(text), `<span class="pip d$1">$0</span>`))
		},
		"capitalised": capitalised,
		"moveName":    moveName,
		"commandFor":  commandFor,
		"token":       tokenOf,
		"roll":        rollOf,
		"shape":       shapeOf,
		"segments":    segmentsOf,
		"uncaused":    func(r engine.Report) string { return strings.TrimSuffix(r.Text, " ("+r.Cause+")") },
	}
}

// A roll is dice as they are drawn, with a count of what they counted for.
type roll struct {
	Dice    []die
	Tallies []tally
}

type die struct {
	Shape, Size, Face, Source, Counts string
	Tone                              int // 0 if it counted for nothing
	Idle                              bool
}

type tally struct {
	Counts      string
	Tone, Count int
}

// tones is how many ways the style sheet has to fill a die that counted.
const tones = 4

func rollOf(rolled []dice.Rolled) (r roll) {
	anyCounts := slices.ContainsFunc(rolled, func(d dice.Rolled) bool { return d.Counts != "" })
	for _, d := range rolled {
		size, face, _ := strings.Cut(d.String(), "=")
		drawn := die{Shape: shapeOf(d.Die), Size: size, Face: face, Source: d.Source, Counts: d.Counts, Idle: d.Dropped || anyCounts && d.Counts == ""}
		if d.Dropped && d.Counts == "" {
			drawn.Counts = "dropped"
		} else if d.Counts != "" {
			drawn.Tone = r.count(d.Counts)
		}
		r.Dice = append(r.Dice, drawn)
	}
	return r
}

// count adds a die to a tally, and returns its tone. That depends on the word, so
// that it is the same from roll to roll, unless another word in this one has it.
func (r *roll) count(counts string) int {
	if i := slices.IndexFunc(r.Tallies, func(t tally) bool { return t.Counts == counts }); i >= 0 {
		r.Tallies[i].Count++
		return r.Tallies[i].Tone
	}
	hash := fnv.New32a()
	hash.Write([]byte(counts))
	tone := int(hash.Sum32()%tones) + 1
	for range tones {
		if slices.ContainsFunc(r.Tallies, func(t tally) bool { return t.Tone == tone }) {
			tone = tone%tones + 1
		}
	}
	r.Tallies = append(r.Tallies, tally{counts, tone, 1})
	return tone
}

// shapeOf returns the id of the drawing of a die.
func shapeOf(d dice.Die) string {
	switch d {
	case 4, 6, 8, 10, 12, 20:
		return "d" + strconv.Itoa(int(d))
	case dice.Fudge:
		return "d6"
	}
	return "round"
}

// segmentsOf says which segments of a bar are filled, or is nil if there are too many to draw.
func segmentsOf(r engine.Report) (filled []bool) {
	const most = 20
	for i := 0; i < r.Max && r.Max <= most; i++ {
		filled = append(filled, i < r.Value)
	}
	return filled
}

// A shelf is one part of the board: a table with its rows as cards, or any other report.
type shelf struct {
	Report engine.Report
	Title  string
	Cards  []card
}

// A card is a row of a table on the board, which is about whoever its first cell names.
type card struct {
	Name   string
	Member *member
	Facts  []fact
}

type fact struct {
	Name, Value string
	Aligned     bool // the value is spaced to stand under the words of the name
}

func boardOf(reports []engine.Report, members []member) (shelves []shelf) {
	for _, r := range reports {
		if r.Kind != engine.TableReport || len(r.Columns) == 0 {
			shelves = append(shelves, shelf{Report: r})
			continue
		}
		s := shelf{Report: engine.Report{Secret: r.Secret}, Title: r.Title}
		if s.Title == "" {
			s.Title = r.Columns[0]
		}
		for _, row := range r.Rows {
			if len(row) > 0 {
				s.Cards = append(s.Cards, cardOf(r.Columns, row, members))
			}
		}
		if s.Cards != nil {
			shelves = append(shelves, s)
		}
	}
	return shelves
}

func cardOf(columns, row []string, members []member) card {
	c := card{Name: row[0]}
	if i := slices.IndexFunc(members, func(m member) bool { return m.Name == c.Name }); i >= 0 {
		c.Member = &member{ID: members[i].ID, Name: c.Name, Awaited: members[i].Awaited}
	}
	for i := 1; i < min(len(row), len(columns)); i++ {
		if row[i] != "" {
			c.Facts = append(c.Facts, fact{columns[i], row[i], strings.Contains(row[i], "  ")})
		}
	}
	return c
}
