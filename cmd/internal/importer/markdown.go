package importer

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// longestRow bounds a row of a Markdown table, in bytes. The parser takes quadratic
// time over a cell that is full of brackets.
const longestRow = 5000

// delimiterRow matches the line of dashes under a Markdown table's header.
var delimiterRow = pattern(`^[\s|:]*-[-\s|:]*$`)

// readMarkdownTables reads each table with pipes. The parser is given one table
// at a time, so that its rows keep their line numbers.
func (d *document) readMarkdownTables() error {
	isFreeRow := func(number int) bool {
		pieces := d.pieces(number)
		return strings.Contains(d.raw[number-1], "|") && (len(pieces) == 0 || !pieces[0].Used)
	}
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	for header := 1; header < len(d.raw); header++ {
		if !isFreeRow(header) || !isFreeRow(header+1) || !delimiterRow().MatchString(d.raw[header]) {
			continue
		}
		last := header + 1
		for last < len(d.raw) && isFreeRow(last+1) {
			last++
		}
		var source []byte
		for i, raw := range d.raw[header-1 : last] {
			if len(raw) > longestRow {
				return fmt.Errorf("line %d: a row of a Markdown table may have %d bytes; shorten it, or save the table as CSV", header+i, longestRow)
			}
			source = append(source, strings.TrimLeft(raw, " \t>")+"\n"...)
		}
		if table, ok := parser.Parse(text.NewReader(source)).FirstChild().(*tableast.Table); ok {
			d.addMarkdownTable(table, source, header)
		}
		header = last
	}
	return nil
}

func (d *document) addMarkdownTable(table *tableast.Table, source []byte, header int) {
	g := grid{header: cellsOf(table.FirstChild(), source)}
	number := header + 1
	for node := table.FirstChild().NextSibling(); node != nil; node = node.NextSibling() {
		number++
		g.rows = append(g.rows, row{line: number, cells: cellsOf(node, source)})
	}
	if g.rows == nil {
		return
	}
	d.titleAbove(&g, header)
	if !d.addTable(g) {
		return
	}
	d.use(header, number)
	for _, r := range g.rows { // Markdown drops the cells that have no header
		if pieces := d.pieces(r.line); len(pieces) > 0 {
			raw := strings.TrimPrefix(strings.TrimLeft(d.raw[r.line-1], " \t>"), "|")
			cells := strings.Split(strings.ReplaceAll(raw, `\|`, "/"), "|")
			if extra := oneLine(strings.Join(cells[min(len(g.header), len(cells)):], " ")); extra != "" {
				pieces[0].Leftovers = append(pieces[0].Leftovers, extra)
			}
		}
	}
}

func cellsOf(row ast.Node, source []byte) (cells []string) {
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		var b strings.Builder
		writeText(&b, cell, source)
		cells = append(cells, oneLine(unescape(b.String())))
	}
	return cells
}

// writeText writes the words of a node without their markup.
func writeText(b *strings.Builder, node ast.Node, source []byte) {
	switch node := node.(type) {
	case *ast.Text:
		b.Write(util.UnescapePunctuations(node.Value(source)))
	case *ast.String:
		b.Write(node.Value)
	case *ast.AutoLink:
		b.Write(node.Label(source))
	case *ast.RawHTML: // which may be text, such as <name>
		b.WriteString(tag().ReplaceAllString(lineBreak().ReplaceAllString(string(node.Segments.Value(source)), " "), ""))
	case *ast.Emphasis:
		if written := b.String(); written != "" && isDigit(written[len(written)-1]) { // as in 2d6*10 and 1d4*100
			b.WriteByte('*')
			defer b.WriteByte('*')
		}
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		writeText(b, child, source)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
