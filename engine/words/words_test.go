package words

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestFold(t *testing.T) {
	for want, names := range map[string][]string{
		"forest fire": {"Forest Fire", " forest-fire ", "FOREST__FIRE", "forest\u00a0–\tfire", "Ｆorest fire", "for\u00adest fire\u200b"},
		"o'neil":      {"O'Neil", "O’Neil", "O‘Neil", "O`Neil", "O´Neil", "OʼNeil"},
		"zoe":         {"Zoë", "Zoe\u0308", "ZOË"},
		"strasse":     {"Straße", "STRAẞE"},
		"soren lodz":  {"SØREN Łódź"},
		"aesir":       {"Æsir", "Ǽsir"},
		"isik":        {"Işık", "İŞİK"},
		"οδυσσευσ":    {"Οδυσσεύς", "ΟΔΥΣΣΕΥΣ"},
		"":            {"", " - "},
	} {
		for _, name := range names {
			if got := Fold(name); got != want {
				t.Errorf("Fold(%q) = %q, want %q", name, got, want)
			}
		}
	}
	for _, pair := range [][2]string{{"कम", "काम"}, {"カキ", "ガキ"}, {"a b", "ab"}} {
		if Same(pair[0], pair[1]) {
			t.Errorf("%q are taken for one name", pair)
		}
	}
}

// A folded name is used as a key, and must find itself.
func TestFoldingTwiceChangesNothing(t *testing.T) {
	for r := range rune(0x20000) {
		if once := Fold("a" + string(r) + "b"); Fold(once) != once {
			t.Fatalf("%U folds to %q and then to %q", r, once, Fold(once))
		}
	}
}

func TestMatch(t *testing.T) {
	names := []string{"Rex", "Rex Junior", "Forest Fire", "Fire-Eater", "Zoë"}
	for typed, want := range map[string][]string{
		"rex": {"Rex"}, "re": {"Rex", "Rex Junior"}, "fire": {"Forest Fire", "Fire-Eater"}, "eat": {"Fire-Eater"},
		"forest-f": {"Forest Fire"}, "ZOE": {"Zoë"}, "ire": nil, "": nil,
	} {
		if got := Match(typed, names, func(s string) string { return s }); !slices.Equal(got, want) {
			t.Errorf("Match(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"pool", "turn_start", "turn_end", "Big Fire", "fire", "Black Death", "Red Death", "cat", "car"}
	for range 2 {
		for typed, want := range map[string]string{
			"pol": "pool", "polo": "pool", "turn_strat": "turn_start", "fier": "fire", "deth": "Black Death",
			"cab": "car", "atc": "", "xyz": "", "": "", strings.Repeat("pool", 99): "",
		} {
			if got := Nearest(typed, known); got != want {
				t.Errorf("Nearest(%q, %q) = %q, want %q", typed, known, got, want)
			}
		}
		slices.Reverse(known)
	}
}

func TestProse(t *testing.T) {
	letters := strings.Split("abcdefghijklmn", "")
	for _, c := range [][2]string{
		{Hint("pol", []string{"pool"}), `; did you mean "pool"?`},
		{Hint("xyz", letters[:3]), "; try a, b or c"},
		{Hint("xyz", letters), "; try a, b, c, d, e, f, g, h, i, j, k, l or 2 more"},
		{strings.Join(letters, ""), "abcdefghijklmn"},
		{Hint("xyz", nil), ""},
		{DidYouMean("xyz", letters), ""},
		{List("and", letters[:1]), "a"},
		{List("and", letters[:2]), "a and b"},
		{Count(1, "test") + ", " + Count(2, "entry"), "1 test, 2 entries"},
		{ID(" Dr. Noon (Болото)!"), "dr-noon-болото"},
		{Title("multi-attack"), "Multi Attack"},
		{Title("élan__vital-"), "Élan Vital"},
		{Clean("a\tb\r\nc"), "a\tb\nc"},
		{Clean("\x1b[2J\r\u009b\u202e\xff"), "\uFFFD[2J\uFFFD\uFFFD\uFFFD\uFFFD"},
		{Clean("Zoe\u0308 👩\u200d🚀"), "Zoë 👩\u200d🚀"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestDecode(t *testing.T) {
	for file, want := range map[string]string{
		"":                                  "",
		"Zoe\u0308\r\na\rb\r\r\n\x1a":       "Zoë\na\nb\n",
		"\xef\xbb\xbfZoë":                   "Zoë",
		"\xff\xfeZ\x00\xeb\x00\r\x00\n\x00": "Zë\n",
		"\xfe\xff\x00Z\x00\xeb":             "Zë",
	} {
		if got, err := Decode([]byte(file)); err != nil || got != want {
			t.Errorf("Decode(%q) = %q, %v; want %q", file, got, err, want)
		}
	}
	for _, file := range []string{"\xc1\xee\xeb\xee\xf2\xee", "\x93Zo\xeb\x94", "\xef\xbb\xbfZoë \xff", "Z\x00o\x00", "PK\x03\x04\x14\x00", "\x89PNG\r\n\x1a\n\x00\x00", "\xff\xfe\x00\x00a\x00\x00\x00"} {
		if got, err := Decode([]byte(file)); !errors.Is(err, ErrNotText) {
			t.Errorf("Decode(%q) = %q, %v; want ErrNotText", file, got, err)
		}
	}
}

func TestNewReader(t *testing.T) {
	for _, stream := range []string{"Zë\n", "\uFEFFZë\n", "\xff\xfeZ\x00\xeb\x00\n\x00"} {
		if got, err := io.ReadAll(NewReader(strings.NewReader(stream))); err != nil || string(got) != "Zë\n" {
			t.Errorf("%q reads as %q, %v", stream, got, err)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("\xef\xbb\xbfZoe\u0308\r\n")
	f.Add("\xff\xfea\x00")
	f.Fuzz(func(t *testing.T, text string) {
		if clean := Clean(text); !utf8.ValidString(clean) || strings.ContainsAny(clean, "\x00\x1b\r") {
			t.Errorf("Clean gave %q", clean)
		}
		if decoded, _ := Decode([]byte(text)); !utf8.ValidString(decoded) || strings.ContainsAny(decoded, "\x00\r") {
			t.Errorf("Decode gave %q", decoded)
		}
	})
}
