package save

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/state"
)

func testHeader() Header {
	return Header{
		Seed:     math.MaxUint64,
		Settings: []engine.Assignment{{Path: "limit", Value: "3"}},
		Packs:    []Pack{{Name: "base", Version: "1"}, {Name: "mine", Path: "/packs/mine.toml", Relative: "mine.toml", Asked: true}},
	}
}

func newGame() *engine.Game { return engine.New(nil, engine.Options{Seed: testHeader().Seed}) }

// stepOf returns the step that would store v in the scene, leaving g as it is.
func stepOf(g *engine.Game, v state.Value) *engine.Step {
	after := g.World().Random
	rolled := []dice.Rolled{{Die: 6, Face: after.Roll(6), Source: "luck"}}
	return &engine.Step{
		Line:    "set scene.x " + state.Format(v, nil),
		Seat:    engine.Seat{Role: engine.PlayerRole, Characters: []state.ID{3}},
		Time:    time.Date(2026, 3, 1, 20, 15, 0, 0, time.UTC),
		Prompts: []engine.Answer{{ID: "sure", Who: "Zoë", Value: "yes"}},
		Answers: []string{"sure=yes"},
		Rolled:  rolled,
		Reports: []engine.Report{{Kind: engine.RollReport, Text: "Zoë <rolls>", Dice: rolled}, {Kind: engine.NoteReport, Text: "secret", Secret: true}},
		Changes: []state.Change{{Entity: state.SceneID, Field: "x", Old: g.Model().Scene().Get("x"), New: v}},
		Before:  g.World().Random,
		After:   after,
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got error %v, want one with %q", err, part)
	}
}

func play(t testing.TB, h *History, g *engine.Game, values ...state.Value) {
	t.Helper()
	for _, v := range values {
		step := stepOf(g, v)
		must(t, h.Commit(step))
		must(t, g.Apply(step))
	}
}

func open(t testing.TB, path string) (*History, *engine.Game) {
	t.Helper()
	h, err := Open(path, testHeader())
	must(t, err)
	t.Cleanup(func() { must(t, h.Close()) })
	h.NoSync = true
	g := newGame()
	must(t, h.Restore(g))
	return h, g
}

func contents(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

func scratch(t testing.TB) string { return filepath.Join(t.TempDir(), "game.peril") }

// saved returns a save whose steps store 1 to n.
func saved(t testing.TB, n int) []byte {
	h, g := New(testHeader()), newGame()
	for i := range n {
		play(t, h, g, state.Int(i+1))
	}
	data, err := new(checksum).encode(&h.header, h.records)
	must(t, err)
	return data
}

func TestEveryValueComesBack(t *testing.T) {
	values := []state.Value{
		state.Int(0), state.Int(-1 << 31), state.Float(0.1), state.Float(1e-9), state.Bool(false), state.Bool(true),
		state.Text(""), state.Text("3"), state.Text("\x1b \"é\"\n" + sealStart), nil, state.Text("caf\xe9"),
		state.Dice{}, state.Dice{Pool: dice.NewPool(10, 8, 8)}, state.ID(0), state.ID(7), state.List{}, state.Map{},
		state.List{state.Int(1), nil, state.List{state.ID(1)}},
		state.Map{{Key: "z", Value: state.Int(1)}, {Key: "dice", Value: state.Map{{Key: "\xff", Value: state.Bool(false)}}}, {Key: "a", Value: state.Text("")}},
	}
	path := scratch(t)
	h, g := open(t, path)
	play(t, h, g, values...)
	read, err := Read(path)
	must(t, err)
	g = newGame()
	for i, want := range values {
		must(t, g.Apply(read.Step(i+1)))
		if got := g.Model().Scene().Get("x"); !state.Equal(got, want) {
			t.Errorf("%#v came back as %#v", want, got)
		}
	}
	if got, want := read.Steps()[0], h.Steps()[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("step: got %+v, want %+v", got, want)
	}
	if got := read.Header(); !reflect.DeepEqual(got, testHeader()) {
		t.Errorf("header: got %+v", got)
	}
}

func TestUndoAndRedoLastAcrossRestarts(t *testing.T) {
	path := scratch(t)
	h, g := open(t, path)
	reopen := func(inForce, undone int, x state.Value) {
		t.Helper()
		before := g
		must(t, h.Close())
		h, g = open(t, path)
		if len(h.Steps()) != inForce || len(h.Undone()) != undone || g.Model().Scene().Get("x") != x || !g.World().Equal(before.World()) {
			t.Fatalf("got %d steps, %d undone and x = %v", len(h.Steps()), len(h.Undone()), g.Model().Scene().Get("x"))
		}
	}
	play(t, h, g, state.Int(1), state.Int(2), state.Int(3))
	must(t, h.Undo(g, 3))
	reopen(0, 3, nil)
	must(t, h.Redo(g, 2))
	reopen(2, 1, state.Int(2))
	play(t, h, g, state.Int(9))
	reopen(3, 0, state.Int(9))
	for _, err := range []error{h.Redo(g, 1), h.Undo(g, 4), h.Undo(g, 0), h.Redo(g, -1)} {
		wantError(t, err, "cannot")
	}
	reopen(3, 0, state.Int(9))
}

func TestPacksAreRecordedOnlyWithTheNextStep(t *testing.T) {
	path, before := scratch(t), saved(t, 1)
	must(t, os.WriteFile(path, before, 0o666))
	h, g := open(t, path)
	packs := []Pack{{Name: "other", Path: filepath.Join(filepath.Dir(path), "packs", "caf\xe9")}}
	if h.UsePacks(packs); !bytes.Equal(contents(t, path), before) {
		t.Error("the save changed with no step")
	}
	play(t, h, g, state.Int(2), state.Int(3))
	read, err := Read(path)
	must(t, err)
	if packs[0].Relative = "packs/caf\xe9"; !slices.Equal(read.Packs(), packs) || bytes.Count(contents(t, path), []byte(`"type":"packs"`)) != 1 {
		t.Errorf("got packs %v from\n%s", read.Packs(), contents(t, path))
	}
}

func TestCutAtEveryByte(t *testing.T) {
	whole, path := saved(t, 2), scratch(t)
	for cut := range len(whole) + 1 {
		must(t, os.WriteFile(path, whole[:cut], 0o666))
		lines := bytes.Count(whole[:min(cut+1, len(whole))], []byte("\n")) // that are whole, with or without the newline
		torn := 0
		if cut > 0 && whole[cut-1] != '\n' && whole[cut] != '\n' {
			torn = lines + 1
		}
		h, g := open(t, path)
		if len(h.Steps()) != max(lines-1, 0) || h.Torn() != torn {
			t.Fatalf("cut at %d: got %d steps and torn line %d", cut, len(h.Steps()), h.Torn())
		}
		for i := len(h.Steps()); i < 3; i++ {
			play(t, h, g, state.Int(i+1))
		}
		must(t, h.Close())
		if got := contents(t, path); !bytes.Equal(got, saved(t, 3)) {
			t.Fatalf("cut at %d: playing on gave\n%s", cut, got)
		}
	}
}

func TestOtherTornEndings(t *testing.T) {
	whole := saved(t, 2)
	holed := bytes.Clone(whole)
	clear(holed[len(holed)-100 : len(holed)-50])
	for _, data := range [][]byte{holed, slices.Concat(whole[:len(whole)-30], []byte("\n")), slices.Concat(saved(t, 1), make([]byte, 512))} {
		h, _, err := parse("game", data)
		if must(t, err); len(h.Steps()) != 1 || h.Torn() != 3 {
			t.Errorf("got %d steps and torn line %d from %q", len(h.Steps()), h.Torn(), data)
		}
	}
}

func TestNoAlteredByteGoesUnnoticed(t *testing.T) {
	whole := saved(t, 3)
	for i := range len(saved(t, 2)) {
		for _, b := range []byte{whole[i] ^ 1, 0, '\n'} {
			data := bytes.Clone(whole)
			if data[i] = b; b == whole[i] {
				continue
			}
			if _, _, err := parse("game", data); err == nil {
				t.Fatalf("byte %d became %q unnoticed", i, b)
			}
		}
	}
}

func TestWhatCannotBeOpenedIsUntouched(t *testing.T) {
	whole := string(saved(t, 3))
	lines := strings.SplitAfter(whole, "\n")
	forged := func(records ...record) string {
		data, err := new(checksum).encode(&Header{}, records)
		must(t, err)
		return string(data)
	}
	for _, test := range []struct{ data, want string }{
		{"my notes", "not a Peril save"},
		{"{}\n", "not a Peril save"},
		{"\n" + whole, "not a Peril save"},
		{strings.Replace(whole, `"format":2`, `"format":3`, 1), "newer Peril, in format 3"},
		{strings.Replace(whole, `scene.x 2`, `scene.x 7`, 1), ":3: the save is damaged"},
		{strings.Replace(whole, `scene.x 3`, `scene.x 7`, 1), ":4: the save is damaged"},
		{lines[0] + lines[1] + lines[3], ":3: the save is damaged"},
		{lines[0] + lines[1][:40] + "\n" + lines[2], ":2: the save is damaged"},
		{forged(record{kind: undoRecord, n: 1}), "cannot undo"},
		{forged(record{kind: stepRecord, steps: nodesOf(&engine.Step{Changes: []state.Change{{Entity: 9, Field: "x", New: state.Int(1)}}})}), "does not follow"},
	} {
		path := scratch(t)
		must(t, os.WriteFile(path, []byte(test.data), 0o666))
		for range 2 { // the lock is released too
			_, err := Open(path, Header{})
			wantError(t, err, test.want)
		}
		if string(contents(t, path)) != test.data {
			t.Errorf("%q was altered", test.data)
		}
	}
}

func TestASaveSurvivesAnEditor(t *testing.T) {
	path := scratch(t)
	must(t, os.WriteFile(path, []byte("\uFEFF"+strings.ReplaceAll(string(saved(t, 2)), "\n", "\r\n")+"\r\n"), 0o666))
	h, g := open(t, path)
	play(t, h, g, state.Int(3))
	read, err := Read(path)
	if must(t, err); len(read.Steps()) != 3 {
		t.Errorf("got %d steps", len(read.Steps()))
	}
}

func TestEscapeCodesAreNotReadBack(t *testing.T) {
	const bad = "\x1b[2J"
	path := scratch(t)
	r := engine.Report{Text: bad, Title: bad, Cause: bad, Field: bad, Old: bad, New: bad, Columns: []string{bad}, Rows: [][]string{{bad}}, Dice: []dice.Rolled{{Die: 4, Source: bad}}}
	must(t, Write(path, Header{}, []*engine.Step{{Line: bad, Prompts: []engine.Answer{{ID: bad, Who: bad, Value: bad}}, Rolled: r.Dice, Answers: []string{bad}, Reports: []engine.Report{r}}}))
	h, err := Read(path)
	must(t, err)
	if got := fmt.Sprintf("%#v", *h.Steps()[0]); strings.Contains(got, `\x1b`) {
		t.Errorf("got %s", got)
	}
}
