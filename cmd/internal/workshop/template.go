package workshop

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"peril/engine/line"
	"peril/engine/words"
	"peril/scripting"
)

// templates has a folder for each template that belongs to no game.
//
//go:embed all:templates
var templates embed.FS

// A Template is the files of a pack, with placeholders for its name. In the name
// of a file, ID stands for the id.
type Template struct {
	name     string
	game     string // that it belongs to, if any
	isFolder bool
	files    map[string][]byte
}

// GeneralTemplates returns the names of the templates that belong to no game.
func GeneralTemplates() []string { return []string{"hazard", "scene", "pack", "game"} }

// An UnknownTemplate is the error for a name that no template has.
type UnknownTemplate struct {
	Name, Game string
	Known      []string
}

func (e *UnknownTemplate) Error() string {
	return fmt.Sprintf("there is no template for a %q, in general or in the game %q%s", e.Name, e.Game, words.Hint(e.Name, e.Known))
}

// FindTemplate returns a general template, or the one that a game's pack keeps as
// templates/NAME.toml.tmpl, with any .lua.tmpl and .play.tmpl beside it.
func FindTemplate(ctx context.Context, o scripting.Options, name, game string) (*Template, error) {
	if slices.Contains(GeneralTemplates(), name) {
		return generalTemplate(ctx, name)
	}
	p, err := scripting.Named(o, game)
	if err != nil {
		return nil, err
	}
	files, err := p.Files()
	if err != nil {
		return nil, err
	}
	t, known := &Template{name: name, game: p.Name, files: map[string][]byte{}}, GeneralTemplates()
	for _, file := range slices.Sorted(maps.Keys(files)) {
		dir, base := path.Split(file)
		if kind, ext, _ := strings.Cut(strings.TrimSuffix(base, ".tmpl"), "."); dir == "templates/" && path.Ext(base) == ".tmpl" {
			if ext == "toml" {
				known = append(known, kind)
			}
			if words.Same(kind, name) {
				t.files["ID."+ext] = files[file]
			}
		}
	}
	if t.files["ID.toml"] == nil {
		return nil, &UnknownTemplate{name, p.Name, known}
	}
	return t, nil
}

func generalTemplate(ctx context.Context, name string) (*Template, error) {
	t, root := &Template{name: name, files: map[string][]byte{}}, "templates/"+name
	err := fs.WalkDir(templates, root, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			t.files[strings.TrimPrefix(file, root+"/")], err = templates.ReadFile(file)
		}
		return err
	})
	if t.isFolder = t.files["pack.toml"] != nil; err == nil && t.isFolder {
		err = addEditorFiles(ctx, t.files)
	}
	return t, err
}

// addEditorFiles adds what the Lua Language Server needs to a folder pack's files.
func addEditorFiles(ctx context.Context, files map[string][]byte) error {
	var errs [3]error
	files[".luarc.json"], errs[0] = templates.ReadFile("templates/luarc.json")
	files["types/standard.lua"], errs[1] = templates.ReadFile("templates/standard.lua.tmpl")
	files["types/peril.lua"], errs[2] = describe(ctx, "peril.lua.tmpl")
	return errors.Join(errs[:]...)
}

// render returns the files for a name, by their paths from the current folder.
func (t *Template) render(id, name string) (map[string][]byte, error) {
	pair, err := toml.Marshal(map[string]string{id: name})
	if err != nil {
		return nil, err
	}
	key, title, _ := strings.Cut(strings.TrimSpace(string(pair)), " = ")
	word := id
	if !words.Same(id, name) {
		word = line.Quote(name)
	}
	fill := strings.NewReplacer("{{.ID}}", id, "{{.Key}}", key, "{{.Title}}", title, "{{.Word}}", word, "{{.Game}}", t.game)
	files := map[string][]byte{}
	for file, data := range t.files {
		text, err := words.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("the template for a %s: %w", t.name, err)
		}
		if path.Ext(file) != ".tmpl" { // a new game's own templates are filled in later
			text = fill.Replace(text)
		}
		if file = strings.Replace(file, "ID", id, 1); t.isFolder {
			file = path.Join(id, file)
		}
		files[file] = []byte(text)
	}
	return files, nil
}
