package shell

import (
	"strings"
	"unicode"

	"peril/engine"
	"peril/engine/words"
)

// Export returns the story that the steps tell, as Markdown. It leaves out the
// GM's notes, and all that is about Peril rather than the story.
func Export(steps []*engine.Step) string {
	var p page
	for _, step := range steps {
		for _, r := range step.Reports {
			switch r.Kind {
			case engine.NoteReport, engine.TipReport, engine.TraceReport, engine.WarningReport:
			default:
				p.add(r)
			}
		}
		p.indent = ""
	}
	return p.String()
}

// Markdown returns reports as Markdown.
func Markdown(reports []engine.Report) string {
	var p page
	for _, r := range reports {
		p.add(r)
	}
	return p.String()
}

// A page is Markdown being written.
type page struct {
	strings.Builder
	listing bool   // the last thing written is an item of a list
	indent  string // of the items that follow from a roll
}

func (p *page) add(r engine.Report) {
	text := inline(r.Text)
	switch r.Kind {
	case engine.SceneReport:
		p.block("# " + text)
	case engine.RoundReport, engine.HeadingReport:
		p.block("## " + text)
	case engine.OutcomeReport:
		p.block("**" + text + "**")
	case engine.SayReport:
		p.block(prose(r.Text, ""))
	case engine.FictionReport:
		p.block(prose(r.Text, "> "))
	case engine.RollReport:
		p.roll(r)
	case engine.TableReport:
		p.table(r)
	case engine.ItemReport:
		p.item(labelled(r.Title, strings.TrimPrefix(r.Text, r.Title+": ")))
	default:
		p.item(text)
	}
}

func (p *page) block(text string) {
	if p.Len() > 0 {
		p.WriteString("\n")
	}
	p.WriteString(text + "\n")
	p.listing, p.indent = false, ""
}

func (p *page) item(text string) {
	if p.listing {
		p.WriteString(p.indent + "- " + text + "\n")
	} else {
		p.block("- " + text)
	}
	p.listing = true
}

// roll groups dice by their source. One that counts for nothing is in brackets.
func (p *page) roll(r engine.Report) {
	var groups []string
	for _, group := range engine.BySource(r.Dice) {
		text := group[0].Source
		for _, die := range group {
			if die.Dropped {
				text += " (" + die.String() + ")"
			} else {
				text += " " + die.String()
			}
		}
		groups = append(groups, text)
	}
	text := strings.Join(groups, "; ")
	if r.Cause != "" {
		text += " (" + r.Cause + ")"
	}
	p.indent = ""
	p.item(labelled(r.Title, text))
	p.indent = "    "
}

func labelled(title, text string) string {
	if title = inline(title); title == "" {
		return inline(text)
	}
	return "**" + title + ":** " + inline(text)
}

func (p *page) table(r engine.Report) {
	if r.Title != "" {
		p.block("**" + inline(r.Title) + "**")
	}
	width := len(r.Columns)
	for _, row := range r.Rows {
		width = max(width, len(row))
	}
	if width == 0 {
		return
	}
	row := func(cells []string) string {
		padded := make([]string, width)
		for i, cell := range cells {
			padded[i] = inline(cell)
		}
		return "| " + strings.Join(padded, " | ") + " |"
	}
	lines := []string{row(r.Columns), strings.Repeat("|---", width) + "|"}
	for _, cells := range r.Rows {
		lines = append(lines, row(cells))
	}
	p.block(strings.Join(lines, "\n"))
}

// prose escapes text line by line, and starts each line with a prefix.
func prose(text, prefix string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(prefix + inline(line))
	}
	return strings.Join(lines, "\n")
}

// inline returns text on one line, such that Markdown shows it as it is. Angle
// brackets become entities, which even the oldest Markdown honours.
func inline(text string) string {
	text = strings.Join(strings.Fields(words.Clean(text)), " ")
	marker := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
	var b strings.Builder
	for i, r := range text {
		switch {
		case r == '<':
			b.WriteString("&lt;")
		case r == '>':
			b.WriteString("&gt;")
		case r == '&':
			b.WriteString("&amp;")
		case strings.ContainsRune("\\`*_[]|~#$", r),
			i == 0 && strings.ContainsRune("-+=:", r),
			i > 0 && i == marker && (r == '.' || r == ')'):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
