package importer

import (
	"html"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"peril/engine/words"
	"peril/scripting"
)

// longestLine bounds what a reader's patterns are tried on, and so keeps a page
// that has lost its line breaks from taking quadratic time.
const longestLine = 1000

// A document is a file that is being imported.
type document struct {
	scripting.Page
	text     string
	raw      []string // its lines as written
	first    []int    // for each of raw, and one past the end: where its pieces start in Lines
	untitled string   // the name for a table with no title
	skipped  []Unused // in a file that is not read by lines
}

// The markup of Markdown, wikis, forums and HTML.
var (
	ruleLine    = pattern("^[\\p{Pd}=*_~|:+ `─═•·★]*$")
	underline   = pattern(`^(={3,}|-{3,})$`)
	headingMark = pattern(`(?i)^#{1,6} +|^={2,6} *|^<h[1-6][^<>]*>|\[(edit( source)?( \| edit source)?)?\]$`)
	headingEnd  = pattern(` *={2,6}$| +#+$`)
	bulletMark  = pattern(`(?i)^(?:[-*+–—]+ +|[•◦▪▫●○■□‣⁃·►▸➢✦\x{f0b7}] *|\[\*\] *|<li>)`)
	link        = pattern(`\[([^\[\]]+)\]\([^()\s]*\)|\[\[(?:[^\[\]|]*\|)?([^\[\]|/\d][^\[\]|]*)\]\]`)
	tag         = pattern(`(?i)</?(?:b|i|u|p|a|em|strong|span|div|li|ul|ol|h[1-6])(?: [^<>]*)?>|\[/?(?:b|i|u|list|center|quote|spoiler|size|color|font|url)(?:=[^\[\]]*)?\]|'{3,5}`)
	footnote    = pattern(`([\pL.])\[\d{1,3}\]`)
	lineBreak   = pattern(`(?i)<br ?/?>`)
	strong      = pattern(`\*\*(.+?)\*\*|__([^_].*?)__`)
	emphasis    = pattern(`(^|[ (])[*_]([^*_ ][^*_]*)[*_]($|[ .,:;)])`)
)

func newDocument(text, name string) *document {
	d := &document{text: text, raw: strings.Split(text, "\n"), untitled: "Imported Table"}
	if stem := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)); words.ID(stem) != "" {
		d.untitled = words.Title(words.Clean(stem))
	}
	gap := true
	for i, raw := range d.raw {
		d.first = append(d.first, len(d.Lines))
		l := readLine(raw)
		if l.Text == "" {
			if !gap && underline().MatchString(strings.TrimSpace(raw)) {
				last := &d.Lines[len(d.Lines)-1]
				last.Heading = last.Heading || last.AfterGap
			}
			gap = gap || !strings.Contains(raw, "|")
			continue
		}
		l.Number, l.AfterGap, gap = i+1, gap, false
		for rest := l.Text; rest != ""; l = (scripting.PageLine{Number: i + 1, Indented: true}) {
			l.Text, rest = cutLong(rest)
			d.Lines = append(d.Lines, l)
		}
	}
	d.first = append(d.first, len(d.Lines))
	return d
}

// readLine takes the markup off a line, and notes what it meant.
func readLine(raw string) scripting.PageLine {
	text := strings.TrimLeft(oneLine(raw), "> ")
	if ruleLine().MatchString(text) {
		return scripting.PageLine{}
	}
	if strings.HasPrefix(text, "|") {
		text = oneLine(strings.ReplaceAll(text, "|", " "))
	}
	l := scripting.PageLine{
		Indented: strings.IndexFunc(raw, unicode.IsSpace) == 0,
		Heading:  headingMark().MatchString(text),
		Bullet:   bulletMark().MatchString(text),
	}
	if l.Heading {
		text = headingEnd().ReplaceAllString(headingMark().ReplaceAllString(text, ""), "")
	}
	l.Text = withoutMarkup(bulletMark().ReplaceAllString(text, ""))
	return l
}

func withoutMarkup(text string) string {
	if !strings.ContainsAny(text, "[<*_'&") {
		return oneLine(text)
	}
	text = tag().ReplaceAllString(lineBreak().ReplaceAllString(text, " "), "")
	text = footnote().ReplaceAllString(link().ReplaceAllString(text, "$1$2"), "$1")
	text = emphasis().ReplaceAllString(strong().ReplaceAllString(text, "$1$2"), "$1$2$3")
	return oneLine(unescape(text))
}

var entity = pattern(`&#?\w+;`)

// unescape reads HTML's entities. Only whole ones count, so that "cut&copy" stays.
func unescape(text string) string {
	return words.Clean(entity().ReplaceAllStringFunc(text, html.UnescapeString))
}

// oneLine returns text with a single space for every run of space or of
// characters that cannot be seen.
func oneLine(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' }
	return strings.Join(strings.FieldsFunc(text, isGap), " ")
}

// cutLong cuts the first piece off a long line: after a sentence, or else a word.
func cutLong(text string) (piece, rest string) {
	if len(text) <= longestLine {
		return text, ""
	}
	end := strings.LastIndex(text[:longestLine], ". ") + 1
	if end == 0 {
		end = strings.LastIndex(text[:longestLine], " ")
	}
	if end <= 0 {
		for end = longestLine; !utf8.RuneStart(text[end]); end-- {
		}
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// pieces returns what has become of the line with that number.
func (d *document) pieces(number int) []scripting.PageLine {
	return d.Lines[d.first[number-1]:d.first[number]]
}

// use marks the lines from one number to another as used.
func (d *document) use(from, to int) {
	for i := d.first[from-1]; i < d.first[to]; i++ {
		d.Lines[i].Used = true
	}
}

func (d *document) unused() []Unused {
	unused := d.skipped
	for _, l := range d.Lines {
		if !l.Used {
			unused = append(unused, Unused{l.Number, l.Text})
		}
		for _, leftover := range l.Leftovers {
			unused = append(unused, Unused{l.Number, leftover})
		}
	}
	return unused
}

// titleAbove names a table after what stands above the line with that number: a
// heading a few lines up, or else a short line. Those lines may give its dice too.
func (d *document) titleAbove(g *grid, number int) {
	const reach, longestTitle = 4, 80
	var title *scripting.PageLine
	start := d.first[number-1]
	for i := start - 1; i >= max(start-reach, 0) && !d.Lines[i].Used && !d.Lines[i].Bullet; i-- {
		l := &d.Lines[i]
		rest, dice := cutDice(l.Text)
		if g.dice == "" && dice != "" {
			g.dice, l.Used = dice, rest == ""
		}
		if rest != "" && (l.Heading || title == nil && len(l.Text) <= longestTitle && !strings.HasSuffix(l.Text, ".")) {
			title, g.title = l, rest
		}
		if l.Heading || title != nil && l.AfterGap {
			break
		}
	}
	if title != nil {
		title.Used = true
	}
}
