package web

import (
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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
		"dice":        new(palette).dice,
		"barLength":   barLength,
		"longestBar":  longestBar,
		"shape":       shapeOf,
		"segments":    segmentsOf,
		"uncaused":    func(r engine.Report) string { return strings.TrimSuffix(r.Text, " ("+r.Cause+")") },
	}
}

// A die is one of a roll, as it is drawn.
type die struct {
	Shape, Size, Face, Source, Counts string
	Tone                              int // 0 if it counted for nothing
	Idle                              bool
}

// A palette gives each thing that dice count for a tone, which it keeps from roll to roll.
type palette struct{ seen []string }

const (
	tones       = 4  // how many ways the style sheet has to fill a die
	mostInTones = 64 // how many words a palette remembers
)

func (p *palette) tone(counts string) int {
	if !slices.Contains(p.seen, counts) && len(p.seen) < mostInTones {
		p.seen = append(p.seen, counts)
	}
	return max(slices.Index(p.seen, counts), 0)%tones + 1
}

func (p *palette) dice(rolled []dice.Rolled) (all []die) {
	anyCounts := slices.ContainsFunc(rolled, func(d dice.Rolled) bool { return d.Counts != "" })
	for _, d := range rolled {
		size, face, _ := strings.Cut(d.String(), "=")
		drawn := die{Shape: shapeOf(d.Die), Size: size, Face: face, Source: d.Source, Counts: d.Counts, Idle: d.Dropped || anyCounts && d.Counts == ""}
		if d.Dropped && d.Counts == "" {
			drawn.Counts = "dropped"
		} else if d.Counts != "" {
			drawn.Tone = p.tone(d.Counts)
		}
		all = append(all, drawn)
	}
	return all
}

// barLength returns the length of a cell that is a bar of block characters, or 0.
func barLength(cell string) int {
	if strings.ContainsFunc(cell, func(r rune) bool { return r < '█' || r > '▏' }) {
		return 0
	}
	return utf8.RuneCountInString(cell)
}

func longestBar(rows [][]string) (longest int) {
	for _, cell := range slices.Concat(rows...) {
		longest = max(longest, barLength(cell))
	}
	return longest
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
		c.Member = &member{ID: members[i].ID, Name: c.Name, Colour: members[i].Colour, Awaited: members[i].Awaited}
	}
	for i := 1; i < min(len(row), len(columns)); i++ {
		if row[i] != "" {
			c.Facts = append(c.Facts, fact{columns[i], row[i], strings.Contains(row[i], "  ")})
		}
	}
	return c
}
