package export

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// lineBreak ends a line within a paragraph; a newline alone is shown as a space.
const lineBreak = "  \n"

// Markdown returns the document as GitHub Flavored Markdown.
func (d Document) Markdown() string {
	var parts []string
	for _, b := range d.blocks {
		if text := b.markdown(); text != "" {
			parts = append(parts, text+"\n")
		}
	}
	return strings.Join(parts, "\n")
}

func (b block) markdown() string {
	switch b.Kind {
	case titleBlock:
		return "# " + escape(b.Text)
	case headingBlock:
		return "## " + escape(b.Text)
	case outcomeBlock:
		return emphasis("**", b.Text)
	case narrationBlock:
		return joinParts(" ", emphasis("**", label(b.Label)), paragraphs(b.Text))
	case quoteBlock:
		text := paragraphs(b.Text)
		if b.Label != "" {
			text += lineBreak + "— " + emphasis("*", b.Label)
		}
		return "> " + strings.ReplaceAll(text, "\n", "\n> ")
	case tableBlock:
		return joinParts("\n\n", emphasis("**", b.Text), b.markdownTable())
	}
	lines := make([]string, len(b.Lines))
	for i, l := range b.Lines {
		lines[i] = l.markdown()
		if b.Kind == listBlock && l.Nested {
			lines[i] = "    - " + lines[i]
		} else if b.Kind == listBlock {
			lines[i] = "- " + lines[i]
		}
	}
	if b.Kind == listBlock {
		return strings.Join(lines, "\n")
	}
	return joinParts(lineBreak, append(lines, emphasis("*", b.Text))...)
}

func (l resultLine) markdown() string {
	if l.Dice == nil {
		return joinParts(" ", emphasis("**", l.Lead), escape(l.Text))
	}
	var groups []string
	for i, group := range l.Dice {
		if i > 0 && group.Counts == "" { // a page draws these faint
			group.Counts = "other"
		}
		groups = append(groups, group.markdown())
	}
	return joinParts(" ", emphasis("**", l.Lead), escape(l.Text), "("+strings.Join(groups, "; ")+")")
}

func (f faces) markdown() string {
	numbers := make([]string, len(f.All))
	for i, die := range f.All {
		if numbers[i] = die.Number; die.Dropped {
			numbers[i] = "(" + die.Number + ")"
		}
	}
	return joinParts(" ", escape(f.Counts), "`"+strings.Join(numbers, " ")+"`")
}

func (b block) markdownTable() string {
	if len(b.Columns) == 0 {
		return ""
	}
	row := func(cells []string) (text string) {
		for _, cell := range cells {
			text += "| " + escape(cell) + " "
		}
		return text + "|"
	}
	lines := []string{row(b.Columns), strings.Repeat("|---", len(b.Columns)) + "|"}
	for _, cells := range b.Rows {
		lines = append(lines, row(cells))
	}
	return strings.Join(lines, "\n")
}

// joinParts joins the parts that are not empty.
func joinParts(separator string, parts ...string) (text string) {
	for _, part := range parts {
		if text != "" && part != "" {
			text += separator
		}
		text += part
	}
	return text
}

func emphasis(mark, text string) string {
	if text == "" {
		return ""
	}
	return mark + escape(text) + mark
}

// paragraphs escapes text, and keeps its line breaks and blank lines.
func paragraphs(text string) string {
	var all []string
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		lines := strings.Split(paragraph, "\n")
		for i := range lines {
			lines[i] = escape(lines[i])
		}
		all = append(all, joinParts(lineBreak, lines...))
	}
	return joinParts("\n\n", all...)
}

// webAddress matches what GitHub would turn into a link, without the
// punctuation of the sentence around it.
var webAddress = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:https?://|ftp://|www\.)(?:[^\s<>|()\\]|\([^\s<>|()\\]*\))*(?:[\pL\pN/=#-]|\([^\s<>|()\\]*\))`)
})

// escape returns one line of text such that Markdown shows it as it is. A web
// address becomes an explicit link, since GitHub would take any escapes in it
// to be part of the address.
func escape(text string) string {
	var b strings.Builder
	done := 0
	for _, at := range webAddress().FindAllStringIndex(text, -1) {
		before, address := escapePunctuation(text[done:at[0]]), text[at[0]:at[1]]
		if strings.EqualFold(address[:len("www.")], "www.") {
			if start, ok := strings.CutSuffix(before, "!"); ok { // or it would be an image
				before = start + `\!`
			}
			b.WriteString(before + "[" + escapePunctuation(address) + "](<http://" + address + ">)")
		} else {
			b.WriteString(before + "<" + address + ">")
		}
		done = at[1]
	}
	return b.String() + escapePunctuation(text[done:])
}

// escapePunctuation escapes only what could be taken for markup, so that the
// Markdown can itself be read and edited. Angle brackets become entities, which
// even the oldest Markdown honours.
func escapePunctuation(text string) string {
	afterDigits := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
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
			i > 0 && i == afterDigits && (r == '.' || r == ')'):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
