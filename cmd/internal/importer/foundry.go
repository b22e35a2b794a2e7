package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"peril/engine/table"
)

// A foundryTable is a roll table as Foundry Virtual Tabletop exports it.
type foundryTable struct {
	Name, Description, Formula string
	Replacement                *bool
	Results                    []struct {
		Text              string // up to version 12
		Name, Description string // from version 13
		Weight            float64
		Range             []float64
	}
}

var (
	htmlTag      = pattern(`</?[a-zA-Z][^<>]*>`)
	documentLink = pattern(`@\w+\[[^\[\]]*\]\{([^{}]*)\}`)
)

// readFoundry reads one table, a list of them, or one after another.
func (d *document) readFoundry() error {
	decoder := json.NewDecoder(strings.NewReader(d.text))
	for {
		tables := make([]foundryTable, 1)
		var err error
		if strings.HasPrefix(strings.TrimSpace(d.text[decoder.InputOffset():]), "[") {
			err = decoder.Decode(&tables)
		} else {
			err = decoder.Decode(&tables[0])
		}
		if errors.Is(err, io.EOF) {
			d.use(1, len(d.raw))
			return nil
		} else if err != nil {
			return d.explainJSON(err)
		}
		for _, t := range tables {
			if !d.addTable(t.grid()) {
				d.skipped = append(d.skipped, Unused{Text: fmt.Sprintf("%q, which has no results", plainText(t.Name))})
			}
		}
	}
}

func (d *document) explainJSON(err error) error {
	const cure = "in Foundry, right-click the table and choose Export Data"
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("this JSON is not a roll table from Foundry, as %s holds a %s; %s", cmp.Or(wrong.Field, "it"), wrong.Value, cure)
	}
	end := len(d.text)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		end = min(end, int(syntax.Offset))
	}
	return fmt.Errorf("line %d: this JSON is damaged (%w); %s", 1+strings.Count(d.text[:end], "\n"), err, cure)
}

func (t foundryTable) grid() grid {
	g := grid{title: plainText(t.Name), about: plainText(t.Description), dice: oneLine(t.Formula), deck: t.Replacement != nil && !*t.Replacement}
	at := map[table.Span]int{} // Foundry gives every result that a roll is in the range of
	var texts [][]string
	next := 1
	for _, result := range t.Results {
		span := table.Span{From: next, To: next + max(int(result.Weight), 1) - 1}
		if len(result.Range) == 2 && result.Range[1] != 0 {
			span = table.Span{From: int(result.Range[0]), To: int(result.Range[1])}
		}
		next = span.To + 1
		if _, seen := at[span]; !seen {
			at[span] = len(g.rows)
			g.rows, texts = append(g.rows, row{cells: []string{span.String(), ""}}), append(texts, nil)
		}
		parts := filled([]string{plainText(cmp.Or(result.Text, result.Name)), plainText(result.Description)})
		if len(parts) == 2 && parts[0] == parts[1] {
			parts = parts[:1]
		}
		texts[at[span]] = append(texts[at[span]], strings.Join(parts, ": "))
	}
	for i := range g.rows {
		g.rows[i].cells[1] = strings.Join(texts[i], " and ")
	}
	return g
}

// plainText returns the words of Foundry's HTML.
func plainText(html string) string {
	text := htmlTag().ReplaceAllStringFunc(documentLink().ReplaceAllString(html, "$1"), func(tag string) string {
		if strings.HasPrefix(tag, "</p") || strings.HasPrefix(tag, "</li") || lineBreak().MatchString(tag) {
			return " "
		}
		return ""
	})
	return oneLine(unescape(text))
}
