// Package docs holds the manual, so that the program can show it.
package docs

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.md
var files embed.FS

// A Page is one page of the manual.
type Page struct {
	Name  string // of its file, without ".md"
	Title string
	Text  string // Markdown
}

// Pages returns the manual's pages, sorted by name.
func Pages() []Page {
	names, _ := fs.Glob(files, "*.md") // what is embedded can be read
	pages := make([]Page, len(names))
	for i, name := range names {
		data, _ := files.ReadFile(name)
		text := strings.ReplaceAll(string(data), "\r\n", "\n")
		title, _, _ := strings.Cut(text, "\n")
		pages[i] = Page{strings.TrimSuffix(name, ".md"), strings.TrimLeft(title, "# "), text}
	}
	return pages
}
