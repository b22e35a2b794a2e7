package state

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// A game is a scope with two settings, one trait and one entity.
type game struct{ *World }

func newGame() game {
	g := game{NewWorld(1)}
	g.Create("p:k", "Big Al")
	return g
}

func (game) Setting(name string) Value {
	return table("limit", 5, "colours", list("Red", "Royal Blue", "none")).Get(name)
}

func (g game) Named(name string) (*Entity, error) { return g.World.Named(name) }

func (game) Params(trait string) (string, Fields, error) {
	switch trait {
	case "glow", "p:glow":
		return "p:glow", Fields{{Name: "range", Type: Type{Base: IntType}, Default: Int(1)}}, nil
	case "later":
		return "", nil, nil
	}
	return "", nil, fmt.Errorf("no trait %q", trait)
}

func typed(name string, spec ...any) *Type {
	f, err := NewField("f", append(table("type", name), table(spec...)...))
	if err != nil {
		panic(err)
	}
	return &f.Type
}

// A refusal is part of the error that a test wants.
type refusal string

func check(t *testing.T, what string, got Value, err error, want any) {
	t.Helper()
	if part, refused := want.(refusal); refused != (err != nil) || refused && !strings.Contains(err.Error(), string(part)) {
		t.Errorf("%s = %v, %v; want %v", what, got, err, want)
	} else if !refused {
		same(t, what, got, want)
	}
}

func clock() *Type {
	return typed("record", "fields", table("size", 4, "label", table("type", "text", "required", true)))
}

func TestFit(t *testing.T) {
	bounded, colour := typed("int", "min", 0, "max", "rules.limit"), typed("text", "options", "rules.colours")
	for _, test := range []struct {
		t        *Type
		in, want any
	}{
		{bounded, 5, 5},
		{bounded, 6, refusal("the most is 5")},
		{bounded, -1, refusal("the least is 0")},
		{bounded, 1.5, refusal("not a whole number")},
		{bounded, "1", refusal(`"1" is not a number`)},
		{bounded, nil, nil},
		{typed("number"), 1.5, 1.5},
		{typed("bool"), 1, refusal("true or false")},
		{colour, "royal-blue", "Royal Blue"},
		{colour, "Rad", refusal(`did you mean "Red"?`)},
		{typed("entity"), "Al", refusal("in play")},
		{typed("dice"), list("d6", "2d8"), pool("2d8 d6")},
		{typed("dice"), nil, Dice{}},
		{typed("dice"), "2d6+1", refusal("")},
		{typed("dice", "ladder", true), "8,6+d4", pool("d8 d6 d4")},
		{typed("dice", "ladder", true), "d20", refusal("d20 cannot be used")},
		{typed("die", "ladder", true), 8, pool("d8")},
		{typed("dice", "ladder", true), "10+8", pool("d10 d8")},
		{typed("dice", "ladder", true), "2d6+4", refusal("write d4 for a die")},
		{typed("list of text"), "water, cold", list("water", "cold")},
		{typed("list of text"), "fire,ice, and salt water ,", list("fire", "ice", "salt water")},
		{typed("list of text"), list("Tall, Dark and Handsome"), list("Tall, Dark and Handsome")},
		{typed("list of word"), list("water; cold", " salt", "火，水"), list("water", "cold", "salt", "火", "水")},
		{typed("list of word"), "water or cold", list("water", "cold")},
		{typed("list of word"), list("fire, holy water and salt", "iron, or oak"), list("fire", "holy water", "salt", "iron", "oak")},
		{typed("list of text"), "Cloak and Dagger", list("Cloak and Dagger")},
		{typed("list of word"), "", List{}},
		{typed("map of list of word"), table("a", "x, y"), table("a", list("x", "y"))},
		{typed("list of text", "options", "rules.colours"), list("red, royal blue"), list("Red", "Royal Blue")},
		{typed("list of text", "options", list("a, b", "c")), "a, b", list("a, b")},
		{typed("list of die"), "d6, d8", list(pool("d6"), pool("d8"))},
		{typed("list of dice"), "d6, d8", list(pool("d8 d6"))},
		{typed("die"), "2d8", refusal("give one")},
		{typed("die"), "0d8", nil},
		{typed("list of die"), "d6", list(pool("d6"))},
		{typed("list of die"), list("0d6"), refusal("cannot hold none")},
		{typed("list of int"), Map{}, List{}},
		{typed("map of int", "keys", "rules.colours"), table("red", 1, "none", false), table("Red", 1)},
		{typed("map of int", "keys", "rules.colours"), table("green", 1), refusal("green: ")},
		{typed("map of bool"), table("a", false), table("a", false)},
		{typed("map of map of int"), table("a", table("b", "x")), refusal(`a.b: "x" is not a number`)},
		{typed("map"), 3, refusal("not a table")},
		{clock(), table("label", "x"), table("size", 4, "label", "x")},
		{clock(), table("size", 1), refusal("needs a label")},
		{clock(), table("sise", 1), refusal(`did you mean "size"?`)},
		{typed("traits"), table("glow", true, "off", false), table("glow", table("trait", "p:glow", "memory", Map{}, "range", 1))},
		{typed("traits"), table("lamp", "glow"), table("lamp", table("trait", "p:glow", "memory", Map{}, "range", 1))},
		{typed("traits"), table("later", table("x", 1)), table("later", table("x", 1))},
		{typed("traits"), table("glow", table("rang", 2)), refusal("glow.rang: ")},
		{typed("traits"), table("gloom", true), refusal("no trait")},
		{typed("traits"), table("glow", 3), refusal("not a trait")},
	} {
		what := fmt.Sprintf("Fit(%v) as %s", test.in, test.t)
		got, err := test.t.Fit(val(test.in), newGame())
		if check(t, what, got, err, test.want); err == nil {
			again, err := test.t.Fit(got, newGame())
			check(t, what+" twice", again, err, got)
		}
	}
}

// wideGame is a game whose ladder is a setting.
type wideGame struct{ game }

func (wideGame) Setting(name string) Value { return table(LadderSetting, pool("d2 d6 d20")).Get(name) }

func TestLadderIsASetting(t *testing.T) {
	ladder := typed("dice", "ladder", true)
	got, err := ladder.Parse("20 d2", wideGame{})
	check(t, "dice on the ladder", got, err, pool("d20 d2"))
	got, err = ladder.Fit(Text("d8"), wideGame{})
	check(t, "a die off the ladder", got, err, refusal("the dice are d2, d6 and d20"))
}

func TestParse(t *testing.T) {
	colour := typed("text", "options", "rules.colours")
	for _, test := range []struct {
		t     *Type
		typed string
		want  any
	}{
		{typed("int"), "−3", -3},
		{typed("int"), "nan", refusal("not a number")},
		{typed("int"), "None", nil},
		{typed("bool"), "Yes", true},
		{typed("bool"), "off", false},
		{typed("bool"), "maybe", refusal("yes or no")},
		{typed("text"), `"none"`, "none"},
		{colour, "blu", "Royal Blue"},
		{colour, "r", refusal("could be Red or Royal Blue")},
		{colour, "none", "none"},
		{typed("dice"), "d6,2D8", pool("2d8 d6")},
		{typed("entity"), "al", firstID},
		{typed("entity"), "zed", refusal("nothing in the scene")},
		{typed("list of text"), `a,"b,c"`, list("a", "b,c")},
		{typed("list of text"), "a,,b", refusal("empty item")},
		{typed("list of text"), "none", List{}},
		{typed("list"), `1,true,d6,"2",x`, list(1, true, pool("d6"), "2", "x")},
		{typed("map"), "x", refusal("name one of its parts")},
	} {
		got, err := test.t.Parse(test.typed, newGame())
		check(t, fmt.Sprintf("Parse(%s) as %s", test.typed, test.t), got, err, test.want)
	}
}

func TestPut(t *testing.T) {
	glow := func(reach int) Map { return table("glow", table("trait", "p:glow", "memory", Map{}, "range", reach)) }
	for _, test := range []struct {
		t       *Type
		in      Value
		path    string
		v, want any
	}{
		{typed("map of map of die"), nil, "a b", "d6", table("a", table("b", pool("d6")))},
		{typed("map of int"), table("old", "stale"), "a", 1, table("old", "stale", "a", 1)},
		{typed("map of int"), table("A", 1), "a", nil, Map{}},
		{typed("map of int"), Map{}, "a", "x", refusal("a: ")},
		{typed("map of int", "keys", list("a")), Map{}, "b", 1, refusal("not one of the choices")},
		{typed("list of int"), list(1), "2", 5, list(1, 5)},
		{typed("list of int"), nil, "1", 5, list(5)},
		{typed("list of int"), list(1, 2), "1", nil, list(2)},
		{typed("list of int"), list(1), "3", 5, refusal("use 1 to 2")},
		{typed("any"), Map{}, "1", 5, list(5)},
		{typed("any"), Int(3), "a", 5, refusal("has no part")},
		{typed("int"), Int(3), "a", 5, refusal("has no part")},
		{clock(), nil, "label", "x", table("size", 4, "label", "x")},
		{clock(), table("size", 4), "sise", 1, refusal(`did you mean "size"?`)},
		{typed("traits"), Map{}, "glow", true, glow(1)},
		{typed("traits"), glow(1), "glow", false, Map{}},
		{typed("traits"), glow(1), "glow range", 3, glow(3)},
		{typed("traits"), Map{}, "glow range", 3, glow(3)},
	} {
		before := Format(test.in, nil)
		got, err := test.t.Put(test.in, strings.Fields(test.path), val(test.v), newGame())
		check(t, fmt.Sprintf("Put(%s, %s, %v) as %s", before, test.path, test.v, test.t), got, err, test.want)
		if after := Format(test.in, nil); after != before {
			t.Errorf("Put changed %s into %s", before, after)
		}
	}
}

func TestPart(t *testing.T) {
	in := table("On Fire", 1, "On Ice", 2)
	for typedKey, want := range map[string]any{"fi": "On Fire", "Mud": "Mud", "on": refusal("could be")} {
		key, _, err := typed("map of int").Part(in, typedKey, newGame())
		check(t, "Part("+typedKey+")", Text(key), err, want)
	}
}

func TestNewField(t *testing.T) {
	for _, test := range []struct{ spec, want any }{
		{0, "int"},
		{list("a"), "list of text"},
		{list(1, 2.5), "list of number"},
		{table("default", table("a", 1)), "map of any"},
		{table("type", "map of list of die", "ladder", true), "map of list of die"},
		{table("help", "x"), refusal("needs a type or a default")},
		{table("type", "txet"), refusal(`did you mean "text"?`)},
		{table("type", "int of text"), refusal("no type")},
		{table("type", "text", "min", 1), refusal("min: a field of type text cannot")},
		{table("type", "int", "max", "limit"), refusal("rules.limit")},
		{table("type", "int", "keys", list("a")), refusal("only a map")},
		{table("type", "int", "hiden", true), refusal(`did you mean "hidden"?`)},
	} {
		f, err := NewField("f", val(test.spec))
		var got Value
		if err == nil {
			got = Text(f.Type.String())
		}
		check(t, fmt.Sprintf("NewField(%v)", test.spec), got, err, test.want)
	}

	_, err := NewField("f", table("type", "record", "fields", table("n", table("default", 1, "quiet", 1))))
	if m, ok := errors.AsType[*Misfit](err); !ok || !slices.Equal(m.Path, []string{"fields", "n", "quiet"}) {
		t.Errorf("got %v, want a misfit at fields.n.quiet", err)
	}
}

func TestSettings(t *testing.T) {
	got := typed("map of record", "keys", "rules.a", "fields", table("n", table("default", 1, "min", 0, "max", "rules.b"))).Settings()
	if !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("Settings() = %q, want a and b", got)
	}
}

func TestWhatPlainlyHoldsFits(t *testing.T) {
	held := 0
	for _, typ := range []*Type{typed("bool"), typed("text"), typed("int"), typed("int", "min", 1), typed("int", "max", 1), typed("int", "min", "rules.limit")} {
		for _, v := range []Value{nil, Bool(false), Int(0), Int(1), Int(2), Float(1.5), Text("1")} {
			if !typ.PlainlyHolds(v) {
				continue
			}
			held++
			if fitted, err := typ.Fit(v, newGame()); err != nil || fitted != v {
				t.Errorf("%s plainly holds %v, but fitting gives %v, %v", typ, v, fitted, err)
			}
		}
	}
	if held != 6 {
		t.Errorf("%d values were plainly held, not 6", held)
	}
}
