package content_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"peril/engine/content"
	"peril/engine/words"
)

// sample has the game "game", which needs "base", and "mine", which was asked
// for. The other two packs are only installed.
func sample() *content.Content {
	base, game := &content.Pack{Name: "base"}, &content.Pack{Name: "game", Needs: []string{"base"}}
	mine := &content.Pack{Name: "mine", Asked: true}
	c := &content.Content{
		Packs:  []*content.Pack{base, game, mine, {Name: "idle", Needs: []string{"other"}}, {Name: "other"}},
		Active: []*content.Pack{base, game, mine},
	}
	for id := range strings.FieldsSeq("base:fire mine:fire idle:fire other:fire game:fog other:fog idle:bog other:bog base:black-death base:black-ice") {
		pack, short, _ := strings.Cut(id, ":")
		name := words.Title(short)
		if short == "black-death" {
			name = "The Plague"
		}
		c.Definitions.Add(&content.Definition{Ref: content.Ref{Pack: pack, Short: short}, Name: name})
	}
	return c
}

func outcome(d *content.Definition, err error) string {
	if err != nil {
		return err.Error()
	}
	return d.ID()
}

func TestFind(t *testing.T) {
	c := sample()
	for _, test := range []struct{ from, name, want string }{
		{"idle", "fire", "idle:fire"},
		{"game", "fire", "base:fire"},
		{"idle", "fog", "other:fog"},
		{"", "fire", "mine:fire"},
		{"", "fog", "game:fog"},
		{"", "other:fire", "other:fire"},
		{"", "BASE:Black Ice", "base:black-ice"},
		{"", "bog", `the thing "bog" could be idle:bog or other:bog; give one of those in full`},
		{"", "fier", `there is no thing "fier"; did you mean "fire"?`},
		{"", "game:fire", `there is no thing "game:fire"; did you mean "fire"?`},
	} {
		if got := outcome(c.Definitions.Find("thing", test.name, c.From(test.from))); got != test.want {
			t.Errorf("%q from %q: got %s, want %s", test.name, test.from, got, test.want)
		}
	}
}

func TestMatch(t *testing.T) {
	c := sample()
	match := func(typed string) (*content.Definition, error) {
		return c.Definitions.Match("thing", typed, c.From(""), func(d *content.Definition) string { return d.Name })
	}
	for typed, want := range map[string]string{"fire": "mine:fire", "fi": "mine:fire", "plag": "base:black-death", "death": "base:black-death", "ice": "base:black-ice"} {
		if got := outcome(match(typed)); got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
	for typed, want := range map[string]bool{"bog": false, "zebra": true} {
		_, err := match(typed)
		if _, missing := errors.AsType[*content.Missing](err); err == nil || missing != want {
			t.Errorf("%q: got %v; want an error, missing: %v", typed, err, want)
		}
	}
}

func TestIndex(t *testing.T) {
	x := &sample().Definitions
	if x.Add(&content.Definition{Ref: content.Ref{Pack: "base", Short: "Black_Ice"}}) || len(x.All()) != 10 {
		t.Error("an id was added twice")
	}
	if x.Get("base:fire") != x.All()[0] || x.Get("fire") != nil {
		t.Error("Get takes full ids, and only those")
	}
	if got, want := x.Shorts(), []string{"black-death", "black-ice", "bog", "fire", "fog"}; !slices.Equal(got, want) {
		t.Errorf("Shorts() = %q, want %q", got, want)
	}
}

func TestPacks(t *testing.T) {
	c := sample()
	if c.Pack("idle") != c.Packs[3] || c.Pack("gone") != nil || c.IsActive("idle") || !c.IsActive("base") {
		t.Error("idle should be loaded but not active, base active, and gone neither")
	}
}

func TestOrigin(t *testing.T) {
	d := &content.Definition{Place: content.Place{Line: 1}, Origins: map[string]content.Place{"a": {Line: 2}, "a.b": {Line: 3}}}
	for path, want := range map[string]int{"": 1, "x": 1, "a": 2, "a x y": 2, "a b": 3, "a b c": 3} {
		if got := d.Origin(strings.Fields(path)...).Line; got != want {
			t.Errorf("Origin(%s) is line %d, want %d", path, got, want)
		}
	}
}

func TestProblems(t *testing.T) {
	problems := content.Problems{{Place: content.Place{File: "a.toml", Line: 7}, Msg: "one"}, {Place: content.Place{File: "b.zip"}, Msg: "two"}}
	if got, want := problems.Error(), "a.toml:7: one\nb.zip: two"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
