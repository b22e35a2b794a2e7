package workshop

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/BurntSushi/toml"

	"peril/docs"
	"peril/engine/words"
	"peril/scripting"
)

// Originals returns the packs that [Copy] takes: the bundled ones and the examples.
func Originals() []*scripting.Pack {
	return slices.Concat(scripting.Bundled(), scripting.PacksIn(docs.Examples()))
}

// A Copied pack is a folder that holds a copy of another.
type Copied struct {
	*NewPack

	// StandsIn is the original's name, if the copy has had to keep it because the
	// bundled games need that pack. Given with --pack, it takes the original's place.
	StandsIn string
}

// Copy writes one of the [Originals] as a folder in the current one, under a new name.
func Copy(ctx context.Context, original, name string) (*Copied, error) {
	from, err := findOriginal(original)
	if err != nil {
		return nil, err
	}
	id, name, err := nameAndID(name)
	if err != nil {
		return nil, err
	}
	files, err := from.Files()
	if err != nil {
		return nil, err
	}
	copied := &Copied{}
	if needed, err := isNeededByAGame(from.Name); err != nil {
		return nil, err
	} else if needed {
		copied.StandsIn = from.Name
	} else if err := rename(files, from.Name, id, name); err != nil {
		return nil, err
	}
	if err := addEditorFiles(ctx, files); err != nil {
		return nil, err
	}
	inFolder := map[string][]byte{}
	for file, data := range files {
		inFolder[path.Join(id, file)] = data
	}
	if copied.NewPack, err = plan(id, true, inFolder); err != nil {
		return nil, err
	}
	return copied, writeFiles(".", inFolder)
}

func findOriginal(name string) (*scripting.Pack, error) {
	var known []string
	for _, p := range Originals() {
		if words.Same(p.Name, name) || words.Same(p.Name+".toml", name) {
			return p, nil
		}
		known = append(known, p.Name)
	}
	return nil, fmt.Errorf("there is no bundled or example pack %q%s", name, words.Hint(name, known))
}

func isNeededByAGame(name string) (bool, error) {
	rules, _, err := scripting.Load(scripting.Options{})
	if err != nil {
		return false, err
	}
	all, err := rules.Content("", "")
	if err != nil {
		return false, err
	}
	for _, p := range all.Packs {
		if slices.Contains(p.Needs, name) {
			return true, nil
		}
	}
	return false, nil
}

// rename changes a pack's name wherever its own files use it: in the manifest, in
// full ids and, for a game, wherever the game is named.
func rename(files map[string][]byte, old, id, title string) error {
	var manifest map[string]toml.Primitive
	if _, err := toml.Decode(string(files["pack.toml"]), &manifest); err != nil {
		return err
	}
	old = regexp.QuoteMeta(old)
	uses := []*regexp.Regexp{regexp.MustCompile(`(["'\s=!])` + old + `(:[\pL"])`)}
	if _, isGame := manifest["game"]; isGame {
		uses = append(uses, regexp.MustCompile(`(")`+old+`(")`), regexp.MustCompile(`\b((?:scene|game|scene\.id) )`+old+`([^\w-])`))
	}
	for file := range files {
		for _, use := range uses {
			files[file] = use.ReplaceAll(files[file], []byte("${1}"+id+"${2}"))
		}
	}

	head, err := toml.Marshal(map[string]string{"name": id, "title": title})
	body := files["pack.toml"]
	top := len(body)
	if header := regexp.MustCompile(`(?m)^\[`).FindIndex(body); header != nil {
		top = header[0]
	}
	files["pack.toml"] = slices.Concat(head, regexp.MustCompile(`(?m)^(name|title) *=.*\n`).ReplaceAll(body[:top], nil), body[top:])
	return err
}
