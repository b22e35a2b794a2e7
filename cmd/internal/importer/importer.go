// Package importer turns material that people already have into a pack. It reads
// tables itself. Everything else is found by the readers that packs declare.
package importer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"peril/engine/words"
	"peril/scripting"
)

// The most that one file may hold.
const (
	MaxSize  = 256 << 10 // bytes
	MaxLines = 20_000
)

var (
	// ErrTooLarge is the answer to a file of more than [MaxSize] or [MaxLines].
	ErrTooLarge = fmt.Errorf("this is larger than the limit of %d KiB or %d lines; split it, and import each part", MaxSize>>10, MaxLines)

	// ErrSpreadsheetEncoding is [words.ErrNotText] for a spreadsheet.
	ErrSpreadsheetEncoding = errors.New(`this is not UTF-8 text; in the spreadsheet program, use Save As and choose "CSV UTF-8"`)
)

// codeFence matches the lines round text that was copied from a chat or a README.
var codeFence = pattern("(?m)^```\\w* *$")

// A NothingFound is the error for a file with nothing to import.
type NothingFound struct{ LookedFor []string }

func (e *NothingFound) Error() string {
	return "there is nothing here to import. Peril looks for:\n  " + strings.Join(e.LookedFor, "\n  ")
}

const tablesLookedFor = "tables: a Markdown table, a numbered or bulleted list, a spreadsheet saved as CSV or TSV, or a roll table from Foundry as JSON"

// A Result is what was found in a file, and what was not used.
type Result struct {
	Findings []*scripting.Finding
	Unused   []Unused
}

// An Unused is a line, or a part of one, that went into nothing.
type Unused struct {
	Line int // 0 if the file is not read by lines
	Text string
}

// Read imports a file. Its name, which is empty for pasted text, tells whether
// it is a spreadsheet, and names any table that has no title.
func Read(ctx context.Context, rules *scripting.Rules, name string, file io.Reader) (*Result, error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, err
	} else if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	extension := strings.ToLower(filepath.Ext(name))
	isSpreadsheet := extension == ".csv" || extension == ".tsv" || extension == ".tab"
	text, err := words.Decode(data)
	if err != nil && (isSpreadsheet || extension == ".xlsx" || extension == ".xls" || extension == ".ods") {
		return nil, ErrSpreadsheetEncoding
	} else if err != nil {
		return nil, err
	} else if strings.Count(text, "\n") > MaxLines {
		return nil, ErrTooLarge
	}

	text = codeFence().ReplaceAllString(text, "")
	doc := newDocument(words.Clean(strings.NewReplacer("\f", " ", "\v", " ").Replace(text)), name)
	var lookedFor []string
	switch {
	case extension == ".json" || isJSON(text):
		err = doc.readFoundry()
	case isSpreadsheet:
		err = doc.readSpreadsheet()
	default:
		if lookedFor, err = rules.ReadPage(ctx, &doc.Page); err == nil {
			err = doc.readTables()
		}
	}
	if err != nil {
		return nil, err
	} else if doc.Findings == nil {
		return nil, &NothingFound{append(lookedFor, tablesLookedFor)}
	}
	return &Result{doc.Findings, doc.unused()}, nil
}

// isJSON reports whether text starts with a JSON object, or a list of them.
func isJSON(text string) bool {
	var value json.RawMessage
	return strings.HasPrefix(strings.TrimLeft(text, "[ \t\n"), "{") && json.NewDecoder(strings.NewReader(text)).Decode(&value) == nil
}

// readTables finds tables in the lines that no reader has used.
func (d *document) readTables() error {
	hasOtherFinds := d.Findings != nil
	if err := d.readMarkdownTables(); err != nil {
		return err
	}
	if d.Findings == nil && d.looksLikeSpreadsheet() {
		if err := d.readSpreadsheet(); err != nil || d.Findings != nil {
			return err
		}
	}
	d.readLists(hasOtherFinds)
	return nil
}

// pattern compiles a regular expression at its first use, so that no other command pays for it.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
