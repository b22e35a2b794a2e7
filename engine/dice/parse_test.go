package dice

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var goodExprs = map[string]string{
	"3d6+2": "3d6+2", " 2D6 - d4 ": "2d6-d4", "d8, d6\u00a0d4": "d8+d6+d4", "5+d6−7": "d6-2", "-d4": "-d4",
	"4d6kh3": "4d6kh3", "4d6K3": "4d6kh3", "2d20kl": "2d20kl1", "4d6dl": "4d6dl1", "4d6dh2": "4d6dh2",
	"d%": "d100", "4df": "4dF", "d6!": "d6!", "4d6!kh3": "4d6!kh3", "0d10": "0d10", "None": "none",
	"1000d1000000": "1000d1000000", "d8,2d6": "d8+2d6", "d20 -1": "d20-1", "d20 + -1": "d20-1", "d20 - -d4": "d20+d4",
	"3d6*10": "3d6*10", "3d6 × 10": "3d6*10", "3d6x10": "3d6*10", "1d10 x 10": "d10*10", "2*-d6*3": "d6*-6",
	"(2d6 + 6) * 5": "(2d6+6)*5", "10-((d4)-(1+2))": "-((d4)-3)+10", "4d6d1": "4d6dl1", "2W6+w%": "2d6+d100",
	"4d6r1": "4d6r1", "4d6rr<3": "4d6r<=2", "2d6RO6kh": "2d6ro6kh1", "5d10>7": "5d10>=8", "5d6cs6": "5d6>=6",
	"5d6cs=3": "5d6cs=3", "5d6>=5!": "5d6!cs>=5", "4d6>=4-1": "4d6>=4-1", "D66": "d66", "2d666+1": "2d666+1", "d066": "d066",
}

var badExprs = map[string]string{
	"": "no dice", "6": "no dice", "2d6 3": "write +3", "4d0": `"4d0" has no sides`, "d1!": `"d1!" cannot explode`,
	"dF!": "cannot explode", "2d6+": `after the "+"`, "2d6+--1": `after the "-"`, "d6,,d6": `after the ","`,
	"+d6": `before the "+"`, "2d6x": `stray "x"`, "d6d6": "put + before", "d6!!": `stray "!"`, "2d6*": `after the "*"`,
	"4d6kh3kl1": `stray "kl1"`, "d6 fire": `"fire" is not dice`, "2d": "is not dice", "1.5d6": "is not dice",
	"2d6kh3": "must keep", "2d6kh0": "must keep", "2d6dl2": "must drop", "d6 none": `"none"`,
	"1001d6": "1000 dice", "600d6 600d4": `"600d4" goes past`, "99999999999999999999d6": "1000 dice",
	"d1000001": "1000000 sides", "d99999999999999999999": "1000000 sides",
	"d6+99999999999999999999": "limit of 1000000000", "d6-999999999-999999999": "limit of 1000000000",
	"d6*99999*99999": "limit of 1000000000", "1000d1000000*2": "limit of 1000000000", "501d66": "1000 dice",

	// What has two readings shows how to write each.
	"3 d6": "write 3d6 for that many dice, or d6+3", "2 W6+1": "write 2d6", "1,000d6": "write 1000d6", "d1,000": "write d1000",
	"d6+1,000": "write d6+1000", "d20+5,d20+5": "write d20+5+d20+5 to add them", "d20+5 d6": "write d20+5+d6",
	"d20 2d6+3": "one roll or several", "4d6kh3 4d6kh3": "one roll or several", "d66 d66": "one roll or several",
	"3 2d6": "one roll or several", "2(d6+1)": "write * to multiply", "(d4)d6": "write * to multiply", "6x4d6kh3": "several rolls",
	"d10x10": "d10*10 to multiply, or d10!", "5d6!>=5": "write 5d6!cs>=5", "(d6 d8)": "one roll or several",

	// What is not read is named.
	"d6/2": "does not divide", "d6*d6": "dice by dice", "(d6": "no closing bracket", "d6)": "no opening bracket", "()": `after the "("`,
	"d6!p": "penetrating", "5d10>=8f1": "failures", "2d6>=7": "never the total", "d20+5>=15": "never the total",
	"5d10 >= 8": "never the total", "d6=4": "dice command", "d6r<7": "every face", "d2r1!": "without end", "d6r": "which faces",
	"4d6r1r2": "r<=2", "4dFr1": "numbered die", "d66kh": "digit dice", "4d6-L": "4d6dl1", "d20 adv": "2d20kh1", "4d6d": "must drop",
	strings.Repeat("(", 99) + "d6": "brackets deep",
	"d6-5+99999999999":             "limit of 1000000000",
}

func TestParse(t *testing.T) {
	for text, want := range goodExprs {
		if e, err := Parse(text); err != nil || e.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, e, err, want)
		}
	}
	for text, want := range badExprs {
		_, err := Parse(text)
		wantError(t, text, err, want)
	}
}

func TestParsePool(t *testing.T) {
	for text, want := range map[string]string{"d6+D8,\t2d8\u3000d10": "d10 3d8 d6", "0d10": "none", " none ": "none"} {
		if p, err := ParsePool(text); err != nil || p.String() != want {
			t.Errorf("ParsePool(%q) = %v, %v; want %s", text, p, err, want)
		}
	}
	for text, want := range map[string]string{
		"": "no dice", "8": `"8" is a number`, "d6+0": `"0" is a number`, "d8-d6": `subtract "d6"`, "4d0": "4d0",
		"2d6+": "2d6+", "d6!": `"d6!" cannot`, "dF": `"dF" cannot`, "2d6kh2": "plain dice", "1001d4": "1000 dice",
		"d66": `"d66" cannot`, "3 d6": `"3" is a number`, "1,000d6": "write 1000d6", "2d6*1": "cannot", "(d6)": "cannot", "d8+-d6": "subtract",
	} {
		_, err := ParsePool(text)
		wantError(t, text, err, want)
	}
}

// entered returns a Roller that uses up faces, and fails if it runs out.
func entered(faces *Faces) Roller {
	return func(dice []Rolled) error {
		for i := range dice {
			var ok bool
			if dice[i].Face, *faces, ok = faces.Take(dice[i].Die); !ok {
				return errors.New("out of faces")
			}
		}
		return nil
	}
}

func TestRoll(t *testing.T) {
	for _, c := range []struct{ expr, faces, want string }{
		{"2d6-d4+1", "d4=3 d6=5,2", "d6=5 d6=2 -d4=3 is 5"},
		{"4d6kh3", "d6=2,5,2,6", "d6=2 d6=5 (d6=2) d6=6 is 13"},
		{"2d20kl+d20", "d20=9,4,1", "(d20=9) d20=4 d20=1 is 5"},
		{"3d6dh", "d6=1,6,3", "d6=1 (d6=6) d6=3 is 4"},
		{"3dF", "dF=-,0,-", "dF=- dF=0 dF=- is -2"},
		{"d6!+d6", "d6=6,6,6,1", "d6=6 d6=6 d6=6 d6=1 is 19"},
		{"2d4!dl1", "d4=4,1,3", "d4=4 (d4=1) d4=3 is 7"},
		{"(2d6+6)*5-d4*2", "d6=1,2 d4=3", "d6=1 d6=2 -d4=3 is 39"},
		{"d66+d666", "d66=35 d666=126", "d6=3 d6=5 d6=1 d6=2 d6=6 is 161"},
		{"2d6r1", "d6=1,4,1,2", "(d6=1) d6=4 (d6=1) d6=2 is 6"},
		{"2d6ro1", "d6=1,4,1", "(d6=1) d6=4 d6=1 is 5"},
		{"3d6r1d1", "d6=1,4,3,5", "(d6=1) d6=4 (d6=3) d6=5 is 9"},
		{"d6ro1!", "d6=1,6,1,1", "(d6=1) d6=6 (d6=1) d6=1 is 7"},
		{"3d10>=8", "d10=8,7,0", "d10=8success d10=7 d10=10success is 2"},
		{"2d4!kh1", "d4=4,1,3", "d4=4 (d4=1) (d4=3) is 4"},
	} {
		faces := must(ParseFaces(c.faces))
		dice, total, err := must(Parse(c.expr)).Roll(entered(&faces))
		got := ""
		for _, d := range dice {
			if d.Dropped {
				got += "(" + d.String() + ") "
			} else {
				got += d.String() + d.Counts + " "
			}
		}
		if got += fmt.Sprint("is ", total); got != c.want || err != nil || !faces.Empty() {
			t.Errorf("%s: %s, %v, leaving %v; want %s", c.expr, got, err, faces, c.want)
		}
	}
}

func TestRollFails(t *testing.T) {
	sixes := must(ParseFaces(strings.Repeat("d6=6 ", 2*MaxDice)))
	for want, r := range map[string]Roller{
		"limit of 1000 dice": entered(&sixes),
		"out of faces":       entered(new(Faces)),
		`no face "0"`:        func([]Rolled) error { return nil },
	} {
		_, _, err := must(Parse("d6!")).Roll(r)
		wantError(t, "d6!", err, want)
	}
}

var goodFaces = map[string]string{
	"d10=7,4 d6=5": "d10=7,4 d6=5", "D6 = 1, 2,d8=3 d6=4 5": "d6=1,2,4,5 d8=3", "d%=00,07": "d100=100,7",
	"df=+,0,−,-1,1": "dF=+,0,-,-,+", "none": "none", "W10=0": "d10=10", "d66=35,61 d066=40": "d6=3,5,6,1 d066=40",
}

func TestParseFaces(t *testing.T) {
	for text, want := range goodFaces {
		if f, err := ParseFaces(text); err != nil || f.String() != want {
			t.Errorf("ParseFaces(%q) = %v, %v; want %s", text, f, err, want)
		}
	}
	for text, want := range map[string]string{
		"": "missing", "d6=1,": "missing", "d6=": "both a die and its face", "7": "both a die and its face",
		"d6=7": `d6 has no face "7"`, "d6=0": "1 to 6", "d66=17": "2 digits", "d6=x": `"x"`, "dF=2": "+, 0 or -", "2d6=1,2": "one die",
		"d0=1": "one die", "d6= d8=3": `"d8=3"`, "d6=1 d8": `"d8"`,
	} {
		_, err := ParseFaces(text)
		wantError(t, text, err, want)
	}
}

func TestTakeLeavesFacesUnchanged(t *testing.T) {
	f := must(ParseFaces("d10=7,4 d6=5"))
	face, rest, ok := f.Take(10)
	if face != 7 || !ok || rest.String() != "d10=4 d6=5" || f.String() != "d10=7,4 d6=5" {
		t.Errorf("took %d from %v, leaving %v", face, f, rest)
	}
	if _, rest, ok := f.Take(8); ok || rest.String() != f.String() {
		t.Errorf("took a d8 from %v, leaving %v", f, rest)
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range []map[string]string{goodExprs, badExprs} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if p, poolErr := ParsePool(text); poolErr == nil {
			if q, ok := e.Pool(); err != nil || !ok || !p.Equal(q) || !p.Equal(must(ParsePool(p.String()))) {
				t.Fatalf("the pool is %v, but the expression is %v (%v)", p, e, err)
			}
		}
		if err != nil {
			return
		}
		if again := must(Parse(e.String())); !slices.Equal(again.terms, e.terms) || again.modifier != e.modifier || again.text != e.text {
			t.Fatalf("%v reads back as %v", e, again)
		}
		g := NewGenerator(1)
		dice, total, err := e.Roll(func(dice []Rolled) error {
			for i := range dice {
				dice[i].Face = g.Roll(dice[i].Die)
			}
			return nil
		})
		if err != nil {
			wantError(t, text, err, "exploded")
			return
		}
		if low, high := e.Range(); total < low || total > high {
			t.Fatalf("%v rolled %d, outside %d to %d", e, total, low, high)
		}
		faces := must(ParseFaces(FacesOf(dice).String()))
		if again, _, err := e.Roll(entered(&faces)); err != nil || !slices.Equal(again, dice) {
			t.Fatalf("%v replays as %v (%v)", dice, again, err)
		}
	})
}

func FuzzParseFaces(f *testing.F) {
	for text := range goodFaces {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		faces, err := ParseFaces(text)
		if err != nil {
			return
		}
		if again := must(ParseFaces(faces.String())); again.String() != faces.String() || len(again.waiting) != len(faces.waiting) {
			t.Fatalf("%v reads back as %v", faces, again)
		}
	})
}

func BenchmarkRoll(b *testing.B) {
	e, g := must(Parse("2d6")), NewGenerator(1)
	roller := func(dice []Rolled) error {
		for i := range dice {
			dice[i].Face = g.Roll(dice[i].Die)
		}
		return nil
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := e.Roll(roller); err != nil {
			b.Fatal(err)
		}
	}
}
