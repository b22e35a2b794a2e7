package save

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"peril/engine"
	"peril/engine/dice"
	"peril/engine/state"
)

var update = flag.Bool("update", false, "write testdata/format-2.jsonl")

// A format is for ever, so this text may not change once it is released.
func TestFormatTwo(t *testing.T) {
	path := scratch(t)
	h, g := open(t, path)
	h.NoSync = false
	table := state.Map{{Key: "pool", Value: state.Dice{Pool: dice.NewPool(8, 6)}}, {Key: "foes", Value: state.List{state.ID(3), state.Float(0.5)}}}
	play(t, h, g, table, table.With("foes", state.List{state.ID(3)}).With("hp", state.Int(2)))
	must(t, h.Undo(g, 1))
	h.UsePacks([]Pack{{Name: "base", Version: "2"}})
	h.UseSettings([]engine.Assignment{{Path: "limit", Value: "4"}})
	must(t, h.Redo(g, 1))
	amend(t, h, g, 2, table.With("hp", state.Int(3)), state.Bool(true))
	must(t, h.UndoTo(g, 2))
	if *update {
		must(t, os.WriteFile("testdata/format-2.jsonl", contents(t, path), 0o666))
	}
	if got, want := contents(t, path), contents(t, "testdata/format-2.jsonl"); !bytes.Equal(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestFormatOneIsRewrittenAtTheFirstNewRecord(t *testing.T) {
	path, earlierCopy, old := scratch(t), scratch(t), contents(t, "testdata/format-1.jsonl")
	must(t, os.WriteFile(path, old, 0o666))
	must(t, os.WriteFile(earlierCopy, old, 0o666))
	h, g := open(t, path)
	if got := g.Model().Scene().Get("x").String(); got != "pool d8 d6, foes (#3, 0.5)" || !bytes.Equal(contents(t, path), old) {
		t.Fatalf("opening gave %s, and left\n%s", got, contents(t, path))
	}
	first := h.Step(1)
	play(t, h, g, state.Int(2), state.Int(3))
	if _, err := Open(path, Header{}); err == nil {
		t.Error("the lock was lost")
	}
	must(t, h.Copy(earlierCopy))
	must(t, h.Close())
	if data := contents(t, path); !bytes.HasPrefix(data, []byte(magic+`"format":2`)) || !bytes.Equal(data, contents(t, earlierCopy)) {
		t.Errorf("the save is\n%sand its copy\n%s", data, contents(t, earlierCopy))
	}
	reopened, twin := open(t, path)
	if !twin.World().Equal(g.World()) || !reflect.DeepEqual(reopened.Step(1), first) || reopened.Packs()[0].Version != "2" {
		t.Errorf("it came back as %+v, with %v", reopened.Step(1), reopened.Packs())
	}
}

func TestFormatOneSecrets(t *testing.T) {
	for _, c := range []struct {
		line, report       string
		secret, correction bool
	}{
		{"lua print(1)", `"kind":"value"`, true, false},
		{"next", `"kind":"warning"`, true, false},
		{"next", `"kind":"note","gm":true`, true, false},
		{"next", `"kind":"change","field":"story traitor"`, true, false},
		{"next", `"kind":"change","field":"story"`, true, false},
		{` SET\tada.plan flee`, `"kind":"change","title":"Ada","field":"plan"`, true, true},
		{"set ada.hp 0", `"kind":"say"`, false, false},
		{"settle", `"kind":"change","title":"Ada","field":"story"`, false, false},
	} {
		const generator = `"00000000000000000000000000000001"`
		text := fmt.Appendf(nil, `{"line":"%s","reports":[{%s}],"random":[%s,%[3]s]}`, c.line, c.report, generator)
		if r := decodeStep(text, 1).Reports[0]; r.Secret != c.secret || r.Correction != c.correction {
			t.Errorf("%s: got %+v", text, r)
		}
	}
}

func TestFormatOnesArrivalsAreKnownByTheirWording(t *testing.T) {
	const generator = `"00000000000000000000000000000001"`
	text := fmt.Appendf(nil, `{"line":"add","reports":[{"kind":"info","text":"New hero: Ada — luck 2"}],"random":[%s,%[1]s]}`, generator)
	if r := decodeStep(text, 1).Reports[0]; r.Arrival != "hero" || r.Title != "Ada" {
		t.Errorf("got %+v", r)
	}
	if r := decodeStep(text, 2).Reports[0]; r.Arrival != "" {
		t.Errorf("format 2 says which reports are arrivals, but got %+v", r)
	}
}

// growing returns a save in which each of n steps adds to a list and to a map.
func growing(t testing.TB, n int) []byte {
	h, g := New(Header{}), newGame()
	log, seen := state.List{}, state.Map{}
	for i := range n {
		log, seen = append(slices.Clip(log), state.Int(i)), append(slices.Clip(seen), state.Pair{Key: strconv.Itoa(i), Value: state.Bool(true)})
		v := state.Map{{Key: "log", Value: log}, {Key: "seen", Value: seen}}
		step := &engine.Step{Changes: []state.Change{{Field: "x", Old: g.Model().Scene().Get("x"), New: v}}}
		must(t, h.Commit(step))
		must(t, g.Apply(step))
	}
	data, err := new(checksum).encode(&h.header, h.records)
	must(t, err)
	return data
}

func TestASaveGrowsWithWhatChanged(t *testing.T) {
	small, large := growing(t, 30), growing(t, 300)
	if len(large) > 11*len(small) {
		t.Errorf("ten times the steps took %d bytes, from %d", len(large), len(small))
	}
	h, _, err := parse("game", large)
	must(t, err)
	g := newGame()
	must(t, h.Restore(g))
	must(t, h.Undo(g, 2))
	if x := g.Model().Scene().Get("x"); state.Size(x, 1e6) != 2+2*298 || state.At(x, "log", "298") != state.Int(297) {
		t.Errorf("got %v", x)
	}
}

func BenchmarkOpenGrowing(b *testing.B) {
	for _, n := range []int{800, 8000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			data := growing(b, n)
			b.ReportAllocs()
			for b.Loop() {
				_, _, err := parse("game", data)
				must(b, err)
			}
		})
	}
}
