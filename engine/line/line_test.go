package line_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"peril/engine/line"
)

func TestCut(t *testing.T) {
	for _, test := range []struct{ text, command, rest string }{
		{"", "", ""},
		{"  # attack rex", "", ""},
		{"BOARD", "board", ""},
		{"\uFEFF\tSay\u00a0 It's  #1 \"here\" \r", "say", `It's  #1 "here"`},
	} {
		l, _ := line.Parse(test.text)
		if command, rest := l.Command, l.Rest(); command != test.command || rest != test.rest {
			t.Errorf("Cut(%q) = %q, %q; want %q, %q", test.text, command, rest, test.command, test.rest)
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
