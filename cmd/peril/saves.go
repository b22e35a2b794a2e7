package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"peril/cmd/internal/home"
	"peril/engine"
	"peril/engine/content"
	"peril/engine/save"
	"peril/engine/state"
	"peril/engine/words"
)

// findSave returns the path of the save that is named, or else of the last game.
func findSave(args []string) (string, error) {
	folder, err := home.Find()
	switch {
	case len(args) > 0 && hasGame(args[0]):
		return args[0], nil
	case err != nil:
		return "", err
	case len(args) == 0 && folder.Last() == "":
		return "", errors.New("no game has been played yet; name a save")
	case len(args) == 0:
		return folder.Last(), nil
	}
	if path, found := folder.Locate(args[0]); found {
		return path, nil
	}
	return "", fmt.Errorf("there is no save %q%s", args[0], cmp.Or(words.DidYouMean(args[0], saveNames()), "; give a file, or a name from peril list saves"))
}

func readSave(path string) (*save.History, error) {
	history, err := save.Read(path)
	if err == nil && history.Torn() > 0 {
		warn("%s:%d: the last line was cut short, and is left out", path, history.Torn())
	}
	return history, err
}

func saveNames() (names []string) {
	if folder, err := home.Find(); err == nil {
		saves, _ := folder.Saves() // they are only for hints
		for _, s := range saves {
			names = append(names, s.Name)
		}
	}
	return names
}

func listSaves() ([]engine.Report, error) {
	folder, err := home.Find()
	if err != nil {
		return nil, err
	}
	saves, err := folder.Saves()
	if err != nil {
		return nil, err
	}
	r := engine.Report{Kind: engine.TableReport, Title: "Saves", Text: "Saves", Columns: []string{"Save", "Played", "Steps", "Scene"}}
	for _, s := range saves {
		row := []string{s.Name, s.Info.ModTime().Format("2006-01-02 15:04"), "", "cannot be read; peril export says why"}
		if history, err := save.Read(s.Path); err == nil {
			row[2], row[3] = strconv.Itoa(history.Len()), standing(history)
		}
		if s.Path == folder.Last() {
			row[3] += " (peril resumes this)"
		}
		r.Rows, r.Text = append(r.Rows, row), r.Text+"\n"+strings.Join(row, " | ")
	}
	if len(saves) == 0 {
		return []engine.Report{r}, nil
	}
	return []engine.Report{r, report(engine.TipReport, "To carry on with one: peril play --save NAME")}, nil
}

// standing says how far a saved game has got. It needs none of the game's packs.
func standing(history *save.History) string {
	g := engine.New(nil, engine.Options{})
	if err := history.Restore(g); err != nil || g.Model().Round() == 0 {
		return "no scene yet"
	}
	text := fmt.Sprintf("%s, round %d", g.Model().Scene().Text(state.NameField), g.Model().Round())
	if g.Model().Outcome() != content.Playing {
		text += ": " + g.Model().Outcome()
	}
	return text
}

func showSave(path string) ([]engine.Report, error) {
	history, err := readSave(path)
	if err != nil {
		return nil, err
	}
	var packs []string
	for _, p := range history.Packs() {
		if p.Asked {
			packs = append(packs, p.Path)
		}
	}
	return append([]engine.Report{report(engine.HeadingReport, "%s", standing(history))}, items(
		"File", path,
		"Steps", strconv.Itoa(history.Len()),
		"Seed", strconv.FormatUint(history.Header().Seed, 10),
		"Packs", strings.Join(packs, ", "),
	)...), nil
}
