package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/state"
	"peril/engine/words"
)

// format is the newest version of the file's format, and the one written.
const format = 1

// headerType is the type of the first line, and magic is how that line starts.
const (
	headerType = "peril save"
	magic      = `{"type":"` + headerType + `",`
)

// An entry is one line of the file. Its type says which fields it has.
type entry struct {
	Type string `json:"type"`

	Format   int       `json:"format,omitempty"`
	Seed     *uint64   `json:"seed,omitempty,string"`
	Settings []setting `json:"settings,omitempty"`
	Packs    []Pack    `json:"packs,omitempty"`

	Steps int `json:"steps,omitempty"`

	Line    string           `json:"line,omitempty"`
	Answers []string         `json:"answers,omitempty"`
	Rolled  []dice.Rolled    `json:"rolled,omitempty"`
	Reports []report         `json:"reports,omitempty"`
	Changes []change         `json:"changes,omitempty"`
	Random  []dice.Generator `json:"random,omitempty"` // before and after
}

type setting struct {
	Path  string `json:"path"`
	Value string `json:"value"`
}

type report struct{ engine.Report }

type change struct {
	Entity state.ID `json:"entity"`
	Field  string   `json:"field"`
	Old    any      `json:"old,omitempty"`
	New    any      `json:"new,omitempty"`
}

func (h Header) entry() entry {
	e := entry{Type: headerType, Format: format, Seed: &h.Seed, Packs: h.Packs}
	for _, s := range h.Settings {
		e.Settings = append(e.Settings, setting(s))
	}
	return e
}

func (e *entry) header() Header {
	h := Header{Packs: e.Packs}
	if e.Seed != nil {
		h.Seed = *e.Seed
	}
	for _, s := range e.Settings {
		h.Settings = append(h.Settings, engine.Assignment(s))
	}
	return h
}

func (r record) entry() entry {
	switch {
	case r.undo > 0:
		return entry{Type: "undo", Steps: r.undo}
	case r.redo > 0:
		return entry{Type: "redo", Steps: r.redo}
	case r.packs != nil:
		return entry{Type: "packs", Packs: r.packs}
	}
	s := r.step
	e := entry{Type: "step", Line: s.Line, Answers: s.Answers, Rolled: s.Rolled, Random: []dice.Generator{s.Before, s.After}}
	for _, r := range s.Reports {
		e.Reports = append(e.Reports, report{r})
	}
	for _, c := range s.Changes {
		e.Changes = append(e.Changes, change{c.Entity, c.Field, plain(c.Old), plain(c.New)})
	}
	return e
}

func (e *entry) record() (r record, err error) {
	switch e.Type {
	case "undo":
		r.undo = e.Steps
	case "redo":
		r.redo = e.Steps
	case "packs":
		r.packs = append([]Pack{}, e.Packs...)
	case "step":
		r.step, err = e.step()
	default:
		err = fmt.Errorf("there is no record of type %q", e.Type)
	}
	return r, err
}

// step cleans all that is to be shown, since anyone may have written the file.
func (e *entry) step() (s *engine.Step, err error) {
	if len(e.Random) != 2 {
		return nil, errors.New("it lacks the state of the generator")
	}
	s = &engine.Step{Line: words.Clean(e.Line), Answers: e.Answers, Rolled: e.Rolled, Before: e.Random[0], After: e.Random[1]}
	cleanAll(s.Answers)
	for _, r := range e.Reports {
		s.Reports = append(s.Reports, r.clean())
	}
	s.Changes, err = each(e.Changes, func(c change) (state.Change, error) {
		old, oldErr := valueOf(c.Old)
		v, err := valueOf(c.New)
		return state.Change{Entity: c.Entity, Field: c.Field, Old: old, New: v}, errors.Join(oldErr, err)
	})
	return s, err
}

func (r report) clean() engine.Report {
	if r.Secret {
		r.Kind = engine.NoteReport
	}
	for _, text := range []*string{&r.Text, &r.Title, &r.Cause, &r.Field, &r.Old, &r.New} {
		*text = words.Clean(*text)
	}
	for i := range r.Dice {
		r.Dice[i].Source = words.Clean(r.Dice[i].Source)
	}
	cleanAll(r.Columns)
	for _, row := range r.Rows {
		cleanAll(row)
	}
	return r.Report
}

func cleanAll(texts []string) {
	for i, text := range texts {
		texts[i] = words.Clean(text)
	}
}

// A checksum is the CRC-32 of every line so far, each taken up to its seal. It
// runs on from line to line, so that a line lost or moved is noticed too.
type checksum uint32

// sealStart opens the last member of each line. JSON escapes quotes, so no text
// can hold it.
const (
	sealStart  = `,"sum":"`
	sealLength = len(sealStart + `01234567"}`)
)

// seal takes body into the sum, and returns what ends its line.
func (sum *checksum) seal(body []byte) string {
	*sum = checksum(crc32.Update(uint32(*sum), crc32.IEEETable, body))
	return fmt.Sprintf(`%s%08x"}`, sealStart, uint32(*sum))
}

// encode returns the lines of the header, if there is one, and the records.
func (sum *checksum) encode(header *Header, records []record) ([]byte, error) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	put := func(e entry) error {
		start := lines.Len()
		if err := encoder.Encode(e); err != nil {
			return err
		}
		lines.Truncate(lines.Len() - len("}\n"))
		lines.WriteString(sum.seal(lines.Bytes()[start:]) + "\n")
		return nil
	}
	if header != nil {
		if err := put(header.entry()); err != nil {
			return nil, err
		}
	}
	for _, r := range records {
		if err := put(r.entry()); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}

// decode reads the next line, which has lost its line ending.
func (sum *checksum) decode(line []byte) (*entry, error) {
	end := len(line) - sealLength
	if end < 0 || string(line[end:]) != sum.seal(line[:end]) {
		return nil, errors.New("its checksum is wrong, so it has been altered or a line before it is missing")
	}
	var e entry
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	return &e, decoder.Decode(&e)
}
