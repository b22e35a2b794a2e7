package importer

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// separators are what spreadsheets put between cells, the least likely to be
// part of a cell first.
const separators = "\t;,"

// readSpreadsheet reads CSV or TSV. Tables on one sheet have an empty row between them.
func (d *document) readSpreadsheet() error {
	records, err := d.records(d.separator())
	if err != nil {
		return err
	}
	var block []row
	for i, r := range records {
		startsTable := i > 0 && r.line > records[i-1].last+1 || len(block) > 0 && len(filled(records[i-1].cells)) == 0
		if startsTable && len(block) > 1 && len(filled(r.cells)) > 0 && startsAnew(block, r) {
			d.addBlock(block)
			block = nil
		}
		if len(filled(r.cells)) > 0 {
			block = append(block, r)
		} else {
			d.use(r.line, r.last)
		}
	}
	d.addBlock(block)
	return nil
}

// startsAnew reports whether a row after an empty one begins another table,
// rather than carrying on with the block before it.
func startsAnew(block []row, r row) bool {
	last := block[len(block)-1]
	if isKey(last.cells[0]) {
		return !isKey(r.cells[0]) || strings.TrimLeft(r.cells[0], "0") == "1"
	}
	return len(filled(last.cells)) > 1 && len(filled(r.cells)) == 1
}

// addBlock adds the rows of one table, with any title and header that they start with.
func (d *document) addBlock(block []row) {
	width := 0
	for _, r := range block {
		width = max(width, len(filled(r.cells)))
	}
	g, first := grid{}, 0
	for ; width > 1 && first < len(block) && len(filled(block[first].cells)) == 1 && !isKey(block[first].cells[0]); first++ {
		if r := block[first]; g.title == "" {
			g.title, g.dice = cutDice(filled(r.cells)[0])
			d.use(r.line, r.last)
		}
	}
	if g.rows = block[first:]; len(g.rows) == 0 {
		return
	}
	top := g.rows[0].cells
	_, dice := cutDice(top[0])
	switch {
	case isKey(top[0]):
	case width > 1 || dice != "":
		g.header, g.rows = top, g.rows[1:]
	default:
		g.assumed = append(g.assumed, fmt.Sprintf("the first cell, %q, is a row and not a title", filled(top)[0]))
	}
	if d.addTable(g) {
		d.use(block[first].line, block[len(block)-1].last)
	}
}

func filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
}

// separator returns the one that divides the most rows. With none, the file has
// one column, and any commas are part of its text.
func (d *document) separator() rune {
	if named, ok := strings.CutPrefix(d.raw[0], "sep="); ok && len(named) == 1 && strings.Contains(separators+"|", named) {
		return rune(named[0]) // Excel's way of saying so
	}
	best, most := '\t', 0
	for _, separator := range separators {
		records, err := d.records(separator)
		if err != nil && most == 0 {
			best = separator // unless another is sound, this is the error to report
		}
		divided := 0
		for _, r := range records {
			if len(r.cells) > 1 {
				divided++
			}
		}
		if divided > most && 2*divided > len(records) {
			best, most = separator, divided
		}
	}
	return best
}

func (d *document) records(separator rune) (records []row, err error) {
	reader := csv.NewReader(strings.NewReader(d.text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, err
		}
		r := row{cells: cells}
		r.line, _ = reader.FieldPos(0)
		r.last, _ = reader.FieldPos(len(cells) - 1)
		r.last = min(r.last+strings.Count(cells[len(cells)-1], "\n"), len(d.raw))
		for i, cell := range cells {
			if err := d.checkQuote(reader, i, cell); err != nil {
				return nil, err
			}
			cells[i] = oneLine(cell)
		}
		if r.line == 1 && strings.HasPrefix(cells[0], "sep=") {
			clear(cells)
		}
		records = append(records, r)
	}
}

// checkQuote refuses a cell that has swallowed the rows after it. Quotes are read
// leniently, as a cell typed by hand may hold one, so the reader does not notice.
func (d *document) checkQuote(reader *csv.Reader, i int, cell string) error {
	breaks := strings.Count(cell, "\n")
	if breaks == 0 {
		return nil
	}
	line, _ := reader.FieldPos(i)
	if !strings.Contains(d.raw[min(line+breaks, len(d.raw))-1], `"`) {
		return fmt.Errorf(`line %d: a cell starts with a quotation mark, but does not end with one; put the whole cell in quotes, and double any "" inside it`, line)
	}
	return nil
}

// looksLikeSpreadsheet reports whether text from no such file is cells all the
// same: most rows have a tab, or start with a cell that holds only a row's numbers.
func (d *document) looksLikeSpreadsheet() bool {
	separator := d.separator()
	records, _ := d.records(separator)
	matching := 0
	for _, r := range records {
		hasText := len(r.cells) > 1 && r.cells[0] != "" && r.cells[1] != ""
		if hasText && (separator == '\t' || isKey(r.cells[0])) && !listMark().MatchString(r.cells[0]) {
			matching++
		}
	}
	return matching > 1 && 2*matching > len(records)
}
