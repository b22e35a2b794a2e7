package export

import (
	_ "embed" // for the page
	"html/template"
	"io"
	"slices"
)

//go:embed page.html
var pageTemplate string

// WriteHTML writes the document as one web page, which needs no other file.
func (d Document) WriteHTML(w io.Writer) error {
	page, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	title := "The story so far"
	if i := slices.IndexFunc(d.blocks, func(b block) bool { return b.Kind == titleBlock }); i >= 0 {
		title = d.blocks[i].Text
	}
	return page.Execute(w, struct {
		Title  string
		Blocks []block
	}{title, d.blocks})
}
