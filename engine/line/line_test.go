package line_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"peril/engine/line"
)

func TestParseFindsTheCommand(t *testing.T) {
	for _, test := range []struct{ text, command, rest string }{
		{"", "", ""},
		{"  # attack rex", "", ""},
		{"BOARD", "board", ""},
		{"\uFEFF\tSay\u00a0 It's  #1 \"here\" \r", "say", `It's  #1 "here"`},
	} {
		l, _ := line.Parse(test.text)
		if command, rest := l.Command, l.Rest(); command != test.command || rest != test.rest {
			t.Errorf("Parse(%q) = %q, %q; want %q, %q", test.text, command, rest, test.command, test.rest)
		}
	}
}

func parse(t *testing.T, text string) line.Line {
	t.Helper()
	l, err := line.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// parts returns what a line was cut into, with "|" between the parts.
func parts(l line.Line) string {
	return strings.Join(slices.Concat([]string{l.Command}, l.Args, []string{l.Fiction}), "|")
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		`Strike "Big Al" a, b -- dives # in`: `strike|"Big Al"|a,b|dives # in`,
		"save game#2 # the second":           "save|game#2|",
		"board# look":                        "board|",
		"!ls x":                              "!|ls|x|",
	} {
		if l := parse(t, text); parts(l) != want || l.Err != nil {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, parts(l), l.Err, want)
		}
	}
	if l := parse(t, `say a 6" nail`); l.Err == nil || l.Rest() != `a 6" nail` || l.Arg(0) != "a" || l.Arg(1) != "" {
		t.Errorf("an open quote gave %+v", l)
	}
	if _, err := line.Parse(strings.Repeat("a", line.MaxLength+1)); err != line.ErrTooLong {
		t.Errorf("a line that is too long gave %v", err)
	}
}

func TestFromIsTheLineWithin(t *testing.T) {
	for _, inner := range []string{"", "Board", `strike "Big Al"  a, b -- dives`, `say It's  #1`, `say "Halt`} {
		got, want := parse(t, `as "Old Tom"  `+inner).From(1), parse(t, inner)
		if got.Text != want.Text || parts(got) != parts(want) || got.Rest() != want.Rest() || (got.Err == nil) != (want.Err == nil) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if got, want := got.From(0), want.From(0); got.Text != want.Text {
			t.Errorf("one word further, got %q, want %q", got.Text, want.Text)
		}
	}
}

func TestWith(t *testing.T) {
	for _, test := range []struct{ text, more, fiction, want string }{
		{"next", "", "", "next"},
		{"Strike  ada # first", "hard grip=low", "", "Strike ada hard grip=low"},
		{"strike ada -- dives", "hard", "", "strike ada hard -- dives"},
		{"strike ada -- dives", "", " leaps\n high ", "strike ada -- leaps high"},
	} {
		got := parse(t, test.text).With(strings.Fields(test.more), test.fiction)
		if want := parse(t, test.want); got.Text != want.Text || parts(got) != parts(want) || got.From(0).Text != want.From(0).Text {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestWords(t *testing.T) {
	for _, test := range []struct{ text, words, fiction string }{
		{"", "", ""},
		{"a\tb\u00a0c\u3000d\u200be", "a|b|c|d|e", ""},
		{`"Big Al" with="a b",c`, `"Big Al"|with="a b",c`, ""},
		{"“Big Al” ‘Old Tom’ 'a b'", "“Big Al”|‘Old Tom’|'a b'", ""},
		{"O'Neil D’Arcy the boys' club", "O'Neil|D’Arcy|the|boys'|club", ""},
		{"'Tis 'Arry", "'Tis|'Arry", ""},
		{"'Arry's Bar' x", "'Arry's Bar'|x", ""},
		{"a, b ,c , d e", "a,b,c,d|e", ""},
		{`a "#1" no#2 # "comment`, `a|"#1"|no#2`, ""},
		{`a --  dives # in, "fast `, "a", `dives # in, "fast`},
		{"a — dives", "a", "dives"},
		{`a--b "--" --c`, `a--b|"--"|--c`, ""},
	} {
		words, fiction, err := line.Words(test.text)
		if got := strings.Join(words, "|"); got != test.words || fiction != test.fiction || err != nil {
			t.Errorf("Words(%q) = %q, %q, %v; want %q, %q", test.text, got, fiction, err, test.words, test.fiction)
		}
	}
	for _, text := range []string{`a "b c`, `x=“b`, `"a\"`} {
		if _, _, err := line.Words(text); err == nil || !strings.Contains(err.Error(), "never closed") {
			t.Errorf("Words(%q): got %v, want an unclosed quote", text, err)
		}
	}
}

func TestQuotesProtectSeparators(t *testing.T) {
	if before, after, found := line.CutAt(`"a=b".c=d=e`, '='); before != `"a=b".c` || after != "d=e" || !found {
		t.Errorf("CutAt gave %q, %q, %v", before, after, found)
	}
	if before, _, found := line.CutAt(`'a=b'`, '='); before != `'a=b'` || found {
		t.Errorf("CutAt cut within quotes, at %q", before)
	}
	if got, want := line.Split(`a, "b,c",,'Dr. X, Jr',`, ','), []string{"a", `"b,c"`, "", "'Dr. X, Jr'", ""}; !slices.Equal(got, want) {
		t.Errorf("Split gave %q, want %q", got, want)
	}
}

func TestUnquote(t *testing.T) {
	for word, want := range map[string]string{
		`"a b"`: "a b", "„a b“": "a b", "‘a b’": "a b", "O'Neil": "O'Neil", `x="a b"`: "x=a b", `""`: "",
		`"a \"b\" \\ \n"`: `a "b" \ \n`, `"open`: `"open`,
	} {
		if got := line.Unquote(word); got != want {
			t.Errorf("Unquote(%q) = %q, want %q", word, got, want)
		}
	}
}

// Any text, once quoted, is one word, one item and one part of a path.
func FuzzQuote(f *testing.F) {
	for _, text := range []string{"", "Rex", "Big Al", "--", "—", "#1", "a,b", "Dr. X", "a=b", `"`, `\`, `a \`, "“x”", "'x", "x'", "O'Neil", "\u200b"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		word := line.Quote(text)
		if got := line.Unquote(word); got != text {
			t.Errorf("%s came back as %q, not %q", word, got, text)
		}
		twice := []string{word, word}
		if words, _, err := line.Words(word + " " + word); !slices.Equal(words, twice) {
			t.Errorf("%s twice is the words %q (%v)", word, words, err)
		}
		for _, sep := range ",.=" {
			if parts := line.Split(word+string(sep)+word, sep); !slices.Equal(parts, twice) {
				t.Errorf("%s twice around %q splits into %q", word, sep, parts)
			}
		}
	})
}

// Words invents nothing: its words are the line's own text, in order.
func FuzzWords(f *testing.F) {
	f.Add(`attack "Big Al" O'Neil, ‘Old Tom’ danger=3 -- dives # in`)
	f.Fuzz(func(t *testing.T, text string) {
		words, fiction, _ := line.Words(text)
		rest := []byte(text)
		for _, b := range []byte(strings.Join(words, "") + fiction) {
			i := slices.Index(rest, b)
			if i < 0 {
				t.Fatalf("Words(%q) = %q, %q", text, words, fiction)
			}
			rest = rest[i+1:]
		}
		if slices.Contains(words, "") {
			t.Errorf("Words(%q) has an empty word", text)
		}
	})
}
