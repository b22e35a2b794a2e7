package export

import (
	"strings"

	"peril/engine"
	"peril/engine/words"
)

// A Document is a story laid out in blocks, ready to be written as Markdown or HTML.
type Document struct{ blocks []block }

// A block is a paragraph, a heading or the like. Its text is plain, and its
// fields are exported for the HTML template.
type block struct {
	Kind    blockKind
	Text    string
	Label   string // the speaker of narration, the caption of a quote, or an outcome's name
	Lines   []resultLine
	Columns []string
	Rows    [][]string
}

type blockKind string

const (
	titleBlock     blockKind = "title"
	headingBlock   blockKind = "heading"
	narrationBlock blockKind = "narration"
	quoteBlock     blockKind = "quote" // a player's own words
	outcomeBlock   blockKind = "outcome"
	moveBlock      blockKind = "move" // Lines as one paragraph, then Text for what changed
	listBlock      blockKind = "list" // Lines as items
	tableBlock     blockKind = "table"
)

// A resultLine is one line of a move or a list. Any part may be empty.
type resultLine struct {
	Lead   string // in bold
	Text   string
	Dice   []faces
	Nested bool // under the item before
}

// faces are the dice of a roll that counted for the same thing.
type faces struct {
	Counts string // such as "hit"; empty if they counted for nothing, or that is not known
	Tone   string // the class that a page draws them in
	All    []face
}

// A face is one die in brief.
type face struct {
	Number  string
	Detail  string // its size and its source
	Dropped bool
}

// proseBlock returns the block for a report that reads the same at every level
// of detail, if r is one.
func proseBlock(r engine.Report) (block, bool) {
	switch r.Kind {
	case engine.SceneReport:
		return block{Kind: titleBlock, Text: oneLine(r.Text)}, true
	case engine.RoundReport, engine.HeadingReport:
		return block{Kind: headingBlock, Text: oneLine(r.Text)}, true
	case engine.OutcomeReport:
		return block{Kind: outcomeBlock, Label: r.Title, Text: oneLine(r.Text)}, true
	case engine.SayReport:
		return block{Kind: narrationBlock, Label: oneLine(r.Title), Text: prose(afterTitle(r))}, true
	case engine.FictionReport:
		return block{Kind: quoteBlock, Text: prose(r.Text)}, true
	}
	return block{}, false
}

// afterTitle returns the text of a report that reads "Title: text".
func afterTitle(r engine.Report) string {
	if r.Title == "" {
		return r.Text
	}
	return strings.TrimPrefix(r.Text, r.Title+": ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(words.Clean(text)), " ") }

// prose is oneLine for text whose line breaks are kept.
func prose(text string) string {
	lines := strings.Split(strings.TrimSpace(words.Clean(text)), "\n")
	for i := range lines {
		lines[i] = oneLine(lines[i])
	}
	return strings.Join(lines, "\n")
}
