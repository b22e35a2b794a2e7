package save

import (
	"path/filepath"
	"slices"

	"peril/engine"
	"peril/engine/words"
)

// A Header is what a game was started with.
type Header struct {
	Seed     uint64
	Settings []engine.Assignment
	Packs    []Pack
}

// A Pack is one that was loaded.
type Pack struct {
	Name     string
	Version  string
	Path     string // absolute, as the system that saved it spells paths; empty if it is bundled
	Relative string // the same from the save's folder, with forward slashes; may be empty
	Asked    bool   // the user named it
}

// A setup is the packs and settings that a game is played with.
type setup struct {
	packs    []Pack
	settings []engine.Assignment
}

// changesFrom returns the records that turn old into s.
func (s setup) changesFrom(old setup) (records []record) {
	if !slices.Equal(s.packs, old.packs) {
		records = append(records, record{kind: packsRecord, setup: &s})
	}
	if !slices.Equal(s.settings, old.settings) {
		records = append(records, record{kind: settingsRecord, setup: &s})
	}
	return records
}

// Packs returns the packs that the game was last played with.
func (h *History) Packs() []Pack { return h.recorded.packs }

// UsePacks says which packs are loaded now, and fills in Relative where that is
// empty. A change is recorded along with whatever is recorded next, so that
// looking at a save never alters it.
func (h *History) UsePacks(packs []Pack) {
	packs = slices.Clone(packs)
	for i, p := range packs {
		if p.Relative == "" && p.Path != "" && h.file != nil {
			packs[i].Relative = relativeTo(h.file.path, p.Path)
		}
	}
	if h.current.packs = packs; len(h.records) == 0 {
		h.header.Packs, h.recorded.packs = packs, packs
	}
}

// relativeTo returns the way from a save's folder to an absolute path, or "" if
// there is none, as between two drives.
func relativeTo(save, path string) string {
	folder, err := filepath.Abs(filepath.Dir(save))
	if err != nil {
		return ""
	}
	relative, _ := filepath.Rel(folder, path)
	return filepath.ToSlash(relative)
}

// Settings returns the settings in force: all that the game has ever been given,
// each with its latest value.
func (h *History) Settings() []engine.Assignment { return h.current.settings }

// UseSettings adds to the settings in force, replacing any for the same path.
// They are recorded as packs are.
func (h *History) UseSettings(given []engine.Assignment) {
	settings := slices.Clone(h.current.settings)
	for _, set := range given {
		settings = slices.DeleteFunc(settings, func(old engine.Assignment) bool { return words.Same(old.Path, set.Path) })
		settings = append(settings, set)
	}
	if h.current.settings = settings; len(h.records) == 0 {
		h.header.Settings, h.recorded.settings = settings, settings
	}
}
