package importer

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"peril/engine/words"
	"peril/scripting"
)

var bundled = sync.OnceValues(func() (*scripting.Rules, error) {
	rules, _, err := scripting.Load(scripting.Options{})
	return rules, err
})

func read(t testing.TB, name string, data []byte) (*Result, error) {
	t.Helper()
	rules, err := bundled()
	if err != nil {
		t.Fatal(err)
	}
	return Read(t.Context(), rules, name, bytes.NewReader(data))
}

// mustPassCheck writes a result as a pack, and checks that.
func mustPassCheck(t testing.TB, r *Result) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "imported.toml")
	if err := r.Write(path); err != nil {
		t.Fatal(err)
	}
	p, err := scripting.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if problems, err := p.Check(t.Context(), scripting.Options{}); problems != nil || err != nil {
		t.Errorf("check: %v %v", problems, err)
	}
}

// facts returns a line for what was found, then one for each value of the TOML,
// such as "wren.affiliations.solo = d8". Items of lists have a bar between them.
func facts(t testing.TB, r *Result) []string {
	t.Helper()
	var found []string
	for _, f := range r.Findings {
		found = append(found, f.Kind+" "+f.ID)
	}
	lines := []string{"found: " + strings.Join(found, ", ")}
	var add func(path string, v any)
	add = func(path string, v any) {
		switch v := v.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				add(strings.TrimPrefix(path+"."+key, "."), v[key])
			}
		case []any:
			items := make([]string, len(v))
			for i, item := range v {
				items[i] = fmt.Sprint(item)
			}
			lines = append(lines, path+" = ["+strings.Join(items, " | ")+"]")
		default:
			lines = append(lines, fmt.Sprint(path, " = ", v))
		}
	}
	var pack map[string]any
	if err := toml.Unmarshal(r.TOML(), &pack); err != nil {
		t.Fatalf("%v\n%s", err, r.TOML())
	}
	delete(pack, "needs")
	for _, kind := range slices.Sorted(maps.Keys(pack)) {
		add("", pack[kind])
	}
	return lines
}

// expect compares an import with what a .want file asks for. Each line is one of
// its facts; or "no START", which no fact starts with; or "says TEXT", which is in
// the account; or "error TEXT", which is in its error.
func expect(t *testing.T, name string, data []byte, wants string) {
	r, err := read(t, name, data)
	if text, ok := strings.CutPrefix(strings.TrimSpace(wants), "error "); ok {
		if err == nil {
			t.Fatalf("imported as\n%s", r.TOML())
		} else if !strings.Contains(err.Error(), text) {
			t.Fatal(err)
		}
		return
	} else if err != nil {
		t.Fatal(err)
	}
	have := facts(t, r)
	for want := range strings.SplitSeq(strings.TrimSpace(wants), "\n") {
		ok := slices.Contains(have, want)
		switch verb, text, _ := strings.Cut(want, " "); verb {
		case "no":
			ok = !slices.ContainsFunc(have, func(fact string) bool { return strings.HasPrefix(fact, text) })
		case "says":
			ok = strings.Contains(r.Account(), text)
		}
		if !ok {
			t.Errorf("want: %s", want)
		}
	}
	if t.Failed() {
		t.Fatalf("have:\n%s\n%s", strings.Join(have, "\n"), r.Account())
	}
	mustPassCheck(t, r)
}

// A page is a file to import, and what is wanted of it.
type page struct {
	name  string
	data  []byte
	wants string
}

// pages reads the archives in testdata. In them, each .want follows the file that
// it is about, or else is about the sample of its name.
func pages(t testing.TB) (all []page) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, f := range archive.Files {
			sample, isWant := strings.CutSuffix(f.Name, ".want")
			if !isWant {
				continue
			}
			p := page{name: sample, wants: string(f.Data)}
			if i > 0 && archive.Files[i-1].Name == sample {
				p.data = archive.Files[i-1].Data
			} else if p.data, err = os.ReadFile("testdata/samples/" + sample); err != nil {
				t.Fatal(err)
			}
			all = append(all, p)
		}
	}
	if all == nil {
		t.Fatal("there are no pages")
	}
	return all
}

func TestPages(t *testing.T) {
	for _, p := range pages(t) {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			expect(t, p.name, p.data, p.wants)
		})
	}
}

func TestHowAFileIsSavedMakesNoDifference(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	paths, _ := filepath.Glob("testdata/samples/*")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		text, _ := words.Decode(data)
		plain, err := read(t, path, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		windows, _ := utf16.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		for _, saved := range []string{windows, "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r")} {
			r, err := read(t, path, []byte(saved))
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(plain.TOML()), string(r.TOML())); diff != "" {
				t.Errorf("%s: %s", path, diff)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		name, data string
		want       error
	}{
		{"a.csv", "1;caf\xe9\n2;th\xe9", ErrSpreadsheetEncoding},
		{"a.txt", "1. caf\xe9\n2. th\xe9", words.ErrNotText},
		{"a.txt", strings.Repeat("a", MaxSize+1), ErrTooLarge},
		{"a.txt", strings.Repeat("\n", MaxLines+1), ErrTooLarge},
	} {
		if _, err := read(t, c.name, []byte(c.data)); !errors.Is(err, c.want) {
			t.Errorf("%.20q: got %v, want %v", c.data, err, c.want)
		}
	}
}

// Pages are damaged as copying damages them, by losing, joining, cutting and
// swapping lines. All of them go on one page, since each import starts the games.
func TestDamagedPagesPassCheck(t *testing.T) {
	all := pages(t)
	for seed := range uint64(*damagedPages) {
		random := rand.New(rand.NewPCG(seed, 0))
		var page []string
		for _, p := range all {
			lines := strings.Split(string(p.data), "\n")
			for range 4 {
				i, j := random.IntN(len(lines)), random.IntN(len(lines))
				runes := []rune(lines[i])
				switch cut := random.IntN(len(runes) + 1); random.IntN(5) {
				case 0:
					lines[i] = ""
				case 1:
					lines[i] += " " + lines[j]
				case 2:
					lines[i] = string(runes[:cut])
				case 3:
					lines[i] = string(runes[:cut]) + "\n" + string(runes[cut:])
				case 4:
					lines[i], lines[j] = lines[j], lines[i]
				}
			}
			page = append(page, lines...)
		}
		r, err := read(t, "", []byte(strings.Join(page, "\n")))
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		mustPassCheck(t, r)
	}
}

var damagedPages = flag.Int("damaged", 3, "how many damaged pages to import")

// Whatever is imported passes check, and no reader ever fails.
func FuzzRead(f *testing.F) {
	for _, p := range pages(f) {
		if strings.Contains(p.name, "-wiki") || strings.HasPrefix(p.name, "table-") || p.name == "sheet-mobs.txt" {
			f.Add(filepath.Ext(p.name), p.data)
		}
	}
	f.Fuzz(func(t *testing.T, extension string, data []byte) {
		r, err := read(t, "page"+extension, data)
		if _, ok := errors.AsType[*scripting.Fault](err); ok {
			t.Fatal(err)
		} else if err == nil {
			mustPassCheck(t, r)
		}
	})
}

// The bytes read in a second should be about the same at each size.
func BenchmarkRead(b *testing.B) {
	sample := func(name string) string {
		data, _ := os.ReadFile("testdata/samples/" + name)
		return string(data) + "\n\n"
	}
	for _, c := range []struct{ name, start, repeated string }{
		{"sheets.txt", "", sample("sheet-wiki.txt")},
		{"hazards.txt", "", sample("hazard-wiki.txt")},
		{"one-line.txt", "", strings.ReplaceAll(sample("sheet-blog.txt"), "\n", " ")},
		{"list.txt", "", "- 2d6 wolves in the snow\n"},
		{"table.md", "|a|b|\n|-|-|\n", "| 2d6 wolves | *hungry* |\n"},
		{"brackets.md", "|a|b|\n|-|-|\n", "|" + strings.Repeat("[*a](", longestRow/5-1) + "\n"},
		{"table.csv", "a,b\n", "2d6 wolves,hungry and cold\n"},
	} {
		for _, size := range []int{MaxSize / 16, MaxSize} {
			data := []byte(c.start + strings.Repeat(c.repeated, (size-len(c.start))/len(c.repeated)))
			b.Run(fmt.Sprintf("%s/%dKiB", c.name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					r, err := read(b, c.name, data)
					if _, nothing := errors.AsType[*NothingFound](err); err != nil && !nothing {
						b.Fatal(err)
					} else if err == nil {
						r.TOML()
					}
				}
			})
		}
	}
}
